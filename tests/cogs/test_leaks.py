"""No player can get any of the GM's secrets, in a plain campaign or in a living world.

To add a secret, write a function under `@secret` that plants it. Give it words that occur nowhere else.
"""

import json

import pytest

from bot.actions.house_rules.allowed_values import literal
from bot.actions.house_rules.tables import shipped_tables
from tests.cogs.test_saga import at_the_front
from tests.cogs.test_stories import tell, write
from tests.leaks import rummage
from tests.wanderer import open_campaign

SECRETS = []
OF_THE_RAVENS = set()


def secret(*words, games=("middenhjem", "world"), ravens_know=False):
    """Register a function that plants these words where only a GM may see them. The player leads The Ravens."""
    OF_THE_RAVENS.update(words if ravens_know else ())
    return lambda plant: SECRETS.append((plant, words, games))


@secret("Vexmordian")
async def a_note_on_a_merc(table):
    await table.gm("gm enlist", company="The Ravens", role="Infantry", name="Runhild")
    await table.gm("gm note", merc="Runhild", text="A Vexmordian spy")


@secret("Zyxglor", "Qwyllax")
async def a_force_on_a_route(table):
    await table.gm("battle force", name="Zyxglor Host", role="Pikemen", hero="Qwyllax")
    for name in ("Nordhov", "Sørhov"):
        await table.gm("gm settlement", name=name)
    await table.gm("gm route", origin="Nordhov", destination="Sørhov", distance=50, force="Zyxglor Host")


@secret("Drakhollow", "Yrmengarde")
async def an_unknown_leader_who_falls_in_battle(table):
    gm = table.gm
    await gm("gm enlist", company="The Ravens", role="Infantry")
    await gm("battle force", name="Drakhollow", role="Militia", count=3)
    await gm("battle force", name="Drakhollow", role="Militia", hero="Yrmengarde", leader=True, reputation=False)
    await gm("battle start", company="The Ravens", enemy="Drakhollow", kind="encounter")
    await gm("battle modifier", side="Drakhollow", amount=-2)
    await gm("wound", merc="Yrmengarde", damage=100)
    await gm.press(await gm("battle end"), "End it here")


@secret("Gwybodaeth", "Ffrwydrad", "7717")
async def the_outcomes_of_an_uploaded_incident(table):
    incidents = shipped_tables("middenhjem")["incidents"]["incidents"]
    incident = next(iter(incidents.values())) | {"text": "Gwybodaeth honks."}
    incident["choices"] = {
        "Run": {"then": {"text": "A Ffrwydrad pays you.", "money": 7717}},
        "Stand": {"then": {"text": "No."}},
    }
    await table.gm("gm advance")  # first, so that nobody meets it
    card = await table.gm.adopt(f"incidents.incidents.Geese = {literal(incident)}")
    assert "Changed: Incidents." in card and "Ffrwydrad" in await table.gm.details(card)


@secret("Quorblatt", "Snarvik", "Plimsorth")
async def notes_on_a_company_a_place_and_a_job(table):
    place = (await table.gm.suggested("gm move", "settlement"))[0]
    await table.gm("job post", task="Mind the mill", fee=500, delukes=2, settlement=place)
    for about, text in ("The Ravens", "Quorblatt"), (place, "Snarvik"), ("Mind the mill", "Plimsorth"):
        await table.gm("gm note", about=about, text=text)


@secret("Drubnik", "Hovelstrand", "6,613", "Yttergarm", "Moxwhistle", "Fennigrave")
async def stories_that_are_held_or_not_yet_answered_or_never_sent(table):
    await tell(table, {"title": "Yttergarm", "text": "Moxwhistle."}, opens=300)
    await table.gm("gm undo")
    await tell(table, {"title": "Yttergarm", "text": "Moxwhistle."}, opens=300)
    await write(table, {"text": "Fennigrave, " * 20})
    taken = await tell(table, {"choices": "Stay => Hovelstrand.\nGo => Fine."}, company="The Ravens")
    await table.player.press(taken, "Go")
    await tell(table, {"choices": "Open it => A Drubnik. [money +6,613]"})


@secret("Wexcombe", "Ilvarsk", "Brannoch", "Oskelund", "Tarnwick", ravens_know=True)
async def a_private_story_and_a_companys_notes(table):
    boxes = {"title": "Wexcombe", "text": "Ilvarsk.", "choices": "Brannoch => Oskelund. [+5, standing +1]\nAsk"}
    for label in "Brannoch", "Ask":
        stub = await tell(table, boxes, company="The Ravens", private=True)
        await table.player.press(await table.player.press(stub, "Details"), label)
        await table.gm("gm undo")
        await table.player.press(await table.player.press(stub, "Details"), label)
    card = await table.player("company show")
    page = await table.player.press(
        card if "Notes" in card.buttons else await table.player.press(card, "Next"), "Notes"
    )
    await table.player.press(page, "Add", answer="Tarnwick owes us")


@secret("Cyfrinach", "Dilynol", "8826", games=["world"])
async def the_hidden_outcome_of_an_incident_and_what_follows_it(table):
    hidden = {"hidden": True, "then": {"text": "A Cyfrinach pays you.", "money": 8826, "next": "Dilynol", "after": 99}}
    choices = {"Leave it": {"then": {"text": "No."}}, "Open it": hidden}
    rows = dict.fromkeys(shipped_tables("middenhjem")["incidents"]["incidents"], "remove") | {
        "The box": {"where": "anywhere", "text": "A box.", "choices": choices},
        "Dilynol": {"where": "anywhere", "follows": True, "text": "Dilynol.", "choices": choices},
    }
    await table.gm.adopt(f"incidents.incidents = {literal(rows)}\nworld.incidents.chance.town = 100")
    await table.gm("gm advance")
    assert "Open it" in await table.player.pages(await table.player("inbox"))


@secret("Ulmerich", games=["world"])
async def the_true_foe_behind_a_rumour(table):
    for job, stored in table.sql("SELECT id, body FROM records WHERE kind = 'job'"):
        body = json.loads(stored, object_hook=_with_a_hero)
        table.sql("UPDATE records SET body = ? WHERE kind = 'job' AND id = ?", json.dumps(body), job)
    await table.restart()


def _with_a_hero(body):
    if isinstance(foe := body.get("band"), dict):
        foe["units"].append(foe["units"][0] | {"count": 1, "hero": "Ulmerich"})
    return body


@secret("Yggelhavn", "TS 937", games=["world"])
async def a_bands_strength_and_its_unfound_lair(table):
    bands = await table.gm.press(await table.gm("map"), "Bands")
    kind = next(control for control in bands.controls if "new band" in control.get("placeholder", ""))["options"][0]
    card = await table.gm.choose(bands, "GM: a new band…", kind["label"])
    town = (await table.gm.suggested("gm move", "settlement"))[0]
    await table.gm.press(card, "Make the band…", answer=town, lair="Yggelhavn", strength="937")
    assert "Yggelhavn" in await table.gm("map")


@pytest.mark.parametrize("game", ["middenhjem", "world"])
async def test_no_player_can_get_a_secret(table, game):
    await open_campaign(table, game)
    hidden = []
    for plant, words, games in SECRETS:
        if game in games:
            await plant(table)
            hidden += words
    stored = "".join(table.dump())
    assert [word for word in hidden if word not in stored] == [], "these were never planted"
    for person in (table.player, table.rival):
        seen = await rummage(table, person, hidden)
        assert "The Ravens" in seen
        known = OF_THE_RAVENS if person is table.player else set()
        assert {word for word in hidden if word in seen} == known


async def test_an_ally_gets_no_private_note_or_story_even_in_a_battle_beside_the_company(ravens):
    gm, raven, owl = ravens.gm, ravens.player, ravens.rival
    await owl("company found", name="The Owls")
    await owl.press(await raven("company ally", company="The Owls"), "Allow")
    await raven.press(await raven.press(await raven("company show"), "Notes"), "Add", answer="Hrafnkell owes us")
    await tell(
        ravens, {"title": "Skuggabaldur", "text": "Urdarkottur", "choices": ""}, company="The Ravens", private=True
    )
    for company in ("The Ravens", "The Owls"):
        await gm("gm enlist", company=company, role="Infantry")
    await gm("battle force", name="Wolves", role="Pikemen", count=7)
    await gm("battle start", company="The Ravens", enemy="Wolves")
    hidden = "Hrafnkell", "Skuggabaldur", "Urdarkottur"
    seen = await rummage(ravens, owl, hidden)
    assert "7 × Pikemen" in seen and [word for word in hidden if word in seen] == []
    assert all(word in "".join(ravens.dump()) for word in hidden)


async def test_the_holders_of_opposed_jobs_cannot_read_each_others_sealed_orders(ravens):
    gm, raven, wolf = ravens.gm, ravens.player, ravens.rival
    await wolf("company found", name="The Wolves")
    await gm("job post", task="Hold", fee=10, delukes=2)
    await gm("job post", task="Take", fee=10, delukes=2, against="Hold")
    for captain, company, job in (raven, "The Ravens", "Hold"), (wolf, "The Wolves", "Take"):
        await gm("gm enlist", company=company, role="Infantry", count=2)
        await captain("job accept", job=job)
    ravens.dice.script(1, 1, 1, 1, 6, 6, 6)
    await gm("gm advance")
    await raven.press(await raven("battle status"), "Pitched")
    await raven("battle orders", strategy="Skirmish")
    await wolf("inbox")  # so that it has no more news to tell
    before = await rummage(ravens, wolf)
    await raven("battle orders", strategy="Raid")
    assert "Waiting for The Wolves" in before and await rummage(ravens, wolf, ["Raid", "Skirmish"]) == before


async def test_a_front_keeps_drafts_and_sealed_orders_from_the_other_side_even_from_an_ally(table):
    await at_the_front(table)
    raven, wolf = table.player, table.rival
    await wolf("inbox")  # so that it has no more news to tell
    before = await rummage(table, wolf)
    await raven.choose(await raven("battle status"), "Strategy", "Raid")
    merc = (await raven.suggested("battle risk", "merc"))[-1]
    await raven("battle risk", merc=merc, risk=-1)
    assert await rummage(table, wolf, ["Raid"]) == before
    await raven("battle risk", merc=merc, risk=0)
    await raven("battle orders", strategy="Skirmish")
    await wolf("inbox")
    sealed = await rummage(table, wolf)
    await raven("battle orders", strategy="Raid")
    assert await rummage(table, wolf) == sealed and "The hosts are fighting" in sealed
