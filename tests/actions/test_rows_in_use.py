"""House rules cannot take away a row that any record names."""

from typing import Annotated

import pytest

from bot.actions.house_rules import adoption
from bot.actions.house_rules.tables import shipped_tables, tables_of
from bot.actions.rows_in_use import rows_lacking, rows_of
from bot.rules.frozen import Frozen
from bot.rules.marks import RowOf, marks_in, rows_named
from bot.rules.records import KINDS, HouseRules
from bot.rules.report import Refusal
from bot.rules.ruleset import rulesets
from tests.actions.test_audit import models_in
from tests.drafts import afresh, draft
from tests.rulesets.middenhjem.world.worlds import world

# Fields that are named as a table is, and hold a copy or free text that no rule looks up.
NOT_ROWS = {
    "middenhjem": {
        "Annals.deeds",
        "Annals.incidents",
        "CastEffects.foe",
        "FollowUp.title",
        "Band.leader",
        "Battle.outcome",
        "Blow.leader",
        "Captive.role",
        "Career.scars",
        "Deed.skill",
        "Deed.words",
        "Fight.foe",
        "Hero.role",
        "Company.incidents",
        "Light.sky",
        "Job.patron",
        "Light.source",
        "Light.weather",
        "Meeting.leader",
        "Round.strategies",
        "Crowning.title",
        "Place.size",
        "RegionMap.terrains",
        "RegionMap.title",
        "Side.banner",
        "Story.title",
    },
    "traveller": {"Drive.pace", "Recruit.skills"},
    "whq": {"Merc.equipment", "Party.land", "Settlement.land", "Story.title"},
}


def models(ruleset):
    """Each kind of record, paired with itself and with each model within it."""
    records = map(rulesets()[ruleset].record_class, KINDS[None] | KINDS[ruleset])
    return {(record, model) for record in records for model in models_in(record)}


def marks_by_field(model):
    return {name: list(marks_in(field.rebuild_annotation(), RowOf)) for name, field in model.model_fields.items()}


def test_a_marked_name_is_found_however_deep_it_lies():
    a, b = RowOf("troops.a"), RowOf("troops.b")

    class Inner(Frozen):
        pair: tuple[Annotated[str, a], str]

    class Outer(Frozen):
        by_key: dict[Annotated[str, a], tuple[Annotated[str, b] | None, ...]]
        inner: dict[int, tuple[Inner | None, ...]]
        empty: Annotated[str, a] = ""

    record = Outer(by_key={"key": ("value", None)}, inner={1: (None, Inner(pair=("first", "second")))})
    assert list(rows_named(record)) == [(a, "key"), (b, "value"), (a, "first")]


@pytest.mark.parametrize("ruleset", rulesets())
def test_each_mark_names_a_table_and_lies_in_a_record_that_undo_covers(ruleset):
    """Undoing house rules first undoes every later entry, so no record is left that names a row of theirs."""
    game = draft(ruleset)
    assert HouseRules().scope == ("campaign",)
    for record, model in models(ruleset):
        for marks in marks_by_field(model).values():
            for mark in marks:
                assert rows_of(game, mark.table), mark
                assert record.undoable, record


@pytest.mark.parametrize("ruleset", rulesets())
def test_no_text_field_that_is_named_as_a_table_or_a_marked_field_is_left_unmarked(ruleset):
    """Give such a field a type with `RowOf`; or, if no rule looks its value up, add it to NOT_ROWS."""
    fields = [(model, *field) for _, model in models(ruleset) for field in marks_by_field(model).items()]
    chapters = shipped_tables(ruleset).values()
    names = {key for chapter in chapters for key, value in chapter.items() if isinstance(value, dict | list)}
    names |= {name for _, name, marks in fields if marks} - {"name"}
    unmarked = {
        f"{model.__name__}.{name}"
        for model, name, marks in fields
        if not marks
        and names & {name, f"{name}s", f"{name}es", f"{name[:-1]}ies"}
        and "str" in str(model.model_fields[name].annotation)
    }
    assert unmarked - NOT_ROWS.get(ruleset, set()) == set()


def every_foe(game, **values):
    return {"foes": dict.fromkeys(tables_of(game)["foes"]["foes"], values)}


def test_a_temper_that_only_a_posted_notice_has_cannot_be_removed():
    game = world()
    tempers = tables_of(game)["commanders"]
    kept = tempers["lieutenant"]
    gone = dict.fromkeys(tempers["tempers"].keys() - {kept}, "remove")
    with pytest.raises(Refusal, match=r"is in use, by the job"):
        adoption.apply(game, {"commanders": {"tempers": gone}, "foes": every_foe(game, temper=kept)})


def test_house_rules_cannot_be_dropped_while_a_foe_has_a_temper_that_they_added():
    game = draft()
    wary = tables_of(game)["commanders"]["tempers"]["wary"]
    adoption.apply(game, {"commanders": {"tempers": {"sly": wary}}, "foes": every_foe(game, temper="sly")})
    game.ruleset.come_alive(game)
    for confirmed in (False, True):
        with pytest.raises(Refusal, match="sly is in use"):
            adoption.reset(afresh(game), confirmed)


def test_a_race_that_a_notice_has_cannot_be_renamed_but_a_restored_campaign_may_lack_it():
    game = draft()
    races, light = tables_of(game)["troops"]["races"], tables_of(game)["light"]["races"]

    def with_race(name):
        return {
            "troops": {"races": [*races, name]},
            "light": {"races": {name: light[races[0]]}},
            "foes": every_foe(game, race=name),
        }

    adoption.apply(game, with_race("Tusser"))
    game.ruleset.come_alive(game)
    with pytest.raises(Refusal, match="Tusser is in use"):
        adoption.apply(afresh(game), with_race("Nisser"))
    game.drop(HouseRules())
    assert list(rows_lacking(game)) == []
