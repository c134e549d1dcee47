import json
import tomllib

import pytest

from bot.actions.house_rules.tables import shipped_tables
from bot.rules.tables import patched
from bot.upgrades import FORMAT
from scripts.keep_fixtures import games
from tests.harness import three_dice
from tests.wanderer import open_campaign

BERSERKER = """
[troops.types]
Berserker = { moves_as = "Light Infantry", wage = 900, upkeep = 100, ts = 6 }
"""


def toml(text):
    return ("rules.toml", text.encode())


def stored(table):
    rows = table.sql("SELECT json_extract(body, '$.changes') FROM records WHERE kind = 'house_rules'")
    return json.loads(rows[0][0]) if rows else {}


async def download(table):
    await table.gm("campaign rules")
    return [(await file.read()).decode() for file in table.gm.last.response.attachments]


@pytest.mark.parametrize("game", games())
async def test_the_files_handed_out_are_the_campaigns_rules_and_change_nothing(table, game):
    await open_campaign(table, game)
    await table.gm("campaign set", setting="patience", value="7")
    whole, own = await download(table)
    assert tomllib.loads(whole) == {"format": FORMAT, **patched(shipped_tables(games()[game]), stored(table))}
    assert whole.count("#") > 20
    for file in (whole, own):
        assert "changes nothing" in await table.gm.refused("campaign rules", file=toml(file))


async def test_one_wage_changes_and_the_world_goes_on_living_through_that_and_dropping_it(table):
    await table.gm("campaign start", world=True)
    before, (whole, _) = stored(table), await download(table)
    await table.gm.adopt(whole.replace("wage = 514", "wage = 600"))
    assert stored(table) == {**before, "troops": {"types": {"Scout": {"wage": 600}}}}
    question = await table.gm.press(await table.gm("campaign rules"), "Drop all")
    assert "600 → 514" in question
    await table.gm.press(question, "Drop them")
    assert stored(table) == before
    assert "Drop all house rules" not in (await table.gm("campaign rules")).buttons


async def test_a_preview_applies_only_what_it_showed(ravens):
    [whole] = await download(ravens)
    preview = await ravens.gm("campaign rules", file=toml(whole.replace("wage = 514", "wage = 600")))
    await ravens.gm("campaign set", setting="patience", value="7")
    await ravens.gm.press(preview, "Apply")
    assert stored(ravens) == {"settings": {"patience": 7}, "troops": {"types": {"Scout": {"wage": 600}}}}


async def test_a_new_troop_type_reaches_tables_suggestions_and_pay_and_undo_takes_it_back(ravens):
    card = await ravens.gm("campaign rules", file=toml(BERSERKER + "Scout.wage = 600"))
    assert card.private and stored(ravens) == {}
    assert "types / Scout / wage: 514 → 600" in card
    assert "types / Berserker: new" in card
    card = await ravens.gm.press(card, "Apply")
    assert not card.private
    assert all(words in card for words in ("Changed: Troops.", "wage ₡514", "wage ₡600", "New: Berserker TS 6"))
    assert "Berserker TS 6" in await ravens.player.pages(await ravens.player("table", name="Troop types"))
    assert await ravens.player.suggested("hire", "role", "bers") == ["Berserker"]
    await ravens.gm("gm enlist", company="The Ravens", role="berserker")
    await ravens.gm("gm enlist", company="The Ravens", role="scout")
    assert "₡1,680" in await ravens.player("roster")  # 900 + 100, and 600 + 80
    assert "Undo these first" in await ravens.gm.refused("gm undo", entry=card.entry)
    for _ in range(3):
        await ravens.gm("gm undo")
    assert stored(ravens) == {}
    assert "Berserker" not in await ravens.player.suggested("hire", "role")


async def test_rolls_and_the_calendar_follow(ravens):
    await ravens.gm.adopt("recruiting.sizes.Town = 2\ncalendar.delukes_per_half_uke = 5")
    ravens.dice.script(*three_dice(12))
    assert "Town +2 = 12" in await ravens.player("hire", role="scout")
    assert "Uke 1, deluke 10" in (await ravens.gm("gm advance", amount=9)).footer


async def test_other_campaigns_keep_the_shipped_rules(ravens):
    other = ravens.guild.create_text_channel("other")
    await ravens.gm("campaign start", channel=other)
    await ravens.gm.adopt("recruiting.purse = 77")
    assert "₡77" in await ravens.rival("company found", name="Poor")
    assert "₡5,000" in await ravens.rival("company found", name="Rich", channel=other)


async def test_a_whole_file_stores_only_its_differences_and_replaces_earlier_rules(ravens):
    [whole] = await download(ravens)
    await ravens.gm.adopt(BERSERKER)
    edited = [line for line in whole.replace("wage = 514", "wage = 600").splitlines() if not line.startswith("Pikemen")]
    card = await ravens.gm.adopt("\n".join(edited))
    assert stored(ravens) == {"troops": {"types": {"Scout": {"wage": 600}, "Pikemen": None}}}
    assert "Berserker: removed" in await ravens.gm.details(card)


async def test_a_few_keys_add_to_earlier_rules_and_settings(ravens):
    await ravens.gm("campaign set", setting="honour_system", value="on")
    await ravens.gm.adopt('recruiting.purse = 1\ntroops.types.Pikemen = "remove"')
    await ravens.gm.adopt('recruiting.purse = "default"\nrecruiting.sizes.City = 2')
    assert stored(ravens) == {
        "settings": {"honour_system": True},
        "recruiting": {"sizes": {"City": 2}},
        "troops": {"types": {"Pikemen": None}},
    }


async def test_the_campaigns_own_file_gives_the_same_rules_again(ravens):
    [whole] = await download(ravens)
    veteran = "Veteran = { cost = 1.75, ts = 0.75 }\nElite = { cost"
    await ravens.gm.adopt(whole.replace("Elite = { cost", veteran))
    await ravens.gm.adopt(BERSERKER + 'Pikemen = "remove"\n[names]\nbynames = ["the Öd \\"1\\""]')
    await ravens.gm("campaign set", setting="honour_system", value="on")
    grades = await ravens.player("table", name="Grades")
    assert grades.text.index("Good") < grades.text.index("Veteran") < grades.text.index("Elite")
    before, (_, own) = stored(ravens), await download(ravens)
    await ravens.gm.press(await ravens.gm.press(await ravens.gm("campaign rules"), "Drop all"), "Drop them")
    assert stored(ravens) == {"settings": {"honour_system": True}}
    await ravens.gm("campaign set", setting="honour_system", value="off")
    await ravens.gm.adopt(own)
    assert json.dumps(stored(ravens)) == json.dumps(before)


async def test_keys_match_whatever_their_case_and_spaces(ravens):
    await ravens.gm.adopt('\ufeff[Troops.TYPES."heavy infantry "]\r\n\r\nWage = 601\r\n')
    assert stored(ravens) == {"troops": {"types": {"Heavy Infantry": {"wage": 601}}}}


async def test_values_in_quotes_are_read_as_they_are_meant(ravens):
    text = 'recruiting.purse = "₡1,950"\nsettings.honour_system = "On"\ntroops.types.Pikemen = " Remove"'
    await ravens.gm.adopt(text)
    assert stored(ravens) == {
        "recruiting": {"purse": 1950},
        "settings": {"honour_system": True},
        "troops": {"types": {"Pikemen": None}},
    }


async def test_a_bad_file_is_refused_with_its_cause(ravens):
    await ravens.gm("gm enlist", company="The Ravens", role="scout")
    gap = "recruiting.candidates.ht.rows = [{ rolls = [1, 2], gives = 10 }, { rolls = [4, 6], gives = 11 }]"
    for text, said in {
        "troops.types.Scout.wgae = 1": "no key troops.types.Scout.wgae. Did you mean wage?",
        "troop.races = []": "Did you mean troops?",
        "purse = 100": "Did you mean recruiting.purse?",
        "troops.types.Scuot.wage = 1": "Scuot is new, and needs moves_as, upkeep and ts. Did you mean Scout",
        'troops.types.Scuot = "remove"': "Did you mean Scout",
        "troops.types.Scout.wage = -1": "troops.types.Scout.wage takes a whole number from 0 to 1,000,000,000, not -1",
        'troops.types.Scout.wage = "lots"': 'takes a whole number from 0 to 1,000,000,000, not "lots"',
        "troops.types.Scout.wage = true": "not true",
        "troops.types.Scout.wage = 1.5": "takes a whole number",
        "troops.types.Scout.wage = nan": "troops.types.Scout.wage cannot be",
        "troops.types.Scout.wage = 2026-01-01": "cannot be a date",
        'troops.types.Scout.wage = "remove"': "troops.types.Scout lacks wage",
        "troops.types.Scout.wage = 1\ntroops.types.Scout.WAGE = 2": "is there twice",
        'troops.types.Scout.moves_as = "\\u0002/x\\u0003"': "plain text",
        'troops.types.Scout = "remove"': "Scout",
        'recruiting.sizes.Town = "remove"\nrecruiting.usual_size = "City"': "Town",
        'troops = "remove"': "troops must be one of the chapters",
        "troops = 3": "troops must be one of the chapters",
        gap: "recruiting.candidates.ht: a roll of 3 has no row",
        gap.replace("11", "0"): "recruiting.candidates.ht.rows (item 2).gives takes a whole number from 1 to 100",
        "[recruiting]\npurse = 1,950": "Line 2 reads “purse = 1,950”",
        "# nothing": "no keys",
    }.items():
        assert said in await ravens.gm.refused("campaign rules", file=toml(text)), text


async def test_a_fault_that_was_there_before_does_not_block_new_rules(ravens):
    ravens.sql("UPDATE records SET body = json_set(body, '$.size', 'Castle') WHERE kind = 'settlement'")
    await ravens.restart()
    assert "5000 → 1" in await ravens.gm("campaign rules", file=toml("recruiting.purse = 1"))


async def test_a_setting_out_of_range_says_what_is_allowed(ravens):
    assert "from 1 to 100" in await ravens.gm.refused("campaign set", setting="searches_per_half_uke", value="0")


async def test_only_a_gm_has_a_say(ravens):
    assert "Only a GM" in await ravens.player.refused("campaign rules")
    assert "Only a GM" in await ravens.player.refused("campaign rules", file=toml(BERSERKER))


async def test_a_shipped_row_comes_back_to_its_old_place(ravens):
    await ravens.gm.adopt('[troops.types]\nMilitia = "remove"\nPikemen = "remove"')
    card = await ravens.gm.adopt('[troops.types]\nPikemen = "default"\nMilitia = "default"')
    assert stored(ravens) == {}
    assert "New: Pikemen" in card


async def test_a_key_without_its_header_is_told_so(ravens):
    card = await ravens.gm.refused("campaign rules", file=toml("wage = 600"))
    assert "There is no key wage. It needs its [header] above it, or its whole path, such as " in card
