"""Incidents as data: when each fits, its words with blanks for names, and choices over a closed set of effects."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.records import Name, Note
from bot.rules.stories import MOST_CHOICES
from bot.rules.tables import Chapter
from bot.rules.text import listed
from bot.rulesets.middenhjem.battle.foes import Foes
from bot.rulesets.middenhjem.jobs.objectives import OBJECTIVES
from bot.rulesets.middenhjem.lots import Percent, rising
from bot.rulesets.middenhjem.records.lords import Level
from bot.rulesets.middenhjem.records.stories import Attempt, Effects
from bot.rulesets.middenhjem.rolls import IQ, Rolls
from bot.rulesets.middenhjem.roster.natures import Natures
from bot.rulesets.middenhjem.settings import lacking, settings_of
from bot.rulesets.middenhjem.troop_types import Troops
from bot.rulesets.middenhjem.world.lord_tables import Lords
from bot.rulesets.middenhjem.world.tables import Scene

Occasion = Literal[Scene, "quiet"]
"""When an incident is drawn: in a scene, or as a guard or an escort ends with no attack."""

JOB_BLANKS = frozenset({"job", "site", "foe"})
OLD_JOB_BLANKS = frozenset({"old_job", "old_site", "old_patron"})
BAND_BLANKS = frozenset({"band", "leader", "slain", "met"})
BLANKS = frozenset({"company", "place", "lord", "merc", "fallen"}) | JOB_BLANKS | OLD_JOB_BLANKS | BAND_BLANKS
THE_BAND = "{band}"

Share = Annotated[int, Field(ge=-1000, le=1000)]  # percent


class Outcome(Effects):
    """Effects as the table gives them. The shares become coins when a company meets the incident."""

    payday: Share = 0
    fee: Share = 0


class Option(Attempt):
    """A choice as the table gives it."""

    price: Annotated[Share, Field(ge=0)] = 0  # of a payday
    then: Outcome
    otherwise: Outcome | None = None


class When(Frozen):
    """What must hold for an incident to fit a company."""

    objective: Name | None = None
    trait: Name | None = None
    standing: Annotated[tuple[Level, Level], AfterValidator(rising)] | None = None
    grudge: bool = False
    beaten: bool = False
    nature: Name | None = None
    ukes: Percent = 0
    chose: Name | None = None

    @model_validator(mode="after")
    def _knows_the_objective(self) -> Self:
        if self.objective and self.objective not in OBJECTIVES:
            raise ValueError(f"there is no objective {self.objective}, only {listed(OBJECTIVES)}")
        return self


class IncidentRow(Frozen):
    """An incident as the table gives it. A company that meets it gets a `Story` made from it."""

    where: Literal[Occasion, "anywhere"]
    when: When = When()
    follows: bool = False  # it comes only as the `next` of another
    once: bool = False  # in a campaign
    text: Note
    choices: dict[Name, Option] = Field(min_length=2, max_length=MOST_CHOICES)

    @model_validator(mode="after")
    def _needs_no_coin(self) -> Self:
        if all(option.cost or option.price for option in self.choices.values()):
            raise ValueError("one choice must have no cost")
        return self

    def happens_on(self, occasion: Occasion) -> bool:
        return self.where == occasion or (self.where == "anywhere" and occasion != "quiet")

    @cached_property
    def outcomes(self) -> list[Outcome]:
        return [one for option in self.choices.values() for one in (option.then, option.otherwise) if one]

    @cached_property
    def foes(self) -> frozenset[str]:
        """The kinds of foe that it can bring on, by name."""
        return frozenset(one.battle for one in self.outcomes if one.battle and one.battle != THE_BAND)

    @cached_property
    def recruits(self) -> frozenset[str]:
        return frozenset(one.recruit for one in self.outcomes if one.recruit)

    @cached_property
    def has_edge(self) -> bool:
        return any(one.edge for one in self.outcomes)

    @cached_property
    def shown(self) -> frozenset[str]:
        """The blanks in its opening words, which a player sees whatever is chosen."""
        return _blanks_in(self.text)

    @cached_property
    def needs(self) -> frozenset[str]:
        """The blanks that must be filled: those in its words, and those that its conditions and effects act on."""
        when, outcomes = self.when, self.outcomes
        words = (text for one in outcomes for text in (one.text, one.lord, one.battle, one.called) if text)
        implied = {
            "job": when.objective or any(one.fee or one.edge for one in outcomes),
            "lord": when.trait or when.standing or any(one.standing and not one.lord for one in outcomes),
            "merc": when.nature or when.ukes or any(one.merc_loyalty or one.gear or one.leaves for one in outcomes),
            "band": when.grudge or when.beaten or any(one.band_strength or one.grudge is not None for one in outcomes),
        }
        return _blanks_in(" ".join((self.text, *self.choices, *words))) | {key for key in implied if implied[key]}


def _blanks_in(text: str) -> frozenset[str]:
    return BLANKS & {blank.lower() for blank in re.findall(r"\{([A-Za-z][a-z_]*)\}", text)}


class Incidents(Chapter):
    file = "incidents"

    incidents: dict[Name, IncidentRow]

    @model_validator(mode="after")
    def _leads_somewhere(self) -> Self:
        remembered = {one.remember for row in self.incidents.values() for one in row.outcomes}
        for title, row in self.incidents.items():
            for outcome in row.outcomes:
                if outcome.next and outcome.next not in self.incidents:
                    raise ValueError(f"“{title}” leads to “{outcome.next}”, and there is no such incident")
            if row.when.chose and row.when.chose not in remembered:
                raise ValueError(f"“{title}” asks for the choice “{row.when.chose}”, and no choice is remembered so")
        return self

    @cached_property
    def drawn_on(self) -> Mapping[Occasion, Mapping[str, IncidentRow]]:
        """The rows that can be drawn on each occasion. Follow-ups are not drawn."""
        rows = [(title, row) for title, row in self.incidents.items() if not row.follows]
        return {one: {title: row for title, row in rows if row.happens_on(one)} for one in get_args(Occasion)}

    def problems(self, game: Game) -> Iterator[str]:
        if not settings_of(game).incidents:
            return
        rows = self.incidents.values()
        options = [option for row in rows for option in row.choices.values()]
        natures = [*(option.against for option in options), *(row.when.nature for row in rows)]
        yield from lacking("skill", (option.skill for option in options), [IQ, *game.rules(Rolls).defaults])
        yield from lacking("nature", natures, game.rules(Natures).natures)
        yield from lacking("lord's trait", (row.when.trait for row in rows), game.rules(Lords).traits)
        yield from lacking(
            "troop type", (role for row in rows for role in sorted(row.recruits)), game.rules(Troops).types
        )
        yield from lacking("foe", (foe for row in rows for foe in sorted(row.foes)), game.rules(Foes).foes)
