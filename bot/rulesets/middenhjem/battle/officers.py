"""Who commands a company when its captain does not: a deputy among its players, or its lieutenant."""

from bot.actions.access import require_captain, require_player
from bot.rules.action import action
from bot.rules.game import Game
from bot.rules.report import Refusal, Report, report
from bot.rules.text import user
from bot.rulesets.middenhjem.battle.actions.desk import card
from bot.rulesets.middenhjem.battle.steps.progress import proceed
from bot.rulesets.middenhjem.battle.steps.sides import waiting_line
from bot.rulesets.middenhjem.records.battle import Battle
from bot.rulesets.middenhjem.records.company import Duty
from bot.rulesets.middenhjem.whereabouts import company_of

DUTIES: dict[Duty, str] = {
    "off": "The players give every order.",
    "battles": "The lieutenant fights the company's battles, and the players do the rest.",
    "everything": "The lieutenant also hires, pays, takes jobs and marches, by the inbox's highlighted buttons.",
}


@action("company.deputy")
def name_deputy(game: Game, player: int, company_id: int | None = None) -> Report:
    """Let another player seal orders. Naming the captain removes the deputy."""
    company = company_of(game, company_id)
    require_captain(game, company)
    require_player(company, player)
    deputy = None if player == company.captain else player
    if deputy == company.deputy:
        raise Refusal("That would change nothing. Name another player, or the captain to have no deputy.")
    game.put(company.but(deputy=deputy))
    if deputy is None:
        return report(f"{company.name}: no deputy", "Only the captain seals orders.")
    return report(f"A deputy for {company.name}", f"{user(deputy)} may seal orders in battle, as the captain does.")


@action("company.lieutenant")
def set_duty(game: Game, duty: Duty, company: int | None = None) -> Report:
    own = company_of(game, company)
    require_captain(game, own)
    if duty == own.lieutenant:
        raise Refusal(f"That is so already. {DUTIES[duty]}")
    game.put(own.but(lieutenant=duty))
    title = f"{own.name}: the lieutenant {'stands down' if duty == 'off' else f'takes charge of {duty}'}"
    if own.battle is None:
        return report(title, DUTIES[duty])
    battle = game.get(Battle, own.battle)
    battle = game.put(battle.with_side(battle.side_of(own.id), handed_over=False))
    if steps := proceed(game, battle):
        return card(game, steps, f"{title}. {DUTIES[duty]}")
    return report(title, DUTIES[duty], waiting_line(game, battle))
