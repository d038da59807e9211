"""Small replays for tests, and ways to take a file apart and spoil it."""

import functools
import io
import tempfile
from datetime import datetime
from pathlib import Path
from random import Random

import msgpack

from maps import catalog
from server.bots.bot import Bot
from server.bots.skill import SKILLS
from server.rooms.recording import Recording
from shared.replay import chunks
from shared.replay.folder import ReplayFolder
from shared.replay.reader import Replay
from shared.replay.writer import ReplayWriter
from shared.sim.units import ticks
from tests.matches import new_match

FIXTURE = Path(__file__).parent / "shared" / "format_1.sbreplay"


def record(match, seconds, each_tick=lambda: None, level="hard"):
    """Lets bots play every seat until the time is up or the podium comes, and gives the file's bytes."""
    bots, troubles = [Bot(seat, SKILLS[level], Random(seat.id)) for seat in match.seats.values()], []
    with tempfile.TemporaryDirectory() as path:
        folder = ReplayFolder(Path(path), None, troubles.append)
        recording = Recording(lambda: folder)
        for _ in range(ticks(seconds)):
            recording.after_step(match, match.step({bot.seat.id: bot.next_input(match) for bot in bots}))
            match.outbox.highlights.clear()
            each_tick()
            if match.phase == "podium":
                break
        recording.finish()
        folder.wait()
        assert not troubles
        (file,) = Path(path).iterdir()
        return file.read_bytes()


@functools.cache
def short_match():
    """Two rounds for four, on an island that crumbles quickly."""
    arena = catalog.playable("brink").changed(shrink_seconds=8)
    return record(new_match(0, 4, [arena], policy={"quick_start": True}, rounds=2), 60)


def opened(folder, content, name="match.sbreplay"):
    (folder / name).write_bytes(content)
    return Replay(folder / name)


def written(moments, book):
    writer = ReplayWriter(book, datetime.now())
    pieces = [piece for moment in moments for piece in writer.add(moment)] + list(writer.finish())
    return b"".join(piece() for piece in pieces)


def taken_apart(content):
    """A list of [kind, label, body], with the body as bytes for a map and unpacked for the others."""
    parts = []
    for kind, label, packed, _ in chunks.scan(io.BytesIO(content)):
        body = chunks.unpacked(packed) if packed else b""
        parts.append([kind, chunks.table_in(label), chunks.table_in(body) if kind in (b"HEAD", b"PLAY") else body])
    return parts


def put_together(parts):
    """With sound checksums, as a stranger who meant harm would make it."""
    packed = ((kind, label, body if isinstance(body, bytes) else msgpack.packb(body)) for kind, label, body in parts)
    return chunks.OPENING + b"".join(chunks.pack(*part) for part in packed)
