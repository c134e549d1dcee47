"""Salaries, and payday."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from bot.actions import ledger
from bot.rules.digest import Digest
from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.report import Choice, offer
from bot.rules.tables import Chapter, Factor, Modifier, Price, Table
from bot.rules.text import bold, command, counted, dotted, signed
from bot.rulesets.traveller.calendar import calendar_of, weeks_until
from bot.rulesets.traveller.force.ranks import Ranks
from bot.rulesets.traveller.force.recruits import Recruits, serving
from bot.rulesets.traveller.records import DEAD, Company, Recruit
from bot.rulesets.traveller.words import cr, headcount, offered

Portion = Annotated[Factor, Field(le=1)]


class Scheme(Frozen):
    salary: Portion
    commander: Portion
    dm: Modifier

    def lines(self) -> list[str]:
        return [
            f"Recruits on the scheme get {bold(f'{float(self.salary):.0%}')} of their salary, and shares by rank.",
            f"At a payout, salaries and expenses come off the revenue. The commander keeps "
            f"{bold(f'{float(self.commander):.0%}')} of the rest, and the survivors on the scheme share what is left.",
            f"With the setting share_penalty on, recruiting checks have DM {bold(signed(self.dm))}.",
        ]


class Pay(Chapter):
    file = "pay"

    purse: Price
    shares: Scheme

    def tables(self) -> Iterable[Table]:
        yield Table("Share scheme", self.shares.lines())


class Salaries:
    """The tables that set a salary. A large force has few different terms, so each is worked out once."""

    def __init__(self, game: Game) -> None:
        self._traits = game.rules(Recruits).traits
        self._ranks = game.rules(Ranks)
        self._on_shares = game.rules(Pay).shares.salary
        self._known: dict[tuple[int, str, int, str, bool], int] = {}

    def of(self, recruit: Recruit) -> int:
        if recruit.forgoes_salary:
            return 0
        terms = recruit.base_salary, recruit.trait, recruit.pay_offer, recruit.rank, recruit.shares
        if terms not in self._known:
            self._known[terms] = self.on(*terms)
        return self._known[terms]

    def total(self, recruits: Iterable[Recruit]) -> int:
        return sum(map(self.of, recruits))

    def on(self, base: int, trait: str, pay_offer: int, rank: str | None, shares: bool) -> int:
        """A month's salary on these terms. With no rank, a new recruit's."""
        increase = (self._ranks.by_name[rank] if rank else self._ranks.ladder[0]).increase
        agreed = base * (self._traits[trait].salary if trait else 1) * Fraction(100 + pay_offer, 100)
        return int((agreed + increase) * (self._on_shares if shares else 1))

    def working(self, recruit: Recruit) -> str:
        if recruit.forgoes_salary:
            return "Forgoes a salary."
        increase = self._ranks.by_name[recruit.rank].increase
        return dotted(
            f"Base {cr(recruit.base_salary)}",
            recruit.trait and f"{recruit.trait} ×{float(self._traits[recruit.trait].salary):g}",
            offered(recruit.pay_offer),
            increase and f"{recruit.rank} +{cr(increase)}",
            recruit.shares and f"share scheme ×{float(self._on_shares):g}",
        )


def payroll_line(game: Game, company_id: int) -> str:
    return f"Payroll {bold(cr(Salaries(game).total(serving(game, company_id))))} a month"


def arrears(game: Game, company_id: int) -> int:
    """All that is overdue: to the serving, the discharged and next of kin."""
    return sum(recruit.arrears for recruit in game.of(Recruit, company_id))


def arrears_button(company: Company) -> Choice:
    return offer(f"Pay arrears: {company.name}", ledger.pay_arrears, company.id).repeatable()


def next_payday(game: Game) -> int:
    return calendar_of(game).end_of("month", game.minute)


def dues(game: Game, recruits: Iterable[Recruit], payday: int) -> list[tuple[Recruit, int]]:
    """What each earns in the month that ends at a payday: the discharged until they left, the dead to its end."""
    month, salaries = calendar_of(game).month, Salaries(game)
    start, earned = payday - month, []
    for recruit in recruits:
        left = payday if recruit.serving else recruit.left
        if left is not None and left >= start:
            served = (payday if recruit.status == DEAD else left) - max(start, recruit.signed)
            if due := salaries.of(recruit) * served // month:
                earned.append((recruit, due))
    return earned


def due_next(game: Game, recruits: Iterable[Recruit]) -> int:
    return sum(due for _, due in dues(game, recruits, next_payday(game)))


def payday(game: Game, company: Company, digest: Digest) -> None:
    """Next of kin come first, then the longest-serving. Each is paid in full or not at all."""
    owed = sorted(dues(game, game.of(Recruit, company.id), game.minute), key=lambda due: due[0].status != DEAD)
    if not owed:
        return
    met = ledger.affordable((due for _, due in owed), company.treasury)
    kin, living, unpaid = [], [], []
    for (recruit, due), covered in zip(owed, met, strict=True):
        if not covered:
            unpaid.append(game.put(recruit.but(arrears=recruit.arrears + due)))
        elif recruit.status == DEAD:
            kin.append((recruit, due))
        else:
            living.append(due)
    to_kin = sum(due for _, due in kin)
    game.book(company.id, -to_kin, f"To the next of kin of {headcount([dead for dead, _ in kin])}")
    left = game.book(company.id, -sum(living), f"Salaries of {counted(len(living), 'recruit')}")
    digest.tally(company, "salaries", sum(living), money=True)
    digest.tally(company, "next of kin", to_kin, money=True)
    digest.standing(("treasury", company.id), f"{bold(company.name)}: {cr(left)} left after payday")
    if unpaid:
        digest.decision(
            company,
            f"{headcount(unpaid)} went unpaid. Arrears: {cr(arrears(game, company.id))}.",
            arrears_button(company),
        )


def forecast(game: Game, company: Company) -> Iterator[str]:
    due, when = due_next(game, game.of(Recruit, company.id)), f"Payday in {weeks_until(game, next_payday(game))}"
    if not due:
        yield f"{when}: nothing is due."
    elif due > company.treasury:
        yield f"{when}: {bold(cr(due))}. ⚠️ The treasury is {bold(cr(due - company.treasury))} short."
    else:
        yield f"{when}: {bold(cr(due))}, which leaves {cr(company.treasury - due)}."
    if overdue := arrears(game, company.id):
        yield f"⚠️ Arrears of {bold(cr(overdue))} wait for {command('company pay')}."


def shortfalls(game: Game, until: int) -> Iterator[str]:
    """The companies that cannot meet a payday that comes by this minute."""
    if next_payday(game) <= until:
        for company in game.companies():
            if (short := due_next(game, game.of(Recruit, company.id)) - company.treasury) > 0:
                yield f"⚠️ {bold(company.name)}: {cr(short)} short for payday."
