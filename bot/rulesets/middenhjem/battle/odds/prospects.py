"""A company's chance against a force that it has not met, in whatever light they would meet."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from bot.rules.game import Game
from bot.rules.records import HouseRules
from bot.rulesets.middenhjem.battle.field.line import commander, line_of
from bot.rulesets.middenhjem.battle.field.strategies import Footing
from bot.rulesets.middenhjem.battle.field.strength import Squad, squads_in, squads_of, strength_in, superior_in
from bot.rulesets.middenhjem.battle.odds.chances import opening_chance
from bot.rulesets.middenhjem.battle.odds.matchups import Might, edge_of
from bot.rulesets.middenhjem.battle.odds.model import Tables
from bot.rulesets.middenhjem.battle.odds.wounds import discounted, line_holds
from bot.rulesets.middenhjem.light import LightRules
from bot.rulesets.middenhjem.records.battle import Force, Side
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.weather import Weather


@dataclass(frozen=True)
class _Conditions:
    """The house rules stand for both sets of tables, which cannot be hashed."""

    tables: Tables = field(compare=False)
    light: LightRules = field(compare=False)
    house_rules: str
    underground: bool


class _Host(NamedTuple):
    tactics: int
    squads: tuple[Squad, ...]


def chance_against(game: Game, company: Company, force: Force) -> float:
    """The company's chance to win if both fight to the end, averaged over the light of every phase.

    Wounded fighters count for less, since whoever falls is lost for the rest of the job.
    """
    return chances_for(game, company)(force)


def chances_for(game: Game, company: Company, allies: Iterable[Company] = ()) -> Callable[[Force], float]:
    """`chance_against`, for many forces at the cost of mustering the company once. Only these allies count."""
    tables, side = Tables.of(game), Side(company=company.id, allies=tuple(ally.id for ally in allies))
    line = line_of(game, side)
    ours = _Host(commander(game, side, "Tactics").level, tuple(squads_of(tables.rules, discounted(game, line), {})))
    if not any(squad.ts for squad in ours.squads):
        return lambda force: 0.0
    conditions = _Conditions(
        tables, game.rules(LightRules), game.one(HouseRules).changes, game.one(Weather).underground
    )
    holds = line_holds(game, line)
    return lambda force: holds * _chance(conditions, ours, _Host(force.tactics, tuple(squads_in(game, force))))


@lru_cache(maxsize=2048)  # the same notices are weighed at every tick, and in every inbox
def _chance(conditions: _Conditions, ours: _Host, theirs: _Host) -> float:
    rules, present = conditions.tables.rules, {squad.race for squad in (*ours.squads, *theirs.squads)}
    races = [race for race in conditions.light.races if race in present]
    lights, total = _lights(conditions, races), 0.0
    for ratios, phases in lights.items():
        shares = {race: Fraction(*ratio) for race, ratio in zip(races, ratios, strict=True)}
        us, them = strength_in(shares, ours.squads), strength_in(shares, theirs.squads)
        edge = edge_of(rules, Might(ours.tactics, us), Might(theirs.tactics, them))
        footings = Footing(superior_in(rules, us, them)), Footing(superior_in(rules, them, us))
        total += phases * opening_chance(conditions.tables, edge, footings)
    return total / lights.total()


def _lights(conditions: _Conditions, races: list[str]) -> Counter[tuple[tuple[int, int], ...]]:
    """In how many phases these races keep each set of shares of their TS."""
    tables = (conditions.light.races[race] for race in races)
    by_race = ([table.underground] if conditions.underground else table.phases for table in tables)
    return Counter(zip(*([share.as_integer_ratio() for share in shares] for shares in by_race), strict=True))
