"""Whatever a player can get from the bot tells nothing of a hidden force, or of a GM's note."""

import pytest

from tests import leaks
from tests.harness import three_dice
from tests.leaks import everything_on

FORCE, HERO, NOTE = "Zyxglor Host", "Qwyllax", "Vexmordian spy"
ARCHERS, PIKEMEN = 173, 214
SECRETS = ("Zyxglor", "Qwyllax", "Vexmordian", "173", "214", "388")  # 388 in all, with the hero
MISSPELT = (
    ("battle status", {"side": "Zyxglo Host"}),
    ("battle risk", {"merc": "Qwylla", "risk": 1}),
    ("battle target", {"enemy": "Qwylla"}),
    ("merc show", {"merc": "Qwylla"}),
    ("battle recon", {"company": "The Ravens", "enemy": "Zyxglo", "terrain": "hills"}),
)


async def rummage(table, person):
    """All that a person can get, and what the bot answers when they guess at a hidden name."""
    guesses = [everything_on(await person.refused(command, **typed)) for command, typed in MISSPELT]
    return "\n".join([*guesses, await leaks.rummage(table, person, ("Zyxglor", "Qwyllax", "Vexmordian", "Odds +"))])


@pytest.fixture
async def stalked(ravens):
    gm = ravens.gm
    await ravens.rival("company found", name="Iron Band")
    await gm("gm enlist", company="The Ravens", role="Infantry", name="Runa", hp=40, loyalty=10)
    await gm("gm note", merc="Runa", text=NOTE)
    await gm("battle force", name=FORCE, role="Archer", count=ARCHERS)
    await gm("battle force", name=FORCE, role="Pikemen", count=PIKEMEN)
    await gm("battle force", name=FORCE, role="Pikemen", hero=HERO)
    await gm("gm settlement", name="Hov")
    await gm("gm route", origin="Eikby", destination="Hov", distance=50, force=FORCE)
    await gm("campaign set", setting="battle_pings", value="on")
    await gm("battle force", name=FORCE, tactics=13)
    await gm("gm undo")
    return ravens


async def play_a_round(table):
    await table.gm("battle risk", merc=HERO, risk=2)
    await table.gm.press(await table.gm("battle orders", strategy="Attack", refused=True), "Even out")
    await table.gm("battle orders", strategy="All-Out Defense")
    table.dice.script(*three_dice(3, 18), 6, 6, 6)
    card = await table.player("battle orders", strategy="Raid")
    await table.gm("gm advance")
    return card


async def test_an_encounter_gives_nothing_away(stalked):
    gm, player = stalked.gm, stalked.player
    assert FORCE in everything_on(await gm("map"))
    stalked.dice.script(*three_dice(3, 18), 51, 1)
    await gm("battle recon", company="The Ravens", enemy=FORCE, terrain="plains", enemy_camp="encamped")
    contact = stalked.posted()[-1]
    await player.press(contact, "Encounter")
    await play_a_round(stalked)
    fought = stalked.posted()[-2]
    seen = await rummage(stalked, player)
    await gm("gm undo")
    await gm("gm undo")
    await gm.press(await gm("battle end"), "Surrender of the enemy")
    seen += await rummage(stalked, stalked.rival)
    assert "about 485" in seen and "A map of" in seen
    assert '"Runa","Infantry"' in seen
    assert not [secret for secret in (*SECRETS, "Odds", "superiority +", "Won by", "Pikemen 1") if secret in seen]
    await gm("gm undo")  # a force that holds a road is gone once it is beaten
    known = (
        await gm.details(fought) + (await gm("battle forces", name=FORCE)).text + (await gm("log", search="spy")).text
    )
    assert all(secret in known for secret in (*SECRETS, "Odds", "Won by"))


async def test_a_pitched_battle_tells_only_the_company_and_names_no_unknown_hero(stalked):
    await stalked.gm("battle start", company="The Ravens", enemy=FORCE)
    await play_a_round(stalked)
    await stalked.gm.press(await stalked.gm("battle end"), "End it here")
    assert "Casualties of The Ravens" in everything_on(stalked.posted()[-1])
    assert not [secret for secret in SECRETS if secret in everything_on(stalked.posted()[-1])]
    await stalked.gm("gm undo")
    outsider, insider = await rummage(stalked, stalked.rival), await rummage(stalked, stalked.player)
    assert not [secret for secret in SECRETS if secret in outsider]
    assert f"They are {FORCE}, 388 in all" in insider
    assert not [secret for secret in (HERO, "Vexmordian", "Odds", "Won by") if secret in insider]


async def test_the_same_dice_give_the_same_cards_whatever_the_size_of_the_force(ravens):
    gm, player = ravens.gm, ravens.player
    await gm("gm enlist", company="The Ravens", role="Militia", name="Runa")
    tellings = []
    for count in (60, 600):
        await gm("battle force", name=FORCE, role="Militia", count=count)
        earlier = len(ravens.posted())
        await gm("battle start", company="The Ravens", enemy=FORCE, kind="encounter", confused="company")
        await gm("battle orders", strategy="Skirmish")
        ravens.dice.script(*three_dice(3, 18), 6, 6, 6)
        await player("battle orders", strategy="Rally")
        cards = [*ravens.posted()[earlier:], await player("battle status")]
        details = await player.details(cards[-2])
        tellings.append([details, *((card.text, card.buttons, "page" in card.footer) for card in cards)])
        await gm.press(await gm("battle end"), "End it here")
    assert tellings[0] == tellings[1]
