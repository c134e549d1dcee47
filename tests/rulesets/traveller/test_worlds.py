from itertools import cycle

from bot.rules.text import signed
from bot.rulesets.traveller.records import World
from bot.rulesets.traveller.sector import read_sector
from bot.rulesets.traveller.star_map import import_sector
from bot.rulesets.traveller.worlds import Worlds
from tests.drafts import draft
from tests.rulesets.traveller.play import LANCES, check, confirmed, weeks

# The source's codes, then those that only a house reading covers.
POPULATION = dict(zip("23456789ABC" + "DF?", [-4, -3, -2, 0, 0, 2, 2, 4, 4, 6, 6, 6, 6, 0], strict=True))
GOVERNMENT = dict(zip("0123456789ABCD" + "EJ?", [1, 0, 1, -1, 0, -2, -2, -2, 2, 2, -2, 2, 0, -4, 0, 0, 0], strict=True))
LAW = dict(zip("0123456789" + "AJ?", [2, 2, 1, 1, 0, 0, -1, -1, -2, -3, -3, -3, 0], strict=True))
STARPORT = dict(zip("ABCDEX" + "FGHY?", [2, 1, 0, 0, -2, -4, 0, 0, -2, -4, 0], strict=True))
HEADER = "Hex\tName\tUWP\tBases\n"


async def upload(table, rows, **options):
    return await table.gm("traveller sector", file=("rim.tab", (HEADER + rows).encode()), **options)


async def test_every_world_code_reaches_the_check(lances):
    await lances.player("sheet set", stat="Admin", value="0")
    for name, uwp, rows, house in [
        ("Population", "C667{}44-9", POPULATION, "DF?"),
        ("Government", "C6675{}4-9", GOVERNMENT, "EJ?"),
        ("Law", "C66754{}-9", LAW, "AJ?"),
        ("Starport", "{}667544-9", STARPORT, "FGHY?"),
    ]:
        for code, dm in rows.items():
            world = await lances.gm("traveller world", name="Landfall", uwp=uwp.format(code))
            assert f"Recruiting DM {signed(dm)}" in world
            card = await check(lances, [1, 1, 1])
            assert f"{name} {signed(dm)} ·" in card
            assert f"Effect {2 + dm - 8}".replace("-", "−") in card
            assert ("house rule" in card) == ("house rule" in world) == (code in house)
            await weeks(lances, 1)


async def test_a_naval_or_scout_base_counts_once_and_a_pirate_base_helps(lances):
    for bases, dm in {**dict.fromkeys([*"NKDSWVAB", "NS"], -4), "P": 2, "NP": -2, "C": 0, "none": 0}.items():
        card = await lances.gm("traveller world", name="landfall", uwp="C667544-9", bases=bases)
        assert f"Recruiting DM {signed(dm)}" in card, bases


async def test_a_world_keeps_its_bases_when_only_the_uwp_changes(lances):
    await lances.gm("traveller world", name="Haven", uwp="C667544-9", bases="pirate")
    assert "Recruiting DM +4" in await lances.gm("traveller world", name="Haven", uwp="A667544-9")


async def test_an_empty_world_refuses_and_spends_nothing(lances):
    for population in "01":
        assert "Too few" in await lances.gm("traveller world", name="Landfall", uwp=f"A667{population}44-9")
        assert "No check was spent" in await lances.player.refused("hire", role="Rifleman")


async def test_a_bad_world_changes_nothing(lances):
    assert "Position 5 is the population" in await lances.gm.refused("traveller world", name="Odd", uwp="A788O99-C")
    assert "as bases" in await lances.gm.refused("traveller world", name="Odd", uwp="A788899-C", bases="army")


async def test_worlds_are_listed_best_first_and_explained(lances):
    card = await upload(lances, "0101\tRock\tX100000-0\n0102\tHaven\tA867983-C\tC\n0103\tFort\tA788899-C\tNS\n")
    assert card.title == "3 worlds imported"
    worlds = await lances.player("traveller worlds")
    assert worlds.text.splitlines()[1:5] == [
        "Haven 0102 · A867983-C · pirate base · DM +11",
        "Landfall C667544-9 · DM +0 · 📍 you are here",
        "Fort 0103 · A788899-C · naval and scout bases · DM −1",
        "Rock 0101 · X100000-0 · no recruits",
    ]
    haven = await lances.player.choose(worlds, "Explain", "Haven")
    assert "Population 9 (Billions): +4" in haven
    assert (await lances.player.press(haven, "Go to Haven")).title == "Iron Lances: now on Haven"


async def test_bad_rows_are_named_and_the_good_ones_wait_for_a_confirmation(lances):
    before = lances.records()
    card = await upload(lances, "0101\tRock\tX100000-0\n\n# A note\n0102\tOdd\tA7888\n0103\tFort\tA788899-C\tNS\n")
    assert card.title == "Import 2 worlds?"
    assert "Line 5: “A7888” is not a UWP" in card
    assert lances.records() == before
    await lances.restart()
    assert (await lances.gm.press(card, "Import")).title == "2 worlds imported"
    assert await lances.player.suggested("traveller goto", "world") == ["Landfall", "Rock", "Fort"]
    await lances.gm("gm undo")
    assert lances.records() == before


async def test_namesakes_carry_their_hex_and_a_second_import_finds_them_again(lances):
    rows = "2540\tTwin\tB659772-6\n3110\tTwin\tA5A0556-B\n0909\tLandfall\tC667544-9\n"
    assert "2 new · 1 unchanged" in await upload(lances, rows)
    assert "already" in await upload(lances, rows, refused=True)
    card = await upload(lances, "3110\tTwin\tA5A0956-B\n0101\tLandfall\tE667544-9\n")
    assert "Twin (3110) A5A0556-B · DM −1 → A5A0956-B · DM +3" in card
    await lances.gm.press(card, "Import")
    worlds = await lances.player.suggested("traveller goto", "world")
    assert worlds == ["Landfall", "Twin (2540)", "Twin (3110)", "Landfall (0101)"]
    assert "Twin (2540) or Twin (3110)" in await lances.player.refused("traveller goto", world="Twin")


async def test_a_full_sector_pages_and_loses_no_world(lances):
    hexes = [f"{column:02}{row:02}" for column in range(1, 17) for row in range(1, 21)]
    await upload(lances, "".join(f"{place}\tW{place}\tB667744-9\n" for place in hexes))
    listing = await lances.player.pages(await lances.player("traveller worlds"))
    assert all(f"W{place} " in listing for place in hexes)


async def test_leaving_forfeits_a_drive_after_a_confirmation(lances):
    await lances.gm("traveller world", name="Haven", uwp="C667544-9")
    await check(lances, [4, 4, 5, 2])
    question = await lances.player("traveller goto", world="haven")
    assert "You would leave behind 5 Riflemen and 1 drive under way." in question
    assert "5 Riflemen" in await lances.player("traveller drive")
    assert "Left behind: 5 Riflemen" in await lances.player.press(question, "Leave")
    assert "already on Haven" in await lances.player.refused("traveller goto", world="Haven")
    await check(lances, [4, 4, 3, 2])
    assert "keeps 3 Riflemen" in await lances.gm("gm move", company=LANCES, settlement="Landfall")
    await lances.gm.press(await lances.gm("gm settlement", name="Haven", remove=True), "Remove")
    assert "Left behind: 3 Riflemen" in await confirmed(lances.player, "company disband")


def test_a_worlds_dm_is_the_sum_of_its_factors():
    rules = draft("traveller").rules(Worlds)
    for code, port in zip("0123456789ABCDEFG?", cycle("ABCDEFGHXY?")):
        for bases in (), ("naval", "scout"), ("scout", "pirate"):
            world = World(name="Odd", uwp=f"{port}777{code * 3}-9", bases=bases)
            dms = [factor.dm for factor in rules.factors(world)]
            assert rules.dm(world) == (None if None in dms else sum(dms))


async def test_a_second_sector_with_the_same_hexes_can_be_added_beside_the_first(lances):
    first, second = (("a.tab", f"Hex\tName\tUWP\n0101\t\t{uwp}\n".encode()) for uwp in ("B667744-9", "E200100-8"))
    await lances.gm("traveller sector", file=first)
    await lances.gm.press(await lances.gm("traveller sector", file=second), "Add as new worlds")
    worlds = await lances.player("traveller worlds")
    assert "Hex 0101 0101 · B667744-9" in worlds
    assert "Hex 0101 (Sector 2) 0101 · E200100-8" in worlds
    for file in first, second:
        assert "on the map already" in await lances.gm.refused("traveller sector", file=file)


def test_sectors_that_are_named_never_overwrite_each_other():
    game = draft("traveller")
    for sector, uwp in ("Rim", "B667744-9"), ("Core", "E200100-8"), ("Core", "D200100-8"):
        text = f"Sector,Hex,Name,UWP\n{sector},0101,Haven,{uwp}\n"
        import_sector(game, read_sector(text.encode()), confirmed=True)
    assert [(w.name, w.sector, w.uwp) for w in game.settlements()[1:]] == [
        ("Haven", "Rim", "B667744-9"),
        ("Haven (Core 0101)", "Core", "D200100-8"),
    ]
