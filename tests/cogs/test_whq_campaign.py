"""The shared commands, as they speak Warhammer Quest."""

import random

import pytest

from bot import demo
from tests.cogs.whq_party import adventure, enlist, open_campaign, play

# Wounds, Move, Weapon Skill, Ballistic Skill, Initiative, Gold, Escape from Pinning
PROFILES = {
    "Scout": (6, 5, 2, 5, 4, 155, 4),
    "Halberdier": (8, 4, 3, 5, 3, 150, 5),
    "Crossbowman": (8, 4, 2, 4, 3, 200, 5),
    "Swordsman": (8, 4, 4, 6, 2, 225, 6),
}


async def test_the_four_profiles_with_and_without_the_corrections(table):
    await open_campaign(table)
    for role, (wounds, move, weapon, ballistic, initiative, gold, pinning) in PROFILES.items():
        await enlist(table, role, role, paid="off")
        card, listed = await table.player("merc show", merc=role), await table.player("table", name=f"{role} profile")
        profile = (
            f"Move {move} · Initiative {initiative} · Attacks 1\n"
            f"Weapon Skill {weapon} · Ballistic Skill {ballistic}+\nStrength 3 · Damage 1D6 + 3\n"
            f"{'Toughness 3 (5) · Armour 2' if role == 'Swordsman' else 'Toughness 3 (4) · Armour 1'}\n"
            f"Escape from Pinning {pinning}+"
        )
        assert f"{wounds} of {wounds} Wounds\n{profile}" in card
        assert f"The next adventure costs {gold} gold" in card
        assert f"Gold {gold} · Wounds {wounds}\n{profile}" in listed
        assert ("Targeteer" in card) == (role == "Crossbowman")
    await table.gm("campaign set", setting="corrections", value="off")
    for role in PROFILES:
        printed = "Toughness 3 (5) · Armour –" if role == "Swordsman" else "Toughness 3 · Armour –"
        assert printed in await table.player("merc show", merc=role)


async def test_every_table_can_be_looked_up(table):
    await open_campaign(table)
    expected = {
        "Alehouse": "4: Scout, Halberdier and Crossbowman",
        "Hiring Table": "2: surcharge, 1D6×10 gold",
        "Titles": "Lord 4 mercenaries",
        "Character modifiers": "Female Warrior −1",
        "Settlement sizes": "City Alehouse +2 · price ×3",
        "Distinguishing characteristics": "5: Hardy, +1D3 Wounds",
        "Charisma Potion": "Worth 25 gold",
        "Love Potion": "In Lustria, on 1D4",
        "In the dungeon": "Detect Traps 5+",
        "Travel": "A cart takes 3",
        "Retirement": "With 7,000 gold: certain",
        "Days in a settlement": "1 gold a day",
    }
    assert {*await table.player.suggested("table", "name")} == {*expected, *(f"{role} profile" for role in PROFILES)}
    for name, words in expected.items():
        assert words in await table.player("table", name=name)


async def test_the_sheet_belongs_to_the_warrior(table):
    await open_campaign(table, title="Hero")
    await table.player("company found", name="Snorri")
    assert "Snorri\nTitle Novice (default)" in await table.player("sheet show")
    await table.player("company switch", company="Grimwald")
    assert "May have 3 mercenaries" in await table.player("sheet show")
    assert "Novice, Champion, Hero or Lord" in await table.player.refused("sheet set", stat="Title", value="King")


async def test_the_gm_grants_loyalty_and_keeps_a_secret(table):
    await open_campaign(table)
    await table.gm("gm enlist", company="Grimwald", role="scouts", name="Udo", loyalty=2, equipment="Rope")
    await table.gm("gm note", merc="Udo", text="Serves Chaos")
    await table.gm("gm edit", merc="Udo", field="Ballistic Skill", value="3+")
    card = await table.player("merc show", merc="Udo")
    assert "Loyalty +2 on Fear tests" in card
    assert "Ballistic Skill 3+" in card
    assert "Chaos" not in card
    assert "Chaos" in await table.gm("merc show", merc="Udo")
    assert "leaves Udo dead" in await table.gm.refused("gm edit", merc="Udo", field="Wounds lost", value="6")
    assert "no use for the option" in await table.gm.refused("gm enlist", company="Grimwald", role="Scout", ht=9)


async def test_without_the_honour_system_the_gm_keeps_the_books(table):
    await open_campaign(table)
    await enlist(table, "Udo")
    await table.gm("campaign set", setting="honour_system", value="off")
    for command, options in {
        "whq day": {},
        "whq travel": {"destination": "Nuln", "size": "City"},
        "whq kill": {"merc": "Udo", "gold": 5},
        "whq cost": {"merc": "Udo", "gold": -5},
        "whq reward": {"gold": 5},
        "whq potion": {"potion": "Love", "action": "found"},
    }.items():
        assert "Only a GM" in await table.player.refused(command, **options)
        await table.gm(command, **options)


async def test_every_button_of_the_warriors_card_works_wherever_the_party_is(table):
    await open_campaign(table, title="Hero")
    await enlist(table, "Udo")
    for label in "Visit the Alehouse", "Pass a day", "Begin an adventure", "Trap!", "End the adventure":
        assert not (await table.player.press(await table.player("company show"), label)).private
    assert "The next adventure: 155 gold" in await table.player("clock")
    await table.player.choose(await table.player("company show"), "Walk", "Grunwald")
    assert "1 adventure served" in await table.player.choose(await table.player("roster"), "See one", "Udo")
    assert "/whq alehouse" in await table.player("help")


async def test_a_whole_expedition_can_be_undone(table):
    await open_campaign(table)
    before = table.records()
    first = await play(table, [6, 3], "hire", role="scout")
    await table.player.press(first, "Hire")
    await adventure(table)
    await table.player("whq kill", merc="#1", gold=2_000)
    await play(table, [2], "whq travel", destination="Nuln", size="City", days=42)
    last = await table.player("whq day", days=3)
    for _ in range(last.entry - first.entry + 1):
        await table.gm("gm undo")
    assert table.records() == before
    assert table.treasury() == 500


async def test_a_roster_comes_back_whole_from_its_file(table):
    await open_campaign(table)
    await table.rival("company found", name="Elara")
    stats = {"move": 6, "trait": "Hardy", "old_wound": 1, "wounds_lost": 2, "gold": 2_500, "homeland": "Sylvania"}
    gear = {"equipment": "Rope, Rope", "consumables": "Bandage", "broken": "Dagger", "mounted": "on", "paid": "off"}
    await enlist(table, "Udo", **stats, **gear, adventures=3, loyalty=1, retirement_rolled="on")
    await table.player("company export")
    file = await table.player.last.response.attachments[0].read()
    await table.gm.press(await table.gm("gm import", company="Elara", file=("roster.csv", file)), "Import")
    original, copy = table.sql("SELECT json_remove(body, '$.id', '$.company') FROM records WHERE kind = 'merc'")
    assert copy == original


async def test_the_schedule_passes_days(table):
    await open_campaign(table, gold=-499)
    await enlist(table, "Udo")
    await table.gm("campaign schedule", mode="auto", every="1d")
    table.dice.script(1)
    await table.env.advance_time(24 * 3600 + 1)
    assert "Settlement Events table for Udo" in table.posted()[-1]
    await table.gm("campaign schedule", mode="remind", unit="week")
    await table.env.advance_time(24 * 3600)
    assert "Grimwald will be 7 gold short" in table.posted()[-1]


async def test_another_game_is_pointed_to_its_own_commands(ravens):
    assert "belongs to the Warhammer Quest rules" in await ravens.player.refused("whq alehouse")


@pytest.mark.parametrize("seed", range(3))
async def test_the_demo_plays_its_scene(tmp_path, capsys, seed):
    async with demo.sandbox(tmp_path, "whq", random.Random(seed)) as sandbox:
        await sandbox.perform(demo.scene("whq"))
    shown = capsys.readouterr().out
    assert "1 mercenary · a Champion may have 2" in shown
    assert "That cannot be done" not in shown


async def test_buttons_alone_lead_from_the_alehouse_through_a_dungeon_to_a_settlement(table):
    await open_campaign(table)
    press, choose = table.player.press, table.player.choose
    signed = await press(await play(table, [6, 3], "hire", role="scout"), "Hire")
    begun = await press(await press(signed, "What next?"), "Begin an adventure")
    scout = await choose(begun, "Wounds or gold", "")
    assert "has 55 gold" in await press(scout, "Gold for a kill", answer="55")
    ended = await press(begun, "End the adventure")
    await press(ended, "My reward", answer="600 gold")
    arrived = await choose(ended, "Walk", "Grunwald")
    await press(await press(arrived, "What next?"), "Pass a day")
    assert table.treasury() == 500 - 155 + 600 - 1
    assert "/whq day" in await table.player("clock")


async def test_a_warrior_is_made_and_not_founded(table):
    opening = await table.gm("campaign start", ruleset="whq")
    await table.player.press(opening, "Make a Warrior", answer="Grimm")
    chronicle = await table.player("chronicle")
    assert "started out" in chronicle and "founded" not in chronicle
