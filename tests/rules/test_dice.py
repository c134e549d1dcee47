import re
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.actions.reference import roll
from bot.rules.dice import Dice, read_formula
from bot.rules.report import Refusal
from tests.drafts import draft
from tests.harness import ScriptedDice


@pytest.mark.parametrize("typed", ["", "6", "0d6", "101d6", "1d1001", "1d1", "2d6+", "1 0d6"])
def test_other_text_is_refused(typed):
    with pytest.raises(Refusal):
        read_formula(typed)


@given(st.text() | st.text("0123456789dx+- "))
def test_the_parser_raises_nothing_but_a_refusal(typed):
    with suppress(Refusal):
        assert read_formula(typed)


@pytest.mark.parametrize(
    ("typed", "faces", "title"),
    [
        ("D66", [3, 5], "D66: 35"),
        ("d666", [6, 1, 2], "D666: 612"),
        ("1d66", [47], "1d66: 47"),
        ("2d6+2-1", [3, 4], "2d6+2−1: 8"),
        ("D20+5+D6", [14, 3], "1d20+5+1d6: 22"),
        ("3d6kh2", [2, 6, 5], "3d6kh2: 11"),
        ("3D KL2", [2, 6, 5], "3d6kl2: 7"),
        ("3dk2", [2, 6, 5], "3d6kh2: 11"),
        ("4d6dl1", [2, 6, 5, 2], "4d6kh3: 13"),
        ("4d6 drop lowest", [2, 6, 5, 2], "4d6kh3: 13"),
        ("2D boon", [2, 6, 5], "3d6kh2: 11"),
        ("2d6 with Bane + 1", [2, 6, 5], "3d6kl2+1: 8"),
        ("2d6+1 boon", [2, 6, 5], "3d6kh2+1: 12"),
        ("2D+2 with a bane Pilot", [2, 6, 5], "Pilot: 9"),
        ("4d6 keep best 3", [2, 6, 5, 1], "4d6kh3: 13"),
        ("3d6+1 keep the highest 2", [2, 6, 5], "3d6kh2+1: 12"),
        ("4d6 drop the worst", [2, 6, 5, 1], "4d6kh3: 13"),
        ("3D keep best two", [1, 5, 6], "3d6kh2: 11"),
        ("3D, keep two", [1, 5, 6], "3d6kh2: 11"),
        ("4d6 drop lowest two", [1, 5, 6, 2], "4d6kh2: 11"),
        ("3D best 2", [1, 5, 6], "3d6kh2: 11"),
        ("3D+1 worst two Pilot", [1, 5, 6], "Pilot: 7"),
        ("3d6 take highest 2", [1, 5, 6], "3d6kh2: 11"),
        ("3D discard the lowest", [1, 5, 6], "3d6kh2: 11"),
        ("2D (Boon)", [1, 5, 6], "3d6kh2: 11"),
        ("2D+1, bane", [1, 5, 6], "3d6kl2+1: 7"),
        ("2D 8+ Admin", [3, 4], "8+ Admin: 7"),
        ("2d 8 + 1", [3, 8], "2d8+1: 12"),
        ("2d 8+1", [3, 8], "2d8+1: 12"),
        ("3d vs 12", [1, 2, 3], "vs 12: 6"),
        ("1d6 take cover", [3], "take cover: 3"),
        ("2d6 best of luck", [3, 4], "best of luck: 7"),
        ("2d6+-1", [3, 4], "2d6−1: 6"),
        ("3d DX", [1, 2, 3], "DX: 6"),
        ("3d6, Tactics", [1, 2, 3], "Tactics: 6"),
        ("2d6>=8", [3, 4], ">=8: 7"),
        ("2d-1*3", [3, 4], "(2d6−1)×3: 18"),
        ("2d+1x2x3", [3, 4], "(2d6+1)×2×3: 48"),
        ("6dx3", [1] * 6, "6d6×3: 18"),
        ("1d6x10+5", [4], "1d6×10+5: 45"),
        ("100 + 1D6 × 10", [4], "100+1d6×10: 140"),
        ("(1d6+1d3)*1,000", [4, 2], "(1d6+1d3)×1,000: 6,000"),
        ("2d–1", [1, 1], "2d6−1: 1"),
        ("d%", [100], "1d100: 100"),
        ("2D DM-3", [1, 1], "2d6−3: −1"),
        ("2D+DM+2", [1, 1], "2d6+2: 4"),
        ("2d6 plus 3", [1, 1], "2d6+3: 5"),
        ("flux", [1, 6], "(1d6−1d6): −5"),
        ("2DD", [1, 6], "(2d6×10): 70"),
        ("1d/2", [5], "1d6÷2: 2"),
        ("2d-1 cut", [3, 4], "cut: 6"),
        ("3d damage", [1, 2, 3], "damage: 6"),
        ("3d dodge", [1, 2, 3], "dodge: 6"),
        ("1d+2 pi-", [3], "pi-: 5"),
        ("3d(2) imp", [1, 2, 3], "(2) imp: 6"),
        ("2d6 8+", [3, 4], "8+: 7"),
        ("2d6 xenology", [3, 4], "xenology: 7"),
        ("1d6 keep watch", [3], "keep watch: 3"),
        ("1d6 kills", [3], "kills: 3"),
    ],
)
def test_a_roll_gives_what_its_players_mean_and_shows_every_die(typed, faces, title):
    dice = ScriptedDice()
    dice.script(*faces)
    game = draft()
    game.dice = Dice(dice)
    card = roll(game, typed)
    assert (card.title, list(dice.faces)) == (title, [])
    thrown = " ".join(str(line).partition("🎲")[2].rpartition(":")[2] for line in card.parts[0].lines)
    assert not Counter(map(str, faces)) - Counter(re.findall(r"\d+", thrown))


@pytest.mark.parametrize(
    "typed",
    [
        "2d6 d8",
        "2d6 3",
        "3d6!",
        "3d6kh4",
        "(2d6",
        "2d6)",
        "1d6/0",
        "60d6+60d6",
        "1d6x1.5",
        "(" * 5000,
        "2d6 x",
        "2d6 Admin +2",
        "2d6 (+1)",
        "2d6+1d6+1 boon",
        "2d6 boon +1 bane",
        "2d6 Pilot with boon",
        "2D+1 Pilot boon",
        "2d6+1 Pilot (bane)",
        "3d6 Pilot, best two",
        "3d6 ignore the lowest",
        "3d 12 or less",
        "2d6 and 1d6",
    ],
)
def test_what_could_be_misread_is_refused(typed):
    with pytest.raises(Refusal):
        read_formula(typed)


@given(st.lists(st.sampled_from([*"0126dx+-/()% ", "kh", "dl", "66", "boon", "dm", "cut"])).map("".join))
def test_any_formula_rolls_or_is_refused(typed):
    with suppress(Refusal):
        assert roll(draft(), typed).title


@pytest.mark.parametrize(
    "typed",
    [
        *("4d6 r1", "4d6 ro<2", "4d6 rr1 stats", "3d6 e6", "3d6 ie6", "6d10 t7 f1", "2d6 mi2", "4d6, reroll ones"),
        *("d20+5 adv", "d20 attack with disadvantage", "3d6 exploding", "10d10>7", "4d6 r 1", "3d6 e"),
    ],
)
def test_an_operator_of_another_dice_bot_is_never_a_label(typed):
    with pytest.raises(Refusal, match="Other dice bots"):
        read_formula(typed)


@pytest.mark.parametrize("label", ["Disguise", "advance!", "Max attacks", "<= 12", "vs 6", "# r1"])
def test_a_label_that_only_resembles_an_operator_stays(label):
    assert read_formula(f"3d6 {label}")[1] == label.lstrip("# ")
