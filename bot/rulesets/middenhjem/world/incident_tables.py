"""Incidents as data: a few sentences, and choices over a small closed set of effects."""

from collections.abc import Iterator
from typing import Self

from pydantic import Field, model_validator

from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.records import Name, Note
from bot.rules.stories import MOST_CHOICES
from bot.rules.tables import Chapter
from bot.rulesets.middenhjem.battle.foes import Foes
from bot.rulesets.middenhjem.records.stories import Answer
from bot.rulesets.middenhjem.rolls import IQ, Rolls
from bot.rulesets.middenhjem.roster.natures import Natures
from bot.rulesets.middenhjem.settings import lacking, settings_of
from bot.rulesets.middenhjem.troop_types import Troops
from bot.rulesets.middenhjem.world.tables import Scene


class IncidentRow(Frozen):
    """An incident as the table gives it. A company that meets it gets a `Story` made from it."""

    where: Scene
    text: Note
    choices: dict[Name, Answer] = Field(min_length=2, max_length=MOST_CHOICES)

    @property
    def foes(self) -> set[str]:
        """The kinds of foe that it can bring a battle with."""
        effects = (effect for answer in self.choices.values() for effect in (answer.then, answer.otherwise))
        return {effect.battle for effect in effects if effect and effect.battle}

    @model_validator(mode="after")
    def _needs_no_coin_and_no_gm(self) -> Self:
        if all(answer.cost for answer in self.choices.values()):
            raise ValueError("one choice must have no cost")
        if not all(answer.then for answer in self.choices.values()):
            raise ValueError("each choice must have a then")
        return self


class Incidents(Chapter):
    file = "incidents"

    incidents: dict[Name, IncidentRow]

    def problems(self, game: Game) -> Iterator[str]:
        if not settings_of(game).incidents:
            return
        answers = [answer for incident in self.incidents.values() for answer in incident.choices.values()]
        effects = [effect for answer in answers for effect in (answer.then, answer.otherwise) if effect]
        yield from lacking("skill", (answer.skill for answer in answers), [IQ, *game.rules(Rolls).defaults])
        yield from lacking("nature", (answer.against for answer in answers), game.rules(Natures).natures)
        yield from lacking("troop type", (effect.recruit for effect in effects), game.rules(Troops).types)
        yield from lacking("foe", (effect.battle for effect in effects), game.rules(Foes).foes)
