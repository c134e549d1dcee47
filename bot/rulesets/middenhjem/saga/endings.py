"""The end of a saga: the crown, and what is remembered of it."""

from bot.rules.events import PROCLAIMED, Weight
from bot.rules.game import Game
from bot.rules.text import bold, counted, listed
from bot.rulesets.middenhjem.records.saga import Legend, Saga
from bot.rulesets.middenhjem.saga import epilogues, pictures, state
from bot.rulesets.middenhjem.saga.state import CROWNED, jarl_of
from bot.rulesets.middenhjem.saga.tables import SagaRules
from bot.rulesets.middenhjem.world.notice_rows import filled


def _how(game: Game, king: int) -> str:
    saga, name = game.one(Saga), jarl_of(game, king).name
    won = sum(outcome.winner == king for outcome in saga.outcomes)
    towns = f"{len(state.held(game, king))} of {counted(len(game.settlements()), 'settlement')}"
    fronts = f"won {won} of {counted(len(saga.outcomes), 'front')}, and " if saga.outcomes else ""
    return f"{name} {fronts}holds {towns}."


def crown(game: Game, king: int, resumes: int | None) -> None:
    """End the war, write its legend, and put that in the chronicle."""
    saga, rules = game.one(Saga), game.rules(SagaRules)
    winner, loser, cause = jarl_of(game, king).name, jarl_of(game, 1 - king).name, rules.quarrels.get(saga.quarrel)
    told = epilogues.write(game, king)
    first = [bold(one.name) for one in told if one.place == 1 and one.score]
    lines = (
        f"So ends {bold(saga.quarrel)}. {filled(cause.ending, king=winner, loser=loser) if cause else ''}".strip(),
        _how(game, king),
        f"First among the companies: {listed(first)}, with {told[0].score:,} renown." if first and told[1:] else "",
    )
    picture = pictures.crowning(game, king, told)
    game.put(saga.but(at_war=False, front=None, king=king, resumes=resumes))
    game.put(Legend(crowning=picture, lines=tuple(filter(None, lines)), epilogues=tuple(told)))
    game.tell(CROWNED, None, f"👑 {bold(winner)} is King.", Weight.DEED)
    game.tell(PROCLAIMED, None, " ".join(filter(None, lines)), Weight.DEED)
    for rank, one in zip(state.ranking(game), told, strict=True):
        heading = f"number {one.place} in {saga.quarrel}, with {one.score:,} renown and the title {bold(one.called)}."
        game.tell(PROCLAIMED, rank.company.id, " ".join((heading, *one.sentences)), Weight.DEED)
