"""What maps and modes put in the world. A thing's table names one of these behaviours, and gives its numbers."""

from typing import Annotated

from pydantic import Field

from shared.sim.things.bouncing import Bouncing
from shared.sim.things.haunting import Blowing, Haunting
from shared.sim.things.healing import Healing
from shared.sim.things.sliding import Sliding

AnyKind = Annotated[Blowing | Bouncing | Haunting | Healing | Sliding, Field(discriminator="behaviour")]
