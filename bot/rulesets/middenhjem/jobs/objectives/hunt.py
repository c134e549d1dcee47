"""Hunt: track the foe from a site, and fall on its camp after the last deluke."""

from bot.rulesets.middenhjem.jobs.objectives.take import Take


class Hunt(Take):
    against = "Hunt"
