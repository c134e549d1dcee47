"""What jobs and the world use of battles: starting one, and playing it on."""

from collections.abc import Sequence

from bot.rules.digest import Digest
from bot.rules.game import Game
from bot.rules.report import Report, part
from bot.rules.text import bold
from bot.rulesets.middenhjem.battle.actions.desk import card
from bot.rulesets.middenhjem.battle.cards.steps import note_in
from bot.rulesets.middenhjem.battle.field.approach import Camp, GmWord
from bot.rulesets.middenhjem.battle.field.intelligence import rumoured
from bot.rulesets.middenhjem.battle.field.line import anyone_upright, names
from bot.rulesets.middenhjem.battle.steps import endings, meeting
from bot.rulesets.middenhjem.battle.steps.progress import Step, following, proceed
from bot.rulesets.middenhjem.battle.steps.rounds import Fought
from bot.rulesets.middenhjem.facts import ForceComes, ask
from bot.rulesets.middenhjem.light import light_now
from bot.rulesets.middenhjem.questions import WhatLiesBetween
from bot.rulesets.middenhjem.records.battle import Battle, Force, Light, Side, Sighting
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.whereabouts import contract_of

ROUND = "battle_round"
"""The kind of the event that tells of a round which was fought on a tick, and was not the last."""


def encounter(
    game: Game,
    company: Company,
    force: Force,
    digest: Digest,
    *,
    terrain: str,
    minute: int | None = None,
    enemy_camp: Camp | None = None,
    rumour: Force | None = None,
    security: bool | None = None,
) -> Battle:
    """Bring a company and a band together on a tick, and let them go on as far as they can. The company is side 0,
    with the allies that stand with it.

    It is refused if the company is in a battle already, or the band is `engaged` or has no fighters.

    Args:
        minute: Whose light they meet in, if not that of now.
        rumour: What the company has heard of the band. Its desk and its lieutenant go by that until they see better.
        security: The company's, if not that of its orders now.
    """
    steps = _met(
        game,
        company,
        force,
        terrain,
        light_now(game, minute=minute),
        (GmWord(security=security), GmWord(camp=enemy_camp)),
        rumour,
    )
    tell_in(digest, game, steps)
    return steps[-1].battle


def encounter_card(game: Game, company: Company, force: Force, *, terrain: str, title: str) -> Report:
    """Start an encounter during an action and not on a tick, and return its card."""
    past = ask(game, WhatLiesBetween(company, force))
    told = card(game, _met(game, company, force, terrain, light_now(game), (GmWord(), GmWord()), None))
    return told.but(title=title, parts=(part(bold(f"{told.title}."), *past), *told.parts))


def play_on(game: Game, company: Company, digest: Digest) -> None:
    """Take every step of the company's battle that needs no person. Does nothing if it is in no battle."""
    held = game.get(Company, company.id).battle
    if held is not None and (steps := proceed(game, game.get(Battle, held))):
        tell_in(digest, game, steps)


def _met(
    game: Game,
    company: Company,
    force: Force,
    terrain: str,
    light: Light,
    words: tuple[GmWord, GmWord],
    rumour: Force | None,
) -> list[Step]:
    sighting, contract = rumoured(rumour) if rumour else Sighting(), contract_of(game, company.id)
    if contract and contract.scouted and contract.meeting == "now":
        sighting = sighting.but(temper=force.temper)
    own = Side(company=company.id, sighting=sighting)
    force = next(iter(ask(game, ForceComes(company, force))), force)
    band = Side(force=force.but(band=True))
    meeting.require_upright(game, band)
    lineup = meeting.drawn_up(game, meeting.with_allies(game, (own, band)), words, light, terrain)
    battle = meeting.meet(game, lineup)
    if not anyone_upright(game, battle.sides[0]):
        overrun = endings.victory(game, battle, 0)._replace(remark="Nobody in the company is on their feet to fight.")
        return [endings.finish(game, battle, overrun)]
    return following(game, *meeting.scout(game, battle, lineup))


def tell_in(digest: Digest, game: Game, steps: Sequence[Step]) -> None:
    """Put these steps in the digest. A round gets an event here; the start and the end have their own."""
    note_in(digest, game, steps)
    battle = steps[-1].battle
    if battle.stage != "fighting" or not any(isinstance(step, Fought) for step in steps):
        return
    called = names(game, battle)
    for side, own in enumerate(battle.sides):
        for company in own.companies:
            verdict = battle.rounds[-1].verdict(side)
            game.tell(ROUND, company, f"round {len(battle.rounds)} against {called[1 - side]} is {verdict}.")
