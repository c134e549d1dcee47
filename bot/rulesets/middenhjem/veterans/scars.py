"""Who hurt a merc, and the mark that it leaves once they have come through."""

from collections.abc import Iterator

from bot.rules import limits
from bot.rules.digest import Digest
from bot.rules.game import Game
from bot.rules.text import clip, counted
from bot.rulesets.middenhjem.battle.field.line import names
from bot.rulesets.middenhjem.facts import MercHurt
from bot.rulesets.middenhjem.health.wounds import could_die
from bot.rulesets.middenhjem.records.battle import Battle
from bot.rulesets.middenhjem.records.careers import MOST_SCARS, Ordeal
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.veterans import bynames
from bot.rulesets.middenhjem.veterans.tables import Veterans, note, rotated

SCAR = "scar"
"""The kind of the event that tells of one."""


def merc_hurt(game: Game, fact: MercHurt) -> None:
    """Remember who dealt a new injury, and how bad things have become."""
    merc = game.get(Merc, fact.merc.id)
    hurt_by = _foe_of(game, merc) if fact.injured else merc.career.hurt_by
    ordeals = tuple(dict.fromkeys((*merc.career.ordeals, *_ordeals(fact)))) if settings_of(game).experience else ()
    if (hurt_by, ordeals) != (merc.career.hurt_by, merc.career.ordeals):
        note(game, merc, hurt_by=hurt_by, ordeals=ordeals)


def _ordeals(fact: MercHurt) -> Iterator[Ordeal]:
    merc = fact.merc
    if fact.crippled:
        yield "crippled"
    if merc.hp_left <= 0 < fact.hp_before:
        yield "downed"
    if merc.hp_left <= -merc.hp < fact.hp_before:
        yield "near_death"


def _foe_of(game: Game, merc: Merc) -> str:
    """Whom a merc is fighting, as the public knows them. It is empty outside a battle."""
    battle = game.all(Battle).get(game.get(Company, merc.company).battle or 0)
    if not battle or battle.stage != "fighting" or merc.left_at:
        return ""
    enemy = 1 - battle.side_of(merc.company)
    foe, force = names(game, battle)[enemy], battle.sides[enemy].force
    leader = force.leader.hero if force and force.leader and force.leader.reputation else None
    return f"{foe} under {leader}" if leader and leader not in foe else foe


def end_deluke(game: Game, company: Company, digest: Digest) -> None:
    """Mark those who are out of danger, and forget the source of wounds that have healed."""
    for merc in game.serving(company.id, Merc) if company.battle is None else ():
        if merc.career.ordeals and merc.health.conscious and not could_die(merc):
            merc = _come_through(game, merc)
        if merc.career.hurt_by and not merc.wounds and not merc.health.infected:
            note(game, merc, hurt_by="")


def _come_through(game: Game, merc: Merc) -> Merc:
    rules, career = game.rules(Veterans), merc.career
    worn = [scar for one in game.serving(merc.company, Merc) for scar in one.career.scars]
    marks = rotated(rules.maimings if "crippled" in career.ordeals else rules.scars, 5 * merc.id + career.battles)
    mark = min(marks, key=lambda mark: sum(scar.startswith(mark) for scar in worn))
    scar = clip(f"{mark} (from {career.hurt_by})" if career.hurt_by else mark, limits.NOTE)
    merc = note(game, merc, ordeals=(), scars=(*career.scars, scar)[-MOST_SCARS:])
    keepsake = rotated(rules.keepsakes, merc.id + len(career.scars))[0]
    game.tell(SCAR, merc.company, f"{merc.name} {keepsake} {mark}.", mercs=[merc.id])
    if "near_death" in career.ordeals:
        bynames.award(game, merc, "survived", "getting up from a wound that should have killed them")
    elif len(merc.career.scars) == MOST_SCARS:
        bynames.award(game, merc, "scarred", f"collecting {counted(MOST_SCARS, 'scar')}")
    return game.get(Merc, merc.id)
