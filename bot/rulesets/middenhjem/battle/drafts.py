"""Drafting orders, and first of all the strategy. A draft is private, and does not bind."""

from collections.abc import Iterable, Iterator, Sequence

from bot.rules.action import Call, action
from bot.rules.game import Game
from bot.rules.names import Suggestion, pick
from bot.rules.report import MENU, Body, Choice, Option, Refusal, Report, report, view
from bot.rules.text import signed
from bot.rulesets.middenhjem.battle.cards import desk_of, orders_line
from bot.rulesets.middenhjem.battle.line import audience_of, true_name
from bot.rulesets.middenhjem.battle.sides import at_post, require_open
from bot.rulesets.middenhjem.battle.strategies import legal, modifier_of, objection
from bot.rulesets.middenhjem.battle.tables import BattleRules
from bot.rulesets.middenhjem.records.battle import Battle, Orders, Post

Intent = tuple[str, bool, bool]
"""A strategy, whether to rally, and whether it is desperate."""


def drafting(game: Game, post: Post) -> tuple[Battle, Orders]:
    battle = at_post(game, post)
    require_open(game, battle, post.side)
    return battle, battle.sides[post.side].draft


def keep(game: Game, battle: Battle, post: Post, draft: Orders, news: str, page: Call | None = None) -> Report:
    """Store a draft, and answer with a page of the desk."""
    own, page = battle.sides[post.side], page or desk_of(post)
    if draft != own.draft:
        game.put(battle.with_side(post.side, draft=draft, revision=own.revision + 1))
    return report(f"Round {battle.round}: a draft of orders", news, audience=audience_of(own)).but(then=page)


def page_of_desk(
    game: Game,
    post: Post,
    subject: str,
    *body: Body,
    menu: Choice,
    options: Sequence[Option],
    buttons: Iterable[Choice | None],
) -> Report:
    """A page for picking soldiers, with as many of the `menu` as they need. The buttons follow the first."""
    own = game.get(Battle, post.battle).sides[post.side]
    pages = [options[start : start + MENU] for start in range(0, len(options), MENU)]
    menus = [
        menu.but(label=menu.label if len(pages) == 1 else f"{menu.label} ({page[0].label} to {page[-1].label})")
        .menu(page, many=True)
        .repeatable()
        for page in pages
    ]
    return view(
        f"{true_name(game, own)}: {subject}",
        *body,
        "The sealed orders stand until these are sealed at the desk." if own.sealed not in (None, own.draft) else None,
        choices=[*menus[:1], Choice(label="To the desk", call=desk_of(post)).primary(), *buttons, *menus[1:]],
    )


def planned(game: Game, battle: Battle, side: int, intent: Intent) -> Orders:
    """The side's draft with this strategy, if it is legal."""
    require_open(game, battle, side)
    typed, rally, desperate = intent
    name = pick(typed, game.rules(BattleRules).strategies, "strategy")
    return _allowed(game, battle, side, battle.sides[side].draft.but(strategy=name, rally=rally, desperate=desperate))


def _allowed(game: Game, battle: Battle, side: int, orders: Orders) -> Orders:
    if reason := objection(game.rules(BattleRules), battle, side, orders):
        raise Refusal(reason)
    return orders


@action("battle.plan")
def choose_strategy(game: Game, post: Post, strategy: str) -> Report:
    battle, draft = drafting(game, post)
    chosen = game.rules(BattleRules).strategies.get(strategy)
    desperate = draft.desperate and not (chosen and chosen.never_desperate)
    draft = planned(game, battle, post.side, (strategy, draft.rally, desperate))
    return keep(game, battle, post, draft, orders_line(draft))


@action("battle.add")
def add(game: Game, post: Post, rally: bool | None = None, desperate: bool | None = None) -> Report:
    battle, draft = drafting(game, post)
    changes = {name: on for name, on in (("rally", rally), ("desperate", desperate)) if on is not None}
    draft = _allowed(game, battle, post.side, draft.but(**changes))
    return keep(game, battle, post, draft, orders_line(draft) or "No strategy yet.")


def strategy_names(game: Game, battle: Battle, side: int) -> Iterator[Suggestion]:
    rules = game.rules(BattleRules)
    for name in legal(rules, battle, side):
        yield Suggestion(name, f"{signed(modifier_of(rules, battle, side, name))} · {rules.strategies[name].effect}")
