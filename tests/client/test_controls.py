from types import SimpleNamespace

import pytest

from client.gamepad import Gamepads, take_known_value
from client.match.controls import Controls
from client.settings import Settings
from shared.sim.events import SpellCast
from shared.sim.inputs import Input
from tests.client.pads import AbsoluteAxis, Pad
from tests.duels import arena
from tests.seeded_network import Network

ME, FRAME_S = (10, 10), 1 / 60


def controls(**settings):
    return Controls(Settings(**settings))


@pytest.mark.parametrize(("early_s", "casts"), [(0.15, 2), (0.6, 1)])
def test_a_tap_just_before_the_cooldown_ends_is_kept(early_s, casts):
    network, keys = Network([arena()]), controls()
    player = network.join()
    network.every(FRAME_S, lambda: setattr(player, "intent", keys.intent(ME, (11, 10), FRAME_S)))
    for wait_s in (1.8 - early_s, 1.5):
        keys.press("bolt")
        keys.release("bolt")
        network.run(wait_s)
    assert len(player.events(SpellCast)) == casts


def test_holding_the_right_button_walks_to_the_pointer_until_it_is_let_go():
    keys = controls()
    keys.press("walk")
    assert keys.intent(ME, (10, 4), FRAME_S)[:2] == (0, -127)
    keys.release("walk")
    keys.intent(ME, (10, 4), FRAME_S)
    assert keys.intent(ME, (10, 4), FRAME_S)[:2] == (0, 0)


def test_on_a_trackpad_a_click_walks_all_the_way_while_you_aim_elsewhere():
    keys = controls(preset="trackpad")
    keys.press("walk")
    keys.release("walk")
    keys.intent(ME, (14, 10), FRAME_S)
    assert keys.intent((12, 10), (12, 5), FRAME_S) == Input.of((1, 0), (0, -5))
    assert keys.intent((13.95, 10), (12, 5), FRAME_S)[:2] == (0, 0)


def test_twin_sticks_move_and_aim_and_unplugging_lets_go_of_everything():
    presses, keys = [], controls()
    gamepads = Gamepads(lambda pad, button, down: presses.append((button, down)))
    pad = Pad(gamepads)
    (keys.pad,) = gamepads.connected
    gamepads.seat(keys.pad, 0)
    pad.set(leftx=10, lefty=-10)
    assert keys.intent(ME, (12, 10), FRAME_S) == Input.of((0, 0), (2, 0))

    pad.set(leftx=0, lefty=-100, rightx=-100, righty=0, righttrigger=90, a=True)
    assert keys.intent(ME, (12, 10), FRAME_S) == Input.of((0, -1), (-8, 0))
    assert presses == [("stickup", True), ("righttrigger", True), ("a", True)]
    assert keys.label("bolt") == "RT"

    pad.unplug()
    assert keys.intent(ME, (12, 10), FRAME_S) == Input.of((0, 0), (-8, 0))
    assert sorted(presses[3:]) == [("a", False), ("righttrigger", False), ("stickup", False)]

    pad.plug_in()
    pad.set(leftx=100)
    assert keys.intent(ME, (12, 10), FRAME_S).move_x == 127


def test_on_macos_a_field_that_is_no_stick_or_button_is_passed_over():
    stick = AbsoluteAxis("x", 0, 255)
    for cookie, value in ((1, 200), (77, 5)):
        report = SimpleNamespace(element=SimpleNamespace(cookie=cookie), intvalue=value)
        take_known_value(SimpleNamespace(_controls={1: stick}), None, report)
    assert stick.value == 200
