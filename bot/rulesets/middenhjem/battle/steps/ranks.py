"""Risk: who stands at the front of the line, and who at the back."""

from collections.abc import Iterable, Iterator, Sequence

from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.names import Suggestion, find, match, told_apart
from bot.rulesets.middenhjem.battle.field.line import Soldier, risk_sum, upright
from bot.rulesets.middenhjem.battle.field.tables import BattleRules
from bot.rulesets.middenhjem.records.battle import Battle, Orders, Side


def groups(line: Sequence[Soldier]) -> dict[str, list[Soldier]]:
    """The soldiers of each role that has several, under a name such as "Every Archer"."""
    by_role: dict[str, list[Soldier]] = {}
    for soldier in line:
        by_role.setdefault(f"Every {soldier.role}", []).append(soldier)
    return {name: soldiers for name, soldiers in by_role.items() if len(soldiers) > 1}


def soldier_names(game: Game, battle: Battle, side: int) -> Iterator[Suggestion]:
    line = upright(game, battle.sides[side])
    yield from (Suggestion(name, f"{len(soldiers):,}") for name, soldiers in groups(line).items())
    yield from (Suggestion(name, soldier.role) for name, soldier in told_apart(line))


def assigned(game: Game, own: Side, risk: int, who: Iterable[str]) -> tuple[Orders, list[str]]:
    """Return the side's draft with the named soldiers at this Risk, and their names as properly spelt."""
    most, line = game.rules(BattleRules).risk.most, upright(game, own)
    within(risk, -most, most, "Risk")
    by_role, risks, named = groups(line), dict(own.draft.risks), []
    for typed in who:
        group = match(typed, by_role)
        chosen = by_role[group] if group else [find(typed, line, "merc standing in the line")]
        risks |= {soldier.id: risk for soldier in chosen}
        named.append(group or chosen[0].name)
    return own.draft.but(risks={number: value for number, value in risks.items() if value}), named


def evened(game: Game, own: Side, draft: Orders) -> Orders:
    """Bring the sum of Risk to zero a point at a time, using soldiers at Risk 0 before any others."""
    most, line = game.rules(BattleRules).risk.most, upright(game, own)
    risks, total = {soldier.id: draft.risks.get(soldier.id, 0) for soldier in line}, risk_sum(draft, line)
    step = -1 if total > 0 else 1
    unset = [number for number, risk in risks.items() if not risk]
    for soldiers in (unset, list(risks)):
        for _ in range(2 * most):  # enough passes to take anyone from one end of the scale to the other
            for number in soldiers:
                if total and risks[number] * step < most:
                    risks[number] += step
                    total += step
    return draft.but(risks={number: risk for number, risk in risks.items() if risk})
