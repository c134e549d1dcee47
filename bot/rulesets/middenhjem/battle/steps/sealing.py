"""Sealing orders, and what may come between the second seal and the round: a Deliberate choice shown, or a parley."""

from typing import NamedTuple

from bot.rules.game import Game
from bot.rules.report import Refusal
from bot.rules.text import bold, signed
from bot.rulesets.middenhjem.battle.field.line import risk_sum, upright
from bot.rulesets.middenhjem.battle.field.tables import BattleRules
from bot.rulesets.middenhjem.battle.steps import endings, rounds
from bot.rulesets.middenhjem.battle.steps.drafts import allowed, with_draft
from bot.rulesets.middenhjem.battle.steps.endings import Ended, Ending
from bot.rulesets.middenhjem.battle.steps.rounds import Fought
from bot.rulesets.middenhjem.battle.steps.sides import require_open, waiting_line
from bot.rulesets.middenhjem.records.battle import SIDES, Battle, Orders


class UnevenRisk(Refusal):
    """The refusal of orders whose Risk does not sum to zero. The desk catches it to offer remedies."""


class Shown(NamedTuple):
    battle: Battle
    side: int
    strategy: str


class ParleyOffered(NamedTuple):
    battle: Battle
    side: int


class ParleyRefused(NamedTuple):
    battle: Battle
    side: int  # that refused it


def seal(game: Game, battle: Battle, side: int, orders: Orders) -> Battle:
    """Seal a side's orders. This never fights the round, even if the other side's are in."""
    require_open(game, battle, side)
    own = battle.sides[side]
    if orders.strategy is None:
        raise Refusal("Choose a strategy first.")
    allowed(game, battle, side, orders)
    if orders.risks and (total := risk_sum(orders, upright(game, own))):
        raise UnevenRisk(
            f"The Risk of those standing must sum to zero, and it sums to {bold(signed(total))}. Nothing is sealed."
        )
    if orders == own.sealed:
        raise Refusal(f"Those orders are sealed already. {waiting_line(game, battle)}")
    return game.put(with_draft(battle, side, orders, orders))


def open_seals(game: Game, battle: Battle) -> list[Shown | ParleyOffered | Fought | Ended]:
    """Act on both sides' sealed orders: show a Deliberate choice, offer a parley, end the battle or fight."""
    rules = game.rules(BattleRules)
    ordered = tuple(side.sealed.strategy for side in battle.sides if side.sealed and side.sealed.strategy)
    chosen = [rules.strategies[name] for name in ordered]
    deliberate = [side for side in SIDES if chosen[side].deliberate]
    retreating = [side for side in SIDES if chosen[side].stance == "retreat"]
    parleying = [side for side in SIDES if chosen[side].parley]
    if len(deliberate) == 1 and battle.shown is None:
        return [_show_preparations(game, battle, deliberate[0], ordered[deliberate[0]])]
    if len(retreating) == len(SIDES):
        return [endings.finish(game, battle, Ending("Both sides withdraw", fled=SIDES, declared=ordered))]
    if retreating and chosen[1 - retreating[0]].stance == "defence":
        ending = endings.escape(game, battle, retreating[0])._replace(declared=ordered, remark="Nobody gives chase.")
        return [endings.finish(game, battle, ending)]
    if len(parleying) == len(SIDES):
        return [endings.finish(game, battle, Ending("Both sides call for a parley"))]
    if parleying and not battle.parley_refused:
        return [ParleyOffered(game.put(battle.but(parley=parleying[0])), parleying[0])]
    return [*rounds.fight_round(game, battle)]


def _show_preparations(game: Game, battle: Battle, side: int, strategy: str) -> Shown:
    earlier = battle.sides[1 - side].sealed
    assert earlier
    return Shown(game.put(with_draft(battle.but(shown=side), 1 - side, earlier, None)), side, strategy)


def answer_parley(game: Game, battle: Battle, accept: bool) -> ParleyRefused | Ended:
    """Accept a parley, which ends the battle, or refuse it, which leaves the sealed orders to be fought."""
    assert battle.parley is not None
    if accept:
        return endings.finish(game, battle, Ending("The parley is accepted"))
    return ParleyRefused(game.put(battle.but(parley=None, parley_refused=True)), 1 - battle.parley)
