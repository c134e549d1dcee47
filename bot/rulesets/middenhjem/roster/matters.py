"""What waits on a company about its people: candidates, hiring, those left behind, and its quarters."""

from collections import Counter
from collections.abc import Iterator

from bot.actions import mercs, sheets
from bot.rules.game import Game
from bot.rules.matters import Later, Matter, Urgency
from bot.rules.records import Petition
from bot.rules.report import ROW_WIDTH, Choice, offer
from bot.rules.text import abridged, percent
from bot.rulesets.middenhjem.advice import Advice
from bot.rulesets.middenhjem.calendar import HALF_UKE, calendar_of
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.company import Candidate, Company, Merc
from bot.rulesets.middenhjem.rolls import sheet_in
from bot.rulesets.middenhjem.roster import personnel, quarters, recruiting
from bot.rulesets.middenhjem.troop_types import Troops, troop_strength, upkeep_discount
from bot.rulesets.middenhjem.whereabouts import place_of

TACTICS = "Tactics"


def in_quarters(game: Game, company: Company) -> Matter:
    assert company.quarters
    text, choices = f"in quarters at {place_of(game, company)}", []
    if game.minute < company.quarters.until:
        text += f", until {game.calendar.day(company.quarters.until)} at least"
    elif (cost := quarters.cost_of_leaving(game, company)) <= company.treasury:
        choices = [offer("Leave quarters" + (f" ({coins(cost)})" if cost else ""), quarters.leave, company.id, True)]
    else:
        text += f". Leaving takes {coins(cost)} in wages, which the treasury lacks. Dismiss a merc to make it less"
        choices = [mercs.roster_button(company.id)]
    return Matter("quarters", company.id, Urgency.OPEN, f"{text}.", choices)


def has_tactics(game: Game, company: Company) -> bool:
    return any(TACTICS in sheet_in(game, company, player).stats for player in company.players)


def without_tactics(game: Game, company: Company) -> Iterator[Matter]:
    """Warn a company with fighters that no player has Tactics, unless a change of sheet waits for the GM."""
    if not any(merc.fights for merc in game.serving(company.id, Merc)):
        return
    asking = {petition.user for petition in game.all(Petition).values()}
    if has_tactics(game, company) or asking.intersection(company.players):
        return
    text = f"no sheet has {TACTICS}, without which nearly every battle is lost."
    yield Matter("tactics", company.id, Urgency.OPEN, text, [sheets.form_button()])


def in_town(game: Game, company: Company) -> Iterator[Matter]:
    if waiting := personnel.waiting_here(game, company):
        rejoinings = [offer(f"{merc.name} rejoins", personnel.rejoin, merc.id) for merc in waiting[:ROW_WIDTH]]
        yield Matter(
            key=f"rejoin:{company.arrived}",
            company=company.id,
            urgency=Urgency.DUE if company.arrived is not None else Urgency.OPEN,
            text=f"{abridged([merc.name for merc in waiting], ROW_WIDTH)} can rejoin here.",
            choices=rejoinings,
            advice=rejoinings[0],
        )
    if candidates := game.of(Candidate, company.id):
        yield _candidates(game, company, candidates)
    if recruiting.searches_left(game, company) and (chance := recruiting.search_chance(game, company)):
        others = offer("Hire someone else…", recruiting.choose_role, company.id).repeatable()
        yield Matter(
            key="hire",
            company=company.id,
            urgency=Urgency.OPEN,
            text=f"you can look for hirelings in {place_of(game, company)}. The chance is {percent(chance)}.",
            choices=Later(lambda: [_search_button(company, _wanted(game, company)), others]),
            advice=lambda: _prudent_search(game, company),
            shortcut=others.but(label="Hire…"),
        )


def _search_button(company: Company, role: str) -> Choice:
    return offer(f"Look for {role}", mercs.hire, role, company=company.id)


def _prudent_search(game: Game, company: Company) -> Choice | None:
    role = _wanted(game, company)
    troop = game.rules(Troops).types[role]
    return _search_button(company, role) if _is_prudent(game, company, troop.wage + troop.upkeep) else None


def ways_to_hire(game: Game, company: Company, skill: str) -> Iterator[tuple[Choice, bool]]:
    """Yield a button that finds or signs someone with this skill, and whether payday could still be met."""
    troops = game.rules(Troops)
    role = next((role for role, hireling in troops.hirelings.items() if skill in hireling.skills), None)
    if not role or company.settlement is None or company.quarters:
        return
    waiting = [one for one in game.of(Candidate, company.id) if one.role == role]
    if affordable := [one for one in waiting if recruiting.can_sign(game, company, one)]:
        best = max(affordable, key=lambda one: one.skill or 0)
        yield recruiting.signing_button(game, best), _is_prudent(game, company, troops.list_cost(best), paydays=1)
    elif not waiting and recruiting.searches_left(game, company) and recruiting.search_chance(game, company):
        yield _search_button(company, role), _is_prudent(game, company, troops.hirelings[role].wage, paydays=1)


def _candidates(game: Game, company: Company, candidates: list[Candidate]) -> Matter:
    troops, discount = game.rules(Troops), upkeep_discount(game, company.id)
    costs = {one.id: troops.list_cost(one, discount) for one in candidates}
    affordable = [one for one in candidates if recruiting.can_sign(game, company, one)]
    # Those whom the purse can keep come first, and among them the strongest for their pay.
    prudent = {one.id: _is_prudent(game, company, costs[one.id]) for one in affordable}
    affordable.sort(key=lambda one: (not prudent[one.id], -troop_strength(troops, one) / max(1, costs[one.id])))
    leaving = calendar_of(game).end_of(HALF_UKE, game.minute)
    names = abridged([f"{one.name} ({one.role}, {coins(costs[one.id])} an uke)" for one in candidates], ROW_WIDTH)
    return Matter(
        key=f"candidates:{leaving}",
        company=company.id,
        urgency=Urgency.DUE,
        text=f"{names} {'waits' if len(candidates) == 1 else 'wait'} to be signed.",
        choices=[recruiting.signing_button(game, one) for one in affordable[:ROW_WIDTH]],
        advice=next((recruiting.signing_button(game, one) for one in affordable if prudent[one.id]), None),
        lapse=recruiting.when_candidates_leave(game),
        in_standing=True,
        due=leaving,
    )


def _is_prudent(game: Game, company: Company, cost: int, paydays: int = 0) -> bool:
    """Whether one more merc at this cost leaves enough for some paydays. By default, for as many as is advised."""
    return recruiting.is_prudent(game, company, cost, paydays or game.rules(Advice).paydays_in_hand)


def _wanted(game: Game, company: Company) -> str:
    """The role that the company lacks most, compared with the advised mix of troops."""
    types, serving = game.rules(Troops).types, Counter(merc.role for merc in game.serving(company.id, Merc))
    muster = [role for role in game.rules(Advice).muster if role in types] or list(types)[:1]
    return min(muster, key=lambda role: serving[role] / muster.count(role))
