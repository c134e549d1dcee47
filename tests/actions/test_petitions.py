import pytest

from bot.actions import campaign, companies, petitions, sheets
from bot.actions.clock import advance
from bot.rules.game import Actor
from bot.rules.records import Petition
from tests.drafts import PLAYER, afresh, do, draft


@pytest.mark.parametrize("asking", range(2, 12))
def test_no_request_is_skipped_when_rehearsing_one_would_raise_another(asking):
    game = draft()
    do(game, PLAYER, companies.found, "The Ravens")
    campaign.set_setting(game, "approval", "on")
    advance.advance(game)
    for newcomer in (Actor(PLAYER.id + 100 + number) for number in range(asking)):
        game.put(sheets.sheet_of(game, newcomer.id).but(stats={"IQ": 14}))
        do(game, newcomer, companies.join, "The Ravens")
    game = afresh(game)
    game.drop(game.get(Petition, 1))
    assert [matter.key for matter in petitions.matters(game)] == [f"petition:{n}" for n in range(2, asking + 1)]
