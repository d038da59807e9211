"""What tells one wizard from another."""

from typing import NamedTuple

from client.render.colours import Colour
from shared.wire.costume import Hat


class Outfit(NamedTuple):
    colour: Colour
    hat: Hat = "floppy"
