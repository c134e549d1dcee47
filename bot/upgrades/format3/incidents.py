"""Middenhjem: each incident of format 2 was rewritten under a new title, and a GM's edits to the old one are kept.

An incident that a GM edited stays theirs, whole and under its old title, in place of the rewritten one.
One that a GM removed stays removed.
"""

from bot.upgrades.format3.stories import patched
from bot.upgrades.released_tables import released_tables
from bot.upgrades.saved import Change, Json

REWRITTEN = {
    "The toll chain": "A chain across the road",
    "The washed-out bridge": "The bridge has left",
    "The hanged man's boots": "A lesson at the crossroads",
    "The stuck cart": "A brewer in the ditch",
    "Smoke over the hill": "Somebody else's pigs",
    "The short cut": "The charcoal burner's map",
    "Sore feet": "A company of blisters",
    "The sleeping troll": "A troll in the wrong sun",
    "The Jarl's outriders": "Room for the Jarl",
    "The fevered pedlar": "A pedlar under his cart",
    "The dusk market": "Iron for old silver",
    "The runaway": "The girl who hit the crow",
    "The rockfall": "A mule under the hill",
    "The wayside shrine": "A bowl of old coins",
    "The deserter": "A spearman in the bracken",
    "The patron's nephew": "A nephew with a lute",
    "Bad meat": "The pork is leaving",
    "Asleep on watch": "A helmet for a pillow",
    "The old grave": "Under the latrine",
    "Dice and knives": "Two knives and one pair of boots",
    "The clerk's count": "The clerk sucks his teeth",
    "A birth at the farm": "The wrong way round",
    "The pay grumble": "Long division",
    "The eclipse": "One sun short",
    "Fire in the tents": "Well-dried socks",
    "The skald": "A skald with two poems",
    "The strayed horses": "Six empty saddles",
    "The prisoner": "The boy who counted tents",
    "The alehouse bill": "The bill includes a door",
    "In the stocks": "Turnips at noon",
    "The rival's boast": "The story of the goose",
    "The spear tax": "A tax since this morning",
    "The wrestling match": "The miller's son",
    "The relic seller": "Splinters of the dawn",
    "The recruiter": "Ale and a roof",
    "The flux": "Something in the well",
    "The old comrade": "A name you used to have",
    "The cutpurse": "Leaving by the window",
    "Tracks by the spring": "Tracks in the ferns",
    "An offer from the other side": "A stranger with clean hands",
    "The rotten tooth": "The tooth",
    "The neighbours come to look": "The sightseers",
    "The widow": "A mother's question",
}
# The incidents that only a rewritten one leads to, and that would be left with nothing to follow from.
SEQUELS = {
    "Iron for old silver": "What the iron was for",
    "Under the latrine": "The owner of the arm rings",
}


def _house_rules(tables: Json) -> None:
    chapter = tables.get("incidents")
    rows = chapter.get("incidents") if isinstance(chapter, dict) else None
    if not isinstance(rows, dict):
        return
    shipped = released_tables("middenhjem", 2)["incidents"]["incidents"]
    # A whole file has every chapter, and repeats rows as they were shipped. Its rows need no completing.
    has_every_chapter = released_tables("middenhjem", 1).keys() <= tables.keys()
    if has_every_chapter and any(rows.get(title) == row for title, row in shipped.items()):
        for title in [title for title in REWRITTEN if rows.get(title) != shipped[title]]:
            _set_successors(rows, title, None)
        return
    for title in [title for title in rows if title in REWRITTEN]:
        edit = rows.pop(title)
        if edit != {}:  # an empty edit only gave the order
            rows[title] = patched(shipped[title], edit) if isinstance(edit, dict) else None
            _set_successors(rows, title, "default" if edit == "default" else None)


def _set_successors(rows: Json, title: str, value: str | None) -> None:
    for successor in filter(None, (REWRITTEN[title], SEQUELS.get(REWRITTEN[title]))):
        rows[successor] = value


CHANGE = Change(ruleset="middenhjem", house_rules=_house_rules)
