"""What a GM, or a roster file, can set on a merc."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from bot.rules import fields
from bot.rules.fields import Field
from bot.rules.game import Game
from bot.rules.names import pick
from bot.rules.report import Refusal
from bot.rules.text import bold, command
from bot.rulesets.middenhjem.health.wounds import Vitals, Wounds
from bot.rulesets.middenhjem.loyalty import LoyaltyRules
from bot.rulesets.middenhjem.records.company import Company, Crippling, Health, Merc
from bot.rulesets.middenhjem.roster import recruiting, roles
from bot.rulesets.middenhjem.roster.improvements import MOST_RAISE
from bot.rulesets.middenhjem.roster.personnel import MOST_HP, MOST_HT
from bot.rulesets.middenhjem.troop_types import Troops

_HEALTH = ("wounds", "condition", "crippled")
_PERILS = ("fading", "dying", "stable")


def merc_fields(game: Game) -> list[Field]:
    troops = game.rules(Troops)
    return [
        fields.one_of("Training", troops.training),
        fields.one_of("Equipment", troops.equipment),
        fields.number("Skill", 1, MOST_HT),
        fields.number("HT", 1, MOST_HT),
        fields.number("HP", 1, MOST_HP),
        fields.number("Wounds", 0, MOST_HP * (1 + game.rules(Wounds).dead_at)),
        fields.some_of("Condition", ("unconscious", "bleeding", "infected", *_PERILS)),
        fields.one_of("Crippled", ("no", "temporary", "lasting", "permanent")),
        fields.number("Loyalty", -1000, 1000),
        fields.number("Raise", 0, MOST_RAISE, "raise_percent"),
        Field("Race", partial(_race, troops), troops.races),
        fields.switch("Mounted"),
        fields.switch("NPC", "unpaid"),
        fields.some_of("Classes", troops.classes),
        fields.some_of("Features", troops.terrains),
    ]


def _race(troops: Troops, typed: str) -> str:
    return pick(typed, troops.races, "race", f"House rules can add one: see {command('campaign rules')}.")


def _require_fitting(role: str, fights: bool, keys: Mapping[str, Any]) -> None:
    if fights and "skill" in keys:
        raise Refusal(f"{role} is a troop type, with training and equipment in place of a skill.")
    if not fights and ("training" in keys or "equipment" in keys):
        raise Refusal(f"{role} is a non-combat hireling, with a skill in place of training and equipment.")


def enlist(game: Game, company: Company, role: str, name: str | None, values: Mapping[str, Any]) -> Merc:
    """Add a merc for a GM. A role that the tables lack becomes a non-combat hireling, if a skill is given."""
    known = roles.known_role(game, role)
    if not known and "skill" not in values:
        raise Refusal(f"{roles.unknown_role(game, role)} For a non-combat hireling of that title, give a skill.")
    _require_fitting(known or role, known in game.rules(Troops).types, values)
    traits = {key: value for key, value in values.items() if key not in _HEALTH}
    traits["npc"] = traits.pop("unpaid", False)
    # The Loyalty that is given includes what the raise has bought.
    traits["raise_loyalty"] = traits.get("raise_percent", 0) // game.rules(LoyaltyRules).raise_per_point
    merc = recruiting.enlist(game, company, known or role, name, traits)
    for key in _HEALTH:
        if values.get(key):
            merc = edit(game, merc, key, values[key])
    return merc


def edit(game: Game, merc: Merc, key: str, value: Any) -> Merc:
    _require_fitting(merc.role, merc.fights, {key: value})
    if key in ("unpaid", "loyalty") and merc.player:
        raise Refusal(f"{bold(merc.name)} is a player's own character, with no wage and no Loyalty.")
    if key == "unpaid":
        loyalty = None if value else merc.loyalty or sum(game.dice.roll(game.rules(LoyaltyRules).dice))
        edited = merc.but(npc=value, loyalty=loyalty)
    elif key == "wounds":
        edited = merc.but(health=_with_wounds(game, merc, value))
    elif key == "condition":
        edited = merc.but(health=_with_condition(game, merc, value))
    elif key == "crippled":
        edited = merc.but(health=merc.health.but(crippling=_crippling(game, merc, value)))
    else:
        edited = merc.but(**{key: value})
    if edited.hp_left <= -game.rules(Wounds).dead_at * edited.hp:
        raise Refusal(f"Nobody lives with such wounds. {command('wound')} can kill {bold(merc.name)}.")
    return game.put(edited)


def _with_wounds(game: Game, merc: Merc, lost: int) -> Health:
    """Set a merc's wounds at a GM's word. Nothing is rolled, whether that heals or harms."""
    body = Vitals.of(game, merc)
    body.heal(max(0, merc.wounds - lost))
    body.change(lost=lost)
    if body.left > 0:
        body.wake()
    return body.health if lost else Health(crippling=body.health.crippling)


def _with_condition(game: Game, merc: Merc, condition: tuple[str, ...]) -> Health:
    body, rules = Vitals.of(game, merc), game.rules(Wounds)
    peril = next((name for name in _PERILS if name in condition), None)
    conscious = not peril and "unconscious" not in condition
    body.change(bleeding="bleeding" in condition, infected="infected" in condition)
    if (peril, conscious) != (merc.health.peril, merc.health.conscious):
        body.change(peril=peril, conscious=conscious, next_roll=None)
        if not conscious and peril != "stable":
            body.wait(rules.peril_hours if peril else rules.wake_hours)
    return body.health


def _crippling(game: Game, merc: Merc, kind: Any) -> Crippling | None:
    if kind == "lasting":
        return Vitals.of(game, merc).lasting_crippling()
    return None if kind == "no" else Crippling(kind=kind)
