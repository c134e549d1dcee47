"""The reconnaissance contest: its modifiers, and what its margin is worth."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field

from bot.rules.fields import within
from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.names import Suggestion
from bot.rules.records import Name
from bot.rules.report import Term, part
from bot.rules.tables import Chapter, Count, Factor, Modifier, Table
from bot.rules.text import bold, dotted, listed, signed
from bot.rulesets.middenhjem.battle.field.approach import Approach
from bot.rulesets.middenhjem.battle.field.line import Soldier
from bot.rulesets.middenhjem.records.battle import Advantage
from bot.rulesets.middenhjem.troop_types import Troops

Percent = Annotated[int, Field(ge=1, le=90)]
Reach = Annotated[int, Field(ge=0, le=10)]


class Mobile(Frozen):
    forced_march: Modifier
    failed_forced_march: Modifier
    no_security: Modifier
    no_scouts: Modifier
    all_scouts: Modifier
    locals: Reach
    road: Modifier
    tied_to_road: Modifier
    speed: Modifier
    speed_ratio: Factor
    some_know_terrain: Modifier
    all_know_terrain: Modifier


class Encamped(Frozen):
    bunkered: Modifier
    no_security: Modifier
    locals: Reach


class ReconRules(Chapter):
    file = "recon"

    skills: tuple[Literal["Intelligence Analysis", "Tactics", "Leadership"], ...] = Field(min_length=1)
    classes: tuple[str, ...]
    scouts: str
    ambush_beyond: Count
    estimate_error: Percent
    encounter_error: Percent
    mobile: Mobile
    encamped: Encamped
    terrain_ratings: dict[Name, Count] = Field(min_length=1)

    def advantage(self, margin: int, terrain: str) -> Advantage:
        beyond = margin - self.terrain_ratings[terrain]
        return "ambush" if beyond >= self.ambush_beyond else "surprise" if beyond >= 0 else "initiative"

    def problems(self, game: Game) -> Iterator[str]:
        troops = game.rules(Troops)
        for used, known, lack in (
            ((*self.classes, self.scouts), troops.classes, "is not among the classes"),
            (troops.terrains, self.terrain_ratings, "has no Terrain Rating"),
        ):
            yield from (f"{name} {lack}." for name in dict.fromkeys(used) if name not in known)

    def tables(self) -> Iterable[Table]:
        mobile, camp = self.mobile, self.encamped
        yield Table(
            "Reconnaissance",
            [
                f"A Quick Contest of the average of {listed(self.skills)}, with superiority in {listed(self.classes)}.",
                part(
                    f"{bold('Forced march')} {signed(mobile.forced_march)}, or {signed(mobile.failed_forced_march)} "
                    "if its roll failed",
                    f"{bold('No security')} {signed(mobile.no_security)}",
                    f"{bold('Recon units')} none {signed(mobile.no_scouts)}, all {signed(mobile.all_scouts)}",
                    f"{bold('Locals')} {signed(mobile.locals)} to {signed(-mobile.locals)}",
                    f"{bold('Road')} {signed(mobile.road)}, or {signed(mobile.tied_to_road)} if tied to it",
                    f"{bold('Speed')} {signed(mobile.speed)} at {float(mobile.speed_ratio):g} times a moving enemy's",
                    f"{bold('Terrain feature')} some {signed(mobile.some_know_terrain)}, "
                    f"all {signed(mobile.all_know_terrain)}",
                    heading="Mobile",
                ),
                part(
                    f"{bold('Bunkered')} {signed(camp.bunkered)}, but a win is a tie",
                    f"{bold('No security')} {signed(camp.no_security)}",
                    f"{bold('Locals')} {signed(camp.locals)} to {signed(-camp.locals)}",
                    heading="Encamped",
                ),
                part(
                    f"{bold('Initiative')} any win: choose the battle, and learn the enemy's number within "
                    f"{self.estimate_error}%",
                    f"{bold('Surprise')} by the Terrain Rating: the enemy is confused in an encounter",
                    f"{bold('Ambush')} by {self.ambush_beyond} more: the enemy is confused in either battle",
                    f"{bold('Tie')} 1d at or under the Terrain Rating is a pitched battle, and else an encounter",
                    heading="Results",
                ),
            ],
        )
        yield Table("Terrain Ratings", [dotted(*(f"{name} {bold(n)}" for name, n in self.terrain_ratings.items()))])


def terrain_names(game: Game) -> Iterator[Suggestion]:
    return (Suggestion(name, f"Terrain Rating {n}") for name, n in game.rules(ReconRules).terrain_ratings.items())


def recon_modifiers(
    rules: ReconRules, own: Approach, foe: Approach, line: Iterable[Soldier], terrain: str
) -> list[Term]:
    """A side's modifiers in the reconnaissance contest, except class superiority."""
    reach = rules.encamped.locals if own.encamped else rules.mobile.locals
    relations = max(-reach, min(reach, own.relations)) if own.locals is None else own.locals
    within(relations, -reach, reach, f"For {'an encamped' if own.encamped else 'a mobile'} side, the locals' modifier")
    if own.encamped:
        terms = [
            ("Bunkered", rules.encamped.bunkered * own.bunkered),
            ("No security", 0 if own.security else rules.encamped.no_security),
        ]
    else:
        terms = list(_mobile_modifiers(rules, own, foe, [s for s in line if s.upright and s.ts], terrain))
    return [term for term in (*terms, ("Locals", relations), ("Groundwork", own.groundwork)) if term[1]]


def _mobile_modifiers(
    rules: ReconRules, own: Approach, foe: Approach, troops: Sequence[Soldier], terrain: str
) -> Iterator[Term]:
    mobile = rules.mobile
    if own.forced == "made":
        yield "Forced march", mobile.forced_march
    elif own.forced == "failed":
        yield "Failed forced march", mobile.failed_forced_march
    if not own.security:
        yield "No security", mobile.no_security
    scouts = [rules.scouts in soldier.classes for soldier in troops]
    if not any(scouts):
        yield "No Recon units", mobile.no_scouts
    elif all(scouts):
        yield "All Recon units", mobile.all_scouts
    if own.road == "using":
        yield "Road", mobile.road
    elif own.road == "tied":
        yield "Tied to the road", mobile.tied_to_road
    if not foe.encamped and own.speed and own.speed >= foe.speed * mobile.speed_ratio:
        yield "Speed", mobile.speed
    if any(at_home := [terrain in soldier.features for soldier in troops]):
        yield f"At home in {terrain}", mobile.all_know_terrain if all(at_home) else mobile.some_know_terrain
