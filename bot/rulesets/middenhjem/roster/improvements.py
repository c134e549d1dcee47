"""What a company can spend on one merc: equipment, training and a raise. Each states its cost first."""

from collections.abc import Iterator
from functools import partial

from bot.actions import spending
from bot.actions.access import own_merc
from bot.actions.ledger import treasury_line
from bot.rules.action import ANSWER, action
from bot.rules.events import Weight
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.names import Ref, Suggestion, pick
from bot.rules.report import MENU, Option, Refusal, Report, Tone, offer, report, view
from bot.rules.text import bold, command, dotted, signed
from bot.rules.text import percent as as_percent
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.loyalty import LoyaltyRules
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.rolls import attempt, chance_of_attempt
from bot.rulesets.middenhjem.roster import gear
from bot.rulesets.middenhjem.roster.pay import cost_of, with_raise_felt
from bot.rulesets.middenhjem.roster.personnel import at_hand
from bot.rulesets.middenhjem.troop_types import Troops, helpers, strength_text, troop_strength
from bot.rulesets.middenhjem.whereabouts import place_of, require_settlement

MOST_RAISE = 1_000
RAISES_OFFERED = (1, 2, 3, 5)  # in points of Loyalty


def grade_names(game: Game) -> Iterator[Suggestion]:
    return (Suggestion(name, f"upkeep ×{float(g.cost):g}") for name, g in game.rules(Troops).equipment.items())


def _cost_line(game: Game, merc: Merc) -> str | None:
    return f"Now {bold(coins(cost_of(game, merc)))} an uke" if merc.on_pay else None


def _strength_change(game: Game, before: Merc, after: Merc) -> str:
    troops = game.rules(Troops)
    return f"from {strength_text(troops, before)} to {bold(strength_text(troops, after))}"


def can_equip_here(game: Game, company: Company) -> bool:
    return company.settlement is not None or gear.has_armorer(game, company)


def _to_equip(game: Game, merc: Ref) -> tuple[Merc, Company]:
    soldier, company = at_hand(game, merc, "equipping")
    if not soldier.fights:
        raise Refusal(f"{bold(soldier.name)} does not fight, and has no equipment to improve.")
    if not can_equip_here(game, company):
        require_settlement(game, company, "equipping without an armorer")
    return soldier, company


@action("troop.choose_equipment")
def choose_equipment(game: Game, merc: int) -> Report:
    """List each grade of equipment for a merc, and offer those that the treasury can pay for."""
    (soldier, company), troops = _to_equip(game, merc), game.rules(Troops)

    def terms(grade: str) -> str:
        after = soldier.but(equipment=grade)
        price = "what they have" if grade == soldier.equipment else f"{coins(gear.price(game, soldier, grade))} now"
        elsewhere = grade != soldier.equipment and gear.where_sold(game, company, grade)
        upkeep = after.on_pay and f"{coins(cost_of(game, after))} an uke"
        return dotted(strength_text(troops, after), price, upkeep, elsewhere)

    options = [
        Option(label=grade, value=grade, description=terms(grade))
        for grade in troops.equipment
        if grade != soldier.equipment
        and gear.price(game, soldier, grade) <= company.treasury
        and not gear.where_sold(game, company, grade)
    ]
    return view(
        f"Equipment for {soldier.name}",
        *(f"{bold(grade)} {terms(grade)}" for grade in troops.equipment),
        treasury_line(game, company.id) + ("" if options else ", which pays for none that is sold here"),
        choices=[offer("Which grade?", equip, soldier.id, ANSWER).menu(options[:MENU]).repeatable()] if options else (),
    )


@action("troop.equip")
def equip(game: Game, merc: Ref, grade: str, confirmed: bool = False) -> Report:
    (soldier, company), troops = _to_equip(game, merc), game.rules(Troops)
    new = pick(grade, troops.equipment, "grade of equipment")
    if new == soldier.equipment:
        raise Refusal(f"{bold(soldier.name)} has {new} equipment already.")
    if elsewhere := gear.where_sold(game, company, new):
        raise Refusal(f"{place_of(game, company)} has no {new} equipment. It is {elsewhere}.")
    cost, equipped = gear.price(game, soldier, new), soldier.but(equipment=new)

    def purchase() -> None:
        game.book(company.id, -cost, f"{new} equipment for {soldier.name}")
        game.put(equipped)

    change = f"Their strength goes {_strength_change(game, soldier, equipped)}."
    if not confirmed:
        yes = offer(f"Pay {coins(cost)}", equip, soldier.id, new, confirmed=True)
        worse = troop_strength(troops, equipped) < troop_strength(troops, soldier)
        warning = f"⚠️ That is worse than the {soldier.equipment} equipment that they have, and nothing is refunded."
        question = f"Buy {new} equipment for {soldier.name}?"
        card = spending.quote(game, company.id, purchase, question, yes, warning if worse else None, change)
        return card.but(tone=Tone.WARNING, choices=(yes.danger(),)) if worse else card
    purchase()
    game.tell("equipped", company.id, f"{soldier.name} gets {new} equipment.", Weight.ROUTINE, mercs=[soldier.id])
    return report(
        f"{soldier.name} gets {new} equipment",
        change,
        f"Paid {bold(coins(cost))}",
        _cost_line(game, equipped),
        treasury_line(game, company.id),
        tone=Tone.GOOD,
    )


def trainers(game: Game, company: Company) -> list[tuple[Merc, str]]:
    """Each trainer who is with the company and awake, and the best grade that they teach."""
    return [(one, hireling.trains_up_to) for one, hireling in helpers(game, company.id) if hireling.trains_up_to]


@action("troop.train")
def train(game: Game, merc: Ref, confirmed: bool = False) -> Report:
    """Give a merc this uke's course. It has no price, but a merc who passes it draws a higher wage for good."""
    pupil, company = at_hand(game, merc, "training")
    troops, uke = game.rules(Troops), game.minute // calendar_of(game).uke
    if not (staff := trainers(game, company)):
        raise Refusal(f"That takes a trainer who is with the company and awake. {command('hire')} finds one.")
    if not (free := [(one, best) for one, best in staff if one.trained_in != uke]):
        raise Refusal("A trainer gives one course an uke, and it has been given. The next uke brings another.")
    trainer, ceiling = max(free, key=lambda pair: pair[0].skill or 0)
    if pupil.training is None or not pupil.able:
        raise Refusal(f"{bold(pupil.name)} cannot be trained: only troops who are awake can.")
    grades = list(troops.training)
    if grades.index(pupil.training) >= grades.index(ceiling):
        raise Refusal(f"{bold(pupil.name)} has {pupil.training} training, and a trainer teaches up to {ceiling}.")
    trained, skill = pupil.but(training=troops.better_training(pupil.training)), (trainer.role, trainer.skill or 0)
    if not confirmed:
        return spending.quote(
            game,
            company.id,
            partial(game.put, trained),
            f"Train {pupil.name} up to {trained.training}?",
            offer("Give the course", train, pupil.id, confirmed=True),
            f"It is {trainer.name}'s one course of this uke, and has no price.",
            f"The chance of success is {as_percent(chance_of_attempt(game, skill, ()))}. If it succeeds:",
            f"Their strength goes {_strength_change(game, pupil, trained)}.",
        )
    result = attempt(game, skill, label=trainer.name)
    game.put(trainer.but(trained_in=uke))
    if not result.passed:
        return report(f"{pupil.name} learns nothing this uke", result.roll, tone=Tone.BAD)
    title = f"{pupil.name} has {trained.training} training now"
    return report(title, result.roll, _cost_line(game, game.put(trained)), tone=Tone.GOOD)


def _on_pay(game: Game, merc: Ref) -> Merc:
    hired = own_merc(game, Merc, merc)
    if not hired.on_pay:
        raise Refusal(f"{bold(hired.name)} draws no pay to raise.")
    return hired


@action("troop.choose_raise")
def choose_raise(game: Game, merc: int) -> Report:
    """Offer a few raises, each with what the merc would then cost."""
    hired, step = _on_pay(game, merc), game.rules(LoyaltyRules).raise_per_point

    def option(percent: int) -> Option:
        cost = cost_of(game, hired.but(raise_percent=hired.raise_percent + percent))
        label = f"{signed(percent)}%" if percent > 0 else "Take back every raise"
        return Option(label=label, value=str(percent), description=f"{coins(cost)} an uke")

    raises = (*(points * step for points in RAISES_OFFERED), -hired.raise_percent)
    options = [option(percent) for percent in raises if percent and hired.raise_percent + percent <= MOST_RAISE]
    return view(
        f"A raise for {hired.name}",
        dotted(_cost_line(game, hired), hired.raise_percent and f"with a raise of {hired.raise_percent}%"),
        f"Each full {step}% adds 1 to their Loyalty, from the first payday that pays it.",
        choices=[offer("How much?", give_raise, hired.id, ANSWER).menu(options)] if options else (),
    )


@action("troop.raise")
def give_raise(game: Game, merc: Ref, percent: int, confirmed: bool = False) -> Report:
    """Raise a merc's pay, on top of earlier raises. A negative raise takes some back. Nothing is paid until payday."""
    hired = _on_pay(game, merc)
    if not within(percent, -hired.raise_percent, MOST_RAISE - hired.raise_percent, "The raise"):
        raise Refusal("A raise of 0% changes nothing.")
    raised = hired.but(raise_percent=hired.raise_percent + percent)
    gain = raised.raise_percent // game.rules(LoyaltyRules).raise_per_point - raised.raise_loyalty
    change = partial(game.put, with_raise_felt(game, raised) if gain < 0 else raised)
    yes, question = offer("Give the raise", give_raise, hired.id, percent, True), f"Pay {hired.name} {percent}% more?"
    if not confirmed and (card := spending.ask_if_short(game, hired.company, change, question, yes)):
        return card
    change()
    return report(
        f"{hired.name} gets a {'raise' if percent > 0 else 'cut'} of {abs(percent)}%",
        dotted(_cost_line(game, raised), f"{raised.raise_percent}% over the usual pay"),
        f"Loyalty {signed(gain)}" + (", from the first payday that pays it" if gain > 0 else "") if gain else None,
        tone=Tone.GOOD if percent > 0 else Tone.WARNING,
    )
