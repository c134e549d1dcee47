"""What a battle waits for: the buttons that answer it, and what `patience` does if nobody presses one."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bot.rules.game import Game
from bot.rules.matters import Default, Matter, Urgency
from bot.rules.report import Choice, offer
from bot.rules.text import bold
from bot.rulesets.middenhjem.battle.actions import captives, desk, named_captives
from bot.rulesets.middenhjem.battle.cards.waits import need_of, wait_for, waits_for_fate
from bot.rulesets.middenhjem.battle.field.line import names
from bot.rulesets.middenhjem.battle.steps import endings, sealing
from bot.rulesets.middenhjem.battle.steps.sides import hand_over, people_awaited, waiting_line, with_captives
from bot.rulesets.middenhjem.records.battle import Battle, Post
from bot.rulesets.middenhjem.records.company import Company

UNANSWERED = "unanswered"
"""The kind of the event that tells of a default."""


def matters(game: Game, company: Company) -> Iterator[Matter]:
    yield from named_captives.matters(game, company)
    for battle in with_captives(game):
        if company.id in battle.companies:
            yield from _of_captives(game, battle, company)
    if company.battle is None or (battle := game.get(Battle, company.battle)).stage == "captives":
        return
    own = battle.side_of(company.id)
    awaited = [side for side in people_awaited(game, battle) if side == own or battle.sides[side].force]
    if company.id != battle.sides[own].commanding:  # nothing waits on an ally
        awaited = []
    for side in awaited:
        choices, default = list(_choices(game, battle, side)), _default(game, battle, side, company)
        advice = choices[0] if need_of(battle) == "orders" else None  # the desk
        yield replace(wait_for(game, battle, side), choices=choices, advice=advice, default=default)
    if not awaited:  # another company has the matter that presses
        text = f"in battle with {bold(names(game, battle)[1 - own])}. {waiting_line(game, battle)}".strip()
        button = offer("Your desk", desk.show, Post(battle.id, own)).repeatable()
        yield Matter(f"battle:{battle.id}", company.id, Urgency.OPEN, text, [button])


def _of_captives(game: Game, battle: Battle, company: Company) -> Iterator[Matter]:
    for wait in waits_for_fate(game, battle):
        if wait.company == company.id:
            default = Default("they go free", partial(_free, game, battle.id, company))
            yield replace(wait, choices=list(captives.fates(game, battle, company.id)), default=default)


def _choices(game: Game, battle: Battle, side: int) -> Iterator[Choice]:
    need = need_of(battle)
    force = battle.sides[side].force and names(game, battle)[side]
    if need != "orders":
        for choice in desk.options(battle) if need == "choice" else desk.answers(battle):
            yield choice.but(label=f"{choice.label}, by {force}") if force else choice
    yield offer(f"Desk of {force}" if force else "Your desk", desk.show, Post(battle.id, side)).repeatable()
    yield from desk.handing_over(game, battle, side)


# A default only hands over command, seals or answers. The tick then has the battle played on, with its working.


def _default(game: Game, battle: Battle, side: int, company: Company) -> Default:
    if need_of(battle) == "parley":
        return Default("it is refused", partial(_refuse, game, battle, company))
    if battle.sides[side].force:
        return Default("that side commands itself", partial(_leave_to_its_leader, game, battle, side, company))
    # The words are the same with a draft and without one, since the enemy reads them too.
    outcome = "its draft is sealed, or else its lieutenant takes command"
    if need_of(battle) == "choice":
        outcome = "its lieutenant takes command"
    return Default(outcome, partial(_seal_or_hand_over, game, battle, side, company))


def _refuse(game: Game, battle: Battle, company: Company) -> None:
    sealing.answer_parley(game, battle, accept=False)
    game.tell(UNANSWERED, company.id, "nobody answered the parley, so it is refused.")


def _leave_to_its_leader(game: Game, battle: Battle, side: int, company: Company) -> None:
    hand_over(game, battle, side)
    game.tell(UNANSWERED, company.id, f"no GM gave orders to {names(game, battle)[side]}, whose leader takes command.")


def _seal_or_hand_over(game: Game, battle: Battle, side: int, company: Company) -> None:
    with game.attempt() as tried:
        sealing.seal(game, battle, side, battle.sides[side].draft)
    if tried.refusal:
        hand_over(game, battle, side)
    what = "the lieutenant takes command" if tried.refusal else "the draft is sealed as it stood"
    game.tell(UNANSWERED, company.id, f"no orders came, so {what}.")


def _free(game: Game, battle_id: int, company: Company) -> None:
    battle = game.get(Battle, battle_id)  # afresh, since an ally's captives may just have been freed
    won = battle.result(battle.side_of(company.id)) == "won"
    endings.decide_fate(game, battle, "freed", company=None if won else company.id)
    if won:  # a company that was captive has been told already
        game.tell(UNANSWERED, company.id, "no GM decided on the captives, so they go free.")
