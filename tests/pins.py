"""A sample of everything that travels, as bytes. `python -m tests.pins` writes them down for this protocol's number."""

from pathlib import Path
from typing import get_args

from shared.sim.charms import AnyCharm
from shared.sim.charms.charm import Dealing
from shared.sim.effects import AnySpell
from shared.sim.entity import Form
from shared.sim.events import Cause
from shared.sim.inputs import Input
from shared.sim.spell import SLOTS
from shared.sim.spellbook import Spellbook, standard
from shared.sim.stats import Stats
from shared.sim.things import AnyKind
from shared.sim.tuning import Gold, Tuning
from shared.sim.wizard import Status
from shared.wire import messages as m
from shared.wire import rows
from shared.wire.display import Area, Display, Marker, Meter, Way
from shared.wire.fine_place import fine_place
from shared.wire.framing import frame, pack
from shared.wire.holder import Holder
from shared.wire.inputs import INPUT_HEAD, INPUT_ROW, InputHead, pack_inputs
from shared.wire.packets import SnapshotPacket, split
from shared.wire.sealing import Sealer

FILE = Path(__file__).parent / "shared" / f"protocol_{m.PROTOCOL}.txt"
LAYOUTS = [INPUT_HEAD, INPUT_ROW, rows.PLACE, *rows.BY_TAG.values()]

_KEY, _DIGEST = bytes(range(16)), "ab" * 32
_SETTINGS = m.RoomSettings(map="Brink")
_SEAT = m.SeatState(
    1,
    "Ann",
    2,
    3,
    Holder.BOT,
    True,
    False,
    4,
    5,
    Stats(2, 0.5, 1.5, 1.25, 0.75),
    6,
    (7, 300),
    8.5,
    9,
    10,
    11,
    12,
    "Rink",
    (13, 14),
    (15,),
    "duck",
    m.CouchSeat(0, 3),
)
_DISPLAY = Display(
    "Rules",
    "Line",
    (Marker("thing", 1, "Ball", 1),),
    (Area(1, 2, 3, 4, "Goal", 0),),
    (Meter(1, 5, "M", 1),),
    ways=(Way(1, 2.5, 3.5, "Go"),),
)
_LISTING = m.RoomListing(name="a", players=1, bots=2, size=3, map="Brink", mode="rounds", phase="shop")
MESSAGES = [
    m.Hello(name="Ann", key=_KEY),
    m.AskStatus(),
    m.AskMap(digest=_DIGEST),
    m.AskPreview(map="Rink"),
    m.MapPart(upload=1, size=5, offset=3, content=b"ab"),
    m.TakeSeat(seat=1),
    m.GiveUpSeat(seat=2),
    m.SetReady(seat=3),
    m.SetWatching(watching=True),
    m.Buy(spell="mine"),
    m.KeepCharm(charm="echo"),
    m.PickTeam(team=1),
    m.PickColor(color=2),
    m.PickHat(hat="moon"),
    m.Emote(emote="wave"),
    m.Configure(settings=_SETTINGS),
    m.Vote(map="Rink"),
    m.Say(text="Hi"),
    m.Leave(),
    m.Remove(wizard=1, name="Ann", ban=True),
    m.HandLead(wizard=1, name="Ann"),
    m.Lock(locked=True),
    m.EndMatch(),
    m.AnswerMotion(number=3, yes=True),
    m.StillHere(),
    m.Welcome(connection_id=b"name", key_up=_KEY, key_down=_KEY[::-1], wizard=1, room="a", spellbook=standard()),
    m.Goodbye(reason="Bye.", cause="left"),
    m.SeatRefused(seat=1, reason="Full."),
    m.ServerStatus(players=1, rooms=(_LISTING,), tick_hz=60),
    m.WorldBegan(map_digest=_DIGEST, edits=b"\1\2\3", tick=70_000),
    m.UploadEnded(upload=1, map="Ford"),
    m.MapFile(content=b"format = 1"),
    m.MapPreview(
        map="Rink",
        theme="glacier",
        width=2,
        tiles=b"\1\2\3\4",
        lights=[(1, 0)],
        bumpers=[(0, 1)],
        conveyors=[(0, 0)],
        teleporters=[(0, 0, 1, 1)],
    ),
    m.Choices(
        games={"A": m.ModeInfo("custom", "Tag", "Run.", (0,), False)},
        maps={"Brink": ("rounds",)},
        modes=(m.ModeInfo("rounds", "Rounds", "Win.", (0, 2), True),),
        twists=(m.TwistInfo("fog", "Fog", "Dark."),),
        most_bots=8,
        leader_starts=False,
    ),
    m.RoomState(
        settings=_SETTINGS,
        leader=1,
        phase="fight",
        ends_tick=600,
        paused=False,
        fogged=True,
        round=2,
        rounds=7,
        free_spells=False,
        seats=(_SEAT,),
        team_scores=(1, 2),
        winners=(1,),
        ballot=("Rink",),
        display=_DISPLAY,
    ),
    m.Moderation(
        host=1, motion=m.MotionState(2, "A", "B", 3, 4, (5,), 6), idle=(7,), warnings=(m.IdleWarning(8, "lead", 9),)
    ),
    m.Said(wizard=None, text="Hi"),
    m.Highlight(title="Goal", side=1, place=(2, 3)),
    m.Feats(counts={"kills": 2}, bests={"kills_at_once": 2}, casts={"mine": 3}),
]


def pins():
    lines = {}
    for message in MESSAGES:
        # The spellbook's numbers are balance, not protocol, so only its keys are pinned, below.
        fields = message.model_dump() | ({"spellbook": None} if isinstance(message, m.Welcome) else {})
        lines[f"message {message.type}"] = frame(pack(fields)).hex()
    kinds = [kind for union in (AnySpell, AnyKind, AnyCharm) for kind in get_args(get_args(union)[0])]
    for table in (Spellbook, Tuning, Gold, Dealing, *kinds):
        lines[f"keys {table.__name__}"] = " ".join(table.model_fields)
    for layout in LAYOUTS:
        values = [_sample(number, place) for place, number in enumerate(layout.fields.values(), start=1)]
        lines[f"row {layout.kind.__name__}"] = f"{layout.pack(*values).hex()} {' '.join(layout.fields)}"
    for kind in (Status, Form, Cause, Holder):
        lines[f"values {kind.__name__}"] = " ".join(f"{member.name}={member.value}" for member in kind)
    lines["values slots"] = " ".join(SLOTS)
    lines["values fine_place"] = f"{fine_place(1.001, 2.005):02x}"
    lines["packet inputs"] = pack_inputs(InputHead(1, 2, 3, 4, 2), [(Input(-1, 2, -300, 400, 5), Input(6))]).hex()
    lines["packet snapshot"] = pack(SnapshotPacket(0xABCD, 1, 0x1234, -2, 1 << 63, b"rows")).hex()
    lines["packet parts"] = " ".join(f"{part[:10].hex()}…{len(part)}" for part in split(bytes(2000), 0xABCD))
    lines["datagram up"] = Sealer(_KEY, b"name").seal(b"payload").hex()
    lines["datagram down"] = Sealer(_KEY).seal(b"payload").hex()
    return [f"{name}: {value}" for name, value in lines.items()]


def _sample(number, place):
    """Each field gets another value, and none reads the same in both byte orders."""
    sign = -1 if number.code.islower() else 1
    return sign * (place + 0.3 if number.steps else place if number.code in "bB" else 0x100 + place + 1)


if __name__ == "__main__":
    FILE.write_text("\n".join(pins()) + "\n", encoding="utf-8")
