"""The bytes belong to the protocol's number, and docs/protocol.md describes them."""

import math
import re
from pathlib import Path
from typing import get_args

import pytest

from shared.wire import messages
from shared.wire.display import Area, Display, Marker, Meter
from shared.wire.layout import COORDINATE, VELOCITY, Number
from tests import pins

PAGE = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text(encoding="utf-8")
TYPES = {
    "u8": Number("B"),
    "u16": Number("H"),
    "u64": Number("Q"),
    "i8": Number("b"),
    "i16": Number("h"),
    "low16": Number("H", wraps=True),
    "low32": Number("I", wraps=True),
    "coordinate": COORDINATE,
    "velocity": VELOCITY,
    "angle": Number("B", steps=256 / math.tau, zero=256, wraps=True),
    "health": Number("B", steps=2.55),
    "tenths": Number("B", steps=10),
}


def test_the_bytes_are_those_pinned_to_this_protocol():
    advice = "The protocol has changed. If it is released, raise PROTOCOL. Then run: python -m tests.pins"
    assert pins.pins() == pins.FILE.read_text(encoding="utf-8").splitlines(), advice


def test_every_message_has_a_sample():
    assert set(map(type, pins.MESSAGES)) == set(get_args(messages.ClientMessage | messages.ServerMessage))


@pytest.mark.parametrize("message", pins.MESSAGES, ids=lambda message: message.type)
def test_the_page_lists_each_messages_fields(message):
    (cell,) = re.findall(rf"^\| `{message.type}` \|([^|]*)\|", PAGE, re.MULTILINE)
    assert {"type", *re.findall(r"`(\w+)`", cell)} == set(type(message).model_fields)


@pytest.mark.parametrize(
    "array",
    [
        messages.SeatState,
        messages.ModeInfo,
        messages.TwistInfo,
        messages.Makeover,
        messages.Stats,
        Display,
        Marker,
        Area,
        Meter,
    ],
)
def test_the_page_lists_each_arrays_fields_in_order(array):
    assert f"[{', '.join(f'`{field}`' for field in array._fields)}]" in PAGE


@pytest.mark.parametrize("layout", pins.LAYOUTS, ids=lambda layout: layout.kind.__name__)
def test_the_page_gives_each_rows_tag_and_fields(layout):
    ((tag, cell),) = re.findall(rf"^(?:\| (\d*) ?)?\| {layout.kind.__name__} \|([^|]*)\|", PAGE, re.MULTILINE)
    assert (int(tag) if tag else None) == layout.tag
    assert [(name, TYPES[word]) for name, word in re.findall(r"`(\w+)` (\w+)", cell)] == list(layout.fields.items())
