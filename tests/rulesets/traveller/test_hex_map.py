import pytest

from bot.actions import companies
from bot.rules.action import ACTIONS
from bot.rules.text import NO_BREAK, plain
from bot.rulesets.traveller.hex_map import Spot, map_card
from bot.rulesets.traveller.records import World
from tests.drafts import PLAYER, RIVAL, afresh, draft

ZERO, RICH, EMPTY = "C667544-9", "A667944-9", "X000000-0"  # DM 0; starport +2 and billions +4; no recruits


def sector(*worlds, at=None):
    """The player's company is on the world `at`, or on Landfall, which has no hex."""
    game = draft("traveller", actor=PLAYER)
    for name, place, uwp in worlds:
        game.new(World, name=name, hex=place, uwp=uwp)
    companies.found(game, "Iron Lances", at)
    return game


def text(card):
    return plain("\n".join(line for part in card.parts for line in part.lines)).replace(NO_BREAK, " ")


def test_each_hex_has_six_neighbours_and_an_even_column_lies_lower():
    def neighbours(column, row):
        hexes = (Spot(c, r) for c in range(1, 9) for r in range(1, 11))
        return {f"{c:02}{r:02}" for c, r in hexes if Spot(column, row).parsecs(Spot(c, r)) == 1}

    assert neighbours(3, 3) == {"0302", "0304", "0202", "0203", "0402", "0403"}
    assert neighbours(4, 3) == {"0402", "0404", "0303", "0304", "0503", "0504"}
    assert Spot(1, 1).parsecs(Spot(8, 10)) == 13


def test_the_card_has_the_pictures_facts_and_leads_on():
    game = sector(("Oss", "1903", ZERO), ("Vey", "2104", RICH), ("Dust", "1904", EMPTY), at="Oss")
    companies.found(game := afresh(game, RIVAL), "Red Stars", "Dust")
    card = map_card(game := afresh(game, PLAYER))
    [picture] = card.pictures
    assert picture.corner == (17, 1)
    assert {(w.name, w.dm, w.own, w.others) for w in picture.worlds} == {
        ("Oss", 0, True, False),
        ("Vey", 6, False, False),
        ("Dust", None, False, True),
    }
    assert "Vey 2104 · DM +6 · 2 parsecs\nOss 1903 · DM +0 · you are here\nDust 1904 · no recruits · 1 parsec" in text(
        card
    )
    assert "Dust 1904: Red Stars" in text(card) and "With no hex: Landfall." in text(card)
    menu = card.choices[0]
    going = ACTIONS[menu.call.action].function(game, **menu.call.args, world=menu.options[0].value)
    assert going.title == "Iron Lances: now on Vey"


@pytest.mark.parametrize(("at", "corner"), [("0101", (1, 1)), ("1620", (12, 17)), ("3240", (25, 34)), ("0000", (0, 0))])
def test_in_a_whole_sector_the_company_is_in_the_middle_but_for_the_edges(at, corner):
    game = sector(("Here", at, ZERO), ("First", "0101", ZERO), ("Last", "3240", ZERO), at="Here")
    assert map_card(game).pictures[0].corner == corner


def test_a_button_shows_the_whole_subsector():
    game = sector(("Here", "1620", ZERO), ("Corner", "0911", ZERO), ("Beyond", "1720", ZERO), at="Here")
    near = map_card(game)
    [whole] = map_card(game, **near.choices[-1].call.args).pictures
    assert {world.name for world in near.pictures[0].worlds} == {"Here", "Beyond"}
    assert (whole.corner, whole.rows, {world.name for world in whole.worlds}) == ((9, 11), 10, {"Here", "Corner"})


def test_a_company_on_a_world_with_no_hex_still_sees_the_map():
    card = map_card(sector(("Oss", "0101", ZERO), ("Odd", "far", ZERO)))
    assert [(world.name, world.own) for world in card.pictures[0].worlds] == [("Oss", False)]
    assert "Landfall has no hex" in text(card) and "With no hex: Odd." in text(card) and "parsec" not in text(card)


def test_with_no_hexes_the_card_lists_the_worlds_and_says_how_to_get_a_map():
    card = map_card(sector(("Oss", "", ZERO), ("Vey", "", RICH)))
    assert not card.pictures
    assert "Vey DM +6\nLandfall DM +3 · you are here\nOss DM +0" in text(card) and "/traveller sector" in text(card)
    assert [choice.label for choice in map_card(draft("traveller")).choices] == ["All worlds"]
