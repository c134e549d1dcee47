"""What waits on a Warrior."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.actions import ledger, mercs
from bot.rules.calendar import DAY
from bot.rules.game import Game
from bot.rules.matters import Default, Matter, Urgency
from bot.rules.report import ROW_WIDTH, Choice, offer
from bot.rules.text import bold, command, counted, listed
from bot.rulesets.whq import dungeon, fees, holdups, party, settlement_days, travel, wounds_and_gold
from bot.rulesets.whq.hiring import alehouse, potions
from bot.rulesets.whq.records import Merc, Offer, Party, Warrior
from bot.rulesets.whq.world import in_gold


def of_warrior(game: Game, warrior: Warrior) -> Iterator[Matter]:
    yield from timed(game, warrior)
    yield from ledger.arrears_matter(game, warrior)
    yield from _living_expenses(game, warrior)
    yield from _reward(game, warrior)
    yield from travel.waiting_on_the_road(game, warrior)
    yield from _hiring(game, warrior)
    yield from _next_step(game, warrior)


def timed(game: Game, warrior: Warrior) -> Iterator[Matter]:
    """The matters that can have a default, which a tick must look at."""
    band = party.followers(game, warrior.id)
    if waiting := party.with_events(game, warrior.id):
        yield _events(game, warrior, waiting)
    # The rest of a very large band come up as these are answered.
    for merc in [merc for merc in band if merc.jailed][: party.NAMED]:
        yield _prisoner(game, merc)
    if not game.one(Party).quest:
        yield from _broken_kit(game, warrior, band)
        yield from _fees(game, warrior, band)


def _events(game: Game, warrior: Warrior, waiting: Sequence[Merc]) -> Matter:
    """One matter for all of a Warrior's Events. It asks about the oldest."""
    since = waiting[0].first_event
    oldest = [merc for merc in waiting if merc.first_event == since]
    return Matter(
        key=f"event:{since}",
        company=warrior.id,
        urgency=Urgency.PRESSING,
        text=settlement_days.event_question(waiting),
        choices=settlement_days.event_choices(game, warrior),
        default=Default("nothing comes of it", partial(_let_pass, game, oldest)),
        has_own_cards=True,
    )


def _let_pass(game: Game, waiting: Sequence[Merc]) -> None:
    for merc in waiting:
        settlement_days.close_events(game, merc)
        events = counted(merc.events, "Settlement Event")
        game.tell("lapsed", merc.company, f"nothing came of {events} for {merc.name}.", mercs=[merc.id])


def _prisoner(game: Game, merc: Merc) -> Matter:
    return Matter(
        key=f"jail:{merc.id}",
        company=merc.company,
        urgency=Urgency.PRESSING,
        text=f"{bold(merc.name)} is in jail, and the party cannot leave.",
        choices=settlement_days.jail_buttons(merc),
        default=Default("the prisoner is released", partial(settlement_days.set_free, game, merc)),
    )


def _has_other_players(game: Game, warrior: Warrior) -> bool:
    """Whether another player's Warrior is in the party. That player can begin an adventure, or be kept waiting."""
    return any(other.captain != warrior.captain and not other.disbanded for other in game.all(Warrior).values())


def _lay_off_buttons(band: Sequence[Merc]) -> list[Choice]:
    return [offer(f"Lay off {merc.name}", mercs.dismiss, merc.id).repeatable() for merc in band[:ROW_WIDTH]]


def _ways_to_gold(game: Game, warrior: Warrior) -> list[Choice]:
    """The buttons that would fill a short purse: an unbooked reward, and potions to sell."""
    reward = [wounds_and_gold.reward_button(warrior)] if warrior.reward_due and party.moves_itself(game) else []
    return [*reward, *potions.selling_buttons(game, warrior)]


def _lay_off(game: Game, band: Sequence[Merc]) -> None:
    for merc in band:
        settlement_days.lay_off(game, merc)
        party.tell_left(game, merc, "was laid off, so that the party could go on")


def _broken_kit(game: Game, warrior: Warrior, band: Sequence[Merc]) -> Iterator[Matter]:
    for merc in [merc for merc in band if merc.broken][: party.NAMED]:
        lay_off = Default(f"{merc.name} is laid off", partial(_lay_off, game, [merc]))
        yield Matter(
            key=f"kit:{merc.id}",
            company=warrior.id,
            urgency=Urgency.PRESSING,
            text=f"no adventure can begin until {bold(merc.name)} has new kit: {listed(merc.broken)}.",
            choices=[wounds_and_gold.replacing_button(merc, merc.broken[0]), *_lay_off_buttons([merc])],
            default=lay_off if _has_other_players(game, warrior) else None,
        )


def _fees(game: Game, warrior: Warrior, band: Sequence[Merc]) -> Iterator[Matter]:
    if not (kept := [merc for merc in band if fees.fee(game, merc) or merc.arrears]):
        return
    owed, begun, shared = fees.dues(game, warrior.id), game.one(Party).adventures, _has_other_players(game, warrior)
    costs = f"keeping {party.named(kept)} for the next adventure costs {in_gold(owed)}"
    if owed > warrior.treasury:
        met = ledger.affordable((fees.fee(game, merc) + merc.arrears for merc in kept), warrior.treasury)
        unpaid = [merc for merc, covered in zip(kept, met, strict=True) if not covered]
        lay_off = Default("whoever cannot be paid is laid off", partial(_lay_off, game, unpaid))
        yield Matter(
            key=f"fees short:{begun}",
            company=warrior.id,
            urgency=Urgency.PRESSING,
            text=f"{costs}: {bold(in_gold(owed - warrior.treasury))} short. "
            "The party cannot set out until it is paid, or someone is laid off.",
            choices=[*_ways_to_gold(game, warrior), *_lay_off_buttons(unpaid)],
            default=lay_off if shared else None,
        )
    elif shared and any(fees.fee(game, merc) for merc in kept):
        keep = mercs.roster_button(warrior.id)
        yield Matter(
            key=f"fees:{begun}",
            company=warrior.id,
            urgency=Urgency.DUE,
            text=f"{costs}.",
            choices=[keep, *_lay_off_buttons(kept)] if len(kept) == 1 else [keep],
            lapse="It is paid as soon as any player begins one.",
        )


def _living_expenses(game: Game, warrior: Warrior) -> Iterator[Matter]:
    keep = settlement_days.daily_keep(game, warrior)
    if keep > warrior.treasury and not warrior.treated:
        yield Matter(
            key="living expenses",
            company=warrior.id,
            urgency=Urgency.PRESSING,
            text=f"today's living expenses are {in_gold(keep)}: {bold(in_gold(keep - warrior.treasury))} short.",
            choices=[*_ways_to_gold(game, warrior), *_lay_off_buttons(settlement_days.lodgers(game, warrior))],
            lapse="What the purse cannot pay becomes arrears.",
            due=game.minute + DAY,
        )


def _reward(game: Game, warrior: Warrior) -> Iterator[Matter]:
    """Suggest booking the reward, from the end of an adventure until the party reaches a settlement."""
    if warrior.reward_due and not warrior.settlement:
        button, text = wounds_and_gold.reward_button(warrior), "the reward for the last adventure is not booked yet."
        yield Matter("reward", warrior.id, Urgency.OPEN, text, [button], button, for_gms=not party.moves_itself(game))


def _hiring(game: Game, warrior: Warrior) -> Iterator[Matter]:
    if warrior.thrown_out:
        text = f"thrown out, until the party leaves, or a GM uses {command('whq pardon')}."
        yield Matter("thrown out", warrior.id, Urgency.OPEN, text)
    elif buttons := alehouse.buttons(game, warrior):
        asking = [bold(made.name) for made in game.of(Offer, warrior.id) if made.price <= warrior.treasury]
        text = f"{listed(asking, 'or')} would sign today." if asking else "there is room for another mercenary."
        affordable = (made for made in game.of(Offer, warrior.id) if not fees.shortfall(game, warrior.id, made.price))
        advice = next((alehouse.signing_button(game, made) for made in affordable), None)
        yield Matter("hire", warrior.id, Urgency.OPEN, text, buttons[: 2 * ROW_WIDTH], advice)


def party_buttons(game: Game, *, trusted: bool) -> list[Choice]:
    """The buttons that act for the whole party now. Those that pass days or travel need a `trusted` reader."""
    if game.one(Party).quest:
        return list(dungeon.dungeon_buttons(game))
    onward = []
    if trusted:
        if party.place_of(game):
            onward = [offer("Pass a day", settlement_days.pass_days, minute=game.minute)]
        elif not party.prisoners(game):
            onward = [travel.destination_menu(game)]
    return [*onward, *filter(None, [dungeon.begin_button(game)])]


def _next_step(game: Game, warrior: Warrior) -> Iterator[Matter]:
    """Say where the party is, and what it can do next. A reader gets this once, under their current Warrior."""
    current = game.current_company()
    if not current or current.id != warrior.id:
        return
    shared = game.one(Party)
    if shared.quest:
        buttons = [offer("End the adventure", dungeon.end, shared.leg)]
    else:
        buttons = party_buttons(game, trusted=party.moves_itself(game))
    keep, waits = settlement_days.daily_keep(game, warrior), holdups.of_others(game, warrior)
    text = f"the party is {party.whereabouts(game)}." + (f" A day here costs you {in_gold(keep)}." if keep else "")
    if buttons or waits:
        yield Matter("party", warrior.id, Urgency.OPEN, text, buttons, detail=waits)
