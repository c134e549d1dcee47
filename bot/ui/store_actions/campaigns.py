"""Starting, moving and deleting campaigns."""

from functools import partial

from bot.actions import campaign
from bot.rules import limits
from bot.rules.action import Access, action
from bot.rules.game import Campaign
from bot.rules.names import as_name
from bot.rules.records import Charter
from bot.rules.report import GMS, Refusal, Report, Tone, offer, part, report, view
from bot.rules.ruleset import rulesets
from bot.rules.text import channel, command, user
from bot.store import records
from bot.store.threads import in_thread
from bot.ui.store_actions.export_files import confirm_with_export, last_entry
from bot.ui.transaction import NOWHERE, Transaction


def require_free_channel(transaction: Transaction) -> None:
    if any(charter.channel == transaction.origin.channel for charter in transaction.file.charters.values()):
        raise Refusal(
            f"{channel(transaction.origin.channel)} has a campaign already: see {command('campaign show')}. "
            "Another needs a channel or a thread of its own."
        )


def require_room(transaction: Transaction) -> None:
    if len(transaction.file.charters) >= limits.CAMPAIGNS:
        raise Refusal(f"A server holds at most {limits.CAMPAIGNS} campaigns. {command('campaign delete')} makes room.")


@action("campaign.start", Access.MANAGER, anywhere=True, store=True)
async def start(
    transaction: Transaction,
    ruleset: str,
    name: str | None,
    gm_role: int | None,
    world: bool = False,
    saga: int | None = None,
) -> Report:
    require_free_channel(transaction)
    require_room(transaction)
    await transaction.require_posting(transaction.origin.channel)
    charter = Charter(
        name=f"The {rulesets()[ruleset].name} campaign" if name is None else as_name(name),
        ruleset=ruleset,
        channel=transaction.origin.channel,
        gms=(transaction.origin.caller.id,),
        gm_roles=(gm_role,) if gm_role else (),
    )
    game = transaction.turn_to(Campaign.blank(await transaction.file.next_campaign_id(), charter.but(channel=0)))
    game.put(charter)  # differs from the blank one, and so is stored
    transaction.undoable = False
    return await in_thread(campaign.opening, game, world, saga)


@action("campaign.show", store=True)
async def show(transaction: Transaction) -> Report:
    game = transaction.game
    return view(game.charter.name, part(transaction.stuck, heading="Stuck", audience=GMS), *campaign.summary(game))


@action("campaign.channel", Access.GM, store=True)
async def move_here(transaction: Transaction) -> Report:
    require_free_channel(transaction)
    await transaction.require_posting(transaction.origin.channel)
    old = transaction.game.charter
    transaction.game.put(old.but(channel=transaction.origin.channel))
    return report(f"{old.name} is played here now", f"It has moved from {channel(old.channel)}.")


@action("campaign.delete", Access.GM, store=True)
async def delete(transaction: Transaction, confirmed: bool = False, exported: int | None = None) -> Report:
    """Ask, and then erase the campaign. `exported` is the last entry of the export that the GM was given."""
    game = transaction.game
    if not confirmed or exported != last_entry(game):
        return await confirm_with_export(
            transaction,
            f"Delete {game.charter.name} for good?",
            f"All of it is erased, with its journal and ledgers. {command('gm undo')} cannot bring it back.",
            yes=offer("Delete for good", delete, confirmed=True, exported=last_entry(game)),
            again=confirmed,
        )
    transaction.steps.append(partial(records.delete_campaign, campaign=game.id))
    transaction.turn_to(NOWHERE)
    return report(f"{game.charter.name} is deleted", f"By the word of {user(game.caller.id)}.", tone=Tone.WARNING)
