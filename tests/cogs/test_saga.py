"""A saga through Discord: by buttons to a front, with undo, a restore and its secrets in mid-battle, and to the end."""

import json
from pathlib import Path

import pytest

from tests.archives import exported

CALM = "world.incidents.chance = {road = 0, work = 0, town = 0}\nworld.road.chance = [0, 0, 0, 0]"


def saga(table, campaign=1):
    [(body,)] = table.sql("SELECT body FROM records WHERE campaign = ? AND kind = 'saga'", campaign)
    return json.loads(body)


async def at_the_front(table):
    """Two allies sign with different Jarls, and their hosts meet."""
    gm, raven, wolf = table.gm, table.player, table.rival
    opening = await gm("campaign start", world=True, saga=4)
    assert "The war lasts 4 ukes" in opening
    await gm.adopt(CALM)
    for captain, name in (raven, "The Ravens"), (wolf, "The Wolves"):
        await captain.choose(await captain("company found", name=name), "Choose a background", "Old sergeant")
        await gm("gm money", company=name, amount=20_000)
    await wolf.press(await raven("company ally", company="The Wolves"), "Allow")
    await gm("gm advance", unit="uke")
    war = table.posted()[-1]
    assert war.title.endswith("uke 2 of 4") and war.message.attachments
    place = next(line for line in (await raven("map")).text.splitlines() if line.startswith("The front is at"))
    for captain, name, side in (raven, "The Ravens", 0), (wolf, "The Wolves", 1):
        await gm("gm move", company=name, settlement=place.removeprefix("The front is at ").rstrip("."))
        muster = await captain.press(war, "The muster")
        assert "You are there" in muster and "odds" in muster
        await captain.press(muster, f"Sign with {saga(table)['jarls'][side]['name']}")
    await gm("gm advance", amount=8)
    assert "The hosts are fighting" in await raven("standings")


async def test_a_fronts_battle_can_be_undone_and_restored_and_the_saga_ends_with_its_card(table):
    await at_the_front(table)
    gm, raven, wolf = table.gm, table.player, table.rival
    await raven("battle orders", strategy="Attack")
    copy = table.guild.create_text_channel("copy")
    await gm("campaign restore", file=await exported(table), channel=copy)
    before, told = table.records(), []
    for channel in (table.channel, copy):
        table.dice.seed(7)
        await wolf("battle orders", strategy="Full Retreat", channel=channel)
        *_, ending, war = table.posted(channel)
        assert "paid back for so little fighting" in ending and war.title.endswith("uke 3 of 4")
        told.append((ending.text, war.text))
    assert told[0] == told[1] and saga(table)["outcomes"][0]["winner"] == 0
    for channel in (table.channel, copy):
        await gm("gm undo", channel=channel)
    assert table.records() == before
    assert table.sql("SELECT count(undone_by) FROM journal WHERE title LIKE '%uke 3 of 4'") == [(2,)]

    await gm.press(await gm("campaign saga", ukes=0), "End the saga")
    *_, told, last = table.posted()
    assert last.title.endswith("is King") and "The Ravens" in told and "The Wolves" in told
    assert (await wolf.press(last, "Epilogues")).text == told.text
    assert "is King" in last.message.attachments[0].description
    assert (await raven("standings")).text == last.text
    assert "and the title" in await raven.pages(await raven("chronicle"))
    await gm("gm undo")
    assert table.records() == before and table.treasury(1) and table.treasury(2)


@pytest.mark.parametrize("start", [{}, {"world": True, "saga": 0}])
async def test_a_campaign_with_no_saga_says_how_to_get_one(table, start):
    await table.gm("campaign start", **start)
    assert "/campaign saga" in await table.player.refused("standings")
    await table.player.refused("campaign saga")
    await table.gm.refused("campaign saga", ukes=0)
    if not start:
        assert "needs a living world" in await table.gm.refused("campaign saga")
        return
    assert "4 to 12" in await table.gm.refused("campaign saga", ukes=13)
    assert (await table.gm("campaign saga")).title.endswith("uke 1 of 6")
    assert "lasts 8 ukes" in await table.gm("campaign saga", ukes=8)


async def test_a_world_of_the_last_release_stays_at_peace_until_its_gm_starts_a_saga(table):
    kept = Path(__file__).parents[1] / "released" / "0.2.0" / "world.jsonl.gz"
    await table.gm("campaign restore", file=(kept.name, kept.read_bytes()))
    await table.gm("gm advance", amount=1)
    assert table.sql("SELECT * FROM records WHERE kind IN ('saga', 'tale')") == []
    await table.gm("gm undo")
    assert (await table.gm("campaign saga", ukes=5)).title.endswith("uke 1 of 5")
