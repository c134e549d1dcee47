"""The living world: region, foes, notices, incidents and renown. It listens to facts, and makes jobs and forces."""
