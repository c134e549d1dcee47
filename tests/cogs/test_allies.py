"""Two companies ally, share a job and fight for it, by buttons; and all of it survives undo, a restore and `forget`."""

from bot.store import erasure
from bot.store.home import Home
from tests.archives import exported


async def allies_in_battle(table):
    gm, raven, owl = table.gm, table.player, table.rival
    await owl("company found", name="The Owls")
    await gm("gm enlist", company="The Ravens", role="Infantry", count=6)
    await gm("gm enlist", company="The Owls", role="Archer", count=3)
    await gm("battle force", name="Wolves", role="Infantry", count=8)
    await gm("job post", task="Hunt", fee=900, delukes=1, site="Den", distance=5, force="Wolves")
    allies = await raven.press(await raven.press(await raven("company show"), "Affairs"), "Allies")
    await owl.press(await raven.choose(allies, "Ask for an alliance", "The Owls"), "Allow")
    taken = await raven("job accept", job="Hunt")
    shared = await owl.press(await raven.press(taken, "Share the job"), "Allow")
    assert "The Owls follow The Ravens" in shared
    await raven("travel go", destination="Den")
    table.dice.script(1, 1, 1, 1, 6, 6, 6)
    await gm("gm advance")
    await raven.press(await raven("battle status"), "Pitched")
    await owl("battle risk", merc="Every Archer", risk=-1)
    await raven("company give", amount=1, company="The Owls", refused=True)


async def test_a_joint_battle_plays_on_alike_after_a_restore_and_pays_both(ravens):
    await allies_in_battle(ravens)
    copy = ravens.guild.create_text_channel("copy")
    await ravens.gm("campaign restore", file=await exported(ravens), channel=copy)
    before, rounds = ravens.records(), []
    for channel in (ravens.channel, copy):
        ravens.dice.seed(7)
        await ravens.gm("battle orders", strategy="Attack", side="Wolves", channel=channel)
        await ravens.player("battle orders", strategy="Attack", channel=channel)
        rounds.append(ravens.posted(channel)[-1].text)
    assert "Round 1" in rounds[0] and rounds[0] == rounds[1]
    for channel in (ravens.channel, copy) * 2:
        await ravens.gm("gm undo", channel=channel)
    assert ravens.records() == before
    held = [ravens.treasury(company) for company in (1, 2)]
    await ravens.gm.press(await ravens.gm("battle end"), "Surrender of the enemy")
    await ravens.gm("job resolve", job="Hunt", outcome="done")
    gains = [ravens.treasury(company) - was for company, was in zip((1, 2), held, strict=True)]
    assert sum(gains) == 900 and min(gains) > 0


async def test_an_allys_captain_can_be_forgotten_in_mid_battle(ravens):
    await allies_in_battle(ravens)
    await ravens.rival.press(await ravens.rival("company ledger"), "Share out", answer="10", refused=True)
    await ravens.gm.press(await ravens.gm("battle end"), "End it here")
    await ravens.rival.pays("company give", amount=10, user=ravens.rival)
    await ravens.gm("battle start", company="The Ravens", enemy="Wolves")
    await ravens.env.bot.close()
    assert await erasure.erase_user(Home(ravens.home), ravens.rival.id) == (1, [])
    await ravens.restart()
    assert str(ravens.rival.id) not in "".join(ravens.dump())
    await ravens.gm("battle orders", strategy="Attack", side="Wolves")
    await ravens.player("battle orders", strategy="Attack")
    assert "The Ravens and The Owls" in ravens.posted()[-1]
