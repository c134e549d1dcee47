"""A GM hands out the spoils of a battle."""

from collections.abc import Iterator

from bot.actions import company_notes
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
from bot.rulesets.middenhjem.battle.steps.sides import battle_numbered, winnings
from bot.rulesets.middenhjem.records.battle import Battle
from bot.rulesets.middenhjem.records.company import Company


def buttons(battle: Battle) -> Iterator[Choice]:
    """The button that hands out spoils to the side that won, if it has a company."""
    for side, own in enumerate(battle.sides):
        if own.company and battle.result(side) == "won":
            yield offer("Spoils…", hand_out, battle.id, own.company, ANSWER)


@action(
    "battle.spoils",
    Access.GM,
    form=(Box("coin", "Coin", required=False), Box("loot", "Loot, in a line", required=False)),
)
def hand_out(game: Game, battle: int, company: int, coin: str = "", loot: str = "") -> Report:
    """Split coin among the side's companies. Loot cannot be split, so it goes to the one that was engaged."""
    found, own = battle_numbered(game, battle), find_company(game, company)
    amount, loot = fields.number("Coin", 0, limits.MONEY).read(coin or "0"), as_note(loot).rstrip(".")
    if not amount and not loot:
        raise Refusal("Give some coin, a line of loot, or both.")
    side, called = found.side_of(own.id), names(game, found)
    foe, shares = called[1 - side], winnings(game, found.sides[side], amount)
    for one, share in shares.items():
        game.book(one, share, f"Spoils from {foe}", kind=LedgerKind.INCOME)
        if spoils := _in_words(game, share, loot if one == own.id else ""):
            game.tell(EARNED, one, f"spoils from {foe}: {spoils}.", Weight.DEED)
    lines = [treasury_line(game, own.id)]
    if len(shares) > 1:
        lines = ["The coin is split by the TS that each company brought."]
        lines += (f"{bold(game.get(Company, one).name)} {game.money(share)}" for one, share in shares.items())
    return report(
        f"Spoils for {called[side]}",
        f"From {foe}: {_in_words(game, amount, loot)}.",
        *(lines if amount else []),
        _note_loot(game, own.id, f"Loot from {foe}: {loot}") if loot else None,
        tone=Tone.GOOD,
    )


def _note_loot(game: Game, company_id: int, line: str) -> str:
    company = game.get(Company, company_id)
    if company_notes.append(game, company, line):
        return f"The loot is in the notes of {company.name}."
    return f"The notes of {company.name} are full, so only the chronicle has the loot."


def _in_words(game: Game, coin: int, loot: str) -> str:
    return listed(filter(None, (bold(game.money(coin)) if coin else "", loot)))
