import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.rules.report import Reader, view
from bot.rules.text import bold, clean
from bot.ui import cards
from bot.ui.markup import markdown

NASTY = "@everyone <@1> [a](http://x.yz) **b** `c` <t:1> ||d|| _e_"


async def test_a_roster_of_500_with_the_longest_names_pages_whole(ravens):
    name = "*_😀" * 20
    await ravens.gm("gm enlist", company="The Ravens", role="Heavy Cavalry", name=name, count=500)
    card = await ravens.player("roster")
    text = await ravens.player.pages(card)
    assert all(text.count(f"{name} #{number} ") == 1 for number in range(1, 501))


async def test_a_name_full_of_markup_shows_as_typed_and_pings_nobody(table):
    await table.gm("campaign start")
    await table.player("company found", name=NASTY)
    card = await table.gm("gm enlist", company=NASTY, role="scout", name=NASTY, count=2)
    assert NASTY in card.title and f"{NASTY} and {NASTY}" in card
    assert r"\@everyone \<@1> \[a\](http\://x.yz) \*\*b\*\* \`c\` \<t:1> \|\|d\|\| \_e\_" in card.raw
    sent = table.env.http_requests[-1].json["data"]
    assert not sent.get("content")
    assert not any(sent["allowed_mentions"].get(kind) for kind in ("parse", "users", "roles"))


async def test_typed_control_characters_cannot_forge_a_mark(ravens):
    card = await ravens.player("company spend", amount=1, note="\x02@123\x03")
    assert "<@123>" not in card.raw


@pytest.mark.parametrize("line", ["# big", "-# small", "- item", "1. item", "> quote"])
def test_a_line_cannot_open_a_block(line):
    assert MarkdownIt().render(markdown(line, {})) == f"<p>{line.replace('>', '&gt;')}</p>\n"


@given(st.text("*_~`|[]()<>@#:/\\!. -ab1", min_size=1).map(clean).filter(bool))
def test_no_typed_text_becomes_markup(typed):
    [inline] = MarkdownIt().parseInline(markdown(f"{bold('Name')} {typed}", {}))
    *name, rest = (token for token in inline.children if token.type != "text" or token.content)
    assert [token.type for token in name] == ["strong_open", "text", "strong_close"]
    assert (rest.type, rest.content) == ("text", f" {typed}")


def test_one_page_of_a_long_report_renders_only_the_pages_near_it(monkeypatch):
    rendered = []
    monkeypatch.setattr(cards, "markdown", lambda text, ids: rendered.append(text) or text)
    long = view("Long", *(f"Line {number}" for number in range(30_000)))
    embed = cards.Renderer().card(long, Reader(), page=2).embed
    assert embed.description.splitlines() == [f"Line {number}" for number in range(60, 90)]
    assert embed.footer.text == "page 3 of about 1,000"
    assert len(rendered) < 1000
    assert cards.Renderer().card(long, Reader(), page=999).embed.footer.text == "page 1000 of 1000"


async def test_a_mention_has_the_name_on_the_sheet_beside_it(ravens):
    sheet = {"version": 5, "profile": {"name": "*Runa*"}, "attributes": [{"attr_id": "iq", "calc": {"value": 12}}]}
    await ravens.player("sheet import", file=("runa.gcs", json.dumps(sheet).encode()))
    named = f"<@{ravens.player.id}> (*Runa*)"
    assert f"Led by {named}" in await ravens.player("company show")
    assert named in await ravens.rival.refused("company switch", company="The Ravens")
    await ravens.player("roll", dice="1d", channel=ravens.guild.create_text_channel("chat"))
    assert named in ravens.posted()[-1] and r"(\*Runa\*)" in ravens.posted()[-1].raw
    assert f"<@{ravens.gm.id}> (" not in await ravens.gm("campaign show")
