"""Taking a route or a settlement off the map. Whatever depends on it is withdrawn or moved, at no cost to a player."""

from collections.abc import Iterator, Mapping, Sequence

from bot.rules import limits
from bot.rules.action import Access, action
from bot.rules.events import EARNED, EVERYONE, GMS, Weight
from bot.rules.game import Game
from bot.rules.names import match, pick
from bot.rules.records import LedgerKind
from bot.rules.report import Body, Refusal, Report, confirm, offer, part, report
from bot.rules.shares import split
from bot.rules.text import bold, command, counted, listed
from bot.rulesets.middenhjem.jobs import fees, outcomes, shares
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.records.jobs import Contract, Job
from bot.rulesets.middenhjem.records.places import ChartedRoute, Journey, Settlement
from bot.rulesets.middenhjem.travel import charting, journeys, routes
from bot.rulesets.middenhjem.travel.routes import Chain
from bot.rulesets.middenhjem.whereabouts import (
    at_goal,
    contract_of,
    goal_of,
    is_fetching,
    job_of,
    require_no_battle,
    site_of,
)

Reach = Mapping[str, Chain]
"""A company's quickest way to each place."""


@action("gm.route.remove", Access.GM)
def remove_route(game: Game, origin: str, destination: str, confirmed: bool = False) -> Report:
    """Remove a route. If anything depends on it, this names those things and asks first."""
    known = routes.place_names(game)
    start, end = pick(origin, known, "place"), pick(destination, known, "place")
    if not (route := charting.route_between(game, start, end)):
        raise Refusal(
            f"No route is charted between {bold(start)} and {bold(end)}. {command('map')} shows those that are."
        )
    effects: list[Body] = []
    with game.attempt(keep=confirmed) as trial:
        effects = _Removal(game, [route]).carry_out()
    if trial.refusal:
        raise trial.refusal
    if effects and not confirmed:
        yes = offer("Remove", remove_route, start, end, confirmed=True)
        return confirm(f"Take the way from {start} to {end} off the map?", *effects, yes=yes)
    game.drop(route)
    return report(f"The way from {start} to {end} is off the map", *effects or ["Nothing depended on it."])


def remove_settlement(game: Game, place: Settlement) -> list[Body]:
    """Remove a settlement's routes, and see to all that depends on them or on it."""
    gone = [route for route in game.all(ChartedRoute).values() if match(place.name, route.ends)]
    routes_go = f"Its {counted(len(gone), 'route goes', 'routes go')} with it." if gone else None
    return [routes_go, *_Removal(game, gone, place).carry_out()]


class _Removal:
    """Routes, and perhaps a settlement, that leave the map. It compares the map before and after."""

    def __init__(self, game: Game, gone: Sequence[ChartedRoute], place: Settlement | None = None) -> None:
        self.game, self.gone, self.place = game, gone, place
        self.towns = {town.name: town for town in game.settlements(Settlement) if town != place}
        self.reach_before = {company.id: self._reach(company) for company in game.companies(Company)}
        self.ways_before = self._ways_to_sites()

    def carry_out(self) -> list[Body]:
        """Make the change, and return its lines. They are in the present tense, to suit a question too."""
        game = self.game
        for route in self.gone:
            game.drop(route)
        ways = self._ways_to_sites()
        lengthened = {job for job, distance in self.ways_before.items() if ways.get(job, distance + 1) > distance}
        lines: list[Body] = []
        for job in list(game.all(Job).values()):
            if job.state != "held" and (job.id in lengthened or self._is_given_here(job) or self._is_here(job.site)):
                game.drop(job)
                audience = GMS if job.state == "posted" and job.opens > game.minute else EVERYONE
                lines.append(part(f"The job “{job.name}” is withdrawn.", audience=audience))
        for company in game.companies(Company):
            contract = contract_of(game, company.id)
            if contract and self._spoils(company, contract, lengthened):
                lines += self._call_off(company, contract)
            lines += self._rescue(game.get(Company, company.id))
            lines += self._fetch_mercs(game.get(Company, company.id))
        return lines

    def _reach(self, company: Company) -> Reach:
        return routes.chains(self.game, company, company.orders)

    def _is_here(self, name: str | None) -> bool:
        return bool(self.place and name and match(name, [self.place.name]))

    def _is_given_here(self, job: Job) -> bool:
        return self.place is not None and job.settlement == self.place.id

    def _ways_to_sites(self) -> dict[int, int]:
        """The distance on the map from each job's settlement to its site, for the jobs with no way of their own."""
        game = self.game
        mapped = (job for job in game.all(Job).values() if job.site and not (job.way or (job.locale and job.distance)))
        ends = {job.id: (game.get(Settlement, job.settlement).name, site_of(game, job)) for job in mapped}
        return {job: rost for job, both in ends.items() if (rost := routes.distance(game, *both)) is not None}

    def _spoils(self, company: Company, contract: Contract, lengthened: set[int]) -> bool:
        """Whether a contract can no longer be done, or no longer on the way that its deadline counted on."""
        game, job = self.game, job_of(self.game, contract)
        if contract.reported:
            return False
        goal, fetching = goal_of(game, contract), is_fetching(game, contract)
        if self._is_here(goal) or self._is_here(job.site) or (fetching and job.id in lengthened):
            return True
        journey = game.all(Journey).get(company.id)
        if journey and self._touches_place(journey):
            return journey.destination != goal or goal not in self.towns
        if at_goal(game, contract) or (journey and journey.destination == goal):
            return self._is_stranded(company)
        if not (way := self.reach_before[company.id].get(goal)):
            return False
        new_way = self._reach(company).get(goal)
        if new_way is None or not self._is_open(new_way):
            return True
        return new_way != way and contract.deadline is not None

    def _is_open(self, way: Chain) -> bool:
        """Whether a way keeps clear of the removed settlement. A job's own way to its site may still begin there."""
        return not any(self._is_here(leg.start) or self._is_here(leg.end) for leg in way.legs)

    def _call_off(self, company: Company, contract: Contract) -> list[str]:
        """End a contract with no forfeit, and pay each company that was there for the work that is done."""
        game, job = self.game, job_of(self.game, contract)
        require_no_battle(game, company, "calling off a job")
        so_far = fees.fee_due(game, contract) * contract.worked // job.delukes
        parts = split(so_far, shares.weights_of(game, contract, earned=True))
        outcomes.release(game, contract)
        if reposted := game.all(Job).get(job.id):
            game.retire(reposted)
        return [self._pay_off(game.get(Company, one), job, due) for one, due in parts.items()]

    def _pay_off(self, company: Company, job: Job, due: int) -> str:
        game, earned = self.game, min(due, limits.MONEY - company.treasury)
        game.put(company.but(arrived=game.minute))
        game.book(company.id, earned, f"Fee, in part: {job.name}", kind=LedgerKind.INCOME)
        text = f"the job “{job.name}” is called off, with no forfeit"
        text += f", and {coins(earned)} is paid for the work so far." if earned else "."
        game.tell(EARNED if earned else "called off", company.id, text, Weight.DEED)
        return f"{bold(company.name)}: {text}"

    def _touches_place(self, journey: Journey) -> bool:
        return not self._is_open(Chain(*journey.ahead))

    def _uses_gone_route(self, journey: Journey) -> bool:
        return not {leg.route for leg in journey.ahead[0]}.isdisjoint(route.id for route in self.gone)

    def _is_stranded(self, company: Company) -> bool:
        """Whether a company in the wild has lost its last way to a settlement."""
        before = self.reach_before[company.id]
        if company.settlement is not None or not any(name in self.towns or self._is_here(name) for name in before):
            return False
        return not any(name in self.towns and self._is_open(way) for name, way in self._reach(company).items())

    def _rescue(self, company: Company) -> Iterator[str]:
        """Move a company whose way is gone to a settlement. One that only uses a removed route finishes its march."""
        game, journey = self.game, self.game.all(Journey).get(company.id)
        if (journey and self._touches_place(journey)) or self._is_stranded(company):
            require_no_battle(game, company, "moving")
            preferred = [*([journey.destination] if journey else []), *self.reach_before[company.id], *self.towns]
            town = next(self.towns[name] for name in preferred if name in self.towns)
            journeys.arrive(game, company, town.name, town.id)
            game.tell("travelled", company.id, f"came to {town.name}.", Weight.DEED)
            yield f"{bold(company.name)}: moved to {bold(town.name)}, since the way is gone."
        elif journey and self._uses_gone_route(journey):
            yield f"{bold(company.name)}: the march to {journey.destination} goes on by the old way."

    def _fetch_mercs(self, company: Company) -> Iterator[str]:
        """Bring back the mercs who were left in a settlement that their company can no longer reach."""
        game = self.game
        if not (waiting := [merc for merc in game.serving(company.id, Merc) if merc.left_at]):
            return
        lost = self.reach_before[company.id].keys() - self._reach(company).keys()
        where = {merc.id: game.get(Settlement, merc.left_at or 0).name for merc in waiting}
        if (journey := game.all(Journey).get(company.id)) and self._uses_gone_route(journey):
            # It can turn back now, but not once it has come to the end of the charted legs.
            beyond = [leg.end for leg in journey.ahead[0] if leg.route][-1]
            lost |= {name for name in where.values() if not routes.leads(game, beyond, name)}
        away = (merc for merc in waiting if merc.left_at != company.settlement)
        if cut_off := [merc for merc in away if self._is_here(where[merc.id]) or where[merc.id] in lost]:
            require_no_battle(game, company, "rejoining")
            for merc in cut_off:
                game.put(merc.but(left_at=None))
            who = listed(f"{merc.name} (left at {where[merc.id]})" for merc in cut_off)
            yield f"{bold(company.name)}: {who} {'rejoins' if len(cut_off) == 1 else 'rejoin'} the company."
