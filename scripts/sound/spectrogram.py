"""A picture of a sound: its waveform, and under it time across and pitch upwards, from 40 Hz to 20 kHz."""

import numpy as np
from PIL import Image, ImageDraw

from scripts.sound.waves import RATE_HZ, Wave

_WAVEFORM_PX = 40
_RANGE_DB = 75
_COLOURS = np.array([(0, 0, 8), (50, 15, 100), (170, 45, 110), (250, 140, 50), (255, 255, 200)])


def spectrogram(title: str, wave: Wave, width_px: int, height_px: int, window_frames: int) -> Image.Image:
    mono = wave.reshape(len(wave), -1).mean(axis=1)
    starts = np.linspace(0, len(mono), width_px, endpoint=False).astype(int)
    windows = np.pad(mono, window_frames // 2)[starts[:, None] + np.arange(window_frames)] * np.hanning(window_frames)
    levels_db = 20 * np.log10(np.abs(np.fft.rfft(windows)) * 4 / window_frames + 1e-9)
    rows = np.geomspace(20000, 40, height_px - _WAVEFORM_PX) * window_frames / RATE_HZ
    heat = 1 + (levels_db[:, rows.round().astype(int)].T + 15) / _RANGE_DB
    pixels = np.stack([np.interp(heat, np.linspace(0, 1, len(_COLOURS)), part) for part in _COLOURS.T], axis=-1)

    picture = Image.new("RGB", (width_px, height_px), (24, 24, 32))
    picture.paste(Image.fromarray(pixels.astype(np.uint8)), (0, _WAVEFORM_PX))
    draw = ImageDraw.Draw(picture)
    for x, peak in enumerate(np.maximum.reduceat(np.abs(mono), starts)):
        draw.line((x, _WAVEFORM_PX * (1 - peak), x, _WAVEFORM_PX), (90, 160, 220))
    draw.text((3, 0), f"{title}, {len(mono) / RATE_HZ:.2f} s")
    return picture


def sheet(pictures: list[Image.Image], columns: int) -> Image.Image:
    width, height = pictures[0].width + 4, pictures[0].height + 4
    page = Image.new("RGB", (columns * width, -(-len(pictures) // columns) * height), "grey")
    for number, picture in enumerate(pictures):
        page.paste(picture, (number % columns * width, number // columns * height))
    return page
