import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.actions import companies, ledger, mercs
from bot.actions.clock import advance
from bot.actions.treasury_chart import ONCE, Change, Forecast, marked
from bot.pictures.kinds import canvas_of
from bot.rules.report import company_only
from bot.rules.ruleset import Expense, rulesets
from bot.ui.store_actions import campaigns, chart, undo
from scripts.keep_fixtures import RELEASED
from tests.direct import act, runner_in


@pytest.fixture
async def do(tmp_path):
    """Acts as the GM of a campaign with The Ravens, and returns reports, which have the pictures."""
    runner = runner_in(tmp_path, random.Random(1))

    async def do(action, *args, **kwargs):
        return await act(runner, action, *args, **kwargs)

    async def sql(query):
        async with runner.guilds.open(1) as file:
            await file.db.execute(query)

    do.sql = sql
    await do(campaigns.start, "middenhjem", None, None)
    await do(companies.found, "The Ravens")
    yield do
    await runner.close()


async def picture(do, **options):
    [found] = (await do(chart.show_chart, **options)).pictures
    return found


@pytest.mark.parametrize("ruleset", list(rulesets()))
async def test_each_game_has_a_private_chart_for_a_companys_own_players(table, ruleset):
    await table.gm("campaign start", ruleset=ruleset)
    await table.player("company found", name="The Ravens")
    await table.gm("gm money", company="The Ravens", amount=700)
    await table.player("company spend", amount=250, note="Ale")
    card = await table.player("company chart")
    held, spent = (rulesets()[ruleset].money(amount).replace("\xa0", " ") for amount in (table.treasury(), 250))
    assert card.private and card.text.splitlines()[1].endswith(held) and f"out {spent}" in card
    assert "Ale" in await table.player.press(card, "Ledger")
    assert "no " in await table.rival.refused("company chart")


async def test_the_forecast_names_the_day_on_which_a_payday_is_really_missed(ravens):
    await ravens.gm("gm enlist", company="The Ravens", role="infantry", count=12)
    card = await ravens.player("company chart")
    delukes = int(card.text.rpartition(", in ")[2].split()[0])
    assert "went unpaid" not in await ravens.gm.pages(await ravens.gm("gm advance", amount=delukes - 1))
    last_day = (await ravens.player("clock")).title.partition(" · ")[0]
    assert f"runs dry on {last_day}," in card
    assert "went unpaid" in await ravens.gm("gm advance")


EXPENSES = st.builds(Expense, st.just(""), st.integers(1, 30), st.integers(1, 9), st.sampled_from([1, 3, 8, ONCE]))


@given(st.integers(0, 100), st.lists(EXPENSES, max_size=3))
def test_the_forecast_agrees_with_paying_minute_by_minute(treasury, expenses):
    forecast, dry, left = Forecast(treasury, expenses), None, {}
    for minute in range(900):
        treasury -= sum(e.amount for e in expenses if minute >= e.first and (minute - e.first) % e.every == 0)
        left[minute] = max(0, treasury)
        dry = dry or (minute if treasury < 0 else None)
    assert forecast.dry == dry
    assert all(balance.amount == left[balance.minute] for balance in forecast.balances(forecast.end(0, 0)))


async def test_a_fortune_lasts_past_the_charts_edge(do):
    await do(mercs.enlist, "The Ravens", "infantry", None, 1, {})
    await do(ledger.grant, "The Ravens", 10**11)
    found = await picture(do)
    assert found.audience == company_only(1) and found.forecast[-1].amount > 0
    assert any(label.text.startswith("Lasts until\nUke ") for label, _ in canvas_of(found).written)


@pytest.mark.parametrize("journal_lost", [False, True])
async def test_undone_entries_leave_the_chart_as_it_was(do, journal_lost):
    await do(mercs.enlist, "The Ravens", "infantry", None, 2, {})
    await do(ledger.earn, 500, "A ford held")
    await do(ledger.spend, 5, "Undo of #2: only a note")
    before = await picture(do)
    assert [balance.after for balance in before.history] == [None, "fee", None, None]
    first = await do(ledger.earn, 10**9, "A slip of the thumb")
    last = await do(advance.advance, 2, "uke")
    await do(undo.undo, first.entry, last.entry)
    if journal_lost:  # as from an export that had no room for it
        await do.sql(f"DELETE FROM journal WHERE id >= {first.entry}")
    assert await picture(do) == before
    assert {b.amount for b in (await picture(do, whole=True)).history} == {b.amount for b in before.history}


def test_a_payday_of_two_lines_is_marked_once():
    lines = [(5, 8, "payday"), (5, 8, "payday"), (5, 8, "other"), (5, 8, "income"), (5, 8, "income"), (5, 16, "payday")]
    changes = [Change(entry, n, minute, 1, 100, "", kind, "") for n, (entry, minute, kind) in enumerate(lines)]
    assert list(map(marked(changes).get, changes)) == [None, "payday", None, "fee", "fee", "payday"]


async def test_a_long_ledger_shows_its_latest_lines_and_offers_an_outline_of_all(do):
    await do(mercs.enlist, "The Ravens", "infantry", None, 1, {})
    await do(ledger.grant, "The Ravens", 10**6)
    start = (await picture(do)).history[0]
    for _ in range(3):
        await do(advance.advance, 45, "uke")
    card, whole = await do(chart.show_chart), await picture(do, whole=True)
    [lately] = card.pictures
    assert len(lately.history) == chart.LATEST + 1 and card.choices[0].label == "From the start"
    assert whole.history[0] == start and whole.history[-1] == lately.history[-1]
    assert 30 < len(whole.history) <= chart.OUTLINE + 2
    exact = {(balance.minute, balance.amount) for balance in lately.history}
    assert all((b.minute, b.amount) in exact for b in whole.history if b.minute >= lately.history[0].minute)


async def chart_of_kept(table, name):
    await table.gm("campaign restore", file=("kept.jsonl.gz", (RELEASED / f"{name}.jsonl.gz").read_bytes()))
    await table.gm("company switch", company="#1")
    return await table.gm("company chart")


def booked(table, *notes):
    like = " OR ".join(f"note LIKE '{note}%'" for note in notes)
    return table.sql(f"SELECT abs(sum(amount)) FROM ledger WHERE company = 1 AND ({like})")[0][0]


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
async def test_a_traveller_payday_counts_next_of_kin_in_stored_lines_and_new_ones(table, release):
    card = await chart_of_kept(table, f"{release}/traveller")
    assert f"1 payday: Cr. {booked(table, 'Salaries', 'To the next of kin'):,}" in card
    await table.gm("gm advance", amount=4)
    assert booked(table, "To the next of kin")
    assert f"2 paydays: Cr. {booked(table, 'Salaries', 'To the next of kin'):,}" in await table.gm("company chart")


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
async def test_a_warrior_pays_fees_and_earns_rewards(table, release):
    card = await chart_of_kept(table, f"{release}/whq")
    assert f"1 reward: {booked(table, 'Reward'):,} " in card and "payday" not in card
    await table.gm("company earn", amount=40, note="A bounty")
    assert f"2 rewards: {booked(table, 'Reward') + 40:,} " in await table.gm("company chart")


async def test_the_fees_of_an_adventure_are_a_fee(table):
    await chart_of_kept(table, "0.1.0/whq")
    await table.gm("gm money", company="#1", amount=500)
    await table.gm.pays("whq adventure", action="begin")
    assert f"1 fee: {booked(table, 'Fees for'):,} " in await table.gm("company chart")
