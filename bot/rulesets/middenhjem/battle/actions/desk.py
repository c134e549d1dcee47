"""A commander's desk, and the choices, orders and answers that take effect from it."""

from collections.abc import Iterator, Sequence

from bot.actions.inbox import inbox_button
from bot.rules.action import ANSWER, action
from bot.rules.events import FLEETING, Weight
from bot.rules.game import Game
from bot.rules.names import Ref, find
from bot.rules.report import MENU, Body, Choice, Option, Refusal, Report, Tone, confirm, offer, report, view
from bot.rules.text import bold, sentence, signed
from bot.rulesets.middenhjem.battle.actions import captives, deeds, history, named_captives, spoils
from bot.rulesets.middenhjem.battle.actions.commanding import (
    at_post,
    commands,
    desk_of,
    drafting,
    may_seal,
    post_in,
    post_named,
)
from bot.rulesets.middenhjem.battle.actions.planning import (
    add,
    choose_strategy,
    even,
    keep,
    level,
    show_ranks,
    show_targets,
)
from bot.rulesets.middenhjem.battle.cards import desk as text
from bot.rulesets.middenhjem.battle.cards.course import course
from bot.rulesets.middenhjem.battle.cards.pieces import KINDS, captivity, kind_and_terrain, orders_line
from bot.rulesets.middenhjem.battle.cards.steps import telling
from bot.rulesets.middenhjem.battle.cards.waits import calling, summoning
from bot.rulesets.middenhjem.battle.field.line import audience_of, names, true_name
from bot.rulesets.middenhjem.battle.field.strategies import may_despair
from bot.rulesets.middenhjem.battle.field.tables import BattleRules
from bot.rulesets.middenhjem.battle.steps import drafts, endings, meeting, ranks, sealing, targets
from bot.rulesets.middenhjem.battle.steps.progress import Step, following, proceed
from bot.rulesets.middenhjem.battle.steps.sides import (
    company_at,
    hand_over,
    in_command,
    people_awaited,
    require_open,
    require_unfinished,
    temper_of,
    waiting_line,
)
from bot.rulesets.middenhjem.facts import ask
from bot.rulesets.middenhjem.questions import WhatIsAtStake
from bot.rulesets.middenhjem.records.battle import Battle, Kind, Orders, Post, Side
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.settings import settings_of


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
    name, binds, past = (
        sentence(true_name(game, own)),
        may_seal(game, own),
        offer("History", history.of_battle, battle.id, company_at(game, own)),
    )
    if battle.stage == "contact":
        chooses = binds and battle.advantage and battle.advantage[0] == post.side
        choices = [*options(battle), *handing_over(game, battle, post.side)] if chooses else []
        return view(f"{name}: contact with {foe}", *text.at_contact(game, battle, post.side), choices=choices)
    if battle.stage != "fighting":
        held = captivity(game, battle) if battle.stage == "captives" else None
        state = "held captive" if held and battle.beaten == post.side else "the battle is over"
        return view(
            f"{name}: {state}", battle.outcome, held, choices=[*(captives.fates(game, battle) if game.gm else []), past]
        )
    across = Post(battle.id, 1 - post.side)
    return view(
        f"{name}: round {battle.round}",
        *text.in_battle(game, battle, post.side, may_seal=binds),
        tone=Tone.GOOD if own.sealed == own.draft else Tone.PLAIN,
        choices=[
            *_controls(game, battle, post),
            *deeds.buttons(game, battle, post),
            *(handing_over(game, battle, post.side) if binds else []),
            *(_passing_command(game, own, post) if binds else []),
            past if battle.rounds else None,
            offer(f"Desk of {foe}", show, across) if commands(game, battle.sides[across.side]) else None,
        ],
    )


def _controls(game: Game, battle: Battle, post: Post) -> Iterator[Choice]:
    rules, side, own = game.rules(BattleRules), post.side, battle.sides[post.side]
    if battle.parley == 1 - side and may_seal(game, own):
        yield from answers(battle)
    if battle.parley is not None or battle.shown == side:
        return
    if not commands(game, own.contingent()):
        if may_seal(game, own.contingent(company_at(game, own))):
            yield offer("Risk", show_ranks, post)
        return
    draft, chosen = own.draft, rules.strategies.get(own.draft.strategy or "")
    yield offer("Strategy", choose_strategy, post, ANSWER).menu(text.strategy_options(game, battle, side)).repeatable()
    if draft.strategy and draft != own.sealed and may_seal(game, own):
        yield offer("Seal orders", seal, post, own.revision).primary()
    last = drafts.repeated(game, battle, side)
    if last and draft == last.but(strategy=None, rally=False, desperate=False) and may_seal(game, own):
        yield offer(f"Same again: {orders_line(last)}", repeat, battle.id, battle.round, side).primary()
    yield offer("Risk", show_ranks, post)
    if draft.targets or targets.can_aim(game, battle, side):
        yield offer("Targets", show_targets, post)
    if draft.rally or (own.shirkers and not (chosen and chosen.rallies)):
        label = "Do not rally" if draft.rally else f"Rally shirkers {signed(rules.rally)}"
        yield offer(label, add, post, rally=not draft.rally)
    if may_despair(rules, battle, side) and not (chosen and chosen.never_desperate):
        label = "Not desperate" if draft.desperate else f"Desperate {signed(rules.desperate.modifier)}"
        yield offer(label, add, post, desperate=not draft.desperate)


def _passing_command(game: Game, own: Side, post: Post) -> Iterator[Choice]:
    others = [game.get(Company, company) for company in own.companies if company != own.commanding]
    if len(others) == 1:
        yield offer(f"Let {others[0].name} command", pass_command, post, others[0].id)
    elif others:
        options = [Option(label=company.name, value=f"#{company.id}") for company in others]
        yield offer("Let an ally command…", pass_command, post, ANSWER).menu(options[:MENU])


def desk_button(battle: Battle) -> Choice:
    """A button for a public card, which opens the desk of whoever presses it."""
    return offer("Your desk", enter, battle.id).primary().repeatable()


def next_round(game: Game, battle: Battle) -> list[Choice]:
    """The buttons of a public card, while the battle waits for orders."""
    again = offer("Same again", repeat, battle.id, battle.round).repeatable()
    can_repeat = battle.parley is None and any(drafts.repeated(game, battle, s) for s in people_awaited(game, battle))
    return [desk_button(battle), *([again] if can_repeat else [])]


def options(battle: Battle) -> list[Choice]:
    """The choices of the side that has won the reconnaissance."""
    assert battle.advantage
    post = Post(battle.id, battle.advantage[0])
    return [
        *(offer(label, choose, post, kind).primary() for kind, label in KINDS.items()),
        offer("Slip away", slip_away, post),
    ]


def answers(battle: Battle) -> list[Choice]:
    assert battle.parley is not None
    post = Post(battle.id, 1 - battle.parley)
    return [
        offer("Accept the parley", answer, post, battle.round, True).primary(),
        offer("Refuse it", answer, post, battle.round, False).danger(),
    ]


def handing_over(game: Game, battle: Battle, side: int) -> list[Choice]:
    """The button that lets a side command itself.

    A company gets it only against an enemy that answers at once, so that one press fights the battle out.
    """
    own, post = battle.sides[side], Post(battle.id, side)
    if temper_of(game, own):
        return []
    if temper_of(game, battle.sides[1 - side]):
        return [offer("Fight it out", fight_out, post)]
    return [offer("Let it command itself", fight_out, post)] if own.force else []


def card(game: Game, steps: Sequence[Step], *opening: Body) -> Report:
    """The public card of these steps, with the buttons and the pings of whatever comes next."""
    battle, told = steps[-1].battle, telling(game, steps, *opening)
    if battle.stage == "contact":
        choices = [*options(battle), desk_button(battle).but(style="plain")]
    elif battle.stage == "fighting":
        choices = next_round(game, battle) if battle.parley is None else answers(battle)
    else:
        holders = battle.companies if battle.heroes else ()
        care = list(captives.care(game, battle, battle.sides))
        choices = [
            *care,
            *captives.fates(game, battle),
            *(button for company in holders for button in named_captives.buttons(game, company)),
            *(spoils.buttons(battle) if game.gm or not settings_of(game).spoils else ()),  # else the world gives them
            inbox_button().advised(not any(choice.style == "primary" for choice in care)),
        ]
        told = summoning(game, told, battle.sides).but(pictures=(drawn,) if (drawn := course(game, battle)) else ())
    return calling(game, told.but(choices=tuple(choices)), battle)


@action("battle.choose")
def choose(game: Game, post: Post, kind: Kind) -> Report:
    return card(game, following(game, meeting.choose(game, _at_contact(game, post), kind)))


@action("battle.slip_away")
def slip_away(game: Game, post: Post, confirmed: bool = False) -> Report:
    """End the meeting with no fight. It asks first if that would cost a job."""
    battle = _at_contact(game, post)
    if not confirmed and (stakes := ask(game, WhatIsAtStake(battle, slips=post.side))):
        return confirm("Slip away?", *stakes, yes=offer("Slip away", slip_away, post, confirmed=True))
    return card(game, [endings.finish(game, battle, endings.slipping_away(game, battle, post.side))])


def _at_contact(game: Game, post: Post) -> Battle:
    battle = at_post(game, post, captain=True)
    if battle.stage != "contact":
        raise Refusal(f"That choice is past. {battle.outcome or f'{kind_and_terrain(battle)}.'}")
    return battle


@action("battle.orders", secret=True)
def give(game: Game, strategy: str, rally: bool = False, desperate: bool = False, side: str | None = None) -> Report:
    """Give a round's orders. Those of a captain, a deputy or a GM are sealed, and any other player's are a draft."""
    post = post_named(game, side, guess=False)
    battle, _ = drafting(game, post)
    orders = drafts.planned(game, battle, post.side, (strategy, rally, desperate))
    if may_seal(game, battle.sides[post.side]):
        return _seal(game, battle, post, orders)
    return keep(game, battle, post, orders, f"{orders_line(orders)}, for the captain to seal.")


@action("battle.seal")
def seal(game: Game, post: Post, revision: int) -> Report:
    battle = at_post(game, post, captain=True)
    require_open(game, battle, post.side)
    own = battle.sides[post.side]
    if own.revision != revision:
        raise Refusal(
            "This button is stale: the orders have changed, or their round has been fought.",
            offer("Open the desk", show, post),
        )
    return _seal(game, battle, post, own.draft)


@action("battle.again")
def repeat(game: Game, battle: int, round: int, side: int | None = None) -> Report:
    """Seal last round's orders. A desk names its `side`; a public card's button is for the side of whoever presses."""
    post = _own_post(game, battle) if side is None else Post(battle, side)
    found = at_post(game, post, captain=True)
    require_open(game, found, post.side)
    to_the_desk = offer("Open the desk", show, post)
    if found.round != round:
        raise Refusal(f"This button is stale: round {round} has been fought.", to_the_desk)
    if not (orders := drafts.repeated(game, found, post.side)):
        raise Refusal("Last round's strategy is not open to you now.", to_the_desk)
    told = _seal(game, found, post, ranks.evened(game, found.sides[post.side], orders))
    return told.but(then=None) if side is None else told


def _own_post(game: Game, battle: int) -> Post:
    """The caller's side. A GM's is the company if the force needs no orders, or has them and the GM plays too."""
    post = post_in(game, battle)
    sides = at_post(game, post).sides
    own, other = sides[post.side], sides[1 - post.side]
    if (
        own.force
        and other.commanding
        and (temper_of(game, own) or (own.sealed and game.plays(game.get(Company, other.commanding))))
    ):
        return Post(battle, 1 - post.side)
    return post


def _seal(game: Game, battle: Battle, post: Post, orders: Orders) -> Report:
    if ending := endings.reached(game, battle):  # a GM's /wound has felled the last of a side
        return card(game, [endings.finish(game, battle, ending)])
    own = battle.sides[post.side]
    try:
        battle = sealing.seal(game, battle.with_side(post.side, handed_over=False), post.side, orders)
    except sealing.UnevenRisk as uneven:
        plan = orders.strategy or "", orders.rally, orders.desperate
        remedies = offer("Level the ranks", level, post, plan), offer("Even out the rest", even, post, plan)
        raise Refusal(str(uneven), *remedies) from None
    if steps := proceed(game, battle):
        # An enemy that answers at once is ready for the next round, so the desk is too.
        goes_on = steps[-1].battle.stage == "fighting" and temper_of(game, battle.sides[1 - post.side])
        return card(game, steps).but(then=desk_of(post) if goes_on else None)
    if own.sealed:
        told = report("Sealed orders are changed", orders_line(orders), audience=audience_of(own.contingent()))
    else:
        sealed = f"Round {battle.round}: orders are in for {names(game, battle)[post.side]}"
        for company in battle.companies:
            game.tell(FLEETING, company, sealed, Weight.ROUTINE)
        told = calling(game, report(sealed, waiting_line(game, battle), choices=next_round(game, battle)), battle)
    return told.but(then=desk_of(post))


@action("battle.parley")
def answer(game: Game, post: Post, round: int, accept: bool) -> Report:
    battle = at_post(game, post, captain=True)
    if battle.parley != 1 - post.side or battle.round != round:
        raise Refusal("That parley is no longer waiting for an answer.")
    return card(game, following(game, sealing.answer_parley(game, battle, accept)))


@action("battle.fight_out")
def fight_out(game: Game, post: Post) -> Report:
    """A company's lieutenant, or a force's own leader, commands from here on."""
    battle = at_post(game, post, captain=True)
    require_unfinished(battle, post.side)
    own, name = battle.sides[post.side], in_command(game, battle, post.side)
    if temper_of(game, own):
        raise Refusal(f"That is so already: {bold(name)} needs no orders. {waiting_line(game, battle)}".strip())
    battle = hand_over(game, battle, post.side)
    news = f"The {'leader' if own.force else 'lieutenant'} of {name} takes command"
    if steps := proceed(game, battle):
        return card(game, steps, f"{news}.")
    return calling(game, report(news, waiting_line(game, battle), choices=next_round(game, battle)), battle)


@action("battle.pass_command")
def pass_command(game: Game, post: Post, company: Ref) -> Report:
    """Let an ally give the side's orders from here on."""
    battle = at_post(game, post, captain=True)
    require_open(game, battle, post.side)
    own = battle.sides[post.side]
    ally = find(company, [game.get(Company, one) for one in own.companies if one != own.commanding], "ally")
    battle = ranks.under_command_of(game, battle, post.side, ally.id)
    news = f"The command passes to {ally.name}"
    if steps := proceed(game, battle):
        return card(game, steps, f"{news}.")
    unsealed = "The orders that were sealed are a draft again." if own.sealed else None
    return calling(game, report(news, unsealed, waiting_line(game, battle), choices=next_round(game, battle)), battle)
