"""Loyalty, and its checks."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.actions.access import allowed_modifier, own_company, own_merc
from bot.rules.action import action
from bot.rules.dice import chance
from bot.rules.game import Game
from bot.rules.names import Ref, as_note
from bot.rules.report import Line, Refusal, Report, Roll, Term, Tone, part, report
from bot.rules.tables import Chapter, Count, Modifier, Table
from bot.rules.text import bold, counted, listed, signed
from bot.rulesets.middenhjem.records.battle import Battle
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.rolls import DICE, Rolls, target_of, verdict
from bot.rulesets.middenhjem.troop_types import helpers

SHOWN_ROLLS = 6


class LoyaltyRules(Chapter):
    file = "loyalty"

    dice: Count
    unshakeable: Count
    raise_per_point: Count
    unpaid: Modifier

    def tables(self) -> Iterable[Table]:
        yield Table(
            "Loyalty",
            [
                f"Starts at {self.dice}d. A check is 3d at or under it; at {self.unshakeable} or more there is none.",
                f"{bold('Checked')} after a major wound, when reeling or at 0 HP, when unpaid, and for an order "
                "against a merc's nature.",
                f"{bold('Unpaid')} {signed(self.unpaid)} and a check; a failure deserts.",
                f"{bold('Raise')} +1 for each full {self.raise_per_point}%, from the payday that pays it.",
            ],
        )


class Steadfast(NamedTuple):
    holds: bool
    working: Line


def morale(game: Game, company_id: int) -> list[Term]:
    """The bonuses that the company's hirelings give to every Loyalty check."""
    bonuses = [(merc.role, hireling.loyalty_bonus) for merc, hireling in helpers(game, company_id)]
    return [max(bonuses, key=lambda bonus: bonus[1])] if bonuses else []


def check_loyalty(game: Game, merc: Merc, modifiers: Iterable[Term]) -> Steadfast:
    """Roll a merc's Loyalty. Unlike other rolls, it has no automatic failure."""
    assert merc.loyalty is not None
    if merc.loyalty >= game.rules(LoyaltyRules).unshakeable:
        return Steadfast(True, f"{merc.name}: Loyalty {merc.loyalty} needs no roll")
    base, terms = ("Loyalty", merc.loyalty), tuple(term for term in modifiers if term[1])
    target, dice = target_of(base, terms), game.dice.roll(DICE)
    enough = max(target, game.rules(Rolls).always_passes)
    holds, odds = sum(dice) <= enough, chance(DICE, lambda total: total <= enough)
    outcome = verdict(holds, target - sum(dice))
    return Steadfast(holds, Roll(label=merc.name, base=base, modifiers=terms, chance=odds, dice=dice, verdict=outcome))


def balk(game: Game, mercs: Sequence[Merc]) -> str:
    """Apply a company's failed checks. In battle those mercs shirk; elsewhere the GM says what they do."""
    company, named = game.get(Company, mercs[0].company), listed(bold(merc.name) for merc in mercs)
    battle = None if company.battle is None else game.get(Battle, company.battle)
    if battle is None or battle.stage != "fighting" or not mercs[0].present:
        return f"{named} will put their own interest first. The GM says what they do."
    side = battle.side_of(company.id)
    shirkers = dict.fromkeys((*battle.sides[side].shirkers, *(merc.id for merc in mercs)))
    game.put(battle.with_side(side, shirkers=tuple(shirkers)))
    return f"Shirking until rallied: {named}."


def shifted(merc: Merc, points: int) -> Merc:
    return merc if merc.loyalty is None else merc.but(loyalty=merc.loyalty + points)


@action("loyalty.check")
def order(game: Game, merc: Ref | None = None, reason: str | None = None, modifier: int = 0) -> Report:
    if merc is None:
        company = own_company(game)
        asked = [m for m in game.serving(company.id, Merc) if m.able and m.loyalty is not None]
        if not asked:
            raise Refusal(f"Nobody with {bold(company.name)} is awake and has a Loyalty to check.")
    else:
        asked = [own_merc(game, Merc, merc)]
        if asked[0].loyalty is None:
            raise Refusal(f"{bold(asked[0].name)} is not a hireling, and has no Loyalty to check.")
        if not asked[0].health.conscious:
            raise Refusal(f"{bold(asked[0].name)} is unconscious, and can be asked nothing.")
    modifiers = [*morale(game, asked[0].company), ("Modifier", allowed_modifier(game, modifier))]
    results = [check_loyalty(game, one, modifiers) for one in asked]
    balking = [one for one, result in zip(asked, results, strict=True) if not result.holds]
    if len(asked) == 1:
        title = f"{asked[0].name} {'balks' if balking else 'stands firm'}"
    else:
        title = f"Loyalty fails for {len(balking):,} of {counted(len(asked), 'merc')}" if balking else "All stand firm"
    return report(
        title,
        as_note(reason or ""),
        part(*(result.working for result in results), folded=len(asked) > SHOWN_ROLLS),
        balk(game, balking) if balking else None,
        tone=Tone.BAD if balking else Tone.GOOD,
    )
