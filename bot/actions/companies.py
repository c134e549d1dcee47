"""Founding a company, and who plays it."""

from itertools import chain, islice, takewhile

from bot.actions import company_notes, inbox, petitions, sheets
from bot.actions.access import find_company, find_settlement, own_company, require_captain, require_player
from bot.actions.company_menu import more_button
from bot.actions.ledger import treasury_line
from bot.actions.mercs import hiring_menu
from bot.actions.stories import telling
from bot.rules import limits
from bot.rules.action import ANSWER, action, call
from bot.rules.events import Weight
from bot.rules.game import Game
from bot.rules.matters import Matter, Urgency
from bot.rules.names import Ref, as_name, match, told_apart
from bot.rules.records import Company, LedgerKind, Seat, Settlement, Sheet
from bot.rules.report import (
    CHOICE_ROWS,
    MENU,
    Choice,
    Option,
    Refusal,
    Report,
    Tone,
    confirm,
    distinct,
    offer,
    part,
    report,
    user_only,
    view,
)
from bot.rules.text import FORGOTTEN, bold, command, counted, dotted, listed, user

CROWDED = 10  # buttons and menus; with more, a company's card leaves to the inbox all that does not press


def free_name(game: Game, typed: str, keeper: int | None = None) -> str:
    name = as_name(typed)
    if taken := match(name, (company.name for company in game.companies() if company.id != keeper)):
        raise Refusal(f"There is already a {game.ruleset.words.company} called {bold(taken)}. Choose another name.")
    return name


def has_played(game: Game, player: int) -> bool:
    return player in game.all(Seat) or any(player in company.players for company in game.all(Company).values())


def establish(game: Game, name: str, home: Settlement, purse: int) -> Company:
    """Add a company, with the caller as its captain."""
    if len(game.companies()) >= limits.COMPANIES:
        raise Refusal(f"A campaign holds at most {limits.COMPANIES} {game.ruleset.words.companies}.")
    founder = game.caller.id
    company = game.new(
        Company,
        name=free_name(game, name),
        captain=founder,
        players=(founder,),
        settlement=home.id,
        founded=game.minute,
    )
    game.put(Seat(id=founder, current=company.id))
    game.book(company.id, purse, "Starting purse", kind=LedgerKind.CAPITAL)
    game.tell("founded", company.id, f"founded at {home.name}.", Weight.DEED)
    return game.get(Company, company.id)


@action("company.found", approvable=True)
def found(game: Game, name: str, settlement: str | None = None) -> Report:
    if own_way := game.ruleset.founding(game, name, settlement):
        return own_way
    home = game.settlements()[0] if settlement is None else find_settlement(game, settlement)
    if petitions.needs_approval(game) and has_played(game, game.caller.id):
        another = f"{game.ruleset.words.found} another {game.ruleset.words.company}, {bold(as_name(name))}"
        return petitions.ask(game, another, call(found, name, settlement), None)
    company = establish(game, name, home, game.ruleset.purse(game))
    news = game.ruleset.founded(game, company)
    return report(
        f"{company.name}: ready for work",
        dotted(
            f"{game.ruleset.words.led} by {user(company.captain)}",
            game.ruleset.whereabouts(game, game.get(Company, company.id)),
        ),
        treasury_line(game, company.id),
        *news,
        f"Fill in your sheet, then {command('hire')} someone. {command('inbox')} always says what waits on you.",
        tone=Tone.GOOD,
        choices=[hiring_menu(game, company), sheets.form_button()],
    )


@action("company.found_where")
def found_where(game: Game, name: str) -> Report:
    """Found a company from the opening card's button. If there are several settlements, this asks which."""
    places = game.settlements()
    if len(places) == 1 or game.ruleset.travels_as_one:
        return found(game, name)
    if own_way := game.ruleset.founding(game, name, None):
        return own_way
    options = (
        Option(label=label, value=label, description=game.ruleset.describe(game, place))
        for label, place in told_apart(places)
    )
    return view(
        f"Where does {free_name(game, name)} start?",
        f"{command('company found')} can name any of the {len(places):,}." if len(places) > MENU else None,
        choices=[offer(f"Choose a {game.ruleset.words.settlement}", found, name, ANSWER).menu(islice(options, MENU))],
    )


def _in_order(answers: list[list[Choice]], own: list[Choice | None]) -> list[Choice]:
    """Order a company card's buttons so that its own are on the first page. The least urgent matters' give way."""
    always = sorted(distinct(own), key=lambda choice: bool(choice.options))

    def with_first(count: int) -> list[Choice]:
        return distinct(chain(*answers[:count], always))

    fitting = (count for count in range(len(answers), 1, -1) if inbox.rows_of(with_first(count)) <= CHOICE_ROWS)
    return distinct(chain(with_first(next(fitting, 1)), *answers))


def _answered_here(game: Game, matters: list[Matter], own: list[Choice | None]) -> list[Matter]:
    """The matters whose detail and buttons are on the company's card."""
    theirs = (choice for matter in matters if inbox.can_answer(game, matter) for choice in matter.buttons)
    if len(distinct(chain(theirs, own))) <= CROWDED:
        return matters
    return [matter for matter in matters if matter.urgency <= Urgency.PRESSING or matter.in_standing]


@action("company.show")
def show(game: Game, company: Ref | None = None) -> Report:
    own = own_company(game, company)
    others = [user(player) for player in own.players if player != own.captain]
    words = game.ruleset.words
    body, choices = game.ruleset.standing(game, own)
    parts = report("", *body).parts
    loose = list(takewhile(lambda one: not one.heading, parts))  # below a heading, they would seem to belong to it
    matters = [matter for matter in inbox.matters_of(game, [own]) if game.reader.sees(matter.audience)]
    always = [*choices, company_notes.button(own), more_button(own)]
    answered = _answered_here(game, matters, always)
    waiting = (
        inbox.in_full(game, matter, named=False) if matter in answered else inbox.in_short(game, matter)
        for matter in matters
        if matter.urgency is not Urgency.OPEN and not matter.in_standing
    )
    answers = [list(inbox.buttons(game, m, named=False)) for m in answered if inbox.can_answer(game, m)]
    if left := [matter for matter in matters if matter not in answered]:
        always.insert(0, inbox.inbox_button().advised(not answers and left[0].urgency is Urgency.DUE))
    itself = call(show, own.id)
    return view(
        own.name,
        f"{words.led} by {user(own.captain)}" + (f", with {listed(others)}" if others else ""),
        game.ruleset.whereabouts(game, own),
        dotted(
            treasury_line(game, own.id),
            counted(len(game.serving(own.id)), words.merc, words.mercs),
        ),
        *loose,
        part(*waiting, heading="Waiting"),
        *parts[len(loose) :],
        choices=[choice for choice in _in_order(answers, always) if choice.call != itself],
    )


def show_button(company: Company) -> Choice:
    return offer(f"{company.name}: what next?", show, company.id)


@action("company.invite")
def invite(game: Game, player: int) -> Report:
    own = own_company(game)
    game.ruleset.check_joining(game, player, invited=True)
    return _take_in(game, own, player)


@action("company.join", approvable=True)
def join(game: Game, company: Ref) -> Report:
    wanted = find_company(game, company)
    game.ruleset.check_joining(game, game.caller.id, invited=False)
    if game.caller.approved or game.gm:
        return _take_in(game, wanted, game.caller.id)
    return petitions.ask(game, f"join {bold(wanted.name)}", call(join, wanted.id), wanted, for_gms=False)


def _take_in(game: Game, company: Company, player: int) -> Report:
    if not game.gm and (stats := sheets.unvetted(game, company, player)):
        wanted = f"take {user(player)}, whose sheet has {listed(stats)}, into {bold(company.name)}"
        return petitions.ask(game, wanted, call(admit, company.id, player), company)
    return _add_player(game, company, player)


@action("company.admit", approvable=True)
def admit(game: Game, company: int, player: int) -> Report:
    """Add a newcomer who brings a sheet of their own, once a GM has allowed it."""
    if not game.caller.approved:
        raise Refusal(f"Use {command('company invite')}, or {command('company join')}.")
    return _add_player(game, find_company(game, company), player)


def _add_player(game: Game, company: Company, player: int) -> Report:
    if player in company.players:
        raise Refusal(f"{user(player)} already plays {bold(company.name)}.")
    # Being taken in must not change which company the player's commands act on.
    if player not in game.all(Seat):
        game.put(Seat(id=player, current=next((c.id for c in game.companies() if player in c.players), company.id)))
    game.put(company.but(players=(*company.players, player)))
    return report(
        f"A new player for {company.name}",
        f"{user(player)} can now command {bold(company.name)}. With several, {command('company switch')} chooses.",
        tone=Tone.GOOD,
    )


@action("company.remove")
def remove(game: Game, player: int) -> Report:
    company = own_company(game)
    if player != game.caller.id:
        require_captain(game, company)
    require_player(company, player)
    if player == company.captain:
        captain = game.ruleset.words.captain
        raise Refusal(f"The {captain} cannot leave. Name another with {command('company captain')} first.")
    game.put(company.but(players=tuple(other for other in company.players if other != player)))
    game.ruleset.parted(game, company, player)
    return report(f"A player leaves {company.name}", f"{user(player)} no longer commands {bold(company.name)}.")


@action("company.captain")
def name_captain(game: Game, player: int) -> Report:
    company = own_company(game)
    require_captain(game, company)
    if not game.gm:
        require_player(company, player)
    others = (other for other in company.players if other not in (player, FORGOTTEN))
    game.put(company.but(captain=player, players=(player, *others)))
    sheet = game.all(Sheet).get(company.id)
    if sheet and sheet.company and player != company.captain and not game.ruleset.sheet_is_the_company:
        game.drop(sheet)  # a GM's rival had its own, and its new captain leads by theirs
    words = game.ruleset.words
    return report(f"A new {words.captain} for {company.name}", f"{words.led} by {user(player)} from now on.")


@action("company.switch")
def switch(game: Game, company: str) -> Report:
    chosen = own_company(game, company)
    game.put(Seat(id=game.caller.id, current=chosen.id))
    return report(
        f"You now act for {chosen.name}",
        choices=[show_button(chosen)],
        audience=user_only(game.caller.id),
    )


@action("company.rename")
def rename(game: Game, name: str) -> Report:
    company = own_company(game)
    renamed = game.put(company.but(name=free_name(game, name, company.id)))
    return report(f"{company.name} becomes {renamed.name}")


@action("company.disband")
def disband(game: Game, company: int | None = None, confirmed: bool = False) -> Report:
    own = own_company(game, company)
    require_captain(game, own)
    game.ruleset.check_parting(game, own, "disbanding")
    mercs = game.serving(own.id)
    words = game.ruleset.words
    losses = f"{counted(len(mercs), words.merc, words.mercs)} and {game.money(own.treasury)}"
    if not confirmed:
        return confirm(
            f"Disband {own.name}?",
            f"{losses} leave the game. Only a GM's {command('gm undo')} brings them back.",
            yes=offer("Disband", disband, own.id, confirmed=True),
        )
    news = game.ruleset.disbanded(game, own)
    for merc in game.serving(own.id):
        game.put(merc.but(status="dismissed", arrears=0))
    game.book(own.id, -game.get(Company, own.id).treasury, "Disbanded", kind=LedgerKind.CAPITAL)
    game.put(game.get(Company, own.id).but(disbanded=True))
    petitions.withdraw(game, own)
    telling.drop_all(game, own.id)
    game.tell("disbanded", own.id, "disbanded.", Weight.DEED, mercs=(merc.id for merc in mercs))
    return report(f"{own.name}: disbanded", f"{losses} leave the game.", *news, tone=Tone.WARNING)


def found_button(game: Game) -> Choice:
    words = game.ruleset.words
    return offer(f"{words.found.capitalize()} a {words.company}", found_where, ANSWER).primary().repeatable()
