"""The GM builds hidden forces, and looks them over."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from bot.rules import fields
from bot.rules.action import ANSWER, Access, action
from bot.rules.fields import Field, read_options, within
from bot.rules.game import Game
from bot.rules.names import Ref, Suggestion, as_name, find, match, pick
from bot.rules.report import GMS, MENU, Body, Option, Refusal, Report, confirm, offer, report, view
from bot.rules.text import bold, command, counted, dotted, fold, listed, sentence
from bot.rulesets.middenhjem.alliances import at_hand
from bot.rulesets.middenhjem.battle import foes
from bot.rulesets.middenhjem.battle.actions import contact
from bot.rulesets.middenhjem.battle.field.hero_tables import Heroes
from bot.rulesets.middenhjem.battle.field.line import upright
from bot.rulesets.middenhjem.battle.field.tables import BattleRules
from bot.rulesets.middenhjem.battle.field.tempers import Commanders
from bot.rulesets.middenhjem.battle.foes import Foes
from bot.rulesets.middenhjem.records.battle import BY_GM, Force, Side, Unit
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.roster.roles import known_role
from bot.rulesets.middenhjem.troop_types import Troops, force_strength

# These guard the service: every fighter rolls each round, and a battle's record holds their wounds.
MOST_FORCES = 200
MOST_FIGHTERS = 2_000
MOST_UNITS = 50
MOST_TS = 10_000


def command_fields(game: Game) -> Sequence[Field]:
    skills = (fields.number(skill, 1, 40) for skill in ("Tactics", "Analysis", "Leadership"))
    return [*skills, Field("Seen as", as_name), fields.one_of("Temper", [BY_GM, *game.rules(Commanders).tempers])]


def unit_fields(game: Game) -> Sequence[Field]:
    shared = [field for field in game.ruleset.merc_fields(game) if field.key in Unit.model_fields]
    return [*shared, Field("Hero", as_name), fields.switch("Reputation"), fields.switch("Leader")]


def find_force(game: Game, ref: Ref) -> Force:
    """Find a stored force. Use it only in a GM's action, since its refusal suggests the names of forces."""
    return find(ref, game.all(Force).values(), "force", f"{command('battle force')} builds one.")


def force_names(game: Game) -> Iterator[Suggestion]:
    forces = game.all(Force).values() if game.gm else ()
    return (Suggestion(force.name, counted(force.size, "fighter")) for force in forces)


def troop_names(game: Game) -> Iterator[Suggestion]:
    return (role for role in game.ruleset.roles(game) if role.value in game.rules(Troops).types)


@action("battle.force", Access.GM)
def build(
    game: Game,
    name: str | None,
    role: str | None,
    count: int | None,
    commander: dict[str, Any],
    traits: dict[str, Any],
    band: str | None = None,
    strength: str | None = None,
) -> Report:
    """Make a force or change one: set the size of one unit, or the commander's skills and temper, or both.

    With a `band`, it makes the whole force from the table of foes instead.
    """
    skills = read_options(commander, command_fields(game), game.ruleset.name)
    given = read_options(traits, unit_fields(game), game.ruleset.name)
    if band is not None:
        if role is not None or count is not None or given.keys() - {"hero"}:
            raise Refusal("A band brings its own troops. Leave out the unit's options, and add any unit afterwards.")
        return _build_band(game, name, band, strength, skills, given.get("hero"))
    if name is None or strength is not None:
        raise Refusal("Give a band, for a whole force of some strength; or a name and a role, for one unit of a force.")
    before = _named(game, name)
    if role is None and (given or count is not None or not before):
        raise Refusal("Give a role too, such as Infantry: a force is built one unit at a time.")
    force = (before or _raise(game, as_name(name))).but(**skills)
    if role is not None:
        force = force.but(units=_with_unit(game, force.units, role, 1 if count is None else count, given))
    if force == before:
        raise Refusal(f"That would change nothing. {command('battle forces')} shows {bold(force.name)} as it is.")
    return report(
        f"{force.name}: {counted(force.size, 'fighter')}",
        *_muster_roll(game, game.put(force)),
        f"Add another unit with {command('battle force')}, weigh it with {command('battle odds')}, "
        f"or send it out with {command('battle recon')}.",
        audience=GMS,
    )


def _named(game: Game, name: str) -> Force | None:
    return next((force for force in game.all(Force).values() if fold(force.name) == fold(name)), None)


def _build_band(
    game: Game, name: str | None, band: str, strength: str | None, skills: Mapping[str, Any], leader: str | None
) -> Report:
    kinds = game.rules(Foes).foes
    kind = match(f"the {band}", kinds) or pick(band, kinds, "band", f"{command('table')} Foes lists them.")
    if missing := list(foes.missing_rows(game, [kinds[kind]])):
        raise Refusal(f"The house rules leave no way to raise {bold(kind)}. {' '.join(missing)}")
    name = as_name(name or kind)
    before = _named(game, name)
    stored = before or _raise(game, name)
    company = game.current_company(Company) or max(
        game.companies(Company), key=lambda one: _side_strength(game, one), default=None
    )
    wanted, measure = _strength_wanted(game, strength, company)
    raised = foes.with_leader(game, foes.raise_band(game, kind, wanted), leader)
    force = game.put(raised.but(id=stored.id, name=stored.name, band=stored.band, **skills))
    meeting = contact.Meeting(company.name, force.name) if company else None
    return report(
        f"{sentence(force.name)}: {counted(force.size, 'fighter')}",
        "This replaces the force that had that name." if before else None,
        *_muster_roll(game, force),
        measure,
        f"{command('battle recon')} sends it out with a reconnaissance first.",
        choices=[
            offer(f"Attack {meeting.company}", contact.start, meeting).primary(),
            offer("Odds", contact.weigh, meeting).repeatable(),
        ]
        if meeting
        else [],
        audience=GMS,
    )


def _side_strength(game: Game, company: Company) -> Fraction:
    """The TS of a company and of the allies who would fight beside it now."""
    side = Side(company=company.id, allies=tuple(ally.id for ally in at_hand(game, company)))
    return sum((soldier.ts for soldier in upright(game, side)), Fraction(0))


def _strength_wanted(game: Game, typed: str | None, company: Company | None) -> tuple[Fraction, str | None]:
    """Read a TS, or a word for a share of the company's side. A word comes with a line on whom it was measured by."""
    shares = game.rules(Heroes).strengths
    if typed and any(map(str.isdigit, typed)):
        return Fraction(fields.number("TS", 1, MOST_TS).read(typed)), None
    share = shares[pick(typed, shares, "strength", "Or give a TS.")] if typed else 1
    if not company:
        raise Refusal("There is no company yet to measure against. Give the strength as a TS.")
    if not (ts := _side_strength(game, company)):
        raise Refusal(f"{bold(company.name)} has nobody fit to fight, to measure against. Give the strength as a TS.")
    side = listed(one.name for one in (company, *at_hand(game, company)))
    return ts * share, f"Its strength is measured against {side}."


def band_names(game: Game) -> Iterator[Suggestion]:
    for name, foe in game.rules(Foes).foes.items():
        yield Suggestion(name, dotted(foe.race, listed(dict.fromkeys(foe.troops)), foe.temper))


def strength_names(game: Game) -> Iterator[Suggestion]:
    return (Suggestion(name, f"{share} × the company's TS") for name, share in game.rules(Heroes).strengths.items())


def _raise(game: Game, name: str) -> Force:
    if len(game.all(Force)) >= MOST_FORCES:
        raise Refusal(f"A campaign holds at most {MOST_FORCES} forces. {command('battle forces')} deletes one.")
    if taken := match(name, (company.name for company in game.companies())):
        raise Refusal(f"{bold(taken)} is a company. Give the force another name.")
    skill = game.rules(BattleRules).commander_skill
    return game.new(Force, name=name, tactics=skill, analysis=skill, leadership=skill)


def _with_unit(
    game: Game, units: tuple[Unit, ...], typed: str, count: int, given: Mapping[str, Any]
) -> tuple[Unit, ...]:
    troops = game.rules(Troops)
    role = pick(known_role(game, typed) or typed, troops.types, "troop type")
    within(count, 0, MOST_FIGHTERS, "The count")
    if "hero" in given and count > 1:
        raise Refusal("A hero is one fighter. Leave the count out, and add the others as a unit of their own.")
    if given.get("reputation") and "hero" not in given:
        raise Refusal("Only a hero has a Reputation. Give their name in the option hero.")
    if given.get("leader") and "hero" not in given:
        raise Refusal("Only a hero can be the leader. Give their name in the option hero.")
    usual, ht = troops.usual, given.get("ht", troops.usual.ht)
    defaults = {"race": troops.races[0], "training": usual.training, "equipment": usual.equipment, "ht": ht, "hp": ht}
    unit = Unit(role=role, count=count or 1, **{**defaults, "reputation": given.get("leader", False), **given})
    revised = {_identity(other): other.but(leader=False) if unit.leader else other for other in units}
    if count:
        revised[_identity(unit)] = unit
    elif not revised.pop(_identity(unit), None):
        raise Refusal(f"The force has no such unit to remove: {_describe(unit)}.")
    if not revised:
        raise Refusal(f"A force needs at least one fighter. {command('battle forces')} deletes a whole one.")
    if len(revised) > MOST_UNITS or sum(other.count for other in revised.values()) > MOST_FIGHTERS:
        raise Refusal(f"A force has at most {MOST_FIGHTERS:,} fighters, in at most {MOST_UNITS} units.")
    return tuple(revised.values())


def _identity(unit: Unit) -> tuple[str, ...]:
    """What tells one unit from another. A new unit replaces an old one with the same identity."""
    return (fold(unit.hero),) if unit.hero else (unit.role, unit.race, unit.training, unit.equipment)


def _describe(unit: Unit) -> str:
    return dotted(unit.hero, unit.role, unit.race, f"{unit.training} training, {unit.equipment} equipment")


def _muster_roll(game: Game, force: Force) -> Iterator[Body]:
    yield dotted(
        f"Tactics {force.tactics}", f"Intelligence Analysis {force.analysis}", f"Leadership {force.leadership}"
    )
    if temper := game.rules(Commanders).tempers.get(force.temper):
        yield f"{bold(sentence(force.temper))}: {temper.about}. It needs no orders."
    if force.band:
        yield "One band: it fights one company at a time, and its fallen stay down."
    for unit in force.units:
        yield f"{bold('Leader' if unit.leader else 'Hero' if unit.hero else f'{unit.count:,} ×')} " + dotted(
            _describe(unit),
            f"HT {unit.ht}",
            unit.hp != unit.ht and f"HP {unit.hp}",
            *unit.classes,
            unit.features and f"knows {listed(unit.features)}",
            unit.hero and ("has a Reputation" if unit.reputation else "no Reputation"),
        )
    ts = force_strength(game.rules(Troops), force)
    yield f"{bold(f'TS {float(ts):g}')} in good light. Public cards call it {bold(force.seen_as)}."


def _in_short(force: Force) -> str:
    return dotted(counted(force.size, "fighter"), force.temper != BY_GM and force.temper)


@action("battle.forces", Access.GM)
def show(game: Game, name: Ref | None = None) -> Report:
    if name is not None:
        force = find_force(game, name)
        choices = [offer("All forces", show), offer("Delete", delete, force.id).danger()]
        return view(f"{force.name}: {counted(force.size, 'fighter')}", *_muster_roll(game, force), choices=choices)
    forces = list(game.all(Force).values())
    if not forces:
        return view("No forces yet", f"{command('battle force')} builds one.")
    options = [Option(label=force.name, value=f"#{force.id}") for force in forces[-MENU:]]
    return view(
        "Hidden forces",
        *(f"{bold(force.name)} {_in_short(force)}" for force in forces),
        choices=[offer("Look one over", show, ANSWER).menu(options)],
    )


@action("battle.delete", Access.GM)
def delete(game: Game, force: int, confirmed: bool = False) -> Report:
    found = find_force(game, force)
    if not confirmed:
        yes = offer("Delete it", delete, found.id, confirmed=True)
        return confirm(f"Delete {found.name}?", "A battle that it is fighting goes on.", yes=yes)
    game.drop(found)
    return report(f"{found.name} is deleted", audience=GMS)
