"""What a user may do only with leave: a captain's to join a company, and with `approval` on a GM's to grow stronger."""

from collections.abc import Container, Iterator
from functools import partial

from bot.actions import pings
from bot.actions.access import require_captain
from bot.rules.action import ACTIONS, Call, action
from bot.rules.events import Weight
from bot.rules.game import Actor, Game
from bot.rules.matters import Default, Matter, Urgency
from bot.rules.records import Company, Petition
from bot.rules.report import Refusal, Report, Tone, offer, part, report
from bot.rules.tables import Settings
from bot.rules.text import sentence, user

MOST_WAITING = 10  # of one user


def needs_approval(game: Game) -> bool:
    return game.rules(Settings).approval and not game.gm and not game.caller.approved


def ask(game: Game, text: str, wanted: Call, company: Company | None, *, for_gms: bool = True) -> Report:
    """Keep a call of an `approvable` action until it is answered. The text reads after "asks to"."""
    wanted = Call.model_validate_json(wanted.model_dump_json())  # as it will be loaded
    asker = game.caller.id
    if refusal := game.objection(partial(_grant, game, asker, wanted)):
        raise refusal
    own = [petition for petition in game.all(Petition).values() if petition.user == asker]
    if any(petition.call == wanted for petition in own):
        raise Refusal("You have asked for that already, and it waits for an answer.")
    if len(own) >= MOST_WAITING:
        raise Refusal(f"You have {MOST_WAITING} requests waiting already. Wait for an answer to one of them.")
    petition = game.new(Petition, user=asker, company=company and company.id, for_gms=for_gms, text=text, call=wanted)
    matter = _matter(game, petition)
    if company:
        game.tell("asked", company.id, f"{user(asker)} asked to {text}.", Weight.ROUTINE)
    whom = "GM" if for_gms or not company else f"{game.ruleset.words.captain} of {company.name}"
    card = report(
        f"A request for the {whom}",
        matter.text,
        f"Nothing changes until it is allowed. {pings.consequence(game, matter)}".strip(),
        tone=Tone.WARNING,
        choices=matter.buttons,
    )
    return pings.announcing(game, card, [matter])


def _grant(game: Game, asker: int, wanted: Call) -> Report:
    target = ACTIONS.get(wanted.action)
    if not (
        target
        and target.approvable
        and target.ruleset in (None, game.ruleset.key)
        and target.accepts(wanted.but(asks=""))
    ):
        raise Refusal("That is nothing that can be asked for.")  # a restored file can hold any call
    with game.acting_as(Actor(asker, approved=True)):
        card: Report = target.function(game, **target.revive(wanted.args))
    return card


def matters(game: Game, about: Container[int | None] | None = None) -> Iterator[Matter]:
    """All, or those about some companies. Each is rehearsed, which may add a petition for a moment."""
    asked = [one for one in game.all(Petition).values() if about is None or one.company in about]
    return (_matter(game, petition) for petition in asked)


def _matter(game: Game, petition: Petition) -> Matter:
    company = game.all(Company).get(petition.company or 0)
    possible = not game.objection(partial(_grant, game, petition.user, petition.call))
    number = f"request {petition.id}" if len(game.all(Petition)) > 1 else ""  # so that their buttons differ
    allow = [offer(f"Allow {number}".strip(), answer, petition.id, True)] if possible else []
    asks = f"{user(petition.user)} asks to {petition.text}" + (number and f" ({number})")
    return Matter(
        key=f"petition:{petition.id}",
        company=petition.company,
        urgency=Urgency.PRESSING,
        text=f"{asks}." + ("" if possible else " It can no longer be done."),
        choices=[*allow, offer(f"Refuse {number}".strip(), answer, petition.id, False)],
        advice=allow[0] if allow else None,
        for_gms=petition.for_gms or not company,
        deciders=[company.captain] if company and not petition.for_gms else (),
        default=Default("it is refused", partial(_lapse, game, petition)),
    )


def _lapse(game: Game, petition: Petition) -> None:
    game.drop(petition)
    text = f"nobody answered, so {user(petition.user)} may not {petition.text}."
    game.tell("refused", petition.company, text if petition.company else sentence(text))


def withdraw(game: Game, company: Company) -> None:
    """Drop what was asked about a company that is no more."""
    for petition in [petition for petition in game.all(Petition).values() if petition.company == company.id]:
        game.drop(petition)


@action("petition.answer")
def answer(game: Game, petition: int, allow: bool) -> Report:
    if not (asked := game.all(Petition).get(petition)):
        raise Refusal("That request has been answered already, or has lapsed.")
    if asked.company and not asked.for_gms:
        require_captain(game, game.get(Company, asked.company))
    elif not game.gm:
        raise Refusal("Only a GM can answer that request.")
    game.drop(asked)
    if not allow:
        card = report("A request is refused", f"{user(asked.user)} may not {asked.text}.", tone=Tone.WARNING)
    else:
        granted = _grant(game, asked.user, asked.call)
        card = report(
            granted.title,
            *granted.parts,
            part(f"Allowed by {user(game.caller.id)}."),
            tone=granted.tone,
            choices=granted.choices,
        ).but(ping_users=granted.ping_users, ping_roles=granted.ping_roles)  # it may be a request to the GMs in turn
    return card.but(ping_users=tuple(dict.fromkeys([asked.user, *card.ping_users])))
