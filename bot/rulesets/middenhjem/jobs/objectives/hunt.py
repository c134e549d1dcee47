"""Hunt: fight the foe in its camp on arrival, and then work the site."""

from bot.rulesets.middenhjem.jobs.objectives.work import Work


class Hunt(Work):
    against = "Hunt"
    foe_encamped = True
