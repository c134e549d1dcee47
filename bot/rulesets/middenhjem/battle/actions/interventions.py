"""What a GM can do to a battle under way: give a side a modifier, or wound a force's fighter."""

from collections.abc import Iterator

from bot.actions.access import merc_names
from bot.rules import limits
from bot.rules.action import Access, action
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.names import Suggestion, as_note, match
from bot.rules.report import GMS, Body, Refusal, Report, Tone, part, report
from bot.rules.text import bold, dotted, sentence, signed
from bot.rulesets.middenhjem.battle.actions import desk
from bot.rulesets.middenhjem.battle.actions.commanding import desk_of, post_named
from bot.rulesets.middenhjem.battle.cards.pieces import modifier_line
from bot.rulesets.middenhjem.battle.cards.rounds import leader_news
from bot.rulesets.middenhjem.battle.field.line import Soldier, name_in_public, names, true_name, upright
from bot.rulesets.middenhjem.battle.field.misfortunes import Wounding
from bot.rulesets.middenhjem.battle.steps.progress import proceed
from bot.rulesets.middenhjem.battle.steps.sides import require_unfinished, under_way
from bot.rulesets.middenhjem.health import infirmary
from bot.rulesets.middenhjem.records.battle import Battle, Post
from bot.rulesets.middenhjem.records.company import Merc


@action("battle.modifier", Access.GM, secret=True)
def modify(game: Game, side: str, amount: int, reason: str | None = None) -> Report:
    """Set a side's modifier for its next round, in place of any that it has. 0 takes it away."""
    post = post_named(game, side)
    battle = game.get(Battle, post.battle)
    require_unfinished(battle)
    name, why = names(game, battle)[post.side], as_note(reason or "").rstrip(".") or "the GM's ruling"
    modifier = (why, amount) if within(amount, -limits.MODIFIER, limits.MODIFIER, "A modifier") else None
    if modifier == battle.sides[post.side].modifier:
        raise Refusal(f"That would change nothing: {bold(name)} has {'that' if modifier else 'no'} modifier now.")
    game.put(battle.with_side(post.side, modifier=modifier))
    if not modifier:
        return report(f"Round {battle.round}: no modifier for {name}", "The GM takes it back.")
    return report(f"Round {battle.round}: {signed(amount)} for {name}", modifier_line(name, modifier))


def _fighters(game: Game) -> dict[str, tuple[Post, Soldier]]:
    """Those who stand in any force or levy that is fighting, heroes first. With several, each name says which."""
    fighting = (battle for battle in under_way(game) if battle.stage == "fighting")
    forces = [(battle, side) for battle in fighting for side, own in enumerate(battle.sides) if own.force or own.levy]
    found = {}
    for battle, side in forces:
        which = f" (against {true_name(game, battle.sides[1 - side])})" if len(forces) > 1 else ""
        soldiers = (soldier for soldier in upright(game, battle.sides[side]) if not soldier.company)
        for soldier in sorted(soldiers, key=lambda one: not one.hero):
            found[soldier.name + which] = Post(battle.id, side), soldier
    return found


def woundable_names(game: Game) -> Iterator[Suggestion]:
    yield from merc_names(game)
    for name, (post, soldier) in _fighters(game).items() if game.gm else ():
        force = true_name(game, game.get(Battle, post.battle).sides[post.side])
        yield Suggestion(name, dotted(force, soldier.hp_line))


@action("battle.wound", Access.GM)
def wound(game: Game, who: str, damage: int, crippling: bool = False) -> Report:
    """Wound a merc, or a force's or a levy's fighter if no serving merc has that name."""
    fighters = _fighters(game)
    name = match(who, fighters)
    if not name or match(who, (merc.name for merc in game.all(Merc).values() if merc.serving)):
        return infirmary.wound(game, who, damage, crippling)
    post, soldier = fighters[name]
    battle = game.get(Battle, post.battle)
    own, wounding = battle.sides[post.side], Wounding(game, battle.sides[post.side])
    wounding.harm(soldier, within(damage, 1, infirmary.MOST_DAMAGE, "The damage"), crippling=crippling)
    toll = wounding.finish()
    battle = battle.with_side(post.side, wounds=toll.side.wounds, fallen=toll.side.fallen)
    battle = game.put(battle.but(falls=(*battle.falls, *toll.falls(post.side, battle.round))))
    title = f"{sentence(name_in_public(soldier, own))} {'falls' if toll.fell else 'is wounded'}"
    body: list[Body] = [
        f"The wound is {damage:,} HP.",
        *leader_news(game, toll, names(game, battle)[post.side]),
        part(*toll.working, *toll.news, heading="For the GM", audience=GMS),
    ]
    steps = proceed(game, battle)
    told = desk.card(game, steps, bold(f"{title}."), *body) if steps else report(title, *body, tone=Tone.WARNING)
    # The command names the fighter, so it is answered in private and its card is posted apart.
    return told.but(then=desk_of(post))
