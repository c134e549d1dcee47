"""What it costs to keep mercenaries for another adventure. Whoever begins it, every Warrior pays."""

from bot.rules.game import Game
from bot.rules.report import Part, part
from bot.rules.text import bold, dotted
from bot.rulesets.whq import party
from bot.rulesets.whq.profiles import profile_of
from bot.rulesets.whq.records import Merc, Party
from bot.rulesets.whq.world import in_gold


def fee(game: Game, merc: Merc) -> int:
    """What the next adventure costs. One that is under way has been paid for."""
    return profile_of(game, merc.role).gold if game.one(Party).quest or not merc.paid else 0


def dues(game: Game, warrior_id: int) -> int:
    return sum(fee(game, merc) + merc.arrears for merc in party.followers(game, warrior_id))


def notice(game: Game) -> Part:
    """For the public cards between two adventures."""
    lines = [
        dotted(
            f"{bold(warrior.name)} {in_gold(owed)}",
            owed > warrior.treasury and f"⚠️ {in_gold(owed - warrior.treasury)} short",
        )
        for warrior in party.warriors(game)
        if (owed := dues(game, warrior.id))
    ]
    charged = "These are paid as soon as any player begins it. Lay off before then whom you will not keep."
    return part(*lines, charged if lines else None, heading="Fees for the next adventure")
