"""What becomes of a GM's band once it is destroyed."""

from bot.rules.events import GMS, Weight
from bot.rules.game import Game
from bot.rules.text import bold, listed
from bot.rulesets.middenhjem.facts import BattleEnded
from bot.rulesets.middenhjem.meetings import clash_of
from bot.rulesets.middenhjem.records.battle import Force
from bot.rulesets.middenhjem.records.jobs import Job
from bot.rulesets.middenhjem.records.places import ChartedRoute


def battle_ended(game: Game, fact: BattleEnded) -> None:
    """Put a destroyed band away, and tell the GMs of the other jobs and routes that it held."""
    clash = clash_of(game, fact.battle)
    if not clash or not clash.destroyed or not (band := game.all(Force).get(clash.band.id)):
        return
    game.retire(band)
    jobs = (f"“{job.name}”" for job in game.all(Job).values() if job.opposition.force == band.id)
    ways = (f"the way from {' to '.join(r.ends)}" for r in game.all(ChartedRoute).values() if r.force == band.id)
    if empty := listed([*jobs, *ways]):
        text = f"with {bold(band.name)} destroyed, no force waits at {empty}."
        game.tell("unheld", clash.company.id, text, Weight.DEED, audience=GMS)
