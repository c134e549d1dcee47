"""Incidents in play: one arises as a deluke ends, and is answered by a player or by the next tick."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bot.actions.inbox import inbox_button
from bot.actions.ledger import treasury_line
from bot.rules.action import action
from bot.rules.digest import Digest
from bot.rules.events import Weight
from bot.rules.game import Game
from bot.rules.matters import Matter, Urgency
from bot.rules.report import Line, Refusal, Report, Roll, Tone, offer, part, report
from bot.rules.text import abridged, bold, command, dotted, listed, percent, sentence, signed
from bot.rulesets.middenhjem import meetings
from bot.rulesets.middenhjem.battle import encounters, foes
from bot.rulesets.middenhjem.battle.steps.endings import ENDED
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.facts import DelukeEnded
from bot.rulesets.middenhjem.health.treatments import within_reach
from bot.rulesets.middenhjem.health.wounds import injure
from bot.rulesets.middenhjem.jobs import progress
from bot.rulesets.middenhjem.lots import happens
from bot.rulesets.middenhjem.loyalty import check_loyalty, morale, shifted
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.battle import Force
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.records.places import Journey
from bot.rulesets.middenhjem.records.world import Incident
from bot.rulesets.middenhjem.rolls import Rolls, best, check
from bot.rulesets.middenhjem.roster import pay, recruiting
from bot.rulesets.middenhjem.roster.natures import Natures
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.whereabouts import at_goal, company_of, contract_of, in_the_field, job_of, require_free
from bot.rulesets.middenhjem.world import renown
from bot.rulesets.middenhjem.world.incident_tables import Answer, Effects, IncidentRow, Incidents
from bot.rulesets.middenhjem.world.tables import Scene, World

NAMED = 4


@dataclass
class Aftermath:
    """What came of an answer."""

    effects: Effects
    went_well: bool = True
    roll: Roll | None = None
    stakes: str = ""  # with the cost
    news: list[str] = field(default_factory=list)
    working: list[Line] = field(default_factory=list)
    foe: Force | None = None  # who is still to be met


def _uncapitalised(text: str) -> str:
    return text[:1].lower() + text[1:]


def _hirelings(game: Game, company_id: int) -> list[Merc]:
    """The conscious hirelings who are with the company, or were left in the settlement where it stands."""
    company = game.get(Company, company_id)
    about = (merc for merc in game.serving(company_id, Merc) if within_reach(company, merc))
    return [merc for merc in about if merc.health.conscious and merc.loyalty is not None]


def roll_for_all(game: Game, tick: DelukeEnded) -> None:
    """Roll for an incident for each company in the field that has not fought in this deluke."""
    if not settings_of(game).incidents:
        return
    fought = {event.company for event in tick.digest.events if event.kind == ENDED and event.minute == game.moment}
    for company in in_the_field(game):
        if company.battle is None and company.id not in fought and (scene := _scene(game, company, tick)):
            arise(game, company, scene)


def _scene(game: Game, company: Company, tick: DelukeEnded) -> Scene | None:
    """Where the company spent the deluke. An idle camp has no incidents, nor has the site of a job that a GM runs."""
    if company.id in tick.marched and company.id in game.all(Journey):
        return "road"
    if company.settlement is not None:
        return "town"
    if not (contract := contract_of(game, company.id)) or (job := job_of(game, contract)).terms.judged:
        return None
    return "work" if at_goal(game, contract) and not progress.idleness(game, company, job) else None


def arise(game: Game, company: Company, where: Scene) -> None:
    """Roll for an incident. A company with no hirelings gets none, nor does one whose last is unanswered."""
    rules = game.rules(World).incidents
    if (
        company.id in game.all(Incident)
        or not _hirelings(game, company.id)
        or not happens(game, rules.chance.get(where, 0))
    ):
        return
    since = game.minute - rules.repeat_ukes * calendar_of(game).uke
    recent = {name: minute for name, minute in company.incidents.items() if minute >= since}
    if fresh := [
        name for name, row in game.rules(Incidents).incidents.items() if row.where == where and name not in recent
    ]:
        name = game.dice.pick(fresh)
        game.put(company.but(incidents=recent | {name: game.minute}))
        game.put(Incident(id=company.id, company=company.id, name=name, minute=game.minute))


def _waiting(game: Game, company: Company) -> tuple[Incident, IncidentRow] | None:
    """The company's unanswered incident and its row, unless house rules have removed that row."""
    incident = game.all(Incident).get(company.id)
    row = game.rules(Incidents).incidents.get(incident.name) if incident else None
    return (incident, row) if incident and row else None


def _open_answers(game: Game, company: Company, row: IncidentRow) -> list[str]:
    """The answers that the company can pay for, with the advised one first.

    That is the first which leaves enough for payday, or a later safe one if its roll would more likely fail.
    """
    spare, answers = max(0, company.treasury - pay.wages(game, company.id)), row.choices
    labels = [label for label, answer in answers.items() if answer.cost <= company.treasury]
    first, *later = (label for label in labels if answers[label].cost <= spare)
    if _odds(game, company, answers[first]) < 0.5:
        first = next((label for label in later if answers[label].is_safe), first)
    return [first, *(label for label in labels if label != first)]


def _odds(game: Game, company: Company, answer: Answer) -> float:
    return game.rules(Rolls).chance(best(game, company, answer.skill).level + answer.modifier) if answer.skill else 1


def _chance(game: Game, company: Company, answer: Answer) -> str:
    return percent(_odds(game, company, answer)) if answer.skill else ""


def _objectors(game: Game, company_id: int, answer: Answer) -> list[Merc]:
    return [merc for merc in _hirelings(game, company_id) if merc.nature == answer.against]


def _stakes(game: Game, company: Company, answer: Answer) -> str:
    outcome = answer.then.stakes
    if answer.otherwise:
        roll = f"{answer.skill} {_chance(game, company, answer)}"
        outcome = f"{roll}: {outcome or 'no harm'}; else {answer.otherwise.stakes or 'no harm'}"
    names = [merc.name for merc in _objectors(game, company.id, answer)]
    against = names and f"{answer.against} {abridged(names, NAMED)} may balk"
    return dotted(answer.cost and f"costs {coins(answer.cost)}", outcome, against) or "nothing comes of it"


def matters(game: Game, company: Company) -> Iterator[Matter]:
    if not (found := _waiting(game, company)):
        return
    incident, row = found
    labels, order = _open_answers(game, company, row), list(row.choices)
    buttons = []
    for label in labels:
        answer = row.choices[label]
        terms = dotted(answer.cost and coins(answer.cost), _chance(game, company, answer))
        buttons.append(
            offer(label + (f" ({terms})" if terms else ""), answer_it, company.id, incident.minute, order.index(label))
        )
    yield Matter(
        key=f"incident:{incident.minute}",
        company=company.id,
        urgency=Urgency.DUE,
        text=bold(f"{incident.name}."),
        detail=[
            row.text,
            *(f"• {bold(label)}: {_stakes(game, company, row.choices[label])}" for label in labels),
        ],
        choices=buttons,
        advice=buttons[0],
        lapse="If nobody answers, the first choice is taken.",
    )


def play_out(game: Game, company: Company, incident: Incident, label: str, answer: Answer) -> Aftermath:
    """Pay for an answer, make its roll and apply its effects. A battle is left to the caller."""
    game.drop(incident)
    game.book(company.id, -answer.cost, incident.name)
    result = None
    if answer.skill:
        talent = best(game, company, answer.skill)
        result = check(game, talent.base, [("Modifier", answer.modifier)], talent.who)
    failed = result is not None and not result.passed
    effects = answer.otherwise if failed and answer.otherwise else answer.then
    own = game.get(Company, company.id)  # which cannot lose more than it has
    effects = effects.but(money=max(effects.money, -own.treasury), renown=max(effects.renown, -own.renown))
    after = Aftermath(effects, not failed, result.roll if result else None)
    after.stakes = ", ".join(filter(None, (f"−{coins(answer.cost)}" * bool(answer.cost), effects.stakes)))
    game.tell(
        "incident",
        company.id,
        f"{incident.name}: {_uncapitalised(label)}. {effects.text}"
        + (f" {sentence(after.stakes)}." if after.stakes else ""),
    )
    _apply(game, company.id, incident.name, after)
    tested = _hirelings(game, company.id) if effects.loyalty_check else _objectors(game, company.id, answer)
    _test_loyalty(game, company.id, tested, after)
    return after


def _apply(game: Game, company_id: int, name: str, after: Aftermath) -> None:
    effects = after.effects
    game.book(company_id, effects.money, name)
    renown.gain(game, company_id, effects.renown)
    for merc in game.serving(company_id, Merc) if effects.loyalty else ():
        game.put(shifted(merc, effects.loyalty))
    company = game.get(Company, company_id)
    company = game.put(company.but(delay=company.delay + effects.delay))
    if effects.wound and (exposed := _hirelings(game, company_id)):
        victim, dice = game.dice.pick(exposed), game.dice.roll(effects.wound)
        hurt = injure(game, victim, sum(dice), cause=f"dies by mischance: {_uncapitalised(name)}")
        after.working += Roll(label=victim.name, dice=dice, verdict="HP"), *hurt.working
        after.news.append(f"{bold(victim.name)} {listed([f'loses {sum(dice)} HP', *hurt.effects])}.")
        game.tell("wounded", company_id, f"{victim.name} loses {sum(dice)} HP.", Weight.ROUTINE, mercs=[victim.id])
    if effects.recruit:
        after.news.append(_recruit(game, company, effects.recruit, effects.called))
    if effects.battle:
        after.foe = foes.raise_band(
            game, effects.battle, meetings.fit_strength(game, company) * game.rules(World).incidents.threat
        )


def _recruit(game: Game, company: Company, role: str, name: str | None) -> str:
    with game.attempt() as tried:
        merc = recruiting.enlist(game, company, role, name, {})
        cost = recruiting.pay_on_signing(game, merc)
    if tried.refusal:
        return f"The {role} cannot be signed after all. {tried.refusal}"
    return f"{bold(merc.name)} signs as {role}, for {coins(cost)} an uke."


def _test_loyalty(game: Game, company_id: int, mercs: Sequence[Merc], after: Aftermath) -> None:
    rules, bonus, shaken = game.rules(Natures), morale(game, company_id), []
    for merc in mercs:
        holds, working = check_loyalty(game, merc, bonus)
        after.working.append(working)
        if holds:
            continue
        merc = game.put(shifted(merc, rules.shaken))
        if (merc.loyalty or 0) <= rules.deserts_at:
            game.put(merc.but(status="deserted", arrears=0))
            game.tell(
                "deserted", company_id, f"{merc.name} has had enough, and deserts.", Weight.GRAVE, mercs=[merc.id]
            )
            after.news.append(f"{bold(merc.name)} has had enough, and deserts.")
        else:
            shaken.append(bold(merc.name))
    if shaken:
        after.news.append(f"Loyalty {signed(rules.shaken)} for {abridged(shaken, 3 * NAMED)}.")


@action("world.incident")
def answer_it(game: Game, company: int, minute: int, choice: int) -> Report:
    own = company_of(game, company)
    found = _waiting(game, own)
    if not found or found[0].minute != minute or not 0 <= choice < len(found[1].choices):
        raise Refusal(f"That has been answered already. {command('inbox')} has what waits now.")
    require_free(game, own, "answering")
    incident, (label, answer) = found[0], list(found[1].choices.items())[choice]
    after = play_out(game, own, incident, label, answer)
    card = report(
        f"{own.name}: {_uncapitalised(incident.name)}",
        bold(f"{label}."),
        after.roll,
        after.effects.text,
        dotted(sentence(after.stakes), after.stakes and treasury_line(game, own.id)),
        *after.news,
        part(*after.working, folded=True),
        tone=Tone.PLAIN if not after.roll else Tone.GOOD if after.went_well else Tone.BAD,
        choices=[inbox_button()],
    )
    if not after.foe:
        return card
    own = game.get(Company, own.id)
    battle = encounters.encounter_card(game, own, after.foe, terrain=meetings.ground_at(game, own), title=card.title)
    return battle.but(parts=(*card.parts, *battle.parts))


def take_default(game: Game, company: Company, digest: Digest) -> None:
    """Take the advised answer to an incident that nobody has answered, as a tick begins."""
    if company.battle is not None or not (incident := game.all(Incident).get(company.id)):
        return
    if not (found := _waiting(game, company)):
        game.drop(incident)
        return
    label = _open_answers(game, company, found[1])[0]
    after = play_out(game, company, incident, label, found[1].choices[label])
    digest.roll(*filter(None, [after.roll]), *after.working, *after.news)
    if after.foe:
        company = game.get(Company, company.id)
        encounters.encounter(game, company, after.foe, digest, terrain=meetings.ground_at(game, company))
