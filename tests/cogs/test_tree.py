import json
import re
from pathlib import Path

from discord import app_commands

from scripts import interface, reference
from tests.wire.stand_in import size

ROOT = Path(__file__).parents[2]


def walk(node):
    yield node
    for option in node.get("options", ()):
        yield from walk(option)


async def test_the_tree_holds_discords_limits(table):
    tree = table.env.bot.tree
    assert len(tree.get_commands()) <= 100
    for top in (command.to_dict(tree) for command in tree.get_commands()):
        assert size(top) <= 8000
        for node in walk(top):
            assert re.fullmatch(r"[a-z_]{1,32}", node["name"])
            # The library fills a missing description with an ellipsis, and ends a long one with it.
            assert len(node["description"]) <= 100 and not node["description"].endswith("…"), node
            assert len(node.get("options", ())) <= 25 and len(node.get("choices", ())) <= 25
            required = [bool(option.get("required")) for option in node.get("options", ())]
            assert required == sorted(required, reverse=True)


async def test_every_command_that_a_card_links_exists(table):
    commands = {c.qualified_name for c in table.env.bot.tree.walk_commands() if isinstance(c, app_commands.Command)}
    sources = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "bot").rglob("*.py"))
    linked = set(re.findall(r"""\bcommand\(["']([a-z ]+)["']\)""", sources))
    assert len(linked) > 30 and linked <= commands


async def test_the_command_reference_is_current(table):
    written = reference.PAGE.read_text(encoding="utf-8")
    assert written == reference.page(table.env.bot.tree.walk_commands()), "run: python -m scripts.reference"


async def test_nothing_that_was_released_is_lost(table):
    released, current = (
        json.loads(interface.RELEASED.read_text()),
        interface.interface(table.env.bot.tree.walk_commands()),
    )
    assert interface.breaks(released, current) == []
    assert released == current, "run: python -m scripts.interface"


def test_a_command_may_not_go_lose_an_option_or_need_a_new_one():
    released = {"/roll": ["dice:string"], "/log": ["search:string?"], "/map": []}
    current = {"/roll": ["dice:string?", "label:string?"], "/log": ["words:string"]}
    assert interface.breaks(released, current) == [
        "/log has lost search:string?",
        "/log now needs words:string",
        "/map is gone",
    ]
