"""Putting worlds on the map, choosing among them and going there."""

from collections import Counter
from collections.abc import Sequence

from bot.actions.access import find_settlement, own_company
from bot.actions.mercs import hiring_menu
from bot.rules import records
from bot.rules.action import ANSWER, Access, action
from bot.rules.game import Game
from bot.rules.limits import NAME
from bot.rules.names import Ref, as_name, match
from bot.rules.report import Choice, Option, Refusal, Report, Tone, confirm, offer, part, report, view
from bot.rules.text import bold, command, counted, dotted, fold_name
from bot.rulesets.traveller import signing
from bot.rulesets.traveller.records import World
from bot.rulesets.traveller.uwp import MOST_WORLDS, Listing, Sector, read_bases, read_uwp
from bot.rulesets.traveller.worlds import Worlds, charted, explained

BEST = 5  # worlds named on the card of an import


def require_room(game: Game, more: int) -> None:
    if (held := len(charted(game))) + more > MOST_WORLDS:
        raise Refusal(f"A campaign holds at most {MOST_WORLDS:,} worlds. It has {held:,}, and this adds {more:,}.")


@action("traveller.world", Access.GM)
def chart(game: Game, name: str, uwp: str, bases: str | None = None) -> Report:
    """Add a world, or change the one of that name."""
    known = match(name, (world.name for world in charted(game)))
    place = find_settlement(game, name) if known else game.ruleset.settle(game, as_name(name))
    world = game.get(World, place.id)
    world = game.put(world.but(uwp=read_uwp(uwp), bases=world.bases if bases is None else read_bases(bases)))
    return report(
        f"{world.name} {'has changed' if known else 'is on the map'}",
        *explained(game, world),
        choices=[_go_button(world)],
    )


def _go_button(world: World) -> Choice:
    return offer(f"Go to {world.name}", goto, world.id).repeatable()


def _placed(game: Game, listings: Sequence[Listing]) -> list[tuple[Listing, World | None]]:
    """Each listing under the name that it will have, with the world on the map that it is, if any."""
    worlds = {fold_name(world.name): world for world in charted(game)}
    namesakes = Counter(fold_name(listing.name) for listing in listings)
    placed = []
    for listing in listings:
        suffix = f" ({listing.hex})"
        longer = listing.name[: NAME - len(suffix)] + suffix
        key = fold_name(listing.name)
        old, alone = worlds.get(key), namesakes[key] == 1
        if not listing.hex or (old and (old.hex == listing.hex or (alone and not old.hex))):
            placed.append((listing, old))
        elif alone and not old and fold_name(longer) not in worlds:
            placed.append((listing, None))
        else:
            placed.append((listing.but(name=longer), worlds.get(fold_name(longer))))
    return placed


@action("traveller.sector", Access.GM, slow=True)
def import_sector(game: Game, sector: Sector, confirmed: bool = False) -> Report:
    placed = _placed(game, sector.worlds)
    new = [listing for listing, old in placed if not old]
    changed = [(old, row) for row, old in placed if old and (old.uwp, old.bases) != (row.uwp, row.bases)]
    require_room(game, len(new))
    if not new and not changed and not sector.faults:
        raise Refusal("Every world in this file is on the map already, just as the file has it.")
    same = len(placed) - len(new) - len(changed)
    tally = dotted(f"{len(new):,} new", changed and f"{len(changed):,} changed", same and f"{same:,} unchanged")
    rules = game.rules(Worlds)
    if (sector.faults or changed) and not confirmed:
        changes = (
            f"{bold(old.name)} {rules.describe(old)} → {rules.describe(old.but(uwp=row.uwp, bases=row.bases))}"
            for old, row in changed
        )
        return confirm(
            f"Import {counted(len(placed), 'world')}?",
            tally,
            part(*sector.faults, heading=f"{counted(len(sector.faults), 'bad row')}, left out"),
            part(*changes, heading="Changes"),
            yes=offer("Import", import_sector, sector.but(faults=()), confirmed=True),
        )
    worlds = [
        game.put(old.but(uwp=row.uwp, bases=row.bases, hex=row.hex or old.hex)) if old else game.new(World, **dict(row))
        for row, old in placed
    ]
    twins = [row.name for (row, _), listed_as in zip(placed, sector.worlds, strict=True) if row != listed_as]
    return report(
        f"{counted(len(worlds), 'world')} imported",
        tally,
        f"Namesakes carry their hex, as in {bold(twins[0])}." if twins else None,
        part(*(_world_line(rules, world) for world in _best_first(rules, worlds)[:BEST]), heading="Best to recruit on"),
        tone=Tone.GOOD,
        choices=[offer("All worlds", show_worlds).repeatable()],
    )


def _best_first(rules: Worlds, worlds: Sequence[World]) -> list[World]:
    def order(world: World) -> tuple[bool, int, str]:
        dm = rules.dm(world)
        return dm is None, -(dm or 0), fold_name(world.name)

    return sorted(worlds, key=order)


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
    options = [Option(label=one.name, value=f"#{one.id}", description=rules.describe(one)) for one in worlds[:25]]
    return view(
        "Worlds, the best to recruit on first",
        *(dotted(_world_line(rules, one), one.id == here and "📍 you are here") for one in worlds),
        f"A GM adds more with {command('traveller world')} or {command('traveller sector')}.",
        choices=[offer("Explain a world's DM", show_worlds, ANSWER).menu(options).repeatable()],
    )


@action("traveller.goto")
def goto(game: Game, world: Ref, company: int | None = None, confirmed: bool = False) -> Report:
    own, there = own_company(game, company), find_settlement(game, world, World)
    if own.settlement == there.id:
        raise Refusal(f"{bold(own.name)}: already on {bold(there.name)}.")
    if not confirmed and (losses := signing.at_stake(game, own.id)):
        return confirm(
            f"Leave for {there.name}?",
            f"That forfeits {losses}.",
            yes=offer("Leave", goto, there.id, own.id, confirmed=True),
        )
    news, barren = move(game, own, there), game.rules(Worlds).dm(there) is None
    return report(
        f"{own.name}: now on {there.name}",
        *explained(game, there),
        *news,
        choices=[offer("Better worlds", show_worlds).repeatable() if barren else hiring_menu(game, own)],
    )


def move(game: Game, company: records.Company, world: records.Settlement) -> list[str]:
    game.put(company.but(settlement=world.id))
    return signing.forfeit(game, company.id)
