"""The optional roll that makes a new mercenary better or worse than the profile."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Self

from pydantic import Field, model_validator

from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.records import Name
from bot.rules.report import Line, Roll
from bot.rules.tables import Chapter, DiceTable, Table
from bot.rules.text import bold, counted, dotted, listed
from bot.rulesets.whq.profiles import CHARACTERISTICS, TO_REACH, written_stat
from bot.rulesets.whq.records import Merc
from bot.rulesets.whq.rolls import consult, dice_of

Sides = Annotated[int, Field(ge=2, le=100)]


class Trait(Frozen):
    name: Name
    worse: bool = False
    better: bool = False
    more_wounds: Sides | None = None
    old_wound: Sides | None = None

    @property
    def effect(self) -> str:
        effects = dotted(
            self.more_wounds and f"+1D{self.more_wounds} Wounds",
            self.old_wound and f"−1D{self.old_wound} Wounds for one adventure",
            self.worse and "one characteristic worse by 1",
            self.better and "one characteristic better by 1",
        )
        return effects or "no change"


class Characteristics(Chapter):
    file = "characteristics"

    spared: tuple[str, ...]
    table: DiceTable[Trait]

    @model_validator(mode="after")
    def _spares_some_characteristics(self) -> Self:
        if not set(self.spared) < CHARACTERISTICS.keys():
            raise ValueError(f"spared takes some, but not all, of {listed(CHARACTERISTICS)}")
        return self

    def tables(self) -> Iterable[Table]:
        spared = listed((CHARACTERISTICS[key] for key in self.spared), "or")
        yield Table(
            "Distinguishing characteristics",
            [
                f"{dice_of(self.table)} as a mercenary signs, while the setting characteristics is on.",
                *(f"{row.span}: {bold(row.gives.name)}, {row.gives.effect}" for row in self.table.rows),
                spared and f"A change for the worse never falls on {spared}.",
            ],
        )


def distinguish(game: Game, merc: Merc) -> tuple[Merc, list[Line]]:
    rules = game.rules(Characteristics)
    trait, roll = consult(game, rules.table, "Distinguishing characteristic", says=lambda trait: trait.name)
    merc = merc.but(trait=trait.name)
    lines: list[Line] = [roll]
    if trait.more_wounds:
        dice = game.dice.roll(1, trait.more_wounds)
        merc = merc.but(wounds=merc.wounds + dice[0])
        lines.append(Roll(dice=dice, verdict=f"+{counted(dice[0], 'Wound')}"))
    if trait.worse:
        merc = _shift(game, merc, [key for key in CHARACTERISTICS if key not in rules.spared], -1, lines)
    if trait.better:
        merc = _shift(game, merc, list(CHARACTERISTICS), 1, lines)
    if trait.old_wound:
        dice = game.dice.roll(1, trait.old_wound)
        merc = merc.but(old_wound=min(dice[0], merc.wounds - 1))
        lines.append(Roll(dice=dice, verdict=f"−{counted(merc.old_wound, 'Wound')} for one adventure"))
    return game.put(merc), lines


def _shift(game: Game, merc: Merc, keys: Sequence[str], gain: int, lines: list[Line]) -> Merc:
    dice = game.dice.roll(1, len(keys))
    key = keys[dice[0] - 1]
    before = getattr(merc, key)
    after = max(1, before + (-gain if key in TO_REACH else gain))
    change = f"{CHARACTERISTICS[key]} {written_stat(key, before)} → {written_stat(key, after)}"
    lines.append(Roll(label=f"Which one, on a D{len(keys)}", dice=dice, verdict=change))
    return merc.but(**{key: after})
