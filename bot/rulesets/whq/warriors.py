"""A Warrior's sheet, and what it means for hiring."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

from pydantic import Field, model_validator

from bot.actions.sheets import sheet_of
from bot.rules import fields, limits
from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.names import as_name, match
from bot.rules.records import Name, Sheet
from bot.rules.report import Line, Term
from bot.rules.tables import Chapter, Count, Modifier, Price, Table
from bot.rules.text import bold, counted, listed, signed
from bot.rulesets.whq.party import place_of
from bot.rulesets.whq.settings import Settings

TITLE, LUCK, CLASS, FEMALE, CHARACTER = "Title", "Luck", "Class", "Female", "Hiring modifier"
MOST_LUCK = 100


def mercenaries(count: int) -> str:
    return counted(count, "mercenary", "mercenaries")


class Character(Frozen):
    modifier: Modifier
    land: Name | None = None  # the only one in which it counts


class Warriors(Chapter):
    file = "warriors"

    purse: Price
    first_title: str
    luck: int = Field(ge=0, le=MOST_LUCK)
    female: Modifier
    never_hire: tuple[Name, ...]
    classes: tuple[Name, ...]
    titles: dict[Name, Count]
    characters: dict[Name, Character]

    @model_validator(mode="after")
    def _first_title_exists(self) -> Self:
        if self.first_title not in self.titles:
            raise ValueError("first_title must be one of the titles")
        return self

    def tables(self) -> Iterable[Table]:
        yield Table(
            "Titles",
            [
                *(f"{bold(title)} {mercenaries(most)}" for title, most in self.titles.items()),
                f"May not hire at all: {listed(self.never_hire) or 'nobody'}.",
            ],
        )
        yield Table(
            "Character modifiers",
            [
                "These apply only on the Hiring Table.",
                f"{bold('Female Warrior')} {signed(self.female)}, while the setting female_penalty is on",
                *(
                    f"{bold(name)} {signed(one.modifier)}" + (f", in one land: {one.land}" if one.land else "")
                    for name, one in self.characters.items()
                ),
                f"A {CHARACTER} on the sheet replaces the modifier for the Warrior's class.",
            ],
        )

    def problems(self, game: Game) -> Iterable[str]:
        held = {str(sheet.stats[TITLE]) for sheet in game.all(Sheet).values() if TITLE in sheet.stats}
        return (f"titles lacks {title}, which a Warrior holds" for title in sorted(held - self.titles.keys()))


class Persona(NamedTuple):
    """A Warrior's sheet, with a default for each value that is not set."""

    title: str
    luck: int
    calling: str
    female: bool
    character: Term
    most_mercs: int
    may_hire: bool


def persona(game: Game, warrior_id: int) -> Persona:
    rules, stats = game.rules(Warriors), sheet_of(game, warrior_id).stats
    title, calling = str(stats.get(TITLE, rules.first_title)), str(stats.get(CLASS, ""))
    return Persona(
        title=title,
        luck=int(stats.get(LUCK, rules.luck)),
        calling=calling,
        female=bool(stats.get(FEMALE)),
        character=("Character", int(stats[CHARACTER])) if CHARACTER in stats else _reputation(game, calling),
        most_mercs=rules.titles[title],
        may_hire=not any(match(words, rules.never_hire) for words in (calling, *calling.split())),
    )


def _reputation(game: Game, calling: str) -> Term:
    characters, place = game.rules(Warriors).characters, place_of(game)
    if name := match(calling, characters):
        land = characters[name].land
        if land is None or (place and match(land, [place.land])):
            return name, characters[name].modifier
    return "Character", 0


def own_modifiers(game: Game, warrior_id: int) -> list[Term]:
    """The modifiers that a Warrior's sheet gives on the Hiring Table."""
    who = persona(game, warrior_id)
    penalised = who.female and game.rules(Settings).female_penalty
    return [who.character, ("Female Warrior", game.rules(Warriors).female if penalised else 0)]


def stats(game: Game) -> list[fields.Field]:
    rules = game.rules(Warriors)
    classes = tuple(sorted({*rules.classes, *rules.characters, *rules.never_hire}))
    return [
        fields.one_of(TITLE, rules.titles),
        fields.number(LUCK, 0, MOST_LUCK),
        fields.Field(CLASS, lambda typed: match(typed, classes) or as_name(typed), classes),
        fields.switch(FEMALE),
        fields.number(CHARACTER, -limits.MODIFIER, limits.MODIFIER),
    ]


def sheet_lines(game: Game, sheet: Sheet) -> Iterator[Line]:
    who = persona(game, sheet.id)
    values = {
        TITLE: who.title,
        LUCK: who.luck,
        CLASS: who.calling or "none",
        FEMALE: "yes" if who.female else "no",
        CHARACTER: signed(who.character[1]),
    }
    for name, value in values.items():
        yield f"{name} {bold(value)}" if name in sheet.stats else f"{name} {value} (default)"
    yield f"May have {mercenaries(who.most_mercs)}." if who.may_hire else "May not hire mercenaries."
