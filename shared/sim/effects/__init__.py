"""What spells can do. A spell's table names one of these with `effect`, and gives its numbers."""

from typing import Annotated

from pydantic import Field

from shared.sim.effects.beam import Beam
from shared.sim.effects.blast import Blast, Meteor, Mine
from shared.sim.effects.bolt import Bolt
from shared.sim.effects.boomerang import Boomerang
from shared.sim.effects.boulder import Boulder
from shared.sim.effects.escapes import Dash, Teleport
from shared.sim.effects.guards import Anchor, Heal, Mirror, Wall
from shared.sim.effects.tether import Tether
from shared.sim.effects.well import Well

AnySpell = Annotated[
    Anchor
    | Beam
    | Blast
    | Bolt
    | Boomerang
    | Boulder
    | Dash
    | Heal
    | Meteor
    | Mine
    | Mirror
    | Teleport
    | Tether
    | Wall
    | Well,
    Field(discriminator="effect"),
]
