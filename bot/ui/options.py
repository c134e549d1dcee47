"""Slash command options that suggest names as the user types."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

import discord
from discord import app_commands

from bot.actions import access, mercs
from bot.rules.fields import Field
from bot.rules.game import Game
from bot.rules.names import Suggestion, match, near
from bot.rules.text import clean, dotted, fold, fold_name, plain
from bot.ui.interactions import failure_report, origin_of, runner_of
from bot.ui.markup import fit

GM_PREFIX = "GM: "
"""Opens the description of a GM's command. Discord cannot hide those from players, so it says so."""

SHOWN = 25


def is_for_gms(command: app_commands.Command[Any, ..., Any]) -> bool:
    return command.description.startswith(GM_PREFIX)


def ruleset_of_command(command: app_commands.Command[Any, ..., Any]) -> str | None:
    """A cog that serves one ruleset names it in its attribute `ruleset`; a single command, in its extras."""
    return command.extras.get("ruleset") or getattr(command.binding, "ruleset", None)


def best_matches(typed: str, suggestions: Iterable[Suggestion]) -> list[Suggestion]:
    """An exact name, then those that begin with the text, then those that hold it; or else near ones."""
    wanted = fold(clean(typed))
    if not wanted:
        return list(islice(suggestions, SHOWN))
    everything = list(suggestions)
    found = [suggestion for suggestion in everything if wanted in fold_name(suggestion.value)]
    if not found:
        close = near(clean(typed), (suggestion.value for suggestion in everything))
        found = [suggestion for suggestion in everything if suggestion.value in close]
    found.sort(key=lambda s: (fold_name(s.value) != wanted, not fold_name(s.value).startswith(wanted)))
    return found[:SHOWN]


class Suggested(app_commands.Transformer):
    """A text option whose suggestions come from the caller's campaign. The action checks the text again."""

    cast: type[str | int] = str

    def __init__(
        self, source: Callable[[Game], Iterable[Suggestion]] = lambda game: (), *, anywhere: bool = False
    ) -> None:
        self._source = source
        self._anywhere = anywhere

    async def transform(self, interaction: discord.Interaction, value: Any, /) -> Any:
        return value

    async def suggestions(self, interaction: discord.Interaction, game: Game) -> Iterable[Suggestion]:
        return self._source(game)

    async def autocomplete(
        self, interaction: discord.Interaction, value: int | float | str, /
    ) -> list[app_commands.Choice[int | float | str]]:
        # The library runs no check for autocomplete, and hides its errors from the tree's handler.
        try:
            game, command = await runner_of(interaction).look(origin_of(interaction)), interaction.command
            assert isinstance(command, app_commands.Command)
            allowed = (game.gm or not is_for_gms(command)) and ruleset_of_command(command) in (
                None,
                game.ruleset.key,
            )
            if not (allowed if game.id else self._anywhere):
                return []
            found = best_matches(str(value), await self.suggestions(interaction, game))
            return [app_commands.Choice(name=fit(plain(dotted(*s)), 100), value=self.cast(s.value)) for s in found]
        except Exception as error:
            failure_report(error)
            return []


class SuggestedNumber(Suggested):
    cast = int

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.integer


class FieldNames(Suggested):
    def __init__(self, fields: Callable[[Game], Iterable[Field]]) -> None:
        super().__init__(lambda game: (Suggestion(field.name) for field in fields(game)))


class FieldValues(Suggested):
    """The values of a field: the one of this name, or the one chosen in the option of this name."""

    def __init__(self, fields: Callable[[Game], Iterable[Field]], name: str) -> None:
        super().__init__()
        self._fields = fields
        self._name = name

    async def suggestions(self, interaction: discord.Interaction, game: Game) -> Iterable[Suggestion]:
        fields = {field.name: field for field in self._fields(game)}
        chosen = match(self._name, fields) or match(str(getattr(interaction.namespace, self._name, "")), fields)
        return map(Suggestion, fields[chosen].options if chosen else ())


MercName = app_commands.Transform[str, Suggested(access.merc_names)]
CompanyName = app_commands.Transform[str, Suggested(access.company_names)]
AnyCompany = app_commands.Transform[str, Suggested(access.every_company_name)]
SettlementName = app_commands.Transform[str, Suggested(access.settlement_names)]
RoleName = app_commands.Transform[str, Suggested(mercs.role_names)]
