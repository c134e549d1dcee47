"""What is said of a dead merc: since when they served, in how many battles, and by whose hand they died."""

from collections.abc import Iterator

from bot.rules.events import Weight
from bot.rules.game import Game
from bot.rules.text import counted
from bot.rulesets.middenhjem.battle.field.line import names
from bot.rulesets.middenhjem.facts import BattleEnded, MercDied
from bot.rulesets.middenhjem.records.battle import Battle
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.veterans.experience import NAMED, fighters
from bot.rulesets.middenhjem.veterans.tables import Veterans, note, rotated

OBITUARY = "obituary"
"""The kind of the event that follows a death."""


def obituary(game: Game, merc: Merc, said: str = "") -> str:
    """Write a merc's obituary. It leaves out the killer if `said`, which comes before it, has named them."""
    career, founded = merc.career, game.get(Company, merc.company).founded
    since = "the company's first day" if merc.signed <= founded else game.calendar.day(merc.signed)
    battles = f", and fought {counted(career.battles, 'battle')}" if career.battles else ""
    hand = f" They died at the hands of {career.hurt_by}." if career.hurt_by not in said else ""
    return f"{merc.name} had served since {since}{battles}.{hand}{_epitaph(game, merc)}"


def _epitaph(game: Game, merc: Merc) -> str:
    """A last line for a hired merc. What is said over a player's own character is for the players to say."""
    if merc.unpaid or not settings_of(game).experience:
        return ""
    epitaphs = game.rules(Veterans).epitaphs
    lines = rotated((*epitaphs.get(merc.nature, ()), *epitaphs.get("any", ())), merc.id)
    return f" {lines[0]}" if lines else ""


def merc_died(game: Game, fact: MercDied) -> None:
    """Count the battle that a merc dies in, and tell their obituary."""
    merc, battle = game.get(Merc, fact.merc.id), game.all(Battle).get(fact.battle or 0)
    if battle and any(merc.id in side.fighters for side in battle.sides):
        merc = note(game, merc, battles=merc.career.battles + 1)
    if settings_of(game).experience:
        game.tell(OBITUARY, merc.company, obituary(game, merc, fact.cause), Weight.GRAVE, mercs=[merc.id])


def battle_ended(game: Game, fact: BattleEnded) -> Iterator[str]:
    """Name the merc whose deed felled another, and put the first few obituaries on the last card."""
    battle = fact.battle
    for fall in battle.falls:
        if fall.by and fall.soldier in fact.last_stand.sides[fall.side].fighters:
            killer = f"{game.get(Merc, fall.by).name} of {names(game, battle)[1 - fall.side]}"
            note(game, game.get(Merc, fall.soldier), hurt_by=killer)
    if settings_of(game).experience:
        dead = [merc for one in battle.companies for merc in fighters(game, fact, one) if merc.status == "dead"]
        yield from (f"† {obituary(game, merc)}" for merc in dead[:NAMED])
