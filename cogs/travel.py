"""/travel, /baggage and /weather."""

from collections.abc import Iterable

from discord import Interaction, app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.rules.game import Game
from bot.rules.names import Suggestion, match
from bot.rulesets.middenhjem import weather
from bot.rulesets.middenhjem.travel import baggage, marching, routes
from bot.ui.interactions import run
from bot.ui.options import MercName, Suggested, SuggestedNumber


class KnownDistance(SuggestedNumber):
    """The remembered distance to the destination that has been typed."""

    async def suggestions(self, interaction: Interaction, game: Game) -> Iterable[Suggestion]:
        typed = str(getattr(interaction.namespace, "destination", ""))
        ways = routes.own_ways(game)
        return [Suggestion(str(ways[end].distance), f"rôst to {end}")] if (end := match(typed, ways)) else []


Destination = Transform[str, Suggested(routes.destinations)]
Distance = Transform[int, KnownDistance()]
Terrain = Transform[str, Suggested(marching.terrain_names)]
Sky = Transform[str, Suggested(weather.weather_names)]
ForSale = Transform[str, Suggested(baggage.for_sale)]
ForRent = Transform[str, Suggested(baggage.for_rent)]
Held = Transform[str, Suggested(baggage.held)]

marching_orders = app_commands.describe(
    terrain="How good the going is",
    road="Whether there is a road, which matters at night and to scouts",
    night="Whether you march by night",
    security="Whether you keep watch as you go; you do unless you say so",
    forced="Whether to try a forced march each deluke",
)


class Travel(commands.Cog):
    ruleset = "middenhjem"
    journeys = app_commands.Group(name="travel", description="Middenhjem: journeys")
    train = app_commands.Group(name="baggage", description="Middenhjem: wagons, mules and mounts")

    @journeys.command()
    @marching_orders
    async def plan(
        self,
        interaction: Interaction,
        distance: int,
        terrain: Terrain | None = None,
        road: bool | None = None,
        night: bool | None = None,
        security: bool | None = None,
        forced: bool | None = None,
    ) -> None:
        """Work out a journey's pace, time and cost. It changes nothing.

        Args:
            distance: In rôst
        """
        await run(interaction, marching.plan, distance, marching.Changes(terrain, road, night, security, forced))

    @journeys.command()
    @marching_orders
    async def go(
        self,
        interaction: Interaction,
        destination: Destination,
        distance: Distance | None = None,
        terrain: Terrain | None = None,
        road: bool | None = None,
        night: bool | None = None,
        security: bool | None = None,
        forced: bool | None = None,
        safest: bool = False,
    ) -> None:
        """Set out. The company moves as each deluke ends.

        Args:
            destination: A settlement, or any other place
            distance: In rôst, for a way that is not on the map and that nobody has gone
            safest: Take the safest chain of routes, and not the quickest
        """
        orders = marching.Changes(terrain, road, night, security, forced)
        await run(interaction, marching.go, destination, distance, orders, safest=safest)

    @journeys.command()
    @marching_orders
    async def orders(
        self,
        interaction: Interaction,
        terrain: Terrain | None = None,
        road: bool | None = None,
        night: bool | None = None,
        security: bool | None = None,
        forced: bool | None = None,
    ) -> None:
        """Change the marching orders. What you leave out stays as it is."""
        await run(interaction, marching.change_orders, marching.Changes(terrain, road, night, security, forced))

    @journeys.command()
    async def halt(self, interaction: Interaction, bunkered: bool = False) -> None:
        """Stop and make camp.

        Args:
            bunkered: Dig in, too
        """
        await run(interaction, marching.halt, bunkered)

    @journeys.command()
    async def resume(self, interaction: Interaction) -> None:
        """Break camp and march on."""
        await run(interaction, marching.resume)

    @journeys.command()
    async def escort(self, interaction: Interaction, civilians: int) -> None:
        """Take civilians along, at their pace.

        Args:
            civilians: How many; 0 ends the escort
        """
        await run(interaction, marching.escort, civilians)

    @train.command()
    async def show(self, interaction: Interaction) -> None:
        """See your wagons, animals and load."""
        await run(interaction, baggage.show)

    @train.command()
    async def buy(self, interaction: Interaction, item: ForSale, count: int = 1) -> None:
        """Buy a wagon, a draft horse, a pack mule or a riding mount.

        Args:
            item: What
            count: How many
        """
        await run(interaction, baggage.buy, item, count)

    @train.command()
    async def rent(self, interaction: Interaction, item: ForRent) -> None:
        """Rent a wagon by the deluke, with its horses and driver.

        Args:
            item: With one horse or two
        """
        await run(interaction, baggage.rent, item)

    @train.command()
    async def release(self, interaction: Interaction, item: Held) -> None:
        """Sell something that you bought, or send back a rented wagon.

        Args:
            item: What
        """
        await run(interaction, baggage.release, item)

    @train.command()
    async def mount(self, interaction: Interaction, merc: MercName) -> None:
        """Put a foot soldier on a spare mount, or take a rider off one.

        Args:
            merc: Who
        """
        await run(interaction, marching.mount, merc)

    @train.command()
    async def load(self, interaction: Interaction, tons: float) -> None:
        """Say how much cargo the company carries.

        Args:
            tons: The whole load
        """
        await run(interaction, baggage.load, tons)

    @app_commands.command(name="weather")
    async def set_weather(
        self,
        interaction: Interaction,
        kind: Sky | None = None,
        density: int | None = None,
        full_skygge: bool | None = None,
        underground: bool | None = None,
        delukes: int | None = None,
    ) -> None:
        """GM: set the weather, which dims the light and can slow travel.

        Args:
            kind: What the sky does; it stays as it was if left out
            density: Of fog, smoke or a dust storm
            full_skygge: Whether Skygge is full; it stays as it was if left out
            underground: Whether the scene is underground; it stays as it was if left out
            delukes: How long it lasts, this one included; if left out, until you or a living world change it
        """
        await run(interaction, weather.set_weather, kind, density, full_skygge, underground, delukes)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Travel())
