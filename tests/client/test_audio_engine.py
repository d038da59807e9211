"""What reaches the device, for what the game asks."""

import subprocess
import sys
import threading

import numpy as np
import pytest

from client.audio import engine, library
from client.audio.engine import Audio
from client.audio.voices import HEARD_TILES, MOST_VOICES
from tests.patience import PATIENCE_S

CASTS = [name for name in library.effect_files() if name.startswith("cast_")]


class Device:
    def __init__(self):
        self.channels, self.played, self.music_volumes = [], [], []
        self.audio = Audio(lambda: Channel(self), lambda stream: Channel(self, stream))

    def heard(self):
        self.audio.close()
        return self.played

    def peaks(self):
        return [np.abs(samples).max(axis=0) for samples in self.heard()]


class Channel:
    def __init__(self, device, stream=None):
        self.device, self.closed, self.rests = device, False, 0
        if stream:
            device.music = stream
        else:
            device.channels.append(self)

    def play(self, samples):
        self.device.played.append(samples)

    def play_at_volume(self, volume):
        self.device.music_volumes.append(volume)

    def rest(self):
        self.rests += 1

    def close(self):
        self.closed = True


@pytest.fixture
def device(monkeypatch):
    monkeypatch.setattr(engine, "CLOSE_WAIT_S", PATIENCE_S)
    device = Device()
    yield device
    device.audio.close()


def frames_of(name):
    return len(library.decode(library.effect_files()[name]))


def test_a_sound_comes_from_its_side(device):
    for dx in (-10, 0, 10):
        device.audio.play_at("hit", dx, 0)
        device.audio.update(1)
    left, middle, right = device.peaks()
    assert left[0] > 2 * left[1] > 0
    assert middle[0] == pytest.approx(middle[1])
    assert right == pytest.approx(left[::-1])


def test_a_sound_fades_with_distance_and_a_far_one_takes_no_voice(device):
    for dy in (0, 3, 10, -20, 30, HEARD_TILES):
        device.audio.play_at("hit", 0, dy)
        device.audio.update(1)
    here, near, *further = [peak[0] for peak in device.peaks()]
    assert len(further) == 3
    assert here == near > further[0] > further[1] > further[2] > 0


def test_voices_are_capped_used_again_and_closed(device):
    for _ in range(5):
        for name in CASTS:
            device.audio.play_at(name, 0, 20)
        device.audio.update(3)
    assert len(device.heard()) >= 5 * MOST_VOICES
    assert len(device.channels) == MOST_VOICES < len(CASTS)
    assert all(channel.closed and channel.rests == 5 for channel in device.channels)


def test_when_all_voices_are_busy_a_near_sound_gets_one_and_a_faint_one_does_not(device):
    for name in CASTS[:MOST_VOICES]:
        device.audio.play_at(name, 0, 20)
    device.audio.play_at("hit", 0, 30)
    device.audio.play_at("death", 0, 0)
    assert [len(samples) for samples in device.heard()[MOST_VOICES:]] == [frames_of("death")]


def test_your_own_sounds_are_never_crowded_out(device):
    for name in CASTS[:MOST_VOICES]:
        device.audio.play(name)
    device.audio.update(0.1)
    device.audio.play_at("death", 0, 0)
    device.audio.play("hurt")
    assert [len(samples) for samples in device.heard()[MOST_VOICES:]] == [frames_of("hurt")]


def test_a_whole_wall_breaking_at_once_is_one_sound(device):
    for dx in range(5):
        device.audio.play_at("wall_break", dx, 0)
    assert len(device.heard()) == 1


def test_every_impact_at_once_does_not_clip(device):
    for name in library.effect_files():
        if name.startswith("land_"):
            device.audio.play_at(name, 0, 0)
    total = np.zeros((2 * library.RATE_HZ, 2))
    for samples in device.heard():
        total[: len(samples)] += samples
    assert 0.3 < np.abs(total).max() < 1


def test_the_effects_volume_scales_them_and_none_plays_nothing(device):
    for volume in (1, 0.5, 0):
        device.audio.set_volumes(1, volume)
        device.audio.play("button")
        device.audio.update(1)
    full, half = device.peaks()
    assert half == pytest.approx(full / 4)


def test_asking_for_the_playlist_that_is_on_changes_nothing(device):
    device.audio.play_music("battle")
    assert np.abs(device.music.read(library.RATE_HZ)).max() > 0.05
    device.audio.play_music("battle")
    device.audio.set_volumes(0.5, 1)
    device.heard()
    assert device.music_volumes == [1, 0.25]


def test_hushed_music_eases_down_and_comes_back(device):
    device.audio.play_music("battle")
    device.audio.hush_music(1)
    for _ in range(180):
        device.audio.update(1 / 60)
    device.heard()
    assert min(device.music_volumes) < 0.2
    assert np.abs(np.diff(device.music_volumes)).max() < 0.1
    assert device.music_volumes[-1] == 1


def test_a_device_that_fails_or_hangs_stops_neither_the_game_nor_later_sounds(device, monkeypatch):
    def unplugged(channel, samples):
        freed.wait()
        monkeypatch.setattr(Channel, "play", plugged_in)
        raise OSError("the device has gone")

    freed, plugged_in = threading.Event(), Channel.play
    monkeypatch.setattr(Channel, "play", unplugged)
    device.audio.play("button")
    device.audio.play("hurt")
    freed.set()
    assert [len(samples) for samples in device.heard()] == [frames_of("hurt")]


NO_DEVICE = """
import logging, os, time
from client.audio.probing import quiet_probing
with quiet_probing():
    import arcade
    os.write(2, b"ALSA cannot find a card")
from client.audio.engine import Audio
logging.basicConfig()
logging.getLogger("client.audio").setLevel("DEBUG")
audio = Audio()
audio.play_music("menu")
for name in ("button", "hit", "podium"):
    audio.play(name)
    audio.update(1)
    time.sleep(0.05)
os.write(2, b"the end")
"""


def test_no_device_is_no_error_and_prints_nothing(monkeypatch):
    monkeypatch.setenv("ARCADE_SOUND_BACKENDS", "silent")
    run = subprocess.run([sys.executable, "-c", NO_DEVICE], capture_output=True, text=True, timeout=PATIENCE_S)
    assert (run.returncode, run.stdout, run.stderr) == (0, "", "the end")
