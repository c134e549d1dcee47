"""The engine, with no Discord, no SQL, no clock and no global random state. This file finds the games."""

import importlib
import pkgutil
from collections.abc import Mapping
from functools import cache
from typing import Any


def ruleset_of(module: str) -> str | None:
    """The ruleset that owns what a module defines, or None where it is shared."""
    match module.split("."):
        case ["bot", "rulesets", folder, *_]:
            return folder
    return None


@cache
def load_rulesets() -> Mapping[str, Any]:
    """Import every ruleset, which registers its records, chapters and actions, and return them by key."""
    found = {}
    for package in map(importlib.import_module, ("bot.actions", "bot.rulesets")):
        for listed in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            module, key = importlib.import_module(listed.name), ruleset_of(listed.name)
            if listed.name == f"{package.__name__}.{key}.ruleset":
                if key != module.RULESET.key:
                    raise ValueError(f"the ruleset in {listed.name} must have the key {key}")
                found[module.RULESET.key] = module.RULESET
    return found


def register(known: Mapping[str | None, dict[str, Any]], name: str, new: type) -> None:
    """File a kind of record or a chapter under its ruleset. It may extend another, and replace none."""
    ruleset = ruleset_of(new.__module__)
    clash = known[ruleset].get(name) or known[None].get(name)
    if clash and not (ruleset and issubclass(new, clash)):
        raise ValueError(f"{clash.__module__}.{clash.__name__} and {new.__module__}.{new.__name__} are both {name!r}")
    known[ruleset][name] = new
