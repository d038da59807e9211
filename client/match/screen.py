"""The match: each frame it hands the controls to the link, moves the game on, and draws the scene and the HUD."""

import time
from collections.abc import Callable
from typing import Literal

from arcade import key

from client.match.controls import DEFAULT_KEYS, MOUSE_NAMES, Action, Controls, key_name
from client.match.following import Following
from client.match.hud import banner, lobby, scores
from client.match.hud.badge import draw_badge
from client.match.hud.chat import Chat
from client.match.hud.kill_feed import KillFeed
from client.match.hud.pause import draw_pause_menu
from client.match.hud.podium import draw_podium
from client.match.hud.shop import draw_shop
from client.match.hud.spell_bar import draw_spell_bar
from client.match.scene import Scene
from client.online.session import Session
from client.play.game import Frame, Game, take_feed
from client.ui.kit import Ui
from client.ui.screen import Screen
from client.window import GameWindow
from maps import catalog
from maps.errors import UserError
from shared.wire.messages import RoomState, SeatState, SetReady, Welcome

Panel = Literal["shop", "room", "pause"]


class MatchScreen(Screen):
    def __init__(
        self,
        window: GameWindow,
        session: Session,
        welcome: Welcome,
        back: Callable[[str], None],
        *,
        playtest: bool = False,
    ) -> None:
        super().__init__(window)
        self.session = session
        self.game = Game(welcome)
        self.frame = Frame()
        self.controls = Controls(DEFAULT_KEYS)
        self.chat = Chat(session.send)
        self.panel: Panel | None = None
        self._back, self._playtest = back, playtest
        self._scene = Scene(window.stage, self.game)
        self._following = Following(window.stage.camera)
        self._kill_feed = KillFeed()
        self._now = time.perf_counter()

    def update(self, seconds: float) -> None:
        connection, game = self.session.connection, self.game
        if self.session.ended or connection is None or connection.link is None:
            self._back(self.session.ended or "")
            return
        self._now = time.perf_counter()
        aim, phase = self._aim(), game.room and game.room.phase
        with connection.lock:
            feed = take_feed(connection.link, self.controls.intent(aim, seconds), self._now)
        frame = self.frame = game.advance(feed, self._now, seconds)

        self._scene.advance(frame, seconds)
        self._kill_feed.update(game, frame, self._now)
        self.chat.update(game, frame, self._now)
        if frame.new_world:
            self._following.jump()
        if game.terrain and (frame.wizards or not frame.new_world):
            me = frame.wizards.get(game.me)
            self._following.update(game.terrain.arena, me, frame.wizards, aim, self.controls.move(), seconds)
        if game.room and game.room.phase != phase and self.panel == "shop":
            self.panel = None

    def draw_world(self) -> None:
        self._scene.draw()

    def build(self, ui: Ui) -> None:
        game, room, seat = self.game, self.game.room, self.game.seats.get(self.game.me)
        ui.navigable = self._is_shopping() or (room is not None and room.phase == "podium")
        if not ui.navigable and self.chat.field is None and self.panel is None:
            ui.focus(None)  # Or Space would press a button, not blink.
        if room is None or seat is None or game.terrain is None:
            banner.draw_pill(ui, "Fetching the map…", down=0.5)
        elif room.phase == "podium":
            draw_podium(ui, game, room, seat, self.session.send)
        elif self._is_shopping():
            if draw_shop(ui, game, room, seat, self.controls, self.session.send):
                self._open(None)
        else:
            self._build_fight(ui, room, seat)
        if not self._is_shopping() or self.chat.field:
            self.chat.draw(ui, self._now)
        if self.panel == "pause":
            draw_pause_menu(ui, self._pause_entries(), really_paused=room is not None and room.paused)
        elif (
            self.panel == "room"
            and room
            and seat
            and lobby.draw_room(ui, game, room, seat, self.chat.muted, self.session.send)
        ):
            self._open(None)

    def _build_fight(self, ui: Ui, room: RoomState, seat: SeatState) -> None:
        game, controls = self.game, self.controls
        scores.draw_corner_scores(ui, game, room, self.frame)
        banner.draw_banner(ui, game, room)
        self._kill_feed.draw(ui)
        if not seat.watching:
            draw_spell_bar(ui, game, controls)
        if self.session.link:
            draw_badge(ui, self.session.link, self._now)
        if room.phase == "warmup":
            if wanted := lobby.draw_warmup(ui, game, room, seat, controls, self.session.send):
                self._open(wanted)
        elif room.phase == "fight" and game.me not in self.frame.wizards:
            hints = f"{controls.label('bolt')}: next · move keys: look around · {controls.label('shop')}: shop"
            banner.draw_watching(ui, game, None if self._following.free else self._following.watched, hints)
        if "scores" in controls.held:
            scores.draw_scoreboard(ui, game, room)

    def on_key(self, symbol: int, modifiers: int) -> None:
        if symbol == key.ESCAPE:
            self._escape()
        elif self.chat.field is None and (action := self.controls.action_of(key_name(symbol))):
            self._act(action)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        if action := self.controls.action_of(key_name(symbol)):
            self.controls.release(action)

    def on_click(self, x: float, y: float, button: int, modifiers: int) -> None:
        if self.chat.field:
            self.chat.close(self.ui)
        if action := self.controls.action_of(MOUSE_NAMES.get(button, "")):
            self._act(action)

    def on_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        if action := self.controls.action_of(MOUSE_NAMES.get(button, "")):
            self.controls.release(action)

    def on_deactivate(self) -> None:
        """The releases of whatever is held will go to another window."""
        self.controls.release_all()

    def on_hide_view(self) -> None:
        self.session.close(wait_s=0.3)

    def _act(self, action: Action) -> None:
        seat = self.game.seats.get(self.game.me)
        if action == "chat":
            self.controls.release_all()
            self.chat.open(self.ui)
        elif action == "ready" and seat:
            self.session.send(SetReady(ready=not seat.ready))
        elif action == "room" or (action == "shop" and self._may_shop()):
            self._open(None if self.panel == action else action)
        elif action == "bolt" and self.game.me not in self.frame.wizards:
            self._following.watch_next(self.frame.wizards)
        else:
            self.controls.press(action)

    def _escape(self) -> None:
        if self.chat.field:
            self.chat.close(self.ui)
        elif self.panel:
            self._open(None)
        elif self._playtest:
            self._back("")
        else:
            self._open("pause")

    def _open(self, panel: Panel | None) -> None:
        if "pause" in (panel, self.panel):
            self.session.pause(panel == "pause")
        if panel:
            self.controls.release_all()
        self.panel = panel

    def _pause_entries(self) -> dict[str, Callable[[], object]]:
        entries: dict[str, Callable[[], object]] = {
            "Resume": lambda: self._open(None),
            "Room": lambda: self._open("room"),
        }
        if self.session.local_server is None:
            entries["Keep a copy of this map"] = self._keep_map
        return entries | {"Leave the match": lambda: self._back("")}

    def _keep_map(self) -> None:
        if self.game.terrain:
            try:
                self.chat.note(f"Kept as {catalog.keep_copy(self.game.terrain.arena).name}, in the editor.", self._now)
            except UserError as error:
                self.chat.note(str(error), self._now)
        self._open(None)

    def _may_shop(self) -> bool:
        room = self.game.room
        return (
            room is not None and room.phase != "shop" and (room.free_spells or self.game.me not in self.frame.wizards)
        )

    def _is_shopping(self) -> bool:
        room, seat = self.game.room, self.game.seats.get(self.game.me)
        return self.panel == "shop" or (
            room is not None and room.phase == "shop" and seat is not None and not seat.watching
        )

    def _aim(self) -> tuple[float, float]:
        me = self.frame.wizards.get(self.game.me)
        x, y = self.window.stage.camera.to_world(*self.pointer)
        return (x - me.x, y - me.y) if me else (0, 0)
