"""Recording a mercenary's Wounds, gold and belongings, and a Warrior's reward."""

from collections.abc import Iterator

from bot.actions.access import own_merc, require_trust
from bot.actions.ledger import treasury_line
from bot.rules import limits
from bot.rules.action import ANSWER, Box, action
from bot.rules.events import DIED, EARNED, Weight
from bot.rules.fields import number
from bot.rules.game import Game
from bot.rules.names import Ref, Suggestion, as_name, pick
from bot.rules.records import LedgerKind
from bot.rules.report import MENU, Choice, Option, Refusal, Report, Tone, offer, report, view
from bot.rules.text import bar, bold, command, counted, dotted, listed, plain
from bot.rulesets.whq import fees
from bot.rulesets.whq.enlisting import MOST_WOUNDS, read_items
from bot.rulesets.whq.party import NAMED, all_followers, followers, own_warrior, release, tell_left, whereabouts
from bot.rulesets.whq.profiles import kit_of
from bot.rulesets.whq.records import Merc, Warrior
from bot.rulesets.whq.travel import Travel
from bot.rulesets.whq.world import in_gold, read_gold

MOUNT = "Mount"


def wounds_line(merc: Merc) -> str:
    return f"{bar(merc.wounds_left, merc.most_wounds, 8)} {merc.wounds_left} of {counted(merc.most_wounds, 'Wound')}"


def purse_line(game: Game, merc: Merc) -> str:
    restless = merc.gold >= game.rules(Travel).retirement.gold
    return dotted(f"{merc.name} has {bold(in_gold(merc.gold))}", restless and "may retire at the next settlement")


def enrich(game: Game, merc: Merc, amount: int) -> Merc:
    if merc.gold + amount > limits.MONEY:
        raise Refusal(f"A mercenary holds at most {in_gold(limits.MONEY)}.")
    return game.put(merc.but(gold=merc.gold + amount))


def _read_wounds(typed: int | str) -> int:
    count: int = number("Wounds", 1, MOST_WOUNDS).read(str(typed))
    return count


@action("whq.wound", form=[Box("wounds", "Wounds, after Toughness and armour"), Box("cause", "Cause", required=False)])
def wound(game: Game, merc: Ref, wounds: int | str, cause: str | None = None) -> Report:
    found, count = own_merc(game, Merc, merc), _read_wounds(wounds)
    cause = cause and as_name(cause).rstrip(".")
    hurt = game.put(found.but(wounds_lost=min(found.most_wounds, found.wounds_lost + count)))
    if hurt.wounds_left:
        title = f"{hurt.name} takes {counted(count, 'Wound')}"
        return report(title, wounds_line(hurt), cause and f"Cause: {cause}", tone=Tone.WARNING)
    release(game, hurt, "dead")
    tell_left(game, hurt, f"died {plain(whereabouts(game))}: {cause or 'wounds'}", Weight.GRAVE, DIED)
    return report(
        f"{hurt.name} is dead",
        wounds_line(hurt),
        cause and f"Cause: {cause}",
        f"The {hurt.role} of {bold(game.get(Warrior, hurt.company).name)} falls after "
        f"{counted(hurt.adventures, 'finished adventure')}, with {in_gold(hurt.gold)}.",
        tone=Tone.BAD,
    )


@action("whq.heal", form=[Box("wounds", "Wounds to heal; all if left empty", required=False)])
def heal(game: Game, merc: Ref, wounds: int | str | None = None) -> Report:
    found = own_merc(game, Merc, merc)
    if not found.wounds_lost:
        old = " The old wound mends when the adventure ends." if found.old_wound else ""
        raise Refusal(f"{bold(found.name)} has no Wounds to heal.{old}")
    count = found.wounds_lost if wounds is None else min(found.wounds_lost, _read_wounds(wounds))
    healed = game.put(found.but(wounds_lost=found.wounds_lost - count))
    return report(f"{healed.name} regains {counted(count, 'Wound')}", wounds_line(healed), tone=Tone.GOOD)


@action("whq.kill", form=[Box("gold", "The monster's gold value"), Box("monster", "Monster", required=False)])
def kill(game: Game, merc: Ref, gold: int | str, monster: str | None = None) -> Report:
    found, amount = own_merc(game, Merc, merc), read_gold(gold)
    require_trust(game, "book a kill")
    slain = monster and as_name(monster)
    deed = f"{found.name} earned {in_gold(amount)} for a kill" + (f": {slain}." if slain else ".")
    game.tell(EARNED, found.company, deed, mercs=[found.id])
    return report(
        f"{found.name} earns {in_gold(amount)} for a kill",
        slain and f"Slain: {slain}",
        purse_line(game, enrich(game, found, amount)),
        tone=Tone.GOOD,
    )


def reward_button(warrior: Warrior | None = None) -> Choice:
    """Open the reward's form, for this Warrior or else for the Warrior of whoever presses it."""
    label = f"Reward for {warrior.name}…" if warrior else "My reward…"
    return offer(label, reward, ANSWER, warrior=warrior.id if warrior else None, once=True).repeatable()


@action(
    "whq.reward",
    form=[Box("gold", "Gold for the Warrior"), Box("share", "Gold the patron adds for each mercenary", required=False)],
)
def reward(game: Game, gold: int | str, share: int | str = 0, warrior: int | None = None, once: bool = False) -> Report:
    """Book a Warrior's reward, and the share that the patron pays each mercenary on top of it.

    A button books it only `once` for each adventure. The command can add more.
    """
    own = own_warrior(game, warrior)
    require_trust(game, "book a reward")
    if once and not own.reward_due:
        raise Refusal(
            f"{bold(own.name)} has no reward waiting: it is booked already, or another adventure has begun. "
            f"{command('whq reward')} adds more gold."
        )
    game.put(own.but(reward_due=False))
    gold, share, mercs = read_gold(gold, 0), read_gold(share, 0), followers(game, own.id)
    if share and not mercs:
        raise Refusal(f"No mercenary serves {bold(own.name)}. Leave out the share.")
    if not gold and not share:
        raise Refusal("A reward needs some gold, for the Warrior or as a share.")
    game.book(own.id, gold, "Reward", kind=LedgerKind.INCOME)
    paid = [enrich(game, merc, share) for merc in mercs] if share else []
    game.tell(EARNED, own.id, f"earned {in_gold(gold)}.", Weight.DEED)
    if paid:
        game.tell(EARNED, own.id, f"the patron paid each mercenary {in_gold(share)}.", mercs=(m.id for m in paid))
    return report(
        f"{own.name} is rewarded with {in_gold(gold)}",
        treasury_line(game, own.id),
        f"The patron also pays each mercenary {bold(in_gold(share))}." if paid else None,
        *(purse_line(game, merc) for merc in paid[:NAMED]),
        tone=Tone.GOOD,
    )


@action(
    "whq.give",
    form=[Box("item", "Items, with commas between", required=False), Box("gold", "Gold", required=False)],
)
def give(
    game: Game,
    merc: Ref,
    item: str | None = None,
    single_use: bool = False,
    gold: int | str | None = None,
    confirmed: bool = False,
) -> Report:
    found, items = own_merc(game, Merc, merc), read_items(item or "")
    if not items and gold is None:
        raise Refusal("Name an item to give, some gold, or both.")
    if gold is not None and not confirmed:
        yes = offer("Give it", give, found.id, item, single_use, gold, confirmed=True)
        if question := fees.ask_if_short(game, found.company, read_gold(gold), f"Give gold to {found.name}?", yes):
            return question
    lines, gifts = [], list(items)
    if item and items:
        pack = "consumables" if single_use else "equipment"
        found = game.put(found.but(**{pack: read_items(item, getattr(found, pack))}))
        use = "at the first chance, even a poor one" if single_use else "whenever it is better than their own kit"
        lines.append(f"{listed(map(bold, items))}: used {use}.")
    if gold is not None:
        amount = read_gold(gold)
        game.book(found.company, -amount, f"A gift to {found.name}")
        lines += purse_line(game, enrich(game, found, amount)), treasury_line(game, found.company)
        gifts.append(in_gold(amount))
    return report(f"{found.name} is given {listed(gifts)}", *lines, tone=Tone.GOOD)


def belongings(game: Game, merc: Merc) -> list[str]:
    """All that a mercenary has. Gifts come first, so that a gift is lost before kit of the same name."""
    mount = [MOUNT] if merc.mounted else []
    return list(dict.fromkeys([*merc.consumables, *merc.equipment, *mount, *kit_of(game, merc), *merc.broken]))


def item_names(game: Game) -> Iterator[Suggestion]:
    own = game.current_company()
    mercs = all_followers(game) if game.gm else followers(game, own.id) if own else []
    return map(Suggestion, dict.fromkeys(item for merc in mercs for item in belongings(game, merc)))


def replacing_button(merc: Merc, item: str) -> Choice:
    return offer(f"Gold to replace {merc.name}'s {item}…", replace, merc.id, item, ANSWER, broken=True)


@action("whq.lose")
def lose(game: Game, merc: Ref, item: str) -> Report:
    found = own_merc(game, Merc, merc)
    item = pick(item, belongings(game, found), f"item of {found.name}'s")
    for pack, verb in ("consumables", "uses up"), ("equipment", "loses"):
        if item in (held := list(getattr(found, pack))):
            held.remove(item)
            game.put(found.but(**{pack: tuple(held)}))
            return report(f"{found.name} {verb} {item}")
    if item == MOUNT and found.mounted:
        game.put(found.but(mounted=False))
        return report(f"{found.name} is on foot again", tone=Tone.WARNING)
    if item in found.broken:
        raise Refusal(f"{bold(found.name)}'s {item} is broken already. {command('whq replace')} pays for another.")
    game.put(found.but(broken=(*found.broken, item)))
    return report(
        f"{found.name}'s {item} is broken",
        "The Warrior must replace it before the next adventure.",
        tone=Tone.WARNING,
        choices=[replacing_button(found, item)],
    )


@action("whq.replace")
def replace(game: Game, merc: Ref, item: str, gold: int | str, broken: bool = False, confirmed: bool = False) -> Report:
    """Pay for a new piece of kit. A button works only while the item is `broken`; the command takes any piece."""
    found, price = own_merc(game, Merc, merc), read_gold(gold, 0)
    if broken and item not in found.broken:
        raise Refusal(f"{bold(found.name)}'s {item} has been replaced already.")
    item = pick(item, dict.fromkeys([*found.broken, *kit_of(game, found)]), f"item in {found.name}'s kit")
    yes = offer("Replace it", replace, found.id, item, price, broken, confirmed=True)
    if not confirmed and (question := fees.ask_if_short(game, found.company, price, f"Replace the {item}?", yes)):
        return question
    game.book(found.company, -price, f"{item} for {found.name}")
    game.put(found.but(broken=tuple(other for other in found.broken if other != item)))
    return report(f"{found.name}'s {item} is replaced", f"Paid {in_gold(price)}", treasury_line(game, found.company))


@action("whq.mount", form=[Box("gold", "The animal's price, in gold")])
def mount(game: Game, merc: Ref, gold: int | str, confirmed: bool = False) -> Report:
    found, price = own_merc(game, Merc, merc), read_gold(gold, 0)
    if found.mounted:
        raise Refusal(f"{bold(found.name)} has a mount already. {command('whq lose')} records its loss.")
    yes = offer("Buy it", mount, found.id, price, confirmed=True)
    if not confirmed and (question := fees.ask_if_short(game, found.company, price, "Buy a mount?", yes)):
        return question
    game.book(found.company, -price, f"A mount for {found.name}")
    game.put(found.but(mounted=True))
    return report(
        f"{found.name} has a mount",
        f"Paid {in_gold(price)}. They now keep up with Warriors who ride, and need no seat in a cart.",
        treasury_line(game, found.company),
        tone=Tone.GOOD,
    )


@action("whq.kit")
def show_kit(game: Game, merc: Ref) -> Report:
    """Show what a mercenary has, with the buttons that change it."""
    found = own_merc(game, Merc, merc)
    whole = [item for item in belongings(game, found) if item not in found.broken]
    options = [Option(label=item, value=item) for item in whole[:MENU]]
    return view(
        f"{found.name}: kit and gifts",
        f"Has: {', '.join(whole)}" if whole else None,
        f"Broken: {', '.join(found.broken)}" if found.broken else None,
        purse_line(game, found),
        treasury_line(game, found.company),
        choices=[
            offer("Give items or gold…", give, found.id, ANSWER).repeatable(),
            offer("Give a single-use item…", give, found.id, ANSWER, single_use=True).repeatable(),
            None if found.mounted else offer("Buy a mount…", mount, found.id, ANSWER).repeatable(),
            *(replacing_button(found, item) for item in found.broken),
            offer("Broken, lost or used up…", lose, found.id, ANSWER).menu(options).repeatable() if options else None,
        ],
    )
