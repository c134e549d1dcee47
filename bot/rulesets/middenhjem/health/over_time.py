"""What time does to the wounded. The company looks after its own, since its players may be asleep."""

import heapq
from collections.abc import Iterator

from bot.rules.digest import Digest
from bot.rules.game import Game
from bot.rules.records import Clock
from bot.rules.report import Term
from bot.rules.text import bold, counted, listed, signed
from bot.rulesets.middenhjem.facts import ask
from bot.rulesets.middenhjem.health.tables import Healing
from bot.rulesets.middenhjem.health.treatments import (
    Minutes,
    medics,
    stabilise,
    stabilising_modifiers,
    surgeon_for,
    ward_of,
)
from bot.rulesets.middenhjem.health.wounds import Vitals, Wounds, in_mortal_danger, is_patient
from bot.rulesets.middenhjem.questions import RecoveryModifier
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.rolls import PHYSICIAN, can_attempt

_WHOLE = "is back at full HP"


def death_warning(game: Game, company: Company) -> Iterator[str]:
    if company.battle is None and (names := [bold(m.name) for m in in_mortal_danger(game, company.id)]):
        yield f"⚠️ {listed(names)} could die at the next tick."


def care_bonus(game: Game, company: Company, ward: int | None = None) -> Term:
    """The bonus on recovery from a physician and a hall, where the company is or else in a `ward`."""
    rules = game.rules(Healing).recovery
    cared_for = any(medic.level >= rules.physician_skill for medic in medics(game, company, PHYSICIAN, ward))
    terms = [("Physician", rules.physician_bonus)] * cared_for
    terms += ask(game, RecoveryModifier(company, ward or company.settlement))
    return listed(name for name, _ in terms), sum(bonus for _, bonus in terms)


def why_no_recovery(company: Company, merc: Merc, *, marching: bool = False) -> str | None:
    if merc.left_at is not None:
        return None
    if company.exerted or marching:
        return "no rest this deluke"
    return None if company.fed else "no decent food"


def _tell(body: Vitals, merc: Merc, digest: Digest) -> Merc:
    company = body.game.get(Company, merc.company)
    digest.roll(*body.working)
    if body.effects and not body.dead:
        tell = digest.aside if body.effects == [_WHOLE] else digest.news
        tell(company, f"{merc.name} {listed(body.effects)}.", kind="health", mercs=[merc.id])
    return body.store(merc)


def pass_hours(game: Game, since: int, digest: Digest) -> None:
    """Play out the time since a minute: triage first, and then each roll to wake or to live at its own minute."""
    until = game.minute
    game.put(Clock(minute=since))
    everyone = game.all(Merc)
    for company_id in sorted({merc.company for merc in everyone.values() if merc.health.bleeding and merc.serving}):
        if (company := game.get(Company, company_id)).battle is None:
            _triage(game, company, digest)
    due = [(m.health.next_roll, m.id) for m in game.all(Merc).values() if m.health.next_roll is not None and m.serving]
    heapq.heapify(due)
    while due and due[0][0] <= until:
        minute, merc_id = heapq.heappop(due)
        merc = game.get(Merc, merc_id)
        if game.get(Company, merc.company).battle is not None:
            continue  # the roll waits, and is made as soon as time passes after the battle
        game.put(Clock(minute=max(minute, since)))
        merc = _tell(_timed_roll(game, merc), merc, digest)
        if merc.health.next_roll is not None:
            heapq.heappush(due, (merc.health.next_roll, merc.id))
    game.put(Clock(minute=until))


def _triage(game: Game, company: Company, digest: Digest) -> None:
    minutes = Minutes(game, company)
    minutes.triage()
    digest.roll(*minutes.working)
    if saved := [f"{merc.name} ({signed(change)} HP)" for merc, change in minutes.outcomes() if merc.serving]:
        digest.news(company, f"triage takes {counted(minutes.passed, 'minute')} for {listed(saved)}.")


def _timed_roll(game: Game, merc: Merc) -> Vitals:
    rules, body = game.rules(Wounds), Vitals.of(game, merc)
    if merc.health.peril is None:
        if body.roll_ht("to wake").passed:
            body.wake()
        else:
            body.wait(rules.wake_hours)
        return body
    surgeon, modifiers = surgeon_for(game, merc), stabilising_modifiers(game, merc)
    if surgeon and can_attempt(game, surgeon.base, modifiers) and stabilise(body, merc, surgeon).passed:
        return body
    body.wait(rules.peril_hours)
    if merc.health.peril == "dying":
        if not body.roll_ht("to live").passed:
            body.die()
    elif body.roll_ht("to wake").passed:
        body.wake()
    else:
        body.effects.append("is dying, and will not wake without surgery")
        body.change(peril="dying")
    return body


def end_deluke(game: Game, company: Company, digest: Digest) -> None:
    patients = [merc for merc in game.serving(company.id, Merc) if is_patient(merc)]
    if not patients or company.battle is not None:
        return
    rules = game.rules(Healing)
    care = {ward: care_bonus(game, company, ward) for ward in {ward_of(company, merc) for merc in patients}}
    for merc in patients:
        body, health = Vitals.of(game, merc), merc.health
        if health.peril == "stable":
            body.wake()
        if health.crippling and health.crippling.mends is not None and health.crippling.mends <= game.minute:
            body.mend()
        if health.infected:
            _fight_infection(body)
        elif health.lost and not body.health.peril and not why_no_recovery(company, merc):
            result = body.roll_ht("to recover", care[ward_of(company, merc)])
            earned = [row.hp for row in rules.recovery.heals if result.passed and max(0, result.margin) >= row.margin]
            digest.tally(company, "HP healed", body.heal(max(earned, default=0)))
            if not body.health.lost:
                body.effects.append(_WHOLE)
        _tell(body, merc, digest)


def _fight_infection(body: Vitals) -> None:
    if body.roll_ht("against the infection").passed:
        body.effects.append("is rid of the infection")
        body.change(infected=False)
    else:
        harm = body.game.rules(Healing).surgery.infection_harm
        body.effects.append(f"loses {harm} HP to the infection")
        body.cause = "dies of an infection"
        body.lose(harm, jolt=False)
