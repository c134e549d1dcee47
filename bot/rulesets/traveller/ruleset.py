"""Traveller, as shared code sees it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from bot.actions import maps, mercs
from bot.rules.digest import Digest
from bot.rules.fields import Field
from bot.rules.game import Game
from bot.rules.matters import Matter
from bot.rules.names import Suggestion, match
from bot.rules.records import LedgerLine, Sheet
from bot.rules.report import Line, Refusal, Report, offer, part
from bot.rules.ruleset import Dues, Expense, Ruleset, Section, Words
from bot.rules.text import bold, command
from bot.rulesets.traveller import hex_map, matters, recruiting, settling, signing, star_map, tickets
from bot.rulesets.traveller.calendar import Calendar, calendar_of
from bot.rulesets.traveller.force import accounts, casualties, pay, payouts, personnel, recruits, roster, scheme
from bot.rulesets.traveller.passage import is_in_jump
from bot.rulesets.traveller.records import DISCHARGED, Company, Recruit, World
from bot.rulesets.traveller.uwp import read_bases, read_uwp
from bot.rulesets.traveller.words import cr
from bot.rulesets.traveller.worlds import Worlds, world_of


class Traveller(Ruleset[Company, Recruit, World]):
    key = "traveller"
    name = "Traveller"
    words = Words(merc="recruit", mercs="recruits", settlement="world", charting="traveller world")
    has_payouts = True
    currency = ("Cr", "Crs", "credit", "credits", "cred", "creds")

    def money(self, amount: int) -> str:
        return cr(amount)

    def calendar(self, game: Game) -> Calendar:
        return calendar_of(game)

    def primer(self) -> Sequence[str]:
        return (
            f"Set your Admin, Int and Soc with {command('sheet set')}.",
            f"{command('traveller worlds')} shows where to recruit, and {command('traveller goto')} takes you there.",
            f"{command('traveller recruit')} makes an Admin check, and the first opens a drive of some weeks. "
            f"When it ends, {command('traveller sign')} those found.",
            f"{command('traveller promote')} gives ranks, and {command('traveller train')} skills.",
            f"Salaries are paid as each month ends. "
            f"{command('traveller scheme')} offers shares of the profit for a lower salary.",
            f"A GM adds worlds with {command('traveller world')} or {command('traveller sector')}, "
            f"offers a job with {command('traveller ticket')}, "
            f"and pays for any other with {command('traveller payout')}.",
        )

    def begin(self, game: Game) -> None:
        self.settle(game, game.rules(Worlds).first_world)

    def purse(self, game: Game) -> int:
        return game.rules(pay.Pay).purse

    def disbanded(self, game: Game, company: Company) -> Sequence[Line]:
        return [*signing.forfeit(game, company.id), *tickets.disbanded(game, company.id)]

    def booked(self, game: Game, line: LedgerLine) -> None:
        accounts.booked(game, line)

    def standing(self, game: Game, company: Company) -> Section:
        drives = list(recruiting.drive_lines(game, company.id)) or ["No drive is under way."]
        has_ticket = tickets.held_by(game, company.id) is not None
        return Section(
            [
                part(*tickets.outlook(game, company), heading="Ticket" if has_ticket else "Passage"),
                part(*casualties.wounded_lines(game, company.id), heading="Casualties"),
                part(*drives, f"New recruits sign on {scheme.terms(company.shares)}.", heading="Recruiting"),
                part(
                    pay.payroll_line(game, company.id),
                    pay.payday_line(game, company),
                    *scheme.standing(game, company),
                    *payouts.standing(game, company),
                    heading="Money",
                ),
            ],
            [
                mercs.roster_button(company.id),
                offer("Ticket", settling.show, company.id).repeatable() if has_ticket else None,
                offer("Drives", recruiting.drives, company.id).repeatable(),
                offer("Share scheme", scheme.choose_scheme, company=company.id).repeatable(),
                offer("Worlds", star_map.show_worlds).repeatable(),
                offer("Map", maps.show).repeatable(),
                recruiting.check_menu(game, company),
            ],
        )

    def stats(self, game: Game) -> Sequence[Field]:
        return recruiting.stat_fields()

    def sheet_lines(self, game: Game, sheet: Sheet) -> Iterable[Line]:
        return recruiting.sheet_lines(game, sheet)

    def settlement_fields(self, game: Game) -> Sequence[Field]:
        return [Field("UWP", read_uwp), Field("Bases", read_bases)]

    def settle(self, game: Game, name: str) -> World:
        return star_map.add_world(game, name)

    def describe(self, game: Game, settlement: World) -> str:
        return game.rules(Worlds).describe(settlement)

    def whereabouts(self, game: Game, company: Company) -> str:
        if is_in_jump(game, company):
            return f"In jump to {bold(world_of(game, company).name)}"
        return super().whereabouts(game, company)

    def unsettle(self, game: Game, settlement: World) -> Sequence[Line]:
        return tickets.world_removed(game, settlement.id)

    def are_together(self, game: Game, first: Company, second: Company) -> bool:
        return super().are_together(game, first, second) and not (is_in_jump(game, first) or is_in_jump(game, second))

    def map(self, game: Game) -> Report:
        return hex_map.map_card(game)

    def move(self, game: Game, company: Company, settlement: World) -> Sequence[Line]:
        return star_map.move(game, company, settlement)

    def roles(self, game: Game) -> Iterable[Suggestion]:
        return recruits.roles(game)

    def hire(self, game: Game, company: Company, role: str, skill: str | None, modifier: int) -> Report:
        if skill and not match(skill, [recruiting.ADMIN]):
            raise Refusal("Recruiting is always an Admin check, with the better of Int and Soc. Leave out the skill.")
        return recruiting.recruit(game, role, modifier=modifier, company=company.id)

    def merc_fields(self, game: Game) -> Sequence[Field]:
        return recruits.recruit_fields(game)

    def enlist(self, game: Game, company: Company, role: str, name: str | None, values: Mapping[str, Any]) -> Recruit:
        return recruits.enlist(game, company, role, name, values)

    def edit(self, game: Game, merc: Recruit, key: str, value: Any) -> None:
        personnel.edit(game, merc, key, value)

    def dismiss(self, game: Game, merc: Recruit) -> Sequence[Line]:
        return personnel.leave(game, [merc], DISCHARGED)

    def roster(self, game: Game, company: Company) -> Section:
        return roster.by_type_and_rank(game, company)

    def merc_card(self, game: Game, merc: Recruit) -> Section:
        return roster.card(game, merc)

    def time_passed(self, game: Game, since: int, digest: Digest) -> None:
        months, into_month = divmod(game.minute, calendar_of(game).month)
        if not into_month:
            digest.milestone(f"Month {months} ends: payday.")
        for company in game.companies(Company):
            signing.week_ends(game, company, digest)
            tickets.week_ends(game, company, digest)
            casualties.week_ends(game, company, digest)
            if not into_month:
                pay.payday(game, company, digest)
                scheme.month_begins(game, company, digest)

    def outlook(self, game: Game, company: Company) -> Iterable[Line]:
        return [
            *tickets.outlook(game, company),
            *casualties.wounded_lines(game, company.id),
            *recruiting.drive_lines(game, company.id),
            *pay.forecast(game, company),
        ]

    def matters(self, game: Game, company: Company) -> Iterable[Matter]:
        return matters.of_company(game, company)

    def timed_matters(self, game: Game, company: Company) -> Iterable[Matter]:
        return matters.pressing(game, company)

    def dues(self, game: Game, company: Company) -> Dues:
        return pay.next_dues(game, company)

    def expenses(self, game: Game, company: Company) -> Iterable[Expense]:
        return pay.expenses(game, company)

    def warnings(self, game: Game, until: int) -> Iterable[Line]:
        """Warn of a short payday or of applicants who would leave, if a long tick reaches them before a matter does."""
        short = () if pay.payday_is_near(game) else pay.shortfalls(game, until)
        return [*short, *signing.leaving_by(game, until)]


RULESET = Traveller()
