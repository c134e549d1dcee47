"""Gifts between companies and to players, and the players' purses."""

import pytest

from bot.actions import companies, gifts, ledger
from bot.rules.records import Company, HouseRules
from bot.rules.report import Refusal
from bot.rulesets.middenhjem import purses
from bot.rulesets.middenhjem.world import founding
from tests.drafts import GM, PLAYER, RIVAL, do, draft


def two_companies(ruleset="middenhjem"):
    game = draft(ruleset)
    for founder, name in (PLAYER, "Ravens"), (RIVAL, "Wolves"):
        do(game, founder, companies.found, name)
    for company in game.companies():
        game.put(company.but(treasury=1000))
    return game


def treasuries(game):
    return [company.treasury for company in game.companies()]


@pytest.mark.parametrize("ruleset", ["middenhjem", "traveller", "whq"])
def test_a_company_gives_to_another_or_to_its_own_player(ruleset):
    game = two_companies(ruleset)
    do(game, PLAYER, gifts.give, 300, "Wolves", note="a loan")
    do(game, PLAYER, gifts.give, 50, player=PLAYER.id)
    assert treasuries(game) == [650, 1300] and game.ledger[-2].note == "Gift from Ravens: a loan"
    for wrong, cause in (
        ({"amount": 651, "to": "Wolves"}, "short"),
        ({"amount": -5, "to": "Wolves"}, "The amount"),
        ({"amount": 5, "to": "Ravens"}, "is the giver"),
        ({"amount": 5, "player": RIVAL.id}, "does not play"),
        ({"amount": 5}, "Say who gets it"),
        ({"amount": 5, "to": "Wolves", "player": PLAYER.id}, "Say who gets it"),
    ):
        with pytest.raises(Refusal, match=cause):
            do(game, PLAYER, gifts.give, **wrong)


@pytest.mark.parametrize("ruleset", ["middenhjem", "traveller"])
def test_only_a_gm_sends_a_gift_to_another_place(ruleset):
    game = two_companies(ruleset)
    game.put(game.get(Company, 2).but(settlement=game.ruleset.settle(game, "Nuln").id))
    with pytest.raises(Refusal, match="elsewhere"):
        do(game, PLAYER, gifts.give, 300, "Wolves")
    do(game, GM, gifts.give, 300, "Wolves", company=1)
    assert treasuries(game) == [700, 1300]


def test_with_fair_play_a_company_gives_away_only_what_it_has_earned():
    game = two_companies()
    game.put(HouseRules(changes='{"settings": {"fair_play": true, "honour_system": true, "backgrounds": true}}'))
    do(game, PLAYER, ledger.earn, 200, "A fee")
    do(game, PLAYER, gifts.give, 150, "Wolves")
    for actor, giving, args in (PLAYER, purses.share_out, ("51", 1)), (RIVAL, gifts.give, (1, "Ravens")):
        with pytest.raises(Refusal, match="only what it has earned"):
            do(game, actor, giving, *args)
    do(game, PLAYER, purses.share_out, "50", 1)
    do(game, PLAYER, purses.pay_in, "50", 1)
    do(game, PLAYER, gifts.give, 50, "Wolves")
    assert treasuries(game) == [1000, 1200]


def test_money_in_a_purse_keeps_a_company_from_ruin():
    game = two_companies()
    game.put(HouseRules(changes='{"settings": {"backgrounds": true}}'))
    game.put(game.get(Company, 1).but(treasury=10**5))
    do(game, PLAYER, purses.share_out, str(10**5), 1)
    assert not founding.is_ruined(game, game.get(Company, 1))


async def test_the_ledger_shares_out_and_takes_back_and_all_of_it_can_be_undone(ravens):
    captain, friend = ravens.player, ravens.rival
    await captain("company invite", user=friend)
    before, held = ravens.records(), ravens.treasury()
    card = await captain.press(await captain("company ledger"), "Share out", answer="101")
    assert "₡50 to each player" in card and ravens.treasury() == held - 100
    books = await friend("company ledger")
    assert "The players' purses" in books and "Share out…" not in books.buttons
    assert "your purse holds ₡50" in await friend.press(books, "Pay in", answer="51", refused=True)
    await friend.press(books, "Pay in", answer="20")
    assert "holds ₡25" in await friend.press(books, "Spend from", answer="5", note="A hat")
    assert "holds ₡35" in await captain("company give", amount=10, user=friend)
    await friend.refused("company give", amount=10, user=friend)
    assert ravens.treasury() == held - 90
    for _ in range(4):
        await ravens.gm("gm undo")
    assert ravens.records() == before and ravens.treasury() == held
