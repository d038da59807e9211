"""What charms can do. A charm's table names one of these with `effect`, and gives its numbers."""

from typing import Annotated

from pydantic import Field

from shared.sim.charms.casts import CastingCharm
from shared.sim.charms.charm import BodyCharm
from shared.sim.charms.flight import FlightCharm
from shared.sim.charms.reactions import LavaCharm, LeapCharm, RechargeCharm, StatusCharm

AnyCharm = Annotated[
    BodyCharm | CastingCharm | FlightCharm | LavaCharm | LeapCharm | RechargeCharm | StatusCharm,
    Field(discriminator="effect"),
]
