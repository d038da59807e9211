"""The settings, as a dialog that both menus open. Changes act at once, and are saved on closing."""

from typing import get_args

from arcade import key

from client.characters.hats import title_of, unlocked
from client.characters.portraits import draw_head
from client.keyboard import key_name
from client.keys import ACTION_WORDS, Action, Preset
from client.palette import palette
from client.screens.wardrobe import own_outfit
from client.settings import Quality, Settings
from client.ui import theme
from client.ui.editing import TextField
from client.ui.kit import Ui
from client.ui.layout import Rect
from client.ui.swatches import pick_colour
from client.window import AwaitedKey, GameWindow
from shared.base.errors import UserError
from shared.wire.messages import MAX_NAME_CHARS
from shared.wire.relay import parse_relay

_ROW = 40
_PRESET_WORDS = {"qwerty": "QWERTY", "azerty": "AZERTY", "trackpad": "Trackpad"}
_RESERVED = {"F3": "shows the diagnostics", "F9": "saves a clip", "F11": "goes full screen"}


class SettingsDialog:
    def __init__(self, window: GameWindow) -> None:
        self._window = window
        self._name = TextField(window.settings.name, max_length=MAX_NAME_CHARS)
        self._relay = TextField(window.settings.relay, max_length=80)
        self._error = ""
        self._key_news = ""

    def build(self, ui: Ui) -> bool:
        """Says whether it has been closed."""
        with ui.dialog("Settings", 1120, 560) as dialog:
            body, footer = dialog.body.rows(None, theme.ROW_HEIGHT)
            left, right = body.columns(460, None, gap=28)
            wanted = self._keys(ui, right, self._general(ui, left, self._window.settings))
            if wanted != self._window.settings:
                self._window.apply(wanted)
            relay, note, done = footer.columns(460, None, 200)
            words, field = relay.columns(150, None)
            ui.label(words.inset(theme.PADDING, 0), "Relay for invites", size=15)
            ui.text_field(field, "public, off, or a URL", self._relay)
            ui.label(note, self._error, size=theme.SMALL_SIZE, colour=theme.BAD, wrap=True)
            return (ui.button(done, "Done", primary=True) or dialog.dismissed) and self._save()

    def _save(self) -> bool:
        """If that fails, the first try shows why, and the second closes all the same."""
        trouble = ""
        try:
            self._window.apply(self._window.settings.changed(relay=parse_relay(self._relay.text)))
        except ValueError as error:
            trouble = f"The relay is unchanged: {error}."
        try:
            self._window.save_settings()
        except UserError as error:
            trouble = f"These will last only until you quit: {error}"
        told, self._error = self._error == trouble, trouble
        return told or not trouble

    def _general(self, ui: Ui, rect: Rect, now: Settings) -> Settings:
        name, colours, music, effects, fullscreen, quality, motion, flashing, blind, talk, note = rect.rows(
            *[_ROW] * 10, None, gap=9
        )
        name, face, hats = name.columns(None, _ROW + 8, 170, gap=6)
        ui.text_field(name, "Your name", self._name)
        worn = own_outfit(self._window)
        choices = unlocked(self._window.record.record)
        hat = ui.choice(hats, "Hat", choices, worn.hat, show=title_of, labelled=False)
        draw_head(ui, face.inset(0, -4), worn)
        picked = pick_colour(ui, colours, palette(colour_blind=now.colour_blind), now.color)
        ui.label(
            note, "Your name, hat and colour apply from the next match that you join.", size=13, colour=theme.MUTED
        )
        return now.changed(
            name=self._name.text,
            color=now.color if picked is None else picked,
            hat=now.hat if hat == worn.hat else hat,
            music_volume=ui.slider(music, "Music", now.music_volume),
            effects_volume=ui.slider(effects, "Sounds", now.effects_volume),
            fullscreen=ui.toggle(fullscreen, "Full screen (F11)", now.fullscreen),
            quality=ui.choice(quality, "Effects quality", get_args(Quality), now.quality, show=str.capitalize),
            reduced_motion=ui.toggle(motion, "Reduced motion", now.reduced_motion),
            reduced_flashing=ui.toggle(flashing, "Reduced flashing", now.reduced_flashing),
            colour_blind=ui.toggle(blind, "Colour-blind palette", now.colour_blind),
            rivals_talk=ui.toggle(talk, "Rivals talk", now.rivals_talk),
        )

    def _keys(self, ui: Ui, rect: Rect, now: Settings) -> Settings:
        top, *rows, note = rect.rows(_ROW, *[None] * (len(ACTION_WORDS) // 2), 24, gap=6)
        presets, reset = top.columns(None, 130)
        preset = ui.choice(presets, "Keys", get_args(Preset), now.preset, show=_PRESET_WORDS.__getitem__)
        if ui.button(reset, "Reset", enabled=bool(now.keys)) or preset != now.preset:
            now = now.changed(preset=preset, keys={})
            self._key_news = ""
        cells = [row.columns(None, None, gap=20)[side] for side in (0, 1) for row in rows]
        waiting = self._window.awaited_key
        for (action, words), cell in zip(ACTION_WORDS.items(), cells, strict=True):
            button, label = cell.columns(104, None)
            ui.label(label, words, size=15)
            shown = "…" if waiting and waiting.name == action else self._window.layout.label(now.bindings[action])
            if ui.button(button, shown, name=words, primary=shown == "…", size=15):
                self._await_key(action)
        hint = "Press a key or a mouse button. Escape keeps the old one." if waiting else self._key_news
        usual = "A gamepad works as soon as it is plugged in. In a match, A on a spare one joins."
        ui.label(note, hint or usual, size=13, colour=theme.ACCENT if hint else theme.MUTED)
        return now

    def _await_key(self, action: Action) -> None:
        def take(symbol_or_button: int | str) -> None:
            if isinstance(symbol_or_button, str):
                self._bind(action, symbol_or_button)
            elif symbol_or_button != key.ESCAPE:
                self._bind(action, key_name(symbol_or_button))

        self._key_news = ""
        self._window.awaited_key = AwaitedKey(action, take)

    def _bind(self, action: Action, name: str) -> None:
        if name in _RESERVED:
            self._key_news = f"{name} always {_RESERVED[name]}, so {ACTION_WORDS[action]} keeps its key."
            return
        before, label = self._window.settings, self._window.layout.label
        self._window.apply(before.with_key(action, name))
        for other, bound in before.bindings.items():
            if bound == name and other != action:
                freed = label(before.bindings[action])
                self._key_news = f"{label(name)} was the key for {ACTION_WORDS[other]}, which is now on {freed}."
