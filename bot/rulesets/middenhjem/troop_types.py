"""The kinds of merc: troop types, non-combat hirelings, and their grades."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cache, cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.records import Name
from bot.rules.report import part
from bot.rules.tables import Chapter, Count, Exact, Factor, Modifier, Price, Table
from bot.rules.text import bold, dotted, listed, signed
from bot.rulesets.middenhjem.money import coins, nearest
from bot.rulesets.middenhjem.records.battle import Force, Unit
from bot.rulesets.middenhjem.records.company import Candidate, Merc


class Grade(Frozen):
    cost: Factor
    ts: Exact


class TroopType(Frozen):
    moves_as: str
    wage: Price
    upkeep: Price
    ts: Factor
    classes: tuple[str, ...] = ()
    neutralises: tuple[str, ...] = ()


class Hireling(Frozen):
    wage: Price
    skills: tuple[str, ...] = ()
    trains_up_to: str | None = None
    loyalty_bonus: Modifier = 0
    defense_bonus: Modifier = 0
    upkeep_discount: Annotated[int, Field(ge=0, le=100)] = 0
    equips_anywhere: bool = False

    @property
    def gives(self) -> str:
        return dotted(
            listed(self.skills),
            self.trains_up_to and f"trains one merc an uke, up to {self.trains_up_to}",
            self.loyalty_bonus and f"{signed(self.loyalty_bonus)} on Loyalty checks",
            self.defense_bonus and f"{signed(self.defense_bonus)} Defense Bonus when encamped",
            self.upkeep_discount and f"upkeep {self.upkeep_discount}% lower",
            self.equips_anywhere and "equips outside settlements too",
        )


class OtherHirelings(Frozen):
    wage: Price
    moves_as: str


class Usual(Frozen):
    training: str
    equipment: str
    ht: Count
    skill: Count


class Troops(Chapter):
    file = "troops"

    races: tuple[Name, ...] = Field(min_length=1)
    classes: tuple[Name, ...]
    terrains: tuple[Name, ...] = Field(min_length=1)
    equipping_ukes: Count
    usual: Usual
    training: dict[Name, Grade]
    equipment: dict[Name, Grade]
    types: dict[Name, TroopType] = Field(min_length=1)
    hirelings: dict[Name, Hireling]
    other_hirelings: OtherHirelings
    short_forms: dict[Name, Name]

    @model_validator(mode="after")
    def _names_agree(self) -> Self:
        lessons = [hireling.trains_up_to for hireling in self.hirelings.values() if hireling.trains_up_to]
        classes = [name for troop in self.types.values() for name in (*troop.classes, *troop.neutralises)]
        for what, used, known in (
            ("training", [self.usual.training, *lessons], self.training),
            ("equipment", [self.usual.equipment], self.equipment),
            ("classes", classes, self.classes),
        ):
            if missing := [name for name in used if name not in known]:
                raise ValueError(f"{missing[0]} is used, but is not among the {what}")
        if both := self.types.keys() & self.hirelings.keys():
            raise ValueError(f"{min(both)} is both a troop type and a hireling")
        return self

    def hireling(self, role: str) -> Hireling:
        return self.hirelings.get(role) or Hireling(wage=self.other_hirelings.wage)

    def upkeep(self, role: str, equipment: str, discount: int = 0) -> Fraction:
        return self.types[role].upkeep * self.equipment[equipment].cost * (100 - discount) / 100

    def list_cost(self, merc: Merc | Candidate, discount: int = 0) -> int:
        """What a merc costs for an uke, before any raise."""
        if merc.training is None or merc.equipment is None:
            return self.hireling(merc.role).wage
        training = self.wage_grade(merc) if isinstance(merc, Merc) and merc.career.unpaid_grades else merc.training
        return self.troop_cost(merc.role, training, merc.equipment, discount)

    def wage_grade(self, merc: Merc) -> str:
        """The grade of training that a fighter is paid for. A veteran's may be below their own."""
        grades = list(self.training)
        return grades[max(0, grades.index(merc.training or "") - merc.career.unpaid_grades)]

    @cached_property
    def troop_cost(self) -> Callable[[str, str, str, int], int]:
        """What a fighter costs for an uke, by role, training, equipment and the discount on upkeep."""

        @cache  # fractions are slow, and a payroll asks for the same few costs many times
        def cost(role: str, training: str, equipment: str, discount: int) -> int:
            return nearest(
                self.types[role].wage * self.training[training].cost + self.upkeep(role, equipment, discount)
            )

        return cost

    @cached_property
    def graded_strength(self) -> Callable[[str, str, str], Fraction]:
        """One fighter's TS in good light, by role, training and equipment."""

        @cache  # a line asks for the same few many times
        def strength(role: str, training: str, equipment: str) -> Fraction:
            share = 1 + self.training[training].ts + self.equipment[equipment].ts
            return self.types[role].ts * max(share, Fraction(0))

        return strength

    def classes_of(self, merc: Merc) -> set[str]:
        return {*merc.classes, *(self.types[merc.role].classes if merc.fights else ())}

    def better_training(self, grade: str) -> str | None:
        grades = list(self.training)
        return next(iter(grades[grades.index(grade) + 1 :]), None)

    def tables(self) -> Iterable[Table]:
        yield Table(
            "Troop types",
            [
                *self._type_lines(),
                "Cost an uke = wage × training + upkeep × equipment",
                f"New equipment costs {self.equipping_ukes} ukes of upkeep, unless gear_market is on.",
            ],
        )
        yield Table(
            "Hirelings",
            [
                *(dotted(f"{bold(role)} {coins(h.wage)}", h.gives) for role, h in self.hirelings.items()),
                f"{bold('Any other')} {coins(self.other_hirelings.wage)}",
            ],
        )
        yield Table(
            "Grades",
            [
                part(
                    *(
                        f"{bold(name)} {cost} ×{float(g.cost):g} · TS {signed(int(g.ts * 100))}%"
                        for name, g in grades.items()
                    ),
                    heading=heading,
                )
                for heading, cost, grades in (
                    ("Training", "wage", self.training),
                    ("Equipment", "upkeep", self.equipment),
                )
            ],
        )

    def _type_lines(self) -> Iterator[str]:
        for role, troop in self.types.items():
            traits = [*troop.classes, *(f"neutralises {name}" for name in troop.neutralises)]
            yield (
                f"{bold(role)} {dotted(f'TS {troop.ts}', *traits)}\n"
                f"wage {coins(troop.wage)} · upkeep {coins(troop.upkeep)} · {troop.moves_as}"
            )


def troop_strength(troops: Troops, who: Merc | Candidate | Unit) -> Fraction:
    if who.training is None or who.equipment is None:
        return Fraction(0)
    return troops.graded_strength(who.role, who.training, who.equipment)


def strength_text(troops: Troops, who: Merc | Candidate) -> str:
    """Write one merc's own TS, with their training and equipment counted."""
    return f"TS {round(float(troop_strength(troops, who)), 2):g}"


def force_strength(troops: Troops, force: Force) -> Fraction:
    """A whole force's TS, in good light."""
    return sum((troop_strength(troops, unit) * unit.count for unit in force.units), Fraction(0))


def present(game: Game, company_id: int) -> list[Merc]:
    """The mercs who march with the company, awake or not."""
    return [merc for merc in game.serving(company_id, Merc) if merc.present]


def helpers(game: Game, company_id: int) -> list[tuple[Merc, Hireling]]:
    """The non-combat hirelings who can do their work now."""
    troops = game.rules(Troops)
    return [(m, troops.hireling(m.role)) for m in game.serving(company_id, Merc) if m.skill is not None and m.able]


def upkeep_discount(game: Game, company_id: int) -> int:
    return max((hireling.upkeep_discount for _, hireling in helpers(game, company_id)), default=0)
