"""The living world, as it is reached from Discord."""

import pytest

from tests.archives import exported, unpack


@pytest.fixture
async def living(table):
    """A world with daily ticks, in which the player leads The Ravens. It is all done with buttons."""
    opening = await table.gm("campaign start", world=True)
    await table.gm.press(opening, "Daily auto ticks")
    backgrounds = await table.player.press(opening, "Found a company", answer="The Ravens")
    await table.player.choose(backgrounds, "Choose a background", "Old sergeant")
    return table


def pictured(card):
    [picture] = card.message.attachments
    return picture.description


async def test_a_player_earns_a_fee_with_buttons_alone(living):
    player = living.player
    for _ in range(12):
        card = await player.press(await living.next_day(), "Inbox")
        presses = 0
        while pressed := next((c["label"] for c in card.controls if c.get("style") == 1), None):
            assert (presses := presses + 1) < 50, f"the highlighted button leads nowhere: {card}"
            await player.press(card, "Fight it out" if "Fight it out" in card.buttons else pressed.replace("\xa0", " "))
            card = await player("inbox")
        if living.sql("SELECT 1 FROM events WHERE kind = 'earned'"):
            break
    assert "a fee of ₡" in await player.pages(await player("chronicle"))


async def test_undo_takes_back_a_tick_with_its_battle_and_history_reaches_one_that_is_over(living):
    await living.player("company lieutenant", duty="everything")
    for _ in range(30):
        before, money = living.records(), living.treasury()
        digest = await living.next_day()
        if living.sql("SELECT 1 FROM records WHERE kind = 'past:battle'"):
            break
    assert not living.sql("SELECT 1 FROM records WHERE kind = 'battle'")
    assert "The Ravens" in await living.player("battle history")
    assert "past:battle" in {line.get("kind") for line in unpack((await exported(living))[1])}
    await living.gm("gm undo", entry=digest.entry)
    assert (living.records(), living.treasury()) == (before, money)


async def test_a_campaign_under_way_sees_its_map_first_and_keeps_its_places(ravens):
    await ravens.gm("gm settlement", name="Gamleby", size="Village")
    await ravens.gm("gm route", origin="Eikby", destination="Gamleby", distance=77)
    before = ravens.records()
    preview = await ravens.gm("campaign world", size=6)
    assert preview.private and "6 settlements" in preview and ravens.records() == before
    begun = await ravens.gm.press(preview, "Begin with this map")
    places = pictured(preview).partition("#1")[2]
    assert "Gamleby" in places and pictured(begun).endswith(places) and " holds " in pictured(begun)
    assert "77 rôst" in await ravens.player("travel go", destination="Gamleby")
    assert "living already" in await ravens.gm.refused("campaign world")


async def test_what_cannot_be_a_living_world_is_refused_with_the_cause(table):
    assert "has no living world" in await table.gm("campaign start", ruleset="traveller", world=True, refused=True)
    await table.gm("campaign start")
    assert "5 to 25" in await table.gm.refused("campaign world", size=3)
    assert "GM" in await table.player.refused("campaign world")


async def test_a_newcomers_inbox_and_company_card_fit_a_phone_and_say_nothing_twice(living):
    inbox, company = await living.player("inbox"), await living.player("company show")
    assert "Odds" in inbox and "comes alive" not in inbox and "Hire…" in inbox.buttons
    jobs = [button.partition(": ")[2] for button in inbox.buttons if button.startswith("Accept")]
    assert jobs and len(jobs) == len(set(jobs))
    assert "with no work" in company and "Odds" not in company and company.buttons[0] == "Inbox"
    assert max(len(inbox.buttons), len(company.buttons)) <= 8


async def test_a_player_haggles_and_scouts_ahead_with_buttons(living):
    player = living.player
    terms = await player.press(await player.press(await player("inbox"), "All notices"), "Haggle…")
    assert "in place of ₡" in terms and "the job is lost" in terms
    living.dice.script(1, 1, 1)
    won = await player.press(terms, terms.buttons[0])
    assert "sighs, and makes it ₡" in won
    await player.press(won, "Accept:")
    question = await player.press(await player("inbox"), "Scout ahead…")
    assert "It costs 1 deluke" in question
    assert "creeps up on" in await player.press(question, "Scout ahead")
