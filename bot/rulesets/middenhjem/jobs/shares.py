"""Who has a share in a contract, and how large it is."""

from fractions import Fraction

from bot.rules.game import Game
from bot.rules.shares import portions
from bot.rules.text import listed, percent
from bot.rulesets.middenhjem.alliances import at_hand
from bot.rulesets.middenhjem.facts import BattleEnded
from bot.rulesets.middenhjem.meetings import fit_strength
from bot.rulesets.middenhjem.records.allies import Share
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.jobs import Contract
from bot.rulesets.middenhjem.whereabouts import at_goal, contract_of

SHARED = "shared"
"""The kind of the events that tell of a share's beginning and end."""


def shares_in(game: Game, contract: Contract) -> list[Share]:
    return [share for share in game.all(Share).values() if share.contract == contract.id]


def partners_of(game: Game, company_id: int) -> list[Company]:
    """Those with whom a company has shared its job."""
    contract = contract_of(game, company_id)
    return [game.get(Company, share.company) for share in shares_in(game, contract)] if contract else []


def _helping(game: Game, company: Company) -> list[Company]:
    partners = partners_of(game, company.id)
    return [ally for ally in at_hand(game, company) if ally in partners] if partners else []


def working_strength(game: Game, company: Company) -> Fraction:
    """The TS that is fit for a company's job: its own, and that of the partners who stand with it."""
    return sum((fit_strength(game, one) for one in (company, *_helping(game, company))), Fraction(0))


def weights_of(game: Game, contract: Contract, *, earned: bool) -> dict[int, Fraction]:
    """The TS by which a contract is split, the holder's first. With `earned`, only among those who were there."""
    shares = shares_in(game, contract)
    others = {share.company: share.strength for share in shares if share.was_there or not earned}
    return {contract.company: shares[0].holder_strength if others else Fraction(1)} | others


def split_line(game: Game, contract: Contract) -> str:
    """Say how a contract is split if all its partners come. It is empty for one that is not shared."""
    parts = portions(weights_of(game, contract, earned=False))
    named = (f"{game.get(Company, company).name} {percent(float(part))}" for company, part in parts.items())
    return f"Shared: {listed(named)}." if len(parts) > 1 else ""


def _mark_present(game: Game, contract: Contract, companies: set[int]) -> None:
    for share in shares_in(game, contract):
        if share.company in companies and not share.was_there:
            game.put(share.but(was_there=True))


def note_work(game: Game, contract: Contract) -> None:
    """Note which partners were there for a deluke of work."""
    _mark_present(game, contract, {ally.id for ally in _helping(game, game.get(Company, contract.company))})


def battle_ended(game: Game, fact: BattleEnded) -> None:
    """Note which partners stood beside a holder against its job's foe, or at its site."""
    for side in (side for side in fact.battle.sides if side.allies):
        for contract in filter(None, (contract_of(game, company) for company in side.companies)):
            if contract.meeting == "now" or at_goal(game, contract):
                _mark_present(game, contract, set(side.companies))
