"""Orders for one recruit or a thousand: promoting, equipping, discharging and recording deaths."""

from collections import Counter
from collections.abc import Iterable

from bot.actions import mercs
from bot.actions.access import own_company, own_merc
from bot.actions.ledger import treasury_line
from bot.rules import limits
from bot.rules.action import action
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.names import match, pick
from bot.rules.report import Refusal, Report, Tone, confirm, offer, report
from bot.rules.text import bold, command, dotted, listed
from bot.rulesets.traveller.force.pay import Salaries, due_next, payroll_line
from bot.rulesets.traveller.force.ranks import Ranks
from bot.rulesets.traveller.force.recruits import read_equipment, types
from bot.rulesets.traveller.force.selection import Who, choose, muster
from bot.rulesets.traveller.records import DEAD, DISCHARGED, NO_EQUIPMENT, Recruit
from bot.rulesets.traveller.words import cr, headcount, names

STANDARD = "standard"


@action("traveller.promote")
def promote(game: Game, rank: str, who: Who) -> Report:
    """Give a rank. It may be a lower one, for those who are named or whose present rank is given."""
    ranks, salaries = game.rules(Ranks), Salaries(game)
    rank = pick(rank, ranks.by_name, "rank")
    chosen = choose(
        game,
        who,
        lambda recruit: who.rank is not None or ranks.rung[recruit.rank] < ranks.rung[rank],
        f"None of them ranks below {rank}. To demote, give names or a from_rank.",
    )
    before = [recruit for recruit in chosen if recruit.rank != rank]
    if not before:
        raise Refusal(f"{headcount(chosen)}: already {rank}.")
    # Only the highest rank may forgo a salary, and whoever holds it can only go down.
    after = [game.put(recruit.but(rank=rank, forgoes_salary=False)) for recruit in before]
    raised = all(ranks.rung[recruit.rank] < ranks.rung[rank] for recruit in before)
    lacking = Counter(skill for recruit in after for skill in ranks.lacks(recruit))
    gaps = listed(skill if len(after) == 1 else f"{skill} ({count:,} lack it)" for skill, count in lacking.items())
    return report(
        f"{headcount(after)} {'promoted to' if raised else 'made'} {rank}",
        names(after) if len(after) > 1 else f"{after[0].role}, until now a {before[0].rank}",
        f"Salary {cr(salaries.total(before))} → {bold(cr(salaries.total(after)))}" + " in all" * (len(after) > 1),
        payroll_line(game, after[0].company),
        f"⚠️ A {rank} is expected to have {gaps}. A GM adds skills with {command('gm edit')}." if gaps else None,
        tone=Tone.WARNING if gaps else Tone.GOOD,
        choices=[offer("Roster", mercs.roster, after[0].company).repeatable()],
    )


@action("traveller.rank")
def give_rank(game: Game, merc: int, rank: str) -> Report:
    return promote(game, rank, Who(merc=merc))


@action("traveller.forgo")
def forgo(game: Game, merc: int, forgoes: bool) -> Report:
    """The highest rank, who often owns the force, may do without a salary."""
    recruit, top = own_merc(game, Recruit, merc), game.rules(Ranks).ladder[-1].name
    if forgoes and recruit.rank != top:
        raise Refusal(f"Only a {top} can forgo a salary.")
    if forgoes == recruit.forgoes_salary:
        raise Refusal(f"{bold(recruit.name)} already {'forgoes' if forgoes else 'takes'} a salary.")
    game.put(recruit.but(forgoes_salary=forgoes))
    return report(f"{recruit.name} {'forgoes' if forgoes else 'takes'} a salary", payroll_line(game, recruit.company))


@action("traveller.equip")
def equip(game: Game, equipment: str, who: Who, cost: int = 0) -> Report:
    standard = {role: kind.equipment for role, kind in types(game).items()}
    kit = None if match(equipment, [STANDARD]) else read_equipment(equipment)

    def issued(recruit: Recruit) -> str:
        return kit or standard.get(recruit.role, NO_EQUIPMENT)

    def needs(recruit: Recruit) -> bool:
        return recruit.equipment != issued(recruit)

    already = "They carry just that already."
    recruits = [game.put(r.but(equipment=issued(r))) for r in choose(game, who, needs, already) if needs(r)]
    if not recruits:
        raise Refusal(already)
    company, total = recruits[0].company, within(cost, 0, limits.MONEY, "The cost") * len(recruits)
    game.book(company, -total, f"Equipment for {headcount(recruits)}")
    return report(
        f"{headcount(recruits)} equipped",
        *muster(game, recruits),
        f"Equipment: {bold(kit or 'the standard for the type')}",
        dotted(f"Paid {bold(cr(total))}", treasury_line(game, company)) if total else None,
    )


@action("traveller.discharge")
def discharge(game: Game, who: Who) -> Report:
    recruits = choose(game, who, newest=True)
    return confirm(
        f"Discharge {headcount(recruits)}?",
        *muster(game, recruits),
        "They leave for good, and hold no more shares. What they have earned is paid on payday.",
        yes=offer("Discharge", strike_off, [recruit.id for recruit in recruits], dead=False),
    )


@action("traveller.casualty")
def casualty(game: Game, who: Who) -> Report:
    recruits = choose(game, who, newest=True)
    return confirm(
        f"Record {headcount(recruits)} as dead?",
        *muster(game, recruits),
        "This month's salary goes to next of kin on payday. The dead hold no shares.",
        yes=offer("Record", strike_off, [recruit.id for recruit in recruits], dead=True),
    )


@action("traveller.strike")
def strike_off(game: Game, ids: list[int], dead: bool) -> Report:
    everyone = game.all(Recruit)
    recruits = [everyone[number] for number in ids if number in everyone and everyone[number].serving]
    if len(recruits) < len(ids):
        raise Refusal("This button is stale: not all of those recruits still serve. Give the order again.")
    company = own_company(game, recruits[0].company)
    owed = leave(game, recruits, DEAD if dead else DISCHARGED)
    return report(
        f"{company.name}: {headcount(recruits)} {'killed' if dead else 'discharged'}",
        *muster(game, recruits),
        *owed,
        dotted(f"{len(game.serving(company.id)):,} still serving", payroll_line(game, company.id)),
        tone=Tone.BAD if dead else Tone.PLAIN,
    )


def leave(game: Game, recruits: Iterable[Recruit], status: str) -> list[str]:
    """Take recruits off the roster. No debt to them lapses, and the lines say what is owed."""
    gone = [game.put(recruit.but(status=status, left=game.minute)) for recruit in recruits]
    due, overdue = due_next(game, gone), sum(recruit.arrears for recruit in gone)
    lines = []
    if due:
        lines.append(f"{'To next of kin' if status == DEAD else 'Final pay'}, on payday: {bold(cr(due))}")
    if overdue:
        lines.append(f"Arrears of {bold(cr(overdue))} still wait for {command('company pay')}.")
    return lines
