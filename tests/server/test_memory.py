"""A server that runs for months holds no more than one that has run for an hour."""

import dataclasses
import gc
import os
import platform
import sys
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from server.hosted_maps.hosted_map import load_maps
from server.hub.hub import Hub
from server.match.policy import Policy
from server.operation import memory
from server.tools.swarm import SwarmPlayer
from shared.replay.folder import ReplayFolder
from shared.sim.units import TICK_S, ticks
from shared.wire.client_link import ClientLink
from shared.wire.messages import REJOIN_S, Hello, Leave, RoomSettings
from shared.wire.sealing import KEY_BYTES

GAMES = ("Brink", "rounds"), ("Hill", "teams"), ("Crypt", "crown"), ("Pitch", "ball"), ("Brink", "gauntlet")
WATCHED = "server.", "shared.", "maps.", "pymunk."


class Guest:
    """A player whose UDP works only upwards, and the server's `Transport` to it."""

    def __init__(self, hub, now, room, key):
        self._hub, self._player = hub, SwarmPlayer(Random(0), frenzy=True)
        self._up, self._down, self._datagrams = [], [], []
        self.send_tcp = self._down.append
        self.server_link = hub.connect(self, now)
        self.link = ClientLink(Hello(room=room, key=key), self._up.append, self._datagrams.append, {}, now)

    def play(self, now):
        while self._down:
            self.link.receive_tcp(self._down.pop(0), now)
        self._player.play(self.link, now)
        self.link.poll(now)
        while self._up:
            self._hub.receive_tcp(self.server_link, self._up.pop(0), now)
        while self._datagrams:
            self._hub.receive_udp(self._datagrams.pop(0), id(self), now)

    @staticmethod
    def send_udp(*lost):
        pass

    def close(self):
        pass


class Server:
    def __init__(self, folder):
        policy = Policy(load_maps(dict.fromkeys(name for name, _ in GAMES)), quick_start=True)
        self.hub, self.now = Hub(policy, RoomSettings(map="Brink"), Random(0)), 0.0
        self.hub.replays = ReplayFolder(folder, 100_000, pytest.fail)

    def host(self, map_name, mode, seconds=4):
        """A reload, and then a recorded fight in a new room. One player leaves, and the other vanishes."""
        hub, name = self.hub, f"room {self.now:.0f}"
        hub.take_up(dataclasses.replace(hub.policy), RoomSettings(map=map_name, mode=mode, bots=3))
        leaving, vanishing = guests = [Guest(hub, self.now, name, bytes([number]) * KEY_BYTES) for number in range(2)]
        self._run(seconds, guests)
        assert hub.rooms[name].match.round.number
        leaving.link.send(Leave())
        self._run(0.1, guests)
        hub.drop(vanishing.server_link, "The connection was lost.")
        self._run(REJOIN_S + 1, [])
        assert hub.is_idle()

    def _run(self, seconds, guests):
        for _ in range(ticks(seconds)):
            self.now += TICK_S
            self.hub.tick(self.now)
            for guest in guests:
                guest.play(self.now)


def census():
    memory.release()
    kinds = Counter(map(type, gc.get_objects()))
    return Counter({kind: count for kind, count in kinds.items() if str(kind.__module__).startswith(WATCHED)})


def test_rooms_visits_recordings_and_reloads_leave_nothing_behind(tmp_path):
    server, objects, blocks = Server(tmp_path / "replays"), [], []
    for _ in range(3):
        for game in GAMES:
            server.host(*game)
        server.hub.replays.wait()
        objects.append(census())
        blocks.append(sys.getallocatedblocks())
    assert not objects[2] - objects[1]
    assert blocks[2] - blocks[1] < 100 * len(GAMES)  # This also counts plain numbers, strings and tuples.


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="other allocators do this by themselves")
def test_what_was_freed_in_the_middle_of_the_heap_goes_back_to_the_system():
    def resident_mb():
        return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6

    memory.release()
    pieces = [b"x" * 50_000 for _ in range(1000)]
    at_the_peak_mb = resident_mb()
    finished_round = [pieces[:]]
    finished_round.append(finished_round)
    pieces = pieces[::20]
    del finished_round
    memory.release()
    assert resident_mb() < at_the_peak_mb - 35
