"""Looking back: the chronicle, a merc's history, the log and the ledger."""

from tests.harness import three_dice


async def chronicle_file(person, **options):
    await person("chronicle", **options)
    [file] = person.last.response.attachments
    return file.filename, (await file.read()).decode()


async def test_the_chronicle_tells_uke_by_uke_and_undo_takes_its_lines(ravens):
    gm, player = ravens.gm, ravens.player
    await ravens.rival("company found", name="The Wolves")
    ravens.dice.script(*three_dice(10))
    await player.press(await player("hire", role="Scout"), "Hire")
    await player("travel go", destination="The [mill](x) <b>", distance=20)
    await gm("gm advance", unit="uke")
    await gm("gm enlist", company="The Ravens", role="Archer", name="Ylva")
    await gm("wound", merc="Ylva", damage=99)
    card = await player("chronicle")
    assert card.text.index("Uke 2") < card.text.index("Uke 1") and "The Wolves: founded" in card
    name, text = await chronicle_file(player, company="The Ravens")
    assert name == "the-ravens-chronicle.md" and "Wolves" not in text
    assert text.index("## Uke 1") < text.index("signs as Scout") < text.index("## Uke 2") < text.index("† Ylva dies")
    assert r"The \[mill\](x) \<b\>" in text
    await gm("gm undo")
    assert "dies" not in await player("chronicle")


async def test_a_mercs_card_has_their_history_and_their_death(ravens):
    await ravens.gm("gm enlist", company="The Ravens", role="Scout", name="Runa")
    card = await ravens.player("merc show", merc="Runa")
    await ravens.player.press(card, "Rename", answer="Red Runa")
    assert (await ravens.player.press(card, "Dismiss")).title == "Dismiss Red Runa?"
    await ravens.gm("gm note", merc="Red Runa", text="A spy")
    await ravens.gm("gm advance", amount=2)
    await ravens.gm("wound", merc="Red Runa", damage=99)
    card = await ravens.player("merc show", merc="Red Runa")
    assert "Uke 1, deluke 1: Runa (Scout) joined. Runa is now called Red Runa.\n" in card
    assert "Uke 1, deluke 3: Red Runa dies of wounds." in card
    assert not card.buttons and "note" not in card
    assert "Secret note" in await ravens.gm("merc show", merc="Red Runa")


async def test_the_log_filters_by_company_and_previews_the_line_that_matched(ravens):
    await ravens.rival("company found", name="The Wolves")
    await ravens.rival("company spend", amount=5, note="Bones")
    await ravens.player("company spend", amount=7, note="Seeds")
    log = await ravens.gm("log", company="The Wolves")
    assert "Bones" in log and "Seeds" not in log and "The Ravens" not in log
    assert "ready for work\nFill in your sheet" in await ravens.player("log", search="your sheet", company="The Ravens")


async def test_the_log_folds_runs_of_empty_ticks(ravens):
    await ravens.gm("campaign schedule", mode="auto", every="1d")
    for _ in range(9):
        await ravens.env.advance_time(24 * 60 * 60)
    log = await ravens.player("log")
    assert "#4 to #12 9 ticks with no news" in log and "ready for work" in log


async def test_the_ledger_skips_no_line_however_its_pages_fall(ravens):
    for number in range(1, 26):
        await ravens.player("company spend", amount=number, note=f"Lot {number}. " + "x" * 400)
    card, seen = await ravens.player("company ledger"), ""
    for _ in range(26):  # a page has at least one line
        seen += card.text
        onward = [label for label in card.buttons if label.endswith("▶")]
        if not onward:
            break
        [label] = onward
        card = await ravens.player.press(card, label)
    else:
        raise AssertionError("the ledger has no last page")
    assert [seen.count(f"Lot {number}. ") for number in range(1, 26)] == [1] * 25


async def test_the_ledger_dates_a_payday_as_the_digest_does_and_marks_what_is_undone(ravens):
    await ravens.gm("gm enlist", company="The Ravens", role="Scout")
    assert "payday. (Uke 1, deluke 8)" in await ravens.gm("gm advance", unit="uke")
    await ravens.gm("gm undo")
    lines = [line for line in (await ravens.player("company ledger")).text.splitlines()[2:] if line.strip("\u200b")]
    assert [line.partition(" · leaves")[0] for line in lines] == [
        "Uke 1, deluke 1",
        "+₡594 · Undo of #4: Payday for 1 merc",
        "Uke 1, deluke 8",
        "~~−₡594 · Payday for 1 merc~~ (undone)",
        "Uke 1, deluke 1",
        "+₡5,000 · Starting purse",
    ]
