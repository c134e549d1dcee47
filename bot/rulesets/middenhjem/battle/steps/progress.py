"""Taking a battle as far as it can go without a person."""

from collections.abc import Sequence

from bot.rules.game import Game
from bot.rulesets.middenhjem.battle.field.tempers import Commanders
from bot.rulesets.middenhjem.battle.steps import commanders, endings, meeting, sealing
from bot.rulesets.middenhjem.battle.steps.endings import Ended, Ending
from bot.rulesets.middenhjem.battle.steps.meeting import Begun, Scouted
from bot.rulesets.middenhjem.battle.steps.rounds import Fought
from bot.rulesets.middenhjem.battle.steps.sealing import ParleyOffered, ParleyRefused, Shown
from bot.rulesets.middenhjem.battle.steps.sides import awaited, people_awaited, temper_of
from bot.rulesets.middenhjem.records.battle import Battle

Step = Scouted | Begun | Shown | ParleyOffered | ParleyRefused | Fought | Ended
"""Each has the `battle` as it leaves it."""


def proceed(game: Game, battle: Battle) -> list[Step]:
    """Take every step that needs no person, and return them. There may be none."""
    steps: list[Step] = []
    while taken := _next(game, battle):
        steps += taken
        battle = steps[-1].battle
    return steps


def following(game: Game, *steps: Step) -> list[Step]:
    """Return these steps, and then take those that follow with no person."""
    return [*steps, *proceed(game, steps[-1].battle)]


def _next(game: Game, battle: Battle) -> Sequence[Step]:
    if battle.stage in ("captives", "over"):
        return []
    tempers = [temper_of(game, side) for side in battle.sides]
    # A GM's /wound can fell the last of a side. Between two people, that waits for the next word of either.
    if (any(tempers) or not awaited(battle)) and (ending := endings.reached(game, battle)):
        return [endings.finish(game, battle, ending)]
    if people_awaited(game, battle):
        return []
    if all(tempers) and battle.round > game.rules(Commanders).most_rounds:
        return [endings.finish(game, battle, Ending("Neither side prevails, and both draw off"))]
    for side in awaited(battle):
        temper = tempers[side]
        assert temper
        if battle.stage == "contact":
            return [meeting.choose(game, battle, commanders.kind_of_battle(game, battle, side))]
        if battle.parley is not None:
            return [sealing.answer_parley(game, battle, commanders.accepts_parley(game, battle, side, temper))]
        battle = sealing.seal(game, battle, side, commanders.orders_for(game, battle, side, temper))
    return sealing.open_seals(game, battle)
