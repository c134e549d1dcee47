"""How a contract ends: done, failed or abandoned."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor
from typing import NamedTuple

from bot.rules import limits
from bot.rules.events import EARNED, Weight
from bot.rules.game import Game
from bot.rules.records import LedgerKind
from bot.rules.text import bold
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.facts import JobEnded, announce
from bot.rulesets.middenhjem.jobs import fees
from bot.rulesets.middenhjem.jobs.objectives import objective_of
from bot.rulesets.middenhjem.jobs.tables import Outcome
from bot.rulesets.middenhjem.loyalty import shifted
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.records.jobs import Contract
from bot.rulesets.middenhjem.whereabouts import job_of


class Reckoning(NamedTuple):
    """What a company got or lost as its contract ended. As text it is a phrase, which is empty if it lost nothing."""

    ended: JobEnded
    remarks: Sequence[str]  # from the systems

    def __str__(self) -> str:
        money, phrases = bold(coins(abs(self.ended.money))), list(self.remarks)
        if self.ended.result == "done":
            agreed = floor(self.ended.contract.fee * self.ended.share)
            cut = f" (cut from {coins(agreed)}, since a much smaller company did the work)"
            phrases.insert(0, f"a fee of {money}{cut * (self.ended.money < agreed)}")
        elif due := fees.full_forfeit(self.ended.job):
            eased = f" (eased from {coins(due)}, to spare the next payday)"
            phrases.insert(0, f"a forfeit of {money}{eased * (-self.ended.money < due)}")
        return ", and ".join(filter(None, (", ".join(phrases[:-1]), *phrases[-1:])))


def conclude(game: Game, contract: Contract, outcome: Outcome, *, quiet: bool = False) -> Reckoning:
    """End a contract as done or failed, and put its job away. A `quiet` one met no attack, and may earn less."""
    job = job_of(game, contract)
    for merc in game.serving(contract.company, Merc) if outcome.loyalty else ():
        game.put(shifted(merc, outcome.loyalty))
    if outcome.paid:
        share = job.terms.quiet_pay if quiet else Fraction(1)
        ended = JobEnded(job, contract, "done", floor(fees.fee_due(game, contract) * share), share)
    else:
        ended = JobEnded(job, contract, "failed", -fees.forfeit_of(game, contract), Fraction(0))
    _dissolve(game, contract)
    game.retire(job)
    what = f"finished “{job.name}”{', and met no attack' * quiet}" if outcome.paid else f"failed the job “{job.name}”"
    return _reckon(game, ended, what)


def abandon(game: Game, contract: Contract) -> Reckoning:
    """End a contract at its company's wish, for its forfeit."""
    job = job_of(game, contract)
    ended = JobEnded(job, contract, "abandoned", -fees.forfeit_of(game, contract), Fraction(0))
    release(game, contract)
    return _reckon(game, ended, f"abandoned the job “{job.name}”")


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
    game.drop(contract)


def _reckon(game: Game, ended: JobEnded, what: str) -> Reckoning:
    """Book the money, let the systems hear of the end, and record it as an event."""
    company, done = game.get(Company, ended.contract.company), ended.result == "done"
    game.put(company.but(arrived=game.minute))
    if done:
        fee = min(ended.money, limits.MONEY - company.treasury)
        game.book(company.id, fee, f"Fee: {ended.job.name}", kind=LedgerKind.INCOME)
    else:
        game.book(company.id, ended.money, f"Forfeit: {ended.job.name}")
    first = len(game.events)
    reckoning = Reckoning(ended, announce(game, ended))
    text = f"{what}: {reckoning}." if str(reckoning) else f"{what}."
    game.tell(EARNED if done else "failed", company.id, text, Weight.DEED)
    game.events.insert(first, game.events.pop())  # the end is told before what followed from it
    return reckoning
