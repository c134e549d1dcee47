"""The world's incidents: one arises as a deluke ends, and is a story that a player or the next tick answers."""

from collections.abc import Iterator

from bot.actions.stories import answers
from bot.rules.digest import Digest
from bot.rules.game import Game
from bot.rules.matters import Matter
from bot.rulesets.middenhjem.battle.steps.endings import ENDED
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.facts import DelukeEnded
from bot.rulesets.middenhjem.jobs import progress
from bot.rulesets.middenhjem.lots import happens
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.places import Journey
from bot.rulesets.middenhjem.records.stories import Story
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.whereabouts import at_goal, contract_of, in_the_field, job_of
from bot.rulesets.middenhjem.world import bands
from bot.rulesets.middenhjem.world.incident_tables import Incidents
from bot.rulesets.middenhjem.world.story_effects import hirelings
from bot.rulesets.middenhjem.world.tables import Scene, World


def roll_for_all(game: Game, tick: DelukeEnded) -> None:
    """Roll for an incident for each company in the field that has not fought in this deluke."""
    if not settings_of(game).incidents:
        return
    fought = {event.company for event in tick.digest.events if event.kind == ENDED and event.minute == game.moment}
    for company in in_the_field(game):
        if company.battle is None and company.id not in fought and (scene := _scene(game, company, tick)):
            arise(game, company, scene)


def _scene(game: Game, company: Company, tick: DelukeEnded) -> Scene | None:
    """Where the company spent the deluke. An idle camp has no incidents, nor has the site of a job that a GM runs."""
    if company.id in tick.marched and company.id in game.all(Journey):
        return "road"
    if company.settlement is not None:
        return "town"
    if not (contract := contract_of(game, company.id)) or (job := job_of(game, contract)).terms.judged:
        return None
    return "work" if at_goal(game, contract) and not progress.idleness(game, company, job) else None


def arise(game: Game, company: Company, where: Scene) -> None:
    """Roll for an incident. A company with no hirelings gets none, nor does one whose last is unanswered."""
    rules = game.rules(World).incidents
    if _unanswered(game, company) or not hirelings(game, company.id) or not happens(game, rules.chance.get(where, 0)):
        return
    gone = bands.gone(game)
    since = game.minute - rules.repeat_ukes * calendar_of(game).uke
    recent = {name: minute for name, minute in company.incidents.items() if minute >= since}
    if fresh := [
        name
        for name, row in game.rules(Incidents).incidents.items()
        if row.where == where and name not in recent and gone.isdisjoint(row.foes)
    ]:
        name = game.dice.pick(fresh)
        game.put(company.but(incidents=recent | {name: game.minute}))
        befall(game, company.id, name)


def befall(game: Game, company_id: int, name: str) -> Story:
    """Give a company an incident of the table. Its words and sums are fixed from now on."""
    row = game.rules(Incidents).incidents[name]
    return game.new(Story, company=company_id, title=name, text=row.text, choices=row.choices, began=game.minute)


def _unanswered(game: Game, company: Company) -> list[Story]:
    return [story for story in game.of(Story, company.id) if story.awaits_company and not story.by_gm]


def matters(game: Game, company: Company) -> Iterator[Matter]:
    """Yield the incident that waits. It is over if the company has lost its last hireling since it arose."""
    if _unanswered(game, company) and hirelings(game, company.id):
        yield from answers.matters(game, company.id, by_gm=False)


def take_default(game: Game, company: Company, digest: Digest) -> None:
    """Take the advised choice of an incident that nobody has answered, as a tick begins."""
    for story in _unanswered(game, company):
        if game.get(Company, company.id).battle is not None:
            return
        if hirelings(game, company.id):
            answers.take_default(game, story, digest)
        else:
            game.drop(story)
