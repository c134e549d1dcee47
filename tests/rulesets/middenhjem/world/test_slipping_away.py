"""The winner of the reconnaissance may slip away: past a force on the road, or back from one that holds a place."""

import pytest

from bot.rules.report import Refusal
from bot.rulesets.middenhjem.battle.actions import desk
from bot.rulesets.middenhjem.records.battle import Battle, Captive, Post
from bot.rulesets.middenhjem.whereabouts import contract_of
from tests.drafts import PLAYER, RIVAL, do, press, text_of
from tests.rulesets.middenhjem.battle.field import Field
from tests.rulesets.middenhjem.world.test_play import set_off, wait
from tests.rulesets.middenhjem.world.worlds import CALM, notice_for, ravens, world


def with_the_initiative(objective, **opposition):
    """A company that has met its job's foe, and has won the reconnaissance."""
    game = world(house_rules=CALM)
    set_off(game, notice_for(game, objective, **opposition))
    wait(game, lambda: ravens(game).battle)
    battle = game.put(game.get(Battle, ravens(game).battle).but(stage="contact", advantage=(0, "initiative")))
    return game, Post(battle.id, 0)


def test_slipping_away_fights_nothing_and_names_no_hero():
    field = Field.even().force("Infantry", hero="Ketil", leader=True)
    assert "Slip away" in [choice.label for choice in field.recon(3, 18).choices]
    with pytest.raises(Refusal):
        do(field.game, RIVAL, desk.slip_away, Post(1, 0))
    card = desk.slip_away(field.game, Post(1, 0))
    assert (field.company.battle, field.company.exerted, field.battle.result(0)) == (None, False, "neither")
    assert "Ketil" not in text_of(card) and not field.game.all(Captive)
    with pytest.raises(Refusal, match="That choice is past"):
        desk.slip_away(field.game, Post(1, 0))


def test_slipping_back_from_a_hunt_asks_first_and_fails_it():
    game, post = with_the_initiative("hunt")
    question = do(game, PLAYER, desk.slip_away, post)
    assert "fails, with a forfeit of" in text_of(question) and ravens(game).battle
    assert "has failed" in text_of(press(game, PLAYER, question.choices[0]))
    assert not contract_of(game, 1)


def test_an_escort_slips_past_and_is_paid():
    game, post = with_the_initiative("escort", attack=1)
    assert "failed" not in text_of(do(game, PLAYER, desk.slip_away, post))
    wait(game, lambda: not contract_of(game, 1), most=30)
    assert [line for line in game.ledger if line.note.startswith("Fee")]
