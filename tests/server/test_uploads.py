"""A room's leader brings a map."""

import asyncio
import dataclasses
import time
import zlib
from random import Random

import pytest

from maps import file
from server.uploads import checking, intake, load, trial
from shared.wire import upload
from shared.wire.messages import UPLOAD_PART_BYTES, Configure, Leave, MapPart, SetReady
from tests.duels import arena
from tests.matches import new_match
from tests.seeded_network import Network, Weather
from tests.uploading import bring, check_in_this_process, check_waiting

FORD = arena(14, 12, name="Ford")


@pytest.fixture(autouse=True)
def short_trial(monkeypatch):
    monkeypatch.setattr(trial, "_SETTLING_TICKS", 1)
    monkeypatch.setattr(trial, "_TIMED_TICKS", 20)
    monkeypatch.setattr(trial, "MOST_S_A_TICK", 1)
    monkeypatch.setattr(trial, "MOST_S_TO_BEGIN", 1)
    monkeypatch.setattr(load, "MOST_S_A_TICK", 1)


def unchecked(**policy):
    return Network([arena(12, 12, name="Home")], **{"uploads": True} | policy)


def server(**policy):
    check_in_this_process(network := unchecked(**policy))
    return network


def send_raw(player, packed, size=None):
    for offset in range(0, len(packed), UPLOAD_PART_BYTES):
        content = packed[offset : offset + UPLOAD_PART_BYTES]
        player.link.send(MapPart(upload=1, size=size or len(packed), offset=offset, content=content))
    player.network.run(0.3)


def test_a_second_player_plays_the_map_and_its_script_and_no_other_room_has_it():
    network = server()
    ann, bob = network.join(Weather(0.1, loss=0.05), name="Ann", room="ours"), network.join(room="ours")
    other = network.join(room="theirs")
    noise = Random(1).randbytes(20_000).hex()
    scripted = FORD.changed(script=f'-- {noise}\nfunction init() game.announce("From the script") end')
    assert len(upload.parts_of(scripted, 1)) > 10
    assert bring(ann, scripted).map == "Ford"
    for player in ann, bob:
        player.link.send(SetReady())
    network.run_until(lambda: bob.game.room.phase == "shop" and bob.game.terrain)
    assert bob.game.terrain.arena == scripted
    assert {"Ann brought the map Ford.", "From the script"} <= set(bob.heard())
    assert (list(bob.game.choices.maps), list(other.game.choices.maps)) == (["Home", "Ford"], ["Home"])

    for player in ann, bob:
        player.link.send(Leave())
    network.run(1)
    assert list(network.join(room="ours").game.choices.maps) == ["Home"]


BAD = {
    "damaged on the way": b"no zlib",
    "cut short": zlib.compress(file.dump(FORD))[:-5],
    "larger than the 256 KB": zlib.compress(bytes(20_000_000)),
    "larger than the 64 KB": Random(1).randbytes(70_000),
    "not valid TOML": zlib.compress(b"format ="),
    "far too many parts": zlib.compress(b"a." * 50_000 + b"a = 1"),
    "129×12 tiles": zlib.compress(file.dump(arena(129, 12))),
    "too few spawns": zlib.compress(file.dump(FORD.changed(spawns=()))),
    "script line 2": zlib.compress(file.dump(FORD.changed(script="\nfunction ("))),
    "switched off": zlib.compress(file.dump(FORD.changed(script="function think() while true do end end"))),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_or_huge_map_costs_only_its_sender_anything(cause):
    network = server()
    ann, bob = network.join(), network.join()
    heard, island = bob.heard(), network.room.match.island
    send_raw(ann, BAD[cause])
    assert cause in ann.game.upload_ended.error
    assert (ann.link.ended, bob.link.ended, bob.game.upload_ended, bob.heard()) == (None, None, None, heard)
    assert (network.room.match.island, list(bob.game.choices.maps)) == (island, ["Home"])


def test_a_map_that_is_too_much_work_is_refused(monkeypatch):
    monkeypatch.setattr(trial, "MOST_S_A_TICK", -1)
    assert "too much work" in bring(server().join(), FORD).error


def test_a_map_that_is_too_slow_to_begin_is_refused(monkeypatch):
    monkeypatch.setattr(trial, "MOST_S_TO_BEGIN", -1)
    assert "too long to begin" in bring(server().join(), FORD).error


def test_a_map_that_turns_heavy_in_play_is_taken_from_its_room_alone(monkeypatch):
    network = server()
    ann, bob, other = (network.join(room=room) for room in ("ours", "ours", "theirs"))
    assert bring(ann, FORD.changed(script="-- A game", game="Tag")).map == "Ford"
    for player in ann, bob:
        player.link.send(SetReady())
    network.run_until(lambda: ann.game.room.phase != "warmup")
    monkeypatch.setattr(load, "MOST_S_A_TICK", -0.05)
    network.run(0.5)
    room = ann.game.room
    assert (room.phase, room.settings.map, room.settings.mode) == ("warmup", "Home", "rounds")
    assert (list(ann.game.choices.maps), ann.heard().count(load.TOO_HEAVY)) == (["Home"], 1)
    assert load.TOO_HEAVY not in other.heard()


@pytest.mark.parametrize(
    ("cpu_s", "wall_s", "is_brought", "stopped"),
    [(0.01, 0.01, True, True), (0.01, 0.01, False, False), (0.0156, 0.001, True, False), (0.001, 0.1, True, False)],
    ids=["a burst", "the host's map", "a step of Windows' clock", "a busy machine"],
)
def test_a_brought_script_cannot_spend_its_savings_in_one_tick(monkeypatch, cpu_s, wall_s, is_brought, stopped):
    hosted = trial.host_upload(zlib.compress(file.dump(FORD.changed(script="function think() end"))))
    match = new_match(maps={"Ford": hosted if is_brought else dataclasses.replace(hosted, is_brought=False)})
    match.step({})
    cpu, wall = iter([0.0]), iter([0.0])
    monkeypatch.setattr(time, "thread_time", lambda: next(cpu, cpu_s))
    monkeypatch.setattr(time, "perf_counter", lambda: next(wall, wall_s))
    match.step({})
    assert ["over 8 ms in one tick" in error for error in match.script_errors] == [True] * stopped


@pytest.mark.parametrize("policy", [{"uploads": False}, {"leader_may": ("bots",)}, {"draining": True}])
def test_the_host_decides(policy):
    network = server()
    ann = network.join()
    assert ann.game.choices.uploads
    network.hub.take_up(dataclasses.replace(network.hub.policy, **policy), network.hub.settings)
    network.run(0.2)
    assert (ann.game.choices.uploads, bring(ann, FORD).error) == (False, "this server takes no maps from players")


def test_only_the_leader_brings_a_map_and_only_before_the_match_even_if_it_began_meanwhile():
    network = unchecked()
    ann, bob = network.join(), network.join()
    assert "only the room's leader" in bring(bob, FORD).error
    send_raw(ann, zlib.compress(file.dump(FORD)))
    for player in ann, bob:
        player.link.send(SetReady())
    network.run_until(lambda: ann.game.room.phase == "shop")
    check_waiting(network.hub)
    network.run(0.2)
    assert ("only before a match" in ann.game.upload_ended.error, ann.game.room.settings.map) == (True, "Home")


def test_a_room_that_closes_meanwhile_leaves_nothing_behind():
    network = unchecked()
    ann = network.join()
    send_raw(ann, zlib.compress(file.dump(FORD)))
    assert "still being checked" in bring(ann, FORD).error
    ann.link.send(Leave())
    network.run(0.2)
    check_waiting(network.hub)
    assert (network.hub.rooms, network.hub.uploads.waiting) == ({}, [])


def test_parts_that_do_not_fit_are_refused():
    ann = server().join()
    send_raw(ann, bytes(3000), size=2000)
    assert "did not fit" in ann.game.upload_ended.error


def test_uploads_are_limited_in_rate_across_rooms_and_a_room_keeps_the_latest_four():
    network = server()
    ann = network.join(room="ours")
    assert [bring(ann, FORD.changed(name=name)).map for name in "ABC"] == ["A", "B", "C"]
    assert "try again in" in bring(ann, FORD).error
    assert "try again in" in bring(network.join(room="another"), FORD).error
    for name in "DE":
        network.freeze(intake.EVERY_S)
        network.run(0.1)
        bring(ann, FORD.changed(name=name))
    assert list(ann.game.choices.maps) == ["Home", "B", "C", "D", "E"]


def test_a_new_version_replaces_the_old_but_never_the_hosts_map_of_that_name():
    network = server()
    ann = network.join()
    bring(ann, FORD)
    second = bring(ann, FORD.changed(author="Ann")).map
    assert (list(ann.game.choices.maps), ann.game.terrain.arena.author) == (["Home", second], "Ann")
    assert bring(ann, FORD.changed(name="Home")).map == "Home 2"
    ann.link.send(Configure(settings=ann.game.room.settings.model_copy(update={"map": "Home"})))
    network.run(0.5)
    assert ann.game.terrain.arena.width == 12


def test_a_map_brings_its_mode_if_the_leader_may_change_that():
    duel = FORD.changed(modes=["deathmatch"])
    ann = server().join()
    bring(ann, duel)
    assert ann.game.room.settings.mode == "deathmatch"
    assert "made for deathmatch" in bring(server(leader_may=("map",)).join(), duel).error


def test_it_outlasts_a_reload_unless_that_switches_uploads_off():
    network = server()
    ann, hub = network.join(), network.hub
    bring(ann, FORD)
    for uploads, offered in (True, ["Home", "Ford"]), (False, ["Home"]):
        hub.take_up(dataclasses.replace(hub.policy, uploads=uploads), hub.settings)
        network.run(0.3)
        assert (list(ann.game.choices.maps), ann.game.room.settings.map) == (offered, offered[-1])


async def test_the_real_worker_is_killed_when_it_takes_too_long_and_the_next_map_is_checked(monkeypatch):
    network = unchecked()
    ann = network.join()
    job = asyncio.create_task(checking.check_uploads(network.hub))
    answers = []
    for seconds in 0.01, 120:
        monkeypatch.setattr(checking, "MOST_SECONDS", seconds)
        send_raw(ann, zlib.compress(file.dump(FORD)))
        while network.hub.uploads.waiting:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        network.run(0.2)
        answers.append(ann.game.upload_ended.error or ann.game.upload_ended.map)
    job.cancel()
    assert answers == ["it took too long to check", "Ford"]
