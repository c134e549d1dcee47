"""The card that lists the bands, and a GM's hand on them."""

from collections.abc import Iterator

from bot.actions import maps
from bot.actions.access import find_settlement
from bot.rules import fields, limits
from bot.rules.action import ANSWER, Access, Box, action
from bot.rules.game import Game
from bot.rules.names import as_name, pick
from bot.rules.report import GMS, MENU, Choice, Option, Refusal, Report, confirm, offer, part, report, view
from bot.rules.text import bold, clip, command, counted, dotted, fold_name, listed, sentence
from bot.rulesets.middenhjem.battle.foes import Foes
from bot.rulesets.middenhjem.records.bands import MOST_STRENGTH, Band
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.troop_types import Troops
from bot.rulesets.middenhjem.whereabouts import company_of
from bot.rulesets.middenhjem.world import bands, feuds, lairs
from bot.rulesets.middenhjem.world.band_tables import Bands
from bot.rulesets.middenhjem.world.notice_rows import Notices

MOST_BANDS = 100


def button(game: Game) -> Choice | None:
    return offer("Bands", show).repeatable() if settings_of(game).bands else None


def _describe(game: Game, band: Band, company: Company | None) -> str:
    """Describe a band as anyone may know it, with what lies between it and the reader's company."""
    town, lair = bands.town_of(game, band), band.lair
    feud = feuds.feud_between(game, company.id, band) if company else None
    leader = feuds.introduction(game, company.id, band) if company else bold(band.leader)
    ways = [" – ".join(route.ends) for route in bands.routes_near(game, band)] if bands.menace_of(game, band) else []
    more = band.raids * game.rules(Bands).left_alone.fee
    lines = (
        dotted(bold(sentence(band.foe)), game.rules(Foes).foes[band.foe].race),
        f"Led by {leader}{', and now a captive' * (band.taken is not None)}.",
        f"Their lair is {lair.name}, {lair.distance} rôst from {town}." if lair.found else f"Seen about {town}.",
        f"{counted(band.raids, 'raid')} unanswered: fees against them are {more}% higher." if band.raids else "",
        f"Ways that they make more dangerous: {listed(ways)}." if ways else "",
        f"You have had {feuds.tally(feud)} against them." if feud and feuds.tally(feud) else "",
        "⚠️ Their leader is looking for you, on any march." if feud and feud.grudge is not None else "",
    )
    return "\n".join(filter(None, lines)) + "\n"


def _truth(game: Game, band: Band) -> str:
    lair = band.lair
    where = f"{lair.name}, {lair.distance} rôst from {bands.town_of(game, band)}"
    return dotted(bold(sentence(band.foe)), f"TS {band.strength}", where, "found" if lair.found else "not found")


@action("bands.show")
def show(game: Game, company: int | None = None) -> Report:
    own = company_of(game, company) if company else game.current_company(Company)
    alive = sorted(bands.living(game), key=lambda band: not (own and feuds.feud_between(game, own.id, band)))
    gone = [f"{sentence(b.foe)}: {b.lair.name} stands empty." for b in game.all(Band).values() if b.destroyed]
    return view(
        dotted("Bands", own and own.name),
        *(_describe(game, band, own) for band in alive),
        None if alive or gone else "None has been heard of yet.",
        part(*gone, heading="Destroyed"),
        part(*(_truth(game, band) for band in alive), heading="In truth", audience=GMS) if game.gm else None,
        f"{command('table')} Bands says how they grow, and how to be rid of one.",
        choices=[
            *(_gm_choices(game) if game.gm and settings_of(game).bands else ()),
            offer("Map", maps.show).repeatable(),
        ],
    )


def _free_kinds(game: Game) -> list[str]:
    present = {band.foe for band in bands.living(game)}
    return [kind for kind in game.rules(Foes).foes if kind not in present]


def _gm_choices(game: Game) -> Iterator[Choice]:
    if alive := [Option(label=sentence(b.foe), value=str(b.id), description=b.leader) for b in bands.living(game)]:
        yield offer("GM: change a band…", inspect, ANSWER).menu(alive[:MENU]).repeatable()
    if kinds := [Option(label=sentence(kind), value=kind) for kind in _free_kinds(game)]:
        yield offer("GM: a new band…", prepare, ANSWER).menu(kinds[:MENU]).repeatable()


def _find(game: Game, band: int) -> Band:
    if found := next((one for one in bands.living(game) if one.id == band), None):
        return found
    raise Refusal("That band is no longer there.")


def _strength(typed: str) -> int:
    return int(fields.number("A band's TS", 1, MOST_STRENGTH).read(typed))


def _lair_name(game: Game, typed: str) -> str:
    if fold_name(name := as_name(typed)) in lairs.names_in_use(game):
        raise Refusal(f"There is a place called {bold(name)} already. A lair needs a name of its own.")
    return name


def _changing(band: Band) -> Iterator[Choice]:
    yield offer("Change…", change, band.id, ANSWER).repeatable()
    if not band.lair.found:
        yield offer("Reveal the lair", reveal, band.id)
    yield offer("Destroy…", destroy, band.id).repeatable()


@action("gm.band.show", Access.GM)
def inspect(game: Game, band: int) -> Report:
    one = _find(game, band)
    memories = (
        f"{bold(game.get(Company, feud.company).name)} knows {feuds.introduction(game, feud.company, one)}."
        for feud in bands.feuds_of(game, one)
    )
    return view(
        sentence(one.foe),
        _describe(game, one, None),
        part(_truth(game, one), *memories, heading="In truth", audience=GMS),
        choices=_changing(one),
    )


@action("gm.band.prepare", Access.GM)
def prepare(game: Game, kind: str) -> Report:
    kind = pick(kind, _free_kinds(game), "kind of foe without a band")
    return view(
        f"A new band: {kind}?",
        "Name the settlement by which it lives, and its lair. A leader and a strength are drawn, unless you give them.",
        choices=[offer("Make the band…", make, kind, ANSWER)],
    )


@action(
    "gm.band.make",
    Access.GM,
    form=[
        Box("settlement", "The nearest settlement"),
        Box("lair", "The lair's name", required=False),
        Box("leader", "The leader's name", required=False),
        Box("strength", "Its TS", required=False),
    ],
)
def make(game: Game, kind: str, settlement: str, lair: str = "", leader: str = "", strength: str = "") -> Report:
    if not settings_of(game).bands:
        raise Refusal(f"This campaign has no bands. {command('campaign set')} bands turns them on.")
    if len(game.all(Band)) >= MOST_BANDS:
        raise Refusal(f"A campaign holds at most {MOST_BANDS} bands.")
    kind = pick(kind, _free_kinds(game), "kind of foe without a band")
    town, row = game.get(Settlement, find_settlement(game, settlement).id), game.rules(Notices).first_lairs().get(kind)
    name = _lair_name(game, lair or (row and row.site) or clip(f"the wilds of {town.name}", limits.NAME))
    home = lairs.make_lair(game, name, town, row.ground if row else game.rules(Troops).terrains[0])
    band = lairs.found(game, kind, home, _strength(strength) if strength else None, as_name(leader) if leader else None)
    body = _describe(game, band, None), _truth(game, band)
    return report(f"A new band: {kind}", *body, choices=_changing(band), audience=GMS)


@action(
    "gm.band.change",
    Access.GM,
    form=[
        Box("leader", "The leader's name", prefill=lambda game, band: _find(game, band).leader),
        Box("strength", "Its TS", required=False, prefill=lambda game, band: str(_find(game, band).strength)),
        Box("raids", "Unanswered raids", required=False, prefill=lambda game, band: str(_find(game, band).raids)),
    ],
)
def change(game: Game, band: int, leader: str, strength: str = "", raids: str = "") -> Report:
    before, most = _find(game, band), game.rules(Bands).left_alone.most_raids
    after = before.but(
        leader=as_name(leader),
        strength=_strength(strength) if strength else before.strength,
        raids=fields.number("The raids", 0, most).read(raids) if raids else before.raids,
    )
    if after.leader != before.leader:
        after = after.but(taken=None)
    if after.strength != before.strength:
        bands.withdraw_hunt(game, before)
    game.put(after)
    bands.update_routes(game)
    body = _describe(game, after, None), _truth(game, after)
    return report(f"{sentence(after.foe)}: a change", *body, choices=_changing(after), audience=GMS)


@action("gm.band.reveal", Access.GM)
def reveal(game: Game, band: int) -> Report:
    one = _find(game, band)
    game.put(one.but(lair=one.lair.but(found=True)))
    text = f"The lair of {one.foe} is {bold(one.lair.name)}, near {bands.town_of(game, one)}."
    game.tell(bands.BAND, None, text)
    return report("A lair is found", text, "It is on the map from now on.")


@action("gm.band.destroy", Access.GM)
def destroy(game: Game, band: int, confirmed: bool = False) -> Report:
    one = _find(game, band)
    if not confirmed:
        return confirm(
            f"Destroy {one.foe}?",
            "Everyone is told. The notices against them come down, and another band may take their lair in time.",
            yes=offer("Destroy", destroy, one.id, confirmed=True),
        )
    return report(f"The end of {one.foe}", sentence(bands.destroy(game, one, None)))
