"""Makes a clip in a hidden window of its own, so it is for a process that has no other."""

from collections.abc import Callable
from pathlib import Path

from client.opening import open_window
from client.replays.clips.encoding import FRAME_MS, SIZE_PX, Film, encode
from client.replays.clips.order import LONGEST_S, SHORTEST_S, ClipOrder, format_of
from shared.base import storage
from shared.base.errors import UserError
from shared.replay.reader import Replay

_DRAWING_SHARE = 0.5
"""Of the progress. The rest is encoding."""


def make_clip(order: ClipOrder, report: Callable[[float], object]) -> Path:
    """Gives where it was saved."""
    kind = format_of(order.out)
    if not SHORTEST_S <= order.seconds <= LONGEST_S:
        raise UserError(f"a clip lasts from {SHORTEST_S} to {LONGEST_S} seconds")
    with Replay(order.replay) as replay:
        if not 0 <= order.from_s < replay.seconds:
            raise UserError(f"a clip must begin within the replay, which lasts {replay.seconds:.1f} seconds")
        frame_s = FRAME_MS[kind] / 1000
        count = max(2, round(min(order.seconds, replay.seconds - order.from_s) / frame_s))
        window, film = open_window(*SIZE_PX, visible=False), Film()
        from client.replays.clips.filming import pictures_of  # It needs arcade, which `open_window` has loaded.

        try:
            for picture in pictures_of(window, replay, order, frame_s, count):
                film.add(picture)
                report(_DRAWING_SHARE * len(film) / count)
        finally:
            window.close()
    content = encode(film, kind, lambda share: report(_DRAWING_SHARE + (1 - _DRAWING_SHARE) * share))
    if order.may_replace:
        storage.save(order.out, content, private=False)
        return order.out
    return _save_anew(order.out, content)


def _save_anew(wanted: Path, content: bytes) -> Path:
    try:
        with storage.create_unused(wanted) as placeholder:
            path = Path(placeholder.name)
    except OSError as error:
        raise UserError(f"cannot save {wanted}: {error.strerror}") from error
    try:
        storage.save(path, content, private=False)
    except UserError:
        path.unlink(missing_ok=True)
        raise
    return path
