import json
from typing import Any
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.formats import long_json
from bot.rules.ruleset import rulesets
from tests.archives import unpack
from tests.formats.test_export import KEPT

texts = st.text('"\\,:[]{} a😀', max_size=6)
values = st.recursive(
    st.none() | st.booleans() | st.integers(-9, 999) | texts,
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(texts, inner, max_size=5),
    max_leaves=25,
)


def in_pieces(annotation, text, piece=90):
    with patch.object(long_json, "PIECE", piece):
        long_json.check_shape(text)
        assert b"".join(long_json.stretches(text)) == text
        return long_json.build(annotation, long_json.parse(text))


@given(st.lists(values, min_size=3), st.sampled_from([None, 1]))
@settings(max_examples=20)
def test_any_value_reads_the_same_in_pieces(value, indent):
    assert in_pieces(Any, json.dumps(value, indent=indent).encode()) == value


@given(st.lists(values, min_size=5), st.data())
@settings(max_examples=20)
def test_a_damaged_text_is_refused_if_a_whole_parse_refuses_it(value, data):
    text = json.dumps(value).encode()
    at = data.draw(st.integers(0, len(text) - 1))
    damaged = text[:at] + data.draw(st.sampled_from([b"", b",", b"]", b"{", b'"', b":"])) + text[at + 1 :]
    try:
        json.loads(damaged)
    except ValueError:
        with pytest.raises(ValueError):
            in_pieces(Any, damaged)


@pytest.mark.parametrize("game", KEPT)
def test_every_kept_record_reads_the_same_in_pieces(game):
    header, *lines = unpack(KEPT[game])
    for line in lines:
        if line["type"] == "record":
            kind, text = rulesets()[header["ruleset"]].record_class(line["kind"]), json.dumps(line["body"]).encode()
            assert in_pieces(kind, text, piece=40) == kind.model_validate_json(text)
