"""Adding a mercenary to a roster, and the fields by which a GM or a roster file describes one."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field

from bot.rules import fields, limits
from bot.rules.game import Game
from bot.rules.names import as_name
from bot.rules.records import Name
from bot.rules.report import Refusal
from bot.rules.tables import Chapter
from bot.rules.text import bold, fold
from bot.rulesets.whq.party import land_of
from bot.rulesets.whq.profiles import CHARACTERISTICS, profile_of, type_of
from bot.rulesets.whq.records import Merc
from bot.rulesets.whq.world import land_field

MOST_ITEMS = 40
MOST_WOUNDS = 1_000
_NOTHING = ("", "none")


class Names(Chapter):
    file = "names"

    men: tuple[Name, ...] = Field(min_length=1)
    women: tuple[Name, ...] = Field(min_length=1)
    families: tuple[Name, ...] = Field(min_length=1)


def draw_name(game: Game, *, woman: bool = False) -> str:
    names = game.rules(Names)
    given = game.dice.pick(names.women if woman else names.men)
    return f"{given} {game.dice.pick(names.families)}"[: limits.NAME]


def read_items(typed: str, held: tuple[str, ...] = ()) -> tuple[str, ...]:
    """Read items that are separated by commas, and add them to those already `held`."""
    items = held + tuple(as_name(item) for item in typed.split(",") if fold(item) not in _NOTHING)
    if len(items) > MOST_ITEMS:
        raise Refusal(f"A mercenary carries at most {MOST_ITEMS} items of a kind, and this makes {len(items):,}.")
    return items


def _characteristic(key: str) -> fields.Field:
    plain = fields.number(CHARACTERISTICS[key], 1, MOST_WOUNDS, key)
    return fields.Field(plain.name, lambda typed: plain.read(typed.strip().removesuffix("+")), attribute=key)


def merc_fields(game: Game) -> list[fields.Field]:
    return [
        *map(_characteristic, CHARACTERISTICS),
        fields.Field("Trait", lambda typed: "" if fold(typed) in _NOTHING else as_name(typed)),
        fields.number("Wounds lost", 0, MOST_WOUNDS),
        fields.number("Old wound", 0, MOST_WOUNDS),
        fields.number("Gold", 0, limits.MONEY),
        land_field(game, "Homeland"),
        fields.number("Adventures", 0, 10**6),
        fields.number("Loyalty", -limits.MODIFIER, limits.MODIFIER),
        *(fields.Field(name, read_items) for name in ("Equipment", "Consumables", "Broken")),
        *map(fields.switch, ("Mounted", "Jailed", "Paid", "Retirement rolled")),
    ]


def _require_alive(merc: Merc) -> Merc:
    if merc.wounds_left < 1:
        raise Refusal(
            f"That leaves {bold(merc.name)} dead. Wounds lost ({merc.wounds_lost}) and Old wound ({merc.old_wound}) "
            f"must add up to less than Wounds ({merc.wounds})."
        )
    return merc


def enlist(game: Game, warrior_id: int, role: str, name: str | None, values: Mapping[str, Any]) -> Merc:
    """Add a mercenary, with the type's profile for whatever is not given."""
    traits = {**dict(profile_of(game, role).stats), "homeland": land_of(game), **values}
    name = name or draw_name(game, woman=role != type_of(game, role))
    recruit = Merc(company=warrior_id, name=name, role=role, signed=game.minute, **traits)
    return game.new(Merc, **_require_alive(recruit).model_dump(exclude={"id"}))


def edit(game: Game, merc: Merc, key: str, value: Any) -> None:
    game.put(_require_alive(merc.but(**{key: value})))
