"""Who an invite admits, who must knock, and what holds for those in the tunnel."""

import os
import stat
from unittest import mock

import pytest

from server.admin.orders import Order, carry_out
from server.admission import knocks
from server.admission.admission import Admission
from server.admission.bans import player_id
from server.admission.limits import Limits
from server.admission.origin import TUNNEL
from server.invites.keys import KeyStore
from shared.base.errors import UserError
from tests.hosting import arrive, cause, cut_off, small_network

SECRET, OLD, KEY = b"s" * 12, b"o" * 12, b"k" * 16
NEXT_DOOR, FAR = "192.168.1.9", "203.0.113.9"

FORMAT_1 = """\
format = 1
secret = "737373737373737373737373"
tunnel_private_key = "9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60"
password_hash = "d88521f1cb9bdfa3c94952cedd0f2bab79675a1d5420113305c021686e6c5e93"
public_relay = "https://euc1-1.relay.n0.iroh.link."
"""


def holding(secret):
    store = KeyStore()
    with mock.patch("secrets.token_hex", side_effect=[secret.hex(), "0" * 64]):
        store.renew()
    return store


def private_game(**more):
    network = small_network(Admission(keys=holding(SECRET), knocks=knocks.Knocks(NEXT_DOOR.__eq__), **more))
    return network, network.hub.admission.knocks


def test_the_invite_stands_in_for_the_password_and_the_tunnel_is_for_nobody_else():
    network = small_network(Admission(password="sesame", keys=holding(SECRET)))
    assert [cause(arrive(network, origin, invite=SECRET)) for origin in (FAR, TUNNEL)] == [None, None]
    assert [cause(arrive(network, origin, invite=OLD)) for origin in (FAR, TUNNEL)] == ["old_invite"] * 2
    assert cause(arrive(network, TUNNEL, password="sesame")) == "old_invite"
    assert cause(arrive(small_network(), TUNNEL)) == "old_invite"


def test_a_new_invite_drops_nobody_and_their_seat_is_still_theirs():
    network = small_network(Admission(keys=holding(OLD)))
    ann, bob = arrive(network, TUNNEL, invite=OLD), arrive(network, TUNNEL, invite=OLD)
    network.hub.admission.keys.renew()
    cut_off(ann)
    back = arrive(network, TUNNEL, invite=OLD, token=ann.link.welcome.token)
    assert (cause(bob), back.link.welcome.wizard) == (None, ann.link.welcome.wizard)
    assert cause(arrive(network, TUNNEL, invite=OLD, token=back.link.welcome.token)) == "old_invite"


def test_tunnelled_guests_are_limited_together_and_an_old_invite_cannot_use_up_their_joins():
    network = small_network(Admission(Limits(max_per_address=2), keys=holding(SECRET)))
    assert [cause(arrive(network, TUNNEL, invite=OLD)) for _ in range(5)] == ["old_invite"] * 4 + ["too_fast"]
    assert [cause(arrive(network, TUNNEL, invite=SECRET)) for _ in range(3)] == [None, None, "address_full"]


def test_a_ban_by_address_holds_in_the_tunnel_and_never_falls_on_all_of_it():
    network = small_network(Admission(keys=holding(SECRET)))
    eve, mal, ann = (arrive(network, TUNNEL, invite=SECRET, name=name) for name in ("Eve", "Mal", "Ann"))
    network.hub.locate(eve.server_link, FAR)
    located, relayed = (
        carry_out(network.hub, Order(verb="ban", subject=name, by_address=True)) for name in ("Eve", "Mal")
    )
    assert f"the address {FAR}" in located["done"]
    assert "address is unknown" in relayed["done"]
    assert "admin invite --new" in relayed["done"]
    again = arrive(network, TUNNEL, invite=SECRET)
    network.hub.locate(again.server_link, FAR)
    network.run(0.2)
    assert [cause(player) for player in (eve, mal, again, ann)] == ["banned", "banned", "banned", None]
    assert cause(arrive(network, FAR, invite=SECRET)) == "banned"


def test_a_stranger_knocks_and_only_the_one_who_was_let_in_gets_in():
    network, door = private_game()
    assert [cause(arrive(network, NEXT_DOOR)), cause(arrive(network, FAR, invite=SECRET))] == [None, None]
    assert cause(arrive(network, FAR, name="Bob", key=KEY)) == "knocking"
    arrive(network, FAR, name="Ann's mum", key=KEY)
    assert [(knock.name, knock.address) for knock in door.waiting(network.now)] == [("Bob", FAR)]
    door.answer(player_id(KEY), network.now, let_in=True)
    assert [cause(arrive(network, FAR, key=KEY)), cause(arrive(network, FAR, name="Bob"))] == [None, "knocking"]
    network.run(knocks.GIVEN_UP_S)
    assert door.waiting(network.now) == ()


def test_someone_turned_away_cannot_knock_again_under_another_name_and_knocks_are_few():
    network, door = private_game()
    assert [cause(arrive(network, FAR)) for _ in range(4)] == ["knocking"] * 3 + ["busy"]
    door.answer(door.waiting(network.now)[0].player, network.now, let_in=False)
    assert (cause(arrive(network, FAR)), door.waiting(network.now)) == ("turned_away", ())
    assert [cause(arrive(network, f"198.51.100.{n}")) for n in range(9)] == ["knocking"] * 8 + ["busy"]
    assert cause(arrive(network, FAR, invite=SECRET)) is None


def test_with_a_password_anyone_gives_it_or_chooses_to_knock():
    network, _ = private_game(password="sesame")
    hellos = {}, {"password": "wrong"}, {"password": "sesame"}, {"knock": True}
    for origin in (NEXT_DOOR, FAR):
        causes = [cause(arrive(network, origin, **hello)) for hello in hellos]
        assert causes == ["password_or_knock", "password", None, "knocking"]


def test_a_stranger_who_asks_learns_no_name_and_no_map():
    admission = private_game()[0].hub.admission
    asked = (b"", FAR), (b"", NEXT_DOOR), (SECRET, FAR), (SECRET, TUNNEL)
    assert [admission.shows_rooms(*one) for one in asked] == [False, True, True, True]


def test_the_keys_outlast_a_restart_but_not_a_change_of_password(tmp_path):
    path = tmp_path / "invite.toml"
    assert (KeyStore(path, "one").secret, path.exists()) == (b"", False)
    first = KeyStore(path, "one").keys()
    assert KeyStore(path, "one").keys() == first
    later = [KeyStore(path, password).keys() for password in ("two", "", "one")]
    assert len({keys.secret for keys in (first, *later)}) == 4
    assert {keys.tunnel_key for keys in later} == {first.tunnel_key}
    assert os.name == "nt" or stat.S_IMODE(path.stat().st_mode) == 0o600


def test_format_1_opens_and_a_damaged_file_stops_the_start(tmp_path):
    path = tmp_path / "invite.toml"
    path.write_text(FORMAT_1)
    store = KeyStore(path, "sesame")
    assert (store.secret, path.read_text()) == (SECRET, FORMAT_1)
    assert store.keys().tunnel_key.hex().startswith("d75a980182b10ab7")  # The first test vector of RFC 8032.
    path.write_text("")
    with pytest.raises(UserError, match="is damaged"):
        KeyStore(path)
