"""Coverage-guided fuzzing of the replay reader, and of playing what it has read. It needs atheris.

python -m tests.fuzz_replay -max_total_time=300 -rss_limit_mb=512 -timeout=10

Checksums and compression would stop nearly every input at the door. So most inputs stand for one unpacked part of a
real file, or for changes to the values in one, and the file is then packed soundly around them.
"""

import contextlib
import io
import math
import random
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["shared.replay", "client.replays"]):
    import msgpack
    import zstandard

    from client.replays.playback import Playback
    from shared.base.errors import UserError
    from shared.replay import chunks
    from shared.replay.reader import Replay
    from shared.replay.summary import summarise
    from tests.replays import FIXTURE, put_together, taken_apart, written

FOLDER = Path(tempfile.mkdtemp())


def small_replay():
    """A few moments round the fixture's first death, since the fuzzer is quicker with little to change."""
    with Replay(FIXTURE) as replay:
        tick = next(mark.tick for mark in replay.marks if mark.kind == "death")
        moments = [it for it, _ in zip(replay.moments_from(tick - 4), range(5), strict=False)]
        return taken_apart(written([it._replace(map=moments[0].map) for it in moments], replay.book))


PARTS = small_replay()
WHOLE = put_together(PARTS)
PLACES = [(0, 1), (0, 2), (1, 2), (2, 1), (2, 2)]
"""A part's number, and 1 for its label or 2 for its body."""


VALUES = [
    None,
    True,
    -1,
    0,
    1,
    15,
    16,
    255,
    2**31,
    2**64 - 1,
    0.5,
    -1e300,
    math.nan,
    "",
    "podium",
    "x" * 99,
    b"",
    [],
    {},
]


def changed(value, choices):
    """The same, but for one value somewhere in it."""
    if isinstance(value, dict | list) and value and choices.ConsumeIntInRange(0, 15):
        value, place = (
            value.copy(),
            choices.PickValueInList(list(value if isinstance(value, dict) else range(len(value)))),
        )
        if choices.ConsumeIntInRange(0, 15):
            value[place] = changed(value[place], choices)
        else:
            del value[place]
        return value
    if isinstance(value, bytes) and choices.ConsumeIntInRange(0, 7):
        start = choices.ConsumeIntInRange(0, len(value))
        return value[:start] + choices.ConsumeBytes(1) + value[start + 1 :]
    return choices.PickValueInList([*VALUES, [value], [value] * 300 if len(repr(value)) < 300 else []])


def file_for(data):
    way, payload = data[0] % (2 * len(PLACES) + 1), data[1:]
    if way == len(PLACES):
        return payload
    if way > len(PLACES):
        parts, choices = [part.copy() for part in PARTS], atheris.FuzzedDataProvider(payload)
        number, place = PLACES[way - len(PLACES) - 1]
        for _ in range(choices.ConsumeIntInRange(1, 3)):
            parts[number][place] = changed(parts[number][place], choices)
        return put_together(parts)
    (number, place), content = PLACES[way], [chunks.OPENING]
    for index, chunk in enumerate(chunks.scan(io.BytesIO(WHOLE))):
        label, body = chunk.label, chunk.body
        if index == number:
            label, body = (payload, body) if place == 1 else (label, zstandard.compress(payload, 1))
        content.append(chunks.sealed(chunk.kind, label, body))
    return b"".join(content)


def try_one(data):
    if not data:
        return
    (FOLDER / "fuzzed").write_bytes(file_for(data))
    with contextlib.suppress(UserError), Replay(FOLDER / "fuzzed") as replay:
        summarise(replay)
        playback = Playback(replay, replay.book)
        for seconds in (0.01, 0.05, 10):
            playback.advance(seconds)
        playback.seek(3)


if __name__ == "__main__":
    corpus = FOLDER / "corpus"
    corpus.mkdir()
    seeds = [it if isinstance(it := PARTS[number][place], bytes) else msgpack.packb(it) for number, place in PLACES]
    for way, seed in enumerate([*seeds, WHOLE, *(random.Random(way).randbytes(40) for way in range(len(PLACES)))]):
        (corpus / str(way)).write_bytes(bytes([way]) + seed)
    atheris.Setup([*sys.argv, str(corpus)], try_one)
    atheris.Fuzz()
