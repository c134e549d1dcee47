"""The odds of a battle that has not begun, for a GM."""

from collections.abc import Iterator

from bot.rules.game import Game
from bot.rules.report import Report, part, view
from bot.rules.text import bold, counted, dotted, listed, percent, signed
from bot.rulesets.middenhjem.battle.cards.pieces import kind_and_terrain
from bot.rulesets.middenhjem.battle.field.line import members, true_name, upright
from bot.rulesets.middenhjem.battle.field.misfortunes import chance_of_misfortune
from bot.rulesets.middenhjem.battle.field.tables import BattleRules
from bot.rulesets.middenhjem.battle.field.tempers import Commanders
from bot.rulesets.middenhjem.battle.odds.chances import in_words
from bot.rulesets.middenhjem.battle.odds.forecast import Forecast, forecasts
from bot.rulesets.middenhjem.battle.odds.matchups import Matchup, edge_terms, might_of, true_matchup
from bot.rulesets.middenhjem.battle.odds.model import Tables
from bot.rulesets.middenhjem.battle.odds.wounds import line_holds
from bot.rulesets.middenhjem.records.battle import SIDES, Battle

LEFT_OUT = (
    "Both fight to the end, at their best. Left out: the falls of unhurt fighters, Risk, targets, shirkers, "
    "deeds, and Deliberate and desperate orders."
)
WOUNDS = "The wounded fight at full TS. They lower the odds only by the added chance that their whole line falls."
FEW = 10  # fighters
TOO_FEW = "A side with so few fighters can lose them all before its casualties reach 100%, so these odds are rough."


def odds_card(game: Game, battle: Battle) -> Report:
    matchup, force = true_matchup(game, battle, 0), battle.sides[1].force
    temper = game.rules(Commanders).tempers.get(force.temper) if force else None
    habit = tuple(temper.mix.items()) if temper and not temper.best_play else None
    lines = [upright(game, side) for side in battle.sides]
    ours, theirs = (line_holds(game, line) for line in lines)
    best, *habitual = (
        one._replace(chance=ours * (1 - theirs * (1 - one.chance)))
        for one in forecasts(Tables.of(game), matchup, habit)
    )
    wounded = sum(bool(soldier.health.lost) for line in lines for soldier in line)
    called = [true_name(game, side) for side in battle.sides]
    heads = [len(line) for line in lines]
    edge = signed(matchup.edge) if matchup.edge else "none"
    return view(
        f"{called[0]} against {called[1]}: {_percent(best.chance)}",
        f"The odds are {bold(in_words(best.chance))} for {called[0]}, in about {counted(round(best.rounds), 'round')}.",
        *(
            f"Against its {force.temper} temper, a lieutenant would win {bold(_percent(one.chance))}."
            for one in habitual
            if force
        ),
        *(f"These odds count {listed(members(game, side))} together." for side in battle.sides if side.joint),
        kind_and_terrain(battle),
        str(battle.light),
        part(*(_losses(game, best, side, called[side], heads[side]) for side in SIDES), heading="Likely losses"),
        part(*_edge(game, battle, matchup, called), heading=f"The edge in Tactics: {edge}"),
        part(
            LEFT_OUT,
            WOUNDS if wounded else None,
            TOO_FEW if min(heads) < FEW else None,
            heading="What this counts",
        ),
    )


def _percent(odds: float) -> str:
    """Write a chance, never as a certainty: what the model leaves out can always upset a battle."""
    return "over 99%" if odds > 0.99 else "under 1%" if odds < 0.01 else percent(odds)


def _losses(game: Game, forecast: Forecast, side: int, name: str, heads: int) -> str:
    misfortune, wounds = game.rules(BattleRules).misfortune, 0.0
    for casualties, rounds in forecast.tolls[side].items():
        if (target := misfortune.target(casualties)) is not None:
            wounds += heads * rounds * chance_of_misfortune(target)
    return (
        f"{bold(name)} {forecast.casualties[side]:.0f}% casualties, {counted(round(wounds), 'wound')} among {heads:,}"
    )


def _edge(game: Game, battle: Battle, matchup: Matchup, called: list[str]) -> Iterator[str]:
    rules, mights = game.rules(BattleRules), [might_of(game, battle, side) for side in SIDES]
    for side in SIDES:
        (skill, level), *bonuses = edge_terms(rules, mights[side], mights[1 - side])
        footing = matchup.footings[side]
        helped = [
            name
            for name, strategy in rules.strategies.items()
            if footing.superior & {*strategy.for_each_superiority, *strategy.for_any_superiority}
            and not strategy.deliberate
        ]
        yield f"{bold(called[side])} {mights[side].strength}"
        yield dotted(
            f"{skill} {level}",
            *(f"{name} {signed(value)}" for name, value in bonuses if value),
            helped and f"more with {listed(helped, 'or')}",
            footing.defense_bonus and f"{signed(footing.defense_bonus)} more with a defence",
            footing.confused and "confused in round 1",
        )
