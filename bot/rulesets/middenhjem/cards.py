"""How a company and its mercs read on the shared cards."""

from collections import Counter
from collections.abc import Iterator

from bot.actions import ledger, mercs
from bot.rules.game import Game
from bot.rules.report import Body, Choice, offer, part
from bot.rules.ruleset import Section
from bot.rules.text import bold, command, counted, dotted, figure, listed, user
from bot.rulesets.middenhjem import whereabouts
from bot.rulesets.middenhjem.calendar import DELUKE, calendar_of
from bot.rulesets.middenhjem.health import infirmary
from bot.rulesets.middenhjem.health.over_time import death_warning, physician_bonus
from bot.rulesets.middenhjem.health.wounds import conditions, health_line, is_patient
from bot.rulesets.middenhjem.jobs import contracts, notices, search
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.company import Candidate, Company, Merc
from bot.rulesets.middenhjem.records.places import Journey, Settlement
from bot.rulesets.middenhjem.roster import pay, personnel, recruiting
from bot.rulesets.middenhjem.travel import journeys
from bot.rulesets.middenhjem.travel.baggage import BaggageRules, baggage_of
from bot.rulesets.middenhjem.travel.pace import own_pace
from bot.rulesets.middenhjem.troop_types import Troops
from bot.rulesets.middenhjem.whereabouts import is_marching


def _cost(merc: Merc, costs: dict[int, int]) -> str:
    if merc.on_pay:
        return f"{coins(costs[merc.id])} an uke"
    return f"{user(merc.player)}'s character" if merc.player else "NPC" if merc.npc else ""


def _remarks(game: Game, merc: Merc) -> str:
    return dotted(
        merc.mounted and "mounted",
        merc.left_at and f"left at {game.get(Settlement, merc.left_at).name}",
        merc.arrears and f"owed {coins(merc.arrears)}",
    )


def _loyalty(merc: Merc) -> str:
    return "" if merc.loyalty is None else f"Loyalty {figure(merc.loyalty)}"


def roster(game: Game, company: Company) -> Section:
    costs, serving = pay.payroll(game, company.id), [m for m in game.of(Merc, company.id) if m.serving]
    namesakes = Counter(merc.name for merc in serving)

    def entry(merc: Merc) -> str:
        name = bold(merc.name) + (f" #{merc.id}" if namesakes[merc.name] > 1 else "")
        grades = f"{merc.training}, {merc.equipment} gear" if merc.fights else f"skill {merc.skill}"
        state = dotted(f"{figure(merc.hp_left)}/{merc.hp} HP", *(conditions(game, merc) if is_patient(merc) else ()))
        return f"{name} {dotted(merc.role, grades)}\n" + dotted(
            state, _loyalty(merc), _cost(merc, costs), _remarks(game, merc)
        )

    total = dotted(counted(len(serving), "merc"), f"payroll {bold(coins(sum(costs.values())))} an uke")
    return Section([f"{total}\n", *map(entry, serving)])


def merc_card(game: Game, merc: Merc) -> Section:
    troops, company = game.rules(Troops), game.get(Company, merc.company)
    about = dotted(recruiting.quality(merc), merc.race, f"HT {merc.ht}", _loyalty(merc))
    if not merc.serving:
        return Section([about])
    if merc.fights:
        work = dotted(f"TS {troops.types[merc.role].ts}", *sorted(troops.classes_of(merc)), *merc.features)
    else:
        work = troops.hireling(merc.role).gives
    cost = _cost(merc, {merc.id: pay.cost_of(game, merc)})
    hurt = is_patient(merc)
    body = [
        about,
        dotted(work, f"moves as {own_pace(game, merc)}"),
        dotted(cost, merc.raise_percent and f"with a raise of {merc.raise_percent}%", _remarks(game, merc)),
        health_line(game, merc),
        infirmary.next_roll(game, merc, physician_bonus(game, company)) if hurt else None,
    ]
    return Section(body, infirmary.treatment_buttons(game, merc) if hurt else ())


def outlook(game: Game, company: Company) -> Iterator[str]:
    yield from death_warning(game, company)
    if company.battle is not None:
        yield f"⚔️ In battle, and going nowhere until it ends: {command('battle status')}."
    elif is_marching(game, company):
        journey = game.get(Journey, company.id)
        yield f"Arrival at {journey.destination} in {counted(journeys.delukes_to_go(game, company, journey), DELUKE)}."
    day = calendar_of(game).day
    if (job := whereabouts.held_by(game, company.id)) and job.reported:
        yield f"“{job.name}” waits for a GM's {command('job resolve')}."
    elif job:
        deadline = f", by {day(job.deadline - 1)}" if job.deadline else ""
        left = counted(job.delukes - job.worked, "more deluke")
        yield f"“{job.name}” needs {left} at {whereabouts.site_of(game, job)}{deadline}."
    for job in whereabouts.jobs_of(game, company.id, "offered"):
        state = (
            f"opens on {day(job.opens)}" if job.opens > game.minute else f"is open until {day((job.deadline or 1) - 1)}"
        )
        yield f"The offer “{job.name}” {state}."
    if searches := recruiting.searches_left(game, company):
        where = "" if company.settlement else ", once in a settlement"
        yield f"{counted(searches, 'search', 'searches')} for hirelings left this half-uke{where}."
    else:
        yield recruiting.reopening(game)
    if search.next_search(game, company) is None:
        yield f"The next search for work can begin on {day(company.job_hunt_ends)}."
    rent = baggage_of(game, company.id).rent(game.rules(BaggageRules))
    yield from pay.forecast(game, company, rent)


def _whereabouts(game: Game, company: Company) -> Iterator[str]:
    journey = game.all(Journey).get(company.id)
    if is_marching(game, company):
        yield f"On the march: {journeys.describe_orders(game, company.orders)}"
    elif company.settlement is None:
        yield f"{'Bunkered' if company.bunkered else 'Encamped'} {'on' if journey else 'at'} {bold(company.camp)}"
    if journey:
        yield journeys.progress(journey)
    serving = [merc for merc in game.of(Merc, company.id) if merc.serving]
    hurt, away = sum(map(is_patient, serving)), [merc.name for merc in serving if merc.left_at]
    yield dotted(
        hurt and f"{hurt:,} hurt",
        company.civilians and f"escorting {counted(company.civilians, 'civilian')}",
        away and f"left behind: {listed(away)}",
        not company.fed and "no decent food",
    )


def _next_steps(game: Game, company: Company) -> Iterator[Choice | None]:
    serving = [merc for merc in game.of(Merc, company.id) if merc.serving]
    if any(map(is_patient, serving)):
        yield offer("Infirmary", infirmary.infirmary, company.id)
    if any(merc.arrears for merc in serving):
        yield offer("Pay arrears", ledger.pay_arrears, company.id)
    if company.battle is not None or is_marching(game, company):
        return
    if company.id in game.all(Journey):
        yield offer("March on", journeys.resume, company.id).primary()
    elif job := whereabouts.held_by(game, company.id):
        yield None if job.reported else contracts.march_button(game, company, job)
    if company.settlement is None:
        yield from journeys.ways_home(game, company)
        return
    yield from map(recruiting.signing_button, game.of(Candidate, company.id))
    yield from (
        offer(f"{merc.name} rejoins", personnel.rejoin, merc.id) for merc in personnel.waiting_here(game, company)
    )
    if not whereabouts.held_by(game, company.id):
        yield from (
            contracts.accept_button(job, company)
            for job in contracts.open_to(game, company)[:5]
            if job.opens <= game.minute
        )
        if search.next_search(game, company) is not None:
            yield offer("Look for work", search.search, company=company.id)
    if recruiting.searches_left(game, company):
        yield mercs.hiring_menu(game, company)


def overview(game: Game, company: Company) -> Section:
    job, posted = whereabouts.held_by(game, company.id), notices.board_of(game, company.settlement)
    body: list[Body] = [
        *_whereabouts(game, company),
        part(notices.describe(game, job) if job else None, heading="Under contract"),
        part(*recruiting.candidate_lines(game, company, game.of(Candidate, company.id)), heading="Waiting to sign"),
        part(
            *(notices.describe(game, job) for job in posted[:5] if not whereabouts.held_by(game, company.id)),
            heading="On the board",
        ),
        part(*outlook(game, company), heading="Ahead"),
    ]
    return Section(body, _next_steps(game, company))
