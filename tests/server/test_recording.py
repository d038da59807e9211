"""Matches that a server, or `simulate`, records."""

import pytest

from server.hosted_maps.hosted_map import host_maps
from server.match.policy import Policy
from server.tools.simulate import Simulation
from shared.replay.folder import ReplayFolder
from shared.replay.reader import Replay
from shared.wire.messages import Say
from tests.duels import arena, column
from tests.replays import taken_apart
from tests.seeded_network import Network


def recording_network(folder, **map_fields):
    walled = arena(30, 12, column(15, height=12), **map_fields)
    network = Network([walled], settings={"bots": 2}, quick_start=True)
    network.hub.replays = ReplayFolder(folder, 10**8, pytest.fail)
    return network


def test_a_room_is_recorded_with_no_fog_and_its_file_ends_when_it_closes(tmp_path):
    network = recording_network(tmp_path / "replays", fog=True)
    player = network.join(name="Ada", room="Hideout")
    player.link.send(Say(text="meet me at noon"))
    network.run(4)
    assert len(player.frames[-1].wizards) == 1
    network.hub.dismiss(next(iter(network.hub.guests.values())), "", "left")
    network.hub.replays.wait()
    (path,) = (tmp_path / "replays").iterdir()
    with Replay(path) as replay:
        last = next(replay.moments_from(replay.last_tick))
        assert (replay.is_whole, len(last.wizards), last.standing.room.fogged, last.standing.own) == (
            True,
            2,
            False,
            (),
        )
    inside = repr(taken_apart(path.read_bytes()))
    assert "Ada" in inside
    assert "noon" not in inside
    assert "Hideout" not in inside


def test_a_folder_that_cannot_be_written_stops_the_recording_and_not_the_match(tmp_path):
    (tmp_path / "replays").write_text("a file is in the way")
    network, troubles = recording_network(tmp_path / "replays"), []
    network.hub.replays.complain = troubles.append
    network.join()
    network.run(4)
    network.hub.replays.wait()
    assert (len(troubles), network.room.match.phase) == (1, "fight")


def test_simulate_records_a_file_a_match_with_every_death_and_plays_as_it_would_have(tmp_path):
    def played(replays):
        policy = Policy(host_maps([arena(12, 12, shrink_seconds=1)]), quick_start=True)
        simulation = Simulation(policy, "rounds", ["hard"] * 2, seed=1, replays=replays)
        for _ in range(2):
            simulation.play_match()
        return simulation.report()

    folder = ReplayFolder(tmp_path / "out", None, pytest.fail)
    report, deaths = played(folder), []
    folder.wait()
    for path in folder.path.iterdir():
        with Replay(path) as replay:
            deaths.append(sum(mark.kind == "death" for mark in replay.marks))
    assert report == played(None)
    assert (len(deaths), sum(deaths)) == (2, sum(report["deaths"].values()))
