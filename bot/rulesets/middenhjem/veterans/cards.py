"""How a career reads on a merc's card."""

from collections.abc import Iterator

from bot.rules.game import Game
from bot.rules.text import bold, counted, dotted, sentence
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.company import Merc
from bot.rulesets.middenhjem.troop_types import Troops
from bot.rulesets.middenhjem.veterans import experience, wages
from bot.rulesets.middenhjem.veterans.obituaries import obituary


def career_lines(game: Game, merc: Merc) -> Iterator[str]:
    career, needed = merc.career, experience.next_rise(game, merc)
    if merc.status == "dead":
        yield obituary(game, merc)
    elif career.battles:
        to_go = needed and f"{max(1, needed - career.battles):,} more to the next grade"
        yield dotted(counted(career.battles, "battle"), to_go)
    if wages.is_underpaid(merc):
        wish = "asks for" if career.asks else "was refused"
        grade = game.rules(Troops).wage_grade(merc)
        yield f"Draws the wage of {grade} training, and {wish} {coins(wages.extra(game, merc))} more."
    if career.byname:
        yield f"Called {bold(career.byname.name)}, for {career.byname.reason}."
    yield from (f"{sentence(scar)}." for scar in career.scars)
