"""The dead and the wounded. A wound (house) keeps a recruit out of action, on salary and with their shares."""

from collections.abc import Iterable, Iterator, Sequence

from pydantic import Field

from bot.rules.action import ANSWER, Box, action
from bot.rules.digest import Digest
from bot.rules.events import Weight
from bot.rules.game import Game
from bot.rules.names import as_name
from bot.rules.report import Refusal, Report, Tone, confirm, offer, part, report, view
from bot.rules.tables import Chapter, Table
from bot.rules.text import bold, counted
from bot.rulesets.traveller.calendar import WEEK, weeks_until
from bot.rulesets.traveller.force import personnel
from bot.rulesets.traveller.force.recruits import serving
from bot.rulesets.traveller.force.selection import HOW_MANY, Who, choose, muster, still_serving, uncounted
from bot.rulesets.traveller.records import Company, Recruit
from bot.rulesets.traveller.words import called, headcount, names
from bot.rulesets.traveller.worlds import world_of

_CAUSE = Box("cause", "The cause", required=False)
_ALL_WOUNDED = "They are out of action already."


class Wounds(Chapter):
    file = "wounds"

    weeks_die: int = Field(ge=2, le=100)

    @property
    def ruling(self) -> str:
        return f"A wound keeps a recruit out of action for 1d{self.weeks_die} weeks, on salary and with shares (house)."

    def tables(self) -> Iterable[Table]:
        yield Table("Wounds", [self.ruling])


def is_wounded(game: Game, recruit: Recruit) -> bool:
    return recruit.serving and recruit.fit_again > game.minute


def wounded_lines(game: Game, company_id: int) -> Iterator[str]:
    if out := [recruit for recruit in serving(game, company_id) if is_wounded(game, recruit)]:
        last = weeks_until(game, max(recruit.fit_again for recruit in out))
        yield f"Wounded: {bold(headcount(out))}, out of action for {'up to ' * (len(out) > 1)}{last}."


@action("traveller.casualty.one", form=[_CAUSE])
def casualty_one(game: Game, merc: int, cause: str | None = None, wounded: bool = False) -> Report:
    return casualty(game, Who(merc=merc), cause, wounded=wounded)


@action("traveller.casualty", form=[HOW_MANY, _CAUSE])
def casualty(
    game: Game,
    who: Who,
    cause: str | None = None,
    count: str | None = None,
    random: bool = False,
    wounded: bool = False,
) -> Report:
    """Ask before recording casualties. A random draw is made only after the answer, so it cannot be tried twice."""
    who, cause = who.counting(count), as_name(cause) if cause else None
    if random and (who.count is None or who.merc is not None):
        raise Refusal("A random draw needs a count, and no names. A role or a rank narrows it.")
    recruits = _chosen(game, who, in_action=random or wounded)
    if random:
        pool = _chosen(game, uncounted(game, who), in_action=True)
        whom = f"{len(recruits):,} of {headcount(pool)}" if len(pool) > 1 else headcount(pool)
        lines = ["They are drawn at random from all who are in action, whatever their rank."]
        yes = offer("Draw and record", draw, who.of(recruits), wounded, cause)
    else:
        whom, lines, ids = headcount(recruits), list(muster(game, recruits)), [recruit.id for recruit in recruits]
        yes = offer("Record", wound, ids, cause) if wounded else offer("Record", personnel.strike_off, ids, True, cause)
    return confirm(
        f"{game.get(Company, recruits[0].company).name}: record {whom} as {'wounded' if wounded else 'dead'}?",
        *lines,
        game.rules(Wounds).ruling
        if wounded
        else "This month's salary goes to next of kin on payday. The dead hold no shares.",
        yes=yes,
    )


def _chosen(game: Game, who: Who, *, in_action: bool) -> list[Recruit]:
    return choose(game, who, lambda one: not (in_action and is_wounded(game, one)), _ALL_WOUNDED, newest=True)


@action("traveller.casualty.draw", destructive=True)
def draw(game: Game, who: Who, wounded: bool, cause: str | None = None) -> Report:
    count, pool = len(_chosen(game, who, in_action=True)), _chosen(game, uncounted(game, who), in_action=True)
    ids = [pool.pop(game.dice.roll(1, len(pool))[0] - 1).id for _ in range(count)]
    return wound(game, ids, cause) if wounded else personnel.strike_off(game, ids, True, cause)


@action("traveller.wound")
def wound(game: Game, ids: list[int], cause: str | None = None) -> Report:
    """Put recruits out of action. A second wound never shortens the first."""
    recruits = still_serving(game, ids)
    company = game.get(Company, recruits[0].company)
    rolls = game.dice.roll(len(recruits), game.rules(Wounds).weeks_die)
    hurt = [
        game.put(recruit.but(fit_again=max(recruit.fit_again, game.minute + weeks * WEEK)))
        for recruit, weeks in zip(recruits, rolls, strict=True)
    ]
    where = f"on {world_of(game, company).name}" + (f": {cause.rstrip('.')}" if cause else "")
    were = "was" if len(hurt) == 1 else "were"
    game.tell("wounded", company.id, f"{called(hurt)} {were} wounded {where}.", Weight.DEED, mercs=ids)
    return report(
        f"{company.name}: {headcount(hurt)} wounded",
        *muster(game, hurt, named=False),
        cause and f"Cause: {cause}",
        "They keep their salary and shares.",
        part(*_by_return(game, hurt), heading="Out of action"),
        tone=Tone.WARNING,
    )


def _by_return(game: Game, hurt: Sequence[Recruit]) -> Iterator[str]:
    for minute in sorted({recruit.fit_again for recruit in hurt}):
        yield f"{bold(weeks_until(game, minute))}: {names([one for one in hurt if one.fit_again == minute])}"


def week_ends(game: Game, company: Company, digest: Digest) -> None:
    if back := [recruit for recruit in serving(game, company.id) if recruit.fit_again == game.minute]:
        text = f"{called(back)} returned to duty."
        digest.news(company, text, kind="recovered", mercs=(recruit.id for recruit in back))


@action("traveller.casualties")
def menu(game: Game, company: int) -> Report:
    """Show the buttons that draw casualties from a whole force."""
    who = Who(company=company)
    fit = _chosen(game, who, in_action=True)
    return view(
        f"{game.get(Company, company).name}: casualties",
        f"{counted(len(fit), 'recruit')} in action",
        *wounded_lines(game, company),
        "These buttons draw at random, officers included. To choose who falls, give an order from the roster.",
        choices=[
            offer("Dead…", at_random, company, ANSWER).repeatable(),
            offer("Wounded…", at_random, company, ANSWER, wounded=True).repeatable(),
        ],
    )


@action("traveller.casualty.random", form=[Box("count", "How many"), _CAUSE])
def at_random(game: Game, company: int, count: str, cause: str | None = None, wounded: bool = False) -> Report:
    return casualty(game, Who(company=company), cause, count, random=True, wounded=wounded)
