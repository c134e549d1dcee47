"""Bands: their parties, their memory, their lairs and their end."""

from collections import Counter, defaultdict

import pytest

from bot.actions.clock import advance
from bot.formats import export
from bot.rules.digest import Digest
from bot.rules.game import Game
from bot.rules.records import Clock
from bot.rules.report import EVERYONE, GMS
from bot.rules.text import plain
from bot.rulesets.middenhjem.battle import encounters, foes
from bot.rulesets.middenhjem.battle.actions import named_captives
from bot.rulesets.middenhjem.battle.steps import endings
from bot.rulesets.middenhjem.facts import JobEnded
from bot.rulesets.middenhjem.health.wounds import injure
from bot.rulesets.middenhjem.jobs import contracts
from bot.rulesets.middenhjem.records.bands import Annals, Band
from bot.rulesets.middenhjem.records.battle import Battle, Captive
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.records.jobs import Contract, Job
from bot.rulesets.middenhjem.records.lords import Lord
from bot.rulesets.middenhjem.records.places import ChartedRoute, Settlement
from bot.rulesets.middenhjem.travel import atlas
from bot.rulesets.middenhjem.troop_types import Troops, force_strength
from bot.rulesets.middenhjem.world import band_cards, bands, feuds, lords, maps, opening, postings, raids, road, tasks
from bot.rulesets.middenhjem.world.notice_rows import Notices
from scripts.keep_fixtures import RELEASED
from tests.drafts import GM, NOW, PLAYER, afresh, do, draft, press, text_of
from tests.rulesets.middenhjem.world.worlds import CALM, ravens, scope_of, world

LAIRLESS = {"the feuding kinsmen", "the masterless men", "the night prowlers"}
SURE = {
    "leaders": {"with_party": 100, "grudge": 100},
    "finding": {"after_victory": 0, "hunt": 100},
    "left_alone": {"raid": 100},
    "successor": 100,
}


@pytest.fixture
def game():
    game = world(house_rules=CALM | {"bands": SURE})
    game.put(game.get(Band, 1).but(strength=30))
    return game


def band(game):
    return game.get(Band, 1)


def meet(game, force=None):
    """Begin a battle with a party of the first band."""
    force = force or foes.raise_band(game, band(game).foe, 10)
    battle = encounters.encounter(game, ravens(game), force, Digest(game), terrain="hills")
    return game.put(battle.but(stage="fighting", fought_as="pitched"))


def end(game, ending):
    battle = game.get(Battle, ravens(game).battle)
    return endings.finish(game, battle, ending(game, battle, 1))


def told(game):
    return plain(" ".join(event.text for event in game.events))


def pass_time(game, delukes):
    """Only the bands' share of it."""
    for _ in range(delukes):
        game.put(Clock(minute=game.minute + game.calendar.deluke))
        raids.end_deluke(game)


def test_a_region_has_two_bands_for_three_settlements_and_its_notices_are_their_parties(game):
    alive = bands.living(game)
    assert len({one.foe for one in alive}) == len({one.lair.settlement for one in alive}) == len(alive) == 6
    for place in game.settlements(Settlement):
        near = {one.foe for one in bands.near(game, place.id, 8)} | LAIRLESS
        assert {postings.make(game, place, 8).opposition.band.name for _ in range(5)} <= near


@pytest.mark.parametrize(("ending", "share"), [(endings.victory, 1), (endings.escape, 0.5)])
def test_a_band_loses_what_its_party_loses(game, ending, share):
    party = force_strength(game.rules(Troops), meet(game).sides[1].force)
    end(game, ending)
    assert band(game).strength == 30 - round(party * share)


def test_a_leader_who_escapes_comes_looking_and_the_card_says_whom_they_killed(game):
    leader, victim = band(game).leader, game.serving(1, Merc)[1]
    battle = meet(game)
    game.put(battle.with_side(0, fighters=tuple(merc.id for merc in game.serving(1))))
    injure(game, victim, 100, cause="is slain")
    end(game, endings.escape)
    assert feuds.avenger(game, ravens(game)) is None
    pass_time(game, 4)
    party = road.lurking(game, ravens(game), [next(iter(game.all(ChartedRoute).values())).leg])
    assert meet(game, party).sides[1].force.leader.hero == leader
    past = f"{leader}, who killed {victim.name} at {game.get(Settlement, ravens(game).settlement).name}"
    assert past in told(game) and past in text_of(do(game, PLAYER, band_cards.show))


def test_a_leader_who_runs_three_times_loses_the_band(game):
    leader = band(game).leader
    for same in (True, True, False):
        meet(game)
        end(game, endings.escape)
        assert (band(game).leader == leader) == same


@pytest.mark.parametrize("how", ["handed in", "ransomed", "freed"])
def test_what_becomes_of_a_captive_leader(game, how):
    leader = band(game).leader
    meet(game)
    end(game, endings.victory)
    assert meet(game, foes.raise_band(game, band(game).foe, 3)).sides[1].force.leader is None
    end(game, endings.victory)
    [captive] = game.of(Captive, 1)
    do(game, PLAYER, named_captives.release, captive.id, how, 0 if how == "freed" else captive.price)
    outcomes = band(game).leader != leader, feuds.feud_between(game, 1, band(game)).grudge, band(game).lair.found
    assert [bool(one) for one in outcomes] == [how == one for one in ("handed in", "ransomed", "freed")]


def test_a_band_grows_and_raids_until_its_lair_is_taken_and_then_another_comes(game):
    def dangers():
        return [route.leg.danger - route.danger for route in bands.routes_near(game, band(game))]

    for other in bands.living(game)[1:]:
        game.put(other.but(turn=10**9))
    for route in bands.routes_near(game, band(game)):
        game.put(route.but(danger=0))
    pass_time(game, 32)
    old = band(game)
    assert old.raids == 4 and 38 <= old.strength <= 46 and old.lair.found and set(dangers()) == {1}
    assert any(way.menaced for way in atlas.picture(game, None, EVERYONE).ways)

    postings.post_lair_hunts(game)
    [hunt] = [job for job in game.all(Job).values() if job.site == old.lair.name]
    trait = lords.trait_of(game, lords.patron_of(game, hunt))
    assert hunt.fee == hunt.opposition.threat * (hunt.delukes + 2) * (120 + trait.fee)
    game.put(game.get(Company, 1).but(settlement=hunt.settlement))
    do(game, PLAYER, contracts.accept, hunt.id)
    game.put(game.of(Contract, 1)[0].but(meeting="now"))
    meet(game, hunt.opposition.band)
    end(game, endings.escape)
    assert band(game).destroyed and set(dangers()) == {0} and bands.gone(game) == {old.foe}

    pass_time(game, 15)
    assert band(game).destroyed
    pass_time(game, 1)
    [heir] = [one for one in bands.living(game) if one.lair == old.lair]
    assert heir.foe != old.foe and heir.leader != old.leader
    for place in game.settlements(Settlement):
        assert old.foe not in {postings.make(game, place, threat).opposition.band.name for threat in (5, 20, 200)}


def test_there_is_still_work_when_every_kind_of_band_has_been_destroyed(game):
    for one in bands.living(game):
        bands.destroy(game, one, 1)
    game.put(Annals(fallen=tuple(game.rules(foes.Foes).foes.keys() - LAIRLESS)))
    assert {postings.make(game, place, 8).opposition.band.name for place in game.settlements(Settlement)} <= LAIRLESS


def test_a_site_keeps_its_place_and_a_deed_that_is_done_once_is_not_posted_twice(game):
    against_any_band = [name for name, row in game.rules(Notices).jobs.items() if not row.foe and not row.lair]
    game = world(house_rules={"notices": {"jobs": {name: {"once": True} for name in against_any_band[::2]}}})
    where, deeds = defaultdict(set), Counter()
    for place in 30 * game.settlements(Settlement):
        job = postings.make(game, place, 8)
        tasks.job_ended(game, JobEnded(job, Contract(company=1, job=job.id, fee=0), "done", 0, 1))
        game.drop(job)
        deeds[job.name] += 1
        if job.way:
            where[job.site].add((job.settlement, job.distance, job.way.ground))
    assert all(len(places) == 1 for places in where.values())
    assert game.one(Annals).deeds and all(deeds[name] == 1 for name in game.one(Annals).deeds)


def test_only_the_gms_map_has_a_lair_until_it_is_found_and_it_never_moves(game):
    def lairs(audience):
        return {
            p.name: (p.kind, p.x, p.y) for p in atlas.picture(game, ravens(game), audience).places if "lair" in p.kind
        }

    name = band(game).lair.name
    kind, *at = lairs(GMS)[name]
    assert kind == "unfound lair" and lairs(EVERYONE) == {}
    do(game, GM, band_cards.reveal, 1)
    postings.post_lair_hunts(game)
    game.put(ravens(game).but(settlement=band(game).lair.settlement))
    do(game, PLAYER, contracts.accept, max(game.all(Job)))
    assert lairs(EVERYONE) == {name: ("lair", *at)}


def test_a_button_reaches_every_place_of_a_large_map():
    game = draft()
    opening.come_alive(game, 60)
    card, seen = do(game, PLAYER, maps.show), set()
    while True:
        assert len(card.pictures[0].places) <= 25
        seen |= {place.name for place in card.pictures[0].places}
        if not (further := [choice for choice in card.choices if choice.label == "Further places ▶"]):
            break
        card = press(game, PLAYER, further[0])
    assert seen == {place.name for place in game.settlements()}


def test_a_world_of_the_last_release_gains_lords_and_bands_and_keeps_its_own():
    stored = export.read((RELEASED / "0.2.0/world.jsonl.gz").read_bytes()).campaign
    before, game, later = (Game(stored, GM, draft().dice, NOW) for _ in range(3))
    lords.succession(game)
    raids.end_deluke(game)
    assert len(game.all(Lord)) == len(game.settlements()) and len(bands.living(game)) == 6
    assert game.all(Company) == before.all(Company) and game.all(Contract) == before.all(Contract)
    assert [job.but(patron="") for job in game.all(Job).values()] == [
        j.but(patron="") for j in before.all(Job).values()
    ]
    assert all(lords.patron_of(game, job) for job in game.all(Job).values() if not job.terms.judged)
    advance.advance(later, 1, None)
    assert later.all(Band) and later.all(Lord)


async def test_a_gm_changes_and_destroys_a_band_and_undoes_both(table):
    await table.gm("campaign start", name="The North", ruleset="middenhjem", world=True)
    before = table.sql("SELECT body FROM records WHERE kind = 'band'")
    listing = await table.gm.press(await table.gm("map"), "Bands")
    first = next(c for c in listing.controls if "change a band" in c.get("placeholder", ""))["options"][0]["label"]
    card = await table.gm.choose(listing, "GM: change a band…", first)
    changed = await table.gm.press(card, "Change…", answer="Ketil Half-Ear", strength="55", raids="2")
    assert "Ketil Half-Ear" in changed and "TS 55" in changed
    await table.gm.press(await table.gm.press(changed, "Destroy…"), "Destroy")
    assert "stands empty" in await table.player.press(await table.player("map"), "Bands")
    for _ in range(2):
        await table.gm("gm undo")
    assert table.sql("SELECT body FROM records WHERE kind = 'band'") == before


def test_undo_cannot_bring_back_a_band_when_another_of_its_kind_has_been_made(game):
    game = afresh(game)
    band_cards.destroy(game, 1, confirmed=True)
    destruction, game = scope_of(game), afresh(game)
    band_cards.make(game, band(game).foe, game.settlements()[0].name, "The new hole")
    assert destruction & scope_of(game)


def test_a_leaders_name_is_never_read_as_a_blank(game):
    named = game.put(band(game).but(leader="{town} {Lair}"))
    assert plain(bands.news(game, named, ["{leader} leads {band}."])) == f"{{town}} {{Lair}} leads {named.foe}."
