import pytest

from bot.rulesets.traveller.force.own_types import define
from bot.rulesets.traveller.force.recruits import types
from tests.drafts import PLAYER, draft


@pytest.mark.parametrize(
    ("skills", "dm"),
    [
        ("Explosives 2, Gun Combat 3, Recon 3, Stealth 2", -4),
        ("explosives 3, Gun Combat (slug) 3, Recon 3, Stealth 2, Drive 0", -4),
        ("Gun Combat 3, Recon 3, Stealth 2", -1),  # it outdoes the Sniper
        ("Flyer 1, Heavy Weapons 1", -1),
        ("Gun Combat 0", 2),
        ("Medic 3, Drive 0", 0),  # and not the Truck Driver's +3
        ("Steward 1", 0),
    ],
)
def test_a_type_has_the_dm_of_the_listed_one_that_it_matches_or_outdoes(skills, dm):
    game = draft("traveller", actor=PLAYER)
    define(game, "Medic", skills)
    assert types(game)["Medic"].dm == dm


async def test_with_approval_on_a_players_type_waits_for_the_gm(lances):
    await lances.gm("campaign set", setting="approval", value="on")
    asked = await lances.player("traveller type", name="Cheap Hero", skills="Gun Combat 2, Recon 1, Stealth 2")
    assert "Cr. 3,000 a month · DM −1" in asked
    await lances.player.refused("hire", role="Cheap Hero")
    assert (await lances.gm.press(asked, "Allow")).buttons == ["Recruit Cheap Heroes"]
    assert "Cheap Heroes" in await lances.player("hire", role="cheap heroes")
    await lances.player("traveller type", name="Cheap Hero", remove=True)
