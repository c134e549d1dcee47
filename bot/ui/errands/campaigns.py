"""Starting, moving and deleting campaigns."""

from functools import partial

from bot.rules import campaign, limits
from bot.rules.action import Access, action
from bot.rules.game import Campaign
from bot.rules.names import as_name
from bot.rules.records import Charter
from bot.rules.report import GMS, Refusal, Report, Tone, confirm, offer, part, report, view
from bot.rules.ruleset import rulesets
from bot.rules.text import channel, command, user
from bot.store import records
from bot.ui.desk import NOWHERE, Desk


def require_free_channel(desk: Desk) -> None:
    if any(charter.channel == desk.visitor.channel for charter in desk.file.charters.values()):
        raise Refusal(
            f"{channel(desk.visitor.channel)} has a campaign already: see {command('campaign show')}. "
            "Another needs a channel or a thread of its own."
        )


def require_room(desk: Desk) -> None:
    if len(desk.file.charters) >= limits.CAMPAIGNS:
        raise Refusal(f"A server holds at most {limits.CAMPAIGNS} campaigns. {command('campaign delete')} makes room.")


@action("campaign.start", Access.MANAGER, anywhere=True)
async def start(desk: Desk, ruleset: str, name: str | None, gm_role: int | None) -> Report:
    require_free_channel(desk)
    require_room(desk)
    charter = Charter(
        name=f"The {rulesets()[ruleset].name} campaign" if name is None else as_name(name),
        ruleset=ruleset,
        channel=desk.visitor.channel,
        gms=(desk.visitor.caller.id,),
        gm_roles=(gm_role,) if gm_role else (),
    )
    game = desk.turn_to(Campaign.blank(await desk.file.next_campaign_id(), charter.but(channel=0)))
    game.put(charter)  # differs from the blank one, and so is stored
    desk.undoable = False
    return campaign.opening(game)


@action("campaign.show")
async def show(desk: Desk) -> Report:
    game = desk.game
    return view(game.charter.name, part(desk.stuck, heading="Stuck", audience=GMS), *campaign.summary(game))


@action("campaign.channel", Access.GM)
async def move_here(desk: Desk) -> Report:
    require_free_channel(desk)
    old = desk.game.charter
    desk.game.put(old.but(channel=desk.visitor.channel))
    return report(f"{old.name} is played here now", f"It has moved from {channel(old.channel)}.")


@action("campaign.delete", Access.GM)
async def delete(desk: Desk, confirmed: bool = False) -> Report:
    game = desk.game
    if not confirmed:
        return confirm(
            f"Delete {game.charter.name} for good?",
            f"All of it is erased, with its journal and ledgers. {command('gm undo')} cannot bring it back, "
            f"but a file from {command('campaign export')} can.",
            yes=offer("Delete for good", delete, confirmed=True),
        )
    desk.steps.append(partial(records.delete_campaign, campaign=game.id))
    desk.turn_to(NOWHERE)
    return report(f"{game.charter.name} is deleted", f"By the word of {user(game.caller.id)}.", tone=Tone.WARNING)
