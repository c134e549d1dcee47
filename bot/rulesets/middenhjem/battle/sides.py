"""Who commands which side, and whether a battle is at the step that they ask for."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.actions.access import own_company, require_captain
from bot.rules.game import Game
from bot.rules.names import Suggestion, find, told_apart
from bot.rules.report import Refusal, Report
from bot.rules.text import bold, command, listed
from bot.rulesets.middenhjem.battle.line import public_name, true_name
from bot.rulesets.middenhjem.records.battle import SIDES, Battle, Post, Side
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.settings import Settings


class _Command(NamedTuple):
    id: int  # the battle's, which tells apart a force that fights in two
    name: str
    side: int


def _under_way(game: Game) -> list[Battle]:
    held = {company.battle for company in game.all(Company).values()}
    return [battle for battle in game.all(Battle).values() if battle.id in held]


def commands(game: Game, side: Side) -> bool:
    return game.commands(game.get(Company, side.company)) if side.company else game.gm


def _own_commands(game: Game) -> list[_Command]:
    return [
        _Command(battle.id, true_name(game, battle.sides[side]), side)
        for battle in _under_way(game)
        for side in SIDES
        if commands(game, battle.sides[side])
    ]


def side_names(game: Game) -> Iterator[Suggestion]:
    for name, held in told_apart(_own_commands(game)):
        yield Suggestion(name, f"against {public_name(game, game.get(Battle, held.id).sides[1 - held.side])}")


def post_named(game: Game, side: str | None, *, guess: bool = True) -> Post:
    """The side named; or else the caller's side in their company's battle, or for a GM in the only battle."""
    if side is None:
        return post_in(game, _own_battle(game), guess=guess)
    held = find(side, _own_commands(game), "side of yours in battle")
    return Post(held.id, held.side)


def _own_battle(game: Game) -> int:
    current = game.current_company(Company) if game.gm else own_company(game, None, Company)
    if current and (battle := current.battle) is not None:
        return battle
    if current and not game.gm:
        raise Refusal(f"There is no battle for {bold(current.name)}. A GM begins one with {command('battle recon')}.")
    match _under_way(game):
        case []:
            raise Refusal(f"No battle is under way. {command('battle recon')} or {command('battle start')} begins one.")
        case [only]:
            return only.id
    raise Refusal("Several battles are under way. Name one of their sides in the option side.")


def post_in(game: Game, battle_id: int, *, guess: bool = True) -> Post:
    """A GM's is the force, if there is one. Whoever commands two companies gets their current one, or a `guess`."""
    battle, current = battle_numbered(game, battle_id), game.current_company()
    own = [side for side in SIDES if commands(game, battle.sides[side])]
    if not own:
        raise Refusal("You command neither side in this battle.")
    forces = [side for side in own if battle.sides[side].force]
    likeliest = forces or [side for side in own if current and battle.sides[side].company == current.id] or own
    if len(likeliest) > 1 and not guess:
        raise Refusal("You can command either company. Say whose orders these are in the option side.")
    return Post(battle.id, likeliest[0])


def battle_numbered(game: Game, battle_id: int) -> Battle:
    if battle_id not in game.all(Battle):
        raise Refusal("That battle is no longer there: a GM has undone it.")
    return game.get(Battle, battle_id)


def at_post(game: Game, post: Post, *, captain: bool = False) -> Battle:
    """The battle, if the caller commands that side of it."""
    battle = battle_numbered(game, post.battle)
    if company := battle.sides[post.side].company:
        own = own_company(game, company)
        if captain:
            require_captain(game, own)
    elif not game.gm:
        raise Refusal("Only a GM commands that side.")
    return battle


def may_seal(game: Game, side: Side) -> bool:
    return game.gm or bool(side.company and game.get(Company, side.company).captain == game.caller.id)


def require_open(game: Game, battle: Battle, side: int) -> None:
    """Refuse a change of orders when it is too early for one, or too late."""
    if battle.stage == "contact":
        raise Refusal(f"No orders yet: the kind of battle is still to be chosen. See {command('battle status')}.")
    if battle.stage != "fighting":
        raise Refusal(f"That battle is over. {battle.outcome}")
    if battle.parley is not None:
        raise Refusal(f"Both sides' orders are in, and a parley waits for its answer. See {command('battle status')}.")
    if battle.shown == side:
        raise Refusal(f"These orders stand: {bold(public_name(game, battle.sides[1 - side]))} saw them being prepared.")


def awaited(battle: Battle) -> list[int]:
    """The sides whose word the battle waits for."""
    if battle.stage == "contact" and battle.advantage:
        return [battle.advantage[0]]
    if battle.parley is not None:
        return [1 - battle.parley]
    return [side for side in SIDES if battle.stage == "fighting" and not battle.sides[side].sealed]


def waiting_line(game: Game, battle: Battle) -> str:
    names = [bold(public_name(game, battle.sides[side])) for side in awaited(battle)]
    return f"Waiting for {listed(names)}." if names else ""


def summoning(game: Game, told: Report, sides: Iterable[Side], *, gms: bool = False) -> Report:
    """With a ping for these sides' commanders, if the campaign wants it. Whoever has just acted needs none."""
    if not game.rules(Settings).battle_pings:
        return told
    sides = list(sides)
    users = [game.get(Company, side.company).captain for side in sides if side.company]
    gms = (gms or any(side.force for side in sides)) and not game.gm
    users += game.charter.gms if gms else ()
    return told.but(
        ping_users=tuple(user for user in dict.fromkeys(users) if user != game.caller.id),
        ping_roles=game.charter.gm_roles if gms else (),
    )


def calling(game: Game, told: Report, battle: Battle) -> Report:
    return summoning(game, told, (battle.sides[side] for side in awaited(battle)))
