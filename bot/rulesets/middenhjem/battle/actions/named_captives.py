"""The heroes whom a company holds captive, until it frees them, ransoms them or hands them in."""

from collections.abc import Iterator
from typing import Literal

from bot.actions.ledger import treasury_line
from bot.rules import fields, limits
from bot.rules.action import ANSWER, Access, action
from bot.rules.events import EVERYONE, Weight
from bot.rules.game import Game
from bot.rules.matters import Matter, Urgency
from bot.rules.names import find
from bot.rules.records import LedgerKind
from bot.rules.report import Choice, Report, company_only, offer, report, view
from bot.rules.text import bold
from bot.rulesets.middenhjem.facts import CaptiveReleased, announce
from bot.rulesets.middenhjem.records.battle import Captive
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.whereabouts import company_of, require_no_battle, require_settlement

Release = Literal["freed", "ransomed", "handed in"]

RELEASED = "captive_released"
"""The kind of the event that tells how a company parted with one."""


def _audience(captive: Captive) -> str:
    return EVERYONE if captive.reputation else company_only(captive.company)


def _held(game: Game, number: int) -> tuple[Captive, Company]:
    captive = find(number, game.all(Captive).values(), "captive")
    return captive, company_of(game, captive.company)


def buttons(game: Game, company: int) -> Iterator[Choice]:
    """A button for each captive whom a company holds."""
    for captive in game.of(Captive, company):
        yield offer(f"Captive: {captive.name}", show, captive.id).but(audience=_audience(captive)).repeatable()


def matters(game: Game, company: Company) -> Iterator[Matter]:
    """A captive can be kept for good, so nothing happens by default. A lieutenant hands them in at a settlement."""
    for captive in game.of(Captive, company.id) if company.battle is None else ():
        button = offer(f"Captive: {captive.name}", show, captive.id).repeatable()
        yield Matter(
            key=f"captive:{captive.id}",
            company=company.id,
            urgency=Urgency.OPEN,
            text=f"{bold(captive.name)} is held captive, and is worth {game.money(captive.price)}.",
            choices=[button],
            advice=_handing_in(game, company, captive),
            audience=_audience(captive),
        )


def _handing_in(game: Game, company: Company, captive: Captive) -> Choice | None:
    if company.settlement is None or company.quarters:
        return None
    return offer(
        f"Hand in {captive.name} ({game.money(captive.price)})", release, captive.id, "handed in", captive.price
    )


@action("captive.show")
def show(game: Game, captive: int) -> Report:
    held, company = _held(game, captive)
    price = game.money(held.price)
    return view(
        f"{held.name}, a captive of {company.name}",
        f"{held.role}, taken in battle as the enemy's {'leader' if held.leader else 'hero'}.",
        f"{bold('Hand in')} at any settlement, for a bounty of {price}. They trouble nobody again.",
        f"{bold('Ransom')} anywhere, for {price}. They go back to their own side.",
        f"{bold('Free')} them for nothing, or keep them as long as you like.",
        choices=[
            _handing_in(game, company, held),
            offer(f"Ransom ({price})", release, held.id, "ransomed", held.price),
            offer("Free", release, held.id, "freed"),
            offer("Set the price…", set_price, held.id, ANSWER) if game.gm else None,
        ],
    )


@action("captive.price", Access.GM)
def set_price(game: Game, captive: int, amount: str) -> Report:
    held, _ = _held(game, captive)
    held = game.put(held.but(price=fields.number("A price", 0, limits.MONEY).read(amount)))
    return report(
        f"{held.name} is worth {game.money(held.price)}",
        "That is the ransom, and the bounty too.",
        choices=[offer(f"Captive: {held.name}", show, held.id).repeatable()],
        audience=_audience(held),
    )


@action("captive.release")
def release(game: Game, captive: int, how: Release, quoted: int = 0) -> Report:
    """Part with a captive. If a GM has changed the price since it was `quoted`, show the new one instead."""
    held, company = _held(game, captive)
    require_no_battle(game, company, "parting with a captive")
    paid = 0 if how == "freed" else held.price
    if paid != quoted:
        return show(game, captive)
    where = f" at {require_settlement(game, company, 'handing in a captive').name}" if how == "handed in" else ""
    game.drop(held)
    game.book(company.id, paid, f"A captive is {how}", kind=LedgerKind.INCOME)
    text = f"{bold(held.name)} is {how}{where}" + (f", for {game.money(paid)}." if paid else ".")
    game.tell(RELEASED, company.id, text, Weight.DEED, audience=_audience(held))
    treasury = treasury_line(game, company.id) if paid else None
    sequel = announce(game, CaptiveReleased(held, how))
    return report(f"{held.name} is {how}", text, *sequel, treasury, audience=_audience(held))
