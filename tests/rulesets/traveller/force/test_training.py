import pytest

from bot.rules.report import Refusal
from bot.rulesets.traveller.skills import read_lessons, read_skills, taught
from tests.rulesets.traveller.play import enlist


@pytest.mark.parametrize(
    ("typed", "skills"),
    [
        ("Leadership 1", ("Gun Combat 1", "Drive (tracked) 1", "Leadership 1")),
        ("gun combat-3", ("Gun Combat 3", "Drive (tracked) 1")),
        ("Gun Combat +1", ("Gun Combat 2", "Drive (tracked) 1")),
        ("Gun Combat 0", ("Gun Combat 1", "Drive (tracked) 1")),
        ("Drive 2", ("Gun Combat 1", "Drive (tracked) 2")),
        ("Drive (wheeled) 1", ("Gun Combat 1", "Drive (tracked) 1", "Drive (wheeled) 1")),
        ("Medic+1", ("Gun Combat 1", "Drive (tracked) 1", "Medic 1")),
    ],
)
def test_a_lesson_adds_or_raises_and_never_takes_away(typed, skills):
    assert taught(("Gun Combat 1", "Drive (tracked) 1"), *read_lessons(typed)) == skills


@pytest.mark.parametrize(
    "typed",
    [
        "Recon level 2",
        "Recon lvl. 2",
        "Recon to 2",
        "Recon 1->2",
        "Recon 1 to 2",
        "Recon=2",
        "Recon by 1",
        "Recon up 1",
    ],
)
def test_the_words_around_a_level_are_no_part_of_the_skills_name(typed):
    assert taught(("Recon 1",), *read_lessons(typed)) == ("Recon 2",)


def test_an_order_can_be_a_sentence():
    assert read_skills("Raise Recon from level 1 to level 3, add Medic at 0") == ("Recon 3", "Medic 0")


@pytest.mark.parametrize("typed", ["level 2", "Recon 1 or 2", "Recon +1 level"])
def test_a_stray_word_is_never_taken_for_a_skill(typed):
    with pytest.raises(Refusal, match="needs a name and a level"):
        read_lessons(typed)


@pytest.mark.parametrize("between", [", ", ";", " ", " and ", ", and ", "/", " & "])
def test_skills_are_told_apart_however_they_are_listed(between):
    skills = "Explosives 2", "Pilot (type 2 craft) 1", "Flyer or Grav 0"
    assert read_skills(between.join(skills)) == skills


def test_no_skill_passes_nine():
    with pytest.raises(Refusal, match="above level 9"):
        taught(("Recon 9",), *read_lessons("Recon +1"))


async def test_training_keeps_the_old_skills_and_the_primary_skill_and_shares_follow(lances):
    await lances.player("traveller scheme", shares=True)
    await enlist(lances, "rifles", 3)
    assert "Shares 2 → 4" in await lances.gm("traveller train", skills="Gun Combat +1", role="Riflemen", count=2)
    card = await lances.player("merc show", merc="#1")
    assert "Gun Combat 2, Recon 1 · primary skill 2" in card
    assert "Cr. 1,000 a month · 2 shares" in card
    assert "already" in await lances.gm.refused("traveller train", skills="Recon 1", role="Everyone")
    await lances.gm("gm edit", merc="#3", field="Skills", value="Recon 4")
    assert "primary skill 4" in await lances.player("merc show", merc="#3")


async def test_the_promotion_cards_button_asks_the_gm_for_the_missing_skills(lances):
    await enlist(lances, "Sniper", name="Vik")
    promoted = await lances.player("traveller promote", rank="Lt", merc="Vik")
    await lances.player.press(promoted, "Train them in Leadership 1 and Tactics (military) 1")
    assert "is expected to have" in await lances.player("merc show", merc="Vik")
    await lances.gm.press(await lances.gm("inbox"), "Allow")
    card = await lances.player("merc show", merc="Vik")
    assert "Gun Combat 2, Recon 1, Stealth 2, Leadership 1, Tactics (military) 1 · primary skill 2" in card
    await lances.gm("campaign set", setting="honour_system", value="on")
    assert "Vik trained in Medic 0" in await lances.player.press(card, "Train in", answer="Medic 0")
