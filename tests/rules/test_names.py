import pytest

from bot.rules.names import match_short
from bot.rules.text import indefinite, plural
from bot.rulesets.middenhjem.roster.roles import known_role
from bot.rulesets.traveller.force.ranks import Ranks
from bot.rulesets.traveller.force.recruits import find_type
from bot.rulesets.whq.profiles import read_role, read_title
from tests.drafts import draft

PLURALS = {
    "Cheap Hero": "Cheap Heroes",
    "Commando": "Commandos",
    "Swordswoman": "Swordswomen",
    "Shaman": "Shamans",
    "Spy": "Spies",
    "Boss": "Bosses",
    "Thief": "Thieves",
    "Man-at-Arms": "Men-at-Arms",
    "Pilot (grav)": "Pilots (grav)",
    **{same: same for same in ("Marines", "Pikemen", "Heavy Infantry", "Trooper 2", "Стрелок")},
}


def test_plurals_and_articles():
    assert {role: plural(role) for role in PLURALS} == PLURALS
    assert [indefinite(rank) for rank in ("Ensign", "Major")] == ["an Ensign", "a Major"]
    assert [indefinite(unit) for unit in ("hour", "half-uke", "uke")] == ["an hour", "a half-uke", "an uke"]


def readings(read, meant):
    return {name: [typed for typed in spellings if read(typed) == name] for name, spellings in meant.items()}


def test_travellers_ranks():
    meant = {
        "Private": ["Pvt.", "pte", "Privates"],
        "Lance Corporal": ["L/Cpl", "LCpl", "Lance Cpl.", "lance-corporals"],
        "Sergeant": ["Sgt", "SGTS", "Sergeants"],
        "Sergeant Major": ["Sgt. Maj.", "Sergeants Major", "Sgt Major"],
        "Lieutenant": ["Lt", "Lieut."],
        "Lieutenant Colonel": ["Lt. Col.", "Lt-Col", "LtCol", "Lt Colonels"],
    }
    assert readings(draft("traveller").rules(Ranks).read, meant) == meant


def test_travellers_types():
    game = draft("traveller")
    meant = {
        "Rifleman": ["Riflemen", "rifles"],
        "Militiaman": ["Militia"],
        "Combat Medic": ["medics"],
        "Special Forces Soldier": ["SF", "Special Forces"],
        "Electronic Warfare Operator": ["EW Op", "EWO"],
        "Tank Crewman": ["tank crew"],
        "Intelligence Analyst": ["Intel Analyst", "analysts"],
        "Computer Operator": ["Comp Op"],
        "Heavy Weapons Soldier": ["Hvy Wpns"],
    }
    assert readings(lambda typed: find_type(game, typed)[0], meant) == meant


def test_middenhjems_roles():
    game = draft()
    meant = {
        "Pikemen": ["Pikeman", "pikes"],
        "Militia": ["Militiaman", "militiamen", "Militias"],
        "Heavy Infantry": ["Hvy. Inf.", "heavy infantryman"],
        "Horse Archer": ["horse archers"],
        "Armorer": ["Armourers"],
        None: ["Cook", "Heavy", "s"],
    }
    assert readings(lambda typed: known_role(game, typed), meant) == meant


def test_warhammer_quests_types():
    game = draft("whq")
    meant = {"Crossbowman": ["Crossbowmen", "crossbowomen", "xbow", "Crossbow"], "Swordsman": ["swords", "Swordswoman"]}
    assert readings(lambda typed: read_role(game, typed), meant) == meant
    assert read_title(game, "Crossbowwoman") == "Crossbowoman"


@pytest.mark.parametrize(
    ("typed", "meant"), [("Medic", "Medic"), ("Rifles", "Rifle"), ("Riflewoman", None), ("Sgt", None)]
)
def test_a_name_of_its_own_beats_a_short_form_and_nothing_is_guessed(typed, meant):
    names = ["Combat Medic", "Medic", "Rifle", "Rifleman"]
    assert match_short(typed, names, {"Medic": "Combat Medic", "Sgt": "Sergeant"}) == meant
