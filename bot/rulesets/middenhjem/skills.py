"""The skills on a player's sheet, whether the rules roll them or not, and /check."""

from collections.abc import Iterator

from bot.actions.sheets import sheet_of
from bot.rules import fields, limits
from bot.rules.action import action
from bot.rules.fields import Field, within
from bot.rules.game import Game
from bot.rules.names import Suggestion, as_name, pick
from bot.rules.records import Sheet
from bot.rules.report import Refusal, Report, Term, report
from bot.rules.text import bold, command, dotted, user
from bot.rulesets.middenhjem.rolls import IQ, Rolls, attempt

HIGHEST = 40  # level


def field(skill: str) -> Field:
    return fields.number(skill, 1, HIGHEST)


def sheet_lines(game: Game, sheet: Sheet) -> Iterator[str]:
    """A line for each skill that the rules roll, and then one for all the others."""
    rolls = game.rules(Rolls)
    rolled = IQ, *rolls.defaults
    for skill in rolled:
        level = rolls.level(sheet, skill)
        yield f"{skill} {bold(level)}" if skill in sheet.stats else f"{skill} {level} (default)"
    others = dotted(*(f"{skill} {bold(level)}" for skill, level in sorted(sheet.stats.items()) if skill not in rolled))
    yield others or f"Any other skill can be added, for {command('check')} and for deeds in battle."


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
