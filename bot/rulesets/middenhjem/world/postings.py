"""The jobs that the world makes: for its boards as time passes, and for a search."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil, floor

from bot.rules import limits
from bot.rules.game import Game
from bot.rules.report import Line
from bot.rules.text import bold, clip, command
from bot.rulesets.middenhjem.advice import Advice
from bot.rulesets.middenhjem.battle import foes
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.jobs.objectives import OBJECTIVES
from bot.rulesets.middenhjem.jobs.offers import in_state
from bot.rulesets.middenhjem.jobs.tables import Jobs
from bot.rulesets.middenhjem.lots import draw, happens
from bot.rulesets.middenhjem.meetings import fit_strength
from bot.rulesets.middenhjem.questions import Lead, WorkSought
from bot.rulesets.middenhjem.records.jobs import Job, Opposition, Terms
from bot.rulesets.middenhjem.records.places import ChartedRoute, Leg, Settlement
from bot.rulesets.middenhjem.roster.recruiting import Names
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.travel import routes
from bot.rulesets.middenhjem.travel.pace import CIVILIANS, Travel
from bot.rulesets.middenhjem.troop_types import Troops, force_strength
from bot.rulesets.middenhjem.whereabouts import held_by, in_the_field, offers_to
from bot.rulesets.middenhjem.world import bands, lords, renown, rumours, standing, tasks
from bot.rulesets.middenhjem.world.band_tables import Bands
from bot.rulesets.middenhjem.world.lord_tables import Lords
from bot.rulesets.middenhjem.world.notice_rows import filled
from bot.rulesets.middenhjem.world.tables import World
from bot.rulesets.middenhjem.world.tasks import Task

MOST_NOTICES = 200  # on all boards together


def _delukes(game: Game, unit: str, leg: Leg) -> int:
    return ceil(leg.distance / game.rules(Travel).rate(unit, leg.terrain))


def _escort_ways(game: Game, place: Settlement) -> list[Leg]:
    """The ways to the neighbouring settlements that civilians can walk in the time of the longest job."""
    towns = {routes.between(place.name, town.name) for town in routes.neighbours(game, place)}
    legs = (route.leg for route in game.all(ChartedRoute).values() if routes.between(*route.ends) in towns)
    longest = game.rules(World).jobs.work[1]
    return [leg.leaving(place.name) for leg in legs if _delukes(game, CIVILIANS, leg) <= longest]


def make(game: Game, place: Settlement, threat: int | Fraction, patron: str | None = None) -> Job | None:
    """Post a job against a foe of about this TS. It asks the rank of `patron`, or else the rank that its size does."""
    escorts = _escort_ways(game, place)
    task = tasks.choose(game, place, threat, escorts=bool(escorts))
    return _post(game, place, task, threat, patron, escorts) if task else None


def _post(
    game: Game, place: Settlement, task: Task, threat: int | Fraction, patron: str | None, escorts: Sequence[Leg] = ()
) -> Job:
    world, row = game.rules(World), task.row
    rules = world.jobs
    band = foes.raise_band(game, task.foe, threat)
    rumour = rumours.rumour_of(game, band)
    rumoured = max(1, round(force_strength(game.rules(Troops), rumour)))
    if task.site:
        way = Leg(
            start=place.name,
            end=task.site,
            distance=task.distance,
            terrain=rules.site_terrain,
            road=False,
            ground=task.ground,
            danger=rules.site_danger,
            charted=True,
        )
        work, march = draw(game, rules.work), _delukes(game, rules.infantry, way)
    else:
        way = game.dice.pick(escorts)
        work, march = _delukes(game, CIVILIANS, way), 0
    objective = OBJECTIVES[row.task]
    attack = objective.attack(game, work, rules.attack)
    patron = patron or next(
        (title for title, one in world.patrons.items() if rumoured <= one.threat), list(world.patrons)[-1]
    )
    lord = lords.lord_of(game, place.id)
    trait = lords.trait_of(game, lord)
    text = filled(row.text, band=task.foe, town=place.name, lair=way.end)
    whole = bands.band_of(game, band)
    bounty = whole.raids * game.rules(Bands).left_alone.fee if whole else 0
    terms = Terms(
        judged=False,
        rank=_rank_asked(game, patron),
        needs=rules.needs,
        quiet_pay=rules.quiet_pay if objective.may_be_quiet else Fraction(1),
        attack_chance=rules.attack if objective.may_be_quiet else 100,
        forfeit=rules.forfeit,
        time_allowed=2 * (march + work) + rules.slack,
        known_nearby=True,
        reposted_for=rules.hangs[0],
    )
    return game.new(
        Job,
        name=task.name,
        text=clip(text + _postscript(game, trait.notices), limits.NOTE),
        objective=row.task,
        state="posted",
        settlement=place.id,
        site=way.end,
        distance=way.distance,
        way=way if row.site else None,
        civilians=0 if row.site else draw(game, rules.civilians),
        patron=lord.name if lord else f"{patron} {game.dice.pick(game.rules(Names).given)}",
        opposition=Opposition(
            band=band, attack=attack, ground=way.ground or row.ground, rumour=rumour, threat=rumoured
        ),
        delukes=work,
        fee=rules.fee * rumoured * (work + march + 1) * (100 + trait.fee + bounty) // 100,
        terms=terms,
        lapses=calendar_of(game).after(draw(game, rules.hangs), game.minute),
    )


def _postscript(game: Game, lines: Sequence[str]) -> str:
    """Pick what a lord adds to a notice. A line that is on no other comes first."""
    texts = [job.text for job in game.all(Job).values()]
    unused = [line for line in lines if not any(text.endswith(line) for text in texts)]
    return f" P.S. {game.dice.pick(unused or lines)}" if lines else ""


def _rank_asked(game: Game, patron: str) -> int:
    row = game.rules(World).patrons.get(patron)
    return row.rank if row else 0


def lead(game: Game, question: WorkSought) -> Iterator[Lead]:
    """Answer a search for work with a job whose foe is sized to the company, and to the pay that it seeks."""
    if not settings_of(game).world_jobs:
        return
    company, rules, patron = question.company, game.rules(World).jobs, game.rules(Jobs).scarcity[question.pay].patron
    share, rank = rules.sought.get(question.pay, Fraction(1)), _rank_asked(game, patron)

    def found(place: Settlement, _rolls: list[Line]) -> Job | None:
        return make(game, place, max(Fraction(rules.least_sought), fit_strength(game, company) * share), patron)

    refusal = f"Such pay is only for companies of rank {rank}. {command('table')} Renown has the ranks."
    yield Lead(
        hint=f"a job against about {float(share):.0%} of your strength",
        worth=share,
        make=found,
        advisable=share <= game.rules(Advice).most_sought,
        refusal=refusal if renown.lacks_rank(game, company, rank) else None,
    )


def restock(game: Game, *, fill: bool = False) -> None:
    """Roll for a new job for each empty place on each board. With `fill`, every place gets one."""
    if not settings_of(game).world_jobs:
        return
    world = game.rules(World)
    lairs = {band.lair.name for band in bands.living(game)}
    notices = (job for job in in_state(game, "posted") if not job.locale and job.site not in lairs)
    posted = Counter(job.settlement for job in notices)  # a GM's jobs and the hunts for lairs take no place
    for place in game.settlements(Settlement):
        board = world.boards.get(place.size)
        for _ in range(board.notices - posted[place.id] if board else 0):
            if board and posted.total() < MOST_NOTICES and (fill or happens(game, world.jobs.posting)):
                # The lower of two, so that most notices suit a small company, and a few would ruin it.
                make(game, place, min(draw(game, board.threat), draw(game, board.threat)))
                posted[place.id] += 1


def post_lair_hunts(game: Game) -> None:
    """Roll for the hunt for each known lair that has none. It asks no rank, so that allies can take it."""
    if not settings_of(game).world_jobs:
        return
    for band in bands.living(game):
        if not band.lair.found or any(bands.is_lair_hunt(band, job) for job in game.all(Job).values()):
            continue
        if happens(game, game.rules(Bands).finding.hunt) and (task := tasks.lair_hunt(game, band)):
            job = _post(game, game.get(Settlement, band.lair.settlement), task, band.strength, None)
            text = clip(f"The whole band is at home, and a victory ends it. {job.text}", limits.NOTE)
            game.put(job.but(text=text, terms=job.terms.but(rank=0)))


def offer_favours(game: Game) -> None:
    """Roll for a job that a lord offers to a trusted company alone, while it is in their settlement with no work."""
    if not settings_of(game).world_jobs:
        return
    rules = game.rules(Lords).favour
    for company in in_the_field(game):
        lord = lords.lord_of(game, company.settlement)
        trusted = standing.standing_with(game, company.id, lord) >= rules.standing
        if not lord or not trusted or held_by(game, company.id) or offers_to(game, company.id):
            continue
        threat = max(Fraction(game.rules(World).jobs.least_sought), fit_strength(game, company) * rules.threat)
        place = game.get(Settlement, company.settlement or 0)
        if happens(game, rules.chance) and (job := make(game, place, threat)):
            terms = job.terms.but(rank=0, reposted_for=None)
            game.put(job.but(state="offered", offered_to=company.id, fee=floor(job.fee * rules.fee), terms=terms))
            text = f"{bold(lord.name)} sends for the captain, with a job that is on no board: “{job.name}”."
            game.tell("favour", company.id, text)
