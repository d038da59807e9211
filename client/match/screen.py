"""The match: each frame it hands the controls to its source, moves the game on, and draws the scene and the HUD."""

import dataclasses
from collections.abc import Callable

from arcade import key

from client.audio.match_sounds import MatchSounds
from client.gamepad import Gamepad
from client.keyboard import MOUSE_NAMES, key_name
from client.keys import Action
from client.match.controls import PAD_ACTIONS, WALKING
from client.match.couch import Couch
from client.match.following import Following
from client.match.hud.hud import Hud
from client.match.hud.moderation import VOTE_KEYS
from client.match.player import Player
from client.match.scene import Scene
from client.palette import palette
from client.play.game import Frame, Game
from client.play.source import Source
from client.replays.in_match import MatchReplays
from client.settings import Settings
from client.ui.kit import Ui
from client.ui.screen import Screen
from client.window import GameWindow
from shared.wire.costume import EMOTES
from shared.wire.messages import Emote, SetReady
from shared.wire.snapshot import ThingRow, WizardRow

_RULES_SHARE = 0.13
"""Of the window's height, what the warm-up's rules cover."""


class MatchScreen(Screen):
    playlist = "battle"

    def __init__(
        self, window: GameWindow, source: Source, back: Callable[[str], None], *, playtest: bool = False
    ) -> None:
        super().__init__(window)
        self.source = source
        self.game = Game.joined(source.welcome)
        self.frame = Frame()
        self.couch = Couch(window, source, self.game)
        self.controls = self.couch.first.controls
        """Those that the keys and the mouse work."""
        self.following = Following(window.stage.camera)
        self.replays = MatchReplays(window, self.game, is_a_match=not (playtest or source.is_practice))
        self.hud = Hud(window, source, self.game, self.couch, self.following, lambda: back(""), self.replays.save_clip)
        self.scene = Scene(window.stage, self.game, self.hud.chat.muted)
        self._sounds = MatchSounds(window.audio, self.game, self.hud.chat.muted)
        self._back, self._playtest = back, playtest
        self._settings: Settings | None = None

    def update(self, seconds: float) -> None:
        source, game, couch = self.source, self.game, self.couch
        if source.ended:
            self._back(source.ended)
            return
        if self.window.settings is not self._settings:
            self._use(self.window.settings)
        camera, now = self.window.stage.camera, source.now()
        is_in_a_menu = self.hud.covers_the_fight
        for player in couch.players:
            player.controls.is_in_a_menu = is_in_a_menu
        intents = couch.intents(self.frame, camera.to_world(*self.pointer), seconds)
        if self.was_touched:
            self.was_touched = False
            couch.note_touch(couch.first)
        couch.tell_who_is_still_here(now)
        feed = source.take(intents, now)
        frame = self.frame = game.advance(feed, now, seconds)
        couch.update(frame, seconds)
        self.hud.update(frame, now, seconds)
        self.replays.take(feed.news)
        self.replays.update(seconds, is_busy=self.hud.panel is not None or self.hud.chat.field is not None)

        bodies = [body for player in couch.players if (body := frame.body(player.id))]
        had_the_stage, self.moves_the_stage = self.moves_the_stage, self.replays.last_kill is None
        if self.moves_the_stage:
            self._show(frame if had_the_stage else dataclasses.replace(frame, new_world=True), bodies, seconds)
        listener = bodies[0] if len(bodies) == 1 else camera
        self._sounds.update(frame, listener.x, listener.y, seconds)

    def draw_world(self) -> None:
        if self.replays.last_kill:
            self.replays.last_kill.draw_world()
            return
        if self.hud.full_screen:
            self.window.stage.draw_background()
            return
        for player in self.couch.players:
            self.scene.mark_intent(player.id, player.controls)
        self.scene.draw()

    def build(self, ui: Ui) -> None:
        if self.replays.last_kill:
            self.replays.last_kill.build(ui)
        else:
            self.hud.build(ui)

    def on_key(self, symbol: int, modifiers: int) -> None:
        if symbol == key.F9 and self.controls.action_of(key_name(symbol)) is None:
            self.replays.save_clip()
        elif key_name(symbol) in VOTE_KEYS and self.controls.action_of(key_name(symbol)) is None:
            self.hud.voting.answer(VOTE_KEYS[key_name(symbol)])
        elif self.replays.skip():
            return
        elif symbol == key.ESCAPE:
            self._escape()
        elif symbol == key.F3:
            self.hud.diagnostics.shown ^= True
        elif self.hud.chat.field is None:
            self._press_key(key_name(symbol))

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._release(self.couch.first, self.controls.action_of(key_name(symbol)))

    def on_click(self, x: float, y: float, button: int, modifiers: int) -> None:
        if self.replays.skip():
            return
        if self.hud.chat.field:
            self.hud.chat.close(self.ui)
        self._press_key(MOUSE_NAMES.get(button, ""))

    def on_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._release(self.couch.first, self.controls.action_of(MOUSE_NAMES.get(button, "")))

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        super().on_mouse_motion(x, y, dx, dy)
        self.controls.on_pad = False

    def on_pad_button(self, pad: Gamepad, button: str, down: bool) -> None:
        if down and not button.startswith("stick") and self.replays.skip():
            return
        player = self.couch.player_with(pad)
        if player is None and down:
            player = self.couch.offer_a_seat(pad, button)
        if player is None:
            return
        player.controls.on_pad = True
        self.couch.note_touch(player)
        action = PAD_ACTIONS[button][0] if button in PAD_ACTIONS else None
        if not down:
            self._release(player, action)
        elif button == "start" or self.ui.pad_keyboard or (self.hud.covers_the_fight and action != "ready"):
            super().on_pad_button(pad, button, down)
        else:
            self._press(player, action)

    def player_with(self, pad: Gamepad) -> int:
        return (self.couch.player_with(pad) or self.couch.first).number

    def on_back(self) -> None:
        """Unlike Escape, it opens no menu over everyone's shopping."""
        if self.hud.panel:
            self._escape()

    def on_close(self) -> bool:
        """Says whether the window stays open. A host is asked once, and closing it again is an answer."""
        if not self.hud.guests or self.hud.panel == "quit":
            return False
        self.replays.skip()
        self.hud.open("quit")
        return True

    def on_deactivate(self) -> None:
        """The releases of whatever is held will go to another window."""
        self.controls.release_all()

    def on_hide_view(self) -> None:
        self.window.awaited_key = None
        if self.hud.panel == "settings":
            self.window.remember()
        self.window.stage.camera.stop_zooming()
        self.replays.close(ended_early=bool(self.source.ended))
        self.source.close()

    def _show(self, frame: Frame, bodies: list[WizardRow | ThingRow], seconds: float) -> None:
        players, terrain = self.couch.players, self.game.terrain
        self.scene.advance(frame, seconds, is_hidden=self.hud.full_screen is not None and not frame.new_world)
        if frame.new_world:
            self.following.jump()
        if terrain and (frame.wizards or not frame.new_world):
            aim = self.controls.aim if len(players) == 1 else (0, 0)
            move = max((player.controls.move() for player in players), key=any)
            self.following.headroom = _RULES_SHARE if self.game.room and self.game.room.phase == "warmup" else 0
            self.following.update(terrain, bodies, frame.wizards, aim, move, seconds)

    def _use(self, settings: Settings) -> None:
        self._settings = settings
        self.controls.use(settings)
        self.game.palette = palette(colour_blind=settings.colour_blind)
        self.scene.animations.suit(settings)
        self.following.leads = not settings.reduced_motion

    def _press_key(self, name: str) -> None:
        action = self.controls.action_of(name)
        self.controls.on_pad = False
        if action in WALKING:
            self.couch.note_walk_by_keys()
        self._press(self.couch.first, action)

    def _press(self, player: Player, action: Action | None) -> None:
        hud, seat = self.hud, self.game.seats.get(player.id)
        if action == "chat":
            self.controls.release_all()
            hud.chat.open(self.ui)
        elif action == "ready" and hud.coach:
            self._back("")
        elif action == "ready" and seat:
            self.ui.input.actor = player.number  # So that a shared button shows what came of it.
            player.send(SetReady(ready=not seat.ready))
        elif action in ("room", "shop"):
            if hud.panel or self.couch.may_cover_the_fight(player, self.frame):
                hud.open(None if hud.panel == action else action)
        elif action in EMOTES:
            player.send(Emote(emote=action))
        elif action == "bolt" and not any(map(self.frame.body, self.game.mine.values())):
            self.following.watch_next(self.frame.wizards)
        elif action:
            player.controls.press(action)

    def _release(self, player: Player, action: Action | None) -> None:
        if action:
            player.controls.release(action)

    def _escape(self) -> None:
        if self.hud.chat.field:
            self.hud.chat.close(self.ui)
        elif self.hud.panel:
            self.hud.open(None)
        elif self._playtest:
            self._back("")
        else:
            self.hud.open("pause")
