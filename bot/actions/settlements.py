"""The places that a GM puts on the map, and moving companies between them."""

from collections.abc import Sequence

from bot.actions.access import find_company, find_settlement
from bot.rules.action import Access, action
from bot.rules.events import Weight
from bot.rules.fields import Field, read_options
from bot.rules.game import Game
from bot.rules.names import Ref, as_name, find, match, told_apart
from bot.rules.report import Refusal, Report, confirm, offer, report
from bot.rules.text import bold, command, listed


def fields(game: Game) -> Sequence[Field]:
    return game.ruleset.settlement_fields(game)


@action("gm.settlement", Access.GM)
def chart(game: Game, name: str, options: dict[str, str | bool | None]) -> Report:
    """Add a settlement, or change the one of that name."""
    values = read_options(options, fields(game), game.ruleset.name)
    places = game.settlements()
    known = match(name, [*(place.name for place in places), *(label for label, _ in told_apart(places))])
    word = game.ruleset.words.settlement
    place = find(name, places, word) if known else game.ruleset.settle(game, as_name(name))
    place = game.put(place.but(**values))
    return report(f"{place.name} {'has changed' if known else 'is on the map'}", game.ruleset.describe(game, place))


@action("gm.settlement.remove", Access.GM)
def remove(game: Game, settlement: Ref, confirmed: bool = False) -> Report:
    place = find_settlement(game, settlement)
    if there := [bold(company.name) for company in game.companies() if company.settlement == place.id]:
        raise Refusal(f"First use {command('gm move')} to take {listed(there)} out of {bold(place.name)}.")
    if len(game.settlements()) == 1:
        raise Refusal(f"A campaign needs one {game.ruleset.words.settlement}. Add another before this one goes.")
    if not confirmed:
        with game.seeded(0), game.attempt(keep=False) as trial:
            effects = game.ruleset.unsettle(game, place)
        if trial.refusal:
            raise trial.refusal
        return confirm(
            f"Take {place.name} off the map?",
            "Nobody can go there again.",
            *effects,
            yes=offer("Remove", remove, place.id, confirmed=True),
        )
    news = game.ruleset.unsettle(game, place)
    game.put(place.but(removed=True))
    return report(f"{place.name} is off the map", *news)


@action("gm.move", Access.GM)
def move(game: Game, company: str, settlement: str) -> Report:
    moved, place = find_company(game, company), find_settlement(game, settlement)
    if moved.settlement == place.id:
        raise Refusal(f"{bold(moved.name)}: already at {bold(place.name)}.")
    news = game.ruleset.move(game, moved, place)
    for arrived in game.companies() if game.ruleset.travels_as_one else [moved]:
        game.tell("travelled", arrived.id, f"came to {place.name}.", Weight.DEED)
    return report(f"The GM moves {moved.name} to {place.name}", game.ruleset.describe(game, place), *news)
