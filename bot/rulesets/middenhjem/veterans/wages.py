"""A merc who has risen a grade asks for its wage, and the company pays it or refuses."""

from collections.abc import Iterator, Sequence

from bot.actions import spending
from bot.rules.action import ANSWER, action
from bot.rules.events import Weight
from bot.rules.game import Game
from bot.rules.matters import Default, Matter, Urgency
from bot.rules.report import MENU, Choice, Option, Refusal, Report, Tone, offer, report
from bot.rules.text import abridged, bold, dotted, signed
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
    return merc.career.unpaid_grades > 0 and merc.on_pay


def _asking(game: Game, company_id: int) -> list[Merc]:
    return [merc for merc in game.serving(company_id, Merc) if merc.career.asks and merc.on_pay]


def _refused(game: Game, company_id: int) -> list[Merc]:
    return [merc for merc in game.serving(company_id, Merc) if is_underpaid(merc) and not merc.career.asks]


def _content(merc: Merc) -> Merc:
    """The merc with the wage of their grade, and with the Loyalty back that refusals cost."""
    career = merc.career.but(unpaid_grades=0, asks=False, slighted=0)
    return shifted(merc, merc.career.slighted).but(career=career)


def extra(game: Game, merc: Merc) -> int:
    """How much more an uke the wage of a merc's grade would cost."""
    return pay.cost_of(game, _content(merc)) - pay.cost_of(game, merc)


def _names(mercs: Sequence[Merc]) -> str:
    return abridged([merc.name for merc in mercs], NAMED)


def button(game: Game, merc: Merc) -> Choice:
    return offer(f"Pay {merc.name} {coins(extra(game, merc))} more", grant, merc.company, merc.id)


def matters(game: Game, company: Company) -> Iterator[Matter]:
    """Ask for an answer. Silence spends nothing: it refuses, which paying later takes back."""
    if company.battle is not None or company.quarters or not (asking := _asking(game, company.id)):
        return
    choices, advice, total = _ways_to_pay(game, company, asking, refused=False)
    penalty, alone = signed(game.rules(Veterans).refused), len(asking) == 1
    yield Matter(
        key=f"wages:{asking[0].id}:{asking[0].career.rises}",
        company=company.id,
        urgency=Urgency.DUE,
        text=f"{_names(asking)} {'asks' if alone else 'ask'} for the wage of their new training: "
        f"{coins(total)} more an uke{'' if alone else ' in all'}.",
        choices=[choices[0], offer(f"Refuse (Loyalty {penalty})", refuse, company.id), *choices[1:]],
        advice=advice,
        default=Default("it counts as refused", lambda: _slight(game, _asking(game, company.id))),
    )


def grievances(game: Game, company: Company) -> Iterator[Matter]:
    """Keep the way open to make it up to those who were refused."""
    if refused := _refused(game, company.id):
        choices, advice, total = _ways_to_pay(game, company, refused, refused=True)
        text = f"{coins(total)} more an uke would win back the Loyalty of {_names(refused)}, whose rise was refused."
        yield Matter("grievances", company.id, Urgency.OPEN, text, choices, advice)


def _ways_to_pay(
    game: Game, company: Company, mercs: Sequence[Merc], *, refused: bool
) -> tuple[list[Choice], Choice | None, int]:
    """The choices, the advice and the cost an uke. The advice is to pay all, or the cheapest, if payday can bear it."""
    extras, spare = {merc.id: extra(game, merc) for merc in mercs}, spending.spare(game, company.id)
    total, cheapest = sum(extras.values()), min(mercs, key=lambda merc: extras[merc.id])
    pay_one = button(game, cheapest) if extras[cheapest.id] <= spare else None
    if len(mercs) == 1:
        return [button(game, cheapest)], pay_one, total
    pay_all = offer(f"Pay them {coins(total)} more", grant, company.id, refused=refused)
    options = [
        Option(label=one.name, value=str(one.id), description=dotted(one.role, f"{coins(extras[one.id])} more an uke"))
        for one in mercs[:MENU]
    ]
    menu = offer("Pay only one…", grant, company.id, ANSWER).menu(options)
    return [pay_all, menu], pay_all if total <= spare else pay_one, total


@action("veterans.pay")
def grant(game: Game, company: int, merc: int | None = None, refused: bool = False, confirmed: bool = False) -> Report:
    """Give one merc the wage of their grade, or all who ask, or all who were `refused`. It is paid from next payday."""
    own = company_of(game, company)
    chosen = [one for one in game.serving(own.id, Merc) if one.id == merc and is_underpaid(one)]
    everyone = _refused(game, own.id) if refused else _asking(game, own.id)
    if not (mercs := everyone if merc is None else chosen):
        raise Refusal("Nobody is waiting for that wage now.")
    more, regained = sum(extra(game, one) for one in mercs), any(one.career.slighted for one in mercs)

    def agree() -> None:
        for one in mercs:
            game.put(_content(one))

    yes, question = (
        offer("Pay it", grant, own.id, merc, refused, True),
        f"Pay {_names(mercs)} {coins(more)} more an uke?",
    )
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
        "To pay the wage later wins the Loyalty back.",
        tone=Tone.WARNING,
    )


def _slight(game: Game, mercs: Sequence[Merc]) -> str:
    penalty = game.rules(Veterans).refused
    for merc in mercs:
        note(game, shifted(merc, penalty), asks=False, slighted=merc.career.slighted - penalty)
    text = f"{_names(mercs)} will go on at the old wage, and will go on about it: Loyalty {signed(penalty)}."
    game.tell(WAGE, mercs[0].company, text, mercs=(merc.id for merc in mercs))
    return text
