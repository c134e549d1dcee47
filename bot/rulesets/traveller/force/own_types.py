"""Types of recruit that a group makes up."""

from collections.abc import Iterator, Sequence
from typing import Any

from bot.actions import mercs, petitions
from bot.rules import limits
from bot.rules.action import action, call
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.names import Suggestion, as_name, pick
from bot.rules.report import Refusal, Report, Tone, offer, report, view
from bot.rules.text import bold, command, dotted, indefinite, plural, signed, user
from bot.rulesets.traveller.force.recruits import MOST_SALARY, Recruits, find_type, read_equipment, role_among, summary
from bot.rulesets.traveller.records import CustomType, RecruitType
from bot.rulesets.traveller.skills import meets, read_skills
from bot.rulesets.traveller.words import as_dm, cr

MOST_CUSTOM_TYPES = 100


def custom_names(game: Game) -> Iterator[Suggestion]:
    return (Suggestion(custom.name) for custom in game.all(CustomType).values())


@action("traveller.type", approvable=True)
def define(
    game: Game,
    name: str,
    skills: str | None = None,
    premium: int = 0,
    equipment: str | None = None,
    salary: int | None = None,
    dm: int | None = None,
) -> Report:
    """Add a type of the group's own, or replace one. With a name alone, show it."""
    if skills is None:
        if premium or (equipment, salary, dm) != (None, None, None):
            raise Refusal("Give the type's skills too, as in Gun Combat 1, Recon 0.")
        role, kind = find_type(game, name)
        return view(role, summary(kind))
    name, old = as_name(name), _own_type(game, name)
    if not old and len(game.all(CustomType)) >= MOST_CUSTOM_TYPES:
        raise Refusal(f"A campaign holds at most {MOST_CUSTOM_TYPES} types of its own. Remove one first.")
    if not game.gm and (salary, dm) != (None, None):
        raise Refusal("Only a GM can set a salary or a recruiting DM. Leave them out, and the guideline applies.")
    kind = RecruitType(salary=0, skills=read_skills(skills), equipment=read_equipment(equipment or ""))
    salary, why_salary = _price(game, kind.primary_skill, premium, salary)
    dm, why_dm = _difficulty(game, kind.skills, dm)
    kind = kind.but(salary=salary, dm=dm)
    if petitions.needs_approval(game):
        terms = dotted(", ".join(kind.skills), f"{cr(salary)} a month", as_dm(dm))
        wanted = call(define, name, skills, premium, equipment)
        text = f"{'change' if old else 'add'} the type of recruit {bold(name)} ({terms})"
        return petitions.ask(game, text, wanted, game.current_company())
    values: dict[str, Any] = {"author": game.caller.id, "type": kind}
    custom = game.put(old.but(**values)) if old else game.new(CustomType, name=name, **values)
    return report(
        f"{custom.name}: {'the type has changed' if old else 'a new type of recruit'}",
        summary(custom.type),
        why_salary,
        why_dm,
        "Those already found or signed keep their terms." if old else None,
        tone=Tone.GOOD,
        choices=[offer(f"Recruit {plural(custom.name)}", mercs.hire, custom.name).repeatable()],
    )


def _difficulty(game: Game, skills: Sequence[str], dm: int | None) -> tuple[int, str]:
    """Choose a custom type's recruiting DM, with the reason.

    It gets the DM of a listed type with exactly its skills. Failing that, it gets the worst negative DM among the
    listed types whose skills it has, or else 0.
    """
    if dm is not None:
        return within(dm, -limits.MODIFIER, limits.MODIFIER, "A recruiting DM"), "The GM set this DM."

    def covers(held: Sequence[str], wanted: Sequence[str]) -> bool:
        return all(meets(held, skill) for skill in wanted)

    listed = game.rules(Recruits).types
    peers = [role for role, kind in listed.items() if covers(skills, kind.skills)]
    same = [role for role in peers if covers(listed[role].skills, skills)]
    harder = [role for role in peers if listed[role].dm < 0]
    if not (role := min(same or harder, key=lambda role: listed[role].dm, default=None)):
        return 0, ""
    return listed[role].dm, f"It has the skills of {indefinite(role)}, and so the same DM."


def _price(game: Game, level: int, premium: int, salary: int | None) -> tuple[int, str]:
    rules = game.rules(Recruits)
    if salary is not None:
        if premium:
            raise Refusal("Give a salary or a premium on the guideline, not both.")
        return within(salary, 0, MOST_SALARY, "A salary"), "The GM set this salary."
    if level >= len(rules.guideline):
        raise Refusal(
            f"The salary guideline ends at skill level {len(rules.guideline) - 1}. "
            f"Only a GM can add a type with level {level}, by giving its salary."
        )
    usual = rules.guideline[level]
    within(premium, 0, rules.most_premium, "The premium, in percent,")
    reason = dotted(f"Primary skill {level} earns {cr(usual)}", premium and f"premium {signed(premium)}%")
    return min(MOST_SALARY, usual * (100 + premium) // 100), reason


@action("traveller.type.remove")
def remove_type(game: Game, name: str) -> Report:
    customs = {custom.name: custom for custom in game.all(CustomType).values()}
    custom = _own_type(game, name) or customs[pick(name, customs, "type of the campaign's own")]
    game.drop(custom)
    return report(f"{custom.name}: no longer a type of recruit", "Those already found or signed keep their terms.")


def _own_type(game: Game, name: str) -> CustomType | None:
    """Find the custom type of this name, if there is one. Only its author or a GM gets it."""
    customs = {custom.name: custom for custom in game.all(CustomType).values()}
    if not (known := role_among(name, customs)):
        if listed := role_among(name, game.rules(Recruits).types):
            raise Refusal(f"{bold(listed)} is in the tables, which a GM changes with {command('campaign rules')}.")
        return None
    custom = customs[known]
    if not game.gm and custom.author != game.caller.id:
        raise Refusal(f"Only {user(custom.author)} or a GM can change the type {bold(custom.name)}.")
    return custom
