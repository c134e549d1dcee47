"""The table of the jobs that the world can post, and the words that fill its blanks."""

import re
from collections.abc import Iterator
from typing import Self

from pydantic import Field, model_validator

from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.records import Name, Note
from bot.rules.tables import Chapter
from bot.rules.text import listed, sentence
from bot.rulesets.middenhjem.battle.foes import Foes
from bot.rulesets.middenhjem.jobs.objectives import OBJECTIVES
from bot.rulesets.middenhjem.settings import lacking, settings_of
from bot.rulesets.middenhjem.troop_types import Troops


class NoticeRow(Frozen):
    """A job that the world can post, as the table gives it."""

    task: Name  # its objective
    foe: Name | None = None  # None for whichever band is near
    site: Name | None = None
    ground: Name
    text: Note
    once: bool = False
    lair: bool = False

    @model_validator(mode="after")
    def _can_be_done(self) -> Self:
        if self.task not in OBJECTIVES:
            raise ValueError(f"a task is {listed(OBJECTIVES, 'or')}")
        if OBJECTIVES[self.task].on_the_march == bool(self.site):
            raise ValueError("an escort has no site, and every other task needs one")
        return self

    @property
    def is_lair(self) -> bool:
        """Whether it is the hunt for a whole band. A task with no sure fight cannot be."""
        return self.lair and not OBJECTIVES[self.task].may_be_quiet


class Notices(Chapter):
    file = "notices"

    jobs: dict[Name, NoticeRow] = Field(min_length=1)

    def first_lairs(self) -> dict[str, NoticeRow]:
        """The kinds of foe that can be bands, each with the hunt for its own lair."""
        return {row.foe: row for row in self.jobs.values() if row.foe and row.is_lair}

    def problems(self, game: Game) -> Iterator[str]:
        if settings_of(game).world_jobs or settings_of(game).bands:
            yield from lacking("foe", (job.foe for job in self.jobs.values()), game.rules(Foes).foes)
            yield from lacking("ground", (job.ground for job in self.jobs.values()), game.rules(Troops).terrains)


def filled(text: str, **names: object) -> str:
    """Put names in a text's blanks: `{band}`, or `{Band}` to begin a sentence. Other braces stay as they are.

    It is one pass, so a name that a user has typed is never searched for blanks.
    """
    words = {blank: str(name) for blank, name in names.items()}
    words |= {sentence(blank): sentence(name) for blank, name in words.items()}
    return re.sub(r"\{(\w+)\}", lambda blank: words.get(blank[1], blank[0]), text)
