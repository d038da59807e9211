"""Things that bounce, by the ball."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from maps.features import Bumper, Crate, Mover
from maps.tiles import SOLID, Tile
from shared.sim.events import Bumped
from shared.sim.things.bouncing import Bouncing
from tests.duels import BOOK, Duel, column, region


def with_thing(x, y=15.5, paint=None, key="ball", **fields):
    duel = Duel(paint, **fields)
    thing = BOOK.kind(key, Bouncing).make(x, y)
    duel.world.add_thing(thing)
    return duel, thing


def test_a_wizard_kicks_the_ball_ahead_and_is_not_slowed():
    duel, ball = with_thing(12)
    kicker, other = duel.wizard(10), duel.wizard(10, 20)
    duel.walk(kicker, 1)
    duel.walk(other, 1)
    duel.run(1)
    assert kicker.x == pytest.approx(other.x)
    assert (ball.x > kicker.x + 2, ball.y, ball.owner) == (True, 15.5, kicker.id)


@pytest.mark.parametrize(
    ("key", "way"),
    [(key, 1) for key in ("firebolt", "ram", "lightning", "boomerang", "frost", "gravity", "nova", "boulder")]
    + [("tether", -1)],
)
def test_every_push_acts_on_the_ball(key, way):
    duel, ball = with_thing(23)
    duel.cast(duel.wizard(20 if way == 1 else 16), key, ball)
    duel.run(0.9 if way == -1 else 2.5)
    assert (ball.x - 23) * way > 1


def test_it_bounces_off_a_wall_at_its_own_angle_and_comes_to_rest():
    duel, ball = with_thing(17, 10, column(20))
    ball.place(17, 10, 10, 5)
    duel.run(0.5)
    assert ball.vx / ball.vy == pytest.approx(-2 * ball.kind.bounce_share)
    duel.run(6)
    assert ball.speed == 0


def test_it_rolls_twice_as_far_on_ice():
    ends = []
    for paint in (None, region(0, 60, Tile.ICE)):
        duel, ball = with_thing(5, paint=paint)
        ball.place(5, 15, 10, 0)
        duel.run(12)
        ends.append(ball.x - 5)
    assert ends[1] == pytest.approx(2 * ends[0], rel=0.02)


def test_a_brittle_wall_stops_a_fast_ball_once():
    duel, ball = with_thing(17, paint=column(20, Tile.BRITTLE))
    ball.place(17, 15.5, 12, 0)
    duel.run(0.5)
    assert (ball.vx < 0, duel.world.terrain.at(20, 15)) == (True, Tile.FLOOR)


def test_a_bumper_throws_it():
    duel, ball = with_thing(18, bumpers=[Bumper(20, 15, push=6)])
    ball.place(18, 15.5, 3, 0)
    duel.run(0.5)
    assert (ball.vx < -10, len(duel.seen(Bumped))) == (True, 1)


def test_the_crown_lets_wizards_and_bolts_through():
    duel, crown = with_thing(12, key="crown")
    wizard = duel.wizard(10)
    duel.walk(wizard, 1)
    duel.cast(wizard, "firebolt", crown)
    duel.run(1)
    assert (crown.x, crown.y) == (12, 15.5)


@given(st.randoms(use_true_random=True))
def test_nothing_gets_the_ball_into_or_through_a_wall(rng):
    pen = {(x, y): Tile.WALL for x in range(10, 18) for y in range(10, 18) if {x, y} & {10, 17}}
    mover = Mover(((11, 12), (16, 12)), shape=rng.choice(["box", "round"]), speed=8)
    duel, ball = with_thing(14, 14, pen, movers=[mover], crates=[Crate(12, 15)])
    wizards = [duel.wizard(12 + number, 16.3) for number in range(4)]
    for _ in range(40):
        for wizard in wizards:
            wizard.health = 100
            duel.walk(wizard, ball.x - wizard.x, ball.y - wizard.y)
        duel.cast(rng.choice(wizards), rng.choice(["ram", "firebolt", "nova", "gravity"]), ball)
        angle = rng.uniform(0, math.tau)
        ball.pull(0, 30 * math.cos(angle), 30 * math.sin(angle))
        for _ in range(5):
            duel.run(1 / 60)
            assert duel.world.terrain.at(ball.x, ball.y) not in SOLID
            assert 11 < min(ball.x, ball.y) <= max(ball.x, ball.y) < 17
