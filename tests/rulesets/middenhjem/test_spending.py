"""What costs money says so first, and each warning about pay or the march offers a remedy."""

import pytest

from bot.actions import companies, inbox, ledger, mercs
from bot.actions.timetable import schedule
from bot.rules.report import Refusal
from bot.rulesets.middenhjem.records.company import Candidate, Company, Health, Merc, Quarters
from bot.rulesets.middenhjem.roster import improvements, quarters, recruiting
from bot.rulesets.middenhjem.travel import baggage, charting, marching
from bot.ui.cards import Renderer
from tests.drafts import GM, PLAYER, afresh, do, draft, press, text_of, ticked
from tests.rulesets.middenhjem.world.worlds import world

SCOUT = 594  # an uke


def ravens(treasury=5_000, *roles):
    game = draft()
    schedule.arrange(game, "auto", "1d")
    do(game, PLAYER, companies.found, "The Ravens")
    for name, role in zip(("Runa", "Liv"), ("Scout", *roles), strict=False):
        do(game, GM, mercs.enlist, "The Ravens", role, name, 1, {})
    charting.chart(game, "Eikby", "Hov", charting.Survey(200))
    game.book(1, treasury - 5_000, "Set up")
    return afresh(game, PLAYER)


def held(game):
    return game.get(Company, 1).treasury


def button(card, label):
    return next(choice for choice in card.choices if choice.label.startswith(label))


def matter(game, key):
    return next(one for one in inbox.matters_of(game) if one.key.startswith(key))


def test_equipment_is_quoted_with_the_mercs_own_strength_and_worse_gear_is_a_warning():
    game = ravens(5_000, "Infantry")
    game.put(game.get(Merc, 2).but(training="Good"))
    game = afresh(game, PLAYER)
    assert "TS 4.5 " in text_of(mercs.show(game, "Liv"))  # 3, and half as much again
    better = improvements.equip(game, "Liv", "Good")
    assert "from TS 4.5 to TS 6" in text_of(better) and better.choices[0].style == "primary"
    worse = improvements.equip(game, "Liv", "Poor")
    assert "worse than the Basic equipment" in text_of(worse) and worse.choices[0].style == "danger"
    assert not list(game.changes())
    press(game, PLAYER, better.choices[0])
    assert better.choices[0].label == f"Pay ₡{5_000 - held(game):,}"


def arrears(game):
    game.put(game.get(Merc, 1).but(arrears=500))
    return ledger.pay_arrears(game)


def signing(game):
    found = game.new(Candidate, company=1, name="Ulf", role="Scout", training="Average", equipment="Basic", ht=10)
    return recruiting.sign(game, 1, found.id)


@pytest.mark.parametrize(
    ("treasury", "spend", "short"),
    [
        (1_000, lambda game: ledger.spend(game, 407, "Ale"), 1),
        (1_000, lambda game: improvements.equip(game, "Runa", "Good"), 480 + 634 - 1_000),
        (600, lambda game: improvements.give_raise(game, "Runa", 50), 891 - 600),
        (1_500, lambda game: baggage.buy(game, "mule", priced=True), 1_000 + SCOUT - 1_500),
        (1_000, lambda game: baggage.rent(game, baggage.PAIR), 8 * 55 + SCOUT - 1_000),
        (1_000, arrears, 500 + SCOUT - 1_000),
        (1_500, signing, 3 * SCOUT - 1_500),
    ],
)
def test_it_asks_before_payday_falls_short(treasury, spend, short):
    game = ravens(treasury)
    question = spend(game)
    assert f"would be ₡{short:,} short" in text_of(question)
    assert held(game) == treasury and not game.ledger
    assert press(game, PLAYER, question.choices[0]).logged
    assert f"₡{short:,} short" in text_of(companies.show(game))


def test_a_payment_that_leaves_just_enough_is_not_asked_about():
    assert ledger.spend(ravens(1_000), 1_000 - SCOUT, "Ale").logged


def test_training_states_its_chance_and_the_higher_wage():
    game = ravens(5_000, "Trainer")
    quote = text_of(improvements.train(game, "Runa"))
    assert "74%" in quote and "The payroll rises" in quote
    assert not list(game.changes())


def test_leaving_quarters_quotes_the_wages():
    game = ravens()
    game.put(game.get(Company, 1).but(quarters=Quarters(until=0, paid_until=0)))
    assert f"It costs ₡{SCOUT}" in text_of(quarters.quarters(game)) and held(game) == 5_000
    press(game, PLAYER, matter(game, "quarters").choices[0])  # its label states them
    assert held(game) == 5_000 - SCOUT


def test_no_hire_is_offered_that_the_treasury_cannot_pay():
    game = ravens(10)
    game.put(game.get(Company, 1).but(searches=-20))
    found = next(card for _ in range(20) if "Candidates" in text_of(card := mercs.hire(game, "Scout")))
    assert "which the treasury lacks" in text_of(found)
    for card in found, inbox.show(game), companies.show(game):
        assert "middenhjem.sign" not in {choice.call.action for choice in card.choices}


def test_a_short_payday_counts_the_rent_aloud_and_offers_three_remedies():
    game = ravens(1_900)
    baggage.buy(game, "mule", confirmed=True)
    baggage.rent(game, baggage.PAIR, confirmed=True)
    for _ in range(4):
        game, _ = ticked(game)
    short = matter(game, "payday")
    assert "₡134" in short.text and "counts ₡220 of wagon rent" in short.text  # 900, less 8 × 55 and 594
    assert [choice.label for choice in short.choices] == ["Let someone go…", "Give the wagon back", "Sell something…"]
    whom = press(game, PLAYER, short.choices[0])
    assert press(game, PLAYER, whom.choices[0]).title == "Dismiss Runa?"
    press(game, PLAYER, button(press(game, PLAYER, short.choices[2]), "Sell one"))
    assert not [one for one in inbox.matters_of(game) if one.key.startswith("payday")]


@pytest.mark.parametrize("remedy", ["Rent a wagon", "Buy a pack mule", "Leave 0.1 tons"])
def test_each_remedy_for_an_overload_lets_the_company_march(remedy):
    game = ravens()
    baggage.load(game, 0.1)
    with pytest.raises(Refusal, match=r"The load is 0\.1 tons") as refusal:
        marching.go(game, "Hov")
    assert list(refusal.value.choices) == matter(game, "baggage").choices
    press(game, PLAYER, button(refusal.value, remedy))
    assert "set out" in marching.go(game, "Hov").title


def test_a_company_that_one_casualty_slows_is_told_who_and_what_helps():
    game = ravens(5_000, "Infantry")
    game.put(game.get(Merc, 2).but(health=Health(lost=8)))
    preview = marching.prepare(game, "Hov", 1)
    assert "Liv must be carried" in text_of(preview) and "12 rôst a deluke, from 50" in text_of(preview)
    with game.attempt(keep=False):
        marching.go(game, "Hov")
        assert matter(game, "carried").choices[0].label == "Halt and rest"
    press(game, PLAYER, button(preview, "Leave Liv here"))
    assert "50 rôst a deluke" in text_of(marching.prepare(game, "Hov", 1))


@pytest.mark.parametrize("hurt", [0, 8])
def test_hiring_is_on_the_first_page_of_the_inbox_however_full_it_is(hurt):
    for game in ravens(), afresh(world(), PLAYER):
        game.put(game.get(Merc, 1).but(health=Health(lost=hurt)))
        assert button(inbox.show(game), "Hire").call.action == "middenhjem.choose_role"


def test_a_busy_companys_card_keeps_its_own_buttons_on_the_first_page():
    game = afresh(world(), PLAYER)
    game.put(game.get(Merc, 1).but(health=Health(lost=game.get(Merc, 1).hp - 1)))
    card = companies.show(game)
    first_page = {getattr(control, "label", "") for row in Renderer().card(card, game.reader).rows for control in row}
    assert {"Roster", "Affairs…", "More…"} <= first_page and "must be carried" in text_of(card)
