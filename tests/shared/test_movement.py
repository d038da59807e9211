import math

import pytest

from maps.tiles import SOLID, Tile
from shared.sim.events import Cause, WizardDied
from shared.sim.inputs import Input
from shared.sim.terrain import ALL_GONE
from shared.sim.units import NOBODY, TOP_SPEED_TILES_PER_S
from tests.duels import Duel, column, region


def test_walking_speed_is_the_same_with_and_without_a_push_on_top():
    duel = Duel()
    calm, pushed, only_pushed = duel.wizard(5, 3), duel.wizard(5, 13), duel.wizard(5, 23)
    for wizard in (pushed, only_pushed):
        duel.push(wizard, calm, 11, 3)
    for wizard in (calm, pushed):
        duel.walk(wizard, 1)
    duel.run(2 + 1 / 60)  # A body moves by the velocity of the tick before.
    assert calm.x - 5 == pytest.approx(8)
    assert only_pushed.x > 9
    assert pushed.x - only_pushed.x == pytest.approx(8)


def test_no_input_walks_faster_than_any_other():
    duel = Duel()
    wizard = duel.wizard(20, 20)
    duel.held[wizard.id] = Input(-128, -128)
    duel.run(1 + 1 / 60)
    assert math.hypot(wizard.x - 20, wizard.y - 20) == pytest.approx(4)


@pytest.mark.parametrize("degrees", range(-75, 76, 15))
@pytest.mark.parametrize("shape", ["straight", "diagonal"])
def test_no_wizard_passes_through_a_wall_at_top_speed(shape, degrees):
    walls = column(30, height=60) if shape == "straight" else {(60 - y - 1, y): Tile.WALL for y in range(60)}
    angle = math.radians(degrees + (45 if shape == "diagonal" else 0))
    for start in range(6):
        duel = Duel(walls, height=60)
        wizard = duel.wizard(28.5 - start * 0.083, 29.5 - start * 0.083)
        for _ in range(20):
            wizard.pushes.clear()
            duel.push(wizard, wizard, 200 * math.cos(angle), 200 * math.sin(angle))
            duel.run(1 / 60)
            assert math.hypot(wizard.vx, wizard.vy) <= TOP_SPEED_TILES_PER_S + 1e-6
            assert duel.world.terrain.at(wizard.x, wizard.y) not in SOLID
            assert (wizard.x < 30) if shape == "straight" else (wizard.x + wizard.y < 60)


@pytest.mark.parametrize("key", ["firebolt", "swap", "lightning", "seeker", "ricochet", "tether", "frost", "boulder"])
def test_no_spell_passes_through_a_wall(key):
    duel = Duel(column(14))
    caster, sheltered = duel.wizard(10.3), duel.wizard(15.5)
    duel.cast(caster, key, sheltered, level=3)
    duel.run(4)
    assert (sheltered.health, sheltered.x) == (100, 15.5)


def test_walking_along_a_thick_wall_snags_on_no_seam():
    duel = Duel(region(20, 24, Tile.WALL))
    wizard = duel.wizard(19.55, 2)
    duel.walk(wizard, 1, 1)
    duel.run(5 + 1 / 60)
    assert wizard.y - 2 == pytest.approx(5 * 4 / math.sqrt(2), abs=0.01)


def test_a_push_bounces_off_a_wall_rather_than_glue_you_to_it():
    duel = Duel(column(20))
    wizard = duel.wizard(18)
    duel.push(wizard, wizard, 15)
    duel.run(2)
    assert 16 < wizard.x < 18.5


def test_a_sliding_wizard_passes_the_push_on_with_its_owner():
    duel = Duel()
    author, sliding, bystander = duel.wizard(2), duel.wizard(10), duel.wizard(12)
    duel.push(sliding, author, 15)
    duel.run(0.3)
    assert [push.owner for push in bystander.pushes] == [author.id]
    duel.run(3)
    assert bystander.x > 15
    assert bystander.last_foe == author.id


def test_a_push_goes_twice_as_far_on_ice():
    slid = {}
    for tile in (Tile.FLOOR, Tile.ICE):
        duel = Duel(region(0, 60, tile))
        wizard = duel.wizard(5)
        duel.push(wizard, wizard, 11)
        duel.run(8)
        slid[tile] = wizard.x - 5
    assert slid == pytest.approx({Tile.FLOOR: 5, Tile.ICE: 10}, rel=0.02)


@pytest.mark.parametrize(("tile", "damage"), [(Tile.LAVA, 14), (Tile.VOID, 25)])
def test_off_the_floor_you_burn_and_walk_at_70_percent(tile, damage):
    duel = Duel(region(20, 60, tile))
    wizard = duel.wizard(30)
    duel.walk(wizard, 1)
    duel.run(1)
    assert 100 - wizard.health == pytest.approx(damage)
    assert wizard.vx == pytest.approx(2.8)


def test_far_outside_the_map_a_wizard_dies_at_once():
    duel = Duel()
    duel.wizard(-13)
    duel.run(1 / 60)
    assert not duel.world.wizards


@pytest.mark.parametrize(("pause_s", "killer", "cause"), [(3, 0, Cause.KNOCKOUT), (6, NOBODY, Cause.UNFORCED)])
def test_the_kill_goes_to_who_pushed_you_from_five_seconds_before_you_left_the_floor(pause_s, killer, cause):
    duel = Duel(region(20, 60, Tile.LAVA))
    caster, victim = duel.wizard(10), duel.wizard(14)
    duel.cast(caster, "firebolt", victim)
    duel.run(pause_s)
    duel.walk(victim, 1)
    duel.run(9)
    assert [(death.killer, death.cause) for death in duel.seen(WizardDied)] == [(killer, cause)]


def test_a_wizard_inside_a_wall_is_moved_to_the_nearest_free_spot():
    duel = Duel(region(20, 27, Tile.WALL))
    wizard = duel.wizard(25.2)
    duel.run(0.1)
    assert 27.4 < wizard.x < 28.2


def test_walls_fall_with_their_ground():
    duel = Duel(column(3))
    wizard = duel.wizard(4)
    duel.walk(wizard, -1)
    duel.run(0.5)
    assert wizard.x > 4.4
    duel.world.terrain.shrink_to(ALL_GONE // 2)
    duel.run(1)
    assert wizard.x < 3


def test_at_the_end_of_the_shrinking_nothing_is_left():
    terrain = Duel(column(3)).world.terrain
    terrain.shrink_to(ALL_GONE)
    assert set(terrain.tiles) == {Tile.VOID}
