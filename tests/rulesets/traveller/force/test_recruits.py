from bot.rules.text import signed
from tests.rulesets.traveller.play import LANCES, check, enlist, weeks

RIFLE = "Assault rifle, knife, flak armour"
# Salary, DM, primary skill, skills and equipment.
TYPES = {
    "Accountant": (3000, 0, 2, "Admin 2, Advocate 1", "None"),
    "Combat Medic": (2000, 0, 1, "Gun Combat 1, Medic 1", f"{RIFLE}, medikit"),
    "Computer Operator": (2000, 2, 1, "Admin 1, Computers 1", "None"),
    "Electronic Warfare Operator": (4000, -1, 2, "Comms 2, Sensors 1", "None"),
    "Gunship Pilot": (3000, -1, 1, "Flyer or Grav 1, Heavy Weapons 1", "Autopistol"),
    "Heavy Weapons Soldier": (2500, 0, 1, "Gun Combat 1, Heavy Weapons 1", "Machinegun, knife, flak armour"),
    "Intelligence Analyst": (4500, -2, 2, "Recon 1, Sensors 2, Tactics 2", "None"),
    "Mechanic": (2000, 0, 1, "Engineer 0, Mechanic 1", "Tool kit"),
    "Militiaman": (1000, 2, 0, "Gun Combat 0", "Assault rifle, knife, cloth armour"),
    "Rifleman": (2000, 0, 1, "Gun Combat 1, Recon 1", RIFLE),
    "Sniper": (3000, -1, 2, "Gun Combat 2, Recon 1, Stealth 2", "Sniper rifle, flak armour"),
    "Special Forces Soldier": (5000, -4, 3, "Explosives 2, Gun Combat 3, Recon 3, Stealth 2", RIFLE),
    "Tank Crewman": (3000, 0, 1, "Drive (tracked) 1, Heavy Weapons (field artillery) 1", "Autopistol, flak armour"),
    "Truck Driver": (1000, 3, 0, "Drive 0", "None"),
}


async def test_every_type_is_found_and_signs_as_the_table_has_it(lances):
    assert await lances.player.suggested("hire", "role") == list(TYPES)
    for number, (role, (salary, dm, primary, skills, equipment)) in enumerate(TYPES.items(), 1):
        needed = 8 - dm  # with Admin 1, for Effect 1
        assert f"{role} {signed(dm)} · needs 8" in await check(lances, [needed // 2, (needed + 1) // 2, 1, 1], role)
        await weeks(lances, 1)
        await lances.player("traveller sign", role=role, count=1)
        card = await lances.player("merc show", merc=f"#{number}")
        assert f"Private\n{skills} · primary skill {primary}\nEquipment: {equipment}\n" in card
        assert f"Cr. {salary:,} a month" in card


async def test_a_players_type_follows_the_guideline(lances):
    for level, salary in enumerate([1000, 2000, 3000, 5000]):
        card = await lances.player("traveller type", name="Sapper", skills=f"Recon 0; Explosives-{level}")
        assert f"Cr. {salary:,} a month · DM +0\nRecon 0, Explosives {level}" in card
    card = await lances.player("traveller type", name="sapper", skills="Explosives 2", premium=50, equipment="Charges")
    assert "Cr. 4,500 a month" in card
    lances.dice.script(4, 4, 2, 1)
    assert "2 Sappers found" in await lances.player.press(card, "Recruit Sappers")
    await lances.player("traveller type", name="Sapper", remove=True)
    await weeks(lances, 1)
    assert "Cr. 9,000 a month" in await lances.player("traveller sign", role="sappers")
    assert "Equipment: Charges" in await lances.player("merc show", merc="#1")
    assert "no recruit type" in await lances.player.refused("hire", role="Sapper")


async def test_only_a_gm_goes_beyond_the_guideline(lances):
    for options, cause in [
        ({"skills": "Flyer 4"}, "Only a GM"),
        ({"skills": "Flyer 1", "salary": 1}, "Only a GM"),
        ({"skills": "Flyer 1", "dm": 4}, "Only a GM"),
        ({"skills": "Flyer 1", "premium": 51}, "from 0 to 50"),
        ({"skills": "Flyer"}, "needs a name and a level"),
        ({"skills": "Flyer 12"}, "needs a name and a level"),
        ({"premium": 10}, "skills too"),
    ]:
        assert cause in await lances.player.refused("traveller type", name="Ace", **options)
    assert "is in the tables" in await lances.gm.refused("traveller type", name="riflemen", skills="Drive 0")
    assert "giving its salary" in await lances.gm.refused("traveller type", name="Ace", skills="Flyer 4")
    await lances.gm("traveller type", name="Ace", skills="Flyer 4", salary=20_000, dm=-6)
    assert "Cr. 20,000 a month · DM −6" in await lances.player("traveller type", name="ace")
    assert "or a GM can change" in await lances.player.refused("traveller type", name="Ace", skills="Flyer 0")
    assert "or a GM can change" in await lances.player.refused("traveller type", name="Ace", remove=True)
    assert "Ace −6" in await check(lances, [6, 6, 1], "Ace")


async def test_an_exported_roster_comes_back_the_same_even_without_its_custom_type(lances):
    async def export():
        await lances.gm("company export")
        return await lances.gm.last.response.attachments[0].read()

    await lances.player("traveller type", name="Sapper", skills="Explosives 2")
    await enlist(lances, "Sapper", name="Ren")
    await enlist(lances, "Sniper", name="Vik")
    edits = {"Rank": "Colonel", "Trait": "weak 10", "Pay offer": "-25%", "Shares": "on", "Forgoes salary": "on"}
    for field, value in (edits | {"Base salary": "Cr. 3,100", "Primary skill": "4", "Equipment": "none"}).items():
        await lances.gm("gm edit", merc="Vik", field=field, value=value)
    await lances.player("traveller type", name="Sapper", remove=True)
    await lances.gm("company switch", company=LANCES)
    roster = await export()
    assert b'"Colonel","Weak -10%",3100,-25,"on","on",4' in roster
    await lances.gm("company found", name="Copy")
    await lances.gm.press(await lances.gm("gm import", company="Copy", file=("roster.csv", roster)), "Import")
    assert await export() == roster


async def test_a_type_that_only_looks_like_a_man_has_a_plain_plural(lances):
    for name, plural in ("Human", "Humans"), ("Shaman", "Shamans"), ("Lineman", "Linemen"):
        assert (await lances.player("traveller type", name=name, skills="Recon 0")).buttons == [f"Recruit {plural}"]
