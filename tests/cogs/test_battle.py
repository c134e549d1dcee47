"""Light and battle, played through Discord."""

import pytest

from tests.archives import exported
from tests.harness import three_dice

NO_MISFORTUNE = [6] * 200


@pytest.fixture
async def armed(ravens):
    """Three named infantry with Tactics 12, and a hidden force just like them."""
    for name in ("Runa", "Dagast", "Ellik"):
        await ravens.gm("gm enlist", company="The Ravens", role="Infantry", name=name, loyalty=10)
    for stat in ("Tactics", "Intelligence Analysis"):
        await ravens.player("sheet set", stat=stat, value="12")
    await ravens.gm("battle force", name="Wolves", role="Infantry", count=3)
    return ravens


@pytest.fixture
async def pitched(armed):
    await armed.gm("battle start", company="The Ravens", enemy="Wolves")
    return armed


def options(card, menu):
    return [
        option["label"] for name, found in card.menus.items() if name.startswith(menu) for option in found["options"]
    ]


async def test_light_follows_the_clock_the_weather_and_the_source(ravens):
    assert (await ravens.player("light")).title == "Light +0"
    await ravens.gm("gm advance", amount=3, unit="phase")
    await ravens.gm("weather", kind="Drizzle", full_skygge=True)
    card = await ravens.player("light", source="torch")
    assert (card.title, card.private) == ("Light −4", True)
    assert "Best of Kveldtid with full Skygge −5 and Torch −3 · Drizzle −1" in card
    assert "Mennesker ×2/3\nSkyggemen full\nBlålystid Trolls ×5/6\nRødlystid Trolls ×5/6" in card
    assert await ravens.player.suggested("light", "source", "la") == ["Lantern"]


async def test_the_tables_of_light_and_battle(ravens):
    for name, words in {
        "Light": "Kveldtid −6, with full Skygge −5",
        "TS by race and light": "Underground 1/2",
        "Reconnaissance": "Bunkered +3",
        "Terrain Ratings": "jungle 3",
        "Odds": "50:1 +20",
        "Battle results": "Margin 7+ loser 25% · winner 5% · Position 2",
        "Strategies": "Skirmish +2 · +1 if superior in Air or Fire",
        "Misfortunes": "2d−1 HP, or 6d",
    }.items():
        assert words in await ravens.player("table", name=name)


async def test_a_force_is_built_changed_and_deleted(ravens):
    gm = ravens.gm
    await gm("battle force", name="Wolves", role="archers", count=4, race="skyggemen", tactics=14)
    await gm("battle force", name="wolves", role="Cavalry", hero="Ylva", reputation=True, training="Elite", hp=16)
    card = await gm("battle force", name="Wolves", role="Archer", count=6, race="Skyggemen", features="swamp")
    assert (card.title, card.private) == ("Wolves: 7 fighters", True)
    assert "Tactics 14 · Intelligence Analysis 12" in card
    assert "TS 18" in card
    for cause, bad in {
        "Did you mean Archer": {"role": "Archr"},
        "troop type": {"role": "Surgeon"},
        "from 0 to 2,000": {"role": "Scout", "count": -1},
        "at most 2,000": {"role": "Scout", "count": 2000},
        "one fighter": {"role": "Scout", "count": 2, "hero": "Grim"},
        "Only a hero": {"role": "Scout", "reputation": True},
        "no such unit": {"role": "Scout", "count": 0},
        "Give a role": {"count": 3},
        "change nothing": {"tactics": 14},
    }.items():
        assert cause in await gm.refused("battle force", name="Wolves", **bad)
    assert "is a company" in await gm.refused("battle force", name="the ravens", role="Scout")
    assert "1 fighter" in await gm("battle force", name="Wolves", role="Archer", count=0, race="Skyggemen")
    card = await gm.choose(await gm("battle forces"), "Look", "Wolves")
    await gm.press(await gm.press(card, "Delete"), "Delete it")
    assert (await gm("battle forces")).title == "No forces yet"


async def test_a_whole_battle_with_a_restart_in_the_middle(armed):
    gm, player, dice = armed.gm, armed.player, armed.dice
    dice.script(*three_dice(8, 9))
    await gm("battle recon", company="The Ravens", enemy="Wolves", terrain="hills")
    contact = armed.posted()[-1]
    assert contact.title == "Initiative for The Ravens"
    assert "about 3: Infantry" in await player.details(contact)
    assert "still to be chosen" in await player.refused("battle orders", strategy="Attack")
    await armed.rival.press(contact, "Pitched", refused=True)
    await armed.restart()
    opening = await player.press(contact, "Pitched")
    assert "They are Wolves, 3 in all" in await player.details(opening)
    assert "until the battle is over" in await player.refused("hire", role="Scout")

    assert not contact.message.content
    await gm("campaign set", setting="battle_pings", value="on")
    desk = await player.choose(await player.press(opening, "Your desk"), "Strategy", "All-Out Attack")
    desk = await player.press(desk, "Seal")
    assert desk.private
    assert "Sealed: All-Out Attack" in desk
    assert armed.posted()[-1].text == "Round 1: orders are in for The Ravens\nWaiting for the enemy."
    assert armed.posted()[-1].message.content == f"<@{gm.id}>"
    briefing = await gm.pages(await gm("inbox"))
    assert "Since you last looked" in briefing and "orders are in" not in briefing and "a draft" not in briefing

    await armed.restart()
    dice.script(*three_dice(7, 12), *three_dice(5), 3, 4, *three_dice(15), *NO_MISFORTUNE)
    await gm("battle orders", strategy="Attack")
    first = armed.posted()[-1]
    assert first.title == "Round 1 goes to The Ravens"
    assert "The Ravens 10% (+10) · Position +2" in first
    assert "The enemy 30% (+30)" in first
    assert "Runa loses 6 HP (4/10), takes a major wound, bleeds and shirks" in first
    assert "Won by 7" in await gm.details(first)
    assert "Runa (4/10 HP · shirks at −2)" in await player("battle status")

    await gm("battle orders", strategy="Attack", desperate=True, refused=True)
    await gm("battle orders", strategy="All-Out Attack")
    dice.script(*three_dice(3, 18), *[6] * 9, *three_dice(3, 18))
    await player("battle orders", strategy="Attack", rally=True)
    last = armed.posted()[-1]
    assert last.title == "Victory for The Ravens"
    assert "Rallied: Runa" in last
    assert "2 rounds in 1h" in last
    assert "3 standing · 1 wounded · 1 bleeding" in last

    await armed.restart()
    await player.press(last, "Free the captives", refused=True)
    await gm.press(last, "Ransom", answer="300")
    assert armed.treasury() == 5300
    assert "Triage for The Ravens" in await player.press(last, "Triage")
    assert "Round 2, to The Ravens\nThe Ravens: Attack · 0% lost · Position +5" in await player("battle history")
    assert "the battle is over" in await player.press(first, "Your desk")


async def test_risk_for_twenty_takes_a_few_clicks(armed):
    player = armed.player
    await armed.gm("gm enlist", company="The Ravens", role="Archer", count=27)
    await armed.gm("battle start", company="The Ravens", enemy="Wolves")
    page = await player.choose(await player.press(await player("battle status"), "Risk"), "Another", "Risk +3")
    assert len(options(page, "Who")) == 32
    page = await player.choose(page, "Who", "Every Infantry")
    assert "Risk +3 Runa, Dagast, Ellik" in page
    refusal = await player.refused("battle orders", strategy="Deliberate Attack", rally=True)
    assert "sums to +9" in refusal
    desk = await player.press(refusal, "Even out")
    assert "Risk +3 Runa" in desk
    assert "⚠" not in desk
    await player("battle risk", merc="runa", risk=-1)
    desk = await player.press(await player.press(await player("battle status"), "Seal", refused=True), "Level")
    assert "Risk +3" not in desk
    assert "Sealed: Deliberate Attack, rallying" in await player.press(desk, "Seal")
    assert "from −3 to 3" in await player.refused("battle risk", merc="Runa", risk=4)


async def test_the_desk_offers_only_what_is_legal(armed):
    player = armed.player
    await armed.gm("battle start", company="The Ravens", enemy="Wolves", kind="encounter", confused="company")
    desk = await player("battle status")
    assert options(desk, "Strategy") == ["Rally −2", "Full Retreat +6"]
    assert await player.suggested("battle orders", "strategy") == ["Rally", "Full Retreat"]
    assert "only Rally or Full Retreat" in await player.refused("battle orders", strategy="Attack")
    page = await player.press(await player.press(desk, "Targets"), "One more mounted")
    assert "Targets: 2 mounted" in await player.press(page, "One more mounted")
    assert "Targets: nobody" in await player("battle target", enemy="nobody")
    assert "Attack" in await armed.gm.suggested("battle orders", "strategy")
    assert await armed.gm.suggested("battle orders", "strategy", side="The Ravens") == ["Rally", "Full Retreat"]


async def test_targets_are_picked_by_name_and_let_go(pitched):
    player = pitched.player
    page = await player.choose(await player.press(await player("battle status"), "Targets"), "Target", "Infantry 2")
    assert "Targets: Infantry 2" in page
    assert "1 target at most" in await player.refused("battle target", enemy="Infantry 1")
    assert "Targets: nobody" in await player("battle target", enemy="infantry 2")


async def test_a_player_drafts_and_the_captain_seals_what_they_saw(pitched):
    captain, second = pitched.player, pitched.rival
    assert "no company" in await second.refused("battle status")
    await captain("company invite", user=second)
    desk = await second("battle orders", strategy="Raid")
    assert "Draft: Raid" in desk
    assert "Seal orders" not in desk.buttons
    seen = await captain("battle status")
    await second("battle orders", strategy="Full Retreat")
    stale = await captain.press(seen, "Seal", refused=True)
    assert "stale" in stale
    await captain.press(await captain.press(stale, "Open the desk"), "Seal")
    posted = len(pitched.posted())
    assert "the earlier Full Retreat stands" in await second("battle orders", strategy="Raid")
    assert "Sealed: Skirmish" in await captain("battle orders", strategy="Skirmish")
    assert len(pitched.posted()) == posted


async def test_undo_takes_back_a_round_and_the_end_that_it_brought(pitched):
    await pitched.player("battle orders", strategy="Full Retreat")
    before = pitched.records()
    pitched.dice.script(*three_dice(18, 3), *three_dice(3), *NO_MISFORTUNE)
    last = await pitched.gm("battle orders", strategy="Attack")
    assert last.title == "An escape for The Ravens"
    assert "dead: Runa" in last
    await pitched.gm("gm undo")
    assert pitched.records() == before
    assert "Sealed: Full Retreat" in await pitched.player("battle status")


async def test_two_companies_fight_in_the_open_with_sealed_orders(armed):
    gm, player, rival = armed.gm, armed.player, armed.rival
    await rival("company found", name="Iron Band")
    assert "nobody standing" in await gm.refused("battle start", company="The Ravens", enemy="Iron Band")
    await gm("gm enlist", company="Iron Band", role="Heavy Infantry", name="Tove", npc=True)
    await gm("battle start", company="The Ravens", enemy="Iron Band")
    assert "in a battle already" in await gm.refused("battle start", company="Iron Band", enemy="Wolves")
    await player("battle orders", strategy="Indirect Attack")
    for card in (await rival("battle status"), await rival("log"), *armed.posted()):
        assert "Indirect" not in card
    await rival.refused("battle status", side="The Ravens")
    await rival("battle orders", strategy="Parley")
    parley = armed.posted()[-1]
    await rival.press(parley, "Accept", refused=True)
    armed.dice.script(*three_dice(10, 10), *NO_MISFORTUNE)
    card = await player.press(parley, "Refuse")
    assert "Tactics 12 · Odds +4 · Indirect Attack −3 = 13 (84%)" in card
    assert "Won by 9, which Indirect Attack makes 18." in card
    last = await gm.press(await gm("battle end"), "Surrender of Iron Band")
    assert "captives" in await rival("battle status")
    await gm.press(await gm.press(last, "Remove them"), "Remove them")
    assert "captured" in await rival("merc show", merc="Tove")


async def test_a_gm_tells_apart_two_battles_of_one_force(pitched):
    gm = pitched.gm
    await pitched.rival("company found", name="Iron Band")
    await gm("gm enlist", company="Iron Band", role="Scout")
    await gm("battle start", company="Iron Band", enemy="Wolves")
    assert "option side" in await gm.refused("battle status")
    assert await gm.suggested("battle status", "side") == ["The Ravens", "Wolves #1", "Iron Band", "Wolves #2"]
    assert "Against Iron Band" in await gm("battle status", side="Wolves #2")
    await gm("weather", kind="Clear", underground=True)
    assert "Mennesker TS ×1/2" in await gm("battle light", source="Torch", side="Iron Band")
    question = await gm("battle end", side="Iron Band")
    assert (await gm.press(question, "End it here")).title == "The GM ends the battle"
    assert "Against The Ravens" in await gm("battle status")


async def test_a_campaign_exported_in_mid_battle_fights_on(pitched):
    gm, player = pitched.gm, pitched.player
    await gm("weather", kind="Clear", underground=True)
    await gm("battle light")
    await player("battle orders", strategy="Attack")
    await gm("battle orders", strategy="Attack")
    await player("battle orders", strategy="Skirmish")
    desk, file = await player("battle status"), await exported(pitched)
    await gm.press(await gm("campaign delete"), "Delete")
    await gm("campaign restore", file=file)
    assert (await player("battle status")).text == desk.text
    assert "The Ravens · Skirmish" in await gm("battle orders", strategy="Defense")


async def test_loyalty_that_fails_between_rounds_makes_a_shirker(pitched):
    gm, player, dice = pitched.gm, pitched.player, pitched.dice
    assert "Rally shirkers −2" not in (await player("battle status")).buttons
    before = pitched.records()
    dice.script(*three_dice(11))
    assert "Shirking until rallied: Runa" in await gm("wound", merc="Runa", damage=6)
    dice.script(*three_dice(11, 11, 10))
    assert "Shirking until rallied: Runa and Dagast" in await player("loyalty check")
    desk = await player("battle status")
    assert "Runa (4/10 HP · shirks at −2), Dagast (shirks at −2), Ellik\n" in desk
    assert "rallying" in await player.press(desk, "Rally shirkers −2")
    for _ in range(3):
        await gm("gm undo")
    assert pitched.records() == before


async def test_loyalty_that_fails_before_the_fighting_is_for_the_gm_to_tell(armed):
    armed.dice.script(*three_dice(8, 9))
    await armed.gm("battle recon", company="The Ravens", enemy="Wolves", terrain="hills")
    armed.dice.script(*three_dice(11))
    assert "Runa will put their own interest first" in await armed.player("loyalty check", merc="Runa")


async def test_the_desk_tells_a_side_its_own_tactics(ravens):
    gm, player = ravens.gm, ravens.player
    await gm("gm enlist", company="The Ravens", role="Infantry")
    await gm("battle force", name="Wolves", role="Infantry", tactics=13)
    await gm("battle start", company="The Ravens", enemy="Wolves")
    assert "Tactics 4 (the default: see /sheet set)\n" in await player("battle status")
    await player("sheet set", stat="Tactics", value="12")
    await player("battle orders", strategy="Attack")
    ravens.dice.script(*three_dice(10, 10), *NO_MISFORTUNE)
    await gm("battle orders", strategy="Attack")
    assert "Tactics 12 · Casualties −3\n" in await player("battle status")
    assert "Tactics 13 · Position +1 · Casualties −2\n" in await gm("battle status")


async def test_a_gm_crosses_between_the_desks_and_a_player_cannot(pitched):
    desk = await pitched.gm.press(await pitched.gm("battle status"), "Desk of The Ravens")
    assert desk.title == "The Ravens: round 1"
    assert (await pitched.gm.press(desk, "Desk of the enemy")).title == "Wolves: round 1"
    assert (await pitched.player("battle status")).buttons == ["Risk", "Targets"]


async def test_a_gm_seals_no_companys_orders_by_chance(armed):
    await armed.rival("company found", name="Iron Band")
    await armed.gm("gm enlist", company="Iron Band", role="Scout")
    await armed.gm("battle start", company="The Ravens", enemy="Iron Band")
    assert "option side" in await armed.gm.refused("battle orders", strategy="Attack")
    assert "Sealed: Attack" in await armed.gm("battle orders", strategy="Attack", side="Iron Band")


async def test_the_desk_follows_a_gms_wounds(pitched):
    gm, player = pitched.gm, pitched.player
    await player("battle risk", merc="Runa", risk=2)
    await player("battle risk", merc="Ellik", risk=-2)
    await player("battle orders", strategy="Attack")
    await gm("wound", merc="Runa", damage=99)
    desk = await player("battle status")
    assert "Sealed: Attack" in desk
    assert "must come to zero" not in desk
    for name in ("Dagast", "Ellik"):
        await gm("wound", merc=name, damage=99)
    assert "the battle ends when orders are next sealed" in await gm("battle status")
    assert (await gm("battle orders", strategy="Attack")).title == "Victory for the enemy"


async def test_parting_in_battle_is_refused_before_it_is_asked(ravens):
    await ravens.gm("gm enlist", company="The Ravens", role="Scout", name="Runa")
    assert "House rules can add one" in await ravens.gm.refused("battle force", name="Orcs", role="Militia", race="Orc")
    await ravens.gm("battle force", name="Wolves", role="Militia")
    await ravens.gm("battle start", company="The Ravens", enemy="Wolves")
    assert "until the battle is over" in await ravens.player.refused("merc dismiss", merc="Runa")
    await ravens.gm.press(await ravens.gm("battle end"), "Surrender of The Ravens")
    assert "held captive" in await ravens.player.refused("company disband")
