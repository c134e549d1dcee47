"""Ending a card with the deadly and pressing matters that its action has given rise to."""

from collections.abc import Iterator

from bot.actions import inbox, pings, waits
from bot.rules.game import Game
from bot.rules.matters import Matter, Urgency
from bot.rules.records import Company, Owned
from bot.rules.report import EVERYONE, Report, Tone, distinct, part

MOST_SHOWN = 3  # the inbox has the rest


def with_alerts(game: Game, card: Report) -> Report:
    """Add each urgent matter that was not there before the action, with its buttons and its pings."""
    new = [] if card.lists_matters else [matter for company in _touched(game) for matter in _arisen(game, company)]
    if not new:
        return card
    new.sort(key=lambda matter: matter.urgency)
    shown, several = new[:MOST_SHOWN], len(game.companies()) > 1
    named = len({matter.company for matter in shown}) > 1
    lines = [part(inbox.in_full(game, matter, named=several), audience=matter.audience) for matter in shown]
    remedies = [button for matter in shown for button in inbox.buttons(game, matter, named=named)]
    more = inbox.inbox_button() if len(new) > MOST_SHOWN else None
    is_public = any(matter.audience == EVERYONE for matter in shown)
    card = card.but(
        parts=(*card.parts, *lines),
        choices=tuple(distinct([*card.choices, *remedies, more])),
        tone=Tone.WARNING if is_public and card.tone is not Tone.BAD else card.tone,
    )
    if card.audience != EVERYONE:  # it pings nobody, so the next digest must
        return card
    for matter in new:
        # A wait that is left from an earlier matter of the same key starts again. One that undo brought back stands.
        if waits.wait_of(game, matter) == waits.wait_of(game.as_it_began(), matter):
            game.put(waits.new_wait(matter))
    return pings.announcing(game, card, new)


def _touched(game: Game) -> list[Company]:
    """List the companies whose records the action changed."""
    changed = [after or before for _, before, after in game.changes()]
    ids = {record.id for record in changed if isinstance(record, Company)}
    ids |= {record.company for record in changed if isinstance(record, Owned)}
    return [company for company in game.companies() if company.id in ids]


def _arisen(game: Game, company: Company) -> Iterator[Matter]:
    if not (urgent := _urgent(game, company)):
        return
    earlier = game.as_it_began()
    was = earlier.all(Company).get(company.id)
    known = {matter.key: set(matter.mercs) for matter in _urgent(earlier, was)} if was and not was.disbanded else {}
    yield from (
        matter for matter in urgent if matter.key not in known or not known[matter.key].issuperset(matter.mercs)
    )


def _urgent(game: Game, company: Company) -> list[Matter]:
    found = game.ruleset.timed_matters(game, company)
    return [matter for matter in found if matter.urgency <= Urgency.PRESSING and not matter.has_own_cards]
