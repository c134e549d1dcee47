"""Every command of every game, with empty, longest, odd and out-of-range values, from every kind of caller.

SimCord refuses a reply that passes Discord's limits, so an answer that arrives is within them.
TEST_ROUNDS sets how many more calls each command gets, with a random mix of those values.
"""

import random

import pytest
from discord import AppCommandOptionType as Type
from discord import app_commands

from bot.ui.options import is_for_gms, ruleset_of_command
from scripts.keep_fixtures import games
from tests.rounds import ROUNDS
from tests.wanderer import open_campaign, plausible

LARGEST = 2**53 - 1

ODD = {
    Type.string: [" ", "*😀" * 3000, "*😀" * 30, "@everyone [a](http://b.cd) '; --\x02@1\x03", "#" + "9" * 18, "-1"],
    Type.integer: [0, LARGEST, -LARGEST, -1, 10**12, 400],
    Type.number: [0.0, 9e15, -9e15, -0.1, 1e-300, 0.25],
    Type.boolean: [False, True],
    Type.attachment: [("empty", b""), ("noise.gz", bytes(range(256))), ("deep.json", b"[" * 100_000)],
}


def odd_values(table, parameter):
    if parameter.choices:
        return [choice.value for choice in parameter.choices]
    if parameter.type is Type.user:
        return [table.rival, table.player]
    if parameter.type is Type.role:
        return [table.managers, table.guild.default_role]
    low, high = parameter.min_value, parameter.max_value
    if parameter.type is Type.string:
        return [text[:high] for text in ODD[Type.string] if len(text) >= (low or 0)]
    if parameter.type in (Type.integer, Type.number):
        return [min(max(n, -LARGEST if low is None else low), high or LARGEST) for n in ODD[parameter.type]]
    return ODD[parameter.type]


async def calls(table, person, command, rng, every):
    """Each odd value alone among plausible ones, so that it gets past the checks before it; then mixes."""
    usual = {}
    for p in command.parameters:
        if p.required:
            is_file = p.type is Type.attachment
            usual[p.display_name] = (
                ODD[p.type][0] if is_file else await plausible(table, person, command, p, usual, rng)
            )
    odd = {p.display_name: odd_values(table, p) for p in command.parameters}
    mixes = [{name: rng.choice(odd[name]) for name in odd if rng.random() < 0.5} for _ in range(ROUNDS)]
    alone = [{name: value} for name in odd for value in odd[name]] if person is table.gm or ROUNDS > 1 else []
    return [usual | changes for changes in [{}, *alone[rng.randrange(every) :: every], *mixes]]


def one_in(game, command):
    """How sparsely a game tries the odd values. Plain Middenhjem tries them all, for the commands that games share."""
    if ROUNDS > 1 or game == "middenhjem" or ruleset_of_command(command) == game:
        return 1
    return 7 if game == "world" else 3


# A living world shares most of its commands with the plain game, so the two share out the work.
CASES = [
    (game, caller)
    for game in games()
    for caller in ("gm", "player", "rival")
    if (game, caller) != ("middenhjem", "rival") or ROUNDS > 1
]


@pytest.mark.parametrize(("game", "caller"), CASES)
async def test_no_value_crashes_a_command_and_no_player_has_a_gms_power(table, game, caller):
    await open_campaign(table, game)
    ruleset = games()[game]
    person, rng = getattr(table, caller), random.Random(f"{game} {caller}")
    before = table.records()
    for command in table.env.bot.tree.walk_commands():
        if not isinstance(command, app_commands.Command):
            continue
        foreign = ruleset_of_command(command) not in (None, ruleset)
        if foreign and ROUNDS == 1 and (caller == "rival" or game == "world"):
            continue  # the other cases try it, as a GM and as a player
        forbidden = foreign or (is_for_gms(command) and person is not table.gm)
        for options in (await calls(table, person, command, rng, one_in(game, command)))[: 1 if foreign else None]:
            card = await person(command.qualified_name, refused=True if forbidden else None, **options)
            if table.records() != before:
                assert not card.refused
                await table.gm("gm undo", refused=None)  # or the first call would spoil the rest
                before = table.records()
