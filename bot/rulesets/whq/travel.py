"""The road to a settlement: who rides, who is left behind, and who retires on arriving."""

from collections.abc import Iterable, Iterator
from typing import Literal, get_args

from pydantic import Field

from bot.actions import companies
from bot.actions.access import require_trust
from bot.actions.stories import telling
from bot.rules import limits
from bot.rules.action import ANSWER, action
from bot.rules.calendar import DAY
from bot.rules.events import Weight
from bot.rules.fields import read_options, within
from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.matters import Matter, Urgency
from bot.rules.names import Ref, as_name, find, match, told_apart
from bot.rules.records import Clock
from bot.rules.report import MENU, Choice, Line, Option, Refusal, Report, Tone, offer, part, report, view
from bot.rules.tables import Chapter, Price, Table
from bot.rules.text import bold, command, counted, dotted
from bot.rulesets.whq import fees, party, world
from bot.rulesets.whq.hiring.alehouse import alehouse
from bot.rulesets.whq.records import Merc, Party, Settlement, Warrior
from bot.rulesets.whq.rolls import SIDES, stay_under
from bot.rulesets.whq.warriors import mercenaries
from bot.rulesets.whq.world import in_gold

Transport = Literal["foot", "cart", "animals"]
Stragglers = Literal["slow down", "leave them"]

_BY = {"foot": "On foot", "cart": "By cart", "animals": "On animals"}


class Retirement(Frozen):
    gold: Price
    up_to: int = Field(ge=0, le=SIDES)
    step: int = Field(ge=1, le=10**9)

    @property
    def certain(self) -> int:
        """The gold at which a mercenary retires on any roll."""
        return self.gold + (SIDES - self.up_to) * self.step

    def pull(self, merc: Merc) -> int:
        """What a mercenary's gold adds to the number that they retire on.

        It adds nothing to their first roll, unless they are so rich that they must retire.
        """
        if not merc.retirement_rolled and merc.gold < self.certain:
            return 0
        return max(0, min(merc.gold, self.certain) - self.gold) // self.step

    def is_due(self, merc: Merc) -> bool:
        return merc.retirement_rolled or merc.gold >= self.gold


class Travel(Chapter):
    file = "travel"

    cart_seats: int = Field(ge=0, le=limits.MERCS)
    hitches_up_to: int = Field(ge=0, le=SIDES)
    retirement: Retirement

    def tables(self) -> Iterable[Table]:
        yield Table(
            "Travel",
            [
                f"A cart takes {mercenaries(self.cart_seats)} in all. With animals, each needs a mount. For anyone "
                f"on foot the party slows down, or leaves them behind and rolls 1D{SIDES}.",
                f"{self.hitches_up_to} or less: they {bold('get there first')} and quit, and nobody there will "
                "work for the party",
                f"Over {self.hitches_up_to}: they are {bold('never seen again')}",
            ],
        )
        rule = self.retirement
        yield Table(
            "Retirement",
            [
                f"1D{SIDES} on arriving in a settlement that is not hostile.",
                f"The first time with {in_gold(rule.gold)} or more: retires on at most {bold(rule.up_to)}",
                f"Every later time: on at most {bold(rule.up_to)}, and 1 more for each full {in_gold(rule.step)} "
                f"above {in_gold(rule.gold)}",
                f"With {in_gold(rule.certain)}: {bold('certain')}, the first time too",
            ],
        )


def destination_menu(game: Game) -> Choice:
    here = party.place_of(game)
    places = [place for place in world.on_the_map(game) if place != here]
    options = [Option(label=p.name, value=f"#{p.id}", description=world.describe(p)) for p in places[-MENU:]]
    return offer("Walk a day to…", travel, ANSWER, leg=game.one(Party).leg).menu(options)


def waiting_on_the_road(game: Game, warrior: Warrior) -> Iterator[Matter]:
    """The GM's matter of moving the party, with the honour system off. Only the first Warrior has it."""
    shared = game.one(Party)
    if warrior.settlement or shared.quest or party.moves_itself(game) or warrior.id != party.warriors(game)[0].id:
        return
    yield Matter(
        key=f"road:{shared.leg}",
        company=warrior.id,
        urgency=Urgency.DUE,
        text=f"the party is on the road, until a GM books its rewards and uses {command('whq travel')}.",
        choices=[] if party.prisoners(game) else [destination_menu(game)],
        for_gms=True,
    )


def _destination(game: Game, ref: Ref, chart: dict[str, str | bool | None]) -> Settlement:
    """Find the settlement to travel to. A new name with a size makes a new one, which is not stored yet."""
    places = world.on_the_map(game)
    values = read_options(chart, world.settlement_fields(game), game.ruleset.name)
    known = match(str(ref), [*(place.name for place in places), *(label for label, _ in told_apart(places))])
    if "size" in values and not known:
        return Settlement(**{"name": as_name(str(ref)), "land": party.land_of(game), **values})
    place = find(ref, places, "settlement", "To put a new one on the map, give its size too.")
    if place.but(**values) != place:
        raise Refusal(
            f"{bold(place.name)} is on the map already, as {world.describe(place)}. Leave out its size, land and "
            f"hostility, or have a GM change them with {command('gm settlement')}."
        )
    if place == party.place_of(game):
        raise Refusal(f"The party is in {bold(place.name)} already.")
    return place


def _walkers(game: Game, transport: Transport) -> list[Merc]:
    """The mercenaries who have no mount and no seat. A cart's seats go to the longest-serving."""
    if transport == "foot":
        return []
    unmounted = [merc for merc in party.all_followers(game) if not merc.mounted]
    return unmounted[game.rules(Travel).cart_seats if transport == "cart" else 0 :]


@action("whq.travel")
def travel(
    game: Game,
    destination: str,
    transport: Transport = "foot",
    days: int = 1,
    saved: int = 0,
    chart: dict[str, str | bool | None] | None = None,
    stragglers: Stragglers | None = None,
    leg: int | None = None,
) -> Report:
    shared = party.require_party(game, leg)
    if shared.quest:
        raise Refusal(f"The party is {party.whereabouts(game)}. First end it with {command('whq adventure')}.")
    require_trust(game, "move the party")
    party.require_free_to_leave(game)
    within(days, 0, limits.ADVANCE_STEPS, "The number of days")
    if within(saved, 0, days, "The days saved") and transport == "foot":
        raise Refusal("Walking saves no days. Choose the transport that does.")
    place, walkers = _destination(game, destination, chart or {}), _walkers(game, transport)
    others = [merc for merc in walkers if not game.commands(game.get(Warrior, merc.company))]
    not_yours = f"Only their own Warrior's player, or a GM, can leave {party.named(others)} behind." if others else None
    if walkers and not stragglers:
        slow, leave = (
            offer(choice.capitalize(), travel, destination, transport, days, saved, chart, choice, shared.leg)
            for choice in get_args(Stragglers)
        )
        return view(
            "Not everyone can keep up",
            f"On foot: {party.named(walkers)}.",
            "If you slow down, the journey takes as long as on foot.",
            f"If you leave them, they are gone for good, and it may be that nobody in {bold(place.name)} will work "
            "for the party.",
            f"You can also first buy them mounts, with {command('whq mount')}.",
            not_yours,
            tone=Tone.WARNING,
            choices=[slow.primary(), None if others else leave.danger()],
        )
    if not_yours and stragglers == "leave them":
        raise Refusal(not_yours)
    if not place.id:
        place = game.new(Settlement, **place.model_dump(exclude={"id"}))
    slowed = bool(walkers) and stragglers == "slow down"
    taken = days if slowed else days - saved
    game.put(Clock(minute=game.minute + taken * DAY))
    lapsed = party.lapsing_events(game)
    party.relocate(game, place)
    before = len(party.all_followers(game))
    left = [] if slowed else [line for merc in walkers for line in _leave_behind(game, merc, place.id)]
    party.tell_all(game, "travelled", f"reached {place.name}" + (f" after {counted(taken, 'day')}." if taken else "."))
    retirements = list(_retirements(game, place))
    place = game.get(Settlement, place.id)
    return report(
        f"The party reaches {place.name}",
        world.describe(place),
        dotted(_BY[transport], counted(taken, "day"), taken < days and f"{days - taken} saved"),
        f"The party keeps to the pace of {party.named(walkers)}, and gains no time." if slowed else None,
        lapsed,
        part(*left, heading="Left behind"),
        part(*retirements, heading="Retirement"),
        *telling.open_on_arrival(game),
        fees.notice(game),
        tone=Tone.WARNING if len(party.all_followers(game)) < before else Tone.GOOD,
        choices=[
            None if place.closed else offer("Visit the Alehouse", alehouse).repeatable(),
            offer("What next?", companies.show).repeatable(),
        ],
    )


def _leave_behind(game: Game, merc: Merc, place_id: int) -> list[Line]:
    base = ("Hitches a ride on at most", game.rules(Travel).hitches_up_to)
    hitched, roll = stay_under(game, merc.name, base, yes="gets there first", no="never seen again")
    party.release(game, merc, "quit" if hitched else "lost on the road")
    party.tell_left(game, merc, f"was left on the road, and {'quit' if hitched else 'never seen again'}", Weight.GRAVE)
    if not hitched:
        return [roll]
    place = game.put(game.get(Settlement, place_id).but(closed=True))
    return [
        roll,
        f"{bold(merc.name)} quits, and has told everyone why: nobody in {place.name} will work for the party.",
    ]


def _retirements(game: Game, place: Settlement) -> Iterator[Line]:
    rule = game.rules(Travel).retirement
    due = [merc for merc in party.all_followers(game) if rule.is_due(merc)]
    if due and place.hostile:
        yield "No mercenary retires in a hostile settlement, so nobody rolls."
        return
    for merc in due:
        label, base = f"{merc.name}, with {in_gold(merc.gold)}", ("Retires on at most", rule.up_to)
        retires, roll = stay_under(game, label, base, ("Wealth", rule.pull(merc)), yes="retires", no="stays")
        merc = game.put(merc.but(retirement_rolled=True))
        yield roll
        if retires:
            party.release(game, merc, "retired")
            party.tell_left(game, merc, f"retired in {place.name}, with {in_gold(merc.gold)}")
            yield f"{bold(merc.name)} {'sets up as a merchant' if merc.gold >= rule.certain else 'buys a farm'}."
