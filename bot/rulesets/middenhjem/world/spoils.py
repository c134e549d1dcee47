"""What a victory over a force brings: coin for its fallen and captured, and now and then a piece of gear."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from bot.rules import limits
from bot.rules.game import Game
from bot.rules.records import LedgerKind, Name
from bot.rules.shares import split
from bot.rules.tables import Chapter, Factor, Table
from bot.rules.text import bold, sentence
from bot.rulesets.middenhjem.battle.field.line import line_of, names
from bot.rulesets.middenhjem.facts import BattleEnded
from bot.rulesets.middenhjem.lots import Percent, Span, draw, happens
from bot.rulesets.middenhjem.money import coins, nearest
from bot.rulesets.middenhjem.records.battle import Force
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.roster.pay import cost_of
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.troop_types import Troops
from bot.rulesets.middenhjem.veterans.tables import Phrases, rotated

SPOILS = "spoils"
"""The kind of the events that tell of them."""


class Spoils(Chapter):
    file = "spoils"

    coin: Span
    dropped: Factor
    gear_chance: Percent
    best_gear: Name
    hoards: Phrases
    finds: Phrases

    def tables(self) -> Iterable[Table]:
        yield Table(
            "Spoils",
            [
                f"With the setting spoils, a victory over a force brings {coins(self.coin[0])} to "
                f"{coins(self.coin[1])} for each TS of its fallen and captured, and {self.dropped} of that for "
                "those who run away. Allies split it by their TS.",
                f"{self.gear_chance}% of the time the worst-equipped fighter also finds equipment a grade better, "
                f"up to {self.best_gear} or to the enemy's own.",
            ],
        )


def battle_ended(game: Game, fact: BattleEnded) -> Iterator[str]:
    """Pay each company on the winning side. Mercs yield nothing, so two companies gain nothing by a show fight."""
    battle = fact.battle
    for side, own in enumerate(battle.sides) if settings_of(game).spoils else ():
        enemy = fact.last_stand.sides[1 - side]
        if not (own.company and battle.result(side) == "won" and (force := enemy.force or enemy.levy)):
            continue
        dropped = 0 if enemy.company else game.rules(Spoils).dropped  # a captain could order a levy to drop its gear
        standing = 1 if fact.captured == 1 - side else dropped
        yields = (one.ts * (standing if one.upright else 1) for one in line_of(game, enemy) if not one.company)
        if strength := sum(yields, Fraction(0)):
            yield from _share_coin(game, fact, side, nearest(strength * draw(game, game.rules(Spoils).coin)))
            if happens(game, game.rules(Spoils).gear_chance):
                yield from _find_gear(game, fact, side, force)


def _share_coin(game: Game, fact: BattleEnded, side: int, amount: int) -> Iterator[str]:
    own, foe = fact.battle.sides[side], names(game, fact.battle)[1 - side]
    hoard = rotated(game.rules(Spoils).hoards, fact.battle.id)[0]
    for company_id, share in split(amount, own.weights).items():
        company = game.get(Company, company_id)
        if share := min(share, limits.MONEY - company.treasury):
            game.book(company_id, share, f"Spoils from {foe}", kind=LedgerKind.INCOME)
            text = f"the spoils come to {bold(coins(share))}, {hoard}."
            game.tell(SPOILS, company_id, text)
            yield (
                f"The share of {company.name} in the spoils is {bold(coins(share))}." if own.allies else sentence(text)
            )


def _find_gear(game: Game, fact: BattleEnded, side: int, force: Force) -> Iterator[str]:
    rules, grades = game.rules(Spoils), list(game.rules(Troops).equipment)
    on_the_field = {rules.best_gear, *(unit.equipment for unit in force.units)}
    best = max((grades.index(grade) for grade in on_the_field if grade in grades), default=0)
    mercs = (game.get(Merc, number) for number in fact.last_stand.sides[side].fighters)
    wanting = {merc.id: grades.index(merc.equipment) for merc in mercs if merc.able and merc.equipment}
    if not wanting or (worst := min(wanting.values())) >= best:
        return
    before = game.get(Merc, game.dice.pick([number for number, grade in wanting.items() if grade == worst]))
    merc = game.put(before.but(equipment=grades[worst + 1]))
    upkeep = f", at {coins(cost_of(game, merc) - cost_of(game, before))} more an uke in upkeep" * merc.on_pay
    text = f"{merc.name} comes away with {rotated(rules.finds, fact.battle.id)[0]}: {merc.equipment} equipment{upkeep}."
    game.tell(SPOILS, merc.company, text, mercs=[merc.id])
    yield text
