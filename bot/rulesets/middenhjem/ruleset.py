"""Middenhjem, as shared code sees it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from bot.rules import fields, records
from bot.rules.digest import Digest
from bot.rules.fields import Field
from bot.rules.game import Game
from bot.rules.names import Suggestion, match
from bot.rules.records import Clock, Sheet
from bot.rules.report import Line, Report
from bot.rules.ruleset import Ruleset, Section
from bot.rules.text import bold, command
from bot.rulesets.middenhjem import cards, ticks
from bot.rulesets.middenhjem.calendar import Calendar, calendar_of
from bot.rulesets.middenhjem.jobs import notices
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.company import Candidate, Company, Merc
from bot.rulesets.middenhjem.records.jobs import Job
from bot.rulesets.middenhjem.records.places import Journey, Settlement
from bot.rulesets.middenhjem.rolls import IQ, Rolls
from bot.rulesets.middenhjem.roster import recruiting, traits
from bot.rulesets.middenhjem.roster.recruiting import Recruiting
from bot.rulesets.middenhjem.travel import baggage, journeys
from bot.rulesets.middenhjem.whereabouts import require_peace


class Middenhjem(Ruleset):
    key = "middenhjem"
    name = "Middenhjem"

    def money(self, amount: int) -> str:
        return coins(amount)

    def calendar(self, game: Game) -> Calendar:
        return calendar_of(game)

    def primer(self) -> Sequence[str]:
        return (
            f"{command('hire')} looks for mercs, once a half-uke. They are paid as each uke ends.",
            f"{command('job search')} and {command('job board')} find work, and {command('travel go')} marches to it.",
            f"{command('battle status')} is your desk in a fight, and {command('heal infirmary')} after one.",
            f"{command('company show')} always says what you could do next.",
        )

    def begin(self, game: Game) -> None:
        game.put(Clock(minute=calendar_of(game).opening))
        self.settle(game, game.rules(Recruiting).first_settlement)

    def purse(self, game: Game) -> int:
        return game.rules(Recruiting).purse

    def disbanded(self, game: Game, company: records.Company) -> Sequence[Line]:
        own = game.get(Company, company.id)
        require_peace(own, "disbanding")
        for job in [job for job in game.all(Job).values() if job.company == own.id]:
            notices.release(game, job)
        for kind in (Candidate, Journey, baggage.Baggage):
            for record in game.of(kind, own.id):
                game.drop(record)
        return ()

    def standing(self, game: Game, company: records.Company) -> Section:
        return cards.overview(game, game.get(Company, company.id))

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
        place = game.new(Settlement, name=name, size=game.rules(Recruiting).usual_size)
        for company in list(game.all(Company).values()):
            if company.id not in game.all(Journey) and match(name, [company.camp]):
                game.put(company.but(settlement=place.id, camp=""))
        return place

    def describe(self, game: Game, settlement: records.Settlement) -> str:
        return game.get(Settlement, settlement.id).size

    def move(self, game: Game, company: records.Company, settlement: records.Settlement) -> Sequence[Line]:
        own = game.get(Company, company.id)
        require_peace(own, "moving")
        lost = journeys.depart(game, own)
        journeys.arrive(game, own, settlement.name, settlement.id)
        return lost

    def roles(self, game: Game) -> Iterable[Suggestion]:
        return recruiting.roles(game)

    def hiring_skills(self, game: Game) -> Iterable[Suggestion]:
        return [Suggestion(IQ), *(Suggestion(*use) for use in game.rules(Recruiting).skills.items())]

    def hire(self, game: Game, company: records.Company, role: str, skill: str | None, modifier: int) -> Report:
        return recruiting.hire(game, game.get(Company, company.id), role, skill, modifier)

    def merc_fields(self, game: Game) -> Sequence[Field]:
        return traits.merc_fields(game)

    def enlist(
        self, game: Game, company: records.Company, role: str, name: str | None, values: Mapping[str, Any]
    ) -> Merc:
        return traits.enlist(game, game.get(Company, company.id), role, name, values)

    def edit(self, game: Game, merc: records.Merc, key: str, value: Any) -> None:
        traits.edit(game, game.get(Merc, merc.id), key, value)

    def dismiss(self, game: Game, merc: records.Merc) -> Sequence[Line]:
        require_peace(game.get(Company, merc.company), "dismissing")
        return super().dismiss(game, merc)

    def roster(self, game: Game, company: records.Company) -> Section:
        return cards.roster(game, game.get(Company, company.id))

    def merc_card(self, game: Game, merc: records.Merc) -> Section:
        return cards.merc_card(game, game.get(Merc, merc.id))

    def time_passed(self, game: Game, since: int, digest: Digest) -> None:
        ticks.time_passed(game, since, digest)

    def outlook(self, game: Game, company: records.Company) -> Iterable[Line]:
        return cards.outlook(game, game.get(Company, company.id))

    def warnings(self, game: Game, until: int) -> Iterable[Line]:
        return ticks.warnings(game, until)


RULESET = Middenhjem()
