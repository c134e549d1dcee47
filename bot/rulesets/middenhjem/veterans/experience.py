"""Counting a merc's battles, and the training that they bring."""

from collections.abc import Iterator

from bot.rules.events import Weight
from bot.rules.game import Game
from bot.rules.text import abridged, counted
from bot.rulesets.middenhjem.facts import BattleEnded
from bot.rulesets.middenhjem.records.company import Merc
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.troop_types import Troops
from bot.rulesets.middenhjem.veterans.tables import Veterans, note, rotated

RISEN = "risen"
"""The kind of the event that tells of a grade won in battle."""

NAMED = 6  # in one line


def fighters(game: Game, fact: BattleEnded, company_id: int) -> list[Merc]:
    """A company's mercs who fought in a battle, the fallen included. There are none if no round was fought."""
    side = fact.last_stand.sides[fact.battle.side_of(company_id)]
    mercs = (game.get(Merc, number) for number in side.fighters) if fact.battle.rounds else ()
    return [merc for merc in mercs if merc.company == company_id]


def battle_ended(game: Game, fact: BattleEnded) -> Iterator[str]:
    """Count the battle for each who fought and lived, and raise those who have now fought enough."""
    for company_id in fact.battle.companies:
        risen = []
        for merc in fighters(game, fact, company_id):
            if merc.status == "dead":
                continue  # it was counted for the obituary
            unscathed = 0 if merc.career.hurt_by else merc.career.unscathed + 1
            merc = note(game, merc, battles=merc.career.battles + 1, unscathed=unscathed)
            if grade := _grade_due(game, merc):
                risen.append(_rise(game, merc, grade))
        if risen:
            text = _tell_of(game, risen, fact.battle.id)
            game.tell(RISEN, company_id, text, Weight.DEED, mercs=(merc.id for merc in risen))
            yield text


def next_rise(game: Game, merc: Merc) -> int | None:
    """How many battles in all a merc needs for their next grade, if they can earn one."""
    if not (settings_of(game).experience and merc.serving and merc.training):
        return None
    ahead = sorted(game.rules(Veterans).rises_after)[merc.career.rises :]
    return ahead[0] if ahead and game.rules(Troops).better_training(merc.training) else None


def _grade_due(game: Game, merc: Merc) -> str | None:
    needed = next_rise(game, merc)
    is_due = needed is not None and merc.career.battles >= needed
    return game.rules(Troops).better_training(merc.training) if is_due and merc.training else None


def _rise(game: Game, merc: Merc, grade: str) -> Merc:
    """Raise a merc's training. One who draws pay keeps the old wage for now, and asks for the new."""
    merc = note(game, merc.but(training=grade), rises=merc.career.rises + 1)
    if not merc.on_pay:
        return merc
    return note(game, merc, unpaid_grades=merc.career.unpaid_grades + 1, asks=True)


def _tell_of(game: Game, risen: list[Merc], turn: int) -> str:
    first = max(risen, key=lambda merc: merc.career.battles)
    lesson = f"{first.name} {rotated(game.rules(Veterans).lessons, turn)[0]}"
    sentences = [f"{lesson}: after {counted(first.career.battles, 'battle')}, that is {first.training} training."]
    others = [merc for merc in risen if merc is not first]
    for grade in dict.fromkeys(merc.training for merc in others):
        named = [merc.name for merc in others if merc.training == grade]
        too = " too" * (grade == first.training)
        sentences.append(f"{abridged(named, NAMED)} {'rises' if len(named) == 1 else 'rise'} to {grade}{too}.")
    return " ".join(sentences)
