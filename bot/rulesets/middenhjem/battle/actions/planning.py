"""Drafting a round's orders: the strategy, and the desk's pages for Risk and targets. Nothing here is sealed."""

from collections.abc import Iterable, Sequence

from bot.rules.action import ANSWER, Call, action, call
from bot.rules.events import FLEETING, Weight
from bot.rules.game import Game
from bot.rules.report import MENU, Body, Choice, Option, Report, offer, report, view
from bot.rules.text import listed, signed
from bot.rulesets.middenhjem.battle.actions.commanding import (
    desk_of,
    drafting,
    post_named,
    ranking,
)
from bot.rulesets.middenhjem.battle.cards import desk as text
from bot.rulesets.middenhjem.battle.cards.pieces import orders_line
from bot.rulesets.middenhjem.battle.field.line import MOBILITY, audience_of, risk_sum, true_name, upright
from bot.rulesets.middenhjem.battle.field.tables import BattleRules
from bot.rulesets.middenhjem.battle.steps import drafts, ranks, targets
from bot.rulesets.middenhjem.battle.steps.drafts import Intent
from bot.rulesets.middenhjem.records.battle import Battle, Orders, Post, Side


def keep(game: Game, battle: Battle, post: Post, draft: Orders, news: str, page: Call | None = None) -> Report:
    """Store a draft, and answer with a page of the desk."""
    drafts.redraft(game, battle, post.side, draft)
    own = battle.sides[post.side]
    told = report(f"Round {battle.round}: a draft of orders", news, audience=audience_of(own.contingent()))
    for company in battle.companies:
        game.tell(FLEETING, company, told.title, Weight.ROUTINE)
    return told.but(then=page or desk_of(post))


def _keep_risks(
    game: Game, battle: Battle, post: Post, own: Side, draft: Orders, news: str, page: Call | None = None
) -> Report:
    """Store a contingent's Risk: in the draft for the company in command, and apart from it for an ally."""
    side = battle.sides[post.side]
    if not own.company or own.company == side.commanding:
        return keep(game, battle, post, draft, news, page)
    game.put(battle.with_side(post.side, allied_risks=side.allied_risks | {own.company: draft.risks}))
    told = report(f"Round {battle.round}: the Risk of {true_name(game, own)}", news, audience=audience_of(own))
    return told.but(then=page or desk_of(post))


def _reranking(game: Game, post: Post, plan: Intent | None) -> tuple[Battle, Side, Orders]:
    """The battle, the caller's contingent and its draft. `plan` is a refused seal's strategy, kept as the draft."""
    if not plan:
        battle, own = ranking(game, post)
        return battle, own, own.draft
    battle, _ = drafting(game, post)
    return battle, battle.sides[post.side].contingent(), drafts.planned(game, battle, post.side, plan)


def page_of_desk(
    game: Game,
    post: Post,
    own: Side,
    subject: str,
    *body: Body,
    menu: Choice,
    options: Sequence[Option],
    buttons: Iterable[Choice | None],
) -> Report:
    """A page of the desk for picking soldiers, with a copy of `menu` for each 25 options."""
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


@action("battle.plan")
def choose_strategy(game: Game, post: Post, strategy: str) -> Report:
    battle, draft = drafting(game, post)
    chosen = game.rules(BattleRules).strategies.get(strategy)
    desperate = draft.desperate and not (chosen and chosen.never_desperate)
    draft = drafts.planned(game, battle, post.side, (strategy, draft.rally, desperate))
    return keep(game, battle, post, draft, orders_line(draft))


@action("battle.add")
def add(game: Game, post: Post, rally: bool | None = None, desperate: bool | None = None) -> Report:
    battle, draft = drafting(game, post)
    changes = {name: on for name, on in (("rally", rally), ("desperate", desperate)) if on is not None}
    draft = drafts.allowed(game, battle, post.side, draft.but(**changes))
    return keep(game, battle, post, draft, orders_line(draft) or "No strategy yet.")


@action("battle.ranks")
def show_ranks(game: Game, post: Post, risk: int = 1) -> Report:
    battle, own = ranking(game, post)
    draft, allied = own.draft, own.company != battle.sides[post.side].commanding
    page = page_of_desk(
        game,
        post,
        own,
        "Risk",
        f"Each point of Risk gives a fighter {float(game.rules(BattleRules).risk.ts):.0%} more Troop Strength (TS), "
        "and makes a wound likelier. The Risk of your own line must sum to zero.",
        "It counts with no seal. If it is uneven when the round is fought, the others even it out." if allied else None,
        text.the_line(game, battle, own),
        menu=offer(f"Who takes Risk {signed(risk)}?", assign, post, risk, ANSWER),
        options=text.soldier_options(game, own),
        buttons=[
            offer("Even out the rest", even, post) if risk_sum(draft, upright(game, own)) else None,
            offer("Level the ranks", level, post) if draft.risks else None,
        ],
    )
    levels = offer("Another Risk", show_ranks, post, ANSWER).menu(text.risk_levels(game))
    return page.but(choices=(levels, *page.choices))


@action("battle.risk")
def set_risk(game: Game, merc: str, risk: int, side: str | None = None) -> Report:
    return assign(game, post_named(game, side), risk, [merc])


@action("battle.assign")
def assign(game: Game, post: Post, risk: int, who: list[str]) -> Report:
    battle, own = ranking(game, post)
    draft, named = ranks.assigned(game, own, risk, who)
    news = f"Risk {signed(risk)}: {listed(named)}"
    return _keep_risks(game, battle, post, own, draft, news, call(show_ranks, post, risk))


@action("battle.level")
def level(game: Game, post: Post, plan: Intent | None = None) -> Report:
    """Set everyone's Risk to 0."""
    battle, own, draft = _reranking(game, post, plan)
    return _keep_risks(game, battle, post, own, draft.but(risks={}), "Everyone is back at Risk 0.")


@action("battle.even")
def even(game: Game, post: Post, plan: Intent | None = None) -> Report:
    battle, own, draft = _reranking(game, post, plan)
    return _keep_risks(game, battle, post, own, ranks.evened(game, own, draft), "The others even out the Risk.")


@action("battle.targets")
def show_targets(game: Game, post: Post) -> Report:
    battle, draft = drafting(game, post)
    classes = () if battle.fought_as == "pitched" else MOBILITY
    return page_of_desk(
        game,
        post,
        battle.sides[post.side],
        "targets",
        *text.targeting(game, battle, post.side),
        menu=offer("Target, or let go", aim, post, ANSWER),
        options=text.target_options(game, battle, post.side),
        buttons=[
            *(offer(f"One more {kind}", aim, post, [kind]).repeatable() for kind in classes),
            offer("Clear", aim, post, [targets.NOBODY]) if draft.targets or draft.target_classes else None,
        ],
    )


@action("battle.target")
def set_target(game: Game, enemy: str, side: str | None = None) -> Report:
    return aim(game, post_named(game, side), [enemy])


@action("battle.aim")
def aim(game: Game, post: Post, who: list[str]) -> Report:
    battle, _ = drafting(game, post)
    draft = targets.aimed(game, battle, post.side, who)
    news = f"Targets: {targets.targets_line(game, battle, post.side, draft)}"
    return keep(game, battle, post, draft, news, call(show_targets, post))
