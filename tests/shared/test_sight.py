import math
from random import Random

import pytest

from maps.tiles import SOLID, Tile
from shared.sim.sight import SIGHT_TILES
from shared.sim.terrain import Terrain
from tests.duels import Duel, arena, column


@pytest.mark.parametrize("seed", range(4))
def test_sight_agrees_with_walking_the_tiles_as_walls_rise_fall_and_crumble(seed):
    rng = Random(seed)
    blocks = [(rng.randrange(21), rng.randrange(15), rng.randint(1, 3), rng.randint(1, 3)) for _ in range(12)]
    paint = {(x + dx, y + dy): Tile.WALL for x, y, w, h in blocks for dx in range(w) for dy in range(h)}
    terrain, verdicts = Terrain(arena(24, 18, paint)), set()
    for step in range(3000):
        if step % 10 == 9:
            terrain.edit(rng.randrange(24), rng.randrange(18), rng.choice([Tile.BRITTLE, *[Tile.FLOOR] * 5]))
            terrain.shrink_to(step * 8)
        eye, spot = ((rng.uniform(-3, 27), rng.uniform(-3, 21)) for _ in range(2))
        if math.dist(eye, spot) > SIGHT_TILES or terrain.at(*spot) in SOLID or terrain.free_spot(*spot, 0.45) != spot:
            continue
        dx, dy = ((to - start) * 0.45 / math.dist(eye, spot) for start, to in zip(eye, spot, strict=True))
        middle, *flanks = (terrain.in_sight(*eye, spot[0] + dy * side, spot[1] - dx * side) for side in (0, 1, -1))
        verdict = terrain.sight.sees([eye], *spot), terrain.sight.sees([eye], *spot, 0.45)
        assert verdict == (middle, middle or any(flanks))
        verdicts.add(verdict)
    assert verdicts == {(True, True), (False, True), (False, False)}


def test_a_place_far_outside_the_map_is_simply_not_seen():
    sight = Terrain(arena(paint=column(30))).sight
    assert [sight.sees([(-11.9, 41.9)], *spot, 0.45) for spot in ((-47, 42), (-12, 77), (-120, 380))] == [
        True,
        True,
        False,
    ]


def test_a_wall_shows_its_own_face_but_not_the_tile_behind_it():
    sight = Terrain(arena(paint=column(30))).sight
    assert [sight.sees_tile([(25, 15)], x, 20) for x in (29, 30, 31)] == [True, True, False]


@pytest.mark.parametrize(("fog", "turns"), [(False, True), (True, False)])
def test_in_fog_a_seeker_chases_nobody_that_its_owner_cannot_see(fog, turns):
    duel = Duel(column(30), fog=fog)
    caster, _ = duel.wizard(20), duel.wizard(40, 25)
    duel.cast(caster, "seeker")
    duel.run(0.5)
    assert (duel.world.entities[0].vy > 0) == turns


def test_in_fog_a_seeker_still_chases_whoever_is_in_sight():
    duel = Duel(column(30), fog=True)
    caster, _, _ = duel.wizard(20), duel.wizard(31.5, 17), duel.wizard(25, 2)
    duel.cast(caster, "seeker")
    duel.run(0.5)
    assert duel.world.entities[0].vy < 0


@pytest.mark.parametrize(("fog", "pulled"), [(False, True), (True, False)])
def test_in_fog_a_well_is_not_felt_through_a_wall(fog, pulled):
    duel = Duel(column(30), fog=fog)
    caster, other = duel.wizard(31.6, 10), duel.wizard(29.5, 14)
    duel.cast(caster, "gravity", at=(31.6, 20))
    duel.run(2)
    assert (math.dist((other.x, other.y), (29.5, 14)) > 0.05) == pulled
