"""What a battle waits for, and what patience does about it."""

from contextlib import suppress
from functools import partial
from random import Random

import pytest

from bot.actions import companies, inbox, pings
from bot.actions.clock import patience
from bot.actions.waits import key_of
from bot.rules.action import ACTIONS
from bot.rules.digest import Digest
from bot.rules.game import WORLD, Actor
from bot.rules.matters import Urgency
from bot.rules.report import Refusal
from bot.rulesets.middenhjem.battle import encounters
from bot.rulesets.middenhjem.battle.actions import contact, desk, forces, planning
from bot.rulesets.middenhjem.battle.field.strategies import legal
from bot.rulesets.middenhjem.battle.steps.sides import people_awaited
from bot.rulesets.middenhjem.health.wounds import injure
from bot.rulesets.middenhjem.records.battle import Battle, Post
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.settings import Settings
from tests.rulesets.middenhjem.battle.field import THEM, US, Field

CAPTAIN, DEPUTY = 7, 8


def patient(field, ticks=1):
    field.game.put(field.company.but(captain=CAPTAIN, players=(CAPTAIN, DEPUTY), deputy=DEPUTY))
    field.game.put(field.game.ruleset.record_class("sheet")(id=CAPTAIN, stats={"Tactics": 12}))
    return field.house(settings={"patience": ticks})


def waiting(field):
    return [m for m in inbox.matters_of(field.game) if m.key.startswith("battle") and m.urgency is not Urgency.OPEN]


def tick(field):
    game = field.game
    with game.acting_as(WORLD):
        patience.count_tick(game)
        for company in game.companies():
            encounters.play_on(game, company, Digest(game))


def test_a_battle_waits_on_the_captain_and_deputy_and_on_the_gms():
    field = patient(Field.even()).start()
    ours, theirs = waiting(field)
    assert (ours.deciders, ours.quiet, theirs.for_gms) == ([CAPTAIN, DEPUTY], False, True)
    assert field.told.ping_users == (CAPTAIN, DEPUTY)
    field.game.put(field.company.but(players=(CAPTAIN,)))
    assert [(matter.deciders, matter.quiet) for matter in waiting(field.house())] == [([CAPTAIN], True), ((), True)]


def test_a_legal_draft_is_sealed_and_then_the_lieutenant_commands():
    field = patient(Field.even()).temper("reckless").start()
    planning.choose_strategy(field.game, Post(1, 0), "All-Out Defense")
    tick(field)
    assert [fought.strategies[0] for fought in field.battle.rounds] == ["All-Out Defense"]
    tick(field)
    assert field.battle.stage == "over"


def test_a_draft_whose_risk_is_uneven_is_left_to_the_lieutenant_until_a_player_seals():
    field = patient(Field.even(), ticks=2).start()
    planning.choose_strategy(field.game, Post(1, 0), "All-Out Defense")
    planning.set_risk(field.game, "#1", 2, US)
    desk.give(field.game, "Attack", side=THEM)
    tick(field)
    assert not field.battle.rounds
    tick(field)
    assert (field.battle.rounds[0].strategies, [m.for_gms for m in waiting(field)]) == (("Skirmish", "Attack"), [True])
    planning.level(field.game, Post(1, 0))
    field.round("Attack", "Attack")
    assert [matter.for_gms for matter in waiting(field)] == [False, True]


def test_a_force_fights_on_by_itself_until_the_gm_seals():
    field = patient(Field.even()).start()
    desk.give(field.game, "Attack", side=US)
    tick(field)
    assert (len(field.battle.rounds), [matter.for_gms for matter in waiting(field)]) == (1, [False])
    desk.give(field.game, "Attack", side=THEM)
    desk.give(field.game, "Attack", side=US)
    assert [matter.for_gms for matter in waiting(field)] == [False, True]


def test_a_parley_is_refused():
    field = patient(Field.even()).start()
    field.round("Attack", "Parley")
    tick(field)
    assert field.battle.rounds[0].strategies == ("Attack", "Defense")


@pytest.mark.parametrize("beaten", [0, 1])
def test_captives_go_free(beaten):
    field = patient(Field.even()).start()
    contact.call_off(field.game, 1, beaten)
    assert [(matter.company, matter.for_gms) for matter in waiting(field)] == [(1, True)]
    tick(field)
    assert (field.battle.stage, field.company.battle, field.company.treasury) == ("over", None, 5000)


def somewhere_in_a_battle(rng):
    """Any enemy, and a few moves at random by the people in it."""
    field = patient(Field().enlist("Infantry", 3), ticks=rng.randint(1, 3))
    game, enemy = field.game, rng.choice(["GM", "GM", "company", "wary", "reckless"])
    if enemy == "company":
        companies.found(game, THEM)
        field.enlist("Infantry", 3, company=THEM).skills(Tactics=12)
    else:
        forces.build(game, THEM, "Infantry", 3, {"temper": enemy}, {})
    field.dice.seed(rng.random())
    field.recon() if rng.random() < 0.5 else field.start(rng.choice(["pitched", "encounter"]), rng.choice([None, 0, 1]))
    for _ in range(rng.randint(0, 6)):
        battle = field.battle
        if not people_awaited(game, battle):
            break
        post = Post(1, rng.choice(people_awaited(game, battle)))
        name = rng.choice([*legal(field.rules, battle, post.side), *["Parley", "Deliberate Attack"] * 4])
        moves = [
            *[partial(desk.give, game, name, side=(US, THEM)[post.side])] * 6,
            *[partial(desk.choose, game, post, "pitched")] * 3,
            partial(planning.choose_strategy, game, post, name),
            partial(planning.assign, game, post, 2, ["Every Infantry"]),
            partial(contact.call_off, game, 1, post.side),
            lambda: [injure(game, merc, 60) for merc in game.serving(1)],
        ]
        with suppress(Refusal):
            rng.choice(moves)()
    return field


def what_is_awaited(field):
    """Told from the battle itself, so that a matter cannot stay young by changing its key."""
    battle = field.battle
    step = battle.stage, battle.round, battle.parley, battle.shown
    return {(side, step) for side in people_awaited(field.game, battle) or [None] * (battle.stage != "over")}


def test_with_everyone_away_nothing_outlives_its_promise_and_every_battle_ends():
    stages = set()
    for seed in range(60):
        field, since = somewhere_in_a_battle(Random(seed)), {}
        promise = field.game.rules(Settings).patience
        stages.add((field.battle.stage, field.battle.parley is not None, field.battle.shown is not None))
        for now in range(4 * promise + 1):
            assert bool(waiting(field)) == (field.battle.stage != "over")
            for thing in (*what_is_awaited(field), *map(key_of, waiting(field))):
                assert now - since.setdefault(thing, now) < promise, (seed, thing)
            tick(field)
        assert [battle.stage for battle in field.game.all(Battle).values()] == ["over"]
        assert not any(company.battle for company in field.game.all(Company).values())
    assert {("contact", False, False), ("fighting", True, False), ("fighting", False, True)} < stages
    assert ("captives", False, False) in stages


def test_every_button_of_a_matter_works_for_everyone_it_waits_on():
    pressed = set()
    for seed in range(25):
        game = (field := somewhere_in_a_battle(Random(seed))).game
        for matter in waiting(field):
            for user, choice in ((user, choice) for user in pings.awaited(game, matter) for choice in matter.choices):
                answer = {choice.call.asks: "10"} if choice.call.asks else {}
                with game.acting_as(Actor(user)):
                    press = partial(ACTIONS[choice.call.action].function, game, **choice.call.args, **answer)
                    assert game.objection(press) is None
                pressed.add(choice.call.action)
    assert pressed == {
        "battle.choose",
        "battle.desk",
        "battle.fate",
        "battle.fight_out",
        "battle.parley",
        "battle.slip_away",
    }
