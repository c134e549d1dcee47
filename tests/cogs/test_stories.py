"""A GM's stories, from the form to the chronicle."""

import pytest

from bot.store.erasure import erase_user
from bot.store.home import Home
from tests.harness import Card
from tests.wanderer import open_campaign

TOLL = "Pay the toll => He winks. [money -80]\nAsk who sent him"


async def fill(gm, opened, title="The ford", text="A chain hangs across it.", choices=TOLL):
    card = Card((await gm.actor.submit_modal(opened, {"answer": title, "text": text, "choices": choices})).response)
    assert card.private and not card.crashed
    return card


async def write(table, boxes=None, **options):
    """Fill in the form of /gm story, and return its preview."""
    return await fill(table.gm, await table.gm.actor.slash(table.channel, "gm story", **options), **boxes or {})


async def tell(table, boxes=None, **options):
    return await table.gm.press(await write(table, boxes, **options), "Send")


async def opened(person, card, label):
    """Press a button that opens a form. Return that form, and the text that its boxes begin with."""
    [control] = [control for control in card.controls if control.get("label", "").startswith(label)]
    result = await person.actor.click(card.message, custom_id=control["custom_id"])
    return result, [box["component"].get("value", "") for box in result.modal["components"]]


@pytest.mark.parametrize("game", ["middenhjem", "traveller", "whq"])
async def test_a_scene_goes_to_and_fro_and_ends_in_the_chronicle(table, game):
    gm, player = table.gm, table.player
    await gm("campaign start", ruleset=game)
    await player("company found", name="Ravens")
    await gm("gm money", company="Ravens", amount=500)
    before = table.treasury()
    preview = await write(table, company="Ravens")
    assert "He winks. (−" in preview and "comes back to your inbox" in preview
    story = await gm.press(preview, "Send")
    assert not story.private and "winks" not in story and str(player.id) in story.message.content
    await table.rival.press(story, "Ask who", refused=True)
    asked = await player.press(story, "Ask who")
    assert str(gm.id) in asked.message.content
    form, boxes = await opened(gm, await gm("inbox"), "What follows")
    assert boxes == ["The ford", "", ""]
    sequel = await gm.press(await fill(gm, form, text="“The Jarl.”", choices="Pay -> He bows. [-30]"), "Send")
    assert "He bows." in await player.press(sequel, "Pay") and table.treasury() == before - 30
    await player.press(sequel, "Pay", refused=True)
    chronicle = await player("chronicle")
    assert "They chose: Ask who sent him." in chronicle and "“The Jarl.” They chose: Pay. He bows." in chronicle
    await gm("gm undo")
    assert table.treasury() == before and "Pay" in (await player("inbox")).buttons


async def test_a_form_that_cannot_be_read_gives_back_what_was_typed(ravens):
    typed = {"title": "A *title*", "text": "One.\n\nTwo " + "long " * 300, "choices": "Wait\nGo => [gould 5]"}
    card = await write(ravens, typed)
    assert "Line 2 of the choices" in card and card.buttons == ["Edit…"]
    await ravens.restart()
    form, boxes = await opened(ravens.gm, card, "Edit")
    assert boxes == list(typed.values())
    assert "narration" in await fill(ravens.gm, form, choices="")
    await ravens.player.refused("gm story")
    await ravens.gm.refused("gm story", company="Nobody")
    await ravens.gm.refused("gm story", opens=-1)


async def test_each_company_makes_its_own_choice(ravens):
    await ravens.rival("company found", name="Wolves")
    before, story = (ravens.treasury(1), ravens.treasury(2)), await tell(ravens)
    await ravens.rival.press(story, "Pay")
    await ravens.rival.press(story, "Ask", refused=True)
    await ravens.player.press(story, "Ask")
    assert (ravens.treasury(1), ravens.treasury(2)) == (before[0], before[1] - 80)


async def test_a_second_press_does_not_answer_for_a_players_other_company(ravens):
    await ravens.player("company found", name="Wolves")
    before, story = (ravens.treasury(1), ravens.treasury(2)), await tell(ravens)
    await ravens.player.press(story, "Pay")
    assert "inbox" in await ravens.player.press(story, "Pay", refused=True)
    assert (ravens.treasury(1), ravens.treasury(2)) == (before[0], before[1] - 80)


async def test_a_private_story_is_read_and_answered_by_its_company_alone(ravens):
    await ravens.rival("company found", name="Wolves")
    stub = await tell(ravens, company="The Ravens", private=True)
    assert stub.buttons == ["Details"] and "ford" not in stub
    await ravens.rival.press(stub, "Details", refused=True)
    answered = await ravens.player.press(await ravens.player.press(stub, "Details"), "Pay")
    assert answered.private and "He winks." in answered
    assert "winks" in await ravens.player("chronicle") and "ford" not in await ravens.rival("chronicle")


async def test_a_held_story_opens_at_its_step_and_can_be_withdrawn(ravens):
    gm, player = ravens.gm, ravens.player
    await ravens.rival("company found", name="Wolves")
    assert (await tell(ravens, company="The Ravens", opens=2)).private
    await tell(ravens, {"title": "Thaw", "text": "The ice goes out.", "choices": ""}, opens=1)
    await gm.press(await tell(ravens, {"title": "Never"}, opens=1), "Withdraw")
    assert "The ford opens for The Ravens in 2 delukes" in await gm("inbox")
    first = await gm("gm advance")
    assert first.text.count("The ice goes out.") == 1 and "ford" not in first and "Never" not in first
    assert "ford" not in await player.pages(await player("inbox"))
    assert "He winks." in await player.press(await gm("gm advance", unit="next event"), "Pay the toll")


async def test_patience_takes_the_first_choice_and_lets_a_gms_answer_lapse(ravens):
    gm, before = ravens.gm, ravens.treasury()
    await gm("campaign set", setting="patience", value="1")
    await gm("campaign schedule", every="1 day", timezone="UTC")
    await ravens.player.press(await tell(ravens, {"title": "The gate"}), "Ask")
    await tell(ravens)
    digest = await ravens.next_day()
    assert "The gate: nothing comes of it." in digest and "He winks." in digest and ravens.treasury() == before - 80
    assert not ravens.sql("SELECT 1 FROM records WHERE kind = 'story'")


async def test_a_lieutenant_answers_and_a_hidden_recruit_takes_no_money(ravens):
    await ravens.player("company lieutenant", duty="everything")
    await tell(ravens, {"choices": "Open it => A scout! [recruit Scout called Odd, renown +2]\nLeave it =>"})
    assert "Odd signs as Scout" in await ravens.gm("gm advance")
    assert "Odd signs" not in await ravens.player("company ledger")


async def test_a_storys_text_stays_text(table):
    await open_campaign(table, "middenhjem")
    text = "# [a](https://x.example) <@1> @everyone **b** \x02@5\x03"
    card = await tell(table, {"text": text, "choices": ""}, company="The Ravens")
    assert "[a](https://x.example)" in card and "[a](" not in card.raw and "<@" not in card.raw.replace("\\<", "")
    await table.player("chronicle")
    [file] = table.player.last.response.attachments
    assert r"\# \[a\](https\://x.example) \<\@1\> \@everyone \*\*b\*\* \@5" in (await file.read()).decode()


async def test_stories_and_notes_outlive_a_forgotten_player_and_an_export(ravens):
    gm, player = ravens.gm, ravens.player
    await gm("gm note", about="The Ravens", text="Cursed")
    await player.press(await player.press(await player("company show"), "Notes"), "Add", answer="A ring")
    await player("chronicle", write="We swore an oath.")
    await player.press(await tell(ravens, {"title": "The gate"}), "Ask")
    await tell(ravens, private=True)
    await tell(ravens, {"title": "Thaw", "choices": ""}, opens=1)
    await ravens.env.bot.close()
    await erase_user(Home(ravens.home), player.id)
    await ravens.restart()
    await gm("campaign export")
    [file] = gm.last.response.attachments
    other = ravens.guild.create_text_channel("other")
    await gm("campaign restore", file=(file.filename, await file.read()), channel=other)
    card = await gm("company show", channel=other)
    assert "Cursed" in card and "They chose: Ask" in card and "A ring" in await gm.press(card, "Notes")
    assert "Thaw" in await gm("gm advance", channel=other)
    assert "He winks." in await gm.press(
        await gm.press(await gm("inbox", channel=other), "The players'"), "Pay the toll"
    )
    assert "We swore an oath." in await gm("chronicle", channel=other)
