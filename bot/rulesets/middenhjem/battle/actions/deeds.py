"""A player declares their own character's deed, by command or by a form on the desk."""

from collections.abc import Iterator
from typing import get_args

from bot.rules.action import ANSWER, Box, action
from bot.rules.game import Game
from bot.rules.report import Choice, Refusal, Report, offer, part, report
from bot.rules.text import bold, command, percent, sentence
from bot.rulesets.middenhjem.battle.actions.commanding import at_post
from bot.rulesets.middenhjem.battle.field.line import audience_of, ordered_risks
from bot.rulesets.middenhjem.battle.steps import deeds
from bot.rulesets.middenhjem.battle.steps.sides import require_unfinished, under_way
from bot.rulesets.middenhjem.records.battle import Aim, Battle, Post
from bot.rulesets.middenhjem.rolls import IQ, Rolls
from bot.rulesets.middenhjem.skills import own_sheet, own_skill, own_skills


def own_post(game: Game) -> Post:
    """The side on which the caller's own character stands. Their current company comes first."""
    current = game.current_company()
    posts = {
        character.company: Post(battle.id, side)
        for battle in under_way(game)
        for side, own in enumerate(battle.sides)
        if (character := deeds.own_character(game, own))
    }
    if not posts:
        raise Refusal(f"A deed needs your own character in a battle. Before one, {command('troop join')} adds them.")
    return posts.get(current.id if current else 0) or next(iter(posts.values()))


def buttons(game: Game, battle: Battle, post: Post) -> Iterator[Choice]:
    if (doer := deeds.own_character(game, battle.sides[post.side])) and doer.able:
        for aim in get_args(Aim):
            yield offer(f"{sentence(aim)}…", declare, post, aim, ANSWER).repeatable()


def _likely_skill(game: Game, post: Post, aim: Aim) -> str:
    """Leadership for a Lead, and else the best skill that the rules have no other use for, such as a weapon's."""
    skills, rolled = own_skills(game), (IQ, *game.rules(Rolls).defaults)
    others = [skill for skill in own_sheet(game).stats if skill not in rolled]
    return "Leadership" if aim == "lead" else max(others, key=skills.__getitem__, default="")


def _likely_whom(game: Game, post: Post, aim: Aim) -> str:
    first = next(deeds.whom_names(game, at_post(game, post), post.side, aim), None)
    return first.value if first else ""


_FORM = (
    Box("skill", "With which skill of your sheet?", prefill=_likely_skill),
    Box("whom", "Whom do you strike or shield?", required=False, prefill=_likely_whom),
    Box("what", "What do you do, in your own words?", required=False, long=True),
)


@action("battle.deed", secret=True)
def by_command(game: Game, aim: Aim, skill: str, whom: str | None = None, what: str = "") -> Report:
    return declare(game, own_post(game), aim, skill, whom, what)


@action("battle.declare", form=_FORM)
def declare(game: Game, post: Post, aim: Aim, skill: str, whom: str | None = None, what: str = "") -> Report:
    battle = at_post(game, post)
    if battle.stage == "contact":
        raise Refusal(f"No deeds yet: the kind of battle is still to be chosen. See {command('battle status')}.")
    require_unfinished(battle, post.side)
    deed = deeds.declare(game, battle, post.side, aim, own_skill(game, skill), whom, what)
    own, doer = battle.sides[post.side], deeds.own_character(game, battle.sides[post.side])
    assert doer
    words, odds = (
        deed.words and f"“{deed.words}”",
        game.rules(Rolls).chance(deed.level + ordered_risks(own, own.draft).get(doer.id, 0)),
    )
    return report(
        f"Round {battle.round}: {doer.name} readies a deed" + (f", to {aim}" if battle.hidden else ""),
        words if battle.hidden else None,  # another company would learn what to expect
        "It is rolled when the round is fought. Until then, another deed replaces it.",
        part(
            None if battle.hidden else words,
            f"{bold(doer.name)} will {deeds.intention(game, battle, post.side, deed)}: {percent(odds)} to succeed.",
            audience=audience_of(own),
        ),
    )
