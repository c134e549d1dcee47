"""A company's chance against a force that it has not met, in whatever light they would meet."""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from bot.rules.caching import of_the_tables, until_changed
from bot.rules.game import Game
from bot.rulesets.middenhjem.battle.field.line import commander, line_of
from bot.rulesets.middenhjem.battle.field.strategies import Footing
from bot.rulesets.middenhjem.battle.field.strength import Squad, squads_in, squads_of, strength_in, superior_in
from bot.rulesets.middenhjem.battle.field.tables import BattleRules
from bot.rulesets.middenhjem.battle.odds.chances import opening_chance
from bot.rulesets.middenhjem.battle.odds.matchups import Might, edge_of
from bot.rulesets.middenhjem.battle.odds.model import Tables
from bot.rulesets.middenhjem.battle.odds.wounds import discounted, line_holds
from bot.rulesets.middenhjem.light import LightRules
from bot.rulesets.middenhjem.records.battle import Force, Side
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.weather import Weather


class _Host(NamedTuple):
    tactics: int
    squads: tuple[Squad, ...]


def chance_against(game: Game, company: Company, force: Force) -> float:
    """The company's chance to win if both fight to the end, averaged over the light of every phase.

    Wounded fighters count for less, since whoever falls is lost for the rest of the job.
    """
    return chances_for(game, company)(force)


@until_changed
def chances_for(game: Game, company: Company, allies: Iterable[Company] = ()) -> Callable[[Force], float]:
    """`chance_against`, for many forces at the cost of mustering the company once. Only these allies count."""
    rules, side = game.rules(BattleRules), Side(company=company.id, allies=tuple(ally.id for ally in allies))
    line = line_of(game, side)
    ours = _Host(commander(game, side, "Tactics").level, tuple(squads_of(rules, discounted(game, line), {})))
    if not any(squad.ts for squad in ours.squads):
        return lambda force: 0.0
    holds, underground = line_holds(game, line), game.one(Weather).underground
    return lambda force: holds * _chance(game, ours, _Host(force.tactics, tuple(squads_in(game, force))), underground)


@of_the_tables  # the same notices are weighed at every tick, and in every inbox
def _chance(game: Game, ours: _Host, theirs: _Host, underground: bool) -> float:
    tables, rules = Tables.of(game), game.rules(BattleRules)
    lights = _lights(game, frozenset(squad.race for squad in (*ours.squads, *theirs.squads)), underground)
    total = 0.0
    for shares, phases in lights:
        us, them = strength_in(shares, ours.squads), strength_in(shares, theirs.squads)
        edge = edge_of(rules, Might(ours.tactics, us), Might(theirs.tactics, them))
        footings = Footing(superior_in(rules, us, them)), Footing(superior_in(rules, them, us))
        total += phases * opening_chance(tables, edge, footings)
    return total / sum(phases for _, phases in lights)


@of_the_tables
def _lights(game: Game, present: frozenset[str], underground: bool) -> list[tuple[dict[str, Fraction], int]]:
    """Each set of shares of their TS that these races keep in some light, and in how many phases they do."""
    tables = {race: table for race, table in game.rules(LightRules).races.items() if race in present}
    by_race = ([table.underground] if underground else table.phases for table in tables.values())
    lights = Counter(zip(*by_race, strict=True))
    return [(dict(zip(tables, shares, strict=True)), phases) for shares, phases in lights.items()]
