"""Draw a sample of each picture, the awkward ones too: python -m scripts.gallery FOLDER

Each is saved whole, and again as a phone shows it on Discord's dark and light themes.
"""

import argparse
import io
from collections.abc import Sequence
from itertools import accumulate, cycle, product
from pathlib import Path
from random import Random

from PIL import Image

from bot.pictures import draw
from bot.pictures.style import WIDTH
from bot.rules.pictures import (
    COLUMNS,
    MOST_PLACES,
    MOST_ROUNDS,
    READABLE_PLACES,
    ROWS,
    Arms,
    Balance,
    Banner,
    BattleCourse,
    Battlefield,
    Contender,
    Crowning,
    Date,
    Hex,
    JobSite,
    Picture,
    Place,
    RegionMap,
    Standing,
    Standings,
    Subsector,
    TreasuryChart,
    War,
    Way,
)
from bot.rules.report import GMS
from bot.rulesets.middenhjem.travel.layout import Link, Spot, lay_out
from bot.rulesets.traveller.hex_map import NEAR

THEMES = "#2B2D31", "#FFFFFF"
COUNTS = 2, 9, READABLE_PLACES, MOST_PLACES
SIZES = "Thorp", "Hamlet", "Village", "Town", "City", "Borough", "Metropolis"
NORSE = [
    first + last
    for last, first in product(
        ("by", "vik", "heim", "dal", "stad", "nes", "fjord"),
        ("Eik", "Ravn", "Ulv", "Bjørn", "Sol", "Stein", "Ask", "Frost", "Gran"),
    )
]
Random(1).shuffle(NORSE)
LONG = [f"{name} upon the Wandering Water beyond the Westernmostmarches"[:60] for name in NORSE]
FOREIGN = [
    "Новгород",
    "Θεσσαλονίκη",
    "京都",
    "القاهرة",
    "ירושלים",
    "Þórshöfn 🐺",
    "$x^2$ & <b>",
    "वाराणसी",
    "Hà Nội",
    "W" * 60,
]

JARLS = "Jarl Liv", "Jarl Hrafn"


def charted(sizes: dict[str, int | None], ways: Sequence[Way]) -> tuple[Place, ...]:
    """As a GM would type them in. A place with no size is a site."""
    spots = (Spot(name, minor=rank is None) for name, rank in sizes.items())
    positions = lay_out(spots, (Link(*way.ends, way.distance) for way in ways))
    places = []
    for name, rank in sizes.items():
        place = Place(name=name, x=positions[name][0], y=positions[name][1])
        places.append(place.but(kind="site") if rank is None else place.but(rank=rank, size=SIZES[rank]))
    return tuple(places)


def showpiece() -> RegionMap:
    settlements = [
        ("Eikby", 4, 105, 105),
        ("Ravnvik", 3, 15, 150),
        ("Solheim", 2, 95, 190),
        ("Jernborg", 5, 200, 170),
        ("Askdal", 1, 5, 65),
        ("Bjørnstad", 3, 75, 5),
        ("Myrnes", 2, 165, 35),
        ("Ulvfoss", 3, 205, 100),
        ("Frostli", 1, 270, 150),
    ]
    places = [Place(name=name, rank=rank, size=SIZES[rank], x=x, y=y) for name, rank, x, y in settlements]
    ways = [
        Way(ends=("Ravnvik", "Eikby"), distance=95, terrain=0, road=True),
        Way(ends=("Ravnvik", "Solheim"), distance=60, danger=1),
        Way(ends=("Solheim", "Jernborg"), distance=75, terrain=2, danger=2),
        Way(ends=("Eikby", "Jernborg"), distance=100, road=True),
        Way(ends=("Ravnvik", "Askdal"), distance=55),
        Way(ends=("Askdal", "Bjørnstad"), distance=50, terrain=2, danger=1),
        Way(ends=("Eikby", "Bjørnstad"), distance=90, terrain=0, road=True),
        Way(ends=("Bjørnstad", "Myrnes"), distance=70, road=True),
        Way(ends=("Eikby", "Ulvfoss"), distance=85, road=True, journey=True),
        Way(ends=("Myrnes", "Ulvfoss"), distance=45, terrain=2),
        Way(ends=("Jernborg", "Frostli"), distance=30, terrain=3),
        Way(ends=("Ulvfoss", "Trollskar"), distance=40, terrain=3, danger=3, journey=True),
    ]
    return RegionMap(
        title="The Long Winter",
        caption="Uke 3, deluke 5",
        places=(*places, Place(name="Trollskar", kind="site", x=265, y=30)),
        ways=tuple(ways),
        companies=(
            Banner(name="The Ravens", place="Eikby", towards="Ulvfoss", share=0.3, own=True),
            Banner(name="Iron Wolves", place="Jernborg"),
            Banner(name="Grey Cloaks", place="Bjørnstad"),
        ),
        job=JobSite(name="Hunt the raiders", place="Trollskar"),
        unit="rôst",
    )


def for_the_gm(region: RegionMap) -> RegionMap:
    forces = cycle(["Bridge trolls", "The Red Hand"])
    ways = tuple(way.but(force=next(forces)) if way.danger > 1 else way for way in region.ways)
    return region.but(audience=GMS, ways=ways, job=region.job and region.job.but(force="Skarde's raiders"))


def roads(count: int, seed: int) -> list[tuple[int, int, int]]:
    """Between neighbours on a rough grid, so that they need not cross: two places' numbers, and the distance."""
    lots, across = Random(seed), round((count * 1.2) ** 0.5)
    points = [complex(n % across + lots.uniform(0, 0.5), n // across + lots.uniform(0, 0.5)) for n in range(count)]
    pairs = [(n - 1, n) for n in range(count) if n % across and (n < across or lots.random() < 0.65)]
    pairs += [(n - across, n) for n in range(across, count)]
    return [(a, b, round(60 * abs(points[a] - points[b]))) for a, b in sorted(pairs, key=max)]


def region(count: int, names: Sequence[str] = NORSE, seed: int = 1) -> RegionMap:
    lots = Random(seed)
    ways = [
        Way(
            ends=(names[a], names[b]),
            distance=distance,
            terrain=lots.choice((0, 1, 1, 2, 3)),
            road=lots.random() < 0.5,
            danger=lots.choice((0, 0, 0, 0, 1, 2, 3)),
            journey=(a, b) in ((0, 1), (1, 2)),
        )
        for a, b, distance in roads(count, seed)
    ]
    companies = ["The Ravens", "Iron Wolves", "Grey Cloaks"] if names is NORSE else names[:3]
    return RegionMap(
        title="The Long Winter" if names is NORSE else names[0],
        caption="Uke 3, deluke 5",
        places=charted({name: lots.choice((0, 1, 1, 2, 2, 3, 3, 4, 5, 6, None)) for name in names[:count]}, ways),
        ways=tuple(ways),
        companies=(
            Banner(name=companies[0], place=names[0], towards=names[1], share=0.4, own=True),
            *(Banner(name=name, place=names[count - 1]) for name in companies[1:]),
        ),
        job=JobSite(name="Guard the ford" if names is NORSE else names[1], place=names[min(2, count - 1)]),
        unit="rôst",
    )


def subsector(names: Sequence[str], share: float, rows: int = ROWS) -> Subsector:
    lots = Random(2)
    hexes = [spot for spot in product(range(17, 17 + COLUMNS), range(1, 1 + rows)) if lots.random() < share]
    dms = (None, -6, -4, -3, -2, -1, 0, 0, 1, 2, 2, 3, 4, 5, 8)
    worlds = [
        Hex(column=column, row=row, name=name, dm=lots.choice(dms), own=number == len(hexes) // 2, others=number == 5)
        for number, ((column, row), name) in enumerate(zip(hexes, cycle(names)))
    ]
    title = f"Around {worlds[len(worlds) // 2].name}"
    return Subsector(title=title, caption="Recruiting DMs", corner=(17, 1), rows=rows, worlds=tuple(worlds))


def treasury(ukes: int, title: str = "The Ravens", times: int = 1) -> TreasuryChart:
    """A minute stands for a deluke here."""
    lots, wages = Random(4), 2_600 * times
    history = [Balance(minute=0, amount=10_000 * times)]
    for deluke in range(1, 8 * ukes + 4):
        held = history[-1].amount
        if deluke % 8 == 0:
            history.append(Balance(minute=deluke, amount=max(0, held - wages), after="payday"))
        elif deluke % 11 == 0:
            history.append(Balance(minute=deluke, amount=held + lots.randrange(25, 60) * 100 * times, after="fee"))
        elif lots.random() < 0.15:
            history.append(Balance(minute=deluke, amount=max(0, held - lots.randrange(9) * 90 * times)))
    held = history[-1].amount
    history.append(Balance(minute=8 * ukes + 4, amount=held))
    paydays = range(1, held // wages + 2)
    forecast = [Balance(minute=8 * (ukes + n), amount=max(0, held - n * wages)) for n in paydays]
    last = ukes + len(paydays)
    return TreasuryChart(
        title=title,
        caption="Treasury",
        history=tuple(history),
        forecast=tuple(forecast),
        dates=tuple(Date(minute=8 * uke, name=f"Uke {uke + 1}") for uke in range(0, last, last // 5 + 1)),
        holds=f"₡{held:,}",
        dry=f"Uke {last}, deluke 8",
    )


def battle(sides: tuple[str, str], losses: Sequence[tuple[int, int]], leads: Sequence[int]) -> BattleCourse:
    totals = zip(*(accumulate(side) for side in zip(*losses, strict=True)), strict=True)
    rounds = [
        Standing(casualties=(min(100, ours), min(100, theirs)), positions=(max(0, lead), max(0, -lead)))
        for (ours, theirs), lead in zip(totals, cycle(leads))
    ]
    return BattleCourse(title="The course of the battle", sides=sides, rounds=tuple(rounds))


def at_war(shown: RegionMap) -> RegionMap:
    """The western settlements against the eastern."""
    towns = sorted((place for place in shown.places if place.kind == "settlement"), key=lambda place: place.x)
    sides = {place.name: int(2 * rank >= len(towns)) for rank, place in enumerate(towns)}
    war = War(jarls=JARLS, seats=(towns[0].name, towns[-1].name), front=towns[len(towns) // 2].name)
    return shown.but(war=war, places=tuple(place.but(side=sides.get(place.name)) for place in shown.places))


def contenders(names: Sequence[str], ukes: int) -> tuple[Contender, ...]:
    return tuple(
        Contender(
            name=name,
            place=place,
            scores=tuple(uke * (uke + 30) // (1 + place // 2) for uke in range(1, ukes + 1)),
            side=place % 2,
            arms=Arms(colour="red", device="raven") if place == 1 else None,
            called="Never Knowingly Absent",
        )
        for place, name in enumerate(names, 1)
    )


def standings(names: Sequence[str], ukes: int, now: int) -> Standings:
    winners = tuple(uke % 2 for uke in range(now - 2))
    companies = contenders(names, now)
    return Standings(title="Renown", jarls=JARLS, ukes=ukes, now=now - 0.5, winners=winners, companies=companies)


def crowning(shown: RegionMap, king: str, names: Sequence[str], ukes: int) -> Crowning:
    fields = tuple(Battlefield(place=place.name, winner=n % 2) for n, place in enumerate(shown.places[: ukes - 1]))
    return Crowning(
        title=f"{king} is King",
        caption="The Herring War",
        king=0,
        region=at_war(shown),
        fields=fields,
        companies=contenders(names, ukes),
    )


def samples() -> dict[str, Picture]:
    worlds = [
        "Landfall",
        "Kestrel",
        "New Carthage",
        "Oss",
        "Tamarind",
        "Vey",
        "Halcyon",
        "Dunmarrow",
        "Ixion",
        "Port Amity",
    ]
    fight = [(15, 10), (20, 10), (5, 25), (10, 20), (5, 20), (5, 30)]
    return {
        "map": showpiece(),
        "map-gm": for_the_gm(showpiece()),
        "map-1": RegionMap(title="A new campaign", places=charted({"Eikby": 3}, [])),
        **{f"map-{count}": region(count) for count in COUNTS},
        **{f"map-{count}-long": region(count, LONG) for count in COUNTS},
        "map-scripts": for_the_gm(region(len(FOREIGN), FOREIGN)),
        "map-war": at_war(showpiece()),
        "standings": standings(["The Ravens", "Iron Band", "The Wolves"], 6, 4),
        "standings-long": standings([*LONG[:6], *FOREIGN[:6]], 12, 12),
        "crowning": crowning(region(9), JARLS[0], ["The Ravens", "Iron Band", "The Wolves"], 6),
        "crowning-long": crowning(region(25, LONG), LONG[0], [*FOREIGN[:4], *LONG[:6]], 12),
        "subsector": subsector(worlds, 0.42, NEAR),
        "subsector-full": subsector([*FOREIGN, *LONG[:5], *worlds], 1),
        "treasury": treasury(7),
        "treasury-new": treasury(0, FOREIGN[2]),
        "treasury-long": treasury(45, LONG[0], 10**7),
        "battle": battle(("The Ravens", "The raiders"), fight, (-1, -3, -1, 1, 3, 6)),
        "battle-short": battle((LONG[0], FOREIGN[2]), [(10, 10)], [0]),
        "battle-long": battle((FOREIGN[0], FOREIGN[3]), [(1, 2), (2, 1), (0, 2)] * (MOST_ROUNDS // 3), range(-9, 12)),
    }


def on_a_phone(png: bytes) -> Image.Image:
    whole = Image.open(io.BytesIO(png))
    small = whole.resize((WIDTH, whole.height * WIDTH // whole.width), Image.Resampling.LANCZOS)
    sheet = Image.new("RGB", (2 * (WIDTH + 20), small.height + 20))
    for number, colour in enumerate(THEMES):
        sheet.paste(colour, (number * (WIDTH + 20), 0, (number + 1) * (WIDTH + 20), sheet.height))
        sheet.paste(small, (number * (WIDTH + 20) + 10, 10), small)
    return sheet


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, picture in samples().items():
        png = draw(picture)
        (folder / f"{name}.png").write_bytes(png)
        on_a_phone(png).save(folder / f"{name}-phone.png")
        print(f"{name}.png: {len(png) // 1024} KiB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    main(parser.parse_args().folder)
