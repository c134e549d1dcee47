"""A battle between two hosts, each of which is any companies, a levy, or both."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.digest import Digest
from bot.rules.game import Game
from bot.rulesets.middenhjem.battle.encounters import tell_in
from bot.rulesets.middenhjem.battle.field.approach import GmWord
from bot.rulesets.middenhjem.battle.field.line import fielded
from bot.rulesets.middenhjem.battle.odds.chances import reckon
from bot.rulesets.middenhjem.battle.odds.matchups import true_matchup
from bot.rulesets.middenhjem.battle.odds.model import Tables
from bot.rulesets.middenhjem.battle.steps import meeting
from bot.rulesets.middenhjem.battle.steps.progress import Step, following
from bot.rulesets.middenhjem.light import light_now
from bot.rulesets.middenhjem.records.battle import Battle, Force, Kind, Side
from bot.rulesets.middenhjem.records.company import Company


class Host(NamedTuple):
    """All who come to fight on one side. Its companies need not be allies, nor be in one place."""

    companies: Sequence[int] = ()
    levy: Force | None = None  # with no company it is a force like any other, and fights by its temper
    banner: str | None = None  # what the cards call a host that has companies
    allies_join: bool = False  # its commander's allies fight too, if they are at hand
    word: GmWord = GmWord()  # how it comes to the field, if not as it really stands


def _side_of(game: Game, host: Host) -> Side:
    """The host as a side, under its strongest company. One that has left battles to its lieutenant comes last."""
    if not host.companies:
        return Side(force=host.levy)
    delegates = {company: game.get(Company, company).lieutenant != "off" for company in host.companies}
    strongest, *others = sorted(host.companies, key=lambda company: (delegates[company], -fielded(game, company)))
    return Side(company=strongest, allies=tuple(others), levy=host.levy, banner=host.banner)


def join_battle(
    game: Game,
    hosts: tuple[Host, Host],
    digest: Digest,
    *,
    terrain: str,
    kind: Kind | None = None,
    minute: int | None = None,
    ransom: int | None = None,
) -> Battle:
    """Begin a battle on a tick, and take it as far as it goes with no person. The sides are in the hosts' order.

    One host at least must have a company. It is refused if a company is in battle or in quarters, or a host has nobody
    on their feet.

    Args:
        kind: Left out, the reconnaissance decides it.
        minute: Whose light they meet in, if not that of now.
        ransom: What a company pays for each captive, as far as it can; 0 frees them. Left out, it is as in any battle.
    """
    sides = [_side_of(game, host) for host in hosts]
    joined = meeting.with_allies(game, sides)
    sides = [wider if host.allies_join else side for host, side, wider in zip(hosts, sides, joined, strict=True)]
    for side in sides:
        meeting.require_upright(game, side)
    lineup = meeting.drawn_up(game, sides, [host.word for host in hosts], light_now(game, minute=minute), terrain)
    battle = meeting.meet(game, lineup._replace(battle=lineup.battle.but(ransom=ransom)))
    first: Sequence[Step] = [meeting.begin(game, battle, kind, None)] if kind else meeting.scout(game, battle, lineup)
    steps = following(game, *first)
    tell_in(digest, game, steps)
    return steps[-1].battle


def chance_of(game: Game, hosts: tuple[Host, Host], minute: int | None = None) -> float:
    """The first host's chance in a pitched battle that is fought to the end. Neither needs a company."""
    first, second = (_side_of(game, host) for host in hosts)
    light = light_now(game, minute=minute)
    battle = Battle(sides=(first, second), began=game.moment, light=light, fought_as="pitched")
    return reckon(Tables.of(game), true_matchup(game, battle, 0)).chance
