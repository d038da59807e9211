import asyncio
import dataclasses
import os
import stat

import pytest

from maps import catalog
from server.admin.channel import admin_listener, send_order
from server.admin.orders import Controls, Order, carry_out
from server.admission.admission import Admission
from server.admission.bans import Ban, Bans, player_id
from server.admission.leavers import REMEMBERED_S
from server.hosted_maps.hosted_map import host_named
from shared.base.errors import UserError
from shared.wire.messages import Leave
from tests.duels import arena
from tests.hosting import arrive, cause, cut_off, small_network

KEY, HOME = b"k" * 16, "192.0.2.1"


def order(network, verb, subject="", **more):
    answer = carry_out(network.hub, Order(verb=verb, subject=subject, **more))
    network.run(0.2)
    return answer


def test_someone_who_is_kicked_is_told_why_and_loses_their_seat_but_may_return():
    network = small_network()
    eve = network.join(name="Eve", key=KEY)
    order(network, "kick", "eve", reason="Be nice.")
    assert (eve.link.ended, network.hub.guests) == ("An admin removed you from the server. Be nice.", {})
    assert cause(network.join(key=KEY)) is None


def test_a_ban_goes_by_the_key_and_spares_the_neighbours():
    network = small_network()
    eve, neighbour = arrive(network, HOME, name="Eve", key=KEY), arrive(network, HOME)
    cut_off(eve)
    order(network, "ban", "Eve")
    assert cause(arrive(network, "192.0.2.9", name="Not Eve", key=KEY, token=eve.link.welcome.token)) == "banned"
    assert (cause(neighbour), cause(arrive(network, HOME, name="Eve"))) == (None, None)
    order(network, "unban", "Eve")
    assert cause(network.join(key=KEY)) is None


def test_a_ban_goes_by_address_on_request():
    network = small_network()
    arrive(network, HOME, name="Eve")
    neighbour, stranger = arrive(network, HOME), arrive(network, "192.0.2.2")
    order(network, "ban", "Eve", by_address=True)
    assert (cause(neighbour), cause(arrive(network, HOME)), cause(stranger)) == ("banned", "banned", None)
    order(network, "unban", HOME)
    assert cause(arrive(network, HOME)) is None


def test_an_id_can_be_banned_after_its_player_has_left_and_a_name_cannot_pose_as_it():
    network = small_network()
    poser = network.join(name=player_id(KEY))
    order(network, "ban", player_id(KEY))
    assert (cause(network.join(key=KEY)), cause(poser)) == ("banned", None)


def test_someone_who_has_just_left_can_be_banned_by_name_and_address_and_the_ban_keeps_their_name():
    network = small_network()
    arrive(network, HOME, name="Eve", key=KEY).link.send(Leave())
    network.run(0.1)
    assert order(network, "list")["left"] == [{"name": "Eve", "player": player_id(KEY), "address": HOME}]
    order(network, "ban", "eve", by_address=True)
    assert (cause(network.join(key=KEY)), cause(arrive(network, HOME))) == ("banned", "banned")
    network.freeze(REMEMBERED_S)
    network.run(0.1)
    with pytest.raises(UserError, match="nor anyone who has just left"):
        order(network, "ban", "Eve")
    order(network, "ban", player_id(KEY), reason="Still.")
    assert network.hub.admission.bans.all == (Ban(player=player_id(KEY), address=HOME, name="Eve", reason="Still."),)


def test_a_namesake_is_not_banned_for_someone_who_has_left():
    network = small_network()
    network.join(name="Eve", key=KEY).link.send(Leave())
    network.run(0.1)
    network.join(name="Eve")
    with pytest.raises(UserError, match="2 players are called 'Eve'"):
        order(network, "ban", "Eve")


FIRST_RELEASE = """\
format = 1
bans = [
    { player = "00000000000000aa", address = "192.0.2.7", name = "Mal #1", reason = "Spam." },
]
"""


def test_a_ban_list_of_the_first_release_opens_and_a_hand_edit_outlasts_the_next_ban_and_unban(tmp_path):
    path = tmp_path / "bans.toml"
    path.write_text(FIRST_RELEASE)
    network = small_network(Admission(bans=Bans(path)))
    mal = Ban(player="00000000000000aa", address="192.0.2.7", name="Mal #1", reason="Spam.")
    assert network.hub.admission.bans.all == (mal,)
    path.write_text(FIRST_RELEASE.replace("]", '{ player = "00000000000000aa", address = "192.0.2.8" }, # At work.\n]'))
    order(network, "ban", player_id(KEY))
    assert cause(arrive(network, "192.0.2.8")) == "banned"
    order(network, "unban", player_id(KEY))
    assert Bans(path).all == (mal, Ban(player=mal.player, address="192.0.2.8"))
    assert path.read_text().startswith("# At work.\nformat")

    path.write_text("half typ")
    with pytest.raises(UserError, match="not valid TOML"):
        order(network, "ban", player_id(KEY))
    assert path.read_text() == "half typ"


def test_a_name_that_two_players_have_is_not_guessed_at():
    network = small_network()
    network.join(name="Eve", room="a", key=KEY)
    network.join(name="Eve", room="b")
    with pytest.raises(UserError, match=f"give an id.*{player_id(KEY)}"):
        order(network, "ban", "Eve")


def test_say_and_map_reach_one_room_or_all():
    network = small_network(arenas=[arena(20, 20, name="A"), arena(20, 20, name="B", modes=("deathmatch",))])
    here, there = network.join(room="here"), network.join(room="there")
    order(network, "say", "Hello")
    order(network, "map", "b", room="Here")
    assert there.heard() == ["Admin: Hello"] == here.heard()[:1]
    assert (here.game.terrain.arena.name, here.game.room.settings.mode) == ("B", "deathmatch")
    assert there.game.terrain.arena.name == "A"
    order(network, "map", "B")
    assert there.game.terrain.arena.name == network.join(room="new").game.terrain.arena.name == "B"
    network.room.match.round.phase = "fight"
    order(network, "map", "B")
    assert here.game.room.phase == "warmup"
    with pytest.raises(UserError, match="not in the rotation: A, B"):
        order(network, "map", "../x.toml")


def test_a_room_that_cannot_play_the_map_keeps_its_match_and_the_admin_is_told():
    network = small_network(arenas=[arena(20, 20, name="A"), arena(20, 20, name="B", modes=("gauntlet",))])
    crowd = [network.join() for _ in range(5)]
    network.join(room="alone")
    network.room.match.round.phase = "aftermath"
    done = order(network, "map", "B")["done"]
    assert (network.room.match.phase, network.room.match.settings.map) == ("aftermath", "A")
    assert not any("An admin" in line for line in crowd[0].heard())
    assert done == "changed 1 room to B, and new rooms start there; these cannot play it now: room 1"


def test_a_map_for_a_mode_that_a_reload_has_only_just_allowed_closes_no_room():
    arenas = [arena(20, 20, name="A"), arena(20, 20, name="B", modes=("deathmatch",))]
    network = small_network(arenas=arenas, modes=("rounds",))
    player, hub = network.join(), network.hub
    network.room.match.round.phase = "aftermath"
    hub.take_up(dataclasses.replace(hub.policy, modes=("rounds", "deathmatch")), hub.settings)
    assert order(network, "map", "B")["done"].endswith("these cannot play it now: room 1")
    assert cause(player) is None


@pytest.mark.parametrize("name", [*catalog.bundled_names(), "random-island"])
def test_an_admin_may_call_a_map_what_the_settings_call_it(name):
    shown = host_named(name).name
    network = small_network(arenas=[arena(name="First"), arena(name=shown)])
    order(network, "map", name)
    assert network.hub.settings.map == shown


async def test_the_server_obeys_only_the_secret_in_its_private_file(tmp_path):
    network, path = small_network(), tmp_path / "admin.toml"
    network.join(name="Ann")
    async with admin_listener(Controls(network.hub, None, None, None).carry_out, tmp_path):
        assert os.name == "nt" or stat.S_IMODE(path.stat().st_mode) == 0o600
        answer = await asyncio.to_thread(send_order, tmp_path, Order(verb="list"))
        assert [player["name"] for player in answer["players"]] == ["Ann"]
        path.write_text(path.read_text().partition("secret")[0] + f'secret = "{"0" * 64}"')
        with pytest.raises(UserError, match="secret is wrong"):
            await asyncio.to_thread(send_order, tmp_path, Order(verb="kick", subject="Ann"))
    assert network.hub.players == 1
