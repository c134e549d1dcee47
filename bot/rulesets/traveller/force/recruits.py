"""The types of recruit, and adding a recruit to a force."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from pydantic import Field

from bot.actions.access import own_company
from bot.rules import fields, limits
from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.names import Ref, Suggestion, as_note, match_number, match_short, pick
from bot.rules.records import Name
from bot.rules.report import part
from bot.rules.tables import Chapter, Factor, Modifier, Price, Table
from bot.rules.text import bold, command, fold
from bot.rulesets.traveller.force.ranks import Ranks
from bot.rulesets.traveller.records import NO_EQUIPMENT, Company, CustomType, Recruit, RecruitType
from bot.rulesets.traveller.skills import HIGHEST, level, read_skills
from bot.rulesets.traveller.words import as_dm, cr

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
        return f"{as_dm(self.dm)} · salary ×{float(self.salary):g}"


class Recruits(Chapter):
    file = "recruits"

    guideline: tuple[Price, ...] = Field(min_length=1, max_length=HIGHEST + 1)
    most_premium: int = Field(ge=0, le=1_000)
    traits: dict[Name, Trait]
    types: dict[Name, RecruitType] = Field(min_length=1)
    short_forms: dict[Name, Name]

    def tables(self) -> Iterable[Table]:
        yield Table("Recruits", [part(summary(kind), heading=name) for name, kind in self.types.items()])
        yield Table("Traits", [f"{bold(name)} {trait.worth}" for name, trait in self.traits.items()])
        yield Table(
            "Salary guideline",
            [
                f"For a type of your own, made with {command('traveller type')}.",
                *(f"Primary skill {skill}: {bold(cr(salary))} a month" for skill, salary in enumerate(self.guideline)),
                f"A rare skill, or several primary ones, adds up to {self.most_premium}%.",
                "It recruits at the DM of the hardest listed type whose skills it has.",
                "Higher levels are very rare: a GM sets their salary.",
            ],
        )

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
    return game.serving(company_id, Recruit)


def _terms(kind: RecruitType) -> str:
    return f"{cr(kind.salary)} a month · {as_dm(kind.dm)}"


def summary(kind: RecruitType) -> str:
    """Describe a type in one block of text, so that a page break cannot split it."""
    equipment = [] if kind.equipment == NO_EQUIPMENT else [kind.equipment]
    return "\n".join([_terms(kind), ", ".join(kind.skills), *equipment])


def types(game: Game) -> dict[str, RecruitType]:
    return game.rules(Recruits).types | {custom.name: custom.type for custom in game.all(CustomType).values()}


def role_among(typed: str, roles: Collection[str]) -> str | None:
    """The role that was meant, in the singular or the plural."""
    return match_number(typed, roles)


def role_meant(game: Game, typed: str, roles: Collection[str]) -> str | None:
    """The role that was meant, in the singular, the plural or a short form."""
    return match_short(typed, roles, game.rules(Recruits).short_forms)


def find_type(game: Game, typed: str) -> tuple[str, RecruitType]:
    known = types(game)
    role = role_meant(game, typed, known) or pick(
        typed, known, "recruit type", f"{command('traveller type')} adds one."
    )
    return role, known[role]


def roles(game: Game) -> Iterator[Suggestion]:
    return (Suggestion(role, _terms(kind)) for role, kind in types(game).items())


def trait_names(game: Game) -> Iterator[Suggestion]:
    return (Suggestion(name, trait.worth) for name, trait in game.rules(Recruits).traits.items())


def read_equipment(typed: str) -> str:
    return NO_EQUIPMENT if fold(typed) in ("", fields.NONE, "nothing") else as_note(typed)


def recruit_fields(game: Game) -> list[fields.Field]:
    rules, ranks = game.rules(Recruits), game.rules(Ranks)
    return [
        fields.Field("Rank", ranks.read, tuple(ranks.by_name)),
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
    """Add a recruit with no check. A role that this campaign lacks is accepted if its salary and skills are given."""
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
        "primary_skill": max(map(level, values.get("skills", kind.skills))),
        "skills": kind.skills,
        "equipment": kind.equipment,
        "shares": company.shares,
    }
    return game.new(Recruit, company=company.id, role=role, signed=game.minute, **usual | values)
