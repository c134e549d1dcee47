"""Middenhjem, as shared code sees it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from bot.rules import fields, records
from bot.rules.digest import Digest
from bot.rules.fields import Field
from bot.rules.game import Game
from bot.rules.middenhjem import pay, recruiting
from bot.rules.middenhjem.calendar import Calendar, calendar_of
from bot.rules.middenhjem.records import Company, Merc, Settlement
from bot.rules.middenhjem.recruiting import Recruiting
from bot.rules.middenhjem.rolls import IQ, Rolls
from bot.rules.middenhjem.troops import Troops, coins
from bot.rules.names import Suggestion
from bot.rules.records import Clock, Sheet
from bot.rules.report import Line, Refusal, Report
from bot.rules.ruleset import Ruleset, Section
from bot.rules.text import bold, command, dotted


class Middenhjem(Ruleset):
    key = "middenhjem"
    name = "Middenhjem"

    def money(self, amount: int) -> str:
        return coins(amount)

    def calendar(self, game: Game) -> Calendar:
        return calendar_of(game)

    def primer(self) -> Sequence[str]:
        return (f"{command('hire')} searches for mercs.",)

    def begin(self, game: Game) -> None:
        game.put(Clock(minute=calendar_of(game).opening))
        self.settle(game, game.rules(Recruiting).first_settlement)

    def purse(self, game: Game) -> int:
        return game.rules(Recruiting).purse

    def standing(self, game: Game, company: records.Company) -> Section:
        return Section(self.outlook(game, company))

    def stats(self, game: Game) -> Sequence[Field]:
        return [fields.number(skill, 1, 40) for skill in (IQ, *game.rules(Rolls).defaults)]

    def sheet_lines(self, game: Game, sheet: Sheet) -> Iterable[Line]:
        rolls = game.rules(Rolls)
        for skill in (IQ, *rolls.defaults):
            level = rolls.level(sheet, skill)
            yield f"{skill} {bold(level)}" if skill in sheet.stats else f"{skill} {level} (default)"

    def settlement_fields(self, game: Game) -> Sequence[Field]:
        return [fields.one_of("Size", game.rules(Recruiting).sizes)]

    def settle(self, game: Game, name: str) -> Settlement:
        return game.new(Settlement, name=name, size=game.rules(Recruiting).usual_size)

    def describe(self, game: Game, settlement: records.Settlement) -> str:
        return game.get(Settlement, settlement.id).size

    def move(self, game: Game, company: records.Company, settlement: records.Settlement) -> Sequence[Line]:
        recruiting.lapse(game, company.id)
        game.put(company.but(settlement=settlement.id))
        return ()

    def roles(self, game: Game) -> Iterable[Suggestion]:
        return recruiting.roles(game)

    def hiring_skills(self, game: Game) -> Iterable[Suggestion]:
        return [Suggestion(IQ), *(Suggestion(*use) for use in game.rules(Recruiting).skills.items())]

    def hire(self, game: Game, company: records.Company, role: str, skill: str | None, modifier: int) -> Report:
        return recruiting.hire(game, game.get(Company, company.id), role, skill, modifier)

    def merc_fields(self, game: Game) -> Sequence[Field]:
        troops = game.rules(Troops)
        return [
            fields.one_of("Training", troops.training),
            fields.one_of("Equipment", troops.equipment),
            fields.number("Skill", 1, 40),
            fields.number("HT", 1, 40),
            fields.number("HP", 1, 1000),
            fields.number("Loyalty", -100, 100),
            fields.one_of("Race", troops.races),
            fields.switch("NPC"),
            fields.some_of("Classes", troops.classes),
            fields.some_of("Features", troops.terrains),
        ]

    def enlist(
        self, game: Game, company: records.Company, role: str, name: str | None, values: Mapping[str, Any]
    ) -> Merc:
        if not (known := recruiting.known_role(game, role)):
            raise Refusal(recruiting.unknown_role(game, role))
        return recruiting.enlist(game, game.get(Company, company.id), known, name, values)

    def roster(self, game: Game, company: records.Company) -> Section:
        costs = pay.payroll(game, company.id)
        lines = [f"{bold(m.name)} {dotted(m.role, coins(costs.get(m.id, 0)))}" for m in game.serving(company.id)]
        return Section([f"Payroll {bold(coins(sum(costs.values())))} an uke", *lines])

    def merc_card(self, game: Game, merc: records.Merc) -> Section:
        return Section([recruiting.quality(game.get(Merc, merc.id))])

    def time_passed(self, game: Game, since: int, digest: Digest) -> None:
        calendar = calendar_of(game)
        if game.minute % calendar.half_uke == 0:
            digest.milestone("A half-uke ends: searches are open again.")
            for company in game.companies():
                recruiting.lapse(game, company.id)
                game.put(game.get(Company, company.id).but(searches=0))
        if game.minute % calendar.uke == 0:
            for company in game.companies():
                pay.payday(game, game.get(Company, company.id), digest)

    def outlook(self, game: Game, company: records.Company) -> Iterable[Line]:
        return pay.forecast(game, game.get(Company, company.id))


RULESET = Middenhjem()
