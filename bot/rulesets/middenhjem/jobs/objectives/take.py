"""Take: lay siege to a site, and storm the foe's camp after the last deluke."""

from bot.rulesets.middenhjem.jobs.objectives.hold import Hold


class Take(Hold):
    against = "Take the place from"
    foe_encamped = True
