"""A company of format 1 does not say when it was founded. It counts as being as old as its campaign."""

from bot.upgrades.saved import Change, Saved


def _date_companies(saved: Saved) -> None:
    for company in saved.versions("company"):
        company["founded"] = company.get("founded") or 0


CHANGE = Change(records=_date_companies)
