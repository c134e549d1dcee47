"""The engine, with no Discord, no SQL, no clock and no global random state."""

from functools import cache
from pathlib import Path

RULESETS = "bot.rulesets"


@cache
def ruleset_of(module: str) -> str | None:
    """The ruleset that owns what a module defines, or None where it is shared."""
    package, _, rest = module.partition(".")[2].partition(".")
    folder = rest.partition(".")[0]
    if not module.startswith("bot.") or not folder:
        return None
    if f"bot.{package}" == RULESETS:
        return folder
    # Release 0.1.0 had rulesets here, and those that were written for it may stay.
    return folder if package == "rules" and any(Path(p, folder, "ruleset.py").exists() for p in __path__) else None
