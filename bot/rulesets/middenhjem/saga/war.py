"""The course of a saga: its beginning, what each tick does to it, and a GM's word on its length."""

from collections.abc import Iterator
from math import dist

from bot.rules import limits
from bot.rules.action import Access, action
from bot.rules.digest import Digest
from bot.rules.events import Weight
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.report import Refusal, Report, Tone, confirm, offer, report
from bot.rules.text import bold, clip, command, counted
from bot.rulesets.middenhjem.calendar import UKE, calendar_of
from bot.rulesets.middenhjem.facts import BattleEnded, DelukeEnded, StepBegins, UkeEnded, WorldOpened
from bot.rulesets.middenhjem.records.battle import SIDES
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.records.saga import Front, Jarl, Saga, Tale
from bot.rulesets.middenhjem.roster.recruiting import Recruiting
from bot.rulesets.middenhjem.saga import cards, endings, fronts, state, tales
from bot.rulesets.middenhjem.saga.state import BEGUN, FRONT_NAMED, RESUMED, STANDINGS
from bot.rulesets.middenhjem.saga.tables import SagaRules
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.travel import atlas
from bot.rulesets.middenhjem.world import lords
from bot.rulesets.middenhjem.world.lord_tables import Lords

LEAST_SETTLEMENTS = 3  # two seats, and something to fight over


def _seats(game: Game) -> list[Settlement]:
    """The settlements that have a lord, largest first."""
    sizes, ruled = game.rules(Recruiting).sizes, (t for t in game.settlements(Settlement) if lords.lord_of(game, t.id))
    return sorted(ruled, key=lambda town: -sizes[town.size])


def _obstacle(game: Game) -> str | None:
    """Say why no saga can begin, if none can."""
    if not settings_of(game).living_world:
        return f"A saga needs a living world. {command('campaign world')} makes one."
    if not settings_of(game).renown:
        return f"A saga is scored in renown. Turn that on with {command('campaign set')}."
    if len(_seats(game)) < LEAST_SETTLEMENTS:
        return f"A saga needs {LEAST_SETTLEMENTS} settlements with lords. {command('gm lord')} seats one."
    return None


def _claimant(game: Game, seat: Settlement) -> Jarl:
    """The lord of a seat. One with the lesser title takes the greater, and keeps their jobs."""
    lord, lesser = lords.lord_of(game, seat.id), f"{game.rules(Lords).usual_title} "
    assert lord
    name = clip(f"{game.rules(SagaRules).title} {lord.name.removeprefix(lesser)}", limits.NAME)
    if lord.name.startswith(lesser) and not lords.lord_named(game, name):
        lord = lords.rename(game, lord, name)
    return Jarl(lord=lord.id, name=lord.name, seat=seat.id)


def _divide(game: Game, first: Settlement, second: Settlement) -> dict[int, int]:
    """Give each Jarl the half of the settlements that lies on their side."""
    at = atlas.positions(game)
    towns = sorted(
        game.settlements(), key=lambda t: dist(at[t.name], at[first.name]) - dist(at[t.name], at[second.name])
    )
    return {town.id: int(2 * rank >= len(towns)) for rank, town in enumerate(towns)} | {first.id: 0, second.id: 1}


def begin(game: Game, ukes: int, kind: str = BEGUN) -> None:
    """Set the lords of the two largest settlements at war. The uke that is under way is the first."""
    before, causes = game.one(Saga), list(game.rules(SagaRules).quarrels)
    first, second, *_ = _seats(game)
    cause = (
        causes[(causes.index(before.quarrel) + 1) % len(causes)] if before.quarrel in causes else game.dice.pick(causes)
    )
    for tale in list(game.all(Tale).values()):
        game.drop(tale)
    for company in game.companies(Company):
        game.put(Tale(id=company.id, company=company.id, base=company.renown))
    game.put(
        Saga(
            number=before.number + 1,
            at_war=True,
            quarrel=cause,
            jarls=(_claimant(game, first), _claimant(game, second)),
            holds=_divide(game, first, second),
            began=game.minute,
            ukes=ukes,
        )
    )
    game.tell(kind, None, f"{bold(cause)} begins. {cards.quarrel(game)}", Weight.DEED)


def _length(game: Game, ukes: int | None) -> int:
    rules = game.rules(SagaRules)
    return rules.ukes if ukes is None else within(ukes, *rules.choice, "A saga's length in ukes")


def world_opened(game: Game, fact: WorldOpened) -> Iterator[str]:
    if fact.saga != 0 and not _obstacle(game) and not game.one(Saga).at_war:
        begin(game, _length(game, fact.saga))
        yield f"\n{bold(game.one(Saga).quarrel)}. {cards.quarrel(game)}"
        yield cards.prospect(game)


def _conclude(game: Game, front: Front, winner: int | None) -> str:
    """Decide a front, and then name the next or crown a King. With no victor, the crown goes by land."""
    news = fronts.decide(game, front, winner)
    tales.close_uke(game)
    if front.last:
        calendar = calendar_of(game)
        resumes = front.minute + game.rules(SagaRules).peace_ukes * calendar.uke
        endings.crown(game, 1 - state.behind(game) if winner is None else winner, resumes)
    elif state.current_uke(game) <= game.one(Saga).ukes:  # or else a GM is ending it
        fronts.name_front(game)
    return news


def end_deluke(game: Game, tick: DelukeEnded) -> None:
    _move_on(game, tick.digest)
    front = state.open_front(game)
    is_news = any(event.kind == FRONT_NAMED and event.minute == game.moment for event in tick.digest.events)
    tick.digest.standing(Front, cards.countdown(game, front) if front and not is_news else None)


def _move_on(game: Game, digest: Digest) -> None:
    """Begin a saga, name a front or fight one, if its time has come."""
    saga, front = game.one(Saga), state.open_front(game)
    if not saga.at_war:
        if saga.resumes is not None and game.minute >= saga.resumes and not _obstacle(game):
            begin(game, game.rules(SagaRules).ukes, RESUMED)
    elif saga.front and not front:
        return
    elif not settings_of(game).living_world or not game.settlements():
        fronts.close_musters(game)
        game.put(saga.but(at_war=False, front=None))
        game.tell(BEGUN, None, f"{bold(saga.quarrel)} is called off, with no King.", Weight.DEED)
    elif not front:
        if game.minute >= state.uke_ends(game):
            tales.close_uke(game)
            fronts.name_front(game)
    elif game.get(Settlement, front.settlement).removed:
        fronts.name_front(game)
    elif game.minute >= front.minute and (winner := fronts.join(game, front, digest)) is not None:
        _conclude(game, front, winner)


def lose_patience(game: Game, tick: StepBegins) -> None:
    """Let the lieutenants finish a front's battle that has waited long enough, so that its companies can march."""
    front, calendar = game.one(Saga).front, calendar_of(game)
    if (
        front
        and front.strengths
        and calendar.after(1, game.minute) >= calendar.after(game.rules(SagaRules).waits, front.minute)
    ):
        fronts.fight_it_out(game, tick.digest)


def battle_ended(game: Game, fact: BattleEnded) -> Iterator[str]:
    front = game.one(Saga).front
    if front and any(company.id in fact.battle.companies for company in fronts.in_the_line(game)):
        rewards = fronts.reward(game, front, fact.battle)
        yield _conclude(game, front, next((side for side in SIDES if fact.battle.result(side) == "won"), None))
        yield from rewards


def end_uke(game: Game, _: UkeEnded) -> None:
    if game.one(Saga).at_war and game.companies() and game.one(Saga).began < game.minute:
        game.tell(STANDINGS, None, f"{command('standings')}: {cards.table_in_brief(game)}")


@action("campaign.saga", Access.GM)
def arrange(game: Game, ukes: int | None = None, confirmed: bool = False) -> Report:
    """Begin a saga, or change the length of the one under way. With 0, end it, or call off the next."""
    saga = game.one(Saga)
    if ukes == 0:
        return _end(game, confirmed=confirmed) if saga.at_war else _keep_the_peace(game)
    if saga.at_war:
        return _lengthen(game, ukes)
    lords.fill_seats(game)
    if obstacle := _obstacle(game):
        raise Refusal(obstacle)
    begin(game, _length(game, ukes))
    return cards.war_card(game)


def _lengthen(game: Game, ukes: int | None) -> Report:
    saga = game.one(Saga)
    if ukes in (None, saga.ukes):
        raise Refusal(
            f"{bold(saga.quarrel)} is under way, and lasts {counted(saga.ukes, UKE)}. "
            "Give another length, or 0 to end it."
        )
    if (ukes := _length(game, ukes)) < (least := state.current_uke(game) + 1):
        raise Refusal(f"This uke's front is named already, so the saga needs {counted(least, UKE)}. 0 ends it now.")
    game.put(saga.but(ukes=ukes, front=saga.front and saga.front.but(last=False)))
    text = f"The last battle will be on {game.calendar.day(state.saga_ends(game) - 1)}."
    game.tell(BEGUN, None, text)
    return report(f"{saga.quarrel} lasts {counted(ukes, UKE)}", text)


def _end(game: Game, *, confirmed: bool) -> Report:
    saga = game.one(Saga)
    if not confirmed:
        return confirm(
            f"End {saga.quarrel} now?",
            "The lieutenants first finish the battle that is under way." if fronts.in_the_line(game) else None,
            "The Jarl who holds most settlements is King, and the standings are final.",
            "No other saga begins until a GM starts one.",
            yes=offer("End the saga", arrange, 0, confirmed=True),
        )
    digest = Digest(game)
    game.put(saga.but(ukes=state.current_uke(game)))
    fronts.fight_it_out(game, digest)
    battle = digest.parts(dated=False)
    if game.one(Saga).at_war:
        fronts.close_musters(game)
        endings.crown(game, 1 - state.behind(game), None)
    game.put(game.one(Saga).but(resumes=None))
    return report(f"{saga.quarrel} is over", *battle, f"{command('campaign saga')} begins another.", tone=Tone.GOOD)


def _keep_the_peace(game: Game) -> Report:
    saga = game.one(Saga)
    if saga.resumes is None:
        raise Refusal(f"No saga is under way, and none is coming. {command('campaign saga')} begins one.")
    game.put(saga.but(resumes=None))
    return report("The peace holds", f"No saga begins until a GM uses {command('campaign saga')}.")
