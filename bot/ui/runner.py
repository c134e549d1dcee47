"""The one path that every command, button and tick takes.

Find the campaign, check the caller, take the guild's lock, run the action on a draft, render its
report, commit, reply. Whatever is raised before the commit leaves everything as it was. Discord is never called
while the lock is held. Rules and rendering run in a thread, so that no guild holds up another.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Any, Protocol, TypeVar, cast

import discord

from bot.actions import role_pings
from bot.actions.alerts import with_alerts
from bot.actions.gm_notes import with_notes
from bot.actions.outdated import outdated
from bot.actions.timetable.schedule import Schedule
from bot.rules.action import ACTIONS, Action, Box, Call, action_of
from bot.rules.dice import Dice
from bot.rules.game import Campaign, Game, NeedsPast
from bot.rules.journal import ENTRY, Entry, entry_of, with_sequels
from bot.rules.records import Charter, Sheet
from bot.rules.report import EVERYONE, Choice, File, Purpose, Reader, Refusal, Report, Tone, user_only, view
from bot.rules.text import clean
from bot.store import journal, previews, records
from bot.store.guilds import GuildFile, Guilds
from bot.store.threads import in_thread
from bot.ui.addresses import Request, StoredChoice
from bot.ui.briefing import briefed
from bot.ui.callers import Origin, Unasked, admit, judged, locate
from bot.ui.cards import Card, Renderer, TooLongToCarry
from bot.ui.courier import Courier, Send
from bot.ui.markup import with_names
from bot.ui.near_misses import corrections
from bot.ui.pacing import Turns
from bot.ui.recall import recalled
from bot.ui.transaction import NOWHERE, Transaction

log = logging.getLogger(__name__)

T = TypeVar("T")

_LAPSED = "This button is stale: its card has lapsed, or is no longer in the journal. Use its command again."


class Responder(Protocol):
    """Sends the answer to whoever called."""

    @property
    def deferred(self) -> bool: ...

    async def publicly(self, card: Card) -> bool:
        """Answer in the channel, or say that it could not be done."""

    async def privately(self, card: Card, *, replacing: bool = False) -> None:
        """Answer the caller alone. With `replacing`, this card replaces the private one whose button was pressed."""


@dataclass(frozen=True)
class _Outcome:
    entry: Entry | None
    private: Card
    public: Card | None = None
    aside: bool = False  # the caller's card is not the public one


@dataclass(frozen=True)
class _Committed:
    transaction: Transaction
    action: Action
    outcome: _Outcome
    posted: bool  # its public card is in the outbox


def refusal_report(refusal: Refusal) -> Report:
    return view("That cannot be done", str(refusal), tone=Tone.BAD, choices=refusal.choices)


class Runner:
    def __init__(self, guilds: Guilds, rng: Random, send: Send) -> None:
        self.guilds = guilds
        self.renderer = Renderer()
        self.courier = Courier(guilds, self.renderer, send)
        self.on_schedule: Callable[[int, int, Schedule], None] = lambda guild, campaign, schedule: None
        self.is_silent: Callable[[int, int, int], bool] = lambda guild, channel, role: False
        self.uploads, self.suggestions = Turns(), Turns()
        self.closing = False
        self.rng = rng
        self._under_way: set[asyncio.Future[None]] = set()

    async def act(self, origin: Origin, request: Request, responder: Responder | None = None) -> None:
        """Take an action and answer it. If this raises, nothing has changed."""
        self._require_running()
        finished = asyncio.get_running_loop().create_future()
        self._under_way.add(finished)
        try:
            done = await self._locked(origin, partial(self._act, request, responder))
            await self._follow_up(origin, done, responder)
        finally:
            self._under_way.remove(finished)
            finished.set_result(None)

    async def _locked(self, origin: Origin, work: Callable[[GuildFile, Origin], Awaitable[T]]) -> T:
        """Do work under the guild's lock. If it must ask Discord, leave the lock, ask, and begin again."""
        origin = origin.under_lock()
        while True:
            try:
                async with self.guilds.open(origin.guild) as file:
                    return await work(file, origin)
            except Unasked as question:
                await question.ask()

    async def _act(self, request: Request, responder: Responder | None, file: GuildFile, origin: Origin) -> _Committed:
        transaction, action, request = await self._receive(request, file, origin)
        roles_before = role_pings.chosen_roles(transaction.game) if not action.anywhere else set()
        outcome = await self._perform(transaction, action, request)
        game, entry = transaction.game, outcome.entry
        if origin.caller.id and _changes_schedule(entry) and game.one(Schedule).due:
            await transaction.require_posting(game.charter.channel)
        if entry and (silent := list(filter(self._silence(transaction), role_pings.chosen_roles(game) - roles_before))):
            transaction.warnings.append(f"{role_pings.remedy(silent)} Until then I ping its holders who have played.")
        # Anyone can read the options of the command that a public reply answers.
        secret = isinstance(request.call, Call) and not request.pressed and action.holds_secret(request.call)
        direct = responder and not (responder.deferred or outcome.aside or secret)
        post = bool(entry and outcome.public and not (direct and origin.is_in(game.charter)))
        origin.require_waiting()
        if entry or transaction.steps:
            await file.commit(entry, transaction.steps, post=post)
        return _Committed(transaction, action, outcome, post)

    def _silence(self, transaction: Transaction) -> role_pings.IsSilent:
        return partial(self.is_silent, transaction.origin.guild, transaction.game.charter.channel)

    async def _follow_up(self, origin: Origin, done: _Committed, responder: Responder | None) -> None:
        game = done.transaction.game
        try:
            if _changes_schedule(done.outcome.entry):
                self.on_schedule(origin.guild, game.id, game.one(Schedule))
            if done.posted:
                self.courier.nudge(origin.guild, game.id)
            if responder:
                await self._reply(origin, done, responder)
                await self._warn(origin, done.transaction, responder)
        except Exception:  # it is committed, so this must not reach the user as a failure
            log.exception("Could not answer %s in guild %s", done.action.name, origin.guild)
        if done.outcome.entry and done.outcome.entry.sequels:  # only now, so that they follow the reply
            self.courier.nudge(origin.guild, game.id)

    async def look(self, origin: Origin, action: Action | None = None) -> Game:
        """Make a draft to read from. If the campaign is cached, this does not wait for the lock."""
        self._require_running()
        file, anywhere = self.guilds.peek(origin.guild), not action or action.anywhere
        if file and file.charters and len(file.loaded) == len(file.charters):
            loaded = dict(file.loaded)  # the file may be closed while Discord is asked
            campaign = loaded.get(await _campaign_id(origin, dict(file.charters), None, anywhere), NOWHERE)
        else:
            campaign = await self._locked(origin, partial(_campaign, None, anywhere))
        if action:
            admit(await judged(origin, action, campaign.charter), action, campaign.charter)
        return self._draft(campaign, origin)

    async def form(self, origin: Origin, request: Request) -> list[tuple[Box, str]] | None:
        """The boxes of the form that a button opens, each with its first text. None if the button is out of date."""
        self._require_running()
        transaction, action, request = await self._locked(origin, partial(self._receive, request))
        assert isinstance(request.call, Call)
        if action is action_of(outdated):
            return None
        arguments = action.revive(request.call.args)
        return [
            (box, await in_thread(box.prefill, transaction.game, **arguments) if box.prefill else "")
            for box in action.form
        ]

    async def close(self) -> None:
        """Let the actions under way finish and be answered, and take no more."""
        self.closing = True
        if self._under_way:
            await asyncio.wait(self._under_way, timeout=10)
        await self.courier.close()
        await self.guilds.close()

    def _require_running(self) -> None:
        if self.closing:
            raise Refusal("The bot is shutting down. Try again when it is back.")

    def _draft(self, campaign: Campaign, origin: Origin) -> Game:
        return Game(campaign, origin.caller, origin.dice or Dice(self.rng), discord.utils.utcnow())

    async def _receive(self, request: Request, file: GuildFile, origin: Origin) -> tuple[Transaction, Action, Request]:
        """Find the campaign and the action, and check that the caller may take it now."""
        call = request.call
        anywhere = isinstance(call, Call) and (call.action not in ACTIONS or ACTIONS[call.action].anywhere)
        campaign = await _campaign(request.campaign, anywhere, file, origin)
        game = self._draft(campaign, origin)
        if isinstance(call, StoredChoice):
            choice = await _stored_choice(file, game, call)
            button = f"{call.entry}:{call.position}" if choice.once else request.button
            request = replace(request, call=(call := choice.call), button=button)
        if request.pressed and not _is_current(call, request):
            request = Request(call := Call(action=action_of(outdated).name), request.campaign, pressed=True)
        action = ACTIONS[call.action]
        with _naming(game):
            admit(await judged(origin, action, campaign.charter), action, campaign.charter)
        if request.button and game.id and (spent := await journal.spent_by(file.db, game.id, request.button)):
            raise Refusal(f"That button or form has been used already, in entry #{spent}.")
        return Transaction(game, file, origin, self.courier.stuck(origin.guild, game.id)), action, request

    async def _perform(self, transaction: Transaction, action: Action, request: Request) -> _Outcome:
        assert isinstance(request.call, Call)
        complete = partial(_completed, action, request.call, request)
        call = await in_thread(complete) if request.pressed else complete()  # a button may hold a whole roster
        with _naming(transaction.game):
            report = await self._take(transaction, action, call)
        if report.recall:
            report = await recalled(transaction, report, report.recall)
        if report.briefs:
            report = await briefed(transaction, report, again=request.page is not None)
        return await in_thread(self._conclude, transaction, report, call, request)

    async def _take(self, transaction: Transaction, action: Action, call: Call) -> Report:
        """Run the action and return its report. A refusal with buttons becomes a report too, on a fresh draft."""
        before = transaction.game.finish()
        while True:
            game = transaction.game
            try:
                if action.store:
                    return cast(Report, await action.function(transaction, **call.args))
                return cast(Report, await in_thread(action.function, game, **call.args))
            except NeedsPast as need:
                kind = game.ruleset.record_class(need.query.kind)
                past = await records.past(transaction.file.db, game.id, kind, need.query)
                transaction.turn_to(before).recalled = game.recalled | {need.query: past}
            except Refusal as refusal:
                refusal.choices = refusal.choices or corrections(refusal, call)
                if not refusal.choices:
                    raise
                transaction.turn_to(before)
                transaction.steps.clear()
                return refusal_report(refusal)

    def _conclude(self, transaction: Transaction, report: Report, call: Call, request: Request) -> _Outcome:
        """Render the report, and make the journal entry if there is to be one."""
        game = transaction.game
        if game.id and report.purpose is not Purpose.OLD_ENTRY:
            report = report.but(date=game.date)
        if report.purpose is Purpose.VIEW and not ACTIONS[call.action].store:  # history and its files get no notes
            report = with_notes(game, report)
        if report.purpose is not Purpose.NEW_ENTRY or not game.id:  # outside any campaign, dice are not stored
            try:
                return self._show(game, report, call, request.page or 0)
            except TooLongToCarry:
                report = report.but(audience=user_only(game.caller.id))
        if request.page is not None:
            raise Refusal("Things have changed since this card was shown. Use its command again.")
        if report.logged:
            report = with_alerts(game, report)
        return self._record(transaction, report.but(entry=game.next_id(ENTRY)), call, request.button)

    def _show(self, game: Game, report: Report, call: Call, page: int) -> _Outcome:
        assert not game.id or not any(game.changes()), "an action that changes something must be logged"
        card = self.renderer.card(report, game.reader, game.id, page, call, game.all(Sheet))
        is_public = report.purpose is Purpose.NEW_ENTRY and report.audience == EVERYONE
        return _Outcome(None, card, card if is_public else None)

    def _record(self, transaction: Transaction, report: Report, call: Call, button: str | None) -> _Outcome:
        game = transaction.game
        card = partial(self.renderer.card, sheets=game.all(Sheet))
        if report.logged:
            role_pings.note_caller(game)
        report = role_pings.reaching(game, report, self._silence(transaction))
        public = card(report, Reader(), game.id) if report.audience == EVERYONE else None
        if then := report.then:
            aside = ACTIONS[then.action].function(game, **then.args).but(date=game.date)
            private = card(with_notes(game, aside), game.reader, game.id, call=then)
        else:
            private = public if public and not report.has_secrets else card(report, game.reader, game.id)
        sequels = [one.but(date=game.date, entry=game.next_id(ENTRY)) for one in game.ruleset.proclamations(game)]
        entry = entry_of(
            game, report, call.action, button=button if report.logged else None, undoable=transaction.undoable
        )
        return _Outcome(with_sequels(entry, sequels), private, public, aside=bool(then))

    async def _reply(self, origin: Origin, done: _Committed, responder: Responder) -> None:
        outcome = done.outcome
        if call := outcome.private.report.attaches:
            files = partial(self._locked, origin, partial(self._files, Request(call, done.transaction.game.id)))
            outcome = replace(outcome, private=replace(outcome.private, later_files=files))
        if not outcome.public or done.posted:
            await responder.privately(outcome.private, replacing=outcome.aside or not outcome.public)
        elif not await responder.publicly(outcome.public):
            if outcome.entry:
                await self.courier.post(origin.guild, done.transaction.game.id, outcome.entry.id)
            await responder.privately(outcome.private)

    async def _files(self, request: Request, file: GuildFile, origin: Origin) -> Sequence[File]:
        transaction, action, request = await self._receive(request, file, origin)
        assert isinstance(request.call, Call)
        return (await self._take(transaction, action, request.call)).files

    async def _warn(self, origin: Origin, transaction: Transaction, responder: Responder) -> None:
        async def say(title: str, *lines: str | None) -> None:
            await responder.privately(self.renderer.card(view(title, *lines, tone=Tone.WARNING), Reader()))

        game = transaction.game
        if transaction.warnings:
            await say("A permission is missing", *dict.fromkeys(transaction.warnings))
        if transaction.stuck and game.gm and (still := await self.courier.retry(origin.guild, game.id)):
            obstacle = None
            with suppress(Refusal):
                obstacle = await origin.obstacle(game.charter.channel)
            await say("Cards are not reaching the game channel", still, obstacle.text if obstacle else None)


async def _campaign_id(
    origin: Origin, charters: Mapping[int, Charter], wanted: int | str | None, anywhere: bool
) -> int:
    """Find the campaign that a call is for. Return 0 if there is none and the action needs none."""
    try:
        return await locate(origin, charters, wanted or None)
    except Refusal:
        if anywhere and not wanted:
            return 0
        raise


async def _campaign(wanted: int | str | None, anywhere: bool, file: GuildFile, origin: Origin) -> Campaign:
    campaign_id = await _campaign_id(origin, file.charters, wanted, anywhere)
    return await file.campaign(campaign_id) if campaign_id else NOWHERE


def _changes_schedule(entry: Entry | None) -> bool:
    return entry is not None and any(row.kind == Schedule.kind for row in entry.rows)


@contextmanager
def _naming(game: Game) -> Iterator[None]:
    """Add the names of mentioned users to a refusal, since it is rendered far from its campaign."""
    try:
        yield
    except Refusal as refusal:
        refusal.args = (with_names(str(refusal), game.all(Sheet)),)
        raise


async def _stored_choice(file: GuildFile, game: Game, wanted: StoredChoice) -> Choice:
    stored = await journal.read(file.db, game.id, wanted.entry)
    if not stored or wanted.position >= len(stored.report.choices):
        raise Refusal(_LAPSED)
    if not stored.report.logged and await previews.has_lapsed(file.db, game.id, wanted.entry, game.now):
        raise Refusal(_LAPSED)
    choice = stored.report.choices[wanted.position]
    if not game.reader.sees(stored.report.audience) or not game.reader.sees(choice.audience):
        raise Refusal("That button is not for you.")
    if stored.undone_by:
        raise Refusal(f"This button is stale: a GM has undone entry #{wanted.entry}.")
    return choice


def _is_current(call: Call, request: Request) -> bool:
    """Whether a button's call, and the option chosen in its menu, still fit an action of this release."""
    if not (action := ACTIONS.get(call.action)) or not action.accepts(call):
        return False
    try:
        _completed(action, call, request)
    except ValueError:
        return False
    return True


def _completed(action: Action, call: Call, request: Request) -> Call:
    """Put the user's answer into a call, and give its arguments their types."""
    args: dict[str, Any] = dict(call.args)
    if request.typed and action.form:
        for box, text in zip(action.form, request.answer or (), strict=False):
            if text or box.required:
                args[box.parameter] = text.splitlines() if action.takes_list(box.parameter) else text
    elif call.asks and request.answer is not None:
        args[call.asks] = request.answer if action.takes_list(call.asks) else request.answer[0]
    if request.pressed:
        args = action.revive(args)
    return Call(action=call.action, args={k: clean(v) if isinstance(v, str) else v for k, v in args.items()})
