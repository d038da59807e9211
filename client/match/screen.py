"""The match: each frame it hands the controls to its source, moves the game on, and draws the scene and the HUD."""

import math
from collections.abc import Callable

from arcade import key

from client.audio.match_sounds import MatchSounds
from client.keyboard import MOUSE_NAMES, key_name
from client.keys import Action
from client.match.controls import PAD_ACTIONS, Controls
from client.match.following import Following
from client.match.hud.hud import Hud
from client.match.scene import Scene
from client.palette import palette
from client.play.game import Frame, Game
from client.play.source import Source
from client.settings import Settings
from client.ui.kit import Ui
from client.ui.screen import Screen
from client.window import GameWindow
from shared.sim.inputs import Input
from shared.wire.messages import SetReady, StillHere

_DIMMED_FLASH = 0.25
_SIGN_OF_LIFE_EVERY_S = 3


class MatchScreen(Screen):
    playlist = "battle"

    def __init__(
        self, window: GameWindow, source: Source, back: Callable[[str], None], *, playtest: bool = False
    ) -> None:
        super().__init__(window)
        self.source = source
        self.game = Game(source.welcome)
        self.frame = Frame()
        self.controls = Controls(window.settings, window.gamepad, lambda: window.layout)
        self.scene = Scene(window.stage, self.game)
        self.following = Following(window.stage.camera)
        self.hud = Hud(window, source, self.game, self.controls, self.following, leave=lambda: back(""))
        self._sounds = MatchSounds(window.audio, self.game, self.hud.chat.muted)
        self._back, self._playtest = back, playtest
        self._settings: Settings | None = None
        self._next_sign_of_life = -math.inf

    def update(self, seconds: float) -> None:
        source, game, controls = self.source, self.game, self.controls
        if source.ended:
            self._back(source.ended)
            return
        if self.window.settings is not self._settings:
            self._use(self.window.settings)
        me, now = self.frame.wizards.get(game.me) or self.frame.ghost, source.now()
        intent = controls.intent(me and (me.x, me.y), self.window.stage.camera.to_world(*self.pointer), seconds)
        self._tell_if_still_here(intent, now)
        frame = self.frame = game.advance(source.take(intent, now), now, seconds)

        self.scene.advance(frame, seconds)
        self.hud.update(frame, now, seconds)
        if frame.new_world:
            self.following.jump()
        me = frame.wizards.get(game.me) or frame.ghost
        if game.terrain and (frame.wizards or not frame.new_world):
            self.following.update(game.terrain.arena, me, frame.wizards, controls.aim, controls.move(), seconds)
        listener = me or self.window.stage.camera
        self._sounds.update(frame, listener.x, listener.y, seconds)

    def draw_world(self) -> None:
        self.scene.mark_intent(self.controls)
        self.scene.draw()

    def build(self, ui: Ui) -> None:
        self.hud.build(ui)

    def on_key(self, symbol: int, modifiers: int) -> None:
        if symbol == key.ESCAPE:
            self._escape()
        elif symbol == key.F3:
            self.hud.diagnostics.shown ^= True
        elif self.hud.chat.field is None:
            self.controls.on_pad = False
            self._press(self.controls.action_of(key_name(symbol)))

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._release(self.controls.action_of(key_name(symbol)))

    def on_click(self, x: float, y: float, button: int, modifiers: int) -> None:
        if self.hud.chat.field:
            self.hud.chat.close(self.ui)
        self.controls.on_pad = False
        self._press(self.controls.action_of(MOUSE_NAMES.get(button, "")))

    def on_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._release(self.controls.action_of(MOUSE_NAMES.get(button, "")))

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        super().on_mouse_motion(x, y, dx, dy)
        self.controls.on_pad = False

    def on_pad_button(self, button: str, down: bool) -> None:
        self.controls.on_pad = True
        action = PAD_ACTIONS[button][0] if button in PAD_ACTIONS else None
        if not down:
            self._release(action)
        elif button == "start" or (self.hud.covers_the_fight and action != "ready"):
            super().on_pad_button(button, down)
        else:
            self._press(action)

    def on_deactivate(self) -> None:
        """The releases of whatever is held will go to another window."""
        self.controls.release_all()

    def on_hide_view(self) -> None:
        self.window.awaited_key = None
        if self.hud.panel == "settings":
            self.window.remember()
        self.source.close()

    def _tell_if_still_here(self, intent: Input, now: float) -> None:
        """The aim is no sign of life, since it changes whenever the camera moves."""
        self.was_touched |= bool(intent.move_x or intent.move_y or intent.buttons)
        if self.was_touched and now >= self._next_sign_of_life:
            self.was_touched, self._next_sign_of_life = False, now + _SIGN_OF_LIFE_EVERY_S
            self.source.send(StillHere())

    def _use(self, settings: Settings) -> None:
        self._settings = settings
        self.controls.use(settings)
        self.game.palette = palette(colour_blind=settings.colour_blind)
        self.scene.animations.shakes = self.following.leads = not settings.reduced_motion
        self.scene.animations.brightness = _DIMMED_FLASH if settings.reduced_flashing else 1

    def _press(self, action: Action | None) -> None:
        hud, seat = self.hud, self.game.seats.get(self.game.me)
        if action == "chat":
            self.controls.release_all()
            hud.chat.open(self.ui)
        elif action == "ready" and hud.coach:
            self._back("")
        elif action == "ready" and seat:
            self.source.send(SetReady(ready=not seat.ready))
        elif action in ("room", "shop"):
            hud.open(None if hud.panel == action else action)
        elif action == "bolt" and self.game.me not in self.frame.wizards and not self.frame.ghost:
            self.following.watch_next(self.frame.wizards)
        elif action:
            self.controls.press(action)

    def _release(self, action: Action | None) -> None:
        if action:
            self.controls.release(action)

    def _escape(self) -> None:
        if self.hud.chat.field:
            self.hud.chat.close(self.ui)
        elif self.hud.panel:
            self.hud.open(None)
        elif self._playtest:
            self._back("")
        else:
            self.hud.open("pause")
