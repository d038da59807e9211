"""Every table of the format. These names and scales are stored data: add to them, but never change one."""

import math
from typing import NamedTuple

from shared.replay.columns import Column, Table
from shared.replay.moment import MOST_TILE_CHANGES, Age
from shared.sim import events
from shared.sim.entity import Form
from shared.wire.snapshot import EntityRow, ThingRow, WizardRow

LAST_TICK = 2**30 - 1


class Clock(NamedTuple):
    tick: int
    world_tick: int
    progress: int


_BYTE, _SHORT, _TICK = Column(0, 255), Column(0, 65535), Column(0, LAST_TICK)
_WIZARD = Column(0, 15)
_PLACE = Column(-128 * 128, 384 * 128, steps=128)
_SPEED = Column(-128 * 256, 128 * 256, steps=256)
_TILE = Column(0, 5)
_EMOTE = Column(0, 255, read_as=lambda emote: emote if emote <= max(events.EmoteKind) else events.EmoteKind.WAVE)
_SPOT = {"x": _PLACE, "y": _PLACE}
_MOTION = {**_SPOT, "vx": _SPEED, "vy": _SPEED}

CLOCK = Table(Clock, 1, {"tick": _TICK, "world_tick": _TICK, "progress": _SHORT})
TILES = Table(events.TileChanged, MOST_TILE_CHANGES, {"x": _BYTE, "y": _BYTE, "tile": _TILE})

STATE = {
    "wizards": Table(
        WizardRow,
        16,
        {
            "id": _WIZARD,
            **_SPOT,
            "facing": Column(0, 255, steps=256 / math.tau, wraps=True),
            "health": Column(0, 1000, steps=10),
            "statuses": _SHORT,
        },
    ),
    "entities": Table(
        EntityRow,
        256,
        {
            "id": _BYTE,
            "spell": _SHORT,
            "owner": _BYTE,
            "form": Column(0, 3, read_as=list(Form).__getitem__),
            **_MOTION,
            "age": Column(0, 16384, steps=16384),
        },
    ),
    "things": Table(ThingRow, 256, {"id": _BYTE, "kind": _BYTE, "carrier": _BYTE, **_MOTION}),
    "ages": Table(Age, 256, {"id": _BYTE, "ticks": _TICK}),
}
"""Each is named as the field of a `Moment`."""

EVENTS = {
    "cast": Table(events.SpellCast, 64, {"wizard": _BYTE, "spell": _SHORT, **_SPOT, "to_x": _PLACE, "to_y": _PLACE}),
    "turned": Table(events.SpellTurned, 64, {"spell": _SHORT, **_SPOT}),
    "landed": Table(
        events.SpellLanded, 64, {"owner": _BYTE, "spell": _SHORT, **_SPOT, "from_x": _PLACE, "from_y": _PLACE}
    ),
    "bumped": Table(events.Bumped, 64, {"bumper": _BYTE, **_SPOT}),
    "teleported": Table(events.Teleported, 64, {"pair": _BYTE, **_SPOT}),
    "thing_hit": Table(events.ThingHit, 64, {"kind": _BYTE, **_SPOT}),
    "charm_acted": Table(events.CharmActed, 64, {"wizard": _BYTE, "charm": _BYTE, **_SPOT}),
    "hit": Table(events.WizardHit, 64, {"wizard": _BYTE, "owner": _BYTE, "damage": _BYTE}),
    "died": Table(
        events.WizardDied,
        32,
        {
            "wizard": _BYTE,
            "killer": _BYTE,
            "cause": Column(0, 2),
            "ground": _TILE,
            **_SPOT,
            "spell": Column(0, 65535, none=65535),
            "thing": Column(0, 255, none=255),
        },
    ),
    "emoted": Table(events.Emoted, 32, {"wizard": _BYTE, "emote": _EMOTE}),
}
"""Within a moment they are played in this order."""
