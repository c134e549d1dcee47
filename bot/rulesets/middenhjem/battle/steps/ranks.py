"""Risk: who stands at the front of the line, and who at the back. Each company of a side sets its own."""

from collections.abc import Iterable, Iterator, Sequence

from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.names import Suggestion, find, match, told_apart
from bot.rulesets.middenhjem.battle.field.line import Soldier, risk_sum, upright
from bot.rulesets.middenhjem.battle.field.tables import BattleRules
from bot.rulesets.middenhjem.battle.field.tempers import Commanders
from bot.rulesets.middenhjem.battle.steps.drafts import with_draft
from bot.rulesets.middenhjem.battle.steps.sides import company_at
from bot.rulesets.middenhjem.records.battle import Battle, Orders, Side
from bot.rulesets.middenhjem.records.company import Company, Merc


def groups(line: Sequence[Soldier]) -> dict[str, list[Soldier]]:
    """The soldiers of each role that has several, under a name such as "Every Archer"."""
    by_role: dict[str, list[Soldier]] = {}
    for soldier in line:
        by_role.setdefault(f"Every {soldier.role}", []).append(soldier)
    return {name: soldiers for name, soldiers in by_role.items() if len(soldiers) > 1}


def soldier_names(game: Game, battle: Battle, side: int) -> Iterator[Suggestion]:
    own = battle.sides[side]
    line = upright(game, own.contingent(company_at(game, own)))
    yield from (Suggestion(name, f"{len(soldiers):,}") for name, soldiers in groups(line).items())
    yield from (Suggestion(name, soldier.role) for name, soldier in told_apart(line))


def assigned(game: Game, own: Side, risk: int, who: Iterable[str]) -> tuple[Orders, list[str]]:
    """Return the side's draft with the named soldiers at this Risk, and their names as properly spelt."""
    most, line = game.rules(BattleRules).risk.most, upright(game, own.contingent())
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
    most, line = game.rules(BattleRules).risk.most, upright(game, own.contingent())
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


def sheltering(game: Game, own: Side) -> dict[int, int]:
    """The Risks that move each wounded fighter back and an unhurt one forward.

    A player's character is never moved forward.
    """
    step = min(game.rules(Commanders).care.risk, game.rules(BattleRules).risk.most)
    fighters = [soldier for soldier in upright(game, own) if soldier.ts]
    hurt = sorted((s for s in fighters if s.health.lost), key=lambda s: s.health.lost / s.hp, reverse=True)
    if not step or not hurt:
        return {}
    fit = [s for s in fighters if not (s.health.lost or s.id in own.shirkers or game.get(Merc, s.id).player)]
    risks: dict[int, int] = {}
    for behind, ahead in zip(hurt, sorted(fit, key=lambda s: (s.ts, s.hp), reverse=True), strict=False):
        risks |= {behind.id: -step, ahead.id: step}
    return risks


def of_allies(game: Game, own: Side) -> dict[int, dict[int, int]]:
    """The Risk with which each ally goes into a round: what it has set, evened out, or else its lieutenant's."""

    def risks(company: int) -> dict[int, int]:
        part = own.contingent(company)
        if part.draft.risks or game.get(Company, company).lieutenant == "off":
            return evened(game, part, part.draft).risks
        return sheltering(game, part)

    return {company: risks(company) for company in own.companies if company != own.commanding}


def under_command_of(game: Game, battle: Battle, side: int, company: int) -> Battle:
    """The battle with another company in command of a side. Sealed orders become a draft, and each keeps its Risk."""
    own = battle.sides[side]
    allied = {one: own.contingent(one).draft.risks for one in own.companies}
    risks = allied.pop(company)
    previous = own.previous and own.previous.but(risks=risks)
    battle = battle.with_side(side, led_by=company, allied_risks=allied, previous=previous, handed_over=False)
    return game.put(with_draft(battle, side, own.draft.but(risks=risks), None))
