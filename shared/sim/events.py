"""What happened during a tick, for the match to score and for clients to show.

Every `int` here fits a byte and every `float` is a coordinate: the wire format is derived from these annotations.
`kind` is a kind of thing's code, and `wizard`, `owner` and `killer` are wizards' ids.
"""

from enum import IntEnum
from typing import Annotated, NamedTuple

SpellCode = Annotated[int, "a place in the spellbook"]
NO_SPELL = 0xFFFF
NO_THING = 0xFF
AT_ONCE_S = 3
"""Kills this close together are a double kill."""


class Cause(IntEnum):
    KNOCKOUT = 0
    """Off the floor after an enemy's push."""
    SPELL = 1
    UNFORCED = 2


class EmoteKind(IntEnum):
    WAVE = 0
    LAUGH = 1
    SULK = 2
    CHEER = 3


class SpellCast(NamedTuple):
    wizard: int
    spell: SpellCode
    x: float
    y: float
    to_x: float
    """Where the caster stands afterwards."""
    to_y: float


class SpellLanded(NamedTuple):
    owner: int
    spell: SpellCode
    x: float
    y: float
    from_x: float
    from_y: float


class SpellTurned(NamedTuple):
    """It bounced off a wall or a mirror."""

    spell: SpellCode
    x: float
    y: float


class WizardHit(NamedTuple):
    wizard: int
    owner: int
    damage: int


class WizardDied(NamedTuple):
    wizard: int
    killer: int
    cause: int
    ground: int
    """The tile that it was over."""
    x: float
    y: float
    spell: SpellCode = NO_SPELL
    """The killer's, if a spell dealt the last blow."""
    thing: int = NO_THING
    """The kind, if a thing did."""


class Bumped(NamedTuple):
    bumper: int
    """Its place in the map's list."""
    x: float
    y: float


class ThingHit(NamedTuple):
    """It struck something, was used up or was lost."""

    kind: int
    x: float
    y: float


class CharmActed(NamedTuple):
    wizard: int
    """Its bearer."""
    charm: int
    """Its code."""
    x: float
    y: float


class Emoted(NamedTuple):
    wizard: int
    emote: int
    """An `EmoteKind`."""


class Teleported(NamedTuple):
    """Something vanished or appeared here. Each end has an event, so that in fog one does not point to the other."""

    pair: int
    """Its teleporter's place in the map's list, or NOBODY if it was the map's script."""
    x: float
    y: float


class TileChanged(NamedTuple):
    x: int
    y: int
    tile: int


Event = (
    SpellCast
    | SpellLanded
    | SpellTurned
    | WizardHit
    | WizardDied
    | TileChanged
    | Bumped
    | ThingHit
    | CharmActed
    | Emoted
    | Teleported
)
