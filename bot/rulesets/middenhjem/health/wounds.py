"""What losing HP does to a body: from a major wound to death."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import Field

from bot.actions.timetable.schedule import next_tick
from bot.rules.calendar import HOUR
from bot.rules.events import DIED, Weight
from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.report import Line, Roll, Term
from bot.rules.tables import Chapter, Count, Factor, Table
from bot.rules.text import bar, bold, counted, dotted, figure
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.facts import MercDied, MercHurt, announce
from bot.rulesets.middenhjem.health.tables import Healing
from bot.rulesets.middenhjem.loyalty import check_loyalty, morale
from bot.rulesets.middenhjem.records.company import Company, Crippling, Health, Merc
from bot.rulesets.middenhjem.rolls import Check, check

DEAD = "dead"


class Bleeding(Frozen):
    failure: Count
    critical_failure: Count


class Wounds(Chapter):
    file = "wounds"

    major_above: Factor
    reeling_at: Factor
    dead_at: int = Field(ge=1, le=20)
    mortal_miss: int = Field(ge=0, le=20)
    wake_hours: Count
    peril_hours: Count
    crippled_months_dice: Count
    bleeding: Bleeding

    def is_reeling(self, hp_left: int, hp: int) -> bool:
        return hp_left < hp and hp_left <= hp * self.reeling_at

    def tables(self) -> Iterable[Table]:
        yield Table(
            "Wounds",
            [
                f"{bold('Major wound')} more than {self.major_above} of HP at once, or a crippling",
                f"{bold('Reeling')} {self.reeling_at} of HP or less",
                f"{bold('Bleeding')} after either: HT each minute, or lose {self.bleeding.failure} HP "
                f"({self.bleeding.critical_failure} on a critical failure). A critical success stops it.",
                f"{bold('0 HP or less')} HT or fall unconscious, then HT to wake every "
                f"{counted(self.wake_hours, 'hour')}",
                f"{bold('−1×HP or less')} unconscious. After {self.peril_hours} hours HT to wake; if that fails, "
                f"HT every {self.peril_hours} hours or die.",
                f"{bold('Each −1×HP')} a death check on HT. A miss by up to {self.mortal_miss} is a mortal wound, "
                "and a worse one kills.",
                f"{bold(f'−{self.dead_at}×HP')} dead",
                f"{bold('Crippling')} HT: a success mends at full HP, a failure in {self.crippled_months_dice}d "
                "months, a critical failure never",
            ],
        )


@dataclass
class Vitals:
    """Someone's health while things happen to it, with the rolls and the words that tell of them."""

    game: Game
    name: str
    ht: int
    hp: int
    health: Health
    dead: bool = False
    working: list[Line] = field(default_factory=list)
    effects: list[str] = field(default_factory=list)
    cause: str = "dies of wounds"  # reads after the name, should it come to that
    injured: bool = False  # by something new, and not only by an old wound
    crippled: bool = False  # anew

    @classmethod
    def of(cls, game: Game, merc: Merc) -> "Vitals":
        return cls(game, merc.name, merc.ht, merc.hp, merc.health)

    def store(self, merc: Merc) -> Merc:
        if self.injured or self.health.lost > merc.wounds:
            hurt = self.game.put(merc.but(health=self.health))
            announce(self.game, MercHurt(hurt, merc.hp_left, self.injured, self.crippled))
            merc = self.game.get(Merc, merc.id)
        if self.dead:
            health = Health(lost=self.health.lost, conscious=False)
            self.game.tell(DIED, merc.company, f"{merc.name} {self.cause}.", Weight.GRAVE, mercs=[merc.id])
            merc = self.game.put(merc.but(health=health, status=DEAD, arrears=0))
            announce(self.game, MercDied(merc, self.cause, self.game.get(Company, merc.company).battle))
            return self.game.get(Merc, merc.id)
        return self.game.put(merc.but(health=self.health))

    @property
    def left(self) -> int:
        return self.hp - self.health.lost

    @property
    def reeling(self) -> bool:
        return self.game.rules(Wounds).is_reeling(self.left, self.hp)

    def change(self, **changes: object) -> None:
        self.health = self.health.but(**changes)

    def roll_ht(self, reason: str, *modifiers: Term) -> Check:
        result = check(self.game, ("HT", self.ht), modifiers, f"{self.name}, {reason}")
        self.working.append(result.roll)
        return result

    def lose(self, hp: int, *, jolt: bool = True) -> None:
        """Lose HP and face what follows. Without a `jolt`, only crossing a threshold has any effect."""
        rules, before = self.game.rules(Wounds), self.left
        self.change(lost=self.health.lost + hp)
        crossed = [times for times in range(1, rules.dead_at) if self.left <= -times * self.hp < before]
        if self.left <= -rules.dead_at * self.hp:
            self.die()
        elif self.left <= -self.hp and (jolt or crossed):
            self._face_death(crossed)
        elif self.left <= 0 and self.health.conscious and (jolt or before > 0):
            self._stay_awake()

    def _stay_awake(self) -> None:
        if not self.roll_ht("to stay conscious").passed:
            self.effects.append("falls unconscious")
            self.change(conscious=False)
            self.wait(self.game.rules(Wounds).wake_hours)

    def _face_death(self, thresholds: list[int]) -> None:
        rules = self.game.rules(Wounds)
        if self.health.peril not in ("fading", "dying"):
            self.effects += ["falls unconscious"] * self.health.conscious
            self.change(conscious=False, peril="fading")
            self.wait(rules.peril_hours)
        for times in thresholds:
            result = self.roll_ht(f"to survive −{times}×HP")
            if not result.passed and -result.margin > rules.mortal_miss:
                self.die()
                return
            if not result.passed and self.health.peril != "dying":
                self.effects.append("is mortally wounded")
                self.change(peril="dying")

    def die(self) -> None:
        self.dead = True
        self.effects = ["dies"]

    def leave_dying(self) -> None:
        """Leave someone dying who would have died."""
        rules = self.game.rules(Wounds)
        self.dead, self.effects = False, ["is left for dead, and is dying"]
        lost = min(self.health.lost, (rules.dead_at + 1) * self.hp - 1)
        self.change(lost=lost, conscious=False, peril="dying", bleeding=False)
        self.wait(rules.peril_hours)

    def wait(self, hours: int) -> None:
        self.change(next_roll=self.game.minute + hours * HOUR)

    def wake(self) -> None:
        self.effects.append("wakes")
        self.change(conscious=True, peril=None, next_roll=None)

    def heal(self, hp: int) -> int:
        """Regain HP, never past the full amount, and return how many."""
        healed = min(hp, self.health.lost)
        self.change(lost=self.health.lost - healed)
        if self.health.peril == "fading" and self.left > -self.hp:
            self.change(peril=None)
            self.wait(self.game.rules(Wounds).wake_hours)
        if not self.health.lost and self.health.crippling and self.health.crippling.kind == "temporary":
            self.mend()
        return healed

    def mend(self) -> None:
        self.effects.append("is no longer crippled")
        self.change(crippling=None)

    def bleed(self) -> None:
        """Roll for one minute of bleeding."""
        losses, result = self.game.rules(Wounds).bleeding, self.roll_ht("against bleeding")
        if not result.passed:
            self.cause = "bleeds to death"
            self.lose(losses.critical_failure if result.critical else losses.failure)
        elif result.critical:
            self.effects.append("stops bleeding")
            self.change(bleeding=False)

    def cripple(self) -> None:
        self.crippled = True
        result, old = self.roll_ht("against the crippling"), self.health.crippling
        new = Crippling(kind="temporary" if result.passed else "permanent")
        if not result.passed and not result.critical:
            new = self.lasting_crippling()
        self.effects.append(f"is {crippling_words(self.game, new)}")
        # A lighter crippling does not cure a worse one.
        self.change(crippling=max(new, old or new, key=lambda c: (c.kind == "permanent", c.mends or 0)))

    def lasting_crippling(self) -> Crippling:
        dice = self.game.dice.roll(self.game.rules(Wounds).crippled_months_dice)
        self.working.append(Roll(dice=dice, verdict=counted(sum(dice), "month")))
        return Crippling(
            kind="lasting", months=sum(dice), mends=self.game.minute + sum(dice) * calendar_of(self.game).month
        )


def shock(body: Vitals, damage: int, *, crippling: bool = False) -> bool:
    """Deal one injury. Returns whether it calls for a Loyalty check."""
    major = crippling or damage > body.hp * body.game.rules(Wounds).major_above
    body.effects += ["takes a major wound"] * major
    body.injured = True
    body.change(aided=0, dressed=False, operations=0)
    body.lose(damage)
    if body.dead:
        return False
    if body.reeling and body.health.conscious:
        body.effects.append("is reeling")
    if major or body.reeling or body.left < 0:
        body.effects.append("bleeds")
        body.change(bleeding=True)
    if crippling:
        body.cripple()
    return body.health.conscious and (major or body.reeling or body.left <= 0)


class Injury(NamedTuple):
    merc: Merc
    working: list[Line]
    effects: list[str]  # each reads after the name: "is reeling"
    wavers: bool  # the Loyalty check failed


def injure(
    game: Game,
    merc: Merc,
    damage: int,
    *,
    crippling: bool = False,
    bonus: list[Term] | None = None,
    cause: str = "",
    spared: bool = False,
) -> Injury:
    """Wound a merc, with all that follows. For many wounds at once, work out the `morale` bonus once.

    One who is `spared` is left dying at worst.
    """
    body, holds = Vitals.of(game, merc), True
    body.cause = cause or body.cause
    shaken = shock(body, damage, crippling=crippling)
    if spared and body.dead:
        body.leave_dying()
    merc = body.store(merc)
    if shaken and merc.loyalty is not None:
        holds, working = check_loyalty(game, merc, morale(game, merc.company) if bonus is None else bonus)
        body.working.append(working)
    return Injury(merc, body.working, body.effects, not holds)


def can_fight(merc: Merc) -> bool:
    """Whether a merc is on their feet and not crippled. `Merc.fights` says whether they are a fighter at all."""
    return merc.able and not merc.health.crippling


def must_be_carried(game: Game, merc: Merc) -> bool:
    return not can_fight(merc) or game.rules(Wounds).is_reeling(merc.hp_left, merc.hp)


def could_die(merc: Merc, infection_harm: int = 1) -> bool:
    """Whether time alone could kill a merc, if an infection did `infection_harm` HP in that time."""
    health = merc.health
    festers = health.infected and merc.hp_left - infection_harm <= -merc.hp
    return merc.serving and (health.bleeding or health.peril in ("fading", "dying") or festers)


def could_die_by_next_tick(game: Game, merc: Merc) -> bool:
    if not merc.health.infected:
        return could_die(merc)
    delukes = max(1, game.calendar.steps_until(game.minute, next_tick(game)))
    return could_die(merc, delukes * game.rules(Healing).surgery.infection_harm)


def in_mortal_danger(game: Game, company_id: int) -> list[Merc]:
    ailing = (m for m in game.serving(company_id, Merc) if m.health.bleeding or m.health.peril or m.health.infected)
    return [merc for merc in ailing if could_die_by_next_tick(game, merc)]


def is_patient(merc: Merc) -> bool:
    health = merc.health
    return bool(health.lost or health.crippling or health.infected or health.bleeding or not health.conscious)


def severity(merc: Merc) -> tuple[bool, bool, float]:
    """A sort key that puts the worst patient first."""
    return merc.health.peril not in ("fading", "dying"), not merc.health.bleeding, merc.hp_left / merc.hp


def crippling_words(game: Game, crippling: Crippling) -> str:
    if crippling.mends is not None:
        return f"crippled until {calendar_of(game).day(crippling.mends)}"
    return "crippled for life" if crippling.kind == "permanent" else "crippled until fully healed"


def conditions(game: Game, merc: Merc) -> Iterator[str]:
    health = merc.health
    if health.peril:
        yield {"fading": "in danger of dying", "dying": "dying", "stable": "stable"}[health.peril]
    if not health.conscious:
        yield "unconscious"
    elif game.rules(Wounds).is_reeling(merc.hp_left, merc.hp):
        yield "reeling"
    if health.bleeding:
        yield "bleeding"
    if health.infected:
        yield "infected"
    if health.crippling:
        yield crippling_words(game, health.crippling)


def health_line(game: Game, merc: Merc) -> str:
    state = conditions(game, merc) if merc.serving else [merc.status]
    return dotted(f"{bar(merc.hp_left, merc.hp)} {figure(merc.hp_left)}/{merc.hp} HP", *state)
