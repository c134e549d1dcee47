"""The effects that only an incident has: on its merc, on its band, and on the job in hand."""

from collections.abc import Iterator

from bot.rules.events import Weight
from bot.rules.game import Game
from bot.rules.text import signed
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.loyalty import shifted
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.bands import MOST_STRENGTH, Band, Feud
from bot.rulesets.middenhjem.records.company import Merc
from bot.rulesets.middenhjem.records.stories import CastEffects
from bot.rulesets.middenhjem.roster import pay
from bot.rulesets.middenhjem.troop_types import Troops
from bot.rulesets.middenhjem.whereabouts import contract_of
from bot.rulesets.middenhjem.world import bands, feuds
from bot.rulesets.middenhjem.world.band_tables import Bands
from bot.rulesets.middenhjem.world.tables import World


def merc_of(game: Game, effects: CastEffects) -> Merc | None:
    """The merc whom the effects act on, if they still serve."""
    merc = game.all(Merc).get(effects.merc or 0)
    return merc if merc and merc.serving else None


def familiar(merc: Merc) -> str:
    """A merc's name without the byname that they have earned, which would be a mouthful in every line."""
    byname = merc.career.byname
    return merc.name.removesuffix(f" {byname.name}") if byname else merc.name


def first_name(name: str) -> str:
    return name.partition(" ")[0]


def _band_of(game: Game, effects: CastEffects) -> Band | None:
    return next((band for band in bands.living(game) if band.foe == effects.foe), None) if effects.foe else None


def _equipped(game: Game, merc: Merc, grades: int) -> Merc:
    """The merc with equipment that is so many grades better, as far as the grades go."""
    ladder = list(game.rules(Troops).equipment)
    if not grades or not merc.equipment:
        return merc
    return merc.but(equipment=ladder[min(ladder.index(merc.equipment) + grades, len(ladder) - 1)])


def stakes(game: Game, company_id: int, effects: CastEffects, *, done: bool) -> Iterator[str]:
    """List what these effects would change, in a few words each."""
    if effects.edge:
        yield f"reconnaissance {signed(effects.edge)} on this job"
    if merc := merc_of(game, effects):
        if effects.leaves:
            yield f"{familiar(merc)} leaves"
        if effects.merc_loyalty:
            yield f"{familiar(merc)}'s Loyalty {signed(effects.merc_loyalty)}"
        if (better := _equipped(game, merc, effects.gear)) != merc:
            upkeep = pay.cost_of(game, better) - pay.cost_of(game, merc)
            yield f"{better.equipment} gear for {familiar(merc)} ({coins(upkeep)} more an uke)"
    if band := _band_of(game, effects):
        if effects.band_strength:
            yield f"{first_name(band.leader)}'s band {'grows' if effects.band_strength > 0 else 'is weakened'}"
        feud = feuds.feud_between(game, company_id, band)
        if effects.grudge is not None and effects.grudge != (feud is not None and feud.grudge is not None):
            yield f"{first_name(band.leader)} {'bears a' if effects.grudge else 'drops the'} grudge"
    if (effects.remember or effects.next) and not done:
        yield "more may come of it"


def apply(game: Game, company_id: int, effects: CastEffects) -> None:
    if effects.edge and (contract := contract_of(game, company_id)):
        most = game.rules(World).scouting.most_edge
        game.put(contract.but(edge=max(-most, min(most, contract.edge + effects.edge))))
    if merc := merc_of(game, effects):
        merc = game.put(_equipped(game, shifted(merc, effects.merc_loyalty), effects.gear))
        if effects.leaves:
            game.put(merc.but(status="dismissed", arrears=0))
            game.tell("dismissed", company_id, f"{merc.name} leaves the company.", Weight.ROUTINE, mercs=[merc.id])
    if band := _band_of(game, effects):
        _move_band(game, company_id, band, effects)


def _move_band(game: Game, company_id: int, band: Band, effects: CastEffects) -> None:
    """Change a band's strength and its leader's grudge. Only a battle can destroy it."""
    rules = game.rules(Bands)
    if effects.band_strength:
        least, strength = min(band.strength, rules.least_strength), band.strength * (100 + effects.band_strength) // 100
        game.put(band.but(strength=max(least, min(strength, MOST_STRENGTH))))
        bands.withdraw_hunt(game, band)
    feud = feuds.feud_between(game, company_id, band)
    if effects.grudge:
        feud = feud or game.new(Feud, company=company_id, band=band.id)
        game.put(feud.but(grudge=calendar_of(game).after(rules.leaders.grudge_after, game.minute)))
    elif effects.grudge is False and feud:
        game.put(feud.but(grudge=None))
