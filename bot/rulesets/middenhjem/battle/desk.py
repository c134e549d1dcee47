"""A commander's private desk: the state of the battle, the line, and the controls for the next orders."""

from collections.abc import Iterator

from bot.actions.sheets import sheet_of
from bot.rules.action import ANSWER, action
from bot.rules.game import Game
from bot.rules.report import Choice, Option, Report, Tone, offer, part, view
from bot.rules.text import bold, command, dotted, signed
from bot.rulesets.middenhjem.battle import contact, drafts, endings, history, orders, ranks, targets
from bot.rulesets.middenhjem.battle.cards import names, orders_line, setting, standings
from bot.rulesets.middenhjem.battle.line import commander, true_name
from bot.rulesets.middenhjem.battle.sides import at_post, commands, may_seal, post_in, post_named, waiting_line
from bot.rulesets.middenhjem.battle.strategies import fortunes, legal, may_despair, modifier_of
from bot.rulesets.middenhjem.battle.tables import BattleRules
from bot.rulesets.middenhjem.records.battle import Battle, Post, Side


@action("battle.status")
def status(game: Game, side: str | None = None) -> Report:
    return show(game, post_named(game, side))


@action("battle.enter")
def enter(game: Game, battle: int) -> Report:
    return show(game, post_in(game, battle))


@action("battle.desk")
def show(game: Game, post: Post) -> Report:
    battle = at_post(game, post)
    own, foe = battle.sides[post.side], names(game, battle)[1 - post.side]
    name, known = true_name(game, own), part(*own.intelligence, heading=f"Known of {foe}")
    past = offer("History", history.of_battle, battle.id)
    if battle.stage == "contact":
        assert battle.advantage
        choices = contact.options(battle) if battle.advantage[0] == post.side else []
        body = setting(battle), str(battle.light), waiting_line(game, battle), known
        return view(f"{name}: contact with {foe}", *body, choices=choices)
    if battle.stage != "fighting":
        held = endings.captivity(game, battle) if battle.stage == "captives" else None
        fates = endings.fates(battle) if game.gm else []
        return view(f"{name}: the battle is over", battle.outcome, held, choices=[*fates, past])
    across = Post(battle.id, 1 - post.side)
    return view(
        f"{name}: round {battle.round}",
        dotted(f"Against {foe}", setting(battle)),
        str(battle.light),
        *standings(game, battle),
        part(*_orders(game, battle, post.side), heading="Orders"),
        ranks.the_line(game, battle, own),
        known,
        tone=Tone.GOOD if own.sealed == own.draft else Tone.PLAIN,
        choices=[
            *_controls(game, battle, post),
            past if battle.rounds else None,
            offer(f"Desk of {foe}", show, across) if commands(game, battle.sides[across.side]) else None,
        ],
    )


def _tactics(game: Game, own: Side) -> str:
    """What a side knows of its own roll, which against a force no other card tells it."""
    leader = commander(game, own, "Tactics")
    unlearnt = leader.player is not None and leader.skill not in sheet_of(game, leader.player).stats
    source = dotted(leader.who, unlearnt and f"the default: see {command('sheet set')}")
    return dotted(
        f"{leader.skill} {bold(leader.level)}" + (f" ({source})" if source else ""),
        *(f"{name} {signed(value)}" for name, value in fortunes(game.rules(BattleRules), own) if value),
    )


def _orders(game: Game, battle: Battle, side: int) -> Iterator[str]:
    rules, own, foe = game.rules(BattleRules), battle.sides[side], battle.sides[1 - side]
    yield _tactics(game, own)
    if battle.confused(side):
        yield bold("Confused this round.")
    if bonus := battle.defense_bonus(side):
        yield f"Defense Bonus {signed(bonus)}, with a defence."
    if may_despair(rules, battle, side):
        yield f"Far enough behind to be desperate: {rules.desperate}"
    if battle.shown == 1 - side and foe.sealed:
        yield f"You face a {bold(foe.sealed.strategy)}. Your next seal is the last this round."
    if name := own.draft.strategy:
        state = "Sealed" if own.sealed == own.draft else "Draft"
        shift = signed(modifier_of(rules, battle, side, name))
        yield f"{state}: {bold(orders_line(own.draft))} ({shift}; {rules.strategies[name].effect})"
    else:
        yield dotted("No strategy yet", orders_line(own.draft))
    yield f"Targets: {targets.targets_line(game, battle, side, own.draft)}"
    if own.sealed and own.sealed != own.draft:
        yield f"{bold('Not sealed:')} the earlier {orders_line(own.sealed)} stands, with its Risk and targets."
    elif not own.sealed and not may_seal(game, own):
        yield f"The captain seals the draft, from {command('battle status')}."
    yield waiting_line(game, battle)
    if endings.reached(game, battle):
        yield bold("A side has nobody standing, so the next seal ends the battle.")


def _controls(game: Game, battle: Battle, post: Post) -> Iterator[Choice]:
    rules, side, own = game.rules(BattleRules), post.side, battle.sides[post.side]
    if battle.parley == 1 - side:
        yield from orders.answers(battle)
    if battle.parley is not None or battle.shown == side:
        return
    draft, chosen = own.draft, rules.strategies.get(own.draft.strategy or "")
    strategies = (
        Option(
            label=f"{name} {signed(modifier_of(rules, battle, side, name))}",
            value=name,
            description=rules.strategies[name].effect,
        )
        for name in legal(rules, battle, side)
    )
    yield offer("Strategy", drafts.choose_strategy, post, ANSWER).menu(strategies).repeatable()
    if draft.strategy and draft != own.sealed and may_seal(game, own):
        yield offer("Seal orders", orders.seal, post, own.revision).primary()
    yield offer("Risk", ranks.show, post)
    yield offer("Targets", targets.show, post)
    if draft.rally or (own.shirkers and not (chosen and chosen.rallies)):
        label = "Do not rally" if draft.rally else f"Rally shirkers {signed(rules.rally)}"
        yield offer(label, drafts.add, post, rally=not draft.rally)
    if may_despair(rules, battle, side) and not (chosen and chosen.never_desperate):
        label = "Not desperate" if draft.desperate else f"Desperate {signed(rules.desperate.modifier)}"
        yield offer(label, drafts.add, post, desperate=not draft.desperate)
