"""The roles that can be hired, by the names that people type."""

from collections.abc import Iterator

from bot.rules.game import Game
from bot.rules.names import Suggestion, hint, match_short
from bot.rules.text import dotted, quoted
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.troop_types import Troops


def roles(game: Game) -> Iterator[Suggestion]:
    troops = game.rules(Troops)
    for role, troop in troops.types.items():
        yield Suggestion(
            role, dotted(f"TS {troop.ts}", *troop.classes, f"about {coins(troop.wage + troop.upkeep)} an uke")
        )
    for role, hireling in troops.hirelings.items():
        yield Suggestion(role, dotted("non-combat", f"{coins(hireling.wage)} an uke"))


def known_role(game: Game, typed: str) -> str | None:
    troops = game.rules(Troops)
    return match_short(typed, [*troops.types, *troops.hirelings], troops.short_forms)


def unknown_role(game: Game, typed: str) -> str:
    return f"The tables have no role called {quoted(typed)}. {hint(typed, [role.value for role in roles(game)])}"
