"""The types of recruit, the source's and a group's own, and adding a recruit to a force."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from pydantic import Field

from bot.actions import mercs
from bot.actions.access import own_company
from bot.rules import fields, limits
from bot.rules.action import action
from bot.rules.fields import within
from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.names import Ref, Suggestion, as_name, as_note, match, pick
from bot.rules.records import Name
from bot.rules.report import Refusal, Report, Tone, offer, report, view
from bot.rules.tables import Chapter, Factor, Modifier, Price, Table
from bot.rules.text import bold, command, dotted, fold, signed, user
from bot.rulesets.traveller.ranks import Ranks
from bot.rulesets.traveller.records import NO_EQUIPMENT, Applicants, Company, CustomType, Recruit, RecruitType
from bot.rulesets.traveller.skills import HIGHEST, read_skills
from bot.rulesets.traveller.words import cr, plural

MOST_CUSTOM_TYPES = 100
MOST_SALARY = 10**9


class Names(Chapter):
    file = "names"

    given: tuple[Name, ...] = Field(min_length=1)
    family: tuple[Name, ...] = Field(min_length=1)


class Trait(Frozen):
    dm: Modifier
    salary: Factor

    @property
    def worth(self) -> str:
        return f"DM {signed(self.dm)} · salary ×{float(self.salary):g}"


class Recruits(Chapter):
    file = "recruits"

    guideline: tuple[Price, ...] = Field(min_length=1, max_length=HIGHEST + 1)
    most_premium: int = Field(ge=0, le=1_000)
    traits: dict[Name, Trait]
    types: dict[Name, RecruitType] = Field(min_length=1)

    def tables(self) -> Iterable[Table]:
        yield Table("Recruits", [f"{bold(name)} {summary(kind)}" for name, kind in self.types.items()])
        yield Table("Traits", [f"{bold(name)} {trait.worth}" for name, trait in self.traits.items()])
        yield Table(
            "Salary guideline",
            [
                f"For a type of your own, made with {command('traveller type')}.",
                *(f"Primary skill {level}: {bold(cr(salary))} a month" for level, salary in enumerate(self.guideline)),
                f"A rare skill, or several primary ones, adds up to {self.most_premium}%.",
                "Higher levels are very rare and very dear: a GM names the salary.",
            ],
        )

    def problems(self, game: Game) -> Iterable[str]:
        used = {r.trait for r in game.all(Recruit).values()} | {a.trait for a in game.all(Applicants).values()}
        return [f"The trait {trait} is in use." for trait in sorted(used - {"", *self.traits})]

    def read_trait(self, typed: str) -> str:
        """The trait that was meant, with or without its signs; or "" for none."""

        def bare(text: str) -> str:
            return fold(text).translate(dict.fromkeys(map(ord, "+−–%")))

        if bare(typed) in ("", fields.NONE):
            return ""
        alike = [name for name in self.traits if bare(name) == bare(typed)]
        return alike[0] if len(alike) == 1 else pick(typed, self.traits, "trait")


def own_force(game: Game, ref: Ref | None = None) -> Company:
    return own_company(game, ref, Company)


def serving(game: Game, company_id: int) -> list[Recruit]:
    return [recruit for recruit in game.of(Recruit, company_id) if recruit.serving]


def _terms(kind: RecruitType) -> str:
    return f"{cr(kind.salary)} a month · DM {signed(kind.dm)}"


def summary(kind: RecruitType) -> str:
    """One block of text, so that no page ends within it."""
    equipment = [] if kind.equipment == NO_EQUIPMENT else [kind.equipment]
    return "\n".join([_terms(kind), ", ".join(kind.skills), *equipment])


def types(game: Game) -> dict[str, RecruitType]:
    return game.rules(Recruits).types | {custom.name: custom.type for custom in game.all(CustomType).values()}


def role_among(typed: str, roles: Collection[str]) -> str | None:
    """The role that was meant, in the singular or the plural."""
    return match(typed, roles) or next((role for role in roles if match(typed, [plural(role)])), None)


def find_type(game: Game, typed: str) -> tuple[str, RecruitType]:
    known = types(game)
    role = role_among(typed, known) or pick(typed, known, "recruit type", f"{command('traveller type')} adds one.")
    return role, known[role]


def roles(game: Game) -> Iterator[Suggestion]:
    return (Suggestion(role, _terms(kind)) for role, kind in types(game).items())


def custom_names(game: Game) -> Iterator[Suggestion]:
    return (Suggestion(custom.name) for custom in game.all(CustomType).values())


def trait_names(game: Game) -> Iterator[Suggestion]:
    return (Suggestion(name, trait.worth) for name, trait in game.rules(Recruits).traits.items())


def read_equipment(typed: str) -> str:
    return NO_EQUIPMENT if fold(typed) in ("", fields.NONE, "nothing") else as_note(typed)


def recruit_fields(game: Game) -> list[fields.Field]:
    rules = game.rules(Recruits)
    return [
        fields.one_of("Rank", game.rules(Ranks).by_name),
        fields.Field("Trait", rules.read_trait, (*rules.traits, fields.NONE)),
        fields.number("Base salary", 0, MOST_SALARY),
        fields.number("Pay offer", -100, 1_000),
        fields.switch("Shares"),
        fields.switch("Forgoes salary"),
        fields.number("Primary skill", 0, HIGHEST),
        fields.Field("Skills", read_skills),
        fields.Field("Equipment", read_equipment),
    ]


def enlist(game: Game, company: Company, role: str, name: str | None, values: Mapping[str, Any]) -> Recruit:
    """A role that this campaign lacks will do if its salary and skills are given, as in another's roster."""
    if {"base_salary", "skills"} <= values.keys() and not role_among(role, types(game)):
        kind = RecruitType(salary=values["base_salary"], skills=values["skills"])
    else:
        role, kind = find_type(game, role)
    return add_recruit(game, company, role, kind, **values, **({"name": name} if name else {}))


def add_recruit(game: Game, company: Company, role: str, kind: RecruitType, **values: Any) -> Recruit:
    names = game.rules(Names)
    usual = {
        "name": f"{game.dice.pick(names.given)} {game.dice.pick(names.family)}"[: limits.NAME],
        "rank": game.rules(Ranks).ladder[0].name,
        "base_salary": kind.salary,
        "primary_skill": kind.primary_skill,
        "skills": kind.skills,
        "equipment": kind.equipment,
        "shares": company.shares,
    }
    return game.new(Recruit, company=company.id, role=role, signed=game.minute, **usual | values)


@action("traveller.type")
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
    kind = RecruitType(
        salary=0,
        skills=read_skills(skills),
        dm=within(dm or 0, -limits.MODIFIER, limits.MODIFIER, "A recruiting DM"),
        equipment=read_equipment(equipment or ""),
    )
    salary, reason = _price(game, kind.primary_skill, premium, salary)
    values: dict[str, Any] = {"author": game.caller.id, "type": kind.but(salary=salary)}
    custom = game.put(old.but(**values)) if old else game.new(CustomType, name=name, **values)
    return report(
        f"{custom.name}: {'the type has changed' if old else 'a new type of recruit'}",
        summary(custom.type),
        reason,
        "Those already found or signed keep their terms." if old else None,
        tone=Tone.GOOD,
        choices=[offer(f"Recruit {plural(custom.name)}", mercs.hire, custom.name).repeatable()],
    )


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
    """The custom type of this name, if there is one. The caller must be free to change it."""
    customs = {custom.name: custom for custom in game.all(CustomType).values()}
    if not (known := role_among(name, customs)):
        if listed := role_among(name, game.rules(Recruits).types):
            raise Refusal(f"{bold(listed)} is in the tables, which a GM changes with {command('campaign rules')}.")
        return None
    custom = customs[known]
    if not game.gm and custom.author != game.caller.id:
        raise Refusal(f"Only {user(custom.author)} or a GM can change the type {bold(custom.name)}.")
    return custom
