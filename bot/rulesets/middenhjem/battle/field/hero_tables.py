"""The numbers of deeds, leaders and named captives."""

from collections.abc import Iterable, Iterator

from bot.rules.frozen import Frozen
from bot.rules.records import Name
from bot.rules.report import part
from bot.rules.tables import Chapter, Count, Factor, Modifier, Price, Table
from bot.rules.text import bold, dotted, signed
from bot.rulesets.middenhjem.money import coins


class DeedRules(Frozen):
    exposure: Modifier
    lead_margin: Count
    lead: Modifier
    lead_critical: Modifier
    lead_blunder: Modifier


class Leaders(Frozen):
    fallen: Modifier


class CaptivePrices(Frozen):
    hero: Price
    leader: Price


class Heroes(Chapter):
    file = "heroes"

    deeds: DeedRules
    leaders: Leaders
    captives: CaptivePrices
    strengths: dict[Name, Factor]

    def tables(self) -> Iterable[Table]:
        yield Table("Deeds", self._deed_lines())
        yield Table(
            "Heroes",
            [
                f"When a force's leader falls, its Tactics is {signed(self.leaders.fallen)}.",
                f"A captive leader is worth {coins(self.captives.leader)}, "
                f"and another hero {coins(self.captives.hero)}.",
                part(
                    dotted(*(f"{name} {bold(f'×{share}')}" for name, share in self.strengths.items())),
                    heading="A force's strength, against the company's TS",
                ),
            ],
        )

    def _deed_lines(self) -> Iterator[str]:
        deeds = self.deeds
        yield (
            "Once a round, a player's own character can roll a skill, plus their Risk. "
            f"Whatever comes of it, they get {signed(deeds.exposure)} on their misfortune target."
        )
        yield (
            f"{bold('Lead')} A success by {deeds.lead_margin} gives Tactics {signed(deeds.lead)}, a critical "
            f"success {signed(deeds.lead_critical)} and a critical failure {signed(deeds.lead_blunder)}. "
            "Only the best Lead counts."
        )
        yield (
            f"{bold('Strike')} The enemy suffers a misfortune, and on a critical success the grave one. "
            "On a critical failure the character suffers one."
        )
        yield (
            f"{bold('Shield')} The comrade rolls no misfortune, and on a critical success nor does the character. "
            "On a critical failure the character rolls the comrade's as well as their own."
        )
