"""The game's one `Audio`. Its methods only post jobs, so that no frame waits for a file or for the sound server.

The voices, the channels and the decoded effects belong to the thread that runs the jobs.
"""

import atexit
import contextlib
import logging
import queue
import threading
from collections.abc import Callable
from typing import get_args

from client.audio import library
from client.audio.device import EffectChannel, MusicChannel
from client.audio.library import PlaylistName, Samples
from client.audio.music import Jukebox, Stream
from client.audio.voices import Channel, Gains, Voices, gains_at

_MOST_JOBS = 256
_TIDY_EVERY_S = 0.25
CLOSE_WAIT_S = 2
_HUSHED_GAIN = 0.15
_HUSH_FALL_S = 0.2
_HUSH_RISE_S = 1.5

_log = logging.getLogger(__name__)


class Audio:
    def __init__(
        self,
        open_effect_channel: Callable[[], Channel] = EffectChannel,
        open_music_channel: Callable[[Stream], MusicChannel] = MusicChannel,
    ) -> None:
        self._files = library.effect_files()
        self._effects: dict[str, Samples] = {}
        self._voices = Voices(open_effect_channel)
        self._jukebox = Jukebox({name: library.tracks_of(name) for name in get_args(PlaylistName)})
        self._music = open_music_channel(self._jukebox)
        self._music_gain = self._effects_gain = 1.0
        self._hush_gain = 1.0
        self._now_s = self._tidied_s = self._hushed_until_s = 0.0
        self._jobs: queue.Queue[Callable[[], None] | None] = queue.Queue(_MOST_JOBS)
        self._thread = threading.Thread(target=self._work, name="audio", daemon=True)
        self._thread.start()
        atexit.register(self.close)  # Before pyglet takes its driver away.

    def set_volumes(self, music: float, effects: float) -> None:
        """Each from 0 to 1. They are squared, so that half way along a slider sounds about half way."""
        gains = min(1.0, max(0.0, music)) ** 2, min(1.0, max(0.0, effects)) ** 2
        if gains != (self._music_gain, self._effects_gain):
            self._music_gain, self._effects_gain = gains
            self._post_volumes()

    def play_music(self, playlist: PlaylistName) -> None:
        if playlist != self._jukebox.wanted:
            self._jukebox.wanted = playlist
            self._post_volumes()

    def hush_music(self, seconds: float) -> None:
        """Makes room for a fanfare, which has a key and a beat of its own."""
        self._hushed_until_s = self._now_s + seconds

    def play(self, name: str) -> None:
        """In the middle, at full volume, and ahead of any sound that has a place."""
        self._post_effect(name, Gains(1, 1), vital=True)

    def play_at(self, name: str, dx_tiles: float, dy_tiles: float) -> None:
        """So far from the listener. A positive `dx_tiles` is to the right."""
        self._post_effect(name, gains_at(dx_tiles, dy_tiles), vital=False)

    def update(self, seconds: float) -> None:
        now_s = self._now_s = self._now_s + seconds
        step = -seconds / _HUSH_FALL_S if now_s < self._hushed_until_s else seconds / _HUSH_RISE_S
        if (hush_gain := min(1.0, max(_HUSHED_GAIN, self._hush_gain + step))) != self._hush_gain:
            self._hush_gain = hush_gain
            self._post_volumes()
        if now_s - self._tidied_s >= _TIDY_EVERY_S:
            self._tidied_s = now_s
            self._post(lambda: self._voices.rest_finished(now_s))

    def close(self) -> None:
        atexit.unregister(self.close)
        for job in (self._voices.close, self._music.close, self._jukebox.close, None):
            self._post(job)
        self._thread.join(CLOSE_WAIT_S)

    def _post_volumes(self) -> None:
        music_gain = self._music_gain * self._hush_gain if self._jukebox.wanted else 0
        effects_gain = self._effects_gain

        def apply() -> None:
            self._voices.volume = effects_gain
            self._music.play_at_volume(music_gain)

        self._post(apply)

    def _post_effect(self, name: str, gains: Gains, *, vital: bool) -> None:
        path, now_s = self._files[name], self._now_s

        def play() -> None:
            if name not in self._effects:
                self._effects[name] = library.decode(path)
            self._voices.play(name, self._effects[name], gains, now_s, vital=vital)

        if self._effects_gain and any(gains):
            self._post(play)

    def _post(self, job: Callable[[], None] | None) -> None:
        with contextlib.suppress(queue.Full):  # The sound server hangs. The game goes on.
            self._jobs.put_nowait(job)

    def _work(self) -> None:
        while job := self._jobs.get():
            try:
                job()
            except Exception:  # Each driver has its own errors for a device that has gone.
                _log.debug("a sound was not played", exc_info=True)
