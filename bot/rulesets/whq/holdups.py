"""What keeps the party from its next adventure, and whose Warrior it is."""

from collections.abc import Iterator

from bot.rules.game import Game
from bot.rules.text import bold, listed, user
from bot.rulesets.whq import fees, party
from bot.rulesets.whq.records import Party, Warrior
from bot.rulesets.whq.world import in_gold


def tasks(game: Game, warrior: Warrior) -> Iterator[str]:
    """What a Warrior must do before an adventure can begin. Each reads after "must"."""
    band = party.followers(game, warrior.id)
    if waiting := party.with_events(game, warrior.id):
        yield f"book a Settlement Event for {party.named(waiting)}"
    if jailed := [merc for merc in band if merc.jailed]:
        yield f"get {party.named(jailed)} out of jail"
    if unarmed := [merc for merc in band if merc.broken]:
        yield f"replace the broken kit of {party.named(unarmed)}"
    if short := fees.shortfall(game, warrior.id):
        yield f"find {in_gold(short)} more for fees"


def of_others(game: Game, reader: Warrior) -> list[str]:
    """A line for each other Warrior who holds up the party. A Warrior's own tasks are their matters."""
    if game.one(Party).quest:
        return []
    return [
        f"The next adventure waits for {bold(other.name)} ({user(other.captain)}), who must {listed(todo)}."
        for other in party.warriors(game)
        if other.id != reader.id and (todo := list(tasks(game, other)))
    ]
