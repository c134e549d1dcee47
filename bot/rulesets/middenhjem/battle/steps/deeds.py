"""Declaring a deed before a round, and saying afterwards what came of it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.rules.events import Weight
from bot.rules.game import Game
from bot.rules.names import Suggestion, as_note, find, pick, told_apart
from bot.rules.report import Refusal, Term
from bot.rules.text import bold, command, signed
from bot.rulesets.middenhjem.battle.field.deeds import RolledDeed, best_lead, lead_of
from bot.rulesets.middenhjem.battle.field.hero_tables import Heroes
from bot.rulesets.middenhjem.battle.field.line import MOBILITY, Soldier, name_in_public, names, upright
from bot.rulesets.middenhjem.battle.field.misfortunes import Toll
from bot.rulesets.middenhjem.battle.steps.targets import marks
from bot.rulesets.middenhjem.records.battle import Aim, Battle, Deed, Side
from bot.rulesets.middenhjem.records.company import Merc

DEED = "deed"
"""The kind of the event that tells of one."""


class ToldDeed(NamedTuple):
    rolled: RolledDeed
    outcome: str  # public words that read after the character's name


def own_character(game: Game, side: Side) -> Merc | None:
    """The caller's own character, if they are with one of this side's companies."""
    mercs = (merc for company in side.companies for merc in game.serving(company, Merc))
    return next((merc for merc in mercs if merc.player == game.caller.id and merc.present), None)


def comrades_of(game: Game, side: Side, doer: Merc) -> list[Soldier]:
    return [soldier for soldier in upright(game, side) if soldier.id != doer.id]


def declare(game: Game, battle: Battle, side: int, aim: Aim, skill: Term, whom: str | None, words: str) -> Deed:
    """Set the caller's deed for the coming round, in place of any that they have declared."""
    own = battle.sides[side]
    if not (doer := own_character(game, own)):
        raise Refusal(
            f"A deed needs your own character in the line. Before a battle, {command('troop join')} adds them."
        )
    if not doer.able:
        raise Refusal(f"{bold(doer.name)} is unconscious, and can try no deed.")
    deed = Deed(merc=doer.id, aim=aim, skill=skill[0], level=skill[1], words=as_note(words))
    if aim == "shield":
        if not whom:
            raise Refusal("Say which comrade you shield.")
        deed = deed.but(whom=find(whom, comrades_of(game, own, doer), "comrade standing in the line").id)
    elif aim == "strike" and whom and battle.fought_as == "pitched":
        deed = deed.but(whom=find(whom, marks(game, battle, side), "enemy standing").id)
    elif aim == "strike" and whom:
        advice = "In an encounter, nobody can be picked by name."
        deed = deed.but(mobility=pick(whom, MOBILITY, "mobility class", advice))
    if deed in own.deeds:
        raise Refusal("You have declared that deed already. It is rolled when the round is fought.")
    game.put(battle.with_side(side, deeds=(*(other for other in own.deeds if other.merc != doer.id), deed)))
    return deed


def whom_names(game: Game, battle: Battle, side: int, aim: str | None) -> Iterator[Suggestion]:
    """Those whom the caller could strike or shield. With no aim chosen, both."""
    if aim in ("strike", None):
        yield from (Suggestion(mobility, "drawn by lot") for mobility in MOBILITY if battle.fought_as != "pitched")
        named_first = sorted(told_apart(marks(game, battle, side)), key=lambda pair: pair[0].startswith(pair[1].role))
        yield from (Suggestion(name, f"enemy {mark.role}") for name, mark in named_first)
    if aim in ("shield", None) and (doer := own_character(game, battle.sides[side])):
        worst_first = sorted(comrades_of(game, battle.sides[side], doer), key=lambda one: -one.health.lost / one.hp)
        yield from (Suggestion(name, one.hp_line) for name, one in told_apart(worst_first))


def intention(game: Game, battle: Battle, side: int, deed: Deed) -> str:
    """A declared deed in a few words, for its own side."""
    if deed.aim == "lead":
        return f"lead, with {deed.skill} {deed.level}"
    people = marks(game, battle, side) if deed.aim == "strike" else upright(game, battle.sides[side])
    whom = next((one.name for one in people if one.id == deed.whom), None)
    if whom is None:
        whom = "someone who has fallen" if deed.whom else f"an enemy {deed.mobility or 'drawn by lot'}"
    return f"{deed.aim} {whom}, with {deed.skill} {deed.level}"


def tell_of(game: Game, battle: Battle, side: int, deeds: Sequence[RolledDeed], enemy: Toll) -> list[ToldDeed]:
    """Record an event for each of a side's deeds. With no words, only a remarkable one is in the chronicle."""
    told = [ToldDeed(one, _outcome(game, one, deeds, enemy)) for one in deeds]
    for one, outcome in told:
        words = f" “{one.deed.words}”" if one.deed.words else ""
        remarkable = one.check.critical or one.blunder or one.doer.id in enemy.felled_by.values()
        weight = Weight.DEED if words or remarkable else Weight.ROUTINE
        text = f"in battle with {names(game, battle)[1 - side]}, {one.doer.name} {outcome}.{words}"
        game.tell(DEED, game.get(Merc, one.doer.id).company, text, weight, mercs=[one.doer.id])
    return told


def _outcome(game: Game, one: RolledDeed, all_deeds: Sequence[RolledDeed], enemy: Toll) -> str:
    if one.deed.aim == "lead":
        return _of_a_lead(game, one, all_deeds)
    if one.deed.aim == "shield":
        return _of_a_shield(one)
    if one.blunder:
        return "strikes wildly, and is wounded for it"
    if not one.whom:
        return "finds no such enemy to strike"
    whom = name_in_public(one.whom, enemy.side)
    if not one.check.passed:
        return f"strikes at {whom}, and misses"
    if one.doer.id not in enemy.struck_by:
        return f"strikes at {whom}, whom another has just felled"
    if enemy.felled_by.get(one.whom.id) == one.doer.id:
        return f"{'kills' if one.whom.id in enemy.dead else 'fells'} {whom}"
    return f"wounds {whom}"


def _of_a_lead(game: Game, one: RolledDeed, all_deeds: Sequence[RolledDeed]) -> str:
    bonus = lead_of(game.rules(Heroes).deeds, one.check)
    if not bonus:
        return "leads, but not well enough to sway the round" if one.check.passed else "tries to lead, and is not heard"
    counts = best_lead(game, all_deeds) == (f"Led by {one.doer.name}", bonus)
    effect = f"Tactics {signed(bonus)}" if counts else "another's Lead counts instead"
    return f"leads the line {'well' if bonus > 0 else 'astray'} ({effect})"


def _of_a_shield(one: RolledDeed) -> str:
    if not one.whom:
        return "is too late to shield a comrade who has fallen"
    if one.check.passed:
        return f"shields {one.whom.name}" + (", and keeps out of harm too" if one.check.critical else "")
    return f"stumbles into the blows meant for {one.whom.name}" if one.blunder else f"fails to shield {one.whom.name}"
