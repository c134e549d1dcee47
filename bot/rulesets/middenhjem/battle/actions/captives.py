"""After the fighting: a GM's word on the captives, and care for the wounded."""

from collections.abc import Iterable, Iterator

from bot.actions.inbox import inbox_button
from bot.rules import fields, limits
from bot.rules.action import ANSWER, Access, action
from bot.rules.game import Game
from bot.rules.report import Choice, Report, confirm, offer, report
from bot.rules.text import counted
from bot.rulesets.middenhjem.battle.cards.steps import fate_lines, fate_title
from bot.rulesets.middenhjem.battle.cards.waits import summoning
from bot.rulesets.middenhjem.battle.steps import endings
from bot.rulesets.middenhjem.battle.steps.endings import Fate
from bot.rulesets.middenhjem.battle.steps.sides import battle_numbered, held_captive
from bot.rulesets.middenhjem.health import infirmary
from bot.rulesets.middenhjem.records.battle import Battle, Side
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.troop_types import present


def care(game: Game, battle: Battle, sides: Iterable[Side]) -> Iterator[Choice]:
    """The buttons that treat the wounded of each company that is free again."""
    for company in (game.get(Company, one) for side in sides for one in side.companies):
        mercs = present(game, company.id) if company.battle is None else []
        whose = "" if len(battle.companies) == 1 else f": {company.name}"
        if everyone := infirmary.care_button(game, company):
            yield everyone.but(label=everyone.label + whose)
        if any(merc.health.bleeding for merc in mercs):
            yield offer(f"Triage{whose}", infirmary.triage, company.id)
        elif any(merc.wounds for merc in mercs):
            yield offer(f"Infirmary{whose}", infirmary.infirmary, company.id)


def fates(game: Game, battle: Battle, only: int | None = None) -> Iterator[Choice]:
    """The buttons that decide the captives' fate. Each allied company has its own."""
    if battle.stage != "captives" or battle.beaten is None:
        return
    if not battle.sides[battle.beaten].allies:
        yield offer("Free the captives", decide, battle.id, "freed")
        yield offer("Ransom them for…", decide, battle.id, "ransomed", ANSWER)
        yield offer("Remove them", decide, battle.id, "removed").danger()
        return
    for company in [only] if only else held_captive(game, battle):
        name = game.get(Company, company).name
        yield offer(f"Free {name}", decide, battle.id, "freed", company=company)
        yield offer(f"Ransom {name} for…", decide, battle.id, "ransomed", ANSWER, company=company)
        yield offer(f"Remove {name}", decide, battle.id, "removed", company=company).danger()


@action("battle.fate", Access.GM)
def decide(
    game: Game, battle: int, fate: Fate, amount: str = "0", confirmed: bool = False, company: int | None = None
) -> Report:
    found = battle_numbered(game, battle)
    held = endings.require_captives(game, found, company)
    if fate == "removed" and held and not confirmed:
        return confirm(
            f"Remove {counted(len(present(game, held)), 'captive')} from {game.get(Company, held).name}?",
            "They leave the roster for good.",
            yes=offer("Remove them", decide, battle, fate, confirmed=True, company=company),
        )
    ransom = fields.number("A ransom", 0, limits.MONEY).read(amount) if fate == "ransomed" else 0
    decided = endings.decide_fate(game, found, fate, ransom, held)
    loser = found.sides[found.beaten or 0].contingent(held)
    choices = [*care(game, found, [loser]), *fates(game, decided.battle), inbox_button()]
    return summoning(game, report(fate_title(game, decided), *fate_lines(game, decided), choices=choices), [loser])
