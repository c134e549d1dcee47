"""How a contract ends: done, failed or abandoned."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor
from typing import NamedTuple

from bot.rules import limits
from bot.rules.events import EARNED, Weight
from bot.rules.game import Game
from bot.rules.records import LedgerKind
from bot.rules.shares import portions, split
from bot.rules.text import bold
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.facts import JobEnded, Result, announce
from bot.rulesets.middenhjem.jobs import fees, shares
from bot.rulesets.middenhjem.jobs.objectives import objective_of
from bot.rulesets.middenhjem.jobs.tables import Outcome
from bot.rulesets.middenhjem.loyalty import shifted
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.records.jobs import Contract
from bot.rulesets.middenhjem.travel import convoys
from bot.rulesets.middenhjem.whereabouts import job_of


class Reckoning(NamedTuple):
    """What a company got or lost as its contract ended. As text it is a phrase, which is empty if it lost nothing."""

    ended: JobEnded
    due: int  # what the fee or the forfeit would have been in full
    remarks: Sequence[str]  # from the systems
    partners: Sequence[str] = ()  # the same phrase for each company that had a share

    def __str__(self) -> str:
        money, phrases = bold(coins(abs(self.ended.money))), list(self.remarks)
        if self.ended.result == "done":
            cut = f" (cut from {coins(self.due)}, since a much smaller company did the work)"
            phrases.insert(0, f"a fee of {money}{cut * (self.ended.money < self.due)}")
        elif self.due:
            eased = f" (eased from {coins(self.due)}, to spare the next payday)"
            phrases.insert(0, f"a forfeit of {money}{eased * (-self.ended.money < self.due)}")
        own = ", and ".join(filter(None, (", ".join(phrases[:-1]), *phrases[-1:])))
        return "; ".join(filter(None, (own, *self.partners)))


class _Part(NamedTuple):
    """One company's part in how a contract ended."""

    ended: JobEnded
    due: int


def _parts(game: Game, contract: Contract, result: Result, earned: Fraction = Fraction(0)) -> list[_Part]:
    """Split the fee or the forfeit among the holder, which comes first, and the partners who were there."""
    job, weights = job_of(game, contract), shares.weights_of(game, contract, earned=True)
    if result == "done":
        dues, moneys = (split(floor(fee * earned), weights) for fee in (contract.fee, fees.fee_due(game, contract)))
    else:
        dues = split(fees.full_forfeit(job), weights)
        moneys = {company: -fees.eased(game, company, due) for company, due in dues.items()}
    return [
        _Part(JobEnded(job, contract.but(company=one), result, moneys[one], earned * portion, portion), dues[one])
        for one, portion in portions(weights).items()
    ]


def conclude(game: Game, contract: Contract, outcome: Outcome, *, quiet: bool = False) -> Reckoning:
    """End a contract as done or failed, and put its job away. A `quiet` one met no attack, and may earn less."""
    job = job_of(game, contract)
    for company in shares.weights_of(game, contract, earned=True) if outcome.loyalty else ():
        for merc in game.serving(company, Merc):
            game.put(shifted(merc, outcome.loyalty))
    if outcome.paid:
        parts = _parts(game, contract, "done", job.terms.quiet_pay if quiet else Fraction(1))
    else:
        parts = _parts(game, contract, "failed")
    _dissolve(game, contract)
    game.retire(job)
    what = f"finished “{job.name}”{', and met no attack' * quiet}" if outcome.paid else f"failed the job “{job.name}”"
    return _reckon_all(game, parts, what)


def abandon(game: Game, contract: Contract) -> Reckoning:
    """End a contract at its company's wish, for its forfeit."""
    job = job_of(game, contract)
    parts = _parts(game, contract, "abandoned")
    release(game, contract)
    return _reckon_all(game, parts, f"abandoned the job “{job.name}”")


def release(game: Game, contract: Contract) -> None:
    """End a contract at no cost. Its job goes back on the board, if another company could still do it."""
    job = fees.at_list_fee(job_of(game, contract))
    _dissolve(game, contract)
    if job.terms.reposted_for and contract.meeting == "ahead":
        game.put(job.but(state="posted", lapses=calendar_of(game).after(job.terms.reposted_for, game.minute)))
    elif job.locale and (job.deadline is None or job.deadline > game.minute):
        game.put(job.but(state="posted"))
    else:
        game.retire(job)


def _dissolve(game: Game, contract: Contract) -> None:
    job = job_of(game, contract)
    objective_of(job).wind_up(game, job, contract)
    for share in shares.shares_in(game, contract):
        game.drop(share)
        partner = game.get(Company, share.company)
        if not share.was_there:
            text = f"“{job.name}” has ended. The company was not there, and has no share."
            game.tell(shares.SHARED, partner.id, text)
        if partner.lieutenant == "everything":  # it followed for the job's sake
            convoys.leave_leader(game, partner.id)
    game.drop(contract)


def _reckon_all(game: Game, parts: Sequence[_Part], what: str) -> Reckoning:
    holder, *others = (_reckon(game, ended, due, what) for ended, due in parts)
    named = (f"for {bold(game.get(Company, one.ended.contract.company).name)}, {one}" for one in others if str(one))
    return holder._replace(partners=list(named))


def _reckon(game: Game, ended: JobEnded, due: int, what: str) -> Reckoning:
    """Book the money, let the systems hear of the end, and record it as an event."""
    company, done = game.get(Company, ended.contract.company), ended.result == "done"
    game.put(company.but(arrived=game.minute))
    if done:
        fee = min(ended.money, limits.MONEY - company.treasury)
        game.book(company.id, fee, f"Fee: {ended.job.name}", kind=LedgerKind.INCOME)
    else:
        game.book(company.id, ended.money, f"Forfeit: {ended.job.name}")
    first = len(game.events)
    reckoning = Reckoning(ended, due, announce(game, ended))
    text = f"{what}: {reckoning}." if str(reckoning) else f"{what}."
    game.tell(EARNED if done else "failed", company.id, text, Weight.DEED)
    game.events.insert(first, game.events.pop())  # the end is told before what followed from it
    return reckoning
