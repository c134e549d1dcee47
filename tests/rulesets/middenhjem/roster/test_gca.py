from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.report import Refusal
from bot.rulesets.middenhjem.roster.character_files import read

SIGRID = """<?xml version="1.0" encoding="utf-8"?>
<gca5 xmlns="gca5"><character>
  <author><name>GCA</name></author>
  <name>Sigrid &amp; Ås</name>
  <traits>
    <attributes>
      <trait><name>ST</name><score>9</score></trait>
      <trait><name>IQ</name><level>3</level><score>13</score></trait>
    </attributes>
    <advantages><trait><name>Leadership</name><level>2</level></trait></advantages>
    <skills>
      <trait><name>Surgery</name><level>11</level><modifiers><modifier><name>X</name></modifier></modifiers></trait>
      <trait><name>Tactics</name></trait>
    </skills>
  </traits>
</character></gca5>"""


@pytest.mark.parametrize(
    "content",
    [
        SIGRID.encode(),
        SIGRID.replace("\n", "\r\n").encode("utf-8-sig"),
        SIGRID.replace("utf-8", "utf-16").encode("utf-16"),
        SIGRID.replace("<traits>", f"<portrait>{'A' * 2**20}</portrait><traits>").encode(),
    ],
    ids=range(4),
)
def test_the_name_the_score_of_iq_and_the_levels_of_skills_are_read(content):
    character = read(content)
    assert character.name == "Sigrid & Ås"
    assert character.levels == (("IQ", 13), ("Surgery", 11), ("Tactics", None))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SIGRID[:-30], "cut short"),
        (SIGRID.replace("utf-8", "runic"), "not sound XML"),
        (SIGRID.replace("<gca5", '<!DOCTYPE gca5 [<!ENTITY a "b">]><gca5'), "XML entities"),
        (SIGRID.replace("<traits>", "<a>" * 100), "nested too deeply"),
        (SIGRID.replace("<traits>", f"<traits a='{'b' * 2**17}'>"), "far more"),
        (SIGRID.replace("</gca5>", "<character/></gca5>"), "2 characters"),
        ("<gca5><character/></gca5>", "no computed levels"),
        ('<?xml version="1.0"?><character version="2"/>', "old GCS"),
        ("[" + "[[]]," * 30_000 + "0]", "far more than a GCS character"),
        ("%PDF-1.4", "seems to be a PDF. Attach the character's own file"),
        ("[Author]\nName=Sigrid", "GCA 4"),
    ],
    ids=lambda value: value if len(value) < 60 else "",
)
def test_a_refusal_names_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text.encode())


@given(st.integers(0, len(SIGRID)), st.integers(0, 30), st.binary(max_size=4))
def test_a_damaged_file_raises_nothing_but_a_refusal(start, length, scrap):
    content = SIGRID.encode()
    with suppress(Refusal):
        assert read(content[:start] + scrap + content[start + length :]).levels
