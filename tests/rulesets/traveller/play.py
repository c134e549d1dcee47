"""What the tests of a Traveller campaign often do."""

LANCES = "Iron Lances"


async def check(table, dice, role="Rifleman", **options):
    """A recruiting check. The dice are its 2d6, then one for each point of Effect, then a new drive's length."""
    table.dice.script(*dice)
    card = await table.player("traveller recruit", role=role, **options)
    assert not table.dice.faces, card
    return card


async def enlist(table, role, count=1, name=None):
    return await table.gm("gm enlist", company=LANCES, role=role, count=count, **({"name": name} if name else {}))


async def weeks(table, amount):
    return await table.gm("gm advance", amount=amount)


async def confirmed(person, command, **options):
    question = await person(command, **options)
    assert question.private
    return await person.press(question, question.buttons[0])
