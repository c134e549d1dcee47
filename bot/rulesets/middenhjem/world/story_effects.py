"""Middenhjem's share of a story or an incident: its rolls, its warnings, and its effects besides money."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import cast

from bot.rules import fields, limits, stories
from bot.rules.digest import Digest
from bot.rules.events import Weight
from bot.rules.game import Game
from bot.rules.names import as_name, match_short, pick
from bot.rules.report import Report, Roll
from bot.rules.stories import Aftermath, Sequel, Story
from bot.rules.text import abridged, bold, command, counted, listed, percent, sentence, signed, uncapitalised
from bot.rulesets.middenhjem import meetings
from bot.rulesets.middenhjem.battle import encounters, foes
from bot.rulesets.middenhjem.calendar import DELUKE
from bot.rulesets.middenhjem.health.treatments import within_reach
from bot.rulesets.middenhjem.health.wounds import injure
from bot.rulesets.middenhjem.loyalty import LoyaltyRules, check_loyalty, morale, shifted
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records import stories as records
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.records.lords import BEST_STANDING, WORST_STANDING, Lord
from bot.rulesets.middenhjem.records.stories import MOST_DELAY, MOST_WOUND, Answer, CastEffects
from bot.rulesets.middenhjem.rolls import IQ, Rolls, best, check
from bot.rulesets.middenhjem.roster import pay, recruiting
from bot.rulesets.middenhjem.roster.natures import Natures
from bot.rulesets.middenhjem.troop_types import Troops
from bot.rulesets.middenhjem.world import cast_effects, lords, memories, renown, standing
from bot.rulesets.middenhjem.world.tables import World

NAMED = 4

_ARTICLE = re.compile(r"^(?:with )?(?:the |an? )?", re.IGNORECASE)


def hirelings(game: Game, company_id: int) -> list[Merc]:
    """The conscious hirelings who are with the company, or were left in the settlement where it stands."""
    company = game.get(Company, company_id)
    about = (merc for merc in game.serving(company_id, Merc) if within_reach(company, merc))
    return [merc for merc in about if merc.health.conscious and merc.loyalty is not None]


class Teller(stories.Teller[Answer, CastEffects]):
    """A new effect is a field of `Effects`, and a line each in `effect_fields`, `stakes` and `apply`."""

    answer_kind = Answer

    def effect_fields(self, game: Game) -> Sequence[fields.Field]:
        return (
            fields.number("renown", -limits.MODIFIER, limits.MODIFIER),
            fields.number("standing", 2 * WORST_STANDING, 2 * BEST_STANDING),
            fields.one_of("lord", [lord.name for lord in game.all(Lord).values()]),
            fields.number("loyalty", -limits.MODIFIER, limits.MODIFIER),
            _count(fields.switch("loyalty check"), ""),
            _count(fields.number("delay", 0, MOST_DELAY), "delukes?|days?"),
            _count(fields.number("wound", 0, MOST_WOUND), "d6?|dice|die"),
            fields.Field("recruit", lambda typed: _row(typed, game.rules(Troops).types, "troop type")),
            fields.Field("called", as_name),
            fields.Field("battle", lambda typed: _row(typed, game.rules(foes.Foes).foes, "foe")),
            fields.one_of("against", game.rules(Natures).natures),
            fields.one_of("skill", [IQ, *game.rules(Rolls).defaults]),
            fields.number("modifier", -limits.MODIFIER, limits.MODIFIER),
        )

    def hindrance(self, game: Game, company_id: int) -> str:
        company = game.get(Company, company_id)
        return "in battle" if company.battle is not None else "in quarters" if company.quarters else ""

    def is_delegated(self, game: Game, company_id: int) -> bool:
        return game.get(Company, company_id).lieutenant == "everything"

    def chance(self, game: Game, company_id: int, answer: Answer) -> float | None:
        if not answer.skill:
            return None
        return game.rules(Rolls).chance(best(game, game.get(Company, company_id), answer.skill).level + answer.modifier)

    def is_safe(self, answer: Answer) -> bool:
        known = None if answer.hidden else answer.then
        return not (answer.skill or (known and (known.wound or known.battle or known.leaves)))

    def risks_a_merc(self, game: Game, company_id: int, answer: Answer) -> bool:
        rules = game.rules(Natures)
        known = [effects for effects in (answer.then, answer.otherwise) if effects and not answer.hidden]
        checks_all = any(effects.loyalty_check for effects in known)
        tested = hirelings(game, company_id) if checks_all else _objectors(game, company_id, answer)
        shift = rules.shaken + min((effects.loyalty for effects in known), default=0)
        return any((merc.loyalty or 0) + shift <= rules.deserts_at for merc in tested)

    def stakes(self, game: Game, company_id: int, effects: CastEffects, *, done: bool = False) -> list[str]:
        stakes = (
            effects.renown and f"renown {signed(effects.renown)}",
            effects.standing
            and (lord := _lord(game, company_id, effects))
            and f"standing {signed(effects.standing)} with {lord.name}",
            effects.loyalty and f"Loyalty {signed(effects.loyalty)}",
            effects.loyalty_check and "each hireling rolls Loyalty" + ("" if done else ", and may desert"),
            effects.delay and f"{counted(effects.delay, DELUKE)} lost",
            effects.wound and _a_wound(game, effects),
            effects.recruit
            and f"one more {effects.recruit}" + ("" if done else _wage(game, company_id, effects.recruit)),
            effects.battle and ("a battle" if done else f"a battle with {effects.battle}"),
        )
        others = cast_effects.stakes(game, company_id, effects, done=done)
        return [*super().stakes(game, company_id, effects), *(str(stake) for stake in stakes if stake), *others]

    def forecast(self, game: Game, company_id: int, answer: Answer) -> str:
        outcome = super().forecast(game, company_id, answer)
        if not answer.otherwise:
            return outcome
        roll = f"{answer.skill} {percent(self.chance(game, company_id, answer) or 0)}"
        failure = ", ".join(self.stakes(game, company_id, answer.otherwise))
        return f"{roll}: {outcome or 'no harm'}; else {failure or 'no harm'}"

    def read_back(self, game: Game, company_id: int, answer: Answer) -> Iterator[str]:
        outcomes = filter(None, (answer.then, answer.otherwise))
        if any(effects.standing and not _lord(game, company_id, effects) for effects in outcomes):
            yield f"⚠️ The company is in no lord's land, so no standing would change. {command('gm lord')} adds a lord."
        if answer.against:
            yield f"Each {answer.against} hireling rolls Loyalty, and players are warned of that."
        if answer.then and answer.otherwise:
            roll = f"{answer.skill} {signed(answer.modifier)}" if answer.modifier else answer.skill
            yield self.in_full(game, company_id, answer.then, f"If {roll} succeeds:")
            yield self.in_full(game, company_id, answer.otherwise, "If it fails:")
        else:
            yield from super().read_back(game, company_id, answer)

    def warnings(self, game: Game, company_id: int, answer: Answer) -> Iterator[str]:
        """Name those whose nature the choice goes against, and tell apart those whom a failed check would lose."""
        if answer.hidden and answer.skill:
            yield f"rolls {answer.skill}"
        if answer.hidden:  # who would desert depends on the hidden outcome, so this must not tell them apart
            if names := [merc.name for merc in _objectors(game, company_id, answer)]:
                yield f"{answer.against} {abridged(names, NAMED)} may lose Loyalty, or even desert"
            return
        rules, unshakeable = game.rules(Natures), game.rules(LoyaltyRules).unshakeable
        shift = min((effects.loyalty for effects in (answer.then, answer.otherwise) if effects), default=0)
        at_worst = {merc.id: (merc.loyalty or 0) + shift for merc in _objectors(game, company_id, answer)}
        at_risk = [merc for merc, loyalty in at_worst.items() if loyalty < unshakeable]
        leaving = [merc for merc in at_risk if at_worst[merc] + rules.shaken <= rules.deserts_at]
        for group, risk in (leaving, "desert"), ([merc for merc in at_risk if merc not in leaving], "lose Loyalty"):
            if group:
                yield f"{answer.against} {abridged([game.get(Merc, one).name for one in group], NAMED)} may {risk}"

    def rehearse(self, game: Game, company_id: int, answer: Answer) -> None:
        super().rehearse(game, company_id, answer)
        if answer.then and answer.then.recruit and not answer.skill:
            recruiting.pay_on_signing(game, _enlist(game, company_id, answer.then.recruit, answer.then.called))

    def decide(self, game: Game, company_id: int, answer: Answer) -> tuple[CastEffects | None, Roll | None, bool]:
        if not answer.skill:
            return answer.then, None, True
        talent = best(game, game.get(Company, company_id), answer.skill)
        result = check(game, talent.base, [("Modifier", answer.modifier)], talent.who)
        return answer.then if result.passed else answer.otherwise, result.roll, result.passed

    def bearable(self, game: Game, company_id: int, effects: CastEffects) -> CastEffects:
        held = game.get(Company, company_id).renown
        return super().bearable(game, company_id, effects).but(renown=max(effects.renown, -held))

    def is_memorable(self, effects: CastEffects) -> bool:
        return bool(effects.renown or effects.standing or effects.recruit or effects.battle or effects.leaves)

    def apply(self, game: Game, story: Story, answer: Answer, effects: CastEffects, after: Aftermath) -> None:
        company_id = story.company
        renown.gain(game, company_id, effects.renown)
        if effects.standing and (lord := _lord(game, company_id, effects)):
            cause = "a private matter" if story.private else f"its part in “{story.title}”"
            if story.by_gm and (told := standing.shift(game, company_id, lord, effects.standing, cause)):
                after.news.append(sentence(told))
            elif not story.by_gm and standing.move(game, company_id, lord, effects.standing, cause):
                standing.tell_of_an_extreme(game, company_id, lord)  # the incident's own words have the change
        for merc in game.serving(company_id, Merc) if effects.loyalty else ():
            game.put(shifted(merc, effects.loyalty))
        company = game.get(Company, company_id)
        game.put(company.but(delay=company.delay + effects.delay))
        if effects.wound:
            _wound(game, story, effects, after)
        cast_effects.apply(game, company_id, effects)
        memories.note_choice(game, company_id, cast(records.Story, story).cast, effects)
        if effects.recruit:
            after.news.append(_recruit(game, company_id, effects.recruit, effects.called, is_paid=not answer.hidden))
        if effects.battle:
            after.sequel = _battle(game, company_id, effects.battle)
        tested = hirelings(game, company_id) if effects.loyalty_check else _objectors(game, company_id, answer)
        _test_loyalty(game, company_id, tested, after)


def _lord(game: Game, company_id: int, effects: CastEffects) -> Lord | None:
    """The lord whose regard is at stake: the one who is named, or else the one in whose land the company is."""
    return (
        lords.lord_named(game, effects.lord) if effects.lord else lords.lord_over(game, game.get(Company, company_id))
    )


def _count(field: fields.Field, units: str) -> fields.Field:
    """Let an effect be typed with its unit, or with no number for one."""
    return fields.Field(field.name, lambda typed: field.read(re.sub(rf"(?i)\s*(?:{units})$", "", typed) or "1"))


def _row(typed: str, names: Collection[str], what: str) -> str:
    """Find a row of a table by its name, in the singular or the plural, and with or without an article."""
    bare = {_ARTICLE.sub("", name): name for name in names}
    found = match_short(_ARTICLE.sub("", typed), bare, {})
    return bare[found] if found else pick(typed, names, what)


def _objectors(game: Game, company_id: int, answer: Answer) -> list[Merc]:
    return [merc for merc in hirelings(game, company_id) if merc.nature == answer.against] if answer.against else []


def _enlist(game: Game, company_id: int, role: str, name: str | None) -> Merc:
    return recruiting.enlist(game, game.get(Company, company_id), role, name, {})


def _wage(game: Game, company_id: int, role: str) -> str:
    """Say what a recruit would cost, in words that follow their role."""
    with game.seeded(0), game.attempt(keep=False) as tried:
        cost = pay.cost_of(game, _enlist(game, company_id, role, None))
    return (
        ""
        if tried.refusal
        else f", for {coins(recruiting.signing_fee(game, company_id, cost))} now and {coins(cost)} an uke"
    )


def _recruit(game: Game, company_id: int, role: str, name: str | None, *, is_paid: bool) -> str:
    """Sign a recruit. One whom the choice did not announce takes nothing before payday."""
    with game.attempt() as tried:
        merc = _enlist(game, company_id, role, name)
        cost = pay.cost_of(game, merc)
        if is_paid:
            recruiting.pay_on_signing(game, merc)
        else:
            game.tell("signed", company_id, f"{merc.name} signs as {role}.", Weight.DEED, mercs=[merc.id])
    if tried.refusal:
        return f"The {role} cannot be signed after all. {tried.refusal}"
    now = f"{coins(recruiting.signing_fee(game, company_id, cost))} now" if is_paid else "nothing now"
    return f"{bold(merc.name)} signs as {role}, for {now} and {coins(cost)} an uke."


def _a_wound(game: Game, effects: CastEffects) -> str:
    merc = cast_effects.merc_of(game, effects)
    return f"a {effects.wound}d wound" + (f" for {cast_effects.familiar(merc)}" if merc else "")


def _wound(game: Game, story: Story, effects: CastEffects, after: Aftermath) -> None:
    """Wound the merc whom the story is about, or else a hireling who is drawn by lot."""
    if not (exposed := hirelings(game, story.company)):
        return
    victim, dice = cast_effects.merc_of(game, effects) or game.dice.pick(exposed), game.dice.roll(effects.wound)
    hurt = injure(game, victim, sum(dice), cause=f"dies by mischance: {uncapitalised(story.public_title)}")
    after.working += Roll(label=victim.name, dice=dice, verdict="HP"), *hurt.working
    after.news.append(f"{bold(victim.name)} {listed([f'loses {sum(dice)} HP', *hurt.effects])}.")
    game.tell("wounded", story.company, f"{victim.name} loses {sum(dice)} HP.", Weight.ROUTINE, mercs=[victim.id])


def _battle(game: Game, company_id: int, band: str) -> Sequel:
    """Raise a band to fit the company. They meet once the story's other effects are over."""
    strength = meetings.fit_strength(game, game.get(Company, company_id)) * game.rules(World).incidents.threat
    foe = foes.raise_band(game, band, strength)

    def with_card(title: str) -> Report:
        company = game.get(Company, company_id)
        return encounters.encounter_card(game, company, foe, terrain=meetings.ground_at(game, company), title=title)

    def in_digest(digest: Digest) -> None:
        company = game.get(Company, company_id)
        encounters.encounter(game, company, foe, digest, terrain=meetings.ground_at(game, company))

    return Sequel(with_card, in_digest)


def _test_loyalty(game: Game, company_id: int, mercs: Sequence[Merc], after: Aftermath) -> None:
    rules, bonus, shaken = game.rules(Natures), morale(game, company_id), []
    for merc in mercs:
        holds, working = check_loyalty(game, merc, bonus)
        after.working.append(working)
        if holds:
            continue
        merc = game.put(shifted(merc, rules.shaken))
        if (merc.loyalty or 0) <= rules.deserts_at:
            game.put(merc.but(status="deserted", arrears=0))
            game.tell(
                "deserted", company_id, f"{merc.name} has had enough, and deserts.", Weight.GRAVE, mercs=[merc.id]
            )
            after.news.append(f"{bold(merc.name)} has had enough, and deserts.")
        else:
            shaken.append(bold(merc.name))
    if shaken:
        after.news.append(f"Loyalty {signed(rules.shaken)} for {abridged(shaken, 3 * NAMED)}.")
