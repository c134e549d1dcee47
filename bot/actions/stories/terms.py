"""What each choice of a story costs and risks, and which one is advised."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.actions import spending
from bot.rules.game import Game
from bot.rules.records import Company
from bot.rules.stories import Answer, Story
from bot.rules.text import bold, dotted, percent


class Terms(NamedTuple):
    """What a company may know of a choice before it takes it."""

    answer: Answer
    price: int  # all that is sure to leave the treasury at once
    harms_payday: bool
    chance: float | None
    risks_a_merc: bool


def charge(game: Game, company_id: int, answer: Answer) -> None:
    """Pay what a choice is known to cost, for a rehearsal. What is hidden is left out."""
    game.book(company_id, -answer.cost, "")
    if not answer.hidden:
        game.ruleset.teller.rehearse(game, company_id, answer)


def open_choices(game: Game, story: Story) -> dict[str, Terms]:
    """The choices that the company can pay for, by label."""
    treasury, spare = game.get(Company, story.company).treasury, spending.spare(game, story.company)
    teller, found = game.ruleset.teller, {}
    for label, answer in story.choices.items():
        with game.seeded(0), game.attempt(keep=False):
            charge(game, story.company, answer)
            price = treasury - game.get(Company, story.company).treasury
            harms = price > 0 and spending.spare(game, story.company) < min(0, spare)
            chance = teller.chance(game, story.company, answer)
            found[label] = Terms(answer, price, harms, chance, teller.risks_a_merc(game, story.company, answer))
    return found


def advised(game: Game, choices: Mapping[str, Terms]) -> str:
    """The first choice that leaves enough for payday, or a later safe one if it has a poor chance or risks a merc."""
    affordable = [label for label, terms in choices.items() if not terms.harms_payday]
    first, *later = affordable or [min(choices, key=lambda label: choices[label].price)]
    if choices[first].risks_a_merc or ((chance := choices[first].chance) is not None and chance < 0.5):
        safe = (label for label in later if game.ruleset.teller.is_safe(choices[label].answer))
        return next((label for label in safe if not choices[label].risks_a_merc), first)
    return first


def button_label(game: Game, label: str, terms: Terms) -> str:
    known = dotted(terms.price and game.money(terms.price), terms.chance is not None and percent(terms.chance))
    return f"{label} ({known})" if known else label


def common_line(game: Game, label: str, answer: Answer) -> str:
    """One choice of a GM's story, as a card for several companies has it."""
    return f"• {bold(label)}" + (f": costs {game.money(answer.cost)}" if answer.cost else "")


def line(game: Game, story: Story, label: str, terms: Terms) -> str:
    """One choice with its cost, what it brings unless that is hidden, and its warnings."""
    teller, answer = game.ruleset.teller, terms.answer
    known = dotted(
        answer.cost and f"costs {game.money(answer.cost)}",
        not answer.hidden and teller.forecast(game, story.company, answer),
        *teller.warnings(game, story.company, answer),
        terms.harms_payday and f"⚠️ leaves the next {game.ruleset.words.payday} short",
    )
    unsaid = "" if answer.hidden or not answer.then else "nothing comes of it"
    return ": ".join(filter(None, (f"• {bold(label)}", known or unsaid)))
