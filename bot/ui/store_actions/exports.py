"""A group's own data, out and in: the rule tables, and whole campaigns."""

import hashlib
from functools import partial

from bot.actions import audit, campaign
from bot.actions.house_rules import adoption, tables
from bot.actions.house_rules.differences import change_list
from bot.actions.rows_in_use import rows_lacking
from bot.formats import export as export_file
from bot.formats import house_rules_writer as rules_file
from bot.formats.export import Export, Part
from bot.rules.action import Access, action
from bot.rules.game import Campaign, Game
from bot.rules.report import File, Refusal, Report, Tone, offer, view
from bot.rules.text import bold, command, listed, quoted
from bot.store import export, records
from bot.store.threads import in_thread
from bot.ui.store_actions.campaigns import require_room
from bot.ui.store_actions.export_files import confirm_with_export, last_entry, write_export
from bot.ui.store_actions.held_uploads import Held, HeldUploads, Key
from bot.ui.transaction import Transaction

_waiting = HeldUploads()


@action("campaign.rules", Access.GM)
def show_rules(game: Game) -> Report:
    """Hand a GM the rules that the campaign plays by, and list how they differ from the shipped ones."""
    key, changes, current = game.ruleset.key, tables.changes_of(game), tables.tables_of(game)
    files = [File(name=f"{key}-tables.toml", content=rules_file.write_rules(game.ruleset, current))]
    if changes:
        files.append(File(name="house-rules.toml", content=rules_file.write_changes(changes)))
    droppable = tables.difference(key, adoption.without_house_rules(game), current)
    return view(
        "House rules",
        f"{bold(files[0].name)} has all the rules that this campaign plays by. Change what you like, and attach it "
        f"to {command('campaign rules')}. You will see your changes before they apply.",
        f"{bold(files[-1].name)} has only what differs from the shipped tables:"
        if changes
        else "This campaign has no changes yet.",
        *change_list(key, tables.shipped_tables(key), current),
        choices=[offer("Drop all house rules", adoption.reset) if droppable else None],
    ).but(files=tuple(files))


@action("campaign.export", Access.GM, store=True)
async def export_campaign(transaction: Transaction) -> Report:
    game, made = transaction.game, await write_export(transaction)
    return view(
        f"{game.charter.name}: export",
        await in_thread(campaign.extent, game, made.entries),
        *made.advice(),
        tone=Tone.WARNING if made.left_out else Tone.GOOD,
    ).but(files=made.files)


@action("campaign.restore", Access.MANAGER, anywhere=True, store=True, secret=True)
async def restore(transaction: Transaction, file: Export | Part) -> Report:
    old = transaction.game
    if not _is_here(transaction):
        require_room(transaction)
    elif not old.gm:
        raise Refusal(
            f"{quoted(old.charter.name)} is played here, and only its GM can replace it. "
            "Restore the file in another channel or a thread."
        )
    await transaction.require_posting(transaction.origin.channel)
    if isinstance(file, Part):
        gathered = _gather(transaction, file)
        if gathered.missing:
            return _ask_for_more(gathered)
        file = await in_thread(export_file.read, *gathered.in_order())
    if not _is_here(transaction):
        return await _restore(transaction, file)
    return await _ask_to_replace(transaction, file)


async def _ask_to_replace(transaction: Transaction, file: Export, *, again: bool = False) -> Report:
    old = transaction.game
    trial = Transaction(old, transaction.file, transaction.origin)
    await _restore(trial, file)  # a file that will be refused is refused before the question
    mark = (await in_thread(hashlib.sha256, file.content)).hexdigest()[:16]
    _waiting.put(_key(transaction, mark), Held(old.now, dict(enumerate(file.parts, 1))))
    return await confirm_with_export(
        transaction,
        f"Replace {old.charter.name}?",
        f"It is played in this channel, and stands at {old.date}. It would be erased, with its journal. "
        "To have both, restore your file in another channel.",
        f"Your file holds {bold(trial.game.charter.name)}, at {trial.game.date}.",
        await in_thread(campaign.extent, trial.game, file.entries),
        yes=offer("Replace it", replace, mark, last_entry(old)),
        again=again,
    )


def _key(transaction: Transaction, mark: str) -> Key:
    return Key(transaction.origin.guild, transaction.origin.caller.id, mark)


def _gather(transaction: Transaction, part: Part) -> Held:
    """Add a part to those that have come. They are held in memory while any is missing."""
    key, now = _key(transaction, part.made), transaction.game.now
    earlier = _waiting.take(key, now) or Held(now, {})
    gathered = Held(now, earlier.parts | {part.number: part.content}, part.number if part.is_last else earlier.last)
    if gathered.missing:
        _waiting.put(key, gathered)
    return gathered


def _ask_for_more(gathered: Held) -> Report:
    numbers = listed(map(str, sorted(gathered.parts)))
    return view(
        f"Now part {gathered.missing}",
        f"This export has several files, and I have {'part' if len(gathered.parts) == 1 else 'parts'} {numbers}.",
        f"Attach part {gathered.missing} to {command('campaign restore')} within the hour. "
        "Nothing changes until I have them all.",
    )


@action("campaign.replace", Access.MANAGER, store=True, destructive=True)
async def replace(transaction: Transaction, upload: str, exported: int | None = None) -> Report:
    """Replace the campaign with a file that waits. `exported` is the last entry of the export that the GM was given."""
    old = transaction.game
    if not old.gm or not _is_here(transaction):
        raise Refusal("This button is stale: you are no longer a GM of the campaign, or it has left this channel.")
    await transaction.require_posting(transaction.origin.channel)
    if (held := _waiting.take(_key(transaction, upload), old.now)) is None:
        raise Refusal(f"I no longer have that file, and nothing was changed. Use {command('campaign restore')} again.")
    file = await in_thread(export_file.read, *held.in_order())
    if exported != last_entry(old):
        return await _ask_to_replace(transaction, file, again=True)
    transaction.steps.append(partial(records.delete_campaign, campaign=old.id))
    return await _restore(transaction, file, old.charter.name)


def _is_here(transaction: Transaction) -> bool:
    return transaction.game.charter.channel == transaction.origin.channel


async def _restore(transaction: Transaction, file: Export, replaced: str | None = None) -> Report:
    game = transaction.turn_to(Campaign(await transaction.file.next_campaign_id(), file.campaign.records))

    def check() -> None:
        for problems in (tables.table_problems, rows_lacking, audit.time_problems, audit.play_problems):
            audit.refuse(export_file.DAMAGED, problems(game))

    await in_thread(check)
    transaction.steps.append(partial(export.restore, campaign=game.id, contents=file.contents()))
    transaction.undoable = False
    here = transaction.origin.channel
    return await in_thread(campaign.homecoming, game, here, file.entries, file.entries_left_out, replaced)
