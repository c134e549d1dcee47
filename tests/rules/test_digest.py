from bot.actions import companies, mercs
from bot.rules.digest import Digest
from bot.rules.records import Company
from tests.drafts import PLAYER, do, draft


def test_a_defeat_hides_news_of_its_dead_and_not_of_its_survivors():
    game = draft()
    do(game, PLAYER, companies.found, "The Ravens")
    mercs.enlist(game, "The Ravens", "Infantry", None, 2, {})
    company, (fallen, survivor), digest = game.get(Company, 1), game.serving(1), Digest(game)
    digest.grave(company, "was beaten.", mercs=[fallen.id, survivor.id])
    digest.news(company, "one is dying.", mercs=[fallen.id])
    digest.news(company, "the other wakes.", mercs=[survivor.id])
    game.put(fallen.but(status="dead"))
    assert [event.text for event in digest.shown()] == ["was beaten.", "the other wakes."]
