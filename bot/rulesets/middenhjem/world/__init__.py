"""The living world: its region, foes, notices, incidents and renown. Nothing here runs unless it is turned on."""
