"""The skills on a player's sheet, whether the rules roll them or not, and /check."""

from collections.abc import Iterator

from bot.actions.sheets import sheet_of
from bot.rules import limits
from bot.rules.action import action
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.names import Suggestion, as_name, pick
from bot.rules.records import Sheet
from bot.rules.report import Refusal, Report, Term, report
from bot.rules.text import command, user
from bot.rulesets.middenhjem.rolls import IQ, Rolls, attempt


def own_sheet(game: Game) -> Sheet:
    return sheet_of(game, game.caller.id)


def own_skills(game: Game) -> dict[str, int]:
    """The caller's level in each skill: those on their sheet first, and then those that have a default."""
    rolls, sheet = game.rules(Rolls), own_sheet(game)
    return {skill: rolls.level(sheet, skill) for skill in (*sheet.stats, IQ, *rolls.defaults)}


def skill_names(game: Game) -> Iterator[Suggestion]:
    return (Suggestion(skill, str(level)) for skill, level in own_skills(game).items())


def own_skill(game: Game, typed: str) -> Term:
    """The skill that the caller means, with their level in it."""
    skills = own_skills(game)
    name = pick(typed, skills, "skill on your sheet", f"{command('sheet set')} adds any skill.")
    return name, skills[name]


@action("check", anywhere=True)
def free_check(
    game: Game, target: int | None = None, modifier: int = 0, label: str | None = None, skill: str | None = None
) -> Report:
    """Roll against a number, or against a skill of the caller's. Given both, the number is the skill's level."""
    if target is not None:
        base = as_name(skill or "Target"), within(target, -limits.MODIFIER, limits.MODIFIER, "The target")
    elif not skill:
        raise Refusal("Give a skill from your sheet, or a target number to roll against.")
    elif not game.id:
        raise Refusal("This channel has no campaign, and so no sheets. Give the skill's level as the target.")
    else:
        base = own_skill(game, skill)
    shift = "Modifier", within(modifier, -limits.MODIFIER, limits.MODIFIER, "A modifier")
    result = attempt(game, base, [shift], user(game.caller.id))
    title = as_name(label) if label else base[0] if skill else "Check"
    return report(f"{title}: {result.roll.verdict}", result.roll, tone=result.tone)
