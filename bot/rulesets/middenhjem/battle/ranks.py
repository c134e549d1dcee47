"""Risk: who stands at the front of the line, and who at the back."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.rules.action import ANSWER, action, call
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.names import Suggestion, find, match, told_apart
from bot.rules.report import Option, Part, Report, offer, part
from bot.rules.text import bold, dotted, listed, signed
from bot.rulesets.middenhjem.battle.drafts import Intent, drafting, keep, page_of_desk, planned
from bot.rulesets.middenhjem.battle.line import Soldier, line_of, risk_sum, risks_taken, upright
from bot.rulesets.middenhjem.battle.sides import post_named
from bot.rulesets.middenhjem.battle.strength import strength_of
from bot.rulesets.middenhjem.battle.tables import BattleRules
from bot.rulesets.middenhjem.records.battle import Battle, Post, Side

NAMED = 30  # more than this at one Risk are counted by role


def the_line(game: Game, battle: Battle, own: Side) -> Part:
    rules, line, shirkers = game.rules(BattleRules), line_of(game, own), set(own.shirkers)
    taken = risks_taken(rules, own, own.draft, line)
    ranks: dict[int, list[Soldier]] = {}
    for soldier in line:
        if soldier.upright:
            ranks.setdefault(own.draft.risks.get(soldier.id, 0), []).append(soldier)

    def state(soldier: Soldier) -> str:
        notes = soldier.upright and dotted(
            soldier.health.lost and soldier.hp_line, soldier.id in shirkers and f"shirks at {signed(taken[soldier.id])}"
        )
        return f"{soldier.name} ({notes})" if notes else soldier.name

    def roll_call(soldiers: Sequence[Soldier]) -> str:
        if len(soldiers) <= NAMED:
            return ", ".join(map(state, soldiers))
        return listed(f"{count:,} × {role}" for role, count in Counter(s.role for s in soldiers).items())

    total, down = risk_sum(own.draft, line), [soldier for soldier in line if not soldier.upright]
    return part(
        str(strength_of(rules, line, battle.light, taken)),
        *(f"{bold(f'Risk {signed(risk)}')} {roll_call(ranks[risk])}" for risk in sorted(ranks, reverse=True)),
        f"{bold('Fallen')} {roll_call(down)}" if down else None,
        f"⚠ Risk sums to {bold(signed(total))}, and must come to zero." if total and own.draft != own.sealed else None,
        heading="The line",
    )


@action("battle.ranks")
def show(game: Game, post: Post, risk: int = 1) -> Report:
    battle, draft = drafting(game, post)
    rules, own = game.rules(BattleRules).risk, battle.sides[post.side]
    line = upright(game, own)
    levels = (
        Option(label=f"Risk {signed(n)}", value=str(n), description=f"TS {signed(round(n * rules.ts * 100))}%")
        for n in range(rules.most, -rules.most - 1, -1)
    )
    who = [Option(label=name, value=name, description=f"all {len(all_):,}") for name, all_ in groups(line).items()]
    for name, one in told_apart(line):
        state = dotted(one.role, f"TS {float(one.ts):g}", one.hp_line, f"Risk {signed(draft.risks.get(one.id, 0))}")
        who.append(Option(label=name, value=f"#{one.id}", description=state))
    page = page_of_desk(
        game,
        post,
        "Risk",
        f"Each point is {float(rules.ts):.0%} more TS, and +1 on the roll for misfortune.",
        the_line(game, battle, own),
        menu=offer(f"Who takes Risk {signed(risk)}?", assign, post, risk, ANSWER),
        options=who,
        buttons=[
            offer("Even out the rest", even, post) if risk_sum(draft, line) else None,
            offer("Level the ranks", level, post) if draft.risks else None,
        ],
    )
    return page.but(choices=(offer("Another Risk", show, post, ANSWER).menu(levels), *page.choices))


def groups(line: Sequence[Soldier]) -> dict[str, list[Soldier]]:
    """Each role of which there are several, by the name that gives them all one Risk."""
    by_role: dict[str, list[Soldier]] = {}
    for soldier in line:
        by_role.setdefault(f"Every {soldier.role}", []).append(soldier)
    return {name: soldiers for name, soldiers in by_role.items() if len(soldiers) > 1}


def soldier_names(game: Game, battle: Battle, side: int) -> Iterator[Suggestion]:
    line = upright(game, battle.sides[side])
    yield from (Suggestion(name, f"{len(soldiers):,}") for name, soldiers in groups(line).items())
    yield from (Suggestion(name, soldier.role) for name, soldier in told_apart(line))


@action("battle.risk")
def set_risk(game: Game, merc: str, risk: int, side: str | None = None) -> Report:
    return assign(game, post_named(game, side), risk, [merc])


@action("battle.assign")
def assign(game: Game, post: Post, risk: int, who: list[str]) -> Report:
    battle, draft = drafting(game, post)
    most, line = game.rules(BattleRules).risk.most, upright(game, battle.sides[post.side])
    within(risk, -most, most, "Risk")
    by_role, risks, named = groups(line), dict(draft.risks), []
    for typed in who:
        group = match(typed, by_role)
        chosen = by_role[group] if group else [find(typed, line, "merc standing in the line")]
        risks |= {soldier.id: risk for soldier in chosen}
        named.append(group or chosen[0].name)
    draft = draft.but(risks={number: value for number, value in risks.items() if value})
    return keep(game, battle, post, draft, f"Risk {signed(risk)}: {listed(named)}", call(show, post, risk))


@action("battle.level")
def level(game: Game, post: Post, plan: Intent | None = None) -> Report:
    """`plan` is what a refused seal had asked for, so that it need not be chosen again."""
    battle, draft = drafting(game, post)
    draft = planned(game, battle, post.side, plan) if plan else draft
    return keep(game, battle, post, draft.but(risks={}), "The ranks are levelled.")


@action("battle.even")
def even(game: Game, post: Post, plan: Intent | None = None) -> Report:
    """Bring the sum to zero a point at a time: among those with no Risk, and only then among all."""
    battle, draft = drafting(game, post)
    draft = planned(game, battle, post.side, plan) if plan else draft
    most, line = game.rules(BattleRules).risk.most, upright(game, battle.sides[post.side])
    risks, total = {soldier.id: draft.risks.get(soldier.id, 0) for soldier in line}, risk_sum(draft, line)
    step = -1 if total > 0 else 1
    unset = [number for number, risk in risks.items() if not risk]
    for soldiers in (unset, list(risks)):
        for _ in range(2 * most):  # enough passes to take anyone from one end of the scale to the other
            for number in soldiers:
                if total and risks[number] * step < most:
                    risks[number] += step
                    total += step
    draft = draft.but(risks={number: risk for number, risk in risks.items() if risk})
    return keep(game, battle, post, draft, "The others even out the Risk.")
