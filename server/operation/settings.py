"""A dedicated server's settings: from flags, the environment and a TOML file, in that order."""

import difflib
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError

from maps.modes import MODE_NAMES, ModeName
from server.admission.limits import Limits
from server.match.policy import ROOM_SETTINGS
from server.match.twists import twist_called
from server.operation.passwords import checked, read_secret, without_leftovers
from shared.base import storage
from shared.base.errors import UserError, one_of
from shared.base.reading import read_toml
from shared.base.text import AnyCase, first_fault
from shared.net.address import Address, parse_public_address
from shared.sim.units import MAX_WIZARDS
from shared.wire.messages import BotLevel, Rounds, Sentence, ServerName, TeamCount
from shared.wire.port import DEFAULT_PORT
from shared.wire.relay import OFF, RelaySetting

PREFIX = "SPELLBRINK_"

_OTHER_VARIABLES = ("home", "lan", "config")
_PATHS = ("data", "spells", "certificate", "password_file")
_SECRETS = ("password", "password_file")
_SERVICE_LINK = re.compile(
    r"\w+_SERVICE_(HOST=.*|PORT(_\w+)?=\d+)|\w+_PORT=(tcp|udp|sctp)://.*|\w+_PORT_\d+_(TCP|UDP|SCTP)(_PROTO|_PORT|_ADDR)?=.*"
)
"""What Kubernetes sets in every pod for each Service, such as one called spellbrink or spellbrink-metrics."""


def _listed(value: object) -> object:
    """The environment has no lists, so there they are written with commas."""
    return [item.strip() for item in value.split(",") if item.strip()] if isinstance(value, str) else value


def _number(value: object) -> object:
    return int(value) if isinstance(value, str) and value.isdecimal() else value


def _twists(words: tuple[str, ...]) -> tuple[str, ...]:
    try:
        return tuple(dict.fromkeys(map(twist_called, words)))
    except UserError as error:
        raise ValueError(str(error)) from error


def _room_settings(words: tuple[str, ...]) -> tuple[str, ...]:
    """The host's own settings spell one of them `twist`."""
    try:
        names = [word.strip().lower().replace("-", "_") for word in words]
        names = [f"{name}s" if f"{name}s" in ROOM_SETTINGS else name for name in names]
        chosen = {one_of(name, ("all", "none", *ROOM_SETTINGS), "room setting") for name in names}
    except UserError as error:
        raise ValueError(str(error)) from error
    if "none" in chosen and len(chosen) > 1:
        raise ValueError("'none' stands alone")
    return tuple(name for name in ROOM_SETTINGS if chosen & {name, "all"})


Mode = Annotated[ModeName, AnyCase]
Port = Annotated[int, Field(ge=0, le=65535)]
TypedPath = Annotated[Path, AfterValidator(lambda path: Path(os.path.expanduser(path)))]  # noqa: PTH111


class Settings(Limits):
    host: str | None = None
    port: Port = DEFAULT_PORT
    data: TypedPath = Field(default_factory=lambda: storage.home() / "server")
    name: ServerName = "Spellbrink server"
    motd: Sentence = ""
    password: SecretStr | None = None
    password_file: TypedPath | None = None
    certificate: TypedPath | None = None
    relay: RelaySetting = OFF
    public_address: Annotated[Address, BeforeValidator(lambda typed: parse_public_address(str(typed)))] | None = None

    map: Annotated[tuple[str, ...], BeforeValidator(_listed)] = ()
    mode: Mode | None = None
    modes: Annotated[tuple[Mode, ...], BeforeValidator(_listed), Field(min_length=1)] = MODE_NAMES
    rounds: Rounds = 7
    teams: Annotated[TeamCount, BeforeValidator(_number)] = 0
    room_size: Annotated[int, Field(ge=1, le=MAX_WIZARDS)] = 8
    bots: Annotated[int, Field(ge=0, le=MAX_WIZARDS)] = 0
    max_room_bots: Annotated[int, Field(ge=0, le=MAX_WIZARDS)] = MAX_WIZARDS
    bot_level: Annotated[BotLevel, AnyCase] = "normal"
    charms: bool = True
    twist: Annotated[tuple[str, ...], BeforeValidator(_listed), AfterValidator(_twists)] = ()
    ghosts: bool = True
    new_map_each_round: bool = False
    leader_may: Annotated[tuple[str, ...], BeforeValidator(_listed), AfterValidator(_room_settings)] = ROOM_SETTINGS
    uploads: bool = False
    spells: TypedPath | None = None
    replays_mb: Annotated[int, Field(ge=0, le=100_000)] = 0

    drain_seconds: Annotated[int, Field(ge=1, le=86_400)] = 1200
    log_format: Annotated[Literal["text", "json"], AnyCase] = "text"
    metrics_port: Port | None = None
    metrics_host: str = "127.0.0.1"

    @property
    def first_mode(self) -> ModeName:
        return self.mode or self.modes[0]

    def read_password(self) -> str:
        if self.password_file:
            return read_secret(self.password_file)
        return checked(self.password.get_secret_value(), "the password") if self.password is not None else ""


class _Given(NamedTuple):
    value: object
    spelling: str
    """How and where the host wrote the key."""


def read_settings(flags: Mapping[str, Any]) -> Settings:
    config = _config_path(flags)
    given: dict[str, _Given] = {}
    for layer in (_from_file(config) if config else {}, _from_environment(), _from_flags(flags)):
        secrets = [layer[key].spelling for key in _SECRETS if key in layer]
        if len(secrets) > 1:
            raise UserError(f"{' and '.join(secrets)} are both set; keep one")
        given = {key: earlier for key, earlier in given.items() if not (secrets and key in _SECRETS)} | layer
    try:
        settings = Settings.model_validate({key: value for key, (value, _) in given.items()})
    except ValidationError as error:
        spelling = given[str(error.errors()[0]["loc"][0])].spelling
        raise UserError(f"{spelling}: {first_fault(error, skip=2)}") from error
    if settings.password and given["password"].spelling.upper() == f"{PREFIX}PASSWORD":
        without_leftovers(settings.password.get_secret_value(), f"{PREFIX}PASSWORD")
    if settings.first_mode not in settings.modes:
        raise UserError(f"{given['mode'].spelling}: '{settings.mode}' is not allowed by {given['modes'].spelling}")
    if settings.bots > settings.max_room_bots:
        raise UserError(f"{given['bots'].spelling} is more than {given['max_room_bots'].spelling} allows")
    return settings


def read_data_folder(flags: Mapping[str, Any]) -> Path:
    """It passes over every other setting, so that a mistake in one does not cut an admin off from a running server."""
    typed = flags.get("data") or os.environ.get(f"{PREFIX}DATA", "").strip()
    if not typed and (config := _config_path(flags)) and (in_file := read_toml(config).get("data")):
        typed = config.parent / os.path.expanduser(str(in_file))  # noqa: PTH111
    return (Settings(data=typed) if typed else Settings()).data


def _config_path(flags: Mapping[str, Any]) -> Path | None:
    typed = flags.get("config") or os.environ.get(f"{PREFIX}CONFIG")
    return Path(typed) if typed else None


def _from_flags(flags: Mapping[str, Any]) -> dict[str, _Given]:
    return {
        key: _Given(value, f"--{key.replace('_', '-')}")
        for key, value in flags.items()
        if key != "config" and value not in (None, [], ())
    }


def _from_environment() -> dict[str, _Given]:
    layer = {}
    for variable, value in os.environ.items():
        key = variable[len(PREFIX) :].lower()
        is_ours = variable.upper().startswith(PREFIX) and not _SERVICE_LINK.fullmatch(f"{variable}={value}")
        if is_ours and key not in _OTHER_VARIABLES:
            _require_known(key, variable)
            # Compose files pass unset variables on as empty ones. For a secret, that must not open the server.
            if value.strip() or key in _SECRETS:
                layer[key] = _Given(value if key == "password" else value.strip(), variable)
    return layer


def _from_file(path: Path) -> dict[str, _Given]:
    table = read_toml(path)
    if table.pop("format", 1) != 1:
        raise UserError(f"{path}: 'format' must be 1")
    layer = {}
    for typed_key, value in table.items():
        key, spelling = typed_key.replace("-", "_"), f"'{typed_key[:40]}' in {path}"
        _require_known(key, spelling)
        if key in layer:
            raise UserError(f"{spelling} is given twice")
        if isinstance(value, bool) and Settings.model_fields[key].annotation is not bool:
            raise UserError(f"{spelling} cannot be true or false")
        if key in _PATHS and isinstance(value, str):
            value = path.parent / os.path.expanduser(value)  # noqa: PTH111
        elif key == "map" and isinstance(names := _listed(value), list):
            value = [_beside(path, name) for name in names]
        layer[key] = _Given(value, spelling)
    return layer


def _beside(config: Path, name: object) -> object:
    """A map's file may be named from the config file's folder."""
    return str(config.parent / name) if isinstance(name, str) and os.path.isfile(config.parent / name) else name  # noqa: PTH113


def _require_known(key: str, spelling: str) -> None:
    if key not in Settings.model_fields:
        near = difflib.get_close_matches(key[:40], Settings.model_fields, n=1)
        raise UserError(f"{spelling} is not a setting" + (f"; did you mean '{near[0]}'?" if near else ""))
