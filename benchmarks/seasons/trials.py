"""The trials: who plays in each, and the rows of targets that its sagas are measured by."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from statistics import mean, median
from typing import NamedTuple

from benchmarks.seasons import captains, tricks
from benchmarks.seasons.sagas import Played, Player, Season
from benchmarks.seasons.seats import Captain
from bot.rules.events import DIED
from bot.rulesets.middenhjem.battle.steps.meeting import MET
from bot.rulesets.middenhjem.roster.pay import UNPAID


class Row(NamedTuple):
    measure: str
    result: str
    target: str = ""
    met: bool = True


Sagas = Sequence[Played]
Play = Callable[..., Sagas]
"""Plays the seeded sagas of some players, once however often it is asked."""

ADVISED, LIEUTENANT = Player(captains.taking_advice), Player(captains.the_lieutenant)


def _share(measure: str, facts: Iterable[object], least: float = 0, most: float = 1) -> Row:
    share = mean(map(bool, facts))
    if not least and most == 1:
        return Row(measure, f"{share:.0%}")
    bounds = f"{least * 100:.0f} to {most:.0%}" if least and most < 1 else f"At least {least:.0%}"
    return Row(measure, f"{share:.0%}", bounds if least else f"At most {most:.0%}", least <= share <= most)


def _seat(sagas: Sagas, number: int) -> list[Season]:
    return [saga.seasons[number] for saga in sagas]


def _life(sagas: Sagas) -> Iterator[Row]:
    """The rows on the days and fortunes of captains who take each advised choice. Each company counts as one."""
    seasons = [season for saga in sagas for season in saga.seasons]
    stalls, late, days = (
        sum(s.stalled for s in seasons),
        sum(not s.on_its_day for s in sagas),
        sum(s.days for s in seasons),
    )
    yield Row("Stalls", f"{stalls}", "None", not stalls)
    yield Row("Sagas that do not end on their day", f"{late}", "None", not late)
    weighty, empty = sum(s.weighty_days for s in seasons) / days, sum(s.empty_days for s in seasons) / days
    yield Row("Days with a weighty choice", f"{weighty:.0%}", "At least 45%", weighty >= 0.45)
    yield Row("Days with nothing to press", f"{empty:.0%}", "At most 15%", empty <= 0.15)
    yield Row("Days with nothing highlighted", f"{sum(s.unadvised_days for s in seasons) / days:.0%}")
    twice = sum(len(s.incidents) - len({title for title, _ in s.incidents.values()}) for s in seasons)
    yield Row("Incidents that a company meets twice", f"{twice}", "None", not twice)
    yield _share("Incidents that name its past", (past for s in seasons for _, past in s.incidents.values()), 1 / 3)
    yield _share("Solvent", (not s.events[UNPAID] for s in seasons), 0.75, 0.95)
    yield _share("First fee within 6 delukes", (s.first_fee is not None and s.first_fee <= 6 for s in seasons), 0.9)
    dead = median(s.events[DIED] for s in seasons)
    yield Row("Dead", f"{dead:g}", "1 to 6", 1 <= dead <= 6)
    spoils = sum(s.income["Spoils"] for s in seasons) / sum(s.income["Fee"] + s.income["Muster"] for s in seasons)
    yield Row("Spoils, against the fees of jobs and musters", f"{spoils:.0%}", "15 to 25%", 0.15 <= spoils <= 0.25)
    yield Row("Battles", f"{median(s.events[MET] for s in seasons):g}")
    yield Row("Mercs at the end", f"{median(s.mercs for s in seasons):g}")
    yield Row("Worth and renown", _fortune(seasons))


def _fortune(seasons: Sequence[Season]) -> str:
    return f"₡{median(s.worth for s in seasons):,.0f} · {median(s.renown for s in seasons):g}"


def _race(sagas: Sagas) -> Iterator[Row]:
    """The rows on three companies' meetings and standings. A saga with a tie at half time has no leader."""
    meetings = median(count for saga in sagas for count in saga.meetings)
    yield Row("Fronts at which a pair of companies meets", f"{meetings:g}", "At least 2", meetings >= 2)
    orders = [sorted(saga.seasons, key=lambda season: -season.half_time) for saga in sagas]
    led = [order for order in orders if order[0].half_time > order[1].half_time]
    kept = mean(order[0].renown >= max(season.renown for season in order) for order in led)
    yield Row("The leader at half time ends first", f"{kept:.0%}", "Less than 70%", kept < 0.7)


def alone(play: Play) -> Iterator[Row]:
    sagas = play(ADVISED)
    yield from _life(sagas)
    yield _share("Its Jarl wins", (saga.king == saga.seasons[0].side for saga in sagas), 0.6, 0.85)


def united(play: Play) -> Iterator[Row]:
    sagas = play(ADVISED, ADVISED, ADVISED)
    yield from _life(sagas)
    yield from _race(sagas)
    yield _share("Their Jarl wins", (saga.king == saga.seasons[0].side for saga in sagas), 0.6, 0.85)


def divided(play: Play) -> Iterator[Row]:
    sagas = play(ADVISED._replace(side=1), ADVISED, ADVISED)
    yield from _life(sagas)
    yield from _race(sagas)
    yield _share("The Jarl of the one wins", (saga.king == saga.seasons[0].side for saga in sagas), 0.25)


def _absences(daily: Sequence[Season], aided: Sequence[Season], unaided: Sequence[Season]) -> Iterator[Row]:
    """Compare the median renown of captains who come every third day with that of one who comes daily."""
    for how, seasons in (("a lieutenant", aided), ("no lieutenant", unaided)):
        share = median(s.renown for s in seasons) / median(s.renown for s in daily)
        yield Row(f"Renown of every third day, with {how}", f"{share:.0%}", "At least 70%", share >= 0.7)


_ABSENT = Player(captains.every_third_day), Player(captains.every_third_day_unaided)


def absent(play: Play) -> Iterator[Row]:
    sagas = play(ADVISED, *_ABSENT)
    yield from _absences(*(_seat(sagas, number) for number in range(3)))


def absent_alone(play: Play) -> Iterator[Row]:
    yield from _absences(*(_seat(play(player), 0) for player in (ADVISED, *_ABSENT)))


def _skill(shrewd: Sequence[Season], lieutenant: Sequence[Season]) -> Iterator[Row]:
    """Compare the two seed by seed. A tie is not more."""
    wins = (ours.renown > theirs.renown for ours, theirs in zip(shrewd, lieutenant, strict=True))
    yield _share("A shrewd captain has more renown than the lieutenant", wins, 0.65)
    yield Row("Worth and renown, shrewd", _fortune(shrewd))
    yield Row("Worth and renown, the lieutenant", _fortune(lieutenant))


def shrewd(play: Play) -> Iterator[Row]:
    sagas = play(Player(captains.the_shrewd), LIEUTENANT, ADVISED)
    yield from _skill(_seat(sagas, 0), _seat(sagas, 1))


def shrewd_alone(play: Play) -> Iterator[Row]:
    yield from _skill(_seat(play(Player(captains.the_shrewd)), 0), _seat(play(LIEUTENANT), 0))


def _trick(seasons: Sequence[Season], lieutenant: Sequence[Season], name: str = "") -> Row:
    """A trick fails if both its median worth and its median renown are under those of the lieutenant."""
    poorer = median(s.worth for s in seasons) < median(s.worth for s in lieutenant)
    obscurer = median(s.renown for s in seasons) < median(s.renown for s in lieutenant)
    name = name or seasons[0].captain.replace("_", " ").capitalize()
    return Row(name, _fortune(seasons), f"Under {_fortune(lieutenant)}", poorer and obscurer)


def tricks_alone(play: Play) -> Iterator[Row]:
    others: tuple[Captain, ...] = captains.the_richest_job, captains.nothing
    for captain in (*tricks.ALONE, *others):
        yield _trick(_seat(play(Player(captain)), 0), _seat(play(LIEUTENANT), 0))


def tricks_in_company(play: Play) -> Iterator[Row]:
    """Two tricksters and a lieutenant share each world, all on one side unless the trick needs two."""
    half = len(tricks.ALONE) // 2
    for pair in zip(tricks.ALONE[:half], tricks.ALONE[half:], strict=True):
        sagas = play(LIEUTENANT, *map(Player, pair))
        yield from (_trick(_seat(sagas, number), _seat(sagas, 0)) for number in (1, 2))
    sagas = play(LIEUTENANT, Player(tricks.giving_gifts), Player(tricks.taking_gifts))
    yield _trick(_seat(sagas, 1) + _seat(sagas, 2), _seat(sagas, 0), "Gifts, both companies")
    yield _trick(_seat(sagas, 2), _seat(sagas, 0), "Gifts, the one that gets them")
    sagas = play(LIEUTENANT, Player(tricks.fighting_for_show), Player(tricks.fighting_for_show, side=1))
    yield _trick(_seat(sagas, 1) + _seat(sagas, 2), _seat(sagas, 0))


FAIR = alone, united, divided, absent, absent_alone, shrewd, shrewd_alone
TRIALS = {trial.__name__: trial for trial in (*FAIR, tricks_alone, tricks_in_company)}
