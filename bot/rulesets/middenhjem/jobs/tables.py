"""The numbers of a search for work, and how `/table` shows them."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from pydantic import Field, model_validator

from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.records import Name, Note
from bot.rules.report import MENU, part
from bot.rules.tables import Chapter, Count, Exact, Factor, Modifier, Price, Table
from bot.rules.text import bold, dotted, signed
from bot.rulesets.middenhjem.calendar import DELUKE
from bot.rulesets.middenhjem.jobs.objectives import OBJECTIVES
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.jobs import Job


class Advertising(Frozen):
    cost: Price
    bonus: Modifier


class Haste(Frozen):
    delukes: Annotated[Exact, Field(gt=0)]
    modifier: Modifier

    @property
    def name(self) -> str:
        return f"{self.delukes} {DELUKE}{'s' * (self.delukes > 1)}"


class Scarcity(Frozen):
    modifier: Modifier
    factor: Factor
    patron: Name


class Outcome(Frozen):
    paid: bool
    loyalty: Modifier

    @property
    def effect(self) -> str:
        return dotted("the fee is paid" if self.paid else "no fee", self.loyalty and f"Loyalty {signed(self.loyalty)}")


DONE, FAILED = Outcome(paid=True, loyalty=0), Outcome(paid=False, loyalty=0)
"""How a job ends with no GM to judge it."""


class TaskRow(Frozen):
    """The name, site and text of a job that a search can find."""

    name: Name
    site: Name
    text: Note


class Jobs(Chapter):
    file = "jobs"

    most_qualification: Count
    each_further_job: Modifier
    most_jobs: Count
    advertising: tuple[Advertising, ...]
    haste: tuple[Haste, ...] = Field(min_length=1)
    least_payroll: Price
    least_hands: Annotated[Factor, Field(le=1)]
    usual_pay: str
    distance_dice: Count
    distance_times: Count
    length_dice: Count
    locales: tuple[Name, ...] = Field(min_length=1)
    scarcity: dict[Name, Scarcity]
    outcomes: dict[Name, Outcome] = Field(min_length=1, max_length=MENU)
    tasks: tuple[TaskRow, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _usual_pay_exists(self) -> Self:
        if self.usual_pay not in self.scarcity:
            raise ValueError("usual_pay must be one of the rows of scarcity")
        return self

    def problems(self, game: Game) -> Iterator[str]:
        for name in {job.objective for job in game.all(Job).values()}.difference(OBJECTIVES):
            yield f"a job has the objective {name}, which does not exist"

    def tables(self) -> Iterable[Table]:
        pay = (
            f"{bold(name)} {signed(row.modifier)} · fee ×{float(row.factor):g} · from a {row.patron}"
            for name, row in self.scarcity.items()
        )
        yield Table(
            "Job search",
            [
                f"Roll IQ and the settlement's size, with up to {signed(self.most_qualification)} that a GM grants "
                f"for over-qualification, and {signed(self.each_further_job)} for each job after the first.",
                part(*(f"{bold(coins(ad.cost))} {signed(ad.bonus)}" for ad in self.advertising), heading="Advertising"),
                part(*(f"{bold(row.name)} {signed(row.modifier)}" for row in self.haste), heading="Time taken"),
                part(*pay, heading="Pay sought"),
            ],
        )
        yield Table(
            "Job fees",
            [
                f"A job lies {self.distance_dice}d×{self.distance_times} rôst away, "
                f"and lasts {self.length_dice}d delukes.",
                "Its fee is its factor × the payroll for that long. The payroll counts at list cost, with players' "
                f"own characters, and as {coins(self.least_payroll)} at least.",
                f"The fee is cut, in proportion, only if less than {self.least_hands} of that payroll does the work.",
                part(*(f"{bold(name)} {row.effect}" for name, row in self.outcomes.items()), heading="Outcomes"),
            ],
        )
