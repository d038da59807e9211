"""Who is banned. A ban is on disk before it takes effect, so none is lost in a restart."""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

import tomli_w
from pydantic import AfterValidator, Field, ValidationError

from server.admission.origin import LOOPBACK, origin_of
from shared.base import storage
from shared.base.errors import UserError
from shared.base.reading import read_toml
from shared.base.text import PlainText, first_fault
from shared.wire.messages import Message, Name

FILE_NAME = "bans.toml"
MAX_BANS = 2000
"""Even at their longest, this many fit a file that can be read back."""
PLAYER_ID_PATTERN = r"^[0-9a-f]{16}$"

Reason = Annotated[PlainText, Field(max_length=120)]


def player_id(key: bytes) -> str:
    """What logs and admins know a player by. The key itself would let them pose as that player."""
    return hashlib.sha256(key).hexdigest()[:16]


def typed_origin(text: str) -> str:
    return text if text in ("", LOOPBACK) else origin_of(text.strip().removesuffix("/64"))


class Ban(Message):
    player: Annotated[str, Field(pattern=PLAYER_ID_PATTERN)]
    address: Annotated[str, AfterValidator(typed_origin)] = ""
    name: Name = ""
    reason: Reason = ""

    @property
    def notice(self) -> str:
        return f"You are banned from this server. {self.reason}"


class _File(Message):
    format: Literal[1]
    """Required, so that a file that was cut to nothing does not read as no bans."""
    bans: tuple[Ban, ...]


class Bans:
    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self._index(_read(path) if path and os.path.lexists(path) else ())

    @property
    def all(self) -> list[Ban]:
        return list(self._by_player.values())

    def find(self, player: str, origin: str) -> Ban | None:
        return self._by_player.get(player) or self._by_origin.get(origin)

    def add(self, ban: Ban) -> None:
        if len(self._by_player) >= MAX_BANS:
            raise UserError(f"the ban list is at its limit of {MAX_BANS}; lift some first")
        earlier = self._by_player.get(ban.player)
        if earlier and not ban.address:
            ban = ban.model_copy(update={"address": earlier.address})
        self._store([*(other for other in self.all if other is not earlier), ban])

    def lift(self, lifted: list[Ban]) -> None:
        self._store([ban for ban in self.all if ban not in lifted])

    def _store(self, bans: list[Ban]) -> None:
        if self._path:
            storage.save(self._path, tomli_w.dumps(_File(format=1, bans=tuple(bans)).model_dump()).encode())
        self._index(bans)

    def _index(self, bans: Sequence[Ban]) -> None:
        self._by_player = {ban.player: ban for ban in bans}
        self._by_origin = {ban.address: ban for ban in bans if ban.address}


def _read(path: Path) -> tuple[Ban, ...]:
    try:
        return _File.model_validate(read_toml(path)).bans
    except ValidationError as error:
        raise UserError(f"the ban list {path} is damaged ({first_fault(error)}); mend it or delete it") from error
