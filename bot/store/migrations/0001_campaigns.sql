-- AUTOINCREMENT: buttons carry a campaign's id, so a deleted one must never come back.
CREATE TABLE campaigns (id INTEGER PRIMARY KEY AUTOINCREMENT);

CREATE TABLE records (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    kind TEXT NOT NULL,
    id INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (campaign, kind, id)
) WITHOUT ROWID;

CREATE TABLE journal (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id INTEGER NOT NULL,
    action TEXT NOT NULL,
    actor INTEGER NOT NULL,  -- a user, or 0 for a tick
    at TEXT NOT NULL,
    audience TEXT NOT NULL,
    title TEXT NOT NULL,
    button TEXT,  -- the once-only button that this entry spent
    undone_by INTEGER,
    report TEXT NOT NULL,  -- last, so that reading the other columns never walks a long report
    PRIMARY KEY (campaign, id)
);
CREATE INDEX spent_buttons ON journal (campaign, button) WHERE button IS NOT NULL AND undone_by IS NULL;

-- The log: one row for each audience of an entry, so that a search filters before it matches.
CREATE TABLE passages (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    entry INTEGER NOT NULL,
    audience TEXT NOT NULL,
    gist TEXT NOT NULL,
    words TEXT NOT NULL,
    PRIMARY KEY (campaign, entry, audience)
) WITHOUT ROWID;

-- The recent entries that changed something and still stand.
CREATE TABLE undo (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    entry INTEGER NOT NULL,
    scope TEXT NOT NULL,
    previous TEXT NOT NULL,
    PRIMARY KEY (campaign, entry)
) WITHOUT ROWID;

CREATE TABLE ledger (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    company INTEGER NOT NULL,
    entry INTEGER NOT NULL,
    line INTEGER NOT NULL,
    amount INTEGER NOT NULL,
    balance INTEGER NOT NULL,
    note TEXT NOT NULL,
    minute INTEGER NOT NULL,
    PRIMARY KEY (campaign, company, entry, line)
) WITHOUT ROWID;

-- Public cards that have yet to reach the game channel.
CREATE TABLE outbox (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    entry INTEGER NOT NULL,
    PRIMARY KEY (campaign, entry)
) WITHOUT ROWID;
