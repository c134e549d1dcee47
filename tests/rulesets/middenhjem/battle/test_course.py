from bot.rules.pictures import MOST_ROUNDS
from bot.rules.report import EVERYONE
from bot.rulesets.middenhjem.battle.cards.course import course
from tests.rulesets.middenhjem.battle.field import THEM, Field


def test_a_course_has_the_standings_after_each_round_and_not_the_forces_name():
    field, standings = Field.even().start(), []
    assert course(field.game, field.battle) is None
    while field.battle.stage == "fighting":
        assert len(standings) < MOST_ROUNDS
        field.round("Attack", "Attack", 8, 12)
        standings.append(tuple(zip(*((side.casualties, side.position) for side in field.battle.sides), strict=True)))
    picture = course(field.game, field.battle)
    assert [(after.casualties, after.positions) for after in picture.rounds] == standings
    assert standings[0] == ((10, 20), (2, 0)) and standings[-1][0][1] == 100
    assert (picture.sides, picture.audience) == (("Ravens", "The enemy"), EVERYONE)
    assert THEM not in picture.model_dump_json()


def test_a_very_long_battle_shows_its_last_rounds():
    field = Field.even().start()
    field.round("Attack", "Attack")
    quiet = field.battle.rounds[0].but(casualties=(1, 0))
    picture = course(field.game, field.battle.but(rounds=(quiet,) * 70))
    assert (picture.first, len(picture.rounds), picture.rounds[0].casualties) == (11, MOST_ROUNDS, (11, 0))
