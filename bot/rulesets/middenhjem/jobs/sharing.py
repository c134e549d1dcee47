"""The holder of a job shares it with an ally."""

from bot.actions import petitions
from bot.actions.access import find_company, require_captain
from bot.rules.action import action, call
from bot.rules.game import Game
from bot.rules.report import Choice, Refusal, Report, Tone, offer, report
from bot.rules.text import bold
from bot.rulesets.middenhjem.alliances import alliance_between
from bot.rulesets.middenhjem.jobs import cards, fees, rivals, shares
from bot.rulesets.middenhjem.meetings import fit_strength
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.allies import Share
from bot.rulesets.middenhjem.records.company import Candidate, Company
from bot.rulesets.middenhjem.records.jobs import Contract
from bot.rulesets.middenhjem.travel import following
from bot.rulesets.middenhjem.whereabouts import (
    company_of,
    contract_of,
    does,
    is_marching,
    job_of,
    offers_to,
    require_free,
    shared_by,
)


def _add(game: Game, holder: Company, ally: Company, job: int) -> Contract:
    """Give an ally a share in the holder's contract, by the TS that each has now, or refuse."""
    contract = contract_of(game, holder.id)
    if not contract or contract.job != job:
        raise Refusal(f"{bold(holder.name)} no longer holds that job.")
    if not alliance_between(game, holder.id, ally.id):
        raise Refusal(f"Only an ally can have a share, and {bold(ally.name)} is none.")
    if contract in shared_by(game, ally.id):
        raise Refusal(f"{bold(ally.name)} has a share in that job already.")
    if contract.reported:
        raise Refusal("That job is at its end, and there is no work left to share.")
    for company in (holder, ally):
        require_free(game, company, "sharing a job")
    if conflict := rivals.conflict(game, ally, job_of(game, contract)):
        raise Refusal(conflict)
    if not (strength := fit_strength(game, ally)):
        raise Refusal(f"A share goes by TS, and {bold(ally.name)} has nobody fit to fight.")
    game.new(
        Share, company=ally.id, contract=contract.id, strength=strength, holder_strength=fit_strength(game, holder)
    )
    return contract


def button(game: Game, holder: Company, ally: Company) -> Choice | None:
    """The button that shares the holder's job with an ally, if it could."""
    contract = contract_of(game, holder.id)
    if not contract or game.objection(lambda: _add(game, holder, ally, contract.job)):
        return None
    return offer(f"Share the job with {ally.name}", share, contract.job, ally.id, holder.id)


@action("job.share", approvable=True)
def share(game: Game, job: int, ally: int, company: int) -> Report:
    """Offer an ally a share. Its captain must agree, since a share is a share of the forfeit too."""
    holder, partner = company_of(game, company), find_company(game, ally, Company)
    require_captain(game, holder)
    if not (game.caller.approved or game.gm or game.caller.id == partner.captain):
        return petitions.ask(
            game, _proposal(game, holder, partner, job), call(share, job, ally, company), partner, for_gms=False
        )
    contract = _add(game, holder, partner, job)
    shared = job_of(game, contract)
    game.tell(shares.SHARED, partner.id, f"took a share in “{shared.name}”, the job of {holder.name}.")
    follows = _would_follow(game, holder, partner)
    left_behind = following.begin(game, partner, holder) if follows else []
    return report(
        f"A job is shared: {shared.name}",
        cards.describe(game, shared),
        "The fee, any forfeit and the renown are split among those who are there for some of the work, or its battle.",
        f"{does(partner, 'follow')} {holder.name}, and both go at the slower pace." if follows else None,
        *left_behind,
        tone=Tone.GOOD,
        choices=[(way := following.button(game, partner, holder)) and way.primary()],
    )


def _would_follow(game: Game, holder: Company, partner: Company) -> bool:
    """Whether a share sets the partner to follow the holder: it does if the partner can, and has nothing else to do."""
    if contract_of(game, partner.id) or is_marching(game, partner) or offers_to(game, partner.id):
        return False
    return not game.of(Candidate, partner.id) and following.button(game, partner, holder) is not None


def _proposal(game: Game, holder: Company, partner: Company, job: int) -> str:
    text = ""
    with game.attempt(keep=False) as tried:
        contract = _add(game, holder, partner, job)
        shared, forfeit = job_of(game, contract), fees.full_forfeit(job_of(game, contract))
        stakes = f"a fee of {coins(contract.fee)}" + (f", a forfeit of {coins(forfeit)}" if forfeit else "")
        split = shares.split_line(game, contract).removeprefix("Shared: ").removesuffix(".")
        text = f"share the job “{shared.name}” ({stakes}): {split}"
        text += f", with {partner.name} following the march" if _would_follow(game, holder, partner) else ""
    if tried.refusal:
        raise tried.refusal
    return text


def after_parting(game: Game, first: Company, second: Company) -> list[str]:
    """End the shares between two companies that part, and return a line on each. One that has been earned is kept."""
    lines = []
    for holder, partner in (first, second), (second, first):
        for one in game.of(Share, partner.id):
            if (contract := game.get(Contract, one.contract)).company == holder.id:
                if not one.was_there:
                    game.drop(one)
                keeps = "was there, and keeps" if one.was_there else "loses"
                lines.append(f"{bold(partner.name)} {keeps} its share in “{job_of(game, contract).name}”.")
    return lines
