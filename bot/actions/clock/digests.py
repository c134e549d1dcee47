"""The card of an advance or a reminder: what happened, what waits, and who is pinged."""

from collections.abc import Collection, Iterator, Sequence

from bot.actions import inbox, pings, waits
from bot.actions.timetable.schedule import Schedule, next_tick
from bot.rules.digest import Digest
from bot.rules.events import EARNED, Event, Weight
from bot.rules.game import Game
from bot.rules.matters import Matter, Urgency
from bot.rules.records import Company
from bot.rules.report import EVERYONE, Choice, Part, Report, Tone, distinct, part, report
from bot.rules.text import abridged, bold, dotted, sentence

TOLD_IN_FULL = 2  # companies; a daily digest of more gives each a line or two
BRIEF_EVENTS = 3  # of a company, on a brief digest
BRIEF_CHOICES = 2
BRIEF_LINES = 27  # with more, no blank line parts the companies, so that all are on the first page
BRIEF_NAMES = 10  # of companies with older choices


def card(
    game: Game, digest: Digest, title: str, *notes: str, dated: bool = False, first: Sequence[Choice] = ()
) -> Report:
    """Make the card for an advance or a tick. The `first` choices come before those of the matters."""
    matters, until = inbox.matters_of(game), next_tick(game)
    told = [matter for matter in matters if pings.needs_telling(game, matter, until)]
    new = set(map(waits.key_of, told))
    always = Urgency.DUE if digest.daily else Urgency.PRESSING
    shown = [m for m in matters if (m.urgency <= always or waits.key_of(m) in new) and not m.seen_to]
    brief = digest.daily and len(game.companies()) > TOLD_IN_FULL
    waits.forget_all_but(game, (matter for matter in matters if matter.urgency is not Urgency.OPEN))
    waits.note_told(game, told)
    if brief:
        parts, offered = list(_brief(game, digest, shown, new)), [matter for matter in shown if matter.for_gms]
    else:
        parts, offered = digest.parts(dated=dated, waiting=[(m.audience, inbox.in_full(game, m)) for m in shown]), shown
    several = len({matter.company for matter in offered}) > 1 or brief
    buttons = (button for matter in offered for button in inbox.buttons(game, matter, named=several))
    role, is_waiting = game.one(Schedule).ping, any(matter.audience == EVERYONE for matter in shown)
    plain = report(
        title,
        *notes,
        *parts,
        tone=Tone.BAD if digest.has(Weight.GRAVE) else Tone.WARNING if is_waiting else Tone.PLAIN,
        choices=distinct([*first, inbox.inbox_button(), *buttons]),
    ).but(lists_matters=True, ping_roles=(role,) if role and digest.has(Weight.MILESTONE) else ())
    return pings.pinging(game, plain, told)


def _brief(game: Game, digest: Digest, matters: Sequence[Matter], new: Collection[str]) -> Iterator[Part]:
    """Make the parts of a digest of many companies. One with only old choices is named, and they are not told again."""
    public = [event for event in digest.shown() if event.audience == EVERYONE]
    general = part(*(event.text for event in public if event.company is None), *digest.progress(None))
    yield general
    waiting = [matter for matter in matters if matter.audience == EVERYONE and not matter.for_gms]
    fresh = [m for m in waiting if waits.key_of(m) in new or m.urgency is Urgency.DEADLY or m.holds_tick]
    entries = []
    for company in game.companies():
        events, own = [e for e in public if e.company == company.id], [m for m in fresh if m.company == company.id]
        if lines := list(_in_brief(game, digest, company, events, own)):
            entries.append([f"{bold(company.name)} {lines[0]}", *lines[1:]])
    is_airy = len(general.lines) + sum(1 + len(entry) for entry in entries) <= BRIEF_LINES
    yield from (part("\n" * (is_airy or not at) + first, *rest) for at, (first, *rest) in enumerate(entries))
    behind = {matter.company for matter in waiting} - {matter.company for matter in fresh}
    if names := [company.name for company in game.companies() if company.id in behind]:
        yield part(f"\nOlder choices still wait for {abridged(names, BRIEF_NAMES)}.")
    for matter in matters:
        if matter.for_gms:
            yield part(inbox.line(game, matter), audience=matter.audience)
    yield from (whole.but(folded=True) for whole in digest.parts(dated=False))


def _in_brief(
    game: Game, digest: Digest, company: Company, events: list[Event], matters: list[Matter]
) -> Iterator[str]:
    """Sum a company up by its weightiest events, or else by where it stands. Then say what it has to decide.

    Of events that weigh the same, the first and the latest are told. A fee is told even on a day of deaths.
    """
    by_weight = ([event for event in events if event.weight is weight] for weight in Weight)
    weightiest = [event for equals in by_weight for event in (*equals[:1], *equals[:0:-1])][:BRIEF_EVENTS]
    told = " ".join(sentence(event.text) for event in events if event in weightiest or event.kind == EARNED)
    if news := told or dotted(*digest.progress(company.id)):
        yield news
    pressing = [matter for matter in matters if matter.urgency <= Urgency.PRESSING]
    yield from (f"↳ {inbox.teaser(game, matter)}" for matter in pressing or matters[:BRIEF_CHOICES])
