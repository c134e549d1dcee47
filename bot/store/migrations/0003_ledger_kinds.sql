-- What a line is for, such as a payday or a fee. The step to format 3 fills it in for the lines that are there.
ALTER TABLE ledger ADD COLUMN kind TEXT NOT NULL DEFAULT 'other';

-- For a briefing, which must not read a long campaign's every event or entry.
CREATE INDEX events_by_company ON events (campaign, company, weight, entry, position, kind, audience);
CREATE INDEX undone_entries ON journal (campaign, undone_by, id) WHERE undone_by IS NOT NULL;
DROP INDEX entries_by_actor;

-- For the chronicle's card, which reads only the latest of these.
CREATE INDEX retold_events ON events (campaign, entry, position) WHERE weight IN ('grave', 'deed');
