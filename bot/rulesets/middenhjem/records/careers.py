"""What a merc has been through."""

from typing import Literal

from pydantic import Field

from bot.rules.frozen import Frozen
from bot.rules.records import Name, Note

Feat = Literal["survived", "felled_leader", "last_standing", "unpaid", "unscathed", "scarred", "old_hand"]
Ordeal = Literal["downed", "crippled", "near_death"]
MOST_SCARS = 3  # that are remembered


class Byname(Frozen):
    name: Name
    feat: Feat
    reason: Note  # reads after "for"


class Career(Frozen):
    battles: int = Field(0, ge=0)
    unscathed: int = Field(0, ge=0)  # the latest battles, in a row
    rises: int = Field(0, ge=0)  # grades of training that battles have brought
    unpaid_grades: int = Field(0, ge=0)  # by how many grades the wage is below the training
    asks: bool = False  # for the wage of their training, and has had no answer
    slighted: int = Field(0, ge=0)  # Loyalty lost by refusals, which the wage would win back
    hurt_by: Note = ""  # who dealt the wounds that are not healed, or that killed them
    ordeals: tuple[Ordeal, ...] = ()  # that they have yet to come through
    byname: Byname | None = None
    scars: tuple[Note, ...] = Field((), max_length=MOST_SCARS)
