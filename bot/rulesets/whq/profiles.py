"""The types of mercenary, and how a card shows their characteristics."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Annotated

from pydantic import Field

from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.names import Suggestion, match, match_number, match_short, pick
from bot.rules.records import Name, Note
from bot.rules.tables import Chapter, Count, Price, Table
from bot.rules.text import bold, dotted, fold
from bot.rulesets.whq.records import Merc
from bot.rulesets.whq.settings import Settings
from bot.rulesets.whq.world import in_gold

Armour = Annotated[int, Field(ge=0, le=100)]

CHARACTERISTICS = {
    "wounds": "Wounds",
    "move": "Move",
    "weapon_skill": "Weapon Skill",
    "ballistic_skill": "Ballistic Skill",
    "strength": "Strength",
    "toughness": "Toughness",
    "initiative": "Initiative",
    "attacks": "Attacks",
    "damage_dice": "Damage Dice",
    "pinning": "Escape from Pinning",
}
TO_REACH = ("ballistic_skill", "pinning")
"""The characteristics that are a number to roll, so that a lower one is better."""


class Stats(Frozen):
    wounds: Count
    move: Count
    weapon_skill: Count
    ballistic_skill: Count
    strength: Count
    toughness: Count
    initiative: Count
    attacks: Count
    damage_dice: Count
    pinning: Count


class Profile(Frozen):
    plural: Name
    woman: Name
    gold: Price
    stats: Stats
    armour: Armour = 0
    printed_armour: Armour = 0
    kit: tuple[Name, ...] = Field((), max_length=20)
    corrected_kit: tuple[Name, ...] = Field((), max_length=20)
    detects_traps: bool = False
    special: dict[Name, Note] = Field(default_factory=dict)

    def carries(self, *, corrected: bool) -> tuple[str, ...]:
        return self.kit + self.corrected_kit if corrected else self.kit

    def defence(self, toughness: int, *, corrected: bool) -> str:
        worn = self.armour if corrected else self.printed_armour
        return dotted(
            f"Toughness {toughness}" + (f" ({toughness + worn})" if worn else ""),
            f"Armour {self.armour if corrected and self.armour else '–'}",
        )

    def lines(self, stats: Stats | Merc, *, corrected: bool) -> Iterator[str]:
        """Every characteristic but Wounds, in lines that fit a phone."""
        yield dotted(f"Move {stats.move}", f"Initiative {stats.initiative}", f"Attacks {stats.attacks}")
        yield dotted(f"Weapon Skill {stats.weapon_skill}", f"Ballistic Skill {stats.ballistic_skill}+")
        yield dotted(f"Strength {stats.strength}", f"Damage {stats.damage_dice}D6 + {stats.strength}")
        yield self.defence(stats.toughness, corrected=corrected)
        yield f"Escape from Pinning {stats.pinning}+"
        yield from (f"{bold(name)}: {text}" for name, text in self.special.items())


class Profiles(Chapter):
    file = "profiles"

    types: dict[Name, Profile] = Field(min_length=1, max_length=20)
    short_forms: dict[Name, Name]

    @cached_property
    def by_title(self) -> dict[str, str]:
        """The type for each name that a role can have: Crossbowman and Crossbowoman both give Crossbowman."""
        return {one.woman: role for role, one in self.types.items()} | {role: role for role in self.types}

    def tables(self) -> Iterable[Table]:
        for role, one in self.types.items():
            yield Table(
                f"{role} profile",
                [
                    dotted(f"Gold {bold(one.gold)}", f"Wounds {one.stats.wounds}"),
                    *one.lines(one.stats, corrected=True),
                    f"Kit: {', '.join(one.carries(corrected=True)) or 'none'}",
                    f"With the setting corrections off: {one.defence(one.stats.toughness, corrected=False)}",
                ],
            )


def unknown_types(game: Game, roles: Iterable[str], where: str) -> Iterator[str]:
    for role in sorted(set(roles) - game.rules(Profiles).types.keys()):
        yield f"{where} names {role}, which is not among the profiles' types"


def type_of(game: Game, role: str) -> str:
    return game.rules(Profiles).by_title[role]


def profile_of(game: Game, role: str) -> Profile:
    return game.rules(Profiles).types[type_of(game, role)]


def as_woman(game: Game, role: str) -> str:
    woman = profile_of(game, role).woman
    return woman if type_of(game, woman) == role else role


def read_title(game: Game, typed: str) -> str:
    """Read a typed role. A woman's form of a type, such as Crossbowoman, is kept."""
    rules = game.rules(Profiles)
    several = (role for role, one in rules.types.items() if match(typed, [one.plural]))
    title = match_number(typed, rules.by_title) or next(several, None)
    if title:
        return title
    role = match_short(typed, rules.types, rules.short_forms) or pick(typed, rules.types, "type of mercenary")
    return as_woman(game, role) if fold(typed).endswith(("woman", "women")) else role


def read_role(game: Game, typed: str) -> str:
    return type_of(game, read_title(game, typed))


def roles(game: Game) -> Iterator[Suggestion]:
    for role, one in game.rules(Profiles).types.items():
        yield Suggestion(role, dotted(in_gold(one.gold), *one.special))


def kit_of(game: Game, merc: Merc) -> tuple[str, ...]:
    return profile_of(game, merc.role).carries(corrected=game.rules(Settings).corrections)


def stat_lines(game: Game, merc: Merc) -> Iterator[str]:
    return profile_of(game, merc.role).lines(merc, corrected=game.rules(Settings).corrections)


def written_stat(key: str, value: int) -> str:
    return f"{value}+" if key in TO_REACH else str(value)
