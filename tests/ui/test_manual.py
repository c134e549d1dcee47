import re
from pathlib import Path

import pytest

from bot.client import create_bot
from bot.ui.manual import Operator

README = Path(__file__).parents[2] / "README.md"


async def test_about_gives_the_readmes_credit(table):
    card = await table.player("help", topic="about")
    credit = " ".join(README.read_text(encoding="utf-8").partition("## Credit and licence")[2].split())
    names = re.findall(r"(?<![.:] )(?<!- )\b[A-Z][a-z]+(?: [A-Z][a-z]+)*", credit)
    assert len(names) > 10 and [name for name in names if name not in card] == []
    assert "Whoever runs" not in card


async def test_help_shows_whoever_runs_the_bot(table):
    await table.env.bot.close()
    operator = Operator("*gm*@example.org", "https://example.org/privacy_(en)")
    await table.env.restart_bot(create_bot(table.home, operator=operator))
    for options in ({}, {"topic": "privacy"}, {"topic": "about"}):
        card = await table.player("help", **options)
        assert "Contact: *gm*@example.org" in card
        assert "[Privacy policy](https://example.org/privacy_%28en%29)" in card.raw


@pytest.mark.parametrize(("ruleset", "listed"), [("middenhjem", True), ("traveller", False)])
async def test_the_living_world_is_in_the_help_of_its_own_game_alone(table, ruleset, listed):
    await table.gm("campaign start", ruleset=ruleset)
    assert ("/campaign world" in await table.gm.pages(await table.gm("help", topic="campaign"))) == listed


async def test_the_first_page_leads_to_stories_deeds_allies_and_the_saga(table):
    card = await table.player("help")
    for name in ("gm story", "chronicle", "battle deed", "company ally", "campaign world", "standings"):
        assert f"/{name}" in card
