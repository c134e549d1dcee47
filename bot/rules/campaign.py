"""A campaign as a whole: its opening, its GMs and its settings."""

import json
from collections.abc import Iterator

from pydantic import ValidationError

from bot.rules import companies, limits, schedule
from bot.rules.action import ANSWER, Access, action
from bot.rules.fields import Field, field_named, number, switch, written
from bot.rules.game import Game
from bot.rules.names import Suggestion, as_name
from bot.rules.records import HouseRules
from bot.rules.report import Body, Refusal, Report, Tone, offer, part, report
from bot.rules.tables import Settings, shipped
from bot.rules.text import bold, channel, command, dotted, listed, role, user


def opening(game: Game) -> Report:
    game.ruleset.begin(game)
    place, words = game.settlements()[0], game.ruleset.words
    return report(
        f"{game.charter.name} begins",
        dotted(f"{game.ruleset.name} rules", gm_line(game)),
        f"The first {words.settlement} is {bold(place.name)} ({game.ruleset.describe(game, place)}).",
        f"Players: start with {command('company found')}, then {command('hire')}. {command('help')} has the rest.",
        f"GM: time passes when you use {command('gm advance')}, or by itself if you choose so below.",
        tone=Tone.GOOD,
        choices=[
            offer(f"Found a {words.company}", companies.found, ANSWER).primary().repeatable(),
            offer("Daily reminders", schedule.arrange, "remind", every="1d"),
            offer("Daily auto ticks", schedule.arrange, "auto", every="1d"),
        ],
    )


def gm_line(game: Game) -> str:
    return f"GM: {listed([*map(user, game.charter.gms), *map(role, game.charter.gm_roles)])}"


def summary(game: Game) -> list[Body]:
    words, settings = game.ruleset.words, game.rules(Settings)
    return [
        dotted(f"{game.ruleset.name} rules", channel(game.charter.channel), gm_line(game)),
        *schedule.status(game),
        part(
            *(dotted(bold(c.name), user(c.captain), game.money(c.treasury)) for c in game.companies()),
            heading=words.companies.capitalize(),
        ),
        part(*(f"{name}: {bold(written(value))}" for name, value in settings), heading="Settings"),
        part(
            *(dotted(bold(place.name), game.ruleset.describe(game, place)) for place in game.settlements()),
            heading=f"{words.settlement.capitalize()}s",
        ),
    ]


@action("campaign.gm", Access.GM_OR_MANAGER)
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


@action("campaign.rename", Access.GM)
def rename(game: Game, name: str) -> Report:
    old = game.charter
    return report(f"{old.name} becomes {game.put(old.but(name=as_name(name))).name}")


def setting_fields(game: Game) -> list[Field]:
    return [
        switch(name) if isinstance(value, bool) else number(name, -limits.MONEY, limits.MONEY)
        for name, value in game.rules(Settings)
    ]


def setting_names(game: Game) -> Iterator[Suggestion]:
    settings = game.rules(Settings)
    for name, info in type(settings).model_fields.items():
        yield Suggestion(name, dotted(written(getattr(settings, name)), info.description))


@action("campaign.set", Access.GM)
def set_setting(game: Game, setting: str, value: str) -> Report:
    field = field_named(setting, setting_fields(game), "setting")
    settings = game.rules(Settings)
    try:
        chosen = settings.model_validate({**dict(settings), field.name: field.read(value)})
    except ValidationError as error:
        raise Refusal(f"{field.name}: {error.errors()[0]['msg'].lower()}.") from None
    defaults = shipped(game.ruleset.key, Settings.file)
    changes = json.loads(game.one(HouseRules).changes)
    changes[Settings.file] = {name: setting for name, setting in chosen if setting != defaults[name]}
    game.put(HouseRules(changes=json.dumps({file: c for file, c in changes.items() if c}, sort_keys=True)))
    return report(
        f"{field.name} is now {written(getattr(chosen, field.name))}",
        type(settings).model_fields[field.name].description,
    )
