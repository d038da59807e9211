"""The process that makes a clip for a running game. Its argument is the order, and it answers a line at a time:

progress 0.25
saved the file's name
error the cause
"""

import contextlib
import os
import signal
import sys

from client.replays.clips.order import ClipOrder
from shared.base import crashes
from shared.base.errors import UserError


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C in a terminal reaches it too, and needs no traceback.
    order = ClipOrder.model_validate_json(sys.argv[1])
    if order.gives_way and sys.platform != "win32":
        os.nice(19)
        os.environ["LP_NUM_THREADS"] = "1"  # With no graphics card, Mesa would take every core.
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ["ARCADE_HEADLESS"] = "True"
    with crashes.reported(lambda words: _tell(f"error {' '.join(words.split())}")):
        try:
            from client.replays.clips.making import make_clip

            saved = make_clip(order, lambda share: _tell(f"progress {share:.3f}"))
            _tell(f"saved {saved.name}")
        except UserError as error:
            sys.exit(str(error))


def _tell(line: str) -> None:
    with contextlib.suppress(OSError):  # The game is gone, but the clip is still wanted.
        sys.stdout.buffer.write(f"{line}\n".encode(errors="replace"))
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
