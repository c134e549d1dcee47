"""The kinds of job. A new kind is a module here, and a line in this list."""

from bot.rulesets.middenhjem.jobs.objectives import escort, guard, hold, hunt, take, work
from bot.rulesets.middenhjem.records.jobs import Job

OBJECTIVES: dict[str, work.Work] = {
    "work": work.Work(),
    "hunt": hunt.Hunt(),
    "guard": guard.Guard(),
    "escort": escort.Escort(),
    "hold": hold.Hold(),
    "take": take.Take(),
}


def objective_of(job: Job) -> work.Work:
    return OBJECTIVES[job.objective]
