"""How each side comes to a meeting: as a company really stands or marches, and as the GM says."""

from dataclasses import dataclass
from typing import Literal

from bot.rules.fields import within
from bot.rules.game import Game
from bot.rulesets.middenhjem.facts import ask
from bot.rulesets.middenhjem.questions import LocalRelations
from bot.rulesets.middenhjem.records.battle import Force, Side
from bot.rulesets.middenhjem.records.company import Company, MarchingOrders
from bot.rulesets.middenhjem.records.places import Journey
from bot.rulesets.middenhjem.travel.pace import RECON, Mover, Pace, pace, pace_of
from bot.rulesets.middenhjem.troop_types import Troops
from bot.rulesets.middenhjem.whereabouts import contract_of, is_marching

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
    locals: int | None = None  # as a GM says
    relations: int = 0  # with the locals, as they really are, however far beyond what reconnaissance counts
    groundwork: int = 0  # the edge that scouting and incidents have given it against its job's foe

    @property
    def encamped(self) -> bool:
        return self.camp != "moving"

    @property
    def bunkered(self) -> bool:
        return self.camp == "bunkered"


@dataclass(frozen=True)
class GmWord:
    """What the GM says of how one side comes to the meeting. A None leaves the side's real state."""

    camp: Camp | None = None
    security: bool | None = None
    forced: March | None = None
    road: Road | None = None
    speed: int | None = None
    locals: int | None = None
    defense_bonus: int = 0
    modifier: int = 0


def approach(game: Game, side: Side, word: GmWord, met: Company) -> Approach:
    """How a side comes to the meeting. A force is taken to cross the same ground as the company that it has `met`."""
    company = game.get(Company, side.company) if side.company else met
    real = Approach() if side.force else _real(game, company)
    security = real.security if word.security is None else word.security
    forced, road = word.forced or real.forced, word.road or real.road
    if word.speed is None:
        orders = company.orders.but(security=security, road=road != "no")
        rates = _force_pace(game, side.force, orders) if side.force else pace(game, company, orders)
        speed = rates.forced_rate if forced == "made" else rates.rate
    else:
        speed = within(word.speed, 1, FASTEST, "A speed")
    relations = sum(ask(game, LocalRelations(company))) if side.company else 0
    contract = contract_of(game, side.company) if side.company else None
    groundwork = contract.edge if contract and contract.meeting == "now" else 0
    return Approach(word.camp or real.camp, security, forced, road, speed, word.locals, relations, groundwork)


def _real(game: Game, company: Company) -> Approach:
    """How a company really stands or marches now. In a settlement it counts as encamped."""
    orders = company.orders
    if not is_marching(game, company):
        return Approach("bunkered" if company.bunkered else "encamped", orders.security)
    last_roll: March = "failed" if game.get(Journey, company.id).forced_failed else "made"
    return Approach("moving", orders.security, last_roll if orders.forced else "no", "using" if orders.road else "no")


def _force_pace(game: Game, force: Force, orders: MarchingOrders) -> Pace:
    types = game.rules(Troops).types
    scouted = any(RECON in (*unit.classes, *types[unit.role].classes) for unit in force.units)
    return pace_of(game, (Mover(unit.role, types[unit.role].moves_as) for unit in force.units), orders, scouted=scouted)
