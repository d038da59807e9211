"""A format 1 file stands for those that players already have. Whatever the game becomes, it must read as it does now.

It is two rounds on two maps, as a player's game recorded them. Never make it again, nor change these values.
"""

import hashlib
from collections import Counter

import pytest

from shared.replay.reader import Replay
from shared.replay.summary import summarise
from shared.sim.entity import Form
from tests.replays import FIXTURE, taken_apart


@pytest.fixture(scope="module")
def replay():
    with Replay(FIXTURE) as replay:
        yield replay


def test_its_summary(replay):
    summary = summarise(replay)
    assert (summary.began.isoformat(), summary.seconds) == ("2026-12-31T08:15:15+00:00", pytest.approx(35.85))
    assert (summary.map, summary.mode, summary.result, summary.is_whole) == ("Second", "Rounds", "Wren won", True)
    assert [(seat.name, seat.hat, seat.score) for seat in summary.room.seats] == [
        ("Zoë", "jester", 1), ("Rook", "horns", 0), ("Wren", "nest", 7), ("Ember", "candle", 2),
    ]  # fmt: skip
    assert Counter(mark.kind for mark in replay.marks) == {"round": 2, "death": 6, "score": 1}
    last = summary.deaths[-1]
    assert (last.tick, last.round, last.text, last.killer, last.cause) == (1971, 2, "Zoë", "Wren", "spell")


def test_one_moment(replay):
    moment = next(replay.moments_from(400))
    room, choices, own = moment.standing
    wizard, bolt, arena = moment.wizards[0], moment.entities[0], moment.map.arena
    assert (wizard.x, wizard.y, wizard.facing, wizard.health) == pytest.approx((13.461, 8.328, 4.246, 94.9), abs=0.001)
    assert (replay.book.spells[bolt.spell].key, bolt.form, bolt.vx) == ("firebolt", Form.FLYING, -11.31640625)
    assert (own, room.phase, room.seats[0].stats.size, choices.twists[0].title) == ((0,), "fight", 1.7, "Giants")
    assert (arena.name, len(arena.teleporters), len(arena.conveyors), arena.script) == ("First", 1, 1, "")


def test_all_its_moments(replay):
    digest, events = hashlib.sha256(), Counter()
    for moment in replay.moments_from(0):
        places = [(row.id, row.x, row.y) for row in (*moment.wizards, *moment.entities, *moment.things)]
        scores = [(seat.score, seat.kills, seat.damage) for seat in moment.standing.room.seats]
        digest.update(repr((moment.tick, moment.world_tick, moment.progress, moment.tiles, places, scores)).encode())
        events.update(type(event).__name__ for event in moment.events)
    assert events == {
        "SpellCast": 61, "SpellLanded": 90, "SpellTurned": 1, "WizardHit": 48, "WizardDied": 6, "Bumped": 4,
        "Teleported": 2, "ThingHit": 1, "CharmActed": 1, "Emoted": 2,
    }  # fmt: skip
    assert digest.hexdigest()[:16] == "8e34b6ff0f3113de"


def test_the_sizes_and_times_that_its_spells_are_drawn_by_are_its_own(replay):
    """Reading is lenient, so a number that the game renamed would quietly give way to the game's own."""
    stored = taken_apart(FIXTURE.read_bytes())[0][2]
    for name in ("spells", "things", "charms"):
        for table, read in zip(stored[name], getattr(replay.book, name), strict=True):
            drawn_by = {"key", "radius_tiles", "range_tiles", "width_tiles", "lasts_s", "warning_s"} & set(table)
            assert {field: getattr(read, field) for field in drawn_by} == {field: table[field] for field in drawn_by}
