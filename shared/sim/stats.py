"""What makes one wizard differ from another: a factor for each thing that a mode, a charm or a twist may change."""

import math
from collections.abc import Iterable
from typing import Annotated, NamedTuple

from pydantic import Field

LEAST, MOST = 0.4, 2.5
"""However many changes stack. The physics finds walls only so far from a wizard, and the wire is sized for these."""
Factor = Annotated[float, Field(ge=LEAST, le=MOST)]


class Stats(NamedTuple):
    size: Factor = 1.0
    mass: Factor = 1.0
    """In a collision. How far a spell sends it is `push_taken`."""
    speed: Factor = 1.0
    recharge: Factor = 1.0
    """At 2, cooldowns take half as long."""
    push_given: Factor = 1.0
    push_taken: Factor = 1.0


PLAIN = Stats()


def stacked(changes: Iterable[Stats]) -> Stats:
    return Stats(*(min(MOST, max(LEAST, math.prod(factors))) for factors in zip(PLAIN, *changes, strict=True)))
