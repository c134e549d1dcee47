"""A job is what a patron asks. A contract is who has taken it, on what terms, and how far they are."""

from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from bot.rules.frozen import Frozen
from bot.rules.records import CompanyId, Name, Note, Noted, Owned, Refers, SettlementId
from bot.rules.report import company_only
from bot.rules.tables import Exact, Factor
from bot.rulesets.middenhjem.records.battle import Force, Upshot
from bot.rulesets.middenhjem.records.places import Leg
from bot.rulesets.middenhjem.records.rows import GroundName, LocaleName


class Opposition(Frozen):
    """Whom a job sets its company against. Players know only the rumour and the threat."""

    force: int | None = None  # the id of a GM's force, which may since have been deleted
    band: Force | None = None  # a force that exists only in this job
    attack: int | None = 0  # how many delukes are worked before it comes; None if it never does
    ground: GroundName | None = None  # where they meet
    rumour: Force | None = None  # what is said of it, from which the odds are worked out
    threat: int = Field(0, ge=0)  # the rumour's TS
    drove_off: tuple[CompanyId, ...] = ()  # the companies that it has beaten or put to flight


class Terms(Frozen):
    """The conditions of a job. The defaults are those of a job that a GM posts."""

    judged: bool = True  # a GM says how it ended; otherwise it ends by itself, and a battle that is not won fails it
    rank: int = Field(0, ge=0)  # that the patron asks for
    needs: Factor = Fraction(0)  # the share of the threat that must be fit to fight, for a deluke to count as work
    quiet_pay: Factor = Fraction(1)  # the share of the fee that is paid if no attack comes
    attack_chance: int = Field(100, ge=0, le=100)  # percent, as all know it
    forfeit: Factor = Fraction(0)  # the share of the fee that failing or abandoning costs
    time_allowed: int | None = Field(None, ge=1)  # delukes from the signing, for a job with no fixed deadline
    known_nearby: bool = False  # it can be accepted in the neighbouring settlements too
    reposted_for: int | None = Field(None, ge=1)  # delukes, if it is abandoned before its foe is met


class Job(Noted):
    kind = "job"

    name: Name
    text: Note = ""
    patron: str = ""
    objective: Name = "work"  # a key of `jobs.objectives.OBJECTIVES`
    state: Literal["posted", "offered", "held"]  # on a board, offered to one company, or under contract
    offered_to: CompanyId | None = None
    settlement: SettlementId  # where it is given
    locale: LocaleName | None = None  # where in the settlement a GM posted it
    site: str | None = None  # None for the settlement itself
    distance: int | None = None
    way: Leg | None = None  # to the site, where more is known of it than its distance
    civilians: int = Field(0, ge=0)  # who must be fetched from the settlement first
    opposition: Opposition = Opposition()
    against: int | None = None  # the id of the opposed job, which may since have ended
    delukes: int = Field(ge=1)  # of work
    fee: int = Field(ge=0)
    list_fee: int | None = Field(None, ge=0)  # what anyone would get, where `fee` is one company's own
    factor: Exact | None = None  # times the payroll, for a fee that was priced on the company's size
    terms: Terms = Terms()
    opens: int = 0  # the minute from which it can be accepted
    lapses: int | None = None  # the minute at which it goes, if nobody holds it
    deadline: int | None = None  # the minute by which it must be done, whenever it is accepted
    haggled: dict[int, Literal["won", "lost", "refused"]] = Field(default_factory=dict)  # by company

    @property
    def strength_needed(self) -> Fraction:
        """The TS that must be fit to fight, for a deluke to count as work."""
        return self.opposition.threat * self.terms.needs

    @property
    def scope(self) -> tuple[str, ...]:
        return (company_only(self.offered_to) if self.offered_to else f"job:{self.id}",)


class Fight(Frozen):
    """A battle that a company fought while it was under contract."""

    foe: str  # as public cards call it
    result: Upshot
    at_work: bool  # it was at the job's site, before the work was handed in


class Contract(Owned):
    kind = "contract"

    job: Annotated[int, Refers("job")]
    fee: int = Field(ge=0)
    factor: Exact | None = None  # the job's
    fallen: int = Field(0, ge=0)  # the list cost of the mercs who have died under it
    shortfalls: int = Field(0, ge=0)  # how far the company's worth was below the fee, summed over the delukes worked
    deadline: int | None = None  # the minute
    worked: int = 0  # delukes
    late: int = Field(0, ge=0)  # delukes that have ended after the deadline with work still to do
    fights: tuple[Fight, ...] = ()  # the latest, for the GM who judges it
    faced: int = Field(0, ge=0)  # the TS of the job's foe as it was first met: a secret
    begun: bool = False  # the job's civilians are with the company
    meeting: Literal["ahead", "now", "past"] = "ahead"  # with the job's opposition
    scouted: bool = False  # the company knows the foe's true number and temper
    edge: int = Field(0, ge=-10, le=10)  # on reconnaissance against the foe, from scouting and incidents
    met_rival: bool = False  # it has faced the holder of the opposed job
    reported: bool = False  # the work or the time is at an end, and it waits for a GM

    @property
    def scope(self) -> tuple[str, ...]:
        return company_only(self.company), f"job:{self.job}", f"contract:{self.id}"
