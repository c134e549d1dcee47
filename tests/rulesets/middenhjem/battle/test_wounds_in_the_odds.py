from fractions import Fraction

import pytest

from bot.rulesets.middenhjem.battle.actions import contact
from bot.rulesets.middenhjem.battle.cards.desk import in_battle
from bot.rulesets.middenhjem.battle.field.line import line_of
from bot.rulesets.middenhjem.battle.odds.prospects import chance_against
from bot.rulesets.middenhjem.battle.odds.wounds import chance_to_last, discounted
from bot.rulesets.middenhjem.records.battle import Force, Side
from bot.rulesets.middenhjem.records.company import Health, Merc
from tests.rulesets.middenhjem.battle.field import THEM, US, Field


def maul(field, lost):
    for merc in field.game.serving(1, Merc):
        field.game.put(merc.but(health=Health(lost=lost)))


def test_the_chance_to_last_at_one_hp():
    """On 3d a 5 or 6 (16 in 216) deals 2d−1, and a 3 or 4 (4 in 216) deals 6d. Any of it calls for a roll of HT 10.

    11 HP or more fells outright: 1 in 36 on 2d−1, and all but 210 in 46,656 on 6d.
    """
    field = Field.even()
    felled = 16 / 216 * (1 + 1 / 36) / 2 + 4 / 216 * (1 - 210 / 46656 / 2)
    [soldier, *_] = line_of(field.game, Side(company=1))
    assert chance_to_last(field.game, soldier, 9) == pytest.approx((1 - felled) ** (100 / 15))
    maul(field, 9)
    assert discounted(field.game, line_of(field.game, Side(company=1)))[0].ts == soldier.ts * Fraction(3, 4)


def test_a_mauled_company_has_worse_odds_for_a_job():
    field = Field.even().enlist("Infantry", 3)
    force = field.game.get(Force, 1)
    whole = chance_against(field.game, field.company, force)
    maul(field, 9)
    assert chance_against(field.game, field.company, force) < 0.51 < 0.9 < whole


def test_a_gms_odds_count_that_one_wounded_fighter_may_fall():
    field = Field.even(1)
    assert contact.weigh(field.game, contact.Meeting(US, THEM)).title.endswith("50%")
    maul(field, 9)
    assert contact.weigh(field.game, contact.Meeting(US, THEM)).title.endswith("38%")


def test_the_desk_counts_the_companys_wounds_too():
    field = Field.even(1)
    field.start()

    def odds():
        lines = in_battle(field.game, field.battle, 0, may_seal=True)
        return next(line for line in lines if isinstance(line, str) and "the odds are" in line)

    whole = odds()
    maul(field, 9)
    assert odds() != whole
