"""Whatever a server sends, the client goes on or leaves with a reason. It starts from real packets, and spoils them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from client.match.screen import MatchScreen
from maps.features import Bumper, Crate, Mover
from shared.sim.events import Emoted, WizardDied
from shared.sim.inputs import Input
from shared.wire import rows
from shared.wire.framing import frame, pack, unpack
from tests.duels import arena
from tests.seeded_network import Network
from tests.spoiling import spoilt
from tests.staged import Staged

ARENA = arena(14, 14, movers=[Mover(((3, 7), (9, 7)))], bumpers=[Bumper(7, 3)], crates=[Crate(7, 10)])


def staged(window):
    network = Network([ARENA], settings={"bots": 4, "mode": "teams"})
    return network, Staged(network, window)


def carries_on(match):
    match.play(0.1)
    if isinstance(match.window.current_view, MatchScreen):
        for panel in (None, "room", "shop"):
            match.screen.hud.panel = panel
            match.screen.controls.held = {"scores"}
            match.screen.ui.run(match.screen.build)
        match.screen.draw_world()
    assert match.link.ended is None or "broke the protocol" in match.link.ended
    match.window.hide_view()


@given(data=st.data())
def test_a_spoilt_snapshot_never_crashes_the_client(window, data):
    network, match = staged(window)
    match.server_link.inputs.take = lambda: Input.of((1, 0), (2, 1), buttons=0b111101)
    match.play(0.1)
    packet = unpack(data.draw(st.sampled_from(match.payloads_down())))
    packet = (network.room.tick + 2, *packet[1:])
    for _ in range(data.draw(st.integers(1, 3))):
        packet = spoilt(data, packet)
    match.link.receive_tcp(frame(pack(packet)), match.clock)
    carries_on(match)


@pytest.mark.parametrize(
    ("wizards", "packed", "complaint"),
    [
        (1 << 63, rows.PLACE.pack(5, 5, 0) + rows.VITALS.pack(63, 100, 0xFFFF), None),
        (1 << 63, rows.PLACE.pack(5, 5, 0), "not introduced"),
        (0, rows.ENTITY_CAME.pack(0, 0, 63, 0, 9, 1) + rows.ENTITY_MOVED.pack(0, 383, 5, 127, 0), "out of the world"),
        (0, rows.ENTITY_CAME.pack(0, 999, 0, 0, 0, 1), "impossible spell"),
        (0, bytes([63]), "unknown kind of row"),
        (0, rows.pack_event(WizardDied(0, 1, 0, 5, 5, 5, spell=999)), "unknown spell"),
        (0, rows.pack_event(WizardDied(0, 1, 0, 5, 5, 5, thing=99)), "unknown kind of thing"),
        (0, rows.pack_event(Emoted(0, 4)), "unknown emote"),
        (0, rows.pack_event(Emoted(99, 0)) + rows.pack_event(WizardDied(99, 98, 0, 77, 5, 5, 0, 0)), None),
    ],
    ids=[
        "a wizard with no seat",
        "no vitals",
        "a runaway spell",
        "an unknown spell",
        "an unknown row",
        "an unknown killing spell",
        "an unknown killing thing",
        "an unknown emote",
        "strangers",
    ],
)
def test_rows_that_no_server_sends_are_drawn_or_refused(window, wizards, packed, complaint):
    network, match = staged(window)
    match.weather.udp_down = match.weather.tcp_down = False
    match.play(0.1)
    for packet in ((network.room.tick, 0, 0, 0, wizards, packed), (network.room.tick + 2, 0, 0, 0, 0, b"")):
        match.link.receive_tcp(frame(pack(packet)), match.clock)
        match.play(0.1)
    assert complaint in match.link.ended if complaint else match.link.ended is None
    carries_on(match)


@given(data=st.data())
def test_a_spoilt_message_never_crashes_the_client(window, data):
    _, match = staged(window)
    message = data.draw(st.sampled_from([match.game.room] * 5 + [match.game.choices])).model_dump()
    message = unpack(pack(message))
    for _ in range(data.draw(st.integers(1, 3))):
        message = spoilt(data, message)
    match.link.receive_tcp(frame(pack(message)), match.clock)
    carries_on(match)
