"""Running the upgrade steps on a guild's file, inside the transaction that has brought its tables up to date."""

import json
from collections.abc import Iterator
from functools import partial
from sqlite3 import Connection

from bot.rules.events import Event
from bot.upgrades import Upgrade
from bot.upgrades.saved import Heading, Json, Saved

_PIECE = 250  # rows of the journal or the ledger in memory at once
UNDO_CHARACTERS = 32 * 2**20  # of a campaign's undo that is kept; parsed, it takes about seven times as many bytes

_NEWEST_UNDO = """
SELECT entry, previous FROM undo WHERE campaign = ?1 AND entry IN (
    SELECT entry FROM (
        SELECT entry, sum(size) OVER (ORDER BY entry DESC) - size AS newer
        FROM (SELECT entry, length(previous) AS size FROM undo WHERE campaign = ?1)
    ) WHERE newer < ?2
) ORDER BY entry
"""


def upgrade_campaigns(db: Connection, stored_format: int) -> None:
    query = "SELECT campaign, json_extract(body, '$.ruleset') FROM records WHERE kind = 'charter'"
    for campaign, ruleset in db.execute(query).fetchall():
        upgrade, saved = Upgrade(ruleset, stored_format), _load(db, campaign, ruleset)
        upgrade.records(saved)
        _store(db, campaign, saved)
        for entry in _rows(db, "journal", campaign, "id"):
            entry["report"] = json.loads(entry["report"])
            before = _text(entry)
            upgrade.entry(entry, saved)
            if _text(entry) != before:
                _store_entry(db, entry)
        for line in saved.ledger():
            upgrade.ledger_line(line, saved)
            _replace(db, "ledger", line)


def _text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _load(db: Connection, campaign: int, ruleset: str) -> Saved:
    saved = Saved(ruleset, ledger=lambda: _rows(db, "ledger", campaign, "company", "entry", "line"))
    saved.entries_with = partial(_entries_with, db, campaign)
    for kind, record_id, body in db.execute("SELECT kind, id, body FROM records WHERE campaign = ?", (campaign,)):
        saved.records.setdefault(kind, {})[record_id] = json.loads(body)
    for entry, previous in db.execute(_NEWEST_UNDO, (campaign, UNDO_CHARACTERS)):
        saved.undo[entry] = {
            (kind, record_id): body and json.loads(body) for kind, record_id, body in json.loads(previous)
        }
    query = "SELECT id, action, json_array_length(report, '$.events') FROM journal WHERE campaign = ?"
    saved.journal = {entry: Heading(action, bool(events)) for entry, action, events in db.execute(query, (campaign,))}
    return saved


def _entries_with(db: Connection, campaign: int, word: str) -> Iterator[Json]:
    query = "SELECT id, undone_by, report FROM journal WHERE campaign = ? AND instr(report, ?)"
    for entry, undone_by, report in db.execute(query, (campaign, word)):
        yield {"id": entry, "undone_by": undone_by, "report": json.loads(report)}


def _store(db: Connection, campaign: int, saved: Saved) -> None:
    db.execute("DELETE FROM records WHERE campaign = ?", (campaign,))
    for kind, records in saved.records.items():
        for record_id, body in records.items():
            _replace(db, "records", {"campaign": campaign, "kind": kind, "id": record_id, "body": _text(body)})
    db.execute(
        "DELETE FROM undo WHERE campaign = ? AND entry NOT IN (SELECT value FROM json_each(?))",
        (campaign, _text(list(saved.undo))),
    )
    for entry, previous in saved.undo.items():
        rows = [(*key, body and _text(body)) for key, body in previous.items()]
        db.execute("UPDATE undo SET previous = ? WHERE campaign = ? AND entry = ?", (_text(rows), campaign, entry))


def _store_entry(db: Connection, entry: Json) -> None:
    """Store a changed entry, and index its events again."""
    key = {"campaign": entry["campaign"], "entry": entry["id"]}
    db.execute(
        "UPDATE journal SET action = :action, report = :report WHERE campaign = :campaign AND id = :entry",
        key | {"action": entry["action"], "report": _text(entry["report"])},
    )
    db.execute("DELETE FROM events WHERE campaign = :campaign AND entry = :entry", key)
    for position, told in enumerate(() if entry["undone_by"] else entry["report"].get("events", ())):
        event, place = Event.model_validate(told), key | {"position": position}
        columns = event.model_dump(include={"kind", "weight", "minute", "company", "audience", "text"})
        _replace(db, "events", place | columns)
        for merc in event.mercs:
            _replace(db, "mentions", place | {"merc": merc})


def _replace(db: Connection, table: str, row: Json) -> None:
    db.execute(f"INSERT OR REPLACE INTO {table} ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)


def _rows(db: Connection, table: str, campaign: int, *key: str) -> Iterator[Json]:
    """A campaign's rows in the order of their key. No cursor stays open, so the caller may write to the table."""
    order, after = ", ".join(key), [-1] * len(key)
    query = f"SELECT * FROM {table} WHERE campaign = ? AND ({order}) > ({', '.join('?' * len(key))}) ORDER BY {order}"
    while True:
        cursor = db.execute(f"{query} LIMIT {_PIECE}", (campaign, *after))
        names = [column[0] for column in cursor.description]
        piece = [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]
        if not piece:
            return
        after = [piece[-1][name] for name in key]
        yield from piece
