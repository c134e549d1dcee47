"""Days in a settlement: living expenses, Settlement Events and what comes of them, and laying off."""

from collections.abc import Iterable, Iterator, Sequence

from bot.actions import inbox
from bot.actions.access import own_merc, require_trust
from bot.actions.clock import advance, digests
from bot.actions.ledger import affordable, treasury_line
from bot.rules import limits
from bot.rules.action import ANSWER, Box, action
from bot.rules.calendar import DAY
from bot.rules.digest import Digest
from bot.rules.events import Weight
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.names import Ref, match
from bot.rules.report import Choice, Line, Refusal, Report, Tone, confirm, offer, part, report, view
from bot.rules.ruleset import Expense
from bot.rules.tables import Chapter, Modifier, Price, Table
from bot.rules.text import bold, command, counted, indefinite, sentence, signed
from bot.rulesets.whq import party
from bot.rulesets.whq.hiring.alehouse import Hiring
from bot.rulesets.whq.profiles import type_of
from bot.rulesets.whq.records import Merc, Party, Settlement, Warrior
from bot.rulesets.whq.rolls import SIDES, Needs, reach
from bot.rulesets.whq.world import in_gold, read_gold
from bot.rulesets.whq.wounds_and_gold import enrich, purse_line

EVENT = "settlement event"
ROLLS_SHOWN = 2  # on a card that asks about an Event; more go behind Details


class Settlements(Chapter):
    file = "settlements"

    quiet_needs: Needs
    homeland: Modifier
    living_expenses: Price

    def tables(self) -> Iterable[Table]:
        yield Table(
            "Days in a settlement",
            [
                f"Each mercenary rolls 1D{SIDES} a day, at {signed(self.homeland)} in the land where they were hired.",
                f"Under {self.quiet_needs}: roll on the game's {bold('Settlement Events')} table",
                f"{self.quiet_needs} or more: {bold('a quiet day')}",
                f"The Warrior pays {in_gold(self.living_expenses)} a day for each mercenary.",
                "An Event is paid from the mercenary's gold, then the Warrior's. If that is too little, both are "
                "thrown out. A mercenary in jail can be abandoned at no penalty.",
            ],
        )


def lodgers(game: Game, warrior: Warrior) -> list[Merc]:
    """The mercenaries who roll and cost living expenses today: those in the settlement, and not in jail."""
    if warrior.settlement is None or warrior.thrown_out:
        return []
    return [merc for merc in party.followers(game, warrior.id) if not merc.jailed]


def daily_keep(game: Game, warrior: Warrior) -> int:
    return len(lodgers(game, warrior)) * game.rules(Settlements).living_expenses


def expenses(game: Game, warrior: Warrior) -> Iterator[Expense]:
    if keep := daily_keep(game, warrior):
        yield Expense("Living expenses", keep, game.minute + DAY * (1 + warrior.treated), DAY)


def end_day(game: Game, digest: Digest) -> None:
    place = party.place_of(game)
    if not place:
        digest.standing(Party, f"The party is {party.whereabouts(game)}." if party.warriors(game) else None)
        return
    for warrior in party.warriors(game):
        for merc in lodgers(game, warrior):
            _wander(game, warrior, merc, place, digest)
        if not warrior.treated:
            _pay_keep(game, warrior, digest)
        party.end_alehouse_day(game, warrior.id)


def _wander(game: Game, warrior: Warrior, merc: Merc, place: Settlement, digest: Digest) -> None:
    rules = game.rules(Settlements)
    at_home = ("Homeland", rules.homeland if match(merc.homeland, [place.land]) else 0)
    quiet, roll = reach(game, merc.name, rules.quiet_needs, at_home, yes="a quiet day", no="a Settlement Event")
    digest.roll(roll)
    if not quiet:
        game.put(merc.but(events=merc.events + 1, first_event=merc.first_event if merc.events else game.moment))
        digest.news(warrior, f"{bold(merc.name)} had a Settlement Event.", kind=EVENT, mercs=[merc.id])


def _pay_keep(game: Game, warrior: Warrior, digest: Digest) -> None:
    each, mercs = game.rules(Settlements).living_expenses, lodgers(game, warrior)
    met = affordable([each] * len(mercs), warrior.treasury)
    game.book(warrior.id, -each * sum(met), "Living expenses")
    digest.tally(warrior, "living expenses", each * sum(met), money=True)
    for merc, covered in zip(mercs, met, strict=True):
        if not covered:
            game.put(merc.but(arrears=merc.arrears + each))
            digest.tally(warrior, "left owing", each, money=True)


@action("whq.day")
def pass_days(game: Game, days: int = 1, minute: int | None = None) -> Report:
    """Pass days, and stop after the first with a Settlement Event.

    A button gives the `minute` at which it was posted, so that two players do not each pass the same day.
    """
    party.require_party(game)
    require_trust(game, "pass the days")
    if minute not in (None, game.minute):
        raise Refusal(f"That day has passed: it is {game.date}. {command('whq day')} passes another.")
    within(days, 1, limits.ADVANCE_STEPS, "The number of days")
    closed = _close_own_events(game)
    digest, passed = Digest(game), 0
    while passed < days and not digest.events and game.dice.throws <= limits.ADVANCE_ROLLS:
        advance.pass_step(game, game.minute + DAY, digest)
        passed += 1
    place, left = party.place_of(game), days - passed
    title = "A day passes" if passed == 1 else f"{counted(passed, 'day')} pass"
    onward = f"Go on for {counted(left, 'day')}" if left else "Another day"
    go_on = offer(onward, pass_days, left or 1, game.minute)
    why = "at a Settlement Event" if digest.events else f"at more than {limits.ADVANCE_ROLLS:,} rolls"
    stopped_by_event = bool(digest.events)
    # The card asks about each Event, so its news need not list them too.
    game.events[:] = [told.but(weight=Weight.ROUTINE) if told.kind == EVENT else told for told in game.events]
    card = digests.card(
        game,
        digest,
        title + (f" in {place.name}" if place else ""),
        f"It is now {bold(game.date)}.",
        closed,
        f"Time stops {why}, with {counted(left, 'day')} to go." if left else "",
        dated=passed > 1,
        first=[go_on],
    )
    if stopped_by_event:  # the card asks one question, and the inbox has the other matters' buttons
        answers = (choice for warrior in party.warriors(game) for choice in event_choices(game, warrior))
        card = card.but(choices=(*answers, go_on.but(starts_row=True), inbox.inbox_button().advised(False)))
    many_rolls = passed > 1 or (stopped_by_event and len(party.all_followers(game)) > ROLLS_SHOWN)
    return card.but(parts=tuple(section.but(folded=section.folded and many_rolls) for section in card.parts))


def _close_own_events(game: Game) -> str:
    """Close the caller's own Events, since they chose to go on. The line names those older than yesterday's."""
    own = [merc for merc in party.all_followers(game) if merc.events and game.plays(game.get(Warrior, merc.company))]
    for merc in own:
        close_events(game, merc)
    old = [merc for merc in own if merc.first_event < game.minute - DAY]
    return f"The earlier Events of {party.named(old)} count as done." if old else ""


def event_question(waiting: Sequence[Merc]) -> str:
    """Ask about the first of these mercenaries, and name those who come next."""
    first, *later = waiting
    times = f", {first.events:,} times" if first.events > 1 else ""
    asked = f"roll on the game's Settlement Events table for {bold(first.name)}{times}."
    return f"{asked} After that: {party.named(later)}." if later else asked


def event_buttons(game: Game, merc: Merc) -> list[Choice]:
    """The answers to a mercenary's next Event. Once one of them is used, all of them are out of date."""
    leg, nth, at_large = game.one(Party).leg, merc.events_booked, not game.get(Warrior, merc.company).thrown_out
    buttons = [
        offer(f"{merc.name} pays…", cost, merc.id, ANSWER, leg, nth) if at_large else None,
        offer(f"{merc.name} is jailed", jail, merc.id, leg, nth) if at_large and not merc.jailed else None,
        offer(f"Nothing to book for {merc.name}", shrug_off, merc.id, nth),
    ]
    return [button.repeatable() for button in buttons if button]


def event_choices(game: Game, warrior: Warrior) -> list[Choice]:
    """The answers to a Warrior's first Event. If other Warriors have Events too, one button that opens it."""
    if not (waiting := party.with_events(game, warrior.id)):
        return []
    if any(merc.events and merc.company != warrior.id for merc in party.all_followers(game)):
        return [offer(f"{warrior.name}'s Event…", show_event, warrior.id).repeatable()]
    return event_buttons(game, waiting[0])


@action("whq.event")
def show_event(game: Game, warrior: int) -> Report:
    own = party.own_warrior(game, warrior)
    if not (waiting := party.with_events(game, own.id)):
        raise Refusal(f"{bold(own.name)} has no Settlement Event to book.")
    question = sentence(event_question(waiting))
    return view(f"{own.name}: a Settlement Event", question, choices=event_buttons(game, waiting[0]))


def _asking_next(game: Game, card: Report, warrior_id: int) -> Report:
    """The card of one booked Event. If the Warrior has another, the card goes on to ask about it."""
    if not (waiting := party.with_events(game, warrior_id)):
        return card
    question = part(sentence(event_question(waiting)), heading="Next Event")
    return card.but(parts=(*card.parts, question), choices=tuple(event_buttons(game, waiting[0])))


def _require_unbooked(merc: Merc, nth: int | None) -> None:
    """Refuse a button whose Event is over. A command gives no `nth`, and can always book."""
    if nth is not None and (nth != merc.events_booked or not merc.events):
        raise Refusal(
            f"That Settlement Event of {bold(merc.name)}'s is booked already. {command('inbox')} has any others, "
            f"and {command('whq cost')} or {command('whq jail')} can add to this one."
        )


def _one_event_less(game: Game, merc: Merc) -> Merc:
    return game.put(merc.but(events=merc.events - 1, events_booked=merc.events_booked + 1)) if merc.events else merc


def close_events(game: Game, merc: Merc) -> None:
    game.put(merc.but(events=0, events_booked=merc.events_booked + merc.events))


@action("whq.event.done")
def shrug_off(game: Game, merc: Ref, nth: int | None = None) -> Report:
    """Close all of a mercenary's waiting Events, at no cost."""
    found = own_merc(game, Merc, merc)
    _require_unbooked(found, found.events_booked if nth is None else nth)
    close_events(game, found)
    card = report(f"{found.name} comes through {counted(found.events, 'Settlement Event')} at no cost")
    return _asking_next(game, card, found.company)


def _townsman(game: Game, ref: Ref, leg: int | None, nth: int | None) -> tuple[Merc, Warrior, Settlement]:
    """Find the mercenary whose Event is being booked, with their Warrior and the settlement."""
    merc = own_merc(game, Merc, ref)
    party.require_party(game, leg)
    _require_unbooked(merc, nth)
    warrior = game.get(Warrior, merc.company)
    return merc, warrior, party.require_settlement(game, warrior)


@action("whq.cost", form=[Box("gold", "Gold to pay; a negative amount is a gain")])
def cost(game: Game, merc: Ref, gold: int | str, leg: int | None = None, nth: int | None = None) -> Report:
    """Book the gold that a Settlement Event takes from a mercenary. A negative amount is gold gained."""
    found, warrior, place = _townsman(game, merc, leg, nth)
    amount = read_gold(gold, -limits.MONEY)
    if not amount:
        raise Refusal("The gold cannot be 0. A positive amount is a cost, and a negative one is gold gained.")
    card = _charge(game, _one_event_less(game, found), warrior, place, amount)
    return _asking_next(game, card, warrior.id)


def _charge(game: Game, found: Merc, warrior: Warrior, place: Settlement, amount: int) -> Report:
    if amount < 0:
        require_trust(game, "book a windfall")
        return report(
            f"{found.name} gains {in_gold(-amount)}", purse_line(game, enrich(game, found, -amount)), tone=Tone.GOOD
        )
    own = min(found.gold, amount)
    if amount - own > warrior.treasury:
        game.put(warrior.but(thrown_out=True))
        thrown_out = f"was thrown out of {place.name}, for {found.name}'s debt."
        game.tell("thrown out", warrior.id, thrown_out, Weight.DEED, mercs=[found.id])
        return report(
            f"{found.name} and {warrior.name} are thrown out of {place.name}",
            f"The bill is {bold(in_gold(amount))}, and between them they have {in_gold(own + warrior.treasury)}.",
            "They keep their gold. They wait outside with the Warrior's other mercenaries until the party leaves.",
            tone=Tone.BAD,
        )
    game.book(warrior.id, own - amount, f"{found.name}'s Settlement Event")
    return report(
        f"{found.name} pays {in_gold(amount)}",
        f"{in_gold(own)} is their own, and {bold(warrior.name)} makes up {in_gold(amount - own)}."
        if own < amount
        else None,
        purse_line(game, enrich(game, found, -own)),
        treasury_line(game, warrior.id) if own < amount else None,
    )


@action("whq.jail")
def jail(game: Game, merc: Ref, leg: int | None = None, nth: int | None = None) -> Report:
    found, _, place = _townsman(game, merc, leg, nth)
    if found.jailed:
        raise Refusal(f"{bold(found.name)} is in jail already.")
    game.put(_one_event_less(game, found).but(jailed=True))
    game.tell("jailed", found.company, f"{found.name} was jailed in {place.name}.", Weight.DEED, mercs=[found.id])
    card = report(
        f"{found.name} is jailed in {place.name}",
        "A prisoner rolls for no Events and costs no living expenses. The party can wait for the release, "
        "or abandon them at no penalty.",
        tone=Tone.WARNING,
        choices=jail_buttons(found),
    )
    return _asking_next(game, card, found.company)


def jail_buttons(merc: Merc) -> list[Choice]:
    return [offer(f"Released: {merc.name}", free, merc.id), offer(f"Abandon {merc.name}", abandon, merc.id)]


def _prisoner(game: Game, ref: Ref) -> Merc:
    merc = own_merc(game, Merc, ref)
    if not merc.jailed:
        raise Refusal(f"{bold(merc.name)} is not in jail.")
    return merc


@action("whq.free")
def free(game: Game, merc: Ref) -> Report:
    found = _prisoner(game, merc)
    set_free(game, found)
    return report(f"{found.name} is out of jail", tone=Tone.GOOD)


def set_free(game: Game, merc: Merc) -> None:
    game.put(merc.but(jailed=False))
    game.tell("freed", merc.company, f"{merc.name} was let out of jail.", mercs=[merc.id])


@action("whq.abandon")
def abandon(game: Game, merc: Ref, confirmed: bool = False) -> Report:
    found = _prisoner(game, merc)
    if not confirmed:
        return confirm(
            f"Leave {found.name} in jail?",
            f"This {found.role} is gone for good.",
            yes=offer(f"Abandon {found.name}", abandon, found.id, confirmed=True),
        )
    party.release(game, found, "left in jail")
    party.tell_left(game, found, "was left in jail")
    return report(f"{found.name} is left in jail", "There is no penalty on later hiring.")


def lay_off(game: Game, merc: Merc) -> list[Line]:
    place, shared = party.place_of(game), game.one(Party)
    party.release(game, merc, "laid off")
    if not place or merc.local or merc.jailed:
        return []
    role = type_of(game, merc.role)
    game.put(shared.but(laid_off=tuple(dict.fromkeys((*shared.laid_off, role)))))
    return [
        f"Word gets round: {bold(signed(game.rules(Hiring).laid_off))} on the Hiring Table for {indefinite(role)}, "
        f"until the party leaves {place.name}."
    ]
