"""Putting worlds on the map, choosing among them and going there."""

from collections import Counter
from collections.abc import Sequence
from itertools import count

from bot.actions.access import find_settlement, own_company
from bot.rules.action import ANSWER, Access, action
from bot.rules.events import Weight
from bot.rules.game import Game
from bot.rules.limits import NAME
from bot.rules.names import Ref, as_name, match
from bot.rules.report import MENU, Choice, Option, Refusal, Report, Tone, confirm, offer, part, report, view
from bot.rules.text import bold, command, counted, dotted, fold_name
from bot.rulesets.traveller import signing, tickets
from bot.rulesets.traveller.passage import require_arrived, you_are
from bot.rulesets.traveller.records import Company, World
from bot.rulesets.traveller.recruiting import check_menu
from bot.rulesets.traveller.uwp import MOST_WORLDS, Listing, Sector, read_bases, read_uwp
from bot.rulesets.traveller.worlds import Worlds, charted, explained

BEST = 5  # worlds named on the card of an import


def require_room(game: Game, more: int) -> None:
    if (held := len(charted(game))) + more > MOST_WORLDS:
        raise Refusal(f"A campaign holds at most {MOST_WORLDS:,} worlds. It has {held:,}, and this adds {more:,}.")


def add_world(game: Game, name: str) -> World:
    require_room(game, 1)
    return game.new(World, name=name, uwp=game.rules(Worlds).usual_uwp)


@action("traveller.world", Access.GM)
def chart(game: Game, name: str, uwp: str, bases: str | None = None) -> Report:
    """Add a world, or change the one of that name."""
    known = match(name, (world.name for world in charted(game)))
    world = find_settlement(game, name, World) if known else add_world(game, as_name(name))
    world = game.put(world.but(uwp=read_uwp(uwp), bases=world.bases if bases is None else read_bases(bases)))
    return report(
        f"{world.name} {'has changed' if known else 'is on the map'}",
        *explained(game, world),
        choices=[_go_button(world)],
    )


def _go_button(world: World) -> Choice:
    return offer(f"Go to {world.name}", goto, world.id).repeatable()


def _with_suffix(listing: Listing, *words: str) -> Listing:
    suffix = f" ({' '.join(filter(None, words))})"
    return listing.but(name=listing.name[: NAME - len(suffix)] + suffix)


def _with_sector(listing: Listing) -> Listing:
    return _with_suffix(listing, listing.sector, "" if listing.name.endswith(listing.hex) else listing.hex)


def _in_sectors(game: Game, listings: Sequence[Listing], *, apart: bool) -> list[Listing]:
    """Give a sector to the listings that name none.

    It is the sector that already has their worlds, or a new one if other worlds hold their hexes.
    """
    worlds = charted(game)
    profiles = {(listing.hex, listing.uwp) for listing in listings}
    places = {(listing.hex, fold_name(listing.name)) for listing in listings}
    mapped = [world for world in worlds if world.hex]
    alike = Counter(world.sector for world in mapped if (world.hex, world.uwp) in profiles)
    alike = alike or Counter(world.sector for world in mapped if (world.hex, fold_name(world.name)) in places)
    taken = {world.hex for world in mapped if not world.sector}
    if apart or (not alike and any(listing.hex in taken for listing in listings)):
        used = {world.sector for world in worlds}
        sector = next(name for number in count(2) if (name := f"Sector {number}") not in used)
    else:
        sector = alike.most_common(1)[0][0] if alike else ""
    return [listing if listing.sector else listing.but(sector=sector) for listing in listings]


def _placed(game: Game, listings: Sequence[Listing], *, apart: bool) -> list[tuple[Listing, World | None]]:
    """Give each listing its final name, and pair it with the same world on the map, if that is there.

    With `apart`, a listing is never taken for a world with another profile.
    """
    worlds = {fold_name(world.name): world for world in charted(game)}
    namesakes = Counter(fold_name(listing.name) for listing in listings)
    given: set[str] = set()
    placed = []
    for listing in _in_sectors(game, listings, apart=apart):
        longer, longest = _with_suffix(listing, listing.hex), _with_sector(listing)
        old, alone = worlds.get(fold_name(listing.name)), namesakes[fold_name(listing.name)] == 1
        if listing.sector and fold_name(longest.name) in worlds:
            row = longest
        elif not listing.hex or (old and (old.hex == listing.hex or (alone and not old.hex))):
            row = listing
        else:
            row = listing if alone and not old and fold_name(longer.name) not in worlds else longer
        if (old := worlds.get(fold_name(row.name))) and old.uwp != row.uwp:
            elsewhere = apart or (old.sector and row.sector and old.sector != row.sector)
            row = longest if elsewhere else row
        if fold_name(row.name) in given:
            row = longest
        given.add(fold_name(row.name))
        placed.append((row, worlds.get(fold_name(row.name))))
    return placed


@action("traveller.sector", Access.GM)
def import_sector(game: Game, sector: Sector, confirmed: bool = False, apart: bool = False) -> Report:
    placed = _placed(game, sector.worlds, apart=apart)
    new = [listing for listing, old in placed if not old]
    changed = [(old, row) for row, old in placed if old and not apart and (old.uwp, old.bases) != (row.uwp, row.bases)]
    require_room(game, len(new))
    if not new and not changed and not sector.faults:
        raise Refusal("Every world in this file is on the map already, just as the file has it.")
    same = len(placed) - len(new) - len(changed)
    tally = dotted(f"{len(new):,} new", changed and f"{len(changed):,} changed", same and f"{same:,} unchanged")
    rules = game.rules(Worlds)
    if (sector.faults or sector.remarks or changed) and not confirmed:
        changes = (
            f"{bold(old.name)} {rules.describe(old)} → {rules.describe(old.but(uwp=row.uwp, bases=row.bases))}"
            for old, row in changed
        )
        good = Sector(worlds=sector.worlds)
        named = all(listing.sector for listing in sector.worlds)
        may_be_others = any(old.uwp != row.uwp and not (old.sector and named) for old, row in changed)
        return view(
            f"Import {counted(len(placed), 'world')}?",
            tally,
            *sector.remarks,
            "If this is another sector, add them as new worlds: those on the map then stay." if may_be_others else None,
            part(*sector.faults, heading=f"{counted(len(sector.faults), 'bad row')}, left out"),
            part(*changes, heading="Changes"),
            tone=Tone.WARNING,
            choices=[
                offer("Import", import_sector, good, confirmed=True).danger(),
                offer("Add as new worlds", import_sector, good, confirmed=True, apart=True) if may_be_others else None,
            ],
        )
    worlds = [_updated(game, old, row, apart=apart) if old else game.new(World, **dict(row)) for row, old in placed]
    twins = [row.name for (row, _), listed_as in zip(placed, sector.worlds, strict=True) if row.name != listed_as.name]
    return report(
        f"{counted(len(worlds), 'world')} imported",
        tally,
        f"Worlds of the same name get their hex added, as in {bold(twins[0])}." if twins else None,
        part(*(_world_line(rules, world) for world in _best_first(rules, worlds)[:BEST]), heading="Best to recruit on"),
        tone=Tone.GOOD,
        choices=[offer("All worlds", show_worlds).repeatable()],
    )


def _updated(game: Game, world: World, row: Listing, *, apart: bool) -> World:
    if apart:
        return world
    return game.put(
        world.but(uwp=row.uwp, bases=row.bases, hex=row.hex or world.hex, sector=world.sector or row.sector)
    )


def _best_first(rules: Worlds, worlds: Sequence[World]) -> list[World]:
    return sorted(worlds, key=lambda world: (*rules.best_first(world), fold_name(world.name)))


def _world_line(rules: Worlds, world: World) -> str:
    return f"{bold(world.name)} {dotted(world.hex, rules.describe(world))}"


@action("traveller.worlds")
def show_worlds(game: Game, world: Ref | None = None) -> Report:
    company = game.current_company()
    if world is not None:
        found = find_settlement(game, world, World)
        away = company and company.settlement != found.id
        return view(found.name, *explained(game, found), choices=[_go_button(found) if away else None])
    rules = game.rules(Worlds)
    worlds, here = _best_first(rules, charted(game)), company.settlement if company else None
    options = [Option(label=one.name, value=f"#{one.id}", description=rules.describe(one)) for one in worlds[:MENU]]
    return view(
        "Worlds, the best to recruit on first",
        *(dotted(_world_line(rules, one), one.id == here and f"📍 {you_are(game, company)}") for one in worlds),
        f"A GM adds more with {command('traveller world')} or {command('traveller sector')}.",
        choices=[offer("Explain a world's DM", show_worlds, ANSWER).menu(options).repeatable()],
    )


@action("traveller.goto")
def goto(game: Game, world: Ref, company: int | None = None, confirmed: bool = False) -> Report:
    own, there = own_company(game, company, Company), find_settlement(game, world, World)
    require_arrived(game, own)
    if own.settlement == there.id:
        raise Refusal(f"{bold(own.name)}: already on {bold(there.name)}.")
    if not confirmed and (losses := signing.at_stake(game, own.id)):
        return confirm(
            f"Leave for {there.name}?",
            f"You would leave behind {losses}.",
            yes=offer("Leave", goto, there.id, own.id, confirmed=True),
        )
    game.tell("travelled", own.id, f"travelled to {there.name}.", Weight.DEED)
    shortcut = tickets.skipped(game, own, there)
    game.put(own.but(settlement=there.id))
    news, barren = signing.forfeit(game, own.id), game.rules(Worlds).dm(there) is None
    return report(
        f"{own.name}: now on {there.name}",
        *explained(game, there),
        *news,
        *tickets.moved(game, own.id),
        shortcut,
        choices=[
            offer("Better worlds", show_worlds).repeatable() if barren else check_menu(game, game.get(Company, own.id))
        ],
    )


def move(game: Game, company: Company, world: World) -> list[str]:
    """Move a company at a GM's word. Its players were not asked, so they keep their drives and applicants."""
    game.put(company.but(settlement=world.id, arrives=0))
    kept = signing.at_stake(game, company.id)
    return [*([f"The company keeps {kept}."] if kept else []), *tickets.moved(game, company.id)]
