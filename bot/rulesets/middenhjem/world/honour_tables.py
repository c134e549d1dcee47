"""What the ranks that are bought bring: a banner, a hall and a song."""

from collections.abc import Iterable, Iterator

from bot.rules.frozen import Frozen
from bot.rules.tables import Chapter, Count, Modifier, Price, Table
from bot.rules.text import bold, signed
from bot.rulesets.middenhjem.lots import Percent
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.veterans.tables import Phrases


class BannerRules(Frozen):
    rank: Count

    def __str__(self) -> str:
        return "a banner on the map, with a colour and a device of the captain's choosing"


class HallRules(Frozen):
    rank: Count
    healing: Modifier
    signing: Percent
    moving: Price

    def __str__(self) -> str:
        return (
            f"a hall in one settlement, where rolls to recover get {signed(self.healing)} "
            f"and signing a merc costs {self.signing}% less"
        )


class SongRules(Frozen):
    rank: Count
    hiring: Modifier
    verses: Phrases

    def __str__(self) -> str:
        return f"a song about the company, which gives {signed(self.hiring)} on every search for hirelings"


class Honours(Chapter):
    file = "honours"

    banner: BannerRules
    hall: HallRules
    song: SongRules

    def of_rank(self, rank: int) -> Iterator[str]:
        """What a rank brings, each as a phrase."""
        return (str(honour) for honour in (self.banner, self.hall, self.song) if honour.rank == rank)

    def tables(self) -> Iterable[Table]:
        lines = (f"{bold(f'Rank {honour.rank}')} {honour}" for honour in (self.banner, self.hall, self.song))
        yield Table("Honours", [*lines, f"To move a hall costs {coins(self.hall.moving)}."])
