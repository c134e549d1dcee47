-- What a line is for, such as a payday or a fee. The step to format 3 fills it in for the lines that are there.
ALTER TABLE ledger ADD COLUMN kind TEXT NOT NULL DEFAULT 'other';
