"""What a side learns of its enemy. It is worked out once and stored, so asking again refines nothing."""

from collections import Counter
from collections.abc import Iterable

from bot.rules.game import Game
from bot.rules.report import Part, part
from bot.rules.text import listed
from bot.rulesets.middenhjem.battle.line import MOBILITY, audience_of, public_name, true_name, upright
from bot.rulesets.middenhjem.battle.recon import ReconRules
from bot.rulesets.middenhjem.records.battle import Battle, Side


def estimate(game: Game, count: int, error: int) -> int:
    """A whole number within `error` percent. The die is the same whatever the count."""
    [face] = game.dice.roll(1, 2 * error + 1)
    slack = count * error // 100
    return count + max(-slack, min(slack, round(count * (face - 1 - error) / 100)))


def rough_estimate(game: Game, foe: Side) -> str:
    """For the winner of the reconnaissance."""
    line = upright(game, foe)
    about = estimate(game, len(line), game.rules(ReconRules).estimate_error)
    roles, races = _commonest(soldier.role for soldier in line), _commonest(soldier.race for soldier in line)
    return f"The scouts put their number at about {about:,}: {listed(roles)}, of the {listed(races)}."


def first_sight(game: Game, battle: Battle, side: int) -> list[str]:
    foe = battle.sides[1 - side]
    line = upright(game, foe)
    if battle.fought_as == "pitched":
        kinds = Counter((soldier.role, soldier.race) for soldier in line)
        heroes = [unit.hero for unit in (foe.force.units if foe.force else ()) if unit.hero and unit.reputation]
        return [
            f"They are {true_name(game, foe)}, {len(line):,} in all.",
            *(f"{count:,} × {role} ({race})" for (role, race), count in kinds.most_common()),
            *([f"Known by their Reputation: {listed(heroes)}."] if heroes else []),
        ]
    if battle.confused(side):
        return ["In the confusion, nobody could count them."]
    counts, error = Counter(soldier.mobility for soldier in line), game.rules(ReconRules).encounter_error
    guesses = [(estimate(game, counts[mobility], error), mobility) for mobility in MOBILITY]
    return [f"About {listed(f'{guess:,} {mobility}' for guess, mobility in guesses if guess) or 'none'}."]


def _commonest(names: Iterable[str]) -> list[str]:
    return [name for name, _ in Counter(names).most_common()]


def briefings(game: Game, battle: Battle) -> list[Part]:
    """Each side's intelligence, for its own eyes."""
    return [
        part(*side.intelligence, heading=f"Known to {public_name(game, side)}", audience=audience_of(side))
        for side in battle.sides
    ]
