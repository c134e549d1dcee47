"""What the muster asks of a company: to choose a side, and then to be there."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.rules.game import Game
from bot.rules.matters import Later, Matter, Urgency
from bot.rules.report import Choice, offer
from bot.rules.text import bold
from bot.rulesets.middenhjem.jobs import contracts, offers, prospects
from bot.rulesets.middenhjem.meetings import fit_strength
from bot.rulesets.middenhjem.records.battle import SIDES
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.saga import Front, Muster
from bot.rulesets.middenhjem.rolls import sheet_in
from bot.rulesets.middenhjem.saga import cards, musters, state, timing
from bot.rulesets.middenhjem.saga.state import jarl_of, name_of, tale_of
from bot.rulesets.middenhjem.saga.tables import SagaRules
from bot.rulesets.middenhjem.travel import marching
from bot.rulesets.middenhjem.travel.baggage import hindrance
from bot.rulesets.middenhjem.whereabouts import contract_of, is_marching


def around(game: Game, company: Company, work: Iterable[Matter]) -> Iterator[Matter]:
    """Yield the muster's matter, and then those of work. While the front calls, no work is advised."""
    front, tale = state.open_front(game), tale_of(game, company.id)
    if not front or tale.stays_out:
        yield from work
        return
    march = timing.march_time(game, company, front)
    spare = -1 if march is None else state.delukes_to(game, front) - march
    if not tale.muster:
        if game.serving(company.id):
            yield _unsigned(game, front, company) if spare >= 0 else _out_of_reach(game, front, company)
        yield from work
        return
    after = timing.after_the_job(game, company)
    is_due = spare <= game.rules(SagaRules).muster.spare and not (after and after.in_time)
    is_called = is_due and spare >= 0 and timing.can_leave_job(game, company, front)
    yield _signed(game, front, company, tale.muster, is_due=is_due, is_called=is_called, in_reach=spare >= 0)
    yield from (_put_off(matter) if is_called else matter for matter in work)


def _put_off(work: Matter) -> Matter:
    """A matter of work that can wait until after the battle. It advises nothing, and pings only if it presses."""
    return replace(work, advice=None, urgency=Urgency.OPEN if work.urgency is Urgency.DUE else work.urgency)


def _is_rival(game: Game, company: Company) -> bool:
    """Whether a company has a sheet of its own, or is one among others that a GM has left to its lieutenant."""
    is_left = company.lieutenant == "everything" and company.captain in game.charter.gms
    return (is_left and len(game.companies()) > 1) or bool(sheet_in(game, company, company.captain).company)


def _own_side(game: Game, company: Company) -> int | None:
    """The side that a lieutenant signs with. A GM's rival that has none takes the one with the weaker companies."""
    side = tale_of(game, company.id).side
    if side is not None or not _is_rival(game, company):
        return side
    others = game.companies(Company)
    sworn = [sum(fit_strength(game, c) for c in others if tale_of(game, c.id).side == one) for one in SIDES]
    return state.behind(game) if sworn[0] == sworn[1] else int(sworn[1] < sworn[0])


def _out_of_reach(game: Game, front: Front, company: Company) -> Matter:
    text = f"the battle at {bold(name_of(game, front))}, {musters.when(game, front)}, is too far off to join."
    return Matter(f"muster:{front.minute}", company.id, Urgency.OPEN, text, [cards.muster_button(company)])


def _unsigned(game: Game, front: Front, company: Company) -> Matter:
    def advice() -> Choice | None:
        side = _own_side(game, company)
        if side is None or not fit_strength(game, company) or timing.is_tied(game, company, front):
            return None
        return musters.sign_button(game, front, side, company)

    def choices() -> Iterator[Choice]:
        yield from (musters.sign_button(game, front, side, company) for side in SIDES)
        yield musters.out_button(game, front, company)
        yield cards.muster_button(company)

    def detail() -> Iterator[str]:
        yield musters.way_there(game, company, front)
        yield from cards.who_has_signed(game)
        if tale_of(game, company.id).side is None:
            yield cards.price_of_a_side(game)

    return Matter(
        key=f"muster:{front.minute}",
        company=company.id,
        urgency=Urgency.DUE,
        text=f"both Jarls are hiring for the battle at {bold(name_of(game, front))}, {musters.when(game, front)}.",
        teaser="Both Jarls are hiring.",
        detail=Later(detail),
        choices=Later(choices),
        advice=advice,
    )


def _has_no_work_here(game: Game, company: Company) -> bool:
    if company.settlement is None or contract_of(game, company.id):
        return False
    jobs = [job for job in offers.open_to(game, company) if not contracts.objection(game, company, job)]
    return not prospects.best(game, company, jobs)


def _signed(
    game: Game, front: Front, company: Company, muster: Muster, *, is_due: bool, is_called: bool, in_reach: bool
) -> Matter:
    """The matter of a company that has signed. It is due when it must leave, and called if it also can."""
    is_coming = company.settlement == front.settlement or timing.is_bound_for(game, company, front)
    must_act, can_march = is_due and not is_coming, in_reach and not hindrance(game, company)
    is_late, is_last_day = is_coming and not in_reach, state.delukes_to(game, front) <= 1
    warning = "It is time to march." if is_called else "Its job keeps it away." if in_reach else "It is too far off."
    warning = "At this pace it will be late." if is_late else warning * must_act

    def advice() -> Choice | None:
        """Withdrawing costs no more on the last day, and by then the weather may have cleared."""
        if must_act and not is_called:
            return musters.withdrawal(front, company) if is_last_day else None
        is_time = not is_coming and can_march and (is_called or _has_no_work_here(game, company))
        return musters.march_button(game, front, company) if is_time else None

    def choices() -> Iterator[Choice]:
        if can_march and (march := musters.march_button(game, front, company)):
            yield march
        if is_late:
            yield from marching.hurrying(company)
        elif not in_reach and not is_marching(game, company) and not hindrance(game, company):
            yield offer("A faster march…", marching.prepare, name_of(game, front), company.id).repeatable()
        if must_act and not is_called and not is_last_day:
            yield musters.out_button(game, front, company)
        yield cards.muster_button(company)

    promise = f"signed with {jarl_of(game, muster.side).name} for {bold(name_of(game, front))}"
    return Matter(
        key=f"mustered:{front.minute}:{must_act}:{is_late}",
        company=company.id,
        urgency=Urgency.DUE if must_act or is_late else Urgency.OPEN,
        text=f"{promise}, where the hosts meet {musters.when(game, front)}. {warning}".strip(),
        teaser=f"Expected at {bold(name_of(game, front))}. {warning}",
        detail=Later(lambda: [musters.way_there(game, company, front)]),
        choices=Later(choices),
        advice=advice,
        due=front.minute if must_act else None,
    )
