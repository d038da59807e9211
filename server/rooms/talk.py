"""Chat, emotes, and the word of who comes and goes. Each is limited, so that none can flood a room."""

from collections.abc import Callable

from server.link.link import Link
from server.match.seat import Seat
from shared.base.rate_limit import RateLimit
from shared.sim.units import MAX_WIZARDS
from shared.wire.messages import Message, Said

CHAT_BURST = 5
CHAT_EVERY_S = 1.5
EMOTE_BURST = 2
EMOTE_EVERY_S = 2.0


class Talk:
    def __init__(self, to_all: Callable[[Message], None]) -> None:
        self._to_all = to_all
        self._chats = RateLimit(CHAT_BURST, CHAT_EVERY_S)
        self._emotes = RateLimit(EMOTE_BURST, EMOTE_EVERY_S)
        self._warnings = RateLimit(CHAT_BURST, CHAT_EVERY_S)
        self._mentions = RateLimit(MAX_WIZARDS, CHAT_EVERY_S)

    def chat(self, link: Link, seat: Seat, text: str, now: float) -> None:
        if not text:
            return
        if self._chats.take(seat.id, now):
            self._to_all(Said(wizard=seat.id, text=text))
        elif self._warnings.take(seat.id, now):
            link.send(Said(wizard=None, text="That was not sent: you are chatting too fast."))

    def may_emote(self, seat: Seat, now: float) -> bool:
        return self._emotes.take(seat.id, now)

    def mention(self, text: str, now: float) -> None:
        """Comings and goings, unless there are so many that they would drown the chat."""
        if self._mentions.take("comings and goings", now):
            self._to_all(Said(wizard=None, text=text))
