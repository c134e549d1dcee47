"""The passage to a ticket's world: how far it is, how long it takes and what it costs."""

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from bot.rules import records
from bot.rules.game import Game
from bot.rules.report import Refusal
from bot.rules.tables import Chapter, Count, Price, Table
from bot.rules.text import bold, counted
from bot.rulesets.traveller.calendar import weeks_until
from bot.rulesets.traveller.records import Company, World
from bot.rulesets.traveller.words import cr
from bot.rulesets.traveller.worlds import spot_of, world_of


class Passages(Chapter):
    file = "passage"

    jump: Count
    weeks_per_jump: Count
    fare: Price

    def tables(self) -> Iterable[Table]:
        yield Table(
            "Passage",
            [
                "A house rule, for going to a ticket's world when both worlds have hexes in one sector.",
                f"A jump covers up to {bold(counted(self.jump, 'parsec'))}, "
                f"and takes {bold(counted(self.weeks_per_jump, 'week'))}.",
                f"The fare is {bold(cr(self.fare))} for each recruit and each jump.",
            ],
        )


class Passage(NamedTuple):
    """A journey and its price. It takes no time or money where the map gives no distance."""

    parsecs: int = 0
    jump: int = 0
    weeks: int = 0
    fare: int = 0  # for each head
    heads: int = 0

    @property
    def cost(self) -> int:
        return self.fare * self.heads

    def lines(self) -> list[str]:
        if not self.weeks:
            return ["The map gives no distance between the two worlds, so the passage takes no time and has no fare."]
        length = f"{counted(self.parsecs, 'parsec')} at jump-{self.jump}: {bold(counted(self.weeks, 'week'))} (house)"
        fares = f"Fares for {counted(self.heads, 'recruit')} at {cr(self.fare)} each: {bold(cr(self.cost))} (house)"
        return [length, fares] if self.heads else [length]


def passage_to(game: Game, company: Company, there: World) -> Passage:
    rules, here = game.rules(Passages), world_of(game, company)
    start, end = spot_of(here), spot_of(there)
    if not start or not end or here.sector != there.sector:
        return Passage()
    parsecs = start.parsecs(end)
    jumps = ceil(parsecs / rules.jump)
    return Passage(parsecs, rules.jump, jumps * rules.weeks_per_jump, jumps * rules.fare, len(game.serving(company.id)))


def is_in_jump(game: Game, company: Company) -> bool:
    return company.arrives > game.minute


def jump_line(game: Game, company: Company) -> str:
    return f"In jump to {bold(world_of(game, company).name)}, and arrives in {weeks_until(game, company.arrives)}."


def you_are(game: Game, company: records.Company | None) -> str:
    """The words that mark a reader's own world in a list."""
    return "you are bound here" if isinstance(company, Company) and is_in_jump(game, company) else "you are here"


def require_arrived(game: Game, company: Company) -> None:
    if is_in_jump(game, company):
        raise Refusal(f"{bold(company.name)} must arrive first. {jump_line(game, company)}")
