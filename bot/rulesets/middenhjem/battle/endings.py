"""How a battle ends, and what becomes of its captives."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from bot.actions.clock.real_time import write_duration
from bot.actions.ledger import treasury_line
from bot.rules import fields, limits
from bot.rules.action import ANSWER, Access, action
from bot.rules.game import Game
from bot.rules.report import Body, Choice, Refusal, Report, Tone, offer, part, report, view
from bot.rules.text import bold, counted, dotted, listed
from bot.rulesets.middenhjem.battle.cards import billing, names, tone_for
from bot.rulesets.middenhjem.battle.line import true_name, upright
from bot.rulesets.middenhjem.battle.sides import battle_numbered, post_named, summoning
from bot.rulesets.middenhjem.battle.tables import ROUT, BattleRules
from bot.rulesets.middenhjem.health import infirmary
from bot.rulesets.middenhjem.records.battle import SIDES, Battle, Orders, Side
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.troop_types import present


class Ending(NamedTuple):
    outcome: str  # a public title
    beaten: int | None = None
    escaped: bool = False


def reached(game: Game, battle: Battle, escapes: int | None = None) -> Ending | None:
    """The end that the battle has come to, if any."""
    beaten = [side for side in SIDES if battle.sides[side].casualties >= ROUT or not upright(game, battle.sides[side])]
    if len(beaten) == len(SIDES):
        return Ending("A draw: both sides are spent")
    if beaten:
        return victory(game, battle, beaten[0])._replace(escaped=escapes == beaten[0])
    return None if escapes is None else escape(game, battle, escapes)


def victory(game: Game, battle: Battle, beaten: int) -> Ending:
    return Ending(f"Victory for {names(game, battle)[1 - beaten]}", beaten)


def escape(game: Game, battle: Battle, side: int) -> Ending:
    return Ending(f"An escape for {names(game, battle)[side]}")


def close(game: Game, battle: Battle, ending: Ending, *body: Body) -> Report:
    """End the battle. A company whose mercs are captives stays in it until the GM has decided their fate."""
    captive = None if ending.escaped else ending.beaten
    if captive is not None and (company := battle.sides[captive].company) and not present(game, company):
        captive = None
    summary = list(_summary(game, battle))
    battle = game.put(
        battle.but(
            stage="over" if captive is None else "captives",
            outcome=f"{ending.outcome}.",
            beaten=ending.beaten,
            sides=tuple(map(_stood_down, battle.sides)),
            shown=None,
            parley=None,
        )
    )
    freed = [battle.sides[side] for side in SIDES if side != captive]
    told = report(
        ending.outcome,
        *body,
        part(*summary, None if captive is None else captivity(game, battle), heading="The battle is over"),
        tone=tone_for(battle, None if ending.beaten is None else 1 - ending.beaten),
        choices=[*(choice for side in freed for choice in _release(game, battle, side)), *fates(battle)],
    )
    return summoning(game, told, battle.sides, gms=captive is not None)


def _stood_down(side: Side) -> Side:
    return side.but(wounds={}, fallen=(), fighters=(), shirkers=(), draft=Orders(), sealed=None)


def _summary(game: Game, battle: Battle) -> Iterator[str]:
    minutes = len(battle.rounds) * game.rules(BattleRules).round_minutes
    fought = f"{counted(len(battle.rounds), 'round')} in {write_duration(minutes)}" if minutes else "no round fought"
    yield dotted(billing(game, battle), fought)
    for side, name in zip(battle.sides, names(game, battle), strict=True):
        if not side.company:
            continue
        living, fought_in = present(game, side.company), set(side.fighters)
        dead = [merc.name for merc in game.of(Merc, side.company) if merc.id in fought_in and merc.status == "dead"]
        counts = {
            "standing": sum(merc.able for merc in living),
            "unconscious": sum(not merc.able for merc in living),
            "wounded": sum(merc.wounds > 0 for merc in living),
            "bleeding": sum(merc.health.bleeding for merc in living),
        }
        state = dotted(
            *(f"{count:,} {what}" for what, count in counts.items() if count), dead and f"dead: {listed(dead)}"
        )
        yield f"{bold(name)} {state}"


def _release(game: Game, battle: Battle, side: Side) -> list[Choice]:
    """Let a company go its way, and offer it triage if it needs that."""
    if not side.company:
        return []
    company = game.put(game.get(Company, side.company).but(battle=None))
    mercs, whose = present(game, company.id), "" if battle.hidden else f": {company.name}"
    if any(merc.health.bleeding for merc in mercs):
        return [offer(f"Triage{whose}", infirmary.triage, company.id).primary()]
    return [offer(f"Infirmary{whose}", infirmary.infirmary, company.id)] if any(merc.wounds for merc in mercs) else []


def captivity(game: Game, battle: Battle) -> str:
    assert battle.beaten is not None
    return f"The survivors of {bold(names(game, battle)[battle.beaten])} are captives, and the GM decides their fate."


def fates(battle: Battle) -> list[Choice]:
    if battle.stage != "captives":
        return []
    return [
        offer("Free the captives", decide, battle.id, "freed"),
        offer("Ransom them for…", decide, battle.id, "ransomed", ANSWER),
        offer("Remove them", decide, battle.id, "removed").danger(),
    ]


@action("battle.fate", Access.GM)
def decide(
    game: Game, battle: int, fate: Literal["freed", "ransomed", "removed"], amount: str = "0", confirmed: bool = False
) -> Report:
    found = battle_numbered(game, battle)
    if found.stage != "captives" or found.beaten is None:
        raise Refusal("The fate of those captives has been decided already.")
    loser, victor, called = found.sides[found.beaten], found.sides[1 - found.beaten], names(game, found)
    name, lines = called[found.beaten], []
    if fate == "removed" and loser.company:
        captives = present(game, loser.company)
        if not confirmed:
            return view(
                f"Remove {counted(len(captives), 'captive')} from {name}?",
                "They leave the roster for good.",
                tone=Tone.WARNING,
                choices=[offer("Remove them", decide, battle, fate, confirmed=True).danger()],
            )
        for merc in captives:
            game.put(merc.but(status="captured", arrears=0))
        lines.append(f"Led away: {listed(merc.name for merc in captives)}.")
    if fate == "ransomed":
        lines += _ransom(game, loser, victor, fields.number("A ransom", 0, limits.MONEY).read(amount))
    game.put(found.but(stage="over", outcome=f"{found.outcome} The captives were {fate}."))
    told = report(f"The survivors of {name} are {fate}", *lines, choices=_release(game, found, loser))
    return summoning(game, told, [loser])


def _ransom(game: Game, loser: Side, victor: Side, amount: int) -> list[str]:
    lines = [f"The ransom is {bold(game.money(amount))}."]
    for side, change, note in ((loser, -amount, "Ransom paid"), (victor, amount, "Ransom for captives")):
        if side.company:
            game.book(side.company, change, note)
            lines.append(f"{true_name(game, side)}: {treasury_line(game, side.company)}")
    return lines


@action("battle.end", Access.GM, secret=True)
def end(game: Game, side: str | None = None) -> Report:
    battle = game.get(Battle, post_named(game, side).battle)
    if battle.stage == "captives":
        return view("The battle is over", captivity(game, battle), choices=fates(battle))
    surrenders = (
        offer(f"Surrender of {name}", call_off, battle.id, side) for side, name in enumerate(names(game, battle))
    )
    return view(
        f"End the battle of {' against '.join(names(game, battle))}?",
        "Wounds stay. A side that surrenders is taken captive.",
        tone=Tone.WARNING,
        choices=[offer("End it here", call_off, battle.id).danger(), *surrenders],
    )


@action("battle.call_off", Access.GM, destructive=True)
def call_off(game: Game, battle: int, surrenders: int | None = None) -> Report:
    found = battle_numbered(game, battle)
    if found.stage not in ("contact", "fighting"):
        raise Refusal(f"That battle is over. {found.outcome}")
    if surrenders is None:
        return close(game, found, Ending("The GM ends the battle"))
    yielded = f"The fighting ends with the surrender of {bold(names(game, found)[surrenders])}."
    return close(game, found, victory(game, found, surrenders), yielded)
