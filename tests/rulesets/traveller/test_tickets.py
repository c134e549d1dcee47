"""A ticket from its offer to its shares. Every sum is worked by hand."""

import pytest

from bot.actions import companies, gifts, inbox, ledger, mercs, settlements, sheets
from bot.actions.clock import advance
from bot.rules.report import Refusal
from bot.rulesets.traveller import recruiting, settling, star_map, tickets
from bot.rulesets.traveller.force import accounts, scheme
from bot.rulesets.traveller.records import Company, Ticket, World
from bot.store.erasure import erase_user
from bot.store.home import Home
from tests.archives import exported
from tests.drafts import GM, PLAYER, RIVAL, do, draft, press, text_of
from tests.rulesets.traveller.play import LANCES, enlist, weeks

SECTOR = "rim.tab", b"Hex\tName\tUWP\n0101\tLandfall\tC667544-9\n0104\tKestrel\tA867983-C\n"


def text(card):
    return text_of(card).replace("\xa0", " ")


def button(card, label):
    return next(choice for choice in card.choices if choice.label.startswith(label))


@pytest.fixture
def game():
    """Ten Riflemen on shares, who cost 10,000 a month, on Landfall. Kestrel is three parsecs off."""
    game = draft("traveller")
    game.put(game.get(World, 1).but(hex="0101"))
    game.new(World, name="Kestrel", uwp="A867983-C", hex="0104")
    do(game, PLAYER, companies.found, LANCES)
    do(game, PLAYER, scheme.choose_scheme, True)
    mercs.enlist(game, LANCES, "Rifleman", None, 10, {})
    return game


def served(game, **terms):
    tickets.post(game, "Siege", 100_000, 4, **terms)
    do(game, PLAYER, tickets.accept, 1)
    advance.advance(game, 4)


async def test_a_whole_ticket(lances):
    gm, player = lances.gm, lances.player
    await gm("traveller sector", file=SECTOR)
    await player("traveller scheme", shares=True)
    await enlist(lances, "Rifleman", 10)
    await gm("traveller ticket", name="Siege", fee=300_000, weeks=6, world="Kestrel", patron="The Duke", advance=50_000)
    waiting = await player("inbox")
    # Two jumps make it 8 weeks: salaries 20,000 and fares 20,000. Half of 260,000 goes to 10 shares.
    assert "Salaries for 8 weeks, with the passage: Cr. 20,000\nThat leaves Cr. 260,000." in waiting
    assert "A share would come to Cr. 13,000, and the commander would keep Cr. 130,000." in waiting
    quote = await player.press(await player.press(waiting, "Accept"), "Go to Kestrel")
    assert "3 parsecs at jump-2: 2 weeks (house)\nFares for 10 recruits at Cr. 2,000 each" in quote
    assert lances.treasury() == 150_000
    await player.press(quote, "Pay Cr. 20,000")
    assert "arrives in 2 weeks. The ticket ends in 8 weeks" in await player("clock")
    assert "must arrive first" in await player.refused("hire", role="Rifleman")
    in_jump = await player("company show")
    assert "\nIn jump to Kestrel\n" in in_jump
    assert "At Kestrel" not in in_jump
    assert "you are bound here" in await player("traveller worlds")
    assert "arrived on Kestrel" in await gm("gm advance", unit="next event")
    arrived = await player("company show")
    assert "At Kestrel" in arrived
    assert "Siege: Cr. 250,000 is still to be paid" in arrived
    await weeks(lances, 6)
    first, second = await gm("inbox"), await gm("inbox")
    assert "Iron Lances: " not in first.text.partition("Since you last looked")[2].partition("In all")[0]
    card = await gm.press(first, "Settle")
    assert "10 shares of Cr. 13,000\nThe commander keeps Cr. 130,000" in card
    assert "+Cr. 250,000 · Balance: Siege\n+Cr. 50,000 · Advance: Siege\n−Cr. 20,000 · Salaries" in card
    assert "settled already" in await gm.press(second, "Settle", refused=True)
    assert lances.treasury() == 230_000
    chronicle = await player("chronicle")
    assert "Week 1 · Iron Lances: left for Kestrel." in chronicle.text.splitlines()
    assert "shared out Cr. 130,000, at Cr. 13,000 a share" in chronicle
    assert "−Cr. 130,000 · 10 shares of" in await player("company ledger")
    await gm("gm undo")
    assert "10 shares of Cr. 13,000" in await gm.press(await gm("inbox"), "Another sum", answer="Cr. 300,000")


async def test_a_payout_asks_about_a_gms_money_and_counts_the_rest(lances):
    gm = lances.gm
    await lances.player("traveller scheme", shares=True)
    await enlist(lances, "Rifleman", 4)
    for amount, note in (100_000, "Advance"), (-20_000, "Repair"), (70_000, "Loan"):
        assert "asks a GM" in await gm("gm money", company=LANCES, amount=amount, note=note)
    await gm("gm money", company=LANCES, amount=9_000, note="Capital", counts=False)
    await gm("gm money", company=LANCES, amount=-1_000, note="Fine", counts=True)
    await gm("company earn", amount=5_000, note="Salvage")
    question, again = [await gm("traveller payout", revenue=16_000, name="Raid") for _ in range(2)]
    assert "do these sums count?" in question
    assert "Capital" not in question
    card = await gm.choose(question, "Only these", "+Cr.\xa0100,000", "−Cr.\xa020,000")
    # 100,000 + 5,000 + 16,000 − 20,000 − 1,000
    assert "Profit Cr. 100,000\n4 shares of Cr. 12,500" in card
    assert "the payout for Raid" in card
    assert "Not counted: loans or capital\n+Cr. 70,000 · Loan" in card
    assert "stale" in await gm.press(again, "All count", refused=True)
    assert "Profit Cr. 10\n" in await gm("traveller payout", revenue=10)


async def test_patience_settles_as_agreed_and_guesses_nothing(lances):
    await lances.gm("campaign set", setting="patience", value="1")
    await lances.player.press(await lances.gm("traveller ticket", name="Escort", fee=40_000, weeks=1), "Accept")
    await lances.gm("gm money", company=LANCES, amount=7_000)
    await lances.gm("campaign schedule", mode="auto", every="1d")
    for _ in range(3):
        await lances.next_day()
    assert lances.treasury() == 147_000
    assert "can /traveller draw Cr. 40,000" in await lances.player("company show")
    assert "+Cr. 7,000" in await lances.gm.press(await lances.gm("inbox"), "Decide")


async def test_a_ticket_and_its_sums_outlast_a_forgotten_captain_and_a_restore(lances):
    gm = lances.gm
    await enlist(lances, "Rifleman", name="Ada")
    await lances.player.press(await gm("traveller ticket", name="Escort", fee=40_000, weeks=2, advance=9_000), "Accept")
    await gm("gm money", company=LANCES, amount=-3_000)
    await gm.press(await gm("traveller casualty", merc="Ada", wounded=True), "Record")
    await lances.env.bot.close()
    assert await erase_user(Home(lances.home), lances.player.id) == (1, [])
    await lances.restart()
    question = await gm("campaign restore", file=await exported(lances))
    await gm.press(question, question.buttons[0])
    assert "Wounded: Ada" in await gm("clock")
    question = await gm.press(await weeks(lances, 2), "Settle")
    assert "Profit Cr. 36,000" in await gm.press(question, "It counts")  # less 3,000, and 1,000 of salary


def test_money_that_is_booked_in_a_new_way_is_asked_about_however_much_of_it_there_is(game):
    for _ in range(30):
        game.book(1, 100, "A windfall")
    decided = press(game, GM, button(settling.payout(game, 1_000), "All count"))
    rest = press(game, GM, button(decided, "Decide the rest"))
    assert "10 shares of Cr. 175" in text(press(game, GM, button(rest, "None counts")))  # 25 × 100 + 1,000


@pytest.mark.parametrize(
    ("how", "share", "treasury"),
    [
        ({}, "4,500", 145_000),
        ({"fee": "50000"}, "2,000", 120_000),
        ({"failed": True}, "1,000", 110_000),
        ({"fee": "20000"}, "500", 105_000),
    ],
)
def test_a_ticket_is_settled_as_agreed_for_another_sum_or_as_failed(game, how, share, treasury):
    served(game, advance=30_000)
    assert f"10 shares of Cr. {share}\n" in text(settling.settle(game, 1, confirmed=True, **how))
    assert game.get(Company, 1).treasury == treasury
    assert accounts.account_of(game, game.get(Company, 1)).net == 0


def test_a_payout_during_a_ticket_asks_and_leaves_the_advance_to_the_ticket(game):
    served(game, advance=30_000)
    question = settling.payout(game, 12_000)
    assert "10 shares of Cr. 100\n" in text(press(game, GM, button(question, "Pay out")))
    assert "10 shares of Cr. 5,000\n" in text(settling.settle(game, 1))


def test_a_payout_asks_if_its_shares_would_leave_payday_short(game):
    ledger.earn(game, 100_000, "Salvage")
    ledger.grant(game, LANCES, -145_000, counts=False)
    question = settling.payout(game, 0)
    assert "Cr. 5,000 short" in text(question)
    assert game.get(Company, 1).treasury == 55_000
    assert "10 shares of Cr. 5,000" in text(press(game, GM, question.choices[0]))


def test_one_company_has_a_ticket_and_an_offer_that_all_decline_is_closed(game):
    do(game, RIVAL, companies.found, "Rivals")
    for name in "Siege", "Raid":
        tickets.post(game, name, 1_000, 1)
    do(game, PLAYER, tickets.accept, 1)
    with pytest.raises(Refusal, match="accepted"):
        do(game, RIVAL, tickets.accept, 1)
    with pytest.raises(Refusal, match="one ticket at a time"):
        do(game, PLAYER, tickets.accept, 2)
    do(game, RIVAL, tickets.decline, 2, 2)
    assert "Raid" not in text(do(game, RIVAL, inbox.show))
    do(game, PLAYER, tickets.decline, 2, 1)
    do(game, PLAYER, companies.disband, confirmed=True)
    assert not game.all(Ticket)


@pytest.mark.parametrize("way", ["goto", "gm move", "world removed", "no hexes"])
def test_the_weeks_begin_however_the_company_gets_there(game, way):
    tickets.post(game, "Siege", 100_000, 4, "Kestrel")
    do(game, PLAYER, tickets.accept, 1)
    assert game.get(Ticket, 1).ends is None
    if way == "goto":
        do(game, PLAYER, star_map.goto, "Kestrel")
    elif way == "gm move":
        settlements.move(game, LANCES, "Kestrel")
    elif way == "world removed":
        settlements.remove(game, 2, confirmed=True)
    else:
        game.put(game.get(World, 2).but(hex=""))
        do(game, PLAYER, tickets.embark, 1)
    assert game.get(Ticket, 1).ends == game.calendar.lengths["month"]
    assert game.get(Company, 1).treasury == 100_000


@pytest.mark.parametrize(
    ("stop", "skipped"),
    [
        ("0104", "2 weeks and Cr. 20,000 in fares"),
        ("0102", "1 week and Cr. 10,000 in fares"),
        ("", "2 weeks and Cr. 20,000 in fares"),  # no passage is charged from a world with no hex
        ("0109", None),
    ],
)
def test_a_free_move_tells_what_it_takes_off_the_passage(game, stop, skipped):
    world = "Kestrel" if stop == "0104" else game.new(World, name="Halt", uwp="A867983-C", hex=stop).name
    tickets.post(game, "Siege", 100_000, 4, "Kestrel")
    do(game, PLAYER, tickets.accept, 1)
    card = text(do(game, PLAYER, star_map.goto, world))
    assert f"skips {skipped} on the way to Siege" in card if skipped else "skips" not in card
    assert (game.minute, game.get(Company, 1).treasury) == (0, 100_000)


async def test_a_gm_hears_of_a_skipped_passage_and_keeps_a_note_on_the_ticket(lances):
    gm, player = lances.gm, lances.player
    await gm("traveller sector", file=SECTOR)
    offered = await gm("traveller ticket", name="Siege", fee=9_000, weeks=2, world="Kestrel")
    assert "Fares" not in offered  # nobody serves
    assert (await gm("gm note", about="Siege", text="The Duke cannot pay")).private
    assert "cannot pay" in await gm("inbox")
    assert "cannot pay" not in await player("inbox")
    assert "cannot pay" not in await player.press(offered, "Accept")
    await player("traveller goto", world="Kestrel")
    assert "Skipped 2 weeks on the way to “Siege”" in await gm("inbox")
    assert "cannot pay" in await gm.press(await gm("company show"), "Ticket")
    assert "cannot pay" not in await player.press(await player("company show"), "Ticket")
    await gm("gm undo")
    assert "Go to Kestrel" in (await player("inbox")).buttons


def test_a_company_in_jump_is_on_no_world(game):
    do(game, RIVAL, companies.found, "Red Suns")
    do(game, RIVAL, star_map.goto, "Kestrel")
    tickets.post(game, "Siege", 100_000, 4, "Kestrel")
    do(game, PLAYER, tickets.accept, 1)
    press(game, PLAYER, do(game, PLAYER, tickets.embark, 1).choices[0])
    with pytest.raises(Refusal, match="is elsewhere"):
        do(game, PLAYER, gifts.give, 100, "Red Suns")
    advance.advance(game, 2)
    assert "A gift of Cr. 100" in text(do(game, PLAYER, gifts.give, 100, "Red Suns"))


def test_money_that_is_given_to_a_player_does_not_fall_out_of_a_payout(game):
    served(game)
    do(game, PLAYER, gifts.give, 10_000, player=game.get(Company, 1).captain, note="Bonus")
    question = settling.settle(game, 1)
    assert "Bonus" in text(question)
    # 100,000, less 10,000 of salaries and the bonus. Half goes to 10 shares.
    assert "10 shares of Cr. 4,000" in text(press(game, GM, button(question, "It counts")))


def test_an_offer_reckons_with_a_move_to_full_salary(game):
    press(game, PLAYER, button(do(game, PLAYER, scheme.choose_scheme, False), "Move"))
    offered = text(tickets.post(game, "Siege", 100_000, 6))
    assert "Salaries for 6 weeks: Cr. 20,000" in offered  # a month at 10,000, and half of one at 20,000
    assert "Nobody holds a share, and the commander would keep Cr. 80,000" in offered


def test_a_fare_that_has_changed_is_stated_again(game):
    tickets.post(game, "Siege", 100_000, 4, "Kestrel")
    do(game, PLAYER, tickets.accept, 1)
    quote = do(game, PLAYER, tickets.embark, 1)
    mercs.enlist(game, LANCES, "Rifleman", None, 35, {})
    again = press(game, PLAYER, quote.choices[0])
    assert "It costs Cr. 90,000" in text(again)
    assert "Cr. 35,000 short" in text(again)


def test_a_drive_keeps_the_skill_that_it_began_with(game):
    do(game, PLAYER, sheets.set_stat, "Admin", "2")
    do(game, PLAYER, recruiting.recruit, "Rifleman")
    do(game, PLAYER, sheets.set_stat, "Admin", "15")
    assert "Admin +2" in text(do(game, PLAYER, recruiting.recruit, "Rifleman"))
    with pytest.raises(Refusal, match="used its 2 checks"):
        do(game, PLAYER, recruiting.recruit, "Rifleman")
