"""Campaign ids that no posted button holds.

A button names its campaign by id, and its entry or merc by number. A restored copy gives those numbers out again, and
so does a new file in the place of an erased one. Their campaigns take other ids, which makes the old buttons stale.
"""

import secrets

from bot.store.copies import COPY
from bot.store.schema import Database


def unused_id() -> int:
    """Draw the first of a new run of ids. It is random because the file that knew the used ones may be lost."""
    return 1_000_000 + secrets.randbelow(8_000_000)


async def renumber_if_copy(db: Database) -> None:
    """Give the campaigns of a restored backup new ids, however it came to be here."""
    [(mark,)] = await db.execute_fetchall("PRAGMA application_id")
    if mark != COPY:
        return
    columns = await db.execute_fetchall(
        'SELECT t.name, k."from" FROM sqlite_master t, pragma_foreign_key_list(t.name) k '
        "WHERE t.type = 'table' AND k.\"table\" = 'campaigns'"
    )
    [(lowest, highest)] = await db.execute_fetchall("SELECT coalesce(min(id), 0), coalesce(max(id), 0) FROM campaigns")
    shift = unused_id() - lowest
    moves = [f"UPDATE {table} SET {column} = {column} + {shift};" for table, column in [("campaigns", "id"), *columns]]
    # Every reference moves alike, so checking each row's would only cost time.
    await db.executescript(
        f"""
        PRAGMA foreign_keys = OFF;
        BEGIN IMMEDIATE;
        {" ".join(moves)}
        DELETE FROM sqlite_sequence WHERE name = 'campaigns';
        INSERT INTO sqlite_sequence VALUES ('campaigns', {highest + shift});
        PRAGMA application_id = 0;
        COMMIT;
        PRAGMA foreign_keys = ON;
        """
    )
