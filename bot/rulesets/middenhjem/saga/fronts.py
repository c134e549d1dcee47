"""A front, from its naming to its battle and what that decides."""

from fractions import Fraction
from math import ceil, floor

from bot.rules import limits
from bot.rules.digest import Digest
from bot.rules.events import Weight
from bot.rules.game import Game
from bot.rules.records import LedgerKind
from bot.rules.report import Roll
from bot.rules.text import bold, dotted, listed, percent, signed
from bot.rulesets.middenhjem.battle import encounters, hosts
from bot.rulesets.middenhjem.battle.steps.sides import hand_over
from bot.rulesets.middenhjem.calendar import UKE, calendar_of
from bot.rulesets.middenhjem.meetings import fit_strength
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.battle import SIDES, Battle
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.records.saga import Front, Jarl, PastFront, Saga, Stand, Tale
from bot.rulesets.middenhjem.saga import levies, musters, state
from bot.rulesets.middenhjem.saga.state import FRONT_DECIDED, FRONT_NAMED, MUSTER, jarl_of, name_of, tale_of
from bot.rulesets.middenhjem.saga.tables import SagaRules, worded
from bot.rulesets.middenhjem.travel import routes
from bot.rulesets.middenhjem.world import renown


def _border(game: Game, holder: int) -> list[Settlement]:
    """A side's settlements that lie next to the other's. A seat is not fought for until the end."""
    holds, seat = game.one(Saga).holds, jarl_of(game, holder).seat
    towns = [town for town in state.held(game, holder) if town.id != seat]
    return [town for town in towns if any(holds.get(near.id) == 1 - holder for near in routes.neighbours(game, town))]


def _next_place(game: Game, *, last: bool) -> Settlement:
    """Choose the front. The side that last won attacks, at a place that has not been fought over if there is one."""
    behind, loser = state.behind(game), state.last_loser(game)
    seat = game.get(Settlement, jarl_of(game, behind).seat)
    fallback = [seat] if not seat.removed else state.held(game, behind) or game.settlements(Settlement)
    if last:
        return fallback[0]
    holder = 1 - behind if loser is None else loser
    border = _border(game, holder) or _border(game, 1 - holder) or fallback
    fought = {outcome.place for outcome in game.one(Saga).outcomes}
    return game.dice.pick([town for town in border if town.name not in fought] or border)


def herald(game: Game, front: Front) -> str:
    """Say who marches on whom."""
    saga, news = game.one(Saga), game.rules(SagaRules).news
    return worded(
        news.last if front.last else news.front,
        saga.number + saga.holds.get(front.settlement, 0) * front.last + len(saga.outcomes),
        place=bold(name_of(game, front)),
        holder=jarl_of(game, front.holder).name,
        attacker=jarl_of(game, 1 - front.holder).name,
    )


def _seated(game: Game, side: int) -> Jarl:
    """A side's Jarl, with another of their settlements for a seat if a GM has removed the old one."""
    jarl, held = jarl_of(game, side), state.held(game, side)
    return jarl.but(seat=held[0].id) if held and game.get(Settlement, jarl.seat).removed else jarl


def name_front(game: Game) -> None:
    """Name the battle that ends this uke, and open its muster. Any new settlement falls to the Jarl who is behind."""
    saga, behind, minute = game.one(Saga), state.behind(game), calendar_of(game).end_of(UKE, game.minute)
    saga = game.put(saga.but(holds={town.id: saga.holds.get(town.id, behind) for town in game.settlements()}))
    saga = game.put(saga.but(jarls=(_seated(game, 0), _seated(game, 1))))
    last = len(saga.outcomes) + 2 >= saga.ukes  # the first uke has no front
    place = _next_place(game, last=last)
    front = Front(settlement=place.id, holder=saga.holds[place.id], minute=minute, last=last)
    game.put(saga.but(front=front))
    close_musters(game)
    day = game.calendar.day(minute - 1)
    text = f"{'The last battle' if front.last else 'The next front'} is at {bold(place.name)}, on {day}."
    game.tell(FRONT_NAMED, None, text)


def close_musters(game: Game) -> None:
    for tale in [tale for tale in game.all(Tale).values() if tale.muster or tale.stays_out]:
        game.put(tale.but(muster=None, stays_out=False))


def _call_the_roll(game: Game, front: Front, side: int) -> list[Company]:
    """Pay the companies of a side that have come and return them, and deal with those that have not."""
    came = []
    for company in state.signed_with(game, side):
        tale, strength = tale_of(game, company.id), round(fit_strength(game, company))
        assert tale.muster
        if company.settlement != front.settlement or company.quarters or not strength or company.battle is not None:
            musters.break_word(game, front, company, tale.muster)
            continue
        fee = min(tale.muster.rate * strength, limits.MONEY - company.treasury)
        game.put(tale.but(muster=tale.muster.but(brought=strength)))
        game.book(company.id, fee, f"Muster at {name_of(game, front)}", kind=LedgerKind.INCOME)
        game.tell(MUSTER, company.id, f"paid {bold(coins(fee))} by {jarl_of(game, side).name}.", Weight.DEED)
        came.append(company)
    return came


def join(game: Game, front: Front, digest: Digest) -> int | None:
    """Bring the hosts together. With no company there one roll decides it, and the winner is returned."""
    sides, minute = [_call_the_roll(game, front, side) for side in SIDES], levies.daylight(game, front)
    array = levies.arrayed(game, front, sides)
    game.put(game.one(Saga).but(front=front.but(strengths=array.strengths)))
    if any(sides):
        first, second = (
            listed([jarl_of(game, side).name, *(company.name for company in sides[side])]) for side in SIDES
        )
        game.tell(MUSTER, None, f"⚔️ The hosts meet at {bold(name_of(game, front))}: {first}, against {second}.")
        terrain = game.rules(SagaRules).ground
        hosts.join_battle(game, array.hosts, digest, terrain=terrain, kind="pitched", minute=minute, ransom=0)
        return None
    chance, dice = hosts.chance_of(game, array.hosts, minute), game.dice.roll(1, 100)
    winner = int(dice[0] > round(100 * chance))
    label = f"The levies at {name_of(game, front)}: {jarl_of(game, 0).name} has a chance of {percent(chance)}"
    digest.roll(Roll(label=label, dice=dice, verdict=f"{jarl_of(game, winner).name} wins"))
    return winner


def in_the_line(game: Game) -> list[Company]:
    """The companies that are fighting the front's battle."""
    musters = ((company, tale_of(game, company.id).muster) for company in game.companies(Company))
    return [company for company, muster in musters if muster and muster.brought]


def fight_it_out(game: Game, digest: Digest) -> None:
    """Hand both hosts to their lieutenants, who take the battle to its end."""
    for company in in_the_line(game)[:1]:
        battle = game.get(Battle, company.battle or 0)
        for side in SIDES:
            battle = hand_over(game, battle, side)
        encounters.play_on(game, company, digest)


def reward(game: Game, front: Front, battle: Battle) -> list[str]:
    """Give each company its renown, and take back pay for a battle that was not fought in earnest."""
    assert front.strengths
    rules, place, lines = game.rules(SagaRules).glory, name_of(game, front), []
    number = len(game.one(Saga).outcomes) + 1
    hardest = max(side.casualties for side in battle.sides)
    earnest = (
        Fraction(1)
        if battle.beaten is not None and battle.rounds
        else min(Fraction(1), Fraction(hardest, rules.earnest))
    )
    for company in in_the_line(game):
        tale = tale_of(game, company.id)
        assert tale.muster
        side, brought, result = tale.muster.side, tale.muster.brought, battle.result(tale.muster.side)
        worth = Fraction(front.strengths[1 - side] * brought, front.strengths[side]) * (rules.last if front.last else 1)
        # A victor gets what a defeat would have brought, at least. Otherwise a leader could run to keep the lead.
        points = ceil(worth * (max(earnest * rules.won, rules.lost) if result == "won" else earnest * rules.lost))
        refund = 0 if result == "won" else min(company.treasury, floor(tale.muster.rate * brought * (1 - earnest)))
        stand = Stand(place=place, front=number, side=side, result=result, renown=points, last=front.last)
        game.put(tale.but(muster=None, stands=(*tale.stands, stand)))
        game.book(company.id, -refund, f"Paid back for {place}", kind=LedgerKind.INCOME)  # so it is not earned
        told = dotted(
            f"renown {signed(points)} from {place}", refund and f"{coins(refund)} paid back for so little fighting"
        )
        game.tell(MUSTER, company.id, f"{told}.", Weight.DEED)
        renown.gain(game, company.id, points)
        lines.append(f"{bold(company.name)}: {told}.")
    return lines


def decide(game: Game, front: Front, winner: int | None) -> str:
    """Give the settlement to the winner, and return the news of that. A seat is lost only in the last battle."""
    saga, news = game.one(Saga), game.rules(SagaRules).news
    is_kept = front.settlement == jarl_of(game, front.holder).seat and not front.last
    holder = front.holder if winner is None or is_kept else winner
    outcome = PastFront(place=name_of(game, front), holder=front.holder, winner=winner)
    game.put(saga.but(front=None, holds={**saga.holds, front.settlement: holder}, outcomes=(*saga.outcomes, outcome)))
    texts = (
        news.drawn if winner is None else news.held if winner == front.holder else news.seat if is_kept else news.taken
    )
    text = worded(
        texts,
        saga.number + len(saga.outcomes),
        place=bold(outcome.place),
        holder=jarl_of(game, front.holder).name,
        winner=jarl_of(game, winner or 0).name,
        loser=jarl_of(game, 1 - (winner or 0)).name,
    )
    game.tell(FRONT_DECIDED, None, text, Weight.DEED)
    return text
