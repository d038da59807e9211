import itertools
import math

import pytest

from maps.features import Bumper, Crate, Mover, Pickup
from maps.paths import positions
from maps.tiles import SOLID, Tile
from shared.sim.events import Bumped, WizardHit
from shared.sim.terrain import ALL_GONE
from tests.duels import Duel, column, region

UNEVEN = ((5, 5), (6, 5), (25, 7), (26, 20), (10, 22))


@pytest.mark.parametrize("closed", [False, True])
def test_a_mover_passes_through_its_points_at_an_even_speed(closed):
    mover = Mover(UNEVEN, closed=closed, speed=3)
    way = [positions(mover, tick / 60)[0] for tick in range(60 * 19)]
    steps = [math.dist(*pair) for pair in itertools.pairwise(way[: 60 * 16])]
    assert steps == pytest.approx([3 / 60] * len(steps), rel=0.02)
    assert all(min(math.dist(at, (x + 0.5, y + 0.5)) for at in way) < 0.05 for x, y in UNEVEN)


def test_on_an_open_path_it_turns_back_and_a_chain_follows_with_a_delay():
    mover = Mover(((0, 0), (10, 0)), speed=2, chain=3, delay=1.5)
    assert [x for x, _ in positions(mover, 7)] == pytest.approx([6.5, 9.5, 8.5])


@pytest.mark.parametrize("path", [((3, 3),), ((3, 3), (3, 3)), ((3, 3), (4, 3), (3, 3))])
@pytest.mark.parametrize("closed", [False, True])
def test_a_path_may_have_one_point_or_repeat_one(path, closed):
    assert math.dist(positions(Mover(path, closed), 2.7)[0], (3.5, 3.5)) < 1.3


def test_a_mover_shoves_a_wizard_along_and_stops_bolts():
    duel = Duel(movers=[Mover(((10, 15), (40, 15)), shape="box", height=6)])
    caster, shoved = duel.wizard(5), duel.wizard(13)
    duel.cast(caster, "firebolt", shoved)
    duel.run(3 - 1 / 60)
    assert shoved.x == pytest.approx(10.5 + 9 + 0.8 + 0.45, abs=0.1)
    assert shoved.health == 100


@pytest.mark.parametrize("shape", ["round", "box"])
@pytest.mark.parametrize("speed", [1, 10])
@pytest.mark.parametrize("aside", [0, 0.3, -1.1])
def test_a_wizard_between_a_mover_and_a_wall_is_squeezed_out_never_into_the_wall(shape, speed, aside):
    duel = Duel(column(20), movers=[Mover(((15, 15), (19, 15)), shape=shape, width=3, height=3, speed=speed)])
    wizard = duel.wizard(19, 15.5 + aside)
    for _ in range(round(60 * 5 / speed)):
        duel.run(1 / 60)
        assert wizard.x < 19.65
    duel.run(0.05)
    assert abs(wizard.y - 15.5) > 1.2


def test_in_a_dead_end_a_mover_passes_over_and_leaves_the_wizard_out_of_the_walls():
    pocket = column(20) | {(x, y): Tile.WALL for x in range(14, 20) for y in (14, 16)}
    duel = Duel(pocket, movers=[Mover(((8, 15), (22, 15)), shape="box", width=2, height=1, speed=6)])
    wizard = duel.wizard(18)
    for _ in range(400):
        duel.run(1 / 60)
        assert duel.world.terrain.at(wizard.x, wizard.y) not in SOLID
        assert wizard.x < 20


def test_a_bumper_throws_you_once_and_your_pusher_keeps_the_credit():
    duel = Duel(bumpers=[Bumper(20, 15, push=6)])
    caster, victim = duel.wizard(8), duel.wizard(16.5)
    duel.cast(caster, "firebolt", victim)
    duel.run(4)
    assert len(duel.seen(Bumped)) == 1
    assert 19.35 - victim.x == pytest.approx(6, abs=0.4)
    assert victim.last_foe == caster.id


def test_a_bumper_falls_with_its_ground():
    duel = Duel(bumpers=[Bumper(2, 2), Bumper(30, 15)])
    duel.world.terrain.shrink_to(ALL_GONE // 2)
    duel.run(1 / 60)
    assert list(duel.world.props.bumpers.values()) == [1]


def test_a_crate_stops_a_bolt_and_hurts_whoever_it_is_shot_into():
    duel = Duel(crates=[Crate(14, 15)])
    caster, victim = duel.wizard(10), duel.wizard(16.3)
    duel.cast(caster, "firebolt", victim)
    duel.run(2)
    assert duel.seen(WizardHit) == [WizardHit(victim.id, caster.id, 4)]


def test_a_crate_outlasts_whoever_shot_it_and_returns_after_falling_off():
    duel = Duel(region(16, 60, Tile.VOID), crates=[Crate(14, 15)])
    caster = duel.wizard(10)
    duel.cast(caster, "firebolt")
    duel.run(0.25)
    duel.world.forget_wizard(caster.id)
    assert len(duel.world.things) == 1
    duel.run(2)
    assert not duel.world.things
    duel.run(14)
    assert [(crate.x, crate.y) for crate in duel.world.things] == [(14.5, 15.5)]


def test_a_pickup_heals_only_the_hurt_never_past_full_and_returns():
    duel = Duel(pickups=[Pickup(10, 15, health=30, respawn=5)])
    wizard = duel.wizard(10.5)
    duel.run(1)
    assert len(duel.world.things) == 1
    wizard.health = 50
    duel.run(4.9)
    assert (wizard.health, duel.world.things) == (80, [])
    duel.run(0.3)
    assert wizard.health == 100
