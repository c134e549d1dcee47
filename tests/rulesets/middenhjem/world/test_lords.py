"""Lords and standing, against the table in the manual."""

import pytest

from bot.actions import companies, mercs
from bot.actions.timetable import schedule
from bot.rules.report import Refusal
from bot.rulesets.middenhjem import matters
from bot.rulesets.middenhjem.battle.field.approach import GmWord, approach
from bot.rulesets.middenhjem.battle.field.recon import ReconRules, recon_modifiers
from bot.rulesets.middenhjem.jobs import boards, contracts, search
from bot.rulesets.middenhjem.records.battle import Side
from bot.rulesets.middenhjem.records.jobs import Contract, Job
from bot.rulesets.middenhjem.records.lords import Lord, Standing
from bot.rulesets.middenhjem.roster import recruiting
from bot.rulesets.middenhjem.world import favours, incidents, lord_cards, lord_edits, lords, standing
from tests.drafts import GM, PLAYER, afresh, do, draft, press, text_of, ticked
from tests.rulesets.middenhjem.world.worlds import CALM, befall, ravens, scope_of, world

THANE = "Thane Gudmund"
PASS = {"then": {"text": "It stands."}}
PAYDAY = 3696  # of six infantry


def court(level=0):
    """A GM's campaign, with the world off, one lord and one company."""
    game = draft()
    do(game, PLAYER, companies.found, "The Ravens")
    do(game, GM, mercs.enlist, "The Ravens", "Infantry", None, 6, {})
    schedule.arrange(game, "auto", "1d")
    do(game, GM, lord_edits.edit, THANE, None, "The Ravens", level)
    return game


def level(game):
    return standing.standing_with(game, 1, lords.lord_named(game, THANE))


def post(game, patron=None):
    do(game, GM, boards.post, "Clear the ford", 4000, 2, None, None, None, None, None, patron, None)


def take(game, patron=None):
    post(game, patron)
    return do(game, PLAYER, contracts.accept, "Clear the ford")


def after(game, delukes):
    for _ in range(delukes):
        game, _ = ticked(game)
    return game


def test_each_settlement_of_a_world_has_a_lord_whose_jobs_are_its_jobs():
    game = world()
    for place in game.settlements():
        lord = lords.lord_of(game, place.id)
        assert lord.name.startswith("Jarl " if place.size in ("City", "Borough", "Metropolis") else "Thane ")
        for job in (job for job in game.all(Job).values() if job.settlement == place.id):
            assert job.patron == lord.name and job.text.endswith(lords.trait_of(game, lord).notices)
    assert len({lord.name.split()[1] for lord in game.all(Lord).values()}) == 9


@pytest.mark.parametrize(("start", "fee"), [(-2, 3600), (0, 4000), (1, 4200), (3, 4600)])
def test_each_step_moves_the_fee_a_twentieth_and_the_board_says_so(start, fee):
    game = court(start)
    post(game)
    assert f"₡{fee:,}" in text_of(do(game, PLAYER, boards.board))
    do(game, PLAYER, contracts.accept, "Clear the ford")
    assert game.get(Contract, 1).fee == fee
    do(game, PLAYER, contracts.abandon, 1, 1)
    assert game.get(Job, 1).fee == 4000 and level(game) == start - 1


@pytest.mark.parametrize(
    ("patron", "outcome", "now"), [(None, "done", 1), (None, "failed", -1), ("A miller", "done", 0)]
)
def test_a_gms_job_moves_the_standing_with_its_patron_and_the_cause_is_told(patron, outcome, now):
    game = court()
    take(game, patron)
    card = do(game, GM, contracts.resolve, "Clear the ford", outcome)
    assert level(game) == now and (THANE in text_of(card)) == bool(now)
    assert ("ing “Clear the ford”" in text_of(do(game, PLAYER, lord_cards.show))) == bool(now)


def test_a_proud_lord_takes_a_failure_twice_as_hard():
    game = court()
    do(game, GM, lord_edits.set_trait, 1, "proud")
    take(game)
    do(game, GM, contracts.resolve, "Clear the ford", "failed")
    assert level(game) == -2


@pytest.mark.parametrize(("start", "mobile", "encamped"), [(3, 1, 2), (1, 1, 1), (-3, -1, -2)])
def test_standing_sets_the_locals_within_the_sources_limits_unless_a_gm_says(start, mobile, encamped):
    game = court(start)

    def counted(word):
        way = approach(game, Side(company=1), word, ravens(game))
        return dict(recon_modifiers(game.rules(ReconRules), way, way, [], "hills")).get("Locals", 0)

    assert (counted(GmWord(camp="moving")), counted(GmWord()), counted(GmWord(locals=0))) == (mobile, encamped, 0)


@pytest.mark.parametrize(("start", "term"), [(2, [1]), (1, []), (-1, []), (-2, [-1])])
def test_searches_for_hirelings(start, term):
    game = court(start)
    roll = do(game, PLAYER, recruiting.seek, ravens(game), "Infantry").check.roll
    assert [value for name, value in roll.modifiers if name == "Standing"] == term


def test_an_advance_is_one_payday_once_and_comes_out_of_the_next_fee():
    with pytest.raises(Refusal, match="standing of"):
        do(court(), PLAYER, favours.advance, 1, 1)
    game = court(1)
    do(game, PLAYER, favours.advance, 1, 1)
    assert ravens(game).treasury == 5000 + PAYDAY
    with pytest.raises(Refusal, match="must first repay"):
        do(game, PLAYER, favours.advance, 1, 1)
    take(game, "A miller")
    do(game, GM, contracts.resolve, "Clear the ford", "done")
    assert ravens(game).treasury == 5000 + 4000 and not favours.debt_of(game, 1)


def test_a_company_that_disbands_repays_what_it_can_of_its_advance():
    game = court(1)
    do(game, PLAYER, favours.advance, 1, 1)
    game.book(1, 1000 - ravens(game).treasury, "Ale")
    card = text_of(do(game, PLAYER, companies.disband, confirmed=True))
    assert f"₡1,000 repaid to {THANE}" in card and f"never repaid ₡{PAYDAY - 1000:,}" in card


def test_a_short_payday_offers_the_advance_and_an_old_debt_costs_standing():
    game = after(court(1), 7)
    game.book(1, -4000, "Ale")
    [matter] = [one for one in matters.matters(game, ravens(game)) if one.key.startswith("advance")]
    press(game, PLAYER, matter.advised)
    game = after(game, 15)
    assert level(game) == 1
    assert level(after(game, 1)) == 0


def test_a_barred_company_gets_no_job_until_time_or_wergild_mends_it():
    game = court(-3)
    with pytest.raises(Refusal, match="has barred"):
        take(game)
    with pytest.raises(Refusal, match="has barred"):
        do(game, PLAYER, search.search)
    question = do(game, PLAYER, favours.wergild, 1, 1)
    assert level(game) == -3
    press(game, PLAYER, question.choices[0])
    assert (level(game), ravens(game).treasury) == (-2, 5000 - PAYDAY // 2)
    do(game, PLAYER, contracts.accept, "Clear the ford")
    game = after(game, 15)
    assert level(game) == -2
    assert level(after(game, 1)) == -1


def test_a_trusted_company_is_offered_a_job_of_its_own():
    game = world(house_rules=CALM | {"lords": {"favour": {"chance": 100}}})
    lord = lords.lord_over(game, ravens(game))
    for offers in (0, 1, 1):
        standing.shift(game, 1, lord, 1, "a test")
        game = after(game, 1)
        assert [job.patron for job in game.all(Job).values() if job.offered_to == 1] == [lord.name] * offers


def test_lords_forget_a_company_that_disbands():
    game = court(-2)
    game.ruleset.disbanded(game, ravens(game))
    assert not game.all(Standing)


def test_a_gm_renames_unseats_and_removes_a_lord():
    game = court(2)
    take(game)
    do(game, GM, lord_edits.rename, 1, "Jarl Gudmund")
    assert game.get(Job, 1).patron == "Jarl Gudmund"
    with pytest.raises(Refusal, match="Did you mean"):
        do(game, GM, lord_edits.edit, "Jarl Gudmnd", None, "The Ravens", 1)
    do(game, GM, lord_edits.edit, "Thane Ylva", game.settlements()[0].name)
    assert lords.lord_over(game, ravens(game)).name == "Thane Ylva" and game.get(Standing, 1).level == 2
    press(game, GM, do(game, GM, lord_edits.remove, "Jarl Gudmund").choices[0])
    assert not game.all(Standing) and len(after(game, 1).all(Lord)) == 1


async def test_lords_are_reached_from_discord_and_undone(table):
    await table.gm("campaign start", name="The North", ruleset="middenhjem")
    await table.player("company found", name="The Ravens")
    assert "Lords" not in (await table.player("map")).buttons
    assert "trusted (+2)" in await table.gm("gm lord", name=THANE, company="The Ravens", standing=2)
    assert await table.gm.suggested("job post", "patron") == [THANE]
    assert "fees +10%" in await table.player.press(await table.player("map"), "Lords")
    affairs = await table.player.press(await table.player("company show"), "Affairs…")
    assert "fees +10%" in await table.player.press(affairs, "Lords")
    await table.gm("gm undo")
    assert "Lords" not in (await table.player("map")).buttons


def test_the_notices_of_a_lord_who_moves_to_another_seat_pass_to_their_successor():
    game = world()
    old_seat, new_seat = game.settlements()[:2]
    do(game, GM, lord_edits.edit, lords.lord_of(game, old_seat.id).name, new_seat.name)
    lords.succession(game)
    patrons = {job.patron for job in game.all(Job).values() if job.settlement == old_seat.id}
    assert patrons == {lords.lord_of(game, old_seat.id).name}


@pytest.mark.parametrize(("named", "moved"), [(None, [-2, 0]), ("Jarl Far", [0, -2])])
def test_a_story_moves_standing_with_the_lord_whom_it_names_or_else_with_the_lord_of_the_land(named, moved):
    game = world(house_rules=CALM)
    do(game, GM, lord_edits.edit, "Jarl Far")
    then = {"text": "It burns.", "standing": -2} | ({"lord": named} if named else {})
    befall(game, {"where": "town", "text": "A mill.", "choices": {"Burn it": {"then": then}, "Pass": PASS}}, "The mill")
    [matter] = incidents.matters(game, ravens(game))
    press(game, PLAYER, next(button for button in matter.buttons if button.label.startswith("Burn it")))
    both = lords.lord_over(game, ravens(game)), lords.lord_named(game, "Jarl Far")
    assert [standing.standing_with(game, 1, lord) for lord in both] == moved
    lord = both[moved.index(-2)]
    assert [held.cause for held in game.of(Standing, 1) if held.lord == lord.id] == ["its part in “The mill”"]
    assert [event.text for event in game.events] == [f"The mill: burn it. It burns. Standing −2 with {lord.name}."]


def test_undo_cannot_bring_back_a_lord_whose_name_another_has_taken():
    game = afresh(court())
    lord_edits.rename(game, 1, "Thane Orm")
    renaming, game = scope_of(game), afresh(game)
    lord_edits.edit(game, THANE)
    assert renaming & scope_of(game)
