"""Plays a short match with no display, through the real server, and saves a picture of it."""

import math
import time
from pathlib import Path

from client import launch
from client.match.screen import MatchScreen
from client.window import GameWindow
from shared.base.errors import UserError
from shared.wire.local import LocalPlan

_FRAME_S = 1 / 30


def play_offscreen(window: GameWindow, plan: LocalPlan, seconds: float, screenshot: Path | None) -> None:
    reasons: list[str] = []
    launch.play_local(window, plan, reasons.append)
    ends_at, last = math.inf, time.perf_counter()
    while (now := time.perf_counter()) < ends_at:
        screen = window.current_view
        assert screen
        if isinstance(screen, MatchScreen) and screen.frame.wizards:
            ends_at = min(ends_at, now + seconds)
            _fight_back(screen)
        screen.on_update(now - last)
        if reasons:
            raise UserError(reasons[0])
        screen.on_draw()
        last = now
        time.sleep(max(0, now + _FRAME_S - time.perf_counter()))
    try:
        if screenshot:
            window.save_screenshot(screenshot)
    except OSError as error:
        raise UserError(f"cannot save {screenshot}: {error.strerror}") from error
    finally:
        window.hide_view()


def _fight_back(screen: MatchScreen) -> None:
    """Holds the bolt, with the mouse on the nearest enemy."""
    others = dict(screen.frame.wizards)
    if (me := others.pop(screen.game.me, None)) and others:
        nearest = min(others.values(), key=lambda row: math.hypot(row.x - me.x, row.y - me.y))
        screen.pointer = screen.window.stage.camera.to_screen(nearest.x, nearest.y)
        screen.controls.press("bolt")
