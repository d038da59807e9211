"""How a wizard goes: down into the void, under the lava or up in smoke. Its hat outlasts it by a moment."""

import math

from client.characters import arena, dyes, poses
from client.characters.figure import Finish
from client.characters.outfit import Outfit
from client.match.animations import Animations
from client.render.cutouts import OUTLINE
from maps.tiles import Tile
from shared.sim.events import WizardDied

_BODY_S, _HAT_S = 0.7, 1.7
_PUFFS = 7


def play(animations: Animations, death: WizardDied, outfit: Outfit, size: float) -> None:
    x, y, stage = death.x, death.y, animations.stage
    shapes, unit, spin = stage.shapes, arena.UNIT_TILES * size, 0 if stage.calm else animations.rng.choice((-1, 1))

    def drop(age: float) -> None:
        stance = poses.stance("fall", age * _BODY_S * abs(spin))._replace(
            lean=spin * 5 * age * age, hat_lift=15 + 60 * age
        )
        dye = dyes.tinted(outfit.colour, OUTLINE, round(age * 0.8, 1))
        arena.draw_body(shapes, x, y + 1.4 * age * age, size * (1 - age**1.5), outfit, stance, Finish(dye))

    def smoke(age: float) -> None:
        out = (1 - (1 - age) ** 3) * 0.8 * size
        for puff in range(_PUFFS):
            angle = puff * math.tau / _PUFFS
            spot = x + math.cos(angle) * out, y - (arena.CHEST_TILES + 0.5 * age) * size + math.sin(angle) * out
            shapes.cutout("dust", *spot, 2.2 * unit * (1 - age * age), angle=angle + spin * age)

    def sink(age: float) -> None:
        for aside, tall in ((-0.45, 1.3), (0.45, 1.2), (0, 2.1)):
            shapes.cutout("flame", x + aside * size, y + 0.2, tall * unit * 1.4 * (1 - age * age), angle=aside * 0.7)

    def toss_hat(age: float) -> None:
        flown = min(1, age / 0.45)
        height = 1.0 * (1 - flown) * size + 5 * flown * (1 - flown) * abs(spin)
        angle = spin * (math.tau + 0.25) * flown
        scale = unit * min(1, (1 - age) * 6)
        shapes.cutout(outfit.hat, x + 0.6 * spin * flown, y - height, scale, dyes.cloth(outfit.colour), angle=angle)

    sparks = 10 if death.ground == Tile.VOID else 40
    stage.particles.burst(x, y, outfit.colour, sparks, speed_tiles_per_s=9, life_s=1.1, size_tiles=0.22)
    animations.shockwave(x, y, 2.4, outfit.colour, 0.6)
    if death.ground == Tile.VOID:
        animations.add(_BODY_S, drop)
    else:
        animations.add(_BODY_S, sink if death.ground == Tile.LAVA else smoke)
        animations.add(_HAT_S, toss_hat)
