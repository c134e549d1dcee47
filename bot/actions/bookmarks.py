"""How far each user has read their briefings."""

from pydantic import Field

from bot.rules.records import Record


class Bookmark(Record):
    """Which entries a user's last briefing covered. The id is the user's."""

    kind = "user_bookmark"
    undoable = False

    after: int = Field(0, ge=0)
    through: int = Field(0, ge=0)
