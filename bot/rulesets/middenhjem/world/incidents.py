"""The world's incidents: one arises as a deluke ends, and is a story that a player or the next tick answers."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.actions.stories import answers
from bot.rules import limits
from bot.rules.digest import Digest
from bot.rules.game import Game
from bot.rules.matters import Matter
from bot.rules.stories import LONGEST_TEXT, MOST_MONEY
from bot.rules.text import clip
from bot.rulesets.middenhjem.battle.steps.endings import ENDED
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.facts import DelukeEnded, JobEnded
from bot.rulesets.middenhjem.jobs import progress
from bot.rulesets.middenhjem.jobs.objectives import objective_of
from bot.rulesets.middenhjem.lots import happens
from bot.rulesets.middenhjem.records.bands import Annals
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.records.places import Journey
from bot.rulesets.middenhjem.records.stories import Answer, Cast, CastEffects, Story
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.troop_types import Troops
from bot.rulesets.middenhjem.whereabouts import at_goal, contract_of, in_the_field, job_of
from bot.rulesets.middenhjem.world import memories
from bot.rulesets.middenhjem.world.cast_effects import first_name
from bot.rulesets.middenhjem.world.casting import Fit, Situation
from bot.rulesets.middenhjem.world.incident_tables import Incidents, Occasion, Option, Outcome
from bot.rulesets.middenhjem.world.notice_rows import filled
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
    """Bring on a follow-up that is due, or else roll for an incident."""
    if not _is_open_to_one(game, company) or _follow_up(game, company, where):
        return
    if happens(game, game.rules(World).incidents.chance.get(where, 0)):
        _draw(Situation(game, company), where)


def twist(game: Game, fact: JobEnded) -> None:
    """Give an incident to a company whose guard or escort has ended with no attack."""
    job, contract = fact.job, fact.contract
    was_quiet = fact.result == "done" and contract.meeting == "ahead" and objective_of(job).may_be_quiet
    company = game.get(Company, contract.company)
    if was_quiet and settings_of(game).incidents and not job.terms.judged and _is_open_to_one(game, company):
        _draw(Situation(game, company, (job, contract)), "quiet")


def _is_open_to_one(game: Game, company: Company) -> bool:
    """A company with no hirelings gets no incident, nor does one whose last is unanswered."""
    return not _unanswered(game, company) and bool(hirelings(game, company.id))


def _recent(game: Game, company: Company) -> dict[str, int]:
    """The minute of each incident that the company has met too lately to meet again."""
    since = game.minute - game.rules(World).incidents.repeat_ukes * calendar_of(game).uke
    return {title: minute for title, minute in company.incidents.items() if minute >= since}


def _spent(game: Game, company: Company) -> set[str]:
    return {*_recent(game, company), *game.one(Annals).incidents}


def _told_this_uke(game: Game) -> set[str]:
    """The incidents that any company has met within an uke. The whole table has read them in the digests."""
    since = game.minute - calendar_of(game).uke
    return {title for one in game.companies(Company) for title, minute in one.incidents.items() if minute >= since}


def _follow_up(game: Game, company: Company, where: Scene) -> bool:
    """Bring on the oldest follow-up that is due and fits. One that has not fitted for long is forgotten."""
    rows, waits = game.rules(Incidents).incidents, game.rules(World).incidents.follow_up_ukes * calendar_of(game).uke
    for due in [one for one in memories.recollection_of(game, company.id).follow_ups if one.due <= game.minute]:
        row, situation = rows.get(due.title), Situation(game, company)
        if not row or due.title in _spent(game, company) or due.due + waits < game.minute:
            memories.forget_follow_up(game, company.id, due)
        elif row.happens_on(where) and (fit := situation.fit(row, due.cast)):
            memories.forget_follow_up(game, company.id, due)
            befall(situation, due.title, fit)
            return True
    return False


def _draw(situation: Situation, occasion: Occasion) -> None:
    """Draw one of the incidents that fit, if any does. The closer the fit, the more lots it has."""
    game = situation.game
    spent, closer = _spent(game, situation.company), game.rules(World).incidents.closer
    rows = game.rules(Incidents).drawn_on[occasion]
    fits = {title: fit for title, row in rows.items() if title not in spent and (fit := situation.fit(row))}
    read = _told_this_uke(game)
    fits = {title: fit for title, fit in fits.items() if title not in read} or fits
    if lots := [title for title, fit in fits.items() for _ in range(closer**fit.closeness)]:
        title = game.dice.pick(lots)
        befall(situation, title, fits[title])


def befall(situation: Situation, title: str, fit: Fit) -> Story:
    """Give a company an incident. Its names, words and sums are fixed from now on."""
    game, row, cast = situation.game, fit.row, situation.cast(fit)
    company = game.get(Company, situation.company.id)
    game.put(company.but(incidents=_recent(game, company) | {title: game.minute}))
    if row.once:
        annals, rows = game.one(Annals), game.rules(Incidents).incidents
        game.put(annals.but(incidents=(*(one for one in annals.incidents if one in rows), title)))
    if row.when.chose:
        memories.forget_choice(game, company.id, row.when.chose)
    sums = _Sums(payday_of(game, company.id), situation.contract.fee if situation.contract else 0)
    choices = {_worded(label, cast, limits.NAME): _answer(option, cast, sums) for label, option in row.choices.items()}
    text = _worded(row.text, cast, LONGEST_TEXT)
    return game.new(
        Story,
        company=company.id,
        title=title,
        text=text,
        choices=choices,
        began=game.minute,
        cast=cast,
        recalls=fit.recalls,
    )


class _Sums(NamedTuple):
    """What an incident's shares are shares of."""

    payday: int
    fee: int

    def coins(self, fixed: int, of_payday: int, of_fee: int = 0) -> int:
        """Add some shares, in percent and to the nearest ten coins, to a fixed sum."""
        shares = round((self.payday * of_payday + self.fee * of_fee) / 100, -1)
        return max(-MOST_MONEY, min(MOST_MONEY, fixed + int(shares)))


def payday_of(game: Game, company_id: int) -> int:
    """The payday that an incident's sums follow. Raises are left out, or one could be given just to swell a prize."""
    troops = game.rules(Troops)
    listed = sum(troops.list_cost(merc) for merc in game.serving(company_id, Merc) if merc.on_pay)
    return max(listed, game.rules(World).incidents.least_payday)


def _worded(text: str, cast: Cast, longest: int) -> str:
    return clip(filled(text, **cast.blanks), longest)


def _answer(option: Option, cast: Cast, sums: _Sums) -> Answer:
    if leader := cast.blanks.get("leader"):  # the opening words have given the whole name
        cast = cast.but(blanks={**cast.blanks, "leader": first_name(leader)})

    def effects(outcome: Outcome) -> CastEffects:
        lord = outcome.lord or cast.blanks.get("lord")
        names = {"lord": lord, "battle": outcome.battle, "called": outcome.called}
        values = outcome.model_dump(exclude={"payday", "fee"}) | {
            "text": _worded(outcome.text, cast, limits.NOTE),
            "money": sums.coins(outcome.money, outcome.payday, outcome.fee),
            **{key: _worded(name, cast, limits.NAME) for key, name in names.items() if name},
        }
        return CastEffects(**values, merc=cast.merc, foe=cast.blanks.get("band"))

    return Answer(
        **option.model_dump(exclude={"cost", "price", "then", "otherwise"}),
        cost=sums.coins(option.cost, option.price),
        then=effects(option.then),
        otherwise=effects(option.otherwise) if option.otherwise else None,
    )


def is_weighty(game: Game, story: Story) -> bool:
    """Whether some choice of a story stakes a good share of a payday, or something that lasts."""
    much = payday_of(game, story.company) * game.rules(World).incidents.weighty // 100 - 5  # sums are rounded to ten
    answers = story.choices.values()
    effects = [one for answer in answers for one in (answer.then, answer.otherwise) if one]
    return any(answer.cost >= much for answer in answers) or any(abs(one.money) >= much or one.lasts for one in effects)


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
