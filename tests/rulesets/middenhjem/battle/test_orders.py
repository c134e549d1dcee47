import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.actions import companies
from bot.rules.report import Refusal
from bot.rulesets.middenhjem.battle.actions import captives, contact, desk, planning
from bot.rulesets.middenhjem.battle.field.approach import GmWord
from bot.rulesets.middenhjem.battle.field.line import risk_sum, upright
from bot.rulesets.middenhjem.battle.field.strategies import legal, may_despair
from bot.rulesets.middenhjem.battle.steps.sides import awaited
from bot.rulesets.middenhjem.health.wounds import injure
from bot.rulesets.middenhjem.records.battle import Battle, Post
from bot.rulesets.middenhjem.records.company import Company
from tests.rulesets.middenhjem.battle.field import THEM, US, Field


def test_sealed_orders_stand_until_they_are_sealed_again():
    field = Field.even().start()
    desk.give(field.game, "Defense", side=US)
    desk.give(field.game, "Skirmish", side=US)
    planning.choose_strategy(field.game, Post(1, 0), "Raid")
    desk.give(field.game, "Attack", side=THEM)
    assert field.battle.rounds[0].strategies == ("Skirmish", "Attack")


def test_a_deliberate_choice_is_shown_and_the_foe_changes_once():
    field = Field.even().start(theirs=GmWord(camp="encamped", defense_bonus=2))
    assert field.round("Deliberate Attack", "Attack").title == "Round 1: a Deliberate Attack by Ravens"
    with pytest.raises(Refusal, match="These orders stand"):
        desk.give(field.game, "Attack", side=US)
    desk.give(field.game, "Deliberate Defense", side=THEM)
    assert field.battle.rounds[0].strategies == ("Deliberate Attack", "Deliberate Defense")


def test_two_deliberate_choices_are_fought_at_once():
    assert Field.even().start().round("Deliberate Attack", "Deliberate Attack").title == "Round 1 is tied"


def test_a_parley_is_accepted_or_fought_as_a_weaker_defense():
    field = Field.even().start()
    field.round("Parley", "Attack")
    assert "Attack" not in field.text
    with pytest.raises(Refusal, match="parley waits"):
        desk.give(field.game, "Raid", side=THEM)
    field.told = desk.answer(field.game, Post(1, 1), 1, accept=False)
    assert field.modifiers() == {"Defense": 1, "Parley refused": -1}
    field.round("Parley", "Attack")
    with pytest.raises(Refusal, match="no longer"):
        desk.answer(field.game, Post(1, 1), 1, accept=True)
    assert desk.answer(field.game, Post(1, 1), 2, accept=True).title == "The parley is accepted"
    assert field.company.battle is None


@pytest.mark.parametrize(
    ("ours", "theirs", "title"),
    [
        ("Parley", "Parley", "Both sides call for a parley"),
        ("Full Retreat", "Fighting Retreat", "Both sides withdraw"),
        ("Fighting Retreat", "Defense", "An escape for Ravens"),
        ("Parley", "Full Retreat", "The enemy put to flight"),
    ],
)
def test_orders_that_end_a_battle_with_no_round(ours, theirs, title):
    field = Field.even().start()
    assert field.round(ours, theirs).title == title
    assert (field.battle.stage, field.battle.rounds, field.company.battle) == ("over", (), None)
    assert field.company.exerted


@pytest.mark.parametrize(
    ("casualties", "ours", "title", "stage"),
    [
        ((89, 89), "Attack", "Round 1 is tied", "fighting"),
        ((90, 90), "Attack", "A draw: both sides are spent", "over"),
        ((85, 90), "Attack", "Victory for Ravens", "captives"),
        ((95, 0), "Attack", "Victory for the enemy", "captives"),
        ((95, 0), "Full Retreat", "Victory for the enemy", "over"),
    ],
)
def test_a_side_is_beaten_at_100_percent(casualties, ours, title, stage):
    field = Field.even().start().set(0, casualties=casualties[0]).set(1, casualties=casualties[1])
    assert (field.round(ours, "Attack").title, field.battle.stage) == (title, stage)


def test_a_side_felled_between_rounds_is_beaten_at_the_next_seal():
    field = Field.even(1).start()
    injure(field.game, field.merc(1), 60)
    assert desk.give(field.game, "Attack", side=THEM).title == "Victory for the enemy"
    assert field.company.battle is None  # the dead are nobody's captives


def beaten_by_a_company():
    field = Field().enlist("Infantry", 2)
    companies.found(field.game, THEM)
    field.enlist("Infantry", 2, company=THEM).start()
    contact.call_off(field.game, 1, surrenders=0)
    assert [company.battle for company in field.game.all(Company).values()] == [1, None]
    return field


def test_a_ransom_goes_from_the_loser_to_the_victor():
    field = beaten_by_a_company()
    with pytest.raises(Refusal, match="short"):
        captives.decide(field.game, 1, "ransomed", "5,001")
    captives.decide(field.game, 1, "ransomed", "₡1,200")
    assert [(c.treasury, c.battle) for c in field.game.all(Company).values()] == [(3800, None), (6200, None)]
    with pytest.raises(Refusal, match="decided already"):
        captives.decide(field.game, 1, "freed")


def test_captives_are_freed_or_removed():
    freed, removed = beaten_by_a_company(), beaten_by_a_company()
    captives.decide(freed.game, 1, "freed")
    assert not captives.decide(removed.game, 1, "removed").logged
    captives.decide(removed.game, 1, "removed", confirmed=True)
    assert [field.merc(1).status for field in (freed, removed)] == ["serving", "captured"]
    assert (freed.company.battle, removed.company.battle, removed.merc(3).status) == (None, None, "serving")


@given(st.lists(st.integers(-3, 3), min_size=1, max_size=8))
def test_evening_out_always_reaches_zero(risks):
    field = Field.even(len(risks)).start()
    for number, risk in enumerate(risks, 1):
        planning.set_risk(field.game, f"#{number}", risk, US)
    planning.even(field.game, Post(1, 0))
    after = field.battle.sides[0].draft.risks
    assert sum(after.values()) == 0
    assert all(abs(risk) <= 3 for risk in after.values())
    if abs(sum(risks)) <= 3 * risks.count(0):
        assert all(after[number] == risk for number, risk in enumerate(risks, 1) if risk)


CAMPS = st.sampled_from([GmWord(camp="moving"), GmWord(camp="encamped"), GmWord(camp="bunkered", defense_bonus=4)])
ROLES = st.sampled_from(["Scout", "Archer", "Pikemen", "Heavy Cavalry"])
LONGEST = 40  # every round costs one side or the other at least 5 points


@given(st.data(), st.sampled_from(["pitched", "encounter"]), st.sampled_from([None, 0, 1]), st.booleans())
def test_legal_orders_always_exist_and_always_end_the_battle(data, kind, confused, to_the_death):
    draw, field = data.draw, Field().enlist("Surgeon")
    field.dice.seed(draw(st.integers(0, 999)))
    field.enlist(draw(ROLES), draw(st.integers(1, 5))).force(draw(ROLES), draw(st.integers(1, 5)))
    field.skills(Tactics=12).start(kind, confused, draw(CAMPS), draw(CAMPS))
    game, rules = field.game, field.rules
    for _ in range(LONGEST * 4):  # two seals, a change and an answer
        if (battle := field.battle).stage != "fighting":
            break
        assert Battle.model_validate_json(battle.model_dump_json()) == battle
        post = Post(1, side := draw(st.sampled_from(awaited(battle))))
        if battle.parley is not None:
            desk.answer(game, post, battle.round, not to_the_death and draw(st.booleans()))
            continue
        names, line = legal(rules, battle, side), upright(game, battle.sides[side])
        assert names
        name = draw(st.sampled_from([n for n in names if not (to_the_death and "Retreat" in n)]))
        planning.assign(game, post, draw(st.integers(-3, 3)), [f"#{draw(st.sampled_from(line)).id}"])
        planning.even(game, post)
        assert risk_sum(field.battle.sides[side].draft, line) == 0
        desperate = may_despair(rules, battle, side) and not rules.strategies[name].never_desperate
        desk.give(game, name, not side and draw(st.booleans()), desperate and draw(st.booleans()), (US, THEM)[side])
    if field.battle.stage == "captives":
        captives.decide(game, 1, "freed")
    assert (field.battle.stage, field.company.battle) == ("over", None)
    assert len(field.battle.rounds) <= LONGEST
