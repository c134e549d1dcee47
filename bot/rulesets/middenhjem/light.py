"""How well one can see, and what the suns do to each race's Troop Strength."""

from collections.abc import Iterable, Iterator

from bot.rules.action import action
from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.names import Suggestion, pick
from bot.rules.records import Name
from bot.rules.report import Report, part, view
from bot.rules.tables import Chapter, Factor, Modifier, Table
from bot.rules.text import bold, dotted, signed
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.records.battle import Light
from bot.rulesets.middenhjem.troop_types import Troops
from bot.rulesets.middenhjem.weather import Weather, penalty

UNDERGROUND = "Underground"


class Daylight(Frozen):
    level: Modifier
    full_skygge: Modifier


class Shares(Frozen):
    phases: tuple[Factor, ...]
    underground: Factor


class LightRules(Chapter):
    file = "light"

    darkness: Modifier
    sources: dict[Name, Modifier]
    phases: dict[Name, Daylight]
    races: dict[Name, Shares]

    def problems(self, game: Game) -> Iterator[str]:
        phases = calendar_of(game).phases
        yield from (f"The phase {name} has no light level." for name in phases if name not in self.phases)
        yield from (
            f"The race {race} has no TS by light." for race in game.rules(Troops).races if race not in self.races
        )
        for race, shares in self.races.items():
            if len(shares.phases) != len(phases):
                yield f"{race} needs a share of TS for each of the calendar's {len(phases)} phases."

    def tables(self) -> Iterable[Table]:
        yield Table(
            "Light",
            [
                "The light is that of the phase or of a light source, whichever is better, less the weather's penalty.",
                *(
                    f"{bold(name)} {signed(day.level)}"
                    + (f", with full Skygge {signed(day.full_skygge)}" if day.full_skygge != day.level else "")
                    for name, day in self.phases.items()
                ),
                f"{bold('Total darkness')} {signed(self.darkness)}",
                part(*(f"{bold(name)} {signed(level)}" for name, level in self.sources.items()), heading="Sources"),
            ],
        )
        yield Table(
            "TS by race and light",
            [
                "The share of TS kept in each phase, in the order of the table Calendar.",
                *(
                    part(dotted(*map(str, shares.phases)), f"{UNDERGROUND} {shares.underground}", heading=race)
                    for race, shares in self.races.items()
                ),
            ],
        )


def light_now(game: Game, source: str | None = None, minute: int | None = None) -> Light:
    """Work out the light now, or with the suns as they stand at another `minute`."""
    rules, weather, calendar = game.rules(LightRules), game.one(Weather), calendar_of(game)
    phase = calendar.phase(game.minute if minute is None else minute)
    name = calendar.phases[phase]
    if weather.underground:
        sky = UNDERGROUND, rules.darkness
    elif weather.full_skygge:
        sky = f"{name} with full Skygge", rules.phases[name].full_skygge
    else:
        sky = name, rules.phases[name].level
    lamp = None if source is None else pick(source, rules.sources, "light source")
    best, gloom = max(sky[1], rules.sources[lamp]) if lamp else sky[1], penalty(game)
    return Light(
        level=max(rules.darkness, best + (gloom[1] if gloom else 0)),
        sky=sky,
        source=(lamp, rules.sources[lamp]) if lamp else None,
        weather=gloom,
        shares={
            race: shares.underground if weather.underground else shares.phases[phase]
            for race, shares in rules.races.items()
        },
    )


def source_names(game: Game) -> Iterator[Suggestion]:
    return (Suggestion(name, signed(level)) for name, level in game.rules(LightRules).sources.items())


@action("light")
def show(game: Game, source: str | None = None) -> Report:
    light = light_now(game, source)
    shares = (f"{bold(race)} {'full' if share == 1 else f'×{share}'}" for race, share in light.shares.items())
    return view(f"Light {signed(light.level)}", light.working, part(*shares, heading="Troop Strength"))
