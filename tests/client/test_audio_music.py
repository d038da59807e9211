"""The playlists. Each test track holds one steady value, so the stream shows which is playing, and how loudly."""

from itertools import groupby

import numpy as np
import pytest
import soundfile

from client.audio.library import RATE_HZ
from client.audio.music import CROSSFADE_S, Jukebox, Playlist

LEFT, RIGHT = (0.5, 0), (0, 0.5)


@pytest.fixture
def track(tmp_path):
    def write(samples, seconds=2):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.wav"
        soundfile.write(path, np.broadcast_to(samples, (seconds * RATE_HZ, 2)), RATE_HZ, "FLOAT")
        return path

    return write


def listen(stream, seconds, piece_frames=4410):
    return np.concatenate([stream.read(piece_frames) for _ in range(round(seconds * RATE_HZ / piece_frames))])


def test_each_track_plays_twice_before_the_next_and_then_the_list_starts_again(track):
    playlist = Playlist([track(0.125, seconds=2), track(0.25, seconds=3), track(0.5, seconds=4)])
    heard = listen(playlist, 22, piece_frames=10007)[:, 0]
    steady = [(value, len(list(run)) / 10) for value, run in groupby(heard[:: RATE_HZ // 10].tolist())]
    steady = [(value, seconds) for value, seconds in steady if seconds > 1]
    assert [value for value, _ in steady] == [0.125, 0.25, 0.5, 0.125]
    twice = [4, 6 - CROSSFADE_S, 8 - CROSSFADE_S, 4 - CROSSFADE_S]
    assert [seconds for _, seconds in steady] == pytest.approx(twice, abs=0.15)


def test_a_track_runs_into_its_second_play_without_losing_a_sample(track):
    ramp = np.linspace(0, 1, 2 * RATE_HZ, dtype=np.float32)[:, None]
    heard = listen(Playlist([track(ramp)]), 4.2, piece_frames=10007)
    assert np.array_equal(heard[: 4 * RATE_HZ, 0], np.tile(ramp[:, 0], 2))


def test_one_screens_music_fades_into_anothers_at_constant_power(track):
    jukebox = Jukebox({"menu": [track(LEFT, 5)], "battle": [track(RIGHT, 5)]})
    assert not listen(jukebox, 0.2).any()
    jukebox.wanted = "menu"
    assert listen(jukebox, 2)[-1] == pytest.approx(LEFT)
    jukebox.wanted = "battle"
    heard = listen(jukebox, 2)
    assert heard[0] == pytest.approx(LEFT, abs=0.001)
    assert heard[round(CROSSFADE_S / 2 * RATE_HZ)] == pytest.approx((0.354, 0.354), abs=0.002)
    assert heard[-1] == pytest.approx(RIGHT)
    assert np.allclose(np.hypot(*heard.T), 0.5, atol=0.001)


def test_hurrying_through_screens_never_makes_the_music_jump(track):
    jukebox = Jukebox({"menu": [track(LEFT)], "battle": [track(RIGHT)], "editor": [track(0.3)]})
    heard = []
    for jukebox.wanted in ["menu", "battle", "menu", "editor", "battle", "menu"] * 3:
        heard.append(listen(jukebox, 0.7))
    assert 0 < np.abs(np.diff(np.concatenate(heard), axis=0)).max() < 0.0001


def test_a_playlist_that_comes_back_goes_on_from_where_it_was(track):
    jukebox = Jukebox({"menu": [track(0.0)], "battle": [track(LEFT, 3), track(RIGHT, 3)]})
    for jukebox.wanted, seconds in (("battle", 2), ("menu", 12)):
        listen(jukebox, seconds)
    jukebox.wanted = "battle"
    heard = listen(jukebox, 4.5)
    assert heard[2 * RATE_HZ] == pytest.approx(LEFT)
    assert heard[-1] == pytest.approx(RIGHT)
