"""What a side learns of its enemy. It is worked out once and stored, so asking again refines nothing."""

from collections import Counter
from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from bot.rules.game import Game
from bot.rules.text import listed
from bot.rulesets.middenhjem.battle.field.line import MOBILITY, MOUNTED, Soldier, true_name, upright
from bot.rulesets.middenhjem.battle.field.recon import ReconRules
from bot.rulesets.middenhjem.battle.field.tempers import Commanders
from bot.rulesets.middenhjem.records.battle import Battle, Force, Seen, Side, Sighting


class Sight(NamedTuple):
    """What a look at the enemy tells, in words and as figures."""

    lines: list[str]
    troops: tuple[Seen, ...] = ()


def estimate(game: Game, count: int, error: int) -> int:
    """Guess at a count, within `error` percent. The die does not depend on the count, so it gives nothing away."""
    [face] = game.dice.roll(1, 2 * error + 1)
    slack = count * error // 100
    return count + max(-slack, min(slack, round(count * (face - 1 - error) / 100)))


def scouted(game: Game, foe: Side) -> Sight:
    """What the winner of the reconnaissance learns: a rough total and the roles, but not how many of each."""
    line = upright(game, foe)
    about = estimate(game, len(line), game.rules(ReconRules).estimate_error)
    roles, races = _commonest(soldier.role for soldier in line), _commonest(soldier.race for soldier in line)
    each, over = divmod(about, len(roles))
    return Sight(
        [f"The scouts put their number at about {about:,}: {listed(roles)}, of the {listed(races)}."],
        tuple(Seen(count=each + (place < over), role=role, race=races[0]) for place, role in enumerate(roles)),
    )


def sighted(game: Game, battle: Battle, side: int) -> Sight:
    """What a side sees of its enemy as the fighting begins."""
    foe = battle.sides[1 - side]
    line = upright(game, foe)
    if battle.fought_as == "pitched":
        kinds = Counter((soldier.role, soldier.race) for soldier in line).most_common()
        known = [unit for unit in (foe.force.units if foe.force else ()) if unit.hero and unit.reputation]
        heroes = [f"{unit.hero}{' (their leader)' if unit.leader else ''}" for unit in known]
        lines = [
            f"They are {true_name(game, foe)}, {len(line):,} in all.",
            *(f"{count:,} × {role} ({race})" for (role, race), count in kinds),
            *([f"Known by their Reputation: {listed(heroes)}."] if heroes else []),
        ]
        return Sight(lines, tuple(Seen(count=count, role=role, race=race) for (role, race), count in kinds))
    if battle.confused(side):
        return Sight(["In the confusion, nobody could count them."])
    counts, error = Counter(soldier.mobility for soldier in line), game.rules(ReconRules).encounter_error
    guesses = [(estimate(game, counts[mobility], error), mobility) for mobility in MOBILITY]
    return Sight(
        [f"About {listed(f'{guess:,} {mobility}' for guess, mobility in guesses if guess) or 'none'}."],
        tuple(Seen(count=guess, mounted=mobility == MOUNTED) for guess, mobility in guesses if guess),
    )


def _commonest(names: Iterable[str]) -> list[str]:
    return [name for name, _ in Counter(names).most_common()]


def seen_whole(force: Force) -> tuple[Seen, ...]:
    return tuple(Seen(count=unit.count, role=unit.role, race=unit.race) for unit in force.units)


def rumoured(rumour: Force) -> Sighting:
    """Turn a rumour into a sighting. All its troops are taken to have the grades of its largest unit."""
    most = max(rumour.units, key=lambda unit: unit.count, default=None)
    return Sighting(
        troops=seen_whole(rumour),
        tactics=rumour.tactics,
        training=most.training if most else None,
        equipment=most.equipment if most else None,
    )


def after_a_loss(game: Game, battle: Battle, side: int, lines: list[list[Soldier]]) -> tuple[Side, list[str]]:
    """What a side learns by losing a round to a force: the updated side, and the lines to show it.

    It never learns grades or skill.
    """
    rules, own = game.rules(Commanders), battle.sides[side]
    ours, theirs = ([soldier for soldier in lines[whose] if soldier.ts] for whose in (side, 1 - side))
    sighting, lessons = own.sighting, []
    if len(theirs) >= (many := len(ours) * rules.guesses.outnumbered):
        lessons.append("They far outnumber you.")
        sighting = sighting.but(troops=sighting.troops or (Seen(count=ceil(many)),))
    for name, troops in rules.sights.items():
        have, face = (sum(name in soldier.classes for soldier in line) for line in (ours, theirs))
        if face > have:
            lessons.append(f"They have more {troops} than you." if have else f"They have {troops}, and you have none.")
            sighting = sighting.but(classes=tuple(dict.fromkeys((*sighting.classes, name))))
    our_light, their_light = (min((battle.light.share(s.race) for s in line), default=1) for line in (ours, theirs))
    if their_light > our_light:
        lessons.append("This light suits them better than you.")
    if battle.defense_bonus(1 - side):
        lessons.append("They fight from behind defences.")
    return own.but(sighting=sighting, intelligence=tuple(dict.fromkeys((*own.intelligence, *lessons)))), lessons
