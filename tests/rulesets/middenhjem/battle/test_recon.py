import pytest

from bot.rules.report import Refusal
from bot.rulesets.middenhjem.battle.actions import desk
from bot.rulesets.middenhjem.battle.field.approach import GmWord
from bot.rulesets.middenhjem.battle.field.intelligence import estimate
from bot.rulesets.middenhjem.battle.field.recon import ReconRules
from bot.rulesets.middenhjem.records.battle import Post
from bot.rulesets.middenhjem.records.places import Journey
from bot.rulesets.middenhjem.travel import marching
from tests.rulesets.middenhjem.battle.field import Field

CAMPED = GmWord(camp="encamped")


def with_scouts():
    """Even sides that both have some Recon units, and so start with no modifier."""
    return Field.even().enlist("Scout").force("Scout")


def test_the_base_is_the_average_rounded_down():
    field = Field.even().skills(Tactics=14, **{"Intelligence Analysis": 11})
    field.recon(10, 10)
    assert [roll.base[1] for roll in field.rolls("Tactics")] == [12, 12]


@pytest.mark.parametrize(
    ("word", "modifiers"),
    [
        (GmWord(), {}),
        (GmWord(forced="made"), {"Forced march": -1}),
        (GmWord(forced="failed"), {"Failed forced march": -2}),
        (GmWord(security=False), {"No security": -5}),
        (GmWord(locals=-1), {"Locals": -1}),
        (GmWord(road="using"), {"Road": -1}),
        (GmWord(road="tied"), {"Tied to the road": -3}),
        (GmWord(speed=999, modifier=2), {"Modifier": 2}),
        (GmWord(camp="encamped", road="tied", forced="made", locals=2), {"Locals": 2}),
        (GmWord(camp="encamped", security=False), {"No security": -5}),
        (GmWord(camp="bunkered"), {"Bunkered": 3}),
    ],
)
def test_each_modifier_that_the_gm_gives(word, modifiers):
    field = with_scouts()
    field.recon(10, 10, theirs=word)
    assert field.modifiers(1) == modifiers


@pytest.mark.parametrize("word", [GmWord(locals=2), GmWord(camp="encamped", locals=-3)])
def test_the_locals_reach_only_so_far(word):
    with pytest.raises(Refusal, match="locals"):
        with_scouts().recon(10, 10, theirs=word)


def test_a_companys_march_gives_its_modifiers():
    field = with_scouts()
    marching.go(field.game, "Far", 999, marching.Changes(road=True, security=False, forced=True))
    field.game.put(field.game.get(Journey, 1).but(forced_failed=True))
    field.recon(10, 10)
    assert field.modifiers() == {"Failed forced march": -2, "No security": -5, "Road": -1, "Speed": 1}


def test_a_companys_bunker_gives_its_modifier():
    field = with_scouts()
    marching.halt(field.game, bunkered=True)
    field.recon(10, 10)
    assert field.modifiers() == {"Bunkered": 3}


@pytest.mark.parametrize(
    ("theirs", "faster"),
    [
        (GmWord(), None),
        (GmWord(speed=59), None),
        (GmWord(speed=60), 1),
        (GmWord(speed=26), 0),
        (GmWord(forced="made"), 1),
    ],
)
def test_speed_needs_half_as_much_again(theirs, faster):
    field = with_scouts()
    marching.go(field.game, "Far", 999)  # at 40 rôst
    field.recon(10, 10, theirs=theirs)
    assert ["Speed" in field.modifiers(side) for side in (0, 1)] == [faster == 0, faster == 1]


def test_recon_units_and_superiority():
    field = Field().enlist("Scout", 2).enlist("Surgeon").force("Militia", 2, classes="Air")
    field.recon(10, 10, ours=GmWord(camp="moving", speed=25))
    assert field.modifiers() == {"All Recon units": 2, "Recon superiority": 3}
    assert field.modifiers(1) == {"No Recon units": -1, "Air superiority": 3}


def test_a_terrain_feature_of_some_or_of_all():
    def bonus(field, terrain):
        field.recon(10, 10, terrain=terrain)
        return field.modifiers(1).get(f"At home in {terrain}")

    def swampers():
        return Field().enlist("Scout").force("Scout", features="swamp, jungle")

    assert [bonus(swampers(), "swamp"), bonus(swampers().force("Archer"), "swamp")] == [4, 1]
    assert bonus(swampers(), "hills") is None


def test_every_terrain_rating_and_what_a_margin_is_worth():
    rules = Field().game.rules(ReconRules)
    ratings = {"plains": 8, "desert": 7, "woodland": 5, "mountain": 4, "swamp": 4, "jungle": 3}
    for terrain, rating in (ratings | dict.fromkeys(["arctic", "hills", "farmland", "built-up", "beach"], 6)).items():
        worth = [rules.advantage(rating + beyond, terrain) for beyond in (-1, 0, 4, 5)]
        assert worth == ["initiative", "surprise", "surprise", "ambush"]


@pytest.mark.parametrize(
    ("roll", "title", "confused_in"),
    [(10, "Initiative", []), (11, "Surprise", ["encounter"]), (16, "Ambush", ["pitched", "encounter"])],
)
def test_the_winners_choice_and_who_is_confused(roll, title, confused_in):
    for kind in ("pitched", "encounter"):
        field = Field.even()
        assert field.recon(5, roll, theirs=CAMPED).title == f"{title} for Ravens"
        desk.choose(field.game, Post(1, 0), kind)
        assert [field.battle.confused(0), field.battle.confused(1)] == [False, kind in confused_in]
        with pytest.raises(Refusal, match="past"):
            desk.choose(field.game, Post(1, 0), kind)


@pytest.mark.parametrize(("die", "kind"), [(4, "pitched"), (5, "encounter")])
def test_a_tie_is_settled_by_a_die(die, kind):
    field = Field.even()
    field.recon(9, 9, terrain="swamp", theirs=CAMPED, then=[die])
    assert (field.battle.stage, field.battle.fought_as) == ("fighting", kind)


def test_a_win_from_a_bunker_is_a_tie_and_a_loss_is_a_loss():
    field = Field.even()
    field.recon(18, 3, theirs=GmWord(camp="bunkered"), then=[1])
    assert (field.battle.advantage, field.battle.fought_as, field.battle.confused(0)) == (None, "pitched", False)
    assert Field.even().recon(6, 10, theirs=GmWord(camp="bunkered")).title == "Initiative for Ravens"


@pytest.mark.parametrize("error", [20, 25])
def test_an_estimate_spans_its_error_and_never_passes_it(error):
    field = Field()
    for count in (0, 1, 3, 7, 19, 100):
        field.dice.script(*range(1, 2 * error + 2))
        guesses = {estimate(field.game, count, error) for _ in range(2 * error + 1)}
        assert guesses == {n for n in range(200) if abs(n - count) * 100 <= count * error}


def test_only_the_winner_has_an_estimate():
    field = Field.even().force("Infantry", 40).force("Archer", 20, race="Skyggemen")
    field.recon(3, 10, theirs=CAMPED, then=[51])
    assert field.battle.sides[0].intelligence == (
        "The scouts put their number at about 75: Infantry and Archer, of the Mennesker and Skyggemen.",
    )
    assert field.battle.sides[1].intelligence == ()


def test_an_encounter_shows_mobility_classes_to_all_but_the_confused():
    field = Field.even().force("Infantry", 15).force("Cavalry", 5)
    field.dice.script(21, 1)
    field.start("encounter", confused=1)
    assert field.battle.sides[0].intelligence == ("About 15 on foot and 4 mounted.",)
    assert field.battle.sides[1].intelligence == ("In the confusion, nobody could count them.",)


def test_a_pitched_battle_shows_name_and_number_and_only_the_heroes_with_a_reputation():
    field = Field.even().force("Infantry", hero="Grim").force("Cavalry", hero="Ylva", reputation=True).start()
    assert field.battle.sides[0].intelligence == (
        "They are Wolves, 8 in all.",
        "7 × Infantry (Mennesker)",
        "1 × Cavalry (Mennesker)",
        "Known by their Reputation: Ylva.",
    )


def test_what_the_gm_says_of_a_companys_march_changes_its_speed():
    field = with_scouts()
    marching.go(field.game, "Far", 999)  # at 40 rôst, or 80 with no security
    field.recon(10, 10, ours=GmWord(security=False), theirs=GmWord(speed=53))
    assert field.modifiers() == {"No security": -5, "Speed": 1}
