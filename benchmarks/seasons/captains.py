"""Captains who play the game as it is meant."""

from benchmarks.seasons.seats import Seat
from bot.rules.action import ACTIONS
from bot.rules.game import Game
from bot.rulesets.middenhjem.battle.actions import desk
from bot.rulesets.middenhjem.battle.field.strategies import legal, modifier_of
from bot.rulesets.middenhjem.battle.field.tables import BattleRules
from bot.rulesets.middenhjem.battle.field.tempers import Commanders
from bot.rulesets.middenhjem.battle.odds.chances import beaten_by
from bot.rulesets.middenhjem.battle.odds.model import Tables
from bot.rulesets.middenhjem.battle.steps import commanders, drafts
from bot.rulesets.middenhjem.battle.steps.sides import people_awaited
from bot.rulesets.middenhjem.jobs import contracts
from bot.rulesets.middenhjem.records.battle import Battle, Post
from bot.rulesets.middenhjem.records.jobs import Job
from bot.rulesets.middenhjem.saga import state, timing
from bot.rulesets.middenhjem.whereabouts import contract_of
from bot.rulesets.middenhjem.world import haggling, scouting

WORTH_HAGGLING = 0.5  # the least chance


def the_lieutenant(seat: Seat) -> None:
    """Choose a side, and leave all else to the lieutenant."""
    seat.delegate("everything")
    seat.choose_a_side()


def taking_advice(seat: Seat) -> None:
    """Come daily, press each highlighted button in the inbox's order, and have each battle fought out."""
    seat.fight_it_out()
    seat.follow_advice()
    if seat.battle:  # an incident has brought one
        seat.fight_it_out()
        seat.follow_advice()


def every_third_day(seat: Seat) -> None:
    """Take the advice on one day in three, and leave the lieutenant in charge on the others."""
    if seat.table.day % 3 == 0:
        seat.delegate("off")
        taking_advice(seat)
        seat.delegate("everything")


def every_third_day_unaided(seat: Seat) -> None:
    """Take the advice on one day in three, with no lieutenant on the others."""
    if seat.table.day % 3 == 0:
        taking_advice(seat)


def the_richest_job(seat: Seat) -> None:
    seat.delegate("battles")
    seat.take_richest()
    seat.follow_advice()


def nothing(seat: Seat) -> None:
    """Press no button, and have no lieutenant."""


def the_shrewd(seat: Seat) -> None:
    """Take the advice, but haggle before each job, scout when there is time, and give each round's orders."""
    _command(seat)
    seat.choose_a_side()
    for call in seat.advice():
        if ACTIONS[call.action].function is contracts.accept:
            _haggle(seat, seat.game.get(Job, call.args["job"]))
        seat.press(call)
    _command(seat)
    _scout(seat)


def _haggle(seat: Seat, job: Job) -> None:
    if haggling.chance_of(seat.game, seat.company, job) >= WORTH_HAGGLING:
        seat.do(haggling.haggle, job.id)


def _scout(seat: Seat) -> None:
    """Scout ahead, unless that would make the company late for a muster that it has signed for."""
    game, company = seat.game, seat.company
    if not scouting.scout_for(game, company) or not (contract := contract_of(game, company.id)):
        return
    with game.attempt(keep=False):
        seat.do(scouting.scout_ahead, company.id, contract.job)
        after = timing.after_the_job(game, seat.company)
    if not state.tale_of(game, company.id).muster or not after or after.in_time:
        seat.do(scouting.scout_ahead, company.id, contract.job)


def _command(seat: Seat) -> None:
    """Decide as a lieutenant would, except that a known temper gets its answer."""
    game, rules = seat.game, seat.game.rules(Commanders)
    temper = rules.tempers[rules.lieutenant]
    while (battle := seat.battle) and (side := battle.side_of(seat.company.id)) in people_awaited(game, battle):
        post = Post(battle.id, side)
        if battle.sides[side].commanding != seat.company.id:
            return
        if not battle.hidden:  # a front, where the enemy has no temper to answer
            went_on = False
        elif battle.stage == "contact":
            went_on = seat.do(desk.choose, post, commanders.kind_of_battle(game, battle, side))
        elif battle.parley is not None:
            went_on = seat.do(desk.answer, post, battle.round, commanders.accepts_parley(game, battle, side, temper))
        else:
            orders = commanders.orders_for(game, battle, side, temper)
            drafts.redraft(game, battle, side, orders)  # as the desk's page of Risk does
            fights_on = game.rules(BattleRules).strategies[orders.strategy or ""].fights_on
            strategy = (fights_on and _answer(game, battle, side)) or orders.strategy
            went_on = seat.do(desk.give, strategy, orders.rally)
        if not went_on:
            seat.fight_it_out()
            return


def _answer(game: Game, battle: Battle, side: int) -> str | None:
    """The strategy that the desk's menu says beats most of the enemy's mix, if its temper is known and has one."""
    known, rules = battle.sides[side].sighting.temper, game.rules(BattleRules)
    if not known or (temper := game.rules(Commanders).temper(known)).best_play:
        return None
    beats = beaten_by(Tables.of(game))
    beaten = {name: sum(temper.mix.get(foe, 0) for foe in beats.get(name, ())) for name in legal(rules, battle, side)}
    best = max(beaten, key=lambda name: (beaten[name], modifier_of(rules, battle, side, name)))
    return best if beaten[best] else None
