"""A Middenhjem company gains the sum of what it has earned, which limits what it may give away."""

from collections import defaultdict

from bot.upgrades.format3.ledger_kinds import kind_of
from bot.upgrades.saved import Change, Json, Saved


def _add_up(saved: Saved) -> None:
    income: defaultdict[int, list[Json]] = defaultdict(list)
    for line in saved.ledger():
        if kind_of(saved, line["entry"], line["note"], line["amount"]) == "income":
            income[line["company"]].append(line)

    def set_earnings(company: Json, before: float) -> None:
        company["earnings"] = max(0, sum(line["amount"] for line in income[company["id"]] if line["entry"] < before))

    for company in saved.all("company").values():
        set_earnings(company, float("inf"))
    for entry, previous in saved.undo.items():
        for (kind, _), version in previous.items():
            if kind == "company" and version:
                set_earnings(version, entry)


CHANGE = Change(ruleset="middenhjem", records=_add_up)
