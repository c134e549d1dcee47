"""How a battle ends, and what becomes of its captives."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.rules.events import Weight
from bot.rules.game import Game
from bot.rules.report import Line, Refusal
from bot.rules.text import bold, counted, listed, sentence
from bot.rulesets.middenhjem.battle.field.line import anyone_upright, names, without_fallen
from bot.rulesets.middenhjem.battle.field.tables import ROUT
from bot.rulesets.middenhjem.battle.field.tempers import Commanders
from bot.rulesets.middenhjem.battle.steps import heroes
from bot.rulesets.middenhjem.battle.steps.sides import held_captive, winnings
from bot.rulesets.middenhjem.facts import BattleEnded, announce
from bot.rulesets.middenhjem.records.battle import BY_GM, SIDES, Battle, Force, Orders, Side
from bot.rulesets.middenhjem.records.company import Company, Merc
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
    slipped: int | None = None


class FateDecided(NamedTuple):
    battle: Battle
    fate: Fate
    ransom: int
    led_away: Sequence[str]
    company: int | None  # whose mercs the captives are, if they are not a force's


class Ended(NamedTuple):
    battle: Battle
    last_stand: Battle  # as it was just before, with its fighters
    ending: Ending
    decided: Sequence[FateDecided]  # where the captives needed no GM's word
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


def slipping_away(game: Game, battle: Battle, side: int) -> Ending:
    name = names(game, battle)[side]
    return Ending(
        "No battle is fought", slipped=side, remark=f"Unseen, the scouts lead {bold(name)} clear of the enemy."
    )


def finish(game: Game, last_stand: Battle, ending: Ending) -> Ended:
    """End the battle. A company whose mercs are captives stays in it until their fate is decided."""
    captive = None if ending.escaped else ending.beaten
    held = [] if captive is None else [one for one in last_stand.sides[captive].companies if present(game, one)]
    if captive is not None and last_stand.sides[captive].company and not held:
        captive = None
    battle = game.put(
        last_stand.but(
            stage="over" if captive is None else "captives",
            outcome=f"{ending.outcome}.",
            beaten=ending.beaten,
            fled=ending.fled,
            slipped=ending.slipped,
            sides=tuple(map(_stood_down, last_stand.sides)),
            shown=None,
            parley=None,
            parley_refused=False,
        )
    )
    battle = game.put(battle.but(heroes=tuple(heroes.fates(game, last_stand, battle, captive))))
    for side, own in enumerate(last_stand.sides):
        for company in own.companies:
            _tell_of(game, battle, side, own.contingent(company))
            if company not in held:
                _release(game, company)
    heroes.record_fates(game, battle)
    _thin_the_band(game, battle)
    decided: list[FateDecided] = []
    losers: list[int | None] = [*held] if held else [None]  # a force is no company
    for loser in losers:
        if captive is not None and (unasked := _unasked_fate(game, battle, captive, loser)):
            decided.append(_decide_fate(game, battle, *unasked, loser))
            battle = decided[-1].battle
    aftermath = announce(game, BattleEnded(battle, last_stand, captive))
    _put_away(game, battle)
    return Ended(battle, last_stand, ending, decided, aftermath)


def _stood_down(side: Side) -> Side:
    fallen = side.fallen if side.force and side.force.band else ()
    return side.but(
        wounds={},
        fallen=fallen,
        fighters=(),
        allied_risks={},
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
    if battle.slipped is not None:
        text = f"slipped away from {foe}" if battle.slipped == side else f"{foe} slipped away"
        game.tell(ENDED, own.company, f"{text}, with no battle fought.", Weight.DEED)
        return
    what = {
        "won": f"victory over {foe}" if battle.beaten is not None else f"{foe} put to flight",
        "beaten": f"defeat by {foe}",
        "fled": f"a retreat from {foe}",
        "neither": f"the battle with {foe} ends with no victor",
    }[result]
    fighters = (merc for merc in own.fighters if game.get(Merc, merc).company == own.company)
    when = f"after {counted(len(battle.rounds), 'round')}" if battle.rounds else "with no round fought"
    game.tell(
        ENDED, own.company, f"{what}, {when}.", Weight.GRAVE if result == "beaten" else Weight.DEED, mercs=fighters
    )


def _release(game: Game, company: int) -> None:
    game.put(game.get(Company, company).but(battle=None))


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


def _unasked_fate(game: Game, battle: Battle, captive: int, company: int | None) -> tuple[Fate, int] | None:
    """The fate and ransom of a force's captives or of one company's, if these need no GM's decision."""
    loser, victor, each = battle.sides[captive].force, battle.sides[1 - captive].force, battle.ransom
    if loser and (each is not None or loser.temper != BY_GM or settings_of(game).living_world):
        return "freed", 0
    if each is None and victor and victor.temper != BY_GM:
        each = game.rules(Commanders).temper(victor.temper).ransom
    if each is None or not company:
        return None
    ransom = min(each * len(present(game, company)), game.get(Company, company).treasury)
    return ("ransomed", ransom) if ransom else ("freed", 0)


def require_captives(game: Game, battle: Battle, company: int | None = None) -> int | None:
    """Return the captive company that is meant, or None for a force. Refuse if their fate has been decided."""
    held = held_captive(game, battle)
    if battle.stage != "captives" or company not in (None, *held):
        raise Refusal("The fate of those captives has been decided already.")
    return company or next(iter(held), None)


def decide_fate(game: Game, battle: Battle, fate: Fate, ransom: int = 0, company: int | None = None) -> FateDecided:
    """Decide the fate of a force's captives, or of one company's. The battle is over when none are left."""
    decided = _decide_fate(game, battle, fate, ransom, require_captives(game, battle, company))
    _put_away(game, decided.battle)
    return decided


def _decide_fate(game: Game, battle: Battle, fate: Fate, ransom: int, company: int | None) -> FateDecided:
    assert battle.beaten is not None
    if company:
        game.book(company, -ransom, "Ransom paid")
    for victor, share in winnings(game, battle.sides[1 - battle.beaten], ransom).items():
        game.book(victor, share, "Ransom for captives")
    led_away = present(game, company) if fate == "removed" and company else []
    for merc in led_away:
        game.put(merc.but(status="captured", arrears=0))
    if led_away:
        told = f"led away as captives: {listed(merc.name for merc in led_away)}."
        game.tell(CAPTIVES, company, told, Weight.GRAVE, mercs=(merc.id for merc in led_away))
    elif company:
        game.tell(CAPTIVES, company, f"ransomed for {game.money(ransom)}." if ransom else "freed from captivity.")
    if company:
        _release(game, company)
    whose = f" from {game.get(Company, company).name}" if company and battle.sides[battle.beaten].allies else ""
    stage = "captives" if held_captive(game, battle) else "over"
    battle = game.put(battle.but(stage=stage, outcome=f"{battle.outcome} The captives{whose} were {fate}."))
    return FateDecided(battle, fate, ransom, [merc.name for merc in led_away], company)
