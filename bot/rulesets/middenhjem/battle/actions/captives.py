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
from bot.rulesets.middenhjem.battle.field.line import true_name
from bot.rulesets.middenhjem.battle.steps import endings
from bot.rulesets.middenhjem.battle.steps.endings import Fate
from bot.rulesets.middenhjem.battle.steps.sides import battle_numbered
from bot.rulesets.middenhjem.health import infirmary
from bot.rulesets.middenhjem.records.battle import Battle, Side
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.troop_types import present


def care(game: Game, battle: Battle, sides: Iterable[Side]) -> Iterator[Choice]:
    """The buttons that treat the wounded of each company that is free again."""
    for company in (game.get(Company, side.company) for side in sides if side.company):
        mercs = present(game, company.id) if company.battle is None else []
        whose = "" if battle.hidden else f": {company.name}"
        if everyone := infirmary.care_button(game, company):
            yield everyone.but(label=everyone.label + whose)
        if any(merc.health.bleeding for merc in mercs):
            yield offer(f"Triage{whose}", infirmary.triage, company.id)
        elif any(merc.wounds for merc in mercs):
            yield offer(f"Infirmary{whose}", infirmary.infirmary, company.id)


def fates(battle: Battle) -> list[Choice]:
    if battle.stage != "captives":
        return []
    return [
        offer("Free the captives", decide, battle.id, "freed"),
        offer("Ransom them for…", decide, battle.id, "ransomed", ANSWER),
        offer("Remove them", decide, battle.id, "removed").danger(),
    ]


@action("battle.fate", Access.GM)
def decide(game: Game, battle: int, fate: Fate, amount: str = "0", confirmed: bool = False) -> Report:
    found = battle_numbered(game, battle)
    loser = found.sides[endings.require_captives(found)]
    if fate == "removed" and loser.company and not confirmed:
        return confirm(
            f"Remove {counted(len(present(game, loser.company)), 'captive')} from {true_name(game, loser)}?",
            "They leave the roster for good.",
            yes=offer("Remove them", decide, battle, fate, confirmed=True),
        )
    ransom = fields.number("A ransom", 0, limits.MONEY).read(amount) if fate == "ransomed" else 0
    decided = endings.decide_fate(game, found, fate, ransom)
    choices = [*care(game, found, [loser]), inbox_button()]
    return summoning(game, report(fate_title(game, decided), *fate_lines(game, decided), choices=choices), [loser])
