import copy
import csv
import random

import discord
import pytest

from bot.rules import limits
from bot.ui.store_actions import exports
from scripts.keep_fixtures import further, games
from tests.archives import body, exported, kept, pack, unpack
from tests.harness import Table, three_dice
from tests.rounds import ROUNDS
from tests.wanderer import open_campaign, wander

STAGES = 1 + 2 * ROUNDS  # of random play, each with an export and a restore


@pytest.fixture
def abroad(table):
    """Another server of the same bot, with other people."""
    return Table(table.env, table.home, table.dice)


@pytest.mark.parametrize("game", games())
async def test_export_then_restore_gives_an_equal_campaign(table, abroad, game):
    await open_campaign(table, game, *further(game))
    for stage in range(1, STAGES + 1):
        [(last,)] = table.sql("SELECT max(id) FROM journal")
        before = table.dump()
        file = await exported(table)
        assert table.dump() == before
        await abroad.gm("campaign restore", file=file)
        assert kept(abroad, stage, last) == kept(table, 1, last)
        await abroad.gm.press(await abroad.gm("campaign delete"), "Delete")
        if stage < STAGES:
            await wander(table, games()[game], seed=stage, steps=30, undoing=0.25)


async def test_a_battle_goes_on_as_it_would_have(table):
    await open_campaign(table, "middenhjem", *further("middenhjem"))
    copy_channel = table.guild.create_text_channel("copy")
    await table.gm("campaign restore", file=await exported(table), channel=copy_channel)
    rounds = []
    for channel in (table.channel, copy_channel):
        table.dice.seed(7)
        await table.player("battle orders", strategy="Attack", channel=channel)
        rounds.append(table.posted(channel)[-1].text)
    assert "round 2" in rounds[0].lower()
    assert rounds[0] == rounds[1]
    assert kept(table, 2, 0)["records"] == kept(table, 1, 0)["records"]


async def test_on_another_server_the_gm_hands_out_the_companies(ravens, abroad):
    await ravens.gm("gm enlist", company="The Ravens", role="scout", name="Runa")
    await ravens.gm("gm note", merc="Runa", text="a spy")
    file = await exported(ravens)
    assert file[0].startswith("the-middenhjem-campaign-") and file[0].endswith(".jsonl.gz")
    card = await abroad.gm("campaign restore", file=file)
    assert "1 company · 1 merc · 4 journal entries" in card
    assert card.private, "anyone can open the options of a public reply, and the file holds secrets"
    assert abroad.posted()[-1].text == card.text
    await abroad.player.refused("roster")
    await abroad.gm("company switch", company="The Ravens")
    await abroad.gm("company captain", user=abroad.player)
    assert "Runa" in await abroad.player("roster")
    assert "a spy" in await abroad.gm("log", search="spy")
    assert "a spy" not in await abroad.player("log", search="spy")
    await abroad.gm.refused("gm undo", entry=3)
    await abroad.gm.refused("gm undo", entry=card.entry)
    await abroad.player("company spend", amount=5, note="ale")
    await abroad.restart()
    assert "₡4,995" in await abroad.player("company ledger")


async def test_the_file_has_no_say_in_who_is_gm_and_the_schedule_is_paused(ravens):
    await ravens.gm("campaign gm", user=ravens.rival)
    await ravens.gm("campaign schedule", mode="auto", every="1h", ping=ravens.managers)
    file = await exported(ravens)
    await ravens.gm.press(await ravens.gm("campaign delete"), "Delete")
    card = await ravens.gm("campaign restore", file=file)
    assert "paused" in card
    await ravens.env.advance_time(3 * 3600)
    assert ravens.posted()[-1].title == card.title
    await ravens.rival.refused("gm advance")
    assert "pinged" not in await ravens.gm.press(card, "Resume")
    await ravens.env.advance_time(3601)
    assert ravens.posted()[-1].title == "A deluke passes"


async def test_it_asks_before_it_replaces_a_campaign(ravens):
    file = await exported(ravens)
    old_card = await ravens.rival("company found", name="The Wolves")
    before = ravens.dump()
    question = await ravens.gm("campaign restore", file=file)
    assert question.private
    assert ravens.dump() == before
    assert "which is erased" in await ravens.gm.press(question, "Replace")
    assert ravens.sql("SELECT id FROM campaigns") == [(2,)]
    assert "The Wolves" not in await ravens.gm("campaign show")
    assert ravens.treasury(campaign=2) == 5000
    assert "deleted" in await ravens.gm.press(question, "Replace", refused=True)
    assert "deleted" in await ravens.rival.choose(old_card, "Whom", "Scout", refused=True)


async def test_a_question_whose_file_is_forgotten_changes_nothing(ravens):
    question = await ravens.gm("campaign restore", file=await exported(ravens))
    exports._waiting.clear()  # as a restart does
    before = ravens.dump()
    assert "no longer have that file" in await ravens.gm.press(question, "Replace", refused=True)
    assert ravens.dump() == before


async def test_who_may(ravens, monkeypatch):
    file = await exported(ravens)
    admin = ravens.seat("admin", ravens.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True)))
    assert "Only a GM" in await ravens.player.refused("campaign export")
    assert "Only a GM" in await admin.refused("campaign export")
    assert "Manage Server" in await ravens.player.refused("campaign restore", file=file)
    assert "only its GM" in await admin.refused("campaign restore", file=file)
    monkeypatch.setattr(limits, "CAMPAIGNS", 1)
    other = ravens.guild.create_text_channel("other")
    assert "at most 1" in await admin.refused("campaign restore", file=file, channel=other)


async def test_restored_buttons_work_for_those_who_may_and_used_ones_stay_used(ravens):
    ravens.dice.script(*three_dice(7))
    search = await ravens.player("hire", role="scout")
    first, second = (label for label in search.buttons[:2])
    await ravens.player.press(search, first)
    other = ravens.guild.create_text_channel("other")
    await ravens.gm("campaign restore", file=await exported(ravens), channel=other)
    theirs = await ravens.rival("log", search=f"#{search.entry}", channel=other)
    await ravens.rival.press(theirs, second, refused=True)
    card = await ravens.player("log", search=f"#{search.entry}", channel=other)
    assert "used already" in await ravens.player.press(card, first, refused=True)
    await ravens.player.press(card, second)
    assert ravens.treasury(campaign=2) < ravens.treasury(campaign=1)


async def test_buttons_that_are_no_move_in_the_game_do_not_come_along(ravens, abroad):
    lines = unpack((await exported(ravens))[1])
    calls = [
        {"action": "campaign.delete", "args": {"confirmed": True}},
        {"action": "campaign.gm", "args": {"member": 5, "gm_role": None, "remove": False}},
        {"action": "company.disband", "args": {"company": 1, "confirmed": True}},
        {"action": "job.abandon", "args": {"company": 1, "job": 1}},
        {"action": "battle.call_off", "args": {"battle": 1}},
        {"action": "gm.undo"},
        {"action": "no.such.action"},
        {"action": "roster", "args": {"company": "one"}},
        {"action": "roster", "args": {"other": 1}},
    ]
    for call in [*calls, {"action": "roster"}]:
        next(x for x in lines if x.get("id") == 2)["report"]["choices"] = [{"label": "Next", "call": call}]
        channel = abroad.guild.create_text_channel("copy")
        await abroad.gm("campaign restore", file=("x.gz", pack(lines)), channel=channel)
        assert (await abroad.gm("log", search="#2", channel=channel)).buttons == ([] if call in calls else ["Next"])


async def test_a_file_that_cannot_be_played_is_refused_with_nothing_changed(ravens, abroad):
    await ravens.gm("gm enlist", company="The Ravens", role="scout")
    await ravens.gm("campaign set", setting="honour_system", value="on")
    await ravens.gm("campaign schedule", mode="auto")
    sound = unpack((await exported(ravens))[1])
    for kind, change, said in [
        ("house_rules", {"changes": '{"recruiting": {"purse": -1}}'}, "recruiting.purse takes"),
        ("house_rules", {"changes": '{"troops": {"types": {"Scout": null}}}'}, "Scout"),
        ("house_rules", {"changes": '{"recruiting": {"first_settlement": "\\u0002/x\\u0003"}}'}, "plain text"),
        ("house_rules", {"changes": '{"magic": {}}'}, "one of the chapters"),
        ("house_rules", {"changes": "[" * 50_000}, "cannot be read"),
        ("merc", {"role": "Dragon"}, "Dragon"),
        ("merc", {"training": "Godlike"}, "Godlike"),
        ("schedule", {"timezone": "../Mars"}, "The schedule"),
        ("schedule", {"days": [9]}, "The schedule"),
        ("schedule", {"unit": "aeon"}, "The schedule"),
        ("clock", {"minute": 2**62}, "The clock"),
    ]:
        lines = copy.deepcopy(sound)
        body(lines, kind).update(change)
        for table in (ravens, abroad):
            assert said in await table.gm.refused("campaign restore", file=("x.gz", pack(lines))), change
    assert not abroad.path.exists()


async def files_of(person):
    return [(file.filename, await file.read()) for file in person.last.response.attachments]


async def test_a_journal_too_long_for_one_file_comes_whole_in_several(ravens, abroad, monkeypatch):
    for number in range(30):
        await ravens.player("roll", dice="100d1000", label=random.Random(number).randbytes(30).hex())
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 8_000)
    card = await ravens.gm("campaign export")
    assert "Save the files now" in card and "left out" not in card
    for file in await files_of(ravens.gm):
        await abroad.gm("campaign restore", file=file)
    assert kept(abroad, 1, 32) == kept(ravens, 1, 32)


@pytest.mark.parametrize("erasure", ["Delete", "Replace"])
async def test_nothing_is_erased_that_the_gm_has_not_been_handed(ravens, abroad, erasure):
    if erasure == "Delete":
        question = await ravens.gm("campaign delete")
    else:
        question = await ravens.gm("campaign restore", file=await exported(ravens))
    assert question.private and "Save the file now" in question and await files_of(ravens.gm)
    wolves = await ravens.rival("company found", name="The Wolves")
    again = await ravens.gm.press(question, erasure)
    assert again.private and "Nothing is erased yet" in again
    [file] = again.message.attachments
    saved, before = (file.filename, await file.read()), kept(ravens, 1, wolves.entry)
    assert not (await ravens.gm.press(again, erasure)).private
    assert (1,) not in ravens.sql("SELECT id FROM campaigns")
    await abroad.gm("campaign restore", file=saved)
    assert kept(abroad, 1, wolves.entry) == before


async def test_past_the_limit_the_oldest_entries_are_left_out(ravens, abroad, monkeypatch):
    for number in range(30):
        await ravens.player("roll", dice="100d1000", label=random.Random(number).randbytes(30).hex())
    monkeypatch.setattr(limits, "EXPORT_BYTES", 15_000)
    card = await ravens.gm("campaign export")
    file = await exported(ravens)
    lines = unpack(file[1])
    entries, left_out = [line["id"] for line in lines if line["type"] == "entry"], lines[-1]["entries_left_out"]
    assert 0 < left_out < 32
    assert entries == list(range(32, left_out, -1))
    assert f"oldest {left_out} entries are left out" in card
    assert f"oldest {left_out} entries" in await abroad.gm("campaign restore", file=file)
    assert abroad.treasury() == 5000
    monkeypatch.setattr(limits, "EXPORT_BYTES", 1200)
    assert "Even without its journal" in await ravens.gm.refused("campaign export")
    question = await ravens.gm("campaign delete")
    assert "I cannot give you its export" in question
    assert "is deleted" in await ravens.gm.press(question, "Delete")


async def restores_whole(table, abroad):
    [(last,)] = table.sql("SELECT max(id) FROM journal")
    await abroad.gm("campaign restore", file=await exported(table))
    assert kept(abroad, 1, last) == kept(table, 1, last)


async def test_the_notes_of_a_company_whose_founding_is_undone_restore(ravens, abroad):
    [(founding,)] = ravens.sql("SELECT max(id) FROM journal")
    notes = await ravens.player.press(await ravens.player("company show"), "Notes")
    await ravens.player.press(notes, "Add a note", answer="We owe the smith.")
    await ravens.gm("gm undo", entry=founding)
    await restores_whole(ravens, abroad)


async def battle_in_a_drizzle(table):
    await table.gm("gm enlist", company="The Ravens", role="Infantry", count=3)
    await table.gm("weather", kind="Drizzle")
    await table.gm("battle force", name="Raiders", role="Infantry", count=3)
    await table.gm("battle start", company="The Ravens", enemy="Raiders")


async def test_a_battle_in_bad_weather_restores(ravens, abroad):
    await battle_in_a_drizzle(ravens)
    assert body(unpack((await exported(ravens))[1]), "battle")["light"]["weather"] == ["Drizzle", -1]
    await restores_whole(ravens, abroad)


async def test_what_is_put_away_restores_and_keeps_its_number(ravens, abroad):
    await battle_in_a_drizzle(ravens)
    await ravens.gm.press(await ravens.gm("battle end"), "End it here")
    ravens.sql("UPDATE records SET kind = 'past:battle' WHERE kind = 'battle'")
    lines = unpack((await exported(ravens))[1])
    body(lines, "counters")["last"]["battle"] = 0
    assert "counter of “battle”" in await abroad.gm.refused("campaign restore", file=("x.gz", pack(lines)))
    await restores_whole(ravens, abroad)


async def test_two_companies_of_one_name_restore_and_can_both_be_played(ravens, abroad):
    disbanding = await ravens.player.press(await ravens.player("company disband"), "Disband")
    await ravens.rival("company found", name="The Ravens")
    await ravens.gm("gm undo", entry=disbanding.entry)
    await restores_whole(ravens, abroad)
    for table in (ravens, abroad):
        assert "Add the number" in await table.gm.refused("gm money", company="The Ravens", amount=1)
        for amount, name in enumerate(await table.gm.suggested("gm money", "company"), 1):
            await table.gm("gm money", company=name, amount=amount)
        assert (table.treasury(1), table.treasury(2)) == (5001, 5002)
        await table.gm("gm advance")
    await ravens.player("company spend", amount=1, note="Ale")
    await ravens.rival("company rename", name="The Crows")
    await ravens.gm("gm money", company="The Ravens", amount=10)
    assert (ravens.treasury(1), ravens.treasury(2)) == (5010, 5002)


async def test_a_ledger_too_long_for_one_file_comes_whole_in_several(ravens, abroad, monkeypatch):
    notes = [random.Random(number).randbytes(250).hex() for number in range(20)]
    for note in notes:
        await ravens.player("company spend", amount=1, note=note)
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 3500)
    card = await ravens.gm("campaign export")
    first, *middle, last = [(f.filename, await f.read()) for f in ravens.gm.last.response.attachments]
    assert middle and f"takes {len(middle) + 2} files" in card and last[0].endswith(f"-of-{len(middle) + 2}.jsonl.gz")
    assert all(len(content) <= 3500 for _, content in (first, *middle, last))
    for table in (abroad, ravens):
        assert (await table.gm("campaign restore", file=last)).title == "Now part 1"
        assert (await table.gm("campaign restore", file=first)).title == "Now part 2"
        for file in middle:
            card = await table.gm("campaign restore", file=file)
    await ravens.gm.press(card, "Replace")
    for table in (abroad, ravens):
        assert table.sql("SELECT note FROM ledger WHERE amount < 0") == [(note,) for note in notes]
        assert notes[-1] in await table.gm("log", search="#22")

    await ravens.player("company export")
    _, *sheets = [await file.read() for file in ravens.player.last.response.attachments]
    assert len(sheets) > 1 and all(len(sheet) <= 3500 for sheet in sheets)
    rows = [row for sheet in sheets for row in csv.DictReader(sheet.decode("utf-8-sig").splitlines())]
    assert [row["Note"] for row in rows] == ["Starting purse", *notes]


async def test_a_preview_lapses_and_is_never_exported(ravens):
    file = ("roster.csv", b"Name,Role\n" + b"Zymurgy,Scout\n" * 9)
    old = await ravens.gm("gm import", company="The Ravens", file=file)
    lines = unpack((await exported(ravens))[1])
    assert "Zymurgy" not in str(lines) and lines[-1]["entries_left_out"] == 0
    await ravens.env.advance_time(25 * 3600)
    assert "has lapsed" in await ravens.gm.press(old, "Import", refused=True)
    new = await ravens.gm("gm import", company="The Ravens", file=file)
    assert ravens.sql("SELECT id FROM journal") == [(1,), (2,), (4,)]
    assert "9 mercs join" in await ravens.gm.press(new, "Import")


@pytest.mark.parametrize("command", ["campaign rules", "campaign restore"])
async def test_a_file_of_another_kind_is_named(ravens, command):
    assert "seems to be a PDF" in await ravens.gm.refused(command, file=("rules.pdf", b"%PDF-1.7\n\xff"))
