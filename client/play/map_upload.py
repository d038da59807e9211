"""One of the player's own maps, on its way to the server."""

from collections.abc import Callable

from client.play.game import Game
from maps.checks import require_playable
from maps.model import Arena
from shared.base.rate_limit import RateLimit
from shared.wire import upload
from shared.wire.messages import Message, UploadEnded

_PARTS_AT_ONCE, _PART_EVERY_S = 8, 0.08  # Well within the server's limit on messages, beside whatever else is sent.
_ANSWER_WAIT_S = 90


class MapUpload:
    def __init__(self, arena: Arena, game: Game, send: Callable[[Message], None], now: float) -> None:
        """Raises a `UserError` for a map that no server would take."""
        game.uploads_begun += 1
        self._number = game.uploads_begun
        upload.content_of(arena)
        self._parts = upload.parts_of(require_playable(arena, "it"), self._number)
        self._game, self._send = game, send
        self._pace = RateLimit(_PARTS_AT_ONCE, _PART_EVERY_S)
        self._sent = 0
        self._gives_up_at = now + _ANSWER_WAIT_S

    @property
    def share_sent(self) -> float:
        return self._sent / len(self._parts)

    def advance(self, now: float) -> UploadEnded | None:
        """Call it every frame, until it gives the outcome."""
        if (ended := self._game.upload_ended) and ended.upload == self._number:
            return ended
        if now > self._gives_up_at:
            return UploadEnded(upload=self._number, error="the server did not answer")
        while self._sent < len(self._parts) and self._pace.take("parts", now):
            self._send(self._parts[self._sent])
            self._sent += 1
        return None
