"""Ledger lines gain a kind, which is told from the action that booked them and from how their note begins."""

import re

from bot.upgrades.saved import Change, Json, Saved

_BY_HAND = {"company.earn": "income", "company.spend": "other", "gm.money": "other"}  # whose notes users typed
_NOTES = {
    "middenhjem": {"payday": r"Payday for [\d,]+ mercs?$", "income": "Fee: "},
    "traveller": {"payday": "Salaries of |To the next of kin of ", "income": "Revenue$"},
    "whq": {"payday": "Fees for ", "income": "Reward$"},
}
_UNDOING = re.compile(r"Undo of #(\d+): (.*)")


def _add_kind(line: Json, saved: Saved) -> None:
    line["kind"] = kind_of(saved, line["entry"], line["note"], line["amount"])


def kind_of(saved: Saved, entry: int, note: str, amount: int) -> str:
    """Find a line's kind. One that undoes another has the kind of that other."""
    heading = saved.journal.get(entry)
    if heading and heading.action in _BY_HAND:
        return _BY_HAND[heading.action]
    if undoing := _UNDOING.fullmatch(note):
        return kind_of(saved, int(undoing[1]), undoing[2], -amount)
    kind = "income" if amount > 0 else "payday"
    pattern = _NOTES.get(saved.ruleset, {}).get(kind)
    return kind if pattern and re.match(pattern, note) else "other"


CHANGE = Change(ledger_line=_add_kind)
