"""One card for all the steps that a battle has just taken."""

from collections.abc import Iterator, Sequence

from bot.actions.ledger import treasury_line
from bot.actions.timetable.real_time import write_duration
from bot.rules.digest import Digest
from bot.rules.game import Game
from bot.rules.report import Body, Report, Roll, Tone, part, report
from bot.rules.text import bold, command, counted, dotted, listed, sentence
from bot.rulesets.middenhjem.battle.cards import rounds
from bot.rulesets.middenhjem.battle.cards.pieces import (
    KINDS,
    billing,
    briefings,
    captivity,
    commands_of,
    contest,
    tone_for,
)
from bot.rulesets.middenhjem.battle.field.line import names
from bot.rulesets.middenhjem.battle.field.recon import ReconRules
from bot.rulesets.middenhjem.battle.field.tables import BattleRules
from bot.rulesets.middenhjem.battle.steps import heroes
from bot.rulesets.middenhjem.battle.steps.endings import Ended, FateDecided
from bot.rulesets.middenhjem.battle.steps.meeting import Begun, Scouted, confuses
from bot.rulesets.middenhjem.battle.steps.progress import Step
from bot.rulesets.middenhjem.battle.steps.rounds import Fought
from bot.rulesets.middenhjem.battle.steps.sealing import ParleyOffered, ParleyRefused, Shown
from bot.rulesets.middenhjem.battle.steps.sides import waiting_line
from bot.rulesets.middenhjem.records.battle import SIDES, Battle
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.troop_types import present

HIDDEN = "The enemy's strength is secret, so the cards show only the dice of each round."


def telling(game: Game, steps: Sequence[Step], *opening: Body) -> Report:
    """One card for these steps, titled by the last. If there are several rounds, their rolls go behind Details."""
    *earlier, last = steps
    fought = [step for step in steps if isinstance(step, Fought)]
    body = list(opening)
    for step in earlier:
        body += _in_passing(game, step, many=len(fought) > 1)
    if len(fought) > 1:
        body += rounds.in_brief(game, fought)
    told = _as_the_last(game, last)
    if isinstance(last, Ended) and len(fought) == len(earlier) == 1:  # or a long round would push the end to page 2
        return report(told.title, *opening, *told.parts, *body[len(opening) :], tone=told.tone)
    return report(told.title, *body, *told.parts, tone=told.tone)


def note_in(digest: Digest, game: Game, steps: Sequence[Step]) -> None:
    """Put these steps behind a digest's Details, since on a tick a battle has no card of its own."""
    told = _as_the_last(game, steps[-1])
    body = [item for step in steps[:-1] for item in _in_passing(game, step, many=True)]
    parts = report("", *body, part(bold(f"{told.title}.")), *told.parts).parts
    for audience in dict.fromkeys(one.audience for one in parts):
        digest.roll(f"⚔️ {bold(billing(game, steps[-1].battle))}", audience=audience)
    for one in parts:
        digest.roll(*([bold(one.heading)] if one.heading else []), *one.lines, audience=one.audience)


def _in_passing(game: Game, step: Step, *, many: bool) -> Iterator[Body]:
    called = names(game, step.battle)
    match step:
        case Scouted():
            if step.battle.advantage:
                winner, advantage = step.battle.advantage
                yield bold(f"{sentence(advantage)} for {called[winner]}.")
            yield from _scouting(game, step)
        case Begun():
            assert step.battle.fought_as
            yield bold(f"{KINDS[step.battle.fought_as]}.")
            yield from _field(game, step.battle)
            yield from (one.but(folded=True) for one in briefings(game, step.battle))
        case Shown():
            yield f"The preparations of {bold(called[step.side])} for a {step.strategy} were plain to see."
        case ParleyRefused():
            yield f"The parley is refused by {bold(called[step.side])}."
        case Fought() if many:
            yield from rounds.behind_details(game, step)
        case Fought():
            yield part("\n" + bold(f"{rounds.title(game, step)}."))
            yield from rounds.body(game, step)


def _as_the_last(game: Game, step: Step) -> Report:
    battle, called = step.battle, names(game, step.battle)
    match step:
        case Scouted():
            return _contact(game, step)
        case Begun():
            assert battle.fought_as
            return report(
                f"{KINDS[battle.fought_as]}: {' against '.join(called)}",
                *_field(game, battle),
                f"Each side gives its orders in secret, at its desk: {command('battle status')}.",
                HIDDEN if battle.hidden else None,
                waiting_line(game, battle),
                *briefings(game, battle),
                tone=Tone.WARNING,
            )
        case Shown():
            return report(
                f"Round {battle.round}: a {step.strategy} by {called[step.side]}",
                f"Its preparations are plain to see, so {bold(called[1 - step.side])} may change orders once, "
                "or seal the same again.",
                tone=Tone.WARNING,
            )
        case ParleyOffered():
            return report(
                f"Round {battle.round}: an offer of parley from {called[step.side]}",
                "Accepted, it ends the battle. Refused, the round is fought with the orders as sealed.",
                waiting_line(game, battle),
                tone=Tone.WARNING,
            )
        case Fought():
            return report(
                rounds.title(game, step), *rounds.body(game, step), tone=tone_for(battle, step.outcome.winner)
            )
        case Ended():
            return _end(game, step)
    raise AssertionError("a round follows a parley that is refused")


def _scouting(game: Game, step: Scouted) -> Iterator[Body]:
    battle, lead = step.battle, abs(step.lead)
    if step.die is None:
        yield from contest(battle, step.checks, f"Won by {lead}.")
        return
    assert battle.terrain and battle.fought_as
    rating = game.rules(ReconRules).terrain_ratings[battle.terrain]
    verdict = f"Won by {lead}, but a win by a bunkered side counts as a tie." if lead else "A tie."
    yield from contest(battle, step.checks, verdict)
    kind = KINDS[battle.fought_as]
    yield Roll(label=f"A tie: pitched on {rating} or less", dice=(step.die,), verdict=kind.lower())


def _contact(game: Game, step: Scouted) -> Report:
    battle = step.battle
    assert battle.advantage and battle.terrain
    winner, advantage = battle.advantage
    name, rating = names(game, battle)[winner], game.rules(ReconRules).terrain_ratings[battle.terrain]
    confusing = [KINDS[kind].lower() for kind in KINDS if confuses(advantage, kind)]
    return report(
        f"{sentence(advantage)} for {name}",
        dotted(billing(game, battle), f"{battle.terrain}, Terrain Rating {rating}"),
        *commands_of(game, battle),
        str(battle.light),
        *_scouting(game, step),
        f"The scouts of {bold(name)} found the enemy first, so that side chooses the kind of battle, or slips away.",
        f"The other side starts confused in the {listed(confusing, 'or the')}." if confusing else None,
        *briefings(game, battle),
        tone=tone_for(battle, winner),
    )


def _field(game: Game, battle: Battle) -> Iterator[Body]:
    yield from commands_of(game, battle)
    yield battle.terrain and sentence(battle.terrain)
    yield str(battle.light)
    for side in SIDES:
        if battle.confused(side):
            yield f"Confused in the first round: {bold(names(game, battle)[side])}."


def _end(game: Game, step: Ended) -> Report:
    battle, ending = step.battle, step.ending
    if battle.slipped is not None:
        return report(ending.outcome, billing(game, battle), ending.remark, *step.aftermath)
    declared = zip(names(game, battle), ending.declared, strict=False)
    captives = [captivity(game, battle)] if battle.stage == "captives" else []
    for decided in step.decided:
        captives += f"{fate_title(game, decided)}.", *fate_lines(game, decided)
    return report(
        ending.outcome,
        part(*(f"{bold(sentence(name))} · {strategy}" for name, strategy in declared), heading="The last orders"),
        ending.remark,
        part(*_summary(game, step.last_stand), *captives, heading="The battle is over"),
        *(part(heroes.fate_line(game, battle, hero), audience=heroes.told_to(battle, hero)) for hero in battle.heroes),
        *step.aftermath,
        tone=tone_for(battle, None if ending.beaten is None else 1 - ending.beaten),
    )


def _summary(game: Game, battle: Battle) -> Iterator[str]:
    minutes = len(battle.rounds) * game.rules(BattleRules).round_minutes
    fought = f"{counted(len(battle.rounds), 'round')} in {write_duration(minutes)}" if minutes else "no round fought"
    yield dotted(billing(game, battle), fought)
    fought_in = {merc for side in battle.sides for merc in side.fighters}
    for company in battle.companies:
        name, living = game.get(Company, company).name, present(game, company)
        dead = [merc.name for merc in game.of(Merc, company) if merc.id in fought_in and merc.status == "dead"]
        counts = {
            "standing": sum(merc.able for merc in living),
            "unconscious": sum(not merc.able for merc in living),
            "wounded": sum(merc.wounds > 0 for merc in living),
            "in danger of dying": sum(merc.health.peril in ("fading", "dying") for merc in living),
            "bleeding": sum(merc.health.bleeding for merc in living),
        }
        state = dotted(
            *(f"{count:,} {what}" for what, count in counts.items() if count), dead and f"dead: {listed(dead)}"
        )
        yield f"{bold(name)} {state}"


def fate_title(game: Game, decided: FateDecided) -> str:
    assert decided.battle.beaten is not None
    other = "other " * any(hero.fate == "captive" and hero.reputation for hero in decided.battle.heroes)
    beaten = names(game, decided.battle)[decided.battle.beaten]
    whose = game.get(Company, decided.company).name if decided.company else beaten
    return f"The {other}survivors of {whose} are {decided.fate}"


def fate_lines(game: Game, decided: FateDecided) -> Iterator[str]:
    battle = decided.battle
    assert battle.beaten is not None
    if decided.led_away:
        yield f"Led away: {listed(decided.led_away)}."
    if decided.fate == "ransomed":
        yield f"The ransom is {bold(game.money(decided.ransom))}."
        for company in filter(None, (decided.company, *battle.sides[1 - battle.beaten].companies)):
            yield f"{game.get(Company, company).name}: {treasury_line(game, company)}"
