"""What a server sends. The larger messages about a room are in `choices` and `room_state`."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field, TypeAdapter

from maps.model import MAX_SIDE
from shared.base.reading import MAX_FILE_BYTES
from shared.base.text import PlainText
from shared.sim.makeover import AS_DRAWN, Makeover
from shared.sim.spell import SpellKey
from shared.sim.spellbook import Spellbook
from shared.wire.display import Line, Side
from shared.wire.messages.choices import Choices, MapPreview
from shared.wire.messages.fields import (
    Coordinate,
    Count,
    Digest,
    Key,
    LaterSeat,
    MapName,
    ModeKey,
    Phase,
    RoomName,
    Sentence,
    ServerName,
    Token,
    WizardId,
)
from shared.wire.messages.message import Message
from shared.wire.messages.room_state import Moderation, RoomState
from shared.wire.sealing import CONNECTION_ID_BYTES


class Welcome(Message):
    type: Literal["welcome"] = "welcome"
    connection_id: Annotated[bytes, Field(min_length=CONNECTION_ID_BYTES, max_length=CONNECTION_ID_BYTES)]
    key_up: Annotated[Key, Field(repr=False)]
    key_down: Annotated[Key, Field(repr=False)]
    wizard: WizardId
    room: RoomName
    spellbook: Spellbook
    token: Token = Field(default=b"", repr=False)


class Goodbye(Message):
    """A refusal or the end. Every version of the protocol understands this one."""

    model_config = ConfigDict(extra="ignore")
    type: Literal["goodbye"] = "goodbye"
    reason: Sentence
    cause: Annotated[PlainText, Field(max_length=32)] = ""
    """A `Cause`, or a word from a later version."""


class SeatRefused(Message):
    type: Literal["seat_refused"] = "seat_refused"
    seat: LaterSeat
    reason: Sentence


class RoomListing(Message):
    name: RoomName
    players: Count
    bots: Count
    size: Count
    map: MapName
    mode: ModeKey
    phase: Phase
    locked: bool = False
    """By a password."""
    public: bool = False
    closed: bool = False
    """Locked by its leader, so that nobody can join."""


class ServerStatus(Message):
    type: Literal["status"] = "status"
    name: ServerName = ""
    locked: bool = False
    players: Count
    max_players: Count = 0
    rooms: Annotated[tuple[RoomListing, ...], Field(max_length=4096)]
    tick_hz: float


class WorldBegan(Message):
    """A fresh island, or the one in play for someone who joins."""

    type: Literal["world_began"] = "world_began"
    map_digest: Digest
    makeover: Makeover = AS_DRAWN
    edits: Annotated[bytes, Field(max_length=3 * MAX_SIDE * MAX_SIDE)]
    """x, y and tile, a byte each, for every tile that spells have changed."""
    tick: Annotated[int, Field(ge=1, lt=2**48)]
    """The room's. No snapshot before it belongs to this world."""


class MapFile(Message):
    type: Literal["map_file"] = "map_file"
    content: Annotated[bytes, Field(max_length=MAX_FILE_BYTES)]


class UploadEnded(Message):
    type: Literal["upload_ended"] = "upload_ended"
    upload: Count
    map: MapName = ""
    """Its name in the room's `Choices`."""
    error: Sentence = ""


class Said(Message):
    type: Literal["said"] = "said"
    wizard: WizardId | None
    """None when it is the server that speaks."""
    text: Sentence


class Highlight(Message):
    """A moment for the client to make an event of, such as a score."""

    type: Literal["highlight"] = "highlight"
    title: Line
    detail: Line = ""
    side: Side | None = None
    place: tuple[Coordinate, Coordinate] | None = None
    grand: bool = True
    """Without this it is only a turn in the game, and gets a smaller show."""


_Figures = Annotated[dict[SpellKey, Annotated[int, Field(ge=0, le=100_000)]], Field(max_length=64)]


class Feats(Message):
    """What this person has done since the last of these, for the record that they keep."""

    type: Literal["feats"] = "feats"
    counts: _Figures
    """To be added up, by name."""
    bests: _Figures
    """Of which the highest is kept."""
    casts: _Figures
    """By spell."""


RoomNews = UploadEnded | Feats | Highlight | Choices | MapPreview | Moderation | RoomState | Said | SeatRefused
ServerMessage = Welcome | Goodbye | ServerStatus | WorldBegan | MapFile | RoomNews

FROM_SERVER = TypeAdapter[ServerMessage](Annotated[ServerMessage, Field(discriminator="type")])
