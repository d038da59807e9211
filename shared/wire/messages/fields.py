"""The limits of the protocol, and the types of the fields that several messages share."""

import re
from typing import Annotated, Literal

from pydantic import Field

from maps.model import MAX_SIDE
from shared.base.reading import MAX_FILE_BYTES
from shared.base.text import PlainText
from shared.sim.charms.charm import MAX_CHARMS, MOST_HELD
from shared.sim.units import MAX_WIZARDS
from shared.wire.inputs import MAX_SEATS
from shared.wire.sealing import KEY_BYTES

PROTOCOL = 2

MAX_CLIENT_MESSAGE_BYTES = 2048
MAX_SERVER_MESSAGE_BYTES = MAX_FILE_BYTES + 1024
MAX_NAME_CHARS = 16
MAX_ROOM_CHARS = 24
MAX_CHAT_CHARS = 160
MAX_SENTENCE_CHARS = 300
MAX_MAPS = 200
MAX_UPLOAD_BYTES = 64 * 1024
UPLOAD_PART_BYTES = 1900
MAX_MODES = 32
MAX_TWISTS = 12
MAX_PASSWORD_CHARS = 128
MAX_SERVER_NAME_CHARS = 40
PREVIEW_SIDE = 64
PREVIEW_FEATURES = 32
REJOIN_S = 60
"""How long a seat is kept for someone who was cut off."""
NUMBERED_ROOM = re.compile(r"room [0-9]+")
"""What a server calls a room that nobody has named."""

Name = Annotated[PlainText, Field(max_length=MAX_NAME_CHARS)]
RoomName = Annotated[PlainText, Field(max_length=MAX_ROOM_CHARS)]
MapName = Annotated[PlainText, Field(max_length=48)]
Sentence = Annotated[PlainText, Field(max_length=MAX_SENTENCE_CHARS)]
Digest = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
WizardId = Annotated[int, Field(ge=0, lt=MAX_WIZARDS)]
SeatNumber = Annotated[int, Field(ge=0, lt=MAX_SEATS)]
"""Among the seats of one connection. Hello takes seat 0."""
LaterSeat = Annotated[int, Field(ge=1, lt=MAX_SEATS)]
Color = Annotated[int, Field(ge=0, lt=MAX_WIZARDS)]
Count = Annotated[int, Field(ge=0, lt=2**48)]
ModeKey = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,19}$")]
TwistKey = ModeKey
TwistKeys = Annotated[tuple[TwistKey, ...], Field(max_length=MAX_TWISTS)]
CharmCodes = Annotated[tuple[Annotated[int, Field(ge=0, lt=MAX_CHARMS)], ...], Field(max_length=MOST_HELD)]
Key = Annotated[bytes, Field(min_length=KEY_BYTES, max_length=KEY_BYTES)]
Rounds = Annotated[int, Field(ge=1, le=21)]
TeamCount = Literal[0, 2, 3, 4]
"""With 0, everyone plays for themselves."""
Coordinate = Annotated[float, Field(ge=-MAX_SIDE, le=2 * MAX_SIDE)]
Phase = Literal["warmup", "shop", "countdown", "fight", "aftermath", "podium"]
BotLevel = Literal["adaptive", "easy", "normal", "hard"]
ServerName = Annotated[PlainText, Field(max_length=MAX_SERVER_NAME_CHARS)]
Password = Annotated[str, Field(max_length=MAX_PASSWORD_CHARS)]
Token = Annotated[bytes, Field(max_length=KEY_BYTES)]
WizardIds = Annotated[tuple[WizardId, ...], Field(max_length=MAX_WIZARDS)]
