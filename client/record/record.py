"""The record itself. Two records add up to one, which is how a match's news and another open game's are merged in."""

from collections import Counter
from datetime import date
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

FORMAT = 1

_Figures = dict[str, Annotated[int, Field(ge=0)]]


class Record(BaseModel):
    """A name that this version does not know is kept as it is, so a new figure or deed needs no new format."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)

    format: Literal[1] = 1
    counts: _Figures = Field(default_factory=dict)
    bests: _Figures = Field(default_factory=dict)
    casts: _Figures = Field(default_factory=dict)
    """By spell."""
    deeds: dict[str, date] = Field(default_factory=dict)
    """The day on which each was earned."""

    def __add__(self, other: "Record") -> Self:
        earliest_last = sorted([*self.deeds.items(), *other.deeds.items()], key=lambda deed: deed[1], reverse=True)
        return type(self)(
            counts=dict(Counter(self.counts) + Counter(other.counts)),
            bests=dict(Counter(self.bests) | Counter(other.bests)),
            casts=dict(Counter(self.casts) + Counter(other.casts)),
            deeds=dict(earliest_last),
        )

    def count(self, figure: str) -> int:
        return self.counts.get(figure, 0)

    def best(self, figure: str) -> int:
        return self.bests.get(figure, 0)
