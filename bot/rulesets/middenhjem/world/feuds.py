"""What a band and a company do to each other, and what both remember of it."""

from collections.abc import Iterator
from fractions import Fraction

from bot.rules.events import Weight
from bot.rules.game import Game
from bot.rules.text import bold, counted, listed, sentence
from bot.rulesets.middenhjem import meetings
from bot.rulesets.middenhjem.battle import foes
from bot.rulesets.middenhjem.battle.steps.endings import survivors
from bot.rulesets.middenhjem.calendar import calendar_of, ukes_from_now
from bot.rulesets.middenhjem.facts import BattleEnded, CaptiveReleased, ForceComes, MercDied
from bot.rulesets.middenhjem.jobs import fights
from bot.rulesets.middenhjem.lots import happens
from bot.rulesets.middenhjem.questions import WhatLiesBetween
from bot.rulesets.middenhjem.records.bands import Band, Blow, Feud, Meeting
from bot.rulesets.middenhjem.records.battle import Battle, Force
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.records.places import Journey
from bot.rulesets.middenhjem.troop_types import Troops, force_strength
from bot.rulesets.middenhjem.whereabouts import job_of, place_of
from bot.rulesets.middenhjem.world import bands
from bot.rulesets.middenhjem.world.band_tables import Bands


def feud_between(game: Game, company_id: int, band: Band) -> Feud | None:
    return next((feud for feud in game.of(Feud, company_id) if feud.band == band.id), None)


def _feud(game: Game, company_id: int, band: Band) -> Feud:
    return feud_between(game, company_id, band) or game.new(Feud, company=company_id, band=band.id)


def _where(game: Game, company: Company) -> str:
    journey = game.all(Journey).get(company.id)
    return f"on the way to {journey.destination}" if journey else f"at {place_of(game, company)}"


def _killings(blows: list[Blow]) -> str:
    places = dict.fromkeys(blow.where for blow in blows)
    return listed(f"{listed(blow.name for blow in blows if blow.where == where)} {where}" for where in places)


def introduction(game: Game, company_id: int, band: Band) -> str:
    """Name a band's leader with what lies between them and a company: "Ketil, who killed Kolbein at Tussehola"."""
    name, feud = bold(band.leader), feud_between(game, company_id, band)
    if not feud:
        return name
    if own := [blow for blow in feud.slain if blow.leader == band.leader]:
        return f"{name}, who killed {_killings(own)}"
    if feud.slain:
        return f"{name}, whose band killed {_killings(list(feud.slain))}"
    if not feud.last:
        return name
    if feud.last.leader != band.leader:
        upshot = "whom you beat" if feud.last.won else "who beat you"
        return f"{name}, heir to {feud.last.leader}, {upshot} {feud.last.where}"
    if feud.grudge is not None:
        return f"{name}, who has not forgiven you for what happened {feud.last.where}"
    return f"{name}, whose band {'you beat' if feud.last.won else 'beat you'} {feud.last.where}"


def tally(feud: Feud) -> str:
    counts = (feud.victories, "victory", "victories"), (feud.defeats, "defeat", "defeats")
    return listed(counted(*count) for count in counts if count[0])


def what_lies_between(game: Game, question: WhatLiesBetween) -> Iterator[str]:
    if band := bands.band_of(game, question.force):
        yield f"They answer to {introduction(game, question.company.id, band)}."


def _is_free(game: Game, band: Band) -> bool:
    """Whether a band's leader can come to a battle: they are not captive, and not in another."""
    forces = (side.force for battle in game.all(Battle).values() if battle.in_play for side in battle.sides)
    return band.taken is None and not any(f and f.leader and f.leader.hero == band.leader for f in forces)


def _at_the_lair(game: Game, company_id: int, band: Band) -> bool:
    contract = fights.fought_for(game, company_id)
    return contract is not None and bands.is_lair_hunt(band, job_of(game, contract))


def force_comes(game: Game, fact: ForceComes) -> Iterator[Force]:
    """Settle who comes with a band's party, and tell the company whose party it is."""
    company, force = fact.company, bands.as_it_comes(game, fact.force)
    if not (band := bands.band_of(game, force)):
        return
    feud, at_home = feud_between(game, company.id, band), _at_the_lair(game, company.id, band)
    eager = at_home or (feud is not None and feud.grudge is not None)
    who = introduction(game, company.id, band)
    if not force.leader and _is_free(game, band) and (eager or happens(game, game.rules(Bands).leaders.with_party)):
        force = foes.with_leader(game, force, band.leader)
        text = bands.news(game, band, game.rules(Bands).news.entrances, who)
        game.tell(bands.BAND, company.id, text, Weight.DEED if feud else Weight.NEWS)
    elif feud and band.taken is None:
        game.tell(bands.BAND, company.id, f"old acquaintances turn up, sent by {who}.")
    yield force


def avenger(game: Game, company: Company) -> Force | None:
    """Roll for a leader with a grudge to find a company on the march. Their party is sized to the company."""
    rules = game.rules(Bands)
    for feud in game.of(Feud, company.id):
        if feud.grudge is not None and feud.grudge <= game.minute:
            band = game.get(Band, feud.band)
            if band in bands.living(game) and _is_free(game, band) and happens(game, rules.leaders.grudge):
                wanted = meetings.fit_strength(game, company) * rules.leaders.grudge_threat
                return foes.raise_band(game, band.foe, min(wanted, band.strength * rules.party))
    return None


def battle_ended(game: Game, fact: BattleEnded) -> Iterator[str]:
    """Take a party's losses from its band, remember the battle, and see what became of the leader."""
    clash = meetings.clash_of(game, fact.battle)
    if not clash or clash.slipped or not (band := bands.band_of(game, clash.band)):
        return
    rules, company, won = game.rules(Bands), clash.company, clash.result == "won"
    for fought in fact.battle.companies:
        _remember(game, fact.last_stand, game.get(Company, fought), band, clash)
    band = bands.weaken(game, band, round(_losses(game, fact.battle, clash)))
    if won and _at_the_lair(game, company.id, band):
        yield sentence(bands.destroy(game, band, company.id))
        return
    if won:
        band = game.put(band.but(raids=max(0, band.raids - 1), turn=ukes_from_now(game, 1)))
    spent = band.strength <= rules.least_strength
    if won and not band.lair.found and (spent or happens(game, rules.finding.after_victory)):
        lair = band.lair
        band = game.put(band.but(lair=lair.but(found=True)))
        text = f"the beaten leave a trail to their lair: {bold(lair.name)}, near {bands.town_of(game, band)}."
        game.tell(bands.BAND, company.id, text, Weight.DEED)
        yield sentence(text)
    bands.update_routes(game)
    fate = next((hero.fate for hero in fact.battle.heroes if hero.name == band.leader), None)
    if fate == "dead":
        bands.replace_leader(game, band, company.id)
    elif fate == "captive":
        game.put(band.but(taken=game.minute))
    elif fate == "escaped":
        yield _bear_a_grudge(game, company.id, band)


def _losses(game: Game, battle: Battle, clash: meetings.Clash) -> Fraction:
    """The TS that a party has lost. One that is beaten is lost whole, and some of one that flees never go back."""
    troops, left = game.rules(Troops), None if clash.destroyed else survivors(battle)
    returning = force_strength(troops, left) * (1 - game.rules(Bands).deserters * clash.band_gone) if left else 0
    return force_strength(troops, clash.band) - returning


def _remember(game: Game, battle: Battle, company: Company, band: Band, clash: meetings.Clash) -> None:
    feud, where, won = _feud(game, company.id, band), _where(game, company), clash.result == "won"
    fighters = (game.get(Merc, merc) for side in battle.sides for merc in side.fighters)
    fallen = [merc for merc in fighters if merc.company == company.id and (merc.status == "dead" or not merc.able)]

    def blows(*, dead: bool) -> tuple[Blow, ...]:
        struck = (merc for merc in fallen if (merc.status == "dead") == dead)
        return tuple(Blow(merc=m.id, name=m.name, where=where, leader=band.leader, minute=game.minute) for m in struck)

    most = game.rules(Bands).leaders.remembered
    feud = feud.but(slain=(*feud.slain, *blows(dead=True))[-most:], dying=blows(dead=False)[:most])
    if won or clash.lost:
        feud = feud.but(last=Meeting(won=won, where=where, leader=band.leader))
        feud = feud.but(victories=feud.victories + won, defeats=feud.defeats + clash.lost)
    game.put(feud.but(grudge=None) if clash.band.leader else feud)  # the leader has had their day


def _bear_a_grudge(game: Game, company_id: int, band: Band) -> str:
    """Set a leader who has got away against a company. One who has got away too often loses the band instead."""
    rules, feud = game.rules(Bands), _feud(game, company_id, band)
    if feud.escapes + 1 >= rules.leaders.escapes:
        game.tell(bands.BAND, company_id, text := bands.news(game, band, rules.news.deposed))
        bands.replace_leader(game, band, company_id)
        return text
    from_then = calendar_of(game).after(rules.leaders.grudge_after, game.minute)
    game.put(feud.but(grudge=from_then, escapes=feud.escapes + 1))
    vow = rules.news.grudges[(2 * feud.id + feud.victories) % len(rules.news.grudges)]  # another each time
    game.tell(bands.BAND, company_id, text := bands.news(game, band, [vow]))
    return text


def merc_died(game: Game, fact: MercDied) -> None:
    """Lay a death at a band's door, if the merc fell to it within the last uke and has died out of battle."""
    merc, most = fact.merc, game.rules(Bands).leaders.remembered
    for feud in game.of(Feud, merc.company) if fact.battle is None else ():
        for blow in feud.dying:
            if blow.merc == merc.id and game.minute - blow.minute <= calendar_of(game).uke:
                game.put(feud.but(slain=(*feud.slain, blow)[-most:], dying=tuple(b for b in feud.dying if b != blow)))


def captive_released(game: Game, fact: CaptiveReleased) -> Iterator[str]:
    """A leader who is handed in is replaced. One who is ransomed goes home with a grudge, and one freed with none."""
    captive = fact.captive
    band = next((one for one in bands.living(game) if (one.foe, one.leader) == (captive.force, captive.name)), None)
    if not band:
        return
    if fact.how == "handed in":
        yield f"{sentence(band.foe)} now follow {bold(bands.replace_leader(game, band, captive.company).leader)}."
        return
    band = game.put(band.but(taken=None))
    if fact.how == "ransomed":
        yield _bear_a_grudge(game, captive.company, band)
    elif not band.lair.found:
        game.put(band.but(lair=band.lair.but(found=True)))
        text = f"{bold(band.leader)} goes straight home, and is followed to {bold(band.lair.name)}."
        game.tell(bands.BAND, captive.company, text, Weight.DEED)
        yield text
