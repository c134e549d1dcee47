"""The Warriors as one party: in a settlement, in a dungeon, or on the road between the two."""

from bot.actions.access import own_company
from bot.rules.events import Weight
from bot.rules.game import Game
from bot.rules.names import Ref
from bot.rules.report import MENU, Option, Refusal
from bot.rules.text import abridged, bold, command, plain, user
from bot.rulesets.whq.records import Merc, Offer, Party, Settlement, Visit, Warrior
from bot.rulesets.whq.settings import Settings
from bot.rulesets.whq.world import World

NAMED = 12
"""The most mercenaries that one sentence names, or that one card has buttons for."""


def own_warrior(game: Game, ref: Ref | None = None) -> Warrior:
    return own_company(game, ref, Warrior)


def warriors(game: Game) -> list[Warrior]:
    return game.companies(Warrior)


def followers(game: Game, warrior_id: int) -> list[Merc]:
    return game.serving(warrior_id, Merc)


def all_followers(game: Game) -> list[Merc]:
    return [merc for merc in game.all(Merc).values() if merc.serving]


def named(mercs: list[Merc]) -> str:
    return abridged([bold(merc.name) for merc in mercs], NAMED)


def options(mercs: list[Merc]) -> list[Option]:
    return [Option(label=merc.name, value=f"#{merc.id}", description=merc.role) for merc in mercs[:MENU]]


def require_party(game: Game, leg: int | None = None) -> Party:
    """Get the party, and refuse a caller who may not act for it. A button of an earlier `leg` is refused too."""
    if not (game.gm and warriors(game)):
        own_company(game)
    party = game.one(Party)
    if leg not in (None, party.leg):
        raise Refusal(f"This button is stale: the party has moved on, and is {whereabouts(game)}.")
    return party


def place_of(game: Game) -> Settlement | None:
    first = next((warrior for warrior in game.all(Warrior).values() if not warrior.disbanded), None)
    return game.get(Settlement, first.settlement) if first and first.settlement else None


def land_of(game: Game) -> str:
    place = place_of(game)
    return place.land if place else game.one(Party).land or game.rules(World).usual_land


def whereabouts(game: Game) -> str:
    if place := place_of(game):
        return f"in {bold(place.name)}"
    quest = game.one(Party).quest
    return f"in the dungeon, on {bold(quest)}" if quest else "on the road"


def require_settlement(game: Game, warrior: Warrior) -> Settlement:
    place = place_of(game)
    if not place:
        first = f"End it with {command('whq adventure')}, then" if game.one(Party).quest else "First"
        raise Refusal(f"The party is {whereabouts(game)}. {first} {command('whq travel')} to a settlement.")
    if warrior.thrown_out:
        raise Refusal(
            f"{bold(warrior.name)} was thrown out of {bold(place.name)}, and waits at the gate until the party "
            f"leaves or a GM uses {command('whq pardon')}."
        )
    return place


def prisoners(game: Game) -> list[Merc]:
    return [merc for merc in all_followers(game) if merc.jailed]


def moves_itself(game: Game) -> bool:
    """Whether the players themselves pass the days and move the party."""
    return game.rules(Settings).honour_system


def tell_all(game: Game, kind: str, text: str) -> None:
    """Record a deed of the whole party, in the chronicle of each Warrior and each mercenary."""
    for warrior in warriors(game):
        game.tell(kind, warrior.id, text, Weight.DEED, mercs=(merc.id for merc in followers(game, warrior.id)))


def tell_left(game: Game, merc: Merc, how: str, weight: Weight = Weight.DEED, kind: str = "left") -> None:
    """Record that a mercenary has left. The text `how` follows their name."""
    game.tell(kind, merc.company, f"{merc.name} ({merc.role}) {how}.", weight, mercs=[merc.id])


def with_events(game: Game, warrior_id: int) -> list[Merc]:
    """A Warrior's mercenaries who have a Settlement Event to book. The oldest Event is first."""
    return sorted((merc for merc in followers(game, warrior_id) if merc.events), key=lambda merc: merc.first_event)


def lapsing_events(game: Game) -> str:
    """The line that says whose Events end unbooked if the party leaves now."""
    waiting = [merc for merc in all_followers(game) if merc.events]
    return f"The Settlement Events of {named(waiting)} count as done, at no cost." if waiting else ""


def require_free_to_leave(game: Game) -> None:
    """Refuse while a mercenary is in jail, or another player has a Settlement Event to book."""
    if jailed := prisoners(game):
        raise Refusal(
            f"The party cannot leave with {named(jailed)} in jail. {command('whq jail')} records a release, "
            "or abandons a prisoner at no penalty."
        )
    for warrior in warriors(game):
        if not game.plays(warrior) and (waiting := with_events(game, warrior.id)):
            raise Refusal(
                f"The party cannot leave yet: {bold(warrior.name)} has a Settlement Event to book for "
                f"{named(waiting)}. {user(warrior.captain)} or a GM can answer it in {command('inbox')}."
            )


def end_alehouse_day(game: Game, warrior_id: int) -> None:
    """Drop today's visit and offers, and end a Love Potion's free day."""
    for record in (*game.of(Visit, warrior_id), *game.of(Offer, warrior_id)):
        game.drop(record)
    game.put(game.get(Warrior, warrior_id).but(treated=False))


def relocate(game: Game, place: Settlement | None, quest: str | None = None) -> Party:
    """Move the party. Offers, jail, Events and the penalty for laying off all end with the stay."""
    party = game.one(Party).but(land=place.land if place else land_of(game))
    for warrior in warriors(game):
        game.put(warrior.but(settlement=place.id if place else None, thrown_out=False))
        end_alehouse_day(game, warrior.id)
    for merc in all_followers(game):
        game.put(merc.but(local=False, jailed=False, events=0))
    return game.put(party.but(leg=party.leg + 1, quest=quest, laid_off=()))


def join(game: Game, newcomer: Warrior) -> list[str]:
    """Put a new Warrior where the party is. The first Warrior decides where that is."""
    others = [warrior for warrior in warriors(game) if warrior.id != newcomer.id]
    if not others:
        relocate(game, place_of(game))
    else:
        game.put(newcomer.but(settlement=others[0].settlement))
    # The shared event names the settlement that was asked for, and speaks of a company.
    began = f"{'joined the party' if others else 'started out'} {plain(whereabouts(game))}."
    game.events[:] = [told.but(text=began) if told.company == newcomer.id else told for told in game.events]
    return [f"Joins the party {whereabouts(game)}."] if others else []


def release(game: Game, merc: Merc, status: str) -> Merc:
    """End a mercenary's service. They take their gold and their gifts along."""
    return game.put(merc.but(status=status, arrears=0, jailed=False, events=0))
