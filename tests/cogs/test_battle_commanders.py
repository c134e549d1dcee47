"""Odds, tempers, officers and captives, played through Discord."""

import pytest

from tests.harness import three_dice

NO_MISFORTUNE = [6] * 200


@pytest.fixture
async def armed(ravens):
    """Twelve infantry with Tactics 12, and a hidden force just like them."""
    await ravens.gm("gm enlist", company="The Ravens", role="Infantry", count=12, loyalty=10)
    await ravens.player("sheet set", stat="Tactics", value="12")
    await ravens.gm("battle force", name="Wolves", role="Infantry", count=12)
    return ravens


async def start(table, **force):
    if force:
        await table.gm("battle force", name="Wolves", **force)
    return await table.gm("battle start", company="The Ravens", enemy="Wolves")


async def test_a_gm_weighs_a_battle_and_nothing_is_begun(armed):
    await armed.gm("battle force", name="Wolves", tactics=10, temper="Reckless")
    before = armed.dump()
    card = await armed.gm("battle odds", company="The Ravens", enemy="Wolves")
    assert (card.title, card.private, armed.dump()) == ("The Ravens against Wolves: 91%", True, before)
    assert "The edge in Tactics: +2\nThe Ravens TS 36\nTactics 12\nWolves TS 36\nTactics 10" in card
    assert "Against its reckless temper" in card
    await armed.player.refused("battle odds", company="The Ravens", enemy="Wolves")
    assert "Did you mean wary" in await armed.gm.refused("battle force", name="Wolves", temper="warry")
    assert await armed.gm.suggested("battle force", "temper") == ["GM", "reckless", "stubborn", "wary", "cunning"]


async def test_against_a_temper_a_round_is_one_choice_and_one_press_and_the_rest_one_more(armed):
    gm, player = armed.gm, armed.player
    await gm("campaign set", setting="counters", value="on")
    assert "Waiting for The Ravens." in await start(armed, temper="reckless")
    desk = await player("battle status")
    assert "By what you know, the odds are even." in desk
    described = {option["value"]: option["description"] for option in desk.menus["Strategy"]["options"]}
    assert described["Defense"].startswith("Beats attacks")
    for number in (1, 2):
        armed.dice.script(*three_dice(10, 10), *NO_MISFORTUNE)
        desk = await player.press(await player.choose(desk, "Strategy", "Defense"), "Seal")
        assert (desk.title, armed.posted()[-1].title) == (
            f"The Ravens: round {number + 1}",
            f"Round {number} goes to The Ravens",
        )
    assert "Defense gets +2 against" in armed.posted()[-1]
    assert "Nobody is wounded. The casualties are fighters who are shaken" in armed.posted()[-1]

    before, posted = armed.records(), len(armed.posted())
    armed.dice.script(*[3] * 900)
    last = await player.press(desk, "Fight it out")
    assert (last.title, len(armed.posted()), "Inbox" in last.buttons) == ("Victory for The Ravens", posted + 1, True)
    assert "🎲" not in last
    details = await player.details(last)
    assert [words in details for words in ("Round 3 goes to", "Round 4: Rolls of The Ravens", "Won by")] == [1, 1, 0]
    await gm("gm undo")
    assert armed.records() == before


async def test_a_lieutenant_answers_the_gm_and_takes_over_in_mid_battle(armed):
    await start(armed)
    await armed.gm("battle orders", strategy="Attack")
    card = await armed.player("company lieutenant", duty="battles")
    assert card.title.startswith("Round 1 ")
    assert "The lieutenant commands" in await armed.player("battle status")
    await armed.player("company lieutenant", duty="off")
    handed = await armed.gm.press(await armed.gm("battle status"), "Let it command itself")
    assert handed.text == "The leader of the enemy takes command\nWaiting for The Ravens."


async def test_a_deputy_seals_while_they_play_and_a_round_credits_nobody_with_the_order(armed):
    captain, deputy = armed.player, armed.rival
    await captain("company invite", user=deputy)
    await captain("company deputy", user=deputy)
    await start(armed)
    assert "Sealed: Raid" in await deputy("battle orders", strategy="Raid")
    await armed.gm("battle orders", strategy="Attack")
    assert "The Ravens · Raid\n🎲" in armed.posted()[-1]
    assert f"<@{captain.id}>'s Tactics 12" in await armed.gm.details(armed.posted()[-1])
    desk = await deputy.choose(await deputy("battle status"), "Strategy", "Raid")
    await captain("company deputy", user=captain)
    assert "Only the captain" in await deputy.press(desk, "Seal", refused=True)


async def test_after_an_undo_an_old_button_seals_no_draft_that_it_never_showed(armed):
    player = armed.player
    await start(armed)
    old = await player.choose(await player("battle status"), "Strategy", "Attack")
    await armed.gm("gm undo")
    await player.choose(await player("battle status"), "Strategy", "Full Retreat")
    assert "stale" in await player.press(old, "Seal", refused=True)


async def test_a_force_and_a_company_of_one_name_must_be_told_apart(armed):
    gm = armed.gm
    await armed.player("company rename", name="Wolves")
    assert await gm.suggested("battle start", "enemy") == ["Wolves (force)", "Wolves (company)"]
    assert "Wolves (force) or Wolves (company)" in await gm.refused("battle start", company="Wolves", enemy="wolves")
    await gm("battle force", name="Wolves", seen_as="Wolves")
    card = await gm("battle start", company="Wolves", enemy="Wolves (force)")
    assert card.title == "Pitched battle: Wolves against Wolves (the enemy)"
    assert "Say which" in await gm.refused("battle status", side="Wolves")
    assert "Tactics 12" in await gm("battle status", side="Wolves (force)")
    assert await armed.player.suggested("battle status", "side") == ["Wolves"]


async def test_captives_are_told_so_and_a_gm_reaches_them_from_anywhere(armed):
    gm, player = armed.gm, armed.player
    await start(armed)
    await gm.press(await gm("battle end"), "Surrender of The Ravens")
    assert (await player("battle status")).title == "The Ravens: held captive"
    assert "Captives give no orders" in await player.refused("battle orders", strategy="Attack")
    assert "is held captive" in await gm.refused("battle start", company="The Ravens", enemy="Wolves")
    await gm.press(await gm("inbox"), "Free the captives")

    await start(armed)
    await gm.press(await gm("battle end"), "Surrender of the enemy")
    for command in ("inbox", "battle end", "battle status", "battle history"):
        assert "Free the captives" in (await gm(command)).buttons
    assert "Free the captives" not in (await player("battle history")).buttons


async def test_a_battle_that_is_put_away_is_still_reached(armed):
    gm, player = armed.gm, armed.player
    await gm("campaign set", setting="living_world", value="on")
    await start(armed)
    opening, desk = armed.posted()[-1], await player("battle status")
    await gm.press(await gm("battle end"), "Surrender of the enemy")
    await armed.restart()
    assert armed.sql("SELECT kind FROM records WHERE kind LIKE '%battle'") == [("past:battle",)]
    assert "Victory for The Ravens. The captives were freed." in await player("battle history")
    assert "the battle is over" in await player.press(opening, "Your desk")
    assert "That battle is over" in await player.press(desk, "Risk", refused=True)
    await start(armed)
    assert "were freed" in await player.choose(await player("battle history"), "Another", "The Ravens")
    await gm("gm undo")
    await gm("gm undo")
    assert (await player("battle status")).title == "The Ravens: round 1"


async def test_targets_are_offered_only_among_enough_enemies(armed):
    await armed.gm("battle force", name="Pair", role="Infantry", count=2)
    await armed.gm("battle start", company="The Ravens", enemy="Pair")
    desk = await armed.player("battle status")
    assert "Risk" in desk.buttons and "Targets" not in desk.buttons
