"""Work: stay at a site for some delukes. Each other objective overrides what differs from this one."""

from typing import NamedTuple

from bot.rules.game import Game
from bot.rulesets.middenhjem.records.jobs import Contract, Job


class Deluke(NamedTuple):
    """How a company under contract spent the deluke that has ended."""

    on_site: bool  # it is at the job's site, and able to work
    marched: bool
    foe_due: bool  # the job's foe must be met before more work is done


class Work:
    against = "Expect"  # begins the sentence that gives the rumour of the foe
    foe_encamped = False
    may_be_quiet = False  # its foe may never come
    on_the_march = False  # the work is the march from the settlement to the site

    def attack(self, game: Game, delukes: int, chance: int) -> int | None:
        """Decide, for a new job of this length, how many delukes are worked before the foe comes. None for never."""
        return 0

    def prepare(self, game: Game, job: Job, contract: Contract) -> Contract:
        """Do what must come before the work, if it can be done now. Called at the signing, and after each deluke."""
        return contract

    def worked(self, job: Job, contract: Contract, deluke: Deluke) -> int:
        """Count the delukes of work that are done, with the one that has ended."""
        counts = deluke.on_site and not deluke.marched and not deluke.foe_due
        return min(job.delukes, contract.worked + counts)

    def wind_up(self, game: Game, job: Job, contract: Contract) -> None:
        """Undo what `prepare` did, as the contract ends."""

    def summons(self, job: Job, contract: Contract, goal: str) -> str:
        """Tell a company that is elsewhere where it is wanted."""
        return f"“{job.name}” waits at {goal}."
