"""A campaign as a whole: its opening, its GMs and its settings."""

from collections.abc import Iterator

from bot.actions import companies
from bot.actions.house_rules import tables
from bot.actions.house_rules.allowed_values import Allowed
from bot.actions.timetable import schedule
from bot.actions.timetable.schedule import Schedule
from bot.rules import limits
from bot.rules.action import Access, action
from bot.rules.events import Weight
from bot.rules.fields import Field, field_named, number, switch, written
from bot.rules.game import Game
from bot.rules.names import Suggestion, as_name
from bot.rules.report import Body, Part, Refusal, Report, Tone, offer, part, report
from bot.rules.tables import Settings, patched
from bot.rules.text import bold, channel, command, counted, dotted, fold, listed, role, user

PLACES_SHOWN = 20


def opening(game: Game, world: bool = False, saga: int | None = None) -> Report:
    if saga and not world:
        raise Refusal("A saga needs a living world. Set the option world too, or leave out saga.")
    game.ruleset.begin(game)
    game.tell("begun", None, f"{game.charter.name} begins.", Weight.ROUTINE)
    place, words = game.settlements()[0], game.ruleset.words
    ticks = [
        offer("Daily reminders", schedule.arrange, "remind", every="1d"),
        offer("Daily auto ticks", schedule.arrange, "auto", every="1d"),
    ]
    title, heading = f"{game.charter.name} begins", dotted(f"{game.ruleset.name} rules", gm_line(game))
    if world:
        alive = game.ruleset.come_alive(game, saga)
        return report(
            title,
            heading,
            *alive.parts,
            f"Players: found a {words.company} below. From then on, {command('inbox')} has whatever waits on you.",
            "GM: press Daily auto ticks, and you may go on holiday.",
            tone=Tone.GOOD,
            choices=[companies.found_button(game), *reversed(ticks)],
        ).but(pictures=alive.pictures)
    return report(
        title,
        heading,
        f"The first {words.settlement} is {bold(place.name)} ({game.ruleset.describe(game, place)}).",
        f"Players: start with {command('company found')}, then {command('hire')}. {command('help')} has the rest.",
        f"GM: time passes when you use {command('gm advance')}, or by itself if you choose so below.",
        tone=Tone.GOOD,
        choices=[companies.found_button(game), *ticks, *game.ruleset.opening_choices(game)],
    )


def homecoming(game: Game, here: int, entries: int, left_out: int, replaced: str | None) -> Report:
    """Make a restored campaign the caller's. The file has no say in who its GMs are, or whom it pings."""
    game.put(game.charter.but(channel=here, gms=(game.caller.id,), gm_roles=()))
    if game.all(Schedule):
        game.put(game.one(Schedule).but(due=None, last=None, ping=None))
    words = game.ruleset.words
    return report(
        f"{game.charter.name} is restored",
        dotted(f"{game.ruleset.name} rules", gm_line(game)),
        f"It takes the place of {bold(replaced)}, which is erased." if replaced else None,
        extent(game, entries),
        f"The file left out the oldest {counted(left_out, 'entry', 'entries')}." if left_out else None,
        *schedule.status(game),
        f"GM: to hand a {words.company} to another player, use {command('company switch')} and then "
        f"{command('company captain')}. {command('campaign gm')} names more GMs.",
        _companies(game),
        tone=Tone.GOOD,
        choices=[offer("Resume the schedule", schedule.resume) if game.one(Schedule).paused else None],
    )


def extent(game: Game, entries: int) -> str:
    words, companies = game.ruleset.words, game.companies()
    return dotted(
        counted(len(companies), words.company, words.companies),
        counted(sum(len(game.serving(company.id)) for company in companies), words.merc, words.mercs),
        counted(entries, "journal entry", "journal entries"),
    )


def _companies(game: Game) -> Part:
    return part(
        *(dotted(bold(c.name), user(c.captain), game.money(c.treasury)) for c in game.companies()),
        heading=game.ruleset.words.companies.capitalize(),
    )


def _settings(settings: Settings) -> Part:
    """List the settings: each number on its own line, and the switches as those that are on and those that are off."""
    on, off = ([name for name, value in settings if value is state] for state in (True, False))
    return part(
        *(f"{name}: {bold(written(value))}" for name, value in settings if not isinstance(value, bool)),
        *(f"{bold(word)}: {', '.join(names)}" for word, names in (("On", on), ("Off", off)) if names),
        heading="Settings",
    )


def gm_line(game: Game) -> str:
    if not game.charter.gms and not game.charter.gm_roles:
        return f"GM: nobody. Someone with Manage Server names one with {command('campaign gm')}."
    return f"GM: {listed([*map(user, game.charter.gms), *map(role, game.charter.gm_roles)])}"


def summary(game: Game) -> list[Body]:
    words, settings, places = game.ruleset.words, game.rules(Settings), game.settlements()
    return [
        dotted(f"{game.ruleset.name} rules", channel(game.charter.channel), gm_line(game)),
        *schedule.status(game),
        _companies(game),
        _settings(settings),
        part(
            *(dotted(bold(place.name), game.ruleset.describe(game, place)) for place in places[:PLACES_SHOWN]),
            f"and {len(places) - PLACES_SHOWN:,} more" if len(places) > PLACES_SHOWN else None,
            heading=f"{words.settlement.capitalize()}s",
        ),
    ]


@action("campaign.gm", Access.GM_OR_MANAGER, destructive=True)
def name_gm(game: Game, member: int | None, gm_role: int | None, remove: bool) -> Report:
    if member is None and gm_role is None:
        raise Refusal(f"Name a user or a role. {gm_line(game)}")

    def revised(ids: tuple[int, ...], named: int | None) -> tuple[int, ...]:
        others = tuple(other for other in ids if other != named)
        return others if remove or named is None else (*others, named)

    old = game.charter
    new = old.but(gms=revised(old.gms, member), gm_roles=revised(old.gm_roles, gm_role))
    if {*new.gms, *new.gm_roles} == {*old.gms, *old.gm_roles}:
        raise Refusal(f"That would change nothing. {gm_line(game)}")
    if not new.gms and not new.gm_roles:
        raise Refusal("A campaign needs a GM. Name another before the last one goes.")
    game.put(new)
    return report("The GMs change", f"By the word of {user(game.caller.id)}.", gm_line(game))


@action("campaign.rename", Access.GM, destructive=True)
def rename(game: Game, name: str) -> Report:
    old = game.charter
    return report(f"{old.name} becomes {game.put(old.but(name=as_name(name))).name}")


def setting_fields(game: Game) -> list[Field]:
    settings = game.rules(Settings)
    allowed = Allowed(type(settings))
    return [switch(name) if isinstance(value, bool) else _amount(name, allowed.at(name)) for name, value in settings]


def _amount(name: str, allowed: Allowed) -> Field:
    """A setting that is a number, for which off is 0."""
    read = number(name, allowed.bound("ge", -limits.MONEY), allowed.bound("le", limits.MONEY)).read
    return Field(name, lambda typed: read("0" if fold(typed) == "off" else typed))


def setting_names(game: Game) -> Iterator[Suggestion]:
    settings = game.rules(Settings)
    for name, info in type(settings).model_fields.items():
        yield Suggestion(name, dotted(written(getattr(settings, name)), info.description))


@action("campaign.set", Access.GM, destructive=True)
def set_setting(game: Game, setting: str, value: str) -> Report:
    field = field_named(setting, setting_fields(game), "setting")
    chosen, before = field.read(value), dict(game.rules(Settings))
    tables.keep(game, patched(tables.tables_of(game), {Settings.file: {field.name: chosen}}))
    meaning = type(game.rules(Settings)).model_fields[field.name].description or ""
    if isinstance(chosen, bool):
        meaning = f"{meaning}." if chosen else "The campaign plays without it from now on."
    others = [name for name, now in game.rules(Settings) if now != before[name] and name != field.name]
    with_it = f"Turned {written(chosen)} with it: {listed(others)}." if others else None
    return report(f"{field.name} is now {written(chosen)}", meaning, with_it)
