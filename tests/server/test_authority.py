"""The server trusts nothing that a client sends."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from server.link.input_buffer import InputBuffer
from shared.sim.events import SpellCast
from shared.sim.inputs import Input
from shared.wire import messages
from shared.wire.framing import frame, pack
from shared.wire.inputs import INPUT_HEAD, INPUT_ROW
from shared.wire.messages import PROTOCOL
from shared.wire.sealing import Sealer
from tests.duels import arena
from tests.seeded_network import Network

RIGHT, FIRE = Input.of((1, 0)), Input.of((1, 0), (1, 0), buttons=1)


@pytest.mark.parametrize("clock_rate", [1, 1.5, 4])
def test_sending_inputs_faster_moves_you_no_faster_and_casts_no_more(clock_rate):
    network = Network([arena(100)])
    cheat, witness = network.join(clock_rate=clock_rate), network.join()
    cheat.intent = FIRE
    network.run(0.5)
    cheat.wizard.place(5, 15)
    network.run(5)
    assert cheat.wizard.x - 5 == pytest.approx(20, abs=0.07)
    assert len(witness.events(SpellCast)) == 4


def test_a_starved_tick_repeats_the_movement_but_never_a_cast_and_then_stands_still():
    buffer = InputBuffer()
    buffer.add(1, [FIRE])
    taken = [buffer.take() for _ in range(20)]
    assert [wanted.buttons for wanted in taken] == [1] + [0] * 19
    assert [wanted.move_x for wanted in taken] == [127] * 16 + [0] * 4


def test_a_late_cast_happens_once():
    buffer = InputBuffer()
    buffer.add(1, [RIGHT])
    taken = [buffer.take() for _ in range(4)]
    buffer.add(3, [FIRE, RIGHT])
    taken += [buffer.take() for _ in range(4)]
    assert [wanted.buttons for wanted in taken] == [0, 0, 0, 0, 1, 0, 0, 0]


@pytest.mark.parametrize(("version", "advice"), [(PROTOCOL + 1, "host needs to update"), (0, "update your game")])
def test_a_client_of_another_protocol_is_told_so_in_words(version, advice):
    ended = Network().join(protocol=version).link.ended
    assert f"protocol {PROTOCOL}, and your game speaks {version}" in ended
    assert advice in ended


def test_junk_oversized_and_replayed_datagrams_get_no_reply_and_change_nothing():
    network = Network()
    player = network.join()
    network.run(3)
    sent_before, began = len(player.datagrams_down), network.now
    old = player.datagrams_up[-5]
    for _ in range(50):
        for datagram in (b"", network.rng.randbytes(90), old, old[:8] + bytes(30), old + bytes(2000)):
            network.hub.receive_udp(datagram, ("stranger", 1), network.now)
        network.run(0.02)
    assert len(player.datagrams_down) - sent_before == pytest.approx((network.now - began) * 30, abs=1)
    assert player.link.figures.longest_gap_s < 0.05


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ((1 << 30).to_bytes(4), "larger than the limit"),
        (frame(b"\xc1"), "not valid msgpack"),
        (frame(pack([1, 2])), "wrong shape"),
        (frame(pack(b"short")), "wrong length"),
        (frame(pack(INPUT_HEAD.pack(0, 0, 0, 2**63, 1))), "out of range"),
        (frame(pack(INPUT_HEAD.pack(0, 0, 0, 1, 5))), "seats"),
        (frame(pack(INPUT_HEAD.pack(0, 0, 0, 1, 2) + bytes(INPUT_ROW.size))), "wrong length"),
        (frame(pack({"type": "say", "text": "x" * 500})), "text"),
        (frame(pack({"type": "pick_team", "team": float("nan")})), "team"),
        (messages.encode(messages.Hello()), "out of turn"),
    ],
)
def test_a_bad_message_costs_only_its_sender(data, cause):
    network = Network()
    sender, other = network.join(), network.join()
    sender.send_tcp_up(data)
    network.run(1)
    assert cause in sender.link.ended
    assert (other.link.ended, len(other.game.seats)) == (None, 1)
    assert other.link.figures.longest_gap_s < 0.05


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.text(max_size=8) | st.binary(),
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(st.text(max_size=8), inner, max_size=3),
    max_leaves=8,
)
NUMBERS = st.integers(0, 2**64 - 1) | st.integers(0, 300)
HEADS = st.builds(INPUT_HEAD.pack, NUMBERS, NUMBERS, st.integers(0, 255), NUMBERS, st.sampled_from([1, 1, 1, 0, 4]))
ROWS = st.lists(st.binary(min_size=INPUT_ROW.size, max_size=INPUT_ROW.size), max_size=4).map(b"".join)
INPUT_PACKETS = st.tuples(HEADS, ROWS | st.binary()).map(b"".join)


@given(st.lists(VALUES | INPUT_PACKETS, max_size=4), st.booleans())
def test_nothing_that_a_client_sends_disturbs_the_server(values, over_udp):
    network = Network([arena(12, 12)])
    sender, other = network.join(), network.join()
    sealer = Sealer(sender.link.welcome.key_up, sender.link.welcome.connection_id)
    sealer.number = 20
    for value in values:
        if over_udp:
            sender.send_udp_up(sealer.seal(value if isinstance(value, bytes) else pack(value)))
        else:
            sender.send_tcp_up(frame(pack(value)))
        network.run(0.1)
    assert other.link.ended is None
