"""Wagons, draft horses, mules and mounts."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import floor, isfinite
from typing import Self

from pydantic import Field, model_validator

from bot.actions.ledger import treasury_line
from bot.rules.action import action
from bot.rules.digest import Digest
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.names import Suggestion, match, pick
from bot.rules.records import Owned
from bot.rules.report import Refusal, Report, Tone, part, report, view
from bot.rules.tables import Chapter, Factor, Price, Table
from bot.rules.text import bold, command, counted, dotted, listed
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.whereabouts import company_of, does, require_free, require_settlement

WAGON, HORSE, MULE, MOUNT = "Wagon", "Draft Horse", "Pack Mule", "Riding Mount"
PAIR, SINGLE = "Wagon, 2 Draft Horses", "Wagon, 1 Draft Horse"
MOST_ITEMS = 10_000
KILOS = 1_000  # to the ton

_SHORT_NAMES = {"horse": HORSE, "mule": MULE, "mount": MOUNT}


class BaggageRules(Chapter):
    file = "baggage"

    wagon_tons: Factor
    wagon_seats: int = Field(ge=0, le=100)
    mule_tons: Factor
    refund: Factor
    prices: dict[str, Price]
    rents: dict[str, Price]

    @model_validator(mode="after")
    def _has_the_items(self) -> Self:
        if self.prices.keys() != {WAGON, HORSE, MULE, MOUNT} or self.rents.keys() != {PAIR, SINGLE}:
            raise ValueError("prices and rents can change, but items cannot be added or removed")
        return self

    def tables(self) -> Iterable[Table]:
        uses = {
            WAGON: f"{float(self.wagon_tons):g} tons and {self.wagon_seats} riders; needs a driver and a horse or two",
            MULE: f"{float(self.mule_tons):g} tons",
            MOUNT: "carries one foot soldier",
        }
        yield Table(
            "Baggage",
            [
                *(dotted(f"{bold(item)} {coins(price)}", uses.get(item)) for item, price in self.prices.items()),
                f"Releasing one refunds {self.refund} of its price.",
                part(*(f"{bold(item)} {coins(rent)}" for item, rent in self.rents.items()), heading="Rent a deluke"),
            ],
        )


class Baggage(Owned):
    """The id is the company's."""

    kind = "baggage"

    items: dict[str, int] = Field(default_factory=dict)  # bought ones by their name, rented ones by theirs
    kilos: int = 0

    def count(self, *items: str) -> int:
        return sum(self.items.get(item, 0) for item in items)

    def plus(self, item: str, count: int) -> Self:
        items = {**self.items, item: self.count(item) + count}
        return self.but(items={name: held for name, held in items.items() if held})

    @property
    def wagons(self) -> int:
        return self.count(WAGON, PAIR, SINGLE)

    @property
    def tons(self) -> Fraction:
        return Fraction(self.kilos, KILOS)

    def capacity(self, rules: BaggageRules) -> Fraction:
        return self.wagons * rules.wagon_tons + self.count(MULE) * rules.mule_tons

    def rent(self, rules: BaggageRules) -> int:
        return sum(self.count(item) * rent for item, rent in rules.rents.items())


def baggage_of(game: Game, company_id: int) -> Baggage:
    return game.all(Baggage).get(company_id) or Baggage(id=company_id, company=company_id)


def rent_of(game: Game, company_id: int) -> int:
    """For a deluke."""
    return baggage_of(game, company_id).rent(game.rules(BaggageRules))


def spare_mounts(game: Game, company_id: int) -> int:
    riders = sum(merc.mounted for merc in game.serving(company_id, Merc))
    return max(0, baggage_of(game, company_id).count(MOUNT) - riders)


def hindrance(game: Game, company: Company) -> str | None:
    """What keeps the baggage from moving."""
    train = baggage_of(game, company.id)
    if train.count(HORSE) < train.count(WAGON):
        return f"Each wagon needs a draft horse. Use {command('baggage buy')} or {command('baggage release')}."
    if train.count(WAGON):
        mercs = game.serving(company.id, Merc)
        drivers = sum(merc.able for merc in mercs) + len(set(company.players) - {merc.player for merc in mercs})
        if drivers < train.count(WAGON):
            return f"Each wagon needs a driver, and there are {counted(train.count(WAGON), 'wagon')} for {drivers}."
    if train.tons > (capacity := train.capacity(game.rules(BaggageRules))):
        return (
            f"The load is {float(train.tons):g} tons, and the wagons and mules carry {float(capacity):g}. "
            f"Use {command('baggage load')}, {command('baggage buy')} or {command('baggage rent')}."
        )
    return None


def for_sale(game: Game) -> Iterator[Suggestion]:
    return (Suggestion(item, coins(price)) for item, price in game.rules(BaggageRules).prices.items())


def for_rent(game: Game) -> Iterator[Suggestion]:
    return (Suggestion(item, f"{coins(rent)} a deluke") for item, rent in game.rules(BaggageRules).rents.items())


def held(game: Game) -> Iterator[Suggestion]:
    company = game.current_company()
    items = baggage_of(game, company.id).items if company else {}
    return (Suggestion(item, f"{count} held") for item, count in items.items())


def _item(typed: str, items: Iterable[str]) -> str:
    short = match(typed, _SHORT_NAMES)
    return pick(_SHORT_NAMES[short] if short else typed, list(items), "item")


def _summary(game: Game, company: Company) -> Iterator[str]:
    rules, train = game.rules(BaggageRules), baggage_of(game, company.id)
    for item, count in train.items.items():
        rent = item in rules.rents and f"rented at {coins(rules.rents[item] * count)} a deluke"
        yield dotted(f"{count:,} × {bold(item)}", rent, item == MOUNT and f"{spare_mounts(game, company.id)} spare")
    yield dotted(
        f"Load {float(train.tons):g} of {float(train.capacity(rules)):g} tons",
        train.wagons and counted(train.wagons * rules.wagon_seats, "seat"),
    )
    if problem := hindrance(game, company):
        yield f"⚠️ {problem}"


@action("baggage.show")
def show(game: Game) -> Report:
    company = company_of(game)
    return view(f"{company.name}: baggage", *_summary(game, company), f"Prices are in {command('table')} Baggage.")


@action("baggage.buy")
def buy(game: Game, item: str, count: int = 1, company: int | None = None) -> Report:
    own, prices = company_of(game, company), game.rules(BaggageRules).prices
    require_settlement(game, own, "buying")
    name = _item(item, prices)
    cost = prices[name] * within(count, 1, MOST_ITEMS, "The count")
    game.book(own.id, -cost, f"Bought {counted(count, name.lower())}")
    game.put(baggage_of(game, own.id).plus(name, count))
    return report(
        f"{does(own, 'buy')} {counted(count, name.lower())}",
        f"Paid {bold(coins(cost))} · {treasury_line(game, own.id)}",
        *_summary(game, own),
        f"{command('baggage mount')} gives a mount its rider." if name == MOUNT else None,
        tone=Tone.GOOD,
    )


@action("baggage.rent")
def rent(game: Game, item: str, company_id: int | None = None) -> Report:
    company, rents = company_of(game, company_id), game.rules(BaggageRules).rents
    require_settlement(game, company, "renting")
    if match(item, [WAGON]):
        raise Refusal(f"Say which wagon: {listed(map(bold, rents), 'or')}.")
    name = _item(item, rents)
    if company.treasury < rents[name]:
        raise Refusal(f"The rent is {coins(rents[name])} a deluke, and the treasury holds {coins(company.treasury)}.")
    game.put(baggage_of(game, company.id).plus(name, 1))
    return report(
        f"{does(company, 'rent')} a wagon",
        "It comes with horses and a driver, and is paid for as each deluke ends.",
        *_summary(game, company),
        tone=Tone.GOOD,
    )


@action("baggage.release")
def release(game: Game, item: str, company_id: int | None = None) -> Report:
    company, rules = company_of(game, company_id), game.rules(BaggageRules)
    require_free(game, company, "trading")
    train, name = baggage_of(game, company.id), _item(item, [*rules.prices, *rules.rents])
    if name == WAGON and not train.count(WAGON):
        name = next((rented for rented in rules.rents if train.count(rented)), name)
    if not train.count(name):
        raise Refusal(f"There is no {name} in the baggage. {command('baggage show')} lists what there is.")
    if name == MOUNT and not spare_mounts(game, company.id):
        raise Refusal(f"Every mount has a rider. Use {command('baggage mount')} on one to dismount them.")
    refund = floor(rules.prices.get(name, 0) * rules.refund)
    game.book(company.id, refund, f"Sold a {name.lower()}")
    game.put(train.plus(name, -1))
    return report(
        f"{does(company, 'release')} a {WAGON.lower() if name in rules.rents else name.lower()}",
        f"Refunded {bold(coins(refund))} · {treasury_line(game, company.id)}" if refund else None,
        *_summary(game, company),
    )


@action("baggage.load")
def load(game: Game, tons: float) -> Report:
    company = company_of(game)
    if not isfinite(tons) or not 0 <= tons <= MOST_ITEMS:
        raise Refusal(f"A load is from 0 to {MOST_ITEMS:,} tons.")
    train = game.put(baggage_of(game, company.id).but(kilos=round(tons * KILOS)))
    return report(f"{does(company, 'load')} {float(train.tons):g} tons", *_summary(game, company))


def charge_rents(game: Game, company: Company, digest: Digest) -> None:
    """As a deluke ends. A wagon that cannot be paid for goes back."""
    train, due = baggage_of(game, company.id), 0
    for item, price in game.rules(BaggageRules).rents.items():
        kept = min(train.count(item), (company.treasury - due) // price) if price else train.count(item)
        due += kept * price
        if returned := train.count(item) - kept:
            train = game.put(train.plus(item, -returned))
            digest.news(company, f"the rent went unpaid, and {counted(returned, 'wagon')} went back.")
    game.book(company.id, -due, "Wagon rent")
    digest.tally(company, "wagon rent", due, money=True)
