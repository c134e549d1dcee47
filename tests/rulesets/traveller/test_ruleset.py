import json
from datetime import UTC, datetime
from random import Random

import pytest
from pydantic import ValidationError

from bot.actions import companies, mercs
from bot.actions.clock import advance
from bot.actions.rows_in_use import rows_lacking
from bot.rules.dice import Dice
from bot.rules.game import Actor, Campaign, Game
from bot.rules.records import Charter, Company, HouseRules
from bot.rules.ruleset import rulesets
from bot.rules.tables import chapter
from tests.drafts import draft
from tests.rulesets.traveller.play import LANCES, check, confirmed, enlist, weeks

TABLES = {
    "Government": "D (Religious Dictatorship): −4",
    "Law": "9: −3\nA and up (house): −3",
    "NCOs and officers": "Expected: Gun Combat 0, Leadership 1 and Tactics (military) 1",
    "Passage": "Cr. 1,000 for each recruit and each jump",
    "Pay offers": "Pay +100% DM +4",
    "Population": "1 (Tens): no recruits\n2 (Hundreds): −4",
    "Ranks": "Captain +Cr. 3,000 · 7 shares",
    "Recruiting": "half ×0.5 weeks · DM −4",
    "Recruits": "\u200b\nTruck Driver\nCr. 1,000 a month · DM +3\nDrive 0",
    "Salary guideline": "Primary skill 3: Cr. 5,000 a month",
    "Share scheme": "The commander keeps 50%",
    "Starports and bases": "Pirate base: +2",
    "Traits": "Tough +20% DM −4 · salary ×1.5",
    "Wounds": "1d6 weeks",
}


async def test_a_new_campaign_speaks_traveller(table):
    assert "The first world is Landfall (B667744-9 · DM +3)" in await table.gm("campaign start", ruleset="traveller")
    founded = await table.player("company found", name=LANCES)
    assert "Treasury Cr. 100,000" in founded
    assert founded.footer.startswith("Month 1, week 1")
    sheet = await table.player("sheet show")
    assert "Admin 1 (default)\nInt 7 (default) · DM +0\nSoc 7 (default) · DM +0" in sheet
    assert "/traveller recruit" in await table.player("help")
    table.dice.script(3, 3, 1, 1, 1)
    assert "2 Riflemen found" in await table.player.choose(founded, "Whom to hire?", "Rifleman")
    assert "2 Riflemen" in await table.player("log")
    assert "B667744-9" in await table.gm("gm settlement", name="Outpost")
    assert "no use for" in await table.gm.refused("gm enlist", company=LANCES, role="Sniper", loyalty=12)


async def test_every_table_can_be_looked_up(lances):
    assert await lances.player.suggested("table", "name") == list(TABLES)
    for name, row in TABLES.items():
        assert row in await lances.player.pages(await lances.player("table", name=name))


async def test_a_reminder_warns_of_a_short_treasury_and_of_recruits_who_will_leave(lances):
    await enlist(lances, "Rifleman", 26)
    await weeks(lances, 2)
    await check(lances, [4, 4, 5, 1])
    await weeks(lances, 4)
    await lances.gm("campaign schedule", mode="remind", every="1d", unit="month")
    await lances.env.advance_time(24 * 3600 + 1)
    reminder = lances.posted()[-1]
    assert "payday in 2 weeks takes Cr. 52,000, and the treasury is Cr. 4,000 short" in reminder
    assert "They leave at the end of Month 2, week 3" in reminder
    assert "short for payday" not in reminder
    await weeks(lances, 2)
    await lances.env.advance_time(24 * 3600)
    assert "Cr. 52,000 short for payday" in lances.posted()[-1]


@pytest.mark.parametrize(
    ("file", "changes", "cause"),
    [
        ("worlds", {"starports": {"D": None}}, "starport D needs a DM"),
        ("worlds", {"usual_uwp": "B667"}, "usual_uwp"),
        ("recruiting", {"characteristics": [{"least": 3, "dm": 0}]}, "start at 0"),
        ("recruiting", {"offers": [{"percent": 0, "dm": 1}]}, "a percent of its own"),
        ("recruiting", {"paces": {"half": {"time": 0}}}, "greater than 0"),
        ("recruits", {"types": {"Sniper": {"skills": ["Stealth"]}}}, "skills"),
        ("ranks", {"grades": {"NCO": None}}, "no grade NCO"),
        ("pay", {"shares": {"commander": 2}}, "less than or equal to 1"),
    ],
)
def test_house_rules_that_would_break_play_are_invalid(file, changes, cause):
    with pytest.raises(ValidationError, match=cause):
        chapter(rulesets()["traveller"].key, file, json.dumps({file: changes}))


def test_house_rules_cannot_remove_a_rank_or_a_trait_that_is_in_use():
    campaign = Campaign.blank(1, Charter(name="Rim", ruleset="traveller", channel=1))
    game = Game(campaign, Actor(), Dice(Random(1)), datetime(2026, 1, 1, tzinfo=UTC))
    company = game.new(Company, name=LANCES, captain=2, players=(2,), settlement=None)
    game.ruleset.enlist(game, company, "Sniper", None, {"rank": "Major", "trait": "Tough +10%"})
    changes = {
        "ranks": {"ladder": [{"name": "Trooper", "increase": 0, "shares": 1}]},
        "recruits": {"traits": {"Tough +10%": None, "Tough +20%": None}, "types": {"Sniper": None}},
    }
    game.put(HouseRules(changes=json.dumps(changes)))
    problems = [problem.partition(",")[0] for problem in rows_lacking(game)]
    assert problems == ["Major is in use", "Tough +10% is in use"]


async def test_the_sheet_is_filled_in_one_form(lances):
    await lances.player.press(await lances.player("sheet show"), "Fill", answer="Admin: unskilled\nint 12\nSoc:")
    assert "Recruits at −1, with 1 check a drive" in await lances.player("sheet show")


async def test_the_chronicle_tells_who_signed_travelled_earned_left_and_died(lances):
    await check(lances, [4, 4, 3, 1])
    await lances.player.press(await weeks(lances, 1), "Sign")
    await lances.player("merc rename", merc="#1", name="Vik")
    await lances.gm("traveller world", name="Kestrel", uwp="A867983-C")
    await lances.player("traveller goto", world="Kestrel")
    await confirmed(lances.player, "traveller casualty", merc="Vik", cause="a sniper on the landing field")
    await confirmed(lances.player, "traveller discharge", role="Everyone")
    await lances.gm("traveller payout", revenue=9_000)
    story = await lances.player("chronicle", company=LANCES)
    for deed in "Signed 3 Riflemen", "Travelled to Kestrel", "Discharged 2 Riflemen", "Earned Cr. 9,000":
        assert deed in story
    death = "Private Vik (Rifleman) died on Kestrel: a sniper on the landing field."
    assert f"† {death}" in story
    assert death in await lances.player("merc show", merc="Vik")


def test_the_forecast_has_this_months_part_and_then_the_whole_payroll():
    game = draft("traveller")
    companies.found(game, LANCES)
    advance.advance(game, 3)
    mercs.enlist(game, LANCES, "Rifleman", None, 2, {})
    month = game.calendar.lengths["month"]
    part, whole = game.ruleset.expenses(game, game.companies()[0])
    assert (part.amount, part.first) == (1_000, month)
    assert part.every > 1_000 * month
    assert whole[1:] == (4_000, 2 * month, month)
