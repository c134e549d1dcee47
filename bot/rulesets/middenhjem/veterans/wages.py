"""A merc who has risen a grade asks for its wage, and the company pays it or refuses."""

from collections.abc import Iterator, Sequence

from bot.actions import spending
from bot.rules.action import ANSWER, action
from bot.rules.digest import Digest
from bot.rules.events import Weight
from bot.rules.game import Game
from bot.rules.matters import Matter, Urgency
from bot.rules.report import MENU, Choice, Option, Refusal, Report, Tone, offer, report
from bot.rules.text import abridged, bold, dotted, signed
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.loyalty import shifted
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.roster import pay
from bot.rulesets.middenhjem.veterans.experience import NAMED
from bot.rulesets.middenhjem.veterans.tables import Veterans, note
from bot.rulesets.middenhjem.whereabouts import company_of

WAGE = "wage"
"""The kind of the event that tells how the company answered."""


def is_underpaid(merc: Merc) -> bool:
    return merc.on_pay and merc.career.unpaid_grades > 0


def _asking(game: Game, company_id: int) -> list[Merc]:
    return [merc for merc in game.serving(company_id, Merc) if merc.career.asks_until is not None and merc.on_pay]


def _content(merc: Merc) -> Merc:
    """The merc with the wage of their grade, and with the Loyalty back that refusals cost."""
    career = merc.career.but(unpaid_grades=0, asks_until=None, slighted=0)
    return shifted(merc, merc.career.slighted).but(career=career)


def extra(game: Game, merc: Merc) -> int:
    """How much more an uke the wage of a merc's grade would cost."""
    return pay.cost_of(game, _content(merc)) - pay.cost_of(game, merc)


def _names(mercs: Sequence[Merc]) -> str:
    return abridged([merc.name for merc in mercs], NAMED)


def button(game: Game, merc: Merc) -> Choice:
    return offer(f"Pay {merc.name} {coins(extra(game, merc))} more", grant, merc.company, merc.id)


def matters(game: Game, company: Company) -> Iterator[Matter]:
    """The advice is to pay all, or else the cheapest, whom the next payday can bear. Otherwise it is to wait."""
    if not (asking := _asking(game, company.id)):
        return
    extras, spare = {merc.id: extra(game, merc) for merc in asking}, spending.spare(game, company.id)
    total, cheapest = sum(extras.values()), min(asking, key=lambda merc: extras[merc.id])
    due, penalty = min(merc.career.asks_until or 0 for merc in asking), signed(game.rules(Veterans).refused)
    alone = len(asking) == 1
    pay_all = button(game, cheapest) if alone else offer(f"Pay them {coins(total)} more", grant, company.id)
    pay_one = button(game, cheapest) if extras[cheapest.id] <= spare else None
    options = [
        Option(
            label=merc.name, value=str(merc.id), description=dotted(merc.role, f"{coins(extras[merc.id])} more an uke")
        )
        for merc in asking[:MENU]
    ]
    choices = [pay_all, offer(f"Refuse (Loyalty {penalty})", refuse, company.id)]
    yield Matter(
        key=f"wages:{due}",
        company=company.id,
        urgency=Urgency.DUE,
        text=f"{_names(asking)} {'asks' if alone else 'ask'} for the wage of their new training: "
        f"{coins(total)} more an uke{'' if alone else ' in all'}.",
        choices=choices if alone else [*choices, offer("Pay only one…", grant, company.id, ANSWER).menu(options)],
        advice=pay_all if total <= spare else pay_one,
        lapse=f"With no answer by {game.calendar.day(due - 1)}, they take it as a refusal.",
        due=due,
    )


@action("veterans.pay")
def grant(game: Game, company: int, merc: int | None = None, confirmed: bool = False) -> Report:
    """Give one merc the wage of their grade, or all who ask for it. Nothing is paid until payday."""
    own = company_of(game, company)
    chosen = [one for one in game.serving(own.id, Merc) if one.id == merc and is_underpaid(one)]
    if not (mercs := _asking(game, own.id) if merc is None else chosen):
        raise Refusal("Nobody is waiting for that wage now.")
    more, regained = sum(extra(game, one) for one in mercs), any(one.career.slighted for one in mercs)

    def agree() -> None:
        for one in mercs:
            game.put(_content(one))

    yes, question = offer("Pay it", grant, own.id, merc, True), f"Pay {_names(mercs)} {coins(more)} more an uke?"
    if not confirmed and (card := spending.ask_if_short(game, own.id, agree, question, yes)):
        return card
    agree()
    told = f"{_names(mercs)} will draw the wage of their training."
    game.tell(WAGE, own.id, told, Weight.ROUTINE, mercs=(one.id for one in mercs))
    return report(
        f"{own.name}: veterans' wages",
        told,
        f"The payroll rises by {coins(more)}, to {bold(coins(pay.wages(game, own.id)))} an uke.",
        "The refusal is forgiven, and the Loyalty that it cost is back." if regained else None,
        tone=Tone.GOOD,
    )


@action("veterans.refuse")
def refuse(game: Game, company: int) -> Report:
    own = company_of(game, company)
    if not (asking := _asking(game, own.id)):
        raise Refusal("Nobody is waiting for that wage now.")
    return report(
        f"{own.name}: the old wages stand",
        _slight(game, asking),
        "To win it back, pay the wage from the merc's card.",
        tone=Tone.WARNING,
    )


def _slight(game: Game, mercs: Sequence[Merc]) -> str:
    penalty = game.rules(Veterans).refused
    for merc in mercs:
        note(game, shifted(merc, penalty), asks_until=None, slighted=merc.career.slighted - penalty)
    text = f"{_names(mercs)} will go on at the old wage, and will go on about it: Loyalty {signed(penalty)}."
    game.tell(WAGE, mercs[0].company, text, mercs=(merc.id for merc in mercs))
    return text


def end_deluke(game: Game, company: Company, digest: Digest) -> None:
    """Refuse those who have waited too long. In battle or in quarters the inbox does not ask, so they wait on."""
    asking = _asking(game, company.id)
    if company.battle is not None or company.quarters:
        for merc in asking:
            note(game, merc, asks_until=(merc.career.asks_until or 0) + calendar_of(game).deluke)
    elif ignored := [merc for merc in asking if (merc.career.asks_until or 0) <= game.minute]:
        _slight(game, ignored)
