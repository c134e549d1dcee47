"""Whether the odds are true and the commanders sound, in battles that are really fought; and what they cost.

python -m benchmarks.odds [figures] [speed] [battles] [commanders] [--book] [--sizes 12]

With no part named, the first two run. The others fight tens of thousands of battles, which takes minutes.
`battles` is fought with the setting counters, or without it after --book.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, datetime
from random import Random
from statistics import median
from time import perf_counter, process_time
from typing import Any, NamedTuple

from bot.actions import companies, mercs
from bot.rules.dice import Dice
from bot.rules.digest import Digest
from bot.rules.game import WORLD, Actor, Campaign, Game
from bot.rules.records import Charter, HouseRules, Sheet
from bot.rules.report import Refusal
from bot.rulesets.middenhjem.battle import encounters
from bot.rulesets.middenhjem.battle.actions import contact, forces
from bot.rulesets.middenhjem.battle.field.approach import GmWord
from bot.rulesets.middenhjem.battle.field.tables import BattleRules
from bot.rulesets.middenhjem.battle.field.tempers import Commanders
from bot.rulesets.middenhjem.battle.odds.chances import reduced
from bot.rulesets.middenhjem.battle.odds.forecast import forecasts
from bot.rulesets.middenhjem.battle.odds.matchups import true_matchup
from bot.rulesets.middenhjem.battle.odds.model import Tables, later_rounds, model_of, place_of
from bot.rulesets.middenhjem.battle.odds.prospects import chance_against, chances_for
from bot.rulesets.middenhjem.battle.odds.solution import solve
from bot.rulesets.middenhjem.battle.steps import meeting, progress, sealing
from bot.rulesets.middenhjem.light import light_now
from bot.rulesets.middenhjem.records.battle import Battle, Force, Orders, Side, Unit
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.troop_types import Troops

GM = Actor(10**17)
NOW = datetime(2030, 1, 1, tzinfo=UTC)
COMPANY, FORCE = "The Ravens", "Wolves"

EDGES = -4, -2, 0, 2, 4
KNOWN = {False: (1, 9, 50, 91, 99), True: (3, 18, 50, 82, 97)}  # the chances at those edges, by `counters`
BATTLES = 2_000
SIFTED = 150  # battles that show a strategy to be nowhere near a target
TO_THE_END = {"commanders": {"holds_until": 100}}


class Fight(NamedTuple):
    """Infantry against as many infantry."""

    size: int
    counters: bool
    edge: int = 0
    temper: str = "cunning"
    strategy: str | None = None  # the company's in every round; or else its lieutenant commands
    to_the_end: bool = False


def field(size: int, rules: dict[str, Any], edge: int = 0, temper: str = "cunning") -> Game:
    charter = Charter(name="Odds", ruleset="middenhjem", channel=1, gms=(GM.id,))
    game = Game(Campaign.blank(1, charter), GM, Dice(Random(1)), NOW)
    game.ruleset.begin(game)
    game.put(HouseRules(changes=json.dumps(rules)))
    game.put(Sheet(id=GM.id, stats={"Tactics": 12 + edge, "Leadership": 12, "Intelligence Analysis": 12}))
    companies.establish(game, COMPANY, game.settlements()[0], game.ruleset.purse(game))
    mercs.enlist(game, COMPANY, "Infantry", None, size, {})
    forces.build(game, FORCE, "Infantry", size, {"temper": temper}, {})
    return game


def _field_of(fight: Fight) -> tuple[Game, meeting.Lineup]:
    rules = {"settings": {"counters": fight.counters}} | (TO_THE_END if fight.to_the_end else {})
    game = field(fight.size, rules, fight.edge, fight.temper)
    game.put(game.get(Company, 1).but(lieutenant="off" if fight.strategy else "battles"))
    sides = Side(company=1), Side(force=game.get(Force, 1))
    return game, meeting.drawn_up(game, sides, (GmWord(), GmWord()), light_now(game), None)


def solved(fight: Fight) -> float:
    """What `/battle odds` says."""
    game, lineup = _field_of(fight)
    matchup = true_matchup(game, meeting.as_fought(lineup.battle, "pitched", None), 0)
    return forecasts(Tables.of(game), matchup)[0].chance


def fought(fight: Fight, battles: int = BATTLES) -> float:
    """The share that the company wins, with a draw as half. Each is fought by the rules' own operations."""
    start, lineup = _field_of(fight)
    campaign, dice, won = start.finish(), Dice(Random(repr(fight))), 0.0
    for _ in range(battles):
        game = Game(campaign, GM, dice, NOW)
        battle = progress.following(game, meeting.begin(game, meeting.meet(game, lineup), "pitched", None))[-1].battle
        while battle.stage == "fighting":
            battle = progress.proceed(game, _seal(game, battle, fight.strategy))[-1].battle
        won += {"won": 1, "neither": 0.5}.get(battle.result(0), 0)
    return won / battles


def _seal(game: Game, battle: Battle, strategy: str | None) -> Battle:
    return sealing.seal(game, battle, 0, Orders(strategy=strategy))


def best_mix(counters: bool) -> dict[str, float]:
    """Each strategy's share of best play, over the states of an even battle that are not all but decided."""
    model = model_of(Tables.of(field(1, {"settings": {"counters": counters}})))
    values, (ours, _) = solve(model, later_rounds(model), 0)
    undecided = (abs(values.ravel() - 0.5) < 0.45) & ours.any(axis=1)
    return dict(zip(model.usual, map(float, ours[undecided].mean(axis=0)), strict=True))


def figures(_: argparse.Namespace) -> Iterator[str]:
    yield f"The reduced game, at edges of {EDGES}. Target: within a point"
    for counters, known in KNOWN.items():
        model = model_of(Tables.of(field(1, {"settings": {"counters": counters}})))
        found = " ".join(f"{reduced(model, edge)[0, 0, place_of(0)]:6.1%}" for edge in EDGES)
        yield f"  counters {counters!s:5} {found}   known: {known}"
    yield "Best play. Target: with counters, no strategy over 50%"
    for counters in KNOWN:
        shares = ", ".join(f"{name} {share:.0%}" for name, share in best_mix(counters).items() if share >= 0.005)
        yield f"  counters {counters!s:5} {shares}"


def battles(args: argparse.Namespace) -> Iterator[str]:
    yield f"Solved / fought {BATTLES:,} times, counters {not args.book}. Target: within 5 points at 12 and 50 a side"
    with ProcessPoolExecutor(args.jobs) as pool:
        for size in args.sizes:
            fights = [Fight(size, not args.book, edge, to_the_end=True) for edge in EDGES]
            pairs = list(zip(map(solved, fights), pool.map(fought, fights), strict=True))
            worst = max(abs(odds - share) for odds, share in pairs)
            yield f"  {size:2} a side: {'  '.join(f'{a:.1%} / {b:.1%}' for a, b in pairs)}   off by {worst * 100:.1f}"


def _sifted(fight: Fight) -> float:
    share = fought(fight, SIFTED)
    return fought(fight) if fight.temper == "cunning" and share > 0.4 else share


def commanders(args: argparse.Namespace) -> Iterator[str]:
    game = field(1, {})
    strategies = game.rules(BattleRules).strategies
    fixed = [name for name, s in strategies.items() if s.fights_on and not s.prepared and s.confused != "only"]
    with ProcessPoolExecutor(args.jobs) as pool:

        def best_answer(temper: str, counters: bool) -> str:
            fights = [Fight(12, counters, temper=temper, strategy=name) for name in fixed]
            share, fight = max(zip(pool.map(_sifted, fights), fights, strict=True))
            share = share if temper == "cunning" else fought(fight, BATTLES // 2)
            return f"  {temper}, counters {counters}: {fight.strategy} wins {share:.1%}"

        yield "The best fixed strategy, at 12 a side. Target: 55% at most"
        yield from (best_answer("cunning", counters) for counters in KNOWN)
        yield "The same against the other tempers. Target: 65% at least"
        yield from (best_answer(name, True) for name, t in game.rules(Commanders).tempers.items() if not t.best_play)


def _timed(work: Callable[[], object], times: int) -> float:
    """The median, in milliseconds."""
    samples = []
    for _ in range(times):
        start = perf_counter()
        work()
        samples.append((perf_counter() - start) * 1000)
    return median(samples)


def first_odds() -> None:
    """In a process of its own, so that NumPy is still to be imported."""
    game = field(50, {"settings": {"counters": True}}, temper="wary")
    weigh = contact.Meeting(COMPANY, FORCE)
    print(_timed(lambda: contact.weigh(game, weigh), 1), _timed(lambda: contact.weigh(game, weigh), 50))


def _bands(game: Game, rng: Random, count: int, sizes: range) -> list[Force]:
    troops, tempers = game.rules(Troops), list(game.rules(Commanders).tempers)

    def unit(race: str, heads: int) -> Unit:
        role = rng.choice(list(troops.types))
        return Unit(role=role, count=heads, race=race, training="Average", equipment="Basic", ht=10, hp=10)

    bands = []
    for _ in range(count):
        race, heads = rng.choice(troops.races), rng.choice(sizes)
        units = unit(race, heads - heads // 3), unit(race, max(1, heads // 3))
        skill, temper = rng.randint(9, 13), rng.choice(tempers)
        bands.append(Force(name="Band", tactics=skill, analysis=11, leadership=11, units=units, temper=temper))
    return bands


def speed(_: argparse.Namespace) -> Iterator[str]:
    script = "from benchmarks.odds import first_odds; first_odds()"
    runs = [subprocess.check_output([sys.executable, "-c", script]).split() for _ in range(5)]
    first, later = (median(float(run[column]) for run in runs) for column in (0, 1))
    yield f"/battle odds at 50 a side: {first:,.0f} ms the first time (target 1,500), then {later:.1f} ms (target 20)"

    game = field(
        7, {"settings": {"counters": True, "living_world": True}, "battle": {"superiority": {"least_share": 0.25}}}
    )
    for role in ("Scout", "Archer", "Archer"):
        mercs.enlist(game, COMPANY, role, None, 1, {})
    company, rng = game.put(game.get(Company, 1).but(lieutenant="battles")), Random(1)
    notices = _bands(game, rng, 300, range(2, 50))
    start = process_time()
    chance = chances_for(game, company)
    for band in notices:
        chance(band)
    cold = process_time() - start
    yield f"{len(notices)} notices from 1:5 to 5:1, the first time: {cold:.1f} s of CPU"
    others = iter(_bands(game, rng, 300, range(2, 50)))
    new = _timed(lambda: chance(next(others)), 300)
    again = _timed(lambda: chance(rng.choice(notices)), 300)
    alone = _timed(lambda: chance_against(game, company, rng.choice(notices)), 300)
    yield f"Then a new notice {new:.2f} ms, a known one {again:.2f} ms, or {alone:.2f} with no batch (target 1)"

    campaign, dice, bands = game.finish(), Dice(rng), iter(_bands(game, rng, 600, range(9, 12)))

    def whole_battle() -> None:
        tick = Game(campaign, WORLD, dice, NOW)
        assert encounters.encounter(tick, company, next(bands), Digest(tick), terrain="hills").stage == "over"

    _timed(whole_battle, 300)
    yield f"A whole battle of 10 a side on a tick: {_timed(whole_battle, 300):.1f} ms (target 15, for two in 50)"

    rows = [{"margin": m, "loser": 11 + m, "winner": 7, "position": 1} for m in range(5)]
    game = field(12, {"battle": {"results": {"rows": rows}}})
    start = perf_counter()
    try:
        contact.weigh(game, contact.Meeting(COMPANY, FORCE))
    except Refusal as refusal:
        yield f"Casualties in steps of 1, declined in {(perf_counter() - start) * 1000:.0f} ms: {refusal}"


PARTS = {part.__name__: part for part in (figures, speed, battles, commanders)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="part", help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--book", action="store_true", help="fight the battles without counters")
    parser.add_argument("--sizes", type=int, nargs="+", default=(5, 12, 50), help="of a side, in the battles")
    parser.add_argument("--jobs", type=int, help="processes that fight; one for each core if left out")
    args = parser.parse_args()
    if unknown := set(args.parts) - PARTS.keys():
        parser.error(f"there is no part {min(unknown)}")
    for name in args.parts or ("figures", "speed"):
        for line in PARTS[name](args):
            print(line, flush=True)


if __name__ == "__main__":
    main()
