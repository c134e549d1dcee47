"""A commander's private desk: the state of the battle, the line, and the controls for the next orders."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.rules.action import ANSWER, action
from bot.rules.game import Game
from bot.rules.middenhjem.battle import contact, drafts, endings, history, orders
from bot.rules.middenhjem.battle.line import MOBILITY, Soldier, line_of, risk_sum, risks_taken, standing, true_name
from bot.rules.middenhjem.battle.posts import at_post, may_seal, post_in, post_named, require_open, waiting_line
from bot.rules.middenhjem.battle.records import Battle, Post, Side
from bot.rules.middenhjem.battle.scenes import names, orders_line, setting, standings
from bot.rules.middenhjem.battle.strategies import legal, may_despair, modifier_of
from bot.rules.middenhjem.battle.strength import strength_of
from bot.rules.middenhjem.battle.tables import BattleRules
from bot.rules.names import told_apart
from bot.rules.report import Choice, Option, Part, Report, Tone, offer, part, view
from bot.rules.text import bold, command, dotted, figure, listed, signed

MENU = 25  # the options that Discord takes in one
NAMED = 30  # more than this at one Risk are counted by role


def button(battle: Battle) -> Choice:
    """For a public card. It opens the desk of whoever presses it."""
    return offer("Your desk", enter, battle.id).primary().repeatable()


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
    return view(
        f"{name}: round {battle.round}",
        dotted(f"Against {foe}", setting(battle)),
        str(battle.light),
        *standings(game, battle),
        part(*_orders(game, battle, post.side), heading="Orders"),
        _line(game, battle, own),
        known,
        tone=Tone.GOOD if own.sealed == own.draft else Tone.PLAIN,
        choices=[*_controls(game, battle, post), past if battle.rounds else None],
    )


def _orders(game: Game, battle: Battle, side: int) -> Iterator[str]:
    rules, own, foe = game.rules(BattleRules), battle.sides[side], battle.sides[1 - side]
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
    yield f"Targets: {drafts.targets_line(game, battle, side, own.draft)}"
    if own.sealed and own.sealed != own.draft:
        yield f"{bold('Not sealed:')} the earlier {orders_line(own.sealed)} stands, with its Risk and targets."
    elif not own.sealed and not may_seal(game, own):
        yield f"The captain seals the draft, from {command('battle status')}."
    yield waiting_line(game, battle)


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
    yield offer("Risk", ranks, post)
    yield offer("Targets", targets, post)
    if own.company:
        cost = 0 if chosen and chosen.rallies else rules.rally
        label = "Do not rally" if draft.rally else f"Rally shirkers {signed(cost)}"
        yield offer(label, drafts.add, post, rally=not draft.rally)
    if may_despair(rules, battle, side) and not (chosen and chosen.never_desperate):
        label = "Not desperate" if draft.desperate else f"Desperate {signed(rules.desperate.modifier)}"
        yield offer(label, drafts.add, post, desperate=not draft.desperate)


def _line(game: Game, battle: Battle, own: Side) -> Part:
    rules, line, shirkers = game.rules(BattleRules), line_of(game, own), set(own.shirkers)
    taken = risks_taken(rules, own, own.draft, line)
    ranks: dict[int, list[Soldier]] = {}
    for soldier in line:
        if soldier.standing:
            ranks.setdefault(own.draft.risks.get(soldier.id, 0), []).append(soldier)

    def state(soldier: Soldier) -> str:
        notes = dotted(
            soldier.health.lost and f"{figure(soldier.hp - soldier.health.lost)}/{soldier.hp} HP",
            soldier.id in shirkers and f"shirks at {signed(taken[soldier.id])}",
        )
        return f"{soldier.name} ({notes})" if notes else soldier.name

    def roll_call(soldiers: Sequence[Soldier], *, standing: bool = True) -> str:
        if len(soldiers) <= NAMED:
            return ", ".join(state(soldier) if standing else soldier.name for soldier in soldiers)
        return listed(f"{count:,} × {role}" for role, count in Counter(s.role for s in soldiers).items())

    total, down = risk_sum(own.draft, line), [soldier for soldier in line if not soldier.standing]
    return part(
        str(strength_of(rules, line, battle.light, taken)),
        *(f"{bold(f'Risk {signed(risk)}')} {roll_call(ranks[risk])}" for risk in sorted(ranks, reverse=True)),
        f"{bold('Fallen')} {roll_call(down, standing=False)}" if down else None,
        f"⚠ Risk sums to {bold(signed(total))}, and must come to zero." if total else None,
        heading="The line",
    )


def _menus(label: str, choice: Choice, options: Sequence[Option]) -> list[Choice]:
    """As many menus as the options need."""
    pages = [options[start : start + MENU] for start in range(0, len(options), MENU)]
    return [
        choice.but(label=label if len(pages) == 1 else f"{label} ({page[0].label} to {page[-1].label})")
        .menu(page, many=True)
        .repeatable()
        for page in pages
    ]


@action("battle.ranks")
def ranks(game: Game, post: Post, risk: int = 1) -> Report:
    battle = at_post(game, post)
    require_open(game, battle, post.side)
    rules, own = game.rules(BattleRules), battle.sides[post.side]
    line, draft = standing(game, own), own.draft
    levels = (
        Option(label=f"Risk {signed(n)}", value=str(n), description=f"TS {signed(round(n * rules.risk.ts * 100))}%")
        for n in range(rules.risk.most, -rules.risk.most - 1, -1)
    )
    who = [
        *(Option(label=name, value=name, description=f"{len(all_):,}") for name, all_ in drafts.groups(line).items()),
        *(
            Option(
                label=name,
                value=f"#{one.id}",
                description=dotted(
                    one.role,
                    f"TS {float(one.ts):g}",
                    f"{figure(one.hp - one.health.lost)}/{one.hp} HP",
                    f"Risk {signed(draft.risks.get(one.id, 0))}",
                ),
            )
            for name, one in told_apart(line)
        ),
    ]
    menus = _menus(f"Who takes Risk {signed(risk)}?", offer("", drafts.assign, post, risk, ANSWER), who)
    return view(
        f"{true_name(game, own)}: Risk",
        f"Each point is {float(rules.risk.ts):.0%} more TS, and +1 on the roll for misfortune.",
        _line(game, battle, own),
        "The sealed orders stand until these are sealed at the desk." if own.sealed not in (None, draft) else None,
        choices=[
            offer("Another Risk", ranks, post, ANSWER).menu(levels),
            *menus[:1],
            offer("To the desk", show, post).primary(),
            offer("Even out the rest", drafts.even, post) if risk_sum(draft, line) else None,
            offer("Level the ranks", drafts.level, post) if draft.risks else None,
            *menus[1:],
        ],
    )


@action("battle.targets")
def targets(game: Game, post: Post) -> Report:
    battle = at_post(game, post)
    require_open(game, battle, post.side)
    rules, own = game.rules(BattleRules).targets, battle.sides[post.side]
    chosen, pitched = set(own.draft.targets), battle.fought_as == "pitched"
    foes = [
        Option(label=name, value=f"#{foe.id}", description=dotted(foe.role, foe.id in chosen and "targeted"))
        for name, foe in told_apart(drafts.marks(game, battle, post.side))
    ]
    menus = _menus("Target, or let go", offer("", drafts.aim, post, ANSWER), foes)
    return view(
        f"{true_name(game, own)}: targets",
        f"A target gets {signed(rules.marked)} on the roll for misfortune, and for each, {rules.others} others "
        f"drawn by lot get {signed(rules.ignored)}.",
        None if pitched else "In an encounter you pick only a mobility class. A target that is not there is lost.",
        f"Targets: {bold(drafts.targets_line(game, battle, post.side, own.draft))}",
        "The sealed orders stand until these are sealed at the desk." if own.sealed not in (None, own.draft) else None,
        choices=[
            *menus[:1],
            offer("To the desk", show, post).primary(),
            *(offer(f"One more {kind}", drafts.aim, post, [kind]).repeatable() for kind in MOBILITY if not pitched),
            offer("Clear", drafts.aim, post, [drafts.NOBODY]) if chosen or own.draft.target_classes else None,
            *menus[1:],
        ],
    )
