"""Two caches for what is dear to work out. Neither can go stale. Callers share a result, so none may change it."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import lru_cache, wraps
from random import Random
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from bot.rules.dice import Dice
from bot.rules.game import WORLD, Campaign, Game
from bot.rules.records import Charter, HouseRules

P = ParamSpec("P")
T = TypeVar("T")
Reading = Callable[Concatenate[Game, P], T]

MOST_KEPT = 2048  # results of one function of the tables


def until_changed(read: Reading[P, T]) -> Reading[P, T]:
    """Keep a function's results until a record of the draft changes, or its caller. The function must roll no dice."""

    @wraps(read)
    def cached(game: Game, /, *args: P.args, **kwargs: P.kwargs) -> T:
        # By identity, since records are slow to hash. The arguments are kept, so that no other object takes their ids.
        key, known = (read, *map(id, args), *kwargs.items()), game.worked_out
        if key not in known:
            known[key] = read(game, *args, **kwargs), args
        return cast(T, known[key][0])

    return cached


def of_the_tables(read: Reading[P, T]) -> Reading[P, T]:
    """Share a function's results between all campaigns with the same rules. Its arguments must be hashable.

    The function is given a game that holds nothing but the tables, and whose dice always fall alike.
    """

    @lru_cache(MOST_KEPT)
    def work_out(ruleset: str, house_rules: str, /, *args: Any, **kwargs: Any) -> T:
        charter, changes = Charter(name="Tables", ruleset=ruleset, channel=0), HouseRules(changes=house_rules)
        campaign = Campaign(0, {Charter.kind: {0: charter}, HouseRules.kind: {0: changes}})
        return read(Game(campaign, WORLD, Dice(Random(0)), datetime.fromtimestamp(0, UTC)), *args, **kwargs)

    @wraps(read)
    def cached(game: Game, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return work_out(game.ruleset.key, game.one(HouseRules).changes, *cast(Any, args), **cast(Any, kwargs))

    return cached
