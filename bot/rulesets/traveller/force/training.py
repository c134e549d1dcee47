"""Adding to recruits' skills, one at a time or by the thousand."""

from collections import Counter
from functools import reduce

from bot.actions import petitions
from bot.actions.access import is_trusted
from bot.rules.action import Box, action, call
from bot.rules.game import Game
from bot.rules.report import Refusal, Report, Tone, report
from bot.rules.text import bold, counted, listed
from bot.rulesets.traveller.force.ranks import Ranks
from bot.rulesets.traveller.force.selection import HOW_MANY, Who, choose, muster, still_serving
from bot.rulesets.traveller.records import Company, Recruit
from bot.rulesets.traveller.skills import Lesson, level, read_lessons, taught
from bot.rulesets.traveller.words import headcount

_KNOWN = "They have those skills already, at that level or above. To go one level up, write it like Gun Combat +1."


class _Course:
    """The lessons of one order. A large force has few different sets of skills, so each result is remembered."""

    def __init__(self, typed: str) -> None:
        self.lessons: list[Lesson] = read_lessons(typed)
        self._after: dict[tuple[str, ...], tuple[str, ...]] = {}

    def skills(self, recruit: Recruit) -> tuple[str, ...]:
        if recruit.skills not in self._after:
            self._after[recruit.skills] = reduce(taught, self.lessons, recruit.skills)
        return self._after[recruit.skills]

    def helps(self, recruit: Recruit) -> bool:
        return self.skills(recruit) != recruit.skills

    def graduate(self, recruit: Recruit) -> Recruit:
        best = max(level(skill) for skill in self.skills(recruit) if skill not in recruit.skills)
        return recruit.but(skills=self.skills(recruit), primary_skill=max(recruit.primary_skill, best))

    def __str__(self) -> str:
        return listed(f"{lesson.skill} {'+' * lesson.gained}{lesson.level}" for lesson in self.lessons)


@action("traveller.train", form=[Box("skills", "Skills, such as Leadership 1, Recon +1"), HOW_MANY])
def train(game: Game, skills: str, who: Who, count: str | None = None) -> Report:
    who = who.counting(count)
    return teach(game, [recruit.id for recruit in choose(game, who, _Course(skills).helps, _KNOWN)], skills)


@action("traveller.teach", approvable=True, form=[Box("skills", "Skills, such as Leadership 1, Recon +1")])
def teach(game: Game, ids: list[int], skills: str) -> Report:
    """Add skills to recruits. The GM decides what recruits learn, so a player's order may wait for approval."""
    course, ranks = _Course(skills), game.rules(Ranks)
    if not (before := list(filter(course.helps, still_serving(game, ids)))):
        raise Refusal(_KNOWN)
    company = game.get(Company, before[0].company)
    trusted = is_trusted(game) or game.caller.approved
    if not trusted or petitions.needs_approval(game):
        return petitions.ask(game, f"train {headcount(before)} in {course}", call(teach, ids, skills), company)
    after = [game.put(course.graduate(recruit)) for recruit in before]
    title = f"{headcount(after)} trained in {course}"
    game.tell("trained", company.id, f"{title}.", mercs=(recruit.id for recruit in after))
    pairs = zip(before, after, strict=True)
    risen = Counter(new.primary_skill for old, new in pairs if new.primary_skill > old.primary_skill)
    held, holds = (sum(ranks.shares(recruit) for recruit in group if recruit.shares) for group in (before, after))
    return report(
        title,
        *muster(game, after),
        f"Skills: {', '.join(after[0].skills)}" if len({recruit.skills for recruit in after}) == 1 else None,
        *(f"Primary skill {bold(skill)} for {counted(count, 'recruit')}" for skill, count in sorted(risen.items())),
        f"Shares {held:,} → {bold(f'{holds:,}')}" if holds != held else None,
        "Salaries stay as they were agreed.",
        tone=Tone.GOOD,
    )
