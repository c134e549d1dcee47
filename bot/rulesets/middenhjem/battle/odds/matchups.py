"""A battle as one side can know it. The odds and the commanders see this, and never the battle itself."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bot.rules.game import Game
from bot.rules.report import Term
from bot.rulesets.middenhjem.battle.field.hero_tables import Heroes
from bot.rulesets.middenhjem.battle.field.line import commander, fallen_leader, line_of
from bot.rulesets.middenhjem.battle.field.strategies import footing_of, legal
from bot.rulesets.middenhjem.battle.field.strength import (
    Squad,
    Strength,
    strength_in,
    strength_of,
    strength_terms,
    superior_in,
)
from bot.rulesets.middenhjem.battle.field.tables import BattleRules
from bot.rulesets.middenhjem.battle.field.tempers import Commanders
from bot.rulesets.middenhjem.battle.odds.model import Footings, Options, lead_from
from bot.rulesets.middenhjem.records.battle import Battle, Sighting
from bot.rulesets.middenhjem.troop_types import Troops


class Matchup(NamedTuple):
    """What the odds need to know of a battle. In each pair, the side's own value comes first."""

    edge: int  # in Tactics, whatever the round
    footings: Footings
    options: Options  # the legal strategies that are no way out of the battle
    casualties: tuple[int, int]
    position: int  # less than 0 if the enemy holds it


class Might(NamedTuple):
    """What a side brings to every round."""

    tactics: int
    strength: Strength


def might_of(game: Game, battle: Battle, side: int, risks: Mapping[int, int] | None = None) -> Might:
    """A side's true Tactics and TS, with everyone at Risk 0 unless `risks` is given."""
    own = battle.sides[side]
    strength = strength_of(game.rules(BattleRules), line_of(game, own), battle.light, risks or {})
    return Might(commander(game, own, "Tactics").level, strength)


def edge_terms(rules: BattleRules, own: Might, foe: Might) -> list[Term]:
    return [("Tactics", own.tactics), *strength_terms(rules, own.strength, foe.strength)]


def edge_of(rules: BattleRules, own: Might, foe: Might) -> int:
    return lead_from(edge_terms(rules, own, foe), edge_terms(rules, foe, own))


def true_matchup(game: Game, battle: Battle, side: int) -> Matchup:
    return _matchup(game, battle, side, might_of(game, battle, side), might_of(game, battle, 1 - side))


def known_matchup(game: Game, battle: Battle, side: int, risks: Mapping[int, int] | None = None) -> Matchup:
    """The matchup as a side knows it: the truth about a company, but of a force only what has been seen."""
    own = might_of(game, battle, side, risks)
    if not battle.sides[1 - side].force:
        return _matchup(game, battle, side, own, might_of(game, battle, 1 - side))
    unseen = battle.with_side(1 - side, encamped=False, bunkered=False, defense_bonus=0)
    return _matchup(game, unseen, side, own, _guessed(game, battle, side, own))


def _matchup(game: Game, battle: Battle, side: int, own: Might, foe: Might) -> Matchup:
    rules, ours, theirs = game.rules(BattleRules), battle.sides[side], battle.sides[1 - side]
    return Matchup(
        edge=edge_of(rules, own, foe),
        footings=(
            footing_of(rules, battle, side, superior_in(rules, own.strength, foe.strength)),
            footing_of(rules, battle, 1 - side, superior_in(rules, foe.strength, own.strength)),
        ),
        options=(_options(rules, battle, side), _options(rules, battle, 1 - side)),
        casualties=(ours.casualties, theirs.casualties),
        position=ours.position - theirs.position,
    )


def _options(rules: BattleRules, battle: Battle, side: int) -> tuple[str, ...]:
    """The strategies that a side may fight with. A Deliberate one counts only once shown, and is then the only one."""
    sealed = battle.sides[side].sealed
    if battle.shown == side and sealed and sealed.strategy:
        names = [sealed.strategy]
    else:
        names = [name for name in legal(rules, battle, side) if not rules.strategies[name].deliberate]
    return tuple(name for name in names if rules.strategies[name].fights_on)


def _guessed(game: Game, battle: Battle, side: int, own: Might) -> Might:
    """Estimate a force from a sighting.

    What is unknown is taken to be usual, and a force that nobody has counted to be the company's equal.
    """
    sighting, share = battle.sides[side].sighting, game.rules(Commanders).guesses.class_share
    tactics = game.rules(BattleRules).commander_skill if sighting.tactics is None else sighting.tactics
    if (leader := fallen_leader(battle.sides[1 - side])) and leader.reputation:
        tactics += game.rules(Heroes).leaders.fallen
    strength = strength_in(battle.light.shares, _squads_seen(game, sighting))
    if not sighting.troops:
        strength.whole = own.strength.whole
    for name in sighting.classes:
        strength.by_class[name] = strength.by_class[name] or strength.whole * share
    return Might(tactics, strength)


def _squads_seen(game: Game, sighting: Sighting) -> Iterator[Squad]:
    troops = game.rules(Troops)
    training = sighting.training if sighting.training in troops.training else troops.usual.training
    equipment = sighting.equipment if sighting.equipment in troops.equipment else troops.usual.equipment
    for seen in sighting.troops:
        if seen.role and (troop := troops.types.get(seen.role)):
            ts = troops.graded_strength(seen.role, training, equipment)
            yield Squad(ts * seen.count, seen.race or "", frozenset(troop.classes), troop.neutralises)
        else:
            classes = [game.rules(BattleRules).mounted_class] if seen.mounted else []
            yield Squad(game.rules(Commanders).guesses.ts * seen.count, seen.race or "", frozenset(classes))
