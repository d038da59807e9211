"""The format keeps up with the game, and its page with the format."""

import re
from pathlib import Path
from typing import get_args

import pytest

from maps.tiles import Tile
from shared.replay import notes, tables
from shared.sim.entity import Form
from shared.sim.events import Cause, EmoteKind, Event
from shared.sim.stats import Stats
from shared.sim.wizard import Status
from shared.wire import display, messages
from shared.wire.holder import Holder

TABLES = {"clock": tables.CLOCK, "tiles": tables.TILES, **tables.STATE, **tables.EVENTS}
SHAPES = {
    messages.RoomState: (notes.ROOM, "type leader paused free_spells ballot"),
    messages.SeatState: (notes.SEAT, "ready gold vote offer"),
    messages.Highlight: (notes.HIGHLIGHT, "type"),
    messages.ModeInfo: (notes.WORDS.inner["modes"], "team_counts"),
    messages.TwistInfo: (notes.WORDS.inner["twists"], ""),
    messages.CouchSeat: (notes.SEAT.inner["couch"], ""),
    Stats: (notes.SEAT.inner["stats"], ""),
    display.Display: (notes.DISPLAY, "can_skip"),
    display.Marker: (notes.DISPLAY.inner["markers"], ""),
    display.Way: (notes.DISPLAY.inner["ways"], ""),
    display.Area: (notes.DISPLAY.inner["areas"], ""),
    display.Meter: (notes.DISPLAY.inner["meters"], ""),
}
"""With the fields that a replay leaves out on purpose."""


def test_every_event_and_every_field_of_a_row_is_stored():
    assert set(get_args(Event)) <= {table.row for table in TABLES.values()}
    for table in TABLES.values():
        assert set(table.row._fields) == set(table.columns)


@pytest.mark.parametrize("kind", SHAPES)
def test_every_field_of_the_room_is_stored_or_left_out_on_purpose(kind):
    shape, left_out = SHAPES[kind]
    assert set(getattr(kind, "_fields", None) or kind.model_fields) == {*shape.names, *shape.inner, *left_out.split()}


@pytest.mark.parametrize(
    ("numbers", "names"),
    [
        (Tile, "VOID FLOOR WALL BRITTLE ICE LAVA"),
        (Status, "HELD PROTECTED ANCHORED MIRRORED CHILLED PHASED"),
        (Form, "FLYING LOOSE WORN LINE"),
        (Cause, "KNOCKOUT SPELL UNFORCED"),
        (EmoteKind, "WAVE LAUGH SULK CHEER"),
        (Holder, "PERSON AWAY WATCHER AWAY_WATCHER BOT"),
    ],
)
def test_the_game_still_numbers_things_as_the_format_does(numbers, names):
    """If one is added, widen its column. If one is renumbered, the reader and the writer must translate."""
    assert [(it.value, it.name) for it in numbers] == list(enumerate(names.split()))


def test_the_page_names_all_that_is_stored():
    page = (Path(__file__).parents[2] / "docs" / "replay-format.md").read_text("utf-8")
    for name, table in TABLES.items():
        row = next(line for line in page.splitlines() if line.startswith(f"| `{name}` |"))
        assert re.findall(r"`(\w+)`", row)[1:] == list(table.columns)
        assert row.endswith(f" {table.most_rows:,} |")
    for shape, _ in SHAPES.values():
        assert {*shape.names, *shape.inner} <= set(re.findall(r"`(\w+)`", page))
