"""Random spells, charms and twists together: nothing raises, tunnels or grows without bound."""

import math
from random import Random

import pytest

from maps import catalog
from maps.model import Cell
from maps.modes import offered
from maps.tiles import SOLID, Tile
from server.match.twists import TWISTS
from shared.sim import stats
from shared.sim.charms.charm import MOST_HELD
from shared.sim.charms.limits import MOST_IN_THE_WORLD
from shared.sim.effects.bolt import Projectile
from shared.sim.inputs import Input
from shared.sim.spell import LEVELS, SLOTS
from shared.sim.units import TOP_SPEED_TILES_PER_S, ticks
from shared.sim.wizard import FULL_HEALTH
from tests.duels import BOOK, arena
from tests.matches import new_match, run_to
from tests.seeded_network import Network, Weather

WIZARDS = 8
CROSS_WALLS = {"blink", "swap", "rewind", "portal", "meteor", "starfall", "meteor_rain", "random_spells", "wildcard"}
"""They leap over stone or smash it, or may bring something that does."""


def some_twists(rng, banned=()):
    return tuple(key for key in TWISTS if key not in banned and rng.random() < 0.4)


def give_wild_builds(match, rng, banned=()):
    for seat in match.seats.values():
        shelves = [[key for key, it in BOOK.by_key.items() if it.slot == slot and key not in banned] for slot in SLOTS]
        seat.spells = [BOOK.spell(rng.choice(shelf), rng.randint(1, LEVELS)) for shelf in shelves]
        seat.charms = rng.sample([charm for charm in BOOK.charms if charm.key not in banned], MOST_HELD)
        match.referee.enter(seat)


def wild_input(rng):
    return Input.of((rng.uniform(-1, 1), rng.uniform(-1, 1)), (rng.gauss(0, 5), rng.gauss(0, 5)), rng.randrange(64))


def fight(match, rng, seconds):
    """Checks the bounds after each tick, and then yields."""
    inputs = {}
    for tick in range(ticks(seconds)):
        if tick % 10 == 0:
            inputs = {number: wild_input(rng) for number in match.seats}
        events, world = match.step(inputs), match.world
        assert len(events) < 600
        assert len(world.entities) <= MOST_IN_THE_WORLD + 8 * WIZARDS
        for wizard in world.wizards.values():
            assert world.terrain.at(wizard.x, wizard.y) not in SOLID
            assert math.hypot(wizard.wanted_vx, wizard.wanted_vy) <= TOP_SPEED_TILES_PER_S + 1e-6
            assert wizard.health <= FULL_HEALTH
            assert len(wizard.pushes) <= WIZARDS + 4
            assert stats.LEAST <= min(wizard.stats) <= max(wizard.stats) <= stats.MOST
        assert all(math.isfinite(it.x + it.y + it.vx + it.vy) for it in world.entities)
        yield


@pytest.mark.parametrize("seed", range(len(catalog.bundled_names())))
def test_on_any_map_and_in_any_mode_everything_stays_within_bounds(seed):
    rng, names = Random(seed), catalog.bundled_names()
    drawn = catalog.playable(names[seed])
    match = new_match(WIZARDS, arenas=[drawn], seed=seed, mode=rng.choice(offered(drawn)), twists=some_twists(rng))
    run_to(match, "fight")
    give_wild_builds(match, rng)
    for _ in fight(match, rng, 5):
        pass


@pytest.mark.parametrize("seed", range(6))
def test_nothing_gets_out_of_a_sealed_room(seed):
    rng = Random(seed)
    walls = {(x, y): Tile.WALL for x in range(4, 19) for y in range(4, 19) if x in (4, 18) or y in (4, 18)}
    spawns = [Cell(x, y) for x in (7, 11, 15) for y in (7, 11, 15)]
    sealed = arena(23, 23, walls | {(9, 9): Tile.WALL, (13, 12): Tile.WALL}, spawns=spawns)
    match = new_match(WIZARDS, arenas=[sealed], seed=seed, mode="deathmatch", twists=some_twists(rng, CROSS_WALLS))
    run_to(match, "fight")
    give_wild_builds(match, rng, CROSS_WALLS)
    for _ in fight(match, rng, 6):
        world = match.world
        for it in (*world.wizards.values(), *(it for it in world.entities if isinstance(it, Projectile))):
            assert 4 < it.x < 19, it
            assert 4 < it.y < 19, it
        for wizard in world.wizards.values():
            wizard.health = max(wizard.health, 30)


@pytest.mark.parametrize("seed", range(3))
def test_it_all_fits_the_wire_and_a_client_predicts_it(seed):
    rng = Random(seed)
    drawn = catalog.playable(["brink", "crypt", "pinball"][seed])
    network = Network([drawn], seed, {"bots": 6, "bot_level": "hard", "twists": some_twists(rng)})
    player = network.join(Weather(round_trip_s=0.1, loss=0.05))
    network.run(0.5)
    give_wild_builds(network.room.match, rng)
    for _ in range(30):
        player.intent = wild_input(rng)
        network.run(0.2)
    assert (network.hub.counts.room_faults, player.link.ended) == (0, None)
    assert len(player.game.charms_of(player.game.me)) == MOST_HELD
