"""Searching a settlement for hirelings, and signing those who turn up."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple, Self

from pydantic import Field, model_validator

from bot.actions import companies, mercs, spending
from bot.actions.access import allowed_modifier
from bot.actions.ledger import treasury_line
from bot.rules import limits
from bot.rules.action import action
from bot.rules.events import Weight
from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.names import pick
from bot.rules.records import Name
from bot.rules.report import Choice, Line, Refusal, Report, Roll, Term, Tone, offer, part, report, view
from bot.rules.tables import Chapter, Count, DiceTable, Modifier, Price, Table
from bot.rules.text import bold, command, counted, dotted, percent, sentence, signed
from bot.rulesets.middenhjem.calendar import DELUKE, HALF_UKE, UKE, calendar_of
from bot.rulesets.middenhjem.facts import ask
from bot.rulesets.middenhjem.loyalty import LoyaltyRules
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.questions import HiringModifier, SigningDiscount
from bot.rulesets.middenhjem.records.company import Candidate, Company, Merc
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.rolls import IQ, Check, Rolls, attempt, best, chance_of_attempt
from bot.rulesets.middenhjem.roster import natures
from bot.rulesets.middenhjem.roster.pay import cost_of, signing_pay, wages
from bot.rulesets.middenhjem.roster.roles import known_role, unknown_role
from bot.rulesets.middenhjem.settings import Settings
from bot.rulesets.middenhjem.troop_types import Troops, upkeep_discount
from bot.rulesets.middenhjem.whereabouts import company_of, does, place_of, require_settlement

_NUMBERS = ("no", "one", "two", "three", "four", "five")


class Names(Chapter):
    file = "names"

    given: tuple[Name, ...] = Field(min_length=1)
    bynames: tuple[Name, ...] = Field(min_length=1)


class Candidates(Frozen):
    margin_for_another: Count
    most: int = Field(ge=1, le=20)
    training: DiceTable[str]
    equipment: DiceTable[str]
    ht: DiceTable[Count]
    skill: DiceTable[Count]


class Recruiting(Chapter):
    file = "recruiting"

    purse: Price
    first_settlement: Name
    usual_size: str
    skills: dict[str, str]
    sizes: dict[Name, Modifier]
    candidates: Candidates

    @model_validator(mode="after")
    def _usual_size_exists(self) -> Self:
        if self.usual_size not in self.sizes:
            raise ValueError("usual_size must be one of the sizes")
        return self

    def problems(self, game: Game) -> Iterator[str]:
        troops, found = game.rules(Troops), self.candidates
        yield from (
            f"the skill {skill} has no default" for skill in self.skills if skill not in game.rules(Rolls).defaults
        )
        for table, grades in ((found.training, troops.training), (found.equipment, troops.equipment)):
            yield from (f"{row.gives} is not a grade" for row in table.rows if row.gives not in grades)

    def tables(self) -> Iterable[Table]:
        found = self.candidates
        yield Table("Settlement sizes", [f"{bold(size)} {signed(shift)}" for size, shift in self.sizes.items()])
        drawn: dict[str, DiceTable[Any]] = {
            "Training": found.training,
            "Equipment": found.equipment,
            "HT and HP": found.ht,
            "A hireling's skill": found.skill,
        }
        yield Table(
            "Recruiting",
            [
                f"Roll IQ and the settlement's size. A success finds one, and one more for each "
                f"{found.margin_for_another} of margin, {found.most} at most. "
                "A critical success raises the first one's training.",
                part(*(f"{bold(skill)} {use}" for skill, use in self.skills.items()), heading="In place of IQ"),
                *(
                    part(
                        dotted(*(f"{row.span}: {bold(row.gives)}" for row in table.rows)),
                        heading=f"{name}, on {table.dice}d",
                    )
                    for name, table in drawn.items()
                ),
            ],
        )


def searches_left(game: Game, company: Company) -> int:
    return max(0, game.rules(Settings).searches_per_half_uke - company.searches)


def reopening(game: Game) -> str:
    return f"Searches reopen in {counted(calendar_of(game).delukes_left(HALF_UKE, game.minute), DELUKE)}."


def hire(game: Game, company: Company, role: str, skill: str | None, modifier: int) -> Report:
    if found := known_role(game, role):
        return _search(game, company, found, skill, modifier)
    raise Refusal(
        f"{unknown_role(game, role)} No search was spent.",
        offer("Seek as a non-combat hireling", seek_hireling, role, company.id, skill, modifier),
    )


@action("middenhjem.choose_role")
def choose_role(game: Game, company: int) -> Report:
    """Offer every role that can be sought, before the search is spent."""
    own = company_of(game, company)
    place = require_settlement(game, own, "hiring")
    if not searches_left(game, own):
        raise Refusal(reopening(game))
    return view(
        f"Hiring in {place.name}",
        f"The chance to find someone is {percent(search_chance(game, own))}.",
        "The search costs nothing. You pay only those whom you then sign.",
        choices=[mercs.hiring_menu(game, own)],
    )


@action("middenhjem.seek")
def seek_hireling(game: Game, title: str, company: int, skill: str | None = None, modifier: int = 0) -> Report:
    role = known_role(game, title) or sentence(title)
    return _search(game, company_of(game, company), role, skill, allowed_modifier(game, modifier))


class Found(NamedTuple):
    check: Check
    candidates: list[Candidate]
    working: list[Line]  # the rolls for their traits


def _modifiers(game: Game, company: Company, size: str) -> list[Term]:
    return [(size, game.rules(Recruiting).sizes[size]), *ask(game, HiringModifier(company))]


def seek(game: Game, company: Company, role: str, skill: str | None = None, modifier: int = 0) -> Found:
    """Spend a search, and roll for candidates. If no skill is named, the company uses its best."""
    rules, place = game.rules(Recruiting), require_settlement(game, company, "hiring")
    if not searches_left(game, company):
        raise Refusal(
            f"{bold(company.name)} can search no more this half-uke. {reopening(game)} See {command('clock')}."
        )
    skills = [IQ, *rules.skills]
    seeker = best(game, company, *(skills if skill is None else [pick(skill, skills, "hiring skill")]))
    result = attempt(game, seeker.base, [*_modifiers(game, company, place.size), ("Modifier", modifier)], seeker.who)
    company = game.put(company.but(searches=company.searches + 1))
    count = min(rules.candidates.most, 1 + max(0, result.margin) // rules.candidates.margin_for_another)
    working: list[Line] = []
    gifts = [result.critical and not position for position in range(count if result.passed else 0)]
    return Found(
        result, [_draw(game, company, role, seeker.skill, working, gifted=gifted) for gifted in gifts], working
    )


def search_chance(game: Game, company: Company) -> float:
    """The chance that a search here finds someone, with the company's best skill. At 0 it would be refused."""
    rules = game.rules(Recruiting)
    seeker, size = best(game, company, IQ, *rules.skills), game.get(Settlement, company.settlement or 0).size
    return chance_of_attempt(game, seeker.base, _modifiers(game, company, size))


def _search(game: Game, company: Company, role: str, skill: str | None, modifier: int) -> Report:
    result, found, working = seek(game, company, role, skill, modifier)
    company = game.get(Company, company.id)
    title = f"{does(company, 'find')} {_some(len(found), role)} in {place_of(game, company)}"
    left = searches_left(game, company)
    after = f"{counted(left, 'search', 'searches')} left this half-uke." if left else reopening(game)
    if not found:
        again = mercs.hiring_menu(game, company) if left else None
        return report(title, result.roll, after, tone=Tone.BAD, choices=[again, companies.show_button(company)])
    return report(
        title,
        result.roll,
        part(*candidate_lines(game, company, found), heading="Candidates"),
        f"\nThey wait while the company stays, until the half-uke ends. {after}",
        part(*working, folded=True),
        tone=Tone.GOOD,
        choices=[
            signing_button(game, one).advised(is_prudent(game, company, cost_of_hiring(game, one), paydays=1))
            for one in found
            if can_sign(game, company, one)
        ]
        or [companies.show_button(company)],
    )


def _some(count: int, role: str) -> str:
    """Count a role in words: "two scouts", "no infantry", "one pikeman"."""
    noun = role.lower()
    if noun.endswith("men"):
        noun = noun[:-3] + "man" if count == 1 else noun
    elif count != 1 and not noun.endswith(("ry", "ia", "s")):
        noun += "s"
    elif count and noun.endswith(("ry", "ia")):
        noun += " recruit" + "s" * (count > 1)
    return f"{_NUMBERS[count] if count < len(_NUMBERS) else count} {noun}"


def _draw(game: Game, company: Company, role: str, skill: str, working: list[Line], *, gifted: bool) -> Candidate:
    troops, rules = game.rules(Troops), game.rules(Recruiting).candidates
    taken = {merc.given_name for merc in game.serving(company.id, Merc)}
    taken |= {one.name for one in game.of(Candidate, company.id)}
    name = fresh_name(game, taken)
    fights = role in troops.types
    drawn: dict[str, DiceTable[Any]] = (
        {"training": rules.training, "equipment": rules.equipment} if fights else {"skill": rules.skill}
    )
    traits: dict[str, Any] = {}
    for trait, table in (drawn | {"ht": rules.ht}).items():
        dice = game.dice.roll(table.dice, table.sides)
        traits[trait] = table.at(sum(dice))
        working.append(Roll(label=f"{name}'s {trait.replace('ht', 'HT')}", dice=dice, verdict=str(traits[trait])))
    if gifted and fights and (better := troops.better_training(traits["training"])):
        traits["training"] = better
        working.append(f"The critical success raises {name}'s training to {better}.")
    return game.new(Candidate, company=company.id, name=name, role=role, nature=natures.draw(game, skill), **traits)


def fresh_name(game: Game, taken: set[str]) -> str:
    names = game.rules(Names)
    free = [name for name in names.given if name not in taken]
    return game.dice.pick(free) if free else bynamed(game)


def bynamed(game: Game) -> str:
    names = game.rules(Names)
    return f"{game.dice.pick(names.given)} {game.dice.pick(names.bynames)}"[: limits.NAME]


def quality(merc: Merc | Candidate) -> str:
    grades = f"{merc.training} training, {merc.equipment} equipment" if merc.training else f"skill {merc.skill}"
    return dotted(grades, merc.nature)


def cost_of_hiring(game: Game, candidate: Candidate) -> int:
    """What a candidate would cost an uke."""
    return game.rules(Troops).list_cost(candidate, upkeep_discount(game, candidate.company))


def signing_fee(game: Game, company_id: int, cost: int) -> int:
    """What is paid at once for a merc who costs this an uke: the rest of the uke's pay, less any discount here."""
    discount = min(100, sum(ask(game, SigningDiscount(game.get(Company, company_id)))))
    return signing_pay(game, cost) * (100 - discount) // 100


def candidate_lines(game: Game, company: Company, candidates: Iterable[Candidate]) -> Iterator[str]:
    for one in candidates:
        cost = cost_of_hiring(game, one)
        fee = signing_fee(game, company.id, cost)
        price = dotted(f"HT {one.ht}", f"{coins(cost)} an uke", fee != cost and f"{coins(fee)} now")
        lack = "" if can_sign(game, company, one) else f"\n⚠️ Signing takes {coins(fee)}, which the treasury lacks."
        yield f"{bold(one.name)} {price}\n{quality(one)}{lack}"


def when_candidates_leave(game: Game) -> str:
    last_day = game.calendar.day(calendar_of(game).end_of(HALF_UKE, game.minute) - 1)
    return f"They leave after {last_day}, or when the company does."


def can_sign(game: Game, company: Company, candidate: Candidate) -> bool:
    return signing_fee(game, company.id, cost_of_hiring(game, candidate)) <= game.get(Company, company.id).treasury


def is_prudent(game: Game, company: Company, cost: int, paydays: int) -> bool:
    """Whether the treasury would still cover this many paydays, after signing one more merc at this cost an uke."""
    later_paydays = (paydays - 1) * (wages(game, company.id) + cost)
    return spending.spare(game, company.id) >= signing_fee(game, company.id, cost) + cost + later_paydays


def signing_button(game: Game, candidate: Candidate) -> Choice:
    """The button that signs a candidate. Its label states what is paid at once."""
    fee = signing_fee(game, candidate.company, cost_of_hiring(game, candidate))
    return offer(f"Hire {candidate.name} ({coins(fee)})", sign, candidate.company, candidate.id).primary()


class Signing(NamedTuple):
    merc: Merc
    loyalty: Roll
    cost: int  # an uke
    paid: int


def pay_on_signing(game: Game, merc: Merc, where: str = "") -> int:
    """Pay a new merc for the rest of the uke, and tell of the signing. Returns what they cost an uke."""
    cost, signs = cost_of(game, merc), f"{merc.name} signs as {merc.role}"
    game.book(merc.company, -signing_fee(game, merc.company, cost), signs)
    game.tell("signed", merc.company, f"{signs}{where}.", Weight.DEED, mercs=[merc.id])
    return cost


def sign_on(game: Game, company: Company, candidate: Candidate) -> Signing:
    require_settlement(game, company, "hiring")
    game.drop(candidate)
    traits = candidate.model_dump(include={"training", "equipment", "skill", "ht", "nature"})
    dice = game.dice.roll(game.rules(LoyaltyRules).dice)
    merc = enlist(game, company, candidate.role, candidate.name, traits | {"loyalty": sum(dice)})
    cost = pay_on_signing(game, merc, f", at {place_of(game, company)}")
    return Signing(merc, Roll(dice=dice, verdict=f"Loyalty {merc.loyalty}"), cost, signing_fee(game, company.id, cost))


@action("middenhjem.sign")
def sign(game: Game, company: int, candidate: int, confirmed: bool = False) -> Report:
    own, found = company_of(game, company), game.all(Candidate).get(candidate)
    if not found or found.company != own.id:
        raise Refusal(
            "That candidate is no longer waiting: they have signed, the half-uke has ended, or the company has "
            f"moved on. {command('hire')} finds others."
        )
    signing, yes = partial(sign_on, game, own, found), offer(f"Hire {found.name}", sign, own.id, found.id, True)
    if not confirmed and (question := spending.ask_if_short(game, own.id, signing, f"Hire {found.name}?", yes)):
        return question
    merc, loyalty, cost, paid = signing()
    left = calendar_of(game).delukes_left(UKE, game.minute)
    return report(
        f"{merc.name} signs with {own.name}",
        dotted(merc.role, quality(merc), f"HT {merc.ht}", f"{coins(cost)} an uke"),
        loyalty,
        f"Paid {bold(coins(paid))} for the {counted(left, DELUKE)} left of this uke",
        treasury_line(game, own.id),
        tone=Tone.GOOD,
        choices=[offer("Roster", mercs.roster, own.id)],
    )


def enlist(game: Game, company: Company, role: str, name: str | None, values: Mapping[str, Any]) -> Merc:
    """Add a merc, with the usual value for whatever is not given."""
    troops = game.rules(Troops)
    usual, ht = troops.usual, values.get("ht", troops.usual.ht)
    grades = (
        {"training": usual.training, "equipment": usual.equipment} if role in troops.types else {"skill": usual.skill}
    )
    traits = {"ht": ht, "hp": ht, "race": troops.races[0], **grades, **values}
    if "loyalty" not in traits and not traits.get("npc") and not traits.get("player"):
        traits["loyalty"] = sum(game.dice.roll(game.rules(LoyaltyRules).dice))
    if "nature" not in traits and traits.get("loyalty") is not None:
        traits["nature"] = natures.draw(game)
    if name is None:
        crowded = len(game.all(Merc)) > len(game.rules(Names).given)  # then a free given name is unlikely
        name = bynamed(game) if crowded else fresh_name(game, {merc.name for merc in game.serving(company.id)})
    return game.new(Merc, company=company.id, name=name, role=role, signed=game.minute, **traits)


def lapse(game: Game, company_id: int) -> list[str]:
    """Send away those who wait to be signed, and return their names."""
    waiting = game.of(Candidate, company_id)
    for candidate in waiting:
        game.drop(candidate)
    return [candidate.name for candidate in waiting]
