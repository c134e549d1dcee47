"""The buttons of a company's card, its roster and a merc's card, and the small cards that they open."""

from collections.abc import Iterator

from bot.actions import maps, mercs, sheets
from bot.rules.action import ANSWER, action
from bot.rules.game import Game
from bot.rules.report import MENU, Choice, Option, Report, offer, part, view
from bot.rules.text import bold, dotted, user
from bot.rulesets.middenhjem import allying, light, loyalty
from bot.rulesets.middenhjem.battle import officers
from bot.rulesets.middenhjem.battle.actions import history
from bot.rulesets.middenhjem.health import infirmary
from bot.rulesets.middenhjem.health.wounds import is_patient
from bot.rulesets.middenhjem.jobs import boards, contracts
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.rolls import sheet_in
from bot.rulesets.middenhjem.roster import improvements, personnel, quarters, recruiting
from bot.rulesets.middenhjem.saga import cards as saga_cards
from bot.rulesets.middenhjem.travel import baggage, marching
from bot.rulesets.middenhjem.travel.pace import Travel, own_pace
from bot.rulesets.middenhjem.veterans import wages
from bot.rulesets.middenhjem.whereabouts import company_of, contract_of, is_marching
from bot.rulesets.middenhjem.world import honours, lord_cards


def _is_free(company: Company) -> bool:
    return company.battle is None and not company.quarters


def of_company(game: Game, company: Company) -> Iterator[Choice | None]:
    """The buttons of the company's card, besides those of its matters."""
    if _is_free(company):
        if is_marching(game, company):
            yield offer("Halt", marching.halt, company=company.id)
            yield offer("Marching orders…", marching.change_orders, marching.Changes(), company.id).repeatable()
            yield marching.stop_menu(game, company)
        elif not baggage.hindrance(game, company):
            yield marching.march_menu(game, company)
    yield mercs.roster_button(company.id) if game.serving(company.id) else _joining_button(game, company)
    if any(map(is_patient, game.serving(company.id, Merc))):
        yield offer("Infirmary", infirmary.infirmary, company.id)
    yield offer("Map", maps.show).repeatable()
    yield saga_cards.button(game)
    if not contract_of(game, company.id) and company.settlement is not None and _is_free(company):
        yield offer("Job board", boards.board, company.id).repeatable()
    yield offer("Affairs…", affairs, company.id).repeatable()


def _affairs(game: Game, company: Company) -> Iterator[tuple[Choice | None, str]]:
    """Yield the buttons that a captain needs only now and then, each with what it is for."""
    yield offer("Baggage", baggage.show, company.id).repeatable(), "wagons, beasts and their loads"
    yield lord_cards.button(game, company), "your standing, advances and wergild"
    yield allying.button(game, company), "march, fight and work with another company"
    yield offer("While you are away…", absence, company.id).repeatable(), "a lieutenant, a deputy or quarters"
    yield from ((button, "") for button in honours.buttons(game, company))
    if (contract := contract_of(game, company.id)) and company.battle is None and not contract.reported:
        yield offer("Abandon the job…", contracts.abandon, company.id), ""
    if game.gm and sheet_in(game, company, company.captain).company:
        yield offer("Its sheet", sheets.show, company.id).repeatable(), ""


@action("middenhjem.affairs")
def affairs(game: Game, company: int) -> Report:
    own = company_of(game, company)
    offered = [(button, use) for button, use in _affairs(game, own) if button]
    return view(
        f"{own.name}: affairs",
        *(f"{bold(button.label.removesuffix('…'))}: {use}." for button, use in offered if use),
        choices=[button for button, _ in offered],
    )


def behind_more() -> Iterator[Choice]:
    yield offer("Your job and offers", boards.show).repeatable()
    yield offer("Past battles", history.latest).repeatable()
    yield offer("Light", light.show).repeatable()


def _joining_button(game: Game, company: Company) -> Choice | None:
    """The button for a player whose own character is not on the roster."""
    listed = any(merc.player == game.caller.id for merc in game.serving(company.id, Merc))
    button = offer("Add your own character…", personnel.join_typed, ANSWER, company.id).repeatable()
    return button if _is_free(company) and game.plays(company) and not listed else None


def of_roster(game: Game, company: Company) -> Iterator[Choice | None]:
    if company.settlement is not None and _is_free(company) and recruiting.searches_left(game, company):
        yield offer("Hire…", recruiting.choose_role, company.id).repeatable()
    yield _joining_button(game, company)
    yield from _merc_menu(game, company, 0)


def _merc_menu(game: Game, company: Company, start: int) -> Iterator[Choice]:
    """The menu that opens a merc's card, and a button to those for whom it has no room."""
    serving = game.serving(company.id, Merc)
    options = [Option(label=m.name, value=f"#{m.id}", description=m.role) for m in serving[start : start + MENU]]
    if len(serving) > start + MENU:
        yield offer("More mercs…", more_mercs, company.id, start + MENU).repeatable()
    if options:
        yield offer("Equip, train, pay or dismiss…", mercs.show, ANSWER).menu(options).repeatable()


@action("middenhjem.more_mercs")
def more_mercs(game: Game, company: int, start: int) -> Report:
    own = company_of(game, company)
    return view(
        f"{own.name}: choose a merc",
        f"The menu begins with number {start + 1:,} of the roster.",
        choices=[mercs.roster_button(own.id), *_merc_menu(game, own, start)],
    )


def of_merc(game: Game, merc: Merc) -> Iterator[Choice]:
    """The buttons of a merc's card. Each is chosen by a quick check, and none is rehearsed."""
    company = game.get(Company, merc.company)
    at_hand = merc.present and _is_free(company)
    if at_hand and merc.fights and improvements.can_equip_here(game, company):
        yield offer("Equip…", improvements.choose_equipment, merc.id).repeatable()
    if at_hand and merc.fights and merc.able and improvements.trainers(game, company):
        yield offer("Train…", improvements.train, merc.id).repeatable()
    if wages.is_underpaid(merc):
        yield wages.button(game, merc)
    if merc.on_pay:
        yield offer("Raise…", improvements.choose_raise, merc.id).repeatable()
    if at_hand and (merc.mounted or own_pace(game, merc) in game.rules(Travel).mounted):
        yield offer("Dismount" if merc.mounted else "Mount up", marching.mount, merc.id)
    if at_hand and company.settlement is not None and not merc.health.bleeding:
        yield offer("Leave here", personnel.leave, merc.id)
    if merc.left_at and merc.left_at == company.settlement and _is_free(company):
        yield offer("Rejoin", personnel.rejoin, merc.id)
    if merc.able and merc.loyalty is not None:
        yield offer("Check Loyalty", loyalty.order, merc.id)


def _deputy_menu(game: Game, company: Company) -> Choice | None:
    """Offer each player but the present deputy. A menu cannot hold a mention, so players go by their number."""

    def option(number: int, player: int) -> Option:
        label = dotted(f"Player {number}", sheets.sheet_of(game, player).name)
        return Option(label="No deputy" if player == company.captain else label, value=str(player))

    serving = company.deputy if company.deputy in company.players else company.captain
    options = [option(number, player) for number, player in enumerate(company.players, 1) if player != serving]
    return offer("Name a deputy…", officers.name_deputy, ANSWER, company.id).menu(options[:MENU]) if options else None


@action("middenhjem.absence")
def absence(game: Game, company: int) -> Report:
    """Show the three ways to keep a company going without its captain: a lieutenant, a deputy and quarters."""
    own = company_of(game, company)
    duties = [duty for duty in officers.DUTIES if duty != own.lieutenant]
    players = dotted(*(f"Player {number} {user(player)}" for number, player in enumerate(own.players[:MENU], 1)))
    deciding = game.gm or game.caller.id == own.captain
    choices = [
        *(offer(f"Lieutenant: {duty}", officers.set_duty, duty, own.id) for duty in duties),
        offer("Go into quarters", quarters.enter, own.id) if own.settlement and _is_free(own) else None,
        offer("Leave quarters…", quarters.leave, own.id) if own.quarters else None,
        _deputy_menu(game, own),
    ]
    return view(
        f"{own.name}: while you are away",
        None if deciding else f"The captain, {user(own.captain)}, decides these.",
        part(
            *(f"{bold(duty)}{' (now)' * (duty == own.lieutenant)}: {text}" for duty, text in officers.DUTIES.items()),
            heading="The lieutenant",
        ),
        part(
            "A company with no job can rest in a settlement, for a half-uke at least. It pays no wages and no rent.",
            heading="Quarters",
        ),
        part(
            "Another player of the company can give orders in battle, as the captain does.",
            players if len(own.players) > 1 else "The company has no other player yet.",
            heading="A deputy",
        ),
        choices=choices if deciding else (),
    )
