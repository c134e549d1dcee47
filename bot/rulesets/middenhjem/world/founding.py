"""Founding a company in a living world: a background, a band, and a fresh start for the ruined."""

from collections.abc import Iterator

from bot.actions import companies, inbox
from bot.actions.access import find_settlement, require_captain
from bot.actions.ledger import treasury_line
from bot.actions.sheets import sheet_of
from bot.rules.action import ANSWER, action
from bot.rules.events import Weight
from bot.rules.game import Game
from bot.rules.matters import Matter, Urgency
from bot.rules.names import Ref, pick
from bot.rules.records import Sheet
from bot.rules.report import Choice, Option, Refusal, Report, Tone, offer, part, report, view
from bot.rules.text import bold, command, counted, dotted, listed, user
from bot.rulesets.middenhjem.calendar import UKE, calendar_of
from bot.rulesets.middenhjem.jobs import contracts
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.purses import purse_of
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.records.world import Founder
from bot.rulesets.middenhjem.roster import pay, recruiting
from bot.rulesets.middenhjem.roster.matters import TACTICS, has_tactics
from bot.rulesets.middenhjem.roster.recruiting import Recruiting
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.travel import routes
from bot.rulesets.middenhjem.travel.baggage import Baggage
from bot.rulesets.middenhjem.troop_types import Troops
from bot.rulesets.middenhjem.whereabouts import company_of, does, held_by, require_settlement
from bot.rulesets.middenhjem.world.tables import World, stats_of


def _require_founder(game: Game) -> None:
    """Refuse to found a company from a background, if that is turned off or the caller may not have another."""
    if not settings_of(game).backgrounds:
        raise Refusal(f"Founders no longer choose a background. Use {command('company found')} again.")
    check_founding(game)


def check_founding(game: Game) -> None:
    """With `fair_play`, refuse a player who has a company, or has lately left one. A GM may found any number."""
    if game.gm or not settings_of(game).fair_play:
        return
    if own := next((company for company in game.companies() if game.plays(company)), None):
        raise Refusal(f"This campaign allows one company a player, and yours is {bold(own.name)}.")
    founder, calendar = game.all(Founder).get(game.caller.id), calendar_of(game)
    if founder and founder.parted is not None:
        again = founder.parted + game.rules(World).founding.wait_ukes * calendar.uke
        if game.minute < again:
            raise Refusal(
                f"You have parted from a company, and can found another on {calendar.day(again)}. "
                f"Until then, {command('company join')} asks to join one."
            )


def _backgrounds(game: Game, choice: Choice) -> Choice:
    rows = game.rules(World).backgrounds.items()
    return choice.menu(Option(label=name, value=name, description=stats_of(row)) for name, row in rows)


def ask_background(game: Game, name: str, settlement: str | None) -> Report:
    _require_founder(game)
    name, home = companies.free_name(game, name), None if settlement is None else find_settlement(game, settlement).id
    return view(
        f"Who leads {name}?",
        "The background becomes this company's own sheet, and yours stays as it is."
        if _founds_a_rival(game)
        else "Your background becomes your sheet.",
        *(part(row.text, stats_of(row), heading=title) for title, row in game.rules(World).backgrounds.items()),
        choices=[_backgrounds(game, offer("Choose a background", found, name, ANSWER, home))],
    )


def _founds_a_rival(game: Game) -> bool:
    """Whether the caller is a GM whose own sheet is in use, so that a new company needs one of its own."""
    return game.gm and (bool(sheet_of(game, game.caller.id).stats) or any(map(game.plays, game.companies())))


def _take(game: Game, sheet: Sheet, background: str) -> str:
    """Write a background's stats on a sheet, and return its name."""
    rows = game.rules(World).backgrounds
    name = pick(background, rows, "background")
    game.put(sheet.but(stats=dict(rows[name].stats)))
    return name


def band_payroll(game: Game) -> int:
    troops = game.rules(Troops)
    usual = troops.usual
    return sum(troops.troop_cost(role, usual.training, usual.equipment, 0) for role in game.rules(World).founding.band)


def _purse(game: Game, payroll: int = 0) -> int:
    """The starting money: a purse and an uke of the band's wages, less the pay up to the first payday."""
    band = band_payroll(game)
    return game.rules(Recruiting).purse + band - pay.signing_pay(game, max(band, payroll))


def _muster(game: Game, company: Company) -> list[str]:
    """Enlist mercs until the company has a founder's band, and return a line on each."""
    rules = game.rules(World).founding
    roles = rules.band[: max(0, len(rules.band) - len(game.serving(company.id)))]
    band = [recruiting.enlist(game, company, role, None, {"ht": rules.ht}) for role in roles]
    game.tell(
        "signed",
        company.id,
        f"{listed(merc.name for merc in band)} join the banner.",
        Weight.DEED,
        mercs=(merc.id for merc in band),
    )
    return [f"{bold(merc.name)} {dotted(merc.role, merc.nature, f'Loyalty {merc.loyalty}')}" for merc in band]


@action("world.found")
def found(game: Game, name: str, background: str, at: Ref | None = None) -> Report:
    _require_founder(game)
    sizes, founder = game.rules(Recruiting).sizes, game.caller.id
    places = game.settlements(Settlement)
    home = (
        find_settlement(game, at, Settlement)
        if at
        else max(places, key=lambda p: (len(routes.neighbours(game, p)), sizes[p.size]))
    )
    rival = _founds_a_rival(game)
    company = game.get(Company, companies.establish(game, name, home, _purse(game)).id)
    background = _take(game, Sheet(id=company.id, company=company.id) if rival else sheet_of(game, founder), background)
    game.put(Founder(id=founder, company=company.id))
    band = _muster(game, company)
    return report(
        f"{company.name}: ready for work",
        f"Led by {user(founder)}, {background.lower()}, at {bold(home.name)} ({home.size}).",
        dotted(treasury_line(game, company.id), f"payroll {coins(band_payroll(game))} an uke"),
        part(*band, heading="The band"),
        "\nYour inbox has the jobs that are going, and from now on whatever waits on you.",
        tone=Tone.GOOD,
        choices=[inbox.inbox_button()],
    )


def check_joining(game: Game, player: int, *, invited: bool) -> None:
    """With `fair_play`, refuse an invitation, and a player who has a company.

    A company rolls the best skill among its players, so an invitation would borrow someone's sheet unasked.
    """
    if game.gm or not settings_of(game).fair_play:
        return
    if invited:
        raise Refusal(f"In this campaign a player asks with {command('company join')}, and the captain lets them in.")
    if own := next((company for company in game.companies() if player in company.players), None):
        raise Refusal(f"This campaign allows one company a player, and {user(player)} plays {bold(own.name)}.")


def parted(game: Game, company: Company, player: int) -> None:
    founder = game.all(Founder).get(player)
    if founder and founder.company == company.id:
        game.put(founder.but(parted=game.minute))


@action("world.background")
def choose_background(game: Game, background: str) -> Report:
    """Give a background to a captain whose company was founded without one."""
    led = (company for company in game.companies(Company) if company.captain == game.caller.id)
    if not settings_of(game).backgrounds or all(has_tactics(game, company) for company in led):
        raise Refusal(
            f"A background is for the captain of a company in which nobody has {TACTICS}. "
            f"{command('sheet set')} changes a sheet."
        )
    name = _take(game, sheet_of(game, game.caller.id), background)
    return report(f"A background: {name}", user(game.caller.id), stats_of(game.rules(World).backgrounds[name]))


def is_ruined(game: Game, company: Company) -> bool:
    few = len(game.serving(company.id)) < game.rules(World).founding.ruined_under
    means = company.treasury + sum(purse_of(game, player) for player in company.players)
    return settings_of(game).backgrounds and few and means < band_payroll(game)


def _next_start(game: Game, company: Company) -> int:
    wait = game.rules(World).founding.restart_ukes * calendar_of(game).uke
    return 0 if company.restarted is None else company.restarted + wait


def matters(game: Game, company: Company) -> Iterator[Matter]:
    if not has_tactics(game, company):
        yield Matter(
            key="background",
            company=company.id,
            urgency=Urgency.DUE,
            text=f"the captain has no {TACTICS}, and would lose nearly every battle.",
            choices=[_backgrounds(game, offer("Choose a background", choose_background, ANSWER).repeatable())],
            deciders=[company.captain],
        )
    if not is_ruined(game, company):
        return
    again, free = _next_start(game, company), company.settlement is not None and not held_by(game, company.id)
    when = (
        f"on {game.calendar.day(again)}" if game.minute < again else "now" if free else "in a settlement, with no job"
    )
    restart = offer("Start again", start_again, company.id) if when == "now" else None
    leave = offer("Abandon the job…", contracts.abandon, company.id) if held_by(game, company.id) else None
    yield Matter(
        key=f"ruined:{again}:{when == 'now'}",
        company=company.id,
        urgency=Urgency.DUE if when == "now" else Urgency.OPEN,
        text=f"ruined. It can start again {when}, with a new band and purse, and no renown or gear.",
        choices=[choice for choice in (restart, leave) if choice],
        advice=restart,
        deciders=[company.captain],
    )


def _strip(game: Game, company: Company) -> None:
    """Take away baggage, mounts and good gear. Otherwise a captain could spend the purse on gear and get another."""
    troops = game.rules(Troops)
    usual = troops.usual.equipment
    if train := game.all(Baggage).get(company.id):
        game.drop(train)
    for merc in game.serving(company.id, Merc):
        finer = merc.equipment and troops.equipment[merc.equipment].ts > troops.equipment[usual].ts
        game.put(merc.but(mounted=False, equipment=usual if finer else merc.equipment))


@action("world.start_again")
def start_again(game: Game, company: int) -> Report:
    own = company_of(game, company)
    require_captain(game, own)
    require_settlement(game, own, "starting again")
    if not is_ruined(game, own) or held_by(game, own.id):
        raise Refusal(f"Only a ruined company with no job can start again. {command('inbox')} says when one is.")
    if game.minute < _next_start(game, own):
        ukes = counted(game.rules(World).founding.restart_ukes, UKE)
        raise Refusal(f"A company starts again once in {ukes}: next on {game.calendar.day(_next_start(game, own))}.")
    game.put(own.but(earnings=0, renown=0, rank_bought=0, restarted=game.minute))
    _strip(game, own)
    game.tell("founded", own.id, "ruined, and begun again.", Weight.DEED)
    band = _muster(game, own)
    game.book(own.id, max(0, _purse(game, pay.wages(game, own.id)) - own.treasury), "A fresh start")
    return report(
        f"{does(own, 'start')} again",
        "The creditors take its baggage, mounts and good gear. The banner is patched, and its renown forgotten.",
        treasury_line(game, own.id),
        part(*band, heading="New to the band"),
        tone=Tone.GOOD,
        choices=[inbox.inbox_button()],
    )
