"""How a company and its mercs read on the shared cards."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from bot.rules.game import Game
from bot.rules.report import ROW_WIDTH, Body, part
from bot.rules.ruleset import Section
from bot.rules.text import bold, command, counted, dotted, figure, listed, user
from bot.rulesets.middenhjem import allying, budget, company_menus, meetings
from bot.rulesets.middenhjem.calendar import DELUKE, calendar_of
from bot.rulesets.middenhjem.health import infirmary, needs
from bot.rulesets.middenhjem.health.over_time import care_bonus, death_warning
from bot.rulesets.middenhjem.health.wounds import conditions, health_line, is_patient
from bot.rulesets.middenhjem.jobs import search
from bot.rulesets.middenhjem.jobs.cards import describe, in_short
from bot.rulesets.middenhjem.jobs.offers import board_of
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.company import Candidate, Company, Merc
from bot.rulesets.middenhjem.records.places import Journey, Settlement
from bot.rulesets.middenhjem.roster import pay, recruiting
from bot.rulesets.middenhjem.travel import casualties, estimates, journeys
from bot.rulesets.middenhjem.travel.pace import own_pace
from bot.rulesets.middenhjem.troop_types import Troops, strength_text
from bot.rulesets.middenhjem.veterans.cards import career_lines
from bot.rulesets.middenhjem.whereabouts import (
    contract_of,
    goal_of,
    held_by,
    is_marching,
    job_of,
    offers_to,
)
from bot.rulesets.middenhjem.world import honours, lord_cards, renown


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
    costs, serving = pay.payroll(game, company.id), game.serving(company.id, Merc)
    namesakes = Counter(merc.name for merc in serving)

    def entry(merc: Merc) -> str:
        name = bold(merc.name) + (f" #{merc.id}" if namesakes[merc.name] > 1 else "")
        grades = f"{merc.training}, {merc.equipment} gear" if merc.fights else f"skill {merc.skill}"
        state = dotted(f"{figure(merc.hp_left)}/{merc.hp} HP", *(conditions(game, merc) if is_patient(merc) else ()))
        return f"{name} {dotted(merc.role, grades)}\n" + dotted(
            state, _loyalty(merc), _cost(merc, costs), _remarks(game, merc)
        )

    total = dotted(counted(len(serving), "merc"), f"payroll {bold(coins(sum(costs.values())))} an uke")
    return Section([f"{total}\n", *map(entry, serving)], company_menus.of_roster(game, company))


def merc_card(game: Game, merc: Merc) -> Section:
    troops, company = game.rules(Troops), game.get(Company, merc.company)
    about = dotted(recruiting.quality(merc), merc.race, f"HT {merc.ht}", _loyalty(merc))
    if not merc.serving:
        return Section([about, *career_lines(game, merc)])
    if merc.fights:
        work = dotted(strength_text(troops, merc), *sorted(troops.classes_of(merc)), *merc.features)
    else:
        work = troops.hireling(merc.role).gives
    cost = _cost(merc, {merc.id: pay.cost_of(game, merc)})
    hurt = is_patient(merc)
    body = [
        about,
        dotted(work, f"moves as {own_pace(game, merc)}"),
        dotted(cost, merc.raise_percent and f"with a raise of {merc.raise_percent}%", _remarks(game, merc)),
        *career_lines(game, merc),
        health_line(game, merc),
        needs.next_roll(game, merc, care_bonus(game, company)) if hurt else None,
    ]
    treatments = infirmary.treatment_buttons(game, merc) if hurt else ()
    return Section(body, chain(treatments, company_menus.of_merc(game, merc)))


def outlook(game: Game, company: Company) -> Iterator[str]:
    yield from death_warning(game, company)
    if company.battle is not None:
        yield f"⚔️ In battle, and going nowhere until it ends: {command('battle status')}."
    yield from _ahead(game, company)


def _ahead(game: Game, company: Company, *, beside_matters: bool = False) -> Iterator[str]:
    if company.quarters:
        yield f"In quarters, and paying no wages. {command('company quarters')} leaves them."
        return
    if company.delay:
        yield f"Held up: {counted(company.delay, DELUKE)} with no march and no work."
    if company.battle is None and is_marching(game, company):
        journey = game.get(Journey, company.id)
        when = ", once the battle ahead is over" * meetings.is_barred(game, company)
        left = counted(journeys.delukes_to_go(game, company, journey), DELUKE)
        yield f"Arrival at {journey.destination} in {left}{when}."
    day = calendar_of(game).day
    if not beside_matters and (contract := contract_of(game, company.id)):  # the company's card has the whole job
        job, deadline = job_of(game, contract), f", by {day(contract.deadline - 1)}" if contract.deadline else ""
        left = counted(job.delukes - contract.worked, "more deluke")
        if contract.reported:
            yield f"“{job.name}” waits for a GM's {command('job resolve')}."
        else:
            yield f"“{job.name}” needs {left} at {goal_of(game, contract)}{deadline}."
    for job in offers_to(game, company.id):
        opening, last_day = day(job.opens), day((job.lapses or 1) - 1)
        state = f"opens on {opening}" if job.opens > game.minute else f"is open until {last_day}"
        yield f"The offer “{job.name}” {state}."
    if not (searches := recruiting.searches_left(game, company)):
        yield recruiting.reopening(game)
    elif company.settlement is not None:
        yield f"{counted(searches, 'search', 'searches')} for hirelings left this half-uke."
    if search.next_search(game, company) is None:
        yield f"The next search for work can begin on {day(company.job_hunt_ends)}."
    yield from budget.forecast(game, company, beside_matters=beside_matters)


def _whereabouts(game: Game, company: Company) -> Iterator[str]:
    journey = game.all(Journey).get(company.id)
    if is_marching(game, company):
        yield f"On the march: {estimates.describe_orders(game, company.orders)}"
    elif company.settlement is None:
        yield f"{'Bunkered' if company.bunkered else 'Encamped'} {'on' if journey else 'at'} {bold(company.camp)}"
    if journey:
        yield journeys.progress(journey)
    if not is_marching(game, company) and (crawl := casualties.crawl(game, company, company.orders)):
        yield f"⚠️ {crawl.text}"  # on the march, its matter says so
    serving = game.serving(company.id, Merc)
    hurt, away = sum(map(is_patient, serving)), [merc.name for merc in serving if merc.left_at]
    yield dotted(
        hurt and f"{hurt:,} hurt",
        company.civilians and f"escorting {counted(company.civilians, 'civilian')}",
        away and f"left behind: {listed(away)}",
        not company.fed and "no decent food",
        company.deputy in company.players and f"deputy {user(company.deputy or 0)}",
        company.lieutenant != "off" and f"lieutenant's duty: {company.lieutenant}",
    )


def overview(game: Game, company: Company) -> Section:
    job, candidates = held_by(game, company.id), game.of(Candidate, company.id)
    contract = contract_of(game, company.id)
    posted = [] if job else [one for one in board_of(game, company.settlement) if one.locale]
    body: list[Body] = [
        *_whereabouts(game, company),
        *allying.describe(game, company),
        *renown.describe(game, company),
        *honours.describe(game, company),
        *lord_cards.describe(game, company),
        part(in_short(game, job, contract) if job and contract else None, heading="Under contract"),
        part(
            *recruiting.candidate_lines(game, company, candidates),
            recruiting.when_candidates_leave(game) if candidates else None,
            heading="Waiting to sign",
        ),
        part(*(describe(game, job) for job in posted[:ROW_WIDTH]), heading="On the board"),
        part(*_ahead(game, company, beside_matters=True), heading="Ahead"),
    ]
    return Section(body, company_menus.of_company(game, company))
