"""What it costs to keep mercenaries for another adventure. Whoever begins it, every Warrior pays."""

from bot.actions import spending
from bot.rules.game import Game
from bot.rules.report import Choice, Part, Report, part
from bot.rules.ruleset import Dues
from bot.rules.text import bold, dotted
from bot.rulesets.whq import party
from bot.rulesets.whq.profiles import profile_of
from bot.rulesets.whq.records import Merc, Party, Warrior
from bot.rulesets.whq.world import in_gold


def fee(game: Game, merc: Merc) -> int:
    """The fee for a mercenary's next adventure. It is 0 if their hiring price has paid for it."""
    return profile_of(game, merc.role).gold if game.one(Party).quest or not merc.paid else 0


def dues(game: Game, warrior_id: int) -> int:
    """All that a Warrior pays as the next adventure begins: fees and arrears."""
    return sum(fee(game, merc) + merc.arrears for merc in party.followers(game, warrior_id))


def shortfall(game: Game, warrior_id: int, spending: int = 0) -> int:
    """What a Warrior's purse would lack for the next adventure, after spending this much."""
    return max(0, dues(game, warrior_id) + spending - game.get(Warrior, warrior_id).treasury)


def next_dues(game: Game, warrior: Warrior) -> Dues:
    owed = dues(game, warrior.id)
    text = f"The next adventure takes {in_gold(owed)} in fees"
    return Dues(owed, text, "It cannot begin until you find the gold or lay someone off.")


def ask_if_short(game: Game, warrior_id: int, price: int, question: str, yes: Choice) -> Report | None:
    """Ask before a payment that the purse can make, but that leaves it short of the next adventure's fees."""
    if price > game.get(Warrior, warrior_id).treasury:
        return None
    return spending.ask_if_short(game, warrior_id, lambda: game.book(warrior_id, -price, question), question, yes)


def notice(game: Game) -> Part:
    """List every Warrior's fees, for the public cards between two adventures."""
    lines = [
        dotted(
            f"{bold(warrior.name)} {in_gold(owed)}",
            owed > warrior.treasury and f"⚠️ {in_gold(owed - warrior.treasury)} short",
        )
        for warrior in party.warriors(game)
        if (owed := dues(game, warrior.id))
    ]
    charged = "These are paid as soon as any player begins it. To save a fee, lay the mercenary off before then."
    return part(*lines, charged if lines else None, heading="Fees for the next adventure")
