"""The Charisma Potion and the Love Potion."""

from collections.abc import Iterable
from functools import partial
from typing import Literal, Self, get_args

from pydantic import Field, model_validator

from bot.actions.access import is_trusted, require_trust
from bot.actions.ledger import treasury_line
from bot.rules.action import action
from bot.rules.game import Game
from bot.rules.names import match
from bot.rules.records import Name
from bot.rules.report import Choice, Line, Refusal, Report, Tone, offer, part, report, view
from bot.rules.tables import Chapter, DiceTable, Modifier, Price, Table
from bot.rules.text import bold, command, counted, dotted, indefinite, signed
from bot.rulesets.whq.enlisting import draw_name
from bot.rulesets.whq.hiring.alehouse import require_hiring, signing_button
from bot.rulesets.whq.party import own_warrior
from bot.rulesets.whq.profiles import Profiles, as_woman, unknown_types
from bot.rulesets.whq.records import Offer, Warrior
from bot.rulesets.whq.rolls import SIDES, consult, dice_of, reach
from bot.rulesets.whq.warriors import persona
from bot.rulesets.whq.world import in_gold

Potion = Literal["Charisma", "Love"]


class Potions(Chapter):
    file = "potions"

    charisma_bonus: Modifier
    love_needs: int = Field(ge=2, le=SIDES)
    values: dict[Potion, Price]
    admirer: DiceTable[Name]
    admirer_in: dict[Name, DiceTable[Name]]

    @model_validator(mode="after")
    def _both_have_a_value(self) -> Self:
        if self.values.keys() != set(get_args(Potion)):
            raise ValueError("values needs both Charisma and Love")
        return self

    def tables(self) -> Iterable[Table]:
        yield Table(
            "Charisma Potion",
            [
                f"{bold(signed(self.charisma_bonus))} on the drinker's next roll on the Hiring Table.",
                f"Worth {in_gold(self.values['Charisma'])}.",
            ],
        )
        admirers = {"Who it is": self.admirer} | {f"In {land}": table for land, table in self.admirer_in.items()}
        yield Table(
            "Love Potion",
            [
                f"Drunk in a settlement, by a Warrior who is hiring. Worth {in_gold(self.values['Love'])}.",
                f"Under {self.love_needs}: {bold('no living expenses')} today",
                f"{self.love_needs} or more: {bold('a mercenary')} serves free for one adventure. "
                "A female Warrior chooses the type.",
                *(
                    part(
                        dotted(*(f"{row.span}: {bold(row.gives)}" for row in table.rows)),
                        heading=f"{where}, on {dice_of(table)}",
                    )
                    for where, table in admirers.items()
                ),
            ],
        )

    def problems(self, game: Game) -> Iterable[str]:
        tables = [self.admirer, *self.admirer_in.values()]
        return unknown_types(game, (row.gives for table in tables for row in table.rows), "an admirer table")


def carried(warrior: Warrior) -> str:
    return dotted(*(counted(count, f"{potion} Potion") for potion, count in warrior.potions.items()))


def _stock(game: Game, warrior: Warrior, potion: Potion, change: int) -> Warrior:
    count = warrior.potions.get(potion, 0) + change
    if count < 0:
        raise Refusal(f"{bold(warrior.name)} has no {potion} Potion. Record one as found with {command('whq potion')}.")
    return game.put(warrior.but(potions={name: n for name, n in {**warrior.potions, potion: count}.items() if n}))


def selling_buttons(game: Game, warrior: Warrior) -> list[Choice]:
    values = game.rules(Potions).values
    return [
        offer(f"Sell a {potion} Potion for {in_gold(value)}", sell, potion, warrior.id)
        for potion, value in values.items()
        if potion in warrior.potions
    ]


def _drinking_button(game: Game, warrior: Warrior, potion: Potion, label: str) -> Choice | None:
    """The button to drink a potion, if it would have an effect now."""
    refused = game.objection(partial(drink, game, potion, warrior.id))
    return None if refused else offer(label, drink, potion, warrior.id)


@action("whq.potions")
def show(game: Game, warrior: int) -> Report:
    own, rules = own_warrior(game, warrior), game.rules(Potions)
    return view(
        f"{own.name}: potions",
        f"Carrying: {carried(own) or 'none'}",
        f"A Charisma Potion gives {signed(rules.charisma_bonus)} on your next roll on the Hiring Table.",
        "A Love Potion, drunk in a settlement, wins a mercenary for one free adventure, or a day with no expenses.",
        choices=[
            *(_drinking_button(game, own, potion, f"Drink a {potion} Potion") for potion in rules.values),
            *selling_buttons(game, own),
            *(offer(f"Found a {potion} Potion", find, potion, own.id) for potion in rules.values if is_trusted(game)),
        ],
    )


@action("whq.potion.find")
def find(game: Game, potion: Potion, warrior: int | None = None) -> Report:
    own = own_warrior(game, warrior)
    require_trust(game, "record treasure")
    own = _stock(game, own, potion, 1)
    return report(
        f"{own.name} gains a {potion} Potion",
        f"Worth {in_gold(game.rules(Potions).values[potion])}. Now carrying {carried(own)}.",
        tone=Tone.GOOD,
        choices=[_drinking_button(game, own, potion, "Drink it")],
    )


@action("whq.potion.sell")
def sell(game: Game, potion: Potion, warrior: int | None = None) -> Report:
    own, value = _stock(game, own_warrior(game, warrior), potion, -1), game.rules(Potions).values[potion]
    game.book(own.id, value, f"Sold a {potion} Potion")
    return report(f"{own.name} sells a {potion} Potion for {in_gold(value)}", treasury_line(game, own.id))


@action("whq.potion.drink")
def drink(game: Game, potion: Potion, warrior: int | None = None) -> Report:
    own = _stock(game, own_warrior(game, warrior), potion, -1)
    if potion == "Love":
        return _fall_in_love(game, own)
    if own.charm:
        raise Refusal(
            f"The last Charisma Potion still works on {bold(own.name)}. It is used up by the next {command('hire')}."
        )
    own = game.put(own.but(charm=game.rules(Potions).charisma_bonus))
    return report(
        f"{own.name} drinks a Charisma Potion",
        f"{bold(signed(own.charm))} on the next roll on the Hiring Table.",
        tone=Tone.GOOD,
    )


def _fall_in_love(game: Game, warrior: Warrior) -> Report:
    rules, place = game.rules(Potions), require_hiring(game, warrior)
    won, roll = reach(
        game, "Love Potion", rules.love_needs, yes="a mercenary falls in love", no="the Alehouse staff fall in love"
    )
    if not won:
        game.put(warrior.but(treated=True))
        return report(
            f"{warrior.name} charms the staff of the Alehouse",
            roll,
            f"{bold('No living expenses today')}, for the Warrior or for the mercenaries.",
        )
    lines: list[Line] = [roll]
    if female := persona(game, warrior.id).female:
        roles = list(game.rules(Profiles).types)
        lines.append("Choose one, of any type.")
    else:
        land = match(place.land, rules.admirer_in)
        table = rules.admirer_in[land] if land else rules.admirer
        label = f"Who{f' in {land}' if land else ''}, on {dice_of(table)}"
        role, roll = consult(game, table, label, says=lambda role: indefinite(as_woman(game, role)))
        roles = [as_woman(game, role)]
        lines.append(roll)
    offers = [
        game.new(Offer, company=warrior.id, name=draw_name(game, woman=not female), role=role, price=0, smitten=True)
        for role in roles
    ]
    for made in offers:
        game.put(made.but(alternatives=tuple(other.id for other in offers if other is not made)))
    return report(
        f"{warrior.name} wins a heart in {place.name}",
        *lines,
        f"{bold('No fee')} for one adventure. The offer stands for the day.",
        tone=Tone.GOOD,
        choices=(signing_button(game, made) for made in offers),
    )
