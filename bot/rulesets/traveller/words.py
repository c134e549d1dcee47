"""How Traveller's cards say money and numbers of people."""

from collections.abc import Sequence

from bot.rules.text import abridged, bold, counted, signed
from bot.rulesets.traveller.records import Recruit

NAMED = 12  # a longer list of recruits is only counted


def cr(amount: int) -> str:
    return f"Cr. {amount:,}"


def plural(role: str) -> str:
    if role.endswith("man") and not role.lower().endswith(("human", "shaman")):
        return f"{role[:-3]}men"
    return role if role.endswith("s") else f"{role}s"


def some(count: int, role: str) -> str:
    return counted(count, role, plural(role))


def group(rank: str, role: str, count: int) -> str:
    return bold(f"{rank} {role}") + (f" ×{count:,}" if count > 1 else "")


def offered(percent: int) -> str:
    return f"Pay {signed(percent)}%" if percent else ""


def headcount(recruits: Sequence[Recruit]) -> str:
    """One recruit's name, or else "3 Riflemen" or "40 recruits"."""
    if len(recruits) == 1:
        return recruits[0].name
    roles = {recruit.role for recruit in recruits}
    return some(len(recruits), roles.pop() if len(roles) == 1 else "recruit")


def names(recruits: Sequence[Recruit]) -> str:
    return abridged([recruit.name for recruit in recruits], NAMED)
