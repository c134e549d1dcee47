"""Orders for one recruit or a thousand: promoting, equipping, discharging and recording deaths."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from bot.actions import mercs
from bot.actions.access import own_company, own_merc
from bot.actions.ledger import treasury_line
from bot.rules import limits
from bot.rules.action import action
from bot.rules.events import DIED, Weight
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.names import as_name, match
from bot.rules.report import Refusal, Report, Tone, confirm, offer, report
from bot.rules.text import bold, command, dotted, indefinite, listed, sentence
from bot.rulesets.traveller.calendar import calendar_of
from bot.rulesets.traveller.force import training
from bot.rulesets.traveller.force.pay import Salaries, change_terms, due_next, payroll_line
from bot.rulesets.traveller.force.ranks import Ranks
from bot.rulesets.traveller.force.recruits import read_equipment, types
from bot.rulesets.traveller.force.selection import Who, choose, muster, still_serving
from bot.rulesets.traveller.records import DEAD, DISCHARGED, NO_EQUIPMENT, Recruit
from bot.rulesets.traveller.skills import level
from bot.rulesets.traveller.words import called, cr, headcount, names
from bot.rulesets.traveller.worlds import world_of

STANDARD = "standard"


@action("traveller.promote")
def promote(game: Game, rank: str, who: Who) -> Report:
    """Give a rank. It may be a lower one, for those who are named or whose present rank is given."""
    ranks, salaries = game.rules(Ranks), Salaries(game)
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
    # Only the highest rank may forgo a salary, and whoever holds it can only go down.
    after = change_terms(game, before, rank=rank, forgoes_salary=False)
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
        "It holds from this week on." if game.minute % calendar_of(game).month else None,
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
def forgo(game: Game, merc: int, forgoes: bool) -> Report:
    """The highest rank, who often owns the force, may do without a salary."""
    recruit, top = own_merc(game, Recruit, merc), game.rules(Ranks).ladder[-1].name
    if forgoes and recruit.rank != top:
        raise Refusal(f"Only {indefinite(top)} can forgo a salary.")
    if forgoes == recruit.forgoes_salary:
        raise Refusal(f"{bold(recruit.name)} already {'forgoes' if forgoes else 'takes'} a salary.")
    change_terms(game, [recruit], forgoes_salary=forgoes)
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
def casualty(game: Game, who: Who, cause: str | None = None) -> Report:
    recruits = choose(game, who, newest=True)
    return confirm(
        f"Record {headcount(recruits)} as dead?",
        *muster(game, recruits),
        "This month's salary goes to next of kin on payday. The dead hold no shares.",
        yes=offer(
            "Record", strike_off, [recruit.id for recruit in recruits], dead=True, cause=cause and as_name(cause)
        ),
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
    """Take recruits off the roster. No debt to them lapses, and the lines say what is owed."""
    gone = [game.put(recruit.but(status=status, left=game.minute)) for recruit in recruits]
    due, overdue = due_next(game, gone), sum(recruit.arrears for recruit in gone)
    lines = []
    if due:
        lines.append(f"{'To next of kin' if status == DEAD else 'Final pay'}, on payday: {bold(cr(due))}")
    if overdue:
        lines.append(f"Arrears of {bold(cr(overdue))} still wait for {command('company pay')}.")
    return lines


def edit(game: Game, recruit: Recruit, key: str, value: Any) -> None:
    """A GM's change. The primary skill follows the skills, and a new scheme holds at once."""
    changes = {key: value}
    if key == "skills":
        changes["primary_skill"] = max(map(level, value))
    if key == "shares":
        changes["changes_scheme"] = False
    change_terms(game, [recruit], **changes)
