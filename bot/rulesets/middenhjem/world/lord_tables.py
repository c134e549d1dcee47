"""The numbers of lords and standing, and how `/table` shows them."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated, Self

from pydantic import Field, StringConstraints, model_validator

from bot.rules.frozen import Frozen
from bot.rules.records import Name, Note
from bot.rules.report import MENU, part
from bot.rules.tables import Chapter, Count, Factor, Modifier, Price, Table
from bot.rules.text import bold, counted, signed
from bot.rulesets.middenhjem.calendar import UKE
from bot.rulesets.middenhjem.lots import Percent
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.lords import BEST_STANDING, WORST_STANDING, Level

Title = Annotated[Name, StringConstraints(max_length=20)]
Multiple = Annotated[Factor, Field(gt=0, le=10)]


class StandingRules(Frozen):
    done: Level
    failed: Level
    abandoned: Level
    fee: int = Field(ge=0, le=30)
    hiring_from: Count
    closed_at: Modifier
    mends_ukes: Count
    wergild: Factor
    least_wergild: Price


class Advance(Frozen):
    standing: Modifier
    ukes: Count


class Favour(Frozen):
    standing: Modifier
    chance: Percent
    threat: Multiple
    fee: Multiple


class Trait(Frozen):
    text: Note = ""  # reads after the lord's name
    fee: int = Field(0, ge=-90, le=200)
    haggling: Modifier = 0
    failure: Level = 0
    grudge: Multiple = Fraction(1)
    notices: tuple[Note, ...] = ()
    pleased: Note = ""
    angered: Note = ""


class Lords(Chapter):
    file = "lords"

    usual_title: Title
    titles: dict[Name, Title]
    standing: StandingRules
    advance: Advance
    favour: Favour
    words: dict[str, Name]
    traits: dict[Name, Trait] = Field(min_length=1, max_length=MENU)

    @model_validator(mode="after")
    def _has_every_word(self) -> Self:
        if set(self.words) != {str(level) for level in range(WORST_STANDING, BEST_STANDING + 1)}:
            raise ValueError(f"words needs one for each standing from {WORST_STANDING} to {BEST_STANDING}")
        return self

    def word(self, level: int) -> str:
        return self.words[str(level)]

    def tables(self) -> Iterable[Table]:
        rules = self.standing
        yield Table(
            "Lords",
            [
                f"A company's standing with a lord runs from {signed(WORST_STANDING)} to {signed(BEST_STANDING)}. "
                f"A job done is {signed(rules.done)}, one failed {signed(rules.failed)}, "
                f"and one abandoned {signed(rules.abandoned)}.",
                part(
                    f"{bold('Each step')} fees {rules.fee}% more or less, and 1 on Locals in reconnaissance, "
                    "within its limits",
                    f"{bold(signed(self.advance.standing))} the lord advances a payday against the next fee. "
                    f"Every {counted(self.advance.ukes, UKE)} that it goes unpaid costs a step",
                    f"{bold(signed(rules.hiring_from))} +1 on searches for hirelings",
                    f"{bold(signed(self.favour.standing))} in a living world, some jobs are offered to you alone",
                    f"{bold(signed(-rules.hiring_from))} −1 on searches for hirelings",
                    f"{bold(signed(rules.closed_at))} the lord gives you no job",
                    heading="In that lord's land",
                ),
                f"Below 0, standing mends a step in {counted(rules.mends_ukes, UKE)}, or at once for a wergild of "
                f"{rules.wergild} of a payday, and {coins(rules.least_wergild)} at least.",
                part(*(f"{bold(name)} {trait.text}" for name, trait in self.traits.items()), heading="Traits"),
            ],
        )
