-- What each entry's report tells as data, so that it can be found without reading reports.
CREATE TABLE events (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    entry INTEGER NOT NULL,
    position INTEGER NOT NULL,
    kind TEXT NOT NULL,
    weight TEXT NOT NULL,
    minute INTEGER NOT NULL,
    company INTEGER,
    audience TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (campaign, entry, position)
) WITHOUT ROWID;

-- Whom an event concerns. A row whose event was undone leads nowhere.
CREATE TABLE mentions (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    merc INTEGER NOT NULL,
    entry INTEGER NOT NULL,
    position INTEGER NOT NULL,
    PRIMARY KEY (campaign, merc, entry, position)
) WITHOUT ROWID;

CREATE INDEX entries_by_actor ON journal (campaign, actor, id);

-- Views that are in the journal only because their buttons need it, such as an import's preview. They lapse.
CREATE TABLE previews (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    entry INTEGER NOT NULL,
    at TEXT NOT NULL,
    PRIMARY KEY (campaign, entry)
) WITHOUT ROWID;

INSERT INTO previews SELECT campaign, id, at FROM journal j
WHERE NOT EXISTS (SELECT 1 FROM passages WHERE campaign = j.campaign AND entry = j.id);
