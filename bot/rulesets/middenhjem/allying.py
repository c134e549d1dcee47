"""Asking for an alliance and ending one, and what waits on a company for an ally's sake."""

from collections.abc import Iterator

from bot.actions import petitions
from bot.actions.access import find_company, require_captain
from bot.rules.action import ACTIONS, ANSWER, action, call
from bot.rules.events import Weight
from bot.rules.game import Actor, Game
from bot.rules.matters import Matter, Urgency
from bot.rules.names import Ref, match
from bot.rules.records import Petition
from bot.rules.report import MENU, Choice, Option, Refusal, Report, Tone, offer, report, view
from bot.rules.text import bold, dotted
from bot.rulesets.middenhjem.alliances import (
    alliance_between,
    alliances_of,
    allies_of,
    are_together,
    leader_of,
    require_alliance,
)
from bot.rulesets.middenhjem.jobs import contracts, rivals, shares, sharing
from bot.rulesets.middenhjem.records.allies import Alliance, Share
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.jobs import Contract
from bot.rulesets.middenhjem.records.places import Journey
from bot.rulesets.middenhjem.travel import following
from bot.rulesets.middenhjem.whereabouts import (
    company_of,
    contract_of,
    does,
    is_marching,
    job_of,
    place_of,
    require_no_battle,
    shared_by,
    site_of,
)

ALLIED = "allied"
"""The kind of the events that tell of an alliance's beginning and end."""

TERMS = (
    "Allies in one place fight as one side, under the captain whose company was engaged.",
    "Each keeps its own Risk, wounds and pay. An ally can follow the other's march, or share its job.",
)


def button(game: Game, company: Company) -> Choice | None:
    """The button of a company's card, if there is anyone to be allied with."""
    return offer("Allies…", show, company.id).repeatable() if len(game.companies()) > 1 else None


def _state(game: Game, own: Company, alliance: Alliance) -> str:
    ally = game.get(Company, alliance.other(own.id))
    elsewhere = f"{'on' if ally.id in game.all(Journey) else 'at'} {place_of(game, ally)}"
    where = "with you" if are_together(game, own, ally) else elsewhere
    marches = {own.id: "you follow its march", ally.id: "it follows your march"}.get(alliance.follower or 0)
    return dotted(bold(ally.name), where, marches)


def describe(game: Game, company: Company) -> Iterator[str]:
    """A line on each of a company's allies, and on each job in which it has a share."""
    for alliance in alliances_of(game, company.id):
        yield f"Ally: {_state(game, company, alliance)}"
    for contract in shared_by(game, company.id):
        yield f"{bold(job_of(game, contract).name)}. {shares.split_line(game, contract)}"


def _with_an_ally(game: Game, own: Company, ally: Company) -> Iterator[Choice | None]:
    """The buttons for what a company could do with one ally now."""
    yield following.stop_button(game, own, ally) or following.button(game, own, ally)
    yield sharing.button(game, own, ally)


@action("allies.show")
def show(game: Game, company: int) -> Report:
    own = company_of(game, company)
    allies, leads = allies_of(game, own.id), game.gm or game.caller.id == own.captain
    strangers = [one for one in game.companies(Company) if one.id != own.id and one not in allies]

    def menu(label: str, companies: list[Company], *, part: bool) -> Choice | None:
        options = [Option(label=one.name, value=f"#{one.id}") for one in companies[:MENU]]
        return offer(label, ally, ANSWER, part, own.id).menu(options) if options and leads else None

    return view(
        f"{own.name}: allies",
        *list(describe(game, own)) or ["You have no allies."],
        *TERMS,
        choices=[
            *(choice for one in allies for choice in _with_an_ally(game, own, one)),
            menu("Ask for an alliance with…", strangers, part=False),
            menu("Part from…", allies, part=True),
        ],
    )


@action("company.ally", approvable=True)
def ally(game: Game, other: Ref, part: bool = False, company: int | None = None) -> Report:
    """Ask another company's captain for an alliance, or end one. A GM, or the captain of both, need not ask."""
    own, theirs = company_of(game, company), find_company(game, other, Company)
    require_captain(game, own)
    if own.id == theirs.id:
        raise Refusal(f"You act for {bold(own.name)}. Name the other company.")
    if part:
        return _part(game, own, theirs)
    if alliance_between(game, own.id, theirs.id):
        raise Refusal(f"{bold(own.name)} and {bold(theirs.name)} are allies already.")
    for one in (own, theirs):
        require_no_battle(game, one, "new alliance")
    rivals.require_no_rivalry(game, own, theirs)
    if not (game.caller.approved or game.gm or game.caller.id == theirs.captain):
        text = (
            f"ally {bold(own.name)} with {bold(theirs.name)}, so that they fight as one side when they stand together"
        )
        return petitions.ask(game, text, call(ally, theirs.id, company=own.id), theirs, for_gms=False)
    game.new(Alliance, companies=(own.id, theirs.id))
    game.tell(ALLIED, own.id, f"allied with {theirs.name}.", Weight.DEED)
    game.tell(ALLIED, theirs.id, f"allied with {own.name}.")
    return report(
        f"{own.name} and {theirs.name} are allies",
        *TERMS,
        tone=Tone.GOOD,
        choices=[*_with_an_ally(game, own, theirs), *_with_an_ally(game, theirs, own)],
    )


def _part(game: Game, own: Company, other: Company) -> Report:
    alliance = require_alliance(game, own, other)
    require_no_battle(game, own, "parting")
    game.drop(alliance)
    game.tell(ALLIED, own.id, f"parted from {other.name}.", Weight.DEED)
    game.tell(ALLIED, other.id, f"no longer allied with {own.name}.")
    news = sharing.after_parting(game, own, other)
    return report(
        f"{does(own, 'part')} from {other.name}", "Each now marches and fights alone.", *news, tone=Tone.WARNING
    )


def answer_requests(game: Game, company: Company) -> None:
    """Answer other captains as a lieutenant, who takes a share if the company has no job, but makes no alliance.

    An alliance puts the company's mercs in another's battles, and that is for its captain to decide.
    """
    for asked in [one for one in game.all(Petition).values() if one.company == company.id and not one.for_gms]:
        wanted = getattr(ACTIONS.get(asked.call.action), "function", None)
        if wanted is sharing.share and not contract_of(game, company.id):
            with game.attempt() as tried, game.acting_as(Actor.of(company)):
                petitions.answer(game, asked.id, allow=True)
            if not tried.refusal:
                continue
        if wanted in (ally, sharing.share):
            game.drop(asked)
            why = "Only the captain or a GM makes an alliance" if wanted is ally else "The company is not free for it"
            game.tell("refused", company.id, f"the lieutenant refuses a request to {asked.text}. {why}.")


def dissolve_all(game: Game, company: Company) -> None:
    """End the alliances of a company that disbands, its shares in allies' jobs, and their shares in its own."""
    for share in game.of(Share, company.id):
        game.drop(share)
    for contract in game.of(Contract, company.id):
        text = f"its share in “{job_of(game, contract).name}” ends unpaid, since {company.name} has disbanded."
        for share in shares.shares_in(game, contract):
            game.drop(share)
            game.tell(shares.SHARED, share.company, text)
    for alliance in alliances_of(game, company.id):
        game.drop(alliance)
        game.tell(ALLIED, alliance.other(company.id), f"no longer allied with {company.name}, which has disbanded.")


def next_move(game: Game, company: Company) -> list[Matter]:
    """What a company with no job of its own should do, if it follows an ally or has a share in an ally's job."""
    if contract_of(game, company.id):
        return []
    if leader := leader_of(game, company.id):
        stop = offer(f"Stop following {leader.name}", following.unfollow, leader.id, company.id)
        return [Matter("following", company.id, Urgency.OPEN, f"following {bold(leader.name)}.", [stop])]
    shared = (one for one in shared_by(game, company.id) if alliance_between(game, company.id, one.company))
    contract = next((one for one in shared if not one.reported), None)
    return [_with_a_share(game, company, contract)] if contract else []


def _with_a_share(game: Game, company: Company, contract: Contract) -> Matter:
    """The matter of a partner that is not following the holder: it should, or else it should march to the site."""
    holder, job = game.get(Company, contract.company), job_of(game, contract)
    site, way = site_of(game, job), following.button(game, company, holder)
    march = None if way or is_marching(game, company) else contracts.march_to(game, company, site)
    way = march.button if march else way
    return Matter(
        key=f"share:{contract.id}:{company.arrived}",
        company=company.id,
        urgency=Urgency.DUE if way and not match(site, [place_of(game, company)]) else Urgency.OPEN,
        text=f"with a share in “{job.name}” at {bold(site)}. It counts only if you are there with {holder.name}.",
        choices=[way] if way else [],
        advice=None if march and not march.sensible else way,
    )
