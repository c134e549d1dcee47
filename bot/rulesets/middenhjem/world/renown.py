"""Renown, and the ranks that it brings."""

from collections.abc import Iterator
from functools import partial
from math import floor

from bot.actions import inbox, spending
from bot.actions.access import require_captain
from bot.actions.ledger import treasury_line
from bot.rules.action import action
from bot.rules.events import Weight
from bot.rules.game import Game
from bot.rules.matters import Matter, Urgency
from bot.rules.report import Refusal, Report, Tone, offer, report
from bot.rules.text import bold, command, dotted, signed
from bot.rulesets.middenhjem.advice import Advice
from bot.rulesets.middenhjem.facts import JobEnded
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.questions import Qualification, WhyNotHired
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.roster.pay import wages
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.whereabouts import company_of
from bot.rulesets.middenhjem.world.honour_tables import Honours
from bot.rulesets.middenhjem.world.tables import Rank, World


def _ranks(game: Game) -> list[tuple[str, Rank]]:
    return list(game.rules(World).renown.ranks.items())


def rank_of(game: Game, company: Company) -> int:
    """Count the ranks that the company's renown reaches, stopping at the first that it has yet to buy."""
    if not settings_of(game).renown:
        return 0
    for number, (_, rank) in enumerate(_ranks(game)):
        if company.renown < rank.renown or (rank.price and company.rank_bought <= number):
            return number
    return len(_ranks(game))


def gain(game: Game, company_id: int, points: int) -> None:
    """Change a company's renown, and tell of a rank that is won or lost by it."""
    before = game.get(Company, company_id)
    after = game.put(before.but(renown=max(0, before.renown + points)))
    was, now = rank_of(game, before), rank_of(game, after)
    if now > was:
        game.tell("renown", company_id, f"rises to rank {now}: {bold(_ranks(game)[now - 1][0])}.", Weight.DEED)
    elif now < was:
        game.tell("renown", company_id, f"loses the rank “{_ranks(game)[was - 1][0]}”.")


def _worth(game: Game, fact: JobEnded) -> int:
    """A job's renown: its foe's TS, or else that of a notice with its fee. A hidden foe counts only if it is done."""
    job, unit = fact.job, game.rules(World).jobs.fee
    by_fee = fact.contract.fee // (unit * (job.delukes + 2)) if unit else 0  # with a deluke's march each way
    return job.opposition.threat or (fact.result == "done" and fact.contract.faced) or by_fee


def job_ended(game: Game, fact: JobEnded) -> Iterator[str]:
    """Add the job's worth to the renown of a company that did it, or take a share from one that did not."""
    if not settings_of(game).renown:
        return
    worth, company = _worth(game, fact), game.get(Company, fact.contract.company)
    loss = min(floor(worth * fact.portion * game.rules(World).renown.failure), company.renown)
    was_counted = fact.contract.scouted and fact.contract.meeting != "ahead"
    share = fact.share * (game.rules(World).scouting.renown if was_counted else 1)
    if points := floor(worth * share) if fact.result == "done" else -loss:
        gain(game, company.id, points)
        yield f"renown {signed(points)}"


def qualification(game: Game, question: Qualification) -> Iterator[int]:
    """Give +1 on a search for work for each rank."""
    yield rank_of(game, question.company)


def lacks_rank(game: Game, company: Company, rank: int) -> bool:
    return rank > 0 and settings_of(game).renown and rank_of(game, company) < rank


def why_not_hired(game: Game, question: WhyNotHired) -> Iterator[str]:
    job = question.job
    if lacks_rank(game, question.company, job.terms.rank):
        yield f"A job of this size is only for companies of rank {job.terms.rank}: see {command('table')} Renown."


def describe(game: Game, company: Company) -> Iterator[str]:
    """State the company's renown and rank, and what the next rank takes."""
    if not settings_of(game).renown:
        return
    ranks, held = _ranks(game), rank_of(game, company)
    now = dotted(f"Renown {bold(f'{company.renown:,}')}", held and f"rank {held}, {ranks[held - 1][0]}")
    if held >= len(ranks):
        yield now
    elif company.renown >= (ahead := ranks[held][1]).renown:
        yield f"{now}. Rank {held + 1} is earned, and can be bought for {coins(ahead.price)}."
    else:
        price = f", and then costs {coins(ahead.price)}" if ahead.price else ""
        yield f"{now}. Rank {held + 1} needs {ahead.renown:,}{price}."


def _for_sale(game: Game, company: Company) -> tuple[str, Rank] | None:
    ranks, held = _ranks(game), rank_of(game, company)
    return (
        ranks[held]
        if settings_of(game).renown and held < len(ranks) and company.renown >= ranks[held][1].renown
        else None
    )


def price_of_next(game: Game, company: Company) -> int:
    """The price of the rank that the company has earned and not yet bought, or else 0."""
    return sale[1].price if (sale := _for_sale(game, company)) else 0


def matters(game: Game, company: Company) -> Iterator[Matter]:
    if (sale := _for_sale(game, company)) and company.treasury >= sale[1].price:
        (name, rank), number = sale, rank_of(game, company) + 1
        reserve = game.rules(Advice).paydays_in_hand * wages(game, company.id)
        purchase = offer(f"Buy it for {coins(rank.price)}", buy, company.id, number)
        yield Matter(
            key=f"rank:{number}",
            company=company.id,
            urgency=Urgency.OPEN,
            text=f"the rank “{name}” can be bought. It brings {signed(number)} on searches for work"
            + "".join(f", and {honour}" for honour in game.rules(Honours).of_rank(number))
            + ".",
            choices=[purchase],
            advice=purchase
            if min(company.treasury - reserve, spending.spare(game, company.id)) >= rank.price
            else None,
            deciders=[company.captain],
        )


@action("world.buy_rank")
def buy(game: Game, company: int, rank: int, confirmed: bool = False) -> Report:
    own = company_of(game, company)
    require_captain(game, own)
    if not (sale := _for_sale(game, own)) or rank != rank_of(game, own) + 1:
        raise Refusal(f"That rank is not for sale to {bold(own.name)} now. {command('table')} Renown has the ranks.")
    name, price = sale[0], sale[1].price
    pay, yes = partial(game.book, own.id, -price, name), offer("Buy it", buy, own.id, rank, confirmed=True)
    if not confirmed and (question := spending.ask_if_short(game, own.id, pay, f"Buy the rank “{name}”?", yes)):
        return question
    game.put(own.but(rank_bought=rank))
    pay()
    game.tell("renown", own.id, f"rises to rank {rank}: {bold(name)}.", Weight.DEED)
    opens_jobs = any(row.rank == rank for row in game.rules(World).patrons.values())
    return report(
        f"{own.name}: {name}",
        f"Paid {bold(coins(price))}. Searches for work get {signed(rank)}.",
        "Larger jobs are open to it." if opens_jobs else None,
        *(f"It brings {honour}." for honour in game.rules(Honours).of_rank(rank)),
        treasury_line(game, own.id),
        tone=Tone.GOOD,
        choices=[inbox.inbox_button()],
    )
