"""The numbers behind each matter's advice, which cards highlight and lieutenants follow."""

from collections.abc import Iterable

from pydantic import Field

from bot.rules.records import Name
from bot.rules.tables import Chapter, Factor, Table
from bot.rules.text import counted, listed
from bot.rulesets.middenhjem.calendar import DELUKE


class Advice(Chapter):
    file = "advice"

    paydays_in_hand: int = Field(ge=1, le=100)
    least_odds: int = Field(ge=0, le=100)
    delukes_a_stop: int = Field(ge=0, le=100)
    rest_delukes: int = Field(ge=0, le=100)
    most_sought: Factor
    muster: tuple[Name, ...]

    def tables(self) -> Iterable[Table]:
        yield Table(
            "Lieutenant",
            [
                f"Hires while the purse would still cover {counted(self.paydays_in_hand, 'payday')}, "
                f"in these shares: {listed(self.muster)}.",
                f"Takes the best fee a deluke among the jobs with odds of {self.least_odds}% or better, "
                "which pay more than the wages and can be finished in time.",
                f"Reckons that each foe on the road costs {counted(self.delukes_a_stop, DELUKE)}.",
            ],
        )
