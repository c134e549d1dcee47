"""Time in a campaign: advancing it, and the schedule of ticks that does so."""
