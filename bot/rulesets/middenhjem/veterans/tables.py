"""The numbers and words of a merc's career, and how `/table` shows them."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from pydantic import Field, StringConstraints

from bot.rules.game import Game
from bot.rules.records import Name, Note
from bot.rules.report import part
from bot.rules.tables import Chapter, Count, Table
from bot.rules.text import counted, listed, signed
from bot.rulesets.middenhjem.records.careers import MOST_SCARS, Feat
from bot.rulesets.middenhjem.records.company import Merc

Phrases = Annotated[tuple[Annotated[Note, StringConstraints(min_length=1, max_length=120)], ...], Field(min_length=1)]


class Veterans(Chapter):
    file = "veterans"

    rises_after: tuple[Count, ...]
    refused: int = Field(ge=-20, le=0)
    unscathed_battles: Count
    old_hand_battles: Count
    last_of: Count
    lessons: Phrases
    keepsakes: Phrases
    scars: Phrases
    maimings: Phrases
    bynames: dict[Feat, tuple[Name, ...]]
    epitaphs: dict[Name, Phrases]

    def tables(self) -> Iterable[Table]:
        yield Table(
            "Veterans",
            [
                f"With the setting experience, training rises a grade after {listed(map(str, self.rises_after))} "
                "battles. A battle counts if a round of it was fought.",
                f"The merc then asks for that grade's wage. A refusal is {signed(self.refused)} Loyalty until it is "
                "paid. No answer counts as a refusal, once the campaign's patience has run out.",
                "A crippling leaves a scar, and so does a wound that brings a merc to 0 HP.",
                part(
                    "Living through −1×HP",
                    "Felling a leader by a deed",
                    f"Being the last of {self.last_of} or more to stand",
                    "Staying through an unpaid payday",
                    f"{counted(self.unscathed_battles, 'battle')} in a row with no wound",
                    f"{counted(MOST_SCARS, 'scar')}, or {counted(self.old_hand_battles, 'battle')}",
                    heading="What earns a byname",
                ),
            ],
        )


def rotated(phrases: Sequence[str], turn: int) -> list[str]:
    """The phrases, beginning at a different one for each turn. Words are chosen so, since they should cost no die."""
    first = turn % (len(phrases) or 1)
    return [*phrases[first:], *phrases[:first]]


def note(game: Game, merc: Merc, **changes: Any) -> Merc:
    """Store changes to a merc's career."""
    return game.put(merc.but(career=merc.career.but(**changes)))
