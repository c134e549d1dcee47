"""Which side a caller may command, and which one they mean."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.actions.access import own_company
from bot.rules.action import Call
from bot.rules.game import Game
from bot.rules.names import Suggestion, find, match, told_apart
from bot.rules.report import Refusal
from bot.rules.text import bold, command, fold_name, listed, quoted, user
from bot.rulesets.middenhjem.battle.field.line import names, true_name
from bot.rulesets.middenhjem.battle.steps.sides import (
    battle_numbered,
    company_at,
    require_open,
    sealers,
    under_way,
    with_captives,
)
from bot.rulesets.middenhjem.records.battle import SIDES, Battle, Orders, Post, Side
from bot.rulesets.middenhjem.records.company import Company


class Named(NamedTuple):
    """A side, as an option names it."""

    id: int
    name: str
    side: Side


def unmistakable(sides: Sequence[Named]) -> list[Named]:
    """Add "(force)" or "(company)" to the names that a force and a company share."""
    forces, companies = ({fold_name(s.name) for s in sides if bool(s.side.force) == wanted} for wanted in (True, False))
    return [
        one._replace(name=f"{one.name} ({'force' if one.side.force else 'company'})")
        if fold_name(one.name) in forces and fold_name(one.name) in companies
        else one
        for one in sides
    ]


def side_called(typed: str, sides: Sequence[Named], what: str, advice: str = "") -> Named:
    """Find a side by its typed name, among sides that have been through `unmistakable`."""
    known = [one.name for one in sides]
    namesakes = [name for kind in ("force", "company") if (name := match(f"{typed} ({kind})", known))]
    if namesakes and not match(typed, known):
        either = listed(map(bold, namesakes), "or")
        raise Refusal(f"A force and a company are both called {quoted(typed)}. Say which: {either}.")
    return find(typed, sides, what, advice)


def commands(game: Game, side: Side) -> bool:
    return any(game.commands(game.get(Company, one)) for one in side.companies) if side.company else game.gm


def _own_commands(game: Game) -> list[Named]:
    """The sides in battle that the caller commands. Each has its battle's id, since a force may be in two."""
    held = ((battle.id, side) for battle in under_way(game) for side in battle.sides if commands(game, side))
    return unmistakable([Named(number, name, side) for number, side in held for name in _names_for(game, side)])


def _names_for(game: Game, side: Side) -> list[str]:
    """A force's name, or those of the companies on a side that the caller commands."""
    companies = (game.get(Company, company) for company in side.companies)
    return [company.name for company in companies if game.commands(company)] or [true_name(game, side)]


def _post_of(game: Game, held: Named) -> Post:
    return Post(held.id, game.get(Battle, held.id).sides.index(held.side))


def side_names(game: Game) -> Iterator[Suggestion]:
    for name, held in told_apart(_own_commands(game)):
        yield Suggestion(name, f"against {names(game, game.get(Battle, held.id))[1 - _post_of(game, held).side]}")


def post_named(game: Game, side: str | None, *, guess: bool = True) -> Post:
    """The side named; or else the caller's side in their company's battle, or for a GM in the only battle."""
    if side is None:
        return post_in(game, _own_battle(game), guess=guess)
    return _post_of(game, side_called(side, _own_commands(game), "side of yours in battle"))


def _own_battle(game: Game) -> int:
    current = game.current_company(Company) if game.gm else own_company(game, None, Company)
    if current and (battle := current.battle) is not None:
        return battle
    if current and not game.gm:
        raise Refusal(f"There is no battle for {bold(current.name)}. A GM begins one with {command('battle recon')}.")
    match under_way(game) or with_captives(game)[-1:]:
        case []:
            raise Refusal(f"No battle is under way. {command('battle recon')} or {command('battle start')} begins one.")
        case [only]:
            return only.id
    raise Refusal("Several battles are under way. Name one of their sides in the option side.")


def post_in(game: Game, battle_id: int, *, guess: bool = True) -> Post:
    """The side of this battle that the caller commands.

    For a GM it is the force, if there is one. Someone who commands both companies gets their current one; if neither is
    current, the first with `guess`, and else a refusal.
    """
    battle, current = battle_numbered(game, battle_id), game.current_company()
    own = [side for side in SIDES if commands(game, battle.sides[side])]
    if not own:
        raise Refusal("You command neither side in this battle.")
    forces = [side for side in own if battle.sides[side].force]
    likeliest = forces or [side for side in own if current and current.id in battle.sides[side].companies] or own
    if len(likeliest) > 1 and not guess:
        raise Refusal("You can command either company. Say whose orders these are in the option side.")
    return Post(battle.id, likeliest[0])


def at_post(game: Game, post: Post, *, captain: bool = False) -> Battle:
    """Return the battle, or refuse a caller who does not command that side.

    With `captain`, they must be able to seal its orders too.
    """
    battle = battle_numbered(game, post.battle)
    side = battle.sides[post.side]
    if not side.company and not game.gm:
        raise Refusal("Only a GM commands that side.")
    if side.company:
        own_company(game, company_at(game, side))
    if captain:
        require_command(game, side)
        require_sealer(game, side)
    return battle


def require_command(game: Game, side: Side) -> None:
    """Refuse an ally's player what only the company in command may do."""
    if not commands(game, side.contingent()):
        leader = bold(true_name(game, side.contingent()))
        raise Refusal(f"The orders of this side come from {leader}. An ally sets its own Risk, and tries deeds.")


def require_sealer(game: Game, side: Side) -> None:
    if side.commanding and not may_seal(game, side):
        company = game.get(Company, side.commanding)
        leader, *deputies = map(user, sealers(company))
        who = [f"the captain of {bold(company.name)} ({leader})", *(f"the deputy ({one})" for one in deputies), "a GM"]
        raise Refusal(f"Only {listed(who, 'or')} can do that.")


def may_seal(game: Game, side: Side) -> bool:
    return game.gm or bool(side.commanding and game.caller.id in sealers(game.get(Company, side.commanding)))


def drafting(game: Game, post: Post) -> tuple[Battle, Orders]:
    battle = at_post(game, post)
    require_command(game, battle.sides[post.side])
    require_open(game, battle, post.side)
    return battle, battle.sides[post.side].draft


def ranking(game: Game, post: Post) -> tuple[Battle, Side]:
    """The battle, and the contingent whose Risk the caller sets. An ally's needs no seal, so only its sealers may."""
    battle = at_post(game, post)
    require_open(game, battle, post.side)
    side = battle.sides[post.side]
    own = side.contingent(company_at(game, side))
    if own.company != side.commanding:
        require_sealer(game, own)
    return battle, own


def desk_of(post: Post) -> Call:
    """The call that opens a side's desk. It goes by name, since the desk imports the pages that lead back to it."""
    return Call(action="battle.desk", args={"post": post})
