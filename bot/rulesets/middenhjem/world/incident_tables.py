"""Incidents as data: a few sentences, and choices over a small closed set of effects."""

from collections.abc import Iterator
from typing import Self

from pydantic import Field, model_validator

from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.records import Name, Note
from bot.rules.tables import Chapter, Modifier, Price
from bot.rules.text import counted, signed
from bot.rulesets.middenhjem.battle.foes import Foes
from bot.rulesets.middenhjem.calendar import DELUKE
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.rolls import IQ, Rolls
from bot.rulesets.middenhjem.roster.natures import Natures
from bot.rulesets.middenhjem.settings import lacking, settings_of
from bot.rulesets.middenhjem.troop_types import Troops
from bot.rulesets.middenhjem.world.tables import Scene


class Effects(Frozen):
    text: Note
    money: int = Field(0, ge=-(10**9), le=10**9)
    renown: Modifier = 0
    loyalty: Modifier = 0
    loyalty_check: bool = False
    delay: int = Field(0, ge=0, le=8)
    wound: int = Field(0, ge=0, le=10)  # dice
    recruit: Name | None = None
    called: Name | None = None  # the recruit
    battle: Name | None = None

    @property
    def stakes(self) -> str:
        """List the effects in a few words each."""
        stakes = (
            self.money and f"{'+' if self.money > 0 else '−'}{coins(abs(self.money))}",
            self.renown and f"renown {signed(self.renown)}",
            self.loyalty and f"Loyalty {signed(self.loyalty)}",
            self.loyalty_check and "each hireling rolls Loyalty, and may desert",
            self.delay and f"{counted(self.delay, DELUKE)} lost",
            self.wound and "a wound",
            self.recruit and f"one more {self.recruit}",
            self.battle and "a battle",
        )
        return ", ".join(str(stake) for stake in stakes if stake)


class Answer(Frozen):
    cost: Price = 0
    against: Name | None = None  # a nature
    skill: Name | None = None
    modifier: Modifier = 0
    then: Effects
    otherwise: Effects | None = None

    @property
    def is_safe(self) -> bool:
        return not (self.skill or self.then.wound or self.then.battle)

    @model_validator(mode="after")
    def _a_roll_can_fail(self) -> Self:
        if bool(self.skill) != bool(self.otherwise):
            raise ValueError("a choice has both a skill and an otherwise, or neither")
        return self


class IncidentRow(Frozen):
    """An incident as the table gives it."""

    where: Scene
    text: Note
    choices: dict[Name, Answer] = Field(min_length=2, max_length=5)

    @model_validator(mode="after")
    def _an_empty_purse_can_answer(self) -> Self:
        if all(answer.cost for answer in self.choices.values()):
            raise ValueError("one choice must have no cost")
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
