"""A Traveller payout counts ledger lines, where it took one running total of expenses.

That total left out all that was booked with `/gm money` or `/company earn`. Those lines are read from the ledger, and
become bookings for the next payout. Where it is not sure that one counts, it is left for a GM to decide.
"""

import re
from collections import defaultdict
from collections.abc import Iterable

from bot.upgrades.saved import Change, Json, Saved

_BY_HAND = {"gm.money": "granted", "company.earn": "earned", "company.spend": "spent"}  # whose notes users typed
_MONEY_IN = {"payout": "Revenue$", "capital": "Starting purse$"}
_MONEY_OUT = {
    "salaries": "Salaries of |To the next of kin of |Arrears of ",
    "spent": "Equipment for ",
    "capital": r"[\d,]+ shares? of |Drawn by the commander$|Disbanded$",
}
_UNDOING = re.compile(r"Undo of #(\d+): ")


def _drop_total(saved: Saved) -> None:
    saved.change("company", lambda company: company.pop("expenses", None))


def _open_accounts(saved: Saved) -> None:
    ledgers: defaultdict[int, list[Json]] = defaultdict(list)
    for line in saved.ledger():
        ledgers[line["company"]].append(line)
    for company_id in sorted({company["id"] for company in saved.versions("company")}):
        _open_account(saved, company_id, _standing(saved, ledgers[company_id]))


def _standing(saved: Saved, lines: list[Json]) -> list[Json]:
    """The lines that neither undo another nor are undone, each with its `sort`."""
    cancelled = set()
    for line in lines:
        if _action(saved, line) not in _BY_HAND and (undoing := _UNDOING.match(line["note"])):
            cancelled |= {line["entry"], int(undoing[1])}
    return [line | {"sort": _sort(saved, line)} for line in lines if line["entry"] not in cancelled]


def _action(saved: Saved, line: Json) -> str:
    heading = saved.journal.get(line["entry"])
    return heading.action if heading else ""


def _sort(saved: Saved, line: Json) -> str:
    """Tell what a line was for. One that was typed, in an entry that an export left out, is only `in` or `out`."""
    notes, unknown = (_MONEY_IN, "in") if line["amount"] > 0 else (_MONEY_OUT, "out")
    by_note = next((sort for sort, pattern in notes.items() if re.match(pattern, line["note"])), unknown)
    return _BY_HAND.get(_action(saved, line), by_note)


def _total(lines: Iterable[Json], *sorts: str) -> int:
    return sum(line["amount"] for line in lines if line["sort"] in sorts)


def _open_account(saved: Saved, company_id: int, lines: list[Json]) -> None:
    paid_out = max((line["entry"] for line in lines if line["sort"] == "payout"), default=0)
    since = [line for line in lines if line["entry"] > paid_out]
    for line in lines:
        # An earning from before a payout may have been typed into that payout's revenue.
        counts = line["entry"] > paid_out and line["sort"] in ("earned", "spent")
        if counts or line["sort"] in ("granted", "earned", "in"):
            _keep(saved, line, counts=counts)
    if company := saved.all("company").get(company_id):
        # Of the lines that are only `out`, the old total holds those that a player spent. A GM took the rest.
        if (taken := _total(lines, "salaries", "spent", "out") + company.get("expenses", 0)) < 0:
            note = "Taken by a GM, in entries that the log no longer has"
            saved.add("booking", {"company": company_id, "amount": taken, "note": note, "minute": 0, "counts": False})
        _split_total(company, since)
    for entry, previous in saved.undo.items():
        if version := previous.get(("company", company_id)):
            _split_total(version, [line for line in since if line["entry"] < entry])


def _keep(saved: Saved, line: Json, *, counts: bool) -> None:
    """Make a booking of a line. To undo the line's entry takes the booking away."""
    kept = {key: line[key] for key in ("company", "amount", "note", "minute")}
    booking = saved.add("booking", kept | {"counts": counts})
    if line["entry"] in saved.undo:
        saved.undo[line["entry"]]["booking", booking] = None


def _split_total(company: Json, since: list[Json]) -> None:
    """Divide the costs that no payout had covered. `since` are the company's lines after its last payout."""
    uncovered = company.get("expenses", 0) - company.pop("recovered", 0) + _total(since, "spent")
    company["shortfall"] = max(0, uncovered + _total(since, "salaries"))
    company["salaries"] = uncovered - company["shortfall"]


def _keep_skills(saved: Saved) -> None:
    """A drive under way goes on with its recruiter's sheet as it is now."""
    for drive in saved.versions("drive"):
        drive["stats"] = dict(saved.all("sheet").get(drive["recruiter"], {}).get("stats", {}))


CHANGES = (
    Change(ruleset="traveller", records=_open_accounts),
    Change(ruleset="traveller", records=_keep_skills),
    Change(records=_drop_total),
)
