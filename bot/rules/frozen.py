"""The base of all plain data: records, reports and tables."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: Any) -> Self:
        """A copy with these fields changed."""
        if unknown := changes.keys() - self.__pydantic_fields__.keys():
            raise AttributeError(f"{type(self).__name__} has no {sorted(unknown)}")
        return self.model_copy(update=changes)
