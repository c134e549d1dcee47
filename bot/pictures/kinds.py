"""Which module draws each kind of picture."""

from bot.pictures import battle, crowning, region, standings, subsector, treasury
from bot.pictures.canvas import Canvas
from bot.rules.pictures import BattleCourse, Crowning, Picture, RegionMap, Standings, Subsector, TreasuryChart


def canvas_of(picture: Picture) -> Canvas:
    match picture:
        case RegionMap():
            return region.paint(picture)
        case Subsector():
            return subsector.paint(picture)
        case TreasuryChart():
            return treasury.paint(picture)
        case BattleCourse():
            return battle.paint(picture)
        case Standings():
            return standings.paint(picture)
        case Crowning():
            return crowning.paint(picture)
