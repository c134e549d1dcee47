"""A company's standing with each lord: what changes it, and what it changes."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from math import ceil

from bot.rules import limits
from bot.rules.events import Weight
from bot.rules.game import Game
from bot.rules.report import Term
from bot.rules.text import abridged, bold, clip, signed
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.facts import JobEnded
from bot.rulesets.middenhjem.questions import FeeShift, HiringModifier, Lead, LocalRelations, WhyNotHired, WorkSought
from bot.rulesets.middenhjem.records.lords import BEST_STANDING, WORST_STANDING, Lord, Standing
from bot.rulesets.middenhjem.world import lords
from bot.rulesets.middenhjem.world.lord_tables import Lords
from bot.rulesets.middenhjem.world.notice_rows import filled

NAMED = 3  # lords, in one line

STANDING = "standing"
"""The kind of the event that tells of a change of standing."""


def record_of(game: Game, company_id: int, lord: Lord) -> Standing | None:
    return next((one for one in game.of(Standing, company_id) if one.lord == lord.id), None)


def standing_with(game: Game, company_id: int, lord: Lord | None) -> int:
    """A company's standing with a lord. With no lord it is 0."""
    record = record_of(game, company_id, lord) if lord else None
    return record.level if record else 0


def in_words(game: Game, level: int) -> str:
    """A standing as its word and its number, as in "trusted (+2)"."""
    return f"{game.rules(Lords).word(level)} ({signed(level) if level else 0})"


def shift(game: Game, company_id: int, lord: Lord, steps: int, cause: str) -> str | None:
    """Change a standing, and tell of it as an event. Return that sentence, or None if it could go no further.

    Args:
        cause: Reads after "for", as in "burning the mill".
    """
    if not (moved := move(game, company_id, lord, steps, cause)):
        return None
    now = in_words(game, standing_with(game, company_id, lord))
    text = f"standing with {bold(lord.name)} {'rises' if moved > 0 else 'falls'} to {now}, for {cause}."
    game.tell(STANDING, company_id, text)
    tell_of_an_extreme(game, company_id, lord)
    return text


def move(game: Game, company_id: int, lord: Lord, steps: int, cause: str) -> int:
    """Change a standing as far as its limits allow, and return by how much."""
    before = standing_with(game, company_id, lord)
    level = max(WORST_STANDING, min(BEST_STANDING, before + steps))
    if level != before:
        record = record_of(game, company_id, lord) or game.new(Standing, company=company_id, lord=lord.id)
        game.put(record.but(level=level, cause=clip(cause, limits.NOTE), since=calendar_of(game).after(0, game.minute)))
    return level - before


def tell_of_an_extreme(game: Game, company_id: int, lord: Lord) -> None:
    """Tell what a lord does about a standing that has reached its best or its worst."""
    trait = lords.trait_of(game, lord)
    lines = {BEST_STANDING: trait.pleased, WORST_STANDING: trait.angered}
    if line := lines.get(standing_with(game, company_id, lord)):
        game.tell(STANDING, company_id, filled(line, lord=bold(lord.name)), Weight.DEED)


def job_ended(game: Game, fact: JobEnded) -> Iterator[str]:
    """Raise the standing of a company that did a lord's job, or lower that of one that did not."""
    if not (lord := lords.patron_of(game, fact.job)):
        return
    rules, offence, company = game.rules(Lords).standing, lords.trait_of(game, lord).failure, fact.contract.company
    steps, doing = {
        "done": (rules.done, "finishing"),
        "failed": (rules.failed + offence, "failing"),
        "abandoned": (rules.abandoned + offence, "abandoning"),
    }[fact.result]
    if moved := move(game, company, lord, steps, f"{doing} “{fact.job.name}”"):
        tell_of_an_extreme(game, company, lord)
        now = game.rules(Lords).word(standing_with(game, company, lord))
        yield f"standing {signed(moved)} with {lord.name} (now {now})"


def mends_at(game: Game, record: Standing) -> int:
    """The minute at which a standing below 0 rises a step by itself."""
    ukes = game.rules(Lords).standing.mends_ukes * lords.trait_of(game, game.get(Lord, record.lord)).grudge
    return calendar_of(game).after(ceil(ukes * calendar_of(game).delukes_per_uke), record.since)


def mend(game: Game) -> None:
    """Raise each standing below 0 whose time has come. The lords who now think alike of a company are told as one."""
    cause, mended = "giving no fresh offence", defaultdict[tuple[int, int], list[str]](list)
    for record in [one for one in game.all(Standing).values() if one.level < 0 and mends_at(game, one) <= game.minute]:
        lord = game.get(Lord, record.lord)
        move(game, record.company, lord, 1, cause)
        mended[record.company, record.level + 1].append(bold(lord.name))
    for (company, level), names in mended.items():
        text = f"standing with {abridged(names, NAMED)} rises to {in_words(game, level)}, for {cause}."
        reopens = level == game.rules(Lords).standing.closed_at + 1
        game.tell(STANDING, company, text, Weight.NEWS if reopens else Weight.ROUTINE)


def is_barred(game: Game, company_id: int, lord: Lord | None) -> bool:
    return lord is not None and standing_with(game, company_id, lord) <= game.rules(Lords).standing.closed_at


def barring(game: Game, company_id: int, lord: Lord | None) -> str | None:
    """Say that a lord gives the company no job, if that is so."""
    if lord and is_barred(game, company_id, lord):
        return f"{lord.name} has barred the company. Time or wergild mends that: see Lords, on the company's card."
    return None


def why_not_hired(game: Game, question: WhyNotHired) -> Iterator[str]:
    if reason := barring(game, question.company.id, lords.patron_of(game, question.job)):
        yield reason


def no_work(game: Game, question: WorkSought) -> Iterator[Lead]:
    """Refuse a search for work where the company is barred, since whatever it found would be the lord's."""
    company = question.company
    if reason := barring(game, company.id, lords.lord_of(game, company.settlement)):
        yield Lead("no job", Fraction(0), lambda _place, _rolls: None, advisable=False, refusal=reason)


def fee_shift(game: Game, question: FeeShift) -> Iterator[int]:
    if level := standing_with(game, question.company.id, lords.patron_of(game, question.job)):
        yield level * game.rules(Lords).standing.fee


def hiring_modifier(game: Game, question: HiringModifier) -> Iterator[Term]:
    level = standing_with(game, question.company.id, lords.lord_of(game, question.company.settlement))
    if abs(level) >= game.rules(Lords).standing.hiring_from:
        yield "Standing", 1 if level > 0 else -1


def local_relations(game: Game, question: LocalRelations) -> Iterator[int]:
    yield standing_with(game, question.company.id, lords.lord_over(game, question.company))
