"""What a client and the server that it started say over their pipe, as one JSON object a line."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from maps.modes import ModeName
from shared.wire.messages import Message, Name, Password, RoomSettings, ServerName
from shared.wire.port import DEFAULT_PORT

USUAL_WIZARDS = 6


class Hosting(Message):
    """Opens the server to the network, which nothing else does."""

    name: ServerName = ""
    port: Annotated[int, Field(ge=0, le=65535)] = DEFAULT_PORT
    password: Password = Field(default="", repr=False)


def local_room(mode: ModeName = "rounds", bots: int = USUAL_WIZARDS, map_name: str = "") -> RoomSettings:
    """By default, the one that Play opens the first time."""
    return RoomSettings(map=map_name, mode=mode, bots=bots, bot_level="adaptive")


class LocalPlan(Message):
    """The first line down."""

    maps: list[str]
    """The text of each map file, saved or not."""
    room: RoomSettings = local_room()
    """It may name a generated map. If it names none that suits its mode, it starts on the first map that does."""
    remembered_as: Literal["play_room", "host_room"] | None = None
    """The player's setting that keeps what they change in this room. The server has no use for it."""
    quick_start: bool = False
    dummies: bool = False
    hosting: Hosting | None = None


class LocalPause(Message):
    type: Literal["pause"] = "pause"
    paused: bool


class AskInvite(Message):
    type: Literal["ask_invite"] = "ask_invite"
    relay: str
    """The `relay` setting."""
    new: bool = False


class AnswerKnock(Message):
    type: Literal["answer_knock"] = "answer_knock"
    player: str
    let_in: bool


LocalOrder = LocalPause | AskInvite | AnswerKnock
"""Every later line down. When the pipe closes, the server ends."""


class LocalReady(Message):
    """The first line up."""

    port: int = 0
    fingerprint: str = ""
    owner_key: str = Field(default="", repr=False)
    """In hex. Nobody gets into a hosted game before the player who shows it."""
    error: str = ""


class InviteMade(Message):
    type: Literal["invite_made"] = "invite_made"
    invite: str = Field(repr=False)
    """Empty if none could be made."""
    error: str = ""


class Knock(Message):
    player: str
    name: Name
    address: str


class HostingState(Message):
    """Sent whenever it changes."""

    type: Literal["hosting_state"] = "hosting_state"
    knocks: tuple[Knock, ...] = ()
    invite_warning: str = ""
    """Why the invite that was given does not work from everywhere just now."""


LocalNews = InviteMade | HostingState
"""Every later line up."""

ORDERS = TypeAdapter[LocalOrder](Annotated[LocalOrder, Field(discriminator="type")])
NEWS = TypeAdapter[LocalNews](Annotated[LocalNews, Field(discriminator="type")])
