"""How fast a company moves, step by step."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from math import floor
from typing import Annotated, NamedTuple, Self

from pydantic import Field, model_validator

from bot.rules.caching import until_changed
from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.names import hint
from bot.rules.records import HouseRules, Name
from bot.rules.report import part
from bot.rules.tables import Chapter, Factor, Modifier, Table
from bot.rules.text import bold, dotted, signed
from bot.rulesets.middenhjem.alliances import convoy_of
from bot.rulesets.middenhjem.health.wounds import must_be_carried, severity
from bot.rulesets.middenhjem.records.company import Company, MarchingOrders, Merc
from bot.rulesets.middenhjem.records.places import Leg
from bot.rulesets.middenhjem.rolls import Rolls
from bot.rulesets.middenhjem.travel.baggage import HORSE, MULE, PAIR, SINGLE, WAGON, BaggageRules, baggage_of
from bot.rulesets.middenhjem.troop_types import Troops, present
from bot.rulesets.middenhjem.weather import bad_weather, clears_in

CIVILIANS, RECON = "Civilians", "Recon"

Percent = Annotated[int, Field(ge=-100, le=1000)]


class Security(Frozen):
    off: Percent
    with_recon: Percent
    without_recon: Percent


class ForcedMarch(Frozen):
    percent: Percent
    skill: str
    bonus: Modifier
    each_deluke: Modifier


class Travel(Chapter):
    file = "travel"

    terrains: tuple[Name, ...]
    usual_terrain: str
    bad_weather_terrain: str
    night_off_road: Factor
    captain_alone: str
    carried: Factor
    rates: dict[Name, tuple[Annotated[int, Field(ge=1, le=10_000)], ...]]
    mounted: dict[str, str]
    security: Security
    forced_march: ForcedMarch

    @model_validator(mode="after")
    def _rates_are_whole(self) -> Self:
        if not {self.usual_terrain, self.bad_weather_terrain} <= set(self.terrains):
            raise ValueError("usual_terrain and bad_weather_terrain must be among the terrains")
        for unit in (PAIR, SINGLE, MULE, CIVILIANS, self.captain_alone, *self.mounted.values(), *self.rates):
            if len(self.rates.get(unit, ())) != len(self.terrains):
                raise ValueError(f"{unit} needs one rate for each terrain")
        return self

    def rate(self, unit: str, terrain: str | None = None) -> int:
        """Rôst a deluke, before any modifier."""
        return self.rates[unit][self.terrains.index(terrain or self.usual_terrain)]

    def problems(self, game: Game) -> Iterator[str]:
        troops = game.rules(Troops)
        paces = {troop.moves_as for troop in troops.types.values()} | {troops.other_hirelings.moves_as}
        yield from (
            f"some troops move as {unit}, which has no rates. {hint(unit, self.rates)}"
            for unit in sorted(paces - self.rates.keys())
        )
        if self.forced_march.skill not in game.rules(Rolls).defaults:
            yield f"the skill {self.forced_march.skill} has no default"

    def tables(self) -> Iterable[Table]:
        rows = (f"{bold(unit)} {dotted(*rates)}" for unit, rates in self.rates.items())
        yield Table("Movement rates", [f"Rôst a deluke, in {dotted(*self.terrains)} terrain", *rows])
        security, march = self.security, self.forced_march
        yield Table(
            "Movement modifiers",
            [
                part(
                    f"{bold('Bad weather')} terrain is never better than {self.bad_weather_terrain}",
                    f"{bold('Night, off a road')} ×{self.night_off_road}",
                    f"{bold('Badly hurt, with no wagon seat')} {self.carried} of the civilians' rate",
                    heading="First, on the slowest unit",
                ),
                part(
                    f"{bold('No security')} {signed(security.off)}%",
                    f"{bold('Security, with Recon troops')} {signed(security.with_recon)}%",
                    f"{bold('Security, without them')} {signed(security.without_recon)}%",
                    f"{bold('Forced march')} {signed(march.percent)}% on {march.skill}{signed(march.bonus)}, "
                    f"{signed(march.each_deluke)} for each forced deluke before it",
                    heading="Then, added together",
                ),
                part(*(f"{foot} as {bold(horse)}" for foot, horse in self.mounted.items()), heading="On a mount"),
            ],
        )


def own_pace(game: Game, merc: Merc) -> str:
    """The row of the rates that a merc moves by when well."""
    troops = game.rules(Troops)
    unit = troops.types[merc.role].moves_as if merc.fights else troops.other_hirelings.moves_as
    return game.rules(Travel).mounted.get(unit, unit) if merc.mounted else unit


class Mover(NamedTuple):
    """Someone or something that a march must wait for."""

    label: str
    unit: str  # the row of the rates
    share: Fraction = Fraction(1)  # of that rate


def unseated(game: Game, company: Company) -> list[Merc]:
    """Those who are too hurt to walk and have no wagon seat. The worst hurt get the seats."""
    hurt = sorted((merc for merc in present(game, company.id) if must_be_carried(game, merc)), key=severity)
    return hurt[baggage_of(game, company.id).wagons * game.rules(BaggageRules).wagon_seats :]


def _movers(game: Game, company: Company) -> Iterator[Mover]:
    rules, train, mercs = game.rules(Travel), baggage_of(game, company.id), present(game, company.id)
    walking = [merc for merc in mercs if not must_be_carried(game, merc)]
    if len(walking) < len(mercs) and (carried := unseated(game, company)):
        yield Mover(f"{carried[0].name}, hurt and with no wagon seat", CIVILIANS, rules.carried)
    walkers = {(merc.role, merc.mounted): merc for merc in walking}
    for (role, mounted), merc in walkers.items():
        unit = own_pace(game, merc)
        yield Mover("Mounted " * mounted + role + (f" ({unit})" if unit != role else ""), unit)
    if not mercs:
        yield Mover(f"The captain ({rules.captain_alone})", rules.captain_alone)
    one_horse = train.count(SINGLE) or train.count(HORSE) < 2 * train.count(WAGON)
    for unit, along in (
        (CIVILIANS, company.civilians),
        (MULE, train.count(MULE)),
        (SINGLE if one_horse else PAIR, train.wagons),
    ):
        if along:
            yield Mover(unit, unit)


class Pace(NamedTuple):
    rate: int
    forced_rate: int  # if a forced march is made
    working: list[str]


def pace(game: Game, company: Company, orders: MarchingOrders) -> Pace:
    return Column(game, company).pace(orders)


@lru_cache(maxsize=512)
def _paces_for(*circumstances: object) -> dict[object, Pace]:
    """The cache of paces for one column. A tick weighs the same legs for the same column again and again."""
    return {}


@until_changed
def _on_the_march(game: Game, company: Company) -> tuple[list[Mover], bool, dict[object, Pace]]:
    """All that a company's convoy must wait for, whether it has scouts, and its cache of paces."""
    troops, convoy, movers = game.rules(Troops), convoy_of(game, company), list(_movers(game, company))
    for ally in convoy[1:]:
        movers += (one._replace(label=f"{one.label}, of {ally.name}") for one in _movers(game, ally))
    mercs = (merc for one in convoy for merc in present(game, one.id))
    scouted = any(merc.able and RECON in troops.classes_of(merc) for merc in mercs)
    return movers, scouted, _paces_for(game.one(HouseRules).changes, bad_weather(game), scouted, *movers)


class Column:
    """A company as it marches, with any allies in its convoy. Made once, it gives the pace of many legs."""

    def __init__(self, game: Game, company: Company) -> None:
        self._game = game
        self._movers, self._scouted, self._paces = _on_the_march(game, company)
        self.clears_in = clears_in(game)

    @property
    def carries(self) -> bool:
        """Whether someone who is hurt slows it."""
        return any(mover.share != 1 for mover in self._movers)

    def rate_unburdened(self, orders: MarchingOrders) -> int:
        """Rôst a deluke, if nobody had to be carried."""
        alone = self._game.rules(Travel).captain_alone
        walkers = [mover for mover in self._movers if mover.share == 1] or [Mover(alone, alone)]
        return pace_of(self._game, walkers, orders, scouted=self._scouted).rate

    def pace(self, orders: MarchingOrders, leg: Leg | None = None, *, fair: bool = False) -> Pace:
        """The pace in today's weather, or in `fair` weather."""
        key = orders.terrain, orders.road, orders.night, orders.security, leg and (leg.terrain, leg.road), fair
        if key not in self._paces:
            self._paces[key] = pace_of(
                self._game, self._movers, on_leg(orders, leg) if leg else orders, scouted=self._scouted, fair=fair
            )
        return self._paces[key]


def on_leg(orders: MarchingOrders, leg: Leg) -> MarchingOrders:
    """Return the orders with a leg's own terrain and road, where it has them."""
    return orders.but(terrain=leg.terrain or orders.terrain, road=orders.road if leg.road is None else leg.road)


def pace_of(game: Game, movers: Iterable[Mover], orders: MarchingOrders, *, scouted: bool, fair: bool = False) -> Pace:
    rules, working = game.rules(Travel), []
    terrain, column = orders.terrain or rules.usual_terrain, rules.terrains.index
    if not fair and (weather := bad_weather(game)) and column(terrain) < column(rules.bad_weather_terrain):
        working.append(f"{weather}: {terrain} terrain counts as {rules.bad_weather_terrain}")
        terrain = rules.bad_weather_terrain
    rates = {mover.label: rules.rate(mover.unit, terrain) * mover.share for mover in movers}
    slowest, base = min(rates.items(), key=lambda rate: rate[1])
    working.append(f"Slowest: {bold(slowest)}, {float(base):g} rôst in {terrain} terrain")
    if orders.night and not orders.road:
        base *= rules.night_off_road
        working.append(f"At night, off a road: ×{rules.night_off_road} = {float(base):g}")
    if not orders.security:
        label, shift = "No security", rules.security.off
    elif scouted:
        label, shift = "Security, with Recon troops", rules.security.with_recon
    else:
        label, shift = "Security, without Recon troops", rules.security.without_recon
    working.append(f"{label}: {signed(shift)}%")
    normal, forced = (max(1, floor(base * (100 + shift + more) / 100)) for more in (0, rules.forced_march.percent))
    return Pace(normal, forced, working)
