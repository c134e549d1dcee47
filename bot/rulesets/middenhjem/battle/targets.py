"""Targets: the enemies that a side picks out."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from bot.rules.action import ANSWER, action, call
from bot.rules.game import Game
from bot.rules.names import Suggestion, find, match, pick, told_apart
from bot.rules.report import Option, Refusal, Report, offer
from bot.rules.text import bold, counted, dotted, listed, signed
from bot.rulesets.middenhjem.battle.drafts import drafting, keep, page_of_desk
from bot.rulesets.middenhjem.battle.line import MOBILITY, upright
from bot.rulesets.middenhjem.battle.misfortunes import most_targets
from bot.rulesets.middenhjem.battle.sides import post_named
from bot.rulesets.middenhjem.battle.tables import BattleRules
from bot.rulesets.middenhjem.records.battle import Battle, Orders, Post

NOBODY = "nobody"


class Mark(NamedTuple):
    """An enemy as a side knows them."""

    id: int
    name: str
    role: str


def marks(game: Game, battle: Battle, side: int) -> list[Mark]:
    """Whom a side can target by name: nobody, in an encounter."""
    if battle.fought_as != "pitched":
        return []
    return [Mark(foe.id, foe.known_as, foe.role) for foe in upright(game, battle.sides[1 - side])]


def target_names(game: Game, battle: Battle, side: int) -> Iterator[Suggestion]:
    yield Suggestion(NOBODY, "clear the targets")
    if battle.fought_as == "encounter":  # both, since a class left out would tell that the enemy has none
        yield from (Suggestion(mobility, "one more, drawn by lot") for mobility in MOBILITY)
    yield from (Suggestion(name, mark.role) for name, mark in told_apart(marks(game, battle, side)))


def targets_line(game: Game, battle: Battle, side: int, orders: Orders) -> str:
    chosen = set(orders.targets)
    named = [mark.name for mark in marks(game, battle, side) if mark.id in chosen]
    return listed([*named, *(f"{n:,} {mobility}" for mobility, n in Counter(orders.target_classes).items())]) or NOBODY


@action("battle.targets")
def show(game: Game, post: Post) -> Report:
    battle, draft = drafting(game, post)
    rules, chosen, pitched = game.rules(BattleRules).targets, set(draft.targets), battle.fought_as == "pitched"
    return page_of_desk(
        game,
        post,
        "targets",
        f"A target gets {signed(rules.marked)} on the roll for misfortune, and for each, {rules.others} others "
        f"drawn by lot get {signed(rules.ignored)}.",
        None if pitched else "In an encounter you pick only a mobility class. A target that is not there is lost.",
        f"Targets: {bold(targets_line(game, battle, post.side, draft))}",
        menu=offer("Target, or let go", aim, post, ANSWER),
        options=[
            Option(label=name, value=f"#{foe.id}", description=dotted(foe.role, foe.id in chosen and "targeted"))
            for name, foe in told_apart(marks(game, battle, post.side))
        ],
        buttons=[
            *(offer(f"One more {kind}", aim, post, [kind]).repeatable() for kind in MOBILITY if not pitched),
            offer("Clear", aim, post, [NOBODY]) if chosen or draft.target_classes else None,
        ],
    )


@action("battle.target")
def set_target(game: Game, enemy: str, side: str | None = None) -> Report:
    return aim(game, post_named(game, side), [enemy])


@action("battle.aim")
def aim(game: Game, post: Post, who: list[str]) -> Report:
    """A name that is targeted already is let go. A class gains one target each time."""
    battle, draft = drafting(game, post)
    foes, rules = marks(game, battle, post.side), game.rules(BattleRules)
    up = {foe.id for foe in foes}
    targets, classes = [target for target in draft.targets if target in up], list(draft.target_classes)
    for typed in who:
        if match(typed, [NOBODY]):
            targets, classes = [], []
        elif battle.fought_as == "encounter":
            classes.append(pick(typed, MOBILITY, "mobility class", "In an encounter, nobody can be picked by name."))
        elif (foe := find(typed, foes, "enemy standing").id) in targets:
            targets.remove(foe)
        else:
            targets.append(foe)
    if len(targets) > (most := most_targets(rules, len(foes))):
        raise Refusal(
            f"Each target takes attention from {counted(rules.targets.others, 'other')}, so among "
            f"{counted(len(foes), 'enemy', 'enemies')} you can have {bold(counted(most, 'target'))} at most."
        )
    draft = draft.but(targets=tuple(targets), target_classes=tuple(classes))
    news = f"Targets: {targets_line(game, battle, post.side, draft)}"
    return keep(game, battle, post, draft, news, call(show, post))
