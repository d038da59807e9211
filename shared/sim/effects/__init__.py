"""What spells can do. A spell's table names one of these with `effect`, and gives its numbers."""

from typing import Annotated

from pydantic import Field

from shared.sim.effects.beam import Beam
from shared.sim.effects.blast import Blast, Meteor, Mine
from shared.sim.effects.bolt import Bolt
from shared.sim.effects.boomerang import Boomerang
from shared.sim.effects.boulder import Boulder
from shared.sim.effects.bubble import Bubble
from shared.sim.effects.drain import Drain
from shared.sim.effects.escapes import Dash, Rewind, Teleport
from shared.sim.effects.fissure import Fissure
from shared.sim.effects.guards import Anchor, Heal, Mirror, Phase, Wall
from shared.sim.effects.gust import Gust
from shared.sim.effects.orbit import Orbit
from shared.sim.effects.portal import Portal
from shared.sim.effects.sidearms import Cannon, Repeater, Scatter, Twins
from shared.sim.effects.tether import Tether
from shared.sim.effects.well import Well

AnySpell = Annotated[
    Anchor
    | Beam
    | Blast
    | Bolt
    | Boomerang
    | Boulder
    | Bubble
    | Cannon
    | Dash
    | Drain
    | Fissure
    | Gust
    | Heal
    | Meteor
    | Mine
    | Mirror
    | Orbit
    | Phase
    | Portal
    | Repeater
    | Rewind
    | Scatter
    | Teleport
    | Tether
    | Twins
    | Wall
    | Well,
    Field(discriminator="effect"),
]
