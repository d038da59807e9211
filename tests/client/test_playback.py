"""What a replay shows at a given time, with no window."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from client.replays.climax import ClimaxWatch, Shot
from client.replays.playback import Playback
from maps.tiles import Tile
from shared.replay.moment import ShortReel, edited
from shared.replay.observer import Observer
from shared.sim.events import ThingHit, TileChanged, WizardDied, WizardHit
from shared.sim.units import NOBODY, TICK_S
from shared.wire.messages import Highlight
from shared.wire.news import NewWorld
from shared.wire.snapshot import Snapshot, ThingRow
from tests.replays import opened, short_match, written


@pytest.fixture(scope="module")
def replay(tmp_path_factory):
    """A real match, in which tiles also change all the time, in the void too, and once all together."""
    folder = tmp_path_factory.mktemp("replays")
    with opened(folder, short_match()) as plain:
        moments, maps, changes = [], {}, []
        for number, moment in enumerate(plain.moments_from(0)):
            arena, round_map = moment.map.arena, maps.setdefault(moment.map.number, moment.map)
            if number % 7 == 0:
                changes = [*changes[-20:], TileChanged(number % arena.width, number % 5, 1 + number % 5)]
            tiles = bytes([Tile.ICE]) * len(moment.tiles) if 200 < number < 210 else moment.tiles
            moments.append(moment._replace(map=round_map, tiles=edited(tiles, arena.width, changes)))
    with opened(folder, written(moments, plain.book), "edited.sbreplay") as replay:
        yield replay


def seen(playback, frame):
    game, terrain = playback.game, playback.game.terrain
    on_screen = frame.wizards, frame.entities, frame.things, frame.ghosts, frame.world_s
    return on_screen, terrain.tiles, terrain.unshrunk, terrain.front, game.room, game.seats, game.seconds_left


@given(data=st.data())
def test_seeking_to_any_moment_gives_the_same_frame_as_playing_up_to_it(replay, data):
    played, sought = Playback(replay, replay.book), Playback(replay, replay.book)
    for seconds in data.draw(st.lists(st.floats(0, 0.05) | st.floats(0, replay.seconds / 3), min_size=3, max_size=8)):
        frame = played.advance(seconds)
        sought.seek(data.draw(st.floats(0, replay.last_tick)))
        sought.advance(0.1)
        sought.seek(played.tick)
        assert seen(sought, sought.advance(0)) == seen(played, frame)


def test_the_replay_of_that_test_has_scores_and_terrain_that_change(replay):
    moments = list(replay.moments_from(0))
    assert len({tuple(seat.score for seat in it.standing.room.seats) for it in moments}) > 3
    assert min(len({it.tiles for it in moments}), len({it.progress for it in moments})) > 50


@pytest.mark.parametrize("frame_s", [1 / 240, 0.8])
def test_every_event_comes_once_at_any_speed(replay, frame_s):
    playback, hits = Playback(ShortReel(list(replay.moments_from(0))[211:330]), replay.book), []
    while not playback.has_ended:
        hits += [event for event in playback.advance(frame_s).events if type(event) is WizardHit]
    stored = [
        event for it in list(playback.reel.moments_from(0))[1:] for event in it.events if type(event) is WizardHit
    ]
    assert hits == stored != []


def test_between_two_moments_a_wizard_glides_but_one_that_blinks_does_not(replay):
    first = next(replay.moments_from(0))
    walker, blinker = first.wizards[:2]
    moved = [walker._replace(x=walker.x + 0.2, health=1), blinker._replace(x=blinker.x + 6)]
    playback = Playback(ShortReel([first, first._replace(tick=2, wizards=moved)]), replay.book)
    wizards = playback.advance(TICK_S).wizards
    assert (wizards[walker.id].x, wizards[walker.id].health) == pytest.approx((walker.x + 0.1, walker.health))
    assert wizards[blinker.id] == blinker


def test_a_frame_sets_up_one_world_at_most(replay):
    first = next(replay.moments_from(0))
    worlds = [first._replace(tick=number, map=first.map._replace(number=number)) for number in range(9)]
    playback = Playback(ShortReel(worlds), replay.book)
    assert (playback.advance(1).new_world, playback.tick) == (True, 1)


def test_a_ghosts_puff_knows_its_age_after_a_seek(replay, tmp_path):
    first, puff = next(replay.moments_from(0)), next(kind for kind in replay.book.things if kind.key == "puff")
    observer, things = Observer(replay.book), [ThingRow(7, puff.code, 0, 5, 5, 0, 0)]
    for news in (NewWorld(first.map.arena, first.map.makeover, []), first.standing.room):
        observer.take(news)
    snapshots = (Snapshot(at, at, 0, {}, [], things * (at >= 10), {}, 0, [], 0) for at in range(0, 60, 2))
    with opened(tmp_path, written(map(observer.take, snapshots), replay.book)) as recorded:
        playback = Playback(recorded, recorded.book)
        playback.seek(41)
        playback.advance(0)
    assert playback.game.thing_age_s(7) == pytest.approx(31 * TICK_S)


def test_a_kick_of_the_ball_is_heard(replay):
    first, ball = next(replay.moments_from(0)), next(kind for kind in replay.book.things if kind.key == "ball")
    rows = [ThingRow(0, ball.code, NOBODY, 5, 5, speed, 0) for speed in (0, 9, 8.9)]
    playback = Playback(ShortReel([first._replace(tick=at, things=[row]) for at, row in enumerate(rows)]), replay.book)
    assert playback.advance(1).events == [ThingHit(ball.code, 5, 5)]


def climax_of(replay, happenings):
    """`happenings` are by tick."""
    first, watch, recent = next(replay.moments_from(0)), ClimaxWatch(), []
    for tick in range(0, 700, 2):
        what = happenings.get(tick)
        news = {"highlights": [what]} if isinstance(what, Highlight) else {"events": [what] if what else []}
        recent.append(first._replace(tick=tick, **news))
        watch.add(recent[-1], recent)
    return watch.climax


def death(wizard, killer, x=5):
    return WizardDied(wizard, killer, 0, Tile.LAVA, x, x)


def test_the_last_kill_is_shown_with_the_blow_that_caused_it_and_without_the_wait(replay):
    happenings = {100: death(2, 0), 400: WizardHit(1, 0, 5), 500: WizardHit(1, 3, 5), 600: death(1, 0)}
    assert climax_of(replay, happenings).shots() == [Shot(373, 445), Shot(576, 624)]
    assert climax_of(replay, happenings | {580: WizardHit(1, 0, 5)}).shots() == [Shot(504, 624)]


def test_a_goal_or_a_crowning_beats_a_later_kill_and_a_kill_unseen_in_fog_is_not_shown(replay):
    goal = Highlight(title="Goal!", place=(3, 4))
    assert climax_of(replay, {200: goal, 300: Highlight(title="Golden goal"), 600: death(1, 0)}).what == goal
    assert climax_of(replay, {200: death(2, 0), 600: death(1, 0, x=-48)}) is None
