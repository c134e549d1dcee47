"""What is told of each company as a saga ends. Every sentence and every title rests on a fact of its records."""

from collections.abc import Callable, Iterator, Sequence

from bot.rules.game import Game
from bot.rules.text import abridged, counted, listed, sentence
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.bands import Band, Feud
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.records.lords import Lord, Standing
from bot.rulesets.middenhjem.records.saga import MOST_DEAD, Epilogue, Saga, Tale
from bot.rulesets.middenhjem.saga import state
from bot.rulesets.middenhjem.saga.state import Placing, jarl_of, tale_of
from bot.rulesets.middenhjem.saga.tables import Merit, SagaRules, worded
from bot.rulesets.middenhjem.world import bands

Remark = tuple[str, dict[str, object]]
"""The key of a list of sentences, and the words that fill one."""


def _side(game: Game, tale: Tale, king: int) -> Iterator[Remark]:
    def places(side: int) -> str:
        return listed(dict.fromkeys(stand.place for stand in tale.stands if stand.side == side))

    sides = list(dict.fromkeys(stand.side for stand in tale.stands))
    if not sides:
        yield ("aloof", {}) if tale.side is None else ("absent", {"jarl": jarl_of(game, tale.side).name})
        return
    words: dict[str, object] = {"jarl": jarl_of(game, sides[0]).name, "places": places(sides[0])}
    if sides[1:]:
        yield "both", words | {"other": jarl_of(game, sides[1]).name, "others": places(sides[1])}
    else:
        yield "crowned" if sides[0] == king else "beaten", words


def _best_day(tale: Tale) -> Iterator[Remark]:
    best = max(tale.stands, key=lambda stand: (stand.result == "won", stand.renown), default=None)
    if best and best.renown and best.result == "won":
        yield "victory", {"place": best.place, "renown": best.renown}
    elif tale.richest:
        yield "job", {"job": tale.richest.name, "money": coins(tale.richest.money)}
    elif best and best.renown:
        yield "defeat", {"place": best.place, "renown": best.renown}


def _in_peril(game: Game, company_id: int) -> list[str]:
    """The names of the mercs who may yet die of the war."""
    healths = ((merc.name, merc.health) for merc in game.serving(company_id, Merc))
    return [
        name for name, health in healths if health.peril in ("fading", "dying") or health.bleeding or health.infected
    ]


def _lost_nobody(game: Game, tale: Tale) -> bool:
    return not tale.deaths and bool(game.serving(tale.company)) and not _in_peril(game, tale.company)


def _dead(game: Game, tale: Tale) -> Iterator[Remark]:
    names = [merc.name for number in tale.dead if (merc := game.get(Merc, number)).status == "dead"]
    more = tale.deaths - len(tale.dead)
    if names:
        yield "dead", {"dead": listed([*names, counted(more, "other")] if more else names)}
    if hurt := _in_peril(game, tale.company):
        yield "in_peril", {"hurt": abridged(hurt, MOST_DEAD)}
    if _lost_nobody(game, tale):
        yield "no_dead", {}


def _friend(game: Game, company: Company) -> Iterator[Remark]:
    best = max(game.of(Standing, company.id), key=lambda one: (one.level, one.since), default=None)
    if best and best.level > 0:
        yield "friend", {"lord": game.get(Lord, best.lord).name}


def _enemy(game: Game, company: Company) -> Iterator[Remark]:
    feud = max(game.of(Feud, company.id), key=lambda one: one.victories + one.defeats, default=None)
    if not feud or not (feud.victories or feud.defeats):
        return
    band, won = game.get(Band, feud.band), feud.victories >= feud.defeats
    count = feud.victories if won else feud.defeats
    words: dict[str, object] = {
        "band": band.foe,
        "leader": band.leader,
        "times": {1: "once", 2: "twice"}.get(count, f"{count} times"),
    }
    if band.destroyed and won and band.foe in bands.gone(game):
        yield "band_gone", words
    elif not band.destroyed:
        yield "band_beaten" if won else "band_feared", words


def _oldest(game: Game, company: Company) -> Iterator[Remark]:
    oldest = min(game.serving(company.id, Merc), key=lambda merc: (merc.signed, merc.player is not None), default=None)
    if oldest and oldest.player is None:
        yield "oldest", {"merc": oldest.name}


def facts_of(game: Game, company: Company, king: int) -> list[Remark]:
    """What can truly be said of a company, in the order of its epilogue."""
    tale = tale_of(game, company.id)
    return [
        *_side(game, tale, king),
        *_best_day(tale),
        *_friend(game, company),
        *_enemy(game, company),
        *_oldest(game, company),
        *_dead(game, tale),
    ]


def merits_of(game: Game, rank: Placing, king: int) -> list[Merit]:
    """The titles that a company has earned. The last two between them fit every company."""
    saga, company, tale = game.one(Saga), rank.company, tale_of(game, rank.company.id)
    last = next((stand for stand in tale.stands if stand.last), None)
    rivals = game.companies(Company)

    def most(measure: Callable[[Company], int]) -> bool:
        return len(rivals) > 1 and 0 < measure(company) == max(map(measure, rivals))

    earned: dict[Merit, object] = {
        "first": len(rivals) > 1 and rank.place == 1 and rank.score,
        "kingmaker": last and last.result == "won",
        "weathervane": most(lambda one: tale_of(game, one.id).turns),
        "last_ditch": last and last.side != king,
        "ever_present": 0 < len(tale.stands) == len(saga.outcomes),
        "victories": most(lambda one: tale_of(game, one.id).victories),
        "jobs": most(lambda one: tale_of(game, one.id).jobs_done),
        "richest": most(lambda one: one.treasury),
        "mourners": most(lambda one: tale_of(game, one.id).deaths),
        "promises": most(lambda one: tale_of(game, one.id).broken),
        "largest": most(lambda one: len(game.serving(one.id))),
        "latecomers": company.founded >= (saga.began // calendar_of(game).uke + 2) * calendar_of(game).uke,
        "unburied": _lost_nobody(game, tale),
        "veterans": tale.stands,
        "aloof": not tale.stands,
    }
    return [merit for merit in game.rules(SagaRules).honours if earned[merit]]


def _share_out(earned: Sequence[Sequence[Merit]]) -> list[Merit]:
    """Give each company one of its titles: if it can be, one that nobody else has. The first is always so called."""
    given: dict[int, Merit] = {number: "first" for number, merits in enumerate(earned) if "first" in merits}
    for number, merits in sorted(enumerate(earned), key=lambda pair: len(pair[1])):  # the poorest choose first
        taken = list(given.values())
        given.setdefault(number, min(merits, key=taken.count))
    return [given[number] for number in range(len(earned))]


def write(game: Game, king: int) -> list[Epilogue]:
    """Write each company's epilogue, first to last. Companies that share a fact take its sentences in turn."""
    rules, ranks, uses = game.rules(SagaRules), state.ranking(game), dict[str, int]()

    def told(key: str, words: dict[str, object]) -> str:
        uses[key] = uses.get(key, game.one(Saga).number + len(key)) + 1
        return sentence(worded(getattr(rules.epilogue, key), uses[key], **words))

    merits = _share_out([merits_of(game, rank, king) for rank in ranks])
    return [
        Epilogue(
            name=rank.company.name,
            place=rank.place,
            score=rank.score,
            called=rules.honours[merit].called,
            reason=rules.honours[merit].reason,
            sentences=tuple(told(*fact) for fact in facts_of(game, rank.company, king)),
        )
        for rank, merit in zip(ranks, merits, strict=True)
    ]
