"""Slash command options that suggest names as the user types."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.actions import access, mercs
from bot.rules.fields import Field
from bot.rules.game import Game
from bot.rules.names import Suggestion, match, near
from bot.rules.report import Refusal
from bot.rules.text import clean, dotted, fold, fold_name
from bot.store.threads import in_thread
from bot.ui.interactions import failure_report, origin_of, responder_of, runner_of
from bot.ui.markup import fit, unmarked

T = TypeVar("T")

GM_PREFIX = "GM: "
"""Opens the description of a GM's command. Discord cannot hide those from players, so it says so."""

SHOWN = 25

_BEFORE_A_HINT = " · "
_FEW_RECORDS = 200  # among so few, to choose suggestions takes less time than to hand that to a thread


def is_for_gms(command: app_commands.Command[Any, ..., Any]) -> bool:
    return command.description.startswith(GM_PREFIX)


def ruleset_of_command(command: app_commands.Command[Any, ..., Any]) -> str | None:
    """Find the ruleset that a command is for, in its extras or in its cog's attribute `ruleset`."""
    return command.extras.get("ruleset") or getattr(command.binding, "ruleset", None)


def best_matches(typed: str, suggestions: Iterable[Suggestion]) -> list[Suggestion]:
    """Rank suggestions: an exact name, those that begin with the text, those that hold it, or else near ones."""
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


def _value_of(label: str, suggestions: Iterable[Suggestion]) -> str:
    """Find the suggestion's value that a label begins with. Its hint may be out of date, or another reader's."""
    values = {suggestion.value.casefold() for suggestion in suggestions}
    start = label
    while start and start.casefold() not in values:
        start = start.rpartition(_BEFORE_A_HINT)[0]
    return start or label


class Suggested(app_commands.Transformer):
    """A text option whose suggestions come from the caller's campaign. The action checks the text again."""

    cast: type[str | int] = str

    def __init__(
        self, source: Callable[[Game], Iterable[Suggestion]] = lambda game: (), *, anywhere: bool = False
    ) -> None:
        self._source = source
        self._anywhere = anywhere

    async def transform(self, interaction: discord.Interaction, value: Any, /) -> Any:
        """Turn a suggestion's label back into its value. A client sends one after a paste or a change of channel."""
        if not isinstance(value, str) or _BEFORE_A_HINT not in value:
            return value
        responder_of(interaction)  # the campaign may take a while to load
        try:
            return await self._choose(interaction, partial(_value_of, value))
        except Refusal:  # the action will give it again
            return value

    async def suggestions(self, interaction: discord.Interaction, game: Game) -> Iterable[Suggestion]:
        def lazily() -> Iterator[Suggestion]:  # so that the work is done wherever they are read
            yield from self._source(game)

        return lazily()

    async def autocomplete(
        self, interaction: discord.Interaction, value: int | float | str, /
    ) -> list[app_commands.Choice[int | float | str]]:
        # The library hides its errors from the tree's handler.
        try:
            found = await self._choose(interaction, partial(best_matches, str(value)))
            return [app_commands.Choice(name=fit(unmarked(dotted(*s)), 100), value=self.cast(s.value)) for s in found]
        except Exception as error:
            failure_report(error)
            return []

    async def _choose(self, interaction: discord.Interaction, choose: Callable[[Iterable[Suggestion]], T]) -> T:
        """Choose among the suggestions that the caller may see. The library runs no check for autocomplete."""
        runner, origin, command = runner_of(interaction), origin_of(interaction), interaction.command
        assert isinstance(command, app_commands.Command)
        game = await runner.look(origin)
        allowed = (game.gm or not is_for_gms(command)) and ruleset_of_command(command) in (None, game.ruleset.key)
        if not (allowed if game.id else self._anywhere):
            return choose(())
        with _without_hints(interaction.namespace):
            suggestions = await self.suggestions(interaction, game)
        if sum(map(len, game.finish().records.values())) <= _FEW_RECORDS:
            return choose(suggestions)
        async with runner.suggestions.of(origin.guild):
            return await in_thread(choose, suggestions)


@contextmanager
def _without_hints(namespace: app_commands.Namespace) -> Iterator[None]:
    """Strip the hints from the other options, since suggestions can depend on one that holds a label."""
    typed = {name: value for name, value in namespace if isinstance(value, str)}
    vars(namespace).update({name: value.partition(_BEFORE_A_HINT)[0] for name, value in typed.items()})
    try:
        yield
    finally:
        vars(namespace).update(typed)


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
