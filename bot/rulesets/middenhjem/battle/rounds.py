"""One round, from two sides' sealed orders to the card that tells of it."""

from collections.abc import Iterator, Sequence

from bot.rules.game import Game
from bot.rules.report import EVERYONE, GMS, Body, Report, part, report
from bot.rules.text import bold, dotted, listed, sentence
from bot.rulesets.middenhjem.battle import endings
from bot.rulesets.middenhjem.battle.cards import contest, desk_button, names, orders_line, standings, tone_for
from bot.rulesets.middenhjem.battle.line import audience_of, commander, line_of, mustered, risks_taken, upright
from bot.rulesets.middenhjem.battle.misfortunes import Toll, attention, rally, suffer
from bot.rulesets.middenhjem.battle.sides import calling
from bot.rulesets.middenhjem.battle.strategies import Outcome, Plan, outcome_of, plans_of, tactics_modifiers
from bot.rulesets.middenhjem.battle.strength import Strength, strength_of
from bot.rulesets.middenhjem.battle.tables import ROUT, BattleRules
from bot.rulesets.middenhjem.records.battle import SIDES, Battle, Orders, Round
from bot.rulesets.middenhjem.rolls import check


def fight(game: Game, battle: Battle) -> Report:
    rules, called, number = game.rules(BattleRules), names(game, battle), battle.round
    battle = battle.but(sides=tuple(side.but(fighters=mustered(game, side)) for side in battle.sides))
    lines = [line_of(game, side) for side in battle.sides]
    plans = plans_of(rules, [side.sealed for side in battle.sides if side.sealed])
    strengths = [
        strength_of(rules, line, battle.light, risks_taken(rules, side, plan.orders, line))
        for side, line, plan in zip(battle.sides, lines, plans, strict=True)
    ]
    checks = []
    for side in SIDES:
        leader = commander(game, battle.sides[side], "Tactics")
        label = dotted(bold(sentence(called[side])), _strategy(plans[side]), leader.who)
        checks.append(check(game, leader.base, tactics_modifiers(rules, battle, side, plans, strengths), label))
    lead = checks[0].margin - checks[1].margin
    outcome = outcome_of(rules, battle, plans, lead)
    tolls = []
    for side in SIDES:
        watched = attention(game, plans[1 - side].orders, lines[side])
        tolls.append(suffer(game, battle.sides[side], lines[side], outcome.casualties[side], watched))
    for plan, toll in zip(plans, tolls, strict=True):
        if plan.orders.rally or plan.strategy.rallies:
            rally(game, toll)
    battle = game.put(_after(game, battle, plans, outcome, tolls))
    body = [
        *contest(battle, checks, _verdict(plans, outcome, abs(lead))),
        part(*standings(game, battle, outcome.casualties), heading="Casualties"),
        *_tolls(game, battle, tolls, strengths),
    ]
    title = f"Round {number} is tied" if outcome.winner is None else f"Round {number} goes to {called[outcome.winner]}"
    if ending := endings.reached(game, battle, outcome.escapes):
        return endings.close(game, battle, ending, part(bold(f"{title}.")), *body)
    told = report(title, *body, tone=tone_for(battle, outcome.winner), choices=[desk_button(battle)])
    return calling(game, told, battle)


def _verdict(plans: Sequence[Plan], outcome: Outcome, lead: int) -> str:
    if outcome.winner is None:
        return "A tie."
    if outcome.margin == lead:
        return f"Won by {lead}."
    return f"Won by {lead}, which {plans[outcome.winner].name} makes {outcome.margin}."


def _strategy(plan: Plan) -> str:
    return orders_line(plan.orders) + ("" if plan.name == plan.orders.strategy else f" (as {plan.name})")


def _after(game: Game, battle: Battle, plans: Sequence[Plan], outcome: Outcome, tolls: Sequence[Toll]) -> Battle:
    """The battle as the next round finds it. Of the orders, only Risk carries over."""
    sides = []
    for side, toll in enumerate(tolls):
        up = {soldier.id for soldier in upright(game, toll.side)}
        sides.append(
            toll.side.but(
                casualties=min(ROUT, toll.side.casualties + outcome.casualties[side]),
                position=outcome.positions[side],
                draft=Orders(risks={number: risk for number, risk in plans[side].orders.risks.items() if number in up}),
                revision=toll.side.revision + 1,
                sealed=None,
            )
        )
    fought = Round(
        strategies=(plans[0].name, plans[1].name),
        winner=outcome.winner,
        casualties=outcome.casualties,
        positions=outcome.positions,
    )
    return battle.but(sides=tuple(sides), rounds=(*battle.rounds, fought), shown=None, parley=None)


def _tolls(game: Game, battle: Battle, tolls: Sequence[Toll], strengths: Sequence[Strength]) -> Iterator[Body]:
    """A company's wounds are public, but not its rolls, which show its Risk. A force's are neither."""
    called = names(game, battle)
    for side, toll in enumerate(tolls):
        audience = GMS if toll.side.force else EVERYONE
        yield part(*toll.news or ["Nobody is hurt."], heading=sentence(called[side]), audience=audience)
        if toll.side.force and battle.fought_as == "pitched":
            seen = (
                f"{what}: {listed(soldier.known_as for soldier in soldiers) or 'none'}"
                for what, soldiers in (("Fallen", toll.fell), ("Hurt", toll.hurt))
            )
            yield part(*seen, heading=f"Seen of {called[side]}", audience=audience_of(battle.sides[1 - side]))
    for name, toll, strength in zip(called, tolls, strengths, strict=True):
        yield part(
            str(strength), *toll.working, heading=f"Rolls of {name}", audience=audience_of(toll.side), folded=True
        )
