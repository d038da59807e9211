"""King of the hill, the bundled arena that is a script."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest

from maps import catalog
from maps.tiles import Tile
from server.bots.bot import Bot
from server.bots.skill import SKILLS
from shared.sim.inputs import Input
from shared.sim.units import ticks
from tests.matches import kill, new_match, run, run_to, scores

HILL = catalog.playable("hill")


def ice(match):
    return {divmod(index, HILL.width)[::-1] for index, tile in enumerate(match.world.terrain.tiles) if tile == Tile.ICE}


def king(match):
    display = match.referee.display()
    return [marker.id for marker in display.markers], display.line


def test_the_arena_is_the_same_from_every_spawn():
    assert np.array_equal(HILL.grid, np.rot90(HILL.grid))
    assert np.array_equal(HILL.grid, HILL.grid.T)
    assert len(HILL.spawns) == 8
    assert len({tuple(sorted((abs(x - HILL.heart.x), abs(y - HILL.heart.y)))) for x, y in HILL.spawn_cells}) == 1


def test_the_first_on_the_hill_scores_and_stands_on_ice_until_they_fall():
    match = new_match(people=3, arenas=[HILL], mode="deathmatch")
    run_to(match, "fight")
    match.world.wizards[1].place(13.5, 13.5)
    run(match, 0.5)
    match.world.wizards[0].place(16.5, 16.5)
    run(match, 2.6)
    assert (scores(match), king(match)) == ([0, 3, 0], ([1], "King of the hill: Wizard 1"))
    assert ice(match) == {(13, 13), (12, 13), (14, 13), (13, 12), (13, 14)}
    kill(match, 1)
    assert king(match) == ([0], "King of the hill: Wizard 0")
    run(match, 2.1)
    assert scores(match) == [2, 3, 0]
    assert ice(match) == {(16, 16), (15, 16), (17, 16), (16, 15), (16, 17)}
    match.world.wizards[0].place(15, 5)
    run(match, 2)
    assert (scores(match), ice(match), king(match)) == ([2, 3, 0], set(), ([], "The hill is free"))
    match.round.ticks_left = 1
    match.step({})
    assert match.outbox.announcements[-1] == "Most points from the hill: Wizard 1, with 3."


@pytest.mark.parametrize("mode", HILL.modes)
def test_bots_play_it_to_the_end_and_take_the_hill(mode):
    match = new_match(people=0, bots=4, arenas=[HILL], mode=mode, rounds=2)
    bots = [Bot(seat, SKILLS["normal"], match.rng) for seat in match.seating.players]
    while match.phase != "podium":
        if mode == "deathmatch" and match.round.counts:  # The last test here plays one for its whole time.
            match.round.ticks_left = min(match.round.ticks_left, ticks(60))
        match.step({bot.seat.id: bot.next_input(match) for bot in bots})
    assert match.outbox.announcements[-1].startswith("Most points from the hill")


def test_walking_to_the_hill_and_never_casting_does_not_beat_easy_bots():
    match = new_match(people=1, bots=5, arenas=[HILL], mode="deathmatch")
    bots = [Bot(seat, SKILLS["easy"], match.rng) for seat in match.seating.players[1:]]
    run_to(match, "fight")
    for _ in range(90 * 60):
        me = match.world.wizards.get(0)
        walk = Input.of((15 - me.x, 15 - me.y)) if me else Input()
        match.step({0: walk} | {bot.seat.id: bot.next_input(match) for bot in bots})
    assert scores(match)[0] < max(scores(match))


def test_one_seed_gives_one_match_in_any_process():
    def report(hash_seed):
        command = [sys.executable, "-c", "from server.cli import app; app()", "simulate", "--map", "hill"]
        command += ["--mode", "deathmatch", "--bots", "3", "--seed", "5", "--matches", "1", "--json"]
        done = subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": hash_seed}, capture_output=True, check=True)
        return json.loads(done.stdout)

    first, second = map(report, "12")
    assert (first["digest"], first["script_errors"]) == (second["digest"], [])
