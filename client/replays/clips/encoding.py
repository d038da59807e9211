"""From pictures to an animated WebP or GIF, as good as fits in the size that chat programs take."""

import io
from collections.abc import Callable
from typing import Any, NamedTuple

from PIL import Image, ImageOps

from client.replays.clips.order import ClipFormat

SIZE_PX = 768, 432
FRAME_MS: dict[ClipFormat, int] = {"webp": 40, "gif": 60}
MOST_BYTES = 8_000_000
"""For up to ten seconds. A longer clip gets as much for each ten."""

_SAMPLES = 8


class _Grade(NamedTuple):
    width_px: int
    quality: int
    """For a GIF, its number of colours."""


_GRADES: dict[ClipFormat, list[_Grade]] = {
    "webp": [_Grade(*it) for it in ((768, 78), (768, 62), (768, 45), (640, 45), (480, 40), (320, 30), (192, 30))],
    "gif": [_Grade(*it) for it in ((640, 192), (560, 160), (480, 128), (416, 112), (352, 96), (288, 64), (224, 48))],
}
"""The best first. With the last, even pure noise fits."""


class Film:
    """The pictures, packed meanwhile, since a minute of them would otherwise take more than a gigabyte."""

    def __init__(self) -> None:
        self._packed: list[bytes] = []

    def __len__(self) -> int:
        return len(self._packed)

    def add(self, picture: Image.Image) -> None:
        packed = io.BytesIO()
        picture.resize(SIZE_PX, Image.Resampling.LANCZOS).save(packed, "JPEG", quality=95, subsampling=0)
        self._packed.append(packed.getvalue())

    def picture(self, number: int, width_px: int) -> Image.Image:
        with Image.open(io.BytesIO(self._packed[number])) as picture:
            return ImageOps.contain(picture, (width_px, width_px))


class _Frames(Image.Image):
    """What Pillow saves an animation from. Each frame is made when it is asked for."""

    def __init__(self, count: int, frame_at: Callable[[int], Image.Image]) -> None:
        super().__init__()
        self.n_frames, self._frame_at = count, frame_at
        self.seek(0)

    def seek(self, frame: int) -> None:
        if frame >= self.n_frames:
            raise EOFError
        self._number, picture = frame, self._frame_at(frame)
        self.im, self._mode, self._size, self.palette = picture.im, picture.mode, picture.size, picture.palette

    def tell(self) -> int:
        return self._number


def encode(film: Film, kind: ClipFormat, report: Callable[[float], object]) -> bytes:
    """A few pictures say which grade should fit. If it then does not, the next is tried."""
    budget = MOST_BYTES * max(1, round(len(film) * FRAME_MS[kind] / 1000) / 10)
    every, samples = list(range(len(film))), list(range(0, len(film), max(1, len(film) // _SAMPLES)))
    *better, last = _GRADES[kind]
    for grade in better:
        if len(_encoded(film, samples, kind, grade, lambda share: None)) * len(every) / len(samples) <= budget:
            content = _encoded(film, every, kind, grade, report)
            if len(content) <= budget:
                return content
    return _encoded(film, every, kind, last, report)


def _encoded(
    film: Film, numbers: list[int], kind: ClipFormat, grade: _Grade, report: Callable[[float], object]
) -> bytes:
    palette = _palette_of(film, grade.quality) if kind == "gif" else None

    def frame_at(place: int) -> Image.Image:
        if place:
            report(place / len(numbers))
        picture = film.picture(numbers[place], grade.width_px)
        return picture.quantize(palette=palette, dither=Image.Dither.NONE) if palette else picture

    options: dict[str, Any] = {"optimize": False} if palette else {"quality": grade.quality, "method": 2}
    content = io.BytesIO()
    _Frames(len(numbers), frame_at).save(content, kind, save_all=True, duration=FRAME_MS[kind], loop=0, **options)
    return content.getvalue()


def _palette_of(film: Film, colours: int) -> Image.Image:
    """One for the whole clip, so that the ground does not flicker."""
    pictures = [film.picture(number * len(film) // _SAMPLES, 320) for number in range(_SAMPLES)]
    sheet = Image.new("RGB", (320, pictures[0].height * _SAMPLES))
    for place, picture in enumerate(pictures):
        sheet.paste(picture, (0, place * picture.height))
    return sheet.quantize(colours, Image.Quantize.FASTOCTREE)
