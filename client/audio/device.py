"""pyglet's players, fed with finished stereo.

`Player.position` does nothing on PulseAudio, and the other drivers each pan by their own law, and only mono. Plain
16-bit stereo sounds the same on all of them, so the pan is in the samples. With no device, pyglet's silent driver
takes them.
"""

import arcade  # noqa: F401  It sets pyglet's options, which pyglet.media reads as it is imported.
import numpy as np
from pyglet.media import Player
from pyglet.media.codecs import AudioData, AudioFormat, Source
from pyglet.media.drivers.base import AbstractAudioPlayer

from client.audio.library import RATE_HZ, Samples
from client.audio.music import Stream

_FORMAT = AudioFormat(channels=2, sample_size=16, sample_rate=RATE_HZ)
_FRAME_BYTES = 4
_SHORTEST_BYTES = RATE_HZ // 2 * _FRAME_BYTES
"""PulseAudio starts a stream only once its buffer has filled, so a short sound is padded with silence."""

# To keep up with a video, pyglet cuts or repeats samples when the device's clock and its own differ. That clicks.
AbstractAudioPlayer.audio_desync_time_minor = AbstractAudioPlayer.audio_desync_time_critical = 1e9


def _to_bytes(samples: Samples) -> bytes:
    return (np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()


class _Stereo(Source):
    audio_format = _FORMAT  # type: ignore[assignment]  # pyglet leaves it unannotated, as None.

    def is_precise(self) -> bool:
        return True


class _Clip(_Stereo):
    def __init__(self) -> None:
        self.sound = b""
        self._offset = 0

    def seek(self, timestamp: float) -> None:
        self._offset = round(timestamp * RATE_HZ) * _FRAME_BYTES

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData | None:
        piece = self.sound[self._offset : self._offset + num_bytes]
        self._offset += len(piece)
        return AudioData(piece, len(piece)) if piece else None


class _Endless(_Stereo):
    def __init__(self, stream: Stream) -> None:
        self._stream = stream

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData:
        piece = _to_bytes(self._stream.read(num_bytes // _FRAME_BYTES))
        return AudioData(piece, len(piece))


class _KeptPlayer(Player):
    def on_eos(self) -> None:
        """A plain player gives its channel back at the end of a sound. This one keeps it for the next."""


class EffectChannel:
    def __init__(self) -> None:
        self._clip, self._player = _Clip(), _KeptPlayer()
        self._player.queue(self._clip)

    def play(self, samples: Samples) -> None:
        self._player.pause()
        self._clip.sound = _to_bytes(samples).ljust(_SHORTEST_BYTES, b"\0")
        self._player.seek(0)
        self._player.play()

    def rest(self) -> None:
        self._player.pause()

    def close(self) -> None:
        self._player.delete()


class MusicChannel:
    """pyglet's own thread reads the stream, at most 0.9 s ahead of what is heard."""

    def __init__(self, stream: Stream) -> None:
        self._player = _KeptPlayer()
        self._player.queue(_Endless(stream))

    def play_at_volume(self, volume: float) -> None:
        """At no volume it pauses, and nothing is decoded."""
        self._player.volume = volume
        if volume:
            self._player.play()
        else:
            self._player.pause()

    def close(self) -> None:
        self._player.delete()
