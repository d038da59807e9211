"""What a connection keeps for each of its seats."""

from dataclasses import dataclass

from server.link.input_buffer import InputBuffer
from server.link.own_rows import OwnRows


@dataclass(slots=True)
class LinkSeat:
    number: int
    """Which row of each input is its own."""
    wizard_id: int
    inputs: InputBuffer
    own_rows: OwnRows
