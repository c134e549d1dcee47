"""Visiting the Alehouse, rolling on the Hiring Table, and signing a mercenary."""

from collections.abc import Iterable, Iterator
from typing import Literal

from pydantic import Field

from bot.actions import companies
from bot.actions.access import find_company, find_settlement
from bot.actions.ledger import treasury_line
from bot.rules.action import Access, action
from bot.rules.events import Weight
from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.records import Name, Note
from bot.rules.report import Choice, Line, Refusal, Report, Roll, Term, Tone, offer, part, report, view
from bot.rules.tables import Chapter, DiceTable, Modifier, Table
from bot.rules.text import bold, command, dotted, figure, indefinite, listed, sentence, signed
from bot.rulesets.whq import fees
from bot.rulesets.whq.enlisting import draw_name, enlist
from bot.rulesets.whq.hiring.characteristics import distinguish
from bot.rulesets.whq.party import followers, own_warrior, place_of, require_settlement, warriors
from bot.rulesets.whq.profiles import Profiles, profile_of, read_role, stat_lines, unknown_types
from bot.rulesets.whq.records import Ban, Offer, Party, Settlement, Visit, Warrior
from bot.rulesets.whq.rolls import SIDES, consult, dice_of
from bot.rulesets.whq.settings import Settings
from bot.rulesets.whq.warriors import mercenaries, own_modifiers, persona
from bot.rulesets.whq.world import World, in_gold

Answer = Literal["refusal", "surcharge", "agreement", "discount"]

_LINGERING = "If you stay for a drink afterwards, roll on the game's Alehouse Events table."
_TOMORROW = f"You can try again tomorrow. {command('whq day')} passes the day."


class Crowd(Frozen):
    types: tuple[Name, ...]
    text: Note


class Hiring(Chapter):
    file = "hiring"

    haggle_step: int = Field(ge=0, le=10**6)
    laid_off: Modifier
    alehouse: DiceTable[Crowd]
    table: DiceTable[Answer]

    def tables(self) -> Iterable[Table]:
        yield Table(
            "Alehouse",
            [
                f"{dice_of(self.alehouse)} plus the modifier for the settlement's size, once a day for each Warrior.",
                *(f"{row.span}: {bold(listed(row.gives.types) or 'nobody')}" for row in self.alehouse.rows),
                _LINGERING,
            ],
        )
        haggle = f"1D{SIDES}×{self.haggle_step} gold"
        effects = {
            "refusal": "and that type will never work for you in this settlement",
            "surcharge": f"{haggle} on top of the price",
            "agreement": "at the price",
            "discount": f"{haggle} off the price",
        }
        yield Table(
            "Hiring Table",
            [
                f"{dice_of(self.table)}. The price is the profile's Gold, multiplied for the settlement's size.",
                *(f"{row.span}: {bold(row.gives)}, {effects[row.gives]}" for row in self.table.rows),
                f"A type that the party has laid off here is at {signed(self.laid_off)} until it leaves. "
                "Character and a Charisma Potion count too.",
            ],
        )

    def problems(self, game: Game) -> Iterable[str]:
        return unknown_types(game, (role for row in self.alehouse.rows for role in row.gives.types), "alehouse")


def obstacle(game: Game, warrior: Warrior, place: Settlement) -> str | None:
    """The reason why a Warrior cannot hire here, if there is one."""
    who = persona(game, warrior.id)
    if not who.may_hire:
        return f"No {who.calling} hires mercenaries: it would mean sharing the fighting."
    if place.closed:
        return (
            f"All {bold(place.name)} has heard how the party left a mercenary on the road, and nobody here will "
            f"work for it. A GM can lift that with {command('whq pardon')}."
        )
    if len(followers(game, warrior.id)) >= who.most_mercs:
        return (
            f"{bold(warrior.name)} is {indefinite(who.title)}, and may have no more than "
            f"{mercenaries(who.most_mercs)}. "
            f"Record a new title with {command('sheet set')}, or make room with {command('merc dismiss')}."
        )
    return None


def require_hiring(game: Game, warrior: Warrior) -> Settlement:
    place = require_settlement(game, warrior)
    if reason := obstacle(game, warrior, place):
        raise Refusal(reason)
    return place


def banned(game: Game, warrior: Warrior) -> list[str]:
    return [ban.role for ban in game.of(Ban, warrior.id) if ban.settlement == warrior.settlement]


def list_price(game: Game, role: str, place: Settlement) -> int:
    return profile_of(game, role).gold * game.rules(World).sizes[place.size].price


def _plurals(game: Game, roles: Iterable[str]) -> str:
    return listed(profile_of(game, role).plural for role in roles)


def _visit(game: Game, warrior: Warrior, place: Settlement, role: str | None = None) -> tuple[Visit, list[Line]]:
    crowd, roll = consult(
        game,
        game.rules(Hiring).alehouse,
        "Alehouse",
        (place.size, game.rules(World).sizes[place.size].alehouse),
        says=lambda crowd: _plurals(game, crowd.types) or "nobody",
        hoping=lambda crowd: role in crowd.types if role else bool(crowd.types),
    )
    return game.new(Visit, company=warrior.id, types=crowd.types), [roll, crowd.text]


def _approaches(game: Game, warrior: Warrior, visit: Visit, besides: str = "") -> list[Choice]:
    """A button to ask each type that is here today, if the purse holds its usual price."""
    shut, place = {*banned(game, warrior), besides}, require_settlement(game, warrior)
    return [
        offer(f"Ask {indefinite(role)}", ask, warrior.id, visit.id, role)
        for role in visit.types
        if role not in shut and list_price(game, role, place) <= warrior.treasury
    ]


def buttons(game: Game, warrior: Warrior) -> list[Choice]:
    """The buttons for what a Warrior can do about hiring now, and can pay for."""
    place = place_of(game)
    if not place or warrior.thrown_out or obstacle(game, warrior, place):
        return []
    signings = [button for made in game.of(Offer, warrior.id) if (button := signing_button(game, made))]
    if not (visits := game.of(Visit, warrior.id)):
        cheapest = min(list_price(game, role, place) for role in game.rules(Profiles).types)
        return (
            [*signings, offer("Visit the Alehouse", alehouse, warrior.id)] if cheapest <= warrior.treasury else signings
        )
    asked = _standing_offers(game, warrior)
    unasked = tuple(role for role in visits[0].types if role not in asked)
    return [*signings, *_approaches(game, warrior, visits[0].but(types=unasked))]


def _prices(game: Game, warrior: Warrior, visit: Visit, place: Settlement) -> Iterator[str]:
    shut, standing = banned(game, warrior), _standing_offers(game, warrior)
    for role in visit.types:
        if role in shut:
            yield f"{bold(role)} will not work for you"
        elif role in standing:
            yield f"{bold(role)} {standing[role].name} asks {in_gold(standing[role].price)}"
        else:
            price = list_price(game, role, place)
            yield dotted(f"{bold(role)} about {in_gold(price)}", price > warrior.treasury and "more than you have")


def _standing_offers(game: Game, warrior: Warrior) -> dict[str, Offer]:
    return {one.role: one for one in game.of(Offer, warrior.id) if not one.smitten}


@action("whq.alehouse")
def alehouse(game: Game, warrior: int | None = None) -> Report:
    own = own_warrior(game, warrior)
    place = require_hiring(game, own)
    if visits := game.of(Visit, own.id):
        return view(
            f"{own.name} has been to the Alehouse today",
            *(list(_prices(game, own, visits[0], place)) or ["Nobody is for hire."]),
            _TOMORROW,
            choices=_approaches(game, own, visits[0]),
        )
    visit, lines = _visit(game, own, place)
    return report(
        f"{own.name} finds {'mercenaries' if visit.types else 'nobody'} for hire in {place.name}",
        *lines,
        *_prices(game, own, visit, place),
        _LINGERING,
        None if visit.types else _TOMORROW,
        tone=Tone.GOOD if visit.types else Tone.BAD,
        choices=_approaches(game, own, visit),
    )


@action("whq.ask")
def ask(game: Game, warrior: int, visit: int, role: str) -> Report:
    own = own_warrior(game, warrior)
    if visit not in game.all(Visit):
        raise Refusal(
            "That visit is over: the day has ended, or the party has moved on. "
            f"{command('whq alehouse')} makes another."
        )
    return hire(game, own, role, 0)


def hire(game: Game, warrior: Warrior, typed: str, modifier: int) -> Report:
    """Visit the Alehouse if the Warrior has not today, then roll on the Hiring Table if the type is there."""
    role = read_role(game, typed)
    place, plural = require_hiring(game, warrior), profile_of(game, role).plural
    if role in banned(game, warrior):
        raise Refusal(
            f"The {plural} of {bold(place.name)} have been warned against {bold(warrior.name)}. "
            f"Try another type or another settlement, or ask a GM for a {command('whq pardon')}."
        )
    if standing := _standing_offers(game, warrior).get(role):
        return view(
            f"{standing.name} still asks {in_gold(standing.price)}",
            f"This {role}'s price stands for the day, so nothing is rolled.",
            treasury_line(game, warrior.id),
            choices=[signing_button(game, standing)],
        )
    earlier = game.of(Visit, warrior.id)
    visit, lines = (earlier[0], []) if earlier else _visit(game, warrior, place, role)
    if role in visit.types:
        return _haggle(game, warrior, visit, role, modifier, lines)
    others = _approaches(game, warrior, visit)
    if earlier:
        raise Refusal(f"There are no {plural} in the Alehouse today. {_TOMORROW}", *others)
    return report(
        f"{warrior.name} finds no {plural} in {place.name}",
        *lines,
        *_prices(game, warrior, visit, place),
        _LINGERING,
        _TOMORROW,
        tone=Tone.BAD,
        choices=others,
    )


def _modifiers(game: Game, warrior: Warrior, role: str) -> list[Term]:
    return [
        *own_modifiers(game, warrior.id),
        ("Laid off", game.rules(Hiring).laid_off if role in game.one(Party).laid_off else 0),
        ("Charisma Potion", warrior.charm),
    ]


def _haggle(game: Game, warrior: Warrior, visit: Visit, role: str, modifier: int, arrival: list[Line]) -> Report:
    """Roll on the Hiring Table. `arrival` has the lines of the Alehouse roll, if the same command made it."""
    rules, place = game.rules(Hiring), require_settlement(game, warrior)
    modifiers = [*_modifiers(game, warrior, role), ("Modifier", modifier)]
    answer, roll = consult(game, rules.table, "Hiring Table", *modifiers, hoping=lambda answer: answer != "refusal")
    game.put(warrior.but(charm=0))
    others = _approaches(game, warrior, visit, besides=role)
    lingering = part(_LINGERING if arrival else None)
    if answer == "refusal":
        game.new(Ban, company=warrior.id, settlement=place.id, role=role)
        return report(
            f"{sentence(indefinite(role))} turns {warrior.name} down",
            part(*arrival),
            roll,
            f"Word gets round: no {role} in {bold(place.name)} will ever work for {bold(warrior.name)}.",
            lingering,
            tone=Tone.BAD,
            choices=others,
        )
    price, working = _price(game, role, place, answer)
    made = game.new(Offer, company=warrior.id, name=draw_name(game), role=role, price=price)
    short = price - warrior.treasury
    return report(
        f"{made.name} the {role} will serve {warrior.name}",
        part(*arrival),
        roll,
        *working,
        dotted(treasury_line(game, warrior.id), short > 0 and f"{in_gold(short)} short"),
        "The price stands for the day.",
        f"If you find the gold today, {command('inbox')} has the button to hire." if short > 0 else None,
        lingering,
        tone=Tone.WARNING if short > 0 else Tone.GOOD,
        choices=[signing_button(game, made), *others],
    )


def _price(game: Game, role: str, place: Settlement, answer: Answer) -> tuple[int, list[Line]]:
    """The price of a mercenary who has agreed to serve, and the lines that show how it is worked out."""
    price, times = list_price(game, role, place), game.rules(World).sizes[place.size].price
    working = figure(profile_of(game, role).gold) + (f" × {times} ({place.size})" if times > 1 else "")
    rolls = []
    if answer != "agreement":
        dice = game.dice.roll(1, SIDES)
        change = dice[0] * game.rules(Hiring).haggle_step
        rolls.append(Roll(dice=dice, verdict=f"a {answer} of {in_gold(change)}"))
        price = price + change if answer == "surcharge" else max(0, price - change)
        working += f" {'+' if answer == 'surcharge' else '−'} {figure(change)}"
    sum_shown = "" if working == figure(price) else f"{working} = "
    return price, [*rolls, f"Price: {sum_shown}{bold(in_gold(price))}"]


def signing_button(game: Game, made: Offer) -> Choice | None:
    """The Hire button, if the purse can pay. It is highlighted only if the next adventure's fees stay covered."""
    if made.price > game.get(Warrior, made.company).treasury:
        return None
    terms = f"for {in_gold(made.price)}" if made.price else f"the {made.role}, free"
    return offer(f"Hire {made.name} {terms}", sign, made.company, made.id).advised(
        not fees.shortfall(game, made.company, made.price)
    )


@action("whq.sign")
def sign(game: Game, warrior: int, terms: int, confirmed: bool = False) -> Report:
    own = own_warrior(game, warrior)
    made = game.all(Offer).get(terms)
    if not made:
        raise Refusal(
            "That offer no longer stands: you have hired already, the day has ended, or the party has moved on. "
            f"{command('hire')} finds someone else."
        )
    require_hiring(game, own)
    yes = offer(f"Hire {made.name}", sign, own.id, made.id, confirmed=True)
    if not confirmed and (question := fees.ask_if_short(game, own.id, made.price, f"Hire {made.name}?", yes)):
        return question
    game.book(own.id, -made.price, f"{made.name} signs as {made.role}")
    for other in game.of(Offer, own.id):
        if other.id in (made.id, *made.alternatives):
            game.drop(other)
    merc = enlist(game, own.id, made.role, made.name, {"local": True})
    merc, rolls = distinguish(game, merc) if game.rules(Settings).characteristics else (merc, [])
    cost = f"for {in_gold(made.price)}" if made.price else "for love"
    game.tell("signed", own.id, f"hired {merc.name} ({merc.role}) {cost}.", Weight.DEED, mercs=[merc.id])
    paid = f"Paid {bold(in_gold(made.price))}" if made.price else bold("Free")
    return report(
        f"{merc.name} signs with {own.name}",
        f"{paid} for the next adventure. Each one after it costs {in_gold(profile_of(game, merc.role).gold)}.",
        treasury_line(game, own.id),
        *rolls,
        part(f"Wounds {merc.most_wounds}", *stat_lines(game, merc), heading=merc.role),
        tone=Tone.GOOD,
        choices=[offer("What next?", companies.show, own.id).repeatable()],
    )


def drop_bans(game: Game, place: Settlement) -> list[str]:
    """Drop the bans of a settlement that is removed, and name them."""
    bans = [ban for ban in game.all(Ban).values() if ban.settlement == place.id]
    for ban in bans:
        game.drop(ban)
    return [
        f"The ban on {bold(game.get(Warrior, ban.company).name)} hiring {indefinite(ban.role)} ends." for ban in bans
    ]


@action("whq.pardon", Access.GM)
def pardon(game: Game, settlement: str | None = None, warrior: str | None = None, role: str | None = None) -> Report:
    """Lift a settlement's bans and let back in whoever it threw out. A `warrior` or a `role` narrows it to theirs."""
    place = find_settlement(game, settlement, Settlement) if settlement else place_of(game)
    if not place:
        raise Refusal("The party is in no settlement. Name the settlement whose bans you want to lift.")
    only = read_role(game, role) if role else None
    lifted = []
    if place.closed and not warrior and not only:
        game.put(place.but(closed=False))
        lifted.append("The party may hire here again.")
    for one in [find_company(game, warrior, Warrior)] if warrior else warriors(game):
        if one.thrown_out and one.settlement == place.id and not only:
            game.put(one.but(thrown_out=False))
            lifted.append(f"{bold(one.name)} is let back in.")
        for ban in game.of(Ban, one.id):
            if ban.settlement == place.id and only in (None, ban.role):
                game.drop(ban)
                lifted.append(f"{bold(one.name)} may ask {indefinite(ban.role)} again.")
    if not lifted:
        advice = " Leave out the Warrior and the type to lift the whole party's." if place.closed else ""
        raise Refusal(f"There is no such ban to lift in {bold(place.name)}.{advice}")
    return report(f"A pardon in {place.name}", *lifted, tone=Tone.GOOD)
