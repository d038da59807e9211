"""Watching a replay."""

import math
from collections.abc import Callable

import arcade
from arcade import key

from client.gamepad import Gamepad
from client.keyboard import key_name
from client.match.hud import scores
from client.replays import timeline
from client.replays.clips.dialog import ClipDialog
from client.replays.clips.order import ClipOrder
from client.replays.director import Director, usual_subject
from client.replays.hud import ReplayHud
from client.replays.panel import ControlPanel
from client.replays.showing import Showing
from client.replays.transport import Transport
from client.replays.viewpoint import Viewpoint
from client.ui.kit import Ui
from client.ui.screen import Screen
from client.window import GameWindow
from shared.base.errors import UserError
from shared.replay.reader import Replay
from shared.sim.units import TICK_HZ, TICK_S

_PANEL_STAYS_S = 3
_PANEL_REACH = 130
_PAN_VIEWS_PER_S = 0.9
_ZOOM_A_NOTCH = 1.15
_PICKED_WITHIN_TILES = 1.5
_WAYS = {"W": (0, -1), "A": (-1, 0), "S": (0, 1), "D": (1, 0)}


class ViewerScreen(Screen):
    playlist = "battle"
    moves_the_stage = False

    def __init__(self, window: GameWindow, replay: Replay, back: Callable[[str], None], from_s: float = 0) -> None:
        """It closes the replay when it is done."""
        super().__init__(window)
        self.showing = Showing(window, replay, replay.book)
        self.transport = Transport(replay, self.showing)
        self.transport.seek(from_s * TICK_HZ)
        game = self.showing.game
        self.director = Director(window.stage.camera, game, Viewpoint(usual_subject(game)))
        self.clip_dialog: ClipDialog | None = None
        self._hud = ReplayHud(window, replay, self.showing)
        self._replay, self._back = replay, back
        self._panel = ControlPanel(replay, game, self.transport, self.director)
        self._held: set[str] = set()
        self._untouched_s = 0.0
        self._shows_scores = False

    def update(self, seconds: float) -> None:
        self._untouched_s, self.was_touched = 0 if self.was_touched else self._untouched_s + seconds, False
        try:
            self.transport.advance(seconds, is_held=self.clip_dialog is not None or self._panel.is_dragged)
        except UserError as error:
            self._back(str(error))
            return
        self._hud.update(self.transport.speed)
        reach = _PAN_VIEWS_PER_S * self.window.stage.camera.view_tiles * seconds
        ways = [*(pad.aim for pad in self.window.gamepads.connected), (0, 0), *(_WAYS[name] for name in self._held)]
        self.director.pan(*(sum(along) * reach for along in zip(*ways, strict=True)))
        self.director.update(self.showing.frame, seconds * max(1, self.transport.speed))

    def draw_world(self) -> None:
        self.showing.scene.draw()

    def build(self, ui: Ui) -> None:
        game = self.showing.game
        self._hud.draw(ui, is_whole=True)
        if game.room and self._shows_scores:
            scores.draw_scoreboard(ui, game, game.room)
        is_wanted = self.was_touched or self.transport.is_paused or self._untouched_s < _PANEL_STAYS_S
        if is_wanted or self.clip_dialog or ui.input.pointer[1] > ui.area.bottom - _PANEL_REACH:
            if ui.focused is None and self.clip_dialog is None:
                ui.focus(timeline.NAME)
            self._panel.build(ui, leave=lambda: self._back(""), save_clip=self._ask_for_clip)
        if self.clip_dialog and self.clip_dialog.build(ui):
            self.clip_dialog = None

    def on_key(self, symbol: int, modifiers: int) -> None:
        transport = self.transport
        actions: dict[int, Callable[[], object]] = {
            key.ESCAPE: lambda: self._back(""),
            key.K: transport.toggle,
            key.COMMA: lambda: transport.step(-1),
            key.PERIOD: lambda: transport.step(1),
            key.MINUS: lambda: transport.change_speed(-1),
            key.EQUAL: lambda: transport.change_speed(1),
            key.J: lambda: transport.jump(-1),
            key.L: lambda: transport.jump(1),
            key.HOME: lambda: transport.seek(0),
            key.END: lambda: transport.seek(math.inf),
            key.C: self.director.follow_next,
            key.Q: lambda: self.director.zoom(1 / _ZOOM_A_NOTCH),
            key.E: lambda: self.director.zoom(_ZOOM_A_NOTCH),
            key.I: transport.mark_start,
            key.O: transport.mark_end,
            key.F9: self._ask_for_clip,
            key.T: self._toggle_scores,
        }
        if key_name(symbol) in _WAYS:
            self._held.add(key_name(symbol))
        elif symbol in actions:
            actions[symbol]()

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._held.discard(key_name(symbol))

    def on_pad_button(self, pad: Gamepad, button: str, down: bool) -> None:
        actions: dict[str, Callable[[], object]] = {
            "leftshoulder": lambda: self.transport.jump(-1),
            "rightshoulder": lambda: self.transport.jump(1),
            "lefttrigger": lambda: self.director.zoom(1 / _ZOOM_A_NOTCH),
            "righttrigger": lambda: self.director.zoom(_ZOOM_A_NOTCH),
            "x": self.transport.toggle,
            "y": self.director.follow_next,
            "back": self._toggle_scores,
        }
        self.was_touched = True
        if down and button in actions and self.clip_dialog is None:
            actions[button]()
        else:
            super().on_pad_button(pad, button, down)

    def on_click(self, x: float, y: float, button: int, modifiers: int) -> None:
        spot = self.window.stage.camera.to_world(x, y)
        gaps = {row.id: math.dist(spot, (row.x, row.y - 0.5)) for row in self.showing.frame.wizards.values()}
        if button == arcade.MOUSE_BUTTON_LEFT and min(gaps.values(), default=math.inf) < _PICKED_WITHIN_TILES:
            self.director.subject = min(gaps, key=gaps.__getitem__)

    def on_drag(self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int) -> None:
        camera = self.window.stage.camera
        (from_x, from_y), (to_x, to_y) = camera.to_world(x - dx, y - dy), camera.to_world(x, y)
        if self.clip_dialog is None and (self.director.subject == "free" or abs(dx) + abs(dy) > 3):
            self.director.pan(from_x - to_x, from_y - to_y)

    def on_scroll(self, x: float, y: float, notches_right: float, notches_up: float) -> None:
        self.director.zoom(_ZOOM_A_NOTCH**notches_up)

    def on_deactivate(self) -> None:
        self._held.clear()

    def on_hide_view(self) -> None:
        self.window.stage.camera.stop_zooming()
        self._replay.close()

    def _toggle_scores(self) -> None:
        self._shows_scores ^= True

    def _ask_for_clip(self) -> None:
        (first, last), path, room = self.transport.clip, self._replay.path.absolute(), self.showing.game.room
        seconds, viewpoint = (last - first) * TICK_S, self.director.viewpoint
        order = ClipOrder(replay=path, out=path, from_s=first * TICK_S, seconds=seconds, viewpoint=viewpoint)
        self.clip_dialog = ClipDialog(self.window.replays, order, room.settings.map if room else "")


def watch(window: GameWindow, replay: Replay, back: Callable[[str], None]) -> None:
    try:
        window.show_view(ViewerScreen(window, replay, back))
    except UserError:
        replay.close()
        raise
