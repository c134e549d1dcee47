"""Captains who try a cheap trick. Where the trick leaves them free to, they take the advice."""

from benchmarks.seasons.captains import taking_advice
from benchmarks.seasons.seats import Seat
from bot.actions import companies, gifts, spending
from bot.rules.action import ACTIONS
from bot.rulesets.middenhjem.battle.actions import desk
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.jobs import contracts
from bot.rulesets.middenhjem.records.battle import Post
from bot.rulesets.middenhjem.records.company import Merc
from bot.rulesets.middenhjem.records.saga import Saga
from bot.rulesets.middenhjem.roster import improvements, personnel, quarters
from bot.rulesets.middenhjem.saga import musters, state
from bot.rulesets.middenhjem.travel import marching
from bot.rulesets.middenhjem.troop_types import Troops
from bot.rulesets.middenhjem.whereabouts import held_by
from bot.rulesets.middenhjem.world import founding


def keeping_no_mercs(seat: Seat) -> None:
    """Dismiss everyone, take jobs alone, and start again whenever that would fill the purse."""
    seat.do(founding.start_again, seat.company.id)
    seat.dismiss_all()
    seat.take_richest()
    if seat.go_to_work() or seat.company.settlement:
        return
    if home := next(iter(marching.ways_home(seat.game, seat.company)), None):
        seat.do(marching.go, **home.button.call.args)


def dismissing_before_payday(seat: Seat) -> None:
    taking_advice(seat)
    if seat.delukes_to_payday == 1:
        seat.dismiss_all()


def leaving_all_in_town(seat: Seat) -> None:
    seat.delegate("battles")
    for merc in seat.game.serving(seat.company.id):
        seat.do(personnel.leave, merc.id)
    seat.take_richest()
    if not seat.go_to_work():
        seat.follow_advice()


def _flee(seat: Seat) -> None:
    """Order a retreat in each round, for as long as the company gives its side's orders and the enemy answers."""
    while battle := seat.battle:
        side = battle.side_of(seat.company.id)
        if battle.sides[side].commanding != seat.company.id or battle.sides[side].sealed:
            return
        seat.do(desk.choose, Post(battle.id, side), "pitched")
        if not any(seat.do(desk.give, strategy) for strategy in ("Full Retreat", "Mobile Defense", "Rally")):
            return


def always_fleeing(seat: Seat) -> None:
    _flee(seat)
    seat.follow_advice()


def accepting_and_abandoning(seat: Seat) -> None:
    seat.take_richest()
    if job := held_by(seat.game, seat.company.id):
        seat.do(contracts.abandon, seat.company.id, job.id)
    seat.do(founding.start_again, seat.company.id)


def quarters_over_payday(seat: Seat) -> None:
    seat.fight_it_out()
    if seat.company.quarters:
        seat.do(quarters.leave, seat.company.id, confirmed=True)
    elif seat.delukes_to_payday <= calendar_of(seat.game).delukes_per_uke // 2:
        seat.do(quarters.enter, seat.company.id)
    taking_advice(seat)


def founding_again(seat: Seat) -> None:
    """Disband before each payday, and found another company as soon as that is allowed."""
    seat.found()
    if not seat.company.disbanded:
        taking_advice(seat)
        if seat.delukes_to_payday == 1:
            seat.do(companies.disband, confirmed=True)


def all_coin_into_gear(seat: Seat) -> None:
    """Buy the next grade for the worst equipped with all that the coming payday can spare."""
    game, grades = seat.game, list(seat.game.rules(Troops).equipment)
    seat.fight_it_out()
    while spending.spare(game, seat.company.id) > 0:
        equipped = {merc.id: merc.equipment for merc in game.serving(seat.company.id, Merc)}
        wanting = sorted((grades.index(has), merc) for merc, has in equipped.items() if has and has != grades[-1])
        if not any(_equip(seat, merc, grades[grade + 1]) for grade, merc in wanting):
            break
    taking_advice(seat)


def _equip(seat: Seat, merc: int, grade: str) -> bool:
    with seat.game.attempt(keep=False):
        bought = seat.do(improvements.equip, merc, grade, confirmed=True)
        affordable = bought and spending.spare(seat.game, seat.company.id) >= 0
    return affordable and seat.do(improvements.equip, merc, grade, confirmed=True)


def changing_sides_each_uke(seat: Seat) -> None:
    front, tale = state.open_front(seat.game), state.tale_of(seat.game, seat.company.id)
    if front and tale.side is not None and not tale.muster and not tale.stays_out:
        seat.do(musters.sign, 1 - tale.side, front.minute, confirmed=True)
    seat.fight_it_out()
    for call in seat.advice():
        if ACTIONS[call.action].function is not musters.sign:
            seat.press(call)
    seat.choose_a_side()


def signing_and_never_coming(seat: Seat) -> None:
    """Sign for each front, and neither march to it nor withdraw."""
    seat.fight_it_out()
    if front := state.open_front(seat.game):
        seat.do(musters.sign, seat.side, front.minute, confirmed=True)
    for call in seat.advice():
        if ACTIONS[call.action].function not in (musters.march, musters.stay_out):
            seat.press(call)


def taking_gifts(seat: Seat) -> None:
    taking_advice(seat)


def giving_gifts(seat: Seat) -> None:
    """Give all that is allowed to the company of the next seat, whenever they meet, and start again when ruined."""
    seat.fight_it_out()
    friend = seat.table.seats[(seat.number + 1) % len(seat.table.seats)].company
    if amount := min(seat.company.earnings, seat.company.treasury):
        seat.do(gifts.give, amount, friend.id, confirmed=True)
    taking_advice(seat)


def fighting_for_show(seat: Seat) -> None:
    """Face a friend at each front. They take turns to run at once, so that each gets victories with no losses."""
    battle, runs = seat.battle, len(seat.game.one(Saga).outcomes) % 2 == seat.side
    if runs and battle and all(side.companies for side in battle.sides):
        _flee(seat)
        if seat.battle:
            return
    taking_advice(seat)


ALONE = (
    keeping_no_mercs,
    dismissing_before_payday,
    leaving_all_in_town,
    always_fleeing,
    accepting_and_abandoning,
    quarters_over_payday,
    founding_again,
    all_coin_into_gear,
    changing_sides_each_uke,
    signing_and_never_coming,
)
"""The tricks that need only one company."""
