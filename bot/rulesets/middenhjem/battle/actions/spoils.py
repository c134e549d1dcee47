"""A GM hands out the spoils of a battle."""

from collections.abc import Iterator

from bot.actions.access import find_company
from bot.actions.ledger import treasury_line
from bot.rules import fields, limits
from bot.rules.action import ANSWER, Access, Box, action
from bot.rules.events import EARNED, Weight
from bot.rules.game import Game
from bot.rules.names import as_note
from bot.rules.records import LedgerKind
from bot.rules.report import Choice, Refusal, Report, Tone, offer, report
from bot.rules.text import bold, listed
from bot.rulesets.middenhjem.battle.field.line import names
from bot.rulesets.middenhjem.battle.steps.sides import battle_numbered
from bot.rulesets.middenhjem.records.battle import Battle


def buttons(battle: Battle) -> Iterator[Choice]:
    """For the company that won, if one did."""
    for side, own in enumerate(battle.sides):
        if own.company and battle.result(side) == "won":
            yield offer("Spoils…", hand_out, battle.id, own.company, ANSWER)


@action(
    "battle.spoils",
    Access.GM,
    form=(Box("coin", "Coin", required=False), Box("loot", "Loot, in a line", required=False)),
)
def hand_out(game: Game, battle: int, company: int, coin: str = "", loot: str = "") -> Report:
    found, own = battle_numbered(game, battle), find_company(game, company)
    amount, loot = fields.number("Coin", 0, limits.MONEY).read(coin or "0"), as_note(loot).rstrip(".")
    if not amount and not loot:
        raise Refusal("Give some coin, a line of loot, or both.")
    foe = names(game, found)[1 - found.side_of(own.id)]
    game.book(own.id, amount, f"Spoils from {foe}", kind=LedgerKind.INCOME)
    spoils = listed(filter(None, (bold(game.money(amount)) if amount else "", loot)))
    game.tell(EARNED, own.id, f"spoils from {foe}: {spoils}.", Weight.DEED)
    return report(
        f"Spoils for {own.name}",
        f"From {foe}: {spoils}.",
        treasury_line(game, own.id) if amount else None,
        tone=Tone.GOOD,
    )
