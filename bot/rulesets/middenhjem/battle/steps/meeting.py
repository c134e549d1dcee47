"""Two sides meet, scout each other and begin to fight."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules import limits
from bot.rules.events import Weight
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.names import pick
from bot.rules.report import Refusal
from bot.rules.text import bold, command, listed, sentence
from bot.rulesets.middenhjem.alliances import allies_of, at_hand
from bot.rulesets.middenhjem.battle.field.approach import Approach, GmWord, approach
from bot.rulesets.middenhjem.battle.field.intelligence import scouted, sighted
from bot.rulesets.middenhjem.battle.field.line import (
    anyone_upright,
    commander,
    fielded,
    line_of,
    members,
    mustered,
    names,
    true_name,
)
from bot.rulesets.middenhjem.battle.field.recon import ReconRules, recon_modifiers
from bot.rulesets.middenhjem.battle.field.strength import strength_of, superiorities
from bot.rulesets.middenhjem.battle.field.tables import BattleRules
from bot.rulesets.middenhjem.battle.steps.sides import engaged
from bot.rulesets.middenhjem.records.battle import BY_GM, SIDES, Advantage, Battle, Kind, Light, Side
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.rolls import Check, check
from bot.rulesets.middenhjem.troop_types import helpers

MET = "battle"
"""The kind of the event with which a battle begins."""


class Lineup(NamedTuple):
    """Two sides as they would meet. The battle has no id yet, and holds nobody."""

    battle: Battle
    ways: Sequence[Approach]
    words: Sequence[GmWord]


class Scouted(NamedTuple):
    battle: Battle  # with the advantage, if a side has won it
    checks: Sequence[Check]
    lead: int  # of the first side
    die: int | None  # that breaks a tie


class Begun(NamedTuple):
    battle: Battle


def with_allies(game: Game, sides: Sequence[Side]) -> list[Side]:
    """Add to each company the allies that stand with it. An ally of both sides joins neither."""

    def joined(own: Side, foe: Side) -> Side:
        if not own.company:
            return own
        torn = {*foe.companies, *(ally.id for ally in allies_of(game, foe.company))} if foe.company else set()
        ready = at_hand(game, game.get(Company, own.company))
        return own.but(allies=(*own.allies, *(one.id for one in ready if one.id not in {*torn, *own.allies})))

    return [joined(*sides), joined(*reversed(sides))]


def drawn_up(game: Game, sides: Sequence[Side], words: Sequence[GmWord], light: Light, terrain: str | None) -> Lineup:
    """Set two sides against each other, without storing anything. One at least must have a company."""
    if set(sides[0].companies) & set(sides[1].companies):
        raise Refusal("A company cannot fight itself.")
    company = game.get(Company, sides[0].company or sides[1].company or 0)
    ways = [approach(game, side, word, company) for side, word in zip(sides, words, strict=True)]
    first, second = (_deployed(game, *one) for one in zip(sides, ways, words, strict=True))
    ground = None if terrain is None else pick(terrain, game.rules(ReconRules).terrain_ratings, "terrain")
    return Lineup(Battle(sides=(first, second), began=game.moment, light=light, terrain=ground), ways, words)


def _deployed(game: Game, side: Side, way: Approach, word: GmWord) -> Side:
    if within(word.defense_bonus, 0, limits.MODIFIER, "A Defense Bonus") and not way.encamped:
        raise Refusal(f"Only the encamped have a Defense Bonus, and {bold(true_name(game, side))} is on the move.")
    works = [hireling.defense_bonus for company in side.companies for _, hireling in helpers(game, company)]
    bonus = word.defense_bonus + max(works, default=0)
    strengths = {company: fielded(game, company) for company in side.companies if side.allies}
    return side.but(encamped=way.encamped, bunkered=way.bunkered, defense_bonus=bonus, strengths=strengths)


def require_upright(game: Game, side: Side) -> None:
    if anyone_upright(game, side):
        return
    ways = [command("battle force")] if side.force else map(command, ("hire", "troop join", "gm enlist"))
    raise Refusal(f"{bold(true_name(game, side))} has nobody standing. {listed(ways, 'or')} puts someone in the line.")


def _require_free(game: Game, side: Side) -> None:
    if side.force and side.force.band and engaged(game, side.force):
        raise Refusal(f"{bold(sentence(side.force.seen_as))} is one band, and is fighting another company.")
    for company in (game.get(Company, number) for number in side.companies):
        if company.quarters:
            raise Refusal(f"{bold(company.name)} is in quarters, until {command('company quarters')} ends it.")
        if company.battle is not None and game.get(Battle, company.battle).stage == "captives":
            raise Refusal(f"{bold(company.name)} is held captive. {command('battle end')} decides their fate.")
        if company.battle is not None:
            raise Refusal(f"{bold(company.name)} is in a battle already. {command('battle end')} ends it.")


def meet(game: Game, lineup: Lineup) -> Battle:
    """Store a new battle, and mark its companies as being in it."""
    for side in lineup.battle.sides:
        _require_free(game, side)
    battle = game.put(lineup.battle.but(id=game.next_id(Battle.kind)))
    where = f" ({battle.terrain})" if battle.terrain else ""
    for own, foe in zip(battle.sides, reversed(names(game, battle)), strict=True):
        for company in (game.get(Company, number) for number in own.companies):
            game.put(company.but(battle=battle.id))
            others = listed(name for name in members(game, own) if name != company.name)
            text = f"a battle with {foe}{where}{others and f', beside {others}'}."
            game.tell(MET, company.id, text, Weight.DEED, mercs=mustered(game, own.contingent(company.id)))
    return battle


def scout(game: Game, battle: Battle, lineup: Lineup) -> list[Scouted | Begun]:
    """Roll the reconnaissance contest. Its winner will choose the kind of battle; after a tie a die chooses."""
    rules, terrain = game.rules(ReconRules), battle.terrain
    assert terrain
    checks = _contest(game, battle, terrain, lineup)
    lead = checks[0].margin - checks[1].margin
    winner = 0 if lead > 0 else 1
    if not lead or lineup.ways[winner].bunkered:
        [die] = game.dice.roll(1)
        kind: Kind = "pitched" if die <= rules.terrain_ratings[terrain] else "encounter"
        begun = begin(game, battle, kind, None)
        return [Scouted(begun.battle, checks, lead, die), begun]
    own, foe = battle.sides[winner], battle.sides[1 - winner]
    sight, sighting = scouted(game, foe), own.sighting
    if foe.force:
        temper = None if foe.force.temper == BY_GM else foe.force.temper
        sighting = sighting.but(troops=sighting.troops or sight.troops, temper=temper)
    battle = battle.with_side(winner, intelligence=tuple(sight.lines), sighting=sighting)
    battle = game.put(battle.but(advantage=(winner, rules.advantage(abs(lead), terrain))))
    return [Scouted(battle, checks, lead, None)]


def _contest(game: Game, battle: Battle, terrain: str, lineup: Lineup) -> list[Check]:
    rules, war, ways = game.rules(ReconRules), game.rules(BattleRules), lineup.ways
    lines = [line_of(game, side) for side in battle.sides]
    strengths = [strength_of(war, line, battle.light, {}) for line in lines]
    checks = []
    for side, name in zip(SIDES, names(game, battle), strict=True):
        talents = [commander(game, battle.sides[side], skill) for skill in rules.skills]
        skills = listed(f"{t.skill} {t.level}" + (f" ({t.who})" if t.who else "") for t in talents)
        base = f"{skills}: average", sum(talent.level for talent in talents) // len(talents)
        modifiers = [
            *recon_modifiers(rules, ways[side], ways[1 - side], lines[side], terrain),
            *superiorities(war, rules.classes, strengths[side], strengths[1 - side]),
            ("Modifier", within(lineup.words[side].modifier, -limits.MODIFIER, limits.MODIFIER, "A modifier")),
        ]
        checks.append(check(game, base, modifiers, bold(sentence(name))))
    return checks


def confuses(advantage: Advantage, kind: Kind) -> bool:
    return advantage == "ambush" or (advantage == "surprise" and kind == "encounter")


def confused_by(battle: Battle, kind: Kind) -> int | None:
    """The side that starts confused, if the winner of the reconnaissance chooses so."""
    assert battle.advantage
    winner, advantage = battle.advantage
    return 1 - winner if confuses(advantage, kind) else None


def as_fought(battle: Battle, kind: Kind, confused: int | None) -> Battle:
    """The battle as its first round would find it, before the sides have seen each other."""
    battle = battle.but(fought_as=kind)
    return battle if confused is None else battle.with_side(confused, confused=True)


def choose(game: Game, battle: Battle, kind: Kind) -> Begun:
    return begin(game, battle, kind, confused_by(battle, kind))


def begin(game: Game, battle: Battle, kind: Kind, confused: int | None) -> Begun:
    battle = as_fought(battle, kind, confused).but(stage="fighting")
    for side, own in enumerate(battle.sides):
        sight, sighting = sighted(game, battle, side), own.sighting
        guesses = own.intelligence if kind == "encounter" else ()  # a pitched battle leaves nothing to guess
        if battle.sides[1 - side].force and (kind == "pitched" or not sighting.troops):
            sighting = sighting.but(troops=sight.troops)
        fighters = mustered(game, own)
        battle = battle.with_side(side, fighters=fighters, intelligence=(*guesses, *sight.lines), sighting=sighting)
        for company in own.companies:
            game.put(game.get(Company, company).but(exerted=True))
    return Begun(game.put(battle))
