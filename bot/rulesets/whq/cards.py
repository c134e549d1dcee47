"""What Warhammer Quest adds to the shared cards: the roster, a mercenary, a Warrior and the clock."""

from collections.abc import Iterator
from functools import partial

from bot.actions import mercs
from bot.actions.access import is_trusted
from bot.rules.action import ANSWER
from bot.rules.game import Game
from bot.rules.report import Choice, Line, offer, part
from bot.rules.ruleset import Section
from bot.rules.text import bold, command, counted, dotted, indefinite, listed, signed, struck
from bot.rulesets.whq import dungeon, fees, holdups, matters, party, settlement_days, travel, wounds_and_gold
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
                f"{bold(merc.name)} {dotted(merc.role, f'owns {in_gold(merc.gold)}', _marks(merc))}\n"
                f"{wounds_line(merc)}"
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
        f"An old injury costs {counted(merc.old_wound, 'Wound')} until an adventure ends." if merc.old_wound else None,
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
            (f"The next adventure costs {in_gold(fee)}." if fee else "The next adventure is paid for.")
            if merc.serving
            else None,
            heading="Service",
        ),
    ]
    return Section(body, _merc_buttons(game, merc))


def _merc_buttons(game: Game, merc: Merc) -> Iterator[Choice]:
    if game.one(Party).quest:
        yield offer("Hold back", dungeon.restrain, merc.id).repeatable()
        yield offer("Wounds taken…", wounds_and_gold.wound, merc.id, ANSWER).repeatable()
        yield offer("Gold for a kill…", wounds_and_gold.kill, merc.id, ANSWER).repeatable()
        yield offer("Betray", dungeon.betray, merc.id).repeatable()
    if merc.wounds_lost:
        yield offer("Heal…", wounds_and_gold.heal, merc.id, ANSWER).repeatable()
    yield offer("Kit and gifts…", wounds_and_gold.show_kit, merc.id).repeatable()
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
        yield "You have visited the Alehouse today, and can again tomorrow."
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
            *holdups.of_others(game, warrior),
            f"Thrown out, until the party leaves or a GM uses {command('whq pardon')}." if warrior.thrown_out else None,
            heading=dotted(who.title, who.calling),
        ),
        part(
            f"Will not work for you here: {listed(bans)}" if bans else None,
            f"Harder to hire here, after a lay-off: {listed(shared.laid_off)}" if shared.laid_off else None,
            f"Charisma Potion {signed(warrior.charm)} on the next roll" if warrior.charm else None,
            *(f"{bold(made.name)}, {made.role}, asks {in_gold(made.price)} today" for made in offers),
            heading="Hiring",
        ),
    ]
    return Section(body, _warrior_buttons(game, warrior))


def _warrior_buttons(game: Game, warrior: Warrior) -> Iterator[Choice]:
    trusted = is_trusted(game)
    yield from alehouse.buttons(game, warrior)
    if warrior.reward_due and trusted:
        yield wounds_and_gold.reward_button(warrior)
    yield from matters.party_buttons(game, trusted=trusted)
    yield mercs.roster_button(warrior.id)
    yield offer("Potions…", potions.show, warrior.id).repeatable()
    journey = travel.destination_menu(game)
    if (
        trusted
        and warrior.settlement
        and journey.options
        and not game.objection(partial(party.require_free_to_leave, game))
    ):
        yield journey


def warnings(game: Game, days: int) -> Iterator[Line]:
    """Name the Warriors who cannot pay for an advance of several days. One day's shortfall is a matter already."""
    for warrior in party.warriors(game):
        short = settlement_days.daily_keep(game, warrior) * (days - warrior.treated) - warrior.treasury
        if short > 0 and days > 1:
            yield f"{bold(warrior.name)} will be {in_gold(short)} short of living expenses."
