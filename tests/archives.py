"""Exports as tests take them apart, and campaigns as tests compare them."""

import gzip
import json

from bot.store import previews


async def exported(table, **options):
    card = await table.gm("campaign export", **options)
    assert card.private
    [file] = table.gm.last.response.attachments
    return file.filename, await file.read()


def unpack(content):
    return [json.loads(line) for line in gzip.decompress(content).splitlines()]


def pack(lines):
    """With the count of lines put right, as someone who edits an export would."""
    lines = [line | {"lines": len(lines)} if line.get("type") == "end" else line for line in lines]
    return gzip.compress("".join(f"{json.dumps(line)}\n" for line in lines).encode(), mtime=0)


def body(lines, kind):
    return next(line["body"] for line in lines if line.get("kind") == kind)


def kept(table, campaign, last_entry):
    """All of a campaign that a restore must leave as it was."""

    def rows(query):
        return table.sql(query, campaign, *[last_entry] * (query.count("?") - 1))

    records = {
        (kind, i): json.loads(text) for kind, i, text in rows("SELECT kind, id, body FROM records WHERE campaign = ?")
    }
    del records["counters", 0]["last"]["entry"]
    for kind, fields in {"charter": ("channel", "gms", "gm_roles"), "schedule": ("due", "last", "ping")}.items():
        records.get((kind, 0), {}).update(dict.fromkeys(fields))
    return {
        "records": records,
        "ledger": rows(
            "SELECT company, entry, line, amount, balance, note, minute, kind FROM ledger WHERE campaign = ?"
        ),
        "events": rows(
            "SELECT entry, position, kind, weight, minute, company, audience, text FROM events "
            "WHERE campaign = ? AND entry <= ?"
        ),
        "mentions": rows(
            "SELECT merc, entry, position FROM mentions JOIN events USING (campaign, entry, position) "
            "WHERE campaign = ? AND entry <= ? ORDER BY 1, 2, 3"
        ),
        "passages": rows("SELECT entry, audience, gist, words FROM passages WHERE campaign = ? AND entry <= ?"),
        "journal": rows(
            "SELECT id, action, actor, at, audience, title, button, undone_by, "
            "json_remove(report, '$.choices', '$.ping_users', '$.ping_roles') "
            f"FROM journal WHERE campaign = ? AND id <= ? AND {previews.NOT_ONE} ORDER BY id"
        ),
    }


def places(value, path=()):
    """The path to each value within another, its own first."""
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))
