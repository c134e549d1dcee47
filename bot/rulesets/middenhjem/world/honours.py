"""A company's banner, hall and song. Each counts for as long as the company holds the rank that brings it."""

from collections.abc import Iterator
from typing import get_args

from bot.actions import maps, spending
from bot.actions.access import require_captain
from bot.rules.action import ANSWER, action
from bot.rules.events import Weight
from bot.rules.game import Game
from bot.rules.matters import Matter, Urgency
from bot.rules.names import find
from bot.rules.pictures import Arms, Colour, Device
from bot.rules.report import MENU, Choice, Option, Refusal, Report, Term, Tone, offer, report, view
from bot.rules.text import bold, command, sentence
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.questions import HiringModifier, Livery, RecoveryModifier, SigningDiscount, WhatIsFlown
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.roster.recruiting import Recruiting
from bot.rulesets.middenhjem.veterans.tables import rotated
from bot.rulesets.middenhjem.whereabouts import company_of
from bot.rulesets.middenhjem.world.honour_tables import Honours
from bot.rulesets.middenhjem.world.notice_rows import filled
from bot.rulesets.middenhjem.world.renown import rank_of

HONOUR = "honour"
"""The kind of the event that tells of a new banner or hall."""

COLOURS: tuple[Colour, ...] = get_args(Colour)
DEVICES: tuple[Device, ...] = get_args(Device)


def _may_fly(game: Game, company: Company) -> bool:
    return rank_of(game, company) >= game.rules(Honours).banner.rank


def _may_build(game: Game, company: Company) -> bool:
    return rank_of(game, company) >= game.rules(Honours).hall.rank


def _is_sung(game: Game, company: Company) -> bool:
    return rank_of(game, company) >= game.rules(Honours).song.rank


def arms_of(game: Game, company: Company) -> Arms | None:
    """The colour and the device of a company's banner, if it flies one."""
    return company.arms if company.arms and _may_fly(game, company) else None


def hall_of(game: Game, company: Company) -> Settlement | None:
    place = game.all(Settlement).get(company.hall or 0)
    return place if place and not place.removed and _may_build(game, company) else None


def _is_home(game: Game, company: Company, settlement: int | None) -> bool:
    return settlement == company.hall and hall_of(game, company) is not None


def what_is_flown(game: Game, question: WhatIsFlown) -> Iterator[Livery]:
    yield Livery(arms_of(game, question.company), hall_of(game, question.company))


def recovery_modifier(game: Game, question: RecoveryModifier) -> Iterator[Term]:
    if _is_home(game, question.company, question.settlement):
        yield "Hall", game.rules(Honours).hall.healing


def signing_discount(game: Game, question: SigningDiscount) -> Iterator[int]:
    if _is_home(game, question.company, question.company.settlement):
        yield game.rules(Honours).hall.signing


def hiring_modifier(game: Game, question: HiringModifier) -> Iterator[Term]:
    if _is_sung(game, question.company):
        yield "Sung of", game.rules(Honours).song.hiring


def describe(game: Game, company: Company) -> Iterator[str]:
    if arms := arms_of(game, company):
        yield f"{arms.emoji} Its banner is {arms}."
    if hall := hall_of(game, company):
        yield f"Its hall is at {bold(hall.name)}."
    if _is_sung(game, company) and (serving := game.serving(company.id, Merc)):
        verse = rotated(game.rules(Honours).song.verses, company.id)[0]
        hero = max(serving, key=lambda merc: merc.career.battles)
        yield f"The skalds sing: “{filled(verse, merc=hero.name, company=company.name)}”"


def buttons(game: Game, company: Company) -> Iterator[Choice]:
    """For the company's card, to change what has been chosen."""
    if arms_of(game, company):
        yield offer("Banner…", choose_colour, company.id).repeatable()
    if hall_of(game, company) and len(game.settlements()) > 1:
        yield offer("Move the hall…", choose_site, company.id).repeatable()


def matters(game: Game, company: Company) -> Iterator[Matter]:
    """A lieutenant picks arms that no other company has, and builds in the largest settlement."""
    if _may_fly(game, company) and not company.arms:
        choice = offer("Choose a banner…", choose_colour, company.id).repeatable()
        arms = _unused_arms(game, company)
        yield Matter(
            key="banner",
            company=company.id,
            urgency=Urgency.DUE,
            text="the banner is sewn, and waits for a colour and a device.",
            choices=[choice],
            advice=offer(f"Fly {arms}", fly, company.id, arms.colour, arms.device),
            deciders=[company.captain],
        )
    if _may_build(game, company) and not hall_of(game, company) and (sites := _sites(game, company)):
        yield Matter(
            key="hall",
            company=company.id,
            urgency=Urgency.DUE,
            text="the timber for the hall is cut, and the carpenters would like to know where.",
            choices=[offer("Choose a settlement…", choose_site, company.id).repeatable()],
            advice=offer(f"Build at {sites[0].name}", build, company.id, sites[0].id),
            deciders=[company.captain],
        )


def _flown_by_others(game: Game, company: Company) -> list[Arms]:
    return [other.arms for other in game.companies(Company) if other.arms and other.id != company.id]


def _unused_arms(game: Game, company: Company) -> Arms:
    flown, turn = _flown_by_others(game, company), company.id % len(DEVICES)
    colour = min(COLOURS, key=lambda one: sum(arms.colour == one for arms in flown))
    devices = (*DEVICES[turn:], *DEVICES[:turn])
    return Arms(colour=colour, device=min(devices, key=lambda one: flown.count(Arms(colour=colour, device=one))))


def _entitled(game: Game, company: int, rank: int, what: str) -> Company:
    own = company_of(game, company)
    require_captain(game, own)
    if rank_of(game, own) < rank:
        raise Refusal(f"{what} takes rank {rank}, which {bold(own.name)} lacks. See {command('table')} Renown.")
    return own


@action("honours.choose_colour")
def choose_colour(game: Game, company: int) -> Report:
    own = _entitled(game, company, game.rules(Honours).banner.rank, "A banner")
    options = [Option(label=sentence(colour), value=colour) for colour in COLOURS]
    return view(
        f"A banner for {own.name}",
        f"It is now {own.arms}." if own.arms else None,
        "Pick the colour of the cloth, and then the device. It costs nothing, and can be changed.",
        choices=[offer("Which colour?", choose_device, own.id, ANSWER).menu(options).repeatable()],
    )


@action("honours.choose_device")
def choose_device(game: Game, company: int, colour: Colour) -> Report:
    own = _entitled(game, company, game.rules(Honours).banner.rank, "A banner")
    taken = {arms.device for arms in _flown_by_others(game, own) if arms.colour == colour}
    options = [
        Option(label=sentence(device), value=device, description="Another company flies this" * (device in taken))
        for device in DEVICES
    ]
    return view(
        f"A banner for {own.name}",
        f"The cloth is {bold(colour)}. What goes on it?",
        choices=[offer("Which device?", fly, own.id, colour, ANSWER).menu(options)],
    )


@action("honours.fly")
def fly(game: Game, company: int, colour: Colour, device: Device) -> Report:
    own = _entitled(game, company, game.rules(Honours).banner.rank, "A banner")
    if (arms := Arms(colour=colour, device=device)) == own.arms:
        raise Refusal(f"The banner of {bold(own.name)} is {arms} already.")
    game.put(own.but(arms=arms))
    game.tell(HONOUR, own.id, f"a new banner goes up: {arms}.", Weight.DEED)
    return report(
        f"A banner for {own.name}",
        f"{arms.emoji} It is {bold(arms)}. Most people guess the {device} at the second try.",
        tone=Tone.GOOD,
        choices=[offer("Map", maps.show).repeatable()],
    )


def _sites(game: Game, company: Company) -> list[Settlement]:
    """Where a hall could be built, the largest settlement first."""
    sizes = game.rules(Recruiting).sizes
    return sorted((one for one in game.settlements(Settlement) if one.id != company.hall), key=lambda s: -sizes[s.size])


@action("honours.choose_site")
def choose_site(game: Game, company: int) -> Report:
    """Offer the company's own settlement, and then the largest."""
    rules = game.rules(Honours).hall
    own = _entitled(game, company, rules.rank, "A hall")
    sites = sorted(_sites(game, own), key=lambda place: place.id != own.settlement)[:MENU]
    options = [Option(label=place.name, value=str(place.id), description=place.size) for place in sites]
    hall = hall_of(game, own)
    return view(
        f"A hall for {own.name}",
        f"The rank brings {rules}.",
        f"It stands at {bold(hall.name)}." if hall else "The first is paid for.",
        f"To move it costs {bold(coins(rules.moving))}.",
        choices=[offer("Where?", build, own.id, ANSWER).menu(options)] if options else (),
    )


@action("honours.build")
def build(game: Game, company: int, settlement: int, confirmed: bool = False) -> Report:
    rules = game.rules(Honours).hall
    own, place = _entitled(game, company, rules.rank, "A hall"), find(settlement, game.settlements(), "settlement")
    if (old := hall_of(game, own)) and old.id == place.id:
        raise Refusal(f"The hall of {bold(own.name)} is at {place.name} already.")

    def put_up() -> None:
        game.put(own.but(hall=place.id))
        game.book(own.id, -rules.moving if old else 0, f"The hall moves to {place.name}")

    if old and not confirmed:
        yes = offer(f"Pay {coins(rules.moving)}", build, own.id, place.id, confirmed=True)
        return spending.quote(game, own.id, put_up, f"Move the hall from {old.name} to {place.name}?", yes)
    put_up()
    game.tell(HONOUR, own.id, f"a hall goes up at {bold(place.name)}.", Weight.DEED)
    return report(
        f"A hall for {own.name}, at {place.name}",
        "It has a long fire, a door that shuts, and a roof that leaks in only one place.",
        f"The company now has {rules}.",
        tone=Tone.GOOD,
        choices=[offer("Map", maps.show).repeatable()],
    )
