"""The camera of a player who has died."""

from types import SimpleNamespace

from client.match.following import Following
from maps import catalog
from shared.sim.terrain import Terrain


def test_a_key_held_through_death_frees_the_camera_only_when_it_is_pressed_again(stage):
    following, terrain = Following(stage.camera), Terrain(catalog.playable(catalog.DEFAULT))
    me, other = SimpleNamespace(x=10, y=1), SimpleNamespace(x=15, y=15)

    def frame(wizards, move):
        following.update(terrain, [me] * (0 in wizards), wizards, (1, 0), move, 0.1)

    frame({0: me, 1: other}, (0, -1))
    frame({1: other}, (0, -1))
    assert (following.free, following.watched) == (False, 1)
    frame({1: other}, (0, 0))
    frame({1: other}, (0, -1))
    assert following.free
