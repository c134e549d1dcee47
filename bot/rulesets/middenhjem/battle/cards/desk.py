"""The text of a commander's desk and its pages. Of a hidden enemy it tells only what the side has learnt."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from bot.rules.game import Game
from bot.rules.names import told_apart
from bot.rules.report import Body, Option, Part, part
from bot.rules.text import bold, command, dotted, listed, sentence, signed
from bot.rulesets.middenhjem.battle.cards.pieces import (
    commands_of,
    kind_and_terrain,
    knowledge,
    modifier_line,
    orders_line,
    standings,
)
from bot.rulesets.middenhjem.battle.field.line import (
    Soldier,
    able_mercs,
    commander,
    fallen_leader,
    line_of,
    members,
    names,
    risk_sum,
    risks_taken,
    true_name,
    upright,
)
from bot.rulesets.middenhjem.battle.field.strategies import fortunes, legal, may_despair, modifier_of
from bot.rulesets.middenhjem.battle.field.strength import strength_of
from bot.rulesets.middenhjem.battle.field.tables import BattleRules
from bot.rulesets.middenhjem.battle.field.tempers import Commanders
from bot.rulesets.middenhjem.battle.odds.chances import beaten_by, in_words
from bot.rulesets.middenhjem.battle.odds.model import Tables
from bot.rulesets.middenhjem.battle.odds.wounds import line_holds
from bot.rulesets.middenhjem.battle.steps import commanders, deeds, endings
from bot.rulesets.middenhjem.battle.steps.ranks import groups
from bot.rulesets.middenhjem.battle.steps.sides import company_at, temper_of, waiting_line
from bot.rulesets.middenhjem.battle.steps.targets import marks, targets_line
from bot.rulesets.middenhjem.facts import ask
from bot.rulesets.middenhjem.questions import WhatLiesBetween
from bot.rulesets.middenhjem.records.battle import BY_GM, Battle, Side
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.rolls import sheet_in
from bot.rulesets.middenhjem.settings import Settings

NAMED = 30  # more than this at one Risk are counted by role

_WHOLE_STANCES = {"attack": "attacks", "defence": "defences"}


def _known(game: Game, battle: Battle, side: int) -> Part:
    own, force = battle.sides[side], battle.sides[1 - side].force
    past = ask(game, WhatLiesBetween(game.get(Company, own.company), force)) if own.company and force else ()
    return part(*past, *knowledge(game, own), heading=f"Known of {names(game, battle)[1 - side]}")


def _hedge(battle: Battle, side: int) -> str:
    known = "by what you know, " if battle.sides[1 - side].force else ""
    return sentence(f"{'counting your allies, ' * battle.sides[side].joint}{known}the odds are")


def _odds(game: Game, battle: Battle, side: int, chance: float) -> str:
    """Put a side's chance in words, lowered by its own wounds as a job's odds are. The enemy's may be secret."""
    return bold(in_words(chance * line_holds(game, upright(game, battle.sides[side]))))


def at_contact(game: Game, battle: Battle, side: int) -> Iterator[Body]:
    yield kind_and_terrain(battle)
    yield str(battle.light)
    if battle.advantage and battle.advantage[0] == side:
        pitched, hasty = (
            _odds(game, battle, side, odds) for odds in commanders.chances_by_kind(game, battle, side).values()
        )
        both = (
            f"{pitched} either way" if pitched == hasty else f"{pitched} in a pitched battle, {hasty} in an encounter"
        )
        yield f"{_hedge(battle, side)} {both}."
        yield "In a pitched battle both sides draw up, and see each other. An encounter may catch the enemy confused."
        yield "Or slip away with no fight: past an enemy on the road, or back from one that holds a place."
    yield waiting_line(game, battle)
    yield _known(game, battle, side)


def in_battle(game: Game, battle: Battle, side: int, *, may_seal: bool) -> Iterator[Body]:
    yield dotted(f"Against {names(game, battle)[1 - side]}", kind_and_terrain(battle))
    yield from commands_of(game, battle)
    yield str(battle.light)
    yield from standings(game, battle)
    if battle.rounds:
        last = battle.rounds[-1]
        strategies = f"{last.strategies[side]} against {last.strategies[1 - side]}"
        yield f"Round {len(battle.rounds)} was {last.verdict(side)}: {strategies}."
    if endings.reached(game, battle):
        yield bold("A side has nobody standing, so the battle ends when orders are next sealed.")
    else:
        odds = _odds(game, battle, side, commanders.reckoning(game, battle, side).chance)
        yield f"{_hedge(battle, side)} {odds}{', not counting deeds' if _has_characters(game, battle) else ''}."
    yield part(*_orders(game, battle, side, may_seal), heading="Orders")
    yield part(*_deeds(game, battle, side), heading="Deeds")
    yield from _lines(game, battle, battle.sides[side])
    yield _known(game, battle, side)


def _has_characters(game: Game, battle: Battle) -> bool:
    return any(merc.player for side in battle.sides for merc in able_mercs(game, side))


def _lines(game: Game, battle: Battle, own: Side) -> Iterator[Part]:
    """The line of the caller's company, and the strength of all who stand with it."""
    if not own.joint:
        yield the_line(game, battle, own)
        return
    ours = own.contingent(company_at(game, own))
    yield the_line(game, battle, ours).but(heading=f"The line of {true_name(game, ours)}")
    rules, line = game.rules(BattleRules), line_of(game, own)
    standing = Counter(soldier.company for soldier in line if soldier.upright)
    yield part(
        str(strength_of(rules, line, battle.light, risks_taken(rules, own, own.draft, line))),
        *(
            f"{bold(sentence(name))} {standing[company]:,} standing"
            for name, company in zip(members(game, own), (*own.companies, None), strict=False)
        ),
        heading="The whole side",
    )


def _deeds(game: Game, battle: Battle, side: int) -> Iterator[str]:
    own = battle.sides[side]
    for deed in own.deeds:
        yield f"{bold(game.get(Merc, deed.merc).name)} will {deeds.intention(game, battle, side, deed)}."
    if (doer := deeds.own_character(game, own)) and doer.able and doer.id not in (deed.merc for deed in own.deeds):
        yield (
            f"{bold(doer.name)} can try one this round, at more risk of a wound: lead for a bonus to Tactics, "
            "strike an enemy, or shield a comrade."
        )


def _tactics(game: Game, own: Side) -> str:
    """The line that shows a side its own Tactics and modifiers. Against a force, no other card shows them."""
    leader = commander(game, own, "Tactics")
    sheet = own.company and leader.player and sheet_in(game, game.get(Company, own.company), leader.player)
    unlearnt = sheet and leader.skill not in sheet.stats
    source = dotted(
        leader.who, unlearnt and f"the default: see {command('sheet set')}", fallen_leader(own) and "its leader is down"
    )
    return dotted(
        f"{leader.skill} {bold(leader.level)}" + (f" ({source})" if source else ""),
        *(f"{name} {signed(value)}" for name, value in fortunes(game.rules(BattleRules), own) if value),
    )


def _orders(game: Game, battle: Battle, side: int, may_seal: bool) -> Iterator[str]:
    rules, own, foe = game.rules(BattleRules), battle.sides[side], battle.sides[1 - side]
    yield _tactics(game, own)
    for called, one in zip(names(game, battle), battle.sides, strict=True):
        if one.modifier:
            yield modifier_line(called, one.modifier)
    if game.rules(Settings).counters and rules.counters_line:
        harassments = listed(name for name, strategy in rules.strategies.items() if strategy.stance == "harassment")
        yield f"{sentence(rules.counters_line)}." + (f" The harassments are {harassments}." if harassments else "")
    if battle.confused(side):
        yield bold("Confused this round.")
    if bonus := battle.defense_bonus(side):
        yield f"Defense Bonus {signed(bonus)}, with a defence."
    if may_despair(rules, battle, side):
        yield f"You are far enough behind to give desperate orders: Tactics {rules.desperate}"
    if battle.shown == 1 - side and foe.sealed:
        yield f"You face a {bold(foe.sealed.strategy)}. You may change your orders once, and then the round is fought."
    if name := own.draft.strategy:
        state = "Sealed" if own.sealed == own.draft else "Draft"
        shift = signed(modifier_of(rules, battle, side, name))
        yield f"{state}: {bold(orders_line(own.draft))} ({shift}; {rules.strategies[name].effect})"
    else:
        yield dotted("No strategy yet", orders_line(own.draft))
    yield f"Targets: {targets_line(game, battle, side, own.draft)}"
    if own.sealed and own.sealed != own.draft:
        yield f"{bold('Not sealed:')} the earlier {orders_line(own.sealed)} stands, with its Risk and targets."
    elif company_at(game, own) != own.commanding and not may_seal:
        yield "Your ally gives the orders. Each captain sets their own Risk, and the round does not wait for that."
    elif not own.sealed and not may_seal:
        yield f"The captain or the deputy seals the draft, from {command('battle status')}."
    if temper_of(game, own) and not own.sealed:
        yield _stand_in(game, own)
    yield waiting_line(game, battle)


def _stand_in(game: Game, own: Side) -> str:
    if own.force and own.force.temper != BY_GM:
        return f"It is {bold(own.force.temper)}, and gives its own orders in any round for which none are sealed."
    if own.force:
        return f"It fights on as {bold(game.rules(Commanders).lieutenant)}, until a GM seals orders again."
    until = "until orders are sealed again" if own.handed_over else "in any round for which no orders are sealed"
    return f"The lieutenant commands, {until}."


def strategy_options(game: Game, battle: Battle, side: int) -> Iterator[Option]:
    rules, advice = game.rules(BattleRules), game.rules(Commanders).advice
    beats = beaten_by(Tables.of(game))
    for name in legal(rules, battle, side):
        victims = _in_short(rules, beats, beats.get(name, ()))
        words = advice.get(name) or f"{sentence(rules.strategies[name].effect)}."
        yield Option(
            label=f"{name} {signed(modifier_of(rules, battle, side, name))}",
            value=name,
            description=f"Beats {listed(victims)}. {words}" if victims else words,
        )


def _in_short(rules: BattleRules, beats: Mapping[str, Sequence[str]], victims: Sequence[str]) -> list[str]:
    """Name the strategies that one beats, with "attacks" or "defences" for a whole stance."""
    spared = {rules.strategies[name].stance for name in beats if name not in victims}
    whole = {stance: word for stance, word in _WHOLE_STANCES.items() if stance not in spared}
    stances = {name: rules.strategies[name].stance for name in victims}
    words = [word for stance, word in whole.items() if stance in stances.values()]
    return [*words, *(name for name, stance in stances.items() if stance not in whole)]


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


def risk_levels(game: Game) -> Iterator[Option]:
    rules = game.rules(BattleRules).risk
    for risk in range(rules.most, -rules.most - 1, -1):
        yield Option(
            label=f"Risk {signed(risk)}", value=str(risk), description=f"TS {signed(round(risk * rules.ts * 100))}%"
        )


def soldier_options(game: Game, own: Side) -> list[Option]:
    line = upright(game, own)
    who = [Option(label=name, value=name, description=f"all {len(all_):,}") for name, all_ in groups(line).items()]
    for name, one in told_apart(line):
        state = dotted(one.role, f"TS {float(one.ts):g}", one.hp_line, f"Risk {signed(own.draft.risks.get(one.id, 0))}")
        who.append(Option(label=name, value=f"#{one.id}", description=state))
    return who


def targeting(game: Game, battle: Battle, side: int) -> Iterator[str]:
    rules = game.rules(BattleRules).targets
    yield (
        f"Each enemy that you target is likelier to be wounded ({signed(rules.marked)}). In return, {rules.others} "
        f"others, drawn by lot, are less likely to be ({signed(rules.ignored)})."
    )
    if battle.fought_as != "pitched":
        yield "In an encounter you cannot pick by name, only on foot or mounted. A pick that fits nobody is wasted."
    yield f"Targets: {bold(targets_line(game, battle, side, battle.sides[side].draft))}"


def target_options(game: Game, battle: Battle, side: int) -> list[Option]:
    chosen = set(battle.sides[side].draft.targets)
    return [
        Option(label=name, value=f"#{foe.id}", description=dotted(foe.role, foe.id in chosen and "targeted"))
        for name, foe in told_apart(marks(game, battle, side))
    ]
