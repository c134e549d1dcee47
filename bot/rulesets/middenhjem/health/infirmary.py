"""/wound and /heal: the cards of injury and treatment. Treatment does not move the clock."""

from collections.abc import Callable, Iterable, Iterator

from bot.actions.access import own_merc
from bot.actions.timetable.schedule import next_tick
from bot.rules.action import Access, action, action_of
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.matters import Matter, Urgency
from bot.rules.names import Ref
from bot.rules.report import Body, Choice, Refusal, Report, Tone, offer, part, report, view
from bot.rules.text import abridged, bold, command, counted, listed, percent, signed
from bot.rulesets.middenhjem.health import treatments
from bot.rulesets.middenhjem.health.needs import (
    WORTH_DRESSING,
    can_operate,
    dangers,
    lacks_a_surgeon,
    next_roll,
    undressed,
    want_of_a_surgeon,
    why_not,
    worth_dressing,
)
from bot.rulesets.middenhjem.health.over_time import care_bonus, death_warning
from bot.rulesets.middenhjem.health.treatments import (
    LONGEST_TRIAGE,
    Minutes,
    bleeders,
    bleeding_beside,
    first_aider_for,
    ward_of,
)
from bot.rulesets.middenhjem.health.wounds import (
    Vitals,
    could_die_by_next_tick,
    health_line,
    in_mortal_danger,
    injure,
    is_patient,
    severity,
)
from bot.rulesets.middenhjem.loyalty import balk
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.rolls import FIRST_AID, SURGERY, Check, Rolls, Talent, chance_of_attempt
from bot.rulesets.middenhjem.whereabouts import company_of, require_no_battle

MOST_DAMAGE = 10_000
SHOWN_ROLLS = 5
NAMED = 12  # in a matter's line
TREATED_BY_BUTTON = 5  # patients on the infirmary's card

Hiring = Callable[[Game, Company, str], Iterator[tuple[Choice, bool]]]
"""Gives the buttons that would bring someone with a skill."""


def treatment_buttons(game: Game, merc: Merc) -> Iterator[Choice]:
    """Buttons for what would help now."""
    company = game.get(Company, merc.company)
    if not merc.serving or company.battle is not None:
        return
    others_bleed = bleeding_beside(game, merc)
    for name, treat in (("Bandage", bandage), ("Stabilise", stabilize), ("Dress", dress), ("Repair", repair)):
        if why_not(merc, name) or not (merc.health.bleeding if treat is bandage else not others_bleed):
            continue
        if can_operate(game, merc) if treat in (stabilize, repair) else merc.present or first_aider_for(game, merc):
            button = offer(f"{name} {merc.name}", treat, merc.id)
            yield button.primary() if treat in (bandage, stabilize) else button


def _triage_button(game: Game, company: Company) -> Choice | None:
    wanted = company.battle is None and bleeders(game, company.id)
    return offer("Triage", triage, company.id).primary() if wanted else None


def _advising(best: Choice | None, choices: Iterable[Choice | None]) -> list[Choice]:
    """Highlight only the best of these buttons. With no best, they stay as they are."""
    return [choice.advised(choice == best) if best else choice for choice in choices if choice]


def _patient_card(game: Game, title: str, merc: Merc, *body: Body, tone: Tone) -> Report:
    company, earlier = game.get(Company, merc.company), game.as_it_began()
    triage_button = _triage_button(game, company)
    # The card's alert tells of a danger that is new.
    before = earlier.all(Merc).get(merc.id)
    is_new = could_die_by_next_tick(game, merc) and not (before and could_die_by_next_tick(earlier, before))
    return report(
        title,
        *body,
        health_line(game, merc),
        *(() if is_new and company.battle is None else dangers(game, merc)),
        tone=tone if merc.serving else Tone.BAD,
        choices=_advising(triage_button, [*treatment_buttons(game, merc), triage_button]),
    )


@action("wound", Access.GM)
def wound(game: Game, merc: Ref, damage: int, crippling: bool = False) -> Report:
    within(damage, 1, MOST_DAMAGE, "The damage")
    hurt = injure(game, own_merc(game, Merc, merc), damage, crippling=crippling)
    name = hurt.merc.name
    return _patient_card(
        game,
        f"{name} takes {damage:,} damage" + ("" if hurt.merc.serving else ", and dies"),
        hurt.merc,
        *hurt.working,
        f"{bold(name)} {listed(hurt.effects)}." if hurt.effects else None,
        f"Loyalty fails. {balk(game, [hurt.merc])}" if hurt.wavers else None,
        tone=Tone.BAD if hurt.effects else Tone.WARNING,
    )


def _prepare(game: Game, ref: Ref, treatment: str, skill: str) -> tuple[Merc, Talent]:
    """The patient and the best medic, if this treatment can be given now."""
    merc = own_merc(game, Merc, ref)
    company = game.get(Company, merc.company)
    require_no_battle(game, company, "healing")
    if reason := why_not(merc, treatment):
        raise Refusal(f"{bold(merc.name)} {reason}. {command('heal infirmary')} shows who needs what.")
    medic = treatments.surgeon_for(game, merc) if skill == SURGERY else first_aider_for(game, merc)
    if not medic and (ward := ward_of(company, merc)):
        place = game.get(Settlement, ward).name
        raise Refusal(f"{bold(merc.name)} is out of reach, at {place}, and nobody who was left there has {skill}.")
    others = [bold(other.name) for other in bleeding_beside(game, merc)]
    if others and treatment != "Bandage":
        raise Refusal(f"That takes too long while others bleed: {listed(others)}. Use {command('heal triage')} first.")
    if not medic:
        raise Refusal(f"Nobody else who has {skill} is on their feet.")
    return merc, medic


def _treated(body: Vitals, merc: Merc, result: Check, title: str, *after: Body) -> Report:
    effects = f"{bold(merc.name)} {listed(body.effects)}." if body.effects else None
    return _patient_card(body.game, title, body.store(merc), *body.working, effects, *after, tone=result.tone)


def _aftermath(minutes: Minutes, heading: str = "") -> list[Body]:
    game = minutes.game
    return [
        part(*minutes.working, heading=heading, folded=len(minutes.working) > SHOWN_ROLLS),
        *(f"{bold(merc.name)} {signed(change)} HP\n{health_line(game, merc)}" for merc, change in minutes.outcomes()),
    ]


@action("heal.bandage")
def bandage(game: Game, merc: Ref) -> Report:
    patient, medic = _prepare(game, merc, "Bandage", FIRST_AID)
    body = Vitals.of(game, patient)
    result = treatments.bandage(body, medic)
    minute = Minutes(game, game.get(Company, patient.company))
    minute.play(bleeding_beside(game, patient))
    title = f"{patient.name} is bandaged" if result.passed else f"The bandage on {patient.name} does not hold"
    card = _treated(body, patient, result, title)
    return card.but(parts=card.parts + report("", *_aftermath(minute, "Meanwhile")).parts)


@action("heal.dress")
def dress(game: Game, merc: Ref) -> Report:
    patient, medic = _prepare(game, merc, "Dress", FIRST_AID)
    body = Vitals.of(game, patient)
    result = treatments.dress(body, medic)
    title = f"{patient.name}'s wounds are dressed" if result.passed else f"The dressing does {patient.name} no good"
    return _treated(body, patient, result, title)


def _dress_each(game: Game, patients: Iterable[tuple[Merc, Talent]], heading: str = "") -> list[Body]:
    working, outcomes = [], []
    for patient, medic in patients:
        body = Vitals.of(game, patient)
        treatments.dress(body, medic)
        body.store(patient)
        working += body.working
        outcomes.append(f"{bold(patient.name)} {listed(body.effects) or 'is no better'}.")
    return [part(*working, folded=bool(heading) or len(working) > SHOWN_ROLLS), part(*outcomes, heading=heading)]


@action("heal.dress_all")
def dress_all(game: Game, company: int) -> Report:
    own = company_of(game, company)
    require_no_battle(game, own, "healing")
    if not (patients := undressed(game, own)):
        raise Refusal(f"Nobody has a wound that can be dressed now. {command('heal infirmary')} shows the rest.")
    if bleeders(game, own.id):
        raise Refusal(f"That takes too long while someone bleeds. Use {command('heal triage')} first.")
    return report(
        f"Dressings for {counted(len(patients), 'wounded merc')}",
        *_dress_each(game, patients),
        *death_warning(game, own),
        choices=[offer("Infirmary", infirmary, own.id)],
    )


@action("heal.stabilize")
def stabilize(game: Game, merc: Ref) -> Report:
    patient, surgeon = _prepare(game, merc, "Stabilise", SURGERY)
    body = Vitals.of(game, patient)
    result = treatments.stabilise(body, patient, surgeon)
    if result.passed:
        safe = not could_die_by_next_tick(game, patient.but(health=body.health))
        title = f"{patient.name} will live" if safe else f"{patient.name} is stable, but infected"
        return _treated(body, patient, result, title, "They wake as this deluke ends.")
    return _treated(body, patient, result, f"The operation on {patient.name} fails")


@action("heal.repair")
def repair(game: Game, merc: Ref) -> Report:
    patient, surgeon = _prepare(game, merc, "Repair", SURGERY)
    body = Vitals.of(game, patient)
    result = treatments.repair(body, surgeon)
    title = f"{patient.name}'s injury is repaired" if result.passed else f"The operation on {patient.name} fails"
    return _treated(body, patient, result, title)


def _bleeding_company(game: Game, ref: int | None) -> Minutes:
    company = company_of(game, ref)
    require_no_battle(game, company, "triage, and no bleeding,")
    if not bleeders(game, company.id):
        raise Refusal(f"Nobody in {bold(company.name)} is bleeding. {command('heal infirmary')} shows the rest.")
    return Minutes(game, company)


def _minutes_card(title: str, minutes: Minutes) -> Report:
    game, company = minutes.game, minutes.company
    dead = sum(not merc.serving for merc, _ in minutes.outcomes())
    return report(
        title + (f", {dead:,} dead" if dead else ""),
        *_aftermath(minutes),
        *death_warning(game, company),
        tone=Tone.BAD if dead else Tone.WARNING if bleeders(game, company.id) else Tone.GOOD,
        choices=[_triage_button(game, company), offer("Infirmary", infirmary, company.id)],
    )


@action("heal.triage")
def triage(game: Game, company: int | None = None) -> Report:
    minutes = _bleeding_company(game, company)
    minutes.triage()
    return _minutes_card(f"Triage for {minutes.company.name}: {counted(minutes.passed, 'minute')}", minutes)


def _operations(game: Game, company: Company) -> list[tuple[str, Choice]]:
    """A line and a button for each operation that could be tried now, worst patient first."""
    found = []
    for merc in sorted(filter(is_patient, game.serving(company.id, Merc)), key=severity):
        for name, treat, aim in (("Stabilise", stabilize, "is in danger of dying"), ("Repair", repair, "is crippled")):
            if why_not(merc, name) or not (surgeon := treatments.surgeon_for(game, merc)):
                continue
            modifiers = (
                treatments.stabilising_modifiers(game, merc) if treat is stabilize else treatments.equipment(game)
            )
            if odds := chance_of_attempt(game, surgeon.base, modifiers):
                button = offer(f"{name} {merc.name} ({percent(odds)})", treat, merc.id)
                found.append((f"{bold(merc.name)} {aim}.", button.advised(treat is stabilize)))
    return found[:TREATED_BY_BUTTON]


def care_button(game: Game, company: Company) -> Choice | None:
    """Treat everyone, if it would do anything."""
    if company.battle is None and (bleeders(game, company.id) or worth_dressing(game, company)):
        return offer("Treat everyone", treat_everyone, company.id).primary()
    return None


@action("heal.everyone")
def treat_everyone(game: Game, company: int) -> Report:
    """Stop all bleeding, dress the wounds that are worth it, and then ask about surgery."""
    own = company_of(game, company)
    require_no_battle(game, own, "healing")
    minutes = Minutes(game, own)
    minutes.triage()
    bandaged = [
        f"{bold(m.name)} " + (f"{signed(change)} HP" if change else "lost no HP") + ("" if m.serving else ", dead")
        for m, change in minutes.outcomes()
    ]
    dressings = [] if bleeders(game, own.id) else worth_dressing(game, own)
    if not bandaged and not dressings:
        return infirmary(game, company)
    dead = sum(not merc.serving for merc, _ in minutes.outcomes())
    dressed, operations = _dress_each(game, dressings, "Dressings"), _operations(game, own)
    patients = sorted(filter(is_patient, game.serving(own.id, Merc)), key=severity)
    helpless = next((merc for merc in patients if lacks_a_surgeon(game, merc)), None)
    return report(
        f"The wounded of {own.name} are treated" + (f", {dead:,} dead" if dead else ""),
        part(*minutes.working, folded=True),
        part(*bandaged, heading=f"Bandaged in {counted(minutes.passed, 'minute')}"),
        *dressed,
        part(*(f"{bold(merc.name)} {health_line(game, merc)}" for merc in patients), heading="Still hurt"),
        part(
            *(line for line, _ in operations),
            "An operation risks an infection, so you decide." if operations else None,
            *(want_of_a_surgeon(game, helpless) if helpless else ()),
            heading="Surgery",
        ),
        *death_warning(game, own),
        tone=Tone.BAD if dead else Tone.WARNING if in_mortal_danger(game, own.id) else Tone.GOOD,
        choices=[*(button for _, button in operations), offer("Infirmary", infirmary, own.id)],
    )


@action("heal.bleed", Access.GM)
def bleed(game: Game, minutes: int) -> Report:
    within(minutes, 1, LONGEST_TRIAGE, "The minutes")
    played = _bleeding_company(game, None)
    while played.passed < minutes and (patients := bleeders(game, played.company.id)):
        played.play(patients)
    return _minutes_card(f"{counted(played.passed, 'minute')} with no medic", played)


@action("heal.infirmary")
def infirmary(game: Game, company: int | None = None) -> Report:
    own = company_of(game, company)
    patients = sorted((merc for merc in game.serving(own.id, Merc) if is_patient(merc)), key=severity)
    care, everyone = care_bonus(game, own), care_button(game, own)
    buttons = [choice for merc in patients[:TREATED_BY_BUTTON] for choice in treatment_buttons(game, merc)]
    return view(
        f"{own.name}: infirmary",
        *(f"{bold(m.name)} {m.role}\n{health_line(game, m)}\n{next_roll(game, m, care)}".strip() for m in patients),
        None if patients else "Nobody is hurt.",
        *death_warning(game, own),
        tone=Tone.WARNING if patients else Tone.GOOD,
        choices=_advising(everyone, [everyone, _triage_button(game, own), *buttons]),
    )


def _deadly(game: Game, company: Company, ways_to_hire: Hiring | None = None) -> Iterator[Matter]:
    """The matters of mercs who could die at the next tick: one for all hirelings, and one for each character."""
    if company.battle is not None:
        return
    dying = sorted(in_mortal_danger(game, company.id), key=severity)
    hirelings, operate = [merc for merc in dying if not merc.player], action_of(stabilize).name
    for mercs in filter(None, [*([merc] for merc in dying if merc.player), hirelings]):
        player = mercs[0].player
        surgery = (c for merc in mercs[:2] for c in treatment_buttons(game, merc) if c.call.action == operate)
        helpless = next((merc for merc in mercs if lacks_a_surgeon(game, merc)), None)
        care = [*filter(None, [_triage_button(game, company)]), *surgery]
        hirings = list(ways_to_hire(game, company, SURGERY)) if helpless and ways_to_hire else []
        yield Matter(
            key=f"dying:{mercs[0].id}" if player else "dying",
            mercs=[merc.id for merc in mercs],
            company=company.id,
            urgency=Urgency.DEADLY,
            text=f"{abridged([bold(merc.name) for merc in mercs], NAMED)} could die at the next tick.",
            detail=list(want_of_a_surgeon(game, helpless)) if helpless else (),
            choices=[*care, *(hiring for hiring, _ in hirings), offer("Infirmary", infirmary, company.id)],
            advice=care[0] if care else next((hiring for hiring, prudent in hirings if prudent), None),
            also_pings=[player] if player else (),
            due=next_tick(game),
            holds_tick=bool(player),
        )


def matters(game: Game, company: Company, ways_to_hire: Hiring) -> Iterator[Matter]:
    yield from _deadly(game, company, ways_to_hire)
    patients = undressed(game, company) if company.battle is None else []
    if not patients or bleeders(game, company.id):
        return
    medic = patients[0][1]
    odds = game.rules(Rolls).chance(medic.level)
    dressing = offer(f"Dress the wounds ({percent(odds)})", dress_all, company.id)
    yield Matter(
        key="wounded",
        company=company.id,
        urgency=Urgency.OPEN,
        text=f"{counted(len(patients), 'wound waits', 'wounds wait')} for a dressing, at First Aid {medic.level}. "
        "A dressing heals a little, and is tried once for each wound. What a bandage has healed is subtracted.",
        choices=[dressing, offer("Infirmary", infirmary, company.id)],
        advice=dressing if odds > WORTH_DRESSING else None,
    )
