"""The answer to a button that was posted by an earlier release, and whose action has gone or changed since."""

from bot.actions.inbox import inbox_button
from bot.rules.action import action
from bot.rules.game import Game
from bot.rules.report import Report, Tone, view


@action("button.outdated", anywhere=True)
def outdated(game: Game) -> Report:
    return view(
        "That button is out of date",
        "Sellsword has been upgraded since its card was posted. Nothing was changed.",
        "The inbox has today's buttons for all that waits on you." if game.id else None,
        tone=Tone.WARNING,
        choices=[inbox_button() if game.id else None],
    )
