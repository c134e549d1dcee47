"""The byname that a merc earns by something that really happened."""

from collections.abc import Iterable, Iterator

from bot.rules import limits
from bot.rules.digest import Digest
from bot.rules.events import GMS, Weight
from bot.rules.game import Game
from bot.rules.text import bold, clip, counted
from bot.rulesets.middenhjem.battle.field.line import names
from bot.rulesets.middenhjem.battle.steps.heroes import told_to
from bot.rulesets.middenhjem.facts import BattleEnded
from bot.rulesets.middenhjem.records.careers import Byname, Feat
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.roster.recruiting import Names
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.veterans.experience import fighters
from bot.rulesets.middenhjem.veterans.tables import Veterans, note, rotated

BYNAME = "byname"
"""The kind of the event that tells of one."""


def award(game: Game, merc: Merc, feat: Feat, reason: str) -> list[str]:
    """Give a byname to a merc who has none, and return the line that tells of it. `reason` reads after "for"."""
    if merc.career.byname or not merc.serving or not settings_of(game).experience:
        return []
    taken = {one.career.byname.name for one in game.of(Merc, merc.company) if one.career.byname and one.serving}
    free = (name for name in rotated(game.rules(Veterans).bynames.get(feat, ()), merc.id) if name not in taken)
    if not (byname := next(free, None)):
        return []
    called = f"{_without_stock_byname(game, merc)} {byname}"
    keeps_name = merc.player is not None or len(called) > limits.NAME  # a player's own character is theirs to rename
    earned = Byname(name=byname, feat=feat, reason=clip(reason, limits.NOTE))
    note(game, merc if keeps_name else merc.but(name=called), byname=earned)
    text = f"{merc.name} earns the byname “{bold(byname)}”, for {reason}."
    game.tell(BYNAME, merc.company, text, Weight.DEED, mercs=[merc.id])
    return [text]


def _without_stock_byname(game: Game, merc: Merc) -> str:
    """A merc's name, without the stock byname that only told them from a namesake."""
    given, _, rest = merc.name.partition(" ")
    return given if rest in game.rules(Names).bynames else merc.name


def _award_one(game: Game, company_id: int, mercs: Iterable[Merc], feat: Feat, reason: str) -> list[str]:
    """Name the longest-serving for a feat that many share, unless someone in the company is named for it already."""
    if not (first := next((merc for merc in mercs if merc.serving and not merc.career.byname), None)):
        return []
    held = (merc.career.byname.feat for merc in game.serving(company_id, Merc) if merc.career.byname)
    return [] if feat in held else award(game, first, feat, reason)


def battle_ended(game: Game, fact: BattleEnded) -> Iterator[str]:
    battle, rules = fact.battle, game.rules(Veterans)
    if not settings_of(game).experience:
        return
    for company_id in battle.companies:
        foe = names(game, battle)[1 - battle.side_of(company_id)]
        for hero in battle.heroes:
            slayer = game.all(Merc).get(hero.felled_by or 0)
            if hero.leader and slayer and slayer.company == company_id and told_to(battle, hero) != GMS:
                whom = f"{hero.name}, " * hero.reputation + f"the leader of {foe}"
                yield from award(game, slayer, "felled_leader", f"felling {whom}")
        fought = fighters(game, fact, company_id)
        if len(fought) >= rules.last_of and len(standing := [merc for merc in fought if merc.able]) == 1:
            yield from award(game, standing[0], "last_standing", f"being the last on their feet against {foe}")
        lucky = (merc for merc in fighters(game, fact, company_id) if merc.career.unscathed >= rules.unscathed_battles)
        reason = f"{counted(rules.unscathed_battles, 'battle')} in a row without a scratch"
        yield from _award_one(game, company_id, lucky, "unscathed", reason)
        old = (merc for merc in fighters(game, fact, company_id) if merc.career.battles >= rules.old_hand_battles)
        reason = f"still being here after {counted(rules.old_hand_battles, 'battle')}"
        yield from _award_one(game, company_id, old, "old_hand", reason)


def payday_passed(game: Game, company: Company, digest: Digest) -> None:
    owed = (merc for merc in game.serving(company.id, Merc) if merc.arrears and merc.able)
    _award_one(game, company.id, owed, "unpaid", "staying on when there was no pay")
