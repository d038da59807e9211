"""What a client and the server that it started say over their pipe, as one JSON object a line."""

from typing import Annotated

from pydantic import Field

from maps.model import ModeName
from shared.sim.units import MAX_WIZARDS
from shared.wire.messages import BotLevel, Message


class LocalPlan(Message):
    """The first line down."""

    maps: list[str]
    """The text of each map file, saved or not. The match starts on the first that suits the mode."""
    mode: ModeName = "rounds"
    bots: Annotated[int, Field(ge=0, le=MAX_WIZARDS)] = 6
    bot_level: BotLevel = "easy"
    quick_start: bool = False
    dummies: bool = False


class LocalPause(Message):
    """Every later line down. When the pipe closes, the server ends."""

    paused: bool


class LocalReady(Message):
    """The one line up."""

    port: int = 0
    fingerprint: str = ""
    error: str = ""
