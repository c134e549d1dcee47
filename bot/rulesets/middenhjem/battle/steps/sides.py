"""Who commands which side, and whom a battle waits for."""

from bot.rules.game import Game
from bot.rules.report import Refusal
from bot.rules.shares import split
from bot.rules.text import bold, command, listed
from bot.rulesets.middenhjem.battle.field.line import names
from bot.rulesets.middenhjem.battle.field.tempers import Commanders, Temper
from bot.rulesets.middenhjem.records.battle import BY_GM, SIDES, Battle, Force, Side
from bot.rulesets.middenhjem.records.company import Company


def battle_numbered(game: Game, battle_id: int) -> Battle:
    found = game.all(Battle).get(battle_id) or game.past(Battle, battle_id).get(battle_id)
    if not found:
        raise Refusal("That battle is no longer there: a GM has undone it.")
    return found


def under_way(game: Game) -> list[Battle]:
    """The battles that a company is in, as a fighter or as a captive."""
    held = {company.battle for company in game.all(Company).values() if company.battle is not None}
    return [game.get(Battle, number) for number in sorted(held)]


def with_captives(game: Game) -> list[Battle]:
    """The battles whose captives wait for a GM's decision. If the captives are a force's, no company is held."""
    return [battle for battle in game.all(Battle).values() if battle.stage == "captives"]


def held_captive(game: Game, battle: Battle) -> list[int]:
    """The companies whose fate as captives is still to be decided."""
    beaten = battle.sides[battle.beaten].companies if battle.stage == "captives" and battle.beaten is not None else ()
    return [company for company in beaten if game.get(Company, company).battle == battle.id]


def winnings(game: Game, side: Side, amount: int) -> dict[int, int]:
    """Split money among a side's companies by the TS that each brought. One that has since disbanded gets none."""
    return split(amount, {one: ts for one, ts in side.weights.items() if not game.get(Company, one).disbanded})


def company_at(game: Game, side: Side) -> int | None:
    """The caller's company on a side: their current one, or else one that they play, or else the one in command."""
    current = game.current_company()
    if current and current.id in side.companies:
        return current.id
    return next((one for one in side.companies if game.plays(game.get(Company, one))), side.commanding)


def engaged(game: Game, force: Force) -> bool:
    """Whether a stored force is fighting now."""
    fighting = (side.force for battle in under_way(game) if battle.stage != "captives" for side in battle.sides)
    return bool(force.id) and any(other and other.id == force.id for other in fighting)


def sealers(company: Company) -> list[int]:
    """The players who may seal the company's orders: its captain and its deputy."""
    deputies = [player for player in company.players if player == company.deputy != company.captain]
    return [company.captain, *deputies]


def temper_of(game: Game, side: Side) -> Temper | None:
    """The temper by which a side gives its own orders, or None if a person gives them."""
    rules = game.rules(Commanders)
    if side.force and side.force.temper != BY_GM:
        return rules.temper(side.force.temper)
    if side.handed_over or (side.commanding and game.get(Company, side.commanding).lieutenant != "off"):
        return rules.tempers[rules.lieutenant]
    return None


def hand_over(game: Game, battle: Battle, side: int) -> Battle:
    return game.put(battle.with_side(side, handed_over=True))


def require_open(game: Game, battle: Battle, side: int) -> None:
    """Refuse a change of orders when it is too early for one, or too late."""
    if battle.stage == "contact":
        raise Refusal(f"No orders yet: the kind of battle is still to be chosen. See {command('battle status')}.")
    require_unfinished(battle, side)
    if battle.parley is not None:
        raise Refusal(f"Both sides' orders are in, and a parley waits for its answer. See {command('battle status')}.")
    if battle.shown == side:
        raise Refusal(f"These orders stand: {bold(names(game, battle)[1 - side])} saw them being prepared.")


def require_unfinished(battle: Battle, side: int | None = None) -> None:
    if battle.stage == "captives" and battle.beaten == side:
        raise Refusal(f"Captives give no orders. {battle.outcome} A GM decides their fate.")
    if battle.stage in ("captives", "over"):
        raise Refusal(f"That battle is over. {battle.outcome}")


def awaited(battle: Battle) -> list[int]:
    """The sides whose choice, answer or orders the battle needs next."""
    if battle.stage == "contact" and battle.advantage:
        return [battle.advantage[0]]
    if battle.parley is not None:
        return [1 - battle.parley]
    return [side for side in SIDES if battle.stage == "fighting" and not battle.sides[side].sealed]


def people_awaited(game: Game, battle: Battle) -> list[int]:
    """The awaited sides that a person commands. The others answer as soon as the people have."""
    return [side for side in awaited(battle) if not temper_of(game, battle.sides[side])]


def in_command(game: Game, battle: Battle, side: int) -> str:
    """The public name of whoever gives a side's orders: a force, or one of its companies."""
    company = battle.sides[side].commanding
    return game.get(Company, company).name if company else names(game, battle)[side]


def waiting_line(game: Game, battle: Battle) -> str:
    called = [bold(in_command(game, battle, side)) for side in people_awaited(game, battle)]
    return f"Waiting for {listed(called)}." if called else ""
