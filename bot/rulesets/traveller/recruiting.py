"""Recruiting drives, and their Admin checks."""

from collections.abc import Iterable, Iterator
from math import ceil
from typing import Annotated, Self

from pydantic import Field, model_validator

from bot.actions.access import allowed_modifier
from bot.actions.mercs import hiring_menu
from bot.actions.sheets import sheet_of
from bot.rules import fields, tables
from bot.rules.action import action
from bot.rules.dice import chance
from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.names import Suggestion, pick
from bot.rules.records import Name, Sheet
from bot.rules.report import Choice, Line, Refusal, Report, Roll, Term, Tone, offer, part, report, view
from bot.rules.tables import Chapter, Count, Factor, Modifier, Table
from bot.rules.text import bold, command, counted, dotted, figure, fold, listed, plural, signed, user
from bot.rulesets.traveller import signing
from bot.rulesets.traveller.calendar import WEEK, weeks_until
from bot.rulesets.traveller.force.pay import Pay
from bot.rulesets.traveller.force.recruits import Recruits, find_type, own_force
from bot.rulesets.traveller.passage import is_in_jump, require_arrived
from bot.rulesets.traveller.records import Applicants, Company, Drive, World
from bot.rulesets.traveller.words import as_dm, offered, some
from bot.rulesets.traveller.worlds import Worlds, house_readings, world_of

ADMIN, INT, SOC = "Admin", "Int", "Soc"
UNSKILLED = "unskilled"
NORMAL = "normal"
MOST_ADMIN, MOST_SCORE = 15, 33

Score = Annotated[int, Field(ge=0, le=MOST_SCORE)]


class Settings(tables.Settings):
    share_penalty: bool = Field(description="Recruiting is harder for a company on the share scheme")


class Band(Frozen):
    least: Score
    dm: Modifier


class Offer(Frozen):
    percent: int = Field(ge=-100, le=1_000)
    dm: Modifier


class Pace(Frozen):
    time: Annotated[Factor, Field(gt=0, le=10)]
    dm: Modifier

    @property
    def worth(self) -> str:
        return f"×{float(self.time):g} weeks · {as_dm(self.dm)}"


class NewSheet(Frozen):
    admin: int = Field(ge=0, le=MOST_ADMIN)
    intellect: Score
    social: Score


class Recruiting(Chapter):
    file = "recruiting"

    target: Count
    unskilled: Modifier
    characteristics: tuple[Band, ...] = Field(min_length=1)
    drive_die: int = Field(ge=2, le=100)
    signing_weeks: Count
    offers: tuple[Offer, ...]
    sheet: NewSheet
    paces: dict[Name, Pace]

    @model_validator(mode="after")
    def _has_one_row_for_each(self) -> Self:
        scores = [band.least for band in self.characteristics]
        if scores[0] or scores != sorted(set(scores)):
            raise ValueError("characteristics must start at 0, and rise")
        if len({0, *(row.percent for row in self.offers)}) <= len(self.offers):
            raise ValueError("each offer needs a percent of its own, other than 0")
        return self

    @property
    def offer_dms(self) -> dict[int, int]:
        return dict(sorted({0: 0, **{row.percent: row.dm for row in self.offers}}.items()))

    @property
    def all_paces(self) -> dict[str, Pace]:
        return {NORMAL: Pace(time=1, dm=0), **self.paces}

    def characteristic_dm(self, score: int) -> int:
        return next(band.dm for band in reversed(self.characteristics) if score >= band.least)

    def stats(self, sheet: Sheet) -> dict[str, int | str]:
        return {ADMIN: self.sheet.admin, INT: self.sheet.intellect, SOC: self.sheet.social, **sheet.stats}

    def recruiter(self, sheet: Sheet) -> list[Term]:
        """A character's own modifiers on the check: Admin, and the better of Int and Soc."""
        stats = self.stats(sheet)
        skill = ("Unskilled", self.unskilled) if stats[ADMIN] == UNSKILLED else (ADMIN, int(stats[ADMIN]))
        talents = [(name, self.characteristic_dm(int(stats[name]))) for name in (INT, SOC)]
        return [skill, max(talents, key=lambda term: term[1])]

    def checks(self, sheet: Sheet) -> int:
        admin = self.stats(sheet)[ADMIN]
        return 1 if admin == UNSKILLED else max(1, int(admin))

    def tables(self) -> Iterable[Table]:
        paces = (f"{bold(name)} {pace.worth}" for name, pace in self.paces.items())
        bands = (f"{band.least}+: {bold(signed(band.dm))}" for band in self.characteristics)
        yield Table(
            "Recruiting",
            [
                "Roll 2d6. Add Admin, the better of the Int and Soc DMs, and the DMs of the world, the type and the "
                f"terms. Each point above {self.target} is a point of Effect, and finds 1d6 recruits.",
                f"A drive lasts 1d{self.drive_die} weeks, and allows a check for each level of Admin (one at least). "
                f"Then those found wait {counted(self.signing_weeks, 'week')} to be signed.",
                f"Unskilled: {bold(signed(self.unskilled))}",
                part(*paces, heading="Pace"),
                part(dotted(*bands), heading="Int and Soc"),
            ],
        )
        yield Table("Pay offers", [f"{bold(offered(row.percent))} {as_dm(row.dm)}" for row in self.offers])


def stat_fields() -> list[fields.Field]:
    level = fields.number(ADMIN, 0, MOST_ADMIN)

    def read_admin(typed: str) -> object:
        return UNSKILLED if fold(typed) in (UNSKILLED, fields.NONE, "") else level.read(typed)

    admin = fields.Field(ADMIN, read_admin, (UNSKILLED, *map(str, range(5))))
    return [admin, fields.number(INT, 0, MOST_SCORE), fields.number(SOC, 0, MOST_SCORE)]


def sheet_lines(game: Game, sheet: Sheet) -> Iterator[str]:
    rules = game.rules(Recruiting)
    for name, value in rules.stats(sheet).items():
        dm = name != ADMIN and as_dm(rules.characteristic_dm(int(value)))
        yield dotted(f"{name} {bold(value)}" if name in sheet.stats else f"{name} {value} (default)", dm)
    total = sum(dm for _, dm in rules.recruiter(sheet))
    yield f"Recruits at {bold(signed(total))}, with {counted(rules.checks(sheet), 'check')} a drive."


def offer_names(game: Game) -> Iterator[Suggestion]:
    for percent, dm in game.rules(Recruiting).offer_dms.items():
        yield Suggestion(f"{percent:+}%", as_dm(dm))


def pace_names(game: Game) -> Iterator[Suggestion]:
    return (Suggestion(name, pace.worth) for name, pace in game.rules(Recruiting).all_paces.items())


def _sheet_in(game: Game, drive: Drive | None) -> Sheet:
    """The sheet that a drive began with, or the caller's for a new drive."""
    return Sheet(stats=dict(drive.stats)) if drive else sheet_of(game, game.caller.id)


def checks_left(game: Game, drive: Drive) -> int:
    return max(0, game.rules(Recruiting).checks(_sheet_in(game, drive)) - drive.checks)


def _drive_of(game: Game, recruiter: int) -> Drive | None:
    return next((drive for drive in game.all(Drive).values() if drive.recruiter == recruiter), None)


def can_recruit(game: Game, company: Company, recruiter: int) -> bool:
    """Whether a player could make a recruiting check for the company now."""
    drive = _drive_of(game, recruiter)
    if is_in_jump(game, company) or (drive and (drive.company != company.id or not checks_left(game, drive))):
        return False
    return game.rules(Worlds).dm(world_of(game, company)) is not None


def check_menu(game: Game, company: Company) -> Choice | None:
    return hiring_menu(game, company) if can_recruit(game, company, game.caller.id) else None


@action("traveller.recruit")
def recruit(
    game: Game,
    role: str,
    pay: str | None = None,
    pace: str | None = None,
    trait: str | None = None,
    modifier: int = 0,
    company: int | None = None,
) -> Report:
    own, rules, recruits = own_force(game, company), game.rules(Recruiting), game.rules(Recruits)
    require_arrived(game, own)
    world, (role, kind) = world_of(game, own), find_type(game, role)
    percent, trait = _read_offer(rules, pay), recruits.read_trait(trait or "")
    pace = pace and pick(pace, rules.all_paces, "pace")
    drive = _drive_to_join(game, own, pace)
    pace = drive.pace if drive else pace or NORMAL
    shares_cost = game.rules(Settings).share_penalty
    terms = [
        (f"{pace.capitalize()} time", drive.pace_dm if drive else rules.all_paces[pace].dm),
        (offered(percent), rules.offer_dms[percent]),
        (trait, recruits.traits[trait].dm if trait else 0),
        ("Share scheme", game.rules(Pay).shares.dm if shares_cost and own.shares else 0),
        ("Modifier", allowed_modifier(game, modifier)),
    ]
    circumstances = [*_world_terms(game, world), (role, kind.dm), *(term for term in terms if term[1])]
    check, effect = _check(game, _sheet_in(game, drive), circumstances)
    dice = game.dice.roll(effect) if effect > 0 else ()
    drive, length = (drive, None) if drive else _open_drive(game, own, pace)
    drive = game.put(drive.but(checks=drive.checks + 1))
    outcome: list[Line] = []
    if dice:
        found = game.new(
            Applicants,
            company=own.id,
            role=role,
            type=kind,
            trait=trait,
            pay_offer=percent,
            full_salary=shares_cost and not own.shares,
            count=sum(dice),
            ready=drive.ends,
            until=drive.ends + rules.signing_weeks * WEEK,
        )
        outcome = [Roll(label=bold(f"Recruits, {effect}d6"), dice=dice), signing.applicants_line(game, found)]
    elif effect == 0:
        outcome = ["A success finds one die of recruits for each point of Effect, so Effect 0 finds none."]
    left = checks_left(game, drive)
    return report(
        f"{own.name}: {some(sum(dice), role) if dice else f'no {plural(role)}'} found on {world.name}",
        part(check, house_readings(game.rules(Worlds).factors(world))),
        part(*outcome),
        part(
            length,
            f"The drive ends in {weeks_until(game, drive.ends)}, and has {counted(left, 'check')} left.",
            "Those found can sign once it has ended." if dice else None,
        ),
        tone=Tone.GOOD if dice else Tone.BAD,
        choices=[hiring_menu(game, own) if left else None, offer("Drives", drives, own.id).repeatable()],
    )


def _read_offer(rules: Recruiting, typed: str | None) -> int:
    percent: int = fields.number("Pay, in percent,", -100, 1_000).read(typed) if typed else 0
    if percent not in rules.offer_dms:
        known = listed((f"{signed(row)}%" for row in rules.offer_dms), "or")
        raise Refusal(f"The table has no pay offer of {signed(percent)}%. Choose from {known}.")
    return percent


def _drive_to_join(game: Game, company: Company, pace: str | None) -> Drive | None:
    """The caller's drive, if one is under way. It is refused if it cannot take this check."""
    drive = _drive_of(game, game.caller.id)
    if not drive:
        return None
    ends = f"It ends in {weeks_until(game, drive.ends)}."
    if drive.company != company.id:
        other = game.get(Company, drive.company)
        raise Refusal(f"A recruiter runs one drive at a time, and yours is for {bold(other.name)}. {ends}")
    if not checks_left(game, drive):
        raise Refusal(
            f"Your drive has used its {counted(drive.checks, 'check')}: one for each level of Admin that you "
            f"had as it began. {ends} Another player of the company can run a drive meanwhile."
        )
    if pace not in (None, drive.pace):
        raise Refusal(f"Your drive runs at {drive.pace} time, which holds for all of its checks. Leave out the pace.")
    return drive


def _world_terms(game: Game, world: World) -> Iterator[Term]:
    for factor in game.rules(Worlds).factors(world):
        if factor.dm is None:
            raise Refusal(
                f"Too few people live on {bold(world.name)} to recruit any: its population is {factor.code}. "
                f"No check was spent. {command('traveller worlds')} lists better places."
            )
        yield factor.name, factor.dm


def _check(game: Game, sheet: Sheet, circumstances: Iterable[Term]) -> tuple[Roll, int]:
    """Roll the caller's Admin check, and return it with its Effect."""
    rules = game.rules(Recruiting)
    modifiers = (*rules.recruiter(sheet), *circumstances)
    needed = rules.target - sum(dm for _, dm in modifiers)
    dice = game.dice.roll(2)
    effect = sum(dice) - needed
    roll = Roll(
        label=user(game.caller.id),
        modifiers=modifiers,
        needs=rules.target,
        chance=chance(2, lambda total: total >= needed),
        dice=dice,
        verdict=f"{'success' if effect >= 0 else 'failure'}, Effect {figure(effect)}",
    )
    return roll, effect


def _open_drive(game: Game, company: Company, pace: str) -> tuple[Drive, Roll]:
    rules = game.rules(Recruiting)
    dice, speed = game.dice.roll(1, rules.drive_die), rules.all_paces[pace]
    weeks = ceil(dice[0] * speed.time)
    ends = game.minute + weeks * WEEK
    stats = rules.stats(sheet_of(game, game.caller.id))
    drive = game.new(
        Drive, company=company.id, recruiter=game.caller.id, pace=pace, pace_dm=speed.dm, ends=ends, stats=stats
    )
    label = "Length of the drive" if pace == NORMAL else f"Length of the drive, at {pace} time"
    return drive, Roll(label=bold(label), dice=dice, verdict=f"so {counted(weeks, 'week')}")


def drive_lines(game: Game, company_id: int) -> Iterator[str]:
    for drive in game.of(Drive, company_id):
        yield dotted(
            f"The drive of {user(drive.recruiter)} ends in {bold(weeks_until(game, drive.ends))}",
            drive.pace != NORMAL and f"{drive.pace} time",
            f"{counted(checks_left(game, drive), 'check')} left",
        )
    for found in game.of(Applicants, company_id):
        yield dotted(signing.applicants_line(game, found), signing.deadline(game, found))


@action("traveller.drive")
def drives(game: Game, company: int | None = None) -> Report:
    own = own_force(game, company)
    lines = list(drive_lines(game, own.id)) or [f"No drive is under way. {command('traveller recruit')} opens one."]
    return view(
        f"{own.name}: recruiting on {world_of(game, own).name}",
        *lines,
        choices=[*signing.buttons(game, signing.ready(game, own.id)), check_menu(game, own)],
    )
