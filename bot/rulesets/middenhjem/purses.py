"""The players' own money, and the limit on what a company may give away."""

from collections.abc import Iterator
from functools import partial

from bot.actions import spending
from bot.actions.access import require_captain, require_player
from bot.actions.gifts import GIFT, hand_to, read_amount
from bot.actions.ledger import treasury_line
from bot.rules import limits
from bot.rules.action import ANSWER, Box, action
from bot.rules.game import Game
from bot.rules.names import as_note
from bot.rules.records import LedgerKind, LedgerLine
from bot.rules.report import Choice, Refusal, Report, offer, part, report
from bot.rules.ruleset import Section
from bot.rules.text import FORGOTTEN, bold, counted, user
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.company import Company, Purse
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.whereabouts import company_of, require_no_battle


def purse_of(game: Game, player: int) -> int:
    purse = game.all(Purse).get(player)
    return purse.coins if purse else 0


def _change_purse(game: Game, player: int, amount: int) -> str:
    """Put money in a purse or take it out, and return a line on what it then holds."""
    held = purse_of(game, player)
    if held + amount < 0:
        raise Refusal(f"That takes {coins(-amount)}, and your purse holds {coins(held)}.")
    if held + amount > limits.MONEY:
        raise Refusal(f"A purse holds at most {coins(limits.MONEY)}.")
    game.put(Purse(id=player, coins=held + amount))
    return f"The purse of {user(player)} holds {bold(coins(held + amount))}."


def _change_earnings(game: Game, company_id: int, amount: int) -> None:
    company = game.get(Company, company_id)
    game.put(company.but(earnings=max(0, company.earnings + amount)))


def note_earnings(game: Game, line: LedgerLine) -> None:
    if line.kind is LedgerKind.INCOME:
        _change_earnings(game, line.company, line.amount)


def _require_may_give(game: Game, company: Company, amount: int) -> None:
    require_no_battle(game, company, "giving")
    if settings_of(game).fair_play and not game.gm and amount > company.earnings:
        raise Refusal(
            "In this campaign a company can give away only what it has earned. "
            f"For {bold(company.name)} that leaves {coins(company.earnings)}."
        )


def gave(game: Game, company_id: int, amount: int, player: int | None) -> list[str]:
    """Refuse a gift in battle or beyond the limit of `fair_play`. One to a player goes into their purse."""
    _require_may_give(game, game.get(Company, company_id), amount)
    _change_earnings(game, company_id, -amount)
    return [] if player is None else [_change_purse(game, player, amount)]


def share_button(company: Company) -> Choice:
    return offer("Share out…", share_out, ANSWER, company.id).repeatable()


def _buttons(game: Game, company: Company) -> Iterator[Choice]:
    if game.gm or game.caller.id == company.captain:
        yield share_button(company)
    if game.plays(company) and purse_of(game, game.caller.id):
        yield offer("Pay in…", pay_in, ANSWER, company.id).repeatable()
        yield offer("Spend from my purse…", spend, ANSWER, company.id).repeatable()


def in_the_ledger(game: Game, company: Company) -> Section:
    held = (f"{user(player)} {coins(purse)}" for player in company.players if (purse := purse_of(game, player)))
    return Section([part(*held, heading="The players' purses")], _buttons(game, company))


@action("purse.share_out", form=(Box("amount", "How much, for all the players together?"),))
def share_out(game: Game, amount: str, company: int, confirmed: bool = False) -> Report:
    """Divide money evenly among a company's players. Odd coins stay in the treasury."""
    own = company_of(game, company)
    require_captain(game, own)
    players = [player for player in own.players if player != FORGOTTEN]
    if not players or not (each := read_amount(amount) // len(players)):
        raise Refusal(f"That is less than a coin each, among {counted(len(players), 'player')}.")
    sharing, total = partial(_share_out, game, own, players, each), coins(each * len(players))
    if confirmed:
        return sharing()
    yes = offer(f"Share out {total}", share_out, str(each * len(players)), own.id, confirmed=True)
    return spending.ask_if_short(game, own.id, sharing, f"Share out {total}?", yes) or sharing()


def _share_out(game: Game, own: Company, players: list[int], each: int) -> Report:
    _require_may_give(game, own, total := each * len(players))
    lines = [line for player in players for line in hand_to(game, own, player, each, "a share")]
    game.tell(GIFT, own.id, f"shared out {coins(total)}: {coins(each)} to each player.")
    return report(f"{own.name}: {coins(each)} to each player", *lines, treasury_line(game, own.id))


@action("purse.pay_in", form=(Box("amount", "How much of your purse?"),))
def pay_in(game: Game, amount: str, company: int) -> Report:
    own, total, player = company_of(game, company), read_amount(amount), game.caller.id
    require_player(own, player)
    left = _change_purse(game, player, -total)
    game.book(own.id, total, f"From {user(player)}", kind=LedgerKind.CAPITAL)
    _change_earnings(game, own.id, total)  # it was earned before it was shared out
    game.tell(GIFT, own.id, f"{user(player)} paid in {coins(total)}.")
    return report(f"{own.name}: {coins(total)} paid in", left, treasury_line(game, own.id))


@action("purse.spend", form=(Box("amount", "How much of your purse?"), Box("note", "On what?", required=False)))
def spend(game: Game, amount: str, company: int, note: str = "") -> Report:
    own, total, player, note = company_of(game, company), read_amount(amount), game.caller.id, as_note(note).rstrip(".")
    left = _change_purse(game, player, -total)
    game.tell(GIFT, own.id, f"{user(player)} spent {coins(total)} of their own{note and f': {note}'}.")
    return report(f"{coins(total)} out of a purse", note, left)
