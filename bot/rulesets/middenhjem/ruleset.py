"""Middenhjem, as shared code sees it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from bot.rules import fields
from bot.rules.digest import Digest
from bot.rules.events import EARNED
from bot.rules.fields import Field
from bot.rules.game import Game
from bot.rules.matters import Matter
from bot.rules.names import Suggestion, match
from bot.rules.records import Clock, LedgerLine, Sheet
from bot.rules.report import Body, Choice, Line, Report
from bot.rules.ruleset import Dues, Expense, Ruleset, Section
from bot.rules.text import command
from bot.rulesets.middenhjem import (
    alliances,
    allying,
    budget,
    cards,
    company_menus,
    map_removals,
    matters,
    purses,
    skills,
    systems,
    ticks,
)
from bot.rulesets.middenhjem.battle.steps.endings import ENDED
from bot.rulesets.middenhjem.calendar import DELUKE, UKE, Calendar, calendar_of
from bot.rulesets.middenhjem.facts import DelukeGoesOn, Message, StepBegins, announce
from bot.rulesets.middenhjem.jobs import outcomes
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.bands import Feud, RecentJobs
from bot.rulesets.middenhjem.records.battle import Captive
from bot.rulesets.middenhjem.records.company import Candidate, Company, Merc
from bot.rulesets.middenhjem.records.jobs import Contract, Job
from bot.rulesets.middenhjem.records.lords import Standing
from bot.rulesets.middenhjem.records.places import Journey, Settlement
from bot.rulesets.middenhjem.rolls import IQ, Rolls
from bot.rulesets.middenhjem.roster import pay, recruiting, roles, traits
from bot.rulesets.middenhjem.roster.recruiting import Recruiting
from bot.rulesets.middenhjem.saga import cards as saga_cards
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.travel import baggage, convoys, journeys
from bot.rulesets.middenhjem.whereabouts import offers_to, require_no_battle
from bot.rulesets.middenhjem.world import favours, founding, maps, opening, story_effects

T = TypeVar("T")


class Middenhjem(Ruleset[Company, Merc, Settlement]):
    key = "middenhjem"
    name = "Middenhjem"
    teller = story_effects.Teller()
    summed_up = {
        ENDED: ("battle", "battles"),
        EARNED: ("fee earned", "fees earned"),
        "failed": ("job failed", "jobs failed"),
    }
    currency = ("₡", "coin", "coins")

    def money(self, amount: int) -> str:
        return coins(amount)

    def calendar(self, game: Game) -> Calendar:
        return calendar_of(game)

    def primer(self) -> Sequence[str]:
        return (
            f"{command('hire')} looks for mercs, once a half-uke. They are paid as each uke ends.",
            f"{command('job search')} and {command('job board')} find work, and {command('travel go')} marches to it.",
            f"{command('battle status')} is your desk in a fight, and {command('heal infirmary')} after one.",
            f"{command('troop join')} puts your character in the line, and {command('battle deed')} lets them act.",
            f"{command('company ally')} lets two companies march, fight and work together.",
            f"{command('map')} shows the ways, and {command('company show')} what you could do next.",
            f"Away for a while? See {command('company lieutenant')} and {command('company quarters')}.",
            f"{command('campaign world')} makes a living world, which needs no GM. It opens with a war between "
            f"two Jarls: {command('standings')} has the next battle, and who is first.",
        )

    def begin(self, game: Game) -> None:
        game.put(Clock(minute=calendar_of(game).opening))
        self.settle(game, game.rules(Recruiting).first_settlement)

    def opening_choices(self, game: Game) -> Iterable[Choice]:
        return [opening.button()]

    def come_alive(self, game: Game, saga: int | None = None) -> Report:
        return opening.come_alive(game, saga=saga)

    def proclamations(self, game: Game) -> Iterable[Report]:
        return saga_cards.proclamations(game)

    def founding(self, game: Game, name: str, settlement: str | None) -> Report | None:
        founding.check_founding(game)
        return founding.ask_background(game, name, settlement) if settings_of(game).backgrounds else None

    def check_joining(self, game: Game, player: int, *, invited: bool) -> None:
        founding.check_joining(game, player, invited=invited)

    def parted(self, game: Game, company: Company, player: int) -> None:
        founding.parted(game, company, player)

    def binds_sheets(self, game: Game) -> bool:
        return settings_of(game).fair_play

    def purse(self, game: Game) -> int:
        return game.rules(Recruiting).purse

    def disbanded(self, game: Game, company: Company) -> Sequence[Line]:
        debts = list(favours.wind_up(game, company.id))
        allying.dissolve_all(game, company)
        for contract in game.of(Contract, company.id):
            outcomes.release(game, contract)
        for job in offers_to(game, company.id):
            game.drop(job)
        for player in company.players:
            founding.parted(game, company, player)
        for kind in (Candidate, Captive, Journey, baggage.Baggage, Standing, Feud, RecentJobs):
            for record in game.of(kind, company.id):
                game.drop(record)
        return debts

    def standing(self, game: Game, company: Company) -> Section:
        return cards.overview(game, company)

    def more(self, game: Game, company: Company) -> Iterable[Choice]:
        return company_menus.behind_more()

    def stats(self, game: Game) -> Sequence[Field]:
        return [skills.field(skill) for skill in (IQ, *game.rules(Rolls).defaults)]

    def other_stat(self, game: Game, name: str) -> Field:
        return skills.field(name)

    def sheet_lines(self, game: Game, sheet: Sheet) -> Iterable[Line]:
        return skills.sheet_lines(game, sheet)

    def settlement_fields(self, game: Game) -> Sequence[Field]:
        return [fields.one_of("Size", game.rules(Recruiting).sizes)]

    def settle(self, game: Game, name: str) -> Settlement:
        place = game.new(Settlement, name=name, size=game.rules(Recruiting).usual_size)
        for company in list(game.all(Company).values()):
            if company.id not in game.all(Journey) and match(name, [company.camp]):
                game.put(company.but(settlement=place.id, camp=""))
        former = {old.id for old in game.all(Settlement).values() if old.removed and match(name, [old.name])}
        for merc in [merc for merc in game.all(Merc).values() if merc.left_at in former]:
            game.put(merc.but(left_at=place.id))
        for job in [job for job in game.all(Job).values() if job.settlement in former]:
            game.put(job.but(settlement=place.id))
        return place

    def unsettle(self, game: Game, settlement: Settlement) -> Sequence[Body]:
        return map_removals.remove_settlement(game, settlement)

    def map(self, game: Game) -> Report:
        return maps.show(game)

    def describe(self, game: Game, settlement: Settlement) -> str:
        return settlement.size

    def move(self, game: Game, company: Company, settlement: Settlement) -> Sequence[Line]:
        require_no_battle(game, company, "moving")
        lost = [*journeys.depart(game, company), *convoys.break_up(game, company.id)]
        journeys.arrive(game, company, settlement.name, settlement.id)
        return lost

    def roles(self, game: Game) -> Iterable[Suggestion]:
        return roles.roles(game)

    def hiring_skills(self, game: Game) -> Iterable[Suggestion]:
        return [Suggestion(IQ), *(Suggestion(*use) for use in game.rules(Recruiting).skills.items())]

    def hire(self, game: Game, company: Company, role: str, skill: str | None, modifier: int) -> Report:
        return recruiting.hire(game, company, role, skill, modifier)

    def merc_fields(self, game: Game) -> Sequence[Field]:
        return traits.merc_fields(game)

    def enlist(self, game: Game, company: Company, role: str, name: str | None, values: Mapping[str, Any]) -> Merc:
        return traits.enlist(game, company, role, name, values)

    def edit(self, game: Game, merc: Merc, key: str, value: Any) -> None:
        traits.edit(game, merc, key, value)

    def check_parting(self, game: Game, company: Company, doing: str) -> None:
        require_no_battle(game, company, doing)

    def roster(self, game: Game, company: Company) -> Section:
        return cards.roster(game, company)

    def merc_card(self, game: Game, merc: Merc) -> Section:
        return cards.merc_card(game, merc)

    def before_step(self, game: Game, digest: Digest) -> None:
        announce(game, StepBegins(digest))

    def after_defaults(self, game: Game, digest: Digest) -> None:
        digest.daily = settings_of(game).living_world
        announce(game, DelukeGoesOn(digest))

    def time_passed(self, game: Game, since: int, digest: Digest) -> None:
        digest.daily = settings_of(game).living_world
        ticks.time_passed(game, since, digest)

    def hear(self, game: Game, message: Message[T]) -> list[T]:
        """Pass a fact or a question to the systems. The lower layers reach this through `facts.ask`."""
        return systems.hear(game, message)

    def outlook(self, game: Game, company: Company) -> Iterable[Line]:
        return cards.outlook(game, company)

    def matters(self, game: Game, company: Company) -> Iterable[Matter]:
        return matters.matters(game, company)

    def timed_matters(self, game: Game, company: Company) -> Iterable[Matter]:
        return matters.timed(game, company)

    def dues(self, game: Game, company: Company) -> Dues:
        return budget.dues(game, company)

    def booked(self, game: Game, line: LedgerLine) -> None:
        purses.note_earnings(game, line)

    def are_together(self, game: Game, first: Company, second: Company) -> bool:
        return alliances.are_together(game, first, second)

    def gave(self, game: Game, company: int, amount: int, player: int | None) -> Sequence[Line]:
        return purses.gave(game, company, amount, player)

    def ledger(self, game: Game, company: Company) -> Section:
        return purses.in_the_ledger(game, company)

    def expenses(self, game: Game, company: Company) -> Iterable[Expense]:
        if company.quarters:
            return
        calendar = calendar_of(game)
        wages, rent = pay.wages(game, company.id), baggage.rent_of(game, company.id)
        for name, amount, unit in (("Payday", wages, UKE), ("Wagon rent", rent, DELUKE)):
            if amount:
                yield Expense(name, amount, calendar.end_of(unit, game.minute), calendar.lengths[unit])

    def warnings(self, game: Game, until: int) -> Iterable[Line]:
        return ticks.warnings(game, until)


RULESET = Middenhjem()
