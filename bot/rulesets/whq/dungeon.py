"""Beginning and ending an adventure, and the rolls that mercenaries make in the dungeon."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal

from pydantic import Field

from bot.actions import inbox, mercs, pings
from bot.actions.access import allowed_modifier, own_merc
from bot.actions.sheets import sheet_of
from bot.rules.action import ANSWER, action
from bot.rules.events import PAYDAY, Weight
from bot.rules.game import Game
from bot.rules.matters import Urgency
from bot.rules.names import Ref, as_name
from bot.rules.records import LedgerKind
from bot.rules.report import Choice, Line, Refusal, Report, Roll, Tone, confirm, offer, part, report, view
from bot.rules.tables import Chapter, Table
from bot.rules.text import bold, command, counted, dotted, plain
from bot.rulesets.whq import fees, holdups, party
from bot.rulesets.whq.fees import dues, fee
from bot.rulesets.whq.profiles import profile_of, stat_lines
from bot.rulesets.whq.records import Merc, Party, Warrior
from bot.rulesets.whq.rolls import SIDES, Needs, reach
from bot.rulesets.whq.travel import destination_menu
from bot.rulesets.whq.warriors import LUCK, MOST_LUCK, persona
from bot.rulesets.whq.world import in_gold
from bot.rulesets.whq.wounds_and_gold import replacing_button, reward_button, wounds_line

Danger = Literal["trap", "ambush", "magical ambush"]


class Dungeon(Chapter):
    file = "dungeon"

    detect_needs: Needs
    restrain_needs: Needs
    betrayal_luck: int = Field(ge=0, le=MOST_LUCK)

    def tables(self) -> Iterable[Table]:
        yield Table(
            "In the dungeon",
            [
                f"{bold('Detect Traps')} {self.detect_needs}+ on 1D{SIDES} for each Scout. A trap is avoided, with "
                "its treasure; monsters lose their Ambush, unless it is magical.",
                f"{bold('Holding back')} {self.restrain_needs}+ on 1D{SIDES}. Otherwise a mercenary attacks the "
                "nearest monster.",
                f"{bold('Moving order')} before the Warriors, by Initiative. Ties roll off.",
                f"{bold('Orders')} are obeyed, unless they mean pointless harm or dying for the Warrior.",
                f"{bold('Gold')} for a kill is the mercenary's own. Treasure is theirs only as a gift.",
                f"{bold('Keeping')} a mercenary costs the profile's Gold for each adventure, and the price of "
                "any broken kit.",
                f"{bold('Betrayal')} costs the Warrior {self.betrayal_luck} Luck, and the two must fight.",
            ],
        )


def begin_button(game: Game) -> Choice | None:
    everyone, shared = party.warriors(game), game.one(Party)
    if shared.quest or any(any(holdups.tasks(game, warrior)) for warrior in everyone):
        return None
    owed = sum(dues(game, warrior.id) for warrior in everyone)
    return offer("Begin an adventure" + (f", for {in_gold(owed)} in fees" if owed else ""), begin, leg=shared.leg)


def _require_ready(game: Game) -> None:
    party.require_free_to_leave(game)
    for warrior in party.warriors(game):
        band = party.followers(game, warrior.id)
        buttons = party.NAMED if game.commands(warrior) else 0  # no buttons for another player's Warrior
        if unarmed := [merc for merc in band if merc.broken]:
            raise Refusal(
                f"{bold(warrior.name)} must first pay for the broken kit of {party.named(unarmed)} with "
                f"{command('whq replace')}, or lay them off with {command('merc dismiss')}.",
                *(replacing_button(merc, merc.broken[0]) for merc in unarmed[:buttons]),
            )
        if (owed := dues(game, warrior.id)) > warrior.treasury:
            kept = [merc for merc in band if fee(game, merc) or merc.arrears]
            raise Refusal(
                f"{bold(warrior.name)} owes {in_gold(owed)} to keep {party.named(kept)}, and has "
                f"{in_gold(warrior.treasury)}. Find the gold, or lay someone off with {command('merc dismiss')}.",
                *(offer(f"Lay off {merc.name}", mercs.dismiss, merc.id) for merc in kept[:buttons]),
            )


@action("whq.begin")
def begin(game: Game, name: str | None = None, leg: int | None = None) -> Report:
    """Take the party into a dungeon. A command, which has no `leg`, first states any fees and asks."""
    shared = party.require_party(game, leg)
    if shared.quest:
        raise Refusal(f"The party is already {party.whereabouts(game)}. {command('whq adventure')} also ends it.")
    quest = as_name(name) if name else f"Adventure {shared.adventures + 1}"
    _require_ready(game)
    if leg is None and (question := _ask_about_fees(game, quest)):
        return question
    lapsed = party.lapsing_events(game)
    for warrior in party.warriors(game):
        game.put(warrior.but(reward_due=False))
    charged = [warrior.captain for warrior in party.warriors(game) if dues(game, warrior.id)]
    bands = [part(*_pay_fees(game, warrior, quest), heading=warrior.name) for warrior in party.warriors(game)]
    game.put(party.relocate(game, None, quest).but(adventures=shared.adventures + 1))
    party.tell_all(game, "adventure", f"set out on {quest}.")
    others = tuple(dict.fromkeys(player for player in charged if player != game.caller.id))
    return report(f"{quest} begins", lapsed, *bands, choices=dungeon_buttons(game)).but(ping_users=others)


def _ask_about_fees(game: Game, quest: str) -> Report | None:
    owing = [(warrior, owed) for warrior in party.warriors(game) if (owed := dues(game, warrior.id))]
    if not owing:
        return None
    total = in_gold(sum(owed for _, owed in owing))
    return view(
        f"Begin {quest}?",
        *(
            f"{bold(warrior.name)} pays {bold(in_gold(owed))}, which leaves {in_gold(warrior.treasury - owed)}."
            for warrior, owed in owing
        ),
        "To save a fee, lay the mercenary off first.",
        choices=[offer(f"Begin, for {total} in fees", begin, quest, game.one(Party).leg).primary()],
    )


def _pay_fees(game: Game, warrior: Warrior, quest: str) -> list[str]:
    band, owed = party.followers(game, warrior.id), dues(game, warrior.id)
    lines = [
        dotted(
            f"{bold(merc.name)} {merc.role}",
            f"kept for {in_gold(fee(game, merc))}" if fee(game, merc) else "no fee due",
            merc.arrears and f"{in_gold(merc.arrears)} of arrears",
        )
        for merc in band
    ]
    balance = game.book(warrior.id, -owed, f"Fees for {quest}", kind=LedgerKind.PAYDAY)
    if owed:
        game.tell(PAYDAY, warrior.id, f"paid {in_gold(owed)} in fees.", Weight.ROUTINE)
    for merc in band:
        game.put(merc.but(paid=True, arrears=0))
    return (
        [*lines, f"Paid {bold(in_gold(owed))}, which leaves {in_gold(balance)}"]
        if owed
        else lines or ["No mercenaries"]
    )


def dungeon_buttons(game: Game) -> Iterator[Choice]:
    leg, band = game.one(Party).leg, party.all_followers(game)
    if _scouts(game):
        yield offer("Trap!", traps, leg=leg).repeatable()
        yield offer("Ambush!", traps, "ambush", leg).repeatable()
    if len(band) > 1:
        yield offer("Moving order", order, leg).repeatable()
    yield offer("End the adventure", end, leg)
    if band:
        yield offer("Hold back…", restrain, ANSWER, leg=leg).menu(party.options(band)).repeatable()
        yield offer("Wounds or gold for…", mercs.show, ANSWER).menu(party.options(band)).repeatable()


def come_out(game: Game) -> list[Merc]:
    """End the adventure for all who survived it. Their Wounds heal, the next fee falls due, and so do the rewards."""
    for warrior in party.warriors(game):
        game.put(warrior.but(reward_due=True))
    return [
        game.put(merc.but(adventures=merc.adventures + 1, paid=False, wounds_lost=0, old_wound=0))
        for merc in party.all_followers(game)
    ]


@action("whq.end")
def end(game: Game, leg: int | None = None) -> Report:
    quest = _underground(game, leg)
    survivors = come_out(game)
    party.relocate(game, None)
    party.tell_all(game, "adventure", f"came back from {quest}.")
    card = report(
        f"{quest} is over",
        *(
            dotted(f"{bold(merc.name)} {counted(merc.adventures, 'adventure')} served", f"owns {in_gold(merc.gold)}")
            for merc in survivors
        ),
        "All their Wounds heal." if survivors else None,
        f"Each player books their Warrior's reward. Then {command('whq travel')} takes the party to a settlement.",
        fees.notice(game),
        tone=Tone.GOOD,
        choices=[reward_button(), destination_menu(game)],
    )
    # This card tells of the fees and of the road, so the next day's card need not.
    return pings.announcing(game, card, (matter for matter in inbox.matters_of(game) if matter.urgency is Urgency.DUE))


def _underground(game: Game, leg: int | None) -> str:
    shared = party.require_party(game, leg)
    if not shared.quest:
        raise Refusal(
            f"The party is {party.whereabouts(game)}, with no adventure under way. "
            f"{command('whq adventure')} begins one.",
            *filter(None, [begin_button(game)]),
        )
    return shared.quest


def _scouts(game: Game) -> list[Merc]:
    return [merc for merc in party.all_followers(game) if profile_of(game, merc.role).detects_traps]


@action("whq.traps")
def traps(game: Game, danger: Danger = "trap", leg: int | None = None) -> Report:
    _underground(game, leg)
    if not (scouts := _scouts(game)):
        raise Refusal("Nobody in the party has Detect Traps. It takes a Scout.")
    if danger == "magical ambush":
        raise Refusal("No Scout can detect a magical ambush. It happens as its card says.")
    needs = game.rules(Dungeon).detect_needs
    results = [reach(game, scout.name, needs, yes="spots it", no="sees nothing") for scout in scouts]
    rolls = [roll for _, roll in results]
    if not any(spotted for spotted, _ in results):
        return report(f"The {danger} goes unnoticed", *rolls, "Play the Event as its card says.", tone=Tone.BAD)
    outcome = (
        "The party avoids it. Draw no Treasure Card for it."
        if danger == "trap"
        else "The monsters lose their Ambush, and attack as usual in the next Monsters' Phase."
    )
    return report(f"The {danger} is spotted", *rolls, outcome, tone=Tone.GOOD)


@action("whq.restrain")
def restrain(game: Game, merc: Ref, modifier: int = 0, leg: int | None = None) -> Report:
    found = own_merc(game, Merc, merc)
    _underground(game, leg)
    shift = ("Modifier", allowed_modifier(game, modifier))
    held, roll = reach(game, "Hold back", game.rules(Dungeon).restrain_needs, shift, yes="obeys", no="does not listen")
    if held:
        advice = "Move them as you wish, so long as it is toward the fight, and choose whom they attack."
        return report(f"{found.name} holds back", roll, advice, tone=Tone.GOOD)
    return report(f"{found.name} charges", roll, "They attack the nearest monster.", tone=Tone.BAD)


@action("whq.order")
def order(game: Game, leg: int | None = None) -> Report:
    _underground(game, leg)
    if not (band := party.all_followers(game)):
        raise Refusal(f"The party has no mercenaries to move. {command('hire')} finds some in a settlement.")
    rolls: list[Line] = []
    ranked = _rank(game, [(merc.initiative, merc) for merc in band], rolls)
    return report(
        f"{ranked[0].name} moves first",
        *(f"{n}. {bold(merc.name)} Initiative {merc.initiative}" for n, merc in enumerate(ranked, start=1)),
        "Then the Warriors.",
        part(*rolls, heading="Ties", folded=len(rolls) > party.NAMED),
    )


def _rank(game: Game, scores: list[tuple[int, Merc]], rolls: list[Line]) -> list[Merc]:
    """Sort mercenaries by their scores, highest first. Those who tie roll a die each, until no tie is left."""
    ranked = []
    for _, group in groupby(sorted(scores, key=lambda score: -score[0]), key=lambda score: score[0]):
        tied = [merc for _, merc in group]
        if len(tied) > 1:
            thrown = [(game.dice.roll(1, SIDES)[0], merc) for merc in tied]
            rolls += (Roll(dice=(face,), verdict=merc.name) for face, merc in thrown)
            tied = _rank(game, thrown, rolls)
        ranked += tied
    return ranked


@action("whq.betray")
def betray(game: Game, merc: Ref, confirmed: bool = False) -> Report:
    found, price = own_merc(game, Merc, merc), game.rules(Dungeon).betrayal_luck
    warrior = game.get(Warrior, found.company)
    if not confirmed:
        return confirm(
            f"Turn on {found.name}?",
            f"{bold(warrior.name)} loses {price} Luck and must fight this {found.role}, who never serves again.",
            yes=offer(f"Betray {found.name}", betray, found.id, confirmed=True),
        )
    luck, sheet = persona(game, warrior.id).luck, sheet_of(game, warrior.id)
    left = max(0, luck - price)
    game.put(sheet.but(stats={**sheet.stats, LUCK: left}))
    party.release(game, found, "betrayed")
    party.tell_left(game, found, f"was betrayed {plain(party.whereabouts(game))}", Weight.GRAVE)
    return report(
        f"{warrior.name} turns on {found.name}",
        f"Luck {luck} → {bold(left)}" if luck else f"{bold(warrior.name)} has no Luck left to lose.",
        "Fight it out on the board. The GM or another player rolls for the mercenary.",
        part(wounds_line(found), *stat_lines(game, found), heading=found.role),
        tone=Tone.BAD,
    )
