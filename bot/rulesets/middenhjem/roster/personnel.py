"""/troop: looking after those on the roster."""

from collections.abc import Iterator

from bot.actions import petitions
from bot.actions.access import find_company, own_merc
from bot.actions.ledger import treasury_line
from bot.actions.sheets import sheet_of
from bot.rules.action import Access, action, call
from bot.rules.events import Weight
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.names import Ref, Suggestion, as_name, pick
from bot.rules.report import Refusal, Report, Tone, report
from bot.rules.text import bold, command, dotted, signed, user
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.loyalty import LoyaltyRules
from bot.rulesets.middenhjem.money import coins, nearest
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.rolls import attempt
from bot.rulesets.middenhjem.roster import recruiting
from bot.rulesets.middenhjem.roster.pay import cost_of, with_raise_felt
from bot.rulesets.middenhjem.roster.roles import known_role
from bot.rulesets.middenhjem.troop_types import Troops, helpers, upkeep_discount
from bot.rulesets.middenhjem.whereabouts import company_of, require_free, require_settlement

MOST_RAISE = 1_000
MOST_HT, MOST_HP = 40, 1_000


def grade_names(game: Game) -> Iterator[Suggestion]:
    return (Suggestion(name, f"upkeep ×{float(g.cost):g}") for name, g in game.rules(Troops).equipment.items())


def type_names(game: Game) -> Iterator[Suggestion]:
    return map(Suggestion, game.rules(Troops).types)


def waiting_here(game: Game, company: Company) -> list[Merc]:
    here = company.settlement
    return [merc for merc in game.serving(company.id, Merc) if here and merc.left_at == here]


def _at_hand(game: Game, ref: Ref, doing: str) -> tuple[Merc, Company]:
    merc = own_merc(game, Merc, ref)
    company = game.get(Company, merc.company)
    require_free(game, company, doing)
    if merc.left_at is not None:
        where = game.get(Settlement, merc.left_at).name
        raise Refusal(f"{bold(merc.name)} was left at {where}, and must {command('troop rejoin')} first.")
    return merc, company


def _cost_line(game: Game, merc: Merc) -> str | None:
    return f"Now {bold(coins(cost_of(game, merc)))} an uke" if merc.on_pay else None


@action("troop.equip")
def equip(game: Game, merc: Ref, grade: str) -> Report:
    soldier, company = _at_hand(game, merc, "equipping")
    troops = game.rules(Troops)
    new = pick(grade, troops.equipment, "grade of equipment")
    if not soldier.fights:
        raise Refusal(f"{bold(soldier.name)} does not fight, and has no equipment to improve.")
    if new == soldier.equipment:
        raise Refusal(f"{bold(soldier.name)} has {new} equipment already.")
    if not any(hireling.equips_anywhere for _, hireling in helpers(game, company.id)):
        require_settlement(game, company, "equipping without an armorer")
    cost = nearest(troops.equipping_ukes * troops.upkeep(soldier.role, new, upkeep_discount(game, company.id)))
    game.book(company.id, -cost, f"{new} equipment for {soldier.name}")
    return report(
        f"{soldier.name} gets {new} equipment",
        f"Paid {bold(coins(cost))}, which is {troops.equipping_ukes} ukes of its upkeep",
        _cost_line(game, game.put(soldier.but(equipment=new))),
        treasury_line(game, company.id),
        tone=Tone.GOOD,
    )


@action("troop.train")
def train(game: Game, merc: Ref) -> Report:
    pupil, company = _at_hand(game, merc, "training")
    troops, uke = game.rules(Troops), game.minute // calendar_of(game).uke
    trainers = [(one, hireling.trains_up_to) for one, hireling in helpers(game, company.id) if hireling.trains_up_to]
    if not trainers:
        raise Refusal(f"That takes a trainer who is with the company and awake. {command('hire')} finds one.")
    if not (free := [(one, best) for one, best in trainers if one.trained_in != uke]):
        raise Refusal("A trainer gives one course an uke, and it has been given. The next uke brings another.")
    trainer, ceiling = max(free, key=lambda pair: pair[0].skill or 0)
    if pupil.training is None or not pupil.able:
        raise Refusal(f"{bold(pupil.name)} cannot be trained: only troops who are awake can.")
    grades = list(troops.training)
    if grades.index(pupil.training) >= grades.index(ceiling):
        raise Refusal(f"{bold(pupil.name)} has {pupil.training} training, and a trainer teaches up to {ceiling}.")
    result = attempt(game, (trainer.role, trainer.skill or 0), label=trainer.name)
    game.put(trainer.but(trained_in=uke))
    if not result.passed:
        return report(f"{pupil.name} learns nothing this uke", result.roll, tone=Tone.BAD)
    pupil = game.put(pupil.but(training=troops.better_training(pupil.training)))
    return report(
        f"{pupil.name} has {pupil.training} training now", result.roll, _cost_line(game, pupil), tone=Tone.GOOD
    )


@action("troop.raise")
def give_raise(game: Game, merc: Ref, percent: int) -> Report:
    """Raises add up, and a negative one takes some back."""
    hired = own_merc(game, Merc, merc)
    if not hired.on_pay:
        raise Refusal(f"{bold(hired.name)} draws no pay to raise.")
    if not within(percent, -hired.raise_percent, MOST_RAISE - hired.raise_percent, "The raise"):
        raise Refusal("A raise of 0% changes nothing.")
    raised = hired.but(raise_percent=hired.raise_percent + percent)
    gain = raised.raise_percent // game.rules(LoyaltyRules).raise_per_point - raised.raise_loyalty
    raised = game.put(with_raise_felt(game, raised) if gain < 0 else raised)
    return report(
        f"{hired.name} gets a {'raise' if percent > 0 else 'cut'} of {abs(percent)}%",
        dotted(_cost_line(game, raised), f"{raised.raise_percent}% over list cost"),
        f"Loyalty {signed(gain)}" + (", from the first payday that pays it" if gain > 0 else "") if gain else None,
        tone=Tone.GOOD if percent > 0 else Tone.WARNING,
    )


@action("troop.leave")
def leave(game: Game, merc: Ref) -> Report:
    staying, company = _at_hand(game, merc, "leaving someone behind")
    place = require_settlement(game, company, "leaving someone behind")
    if staying.health.bleeding:
        raise Refusal(f"{bold(staying.name)} is bleeding. Use {command('heal triage')} first.")
    game.put(staying.but(left_at=place.id))
    return report(
        f"{staying.name} stays at {place.name}",
        f"Resting, and still on pay. {command('troop rejoin')} brings them back when the company is here.",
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
        "No wage and no Loyalty, but real wounds." + ("" if called else f" {command('merc rename')} changes the name."),
        tone=Tone.GOOD,
    )


@action("troop.food", Access.GM)
def feed(game: Game, company: str, fed: bool) -> Report:
    chosen = find_company(game, company, Company)
    game.put(chosen.but(fed=fed))
    if fed:
        return report(f"{chosen.name}: decent food", "The wounded recover as they rest.", tone=Tone.GOOD)
    return report(f"{chosen.name}: no decent food", "Nobody recovers naturally.", tone=Tone.WARNING)
