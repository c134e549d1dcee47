"""A merc's nature: what they will not stand for. Mercs have one only where incidents happen."""

from collections.abc import Iterable
from typing import Self

from pydantic import Field, model_validator

from bot.rules.game import Game
from bot.rules.records import Name, Note
from bot.rules.report import part
from bot.rules.tables import Chapter, Modifier, Table
from bot.rules.text import bold, listed, signed
from bot.rulesets.middenhjem.settings import settings_of


class Natures(Chapter):
    file = "natures"

    shaken: Modifier
    deserts_at: Modifier
    natures: dict[Name, Note] = Field(min_length=1)
    found_by: dict[Name, tuple[str, ...]]

    @model_validator(mode="after")
    def _searches_find_known_natures(self) -> Self:
        if unknown := {name for names in self.found_by.values() for name in names} - self.natures.keys():
            raise ValueError(f"{min(unknown)} is found by a search, but is not among the natures")
        return self

    def tables(self) -> Iterable[Table]:
        yield Table(
            "Natures",
            [
                "In a living world, a choice against a merc's nature calls for a Loyalty check. A failure costs "
                f"{signed(self.shaken)} Loyalty, and at {self.deserts_at} or less they leave.",
                *(f"{bold(name)} will not stand for {dislike}" for name, dislike in self.natures.items()),
                part(
                    *(f"{bold(skill)} {listed(found, 'or')}" for skill, found in self.found_by.items()),
                    heading="Whom a search finds",
                ),
            ],
        )


def draw(game: Game, skill: str = "") -> str:
    """Draw the nature of someone who was found with this skill. With incidents off nobody has one."""
    if not settings_of(game).incidents:
        return ""
    rules = game.rules(Natures)
    return game.dice.pick(rules.found_by.get(skill) or list(rules.natures))
