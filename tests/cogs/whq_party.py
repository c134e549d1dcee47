"""Setting the scene for Warhammer Quest's tests."""

from contextlib import asynccontextmanager


async def open_campaign(table, size=None, title=None, gold=0):
    """The player is Grimwald, in Grunwald."""
    await table.gm("campaign start", ruleset="whq")
    if size:
        await table.gm("gm settlement", name="Grunwald", size=size)
    await table.player("company found", name="Grimwald")
    if title:
        await table.player("sheet set", stat="Title", value=title)
    if gold:
        await table.gm("gm money", company="Grimwald", amount=gold)


async def enlist(table, name, role="Scout", warrior="Grimwald", **fields):
    await table.gm("gm enlist", company=warrior, role=role, name=name)
    for field, value in fields.items():
        await table.gm("gm edit", merc=name, field=field, value=str(value))


@asynccontextmanager
async def rolling(table, *faces):
    """The block must roll exactly these dice."""
    table.dice.script(*faces, 1)
    yield
    assert list(table.dice.faces) == [1]
    table.dice.script()


async def play(table, faces, command, /, person=None, **options):
    async with rolling(table, *faces):
        return await (person or table.player)(command, **options)


async def adventure(table):
    await table.player.pays("whq adventure", action="begin")
    return await table.player("whq adventure", action="end")
