"""The numbers of a battle, and how `/table` shows them."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.records import Name
from bot.rules.report import MENU, part
from bot.rules.tables import Chapter, Count, Factor, Modifier, Table
from bot.rules.text import bold, dotted, listed, signed
from bot.rulesets.middenhjem.troop_types import Troops

ROUT = 100  # the casualties at which a side is beaten

Stance = Literal["attack", "harassment", "defence", "retreat"]
STANCES: dict[Stance, str] = {
    "attack": "an attack",
    "harassment": "a harassment",
    "defence": "a defence",
    "retreat": "a retreat",
}

Points = Annotated[int, Field(ge=0, le=ROUT)]


class Rung(Frozen):
    ratio: Annotated[Factor, Field(gt=1)]
    bonus: Modifier


class Ladder(Frozen):
    steps: tuple[Rung, ...] = Field(min_length=1)

    def bonus(self, own: Fraction, foe: Fraction) -> int:
        """The bonus for the ratio of two strengths. Against a foe with none, any strength gets the highest."""
        if not own:
            return 0
        # In whole numbers, since fractions are slow and a job board asks this hundreds of times.
        ours, theirs = own.numerator * foe.denominator, foe.numerator * own.denominator
        return max((bonus for over, under, bonus in self._whole_steps if ours * under >= theirs * over), default=0)

    @cached_property
    def _whole_steps(self) -> list[tuple[int, int, int]]:
        return [(step.ratio.numerator, step.ratio.denominator, step.bonus) for step in self.steps]

    def __str__(self) -> str:
        return "\n".join(f"{bold(f'{float(step.ratio):g}:1')} {signed(step.bonus)}" for step in self.steps)


class Superiority(Ladder):
    least_share: Factor


class Result(Frozen):
    margin: Points
    loser: Points
    winner: Points
    position: Points


class Results(Frozen):
    rows: tuple[Result, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _rises_from_a_tie(self) -> Self:
        margins = [row.margin for row in self.rows]
        if margins[0] or margins != sorted(set(margins)):
            raise ValueError("the margins must start at 0, and rise")
        return self

    def at(self, margin: int) -> Result:
        return next(row for row in reversed(self.rows) if row.margin <= margin)


class Damage(Frozen):
    dice: Count
    plus: Modifier

    def __str__(self) -> str:
        return f"{self.dice}d{signed(self.plus) if self.plus else ''}"


class Peril(Frozen):
    casualties: Points
    target: Modifier


class Misfortune(Frozen):
    rows: tuple[Peril, ...]
    damage: Damage
    grievous_roll: Modifier
    grievous_damage: Damage

    def target(self, casualties: int) -> int | None:
        return max((row.target for row in self.rows if row.casualties <= casualties), default=None)


class Risk(Frozen):
    most: int = Field(ge=1, le=10)
    ts: Factor
    shirking: Modifier


class Targets(Frozen):
    marked: Modifier
    others: Points
    ignored: Modifier


class Desperate(Frozen):
    modifier: Modifier
    own: Points
    misfortune: Modifier
    behind: Points

    def __str__(self) -> str:
        return dotted(
            signed(self.modifier), f"own casualties {signed(self.own)}", f"misfortune {signed(self.misfortune)}"
        )


class Effect(Frozen):
    """What a win, a tie or a loss brings under a strategy."""

    own: Modifier = 0
    foe: Modifier = 0
    conceded: Modifier = 0  # Position, to a foe who attacks
    escapes: bool = False

    def __str__(self) -> str:
        effects = (
            "escapes" if self.escapes else "",
            f"own losses {signed(self.own)}" if self.own else "",
            f"foe's losses {signed(self.foe)}" if self.foe else "",
            f"foe's Position {signed(self.conceded)}" if self.conceded else "",
        )
        return ", ".join(filter(None, effects))


class Parley(Frozen):
    fights_as: str
    modifier: Modifier


class Strategy(Frozen):
    stance: Stance
    modifier: Modifier = 0
    repeated_modifier: Modifier | None = None
    confused_modifier: Modifier | None = None
    for_each_superiority: tuple[str, ...] = ()
    for_any_superiority: tuple[str, ...] = ()
    confused: Literal["never", "also", "only"] = "never"
    deliberate: bool = False
    prepared: bool = False
    on_the_move: bool = False
    never_desperate: bool = False
    rallies: bool = False
    parley: Parley | None = None
    foe_defense_times: Factor = Fraction(1)
    margin_times: Factor = Fraction(1)
    later_margin_times: Factor | None = None
    own_times: Factor = Fraction(1)
    own: Modifier = 0
    foe_times: Factor = Fraction(1)
    strips_position: bool = False
    win: Effect = Effect()
    tie: Effect = Effect()
    loss: Effect = Effect()

    @property
    def fights_on(self) -> bool:
        """Whether the strategy keeps a side in the battle, unlike a retreat or a parley."""
        return not (
            self.stance == "retreat" or self.parley or self.win.escapes or self.tie.escapes or self.loss.escapes
        )

    @property
    def effect(self) -> str:
        """What the strategy does, in words that hold against any foe and so give nothing away."""
        outcomes: dict[str, list[str]] = {}
        for outcome, effect in (("win", self.win), ("tie", self.tie), ("loss", self.loss)):
            outcomes.setdefault(str(effect), []).append(outcome)
        later = f" (later ×{float(self.later_margin_times):g})" if self.later_margin_times else ""
        clauses = (
            self.for_each_superiority and f"+1 for each superiority in {listed(self.for_each_superiority)}",
            self.for_any_superiority and f"+1 if superior in {listed(self.for_any_superiority, 'or')}",
            self.margin_times != 1 and f"winning margin ×{self.margin_times}{later}",
            self.own_times != 1 and f"own losses ×{self.own_times}",
            self.own and f"own losses {signed(self.own)}",
            self.foe_times != 1 and (f"foe's losses ×{self.foe_times}" if self.foe_times else "the foe loses none"),
            self.foe_defense_times != 1 and f"foe's Defense Bonus ×{self.foe_defense_times}",
            self.strips_position and "a win strips the foe's Position",
            *(
                f"always {effect}" if len(when) == 3 else f"{' or '.join(when)}: {effect}"
                for effect, when in outcomes.items()
                if effect
            ),
            self.stance == "attack" and "wins Position",
            self.deliberate and "shown to the foe",
            self.rallies and "rallies shirkers too",
            self.parley
            and f"accepted: the battle ends; refused: {self.parley.fights_as}, {signed(self.parley.modifier)} more",
        )
        return "; ".join(str(clause) for clause in clauses if clause) or "holds its ground"

    @property
    def limits(self) -> str:
        return dotted(
            self.repeated_modifier is not None and f"{signed(self.repeated_modifier)} if also used last round",
            self.confused_modifier is not None and f"{signed(self.confused_modifier)} if confused",
            self.confused == "only" and "only for the confused",
            self.deliberate and "not in an encounter",
            self.prepared and "in round 1, with a Defense Bonus",
            self.never_desperate and "never desperate",
        )


class BattleRules(Chapter):
    file = "battle"

    round_minutes: Count
    commander_skill: Count
    mounted_class: str
    classes: tuple[str, ...]
    casualties_per_penalty: Count
    rally: Modifier
    stalemate: str
    risk: Risk
    targets: Targets
    superiority: Superiority
    odds: Ladder
    results: Results
    misfortune: Misfortune
    desperate: Desperate
    counters: dict[Stance, dict[Stance, Modifier]] = Field(default_factory=dict)
    strategies: dict[Name, Strategy] = Field(max_length=MENU)

    def counter(self, own: Strategy, foe: Strategy) -> int:
        """What the setting `counters` gives one strategy against another."""
        return self.counters.get(own.stance, {}).get(foe.stance, 0)

    @property
    def counters_line(self) -> str:
        return listed(
            f"{STANCES[own]} gets {signed(bonus)} against {STANCES[foe]}"
            for own, against in self.counters.items()
            for foe, bonus in against.items()
        )

    @cached_property
    def strategy_classes(self) -> tuple[str, ...]:
        """The classes in which superiority helps some strategy."""
        named = (name for s in self.strategies.values() for name in s.for_each_superiority + s.for_any_superiority)
        return tuple(dict.fromkeys(named))

    @cached_property
    def contest_tables(self) -> str:
        """All that a contest of two strategies depends on. Campaigns that agree in it share their solved battles."""
        return self.model_dump_json(
            include={"casualties_per_penalty", "stalemate", "results", "counters", "strategies"}
        )

    @model_validator(mode="after")
    def _always_leaves_an_order(self) -> Self:
        every = self.strategies.values()
        for name in (self.stalemate, *(s.parley.fights_as for s in every if s.parley)):
            if name not in self.strategies:
                raise ValueError(f"{name} is used, but is not among the strategies")
        plain = [s for s in every if not s.deliberate and not s.prepared]
        if not any(s.confused != "never" for s in plain):
            raise ValueError("the confused need a strategy that is neither deliberate nor prepared")
        if not any(s.stance in ("attack", "harassment") and s.confused != "only" for s in plain):
            raise ValueError("there must be an attack that anyone can make")
        return self

    def problems(self, game: Game) -> Iterator[str]:
        for name in dict.fromkeys([self.mounted_class, *self.classes, *self.strategy_classes]):
            if name not in game.rules(Troops).classes:
                yield f"The battle rules name the class {name}, which the tables lack."

    def tables(self) -> Iterable[Table]:
        yield Table(
            "Odds",
            [
                "To the Tactics of the side with more TS. A foe with none gives the most.",
                str(self.odds),
                part(
                    f"By the TS of one class, if that is {float(self.superiority.least_share):.0%} of the enemy's "
                    f"whole. {listed(self.classes)} count in battle.",
                    str(self.superiority),
                    heading="Class superiority",
                ),
            ],
        )
        yield Table(
            "Battle results",
            [
                f"A round is a Quick Contest of Tactics, and lasts {self.round_minutes} minutes. "
                f"Each full {self.casualties_per_penalty}% of casualties gives −1.",
                *(
                    f"{bold(f'Margin {row.margin}+')} loser {row.loser}% · winner {row.winner}% · "
                    f"Position {row.position}"
                    for row in self.results.rows
                ),
            ],
        )
        yield Table("Strategies", self._strategy_lines())
        yield Table("Misfortunes", self._misfortune_lines())

    def _strategy_lines(self) -> Iterator[str]:
        for name, strategy in self.strategies.items():
            yield dotted(bold(f"{name} {signed(strategy.modifier)}"), strategy.effect, strategy.limits)
        yield f"{bold('Desperate')} {self.desperate} · only when {self.desperate.behind} points of casualties behind"
        yield f"{bold('Rallying shirkers')} {signed(self.rally)}"
        yield f"Two defences are both fought as {self.stalemate}."
        if self.counters_line:
            yield f"With the setting counters, {self.counters_line}."

    def _misfortune_lines(self) -> Iterator[str]:
        luck, risk, targets = self.misfortune, self.risk, self.targets
        yield (
            "Everyone standing rolls 3d, by their side's casualties this round. At or under the target they lose "
            f"{luck.damage} HP, or {luck.grievous_damage} on a roll of {luck.grievous_roll} or less."
        )
        yield from (f"{bold(f'{row.casualties}%+')} {row.target}" for row in luck.rows)
        yield (
            f"{bold('Risk')} {signed(-risk.most)} to {signed(risk.most)}: each point is +1 on the target and "
            f"{float(risk.ts):.0%} more TS. A shirker takes {signed(risk.shirking)}, or less."
        )
        yield f"{bold('Targeted')} {signed(targets.marked)}, and {signed(targets.ignored)} for {targets.others} others."
