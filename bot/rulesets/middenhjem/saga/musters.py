"""Signing with a Jarl for a front, changing sides, staying out, and what each costs."""

from collections.abc import Iterator
from math import floor
from typing import cast

from bot.actions.access import require_captain
from bot.rules.action import ACTIONS, action
from bot.rules.events import Weight
from bot.rules.game import Game
from bot.rules.report import Choice, Refusal, Report, Tone, confirm, offer, report
from bot.rules.text import bold, counted, listed, sentence, signed
from bot.rulesets.middenhjem.calendar import DELUKE
from bot.rulesets.middenhjem.meetings import fit_strength
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.battle import SIDES
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.lords import Lord
from bot.rulesets.middenhjem.records.places import Journey
from bot.rulesets.middenhjem.records.saga import Front, Muster
from bot.rulesets.middenhjem.saga import state, timing
from bot.rulesets.middenhjem.saga.state import MUSTER, jarl_of, name_of, tale_of
from bot.rulesets.middenhjem.saga.tables import SagaRules
from bot.rulesets.middenhjem.travel import marching, routes
from bot.rulesets.middenhjem.whereabouts import company_of, does, is_marching, require_free
from bot.rulesets.middenhjem.world import renown, standing


def is_turning(game: Game, company: Company, side: int) -> bool:
    return tale_of(game, company.id).side == 1 - side


def rate_of(game: Game, front: Front, side: int, turns: int = 0) -> int:
    """What a Jarl pays for each point of TS, to a company that has changed sides so often."""
    rules = game.rules(SagaRules)
    more = rules.muster.behind * (side == state.behind(game)) + rules.muster.last * front.last
    return rules.muster.pay * (100 + more) * max(0, 100 - rules.turning.pay * turns) // 100**2


def _rate_for(game: Game, front: Front, company: Company, side: int) -> int:
    tale = tale_of(game, company.id)
    if tale.muster and tale.muster.side == side:
        return tale.muster.rate
    return rate_of(game, front, side, tale.turns + is_turning(game, company, side))


def fee_for(game: Game, front: Front, company: Company, side: int) -> int:
    """What a Jarl would pay the company, if it came as strong as it is now."""
    return _rate_for(game, front, company, side) * round(fit_strength(game, company))


def when(game: Game, front: Front) -> str:
    left = state.delukes_to(game, front)
    return "as this deluke ends" if left <= 1 else f"in {counted(left, DELUKE)}"


def way_there(game: Game, company: Company, front: Front) -> str:
    """Say whether the company can be at the front in time, and whether its job lets it."""
    march, left = timing.march_time(game, company, front), state.delukes_to(game, front)
    if march is None:
        return "⚠️ No way there is known."
    after = timing.after_the_job(game, company)
    if march > left and after and after.in_time:  # an escort is slow only until it is over
        return "There is time to finish your job first."
    if march > left and after and company.civilians:  # so `march`, at their pace all the way, would be too long
        return f"⚠️ Once the escort is over: {after.text.removeprefix('⚠️ ')}"
    if march > left:
        return f"⚠️ The march takes {counted(march, DELUKE)}, which is {march - left} too many."
    now = f"The march takes {counted(march, DELUKE)}." if march else "You are there."
    if not after:
        return now
    if after.in_time:
        return f"{now} There is time to finish your job first."
    if timing.can_leave_job(game, company, front):
        return f"{now} ⚠️ Finishing your job first would make you late, but it can wait until after the battle."
    return f"{now} ⚠️ Finishing your job first would make you late, and it cannot wait."


def price_of(game: Game, company: Company, side: int) -> str:
    """Say what signing with a side does to the company, beyond the fee. Signing again with its own does nothing."""
    rules, tale = game.rules(SagaRules), tale_of(game, company.id)
    if tale.side == side:
        return ""
    own, other = jarl_of(game, side).name, jarl_of(game, 1 - side).name
    steps = rules.muster.foes if tale.side is None else rules.turning.standing
    text = (
        f"Standing {signed(rules.muster.friends)} with the lords of {own}, and {signed(steps)} with those of {other}."
    )
    if tale.side is None:
        return text
    lost = floor(state.score_of(game, company) * rules.turning.renown)
    return (
        f"{text} Renown {signed(-lost) if lost else 'stays'}, and both Jarls pay {rules.turning.pay}% less from now on."
    )


def terms(game: Game) -> str:
    rules = game.rules(SagaRules)
    return (
        f"Not coming forfeits {rules.muster.forfeit} of the fee, with renown and standing. A host that leaves the "
        f"field before anyone has lost {rules.glory.earnest}% pays back part of it."
    )


def _take_side(game: Game, company: Company, side: int) -> None:
    rules, tale = game.rules(SagaRules), tale_of(game, company.id)
    turning, jarl = is_turning(game, company, side), jarl_of(game, side).name
    cause = f"going over to {jarl}" if turning else f"siding with {jarl}"
    for lord in state.lords_of(game, side):
        standing.move(game, company.id, lord, rules.muster.friends, cause)
    for lord in state.lords_of(game, 1 - side):
        standing.move(game, company.id, lord, rules.turning.standing if turning else rules.muster.foes, cause)
    if turning:
        renown.gain(game, company.id, -floor(state.score_of(game, company) * rules.turning.renown))
    game.put(tale.but(side=side, turns=tale.turns + turning))


def sign_button(game: Game, front: Front, side: int, company: Company | None = None) -> Choice:
    """The button that signs a company with a side. With no company, it is for whoever presses it."""
    jarl = jarl_of(game, side).name
    if not company:
        return offer(f"Sign with {jarl}", sign, side, front.minute).repeatable()
    if is_turning(game, company, side):
        return offer(f"Go over to {jarl}…", sign, side, front.minute, company.id).repeatable()
    return offer(
        f"Sign with {jarl}: {coins(fee_for(game, front, company, side))}", sign, side, front.minute, company.id
    )


def march_button(game: Game, front: Front, company: Company) -> Choice | None:
    is_free = company.battle is None and not company.quarters
    if not is_free or company.settlement == front.settlement or timing.is_bound_for(game, company, front):
        return None
    return offer(f"March to the muster at {name_of(game, front)}", march, front.minute, company.id)


def out_button(game: Game, front: Front, company: Company) -> Choice:
    return offer("Withdraw…" if tale_of(game, company.id).muster else "Stay out", stay_out, front.minute, company.id)


def withdrawal(front: Front, company: Company) -> Choice:
    """The button that withdraws at once, for a matter that has said why."""
    return offer("Withdraw, and offend the Jarl", stay_out, front.minute, company.id, confirmed=True)


def _doubts(game: Game, front: Front, company: Company, side: int) -> Iterator[str]:
    if is_turning(game, company, side):
        yield f"The company last signed with {bold(jarl_of(game, 1 - side).name)}."
    march = timing.march_time(game, company, front)
    if march is None or march > state.delukes_to(game, front) or timing.is_tied(game, company, front):
        yield way_there(game, company, front)


@action("saga.sign")
def sign(game: Game, side: int, minute: int, company: int | None = None, confirmed: bool = False) -> Report:
    """Sign for the front. It asks first if that changes the company's side, or if it would come too late."""
    own, front = company_of(game, company), state.require_front(game, minute)
    if side not in SIDES:
        raise Refusal("There are only two Jarls.")
    tale, jarl, place = tale_of(game, own.id), jarl_of(game, side).name, name_of(game, front)
    if tale.muster and tale.muster.side == side:
        raise Refusal(f"{bold(own.name)} has signed with {jarl} already.")
    if own.quarters:
        require_free(game, own, "signing with a Jarl")
    if turning := is_turning(game, own, side):
        require_captain(game, own)
    price, rate, fee = price_of(game, own, side), _rate_for(game, front, own, side), fee_for(game, front, own, side)
    pay = f"The fee is {coins(rate)} for each point of TS that comes: {bold(coins(fee))} as you stand."
    if not confirmed and (doubts := list(_doubts(game, front, own, side))):
        yes = offer("Change sides" if turning else "Sign anyway", sign, side, minute, own.id, confirmed=True)
        return confirm(f"Sign with {jarl}?", *doubts, pay, price, terms(game), yes=yes)
    if tale.side != side:
        _take_side(game, own, side)
    game.put(tale_of(game, own.id).but(muster=Muster(side=side, rate=rate), stays_out=False))
    deed = "goes over to" if turning else "signs with"
    weight = Weight.NEWS if tale.side == side else Weight.DEED
    game.tell(MUSTER, own.id, f"{deed} {bold(jarl)}, for the battle at {place}.", weight)
    beside, against = ([c.name for c in state.signed_with(game, s) if c.id != own.id] for s in (side, 1 - side))
    return report(
        f"{does(own, 'go')} over to {jarl}" if turning else f"{does(own, 'sign')} with {jarl}",
        f"The hosts meet at {bold(place)} {when(game, front)}. {way_there(game, own, front)}",
        pay,
        f"Beside you: {listed(beside)}." if beside else None,
        f"Against you: {listed(against)}." if against else None,
        price,
        terms(game) if tale.side is None else None,
        tone=Tone.GOOD,
        choices=[march_button(game, front, own)],
    )


def _offend(game: Game, company: Company, side: int, steps: int, cause: str) -> str | None:
    jarl = game.all(Lord).get(jarl_of(game, side).lord)
    return standing.shift(game, company.id, jarl, steps, cause) if jarl else None


@action("saga.stay_out")
def stay_out(game: Game, minute: int, company: int | None = None, confirmed: bool = False) -> Report:
    """Keep out of this front. A company that has signed is asked first, since withdrawing offends its Jarl."""
    own, front = company_of(game, company), state.require_front(game, minute)
    tale, place, steps = tale_of(game, own.id), name_of(game, front), game.rules(SagaRules).muster.withdrawing
    if tale.stays_out:
        raise Refusal(f"{bold(own.name)} is staying out of this battle already.")
    if tale.muster and not confirmed:
        cost = f"It costs standing {signed(steps)} with {jarl_of(game, tale.muster.side).name}, and no coin."
        yes = offer("Withdraw", stay_out, minute, own.id, confirmed=True)
        return confirm(f"Withdraw from the muster at {place}?", cost, yes=yes)
    game.put(tale.but(muster=None, stays_out=True))
    game.tell(MUSTER, own.id, f"stays out of the battle at {place}.")
    offence = _offend(game, own, tale.muster.side, steps, f"withdrawing from {place}") if tale.muster else None
    return report(
        f"{does(own, 'stay')} out of the battle at {place}",
        sentence(offence or ""),
        "It can still sign, until the hosts meet.",
    )


@action("saga.march")
def march(game: Game, minute: int, company: int | None = None) -> Report:
    """March to the front, turning aside from any march that is under way."""
    own, front = company_of(game, company), state.require_front(game, minute)
    require_free(game, own, "travel")
    if is_marching(game, own):
        game.put(game.get(Journey, own.id).but(halted=True))
    if not (chain := routes.chains(game, own, own.orders).get(name_of(game, front))):
        return marching.go(game, name_of(game, front), company=own.id)  # which says why it cannot
    way = marching.way_to(game, own, chain).button.call
    return cast(Report, ACTIONS[way.action].function(game, **way.args))


def break_word(game: Game, front: Front, company: Company, muster: Muster) -> None:
    """Deal with a company that signed and is not in the line. One that tried to come loses only the fee."""
    rules, tale, place = game.rules(SagaRules).muster, tale_of(game, company.id), name_of(game, front)
    tried = company.battle is not None or company.settlement == front.settlement
    if tried or timing.is_bound_for(game, company, front):
        game.put(tale.but(muster=None))
        game.tell(
            MUSTER,
            company.id,
            f"could not reach the line at {place} in time. There is no fee, and no blame.",
            Weight.DEED,
        )
        return
    forfeit = min(company.treasury, floor(fee_for(game, front, company, muster.side) * rules.forfeit))
    lost = floor(state.score_of(game, company) * rules.disgrace)
    game.put(tale.but(muster=None, broken=tale.broken + 1))
    game.book(company.id, -forfeit, f"Forfeit for the muster at {place}")
    renown.gain(game, company.id, -lost)
    costs = listed(text for text, amount in ((coins(forfeit), forfeit), (f"{lost:,} renown", lost)) if amount)
    game.tell(
        MUSTER, company.id, f"signed for {place} and never came{costs and f', which costs {costs}'}.", Weight.DEED
    )
    _offend(game, company, muster.side, rules.breaking, f"not coming to {place}")
