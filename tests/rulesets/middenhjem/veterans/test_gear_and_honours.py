"""The gear market, and what the bought ranks bring."""

import pytest

from bot.actions import mercs
from bot.rules.digest import Digest
from bot.rules.report import EVERYONE, Refusal
from bot.rulesets.middenhjem import lieutenant
from bot.rulesets.middenhjem.health.over_time import care_bonus
from bot.rulesets.middenhjem.matters import matters
from bot.rulesets.middenhjem.records.company import Merc
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.roster import gear, improvements, pay, recruiting
from bot.rulesets.middenhjem.travel import atlas
from bot.rulesets.middenhjem.world import honours
from tests.drafts import GM, PLAYER, RIVAL, do, press
from tests.rulesets.middenhjem.battle.field import Field
from tests.rulesets.middenhjem.world.worlds import CALM, ravens, world


def infantryman(game):
    return next(merc for merc in game.serving(1, Merc) if merc.role == "Infantry")


def rich(treasury=100_000, **more):
    game = world(house_rules=CALM)
    game.put(ravens(game).but(treasury=treasury, **more))
    return game


def matter(game, key):
    return next((one for one in matters(game, ravens(game)) if one.key == key), None)


def test_gear_costs_five_ukes_of_what_it_saves_and_a_gms_campaign_keeps_the_old_price():
    game, field = rich(), Field.even(1)
    # Very Fine adds the TS of one and a half more at ₡616 each, and ₡150 of upkeep.
    assert gear.price(game, infantryman(game), "Very Fine") == 5 * (924 - 150)
    assert gear.price(field.game, field.merc(1), "Very Fine") == 1_000
    assert gear.where_sold(field.game, field.company, "Very Fine") is None


@pytest.mark.parametrize(("size", "best"), [("Town", "Good"), ("City", "Fine"), ("Borough", "Very Fine")])
def test_the_best_gear_takes_a_large_settlement_or_an_armorer(size, best):
    game = rich()
    game.put(game.get(Settlement, ravens(game).settlement).but(size=size))

    def offered():
        return do(game, PLAYER, improvements.choose_equipment, infantryman(game).id).choices[0].options[-1].label

    assert offered() == best
    if best != "Very Fine":
        with pytest.raises(Refusal, match="sold from a Borough up, or through an Armorer"):
            do(game, PLAYER, improvements.equip, infantryman(game).id, "Very Fine", confirmed=True)
    do(game, GM, mercs.enlist, "The Ravens", "Armorer", None, 1, {})
    assert offered() == "Very Fine"


def test_gear_is_advised_only_with_coin_to_spare_and_its_button_buys_once():
    game = rich(7_000)
    assert "the cheaper after 5 ukes" in matter(game, "gear").text and not matter(game, "gear").advised
    assert not matter(rich(24_000, renown=200), "gear").advised  # it saves for the rank
    game = rich(24_000)
    press(game, PLAYER, button := matter(game, "gear").advised)
    assert ravens(game).treasury == 24_000 - button.call.args["price"]
    with pytest.raises(Refusal, match="no longer stands"):
        press(game, PLAYER, button)


def test_a_lieutenant_buys_the_ranks_flies_a_banner_and_builds_and_a_lost_rank_takes_them_down():
    game = rich(325_000, renown=900)
    lieutenant.take_command(game, 1, Digest(game))
    drawn = atlas.picture(game, None, EVERYONE)
    assert drawn.companies[0].arms == ravens(game).arms is not None and len(drawn.halls) == 1
    assert any("The skalds sing" in line for line in honours.describe(game, ravens(game)))
    game.put(ravens(game).but(renown=100))
    drawn = atlas.picture(game, None, EVERYONE)
    assert (drawn.companies[0].arms, drawn.halls) == (None, ())


def test_a_hall_heals_and_hires_only_where_it_stands_and_costs_to_move():
    game = rich(renown=450, rank_bought=4)
    here, there = ravens(game).settlement, next(s.id for s in game.settlements() if s.id != ravens(game).settlement)
    usual = pay.signing_pay(game, 800)
    with pytest.raises(Refusal):
        do(game, RIVAL, honours.build, 1, here)
    do(game, PLAYER, honours.build, 1, here)
    assert (care_bonus(game, ravens(game)), recruiting.signing_fee(game, 1, 800)) == (("Hall", 2), usual // 2)
    press(game, PLAYER, do(game, PLAYER, honours.build, 1, there).choices[0])
    assert (care_bonus(game, ravens(game))[1], recruiting.signing_fee(game, 1, 800)) == (0, usual)
    assert (care_bonus(game, ravens(game), ward=there)[1], ravens(game).treasury) == (2, 85_000)
