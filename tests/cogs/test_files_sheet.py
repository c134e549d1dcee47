import json


def gcs(name="Åsa", iq=12, skills=()):
    sheet = {
        "version": 5,
        "profile": {"name": name},
        "attributes": [{"attr_id": "iq", "calc": {"value": iq}}],
        "skills": [{"id": "s1", "name": skill, "calc": {"level": level}} for skill, level in skills],
    }
    return "character.gcs", json.dumps(sheet).encode()


async def test_import_takes_the_best_speciality_of_every_skill(ravens):
    skills = [("Current Affairs", 11), ("current affairs", 14), ("Current Affairs", None), ("Mental Surgery", 16)]
    card = await ravens.player("sheet import", file=gcs(skills=skills))
    assert card.private, "anyone could fetch the file from a public reply"
    assert card.title == ravens.posted()[-1].title == "Åsa is imported"
    assert "IQ 12, was the default\nCurrent Affairs 14, was the default" in card
    assert "Other skills\nMental Surgery 16" in card and "\nSurgery" not in card
    sheet = await ravens.player.press(card, "Whole sheet")
    assert sheet.title == "Åsa"
    assert "Current Affairs 14\n" in sheet
    assert "IQ 12" in await ravens.player("hire", role="Scout", skill="IQ")


async def test_importing_again_touches_only_what_the_file_holds(ravens):
    await ravens.player("sheet import", file=gcs(skills=[("Tactics", 12)]))
    await ravens.player("sheet set", stat="Streetwise", value="15")
    before = ravens.records()
    card = await ravens.player("sheet import", file=gcs(name="", skills=[("Tactics", 13)]))
    assert "IQ 12, as before\nTactics 13, was 12\n" in card
    assert "Kept as they were\nStreetwise 15" in card
    assert "has no name" in card
    assert (await ravens.player("sheet show")).title == "Åsa"
    same = await ravens.player("sheet import", file=gcs(skills=[("Tactics", 13)]))
    assert (same.title, same.private) == ("The sheet already matches the file", True)
    await ravens.gm("gm undo")
    assert ravens.records() == before


async def test_what_cannot_be_taken_is_named_and_the_rest_comes_in(ravens):
    card = await ravens.player("sheet import", file=gcs(iq=None, skills=[("Tactics", 99), ("Surgery", 9)]))
    assert "Surgery 9" in card
    assert "Left out\nIQ has no level in the file.\nTactics must be from 1 to 40, not 99." in card
    assert "It has no level in Administration, " in await ravens.player("sheet import", file=gcs())
    assert "no level that this game can use" in await ravens.player.refused("sheet import", file=gcs(iq=0))
    assert "not a GCS character" in await ravens.player.refused("sheet import", file=("a.gcs", b"Name,Role"))
    assert "at most 8 MiB" in await ravens.player.refused("sheet import", file=("a.gcs", bytes(8 * 2**20 + 1)))


async def test_only_a_gm_imports_for_another_player(ravens):
    assert "Only a GM" in await ravens.rival.refused("sheet import", file=gcs(), user=ravens.player)
    await ravens.gm("sheet import", file=gcs(iq=15), user=ravens.player)
    assert "IQ 15" in await ravens.player("sheet show")


async def test_another_ruleset_has_no_use_for_a_gurps_character(table):
    await table.gm("campaign start", ruleset="traveller")
    assert "belongs to the Middenhjem rules" in await table.player.refused("sheet import", file=gcs())


async def test_a_sheet_holds_any_skill_and_check_rolls_it(ravens):
    player = ravens.player
    assert "It was unlearnt" in await player("sheet set", stat="Two-Handed Axe", value="14")
    assert "Did you mean Tactics" in await player.refused("sheet set", stat="Tactcs", value="14")
    await player("sheet set", stat="two handed axe", value="15")
    await player.press(await player("sheet show"), "Fill in", answer="Games: Chess: 11\nClimbing 12")
    assert "Climbing 12 · Games: Chess 11 · Two-Handed Axe 15" in await player("sheet show")
    assert (await player.suggested("check", "skill", "ax")) == ["Two-Handed Axe"]
    ravens.dice.script(3, 3, 4)
    assert (await player("check", skill="climbing", modifier=-1)).title == "Climbing: success by 1"
    await player("sheet set", stat="Climbing", value="default")
    assert "no skill on your sheet" in await player.refused("check", skill="Climbing")
    assert "Give a skill" in await player.refused("check")
    many = await player("sheet import", file=gcs(skills=[(f"Lore {n}", 10) for n in range(300)] + [("Tactics", 13)]))
    assert "Tactics 13" in many and "at most 200 stats" in await player.pages(many)
