"""What a company remembers for its later incidents: its choices, what is to follow from them, and its jobs."""

from bot.rules.game import Game
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.facts import JobEnded
from bot.rulesets.middenhjem.records.stories import Cast, Effects, FollowUp, Recollection
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.world.tables import World


def recollection_of(game: Game, company_id: int) -> Recollection:
    """A company's memories. Those of a company that has none yet are not stored."""
    return next(iter(game.of(Recollection, company_id)), None) or Recollection(company=company_id)


def _keep(game: Game, memory: Recollection) -> None:
    game.put(memory if memory.id else memory.but(id=game.next_id(Recollection.kind)))


def note_choice(game: Game, company_id: int, cast: Cast, effects: Effects) -> None:
    """Remember a choice, and the incident that it leads to, if its effects ask for either."""
    memory, most = recollection_of(game, company_id), game.rules(World).incidents.remembered
    if effects.remember:
        earlier = [pair for pair in memory.choices.items() if pair[0] != effects.remember]
        memory = memory.but(choices=dict([*earlier, (effects.remember, cast)][-most:]))
    if effects.next:
        follow_up = FollowUp(title=effects.next, due=calendar_of(game).after(effects.after, game.minute), cast=cast)
        memory = memory.but(follow_ups=(*memory.follow_ups, follow_up)[-most:])
    if effects.remember or effects.next:
        _keep(game, memory)


def forget_follow_up(game: Game, company_id: int, follow_up: FollowUp) -> None:
    memory = recollection_of(game, company_id)
    _keep(game, memory.but(follow_ups=tuple(one for one in memory.follow_ups if one != follow_up)))


def forget_choice(game: Game, company_id: int, remembered_as: str) -> None:
    memory = recollection_of(game, company_id)
    _keep(game, memory.but(choices={key: cast for key, cast in memory.choices.items() if key != remembered_as}))


def job_ended(game: Game, fact: JobEnded) -> None:
    """Remember a job of the world's that was done."""
    job = fact.job
    if settings_of(game).incidents and fact.result == "done" and not job.terms.judged and job.site:
        memory = recollection_of(game, fact.contract.company)
        done = Cast(blanks={"old_job": job.name, "old_site": job.site, "old_patron": job.patron})
        _keep(game, memory.but(finished=(*memory.finished, done)[-game.rules(World).incidents.jobs_remembered :]))
