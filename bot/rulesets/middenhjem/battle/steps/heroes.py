"""What the end of a battle makes of a force's heroes."""

from collections.abc import Iterator

from bot.rules.events import EVERYONE, GMS, Weight
from bot.rules.game import Game
from bot.rules.report import company_only
from bot.rules.text import bold
from bot.rulesets.middenhjem.battle.field.hero_tables import Heroes
from bot.rulesets.middenhjem.battle.field.line import audience_of, line_of, names
from bot.rulesets.middenhjem.records.battle import Battle, Captive, Fall, Hero, HeroFate
from bot.rulesets.middenhjem.records.company import Merc

HERO = "hero"
"""The kind of the event that tells a hero's fate."""

_FATES: dict[HeroFate, str] = {
    "dead": "is dead",
    "captive": "is taken captive",
    "carried off": "is carried off wounded",
    "escaped": "gets away",
    "at large": "is still at large",
}


def _force_side(battle: Battle) -> int | None:
    return next((side for side, own in enumerate(battle.sides) if own.force), None)


def fates(game: Game, last_stand: Battle, ended: Battle, captive: int | None) -> Iterator[Hero]:
    """Each hero's fate. `captive` is the side that was beaten and did not escape, if there is one."""
    if (side := _force_side(last_stand)) is None or (last_stand.stage == "contact" and captive != side):
        return
    falls = {fall.soldier: fall for fall in last_stand.falls if fall.side == side}
    for soldier in line_of(game, last_stand.sides[side]):
        if unit := soldier.hero:
            fall = falls.get(soldier.id)
            yield Hero(
                name=soldier.name,
                role=unit.role,
                leader=unit.leader,
                reputation=unit.reputation,
                fate=_fate(ended, side, fall, stands=soldier.upright, taken=captive == side),
                felled_by=fall.by if fall else None,
            )


def _fate(ended: Battle, side: int, fall: Fall | None, *, stands: bool, taken: bool) -> HeroFate:
    """The fate of one hero of this side. Those who are down stay on the field, for a company that wins it."""
    if fall and fall.dead:
        return "dead"
    if taken or (not stands and ended.result(1 - side) == "won"):
        return "captive"
    if not stands:
        return "carried off"
    return "escaped" if ended.result(side) in ("beaten", "fled") else "at large"


def record_fates(game: Game, battle: Battle) -> None:
    """Tell each hero's fate as an event. A captive goes to the company that felled them, or to the engaged one."""
    if (side := _force_side(battle)) is None:
        return
    force, engaged, prices = battle.sides[side].force, battle.sides[1 - side].company, game.rules(Heroes).captives
    assert force and engaged
    for hero in battle.heroes:
        mercs = [hero.felled_by] if hero.felled_by else []
        company, audience = game.get(Merc, hero.felled_by).company if hero.felled_by else engaged, told_to(battle, hero)
        audience = audience if audience in (EVERYONE, GMS) else company_only(company)
        game.tell(HERO, company, fate_line(game, battle, hero), Weight.DEED, mercs=mercs, audience=audience)
        if hero.fate == "captive":
            game.new(
                Captive,
                company=company,
                name=hero.name,
                role=hero.role,
                force=force.name,
                leader=hero.leader,
                reputation=hero.reputation,
                price=prices.leader if hero.leader else prices.hero,
            )


def told_to(battle: Battle, hero: Hero) -> str:
    """Who learns a hero's fate. With no Reputation, the company learns only of a captive or of a body on its field."""
    company = 1 - (_force_side(battle) or 0)
    if hero.reputation:
        return EVERYONE
    found = hero.fate == "captive" or (hero.fate == "dead" and battle.result(company) == "won")
    return audience_of(battle.sides[company]) if found else GMS


def fate_line(game: Game, battle: Battle, hero: Hero) -> str:
    force = names(game, battle)[_force_side(battle) or 0]
    by = f"was felled by {game.get(Merc, hero.felled_by).name} and " if hero.felled_by else ""
    return f"{bold(hero.name)}, {'the leader' if hero.leader else 'a hero'} of {force}, {by}{_FATES[hero.fate]}."
