"""Code that was written against a release still imports."""

import importlib
import json
import re
from pathlib import Path
from types import ModuleType

import pytest

from bot.aliases import ALIASES

ROOT = Path(__file__).parents[2]
LISTS = sorted(Path(__file__).parent.glob("*/modules.json"))


@pytest.mark.parametrize("listing", LISTS, ids=lambda path: path.parent.name)
def test_every_released_module_has_its_public_names(listing):
    lost = [
        f"{path}.{name}"
        for path, names in json.loads(listing.read_text()).items()
        for module in [importlib.import_module(path)]
        for name in names
        if isinstance(getattr(module, name, module), ModuleType)
    ]
    assert lost == []


def test_an_old_path_gives_the_very_same_things():
    from bot.rules.middenhjem import jobs, pace
    from bot.rules.middenhjem.troops import Troops
    from bot.ui.desk import Desk

    from bot.rulesets.middenhjem import troop_types
    from bot.rulesets.middenhjem.jobs.search import search
    from bot.rulesets.middenhjem.records.places import Journey
    from bot.ui.transaction import Transaction

    assert (jobs.search, pace.Journey, Troops, Desk) == (search, Journey, troop_types.Troops, Transaction)
    assert "Journey" in pace.__all__
    with pytest.raises(ImportError):
        from bot.rules.middenhjem.pace import NeverThere  # noqa: F401


def test_sellsword_itself_uses_no_old_path():
    def exists(path):
        place = ROOT.joinpath(*path.split("."))
        return place.with_suffix(".py").exists() or (place / "__init__.py").exists()

    sources = [path for folder in ("bot", "cogs", "scripts", "benchmarks") for path in (ROOT / folder).rglob("*.py")]
    used = {found for path in sources for found in re.findall(r"from (bot[\w.]*) import", path.read_text("utf-8"))}
    assert {path for path in used & ALIASES.keys() if not exists(path)} == set()
