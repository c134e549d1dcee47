"""Whether a campaign hangs together, for what comes from a file: house rules, and restored campaigns.

Each check yields sentences, and trusts that the checks before it found nothing.
"""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from itertools import islice
from random import Random
from typing import Any

from bot.actions import companies, mercs
from bot.actions.clock import advance
from bot.actions.timetable import real_time, time_zones
from bot.actions.timetable.schedule import Schedule
from bot.rules import limits
from bot.rules.action import ACTIONS
from bot.rules.dice import Dice
from bot.rules.frozen import Frozen
from bot.rules.game import WORLD, Campaign, Game
from bot.rules.journal import ENTRY
from bot.rules.marks import marks_in
from bot.rules.records import PAST, Company, Counters, Merc, Record, Refers, Settlement, Sheet
from bot.rules.report import Refusal
from bot.rules.text import bold, quoted, sentence

log = logging.getLogger(__name__)

SHOWN = 8  # problems in one refusal
LARGEST = 2**63 - 1  # what SQLite holds
FURTHEST = 10**12  # a counter or a minute, with room to go on counting

_CARDS = 200


def refuse(what: str, problems: Iterable[str]) -> None:
    """Raise a refusal that lists the first problems, if there are any."""
    if found := list(dict.fromkeys(islice(problems, 50 * SHOWN))):
        more = ["There is more after these."] if len(found) > SHOWN else []
        raise Refusal("\n".join([f"{what}, and nothing was changed.", *found[:SHOWN], *more]))


def _leaves(value: object, field: str = "", refers: str | None = None) -> Iterator[tuple[str, str | None, object]]:
    """Yield each plain value in a record, after its field's name and the kind of record that it refers to."""
    if isinstance(value, Frozen):
        kinds = _referred(type(value))
        for name, inner in value:
            yield from _leaves(inner, name, kinds.get(name))
    elif isinstance(value, tuple | list | frozenset):
        for inner in value:
            yield from _leaves(inner, field, refers)
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield field, refers, key
            yield from _leaves(inner)
    else:
        yield field, refers, value


@cache
def _referred(model: type[Frozen]) -> dict[str, str | None]:
    """Map each field that holds ids of records to the kind of those records."""
    fields = model.model_fields.items()
    return {name: mark.kind for name, field in fields for mark in marks_in(field.rebuild_annotation(), Refers)}


def _called(record: Record) -> str:
    return f"{record.kind.replace('_', ' ').capitalize()} #{record.id}"


def record_problems(campaign: Campaign, balances: Mapping[int, int], last_entry: int) -> Iterator[str]:
    """Check that the records agree with each other, with the ledger's `balances` and with its `last_entry`."""
    records: Mapping[str, Mapping[int, Any]] = campaign.records
    yield from _references(campaign)
    last = records.get(Counters.kind, {}).get(0, Counters()).last
    highest = {
        kind: max([*records.get(kind, {}), *records.get(PAST + kind, {})], default=0)
        for kind in (*last, Company.kind, Merc.kind, Settlement.kind)
    }
    highest |= {ENTRY: last_entry, Company.kind: max([highest[Company.kind], *balances])}
    for kind, used in highest.items():
        if not used <= last.get(kind, 0) <= FURTHEST:
            yield f"The counter of {quoted(kind)} stands at {last.get(kind, 0):,}, and the highest in use is {used:,}."
    everyone = records.get(Company.kind, {})
    for company_id in sorted({*everyone, *balances}):
        # A company whose founding was undone has no record, and a ledger that comes to nothing.
        company, booked = everyone.get(company_id), balances.get(company_id, 0)
        if (held := company.treasury if company else 0) != booked:
            yield f"Company #{company_id} holds {held:,}, but its ledger comes to {booked:,}."
        if company and company.captain not in company.players:
            yield f"The captain of {bold(company.name)} is not among its players."
    # This only bounds the work. A campaign that is somewhat over the limit plays on, and cannot found more.
    if sum(not company.disbanded for company in everyone.values()) > 2 * limits.COMPANIES:
        yield f"A campaign holds at most {limits.COMPANIES} companies."
    if sum(merc.serving for merc in records.get(Merc.kind, {}).values()) > limits.MERCS:
        yield f"A campaign holds at most {limits.MERCS:,} mercs."
    if all(place.removed for place in records.get(Settlement.kind, {}).values()):
        yield "The campaign has no settlement."


def _references(campaign: Campaign) -> Iterator[str]:
    for records in campaign.records.values():
        for record in records.values():
            for _, kind, value in _leaves(record):
                if type(value) is not int:
                    continue
                if abs(value) > LARGEST:
                    yield f"{_called(record)} holds a number that is too large."
                elif kind and value not in campaign.records.get(kind, {}):
                    yield f"{_called(record)} names {kind} #{value}, which is not there."


def time_problems(game: Game) -> Iterator[str]:
    plan = game.one(Schedule)
    if game.minute > FURTHEST:
        yield "The clock is past the end of the calendar."
    if (
        plan.timezone not in time_zones.timezones()
        or plan.unit not in (None, *game.calendar.units)
        or not set(plan.days) <= set(range(len(real_time.WEEKDAYS)))
        or (plan.anchor and abs(plan.anchor.year - game.now.year) > 100)
    ):
        yield "The schedule has a time zone, a unit, a weekday or a start that does not exist."


def play_problems(game: Game) -> Iterator[str]:
    """List what the chapters object to. If there is nothing, rehearse play on a copy and name what fails."""
    try:
        objections = [problem for chapter in game.chapters() for problem in chapter.problems(game)]
    except Exception as error:
        objections = [_failure("Checking the tables against the campaign", error)]
    if objections:
        yield from (f"{sentence(text)}{'' if text.endswith(('.', '?')) else '.'}" for text in objections)
        return
    copy = Game(game.finish(), WORLD, Dice(Random(0)), game.now)
    for what, scene in _scenes(copy):
        try:
            scene()
        except Refusal:
            continue
        except Exception as error:
            yield _failure(what, error)
            return


def _failure(what: str, error: Exception) -> str:
    log.info("A file was refused: %s fails", what, exc_info=error)
    if isinstance(error, KeyError) and error.args:
        return f"{what} needs {quoted(error.args[0])}, which is not there."
    return f"{what} would fail."


def _scenes(game: Game) -> Iterator[tuple[str, Callable[[], object]]]:
    """Yield the steps of a rehearsal: look at everything, take the next step, and let time pass."""
    rules = game.ruleset

    def shown(lines: Callable[..., Iterable[object]], *about: object) -> Callable[[], object]:
        return lambda: list(lines(game, *about))

    yield "The calendar", lambda: (game.date, game.one(Schedule).armed(game.now))
    yield "Showing the tables", lambda: [list(t.body) for chapter in game.chapters() for t in chapter.tables()]
    for listing in (rules.roles, rules.hiring_skills, rules.stats, rules.merc_fields, rules.settlement_fields):
        yield "Suggesting names", shown(listing)
    for place in game.all(Settlement).values():
        yield f"Describing {bold(place.name)}", partial(rules.describe, game, place)
    for sheet in game.all(Sheet).values():
        yield "Showing a sheet", shown(rules.sheet_lines, sheet)
    for company in game.companies():
        yield f"The card of {bold(company.name)}", partial(companies.show, game, company.id)
        yield f"The roster of {bold(company.name)}", partial(mercs.roster, game, company.id)
        yield f"The outlook of {bold(company.name)}", shown(rules.outlook, company)
    for merc in islice(_one_of_each(game.all(Merc).values()), _CARDS):
        yield f"The card of {bold(merc.name)}", partial(mercs.show, game, merc.id)
    for company in game.companies():
        yield f"A button of {bold(company.name)}", partial(_press_each, game, company.id)
    yield "Passing time", partial(advance.advance, game)


def _press_each(game: Game, company_id: int) -> None:
    """Press each button of a company's card, which offers the next step of whatever it has under way."""
    for choice in companies.show(game, company_id).choices:
        press = ACTIONS[choice.call.action]
        if not choice.call.asks and not press.store:
            with game.attempt():
                press.function(game, **choice.call.args)


def _one_of_each(everyone: Iterable[Merc]) -> Iterator[Merc]:
    """Pick enough mercs to show each role, grade and state that there is among them."""
    seen: set[object] = set()
    for merc in everyone:
        traits = {leaf for leaf in _leaves(merc.but(name="", note="")) if type(leaf[-1]) is not int}
        if not traits <= seen:
            seen |= traits
            yield merc
