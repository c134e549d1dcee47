"""What equipment costs, and where it is sold."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from bot.rules.game import Game
from bot.rules.records import Name
from bot.rules.tables import Chapter, Count, Table
from bot.rules.text import bold, counted, indefinite
from bot.rulesets.middenhjem.calendar import UKE
from bot.rulesets.middenhjem.money import nearest
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.roster.recruiting import Recruiting
from bot.rulesets.middenhjem.settings import lacking, settings_of
from bot.rulesets.middenhjem.troop_types import Troops, helpers, upkeep_discount


class Gear(Chapter):
    file = "gear"

    pays_back_ukes: Count
    sold_from: dict[Name, Name]

    def problems(self, game: Game) -> Iterator[str]:
        if settings_of(game).gear_market:
            yield from lacking("size", self.sold_from.values(), game.rules(Recruiting).sizes)

    def tables(self) -> Iterable[Table]:
        yield Table(
            "Gear market",
            [
                f"With the setting gear_market, better equipment costs what it saves in "
                f"{counted(self.pays_back_ukes, UKE)}: the pay of as much hired TS, less its own higher upkeep.",
                *(f"{bold(grade)} is sold from {indefinite(size)} up" for grade, size in self.sold_from.items()),
                "An Armorer gets any grade anywhere.",
            ],
        )


def has_armorer(game: Game, company: Company) -> bool:
    return any(hireling.equips_anywhere for _, hireling in helpers(game, company.id))


def where_sold(game: Game, company: Company, grade: str) -> str | None:
    """Say where a grade is sold, as a phrase, if the company's settlement is too small to have it."""
    sizes, least = game.rules(Recruiting).sizes, game.rules(Gear).sold_from.get(grade)
    if not settings_of(game).gear_market or least is None or least not in sizes or company.settlement is None:
        return None
    if sizes[game.get(Settlement, company.settlement).size] >= sizes[least] or has_armorer(game, company):
        return None
    return f"sold from {indefinite(least)} up, or through an Armorer"


def hired_cost(troops: Troops, merc: Merc, grade: str) -> Fraction:
    """What the TS that a grade adds to a merc would cost an uke, in more hirelings of the same type."""
    troop = troops.types[merc.role]
    return (troops.equipment[grade].ts - troops.equipment[merc.equipment or grade].ts) * (troop.wage + troop.upkeep)


def price(game: Game, merc: Merc, grade: str) -> int:
    """The price of new equipment. On the gear market, what the merc has now is taken in part payment."""
    troops, discount = game.rules(Troops), upkeep_discount(game, merc.company)
    if settings_of(game).gear_market and merc.equipment:
        saved = hired_cost(troops, merc, grade) - troops.upkeep(merc.role, grade)
        if (saved := saved + troops.upkeep(merc.role, merc.equipment)) > 0:
            return nearest(saved * game.rules(Gear).pays_back_ukes)
    return nearest(troops.equipping_ukes * troops.upkeep(merc.role, grade, discount))
