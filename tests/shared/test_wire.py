import pytest
from hypothesis import given
from hypothesis import strategies as st

from shared.base.errors import UserError
from shared.net.address import Address, parse_address
from shared.sim.events import SpellCast, TileChanged, WizardDied
from shared.sim.inputs import Input
from shared.sim.units import NOBODY
from shared.sim.wizard import Status
from shared.wire import rows
from shared.wire.framing import Deframer, ProtocolError, frame, unpack
from shared.wire.inputs import MAX_INPUTS_A_PACKET, MAX_SEATS, InputHead, pack_inputs
from shared.wire.layout import DoesNotFitError
from shared.wire.messages import Buy
from shared.wire.packets import MAX_PARTS, Joiner, split
from shared.wire.sealing import Opener, Sealer
from tests.duels import arena
from tests.seeded_network import Network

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
    sealer, opener = Sealer(KEY, b"name"), Opener(KEY, 4)
    honest = sealer.seal(b"hello")
    for index in range(4, len(honest)):
        assert opener.open(honest[:index]) is None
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
    assert list(rows.tagged_rows(b"".join(map(rows.pack_event, events)), 0)) == events


def test_there_is_room_for_64_wizards_16_statuses_and_128_spells_of_three_levels():
    packed = rows.VITALS.pack(63, 100, 0xFFFF) + rows.ENTITY_CAME.pack(255, 383, 63, 3, 0, 1)
    packed += rows.pack_event(SpellCast(63, 383, 0, 0, 0, 0))
    vitals, entity, cast = rows.tagged_rows(packed, 0)
    assert (vitals.wizard, vitals.statuses, entity.owner, entity.spell, cast.spell) == (63, 0xFFFF, 63, 383, 383)


def test_the_inputs_of_four_seats_fit_a_datagram():
    packet = pack_inputs(InputHead(0, 0, 0, 0, MAX_SEATS), [(Input(),) * MAX_SEATS] * MAX_INPUTS_A_PACKET)
    assert Opener(KEY, 4).open(Sealer(KEY, b"name").seal(packet)) == packet


@pytest.mark.parametrize(
    ("layout", "fields"),
    [
        (rows.VITALS, (2, 100, 1 << 16)),
        (rows.VITALS, (256, 100, 0)),
        (rows.VITALS, (2, 101, 0)),
        (rows.PLACE, (384, 0, 0)),
        (rows.PLACE, (0, -128.1, 0)),
        (rows.ENTITY_MOVED, (0, 0, 0, 128, 0)),
        (rows.ENTITY_CAME, (0, 1 << 16, 0, 0, 0, 1)),
    ],
)
def test_a_value_that_does_not_fit_its_row_fails_loudly(layout, fields):
    with pytest.raises(DoesNotFitError, match=layout.kind.__name__):
        layout.pack(*fields)


@given(st.integers(1131, MAX_PARTS * 1121), st.randoms(use_true_random=False))
def test_the_parts_of_a_snapshot_fit_datagrams_and_join_in_any_order(length, rng):
    payload, joiner = bytes(number % 251 for number in range(length)), Joiner()
    parts = split(payload, 0xFFFF)
    assert max(len(Sealer(KEY).seal(part)) for part in parts) <= 1150
    rng.shuffle(parts)
    assert [joiner.add(unpack(part)) for part in parts] == [None] * (len(parts) - 1) + [payload]


@pytest.mark.parametrize("world_tick", [0, 65_500, 2**31])
def test_your_own_state_survives_the_wire_finely_enough_to_predict_from(world_tick):
    network = Network([arena()])
    player = network.join()
    player.link.send(Buy(spell="mirror"))
    world, wizard = network.room.match.world, player.wizard
    world.tick += world_tick
    wizard.place(20.123, 7.456)
    wizard.statuses.clear()
    network.run(0.1)
    player.intent = Input.of(buttons=0b1000)
    wizard.add_push(7, 9.87, -6.54, 2.2)
    network.run(0.5)
    network.run_until(lambda: player.snapshots[-1].world_tick == world.tick)
    own = player.snapshots[-1].own[player.game.me]
    assert own[:2] == pytest.approx((wizard.x, wizard.y), abs=1 / 2048)
    assert own[:4] == pytest.approx((wizard.x, wizard.y, wizard.vx, wizard.vy), abs=1 / 256)
    assert own.cooldown_ticks == [0, 0, 0, wizard.ready_ticks[3] - world.tick, 0, 0]
    assert own.status_ticks == {Status.MIRRORED: wizard.statuses[Status.MIRRORED] - world.tick}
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
