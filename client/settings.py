"""The player's settings, kept in settings.toml."""

from pathlib import Path
from typing import Annotated, Literal, Self

import tomli_w
from pydantic import Field, ValidationError, field_validator

from client.keyboard import PLACES, Layout, is_key_name, key_name, symbol_named
from client.keys import PRESETS, Action, Preset
from client.old_keys import PlaceOfCode, keys_by_place
from shared.base import storage
from shared.base.errors import UserError
from shared.base.reading import parse_toml, read_bounded
from shared.base.text import AnyCase, first_fault
from shared.wire.costume import EMOTES, Hat
from shared.wire.messages import Color, Message, Name, RoomSettings
from shared.wire.relay import PUBLIC, RelaySetting

Quality = Literal["auto", "low", "high"]

_Volume = Annotated[float, Field(ge=0, le=1)]


class Settings(Message):
    format: Literal[1, 2] = 2
    """In format 1, keys went by their letters. `load_settings` moves them to their places."""
    name: Name = ""
    color: Color | None = None
    hat: Annotated[Hat, AnyCase] | None = None
    music_volume: _Volume = 0.7
    effects_volume: _Volume = 1.0
    fullscreen: bool = False
    quality: Annotated[Quality, AnyCase] = "auto"
    reduced_motion: bool = False
    reduced_flashing: bool = False
    colour_blind: bool = False
    rivals_talk: bool = True
    offer_practice: bool = True
    record_matches: bool = True
    show_last_kill: bool = True
    relay: RelaySetting = PUBLIC
    play_room: RoomSettings | None = None
    """As it was last set up under Play."""
    host_room: RoomSettings | None = None
    preset: Annotated[Preset, AnyCase] = "qwerty"
    keys: dict[Action, Annotated[str, Field(max_length=40)]] = {}  # noqa: RUF012 (pydantic copies a default)
    """Where they differ from the preset's."""

    @field_validator("keys")
    @classmethod
    def _keys_exist(cls, keys: dict[Action, str]) -> dict[Action, str]:
        keys = {action: name.strip().upper() for action, name in keys.items()}
        for action, name in keys.items():
            if not is_key_name(name):
                raise ValueError(f"there is no key called '{name}', for {action}")
        # pyglet has two names for some keys.
        return {action: key_name(symbol) if (symbol := symbol_named(name)) else name for action, name in keys.items()}

    @property
    def bindings(self) -> dict[Action, str]:
        """A file from before the emotes may use their keys for something else. Such an emote takes a free key."""
        bound = PRESETS[self.preset] | self.keys
        for emote in EMOTES:
            if emote not in self.keys and bound[emote] in self.keys.values():
                bound[emote] = next(name for name in map(key_name, PLACES.values()) if name not in bound.values())
        return bound

    def changed(self, **fields: object) -> Self:
        return self.model_validate(self.model_dump() | fields)

    def with_key(self, action: Action, name: str) -> Self:
        """Whatever had that key takes this action's old one, so nothing is ever left without."""
        before, preset = self.bindings, PRESETS[self.preset]
        after = {other: before[action] if bound == name else bound for other, bound in before.items()} | {action: name}
        return self.changed(keys={other: bound for other, bound in after.items() if bound != preset[other]})


def load_settings(layout: Layout | None = None, place_of_code: PlaceOfCode = lambda code: None) -> tuple[Settings, str]:
    """The settings, and what the player should be told. A file that cannot be used is set aside, never overwritten.

    The keyboard is needed only to move the keys of a format 1 file.
    """
    path = _path()
    if not path.exists():
        return Settings(), ""
    try:
        settings = Settings.model_validate({"format": 1} | parse_toml(read_bounded(path)))
        if settings.format == 1:
            keys = keys_by_place(settings.preset, settings.keys, layout or Layout(), place_of_code)
            settings = settings.changed(format=2, keys=keys)
        return settings, ""
    except (UserError, ValidationError) as error:
        cause = first_fault(error) if isinstance(error, ValidationError) else str(error)
    try:
        aside = storage.set_aside(path)
    except OSError as error:
        raise UserError(f"{path} cannot be used ({cause}), nor set aside ({error.strerror})") from error
    return (
        Settings(),
        f"Your settings could not be read ({cause}). The defaults are in use, and the file is kept as {aside}",
    )


def save_settings(settings: Settings) -> None:
    storage.save(_path(), tomli_w.dumps(settings.model_dump(exclude_none=True)).encode())


def _path() -> Path:
    return storage.home() / "settings.toml"
