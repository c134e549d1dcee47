import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.report import Refusal
from bot.rulesets.middenhjem.roster import gcs

IQ_12 = [{"attr_id": "st", "calc": {"value": 14}}, {"attr_id": "iq", "adj": 2, "calc": {"value": 12}}]


def character(**keys):
    sheet = {"version": 5, "profile": {"name": "Åsa Þorn"}, "attributes": IQ_12} | keys
    return json.dumps(sheet, ensure_ascii=False).encode()


def refusal(content):
    with pytest.raises(Refusal) as raised:
        gcs.read(content)
    return str(raised.value)


@pytest.mark.parametrize("version", [2, 3, 4])
def test_older_versions_tell_skills_by_their_type(version):
    skills = [
        {"type": "skill", "id": "q-is-no-matter-here", "name": "Tactics", "calc": {"level": 13}},
        {"type": "technique", "name": "Surgery", "calc": {"level": 18}},
        {"type": "skill_container", "name": "Leadership"},
        {"type": "skill_container", "children": [{"type": "skill", "name": "First Aid", "calc": {"level": 11}}]},
    ]
    found = gcs.read(character(type="character", version=version, skills=skills))
    assert found.name == "Åsa Þorn"
    assert found.levels == (("IQ", 12), ("Tactics", 13), ("First Aid", 11))


def test_version_5_tells_skills_by_their_id_and_fills_in_blanks():
    skills = [
        {"id": "S1", "children": [{"id": "S2", "children": [{"id": "s3", "name": "Tactics", "calc": {"level": 13}}]}]},
        {"id": "S4", "name": "Leadership"},
        {"id": "q5", "name": "Surgery", "calc": {"level": 18}},
        {"id": "s6", "name": "@Trade@", "replacements": {"Trade": "Physician"}, "calc": {"level": 14.5}},
        {"id": "s7", "name": "Streetwise"},
    ]
    levels = gcs.read(character(skills=skills)).levels
    assert levels == (("IQ", 12), ("Tactics", 13), ("Physician", 14), ("Streetwise", None))


def test_a_byte_order_mark_makes_no_difference():
    assert gcs.read(b"\xef\xbb\xbf" + character()) == gcs.read(character())


def test_a_name_is_cleaned_and_cut_to_fit():
    assert gcs.read(character(profile={"name": "\x02@1\x03\n" + "a" * 99})).name == "@1 " + "a" * 56 + "…"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (character(version=1), "save it again"),
        (character(version=2, attributes=[{"attr_id": "iq", "adj": 2}]), "no computed levels"),
        (character(attributes=[{"attr_id": "iq", "calc": {"value": float("nan")}}]), "no computed levels"),
        (character(version=6), "versions 2 to 5, and this one is version “6”"),
        (character(version=None), "has no version number"),
        (character(type="template"), "not a template"),
        (b'{"version": 5, "rows": []}', "not a GCS character"),
        (character()[:-9], "cut short"),
        (b"<character/>", "not JSON"),
        (b"", "not a GCS character"),
        (b'{"version": ' + b"9" * 5000 + b"}", "not a GCS character"),
        (b"[" * 2**20, "nested too deeply"),
        (b'{"children":' * 2**16, "nested too deeply"),
        (character(skills=json.loads('[{"children":' * 40 + "[]" + "}]" * 40)), "nested too deeply"),
        (character(skills=[{}] * 10_001), "more than 10,000 skills"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_cause(content, cause):
    assert cause in refusal(content)


KEYS = ["type", "id", "name", "attr_id", "calc", "value", "level", "children", "replacements"]
LEAVES = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(["iq", "skill", "@id@"])
JSON = st.recursive(LEAVES, lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(KEYS), inner), max_leaves=9)
ROW = st.fixed_dictionaries(
    {"calc": st.dictionaries(st.sampled_from(["value", "level"]), LEAVES)},
    optional={key: JSON for key in KEYS if key != "calc"},
)
PARTS = st.dictionaries(
    st.sampled_from(["type", "version", "profile", "attributes", "skills"]), JSON | st.lists(ROW, max_size=3)
)


@given(st.binary() | PARTS.map(lambda parts: character(**parts)))
def test_nothing_but_a_refusal_is_raised(content):
    with suppress(Refusal):
        found = gcs.read(content)
        assert len(found.name) <= 60
        assert any(level is not None for _, level in found.levels)
