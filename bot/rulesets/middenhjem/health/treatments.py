"""First aid and surgery: who can give them, and what they do."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from bot.actions.sheets import sheet_of
from bot.rules.events import Weight
from bot.rules.game import Game
from bot.rules.report import Line, Roll, Term
from bot.rules.text import bold, user
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.health.tables import Healing
from bot.rulesets.middenhjem.health.wounds import Vitals, is_patient, severity
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.rolls import FIRST_AID, SURGERY, Check, Rolls, Talent, attempt, can_attempt, talents
from bot.rulesets.middenhjem.troop_types import Troops

SAVED = "life_saved"  # the kind of an event
LONGEST_TRIAGE = 600  # minutes; house rules could make a bleeding that never ends


def within_reach(company: Company, merc: Merc) -> bool:
    return merc.left_at in (None, company.settlement)


def ward_of(company: Company, merc: Merc) -> int | None:
    """The settlement in which a merc lies apart from the company, or None if they are in the same place."""
    return None if within_reach(company, merc) else merc.left_at


def medics(game: Game, company: Company, skill: str, ward: int | None = None) -> list[Talent]:
    """Those who have a skill and are awake, best first: where the company is, or else among those left in a `ward`."""
    serving = game.serving(company.id, Merc)
    away = {merc.player for merc in serving if merc.player and not merc.able}
    found = [talent for talent in talents(game, company, skill) if talent.player not in away] if ward is None else []
    left = (m for m in serving if m.left_at is not None and m.health.conscious and ward_of(company, m) == ward)
    found += filter(None, (_talent_of(game, merc, skill) for merc in left))
    return sorted(found, key=lambda talent: -talent.level)


def _talent_of(game: Game, merc: Merc, skill: str) -> Talent | None:
    if merc.player:
        return Talent(merc.name, skill, game.rules(Rolls).level(sheet_of(game, merc.player), skill), merc.player)
    if merc.skill is not None and skill in game.rules(Troops).hireling(merc.role).skills:
        return Talent(merc.name, skill, merc.skill, merc=merc.id)
    return None


def first_aider_for(game: Game, patient: Merc) -> Talent | None:
    """The best at First Aid in the place where the patient is."""
    company = game.get(Company, patient.company)
    return next(iter(medics(game, company, FIRST_AID, ward_of(company, patient))), None)


def surgeon_for(game: Game, patient: Merc) -> Talent | None:
    """The best at Surgery in the place where the patient is. Nobody operates on themselves."""
    company = game.get(Company, patient.company)
    surgeons = medics(game, company, SURGERY, ward_of(company, patient))
    return next((one for one in surgeons if one.merc != patient.id and (one.player or 0) != patient.player), None)


def bleeders(game: Game, company_id: int) -> list[Merc]:
    return sorted((m for m in game.serving(company_id, Merc) if m.health.bleeding), key=severity)


def bleeding_beside(game: Game, patient: Merc) -> list[Merc]:
    """The others who bleed in the place where a patient is."""
    company = game.get(Company, patient.company)
    ward = ward_of(company, patient)
    return [merc for merc in bleeders(game, company.id) if merc.id != patient.id and ward_of(company, merc) == ward]


def _treat(body: Vitals, medic: Talent, verb: str, modifiers: Iterable[Term] = ()) -> Check:
    label = f"{medic.who} {verb} {body.name}" if medic.who else f"{body.name}'s medic"
    result = attempt(body.game, medic.base, list(modifiers), label)
    body.working.append(result.roll)
    return result


def _aid(body: Vitals, hp: int) -> None:
    """Stop a bleeding and heal by first aid. What earlier first aid healed of this injury is subtracted."""
    if body.health.bleeding:
        body.effects.append("stops bleeding")
    if healed := body.heal(max(0, hp - body.health.aided)):
        body.effects.append(f"heals {healed} HP")
    elif body.health.aided:
        body.effects.append(f"heals no more, since first aid has given {body.health.aided} HP for this injury already")
    body.change(bleeding=False, aided=max(hp, body.health.aided))


def bandage(body: Vitals, medic: Talent) -> Check:
    result = _treat(body, medic, "bandages")
    if result.passed:
        _aid(body, body.game.rules(Healing).first_aid.bandage)
    return result


def dress(body: Vitals, medic: Talent) -> Check:
    rules, result = body.game.rules(Healing).first_aid, _treat(body, medic, "tends")
    body.change(dressed=True)
    if result.passed and result.critical:
        _aid(body, rules.critical_heals)
    elif result.passed:
        dice = body.game.dice.roll(rules.dressing_dice)
        hp = max(rules.dressing_least, sum(dice) + rules.dressing_shift)
        body.working.append(Roll(modifiers=(("Dressing", rules.dressing_shift),), dice=dice, verdict=f"{hp} HP in all"))
        _aid(body, hp)
    elif result.critical:
        body.effects.append(f"loses {rules.critical_harms} HP")
        body.cause = "dies of a botched dressing"
        body.lose(rules.critical_harms)
    return result


def equipment(game: Game) -> list[Term]:
    """The modifier on every operation."""
    return [("TL3 equipment", game.rules(Healing).surgery.equipment)]


def stabilising_modifiers(game: Game, merc: Merc) -> list[Term]:
    rules = game.rules(Healing).surgery
    reached = [depth for depth in rules.depths if merc.hp_left <= -depth.times_hp * merc.hp]
    deepest = sorted(reached, key=lambda depth: depth.times_hp)[-1:]
    return [
        *equipment(game),
        *((f"−{depth.times_hp}×HP", depth.modifier) for depth in deepest),
        ("Earlier attempts", rules.repeat * merc.health.operations),
    ]


def _operate(body: Vitals, surgeon: Talent, modifiers: Iterable[Term]) -> Check:
    result = _treat(body, surgeon, "operates on", modifiers)
    bonus = "Surgery", body.game.rules(Healing).surgery.infection_bonus
    if not body.roll_ht("against infection", bonus).passed and not body.health.infected:
        body.effects.append("has an infection")
        body.change(infected=True)
    return result


def _name_of(game: Game, healer: Talent, company: int) -> str:
    """A healer's name in the story. A player goes by their own character's, if they have one on the roster."""
    characters = (merc.name for merc in game.serving(company, Merc) if healer.player and merc.player == healer.player)
    return next(characters, None) or healer.who or user(healer.player or 0)


def stabilise(body: Vitals, patient: Merc, surgeon: Talent) -> Check:
    """Operate on a patient who is in danger of dying. A success goes in the chronicle."""
    result = _operate(body, surgeon, stabilising_modifiers(body.game, patient))
    body.change(operations=body.health.operations + 1)
    if result.passed:
        body.effects.insert(0, "is stabilised")
        body.change(peril="stable", next_roll=None, bleeding=False)
        text = f"the surgery of {_name_of(body.game, surgeon, patient.company)} saves the life of {patient.name}."
        body.game.tell(SAVED, patient.company, text, Weight.DEED, mercs=filter(None, (patient.id, surgeon.merc)))
    return result


def repair(body: Vitals, surgeon: Talent) -> Check:
    result = _operate(body, surgeon, equipment(body.game))
    if result.passed and (old := body.health.crippling) and old.mends is not None:
        calendar = calendar_of(body.game)
        mends = min(old.mends, body.game.minute + old.months * calendar.half_uke)
        body.effects.insert(0, f"will be whole by {calendar.day(mends)}")
        body.change(crippling=old.but(mends=mends, repaired=True))
    return result


@dataclass
class Minutes:
    """Minutes of bleeding in one company, and what came of them."""

    game: Game
    company: Company
    passed: int = 0
    working: list[Line] = field(default_factory=list)
    before: dict[int, Merc] = field(default_factory=dict)

    def play(self, patients: Sequence[Merc], *, tended: bool = False) -> None:
        """Play one minute. The best medic takes the worst patient, and so on; patients with no medic bleed."""
        self.passed += 1
        wards = {ward_of(self.company, merc) for merc in patients}
        free = {ward: iter(self._hands(len(patients), ward) if tended else ()) for ward in wards}
        for merc in patients:
            self.before.setdefault(merc.id, merc)
            body = Vitals.of(self.game, merc)
            if medic := next(free[ward_of(self.company, merc)], None):
                bandage(body, medic)
            else:
                body.bleed()
            body.store(merc)
            self.working += body.working

    def triage(self) -> None:
        while self.passed < LONGEST_TRIAGE and (patients := bleeders(self.game, self.company.id)):
            self.working.append(bold(f"Minute {self.passed + 1}"))
            self.play(patients, tended=True)

    def _hands(self, patients: int, ward: int | None) -> list[Talent]:
        """Those in one place who can bandage, best first, with no more of the untrained than there are patients."""
        game, company = self.game, self.company
        trained = medics(game, company, FIRST_AID, ward)
        level, surgeons = game.rules(Healing).first_aid.untrained, {medic.merc for medic in trained}
        everyone = (merc for merc in game.serving(company.id, Merc) if ward_of(company, merc) == ward)
        unhurt = (m for m in everyone if not is_patient(m) and not m.player and m.id not in surgeons)
        untrained = [Talent(m.name, FIRST_AID, level) for m in islice(unhurt, patients)]
        return sorted((t for t in trained + untrained if can_attempt(game, t.base)), key=lambda t: -t.level)

    def outcomes(self) -> Iterator[tuple[Merc, int]]:
        """Each merc who bled, as they are now, with their change in HP."""
        for merc in sorted((self.game.get(Merc, merc_id) for merc_id in self.before), key=lambda m: m.serving):
            yield merc, merc.hp_left - self.before[merc.id].hp_left
