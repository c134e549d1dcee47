"""Salaries, and payday."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Annotated, Any

from pydantic import Field

from bot.actions import ledger, spending
from bot.rules.digest import Digest
from bot.rules.events import PAYDAY, Weight
from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.records import LedgerKind
from bot.rules.ruleset import ONCE, Dues, Expense
from bot.rules.tables import Chapter, Factor, Modifier, Price, Table
from bot.rules.text import bold, command, counted, dotted
from bot.rulesets.traveller.calendar import WEEK, calendar_of, weeks_until
from bot.rulesets.traveller.force.ranks import Ranks
from bot.rulesets.traveller.force.recruits import Recruits, serving
from bot.rulesets.traveller.records import DEAD, Company, Recruit
from bot.rulesets.traveller.words import as_dm, cr, headcount, offered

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
            f"With the setting share_penalty on, recruiting checks have {bold(as_dm(self.dm))}.",
        ]


class Pay(Chapter):
    file = "pay"

    purse: Price
    shares: Scheme

    def tables(self) -> Iterable[Table]:
        yield Table("Share scheme", self.shares.lines())


class Salaries:
    """Works out monthly salaries. A large force has few different terms, so each result is remembered."""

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
        """A month's salary on these terms. With no rank given, the lowest is used."""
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
    """All the pay that is overdue, whether to serving recruits, discharged ones or next of kin."""
    return sum(recruit.arrears for recruit in game.of(Recruit, company_id))


def next_payday(game: Game) -> int:
    return calendar_of(game).end_of("month", game.minute)


def _earned(salary: int, recruit: Recruit, start: int, until: int, month: int) -> int:
    """What a recruit earns from a month's `start` to `until`. Each salary counts for the weeks that they had it."""
    before = recruit.earned_before if recruit.terms_since > start else 0
    return before + salary * (until - max(start, recruit.signed, recruit.terms_since)) // month


def change_terms(game: Game, recruits: Iterable[Recruit], **changes: Any) -> list[Recruit]:
    """Change recruits' terms. A new salary applies from now on, and earlier weeks are paid at the old one."""
    month, salaries = calendar_of(game).month, Salaries(game)
    start, changed = next_payday(game) - month, []
    for old in recruits:
        new = old.but(**changes)
        if salaries.of(new) != salaries.of(old):
            so_far = _earned(salaries.of(old), old, start, game.minute, month)
            new = new.but(earned_before=so_far, terms_since=game.minute)
        changed.append(game.put(new))
    return changed


def dues(game: Game, recruits: Iterable[Recruit], payday: int, *, so_far: bool = False) -> list[tuple[Recruit, int]]:
    """What each recruit is owed for the month that ends at a payday.

    The discharged are paid until they left, and the dead until the month's end.
    With `so_far`, those who still serve count only until now.
    """
    month, salaries = calendar_of(game).month, Salaries(game)
    start, earned = payday - month, []
    for recruit in recruits:
        left = (game.minute if so_far else payday) if recruit.serving else recruit.left
        if left is not None and left >= start:
            until = payday if recruit.status == DEAD else left
            if due := _earned(salaries.of(recruit), recruit, start, until, month):
                earned.append((recruit, due))
    return earned


def accrued(game: Game, company_id: int) -> int:
    """The pay that is earned already this month, which the next payday takes even if everyone leaves."""
    return sum(due for _, due in dues(game, game.of(Recruit, company_id), next_payday(game), so_far=True))


def due_next(game: Game, recruits: Iterable[Recruit]) -> int:
    return sum(due for _, due in dues(game, recruits, next_payday(game)))


def next_dues(game: Game, company: Company) -> Dues:
    due = due_next(game, game.of(Recruit, company.id))
    text = f"Payday in {weeks_until(game, next_payday(game))} takes {cr(due)}"
    payroll = Salaries(game).total(serving(game, company.id))
    return Dues(due, text, "What is not paid becomes arrears.", payroll=payroll, period="a month")


def payday(game: Game, company: Company, digest: Digest) -> None:
    """Pay the month's salaries: next of kin first, then the longest-serving. Each is paid in full or not at all."""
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
    game.book(
        company.id, -to_kin, f"To the next of kin of {headcount([dead for dead, _ in kin])}", kind=LedgerKind.PAYDAY
    )
    left = game.book(company.id, -sum(living), f"Salaries of {counted(len(living), 'recruit')}", kind=LedgerKind.PAYDAY)
    digest.tally(company, "salaries", sum(living), money=True)
    digest.tally(company, "next of kin", to_kin, money=True)
    digest.standing(("treasury", company.id), f"{cr(left)} left after payday", company)
    short = f", and left {headcount(unpaid)} unpaid" if unpaid else ""
    game.tell(PAYDAY, company.id, f"paid {cr(to_kin + sum(living))} in salaries{short}.", Weight.ROUTINE)


def forecast(game: Game, company: Company) -> Iterator[str]:
    yield payday_line(game, company)
    if overdue := arrears(game, company.id):
        yield f"⚠️ Arrears of {bold(cr(overdue))} wait for {command('company pay')}."


def payday_line(game: Game, company: Company) -> str:
    due, when = due_next(game, game.of(Recruit, company.id)), f"Payday in {weeks_until(game, next_payday(game))}"
    if not due:
        return f"{when}: nothing is due."
    if due > company.treasury:
        return f"{when}: {bold(cr(due))}. ⚠️ The treasury is {bold(cr(due - company.treasury))} short."
    return f"{when}: {bold(cr(due))}, which leaves {cr(company.treasury - due)}."


def payday_is_near(game: Game) -> bool:
    return 2 * (next_payday(game) - game.minute) <= max(calendar_of(game).month, 2 * WEEK)


def shortfalls(game: Game, until: int) -> Iterator[str]:
    """A warning for each company that cannot meet payday, if payday comes by this minute."""
    if next_payday(game) <= until:
        for company in game.companies():
            if (short := -spending.spare(game, company.id)) > 0:
                yield f"⚠️ {bold(company.name)}: {cr(short)} short for payday."


def next_month(recruits: Iterable[Recruit]) -> list[Recruit]:
    """Recruits as they will be once those who are moving to or from the share scheme have moved."""
    return [recruit.but(shares=not recruit.shares) if recruit.changes_scheme else recruit for recruit in recruits]


def expenses(game: Game, company: Company) -> Iterator[Expense]:
    """The salaries to come, for a forecast: this month's, which may be for part of it, and then the full payroll."""
    payday, month = next_payday(game), calendar_of(game).month
    then = next_month(serving(game, company.id))
    first, payroll = due_next(game, game.of(Recruit, company.id)), Salaries(game).total(then)
    if first != payroll:
        yield Expense("Salaries", first, payday, ONCE)
        payday += month
    if payroll:
        yield Expense("Salaries", payroll, payday, month)
