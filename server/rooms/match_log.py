"""What the host's log says of a room's matches: how each one ended, and each error of a map's script."""

import logging
from typing import Literal

from server.match.match import Match
from server.match.scores import Scores

log = logging.getLogger(__name__)

Outcome = Literal["finished", "ended_early", "abandoned", "shutdown"]


class MatchLog:
    def __init__(self, room_name: str, match: Match) -> None:
        self._room_name, self._match = room_name, match
        self._logged: Scores | None = None
        """A match keeps the same scores from its first round to its podium."""

    def after_step(self) -> None:
        match = self._match
        if match.round.phase == "podium":
            self.note_end("finished")
        while match.outbox.script_faults:
            log.warning(
                "script failed", extra={"fields": {"room": self._room_name} | match.outbox.script_faults.pop(0)}
            )

    def note_end(self, outcome: Outcome) -> None:
        """Before the scores are gone. It does nothing in a warm-up, or for a match whose end it has told."""
        match = self._match
        if match.phase == "warmup" or match.round.scores is self._logged:
            return
        self._logged = match.round.scores
        fields = {
            "room": self._room_name,
            "outcome": outcome,
            "map": match.settings.map,
            "mode": match.settings.mode,
            "rounds": match.round.number,
            "winners": [seat.name for seat in match.winners if outcome == "finished"],
            "scores": {seat.name: round(self._logged.of_side(seat), 1) for seat in match.seating.players},
        }
        log.info("match over", extra={"fields": fields})
