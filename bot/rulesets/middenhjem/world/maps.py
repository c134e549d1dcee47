"""/map, with the world's buttons."""

from bot.rules.action import action
from bot.rules.game import Game
from bot.rules.report import Report, offer
from bot.rulesets.middenhjem.travel import atlas
from bot.rulesets.middenhjem.world import band_cards, lord_cards


@action("map.sheet")
def show(game: Game, sheet: int = 0) -> Report:
    """Show a sheet of the map. The first is around the reader, and each other has places that the earlier lack."""
    card, has_more = atlas.card(game, sheet)
    choices = (
        offer("◀ Nearer places", show, sheet - 1).repeatable() if sheet > 0 else None,
        offer("Further places ▶", show, sheet + 1).repeatable() if has_more else None,
        lord_cards.button(game),
        band_cards.button(game),
    )
    return card.but(choices=(*card.choices, *filter(None, choices)))
