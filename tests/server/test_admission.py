import pytest

from server.admission.admission import WRONG_GUESS_EVERY_S, WRONG_GUESSES_AT_ONCE, Admission
from server.admission.arrivals import Arrival, Arrivals
from server.admission.bans import MAX_BANS, Ban, Bans
from server.admission.limits import Limits
from server.admission.origin import LOOPBACK, origin_of
from server.hub.tick_meter import TickMeter
from shared.base.errors import UserError
from shared.base.rate_limit import RateLimit
from shared.sim.units import TICK_S
from shared.wire.messages import Leave
from tests.hosting import arrive, cause, cut_off, limited, small_network

HOME, ELSEWHERE = "192.0.2.1", "192.0.2.2"


def test_someone_who_names_no_room_gets_the_fullest_public_one():
    network = small_network(room_size=3)
    for room, password in (("secret", "x"), ("open", ""), ("room 2", "")):
        network.join(room=room, room_password=password)
    assert [network.join().game.room_name for _ in range(3)] == ["room 2", "room 2", "room 1"]
    assert [room.locked for room in network.hub.status(network.now).rooms] == [True, False, False, False]


def test_a_rooms_password_is_set_by_whoever_opens_it():
    network = small_network()
    network.join(room="Den", room_password="café")
    tries = [network.join(room="den", room_password=typed) for typed in ("", "cafe", "cafe\u0301")]
    assert [cause(player) for player in tries] == ["room_password", "room_password", None]


def test_a_room_name_that_grows_as_it_is_folded_still_opens():
    assert small_network().join(room="ß" * 24).game.room_name == "s" * 24


def test_wrong_guesses_slow_their_own_address_down_and_no_other():
    network = small_network(Admission(password="sesame"))
    for _ in range(WRONG_GUESSES_AT_ONCE):
        assert arrive(network, HOME, password="guess").link.ended == "That password is wrong."
    assert "Too many wrong passwords" in arrive(network, HOME, password="sesame").link.ended
    assert arrive(network, ELSEWHERE, password="sesame").link.welcome
    network.run(WRONG_GUESS_EVERY_S)
    assert arrive(network, HOME, password="sesame").link.welcome


def test_each_limit_refuses_with_its_reason():
    network = small_network(room_size=2)
    for _ in range(2):
        network.join(room="a")
    assert network.join(room="a").link.ended == "The room 'a' is full."
    network.hub.admission = limited(max_rooms=1)
    assert network.join(room="c").link.ended == "The server has its limit of 1 rooms open."
    network.hub.admission = limited(max_players=2)
    assert network.join().link.ended == "The server is full, with 2 players."
    assert network.hub.counts.refusals == {"room_full": 1, "no_more_rooms": 1, "server_full": 1}


def test_one_address_has_only_its_share_and_loopback_has_no_such_limit():
    network = small_network(limited(max_per_address=2))
    cut_off(arrive(network, HOME, room="a"))
    assert "1 rooms" in arrive(network, HOME, room="b").link.ended
    assert [cause(arrive(network, HOME, room="a")) for _ in range(2)] == [None, "address_full"]
    assert cause(arrive(network, HOME)) == "too_fast"
    assert not any(cause(arrive(network, LOOPBACK, room=str(number))) for number in range(6))


def test_the_defaults_admit_a_lan_party_behind_one_address():
    network = small_network()
    assert not any(cause(arrive(network, HOME)) for _ in range(32))


def test_bots_are_limited_across_rooms_and_come_when_others_go():
    network = small_network(limited(max_bots=4), settings={"bots": 4})
    first, second = network.join(room="a"), network.join(room="b")
    assert (len(first.game.seats), len(second.game.seats)) == (4, 2)
    assert "limit of bots" in second.heard()[0]
    first.link.send(Leave())
    network.run(1)
    assert len(second.game.seats) == 4


def test_no_room_opens_while_ticks_overrun_but_open_ones_take_people():
    network = small_network()
    network.join(room="a")
    network.hub.tick_meter = slow = TickMeter()
    for tick in range(-120, 0):
        slow.count(network.now + tick * 2 * TICK_S)
    assert (cause(network.join(room="b")), cause(network.join(room="a"))) == ("busy", None)
    network.run(5)
    assert cause(network.join(room="b")) is None


def test_one_long_stall_is_not_an_overrun():
    meter = TickMeter()
    meter.count(0)
    meter.count(5)
    assert not meter.overrunning


def test_a_hosted_game_has_one_room_that_its_owner_leads():
    network = small_network(Admission(only_room="room 1", owner_key=b"k" * 16))
    assert cause(network.join()) == "busy"
    owner, friend = network.join(key=b"k" * 16), network.join(room="other")
    assert (friend.game.room_name, friend.game.room.leader) == ("room 1", owner.game.me)


def test_a_crowd_at_the_door_gives_way_to_newcomers_starting_with_its_own_silent_members():
    arrivals, turned_away = Arrivals(lambda: Limits(max_joining=4, max_per_address=3)), []

    def add(name, origin, has_spoken=False):
        arrivals.add(Arrival(origin, lambda: turned_away.append(name), has_spoken))

    add("patient", ELSEWHERE)
    add("handshaking", HOME, has_spoken=True)
    for number in range(4):
        add(number, HOME)
    add("newcomer", "192.0.2.3")
    assert (turned_away, len(arrivals)) == ([0, 1, 2], 4)


def test_addresses_are_counted_as_households():
    hosts = ("::ffff:192.0.2.1", "2001:db8::1", "2001:db8::2%eth0", "::1", "::ffff:127.0.0.9")
    assert [origin_of(host) for host in hosts] == [HOME, "2001:db8::/64", "2001:db8::/64", LOOPBACK, LOOPBACK]


def test_the_table_of_allowances_forgets_its_oldest_key():
    allowances = RateLimit(1, 60)
    for key in range(5000):
        assert allowances.take(key, 0)
    assert (allowances.take(0, 0), allowances.take(4999, 0)) == (True, False)


@pytest.mark.parametrize(
    "text", ["", "format = 1", "format = 2\nbans = []", 'format = 1\nbans = [{player = "x"}]', "["]
)
def test_a_damaged_ban_list_is_never_read_as_an_empty_one(tmp_path, text):
    (tmp_path / "bans.toml").write_text(text)
    with pytest.raises(UserError, match=r"bans\.toml"):
        Bans(tmp_path / "bans.toml")


def test_the_longest_ban_list_reads_back_and_grows_no_further(tmp_path):
    path, longest = tmp_path / "bans.toml", f'name = "{"🧙" * 16}"\nreason = "{"🧙" * 120}"\naddress = "2001:db8::/64"'
    entries = "".join(f'[[bans]]\nplayer = "{number:016x}"\n{longest}\n' for number in range(MAX_BANS - 1))
    path.write_text(f"format = 1\n{entries}", encoding="utf-8")
    Bans(path).add(Ban(player="f" * 16))
    with pytest.raises(UserError, match="at its limit"):
        Bans(path).add(Ban(player="e" * 16))
