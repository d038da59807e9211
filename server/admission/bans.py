"""Who is banned. A ban is on disk before it takes effect, so none is lost in a restart."""

import hashlib
import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Literal

import tomli_w
from pydantic import AfterValidator, Field, ValidationError

from server.admission.origin import LOOPBACK, origin_of
from shared.base import storage
from shared.base.errors import UserError
from shared.base.reading import MAX_FILE_BYTES, decode, read_bounded, read_toml
from shared.base.text import AnyCase, PlainText, first_fault
from shared.wire.messages import Message, Name

FILE_NAME = "bans.toml"
MAX_BANS = 2000
"""Even at their longest, this many fit a file that can be read back."""
PLAYER_ID_PATTERN = r"^[0-9a-f]{16}$"
_TEXT_OR_COMMENT = re.compile(r""""(?:\\.|[^"\\\n])*"|'[^'\n]*'|(#.*)""")

Reason = Annotated[PlainText, Field(max_length=120)]


def player_id(key: bytes) -> str:
    """What logs and admins know a player by. The key itself would let them pose as that player."""
    return hashlib.sha256(key).hexdigest()[:16]


def typed_origin(text: str) -> str:
    return text if text in ("", LOOPBACK) else origin_of(text.strip().removesuffix("/64"))


class Ban(Message):
    player: Annotated[str, Field(pattern=PLAYER_ID_PATTERN), AnyCase]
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
    """The host may edit the file at any time, so each change is made to what is in it then."""

    def __init__(self, path: Path | None = None, bans: Sequence[Ban] = ()) -> None:
        """Without a path they last as long as the server, and begin as those given."""
        self._path = path
        self._index(_read(path)[0] if path else bans)

    def find(self, player: str, origin: str) -> Ban | None:
        return self._by_player.get(player) or self._by_origin.get(origin)

    def reread(self) -> "Bans":
        return Bans(self._path, self.all)

    def add(self, ban: Ban) -> None:
        """It replaces that player's bans, but for any of another address, and fills its blanks from them."""
        bans, comments = self._latest()
        if len(bans) >= MAX_BANS:
            raise UserError(f"the ban list is at its limit of {MAX_BANS}; lift some first")
        for earlier in reversed([other for other in bans if other.player == ban.player]):
            ban = earlier.model_copy(update=ban.model_dump(exclude_defaults=True))
        kept = [other for other in bans if other.player != ban.player or other.address not in ("", ban.address)]
        self._store([*kept, ban], comments)

    def lift(self, choose: Callable[[Sequence[Ban]], list[Ban]]) -> list[Ban]:
        """Lifts those that are chosen from the list, and gives them."""
        bans, comments = self._latest()
        lifted = choose(bans)
        self._store([ban for ban in bans if ban not in lifted], comments)
        return lifted

    def _latest(self) -> tuple[Sequence[Ban], str]:
        return _read(self._path) if self._path else (self.all, "")

    def _store(self, bans: list[Ban], comments: str) -> None:
        if self._path:
            content = (comments + tomli_w.dumps(_File(format=1, bans=tuple(bans)).model_dump())).encode()
            if len(content) > MAX_FILE_BYTES:
                raise UserError(f"{self._path} would be too large to read back; shorten its comments")
            storage.save(self._path, content)
        self._index(bans)

    def _index(self, bans: Sequence[Ban]) -> None:
        self.all = tuple(bans)
        self._by_player = {ban.player: ban for ban in bans}
        self._by_origin = {ban.address: ban for ban in bans if ban.address}


def _read(path: Path) -> tuple[Sequence[Ban], str]:
    """The bans, and the host's comments, a line each."""
    if not os.path.lexists(path):
        return (), ""
    try:
        bans = _File.model_validate(read_toml(path)).bans
    except ValidationError as error:
        raise UserError(f"the ban list {path} is damaged ({first_fault(error)}); mend it or delete it") from error
    comments = (found[1].rstrip() for found in _TEXT_OR_COMMENT.finditer(decode(read_bounded(path))) if found[1])
    return bans, "".join(f"{comment}\n" for comment in comments)
