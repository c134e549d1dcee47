"""Whom a battle waits on, in words, and the pings that tell them. battle/matters.py adds the buttons and defaults."""

from collections.abc import Iterable
from typing import Literal

from bot.actions import pings
from bot.rules.game import Game
from bot.rules.matters import Matter, Urgency
from bot.rules.report import Report
from bot.rules.text import bold
from bot.rulesets.middenhjem.battle.field.line import names
from bot.rulesets.middenhjem.battle.steps.sides import held_captive, people_awaited, sealers, temper_of
from bot.rulesets.middenhjem.records.battle import Battle, Side
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.settings import Settings

Need = Literal["choice", "parley", "orders"]


def need_of(battle: Battle) -> Need:
    return "choice" if battle.stage == "contact" else "orders" if battle.parley is None else "parley"


def _is_quiet(game: Game) -> bool:
    settings = game.rules(Settings)
    return not (settings.battle_pings or settings.patience)


def wait_for(game: Game, battle: Battle, side: int) -> Matter:
    """The matter of a side whose word is awaited. A force's goes to the GMs, under the company that it fights."""
    own, need = battle.sides[side], need_of(battle)
    held = 1 - side if own.force else side
    company = game.get(Company, battle.sides[held].commanding or 0)
    foe = bold(names(game, battle)[1 - held])
    what = {"choice": "choice of battle", "parley": "answer to a parley", "orders": f"orders for round {battle.round}"}
    return Matter(
        key=f"battle:{battle.id}:{side}:{need}:{battle.round}:{battle.shown}",
        company=company.id,
        urgency=Urgency.PRESSING,
        text=f"the battle with {foe} waits for {'that side' if own.force else 'the company'}'s {what[need]}.",
        teaser=f"The battle waits for the company's {what[need]}.",
        for_gms=bool(own.force),
        deciders=() if own.force else sealers(company),
        quiet=_is_quiet(game),
        has_own_cards=True,
    )


def waits_for_fate(game: Game, battle: Battle) -> list[Matter]:
    """The GMs' matters of deciding on captives: one under each captive company, or else one under the victors."""
    assert battle.beaten is not None
    held, victor, called = held_captive(game, battle), battle.sides[1 - battle.beaten], names(game, battle)
    if held:
        text = f"the company is held captive by {bold(called[1 - battle.beaten])}, until a GM decides their fate."
    else:
        text = f"the survivors of {bold(called[battle.beaten])} are captives, whose fate a GM decides."
    return [
        Matter(
            key=f"battle:{battle.id}:captives",
            company=company,
            urgency=Urgency.PRESSING if held else Urgency.DUE,
            text=text,
            for_gms=True,
            quiet=_is_quiet(game),
            has_own_cards=True,
        )
        for company in held or victor.companies[:1]
    ]


def calling(game: Game, told: Report, battle: Battle) -> Report:
    """Add to a card a ping for whoever the battle now waits on, except the caller."""
    waits = [wait_for(game, battle, side) for side in people_awaited(game, battle)]
    waits += waits_for_fate(game, battle) if battle.stage == "captives" else []
    absent = [wait for wait in waits if not (game.gm if wait.for_gms else list(wait.deciders) == [game.caller.id])]
    return told if _is_quiet(game) else pings.announcing(game, told, absent)


def summoning(game: Game, told: Report, sides: Iterable[Side], *, gms: bool = False) -> Report:
    """Add to a card a ping that tells these sides' commanders of it, except the caller."""
    sides = list(sides)
    news = [
        Matter("news", company, Urgency.OPEN, told.title, deciders=sealers(game.get(Company, company)))
        for side in sides
        for company in side.companies
    ]
    if not game.gm and (gms or any(side.force and not temper_of(game, side) for side in sides)):
        news.append(Matter("news", None, Urgency.OPEN, told.title, for_gms=True))
    return told if _is_quiet(game) else pings.pinging(game, told, news, spared=game.caller.id)
