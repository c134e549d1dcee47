"""How each side comes to a meeting: as a company really stands or marches, and as the GM says."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import floor
from typing import Literal

from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.middenhjem.battle.records import Force, Side
from bot.rules.middenhjem.pace import RECON, Travel, pace, posture
from bot.rules.middenhjem.records import Company, Orders
from bot.rules.middenhjem.troops import Troops
from bot.rules.middenhjem.weather import bad_weather

Camp = Literal["moving", "encamped", "bunkered"]
March = Literal["no", "made", "failed"]
Road = Literal["no", "using", "tied"]

FASTEST = 100_000  # rôst a deluke


@dataclass(frozen=True)
class Approach:
    camp: Camp = "moving"
    security: bool = True
    forced: March = "no"
    road: Road = "no"
    speed: int = 0  # rôst a deluke
    locals: int = 0

    @property
    def encamped(self) -> bool:
        return self.camp != "moving"

    @property
    def bunkered(self) -> bool:
        return self.camp == "bunkered"


@dataclass(frozen=True)
class Word:
    """What the GM says of one side. Where it is None, the side's real state holds."""

    camp: Camp | None = None
    security: bool | None = None
    forced: March | None = None
    road: Road | None = None
    speed: int | None = None
    locals: int = 0
    defense_bonus: int = 0
    modifier: int = 0

    def over(self, real: Approach) -> Approach:
        return Approach(
            camp=self.camp or real.camp,
            security=real.security if self.security is None else self.security,
            forced=self.forced or real.forced,
            road=self.road or real.road,
            speed=real.speed if self.speed is None else within(self.speed, 1, FASTEST, "A speed"),
            locals=self.locals,
        )


def approaches(game: Game, sides: Sequence[Side], words: Sequence[Word]) -> list[Approach]:
    """The first side is a company, and a force crosses the same ground as it does."""
    companies = [game.get(Company, side.company) for side in sides if side.company]
    ways = [word.over(_real(game, company)) for company, word in zip(companies, words, strict=False)]
    if force := sides[1].force:
        way = words[1].over(Approach())
        ways.append(replace(way, speed=way.speed or _speed(game, force, way, companies[0].orders)))
    return ways


def _real(game: Game, company: Company) -> Approach:
    now = posture(game, company)
    return Approach(
        camp="moving" if now.moving else "bunkered" if now.bunkered else "encamped",
        security=now.security,
        forced="failed" if now.forced_failed else "made" if now.forced else "no",
        road="using" if now.road else "no",
        speed=now.rate or pace(game, company, company.orders).rate,  # for a GM who says that it is moving
    )


def _speed(game: Game, force: Force, way: Approach, ground: Orders) -> int:
    rules, types = game.rules(Travel), game.rules(Troops).types
    terrains = [ground.terrain or rules.usual_terrain, *([rules.bad_weather_terrain] if bad_weather(game) else [])]
    slowest = min(
        rules.rates[types[unit.role].moves_as][max(map(rules.terrains.index, terrains))] for unit in force.units
    )
    scouted = any(RECON in (*unit.classes, *types[unit.role].classes) for unit in force.units)
    guard = rules.security.with_recon if scouted else rules.security.without_recon
    shift = (guard if way.security else rules.security.off) + rules.forced_march.percent * (way.forced == "made")
    dark = rules.night_off_road if ground.night and way.road == "no" else 1
    return max(1, floor(slowest * dark * (100 + shift) / 100))
