"""The rules core: no Discord, no SQL, no clock and no global random state.

Modules here are shared by all games. Each subpackage is one ruleset.
"""


def ruleset_of(module: str) -> str | None:
    """The ruleset that owns what a module defines, or None where it is shared."""
    folder, nested, _ = module.removeprefix(f"{__name__}.").partition(".")
    return folder if nested and module.startswith(__name__) else None
