"""The saga's cards: the war as an uke begins, a company's muster, the standings and the last card."""

from collections.abc import Callable, Iterator

from bot.actions import inbox
from bot.rules.action import action
from bot.rules.game import Game
from bot.rules.pictures import Crowning
from bot.rules.report import Choice, Part, Refusal, Report, Tone, offer, part, report, view
from bot.rules.text import abridged, bold, command, counted, dotted, listed, signed
from bot.rulesets.middenhjem.battle.odds.chances import in_words
from bot.rulesets.middenhjem.calendar import UKE, calendar_of
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.battle import SIDES
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.records.saga import Front, Legend, Saga
from bot.rulesets.middenhjem.saga import fronts, levies, musters, pictures, state
from bot.rulesets.middenhjem.saga.state import CROWNED, FRONT_NAMED, RESUMED, jarl_of, name_of, tale_of
from bot.rulesets.middenhjem.saga.tables import SagaRules
from bot.rulesets.middenhjem.whereabouts import company_of
from bot.rulesets.middenhjem.world import honours, maps
from bot.rulesets.middenhjem.world.notice_rows import filled

MARKS = "🟠", "🟣"  # of the sides, in the colours of the map
NAMED = 3  # companies of a side or of the table, in a digest
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def _marked(game: Game, side: int) -> str:
    return f"{MARKS[side]} {jarl_of(game, side).name}"


def quarrel(game: Game) -> str:
    """Tell what the war is about."""
    cause = game.rules(SagaRules).quarrels.get(game.one(Saga).quarrel)
    first, second = (bold(jarl_of(game, side).name) for side in SIDES)
    return filled(cause.text if cause else "{first} and {second} both claim the crown.", first=first, second=second)


def prospect(game: Game) -> str:
    """Tell what lies ahead, before the first front is named."""
    day = calendar_of(game).day(state.uke_ends(game))
    return (
        f"The war lasts {counted(game.one(Saga).ukes, UKE)}. The first front is named on {day}, and both Jarls will be "
        f"hiring. The company that wins most renown, by jobs or by war, is first: see {command('standings')}."
    )


def price_of_a_side(game: Game) -> str:
    rules = game.rules(SagaRules).muster
    return f"Taking a side: standing {signed(rules.friends)} with its lords, and {signed(rules.foes)} with the other's."


def countdown(game: Game, front: Front) -> str:
    """The line of each day's digest: where and when the hosts meet, and who has signed."""
    signed_up = (f"{MARKS[side]} {names}" for side, names in _signed_up(game))
    return dotted(f"⚔️ Battle at {bold(name_of(game, front))} {musters.when(game, front)}", *signed_up)


def _signed_up(game: Game) -> Iterator[tuple[int, str]]:
    for side in SIDES:
        if names := [one.name for one in state.signed_with(game, side)]:
            yield side, abridged(names, NAMED)


def who_has_signed(game: Game) -> Iterator[str]:
    return (f"With {_marked(game, side)}: {names}" for side, names in _signed_up(game))


def table_in_brief(game: Game) -> str:
    """The leaders on one line. The card of the next front has the whole table."""
    leaders = state.ranking(game)[:NAMED]
    return dotted(*(f"{rank.place}. {rank.company.name} {bold(f'{rank.score:,}')}" for rank in leaders))


def _table(game: Game) -> Iterator[str]:
    fought = len(game.one(Saga).outcomes)
    for place, company, score in state.ranking(game):
        tale, arms = tale_of(game, company.id), honours.arms_of(game, company)
        name = f"{arms.emoji} {bold(company.name)}" if arms else bold(company.name)
        latest = tale.stands[-1] if tale.stands else None
        gain = f" ({signed(latest.renown)} at {latest.place})" if latest and latest.front == fought else ""
        yield f"{place}. {name} {score:,}{gain}{'' if tale.side is None else f' {MARKS[tale.side]}'}"


def _side(game: Game, side: int, company: Company | None = None) -> Part:
    """Describe a Jarl's land and offer. For a company, it has that company's own fee, odds and price."""
    front, seat = game.one(Saga).front, game.get(Settlement, jarl_of(game, side).seat).name
    lines = [dotted(f"Seat {seat}", counted(len(state.held(game, side)), "settlement"))]
    if front and not front.strengths and company:
        odds = in_words(levies.chance_with(game, front, company, side))
        lines.append(f"Pays you {bold(coins(musters.fee_for(game, front, company, side)))} · odds {bold(odds)}")
        lines.append(musters.price_of(game, company, side))
    elif front and not front.strengths:
        lines.append(f"Pays {bold(coins(musters.rate_of(game, front, side)))} for each point of TS")
    if names := [one.name for one in state.signed_with(game, side)]:
        lines.append(f"{'In the line' if front and front.strengths else 'Signed'}: {listed(names)}")
    return part(*lines, heading=_marked(game, side))


def _ahead(game: Game) -> Iterator[str]:
    front = game.one(Saga).front
    if not front:
        yield quarrel(game)
        yield prospect(game)
    elif front.strengths:
        yield f"⚔️ The hosts are fighting at {bold(name_of(game, front))}. See {command('battle status')}."
        day = calendar_of(game).day(calendar_of(game).after(game.rules(SagaRules).waits, front.minute) - 1)
        yield f"If it is not over by the end of {day}, the lieutenants fight it out."
    else:
        yield fronts.herald(game, front)
        yield f"⚔️ The hosts meet {musters.when(game, front)}, at the end of {game.calendar.day(front.minute - 1)}."


def _heading(game: Game) -> str:
    saga = game.one(Saga)
    return f"{saga.quarrel}: uke {state.current_uke(game)} of {saga.ukes}"


def button(game: Game) -> Choice | None:
    return offer("Standings", standings).repeatable() if game.one(Saga).number else None


def muster_button(company: Company | None = None) -> Choice:
    return offer("The muster…", muster, company.id if company else None).repeatable()


def war_card(game: Game) -> Report:
    """The public card of a saga that begins, or of a front that is named."""
    front = state.open_front(game)
    return report(
        _heading(game),
        *list(_past_fronts(game))[-1:],
        *_ahead(game),
        price_of_a_side(game) if front and not game.one(Saga).outcomes else None,
        *(_side(game, side) for side in SIDES),
        part(*_table(game), heading="Renown in this saga") if front else None,
        choices=[muster_button().primary() if front else None, button(game), inbox.inbox_button()],
    ).but(pictures=(pictures.war_map(game),))


def _muster_choices(game: Game, front: Front, company: Company) -> Iterator[Choice | None]:
    tale = tale_of(game, company.id)
    if tale.muster:
        yield musters.march_button(game, front, company)
    for side in SIDES:
        if not tale.muster or tale.muster.side != side:
            yield musters.sign_button(game, front, side, company)
    if not tale.stays_out:
        yield musters.out_button(game, front, company)
    yield button(game)


@action("saga.muster")
def muster(game: Game, company: int | None = None) -> Report:
    """Show a company both offers, with its odds on each side and whether it can be there."""
    own, front = company_of(game, company), state.require_front(game)
    signed_up = tale_of(game, own.id).muster
    return view(
        f"The muster at {name_of(game, front)}",
        f"{bold(own.name)} has signed with {jarl_of(game, signed_up.side).name}." if signed_up else None,
        f"The hosts meet {musters.when(game, front)}. {musters.way_there(game, own, front)}",
        *(_side(game, side, own) for side in SIDES),
        part("The odds count on all who have signed so far.", musters.terms(game), heading="Terms"),
        choices=_muster_choices(game, front, own),
    )


def _past_fronts(game: Game) -> Iterator[str]:
    for outcome in game.one(Saga).outcomes:
        if outcome.winner is None:
            yield f"⚪ {bold(outcome.place)}: no victor"
        else:
            deed = "held" if outcome.winner == outcome.holder else "won"
            yield f"{MARKS[outcome.winner]} {bold(outcome.place)}: {deed} by {jarl_of(game, outcome.winner).name}"


def _peace(game: Game) -> str:
    resumes = game.one(Saga).resumes
    if resumes is None:
        return f"The world plays on. A GM can begin another saga with {command('campaign saga')}."
    return f"The world plays on in peace. The next saga begins on {game.calendar.day(resumes)}, unless a GM says no."


def _epilogues(game: Game, make: Callable[..., Report]) -> Report:
    legend = _require_legend(game)
    parts = (
        part(
            f"{bold(one.called)}: {one.reason}.",
            " ".join(one.sentences),
            heading=f"{MEDALS.get(one.place if one.score else 0, f'{one.place}.')} {one.name} · {one.score:,} renown",
        )
        for one in game.one(Legend).epilogues
    )
    return make(f"What is told of {legend.caption}", *parts, tone=Tone.GOOD)


def _last_card(game: Game, make: Callable[..., Report]) -> Report:
    """The last card is kept to one screen of a phone, so the epilogues have a card of their own."""
    crowning, legend = _require_legend(game), game.one(Legend)
    return make(
        f"👑 {crowning.title}",
        *legend.lines,
        None if game.one(Saga).at_war else f"\n{_peace(game)}",
        tone=Tone.GOOD,
        choices=[offer("Epilogues", epilogues).repeatable() if legend.epilogues else None],
    ).but(pictures=(crowning,))


def _require_legend(game: Game) -> Crowning:
    if not (crowning := game.one(Legend).crowning):
        raise Refusal(f"No saga has ended here yet. See {command('standings')}.")
    return crowning


@action("saga.legend")
def last_card(game: Game) -> Report:
    """Show again how the latest saga ended."""
    return _last_card(game, view)


@action("saga.epilogues")
def epilogues(game: Game) -> Report:
    return _epilogues(game, view)


@action("saga.standings")
def standings(game: Game) -> Report:
    """Show the table, the war and the next front. In peace, show how the last saga ended."""
    saga, own = game.one(Saga), game.current_company(Company)
    if not saga.at_war:
        if saga.king is not None:
            return last_card(game)
        raise Refusal(f"No saga is under way. In a living world, a GM begins one with {command('campaign saga')}.")
    front = state.open_front(game)
    return view(
        _heading(game),
        *_ahead(game),
        musters.way_there(game, own, front) if own and front else None,
        part(*_table(game), heading="Renown in this saga"),
        *(_side(game, side) for side in SIDES),
        part(*_past_fronts(game), heading="The fronts so far"),
        choices=[
            muster_button(own) if own and front else None,
            offer("Map", maps.show).repeatable(),
            offer("The last saga", last_card).repeatable() if game.one(Legend).crowning else None,
        ],
    ).but(pictures=tuple(filter(None, [pictures.chart(game)])))


def proclamations(game: Game) -> Iterator[Report]:
    """The cards that follow an action in which a King was crowned, a front was named or a tick began a saga."""
    kinds = {event.kind for event in game.events}
    if CROWNED in kinds:
        if game.one(Legend).epilogues:
            yield _epilogues(game, report)
        yield _last_card(game, report)
    if game.one(Saga).at_war and (FRONT_NAMED in kinds or RESUMED in kinds):
        yield war_card(game)
