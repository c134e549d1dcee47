"""What a company's mercs cost, and payday."""

from fractions import Fraction

from bot.actions import ledger
from bot.rules.caching import until_changed
from bot.rules.digest import Digest
from bot.rules.events import PAYDAY, Weight
from bot.rules.game import Game
from bot.rules.records import LedgerKind
from bot.rules.text import counted, listed
from bot.rulesets.middenhjem.calendar import UKE, calendar_of
from bot.rulesets.middenhjem.loyalty import LoyaltyRules, check_loyalty, morale, shifted
from bot.rulesets.middenhjem.money import coins, nearest
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.troop_types import Troops, upkeep_discount

UNPAID = "unpaid"
NAMED = 12  # in a line of the digest; the rolls name them all


def _raised(cost: int, merc: Merc) -> int:
    return nearest(cost * Fraction(100 + merc.raise_percent, 100)) if merc.raise_percent else cost


def cost_of(game: Game, merc: Merc) -> int:
    """What one merc costs an uke, with their raise."""
    return _raised(game.rules(Troops).list_cost(merc, upkeep_discount(game, merc.company)), merc)


def payroll(game: Game, company_id: int) -> dict[int, int]:
    """Each paid merc's cost, in order of seniority. The roster, the forecast and payday all read it."""
    troops, discount = game.rules(Troops), upkeep_discount(game, company_id)
    return {m.id: _raised(troops.list_cost(m, discount), m) for m in game.serving(company_id, Merc) if m.on_pay}


@until_changed
def wages(game: Game, company_id: int) -> int:
    """What a payday takes in all."""
    return sum(payroll(game, company_id).values())


def signing_pay(game: Game, cost: int) -> int:
    """The pay for what is left of the uke, this deluke included. It is rounded up."""
    calendar = calendar_of(game)
    return -(-cost * calendar.delukes_left(UKE, game.minute) // calendar.delukes_per_uke)


def with_raise_felt(game: Game, merc: Merc) -> Merc:
    """Return the merc with the Loyalty that their present raise is worth."""
    points = merc.raise_percent // game.rules(LoyaltyRules).raise_per_point
    return shifted(merc, points - merc.raise_loyalty).but(raise_loyalty=points)


def payday(game: Game, company: Company, digest: Digest) -> None:
    """Pay the longest-serving mercs first, each in full or not at all."""
    costs = payroll(game, company.id)
    covered = dict(zip(costs, ledger.affordable(costs.values(), company.treasury), strict=True))
    paid = [game.get(Merc, merc_id) for merc_id in costs if covered[merc_id]]
    total = sum(costs[merc.id] for merc in paid)
    game.book(company.id, -total, f"Payday for {counted(len(paid), 'merc')}", kind=LedgerKind.PAYDAY)
    digest.tally(company, "wages", total, money=True)
    for merc in paid:
        if merc.raise_percent:
            game.put(with_raise_felt(game, merc))
    if unpaid := {merc_id: cost for merc_id, cost in costs.items() if not covered[merc_id]}:
        _go_unpaid(game, company, unpaid, digest)
    if paid:
        game.tell(PAYDAY, company.id, f"paid {coins(total)} in wages.", Weight.ROUTINE)
    if costs:
        digest.standing(("treasury", company.id), f"{coins(company.treasury - total)} left after payday", company)


def _go_unpaid(game: Game, company: Company, unpaid: dict[int, int], digest: Digest) -> None:
    bonus, penalty = morale(game, company.id), game.rules(LoyaltyRules).unpaid
    stay, desert = [], []
    for merc_id, cost in unpaid.items():
        merc = game.get(Merc, merc_id)
        merc = shifted(merc, penalty - merc.raise_loyalty).but(arrears=merc.arrears + cost, raise_loyalty=0)
        if merc.health.conscious and merc.loyalty is not None and company.battle is None:
            holds, working = check_loyalty(game, merc, bonus)
            digest.roll(working)
            if not holds:
                desert.append(game.put(merc.but(status="deserted", arrears=0)))
                continue
        stay.append(game.put(merc))
    if desert:
        text = f"{listed(merc.name for merc in desert)} went unpaid and deserted."
        digest.grave(company, text, kind=UNPAID, mercs=(merc.id for merc in desert))
    if stay:
        who = listed(merc.name for merc in stay) if len(stay) <= NAMED else counted(len(stay), "merc")
        digest.news(company, f"{who} went unpaid and lost Loyalty.", kind=UNPAID, mercs=(merc.id for merc in stay))
