"""Sealing orders, and what may come between the second seal and the round: a Deliberate choice shown, or a parley."""

from bot.rules.action import action
from bot.rules.game import Game
from bot.rules.report import Choice, Refusal, Report, Tone, offer, report
from bot.rules.text import bold, sentence, signed
from bot.rulesets.middenhjem.battle import drafts, endings, ranks, rounds
from bot.rulesets.middenhjem.battle.cards import desk_button, desk_of, names, orders_line
from bot.rulesets.middenhjem.battle.line import audience_of, risk_sum, upright
from bot.rulesets.middenhjem.battle.sides import at_post, calling, may_seal, post_named, require_open, waiting_line
from bot.rulesets.middenhjem.battle.tables import BattleRules
from bot.rulesets.middenhjem.records.battle import SIDES, Battle, Orders, Post


@action("battle.orders", slow=True, secret=True)
def give(game: Game, strategy: str, rally: bool = False, desperate: bool = False, side: str | None = None) -> Report:
    """A captain's or a GM's word seals. Any other player's is a draft."""
    post = post_named(game, side, guess=False)
    battle = at_post(game, post)
    orders = drafts.planned(game, battle, post.side, (strategy, rally, desperate))
    if may_seal(game, battle.sides[post.side]):
        return _seal(game, battle, post, orders)
    return drafts.keep(game, battle, post, orders, f"{orders_line(orders)}, for the captain to seal.")


@action("battle.seal", slow=True)
def seal(game: Game, post: Post, revision: int) -> Report:
    battle = at_post(game, post, captain=True)
    require_open(game, battle, post.side)
    own = battle.sides[post.side]
    if own.revision != revision:
        raise Refusal(
            "This desk is stale: the orders have changed, or their round has been fought.",
            Choice(label="Open the desk", call=desk_of(post)),
        )
    return _seal(game, battle, post, own.draft)


def _seal(game: Game, battle: Battle, post: Post, orders: Orders) -> Report:
    if ending := endings.reached(game, battle):  # a GM's /wound has felled the last of a side
        return endings.close(game, battle, ending)
    own, name = battle.sides[post.side], names(game, battle)[post.side]
    if orders.strategy is None:
        raise Refusal("Choose a strategy first.")
    if total := risk_sum(orders, upright(game, own)):
        plan = orders.strategy, orders.rally, orders.desperate
        raise Refusal(
            f"The Risk of those standing must sum to zero, and it sums to {bold(signed(total))}. Nothing is sealed.",
            offer("Level the ranks", ranks.level, post, plan),
            offer("Even out the rest", ranks.even, post, plan),
        )
    if orders == own.sealed:
        raise Refusal(f"Those orders are sealed already. {waiting_line(game, battle)}")
    battle = game.put(battle.with_side(post.side, draft=orders, sealed=orders, revision=own.revision + 1))
    if battle.sides[1 - post.side].sealed:
        return _open_seals(game, battle)
    if own.sealed:
        told = report("Sealed orders are changed", orders_line(orders), audience=audience_of(own))
    else:
        sealed = f"Round {battle.round}: orders are in for {name}"
        told = calling(game, report(sealed, waiting_line(game, battle), choices=[desk_button(battle)]), battle)
    return told.but(then=desk_of(post))


def _open_seals(game: Game, battle: Battle) -> Report:
    rules = game.rules(BattleRules)
    ordered = [side.sealed.strategy for side in battle.sides if side.sealed and side.sealed.strategy]
    chosen = [rules.strategies[name] for name in ordered]
    deliberate = [side for side in SIDES if chosen[side].deliberate]
    retreating = [side for side in SIDES if chosen[side].stance == "retreat"]
    parleying = [side for side in SIDES if chosen[side].parley]
    if len(deliberate) == 1 and battle.shown is None:
        return _show_preparations(game, battle, deliberate[0], ordered[deliberate[0]])
    declared = [f"{bold(sentence(name))} · {ordered[side]}" for side, name in enumerate(names(game, battle))]
    if len(retreating) == len(SIDES):
        return endings.close(game, battle, endings.Ending("Both sides withdraw"), *declared)
    if retreating and chosen[1 - retreating[0]].stance == "defence":
        ending = endings.escape(game, battle, retreating[0])
        return endings.close(game, battle, ending, *declared, "Nobody gives chase.")
    if len(parleying) == len(SIDES):
        return endings.close(game, battle, endings.Ending("Both sides call for a parley"))
    return _offer_parley(game, battle, parleying[0]) if parleying else rounds.fight(game, battle)


def _show_preparations(game: Game, battle: Battle, side: int, strategy: str) -> Report:
    foe, called = battle.sides[1 - side], names(game, battle)
    battle = battle.but(shown=side).with_side(1 - side, draft=foe.sealed, sealed=None, revision=foe.revision + 1)
    told = report(
        f"Round {battle.round}: a {strategy} by {called[side]}",
        f"Its preparations are plain to see, so {bold(called[1 - side])} may change orders once, "
        "or seal the same again.",
        tone=Tone.WARNING,
        choices=[desk_button(battle)],
    )
    return calling(game, told, game.put(battle))


def _offer_parley(game: Game, battle: Battle, side: int) -> Report:
    battle = game.put(battle.but(parley=side))
    told = report(
        f"Round {battle.round}: an offer of parley from {names(game, battle)[side]}",
        "Accepted, it ends the battle. Refused, the round is fought with the orders as sealed.",
        waiting_line(game, battle),
        tone=Tone.WARNING,
        choices=answers(battle),
    )
    return calling(game, told, battle)


def answers(battle: Battle) -> list[Choice]:
    assert battle.parley is not None
    post = Post(battle.id, 1 - battle.parley)
    return [
        offer("Accept the parley", answer, post, battle.round, True).primary(),
        offer("Refuse it", answer, post, battle.round, False).danger(),
    ]


@action("battle.parley", slow=True)
def answer(game: Game, post: Post, round: int, accept: bool) -> Report:
    battle = at_post(game, post, captain=True)
    if battle.parley != 1 - post.side or battle.round != round:
        raise Refusal("That parley is no longer waiting for an answer.")
    if accept:
        return endings.close(game, battle, endings.Ending("The parley is accepted"))
    return rounds.fight(game, battle)
