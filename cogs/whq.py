"""/whq: Warhammer Quest's Alehouse, dungeon, road and settlement."""

from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.rulesets.whq import dungeon, settlement_days, travel, world, wounds_and_gold
from bot.rulesets.whq.hiring import alehouse, potions
from bot.ui.interactions import run
from bot.ui.options import CompanyName, FieldValues, MercName, RoleName, SettlementName, Suggested

ItemName = Transform[str, Suggested(wounds_and_gold.item_names)]
Size = Transform[str, FieldValues(world.settlement_fields, "size")]
Land = Transform[str, FieldValues(world.settlement_fields, "land")]


class WarhammerQuest(commands.GroupCog, name="whq", description="Warhammer Quest: mercenaries above and below ground"):
    ruleset = "whq"

    @app_commands.command()
    async def alehouse(self, interaction: Interaction) -> None:
        """See who is for hire today."""
        await run(interaction, alehouse.alehouse)

    @app_commands.command()
    async def potion(
        self, interaction: Interaction, potion: potions.Potion, action: Literal["found", "drink", "sell"]
    ) -> None:
        """Record a Charisma or Love Potion, drink one or sell one.

        Args:
            potion: Which one
            action: What happens to it
        """
        await run(interaction, {"found": potions.find, "drink": potions.drink, "sell": potions.sell}[action], potion)

    @app_commands.command()
    async def adventure(
        self, interaction: Interaction, action: Literal["begin", "end"], name: str | None = None
    ) -> None:
        """Take the party into a dungeon, for which every Warrior pays their mercenaries, or out of it.

        Args:
            action: Which way
            name: What an adventure that begins is called
        """
        if action == "begin":
            await run(interaction, dungeon.begin, name)
        else:
            await run(interaction, dungeon.end)

    @app_commands.command()
    async def traps(self, interaction: Interaction, danger: dungeon.Danger = "trap") -> None:
        """Roll Detect Traps for the party's Scouts.

        Args:
            danger: What the Event holds; a trap if left out
        """
        await run(interaction, dungeon.traps, danger)

    @app_commands.command()
    async def restrain(self, interaction: Interaction, merc: MercName, modifier: int = 0) -> None:
        """Tell a mercenary not to charge the nearest monster.

        Args:
            merc: Who
            modifier: A bonus or penalty
        """
        await run(interaction, dungeon.restrain, merc, modifier)

    @app_commands.command()
    async def order(self, interaction: Interaction) -> None:
        """Settle the order in which the party's mercenaries move."""
        await run(interaction, dungeon.order)

    @app_commands.command()
    async def kill(self, interaction: Interaction, merc: MercName, gold: int, monster: str | None = None) -> None:
        """Add a slain monster's gold to a mercenary's own.

        Args:
            merc: Who slew it
            gold: Its gold value
            monster: What it was
        """
        await run(interaction, wounds_and_gold.kill, merc, gold, monster)

    @app_commands.command()
    async def wound(self, interaction: Interaction, merc: MercName, wounds: int, cause: str | None = None) -> None:
        """Take Wounds from a mercenary. One with none left is dead.

        Args:
            merc: Who
            wounds: How many, after Toughness and armour
            cause: What dealt them, for the chronicle if they kill
        """
        await run(interaction, wounds_and_gold.wound, merc, wounds, cause)

    @app_commands.command()
    async def heal(self, interaction: Interaction, merc: MercName, wounds: int | None = None) -> None:
        """Give a mercenary Wounds back.

        Args:
            merc: Who
            wounds: How many; all if left out
        """
        await run(interaction, wounds_and_gold.heal, merc, wounds)

    @app_commands.command()
    async def give(
        self,
        interaction: Interaction,
        merc: MercName,
        item: str | None = None,
        single_use: bool = False,
        gold: int | None = None,
    ) -> None:
        """Give a mercenary equipment, treasure or gold.

        Args:
            merc: Who
            item: What; several go between commas
            single_use: Whether it works only once
            gold: How much of the Warrior's gold
        """
        await run(interaction, wounds_and_gold.give, merc, item, single_use, gold)

    @app_commands.command()
    async def lose(self, interaction: Interaction, merc: MercName, item: ItemName) -> None:
        """Record that a mercenary's kit is broken, or that a gift or a mount is gone.

        Args:
            merc: Whose
            item: What
        """
        await run(interaction, wounds_and_gold.lose, merc, item)

    @app_commands.command()
    async def replace(self, interaction: Interaction, merc: MercName, item: ItemName, gold: int) -> None:
        """Pay to replace a piece of a mercenary's basic kit.

        Args:
            merc: Whose
            item: What
            gold: Its price in the game's shops
        """
        await run(interaction, wounds_and_gold.replace, merc, item, gold)

    @app_commands.command()
    async def reward(self, interaction: Interaction, gold: int, share: int = 0) -> None:
        """Book your Warrior's reward for an adventure.

        Args:
            gold: What the Warrior gets
            share: What the patron adds for each of your mercenaries
        """
        await run(interaction, wounds_and_gold.reward, gold, share)

    @app_commands.command()
    async def mount(self, interaction: Interaction, merc: MercName, gold: int) -> None:
        """Buy a mercenary an animal to ride.

        Args:
            merc: Who
            gold: Its price in the game's shops
        """
        await run(interaction, wounds_and_gold.mount, merc, gold)

    @app_commands.command()
    async def travel(
        self,
        interaction: Interaction,
        destination: SettlementName,
        transport: travel.Transport = "foot",
        days: int = 1,
        saved: int = 0,
        stragglers: travel.Stragglers | None = None,
        size: Size | None = None,
        land: Land | None = None,
        hostile: bool | None = None,
    ) -> None:
        """Take the party to a settlement, where rich mercenaries may retire.

        Args:
            destination: One on the map, or with a size a new one
            transport: How the Warriors go; on foot if left out
            days: How long it takes on foot; one day if left out
            saved: How many of those days the cart or the animals save
            stragglers: What to do about mercenaries who cannot keep up; it asks if left out
            size: For a new settlement: how large it is
            land: For a new settlement: the land that it lies in; the party's last if left out
            hostile: For a new settlement: whether nobody would retire there
        """
        chart = {"size": size, "land": land, "hostile": hostile}
        await run(interaction, travel.travel, destination, transport, days, saved, chart, stragglers)

    @app_commands.command()
    async def day(self, interaction: Interaction, days: int = 1) -> None:
        """Pass a day for the party: living expenses, and each mercenary's roll for a Settlement Event.

        Args:
            days: How many, or until the first Event; one if left out
        """
        await run(interaction, settlement_days.pass_days, days)

    @app_commands.command()
    async def cost(self, interaction: Interaction, merc: MercName, gold: int) -> None:
        """Pay for a mercenary's Settlement Event, from their gold and then the Warrior's.

        Args:
            merc: Whose Event it is
            gold: What it costs; negative for gold gained
        """
        await run(interaction, settlement_days.cost, merc, gold)

    @app_commands.command()
    async def jail(
        self, interaction: Interaction, merc: MercName, action: Literal["jailed", "released", "abandon"] = "jailed"
    ) -> None:
        """Record that a mercenary is jailed or released, or abandon a prisoner.

        Args:
            merc: Who
            action: What happens; jailed if left out
        """
        steps = {"jailed": settlement_days.jail, "released": settlement_days.free, "abandon": settlement_days.abandon}
        await run(interaction, steps[action], merc)

    @app_commands.command()
    async def betray(self, interaction: Interaction, merc: MercName) -> None:
        """Turn on your own mercenary, at a cost in Luck. It asks first.

        Args:
            merc: Who
        """
        await run(interaction, dungeon.betray, merc)

    @app_commands.command()
    async def pardon(
        self,
        interaction: Interaction,
        settlement: SettlementName | None = None,
        warrior: CompanyName | None = None,
        role: RoleName | None = None,
    ) -> None:
        """GM: lift a settlement's bans on hiring, and let back in whoever it threw out.

        Args:
            settlement: Which one; the party's if left out
            warrior: Only for this Warrior
            role: Only for this type of mercenary
        """
        await run(interaction, alehouse.pardon, settlement, warrior, role)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(WarhammerQuest())
