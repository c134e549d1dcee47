"""How Traveller's cards write money, DMs and numbers of people."""

from collections.abc import Sequence

from bot.rules.text import NO_BREAK, abridged, bold, counted, plural, signed
from bot.rulesets.traveller.records import Recruit

NAMED = 12  # a longer list of recruits is only counted
REMEMBERED = 4  # the same limit, in the chronicle


def cr(amount: int) -> str:
    return f"Cr.{NO_BREAK}{amount:,}"


def as_dm(modifier: int) -> str:
    return f"DM{NO_BREAK}{signed(modifier)}"


def some(count: int, role: str) -> str:
    return counted(count, role, plural(role))


def group(rank: str, role: str, count: int) -> str:
    return bold(f"{rank} {role}") + (f" ×{count:,}" if count > 1 else "")


def as_world_dm(dm: int | None) -> str:
    return "no recruits" if dm is None else as_dm(dm)


def offered(percent: int) -> str:
    return f"Pay{NO_BREAK}{signed(percent)}%" if percent else ""


def headcount(recruits: Sequence[Recruit]) -> str:
    """One recruit's name, or else "3 Riflemen" or "40 recruits"."""
    if len(recruits) == 1:
        return recruits[0].name
    roles = {recruit.role for recruit in recruits}
    return some(len(recruits), roles.pop() if len(roles) == 1 else "recruit")


def names(recruits: Sequence[Recruit]) -> str:
    return abridged([recruit.name for recruit in recruits], NAMED)


def called(recruits: Sequence[Recruit]) -> str:
    """Name recruits for the chronicle: one by rank, name and type, a few by name, and more by their number."""
    if len(recruits) == 1:
        return f"{recruits[0].rank} {recruits[0].name} ({recruits[0].role})"
    return headcount(recruits) + (f" ({names(recruits)})" if len(recruits) <= REMEMBERED else "")
