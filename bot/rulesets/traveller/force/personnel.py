"""Orders for one recruit or a thousand: promoting, equipping, discharging and recording deaths."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import accumulate
from typing import Any

from bot.actions import mercs, spending
from bot.actions.access import own_company, own_merc
from bot.actions.ledger import treasury_line
from bot.rules import limits
from bot.rules.action import Box, action
from bot.rules.events import DIED, Weight
from bot.rules.fields import number
from bot.rules.game import Game
from bot.rules.names import match
from bot.rules.records import LedgerKind
from bot.rules.report import Refusal, Report, Tone, confirm, offer, report
from bot.rules.text import bold, command, dotted, indefinite, listed, sentence
from bot.rulesets.traveller.calendar import calendar_of
from bot.rulesets.traveller.force import training
from bot.rulesets.traveller.force.pay import (
    Salaries,
    change_terms,
    due_next,
    dues,
    next_payday,
    payroll_line,
)
from bot.rulesets.traveller.force.ranks import Ranks
from bot.rulesets.traveller.force.recruits import read_equipment, types
from bot.rulesets.traveller.force.selection import HOW_MANY, Who, choose, muster, still_serving, uncounted
from bot.rulesets.traveller.records import DEAD, DISCHARGED, NO_EQUIPMENT, Recruit
from bot.rulesets.traveller.skills import level
from bot.rulesets.traveller.words import called, cr, headcount, names
from bot.rulesets.traveller.worlds import world_of

STANDARD, SAME = "standard", "same"
_KIT = Box("equipment", "All they will carry, or: standard, same, none")
_COST = Box("cost", "Credits for each recruit", required=False)


@action("traveller.promote", form=[Box("rank", "The new rank"), HOW_MANY])
def promote(game: Game, rank: str, who: Who, count: str | None = None, confirmed: bool = False) -> Report:
    """Give recruits a rank. It demotes only those who are named, or whose present rank is given."""
    ranks, salaries, who = game.rules(Ranks), Salaries(game), who.counting(count)
    rank = ranks.read(rank)
    chosen = choose(
        game,
        who,
        lambda recruit: who.rank is not None or ranks.rung[recruit.rank] < ranks.rung[rank],
        f"None of them ranks below {rank}. To demote, give names or a from_rank.",
    )
    before = [recruit for recruit in chosen if recruit.rank != rank]
    if not before:
        raise Refusal(f"{headcount(chosen)}: already {rank}.")
    # Only the highest rank may forgo a salary, so any new rank takes one.
    change = partial(change_terms, game, before, rank=rank, forgoes_salary=False)
    if not confirmed:
        yes = offer("Give the rank", promote, rank, who.of(before), confirmed=True)
        if question := spending.ask_if_short(game, before[0].company, change, f"Make {headcount(before)} {rank}?", yes):
            return question
    after = change()
    raised = all(ranks.rung[recruit.rank] < ranks.rung[rank] for recruit in before)
    lacking = Counter(skill for recruit in after for skill in ranks.lacks(recruit))
    gaps = listed(skill if len(after) == 1 else f"{skill} ({count:,} lack it)" for skill, count in lacking.items())
    title, ids = f"{headcount(after)} {'promoted to' if raised else 'made'} {rank}", [recruit.id for recruit in after]
    game.tell("ranked", after[0].company, f"{title}.", mercs=ids)
    lessons = offer(f"Train them in {listed(lacking)}", training.teach, ids, ", ".join(lacking)) if lacking else None
    return report(
        title,
        names(after) if len(after) > 1 else f"{after[0].role}, until now {indefinite(before[0].rank)}",
        f"Salary {cr(salaries.total(before))} → {bold(cr(salaries.total(after)))}" + " in all" * (len(after) > 1),
        "The new salary applies from this week on." if game.minute % calendar_of(game).month else None,
        payroll_line(game, after[0].company),
        f"⚠️ {sentence(indefinite(rank))} is expected to have {gaps}. {command('traveller train')} adds skills."
        if gaps
        else None,
        tone=Tone.WARNING if gaps else Tone.GOOD,
        choices=[lessons, mercs.roster_button(after[0].company)],
    )


@action("traveller.rank")
def give_rank(game: Game, merc: int, rank: str) -> Report:
    return promote(game, rank, Who(merc=merc))


@action("traveller.forgo")
def forgo(game: Game, merc: int, forgoes: bool, confirmed: bool = False) -> Report:
    """Stop or restart a recruit's salary. Only the highest rank, who often owns the force, may go without."""
    recruit, top = own_merc(game, Recruit, merc), game.rules(Ranks).ladder[-1].name
    if forgoes and recruit.rank != top:
        raise Refusal(f"Only {indefinite(top)} can forgo a salary.")
    if forgoes == recruit.forgoes_salary:
        raise Refusal(f"{bold(recruit.name)} already {'forgoes' if forgoes else 'takes'} a salary.")
    change = partial(change_terms, game, [recruit], forgoes_salary=forgoes)
    yes = offer("Pay the salary", forgo, recruit.id, forgoes, confirmed=True)
    if not confirmed and (
        question := spending.ask_if_short(game, recruit.company, change, f"Pay {recruit.name}?", yes)
    ):
        return question
    change()
    return report(f"{recruit.name} {'forgoes' if forgoes else 'takes'} a salary", payroll_line(game, recruit.company))


@action("traveller.equip.one", form=[_KIT, _COST])
def equip_one(game: Game, merc: int, equipment: str, cost: int | str = 0) -> Report:
    return equip(game, equipment, Who(merc=merc), cost)


@action("traveller.equip", form=[_KIT, _COST, HOW_MANY])
def equip(
    game: Game, equipment: str, who: Who, cost: int | str = 0, count: str | None = None, confirmed: bool = False
) -> Report:
    who, price = who.counting(count), number("The cost", 0, limits.MONEY).read(str(cost))
    if match(equipment, [SAME]):
        return _replace_kit(game, who, price, confirmed=confirmed)
    standard = {role: kind.equipment for role, kind in types(game).items()}
    kit = None if match(equipment, [STANDARD]) else read_equipment(equipment)

    def issued(recruit: Recruit) -> str:
        return kit or standard.get(recruit.role, NO_EQUIPMENT)

    def needs(recruit: Recruit) -> bool:
        return recruit.equipment != issued(recruit)

    if not any(map(needs, choose(game, uncounted(game, who)))):
        if not price:
            raise Refusal("They carry just that already. To replace lost kit with the same, give its cost.")
        return _replace_kit(game, who, price, confirmed=False)
    recruits = list(filter(needs, choose(game, who, needs)))
    company, total = recruits[0].company, price * len(recruits)
    payment = partial(game.book, company, -total, f"Equipment for {headcount(recruits)}", kind=LedgerKind.EXPENSE)
    yes = offer(f"Pay {cr(total)}", equip, equipment, who.of(recruits), price, confirmed=True)
    if not confirmed and (
        question := spending.ask_if_short(game, company, payment, f"Equip {headcount(recruits)}?", yes)
    ):
        return question
    payment()
    for recruit in recruits:
        game.put(recruit.but(equipment=issued(recruit)))
    return report(
        f"{headcount(recruits)} equipped",
        *muster(game, recruits),
        f"Equipment: {bold(kit or 'the standard for the type')}",
        dotted(f"Paid {bold(cr(total))}", treasury_line(game, company)) if total else None,
    )


@action("traveller.equip.again", form=[Box("cost", "Credits for each recruit"), HOW_MANY])
def equip_again(game: Game, cost: str, who: Who, count: str | None = None) -> Report:
    return equip(game, SAME, who, cost, count)


def _replace_kit(game: Game, who: Who, price: int, *, confirmed: bool) -> Report:
    """Buy recruits the same kit again, in place of what they have lost."""
    recruits = choose(game, who)
    if not price:
        raise Refusal("Replacing lost kit with the same changes only the treasury, so give its cost for each recruit.")
    company, total, whom = recruits[0].company, price * len(recruits), headcount(recruits)
    payment = partial(game.book, company, -total, f"Lost kit of {whom}", kind=LedgerKind.EXPENSE)
    if not confirmed:
        yes = offer(f"Pay {cr(total)}", equip, SAME, who.of(recruits), price, confirmed=True)
        return spending.quote(game, company, payment, f"Replace the kit of {whom}?", yes, "They get the same again.")
    payment()
    return report(
        f"Lost kit replaced for {whom}",
        *muster(game, recruits),
        dotted(f"Paid {bold(cr(total))}", treasury_line(game, company)),
    )


def _savings(game: Game, recruits: Sequence[Recruit]) -> list[int]:
    """What discharging each recruit now would take off the next payday."""
    payday = next_payday(game)
    whole, so_far = ({r.id: due for r, due in dues(game, recruits, payday, so_far=now)} for now in (False, True))
    return [whole.get(recruit.id, 0) - so_far.get(recruit.id, 0) for recruit in recruits]


@action("traveller.discharge.enough")
def discharge_enough(game: Game, company: int, role: str) -> Report:
    """Offer to discharge just enough recruits of a type to meet the next payday, or all of them if that falls short."""
    who = Who(role=role, company=company)
    recruits = choose(game, who, newest=True)
    if (short := -spending.spare(game, company)) <= 0:
        raise Refusal("The treasury now covers the next payday, so nobody needs to go.")
    totals = enumerate(accumulate(_savings(game, recruits)), start=1)
    return discharge(game, who.but(count=next((count for count, saved in totals if saved >= short), None)))


@action("traveller.discharge", form=[HOW_MANY])
def discharge(game: Game, who: Who, count: str | None = None) -> Report:
    recruits = choose(game, who.counting(count), newest=True)
    saved = sum(_savings(game, recruits))
    short = -spending.spare(game, recruits[0].company) - saved
    return confirm(
        f"Discharge {headcount(recruits)}?",
        *muster(game, recruits),
        "They leave for good, and hold no more shares. What they have earned is paid on payday.",
        f"That saves {bold(cr(saved))} on the next payday"
        + (f", which is still {cr(short)} short." if short > 0 else "."),
        yes=offer("Discharge", strike_off, [recruit.id for recruit in recruits], dead=False),
    )


@action("traveller.strike", destructive=True)
def strike_off(game: Game, ids: list[int], dead: bool, cause: str | None = None) -> Report:
    recruits = still_serving(game, ids)
    company = own_company(game, recruits[0].company)
    owed = leave(game, recruits, DEAD if dead else DISCHARGED)
    if dead:
        where = f"on {world_of(game, company).name}" + (f": {cause.rstrip('.')}" if cause else "")
        game.tell(DIED, company.id, f"{called(recruits)} died {where}.", Weight.GRAVE, mercs=ids)
    else:
        game.tell("dismissed", company.id, f"discharged {called(recruits)}.", Weight.DEED, mercs=ids)
    return report(
        f"{company.name}: {headcount(recruits)} {'killed' if dead else 'discharged'}",
        *muster(game, recruits),
        cause and f"Cause: {cause}",
        *owed,
        dotted(f"{len(game.serving(company.id)):,} still serving", payroll_line(game, company.id)),
        tone=Tone.BAD if dead else Tone.PLAIN,
    )


def leave(game: Game, recruits: Iterable[Recruit], status: str) -> list[str]:
    """Take recruits off the roster, and return the lines that say what they are still owed."""
    gone = [game.put(recruit.but(status=status, left=game.minute)) for recruit in recruits]
    due, overdue = due_next(game, gone), sum(recruit.arrears for recruit in gone)
    lines = []
    if due:
        lines.append(f"{'To next of kin' if status == DEAD else 'Final pay'}, on payday: {bold(cr(due))}")
    if overdue:
        lines.append(f"Arrears of {bold(cr(overdue))} still wait for {command('company pay')}.")
    return lines


def edit(game: Game, recruit: Recruit, key: str, value: Any) -> None:
    """Make a GM's change to a recruit. New skills reset the primary skill, and a new scheme applies at once."""
    changes = {key: value}
    if key == "skills":
        changes["primary_skill"] = max(map(level, value))
    if key == "shares":
        changes["changes_scheme"] = False
    change_terms(game, [recruit], **changes)
