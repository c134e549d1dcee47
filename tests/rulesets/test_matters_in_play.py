"""Random play of Traveller and Warhammer Quest, in which nothing that a matter offers may be refused."""

from contextlib import suppress
from random import Random

import pytest

from bot.actions import companies, inbox, ledger, mercs, pings, sheets
from bot.actions.campaign import set_setting
from bot.actions.clock import advance
from bot.actions.timetable import schedule
from bot.rules.action import ACTIONS
from bot.rules.game import Actor
from bot.rules.records import Merc, Petition
from bot.rules.report import Refusal
from bot.rulesets.traveller import recruiting, settling, star_map, tickets
from bot.rulesets.traveller.force import own_types, personnel, scheme, training
from bot.rulesets.traveller.force.selection import Who
from bot.rulesets.whq import dungeon, settlement_days, travel, wounds_and_gold
from bot.rulesets.whq.hiring import potions
from bot.rulesets.whq.records import Party
from tests.drafts import GM, PLAYER, RIVAL, afresh, draft, ticked

GUEST = Actor(RIVAL.id + 1)
PATIENCE = 2
STEPS = 70


def opened(ruleset, seed):
    game = draft(ruleset, seed)
    game.ruleset.settle(game, "Nuln")
    if ruleset == "traveller":
        star_map.chart(game, "Rock", "X100000-0")
    for founder, name in (PLAYER, "Elara"), (RIVAL, "Grimwald"):
        with game.acting_as(founder):
            companies.found(game, name)
            sheets.set_stat(game, *(("Admin", "2") if ruleset == "traveller" else ("Title", "Hero")))
    with game.acting_as(PLAYER):
        companies.invite(game, GUEST.id)
    set_setting(game, "honour_system", "on" if seed % 3 else "off")
    set_setting(game, "approval", "on" if seed % 2 else "off")
    return afresh(game)


def moves(game, rng):
    """Each with who makes it."""
    company, merc = rng.choice(game.companies()), rng.randint(1, len(game.all(Merc)) or 1)
    player, role = Actor(rng.choice(company.players)), rng.choice(list(game.ruleset.roles(game))).value
    place = rng.choice(game.settlements()).name
    shared = [
        (GM, lambda game: mercs.enlist(game, company.name, role, None, rng.randint(1, 2), {})),
        (GM, lambda game: ledger.grant(game, company.name, rng.choice([-company.treasury, 300, 20_000]))),
        (GM, lambda game: advance.advance(game, rng.choice([1, 1, 2, 30]))),
        (player, lambda game: mercs.hire(game, role)),
    ]
    if game.ruleset.key == "traveller":
        return shared * 2 + [
            (player, lambda game: recruiting.recruit(game, role, "+100%")),
            (player, lambda game: star_map.goto(game, place, confirmed=True)),
            (player, lambda game: scheme.choose_scheme(game, not company.shares)),
            (player, lambda game: personnel.strike_off(game, [merc], dead=rng.random() < 0.5)),
            (player, lambda game: training.train(game, "Recon +1", Who(role="Everyone"))),
            (player, lambda game: own_types.define(game, "Hero", "Melee 2")),
            (GM, lambda game: settling.payout(game, 60_000, company.id)),
            (GM, lambda game: tickets.post(game, "Siege", 90_000, 2, place, advance=10_000)),
        ]
    return [
        *shared,
        (player, dungeon.begin),
        (player, dungeon.end),
        (player, lambda game: (potions.find(game, "Love"), potions.drink(game, "Love"))),
        (GM, lambda game: travel.travel(game, place)),
        (GM, lambda game: settlement_days.pass_days(game, 3)),
        (GM, lambda game: settlement_days.jail(game, merc)),
        (GM, lambda game: settlement_days.cost(game, merc, rng.randint(1, 900))),
        (GM, lambda game: wounds_and_gold.lose(game, merc, rng.choice(["Dagger", "Halberd", "Sword", "Longsword"]))),
    ]


def press(game, call, answer=None):
    """A form asks for gold, and gets the least that it takes."""
    target = ACTIONS[call.action]
    asked = {call.asks: answer or ("0" if call.action == "whq.replace" else "1")} if call.asks else {}
    return target.function(game, **target.revive(call.args | asked))


def offers(game):
    """Each button of each matter as its inbox has it, with whom it waits on."""
    for person in GM, PLAYER, RIVAL, GUEST:
        for matter in inbox.matters_of(afresh(game, person)):
            if person.id in pings.awaited(game, matter):
                yield from ((person, matter, choice) for choice in matter.buttons)


def played(ruleset, seed):
    """The state after each step, and the card of that step."""
    game, rng = opened(ruleset, seed), Random(seed)
    for _ in range(STEPS):
        person, move = rng.choice(moves(game, rng))
        if rng.random() < 0.3 and (buttons := [offered for offered in offers(game) if not offered[2].options]):
            person, _, choice = rng.choice(buttons)
            move = lambda game, call=choice.call: press(game, call)  # noqa: E731
        with suppress(Refusal):
            card = move(after := afresh(game, person))
            yield (game := afresh(after)), card


KINDS = {
    "traveller": {
        "applicants",
        "undecided",
        "offered",
        "ticket",
        "settle",
        "passage",
        "arrears",
        "payday",
        "petition",
        "profit",
        "recruit",
        "scheme",
    },
    "whq": {
        "arrears",
        "event",
        "fees",
        "fees short",
        "hire",
        "jail",
        "kit",
        "living expenses",
        "party",
        "reward",
        "road",
    },
}


@pytest.mark.parametrize("ruleset", KINDS)
def test_every_button_of_a_matter_is_accepted_and_an_advance_offers_no_other(ruleset):
    seen = set()
    for seed in range(6):
        for game, card in played(ruleset, seed):
            calls = []
            for person, matter, choice in offers(game):
                seen.add(matter.key.partition(":")[0])
                calls.append(choice.call)
                for option in choice.options[:2] or [None]:
                    press(afresh(game, person), choice.call, option and option.value)
            if getattr(card, "title", "").endswith(("pass", "passes")):
                assert all(c.call in calls for c in card.choices if c.call.action not in ("inbox", "whq.day"))
    assert seen == KINDS[ruleset]


@pytest.mark.parametrize("ruleset", KINDS)
def test_with_everyone_away_no_matter_outlasts_its_promise(ruleset):
    for seed in range(3):
        *_, (game, _) = played(ruleset, seed)
        set_setting(game, "patience", str(PATIENCE))
        schedule.arrange(game, "auto", every="1d")
        for _ in range(40):
            game, _ = ticked(game)
            for matter in inbox.matters_of(game):
                assert matter.due is None or matter.due > game.minute
                assert not matter.default or pings.ticks_left(game, matter) > 0
        if ruleset == "whq":
            assert not any(merc.jailed or merc.broken for merc in game.serving(1) if not game.one(Party).quest)
        assert not game.all(Petition)
