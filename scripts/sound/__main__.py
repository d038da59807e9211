"""Writes the sounds, prints their measures, and can draw their spectrograms."""

import argparse
import io
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile

from scripts.sound import measures
from scripts.sound.effects import EFFECTS
from scripts.sound.mixing import mix
from scripts.sound.music import PIECES
from scripts.sound.proofreading import wrong_notes
from scripts.sound.spectrogram import sheet, spectrogram
from scripts.sound.waves import RATE_HZ, Wave

FOLDER = Path(__file__).parents[2] / "client" / "assets" / "sound"
_VORBIS_COMPRESSION = 0.5


def sounds(word: str) -> Iterator[tuple[Path, Wave]]:
    for name, recipe in EFFECTS.items():
        if word in f"effects/{name}":
            yield FOLDER / "effects" / f"{name}.flac", recipe.render()
    for name, compose in PIECES.items():
        if word in name:
            song = compose()
            if faults := wrong_notes(song):
                raise SystemExit(f"{name}: {'; '.join(faults)}")
            yield FOLDER / f"{name}.ogg", mix(song)


def save(path: Path, wave: Wave) -> Wave:
    """Gives the sound as the game will decode it."""
    encoded, kind = io.BytesIO(), path.suffix[1:]
    compression = _VORBIS_COMPRESSION if kind == "ogg" else 1
    with soundfile.SoundFile(encoded, "w", RATE_HZ, wave.ndim, format=kind, compression_level=compression) as file:
        for start in range(0, len(wave), RATE_HZ):  # The Vorbis encoder keeps what it is handed on the stack.
            file.write(wave[start : start + RATE_HZ])
    decoded: Wave = soundfile.read(io.BytesIO(encoded.getvalue()))[0]
    # Each Ogg file gets a random serial number, so an unchanged track would still be a change to commit.
    if not path.exists() or not np.array_equal(decoded, soundfile.read(path)[0]):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(encoded.getvalue())
    return decoded


def main() -> None:
    parser = argparse.ArgumentParser("python -m scripts.sound", description=__doc__)
    parser.add_argument("word", nargs="?", default="", help="make only the files with this in their path")
    parser.add_argument("--spectrograms", type=Path, metavar="FOLDER", help="draw music.png and effects.png there")
    arguments = parser.parse_args()

    tracks, effects = [], []
    for path, wave in sounds(arguments.word):
        decoded, is_music = save(path, wave), path.suffix == ".ogg"
        print(
            f"{path.stem:16} {len(decoded) / RATE_HZ:6.2f} s  loudness {measures.loudness_db(decoded):5.1f} dB"
            f"  peak {measures.peak_db(decoded):5.1f} dB  clicks {len(measures.clicks_s(decoded, loops=is_music))}"
        )
        if is_music:
            tracks.append(spectrogram(path.stem, decoded, 1800, 380, 4096))
        else:
            effects.append(spectrogram(path.stem, decoded, 220, 170, 1024))
    for name, pictures, columns in (("music.png", tracks, 1), ("effects.png", effects, 8)):
        if arguments.spectrograms and pictures:
            arguments.spectrograms.mkdir(parents=True, exist_ok=True)
            sheet(pictures, columns).save(arguments.spectrograms / name)


if __name__ == "__main__":
    main()
