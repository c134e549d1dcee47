"""Wagons, draft horses, mules and mounts."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import partial
from math import floor, isfinite
from typing import NamedTuple, Self

from pydantic import Field, model_validator

from bot.actions import spending
from bot.actions.ledger import treasury_line
from bot.rules.action import ANSWER, Box, action
from bot.rules.digest import Digest
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.names import Suggestion, match, pick
from bot.rules.records import Owned
from bot.rules.report import Choice, Option, Refusal, Report, Tone, offer, part, report, view
from bot.rules.tables import Chapter, Factor, Price, Table
from bot.rules.text import bold, command, counted, dotted, listed, quoted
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

    def resale(self, item: str) -> int:
        """What selling an item brings. Giving back a rented wagon brings nothing."""
        return floor(self.prices.get(item, 0) * self.refund)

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
                f"Selling one brings {self.refund} of its price.",
                part(*(f"{bold(item)} {coins(rent)}" for item, rent in self.rents.items()), heading="Rent a deluke"),
            ],
        )


class Baggage(Owned):
    """A company's wagons, animals and load. Its id is the company's."""

    kind = "baggage"

    items: dict[str, int] = Field(default_factory=dict)  # how many of each, by its name in `prices` or `rents`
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
    """What a company's rented wagons cost a deluke."""
    return baggage_of(game, company_id).rent(game.rules(BaggageRules))


def spare_mounts(game: Game, company_id: int) -> int:
    riders = sum(merc.mounted for merc in game.serving(company_id, Merc))
    return max(0, baggage_of(game, company_id).count(MOUNT) - riders)


class Fault(NamedTuple):
    """Why the baggage cannot move, and the buttons that would mend it."""

    text: str
    remedies: list[Choice]


def fault_of(game: Game, company: Company) -> Fault | None:
    train = baggage_of(game, company.id)
    if not train.kilos and not train.count(WAGON):
        return None
    rules, wagons = game.rules(BaggageRules), train.count(WAGON)
    selling = offer(f"Sell a wagon for {coins(rules.resale(WAGON))}", release, WAGON, company.id)
    if (horses := train.count(HORSE)) < wagons:
        text = f"Each wagon needs a draft horse, and there {'is' if horses == 1 else 'are'} {horses} for {wagons}."
        return Fault(text, [*buying_button(game, company, HORSE), selling])
    mercs = game.serving(company.id, Merc)
    drivers = sum(merc.able for merc in mercs) + len(set(company.players) - {merc.player for merc in mercs})
    if drivers < wagons:
        return Fault(f"Each wagon needs a driver, and there are {counted(wagons, 'wagon')} for {drivers}.", [selling])
    if train.tons > (capacity := train.capacity(rules)):
        text = f"The load is {float(train.tons):g} tons, and the wagons and mules carry {float(capacity):g}."
        kept = floor(capacity * KILOS) / KILOS
        unloading = offer(f"Leave {float(train.tons) - kept:g} tons behind", load, kept, company.id)
        return Fault(text, [*renting_button(game, company), *buying_button(game, company, MULE), unloading])
    return None


def hindrance(game: Game, company: Company) -> str | None:
    """Say why the baggage cannot move, if it cannot."""
    fault = fault_of(game, company)
    return fault.text if fault else None


def buying_button(game: Game, company: Company, item: str) -> list[Choice]:
    """The button that buys one of an item, or none if the company could not buy it here."""
    price = game.rules(BaggageRules).prices[item]
    button = offer(f"Buy a {item.lower()} for {coins(price)}", buy, item, company=company.id, priced=True)
    return [button] if company.settlement and price <= company.treasury else []


def renting_button(game: Game, company: Company) -> list[Choice]:
    """The button that rents a wagon with two horses, or none if the company could not rent it here."""
    price = game.rules(BaggageRules).rents[PAIR]
    button = offer(f"Rent a wagon ({coins(price)} a deluke)", rent, PAIR, company.id)
    return [button] if company.settlement and price <= company.treasury else []


def return_buttons(game: Game, company: Company) -> list[Choice]:
    """A button to give back each kind of wagon that the company rents."""
    rented = [item for item in (PAIR, SINGLE) if baggage_of(game, company.id).count(item)]
    labels = ("Give the wagon back",) if len(rented) == 1 else (f"Give back: {item}" for item in rented)
    return [offer(label, release, item, company.id) for label, item in zip(labels, rented, strict=True)]


def selling_menu(game: Game, company: Company) -> Choice | None:
    """The menu of what the company owns and could sell. A mount with a rider is left out."""
    rules, train = game.rules(BaggageRules), baggage_of(game, company.id)
    options = [
        Option(label=item, value=item, description=f"brings {coins(rules.resale(item))}")
        for item in rules.prices
        if (spare_mounts(game, company.id) if item == MOUNT else train.count(item))
    ]
    return offer("Sell one…", release, ANSWER, company.id).menu(options) if options else None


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


def _remedies(game: Game, company: Company) -> list[Choice]:
    fault = fault_of(game, game.get(Company, company.id))
    return fault.remedies if fault else []


def _shops(game: Game, company: Company) -> Iterator[Choice]:
    """The menus of what the company could buy and rent where it stands."""
    rules = game.rules(BaggageRules)
    for choice, prices, period in (
        (offer("Buy one…", buy, ANSWER, company=company.id, priced=True), rules.prices, ""),
        (offer("Rent a wagon…", rent, ANSWER, company.id), rules.rents, " a deluke"),
    ):
        within_reach = {item: price for item, price in prices.items() if price <= company.treasury}
        options = [Option(label=item, value=item, description=coins(n) + period) for item, n in within_reach.items()]
        if options and company.settlement:
            yield choice.menu(options)


@action("baggage.show")
def show(game: Game, company: int | None = None) -> Report:
    own = company_of(game, company)
    trade = [
        *_remedies(game, own),
        *return_buttons(game, own),
        offer("Set the load…", load_typed, ANSWER, own.id).repeatable(),
        *_shops(game, own),
        selling_menu(game, own),
    ]
    return view(
        f"{own.name}: baggage",
        *_summary(game, own),
        treasury_line(game, own.id),
        None if own.settlement else "Buying and renting need a settlement.",
        choices=trade if own.battle is None and not own.quarters else (),
    )


@action("baggage.buy")
def buy(
    game: Game, item: str, count: int = 1, company: int | None = None, priced: bool = False, confirmed: bool = False
) -> Report:
    """Buy wagons or animals. This quotes the price first, unless a button has stated it and so it is `priced`."""
    own, prices = company_of(game, company), game.rules(BaggageRules).prices
    require_settlement(game, own, "buying")
    name = _item(item, prices)
    cost = prices[name] * within(count, 1, MOST_ITEMS, "The count")
    payment = partial(game.book, own.id, -cost, f"Bought {counted(count, name.lower())}")
    ask = spending.ask_if_short if priced else spending.quote
    yes = offer(f"Pay {coins(cost)}", buy, name, count, own.id, confirmed=True)
    if not confirmed and (question := ask(game, own.id, payment, f"Buy {counted(count, name.lower())}?", yes)):
        return question
    payment()
    game.put(baggage_of(game, own.id).plus(name, count))
    return report(
        f"{does(own, 'buy')} {counted(count, name.lower())}",
        f"Paid {bold(coins(cost))} · {treasury_line(game, own.id)}",
        *_summary(game, own),
        "A foot soldier's card now has a button to mount up." if name == MOUNT else None,
        tone=Tone.GOOD,
        choices=_remedies(game, own),
    )


@action("baggage.rent")
def rent(game: Game, item: str, company_id: int | None = None, confirmed: bool = False) -> Report:
    company, rents = company_of(game, company_id), game.rules(BaggageRules).rents
    require_settlement(game, company, "renting")
    if match(item, [WAGON]):
        raise Refusal(f"Say which wagon: {listed(map(bold, rents), 'or')}.")
    name = _item(item, rents)
    if company.treasury < rents[name]:
        raise Refusal(f"The rent is {coins(rents[name])} a deluke, and the treasury holds {coins(company.treasury)}.")
    renting = partial(game.put, baggage_of(game, company.id).plus(name, 1))
    yes, terms = offer("Rent it", rent, name, company.id, confirmed=True), f"It costs {coins(rents[name])} a deluke."
    if not confirmed and (question := spending.ask_if_short(game, company.id, renting, "Rent a wagon?", yes, terms)):
        return question
    renting()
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
    refund = rules.resale(name)
    game.book(company.id, refund, f"Sold a {name.lower()}")
    game.put(train.plus(name, -1))
    return report(
        f"{does(company, 'release')} a {WAGON.lower() if name in rules.rents else name.lower()}",
        f"Refunded {bold(coins(refund))} · {treasury_line(game, company.id)}" if refund else None,
        *_summary(game, company),
        choices=_remedies(game, company),
    )


@action("baggage.load")
def load(game: Game, tons: float, company_id: int | None = None) -> Report:
    company = company_of(game, company_id)
    if not isfinite(tons) or not 0 <= tons <= MOST_ITEMS:
        raise Refusal(f"A load is from 0 to {MOST_ITEMS:,} tons.")
    train = game.put(baggage_of(game, company.id).but(kilos=round(tons * KILOS)))
    title = f"{does(company, 'load')} {float(train.tons):g} tons"
    return report(title, *_summary(game, company), choices=_remedies(game, company))


@action("baggage.load_typed", form=[Box("tons", "The whole load, in tons")])
def load_typed(game: Game, tons: str, company_id: int) -> Report:
    try:
        amount = float(tons)
    except ValueError:
        raise Refusal(f"{quoted(tons)} is not a load. Give the tons as a number, such as 2 or 0.5.") from None
    return load(game, amount, company_id)


def charge_rents(game: Game, company: Company, digest: Digest) -> None:
    """Charge the rent as a deluke ends. A wagon that cannot be paid for goes back."""
    train, due = baggage_of(game, company.id), 0
    for item, price in game.rules(BaggageRules).rents.items():
        kept = min(train.count(item), (company.treasury - due) // price) if price else train.count(item)
        due += kept * price
        if returned := train.count(item) - kept:
            train = game.put(train.plus(item, -returned))
            digest.news(company, f"the rent went unpaid, and {counted(returned, 'wagon')} went back.")
    game.book(company.id, -due, "Wagon rent")
    digest.tally(company, "wagon rent", due, money=True)
