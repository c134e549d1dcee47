"""The bands as others use them: which live, which are near, their parties, their leaders and their end."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from bot.rules import limits
from bot.rules.events import Weight
from bot.rules.game import Game
from bot.rules.text import bold, clip, sentence
from bot.rulesets.middenhjem.battle.foes import Foes, raise_band
from bot.rulesets.middenhjem.calendar import ukes_from_now
from bot.rulesets.middenhjem.meetings import fit_strength
from bot.rulesets.middenhjem.records.bands import MOST_STRENGTH, Annals, Band, Feud
from bot.rulesets.middenhjem.records.battle import Force
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.jobs import Job
from bot.rulesets.middenhjem.records.lords import Lord
from bot.rulesets.middenhjem.records.places import ChartedRoute, Settlement
from bot.rulesets.middenhjem.roster.recruiting import Names
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.troop_types import Troops, force_strength
from bot.rulesets.middenhjem.world.band_tables import Bands, LeaderNames
from bot.rulesets.middenhjem.world.notice_rows import filled

BAND = "band"
"""The kind of the events that tell of a band."""
DESTROYED = "band_destroyed"


def living(game: Game) -> list[Band]:
    """The bands that are in play. There are none while the setting `bands` is off."""
    if not settings_of(game).bands:
        return []
    kinds = game.rules(Foes).foes
    return [band for band in game.all(Band).values() if not band.destroyed and band.foe in kinds]


def band_of(game: Game, force: Force | None) -> Band | None:
    """The band that a force is a party of. A force that a GM has built is nobody's."""
    return next((band for band in living(game) if band.foe == force.name), None) if force and not force.id else None


def worthy_strength(game: Game) -> int:
    """The TS of a band that would be a large job for the strongest company, so that bands keep up with the players."""
    strongest = max((fit_strength(game, company) for company in game.companies(Company)), default=0)
    return min(MOST_STRENGTH, round(strongest * game.rules(Bands).over_strongest))


def can_send(game: Game, band: Band, threat: int | Fraction) -> bool:
    return threat <= band.strength * game.rules(Bands).party


def near(game: Game, settlement: int | None, threat: int | Fraction = 0) -> list[Band]:
    """The nearest few of the bands that could send a party of this TS, nearest first."""
    places = game.all(Settlement)
    here = complex(*(places[settlement].position or (0, 0))) if settlement else 0j

    def distance(band: Band) -> tuple[bool, float]:
        lair = band.lair
        at = complex(*(places[lair.settlement].position or (0, 0))) + complex(*lair.offset)
        return lair.settlement != settlement, abs(at - here)

    able = (band for band in living(game) if can_send(game, band, threat))
    return sorted(able, key=distance)[: game.rules(Bands).nearest]


def is_at_large(game: Game, kind: str) -> bool:
    """Whether foes of a kind can turn up with no band behind them: none of that kind lives, or has been destroyed."""
    return kind not in game.one(Annals).fallen and all(band.foe != kind for band in living(game))


def gone(game: Game) -> set[str]:
    """The kinds whose band has been destroyed, and that have none now."""
    return set(game.one(Annals).fallen).difference(band.foe for band in living(game))


def strays(game: Game) -> list[str]:
    """The kinds that can be met by chance where no band can send a party. Failing those, any that roams and lives."""
    roamers = [name for name, foe in game.rules(Foes).foes.items() if foe.roams]
    alive = {band.foe for band in living(game)}
    return [name for name in roamers if is_at_large(game, name)] or [name for name in roamers if name in alive]


def jobs_against(game: Game, band: Band) -> list[Job]:
    return [job for job in game.all(Job).values() if (foe := job.opposition.band) and foe.name == band.foe]


def is_lair_hunt(band: Band, job: Job | None) -> bool:
    return job is not None and job.site == band.lair.name and job.opposition.band is not None


def withdraw_hunt(game: Game, band: Band) -> None:
    """Take down the hunt for a band's lair, if nobody holds it, so that it is posted again with a true rumour."""
    for job in jobs_against(game, band):
        if job.state != "held" and is_lair_hunt(band, job):
            game.drop(job)


def weaken(game: Game, band: Band, losses: int) -> Band:
    """Take losses from a band, down to its last few. Notices of parties that it no longer has come down."""
    troops = game.rules(Troops)
    least = min(band.strength, game.rules(Bands).least_strength)
    band = game.put(band.but(strength=max(least, band.strength - losses)))
    for job in jobs_against(game, band):
        if job.state == "posted" and (party := job.opposition.band) and force_strength(troops, party) > band.strength:
            game.drop(job)
    return band


def as_it_comes(game: Game, party: Force) -> Force:
    """Cut a party down to what its band still has, which may have had losses since the notice went up."""
    band = band_of(game, party)
    if not band or force_strength(game.rules(Troops), party) <= band.strength:
        return party
    return party.but(units=raise_band(game, band.foe, band.strength).units)


def feuds_of(game: Game, band: Band) -> list[Feud]:
    return [feud for feud in game.all(Feud).values() if feud.band == band.id]


def town_of(game: Game, band: Band) -> str:
    return game.get(Settlement, band.lair.settlement).name


def news(game: Game, band: Band, lines: Sequence[str], leader: str = "") -> str:
    """Pick one of some lines from the tables, and put a band's names in it. `leader` replaces the leader's name."""
    lair = band.lair.name if band.lair.found else "their lair"
    return filled(
        game.dice.pick(lines), band=band.foe, leader=leader or bold(band.leader), town=town_of(game, band), lair=lair
    )


def leader_name(game: Game, kind: str) -> str:
    """Name a leader for a kind of foe. Neither half is a lord's or another leader's, as long as the names last."""
    usual, own = game.rules(Names), game.rules(Bands).leader_names.get(game.rules(Foes).foes[kind].race, LeaderNames())
    taken = [band.leader for band in game.all(Band).values()] + [lord.name for lord in game.all(Lord).values()]

    def fresh(names: Sequence[str]) -> str:
        return game.dice.pick([name for name in names if not any(name in other for other in taken)] or names)

    return clip(f"{fresh(own.given or usual.given)} {fresh(own.bynames or usual.bynames)}", limits.NAME)


def end_grudges(game: Game, band: Band) -> None:
    for feud in feuds_of(game, band):
        if feud.grudge is not None or feud.escapes:
            game.put(feud.but(grudge=None, escapes=0))


def replace_leader(game: Game, band: Band, company_id: int | None = None) -> Band:
    """Give a band a new leader, and tell of it as news of the company that was the cause. Old grudges end."""
    band = game.put(band.but(leader=leader_name(game, band.foe), taken=None))
    end_grudges(game, band)
    game.tell(BAND, company_id, news(game, band, game.rules(Bands).news.heirs))
    return band


def menace_of(game: Game, band: Band) -> int:
    """How much danger a band adds to the routes near its lair."""
    return sum(band.raids >= raids for raids in game.rules(Bands).left_alone.danger_at)


def routes_near(game: Game, band: Band) -> Iterator[ChartedRoute]:
    return filter(None, map(game.all(ChartedRoute).get, band.lair.routes))


def update_routes(game: Game) -> None:
    """Give each route the menace of the worst band that lives near it."""
    menace: dict[int, int] = {}
    for band in living(game):
        for route_id in band.lair.routes:
            menace[route_id] = max(menace.get(route_id, 0), menace_of(game, band))
    for route in [one for one in game.all(ChartedRoute).values() if one.menace != menace.get(one.id, 0)]:
        game.put(route.but(menace=menace.get(route.id, 0)))


def withdraw_notices(game: Game, band: Band) -> None:
    """Take down the jobs against a band that nobody holds. A company that holds one still meets its stragglers."""
    for job in jobs_against(game, band):
        if job.state != "held":
            game.drop(job)


def destroy(game: Game, band: Band, company_id: int | None) -> str:
    """End a band for good, and tell of it. Its lair becomes known, and stands empty. Return what was told."""
    rules, annals = game.rules(Bands), game.one(Annals)
    text = news(game, band, rules.news.ends)
    vacant_until = ukes_from_now(game, rules.vacant_ukes)
    game.put(band.but(destroyed=True, strength=0, raids=0, turn=vacant_until, lair=band.lair.but(found=True)))
    game.put(annals.but(fallen=(*(kind for kind in annals.fallen if kind != band.foe), band.foe)))
    end_grudges(game, band)
    withdraw_notices(game, band)
    update_routes(game)
    game.tell(DESTROYED, company_id, text if company_id else sentence(text), Weight.DEED)
    return text
