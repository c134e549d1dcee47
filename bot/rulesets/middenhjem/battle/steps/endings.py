"""How a battle ends, and what becomes of its captives."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.rules.events import Weight
from bot.rules.game import Game
from bot.rules.report import Line, Refusal
from bot.rules.text import counted, listed, sentence
from bot.rulesets.middenhjem.battle.field.line import anyone_upright, names, without_fallen
from bot.rulesets.middenhjem.battle.field.tables import ROUT
from bot.rulesets.middenhjem.battle.field.tempers import Commanders
from bot.rulesets.middenhjem.battle.steps import heroes
from bot.rulesets.middenhjem.facts import BattleEnded, announce
from bot.rulesets.middenhjem.records.battle import BY_GM, SIDES, Battle, Force, Orders, Side
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.troop_types import present

Fate = Literal["freed", "ransomed", "removed"]

# The kinds of the events that follow a battle.
ENDED = "battle_ended"
CAPTIVES = "captives"


class Ending(NamedTuple):
    outcome: str  # a public title
    beaten: int | None = None
    escaped: bool = False  # the beaten side did
    fled: tuple[int, ...] = ()
    declared: tuple[str, ...] = ()  # the strategies, where they ended it with no round
    remark: str = ""


class FateDecided(NamedTuple):
    battle: Battle
    fate: Fate
    ransom: int
    led_away: Sequence[str]


class Ended(NamedTuple):
    battle: Battle
    last_stand: Battle  # as it was just before, with its fighters
    ending: Ending
    decided: FateDecided | None  # where the captives needed no GM's word
    aftermath: Sequence[Line]


def reached(game: Game, battle: Battle, escapes: int | None = None) -> Ending | None:
    """The ending that the battle has come to, or None if it goes on."""
    beaten = [side for side, own in enumerate(battle.sides) if own.casualties >= ROUT or not anyone_upright(game, own)]
    if len(beaten) == len(SIDES):
        return Ending("A draw: both sides are spent")
    if beaten:
        return victory(game, battle, beaten[0])._replace(escaped=escapes == beaten[0])
    return None if escapes is None else escape(game, battle, escapes)


def victory(game: Game, battle: Battle, beaten: int) -> Ending:
    return Ending(f"Victory for {names(game, battle)[1 - beaten]}", beaten)


def escape(game: Game, battle: Battle, side: int) -> Ending:
    name = names(game, battle)[side]
    return Ending(
        f"{sentence(name)} put to flight" if battle.sides[side].force else f"An escape for {name}", fled=(side,)
    )


def finish(game: Game, last_stand: Battle, ending: Ending) -> Ended:
    """End the battle. A company whose mercs are captives stays in it until their fate is decided."""
    captive = None if ending.escaped else ending.beaten
    if captive is not None and (company := last_stand.sides[captive].company) and not present(game, company):
        captive = None
    battle = game.put(
        last_stand.but(
            stage="over" if captive is None else "captives",
            outcome=f"{ending.outcome}.",
            beaten=ending.beaten,
            fled=ending.fled,
            sides=tuple(map(_stood_down, last_stand.sides)),
            shown=None,
            parley=None,
            parley_refused=False,
        )
    )
    battle = game.put(battle.but(heroes=tuple(heroes.fates(game, last_stand, battle, captive))))
    for side, own in enumerate(last_stand.sides):
        if own.company:
            _tell_of(game, battle, side, own)
        if side != captive:
            _release(game, own)
    heroes.record_fates(game, battle)
    _thin_the_band(game, battle)
    decided = None
    if captive is not None and (unasked := _unasked_fate(game, battle, captive)):
        decided = _decide_fate(game, battle, *unasked)
        battle = decided.battle
    aftermath = announce(game, BattleEnded(battle, last_stand))
    _put_away(game, battle)
    return Ended(battle, last_stand, ending, decided, aftermath)


def _stood_down(side: Side) -> Side:
    fallen = side.fallen if side.force and side.force.band else ()
    return side.but(
        wounds={},
        fallen=fallen,
        fighters=(),
        shirkers=(),
        draft=Orders(),
        sealed=None,
        previous=None,
        deeds=(),
        modifier=None,
        handed_over=False,
    )


def _tell_of(game: Game, battle: Battle, side: int, own: Side) -> None:
    foe, result = names(game, battle)[1 - side], battle.result(side)
    what = {
        "won": f"victory over {foe}" if battle.beaten is not None else f"{foe} put to flight",
        "beaten": f"defeat by {foe}",
        "fled": f"a retreat from {foe}",
        "neither": f"the battle with {foe} ends with no victor",
    }[result]
    when = f"after {counted(len(battle.rounds), 'round')}" if battle.rounds else "with no round fought"
    game.tell(
        ENDED, own.company, f"{what}, {when}.", Weight.GRAVE if result == "beaten" else Weight.DEED, mercs=own.fighters
    )


def _release(game: Game, side: Side) -> None:
    if side.company:
        game.put(game.get(Company, side.company).but(battle=None))


def survivors(battle: Battle) -> Force | None:
    """The force that fought, without its fallen, or None if all fell. Their wounds are forgotten."""
    left = (without_fallen(side.force, side.fallen) for side in battle.sides if side.force)
    return next((force for force in left if force.units), None)


def _thin_the_band(game: Game, battle: Battle) -> None:
    """Take the fallen out of the stored force, if that is a band. Any other stored force stays whole."""
    for side in battle.sides:
        stored = game.all(Force).get(side.force.id) if side.force and side.fallen else None
        if stored and stored.band and side.force:
            game.put(stored.but(units=without_fallen(side.force, side.fallen).units))


def _put_away(game: Game, battle: Battle) -> None:
    if battle.stage == "over" and settings_of(game).living_world:
        game.retire(battle)


def _unasked_fate(game: Game, battle: Battle, captive: int) -> tuple[Fate, int] | None:
    """The captives' fate and ransom, if these need no GM's decision."""
    loser, victor = battle.sides[captive], battle.sides[1 - captive]
    if loser.force and (loser.force.temper != BY_GM or settings_of(game).living_world):
        return "freed", 0
    if not (loser.company and victor.force and victor.force.temper != BY_GM):
        return None
    asked = game.rules(Commanders).temper(victor.force.temper).ransom * len(present(game, loser.company))
    ransom = min(asked, game.get(Company, loser.company).treasury)
    return ("ransomed", ransom) if ransom else ("freed", 0)


def require_captives(battle: Battle) -> int:
    """Return the side that is captive, or refuse if their fate has been decided."""
    if battle.stage != "captives" or battle.beaten is None:
        raise Refusal("The fate of those captives has been decided already.")
    return battle.beaten


def decide_fate(game: Game, battle: Battle, fate: Fate, ransom: int = 0) -> FateDecided:
    decided = _decide_fate(game, battle, fate, ransom)
    _put_away(game, decided.battle)
    return decided


def _decide_fate(game: Game, battle: Battle, fate: Fate, ransom: int) -> FateDecided:
    captive = require_captives(battle)
    loser, victor = battle.sides[captive], battle.sides[1 - captive]
    for side, change, note in ((loser, -ransom, "Ransom paid"), (victor, ransom, "Ransom for captives")):
        if side.company:
            game.book(side.company, change, note)
    led_away = present(game, loser.company) if fate == "removed" and loser.company else []
    for merc in led_away:
        game.put(merc.but(status="captured", arrears=0))
    if loser.company and led_away:
        told = f"led away as captives: {listed(merc.name for merc in led_away)}."
        game.tell(CAPTIVES, loser.company, told, Weight.GRAVE, mercs=(merc.id for merc in led_away))
    elif loser.company:
        game.tell(CAPTIVES, loser.company, f"ransomed for {game.money(ransom)}." if ransom else "freed from captivity.")
    _release(game, loser)
    battle = game.put(battle.but(stage="over", outcome=f"{battle.outcome} The captives were {fate}."))
    return FateDecided(battle, fate, ransom, [merc.name for merc in led_away])
