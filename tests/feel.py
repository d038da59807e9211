"""How the real client's prediction feels over the seeded link. Tests assert on it, and a benchmark prints it."""

import math
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from maps.tiles import Tile
from shared.sim.events import SpellCast
from shared.sim.inputs import Input
from tests.duels import arena
from tests.seeded_network import Network

BAD = {"round_trip_s": 0.15, "jitter_s": 0.03, "loss": 0.05}
TERRIBLE = {"round_trip_s": 0.15, "jitter_s": 0.06, "loss": 0.2, "duplicates": 0.1}

_ROOM = {
    (x, y): Tile.WALL for x in range(2, 14) for y in range(2, 14) if x in (2, 13) or y in (2, 13) or x % 4 == y % 4 == 1
}


@dataclass
class Feel:
    answered_share: float
    """Of key presses from standing, those that moved the wizard on the very next frame."""
    p99_correction_tiles: float
    touching_walls_share: float
    frozen_share: float
    taps: int
    casts_shown: int
    casts_confirmed: int
    delay_s: float
    longest_gap_s: float
    longest_input_gap_s: float
    dropped: bool


def play(weather, seconds, seed=0, clock_rate=1.0, change_port_every_s=None):
    """The player wanders in a room with pillars and taps the bolt. Far away, another walks in a circle."""
    network, rng = Network([arena(paint=_ROOM, spawns=((7, 7), (40, 15)))], seed), Random(seed)
    player, other = network.join(weather, clock_rate), network.join()
    player.wizard.place(7.5, 7.5)
    other.wizard.place(40, 10)
    network.every(1 / 60, lambda: setattr(other, "intent", Input.of((math.cos(network.now), math.sin(network.now)))))
    if change_port_every_s:
        network.every(change_port_every_s, lambda: setattr(player, "udp_port", player.udp_port + 1))
    network.run(4)

    first_frame, corrections, touching, answers, taps = len(player.frames), [], [], [], 0
    network.every(1 / 30, lambda: corrections.append(player.game.prediction.last_miss_tiles))
    network.every(1 / 30, lambda: touching.append(player.wizard.was_stopped()))
    ends = network.now + seconds
    while network.now < ends:
        player.intent = Input()
        network.run(0.6)
        here, frames = player.frames[-1].wizards[player.game.me], len(player.frames)
        wall = player.game.terrain.first_wall
        move = next(way for way in ((1, 0), (-1, 0), (0, 1), (0, -1), (0, 0)) if not _is_walled(wall, here, way))
        player.intent = Input.of(move)
        network.run(1 / 60 / clock_rate)
        there = player.frames[frames].wizards[player.game.me]
        answers.append((there.x - here.x) * move[0] + (there.y - here.y) * move[1] > 1e-5)
        for step in range(8):
            angle = rng.randrange(8) * math.tau / 8
            player.intent = Input.of((math.cos(angle), math.sin(angle)), (0, -1), buttons=step == 0)
            network.run(0.1)
            player.intent = player.intent._replace(buttons=0)
            network.run(rng.uniform(0.2, 0.6))
        taps += 1
    network.run(1)

    seen = [frame.wizards[other.game.me] for frame in player.frames[first_frame:]]
    figures = player.link.figures
    return Feel(
        answered_share=sum(answers) / len(answers),
        p99_correction_tiles=sorted(corrections)[int(0.99 * len(corrections))],
        touching_walls_share=sum(touching) / len(touching),
        frozen_share=sum(math.dist(before[1:3], after[1:3]) < 0.01 for before, after in pairwise(seen)) / len(seen),
        taps=taps,
        casts_shown=len(player.events(SpellCast)),
        casts_confirmed=len(other.events(SpellCast)),
        delay_s=player.game.timeline.delay_s,
        longest_gap_s=figures.longest_gap_s,
        longest_input_gap_s=figures.longest_input_gap_s,
        dropped=player.link.ended is not None,
    )


def _is_walled(first_wall, wizard, way):
    across = ((way[1] * side, way[0] * side) for side in (-0.43, 0, 0.43))
    return any(first_wall(wizard.x + dx, wizard.y + dy, way[0] * 0.7, way[1] * 0.7) for dx, dy in across)
