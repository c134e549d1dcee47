"""Reports to cards: one page, for one reader, within Discord's limits."""

import io
import logging
import textwrap
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

import discord

from bot.rules.action import Call
from bot.rules.pictures import Picture
from bot.rules.records import Sheet
from bot.rules.report import CHOICE_ROWS, ROW_WIDTH, Choice, File, Line, Part, Reader, Report, Tone, view
from bot.rules.text import FORGOTTEN, NO_BREAK, bold, command, dotted, plain
from bot.ui import addresses
from bot.ui.addresses import ENTRY_ACTION
from bot.ui.drawing import drawn
from bot.ui.markup import escape, fit, markdown, unmarked, width, with_names

log = logging.getLogger(__name__)

PAGE_WIDTH = 3800
PAGE_LINES = 30
PAGES_AHEAD = 20  # that are laid out to count them; any more are estimated
MOST_PINGS = 80  # what fits in a message's content

_COLOURS = {Tone.PLAIN: 0x5B7C99, Tone.GOOD: 0x3BA55D, Tone.WARNING: 0xE3A008, Tone.BAD: 0xD83C3E}
_STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "primary": discord.ButtonStyle.primary,
    "danger": discord.ButtonStyle.danger,
}

Control = discord.ui.Button[Any] | discord.ui.Select[Any]


class TooLongToCarry(Exception):
    """A call does not fit in a custom id, so the card must be stored."""


@dataclass(frozen=True)
class Card:
    report: Report
    embed: discord.Embed
    rows: Sequence[Sequence[Control]] = ()
    picture: Picture | None = None
    later_files: Callable[[], Awaitable[Sequence[File]]] | None = None  # made once the card is sent

    async def pictures(self) -> Sequence[File]:
        """Draw the card's pictures. A failure gives none, since the card is whole without them."""
        try:
            return [await drawn(self.picture)] if self.picture else ()
        except Exception:
            log.exception("Cannot draw the pictures of a card")
            return ()

    def showing(self, pictures: Sequence[File]) -> discord.Embed:
        """Return the card's embed, with the first of these attachments shown inside it."""
        return self.embed.copy().set_image(url=f"attachment://{pictures[0].name}") if pictures else self.embed

    def message(self) -> dict[str, Any]:
        """Return the arguments with which discord.py sends the card."""
        return {"embed": self.embed, "view": self._view()} if self.rows else {"embed": self.embed}

    def _view(self) -> discord.ui.View:
        components = discord.ui.View(timeout=None)
        for row, controls in enumerate(self.rows):
            for control in controls:
                control.row = row
                components.add_item(control)
        components.stop()  # so that the library keeps nothing: presses are routed by their ids
        return components

    def public(self) -> dict[str, Any]:
        """Arguments for a message to the channel. It pings only whom the report names."""
        users = [user for user in self.report.ping_users if user != FORGOTTEN][:MOST_PINGS]
        roles = self.report.ping_roles
        mentions = " ".join([*(f"<@&{role}>" for role in roles), *(f"<@{user}>" for user in users)])
        allowed = discord.AllowedMentions(
            everyone=False, users=list(map(discord.Object, users)), roles=list(map(discord.Object, roles))
        )
        return {"content": mentions or None, "allowed_mentions": allowed, **self.message()}


def uploads(files: Iterable[File]) -> list[discord.File]:
    return [discord.File(io.BytesIO(file.content), file.name, description=file.description or None) for file in files]


class _Page(NamedTuple):
    text: str
    lines_left: int  # of the report's, for later pages


class Renderer:
    def __init__(self) -> None:
        self.command_ids: Mapping[str, int] = {}
        self.on_every_card: Choice | None = None  # of a campaign; the demo passes time so

    def card(
        self,
        report: Report,
        reader: Reader,
        campaign: int = 0,
        page: int = 0,
        call: Call | None = None,
        sheets: Mapping[int, Sheet] | None = None,
    ) -> Card:
        """Render a page of a report for a reader. `call` makes its other pages, and `sheets` name whom it mentions."""
        shown = [part for part in report.parts if reader.sees(part.audience) and not part.folded]
        choices = [(i, choice) for i, choice in enumerate(report.choices) if reader.sees(choice.audience)]
        texts, layouts = list(islice(self._pages(shown, sheets or {}), page + 1 + PAGES_AHEAD)), _layouts(choices)
        pages = max(len(texts), len(layouts))
        page = min(page, pages - 1)
        count = str(pages)
        if left := texts[-1].lines_left:
            lines = sum(len(part.lines) for part in shown)
            count = f"about {max(pages + 1, len(texts) * lines // max(1, lines - left)):,}"
        embed = discord.Embed(
            title=fit(escape(plain(report.title)), 256),
            description=texts[min(page, len(texts) - 1)].text,
            colour=_COLOURS[report.tone],
        )
        number = report.entry and report.logged and f"#{report.entry}"
        embed.set_footer(text=dotted(report.date, number, pages > 1 and f"page {page + 1} of {count}") or None)

        def address(position: int, choice: Choice) -> str:
            if report.entry:
                return addresses.stored(campaign, report.entry, position)
            return addresses.carried(campaign, position, choice)

        layout = layouts[min(page, len(layouts) - 1)]
        offered = ([(i, c) for i, c in row if page == pages - 1 or not c.after_last_page] for row in layout)
        rows = [[_control(choice, address(i, choice)) for i, choice in row] for row in offered if row]
        if call is None and report.entry:
            call = Call(action=ENTRY_ACTION, args={"entry": report.entry})
        turns = [("◀ Back", page - 1), ("Next ▶", page + 1)] if call else []
        last_row = [
            _button(label, addresses.paging(campaign, to, call)) for label, to in turns if call and 0 <= to < pages
        ]
        if report.entry and (len(shown) < len(report.parts) or len(choices) < len(report.choices)):
            details = Call(action=ENTRY_ACTION, args={"entry": report.entry, "details": True})
            last_row.append(_button("Details", addresses.paging(campaign, 0, details)))
        if campaign and (extra := self.on_every_card):
            last_row.append(_control(extra, addresses.carried(campaign, len(report.choices), extra)))
        if rows and isinstance(rows[-1][0], discord.ui.Button) and len(rows[-1]) + len(last_row) <= ROW_WIDTH:
            last_row = rows.pop() + last_row
        picture = next((one for one in report.pictures if reader.sees(one.audience)), None) if page == 0 else None
        return Card(report, embed, [*rows, last_row] if last_row else rows, picture)

    def stand_in(self, report: Report, campaign: int = 0) -> Card:
        """Make the card that replaces one that Discord rejects. It holds nothing that anyone typed."""
        why = "Discord would not take it, perhaps for a word that this server blocks."
        if not report.entry or not report.logged:
            return self.card(view("A card cannot be shown", why, tone=Tone.WARNING), Reader())
        opening = Choice(label="Open it", call=Call(action=ENTRY_ACTION, args={"entry": report.entry}), once=False)
        notice = view(
            f"The card of entry #{report.entry} cannot be shown",
            f"{why} It has happened all the same, and {command('log')} has it.",
            tone=Tone.WARNING,
            choices=[opening if campaign else None],
        )
        return self.card(notice.but(ping_users=report.ping_users, ping_roles=report.ping_roles), Reader(), campaign)

    def _pages(self, parts: Sequence[Part], sheets: Mapping[int, Sheet]) -> Iterator[_Page]:
        blocks: list[str] = []
        used = height = 0
        left = sum(len(part.lines) for part in parts)
        for part in parts:
            heading = [markdown(bold(part.heading), {})] if part.heading else []
            opening = ([""] if heading and blocks else []) + heading
            for line in part.lines:
                for text in self._texts(line, sheets):
                    block = "\n".join([*opening, text])
                    if blocks and (used + width(block) >= PAGE_WIDTH or height >= PAGE_LINES):
                        yield _Page(_joined(blocks), left)
                        block, blocks, used, height = "\n".join([*heading, text]), [], 0, 0
                    blocks.append(block)
                    used, height, opening = used + width(block) + 1, height + block.count("\n") + 1, []
                left -= 1
        yield _Page(_joined(blocks), 0)

    def _texts(self, line: Line, sheets: Mapping[int, Sheet]) -> Iterator[str]:
        # A narrow screen must not part a modifier from its name.
        written = line if isinstance(line, str) else line.written(NO_BREAK)
        text = markdown(with_names(written, sheets), self.command_ids)
        if len(text) <= PAGE_WIDTH // 3:
            yield text
        else:  # a third, since a character may be two units wide and a heading goes above
            for paragraph in text.splitlines():
                yield from textwrap.wrap(paragraph, PAGE_WIDTH // 3, break_on_hyphens=False)


def _joined(blocks: Iterable[str]) -> str:
    # Some clients drop a line that is quite empty.
    return "\n".join(blocks).strip().replace("\n\n", "\n\N{ZERO WIDTH SPACE}\n")


def _layouts(choices: Iterable[tuple[int, Choice]]) -> list[list[list[tuple[int, Choice]]]]:
    """Arrange choices in rows, and rows in pages. A menu takes a row to itself."""
    rows: list[list[tuple[int, Choice]]] = []
    for position, choice in choices:
        if not rows or choice.starts_row or choice.options or rows[-1][0][1].options or len(rows[-1]) == ROW_WIDTH:
            rows.append([])
        rows[-1].append((position, choice))
    return [rows[start : start + CHOICE_ROWS] for start in range(0, len(rows), CHOICE_ROWS)] or [[]]


def _checked(custom_id: str) -> str:
    if width(custom_id) > addresses.LONGEST:
        raise TooLongToCarry(custom_id)
    return custom_id


def _button(label: str, custom_id: str, style: str = "plain") -> Control:
    return discord.ui.Button(label=fit(unmarked(label), 80), custom_id=_checked(custom_id), style=_STYLES[style])


def _control(choice: Choice, custom_id: str) -> Control:
    if not choice.options:
        return _button(choice.label, addresses.ASK + custom_id if choice.call.asks else custom_id, choice.style)
    return discord.ui.Select(
        placeholder=fit(unmarked(choice.label), 150),
        custom_id=_checked(custom_id),
        max_values=len(choice.options) if choice.many else 1,
        options=[
            discord.SelectOption(
                label=fit(unmarked(option.label), 100),
                value=option.value,
                description=fit(unmarked(option.description), 100) or None,
            )
            for option in choice.options
        ],
    )
