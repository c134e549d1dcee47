"""Reading a GURPS character, from whichever of the two programs made it."""

from bot.formats import file_kinds
from bot.rules.report import Refusal
from bot.rulesets.middenhjem.roster import gca, gcs
from bot.rulesets.middenhjem.roster.sheet_import import Character

_WANTED = "Attach the character's own file: .gcs from GCS, or .gca5 from GCA 5."


def read(content: bytes) -> Character:
    kind = file_kinds.kind_of(content)
    if kind in (file_kinds.GCA, file_kinds.XML):
        return gca.read(content)
    if kind in (file_kinds.GCS, file_kinds.JSON):
        return gcs.read(content)
    if kind:
        raise Refusal(file_kinds.mistaken(kind, _WANTED))
    raise Refusal(
        f"That is not a GCS character or a GCA 5 one: it is neither JSON nor XML. {_WANTED} "
        "One from GCA 4 must be saved again in GCA 5."
    )
