"""How the ball feels over the seeded link. A test asserts on it, and a benchmark prints it."""

import math
from dataclasses import dataclass
from random import Random

from maps.features import Goal
from shared.sim.inputs import Input
from tests.duels import arena
from tests.seeded_network import Network

GOALS = (Goal(0, 0, 1, 2, "amber"), Goal(59, 0, 1, 2, "azure"))


@dataclass
class BallFeel:
    deepest_tiles: float
    """The furthest that the wizard or its bolt was ever drawn inside the ball."""
    p99_correction_tiles: float
    kicks: int
    """Of the tries, those after which the ball rolled on the server too."""


def kick_about(weather, tries, seed=0):
    """The player walks into a resting ball, or shoots it, from a new side each time."""
    network, rng = Network([arena(goals=GOALS)], seed, {"mode": "ball"}), Random(seed)
    player = network.join(weather)
    (ball,) = network.room.match.world.things
    network.run(3)
    depths, corrections, kicks = [0], [], 0
    for attempt in range(tries):
        angle = rng.uniform(0, math.tau)
        way, shoots = (math.cos(angle), math.sin(angle)), attempt % 2
        away = 6 if shoots else 2.5
        ball.place(30, 15)
        player.wizard.place(30 - away * way[0], 15 - away * way[1])
        player.intent = Input()
        network.run(1.5)
        first = len(player.frames)
        player.intent = Input.of(aim=way, buttons=1) if shoots else Input.of(way)
        for _ in range(30):
            network.run(1 / 30)
            corrections.append(player.game.prediction.things.last_miss_tiles)
        kicks += math.dist((ball.x, ball.y), (30, 15)) > 1
        for frame in player.frames[first:]:
            (seen,), me = frame.things, frame.wizards[player.game.me]
            for row, radius in [(me, player.wizard.radius), *((bolt, 0.2) for bolt in frame.entities)]:
                depths.append(ball.radius + radius - math.hypot(row.x - seen.x, row.y - seen.y))
    return BallFeel(max(depths), sorted(corrections)[int(0.99 * len(corrections))], kicks)
