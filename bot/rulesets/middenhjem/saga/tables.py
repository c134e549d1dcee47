"""The saga's numbers and its texts."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, StringConstraints, model_validator

from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.records import Name, Note
from bot.rules.report import part
from bot.rules.tables import Chapter, Count, Factor, Modifier, Price, Table
from bot.rules.text import bold, counted, signed
from bot.rulesets.middenhjem.battle.foes import Foe, missing_rows
from bot.rulesets.middenhjem.calendar import DELUKE, UKE
from bot.rulesets.middenhjem.lots import Percent, Span
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.saga import MOST_UKES
from bot.rulesets.middenhjem.settings import lacking, settings_of
from bot.rulesets.middenhjem.troop_types import Troops
from bot.rulesets.middenhjem.world.notice_rows import filled
from bot.rulesets.middenhjem.world.tables import Share

Lines = Annotated[tuple[Note, ...], Field(min_length=1, max_length=50)]
Merit = Literal[
    "first",
    "kingmaker",
    "weathervane",
    "last_ditch",
    "ever_present",
    "victories",
    "jobs",
    "richest",
    "mourners",
    "promises",
    "largest",
    "veterans",
    "latecomers",
    "unburied",
    "aloof",
]


def worded(texts: Sequence[str], turn: int, **words: object) -> str:
    """Fill in the text whose turn it is."""
    return filled(texts[turn % len(texts)], **words)


class MusterRules(Frozen):
    pay: Price
    behind: Percent
    last: Percent
    spare: int = Field(ge=0, le=100)
    friends: Modifier
    foes: Modifier
    withdrawing: Modifier
    breaking: Modifier
    forfeit: Factor
    disgrace: Share


class Turning(Frozen):
    standing: Modifier
    renown: Share
    pay: Percent


class Levy(Frozen):
    share: Factor
    bounds: Span
    settlement: Percent
    seat: Percent
    hired: Factor
    men: Foe


class Glory(Frozen):
    won: Factor
    lost: Factor
    last: Factor
    earnest: Count


class Cause(Frozen):
    text: Note
    ending: Note


class News(Frozen):
    front: Lines
    last: Lines
    taken: Lines
    held: Lines
    seat: Lines
    drawn: Lines


class Sentences(Frozen):
    crowned: Lines
    beaten: Lines
    both: Lines
    absent: Lines
    aloof: Lines
    victory: Lines
    job: Lines
    defeat: Lines
    dead: Lines
    in_peril: Lines
    no_dead: Lines
    friend: Lines
    band_beaten: Lines
    band_gone: Lines
    band_feared: Lines
    oldest: Lines


class Title(Frozen):
    """What a company is called at the end of a saga, and why."""

    called: Name
    reason: Note


class SagaRules(Chapter):
    file = "saga"

    ukes: int
    choice: Span
    peace_ukes: Count
    title: Annotated[str, StringConstraints(pattern=r"^\w{1,20}$")]
    ground: Name
    waits: Count
    muster: MusterRules
    turning: Turning
    levy: Levy
    glory: Glory
    quarrels: dict[Name, Cause] = Field(min_length=1)
    news: News
    epilogue: Sentences
    honours: dict[Merit, Title] = Field(min_length=len(get_args(Merit)))

    @model_validator(mode="after")
    def _has_a_length(self) -> Self:
        if not 2 <= self.choice[0] <= self.ukes <= self.choice[1] <= MOST_UKES:
            raise ValueError(f"ukes must lie within choice, and choice within 2 and {MOST_UKES}")
        return self

    def problems(self, game: Game) -> Iterator[str]:
        if settings_of(game).living_world:
            yield from missing_rows(game, [self.levy.men])
            yield from lacking("ground", [self.ground], game.rules(Troops).terrains)

    def tables(self) -> Iterable[Table]:
        muster, turning, levy, glory = self.muster, self.turning, self.levy, self.glory
        yield Table(
            "Saga",
            [
                f"Two Jarls fight for the crown for {counted(self.ukes, UKE)}. From the second on, each ends with a "
                "battle for one settlement. The company that wins most renown is first.",
                part(
                    f"A Jarl pays {coins(muster.pay)} for each point of TS that comes on the day: {muster.behind}% "
                    f"more if behind, and {muster.last}% more for the last battle.",
                    f"{bold('Taking a side')} standing {signed(muster.friends)} with its lords, and "
                    f"{signed(muster.foes)} with the other's.",
                    f"{bold('Withdrawing')} standing {signed(muster.withdrawing)} with the Jarl.",
                    f"{bold('Not coming')} standing {signed(muster.breaking)} with the Jarl, {muster.forfeit} of the "
                    f"fee, and {muster.disgrace} of the saga's renown.",
                    f"{bold('Changing sides')} standing {signed(turning.standing)} with the old side's lords, "
                    f"{turning.renown} of the saga's renown, and {turning.pay}% less pay from both Jarls.",
                    heading="The muster",
                ),
                part(
                    f"Each levy has {levy.share} of the TS of all companies, and {levy.settlement}% more for each "
                    f"settlement beyond half. It has {levy.seat}% more at its own seat.",
                    f"The side with the weaker companies hires {levy.hired} of the difference.",
                    f"After {counted(self.waits, DELUKE)}, the lieutenants fight it out.",
                    f"Renown is the enemy's TS × your share of your host: ×{glory.won} for a victory and "
                    f"×{glory.lost} otherwise, and ×{glory.last} more in the last battle.",
                    f"If neither host loses {glory.earnest}%, renown shrinks in proportion, and all but a victor pay "
                    f"back as much of the fee. A victor still gets ×{glory.lost}.",
                    heading="The battle",
                ),
            ],
        )
