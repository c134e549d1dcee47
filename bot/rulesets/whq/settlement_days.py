"""Days in a settlement: living expenses, Settlement Events and what comes of them, and laying off."""

from collections.abc import Iterable

from bot.actions.access import own_merc, require_trust
from bot.actions.clock.advance import pass_time
from bot.actions.ledger import affordable, treasury_line
from bot.rules import limits
from bot.rules.action import ANSWER, action
from bot.rules.calendar import DAY
from bot.rules.digest import Digest
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.names import Ref, match
from bot.rules.report import Choice, Line, Refusal, Report, Tone, confirm, offer, report
from bot.rules.tables import Chapter, Modifier, Price, Table
from bot.rules.text import bold, command, counted, signed
from bot.rulesets.whq import party
from bot.rulesets.whq.hiring.alehouse import Hiring
from bot.rulesets.whq.records import Merc, Party, Settlement, Warrior
from bot.rulesets.whq.rolls import SIDES, Needs, reach
from bot.rulesets.whq.world import in_gold, read_gold
from bot.rulesets.whq.wounds_and_gold import enrich, purse_line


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
                f"The Warrior pays {in_gold(self.living_expenses)} a day for each.",
                "An Event's cost falls on the mercenary's gold, then on the Warrior's. If both fall short, both are "
                "thrown out. A mercenary in jail can be abandoned at no penalty.",
            ],
        )


def lodgers(game: Game, warrior: Warrior) -> list[Merc]:
    """Those who spend the day at large in the settlement."""
    if warrior.settlement is None or warrior.thrown_out:
        return []
    return [merc for merc in party.followers(game, warrior.id) if not merc.jailed]


def daily_keep(game: Game, warrior: Warrior) -> int:
    return len(lodgers(game, warrior)) * game.rules(Settlements).living_expenses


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
        party.last_orders(game, warrior.id)


def _wander(game: Game, warrior: Warrior, merc: Merc, place: Settlement, digest: Digest) -> None:
    rules = game.rules(Settlements)
    at_home = ("Homeland", rules.homeland if match(merc.homeland, [place.land]) else 0)
    quiet, roll = reach(game, merc.name, rules.quiet_needs, at_home, yes="a quiet day", no="a Settlement Event")
    digest.roll(roll)
    if not quiet:
        digest.decision(warrior, f"roll on the game's Settlement Events table for {bold(merc.name)}.")
        leg = game.one(Party).leg
        pays = offer(f"{merc.name} pays…", cost, merc.id, ANSWER, leg).repeatable()  # for each Event of an advance
        if len(digest.choices) < party.NAMED:
            digest.offer(pays, offer(f"{merc.name} is jailed", jail, merc.id, leg))


def _pay_keep(game: Game, warrior: Warrior, digest: Digest) -> None:
    each, mercs = game.rules(Settlements).living_expenses, lodgers(game, warrior)
    met = affordable([each] * len(mercs), warrior.treasury)
    game.book(warrior.id, -each * sum(met), "Living expenses")
    digest.tally(warrior, "living expenses", each * sum(met), money=True)
    for merc, covered in zip(mercs, met, strict=True):
        if not covered:
            game.put(merc.but(arrears=merc.arrears + each))
            digest.tally(warrior, "left owing", each, money=True)


@action("whq.day", slow=True)
def pass_days(game: Game, days: int = 1, minute: int | None = None) -> Report:
    """A button gives the `minute` at which it was posted, so that two players do not each pass the same day."""
    party.lead(game)
    require_trust(game, "pass the days")
    if minute not in (None, game.minute):
        raise Refusal(f"That day has passed: it is {game.date}. {command('whq day')} passes another.")
    within(days, 1, limits.ADVANCE_STEPS, "The number of days")
    place = party.place_of(game)
    title = ("A day passes" if days == 1 else f"{counted(days, 'day')} pass") + (f" in {place.name}" if place else "")
    told = pass_time(game, game.minute + days * DAY, title)
    return told.but(
        parts=tuple(section.but(folded=section.folded and days > 1) for section in told.parts),
        choices=(*told.choices, offer("Another day", pass_days, minute=game.minute)),
    )


def _townsman(game: Game, ref: Ref, leg: int | None) -> tuple[Merc, Warrior, Settlement]:
    merc = own_merc(game, Merc, ref)
    party.lead(game, leg)
    warrior = game.get(Warrior, merc.company)
    return merc, warrior, party.require_settlement(game, warrior)


@action("whq.cost")
def cost(game: Game, merc: Ref, gold: int | str, leg: int | None = None) -> Report:
    """What a Settlement Event takes from a mercenary; or gives, if the amount is negative."""
    found, warrior, place = _townsman(game, merc, leg)
    amount = read_gold(gold, -limits.MONEY)
    if not amount:
        raise Refusal("The gold cannot be 0. A positive amount is a cost, and a negative one a windfall.")
    if amount < 0:
        require_trust(game, "book a windfall")
        return report(
            f"{found.name} comes by {in_gold(-amount)}", purse_line(game, enrich(game, found, -amount)), tone=Tone.GOOD
        )
    own = min(found.gold, amount)
    if amount - own > warrior.treasury:
        game.put(warrior.but(thrown_out=True))
        return report(
            f"{found.name} and {warrior.name} are thrown out of {place.name}",
            f"The bill is {bold(in_gold(amount))}, and between them they have {in_gold(own + warrior.treasury)}.",
            "They keep it, and wait at the gate with the Warrior's other mercenaries until the party leaves.",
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
def jail(game: Game, merc: Ref, leg: int | None = None) -> Report:
    found, _, place = _townsman(game, merc, leg)
    if found.jailed:
        raise Refusal(f"{bold(found.name)} is in jail already.")
    game.put(found.but(jailed=True))
    return report(
        f"{found.name} is jailed in {place.name}",
        "A prisoner rolls for no Events and costs no living expenses. The party can wait for the release, "
        "or abandon them at no penalty.",
        tone=Tone.WARNING,
        choices=jail_buttons(found),
    )


def jail_buttons(merc: Merc) -> list[Choice]:
    return [offer("Released", free, merc.id), offer("Abandon", abandon, merc.id)]


def _prisoner(game: Game, ref: Ref) -> Merc:
    merc = own_merc(game, Merc, ref)
    if not merc.jailed:
        raise Refusal(f"{bold(merc.name)} is not in jail.")
    return merc


@action("whq.free")
def free(game: Game, merc: Ref) -> Report:
    return report(f"{game.put(_prisoner(game, merc).but(jailed=False)).name} is out of jail", tone=Tone.GOOD)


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
    return report(f"{found.name} is left in jail", "Nobody holds it against the party.")


def lay_off(game: Game, merc: Merc) -> list[Line]:
    place, shared = party.place_of(game), game.one(Party)
    party.release(game, merc, "laid off")
    if not place or merc.local or merc.jailed:
        return []
    game.put(shared.but(laid_off=tuple(dict.fromkeys((*shared.laid_off, merc.role)))))
    return [
        f"Word gets round: {bold(signed(game.rules(Hiring).laid_off))} on the Hiring Table for a {merc.role}, "
        f"until the party leaves {place.name}."
    ]
