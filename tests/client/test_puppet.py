"""Which pose a wizard takes in a fight, and how it moves between them."""

import cmath
import math

import pytest

from client.characters.puppet import EMOTE_S, Puppet, Setting
from maps.tiles import Tile
from shared.sim.events import EmoteKind
from shared.wire.snapshot import WizardRow

FLOOR = Setting(Tile.FLOOR, walk_tiles_per_s=4)


def new_puppet():
    return Puppet(WizardRow(0, 10, 10, 0, 100, 0))


def act(puppet, seconds, vx=0, setting=FLOOR, frame_s=1 / 60, **changes):
    """Gives the stance of every frame."""
    stances = []
    for _ in range(round(seconds / frame_s)):
        puppet.advance(puppet.row._replace(x=puppet.row.x + vx * frame_s, **changes), setting, frame_s)
        stances.append(puppet.stance)
    return stances


@pytest.mark.parametrize(
    ("vx", "changes", "pose"),
    [
        (0, {}, "idle"),
        (4, {}, "walk"),
        (9, {}, "slide"),
        (9, {"walk_tiles_per_s": 9}, "walk"),
        (3, {"ground": Tile.LAVA}, "burn"),
        (9, {"ground": Tile.VOID}, "fall"),
        (0, {"has_won": True}, "cheer"),
    ],
)
def test_the_pose_follows_from_the_motion_and_the_ground(vx, changes, pose):
    assert act(new_puppet(), 0.5, vx, FLOOR._replace(**changes))[-1].pose == pose


def test_a_cast_a_blow_a_kill_and_an_emote_each_show_for_a_moment():
    puppet = new_puppet()
    moments = (
        (puppet.cast, "cast", "fierce"),
        (puppet.flinch, "hit", "hurt"),
        (puppet.gloat, "idle", "smug"),
        (lambda: puppet.show(EmoteKind.SULK), "sulk", "sad"),
    )
    for happen, pose, feeling in moments:
        happen()
        stances = act(puppet, EMOTE_S + 0.1)
        assert (stances[0][:2], stances[-1][:2]) == ((pose, feeling), ("idle", "calm"))


def test_the_eyes_tell_of_low_health_and_of_a_stun():
    assert act(new_puppet(), 0.1, health=20)[-1].feeling == "sad"
    assert act(new_puppet(), 0.1, setting=FLOOR._replace(is_stunned=True))[-1].feeling == "dizzy"


def test_it_takes_its_pose_even_in_a_paused_replay():
    puppet = new_puppet()
    puppet.advance(puppet.row, FLOOR._replace(ground=Tile.VOID), 0)
    assert (puppet.stance.pose, puppet.stance.hat_lift > 10) == ("fall", True)


def test_a_blink_is_not_a_slide():
    puppet = new_puppet()
    puppet.advance(puppet.row._replace(x=15), FLOOR, 1 / 60)
    assert {stance.pose for stance in act(puppet, 0.3)} == {"idle"}


@pytest.mark.parametrize("facing", [eighth * math.tau / 8 for eighth in range(-3, 5)])
def test_the_eyes_and_the_staff_follow_the_aim(facing):
    stance = act(new_puppet(), 0.5, facing=facing)[-1]
    staff = cmath.rect(1, stance.staff_angle)
    aim = pytest.approx((math.cos(facing), math.sin(facing)), abs=0.01)
    assert (stance.side * stance.gaze_x, stance.gaze_y) == aim
    assert (stance.side * staff.real, staff.imag) == aim


def test_an_aim_that_wavers_about_straight_up_does_not_flip_it():
    puppet = new_puppet()
    assert {act(puppet, 0.05, facing=-math.pi / 2 + waver)[-1].side for waver in (0.1, -0.1) * 3} == {1}


@pytest.mark.parametrize("frame_s", [1 / 240, 1 / 60, 1 / 25])
@pytest.mark.parametrize(("vx", "facing"), [(4, 0), (-4, 0), (4, math.pi)])
def test_the_hat_trails_behind_a_walk_and_swings_past_a_stop(vx, facing, frame_s):
    puppet = new_puppet()
    walking, stopping = (
        [it.trail * it.side * vx / 4 for it in act(puppet, 1.2, speed, frame_s=frame_s, facing=facing)]
        for speed in (vx, 0)
    )
    assert max(walking[len(walking) // 2 :]) < -0.1
    assert max(stopping) > 0.02
    assert abs(stopping[-1]) < 0.1


def test_with_reduced_motion_a_pose_is_held_still():
    for setting in (FLOOR, FLOOR._replace(ground=Tile.LAVA), FLOOR._replace(has_won=True)):
        *_, before, after = act(new_puppet(), 1.5, 4, setting._replace(is_calm=True))
        assert before[3:] == pytest.approx(after[3:], abs=1e-6)
