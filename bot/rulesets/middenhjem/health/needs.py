"""What each patient needs, what can be done for them, and what they will roll next."""

from collections.abc import Iterator
from math import ceil

from bot.rules.calendar import HOUR
from bot.rules.game import Game
from bot.rules.report import Term
from bot.rules.text import bold, command, counted, percent
from bot.rulesets.middenhjem.health import treatments
from bot.rulesets.middenhjem.health.over_time import care_bonus, why_no_recovery
from bot.rulesets.middenhjem.health.tables import Healing
from bot.rulesets.middenhjem.health.treatments import (
    medics,
    ward_of,
)
from bot.rulesets.middenhjem.health.wounds import (
    could_die_by_next_tick,
)
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.rolls import FIRST_AID, Rolls, Talent, can_attempt
from bot.rulesets.middenhjem.whereabouts import is_marching

WORTH_DRESSING = 0.25  # the chance under which a botched dressing outweighs the good


def why_not(merc: Merc, treatment: str) -> str | None:
    health = merc.health
    if treatment == "Stabilise":
        return None if health.peril in ("fading", "dying") else "is not unconscious and in danger of dying"
    if treatment == "Repair":
        if merc.crippled != "lasting":
            return "has no lasting crippling to repair"
        return "has had that repaired already" if health.crippling and health.crippling.repaired else None
    if not health.lost and not health.bleeding:
        return "has no wound to treat"
    if treatment == "Dress":
        return "has had this injury dressed, and that is tried only once" if health.dressed else None
    return "is not bleeding, and has had first aid for this injury" if health.aided and not health.bleeding else None


def can_operate(game: Game, merc: Merc) -> bool:
    surgeon = treatments.surgeon_for(game, merc)
    return surgeon is not None and can_attempt(game, surgeon.base, treatments.stabilising_modifiers(game, merc))


def dangers(game: Game, merc: Merc) -> Iterator[str]:
    if could_die_by_next_tick(game, merc) and game.get(Company, merc.company).battle is None:
        cause = "" if merc.health.peril != "stable" else ", of the infection"
        yield f"⚠️ {bold(merc.name)} could die at the next tick{cause}."
    yield from want_of_a_surgeon(game, merc)


def lacks_a_surgeon(game: Game, merc: Merc) -> bool:
    return merc.health.peril in ("fading", "dying") and not can_operate(game, merc)


def want_of_a_surgeon(game: Game, merc: Merc) -> Iterator[str]:
    if lacks_a_surgeon(game, merc):
        surgeon = treatments.surgeon_for(game, merc)
        if surgeon and merc.health.operations:
            tries = counted(merc.health.operations, "failed operation")
            yield f"After {tries}, another is beyond Surgery {surgeon.level}. Only a better surgeon could try."
        elif surgeon and surgeon.merc:
            yield f"Wounds so deep are beyond {surgeon.who}, with Surgery {surgeon.level}."
        else:
            advice = f"See {command('sheet set')}, or {command('hire')} a surgeon."
            yield f"Nobody has the Surgery to stabilise them. {advice}"


def undressed(game: Game, company: Company) -> list[tuple[Merc, Talent]]:
    """Each patient whose wound is not dressed, with the best medic there who could try."""
    patients = [merc for merc in game.serving(company.id, Merc) if merc.health.lost and not merc.health.dressed]
    by_ward = {ward: medics(game, company, FIRST_AID, ward) for ward in {ward_of(company, merc) for merc in patients}}
    pairs = ((merc, medic) for merc in patients for medic in by_ward[ward_of(company, merc)][:1])
    return [(merc, medic) for merc, medic in pairs if can_attempt(game, medic.base)]


def worth_dressing(game: Game, company: Company) -> list[tuple[Merc, Talent]]:
    """The dressings that are likelier to help than to harm, and where a botched one could not kill."""
    harm = game.rules(Healing).first_aid.critical_harms

    def is_safe(merc: Merc) -> bool:
        after = merc.hp_left - harm
        return after > -merc.hp or -after // merc.hp == -merc.hp_left // merc.hp  # no death check is crossed

    pairs = undressed(game, company)
    return [(m, medic) for m, medic in pairs if game.rules(Rolls).chance(medic.level) > WORTH_DRESSING and is_safe(m)]


def next_roll(game: Game, merc: Merc, care: Term) -> str:
    """What a patient rolls next, and its chance. `care` is the company's own `care_bonus`."""
    health, company = merc.health, game.get(Company, merc.company)

    def roll(what: str, bonus: int = 0) -> str:
        return f"Next roll: HT {merc.ht + bonus} {what} ({percent(game.rules(Rolls).chance(merc.ht + bonus))})"

    if company.battle is not None:
        return "No rolls until the battle is over"
    if health.bleeding:
        return roll("each minute, or lose HP")
    if health.next_roll is not None:
        hours = counted(ceil(max(0, health.next_roll - game.minute) / HOUR), "hour")
        return roll(f"in {hours}, to {'live' if health.peril == 'dying' else 'wake'}")
    if health.infected:
        return roll("as the deluke ends, against the infection")
    if not health.lost:
        return ""
    if reason := why_no_recovery(company, merc, marching=is_marching(game, company)):
        return f"No recovery: {reason}"
    verb = "wake and recover" if health.peril == "stable" else "recover"
    if ward := ward_of(company, merc):
        care = care_bonus(game, company, ward)
    return roll(f"as the deluke ends, to {verb}", care[1])
