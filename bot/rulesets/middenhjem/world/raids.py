"""What bands do as time passes: they grow, raid, replace a captive leader and take empty lairs."""

from bot.rules.game import Game
from bot.rules.text import abridged, bold, listed, sentence
from bot.rulesets.middenhjem.calendar import calendar_of, ukes_from_now
from bot.rulesets.middenhjem.lots import draw, happens
from bot.rulesets.middenhjem.records.bands import Band
from bot.rulesets.middenhjem.records.places import MOST_DANGER, Settlement
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.world import bands, lairs
from bot.rulesets.middenhjem.world.band_tables import Bands

NAMED = 3  # new bands, in the news of their coming


def end_deluke(game: Game) -> None:
    if settings_of(game).bands:
        _play(game)
    if game.all(Band):
        bands.update_routes(game)


def _play(game: Game) -> None:
    for band in list(game.all(Band).values()):
        if game.get(Settlement, band.lair.settlement).removed:
            lairs.forget(game, band)
        elif band.destroyed and band.turn <= game.minute:
            lairs.take_over(game, band)
    told = len(game.events)
    for band in sorted(bands.living(game), key=lambda band: band.turn):
        if band.turn <= game.minute and len(game.events) == told:  # one piece of news a deluke; the rest wait
            _take_turn(game, band)
    if new := [f"{bold(band.leader)} with {band.foe}" for band in lairs.populate(game)]:
        game.tell(bands.BAND, None, f"Travellers bring word of who is abroad in the wilds: {abridged(new, NAMED)}.")


def _take_turn(game: Game, band: Band) -> None:
    """Let a band grow and perhaps raid. One whose leader is captive, or whose lair is being hunted, lies low."""
    rules = game.rules(Bands)
    band = game.put(band.but(turn=ukes_from_now(game, 1)))
    if band.taken is not None:
        if game.minute - band.taken >= rules.leaders.captive_ukes * calendar_of(game).uke:
            bands.replace_leader(game, band)
        return
    if any(job.state == "held" and bands.is_lair_hunt(band, job) for job in bands.jobs_against(game, band)):
        return
    if band.strength < (most := max(rules.most_strength, bands.worthy_strength(game))):
        grown = band.strength + draw(game, rules.left_alone.growth)
        band = game.put(band.but(strength=min(most, grown)))
        bands.withdraw_hunt(game, band)
    if band.raids < rules.left_alone.most_raids and happens(game, rules.left_alone.raid):
        _raid(game, band)


def _raid(game: Game, before: Band) -> None:
    rules = game.rules(Bands)
    # A kind's own lines come first. Then all bands go through the common ones together.
    own, common = rules.raids.get(before.foe, ()), rules.news.raids
    used = sum(max(0, one.told - len(rules.raids.get(one.foe, ()))) for one in game.all(Band).values())
    line = own[before.told] if before.told < len(own) else common[used % len(common)]
    band = before.but(raids=before.raids + 1, told=before.told + 1)
    told = [bands.news(game, band, [line])]
    if bands.menace_of(game, band) > bands.menace_of(game, before):
        town = bands.town_of(game, band)
        worse = (route for route in bands.routes_near(game, band) if route.leg.danger < MOST_DANGER)
        if ends := [end for route in worse for end in route.ends if end != town]:
            told.append(f"The way from there to {listed(ends, 'or')} is less safe than it was.")
    if not band.lair.found and band.raids >= rules.finding.raids:
        band = band.but(lair=band.lair.but(found=True))
        told.append(f"By now a child could follow the tracks, and one has: they lead to {bold(band.lair.name)}.")
    game.put(band)
    game.tell(bands.BAND, None, sentence(" ".join(told)))
