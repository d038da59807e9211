"""Spells that move you, or slow you, are foreseen: at 150 ms nothing snaps back."""

import math
from itertools import pairwise

import pytest

from shared.sim.entity import Form
from shared.sim.inputs import Input
from shared.sim.things.bouncing import Bouncing
from shared.wire.messages import Buy
from tests.duels import BOOK, arena
from tests.seeded_network import Network, Weather

UNSEEN_TILES = 0.15
"""A lost input costs a tick of walking, which is half of this."""


class Far:
    """A player at 150 ms, and another beside the server."""

    def __init__(self, key, others_key=None, loss=0.05):
        self.network = Network([arena()])
        self.player, self.other = self.network.join(Weather(0.15, jitter_s=0.01, loss=loss)), self.network.join()
        for who, spell, x in ((self.player, key, 20), (self.other, others_key, 30)):
            who.wizard.place(x, 15)
            if spell:
                who.link.send(Buy(spell=spell))
        self.network.run(4)
        self.misses, self.first_frame = [], len(self.player.frames) - 1
        self.network.every(1 / 60, lambda: self.misses.append(self.player.game.prediction.last_miss_tiles))

    def do(self, seconds, move=(0, 0), cast=None, aim=(5, 0), who=None):
        who = who or self.player
        who.intent = Input.of(move, aim, 1 << BOOK.spell(cast).slot_index if cast else 0)
        self.network.run(0.05)
        who.intent = who.intent._replace(buttons=0)
        self.network.run(seconds - 0.05)

    def shown(self):
        row = self.player.frames[-1].wizards[self.player.game.me]
        return row.x, row.y

    def jumps(self):
        rows = [frame.wizards[self.player.game.me] for frame in self.player.frames[self.first_frame :]]
        return sum(math.dist(one[1:3], other[1:3]) > 1 for one, other in pairwise(rows))


def test_cannons_recoil():
    far = Far("cannon")
    far.do(0.1, cast="cannon")
    assert far.shown()[0] < 19.6
    far.do(2, (0, 1))
    assert max(far.misses) < UNSEEN_TILES


def test_rewind_even_to_the_middle_of_a_slide_that_came_unforeseen():
    far = Far("rewind")
    far.player.wizard.add_push(far.other.game.me, -12, 0, 2.2)
    far.do(2.2, (0, 1))
    far.misses.clear()
    far.do(0.05, cast="rewind")
    there = far.shown()
    assert 15.5 < there[0] < 19
    far.do(1)
    assert math.dist(far.shown(), there) < UNSEEN_TILES
    assert max(far.misses) < UNSEEN_TILES


def test_portal_there_and_back_and_there_again():
    far = Far("portal")
    far.do(0.4, (0, 1), "portal")
    assert far.shown()[0] == pytest.approx(25, abs=0.01)
    far.do(0.6, (0, -1))
    assert far.shown()[0] == pytest.approx(20, abs=0.01)
    far.do(1, (0, 1))
    assert (far.jumps(), far.shown()[0]) == (3, pytest.approx(25, abs=0.01))
    assert max(far.misses) < UNSEEN_TILES


def test_someone_elses_portal():
    far = Far(None, "portal")
    far.do(0.5, (0, 1), "portal", aim=(-7, 0), who=far.other)
    far.do(1.5, (1, 0))
    assert (far.jumps(), far.shown()[0] > 32) == (1, True)
    assert max(far.misses) < UNSEEN_TILES


def test_someone_elses_bubble_from_its_start_to_its_end():
    far = Far(None, "bubble", loss=0)
    far.player.intent = Input.of((1, 0))
    far.do(4.5, (0, 1), "bubble", aim=(-7.5, 0), who=far.other)
    assert far.shown()[0] < 31
    assert max(far.misses) < UNSEEN_TILES


def test_your_own_bubble_slows_the_ball_at_once_and_never_you():
    far = Far("bubble", loss=0)
    far.network.room.match.world.add_thing(ball := BOOK.kind("ball", Bouncing).make(25, 22))
    ball.vy = -10
    far.do(0.4)
    ball_misses = []
    far.network.every(1 / 60, lambda: ball_misses.append(far.player.game.prediction.things.last_miss_tiles))
    far.do(0.6, (0, 1), "bubble")
    assert ball.pace < 1
    far.do(3.5)
    assert max(far.misses + ball_misses) < UNSEEN_TILES


def test_someone_elses_gust_once_it_is_on_its_way():
    far = Far(None, "gust", loss=0)
    far.other.wizard.place(28, 15)
    far.do(2, cast="gust", aim=(-5, 0), who=far.other)
    assert far.shown()[0] < 18
    assert max(far.misses) < UNSEEN_TILES


@pytest.mark.parametrize(("key", "count"), [("scatter", 5), ("twins", 2), ("orbit", 4), ("portal", 2), ("gust", 1)])
def test_what_you_cast_shows_at_once_and_never_twice(key, count):
    far = Far(key)
    far.do(0.05, cast=key, aim=(0, 9))
    far.first_frame = len(far.player.frames)
    far.do(0.25, aim=(0, 9))
    assert {len(frame.entities) for frame in far.player.frames[far.first_frame :]} == {count}


def test_a_bolt_is_drawn_slow_in_a_bubble_and_never_backs_up():
    far = Far("bubble", loss=0)
    far.do(0.6, cast="bubble", aim=(4, 0))
    far.do(0.9, cast="firebolt", aim=(-5, 0), who=far.other)
    drawn = [row.x for frame in far.player.frames for row in frame.entities if row.form is Form.FLYING]
    steps = [one - other for one, other in pairwise(drawn) if 22 < one < 25]
    speed = BOOK.spell("firebolt").speed_tiles_per_s * BOOK.spell("bubble").pace
    assert len(steps) > 20
    assert all(0.5 * speed < step * 60 < 1.5 * speed for step in steps)
