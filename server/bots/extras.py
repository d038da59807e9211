"""Plays the seats that a mode brings."""

from random import Random

from server.bots.bot import Bot
from server.bots.skill import skill_at
from server.match.match import Match


class Extras:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._bots: dict[int, Bot] = {}

    def bots(self, match: Match) -> dict[int, Bot]:
        """By seat. Each lasts as long as its seat does."""
        seats = match.seating.extras
        if seats != [bot.seat for bot in self._bots.values()]:
            kept = {bot.seat: bot for bot in self._bots.values()}
            self._bots = {
                seat.id: kept.get(seat) or Bot(seat, skill_at(extra.grade), self._rng, extra.rival, shops=False)
                for seat in seats
                if (extra := seat.extra)
            }
        return self._bots
