"""What the saga notes of each company as it happens, for the chart and the epilogues."""

from bot.rules.game import Game
from bot.rulesets.middenhjem.facts import BattleEnded, JobEnded, MercDied
from bot.rulesets.middenhjem.records.saga import MOST_DEAD, Earning, Saga
from bot.rulesets.middenhjem.saga.state import ranking, tale_of


def job_ended(game: Game, fact: JobEnded) -> None:
    if not game.one(Saga).at_war or fact.result != "done":
        return
    tale = tale_of(game, fact.contract.company)
    is_richest = fact.money > (tale.richest.money if tale.richest else 0)
    richest = Earning(name=fact.job.name, money=fact.money) if is_richest else tale.richest
    game.put(tale.but(jobs_done=tale.jobs_done + 1, richest=richest))


def battle_ended(game: Game, fact: BattleEnded) -> None:
    for company in fact.battle.companies if game.one(Saga).at_war else ():
        if fact.battle.result(fact.battle.side_of(company)) == "won":
            tale = tale_of(game, company)
            game.put(tale.but(victories=tale.victories + 1))


def merc_died(game: Game, fact: MercDied) -> None:
    if game.one(Saga).at_war:
        tale = tale_of(game, fact.merc.company)
        game.put(tale.but(deaths=tale.deaths + 1, dead=(*tale.dead, fact.merc.id)[:MOST_DEAD]))


def close_uke(game: Game) -> None:
    """Note each score, once the uke's front is decided. A newcomer has nothing for the ukes before it."""
    earlier = len(game.one(Saga).outcomes)
    for rank in ranking(game):
        tale = tale_of(game, rank.company.id)
        game.put(tale.but(scores=(*(*tale.scores, *[0] * earlier)[:earlier], rank.score)))
