"""Warhammer Quest's share of the shared cards: the roster, a mercenary, a Warrior and the clock."""

from collections.abc import Iterator

from bot.actions import mercs
from bot.actions.access import is_trusted
from bot.rules.action import ANSWER
from bot.rules.game import Game
from bot.rules.report import Choice, Line, offer, part
from bot.rules.ruleset import Section
from bot.rules.text import bold, command, counted, dotted, indefinite, listed, signed, struck
from bot.rulesets.whq import dungeon, fees, matters, party, settlement_days, wounds_and_gold
from bot.rulesets.whq.hiring import alehouse, potions
from bot.rulesets.whq.profiles import kit_of, stat_lines
from bot.rulesets.whq.records import Merc, Offer, Party, Visit, Warrior
from bot.rulesets.whq.travel import Travel
from bot.rulesets.whq.warriors import mercenaries, persona
from bot.rulesets.whq.world import in_gold
from bot.rulesets.whq.wounds_and_gold import wounds_line


def _marks(merc: Merc) -> str:
    return dotted(
        merc.mounted and "mounted",
        merc.jailed and bold("in jail"),
        merc.broken and bold("broken kit"),
        merc.arrears and bold(f"owed {in_gold(merc.arrears)}"),
    )


def roster(game: Game, warrior: Warrior) -> Section:
    band, who = party.followers(game, warrior.id), persona(game, warrior.id)
    return Section(
        [
            f"{mercenaries(len(band))} · {indefinite(who.title)} may have {who.most_mercs}",
            *(
                f"{bold(merc.name)} {dotted(merc.role, in_gold(merc.gold), _marks(merc))}\n{wounds_line(merc)}"
                for merc in band
            ),
            *_costs(game, warrior),
        ],
        [offer("See one…", mercs.show, ANSWER).menu(party.options(band)).repeatable()],
    )


def merc_card(game: Game, merc: Merc) -> Section:
    kit = (struck(item) if item in merc.broken else item for item in dict.fromkeys([*kit_of(game, merc), *merc.broken]))
    fee = fees.fee(game, merc)
    body = [
        wounds_line(merc),
        f"An old wound takes {merc.old_wound} until an adventure ends." if merc.old_wound else None,
        dotted(merc.trait, _marks(merc)),
        *stat_lines(game, merc),
        part(
            ", ".join(kit),
            f"Gifts: {', '.join(merc.equipment)}" if merc.equipment else None,
            f"To use at the first chance: {', '.join(merc.consumables)}" if merc.consumables else None,
            heading="Equipment",
        ),
        part(
            dotted(f"Own gold {bold(f'{merc.gold:,}')}", f"Homeland {merc.homeland}"),
            dotted(
                f"{counted(merc.adventures, 'adventure')} served",
                merc.loyalty and f"Loyalty {signed(merc.loyalty)} on Fear tests",
            ),
            (f"The next costs {in_gold(fee)}." if fee else "The next is paid for.") if merc.serving else None,
            heading="Service",
        ),
    ]
    return Section(body, _orders(game, merc))


def _orders(game: Game, merc: Merc) -> Iterator[Choice]:
    if game.one(Party).quest:
        yield offer("Hold back", dungeon.restrain, merc.id).repeatable()
        yield offer("Wounds taken…", wounds_and_gold.wound, merc.id, ANSWER).repeatable()
        yield offer("Gold for a kill…", wounds_and_gold.kill, merc.id, ANSWER).repeatable()
    if merc.events:
        yield from settlement_days.event_buttons(game, merc)
    if merc.jailed:
        yield from settlement_days.jail_buttons(merc)
    if merc.broken:
        yield wounds_and_gold.replacing_button(merc, merc.broken[0])


def _costs(game: Game, warrior: Warrior) -> Iterator[str]:
    if keep := settlement_days.daily_keep(game, warrior):
        yield f"Living expenses: {bold(in_gold(keep))} a day" + (", but none today" if warrior.treated else "")
    if owed := fees.dues(game, warrior.id):
        short = owed - warrior.treasury
        yield dotted(f"The next adventure: {bold(in_gold(owed))}", short > 0 and f"{in_gold(short)} short")


def outlook(game: Game, warrior: Warrior) -> Iterator[Line]:
    if warrior.settlement is None:
        yield f"The party is {party.whereabouts(game)}."
    elif game.of(Visit, warrior.id):
        yield "The Alehouse has a new crowd tomorrow."
    else:
        yield "No visit to the Alehouse yet today."
    yield from _costs(game, warrior)
    rule = game.rules(Travel).retirement
    if restless := [merc for merc in party.followers(game, warrior.id) if rule.is_due(merc)]:
        yield f"May retire at the next settlement: {party.named(restless)}"


def overview(game: Game, warrior: Warrior) -> Section:
    who, shared = persona(game, warrior.id), game.one(Party)
    bans, offers = alehouse.banned(game, warrior), game.of(Offer, warrior.id)
    body = [
        part(
            dotted(f"Luck {who.luck}", potions.carried(warrior)),
            *outlook(game, warrior),
            f"Thrown out, until the party leaves or a GM uses {command('whq pardon')}." if warrior.thrown_out else None,
            heading=dotted(who.title, who.calling),
        ),
        part(
            f"Will not hear you here: {listed(bans)}" if bans else None,
            f"Laid off here: {listed(shared.laid_off)}" if shared.laid_off else None,
            f"Charisma Potion {signed(warrior.charm)} on the next roll" if warrior.charm else None,
            *(f"{bold(made.name)}, {made.role}, asks {in_gold(made.price)} today" for made in offers),
            heading="Hiring",
        ),
    ]
    onward = matters.party_buttons(game, trusted=is_trusted(game))
    return Section(body, [*alehouse.buttons(game, warrior), *onward])


def warnings(game: Game, days: int) -> Iterator[Line]:
    """For a tick of several days. Today's expenses are a matter."""
    for warrior in party.warriors(game):
        short = settlement_days.daily_keep(game, warrior) * (days - warrior.treated) - warrior.treasury
        if short > 0 and days > 1:
            yield f"{bold(warrior.name)} will be {in_gold(short)} short of living expenses."
