"""The buttons under "Did you mean": each takes the same action again, with a name that exists."""

from bot.rules.action import Call
from bot.rules.names import UnknownName
from bot.rules.report import Choice, Refusal


def corrections(refusal: Refusal, call: Call) -> tuple[Choice, ...]:
    """Offer the refused call again with each name that may have been meant. A call that holds a file gets none."""
    if not isinstance(refusal, UnknownName) or not all(map(_fits_a_button, call.args.values())):
        return ()
    mistyped = [name for name, value in call.args.items() if value == refusal.typed]
    if len(mistyped) != 1:
        return ()
    return tuple(
        Choice(label=f"I meant {name}", call=call.but(args=call.args | {mistyped[0]: name})) for name in refusal.meant
    )


def _fits_a_button(value: object) -> bool:
    if isinstance(value, dict):
        return all(map(_fits_a_button, value.values()))
    return isinstance(value, str | int | None)
