"""The card of an advance or a reminder: what happened, what waits, and who is pinged."""

from collections.abc import Iterator, Sequence

from bot.actions import inbox, pings, waits
from bot.actions.timetable.schedule import Schedule, next_tick
from bot.rules.digest import HEADINGS, Digest
from bot.rules.events import Event, Weight
from bot.rules.game import Game
from bot.rules.matters import Matter, Urgency
from bot.rules.records import Company
from bot.rules.report import EVERYONE, Choice, Part, Report, Tone, distinct, part, report
from bot.rules.text import bold, sentence

TOLD_IN_FULL = 2  # companies; a daily digest of more gives each a line or two
BRIEF_EVENTS = 3  # of a company, on a brief digest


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
        parts, offered = list(_brief(game, digest, shown)), [matter for matter in shown if matter.for_gms]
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


def _brief(game: Game, digest: Digest, matters: Sequence[Matter]) -> Iterator[Part]:
    public = [event for event in digest.shown() if event.audience == EVERYONE]
    general = [event for event in public if event.company is None]
    is_calendar = all(event.weight is Weight.MILESTONE for event in general)
    heading = HEADINGS[Weight.MILESTONE if is_calendar and general else Weight.NEWS]
    yield part(*(event.text for event in general), digest.routine(None), heading=heading)
    waiting = [matter for matter in matters if matter.audience == EVERYONE and not matter.for_gms]
    companies = (
        _in_brief(game, digest, c, [e for e in public if e.company == c.id], [m for m in waiting if m.company == c.id])
        for c in game.companies()
    )
    yield part(*companies, heading=game.ruleset.words.companies.capitalize())
    for matter in matters:
        if matter.for_gms:
            yield part(inbox.line(game, matter), audience=matter.audience)
    yield from (whole.but(folded=True) for whole in digest.parts(dated=False))


def _in_brief(game: Game, digest: Digest, company: Company, events: list[Event], matters: list[Matter]) -> str:
    """Sum a company up by its weightiest and latest events, or else by where it stands.

    Then all that presses, or else the next choice.
    """
    latest_first = events[::-1]
    weightiest = sorted(latest_first, key=lambda event: list(Weight).index(event.weight))[:BRIEF_EVENTS]
    news = " ".join(sentence(event.text) for event in events if event in weightiest) or digest.routine(company.id)
    pressing = [matter for matter in matters if matter.urgency <= Urgency.PRESSING]
    due = [matter for matter in matters if matter.urgency is Urgency.DUE][:1]
    to_decide = " ".join(inbox.line(game, matter, named=False) for matter in pressing or due)
    return "\n".join(
        filter(
            None, (f"{bold(company.name)} {news}".strip() if news or to_decide else "", to_decide and f"↳ {to_decide}")
        )
    )
