"""The viewer's controls: the timeline, and a row of buttons under it."""

import math
from collections.abc import Callable

from client.match.colours import name_of
from client.match.hud.banner import clock
from client.play.game import Game
from client.replays import timeline
from client.replays.director import Director
from client.replays.transport import Transport
from client.replays.viewpoint import Subject
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.replay.reader import Replay
from shared.sim.units import TICK_S

_HINTS = "Drag: look around · Wheel: zoom · Click a wizard: follow · T: scores"
_PAD_HINTS = "Right stick: look around · LT, RT: zoom · Y: follow · X: pause · LB, RB: jump · Back: scores"
_SPEED_WORDS = {0.25: "¼×", 0.5: "½×"}


class ControlPanel:
    def __init__(self, replay: Replay, game: Game, transport: Transport, director: Director) -> None:
        self.is_dragged = False
        self._length_s, self._game, self._transport, self._director = replay.seconds, game, transport, director
        self._timeline = timeline.TimelineBar(replay, game.palette)

    def build(self, ui: Ui, leave: Callable[[], object], save_clip: Callable[[], object]) -> None:
        transport = self._transport
        frame = ui.area.inset(10).place(1200, 114, down=1)
        hints = _PAD_HINTS if ui.window.gamepads.last_used else _HINTS
        ui.label(frame.place(1176, 22, down=0).moved(0, -24), hints, size=14, bold=True, outline=theme.INK)
        top, bottom = ui.panel(frame, padding=12).rows(40, None, gap=6)
        bar, time = top.columns(None, 120)
        wanted, is_pressed = self._timeline.build(ui, bar, transport.tick, transport.marked)
        self.is_dragged = ui.input.held is not None and ui.input.held.name == timeline.NAME
        if wanted is not None:
            transport.seek(wanted)
        if is_pressed:
            transport.toggle()
        words = f"{clock(int(transport.tick * TICK_S))} / {clock(int(self._length_s))}"
        ui.label(time.moved(0, 8), words, bold=True, align="centre")

        back, moves, speed, camera, start, end, save = bottom.columns(84, 262, 124, None, 112, 112, 150, gap=12)
        if ui.button(back, "Back"):
            leave()
        self._build_moves(ui, moves)
        slower, figure, faster = speed.columns(36, None, 36, gap=0)
        ui.label(figure, _SPEED_WORDS.get(transport.speed, f"{transport.speed:g}×"), size=20, bold=True, align="centre")
        for cell, sign, words, notches in ((slower, "−", "Slower (-)", -1), (faster, "+", "Faster (=)", 1)):
            if ui.button(cell, sign, name=words, tooltip=words, size=24):
                transport.change_speed(notches)
        if ui.button(camera, self._subject_words(self._director.subject), name="Camera", key="C"):
            self._director.follow_next()
        if ui.button(start, "Start", name="Mark the start", key="I", tooltip="Mark the start of a clip"):
            transport.mark_start()
        if ui.button(end, "End", name="Mark the end", key="O", tooltip="Mark the end of a clip"):
            transport.mark_end()
        if ui.button(save, "Save clip", colour=theme.SKY, tooltip="What is marked, or else the last ten seconds (F9)"):
            save_clip()

    def _build_moves(self, ui: Ui, rect: Rect) -> None:
        transport = self._transport
        moves: list[tuple[str, str, Callable[[], object]]] = [
            ("Back to the last kill or round (J)", "|<<", lambda: transport.jump(-1)),
            ("A frame back (,)", "<|", lambda: transport.step(-1)),
            ("Play or pause (Space)", ">" if transport.is_paused else "||", transport.toggle),
            ("A frame on (.)", "|>", lambda: transport.step(1)),
            ("On to the next kill or round (L)", ">>|", lambda: transport.jump(1)),
        ]
        for cell, (words, sign, action) in zip(rect.columns(44, 44, None, 44, 44, gap=5), moves, strict=True):
            is_main = action == transport.toggle
            if ui.button(cell, "", name=words, tooltip=words, primary=is_main):
                action()
            _draw_sign(ui, cell, sign, is_main=is_main)

    def _subject_words(self, subject: Subject) -> str:
        if isinstance(subject, int):
            return f"Following {name_of(self._game, subject)}"
        return "Following everyone" if subject == "everyone" else "Free camera"


def _draw_sign(ui: Ui, rect: Rect, sign: str, *, is_main: bool) -> None:
    """A bar for each | in the sign, and a triangle for each < or >."""
    ink, size = (theme.ON_ACCENT, 11) if is_main else (theme.TEXT, 7)
    widths = [size * (0.75 if part == "|" else 1.3) for part in sign]
    for part, cell in zip(sign, rect.moved(0, -1).place(sum(widths), 0).columns(*widths, gap=0), strict=True):
        x, y = cell.centre
        if part == "|":
            ui.shapes.rect(x - size / 4, y - size * 0.85, size / 2, size * 1.7, ink, radius=1)
        else:
            way = 1 if part == ">" else -1
            ui.shapes.ngon(x - way * size / 5, y, size, 3, ink, angle=math.pi * (way < 0))
