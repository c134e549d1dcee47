"""Who is with the company: leaving a merc in a settlement, picking them up, and a player's own character."""

from collections.abc import Iterator

from bot.actions import petitions
from bot.actions.access import find_company, own_merc
from bot.actions.sheets import sheet_of
from bot.rules.action import Access, Box, action, call
from bot.rules.events import Weight
from bot.rules.fields import number, within
from bot.rules.game import Game
from bot.rules.names import Ref, Suggestion, as_name, pick
from bot.rules.report import Refusal, Report, Tone, report
from bot.rules.text import bold, command, dotted, user
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.roster import recruiting
from bot.rulesets.middenhjem.roster.roles import known_role
from bot.rulesets.middenhjem.troop_types import Troops
from bot.rulesets.middenhjem.whereabouts import company_of, require_free, require_settlement

MOST_HT, MOST_HP = 40, 1_000


def type_names(game: Game) -> Iterator[Suggestion]:
    return map(Suggestion, game.rules(Troops).types)


def waiting_here(game: Game, company: Company) -> list[Merc]:
    here = company.settlement
    return [merc for merc in game.serving(company.id, Merc) if here and merc.left_at == here]


def at_hand(game: Game, ref: Ref, doing: str) -> tuple[Merc, Company]:
    """Find a merc who is with their company, which must be neither in battle nor in quarters."""
    merc = own_merc(game, Merc, ref)
    company = game.get(Company, merc.company)
    require_free(game, company, doing)
    if merc.left_at is not None:
        where = game.get(Settlement, merc.left_at).name
        raise Refusal(f"{bold(merc.name)} was left at {where}, and must {command('troop rejoin')} first.")
    return merc, company


@action("troop.leave")
def leave(game: Game, merc: Ref) -> Report:
    staying, company = at_hand(game, merc, "leaving someone behind")
    place = require_settlement(game, company, "leaving someone behind")
    if staying.health.bleeding:
        raise Refusal(f"{bold(staying.name)} is bleeding. Use {command('heal triage')} first.")
    game.put(staying.but(left_at=place.id))
    return report(
        f"{staying.name} stays at {place.name}",
        f"They rest there, and still draw their pay. {command('troop rejoin')} picks them up when the company is here.",
    )


@action("troop.rejoin")
def rejoin(game: Game, merc: Ref) -> Report:
    back = own_merc(game, Merc, merc)
    company = game.get(Company, back.company)
    require_free(game, company, "rejoining")
    if back.left_at is None:
        raise Refusal(f"{bold(back.name)} is with the company already.")
    if back.left_at != company.settlement:
        raise Refusal(f"{bold(back.name)} waits at {game.get(Settlement, back.left_at).name}. Go there first.")
    game.put(back.but(left_at=None))
    return report(f"{back.name} rejoins {company.name}", tone=Tone.GOOD)


@action("troop.join", approvable=True)
def join(
    game: Game,
    role: str,
    ht: int | None = None,
    hp: int | None = None,
    name: str | None = None,
    company: int | None = None,
) -> Report:
    own, troops, player = company_of(game, company), game.rules(Troops), game.caller.id
    require_free(game, own, "joining")
    if already := next((m for m in game.serving(own.id, Merc) if m.player == player), None):
        raise Refusal(f"Your character is on the roster already, as {bold(already.name)}.")
    ht = within(troops.usual.ht if ht is None else ht, 1, MOST_HT, "HT")
    values = {"player": player, "ht": ht, "hp": within(ht if hp is None else hp, 1, MOST_HP, "HP")}
    called = sheet_of(game, player).name if name is None else as_name(name)
    role = pick(known_role(game, role) or role, troops.types, "troop type")
    if petitions.needs_approval(game):
        wish = f"put their own character on the roster, as {role} with HT {ht} and {values['hp']} HP"
        return petitions.ask(game, wish, call(join, role, ht, hp, name, own.id), own)
    merc = recruiting.enlist(game, own, role, called, values)
    game.tell("signed", own.id, f"{merc.name} takes the field as {merc.role}.", Weight.DEED, mercs=[merc.id])
    return report(
        f"{merc.name} marches with {own.name}",
        dotted(f"{user(player)}'s own character", merc.role, f"HT {merc.ht}", f"{merc.hp} HP"),
        "They draw no wage and make no Loyalty checks, but they can be wounded and killed.",
        None if called else f"{command('merc rename')} changes the name.",
        tone=Tone.GOOD,
    )


@action(
    "troop.join_typed",
    form=[
        Box("role", "What they fight as", prefill=lambda game, **_: next(iter(game.rules(Troops).types))),
        Box("ht", "Their HT", required=False),
        Box("hp", "Their full HP, if it differs from HT", required=False),
        Box("name", "Their name, if it is not on your sheet", required=False),
    ],
)
def join_typed(game: Game, role: str, company: int, ht: str = "", hp: str = "", name: str = "") -> Report:
    """Put the caller's own character on the roster, from the roster's form."""
    health = number("HT", 1, MOST_HT).read(ht) if ht else None
    return join(game, role, health, number("HP", 1, MOST_HP).read(hp) if hp else None, name or None, company)


@action("troop.food", Access.GM)
def feed(game: Game, company: str, fed: bool) -> Report:
    chosen = find_company(game, company, Company)
    game.put(chosen.but(fed=fed))
    if fed:
        return report(f"{chosen.name}: decent food", "The wounded recover as they rest.", tone=Tone.GOOD)
    return report(f"{chosen.name}: no decent food", "Nobody recovers naturally.", tone=Tone.WARNING)
