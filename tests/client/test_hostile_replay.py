"""Whatever a file holds, it is drawn or refused with a reason. Its checksums are sound, as a stranger's would be."""

import functools

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from client.replays.viewer import ViewerScreen
from shared.base.errors import UserError
from shared.replay import tables
from shared.replay.columns import packed_column
from shared.replay.summary import summarise
from tests.replays import FIXTURE, opened, put_together, taken_apart
from tests.spoiling import spoilt

TABLES = {"clock": tables.CLOCK, "tiles": tables.TILES, **tables.STATE, **tables.EVENTS}


@functools.cache
def sound_parts():
    """The head, a map and two stretches."""
    return taken_apart(FIXTURE.read_bytes())[:4]


def is_drawn_or_refused(window, folder, parts, from_s):
    try:
        with opened(folder, put_together(parts)) as replay:
            summarise(replay)
            reasons = []
            viewer = ViewerScreen(window, replay, reasons.append, from_s)
            viewer.transport.speed = 8
            for _ in range(3):
                viewer.on_update(0.1)
            viewer.on_key(ord("t"), 0)
            if not reasons:
                viewer.on_draw()
    except UserError:
        return


@given(data=st.data())
def test_a_spoilt_field(window, tmp_path_factory, data):
    parts = [list(part) for part in sound_parts()]
    part, place, inside = data.draw(
        st.sampled_from(
            [(0, 1, None), (0, 2, None), (1, 2, None), (3, 1, None), (3, 2, None)] + [(3, 2, "standings")] * 5
        )
    )
    for _ in range(data.draw(st.integers(1, 2))):
        value = parts[part][place]
        parts[part][place] = value | {inside: spoilt(data, value[inside])} if inside else spoilt(data, value)
    is_drawn_or_refused(window, tmp_path_factory.getbasetemp(), parts, from_s=5)


@given(data=st.data())
def test_rows_at_the_ends_of_their_ranges(window, tmp_path_factory, data):
    *parts, (kind, label, body) = sound_parts()
    name, stored = data.draw(st.sampled_from(sorted(TABLES.keys() - {"clock"}))), {}
    for field, column in TABLES[name].columns.items():
        high = 1 if field in ("spell", "kind", "charm", "thing") else column.high
        values = st.sampled_from([column.low, high, min(high, 1), min(high, 1500)])
        if field == "spell":
            values = st.integers(0, len(parts[0][2]["spells"]) - 1)
        stored[field] = packed_column(np.array(data.draw(st.lists(values, min_size=6, max_size=6))))
    stored["moment"] = packed_column(np.array([70, 70, 71, 71, 72, 72]))
    body = body | {"tables": body["tables"] | {name: stored}}
    is_drawn_or_refused(window, tmp_path_factory.getbasetemp(), [*parts, (kind, label, body)], from_s=5)
