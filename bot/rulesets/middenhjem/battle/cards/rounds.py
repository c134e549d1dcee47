"""The text of a round's card."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.rules.game import Game
from bot.rules.report import EVERYONE, GMS, Body, Part, Roll, part, report
from bot.rules.text import bold, dotted, listed, sentence, signed
from bot.rulesets.middenhjem.battle.cards.pieces import contest, modifier_line, orders_line, standings
from bot.rulesets.middenhjem.battle.field.hero_tables import Heroes
from bot.rulesets.middenhjem.battle.field.line import audience_of, names
from bot.rulesets.middenhjem.battle.field.misfortunes import Toll
from bot.rulesets.middenhjem.battle.field.strategies import Plan
from bot.rulesets.middenhjem.battle.field.tables import ROUT, BattleRules
from bot.rulesets.middenhjem.battle.steps.rounds import Fought
from bot.rulesets.middenhjem.records.battle import SIDES
from bot.rulesets.middenhjem.settings import Settings

UNSCATHED = "Nobody is wounded. The casualties are fighters who are shaken or scattered."
CASUALTIES = f"Casualties (a side is beaten at {ROUT}%)"


def title(game: Game, fought: Fought) -> str:
    number, winner = len(fought.battle.rounds), fought.outcome.winner
    return (
        f"Round {number} is tied" if winner is None else f"Round {number} goes to {names(game, fought.battle)[winner]}"
    )


def body(game: Game, fought: Fought) -> Iterator[Body]:
    battle, called = fought.battle, names(game, fought.battle)
    checks = [
        replace(check, roll=check.roll.but(label=dotted(bold(sentence(name)), _strategy(plan))))
        for check, name, plan in zip(fought.checks, called, fought.plans, strict=True)
    ]
    yield from _deeds(fought)
    rolls, *for_the_gm = report("", *contest(battle, checks, _verdict(fought))).parts
    yield from (rolls.but(heading="Tactics" if any(fought.deeds) else ""), *for_the_gm)
    yield part(*_counters(game, fought.plans), *_modifiers(fought, called))
    yield part(*standings(game, battle, fought.outcome.casualties), heading=CASUALTIES)
    yield from _tolls(fought, called)
    for toll, name in zip(fought.tolls, called, strict=True):
        yield from leader_news(game, toll, name)


def _strategy(plan: Plan) -> str:
    return orders_line(plan.orders) + ("" if plan.name == plan.orders.strategy else f" (as {plan.name})")


def _verdict(fought: Fought) -> str:
    lead, outcome = abs(fought.checks[0].margin - fought.checks[1].margin), fought.outcome
    if outcome.winner is None:
        return "A tie."
    if outcome.margin == lead:
        return f"Won by {lead}."
    return f"Won by {lead}, which {fought.plans[outcome.winner].name} makes {outcome.margin}."


def _deeds(fought: Fought) -> Iterator[Part]:
    """Tell each deed with its dice. The full roll shows the character's Risk, so that is for their own side."""
    for rolled, outcome in (deed for deeds in fought.deeds for deed in deeds):
        verdict = ("critical " if rolled.check.critical else "") + ("success" if rolled.check.passed else "failure")
        yield part(
            rolled.deed.words and f"“{rolled.deed.words}”",
            Roll(dice=rolled.check.roll.dice, verdict=verdict),
            f"{bold(rolled.doer.name)} {outcome}.",
            heading=f"The deed of {rolled.doer.name}: {rolled.deed.skill}",
        )


def _modifiers(fought: Fought, called: Sequence[str]) -> Iterator[str]:
    for name, modifier in zip(called, fought.modifiers, strict=True):
        if modifier:
            yield modifier_line(name, modifier)


def leader_news(game: Game, toll: Toll, name: str) -> Iterator[Part]:
    """Tell of a leader's fall: to everyone if the leader has a Reputation, and else to the GMs."""
    for soldier in toll.fell.values():
        if soldier.hero and soldier.hero.leader:
            penalty = signed(game.rules(Heroes).leaders.fallen)
            news = f"{bold(soldier.name)}, the leader of {name}, is down. Its Tactics is {penalty} from now on."
            yield part(news, heading="A leader falls", audience=EVERYONE if soldier.hero.reputation else GMS)


def _counters(game: Game, plans: Sequence[Plan]) -> Iterator[str]:
    for side in SIDES if game.rules(Settings).counters else ():
        own, foe = plans[side], plans[1 - side]
        if bonus := game.rules(BattleRules).counter(own.strategy, foe.strategy):
            yield f"{own.name} gets {signed(bonus)} against {foe.name}."


def _tolls(fought: Fought, called: Sequence[str]) -> Iterator[Part]:
    """Tell who was wounded.

    A company's wounds are public, but its rolls are private since they show its Risk. A force's wounds and rolls are
    for the GMs.
    """
    battle = fought.battle
    for side, toll in enumerate(fought.tolls):
        unhurt = UNSCATHED if fought.outcome.casualties[side] else "Nobody is wounded in this round."
        yield part(
            *toll.news or [unhurt], heading=sentence(called[side]), audience=GMS if toll.side.force else EVERYONE
        )
        if not toll.side.force:
            continue
        struck = (("Fallen", toll.fell.values()), ("Wounded", toll.hurt.values()))
        hits = [f"{what}: {listed(soldier.known_as for soldier in soldiers)}" for what, soldiers in struck if soldiers]
        seen = (hits or [unhurt]) if battle.fought_as == "pitched" else []
        yield part(
            *seen, *fought.lessons, heading=f"Seen of {called[side]}", audience=audience_of(battle.sides[1 - side])
        )
    for name, toll, strength, deeds in zip(called, fought.tolls, fought.strengths, fought.deeds, strict=True):
        rolls = [*(deed.rolled.check.roll for deed in deeds), *toll.working]
        yield part(str(strength), *rolls, heading=f"Rolls of {name}", audience=audience_of(toll.side), folded=True)


def behind_details(game: Game, fought: Fought) -> Iterator[Part]:
    """A round's whole text, folded behind Details, for a card that tells of several rounds."""
    first, *others = report("", *body(game, fought)).parts
    yield first.but(heading=title(game, fought), folded=True)
    for told in others:
        heading = told.heading and f"Round {len(fought.battle.rounds)}: {told.heading}"
        yield told.but(heading=heading, folded=True)


def in_brief(game: Game, rounds: Sequence[Fought]) -> Iterator[Part]:
    """A line for each round, with the winner's strategy in bold, and then the casualties so far."""

    def line(fought: Fought) -> str:
        winner, taken = fought.outcome.winner, fought.outcome.casualties
        sides = (f"{bold(p.name) if side == winner else p.name} {taken[side]}%" for side, p in enumerate(fought.plans))
        return f"{len(fought.battle.rounds)}: {dotted(*sides)}"

    deeds = (deed for fought in rounds for of_side in fought.deeds for deed in of_side)
    yield part(
        *(
            dotted(f"{bold(one.doer.name)} {outcome}", one.deed.words and f"“{one.deed.words}”")
            for one, outcome in deeds
        ),
        heading="Deeds",
    )
    yield part(*map(line, rounds), heading="Each round's strategies and casualties, the winner's in bold")
    yield part(*standings(game, rounds[-1].battle), heading=CASUALTIES)
