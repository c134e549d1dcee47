"""Battles, training, wages, bynames, scars, obituaries and spoils."""

from bot.actions import mercs
from bot.actions.clock import patience
from bot.rules.digest import Digest
from bot.rulesets.middenhjem.battle.actions import desk
from bot.rulesets.middenhjem.battle.steps import endings
from bot.rulesets.middenhjem.health import wounds
from bot.rulesets.middenhjem.records.battle import Fall, Post
from bot.rulesets.middenhjem.records.company import Health
from bot.rulesets.middenhjem.roster import pay
from bot.rulesets.middenhjem.veterans import bynames, scars, wages
from tests.drafts import press, text_of
from tests.rulesets.middenhjem.battle.field import Field


def seasoned(count=2, **settings):
    return Field.even(count).house(settings={"experience": True, **settings})


def fight(field, ending=lambda game, battle: endings.victory(game, battle, 1), during=lambda: None, dice=()):
    """One round that hurts nobody, and then an end. Returns the last card's closing lines."""
    field.start().round("Defense", "Defense")
    during()
    field.dice.script(*dice)
    ended = endings.finish(field.game, field.battle, ending(field.game, field.battle))
    if ended.battle.stage == "captives":
        endings.decide_fate(field.game, ended.battle, "freed")
    return "\n".join(ended.aftermath)


def told(field, kind):
    return [event.text for event in field.game.events if event.kind == kind]


def hurt(field, number, damage, roll=1, **how):
    field.dice.script(*[roll] * 30)
    return wounds.injure(field.game, field.merc(number), damage, **how).merc


def come_through(field, number):
    field.game.put(field.merc(number).but(health=Health(lost=3)))
    scars.end_deluke(field.game, field.company, Digest(field.game))
    return field.merc(number)


def test_a_campaign_that_only_keeps_books_counts_battles_and_nothing_follows():
    field = Field.even(2)
    name, purse = field.merc(1).name, field.company.treasury
    assert [fight(field) for _ in range(6)] == [""] * 6
    hurt(field, 1, 21, crippling=True)
    merc = come_through(field, 1)
    assert (merc.career.battles, merc.training, merc.name, merc.career.scars) == (6, "Average", name, ())
    assert field.company.treasury == purse and "6 battles" in text_of(mercs.show(field.game, 1))


def test_a_slip_is_no_battle():
    field = seasoned(spoils=True)
    field.recon(3, 18)
    desk.slip_away(field.game, Post(1, 0))
    assert field.merc(1).career.battles == 0 and not told(field, "spoils")


def test_training_rises_after_three_and_eight_battles_and_stops_at_the_top():
    field, grades = seasoned(), []
    for _ in range(18):
        fight(field)
        grades.append(field.merc(1).training)
    assert grades == ["Average"] * 2 + ["Good"] * 5 + ["Elite"] * 11
    assert pay.cost_of(field.game, field.merc(1)) == 516 + 100
    wages.grant(field.game, 1)
    assert pay.cost_of(field.game, field.merc(1)) == 2 * 516 + 100
    # Both are unscathed and both are old hands, but each byname goes to one.
    assert [field.merc(number).career.byname.feat for number in (1, 2)] == ["unscathed", "old_hand"]


def test_silence_refuses_the_wage_and_paying_it_later_wins_the_loyalty_back():
    field = seasoned(patience=1)
    for _ in range(3):
        fight(field)
    [asking] = wages.matters(field.game, field.company)
    assert asking.advised.label == "Pay them ₡516 more"
    press(field.game, field.game.caller, asking.choices[-1], answer="2")
    patience.count_tick(field.game)
    assert [(field.merc(n).loyalty, pay.cost_of(field.game, field.merc(n))) for n in (1, 2)] == [(6, 616), (10, 874)]
    assert not list(wages.matters(field.game, field.company))
    [grievance] = wages.grievances(field.game, field.company)
    wages.grant(field.game, **grievance.advised.call.args)
    assert (field.merc(1).loyalty, pay.cost_of(field.game, field.merc(1))) == (10, 874)


def test_a_wage_that_payday_cannot_bear_is_not_advised_and_asks_first():
    field = seasoned()
    for _ in range(3):
        fight(field)
    field.game.put(field.company.but(treasury=2 * 616))
    [asking] = wages.matters(field.game, field.company)
    assert asking.advised is None
    assert "₡516 short" in text_of(wages.grant(field.game, 1)) and field.merc(1).career.asks


def test_living_through_minus_hp_leaves_a_scar_and_a_byname_by_which_the_merc_is_found():
    field = seasoned()
    name = field.merc(1).name
    fight(field, during=lambda: hurt(field, 1, 20))
    scars.end_deluke(field.game, field.company, Digest(field.game))
    assert not field.merc(1).career.scars  # not while they may still die
    merc = come_through(field, 1)
    assert merc.career.byname.feat == "survived" and merc.name == f"{name} {merc.career.byname.name}"
    assert merc.career.scars[0].endswith("(from the enemy)") and merc.career.unscathed == 0
    assert mercs.show(field.game, name).title == f"{merc.name} #1"


def test_scars_are_bounded_and_a_scratch_leaves_none():
    field = seasoned()
    hurt(field, 1, 2)
    assert not come_through(field, 1).career.scars
    for _ in range(5):
        hurt(field, 1, 1, crippling=True)
        merc = come_through(field, 1)
    assert len(set(merc.career.scars)) == 3 and merc.career.byname.feat == "scarred"


def test_only_one_merc_is_named_for_staying_unpaid():
    field = seasoned()
    field.game.put(field.company.but(treasury=0))
    for _ in range(2):
        field.dice.script(*[1] * 6)
        pay.payday(field.game, field.company, Digest(field.game))
        bynames.payday_passed(field.game, field.company, Digest(field.game))
    assert field.merc(1).career.byname.feat == "unpaid" and not field.merc(2).career.byname


def test_a_players_character_who_fells_a_leader_is_bynamed_and_not_renamed_and_asks_no_wage():
    field = seasoned().force("Infantry", hero="Ketil", leader=True)
    name = field.game.put(field.merc(1).but(player=5, loyalty=None)).name

    def fell():
        fall = Fall(side=1, soldier=3, name="Ketil", round=1, dead=True, by=1)
        field.game.put(field.battle.but(falls=(fall,)))

    assert "for felling Ketil, the leader of the enemy" in fight(field, during=fell)
    fight(field), fight(field)
    assert (field.merc(1).name, field.merc(1).training, field.merc(1).career.asks) == (name, "Good", False)


def test_an_obituary_says_since_when_how_many_battles_and_by_whose_hand():
    field = seasoned(3)
    fight(field)
    closing = fight(field, during=lambda: [hurt(field, 1, 60), hurt(field, 2, 5), hurt(field, 3, 5)])
    words = "had served since the company's first day, and fought 2 battles."
    assert words in closing and field.merc(1).career.battles == 2
    vitals = wounds.Vitals.of(field.game, field.merc(2))
    vitals.lose(60)  # as by bleeding
    vitals.store(field.merc(2))
    hurt(field, 3, 60)  # a new injury, and no foe's
    hands = [f"{words} They died at the hands of the enemy." in text for text in told(field, "obituary")]
    assert hands == [True, True, False]
    assert "at the hands of the enemy" in text_of(mercs.show(field.game, 2))


def test_spoils_go_by_the_ts_that_is_captured_and_half_for_what_runs_away():
    field = Field.even(2).house(settings={"spoils": True}, spoils={"coin": [70, 150]})
    fight(field, dice=(31, 100))  # ₡100 for each TS, and no gear
    fight(field, lambda game, battle: endings.escape(game, battle, 1), dice=(31, 100))
    fight(field, lambda game, battle: endings.escape(game, battle, 0))
    assert [line.amount for line in field.game.ledger if line.note.startswith("Spoils")] == [600, 300]


def test_found_gear_goes_to_the_worst_equipped_and_stops_at_good():
    field = Field.even(2).house(settings={"spoils": True})
    field.game.put(field.merc(2).but(equipment="Poor"))
    assert "Basic equipment, at ₡25 more an uke" in fight(field, dice=(31, 1))
    for _ in range(4):
        fight(field, dice=(31, 1))
    assert [field.merc(number).equipment for number in (1, 2)] == ["Good", "Good"]
