"""What the saga's pictures show: the war on the map, the chart of the standings, and the crowning."""

from collections.abc import Collection, Iterator

from bot.rules.game import Game
from bot.rules.pictures import Battlefield, Contender, Crowning, RegionMap, Standings, War
from bot.rules.report import EVERYONE
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.questions import Holdings, WhoHoldsWhat
from bot.rulesets.middenhjem.records.battle import SIDES
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.records.saga import Epilogue, Saga
from bot.rulesets.middenhjem.saga import state
from bot.rulesets.middenhjem.saga.state import Placing, jarl_of, tale_of
from bot.rulesets.middenhjem.travel import atlas
from bot.rulesets.middenhjem.world import honours


def _jarls(game: Game) -> tuple[str, str]:
    return jarl_of(game, 0).name, jarl_of(game, 1).name


def who_holds_what(game: Game, _: WhoHoldsWhat) -> Iterator[Holdings]:
    saga = game.one(Saga)
    if saga.at_war:
        seats = tuple(game.get(Settlement, jarl_of(game, side).seat).name for side in SIDES)
        front = state.name_of(game, saga.front) if saga.front else ""
        yield Holdings(War(jarls=_jarls(game), seats=seats, front=front), saga.holds)


def _pared(whole: RegionMap, also: Collection[str] = ()) -> RegionMap:
    """A map with only its settlements and these other places, and the ways between them."""
    places = tuple(place for place in whole.places if place.kind == "settlement" or place.name in also)
    names = {place.name for place in places}
    return whole.but(places=places, ways=tuple(way for way in whole.ways if names.issuperset(way.ends)))


def war_map(game: Game) -> RegionMap:
    """The settlements and the companies, around the front if it cannot show them all."""
    saga = game.one(Saga)
    whole = atlas.picture(game, None, EVERYONE, state.name_of(game, saga.front) if saga.front else None)
    occupied = {place for company in whole.companies for place in (company.place, company.towards)}
    return _pared(whole, occupied).but(title=saga.quarrel, short_key=True)


def _contender(game: Game, rank: Placing, called: str = "") -> Contender:
    tale, closed = tale_of(game, rank.company.id), state.current_uke(game) - 1
    return Contender(
        name=rank.company.name,
        place=rank.place,
        scores=(*(*tale.scores, *[0] * closed)[:closed], rank.score),
        side=tale.side,
        arms=honours.arms_of(game, rank.company),
        called=called,
    )


def chart(game: Game) -> Standings | None:
    saga, left = game.one(Saga), (state.uke_ends(game) - game.minute) / calendar_of(game).uke
    if not (ranks := state.ranking(game)):
        return None
    return Standings(
        title="Renown in this saga",
        caption=game.calendar.day(game.minute),
        jarls=_jarls(game),
        ukes=saga.ukes,
        now=state.current_uke(game) - min(1, max(0, left)),
        winners=tuple(outcome.winner for outcome in saga.outcomes),
        companies=tuple(_contender(game, rank) for rank in ranks),
    )


def crowning(game: Game, king: int, epilogues: list[Epilogue]) -> Crowning:
    """Describe the last picture, while the map still shows the war. Only the King's seat keeps its crown."""
    saga, seat = game.one(Saga), game.get(Settlement, jarl_of(game, king).seat)
    whole = atlas.picture(game, None, EVERYONE, None if seat.removed else seat.name)
    region = _pared(whole).but(companies=(), halls=(), war=War(jarls=_jarls(game), seats=(seat.name,)))
    return Crowning(
        title=f"{jarl_of(game, king).name} is King",
        caption=saga.quarrel,
        king=king,
        region=region,
        fields=tuple(Battlefield(place=outcome.place, winner=outcome.winner) for outcome in saga.outcomes),
        companies=tuple(
            _contender(game, rank, one.called) for rank, one in zip(state.ranking(game), epilogues, strict=True)
        ),
    )
