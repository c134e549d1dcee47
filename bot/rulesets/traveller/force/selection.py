"""Whom an order is for: recruits by name, or some of a type and a rank."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from bot.actions.access import own_company, own_merc
from bot.rules import limits
from bot.rules.action import Box
from bot.rules.fields import number, within
from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.names import Suggestion, match, pick
from bot.rules.report import Refusal
from bot.rules.text import bold, command, counted, indefinite
from bot.rulesets.traveller.force.ranks import Ranks
from bot.rulesets.traveller.force.recruits import role_meant, serving
from bot.rulesets.traveller.records import Recruit
from bot.rulesets.traveller.words import group, names

EVERYONE = "Everyone"
HOW_MANY = Box("count", "How many; all if left empty", required=False)
MOST_NAMES = 30  # in one order; each is looked up in the whole campaign


class Who(Frozen):
    """Whom an order is for: names in `merc`, or else any of a role, a rank and a count."""

    merc: str | int | None = None
    role: str | None = None
    rank: str | None = None
    count: int | None = None
    company: int | None = None  # the caller's current one, if left out

    def of(self, chosen: Sequence[Recruit]) -> "Who":
        """The same order, tied to the company of those it chose, for a button that is pressed later."""
        return self if self.merc is not None else self.but(company=chosen[0].company)

    def counting(self, typed: str | None) -> "Who":
        """The same group, with the count that was typed into a form, if one was."""
        return self.but(count=number("The count", 1, limits.MERCS).read(typed)) if typed else self


def serving_roles(game: Game) -> Iterator[Suggestion]:
    company = game.current_company()
    counts = Counter(recruit.role for recruit in game.serving(company.id)) if company else Counter()
    for role, count in (*counts.most_common(), (EVERYONE, counts.total())):
        yield Suggestion(role, f"{count:,} serving")


def choose(
    game: Game, who: Who, fits: Callable[[Recruit], bool] = bool, unfit: str = "", *, newest: bool = False
) -> list[Recruit]:
    """Find the recruits that an order is for: those named, or those of a group for whom `fits` is true.

    A count takes the lowest ranks first, and among them the longest-serving or the `newest`.
    """
    if who.merc is not None:
        if who != Who(merc=who.merc):
            raise Refusal("Give names, or a role, a rank and a count, but not both.")
        return _named(game, who.merc)
    if who == Who():
        raise Refusal(f"Say who: a recruit by name, or a role, a rank or a count. The role {EVERYONE} takes them all.")
    company, ranks = own_company(game, who.company), game.rules(Ranks)
    recruits = serving(game, company.id)
    if not recruits:
        raise Refusal(f"Nobody serves {bold(company.name)}. {command('hire')} finds someone.")
    if who.role is not None:
        roles = dict.fromkeys(recruit.role for recruit in recruits)
        role = role_meant(game, who.role, roles) or pick(who.role, [*roles, EVERYONE], "serving type")
        if role in roles:
            recruits = [recruit for recruit in recruits if recruit.role == role]
    if who.rank is not None:
        rank = ranks.read(who.rank)
        recruits = [recruit for recruit in recruits if recruit.rank == rank]
        if not recruits:
            raise Refusal(f"None of them is {indefinite(rank)}. {command('roster')} shows who serves.")
    if not (recruits := list(filter(fits, recruits))):
        raise Refusal(unfit)
    count = len(recruits) if who.count is None else who.count
    within(count, 1, len(recruits), f"With {counted(len(recruits), 'recruit')} to choose from, the count")
    return sorted(recruits, key=lambda r: (ranks.rung[r.rank], -r.id if newest else r.id))[:count]


def uncounted(game: Game, who: Who) -> Who:
    """The whole group that an order's count is taken from."""
    return (
        who
        if who.count is None or who.merc is not None
        else who.but(count=None, company=own_company(game, who.company).id)
    )


def _named(game: Game, merc: str | int) -> list[Recruit]:
    if isinstance(merc, int) or match(merc, (recruit.name for recruit in game.all(Recruit).values())):
        return [own_merc(game, Recruit, merc)]
    refs = [ref.strip() for ref in merc.split(",") if ref.strip()]
    within(len(refs), 1, MOST_NAMES, "The number of names")
    recruits = list(dict.fromkeys(own_merc(game, Recruit, ref) for ref in refs))
    if len({recruit.company for recruit in recruits}) > 1:
        raise Refusal("Those recruits serve different companies. Give each company its own order.")
    return recruits


def muster(game: Game, recruits: Sequence[Recruit], *, named: bool = True) -> Iterator[str]:
    """Lines that list recruits by rank and type, and then give the first of their names."""
    rung = game.rules(Ranks).rung
    groups = Counter((rung[recruit.rank], recruit.rank, recruit.role) for recruit in recruits)
    for (_, rank, role), count in sorted(groups.items(), reverse=True):
        yield group(rank, role, count)
    if named and len(recruits) > 1:
        yield names(recruits)


def still_serving(game: Game, ids: Sequence[int]) -> list[Recruit]:
    """Find the recruits that a button names. All must still serve a company that the caller commands."""
    everyone = game.all(Recruit)
    recruits = [everyone[number] for number in ids if number in everyone and everyone[number].serving]
    if not recruits or len(recruits) < len(ids):
        raise Refusal("This button is stale: not all of those recruits still serve. Give the order again.")
    for company in {recruit.company for recruit in recruits}:
        own_company(game, company)
    return recruits
