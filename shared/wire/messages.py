"""The control messages, each declared once with its bounds. They travel over TLS as msgpack maps."""

import secrets
from typing import Annotated, Any, Literal, NamedTuple, Self, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError, model_validator

from maps.features import Bumper, Conveyor, Goal, Light, Teleporter, Theme
from maps.model import MAX_GOALS, MAX_SIDE, MAX_TELEPORTERS
from maps.tiles import Tile
from shared.base.reading import MAX_FILE_BYTES
from shared.base.text import PlainText, first_fault
from shared.sim.charms.charm import MAX_CHARMS, MOST_HELD
from shared.sim.makeover import AS_DRAWN, Makeover
from shared.sim.spell import SLOTS, SpellKey
from shared.sim.spellbook import Spellbook
from shared.sim.stats import Stats
from shared.sim.units import MAX_WIZARDS
from shared.wire.costume import EmoteName, Hat
from shared.wire.display import MAX_TEAMS, Display, Label, Line, Points, RulesText, Side
from shared.wire.framing import ProtocolError, frame, pack
from shared.wire.holder import Holder
from shared.wire.inputs import MAX_SEATS
from shared.wire.sealing import CONNECTION_ID_BYTES, KEY_BYTES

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

Name = Annotated[PlainText, Field(max_length=MAX_NAME_CHARS)]
RoomName = Annotated[PlainText, Field(max_length=MAX_ROOM_CHARS)]
MapName = Annotated[PlainText, Field(max_length=48)]
Sentence = Annotated[PlainText, Field(max_length=MAX_SENTENCE_CHARS)]
Digest = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
WizardId = Annotated[int, Field(ge=0, lt=MAX_WIZARDS)]
SeatNumber = Annotated[int, Field(ge=0, lt=MAX_SEATS)]
"""Among the seats of one connection. Hello takes seat 0."""
_LaterSeat = Annotated[int, Field(ge=1, lt=MAX_SEATS)]
Color = Annotated[int, Field(ge=0, lt=MAX_WIZARDS)]
Count = Annotated[int, Field(ge=0, lt=2**48)]
ModeKey = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,19}$")]
TwistKey = ModeKey
_Twists = Annotated[tuple[TwistKey, ...], Field(max_length=MAX_TWISTS)]
_Charms = Annotated[tuple[Annotated[int, Field(ge=0, lt=MAX_CHARMS)], ...], Field(max_length=MOST_HELD)]
Key = Annotated[bytes, Field(min_length=KEY_BYTES, max_length=KEY_BYTES)]
Rounds = Annotated[int, Field(ge=1, le=21)]
TeamCount = Literal[0, 2, 3, 4]
"""With 0, everyone plays for themselves."""
_Coordinate = Annotated[float, Field(ge=-MAX_SIDE, le=2 * MAX_SIDE)]
Phase = Literal["warmup", "shop", "countdown", "fight", "aftermath", "podium"]
BotLevel = Literal["adaptive", "easy", "normal", "hard"]
ServerName = Annotated[PlainText, Field(max_length=MAX_SERVER_NAME_CHARS)]
Password = Annotated[str, Field(max_length=MAX_PASSWORD_CHARS)]
Token = Annotated[bytes, Field(max_length=KEY_BYTES)]

_Refused = Literal["password", "room_password", "banned", "other_version", "too_slow", "crowded_out"]
_NotThatRoom = Literal["open_room", "room_locked", "removed"]
_NotInvited = Literal["old_invite", "password_or_knock", "knocking", "turned_away"]
_AtALimit = Literal["server_full", "room_full", "address_full", "no_more_rooms", "busy", "too_fast", "draining"]
_Ended = Literal["left", "kicked", "idle", "replaced", "never_returned", "protocol", "fault", "shutdown", "closed"]
_CutOff = Literal["lost", "stalled", "worn_out"]
Cause = _Refused | _NotThatRoom | _NotInvited | _AtALimit | _Ended | _CutOff
"""Why a connection is over."""
CUT_OFF: tuple[Cause, ...] = get_args(_CutOff)
"""After these the seat is kept, and the client comes back by itself."""


class Message(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class RoomSettings(Message):
    """What a room's leader chooses."""

    map: MapName
    mode: ModeKey = "rounds"
    rounds: Rounds = 7
    teams: TeamCount = 0
    """If the mode does not allow this many, it takes the first number that it does."""
    bots: Annotated[int, Field(ge=0, le=MAX_WIZARDS)] = 0
    """Bots fill the room up to this many wizards."""
    bot_level: BotLevel = "normal"
    charms: bool = True
    """Whether they are dealt, in a mode with a shop."""
    twists: _Twists = ()
    ghosts: bool = True
    new_map_each_round: bool = False


# From a client. Its first message is Hello or AskStatus.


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
    seat: _LaterSeat


class GiveUpSeat(Message):
    """Seat 0 goes only with the connection."""

    type: Literal["give_up_seat"] = "give_up_seat"
    seat: _LaterSeat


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


# From a server.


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
    seat: _LaterSeat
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


class MapPreview(Message):
    """Enough for a small picture of a map on offer."""

    type: Literal["map_preview"] = "map_preview"
    map: MapName
    theme: Theme
    width: Annotated[int, Field(ge=1, le=PREVIEW_SIDE)]
    tiles: Annotated[bytes, Field(min_length=1, max_length=PREVIEW_SIDE**2)]
    lights: Annotated[tuple[Light, ...], Field(max_length=PREVIEW_FEATURES)] = ()
    bumpers: Annotated[tuple[Bumper, ...], Field(max_length=PREVIEW_FEATURES)] = ()
    goals: Annotated[tuple[Goal, ...], Field(max_length=MAX_GOALS)] = ()
    conveyors: Annotated[tuple[Conveyor, ...], Field(max_length=PREVIEW_FEATURES)] = ()
    teleporters: Annotated[tuple[Teleporter, ...], Field(max_length=MAX_TELEPORTERS)] = ()
    is_example: bool = False
    """The map is made anew for each round, and this is one of its kind."""

    @model_validator(mode="after")
    def _tiles_make_a_grid(self) -> Self:
        height, spare = divmod(len(self.tiles), self.width)
        if spare or height > PREVIEW_SIDE or self.tiles.translate(None, delete=bytes(Tile)):
            raise ValueError("the tiles make no grid")
        return self


class ModeInfo(NamedTuple):
    """All that a client knows of a mode."""

    key: ModeKey
    title: Label
    rules: RulesText
    team_counts: Annotated[tuple[TeamCount, ...], Field(min_length=1, max_length=MAX_TEAMS)]
    has_rounds: bool


class TwistInfo(NamedTuple):
    """All that a client knows of a twist."""

    key: TwistKey
    title: Label
    rules: RulesText


class Choices(Message):
    """What the host lets a room's leader choose from."""

    type: Literal["choices"] = "choices"
    maps: Annotated[dict[MapName, tuple[ModeKey, ...]], Field(max_length=MAX_MAPS)]
    """With the modes that each can be played in."""
    modes: Annotated[tuple[ModeInfo, ...], Field(max_length=MAX_MODES)]
    games: Annotated[dict[MapName, ModeInfo], Field(max_length=MAX_MAPS)] = {}
    """For a map with a game of its own: what stands in for the mode of that key while the map is played."""
    twists: Annotated[tuple[TwistInfo, ...], Field(max_length=MAX_TWISTS)] = ()
    most_bots: Annotated[int, Field(ge=0, le=MAX_WIZARDS)]
    leader_starts: bool
    leader_may: Annotated[tuple[ModeKey, ...], Field(max_length=32)] = tuple(RoomSettings.model_fields)
    """The names of the room's settings that its leader may change."""
    uploads: bool = False
    """Whether the leader may bring a map."""
    motd: Sentence = ""
    """The host's message of the day."""
    draining: bool = False
    """The server is about to stop, and starts no more matches."""

    def mode_on(self, map_name: str, key: str) -> ModeInfo | None:
        """Where the map has a game of its own in that mode, this gives that game's title and rules."""
        own = self.games.get(map_name)
        return own if own and own.key == key else next((mode for mode in self.modes if mode.key == key), None)


class CouchSeat(NamedTuple):
    """Where a seat is on a connection that has several."""

    first: WizardId
    """The one in seat 0."""
    number: _LaterSeat


class SeatState(NamedTuple):
    id: WizardId
    name: Name
    color: Color
    team: WizardId
    holder: Holder
    ready: bool
    in_play: bool
    """Its wizard is on the island, or is about to return to it."""
    returns_tick: Count
    """The world's tick on which it last returned, or next will."""
    sees_as: WizardId
    """In fog, the team whose view it is sent."""
    stats: Stats | None
    """None for plain ones."""
    gold: Count
    spells: Annotated[tuple[Annotated[int, Field(ge=0, lt=2**16)], ...], Field(max_length=len(SLOTS))]
    score: Points
    kills: Count
    deaths: Count
    damage: Count
    rounds_won: Count
    vote: MapName
    charms: _Charms = ()
    """By code, as is the hand that it may keep one from."""
    offer: _Charms = ()
    hat: Hat = "floppy"
    couch: CouchSeat | None = None
    """None for a connection's seat 0, and for a bot."""

    @property
    def first(self) -> int:
        """The id of the seat that speaks for its connection."""
        return self.couch.first if self.couch else self.id


class RoomState(Message):
    """All that changes rarely, sent whole whenever any of it does."""

    type: Literal["room"] = "room"
    settings: RoomSettings
    leader: WizardId | None
    phase: Phase
    ends_tick: Count | None
    """The world's tick on which the phase ends."""
    paused: bool
    fogged: bool
    round: Count
    rounds: Count
    free_spells: bool
    seats: Annotated[tuple[SeatState, ...], Field(max_length=MAX_WIZARDS)]
    team_scores: Annotated[tuple[Points, ...], Field(max_length=MAX_TEAMS)]
    """Empty unless the mode has teams."""
    winners: Annotated[tuple[WizardId, ...], Field(max_length=MAX_WIZARDS)]
    """Of the round in the aftermath, and of the match on the podium."""
    ballot: Annotated[tuple[MapName, ...], Field(max_length=4)]
    display: Display
    twists: _Twists = ()
    """Those of this round."""


_Wizards = Annotated[tuple[WizardId, ...], Field(max_length=MAX_WIZARDS)]


class MotionState(NamedTuple):
    """A vote in a public room."""

    number: Count
    caller: Name
    subject: Name | None
    """Whom it would remove. With nobody, it would end the match."""
    ayes: Count
    needed: Count
    undecided: _Wizards
    """The first seat of each connection that may still answer."""
    seconds_left: Count


class IdleWarning(NamedTuple):
    wizard: WizardId
    loses: Literal["place", "lead", "seat"]
    seconds_left: Count


class Moderation(Message):
    """Sent whole whenever any of it changes."""

    type: Literal["moderation"] = "moderation"
    public: bool = False
    locked: bool = False
    host: WizardId | None = None
    """Whoever hosts the game from the menu."""
    motion: MotionState | None = None
    idle: _Wizards = ()
    warnings: Annotated[tuple[IdleWarning, ...], Field(max_length=MAX_WIZARDS)] = ()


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
    place: tuple[_Coordinate, _Coordinate] | None = None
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

FROM_CLIENT = TypeAdapter[ClientMessage](Annotated[ClientMessage, Field(discriminator="type")])
FROM_SERVER = TypeAdapter[ServerMessage](Annotated[ServerMessage, Field(discriminator="type")])

MessageT = TypeVar("MessageT")


def encode(message: Message) -> bytes:
    return frame(pack(message.model_dump()))


def decode(fields: dict[str, Any], kinds: TypeAdapter[MessageT]) -> MessageT:
    try:
        return kinds.validate_python(fields)
    except ValidationError as error:
        raise ProtocolError(f"a bad message: {first_fault(error)}") from error
