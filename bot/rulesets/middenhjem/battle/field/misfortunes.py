"""What a round does to those in the line: who is picked out, who is hurt, who shirks and who is rallied."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from bot.rules.dice import chance
from bot.rules.game import WORLD, Game
from bot.rules.report import Line, Roll, Term
from bot.rules.text import bold, figure, listed, signed
from bot.rulesets.middenhjem.battle.field.line import MOBILITY, Soldier, commander, risks_taken
from bot.rulesets.middenhjem.battle.field.tables import BattleRules
from bot.rulesets.middenhjem.health.wounds import Body, Injury, injure, shock
from bot.rulesets.middenhjem.loyalty import morale
from bot.rulesets.middenhjem.records.battle import Orders, Side
from bot.rulesets.middenhjem.records.company import Merc
from bot.rulesets.middenhjem.rolls import DICE, check, target_of


@dataclass
class Toll:
    """What one round's misfortunes did to a side, with the lines that tell of it."""

    side: Side
    news: list[str] = field(default_factory=list)
    working: list[Line] = field(default_factory=list)
    hurt: list[Soldier] = field(default_factory=list)  # and still standing
    fell: list[Soldier] = field(default_factory=list)


@lru_cache(maxsize=64)
def chance_of_misfortune(target: int) -> float:
    return chance(DICE, lambda total: total <= target)


def most_targets(rules: BattleRules, foes: int) -> int:
    return foes // (1 + rules.targets.others)


def attention(game: Game, orders: Orders, foes: Sequence[Soldier]) -> dict[int, Term]:
    """The modifiers that a side's targets put on its enemies' misfortune rolls. Targets over the limit are ignored."""
    if not orders.targets and not orders.target_classes:
        return {}
    rules, up = game.rules(BattleRules), {foe.id: foe for foe in foes if foe.upright}
    marked = [target for target in orders.targets if target in up]
    by_class = {mobility: [foe.id for foe in up.values() if foe.mobility == mobility] for mobility in MOBILITY}
    marked += [_draw(game, by_class[mobility]) for mobility in orders.target_classes if by_class[mobility]]
    terms = dict.fromkeys(marked[: most_targets(rules, len(up))], ("Targeted", rules.targets.marked))
    others = [foe for foe in up if foe not in terms]
    ignored = [_draw(game, others) for _ in range(len(terms) * rules.targets.others)]
    return terms | dict.fromkeys(ignored, ("Overlooked", rules.targets.ignored))


def _draw(game: Game, lots: list[int]) -> int:
    return lots.pop(game.dice.pick(range(len(lots))))


def suffer(
    game: Game, side: Side, line: Sequence[Soldier], casualties: int, watched: dict[int, Term], foe: str = "the enemy"
) -> Toll:
    """Roll misfortune for all who stand, after a round in which the side took these casualties."""
    assert side.sealed
    rules, toll = game.rules(BattleRules), Toll(side)
    if (level := rules.misfortune.target(casualties)) is None:
        return toll
    base, risks = ("Misfortune", level), risks_taken(rules, side, side.sealed, line)
    despair = "Desperate", rules.desperate.misfortune * side.sealed.desperate
    wounds, shirkers = dict(side.wounds), dict.fromkeys(side.shirkers)
    spirit = morale(game, side.company) if side.company else []
    for soldier in (soldier for soldier in line if soldier.upright):
        terms = ("Risk", risks[soldier.id]), watched.get(soldier.id, ("", 0)), despair
        if not (damage := _misfortune(game, toll, soldier.name, base, tuple(term for term in terms if term[1]))):
            continue
        if side.force:
            body = Body(game, soldier.name, soldier.ht, soldier.hp, soldier.health)
            shock(body, damage)
            working, effects, stands = body.working, body.effects, body.health.conscious and not body.dead
            health = wounds[soldier.id] = body.health
        else:
            merc, working, effects, wavers = _wound(game, game.get(Merc, soldier.id), damage, spirit, foe)
            stands, health = merc.able, merc.health
            if wavers:
                shirkers[soldier.id] = None
                effects = [*effects, "shirks"]
        toll.working += working
        (toll.hurt if stands else toll.fell).append(soldier)
        left = figure(soldier.hp - health.lost)
        toll.news.append(f"{bold(soldier.name)} {listed([f'loses {damage} HP ({left}/{soldier.hp})', *effects])}")
    down = {soldier.id for soldier in toll.fell}
    toll.side = side.but(
        wounds={number: health for number, health in wounds.items() if number not in down},
        fallen=(*side.fallen, *sorted(down)) if side.force else (),
        shirkers=tuple(shirker for shirker in shirkers if shirker not in down),
    )
    return toll


def _wound(game: Game, merc: Merc, damage: int, spirit: list[Term], foe: str) -> Injury:
    """Wound a merc. If no person is playing the round, a player's own character is left dying at worst."""
    unattended = game.caller == WORLD or game.caller.company is not None
    spared = unattended and merc.player is not None
    return injure(game, merc, damage, bonus=spirit, cause=f"falls in battle against {foe}", spared=spared)


def _misfortune(game: Game, toll: Toll, name: str, base: Term, terms: tuple[Term, ...]) -> int:
    """Roll one soldier's misfortune, and return the HP lost."""
    luck, target, dice = game.rules(BattleRules).misfortune, target_of(base, terms), game.dice.roll(DICE)
    struck, odds = sum(dice) <= target, chance_of_misfortune(target)
    verdict = "struck" if struck else "unharmed"
    toll.working.append(Roll(label=name, base=base, modifiers=terms, chance=odds, dice=dice, verdict=verdict))
    if not struck:
        return 0
    harm = luck.grievous_damage if sum(dice) <= luck.grievous_roll else luck.damage
    faces = game.dice.roll(harm.dice)
    damage = max(1, sum(faces) + harm.plus)
    toll.working.append(Roll(dice=faces, verdict=f"{damage} HP on {harm}"))
    return damage


def rally(game: Game, toll: Toll) -> None:
    """Roll the commander's Leadership against each shirker's Loyalty.

    A shirker comes back only if the commander wins.
    """
    shirkers = [merc for number in toll.side.shirkers if (merc := game.get(Merc, number)).able]
    leader, back = commander(game, toll.side, "Leadership"), set()
    for merc in shirkers:
        urging = check(game, leader.base, label=f"Rallying {merc.name}")
        fear = check(game, ("Loyalty", merc.loyalty or 0), label=merc.name)
        toll.working += [one.roll.but(verdict=f"margin {signed(one.margin)}") for one in (urging, fear)]
        if urging.margin > fear.margin:
            back.add(merc.id)
    for heading, rallied in (("Rallied", True), ("Still shirking", False)):
        if named := [bold(merc.name) for merc in shirkers if (merc.id in back) == rallied]:
            toll.news.append(f"{heading}: {listed(named)}")
    toll.side = toll.side.but(shirkers=tuple(merc.id for merc in shirkers if merc.id not in back))
