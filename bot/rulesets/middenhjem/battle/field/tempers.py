"""The tables of tempers, by which a force or a lieutenant gives its own orders."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from pydantic import Field, model_validator

from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.names import Suggestion, match
from bot.rules.records import Name, Note
from bot.rules.report import part
from bot.rules.tables import Chapter, Count, Factor, Price, Table
from bot.rules.text import bold, dotted, sentence, signed
from bot.rulesets.middenhjem.battle.field.tables import Points
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.battle import BY_GM


class Temper(Frozen):
    about: Note
    best_play: bool = False
    mix: dict[Name, Points]  # weights, by strategy
    retreats_under: Points
    parleys_under: Points
    ransom: Price


class Care(Frozen):
    risk: int = Field(ge=0, le=10)
    rally_cost: Points


class Guesses(Frozen):
    ts: Factor
    class_share: Annotated[Factor, Field(le=1)]
    outnumbered: Annotated[Factor, Field(gt=1)]


class Commanders(Chapter):
    file = "commanders"

    lieutenant: str
    holds_until: Points
    most_rounds: Count
    care: Care
    guesses: Guesses
    tempers: dict[Name, Temper] = Field(max_length=24)
    sights: dict[Name, Name]
    advice: dict[Name, Name]

    @model_validator(mode="after")
    def _names_agree(self) -> Self:
        if self.lieutenant not in self.tempers:
            raise ValueError("lieutenant must be one of the tempers")
        if match(BY_GM, self.tempers):
            raise ValueError(f"no temper can be called {BY_GM}, which means that a force has none")
        return self

    def temper(self, name: str) -> Temper:
        """The temper of that name. A force whose temper is not in the tables fights as a lieutenant does."""
        return self.tempers.get(name) or self.tempers[self.lieutenant]

    def tables(self) -> Iterable[Table]:
        yield Table(
            "Tempers",
            [
                f"A force with a temper gives its own orders. None retreats before {self.holds_until}% casualties.",
                *(part(*_temper_lines(temper), heading=sentence(name)) for name, temper in self.tempers.items()),
                part(
                    f"Is {self.lieutenant}. Puts the wounded at Risk {signed(-self.care.risk)}, and rallies shirkers "
                    f"when they cost Tactics, or when that costs a likely win {self.care.rally_cost} points at most.",
                    heading="A lieutenant",
                ),
            ],
        )


def _temper_lines(temper: Temper) -> Iterator[str]:
    yield f"{sentence(temper.about)}."
    if not temper.best_play:
        yield dotted(*(f"{name} {bold(weight)}" for name, weight in temper.mix.items()))
    yield dotted(
        f"Retreats under a chance of {temper.retreats_under}%" if temper.retreats_under else "Never retreats",
        f"accepts a parley under {temper.parleys_under}%" if temper.parleys_under else "accepts no parley",
        f"asks {coins(temper.ransom)} for each captive" if temper.ransom else "frees its captives",
    )


def temper_names(game: Game) -> Iterator[Suggestion]:
    yield Suggestion(BY_GM, "a GM gives its orders")
    yield from (Suggestion(name, temper.about) for name, temper in game.rules(Commanders).tempers.items())
