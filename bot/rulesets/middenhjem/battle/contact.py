"""Two sides meet: by a reconnaissance contest, or at the GM's word."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.actions.access import allowed_modifier, company_names, find_company
from bot.rules import limits
from bot.rules.action import Access, action
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.names import Suggestion, find, match, pick
from bot.rules.report import Body, Choice, Refusal, Report, Roll, Tone, offer, report
from bot.rules.text import bold, command, dotted, listed, sentence
from bot.rulesets.middenhjem.battle.approach import Approach, Word, approach
from bot.rulesets.middenhjem.battle.cards import KINDS, billing, contest, desk_button, names, setting, tone_for
from bot.rulesets.middenhjem.battle.forces import force_names
from bot.rulesets.middenhjem.battle.intelligence import briefings, first_sight, rough_estimate
from bot.rulesets.middenhjem.battle.line import commander, line_of, mustered, true_name, upright
from bot.rulesets.middenhjem.battle.recon import ReconRules, recon_modifiers
from bot.rulesets.middenhjem.battle.sides import at_post, calling, post_named, waiting_line
from bot.rulesets.middenhjem.battle.strength import strength_of, superiorities
from bot.rulesets.middenhjem.battle.tables import BattleRules
from bot.rulesets.middenhjem.light import light_now
from bot.rulesets.middenhjem.records.battle import SIDES, Advantage, Battle, Force, Kind, Post, Side
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.rolls import Check, check
from bot.rulesets.middenhjem.troop_types import helpers


def enemy_names(game: Game) -> Iterator[Suggestion]:
    yield from force_names(game)
    yield from (Suggestion(company.value, "a company") for company in company_names(game))


@dataclass(frozen=True)
class Meeting:
    """What a GM says of two sides that meet."""

    company: str
    enemy: str
    terrain: str | None = None
    light: str | None = None
    words: tuple[Word, Word] = (Word(), Word())


def _meet(game: Game, meeting: Meeting) -> tuple[Battle, Sequence[Approach]]:
    """A new battle, which holds its companies from now on."""
    company = find_company(game, meeting.company, Company)
    first = Side(company=company.id)
    forces = game.all(Force).values()
    known: list[Force | Company] = [*forces]
    if not match(meeting.enemy, (force.name for force in forces)):
        known += game.companies(Company)
    enemy = find(meeting.enemy, known, "force or company", f"{command('battle force')} builds a force.")
    second = Side(force=enemy) if isinstance(enemy, Force) else Side(company=enemy.id)
    if first == second:
        raise Refusal("A company cannot fight itself.")
    for side in (first, second):
        if side.company and game.get(Company, side.company).battle is not None:
            raise Refusal(f"{bold(true_name(game, side))} is in a battle already. {command('battle end')} ends it.")
        if not upright(game, side):
            raise Refusal(
                f"{bold(true_name(game, side))} has nobody standing. {command('hire')}, {command('troop join')} "
                f"or {command('gm enlist')} puts someone in the line."
            )
    ways = [approach(game, side, word, company) for side, word in zip((first, second), meeting.words, strict=True)]
    ratings = game.rules(ReconRules).terrain_ratings
    battle = game.new(
        Battle,
        sides=tuple(_deployed(game, *one) for one in zip((first, second), ways, meeting.words, strict=True)),
        began=game.minute,
        light=light_now(game, meeting.light),
        terrain=None if meeting.terrain is None else pick(meeting.terrain, ratings, "terrain"),
    )
    for side in battle.sides:
        if side.company:
            game.put(game.get(Company, side.company).but(battle=battle.id))
    return battle, ways


def _deployed(game: Game, side: Side, way: Approach, word: Word) -> Side:
    if within(word.defense_bonus, 0, limits.MODIFIER, "A Defense Bonus") and not way.encamped:
        raise Refusal(f"Only the encamped have a Defense Bonus, and {bold(true_name(game, side))} is on the move.")
    works = [hireling.defense_bonus for _, hireling in helpers(game, side.company)] if side.company else []
    bonus = word.defense_bonus + max(works, default=0)
    return side.but(encamped=way.encamped, bunkered=way.bunkered, defense_bonus=bonus)


@action("battle.recon", Access.GM, secret=True)
def reconnoitre(game: Game, meeting: Meeting) -> Report:
    battle, ways = _meet(game, meeting)
    assert battle.terrain
    rules, called = game.rules(ReconRules), names(game, battle)
    checks = _scout(game, battle, battle.terrain, ways, meeting.words)
    lead, rating = checks[0].margin - checks[1].margin, rules.terrain_ratings[battle.terrain]
    winner = 0 if lead > 0 else 1
    if not lead or ways[winner].bunkered:
        verdict = f"Won by {abs(lead)} from a bunker, which makes it a tie." if lead else "A tie."
        die = game.dice.roll(1)
        kind: Kind = "pitched" if die[0] <= rating else "encounter"
        chance = Roll(label=f"A tie: pitched on {rating} or less", dice=die, verdict=KINDS[kind].lower())
        return _begin(game, battle, kind, None, *contest(battle, checks, verdict), chance)
    advantage = rules.advantage(abs(lead), battle.terrain)
    battle = battle.with_side(winner, intelligence=(rough_estimate(game, battle.sides[1 - winner]),))
    battle = game.put(battle.but(advantage=(winner, advantage)))
    confusing = [KINDS[kind].lower() for kind in KINDS if _confuses(advantage, kind)]
    told = report(
        f"{sentence(advantage)} for {called[winner]}",
        dotted(billing(game, battle), f"{battle.terrain}, Terrain Rating {rating}"),
        str(battle.light),
        *contest(battle, checks, f"Won by {abs(lead)}."),
        f"The choice of battle lies with {bold(called[winner])}.",
        f"The other side starts confused in the {listed(confusing, 'or the')}." if confusing else None,
        *briefings(game, battle),
        tone=tone_for(battle, winner),
        choices=options(battle),
    )
    return calling(game, told, battle)


def _scout(game: Game, battle: Battle, terrain: str, ways: Sequence[Approach], words: Sequence[Word]) -> list[Check]:
    rules, war = game.rules(ReconRules), game.rules(BattleRules)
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
            ("Modifier", allowed_modifier(game, words[side].modifier)),
        ]
        checks.append(check(game, base, modifiers, bold(sentence(name))))
    return checks


def _confuses(advantage: Advantage, kind: Kind) -> bool:
    return advantage == "ambush" or (advantage == "surprise" and kind == "encounter")


def options(battle: Battle) -> list[Choice]:
    assert battle.advantage
    return [offer(label, choose, Post(battle.id, battle.advantage[0]), kind).primary() for kind, label in KINDS.items()]


@action("battle.choose")
def choose(game: Game, post: Post, kind: Kind) -> Report:
    battle = at_post(game, post, captain=True)
    if battle.stage != "contact" or not battle.advantage:
        raise Refusal(f"That choice is past. {battle.outcome or f'{setting(battle)}.'}")
    return _begin(game, battle, kind, 1 - post.side if _confuses(battle.advantage[1], kind) else None)


@action("battle.start", Access.GM, secret=True)
def start(game: Game, meeting: Meeting, kind: Kind = "pitched", confused: int | None = None) -> Report:
    return _begin(game, _meet(game, meeting)[0], kind, confused)


def _begin(game: Game, battle: Battle, kind: Kind, confused: int | None, *body: Body) -> Report:
    battle = battle.but(stage="fighting", fought_as=kind)
    for side, own in enumerate(battle.sides):
        battle = battle.with_side(side, confused=side == confused, fighters=mustered(game, own))
        guesses = own.intelligence if kind == "encounter" else ()  # a pitched battle leaves nothing to guess
        battle = battle.with_side(side, intelligence=(*guesses, *first_sight(game, battle, side)))
        if own.company:
            game.put(game.get(Company, own.company).but(exerted=True))
    told = report(
        f"{KINDS[kind]}: {' against '.join(names(game, battle))}",
        *body,
        battle.terrain and sentence(battle.terrain),
        str(battle.light),
        None if confused is None else f"Confused in the first round: {bold(names(game, battle)[confused])}.",
        f"Each side gives its orders in secret, at its desk: {command('battle status')}.",
        "Against a hidden force the cards show the dice, and only the GM sees the odds." if battle.hidden else None,
        waiting_line(game, battle),
        *briefings(game, battle),
        tone=Tone.WARNING,
        choices=[desk_button(battle)],
    )
    return calling(game, told, game.put(battle))


@action("battle.light", Access.GM, secret=True)
def relight(game: Game, source: str | None = None, side: str | None = None) -> Report:
    battle, light = game.get(Battle, post_named(game, side).battle), light_now(game, source)
    if light == battle.light:
        raise Refusal(f"The battle has that light already. {command('weather')} and {command('gm advance')} change it.")
    game.put(battle.but(light=light))
    return report("The light changes", billing(game, battle), str(light))
