"""What the world makes of allies who work and fight together."""

import pytest

from bot.actions import mercs, petitions
from bot.rules.records import Petition
from bot.rulesets.middenhjem.battle.steps import endings
from bot.rulesets.middenhjem.jobs import contracts, sharing
from bot.rulesets.middenhjem.records.allies import Alliance
from bot.rulesets.middenhjem.records.bands import Band
from bot.rulesets.middenhjem.records.battle import Battle
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.jobs import Contract, Job
from bot.rulesets.middenhjem.travel import journeys
from bot.rulesets.middenhjem.troop_types import Troops, force_strength
from bot.rulesets.middenhjem.world import band_cards, feuds, founding, lords, postings, standing
from tests.drafts import PLAYER, RIVAL, afresh, do, ticked
from tests.rulesets.middenhjem.world.worlds import CALM, ravens, world

RAVENS, OWLS = 1, 2


@pytest.fixture(scope="module")
def hunt():
    """The Ravens hold the hunt for a lair. They share it with the stronger Owls, and the two beat the whole band."""
    game = world(house_rules=CALM | {"bands": {"finding": {"hunt": 100}}, "spoils": {"coin": [100, 100]}})
    do(game, RIVAL, founding.found, "The Owls", "Old sergeant")
    mercs.enlist(game, "The Owls", "Infantry", None, 4, {})
    game.new(Alliance, companies=(RAVENS, OWLS))
    band = game.put(game.get(Band, 1).but(strength=20))
    band_cards.reveal(game, band.id)
    postings.post_lair_hunts(game)
    job = game.get(Job, max(game.all(Job)))
    for company in game.companies():
        game.put(company.but(settlement=job.settlement))
    do(game, PLAYER, contracts.accept, job.id)
    do(game, PLAYER, sharing.share, job.id, OWLS, RAVENS)
    do(game, RIVAL, petitions.answer, next(iter(game.all(Petition))), True)
    for company in game.companies(Company):
        journeys.arrive(game, company, job.site)
    for _ in range(job.delukes):
        game, _ = ticked(game)
    game = afresh(game)
    battle = game.get(Battle, ravens(game).battle)
    endings.finish(game, battle, endings.victory(game, battle, 1))
    return game, job


def paid(game, note):
    return {line.company: line.amount for line in game.ledger if line.note.startswith(note)}


def test_allies_who_take_a_lair_destroy_the_band_once_and_it_remembers_both(hunt):
    game, _ = hunt
    band = game.get(Band, 1)
    assert band.destroyed and not game.all(Contract)
    assert [event.kind for event in game.events].count("band_destroyed") == 1
    assert [feuds.feud_between(game, one, band).victories for one in (RAVENS, OWLS)] == [1, 1]


def test_a_shared_job_raises_the_standing_of_each_company_with_its_patron(hunt):
    game, job = hunt
    assert [standing.standing_with(game, one, lords.patron_of(game, job)) for one in (RAVENS, OWLS)] == [1, 1]


def test_allies_split_one_lot_of_spoils_by_their_ts(hunt):
    game, job = hunt
    spoils, whole = paid(game, "Spoils"), 100 * force_strength(game.rules(Troops), job.opposition.band)
    assert sum(spoils.values()) == pytest.approx(whole, abs=1)
    assert spoils[RAVENS] == pytest.approx(whole * 13 / (13 + 25), abs=1)
