"""Turning the living world on, as a campaign begins or while it is under way."""

from bot.actions import companies, inbox
from bot.actions.house_rules import tables as house_tables
from bot.rules.action import Access, action
from bot.rules.events import Weight
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.report import EVERYONE, Choice, Refusal, Report, Tone, offer, report, view
from bot.rules.tables import patched
from bot.rules.text import bold, command, counted, dotted
from bot.rulesets.middenhjem.facts import WorldOpened, announce
from bot.rulesets.middenhjem.records.company import Merc
from bot.rulesets.middenhjem.records.places import ChartedRoute, Settlement
from bot.rulesets.middenhjem.roster import natures
from bot.rulesets.middenhjem.settings import WORLD_PARTS, Settings, settings_of
from bot.rulesets.middenhjem.travel import atlas, charting
from bot.rulesets.middenhjem.world import lairs, lords, postings, region
from bot.rulesets.middenhjem.world.tables import World

MOST_SETTLEMENTS = 100  # that a world can be made among
SEEDS = 10**6


def _make_region(game: Game, size: int, seed: int) -> None:
    """Turn on the world's settings and make its map. The same seed gives the same map, so a preview holds."""
    if len(game.settlements()) > MOST_SETTLEMENTS:
        raise Refusal(f"A living world has at most {MOST_SETTLEMENTS} settlements, and this campaign has more.")
    rules = game.rules(World).opening
    switches = dict.fromkeys(("living_world", *WORLD_PARTS, "counters", "approval"), True)
    settings = {**switches, "patience": rules.patience}
    changes = {Settings.file: settings, "battle": {"superiority": {"least_share": float(rules.least_share)}}}
    house_tables.keep(game, patched(house_tables.tables_of(game), changes))
    with game.seeded(seed):
        region.survey(game, size)
    if len(game.all(ChartedRoute)) > charting.MOST_ROUTES:
        raise Refusal(f"A map holds at most {charting.MOST_ROUTES:,} routes, and the world needs more than are left.")


def _extent(game: Game) -> str:
    return dotted(counted(len(game.settlements()), "settlement"), counted(len(game.all(ChartedRoute)), "route"))


def come_alive(game: Game, size: int | None = None, seed: int | None = None, saga: int | None = None) -> Report:
    _make_region(
        game, size or game.rules(World).region.settlements, game.dice.pick(range(SEEDS)) if seed is None else seed
    )
    for merc in [merc for merc in game.all(Merc).values() if merc.on_pay and not merc.nature]:
        game.put(merc.but(nature=natures.draw(game)))
    lords.fill_seats(game)
    lairs.populate(game)
    postings.restock(game, fill=True)
    game.tell(
        "world", None, f"The world comes alive, with {counted(len(game.settlements()), 'settlement')}.", Weight.DEED
    )
    story = announce(game, WorldOpened(saga))
    return report(
        "The world comes alive",
        f"A living world: {_extent(game)}. It makes its own jobs, foes and weather, and needs no preparation.",
        *story,
        tone=Tone.GOOD,
        choices=[companies.found_button(game), inbox.inbox_button() if game.companies() else None],
    ).but(pictures=(atlas.picture(game, None, EVERYONE),))


def _require_no_world(game: Game) -> None:
    if settings_of(game).living_world and any(place.position for place in game.settlements(Settlement)):
        raise Refusal(
            f"The world is living already. {command('gm settlement')} and {command('gm route')} add to it, "
            f"and {command('campaign set')} living_world turns it off."
        )


@action("campaign.world", Access.GM)
def preview(game: Game, size: int | None = None) -> Report:
    _require_no_world(game)
    rules, had = game.rules(World), len(game.settlements())
    size = rules.region.settlements if size is None else within(size, *rules.region.choice, "The number of settlements")
    seed = game.dice.pick(range(SEEDS))
    with game.attempt(keep=False) as tried:
        _make_region(game, size, seed)
        picture, extent, added = atlas.picture(game, None, EVERYONE), _extent(game), game.settlements(Settlement)[had:]
    if tried.refusal:
        raise tried.refusal
    return view(
        "Make this a living world?",
        f"{extent}. Your places and routes stay, and nothing has changed yet.",
        f"New: {dotted(*(f'{bold(place.name)} ({place.size})' for place in added))}" if added else None,
        f"It turns on living_world, counters and approval, sets patience to {rules.opening.patience}, and has class "
        f"superiority need {float(rules.opening.least_share):.0%} of the enemy's TS. You can change any of these, "
        f"or {command('gm undo')} it all.",
        f"It opens with a saga, in which two Jarls go to war. {command('campaign saga')} can end that.",
        choices=[
            offer("Begin with this map", begin, size, seed).primary(),
            offer("Another map", preview, size).repeatable(),
        ],
    ).but(pictures=(picture,))


@action("campaign.world.begin", Access.GM, destructive=True)
def begin(game: Game, size: int, seed: int) -> Report:
    _require_no_world(game)
    return come_alive(game, within(size, 1, MOST_SETTLEMENTS, "The number of settlements"), seed)


def button() -> Choice:
    return offer("Living world…", preview).repeatable()
