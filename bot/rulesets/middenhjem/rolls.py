"""The success roll, and whose skill a company rolls with."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple, Self

from pydantic import Field, model_validator

from bot.actions.sheets import sheet_of
from bot.rules.dice import chance
from bot.rules.game import Game
from bot.rules.records import Company, Name, Sheet
from bot.rules.report import Refusal, Roll, Term, Tone, part
from bot.rules.tables import Chapter, Count, Modifier, Table
from bot.rules.text import bold, dotted, figure, listed, percent, signed, user
from bot.rulesets.middenhjem.troop_types import helpers

DICE = 3
WORST = DICE * 6
IQ, FIRST_AID, PHYSICIAN, SURGERY = "IQ", "First Aid", "Physician", "Surgery"
RULE_SKILLS = FIRST_AID, PHYSICIAN, SURGERY, "Leadership", "Tactics", "Intelligence Analysis"

Total = Annotated[int, Field(ge=0, le=WORST + 1)]


class Rolls(Chapter):
    file = "rolls"

    iq: Count
    lowest_attempt: Modifier
    always_passes: Total
    always_fails: Total
    critical_margin: Count
    highest_critical: Total
    safe_target: Count
    defaults: dict[Name, Annotated[dict[str, Modifier], Field(min_length=1)]]

    @model_validator(mode="after")
    def _defaults_lead_to_iq(self) -> Self:
        known = {IQ}
        while ready := {skill for skill, bases in self.defaults.items() if bases.keys() <= known} - known:
            known |= ready
        if stray := self.defaults.keys() - known:
            raise ValueError(f"the defaults of {min(stray)} must lead back to IQ, by skills that are listed")
        return self

    def problems(self, game: Game) -> Iterator[str]:
        yield from (
            f"the rules roll {skill}, which has no default" for skill in RULE_SKILLS if skill not in self.defaults
        )

    def level(self, sheet: Sheet, skill: str) -> int:
        if skill in sheet.stats:
            return int(sheet.stats[skill])
        if skill == IQ:
            return self.iq
        return max(self.level(sheet, base) + shift for base, shift in self.defaults[skill].items())

    def passes(self, total: int, target: int) -> bool:
        return total <= self.always_passes or (total < self.always_fails and total <= target)

    def is_critical(self, total: int, target: int) -> bool:
        if self.passes(total, target):
            return total <= max(self.always_passes, min(self.highest_critical, target - self.critical_margin))
        fumbles = total >= self.always_fails and target < self.safe_target
        return total == WORST or fumbles or total - target >= self.critical_margin

    def chance(self, target: int) -> float:
        return chance(DICE, lambda total: self.passes(total, target))

    def tables(self) -> Iterable[Table]:
        yield Table(
            "Success rolls",
            [
                f"Roll 3d at or under the target. Up to {self.always_passes} always passes, "
                f"and from {self.always_fails} always fails.",
                *(f"{bold(target)} {percent(self.chance(target))}" for target in range(DICE, self.always_fails)),
            ],
        )
        defaults = (
            f"{bold(skill)} {listed((base + (signed(n) if n else '') for base, n in bases.items()), 'or')}"
            for skill, bases in self.defaults.items()
        )
        yield Table("Skill defaults", [f"A new sheet has IQ {self.iq}.", part(*defaults)])


@dataclass(frozen=True)
class Check:
    roll: Roll
    passed: bool
    critical: bool
    margin: int  # the target less the roll

    @property
    def tone(self) -> Tone:
        return Tone.GOOD if self.passed else Tone.BAD


def target_of(base: Term, modifiers: Iterable[Term]) -> int:
    return base[1] + sum(value for _, value in modifiers)


def verdict(passed: bool, margin: int, critical: bool = False) -> str:
    word = ("critical " if critical else "") + ("success" if passed else "failure")
    # A roll that always passes or always fails can do so against its margin.
    return f"{word} by {abs(margin)}" if passed == (margin >= 0) else f"automatic {word}"


def check(game: Game, base: Term, modifiers: Iterable[Term] = (), label: str = "") -> Check:
    """Make a success roll, however low its target. This is for rolls that nobody chooses, and for contests."""
    rules, modifiers = game.rules(Rolls), tuple(term for term in modifiers if term[1])
    target, dice = target_of(base, modifiers), game.dice.roll(DICE)
    total = sum(dice)
    passed, critical, margin = rules.passes(total, target), rules.is_critical(total, target), target - total
    roll = Roll(
        label=label,
        base=base,
        modifiers=modifiers,
        chance=rules.chance(target),
        dice=dice,
        verdict=verdict(passed, margin, critical),
    )
    return Check(roll, passed, critical, margin)


def can_attempt(game: Game, base: Term, modifiers: Iterable[Term] = ()) -> bool:
    return target_of(base, modifiers) >= game.rules(Rolls).lowest_attempt


def chance_of_attempt(game: Game, base: Term, modifiers: Sequence[Term]) -> float:
    """The chance that an attempt succeeds. It is 0 if the attempt would be refused."""
    return game.rules(Rolls).chance(target_of(base, modifiers)) if can_attempt(game, base, modifiers) else 0


def attempt(game: Game, base: Term, modifiers: Sequence[Term] = (), label: str = "") -> Check:
    """Make a success roll that someone chooses to try. It is refused if the target is too low."""
    if not can_attempt(game, base, modifiers):
        working = dotted(f"{base[0]} {figure(base[1])}", *(f"{name} {signed(n)}" for name, n in modifiers if n))
        raise Refusal(
            f"The target would be {figure(target_of(base, modifiers))} ({working}). "
            f"Nobody can try below {game.rules(Rolls).lowest_attempt}, so nothing is spent."
        )
    return check(game, base, modifiers, label)


class Talent(NamedTuple):
    """Someone's level in a skill."""

    who: str
    skill: str
    level: int
    player: int | None = None
    merc: int | None = None

    @property
    def base(self) -> Term:
        return self.skill, self.level


def sheet_in(game: Game, company: Company, player: int) -> Sheet:
    """The sheet that a player rolls by in a company. A GM's rival has its own, which stands for its captain's."""
    own = game.all(Sheet).get(company.id) if player == company.captain else None
    return own if own and own.company else sheet_of(game, player)


def talents(game: Game, company: Company, skill: str) -> Iterator[Talent]:
    """The skill of each of the company's players, and of each conscious hireling who has it."""
    for player in company.players:
        who = user(player) if len(company.players) > 1 else ""  # a lone player needs no naming
        yield Talent(who, skill, game.rules(Rolls).level(sheet_in(game, company, player), skill), player)
    for merc, hireling in helpers(game, company.id):
        if skill in hireling.skills and merc.skill is not None:
            yield Talent(merc.name, skill, merc.skill, merc=merc.id)


def best(game: Game, company: Company, *skills: str) -> Talent:
    return max((talent for skill in skills for talent in talents(game, company, skill)), key=lambda t: t.level)
