import pytest
from hypothesis import given
from hypothesis import strategies as st

from shared.base.errors import UserError
from shared.net.address import Address, parse_address
from shared.sim.events import SpellCast, TileChanged, WizardDied
from shared.sim.units import NOBODY
from shared.sim.wizard import Status
from shared.wire import snapshot
from shared.wire.events import pack_event, unpack_events
from shared.wire.framing import Deframer, ProtocolError, frame
from shared.wire.sealing import Opener, Sealer
from shared.wire.timers import KnownTimers, SentTimers
from tests.duels import Duel

KEY = bytes(range(16))


def test_a_datagram_opens_once_in_any_order():
    sealer, opener = Sealer(KEY), Opener(KEY)
    datagrams = [sealer.seal(bytes([number])) for number in range(5)]
    assert [opener.open(datagrams[index]) for index in (3, 0, 3, 4, 0, 1)] == [b"\3", b"\0", None, b"\4", None, b"\1"]


def test_a_datagram_older_than_the_window_does_not_open():
    sealer, opener = Sealer(KEY), Opener(KEY)
    datagrams = [sealer.seal(b"x") for _ in range(65)]
    assert [opener.open(datagrams[index]) for index in (64, 0, 1)] == [b"x", None, b"x"]


def test_a_forgery_does_not_move_the_window():
    sealer, opener = Sealer(KEY, b"name"), Opener(KEY, b"name")
    honest = sealer.seal(b"hello")
    for index in range(len(honest)):
        assert opener.open(honest[:index] + bytes([honest[index] ^ 0x80]) + honest[index + 1 :]) is None
    assert opener.open(honest) == b"hello"


def test_a_nonce_is_never_reused():
    sealer = Sealer(KEY)
    sealer.number = 2**32 - 1
    with pytest.raises(OverflowError):
        sealer.seal(b"")


@given(st.lists(st.binary(max_size=40), max_size=6), st.integers(1, 30))
def test_frames_come_out_whole_however_the_stream_is_cut(payloads, size):
    stream, deframer = b"".join(map(frame, payloads)), Deframer(40)
    assert [out for at in range(0, len(stream), size) for out in deframer.feed(stream[at : at + size])] == payloads


def test_an_oversized_frame_is_refused_on_its_length():
    with pytest.raises(ProtocolError, match="limit of 40"):
        list(Deframer(40).feed((41).to_bytes(4)))


def test_events_survive_the_wire():
    events = [SpellCast(3, 7, -11.5, 267.25, 0.0, 1.0), TileChanged(255, 0, 3), WizardDied(15, 255, 2, 5, 4.5, 6.0)]
    assert unpack_events(b"".join(map(pack_event, events))) == events


@pytest.mark.parametrize("began_tick", [0, 65_500, 2**31])
def test_your_own_state_survives_the_wire_finely_enough_to_predict_from(began_tick):
    duel = Duel()
    duel.world.tick = began_tick
    enemy, wizard = duel.wizard(2), duel.wizard(20.123, 7.456)
    duel.cast(wizard, "mirror")
    duel.push(wizard, enemy, 9.87, -6.54)
    duel.run(0.1)
    row = snapshot.unpack_wizards(snapshot.pack_wizards([wizard]))[wizard.id]
    known, tick = KnownTimers(), duel.world.tick
    for event in unpack_events(b"".join(map(pack_event, SentTimers().changes(wizard, tick)))):
        known.set(event, tick)
    own = snapshot.unpack_own(snapshot.pack_own(wizard), row, known, tick)
    assert own[:2] == pytest.approx((wizard.x, wizard.y), abs=1 / 2048)
    assert own[:4] == pytest.approx((wizard.x, wizard.y, wizard.vx, wizard.vy), abs=1 / 256)
    assert own.cooldown_ticks == [0, 0, 0, wizard.ready_ticks[3] - duel.world.tick, 0, 0]
    assert own.status_ticks == {Status.MIRRORED: wizard.statuses[Status.MIRRORED] - duel.world.tick}
    ((push), (sent,)) = wizard.pushes[0], own.pushes
    assert (sent.owner, sent.vx, sent.decay_per_s) == pytest.approx((NOBODY, push.vx, 2.2), abs=1 / 256)


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" Example.Org ", ("example.org", 28777)),
        ("127.0.0.1:5", ("127.0.0.1", 5)),
        ("::1", ("::1", 28777)),
        ("[0:0::1]:9", ("::1", 9)),
        ("http://host:9/", ("host", 9)),
        ("HTTPS://[::1]/", ("::1", 28777)),
        ("host:9/", ("host", 9)),
        ("`10.0.0.1:9`", ("10.0.0.1", 9)),
        ("<http://example.org:9>,", ("example.org", 9)),
    ],
)
def test_addresses_read_as_people_type_them(typed, address):
    assert parse_address(typed) == Address(*address)
    assert parse_address(str(Address(*address))) == Address(*address)


@pytest.mark.parametrize("typed", ["", "host:", "host:0", "host:70000", "a b", "a..b", "[nope]", "x" * 64, "x/y"])
def test_a_wrong_address_is_refused_in_words(typed):
    with pytest.raises(UserError, match="is not a"):
        parse_address(typed)
