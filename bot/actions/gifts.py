"""A company gives money to another, or to one of its own players."""

from collections.abc import Iterator
from functools import partial

from bot.actions import spending
from bot.actions.access import find_company, own_company, require_captain, require_player
from bot.actions.ledger import treasury_line
from bot.actions.sheets import sheet_of
from bot.rules import fields, limits
from bot.rules.action import ANSWER, Box, action
from bot.rules.events import Weight
from bot.rules.game import Game
from bot.rules.names import Ref, as_note
from bot.rules.records import Company
from bot.rules.report import Choice, Line, Refusal, Report, Tone, offer, report, view
from bot.rules.text import bold, command, dotted, user

GIFT = "gift"
"""The kind of the event that tells of one."""

MOST_BUTTONS = 10  # for companies, and as many again for players


def read_amount(amount: int | str) -> int:
    return int(fields.number("The amount", 1, limits.MONEY).read(str(amount)))


@action("company.give", form=(Box("amount", "How much?"), Box("note", "What is it for?", required=False)))
def give(
    game: Game,
    amount: int | str,
    to: Ref | None = None,
    player: int | None = None,
    note: str = "",
    company: int | None = None,
    confirmed: bool = False,
) -> Report:
    own, total, note = own_company(game, company), read_amount(amount), as_note(note).rstrip(".")
    require_captain(game, own)
    if to is not None and player is None:
        to = find_company(game, to).id
        gift = partial(_to_a_company, game, own, game.get(Company, to), total, note)
    elif player is not None and to is None:
        gift = partial(_to_a_player, game, own, player, total, note)
    else:
        words = game.ruleset.words
        raise Refusal(
            f"Say who gets it: another {words.company} in the option company, or one of your players in user."
        )
    if confirmed:
        return gift()
    yes = offer(f"Give {game.money(total)}", give, total, to, player, note, own.id, confirmed=True)
    return spending.ask_if_short(game, own.id, gift, f"Give away {game.money(total)}?", yes) or gift()


def _can_reach(game: Game, own: Company, other: Company) -> bool:
    return game.gm or game.ruleset.are_together(game, own, other)


def _to_a_company(game: Game, own: Company, other: Company, amount: int, note: str) -> Report:
    if other.id == own.id:
        raise Refusal(f"{bold(own.name)} is the giver. {command('company switch')} chooses whom you act for.")
    if not _can_reach(game, own, other):
        raise Refusal(
            f"A gift is handed over in person, and {bold(other.name)} is elsewhere. A GM can send it anywhere."
        )
    why, money = note and f": {note}", game.money(amount)
    game.book(own.id, -amount, f"Gift to {other.name}{why}")
    game.book(other.id, amount, f"Gift from {own.name}{why}")
    news = game.ruleset.gave(game, own.id, amount, None)
    game.tell(GIFT, own.id, f"gave {money} to {other.name}{why}.", Weight.DEED)
    game.tell(GIFT, other.id, f"was given {money} by {own.name}{why}.")
    return report(
        f"A gift of {money} to {other.name}",
        note,
        *(f"{one.name}: {treasury_line(game, one.id)}" for one in (own, other)),
        *news,
        tone=Tone.GOOD,
    )


def hand_to(game: Game, own: Company, player: int, amount: int, note: str) -> list[Line]:
    """Take money from a treasury for one of its players, and return what the game has to say of it."""
    require_player(own, player)
    game.book(own.id, -amount, f"To {user(player)}{note and f': {note}'}")
    return list(game.ruleset.gave(game, own.id, amount, player))


def _to_a_player(game: Game, own: Company, player: int, amount: int, note: str) -> Report:
    news, money = hand_to(game, own, player, amount, note), game.money(amount)
    game.tell(GIFT, own.id, f"gave {money} to {user(player)}{note and f': {note}'}.")
    return report(
        f"{own.name}: {money} to a player",
        dotted(f"For {user(player)}", note),
        *news,
        treasury_line(game, own.id),
    )


def _takers(game: Game, own: Company) -> Iterator[Choice]:
    """A button for each who could be given money now. A label cannot hold a mention, so players go by number."""
    near = [other for other in game.companies() if other.id != own.id and _can_reach(game, own, other)]
    for other in near[:MOST_BUTTONS]:
        yield offer(f"To {other.name}…", give, ANSWER, other.id, company=own.id).repeatable()
    for number, player in enumerate(own.players[:MOST_BUTTONS], 1):
        label = dotted(f"To player {number}", sheet_of(game, player).name)
        yield offer(f"{label}…", give, ANSWER, player=player, company=own.id).repeatable()


@action("company.gifts")
def choose_taker(game: Game, company: int) -> Report:
    own = own_company(game, company)
    require_captain(game, own)
    return view(
        f"{own.name}: give money",
        treasury_line(game, own.id),
        f"You can give to another {game.ruleset.words.company} in the same place, or to one of your own players.",
        *(f"Player {number} is {user(player)}." for number, player in enumerate(own.players[:MOST_BUTTONS], 1)),
        choices=_takers(game, own),
    )
