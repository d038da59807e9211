"""What a client sends. Its first message is Hello or AskStatus."""

import secrets
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from shared.base.text import PlainText
from shared.sim.spell import SpellKey
from shared.wire.costume import EmoteName, Hat
from shared.wire.display import MAX_TEAMS
from shared.wire.messages.choices import RoomSettings
from shared.wire.messages.fields import (
    MAX_CHAT_CHARS,
    PROTOCOL,
    UPLOAD_PART_BYTES,
    Color,
    Count,
    Digest,
    Key,
    LaterSeat,
    MapName,
    Name,
    Password,
    RoomName,
    SeatNumber,
    Token,
    WizardId,
)
from shared.wire.messages.message import Message
from shared.wire.sealing import KEY_BYTES


class Hello(Message):
    type: Literal["hello"] = "hello"
    protocol: int = PROTOCOL
    name: Name = ""
    color: Color | None = None
    hat: Hat | None = None
    room: RoomName = ""
    password: Password = Field(default="", repr=False)
    room_password: Password = Field(default="", repr=False)
    """Whoever opens a named room sets it."""
    invite: Token = Field(default=b"", repr=False)
    """The secret of an invite, which stands in for the server's password."""
    knock: bool = False
    """Asks the host to be let in without the password."""
    key: Key = Field(default_factory=lambda: secrets.token_bytes(KEY_BYTES), repr=False)
    """The player's key for this server, which bans go by."""
    token: Token = Field(default=b"", repr=False)
    """From an earlier Welcome, to get that seat back."""
    reconnecting: bool = False
    """The connection that got the token is known to be dead, even if the server has not noticed yet."""


class AskStatus(Message):
    type: Literal["ask_status"] = "ask_status"
    protocol: int = PROTOCOL
    invite: Token = Field(default=b"", repr=False)


class AskPreview(Message):
    type: Literal["ask_preview"] = "ask_preview"
    map: MapName


class AskMap(Message):
    type: Literal["ask_map"] = "ask_map"
    digest: Digest


class MapPart(Message):
    """A piece of the sender's own map, compressed. `shared.wire.upload` cuts and reads them."""

    type: Literal["map_part"] = "map_part"
    upload: Count
    """The sender's number for it, which the answer repeats."""
    size: Annotated[Count, Field(ge=1)]
    offset: Count
    content: Annotated[bytes, Field(min_length=1, max_length=UPLOAD_PART_BYTES, repr=False)]


class TakeSeat(Message):
    """Someone else at this screen wants to play too."""

    type: Literal["take_seat"] = "take_seat"
    seat: LaterSeat


class GiveUpSeat(Message):
    """Seat 0 goes only with the connection."""

    type: Literal["give_up_seat"] = "give_up_seat"
    seat: LaterSeat


class SeatRequest(Message):
    """For one of the connection's own seats. There is no way to name anyone else's."""

    seat: SeatNumber = 0


class SetReady(SeatRequest):
    type: Literal["set_ready"] = "set_ready"
    ready: bool = True


class SetWatching(SeatRequest):
    type: Literal["set_watching"] = "set_watching"
    watching: bool


class Buy(SeatRequest):
    type: Literal["buy"] = "buy"
    spell: SpellKey


class KeepCharm(SeatRequest):
    type: Literal["keep_charm"] = "keep_charm"
    charm: SpellKey


class PickTeam(SeatRequest):
    type: Literal["pick_team"] = "pick_team"
    team: Annotated[int, Field(ge=0, lt=MAX_TEAMS)]


class PickColor(SeatRequest):
    type: Literal["pick_color"] = "pick_color"
    color: Color


class PickHat(SeatRequest):
    type: Literal["pick_hat"] = "pick_hat"
    hat: Hat


class Emote(SeatRequest):
    type: Literal["emote"] = "emote"
    emote: EmoteName


class Configure(Message):
    type: Literal["configure"] = "configure"
    settings: RoomSettings


class Vote(SeatRequest):
    type: Literal["vote"] = "vote"
    map: MapName


class Say(Message):
    type: Literal["say"] = "say"
    text: Annotated[PlainText, Field(max_length=MAX_CHAT_CHARS)]


class StillHere(SeatRequest):
    """The player has touched something. It is sent every few seconds at most."""

    type: Literal["still_here"] = "still_here"


class Remove(Message):
    """In a public room, this and EndMatch call a vote."""

    type: Literal["remove"] = "remove"
    wizard: WizardId
    name: Name
    """As the seat was shown. If it has another by now, someone else has it."""
    ban: bool = False


class HandLead(Message):
    type: Literal["hand_lead"] = "hand_lead"
    wizard: WizardId
    name: Name


class Lock(Message):
    type: Literal["lock"] = "lock"
    locked: bool


class EndMatch(Message):
    type: Literal["end_match"] = "end_match"


class AnswerMotion(Message):
    type: Literal["answer_motion"] = "answer_motion"
    number: Count
    yes: bool


class Leave(Message):
    type: Literal["leave"] = "leave"


RoomRequest = (
    AskMap
    | AskPreview
    | SetReady
    | SetWatching
    | Buy
    | KeepCharm
    | PickTeam
    | PickColor
    | PickHat
    | Emote
    | Configure
    | Vote
    | Say
    | StillHere
)
ModerationRequest = Remove | HandLead | Lock | EndMatch | AnswerMotion
GuestRequest = MapPart | TakeSeat | GiveUpSeat | ModerationRequest | RoomRequest
ClientMessage = Hello | AskStatus | Leave | GuestRequest

FROM_CLIENT = TypeAdapter[ClientMessage](Annotated[ClientMessage, Field(discriminator="type")])
