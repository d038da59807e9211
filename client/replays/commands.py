"""What `spellbrink replay` does with no window."""

import os
import sys
from typing import Any

from rich.console import Console
from rich.progress import Progress

from client.replays.clips.making import make_clip
from client.replays.clips.order import ClipOrder
from shared.replay.reader import Replay
from shared.replay.summary import summarise
from shared.sim.units import TICK_S


def report_on(replay: Replay) -> dict[str, Any]:
    summary = summarise(replay)
    kills = [
        {
            "seconds": round(it.tick * TICK_S, 2),
            "round": it.round,
            "victim": it.text,
            "killer": it.killer,
            "cause": it.cause,
        }
        for it in summary.deaths
    ]
    return {
        "seconds": round(summary.seconds, 2),
        "began": summary.began.isoformat(),
        "map": summary.map,
        "mode": summary.room.settings.mode,
        "result": summary.result,
        "cut_short": not summary.is_whole,
        "players": [{"name": seat.name, "score": seat.score} for seat in summary.room.seats if seat.holder.plays],
        "kills": kills,
    }


def export(order: ClipOrder) -> None:
    if sys.platform == "linux":
        os.environ["ARCADE_HEADLESS"] = "True"
    with Progress(console=Console(stderr=True), disable=not (sys.stderr and sys.stderr.isatty())) as bar:
        task = bar.add_task("Saving the clip", total=1)
        make_clip(order, lambda share: bar.update(task, completed=share))
