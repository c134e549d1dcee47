import csv
import io

import pytest

from bot.rules import limits
from tests.workbooks import sheet, xlsx


async def exported(person):
    """The card, the roster and the ledger."""
    card = await person("company export")
    assert card.private
    return card, *[await file.read() for file in person.last.response.attachments]


def table_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


async def preview(table, content, company="The Ravens", **options):
    content = content.encode() if isinstance(content, str) else content
    card = await table.gm("gm import", company=company, file=("roster.csv", content), **options)
    assert card.private
    return card


async def imported(table, content, company="The Ravens"):
    return await table.gm.press(await preview(table, content, company), "Import")


async def test_an_import_previews_applies_once_and_can_be_undone(ravens):
    before, purse = ravens.records(), ravens.treasury()
    card = await preview(
        ravens,
        "The Ravens, uke 4\n\nROLE ;name;ht;Arrears;Loyality;Count;npc;Notes\n"
        "scouts; Runa ;12;₡1,950;9;;-;Spies for the jarl\n;;;\nArcher;;;;;3;x\n",
    )
    assert card.title == "Add 4 mercs to The Ravens?"
    assert "Runa Scout · HT 12 · owed ₡1,950 · note “Spies for the jarl”" in card
    assert "Column E (“Loyality”) is left out. Did you mean Loyalty?" in card
    assert ravens.records() == before
    await ravens.restart()
    done = await ravens.gm.press(card, "Import 4 mercs")
    assert done.text.startswith("4 mercs join The Ravens\nScout ×1 · Archer ×3")
    assert ravens.posted()[-1].text == done.text
    assert "used already" in await ravens.gm.press(card, "Import", refused=True)
    runa, *archers = table_of((await exported(ravens.gm))[1])
    assert (runa["Name"], runa["HT"], runa["HP"], runa["Arrears"]) == ("Runa", "12", "12", "1950")
    assert [archer["NPC"] for archer in archers] == ["on"] * 3
    assert ravens.treasury() == purse
    assert "No entry mentions" in await ravens.player("log", search="jarl")
    assert "Already on the roster: Runa." in await preview(ravens, "Name,Role\nRuna,Scout")
    await ravens.gm("gm undo")
    assert ravens.records() == before


async def test_a_column_of_the_gms_own_is_not_taken_for_a_misspelt_one(ravens):
    card = await preview(ravens, "Role,Remarks\nScout,Snores")
    assert "Column B (“Remarks”) is left out." in card
    assert "Did you mean" not in card


async def test_each_bad_cell_is_named_and_nothing_is_imported(ravens):
    before = ravens.dump()
    card = await preview(
        ravens,
        "Name,Role,Training,HT,Arrears\nRuna,Scout,Good,11\n\nDag,Scuot,Elte,tall\nUlf,,,0,1.950\nLiv,Scout,,,1,950",
    )
    assert card.title == "Nothing is imported: 7 cells to mend"
    for fault in (
        "Row 4, column B (Role): The tables have no role called “Scuot”. Did you mean Scout",
        "Row 4, column C (Training): There is no training called “Elte”. Did you mean Elite?",
        "Row 4, column D (HT): HT takes a whole number from 1 to 40, not “tall”.",
        "Row 5, column B (Role): Every row needs a role.",
        "Row 5, column D (HT): HT must be from 1 to 40, not 0.",
        "Row 5, column E (Arrears): Arrears takes a whole number",
        "Row 6, column F: This lies past the last heading.",
    ):
        assert fault in card
    assert not card.buttons
    assert "Columns B and C both give HT" in await preview(ravens, "Role,HT,ht\nScout,1,2", refused=True)
    assert "row 3 would pass" in await preview(ravens, "Role,Count\nScout,1\nScout,10000", refused=True)
    assert ravens.dump() == before
    pages = await ravens.gm.pages(await preview(ravens, "Role,HT\n" + "Scout,x\n" * 70))
    assert all(f"Row {row}, column B" in pages for row in range(2, 72))


async def test_only_a_gm_imports_and_a_preview_goes_stale_with_its_company(ravens):
    file = "roster.csv", b"Role\nScout"
    assert "Only a GM" in await ravens.player.refused("gm import", company="The Ravens", file=file)
    card = await preview(ravens, file[1])
    await ravens.player.press(await ravens.player("company disband"), "Disband")
    assert "no longer there" in await ravens.gm.press(card, "Import", refused=True)


async def test_the_export_has_the_roster_and_the_ledger_and_keeps_a_gms_note_from_players(ravens):
    purse = ravens.treasury()
    await ravens.gm("gm enlist", company="The Ravens", role="Scout", name="=SUM(A1)", loyalty=-2)
    await ravens.gm("gm enlist", company="The Ravens", role="Scout", name="Gone")
    await ravens.player.press(await ravens.player("merc dismiss", merc="Gone"), "Dismiss")
    await ravens.gm("gm note", merc="=SUM(A1)", text="A changeling")
    await ravens.player("company spend", amount=25, note="@ale, “øl”")
    before = ravens.dump()
    _, roster, ledger = await exported(ravens.player)
    assert [file.filename for file in ravens.player.last.response.attachments] == [
        "the-ravens-roster.csv",
        "the-ravens-ledger.csv",
    ]
    assert [(row["Name"], row["Loyalty"]) for row in table_of(roster)] == [("'=SUM(A1)", "-2")]
    assert b"changeling" not in roster + ledger
    assert b"note" not in roster
    assert [(int(row["Amount"]), int(row["Balance"]), row["Note"]) for row in table_of(ledger)] == [
        (purse, purse, "Starting purse"),
        (-25, purse - 25, "'@ale, “øl”"),
    ]
    card, roster, _ = await exported(ravens.gm)
    assert table_of(roster)[0]["GM note"] == "A changeling"
    assert "secret GM notes" in card
    assert ravens.dump() == before
    await ravens.rival.refused("company export")


async def test_a_long_ledger_comes_whole_or_says_that_it_does_not(ravens, monkeypatch):
    ravens.sql(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2500) "
        "INSERT INTO ledger (campaign, entry, line, company, amount, balance, note, minute) "
        "SELECT 1, 2, i, 1, 0, 0, i, 0 FROM n"
    )
    notes = [row["Note"] for row in table_of((await exported(ravens.player))[2])]
    assert notes == ["Starting purse", *map(str, range(1, 2501))]
    monkeypatch.setattr(limits, "EXPORT_BYTES", 5000)
    card, _, ledger = await exported(ravens.player)
    newest = [row["Note"] for row in table_of(ledger)]
    assert 0 < len(newest) < 500
    assert newest == notes[-len(newest) :]
    assert "Older lines would not fit" in card


async def test_a_cell_that_only_the_ruleset_can_fault_is_named_by_its_own_column(ravens):
    card = await preview(ravens, "Wounds,Role,Skill,Training\n,Surgeon,,Elite\n,Scout,12\n500,Cook,12\n,Cook")
    assert [line.partition(":")[0] for line in card.text.splitlines()[2:]] == [
        "Row 2, column D (Training)",
        "Row 3, column C (Skill)",
        "Row 4, column A (Wounds)",
        "Row 5, column B (Role)",
    ]


ROSTERS = {
    "middenhjem": """Name,Role,Training,Skill,HP,Wounds,Crippled,Loyalty,Raise,Race,Mounted,NPC,Features,Arrears,GM note
"=Bjørn; the ""Bear"", Jr",Archer,Elite,,14,9,permanent,-2,20,Blålystid Trolls,on,off,"hills, swamp",1950,+ a spy
'Tis Liv,Cook,,13,10,0,,,0,Mennesker,off,on,none,0,
""",
    "traveller": """Name,Role,Rank,Trait,Base salary,Pay offer,Shares,Primary skill,Skills,Equipment,Arrears
Deka,Sniper,Sergeant,Tough +10%,3000,-10,on,3,"Gun Combat 3, Recon 1",None,400
@Bastian,Sapper,Private,none,2500,0,off,1,Explosives 1,"Spade, fuse",0
""",
    "whq": """Name,Role,Wounds,Ballistic Skill,Wounds lost,Gold,Homeland,Adventures,Equipment,Mounted,Paid,GM note
Emil,Swordsman,11,4,3,2500,Lustria,4,"Rope, Lantern",on,off,Cursed
Emil,Scout,6,5,0,0,Empire,0,,off,on,
""",
}


@pytest.mark.parametrize("ruleset", ROSTERS)
async def test_an_export_comes_back_the_same(table, ruleset):
    await table.gm("campaign start", ruleset=ruleset)
    await table.player("company found", name="The Ravens")
    await table.rival("company found", name="Iron Band")
    await imported(table, ROSTERS[ruleset])
    await table.gm("company switch", company="The Ravens")
    _, first, _ = await exported(table.gm)
    for given, row in zip(table_of(ROSTERS[ruleset].encode()), table_of(first), strict=True):
        assert {heading: row[heading].replace("'", "") for heading in given} == {
            heading: cell.replace("'", "") for heading, cell in given.items()
        }
    await imported(table, first, "Iron Band")
    await table.gm("company switch", company="Iron Band")
    assert (await exported(table.gm))[1] == first
    mercs = table.sql(
        "SELECT json_remove(body, '$.id', '$.company') FROM records WHERE kind = 'merc' ORDER BY records.id"
    )
    assert mercs[2:] == mercs[:2]


async def test_ruled_lines_and_headings_repeated_in_any_case_are_skipped(ravens):
    for content in (
        "Name,Role\nRuna,Scout\nNAME,role,\nUlf,Archer\n",
        "Name,Role\n----,----\nRuna,Scout\n-,-\nUlf,Archer\n",
        "| Name | Role |\n|:---|---|\n| Runa | Scout |\n| Ulf | Archer |\n",
    ):
        assert (await preview(ravens, content)).title == "Add 2 mercs to The Ravens?"


async def test_a_number_that_its_comma_cuts_in_two_is_pointed_out(ravens):
    card = await preview(ravens, "Name,Role,Arrears,Notes\nRuna,Scout,₡1,950\n")
    assert "Row 2, column C is read as “₡1”, and the next cell as “950”. If you meant “₡1,950”" in card
    card = await preview(ravens, 'Name,Role,HT,Arrears,Notes\nRuna,Scout,11,950\nUlf,Scout,9,"₡1,950",300 arrows\n')
    assert "Check first" not in card
    card = await preview(ravens, 'Role,Wage,HT,Upkeep,Count,Fee\nScout,"₡1,950",11,100,3,514\n')
    assert "If you meant" not in card


async def test_a_workbook_with_short_forms_and_totals_is_imported(table):
    await table.gm("campaign start", ruleset="traveller")
    await table.player("company found", name="Iron Lances")
    rows = [
        ["Name", "Type", "Rank", "Base salary", "Qty"],
        ["Bjørn", "Sniper", "Sgt", "KCr3"],
        [None, "Riflemen", "Cpl.", "1500 credits", 2],
        ["Total", "Medic", None, "MCr0.002"],
        ["Total:", None, None, 8000, 4],
    ]
    preview = await table.gm("gm import", company="Iron Lances", file=("force.xlsx", xlsx(Force=sheet(rows))))
    assert "Left out as totals: row 5." in preview
    await table.gm.press(preview, "Import 4 recruits")
    roster = await table.player("roster")
    for line in "Sergeant ×1 · Cr.", "4,000 · Bjørn", "Corporal ×2", "1 Combat Medic", "2,000 · Total":
        assert line in roster


async def test_a_type_column_beside_a_role_column_is_left_out(ravens):
    preview = await ravens.gm("gm import", company="The Ravens", file=("a.csv", b"Type,Role\nTall,Scout\n"))
    assert "Column A (“Type”) is left out" in preview
