"""Play at random in any ruleset: commands filled in from their own suggestions, and whatever buttons come up."""

import random

from discord import AppCommandOptionType as Type
from discord import app_commands

from bot.demo import Sandbox
from bot.ui.options import is_for_gms, ruleset_of_command
from scripts.keep_fixtures import games, opening
from tests.harness import Card

# These would end the walk, or need a file.
_AVOIDED = {"campaign", "help", "company disband", "company remove", "company export", "sheet import", "gm import"}


async def open_campaign(table, game, *more_beats):
    """Play a game's opening scene at a test's table, and fill the first treasury."""
    await Sandbox(table.env, table.channel, table.gm.actor, table.player.actor).perform([*opening(game), *more_beats])
    company = (await table.gm.suggested("gm money", "company"))[0]
    await table.gm("gm money", company=company, amount=500_000)


async def wander(table, game, seed, steps, undoing=0):
    """Any command may be refused. None may crash. `undoing` is the chance of undoing some entry after each."""
    rng, ruleset = random.Random(seed), games()[game]
    commands = [
        command
        for command in sorted(table.env.bot.tree.walk_commands(), key=lambda command: command.qualified_name)
        if isinstance(command, app_commands.Command)
        and ruleset_of_command(command) in (None, ruleset)
        and not _AVOIDED & {command.qualified_name, command.qualified_name.split()[0]}
        and not any(p.required and p.type is Type.attachment for p in command.parameters)
    ]
    commands += [c for c in commands if c.qualified_name in ("hire", "gm advance", "gm enlist")] * 3
    for _ in range(steps):
        command = rng.choice(commands)
        person = table.gm if is_for_gms(command) else table.player
        options = {}
        for parameter in command.parameters:
            if parameter.required or (parameter.type is not Type.attachment and rng.random() < 0.15):
                options[parameter.display_name] = await plausible(table, person, command, parameter, options, rng)
        card = await person(command.qualified_name, refused=None, **options)
        for _ in range(3):
            if not card.controls or rng.random() < 0.2:
                break
            person = person if card.private else rng.choice([table.gm, table.player])
            card = await _press(person, card, rng)
        if undoing and rng.random() < undoing:
            await _undo_any(table, rng)


async def _undo_any(table, rng):
    """One of the latest entries, with those that build on it."""
    if latest := table.sql("SELECT entry FROM undo ORDER BY entry DESC LIMIT 4"):
        card = await table.gm("gm undo", entry=rng.choice(latest)[0], refused=None)
        if card.refused and card.buttons:
            await table.gm.press(card, "Undo", refused=None)


async def plausible(table, person, command, parameter, filled, rng):
    if parameter.choices:
        return rng.choice(parameter.choices).value
    match parameter.type:
        case Type.boolean:
            return rng.random() < 0.5
        case Type.integer | Type.number:
            return min(max(rng.randint(1, 6), parameter.min_value or 1), parameter.max_value or 6)
        case Type.user:
            return table.rival
    typed = {name: value for name, value in filled.items() if isinstance(value, str)}
    known = parameter.autocomplete and await person.suggested(command.qualified_name, parameter.display_name, **typed)
    return rng.choice(known or ["3", "12", "2d6", "Åse ⚔ \\u0002", '"Quote" =1+1'])


async def _press(person, card, rng):
    control = rng.choice(card.controls)
    if "options" in control:
        values = [rng.choice(control["options"])["value"]]
        result = await person.actor.select(card.message, values, custom_id=control["custom_id"])
    else:
        result = await person.actor.click(card.message, custom_id=control["custom_id"])
        if result.modal:
            boxes = [box["component"]["custom_id"] for box in result.modal["components"]]
            result = await person.actor.submit_modal(result, dict.fromkeys(boxes, "3"))
    answer = Card(result.response)
    assert not answer.crashed, f"{control} on {card}"
    return answer
