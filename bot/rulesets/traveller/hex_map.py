"""The map of the hexes around a company, with each world's recruiting DM."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from bot.rules.action import ANSWER, action
from bot.rules.game import Game
from bot.rules.pictures import COLUMNS, ROWS, Hex, Subsector
from bot.rules.records import Company
from bot.rules.report import MENU, Choice, Option, Report, offer, part, view
from bot.rules.text import abridged, bold, command, counted, dotted
from bot.rulesets.traveller import star_map
from bot.rulesets.traveller.passage import you_are
from bot.rulesets.traveller.records import World
from bot.rulesets.traveller.words import as_world_dm
from bot.rulesets.traveller.worlds import Spot, Worlds, charted, spot_of

NEAR = 7  # rows: three parsecs each way. Discord would shrink all ten too far to read.
LISTED = 8  # worlds in the card's text
NAMED = 5  # worlds that are named as missing from the picture


@action("traveller.map")
def map_card(game: Game, whole: bool = False) -> Report:
    """The hexes nearest the company, or the `whole` of the subsector that it is in."""
    rules, company, worlds = game.rules(Worlds), game.current_company(), charted(game)
    here = next((world for world in worlds if company and company.settlement == world.id), None)
    spots = {world.id: spot for world in worlds if (spot := spot_of(world))}
    placed, unplaced = [w for w in worlds if w.id in spots], [w for w in worlds if w.id not in spots]
    if not placed:
        return _without_hexes(game, sorted(worlds, key=rules.best_first), here)
    centre = here if here and here.id in spots else _likeliest(game, placed)
    placed = [world for world in placed if world.sector == centre.sector]
    spots = {world.id: spots[world.id] for world in placed}
    rows = ROWS if whole else NEAR
    corner = _subsector_of(spots[centre.id]) if whole else _centred(spots[centre.id], spots.values())
    shown, hidden = _within(corner, rows, centre, placed, spots)
    away = {world.id: spots[centre.id].parsecs(spots[world.id]) for world in shown}
    best = sorted(shown, key=lambda w: (rules.best_first(w), away[w.id]))
    others = [other for other in game.companies() if not company or other.id != company.id]
    occupied = {other.settlement for other in others}
    hexes = (
        Hex(**spots[w.id]._asdict(), name=w.name, dm=rules.dm(w), own=w is here, others=w.id in occupied) for w in shown
    )
    title = f"The subsector of {centre.name}" if whole else f"Around {centre.name}"
    picture = Subsector(title=title, caption="Recruiting DMs", corner=corner, rows=rows, worlds=tuple(hexes))
    own = you_are(game, company)
    distances = {w.id: counted(away[w.id], "parsec") if away[w.id] else own for w in shown} if centre is here else {}
    return view(
        picture.title,
        _whereabouts(rules, here),
        f"{here.name} has no hex, so it is not in the picture." if here and here is not centre else None,
        part(*(_line(rules, w, distances.get(w.id)) for w in best[:LISTED]), heading="Best to recruit on"),
        part(*_companies(others, shown), heading="Other companies" if company else "Companies"),
        part(
            _missing("With no hex", [world for world in unplaced if world is not here]),
            _missing("In a hex that another world has", hidden),
            heading="Not in the picture",
        ),
        choices=[
            *_choices(rules, company, best, distances),
            offer("Nearby" if whole else "Whole subsector", map_card, not whole).repeatable(),
        ],
    ).but(pictures=(picture,))


def _without_hexes(game: Game, worlds: Sequence[World], here: World | None) -> Report:
    rules, own = game.rules(Worlds), you_are(game, game.current_company())
    return view(
        "No world has a hex yet",
        _whereabouts(rules, here),
        part(*(_line(rules, w, own if w is here else None) for w in worlds[:LISTED]), heading="Best to recruit on"),
        part(
            f"A GM gives {command('traveller sector')} a file with the columns Hex, Name and UWP. "
            "Worlds that the campaign has already get their hexes from it.",
            heading="To get a map",
        ),
        choices=_choices(rules, game.current_company(), worlds, {}),
    )


def _likeliest(game: Game, placed: Sequence[World]) -> World:
    """The world to centre the map on, for a reader who is not on it: one with a company, or else the first."""
    occupied = {company.settlement for company in game.companies()}
    return next((world for world in placed if world.id in occupied), placed[0])


def _subsector_of(spot: Spot) -> Spot:
    """The first hex of the subsector that holds a spot. Hexes count from 1, but a file may have a 0."""
    column, row = (min(n, (max(1, n) - 1) // size * size + 1) for n, size in zip(spot, (COLUMNS, ROWS), strict=True))
    return Spot(column, row)


def _centred(middle: Spot, used: Collection[Spot]) -> Spot:
    """The first hex of a picture around a spot. It does not reach past the subsectors that have worlds."""
    first, last = (_subsector_of(Spot(*map(extreme, zip(*used, strict=True)))) for extreme in (min, max))
    column = max(first.column, min(middle.column - COLUMNS // 2, max(last.column, 1)))
    row = max(first.row, min(middle.row - NEAR // 2, max(last.row, 1) + ROWS - NEAR))
    return Spot(column, row)


def _within(
    corner: Spot, rows: int, centre: World, placed: Sequence[World], spots: Mapping[int, Spot]
) -> tuple[list[World], list[World]]:
    """The worlds in the picture, and those that share a hex with one of them."""
    shown: dict[Spot, World] = {}
    hidden = []
    # Two sectors number their hexes alike. The worlds of one were imported together, so their ids are close.
    for world in sorted(placed, key=lambda world: abs(world.id - centre.id)):
        spot = spots[world.id]
        inside = 0 <= spot.column - corner.column < COLUMNS and 0 <= spot.row - corner.row < rows
        if inside and shown.setdefault(spot, world) is not world:
            hidden.append(world)
    return list(shown.values()), hidden


def _whereabouts(rules: Worlds, here: World | None) -> str | None:
    return f"📍 {bold(here.name)} {dotted(here.hex, rules.describe(here))}" if here else None


def _line(rules: Worlds, world: World, distance: str | None = None) -> str:
    return f"{bold(world.name)} {dotted(world.hex, as_world_dm(rules.dm(world)), distance)}"


def _companies(companies: Sequence[Company], shown: Sequence[World]) -> Iterator[str]:
    for world in shown:
        if names := [company.name for company in companies if company.settlement == world.id]:
            yield f"{bold(world.name)} {world.hex}: {abridged(names, NAMED)}"


def _missing(why: str, worlds: Sequence[World]) -> str | None:
    return f"{why}: {abridged([world.name for world in worlds], NAMED)}." if worlds else None


def _choices(
    rules: Worlds, company: Company | None, best: Sequence[World], distances: Mapping[int, str]
) -> list[Choice]:
    elsewhere = [world for world in best if not company or world.id != company.settlement]
    options = [
        Option(label=w.name, value=f"#{w.id}", description=dotted(w.hex, as_world_dm(rules.dm(w)), distances.get(w.id)))
        for w in elsewhere[:MENU]
    ]
    going = [offer("Go to…", star_map.goto, ANSWER, company.id).menu(options)] if company and options else []
    return [choice.repeatable() for choice in (*going, offer("All worlds", star_map.show_worlds))]
