"""What the rivals in a room say, and how seldom."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from server.bots.bot import Bot
from server.match.match import Match
from server.rivals.rival import Moment
from shared.sim.events import Event, WizardDied
from shared.sim.units import ticks
from shared.wire.messages import Phase, Said

QUIET_S = 20
"""After any rival's line, none speaks for this long."""


class Banter:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._phase: Phase = "warmup"
        self._quiet_ticks = 0
        self._heard: set[str] = set()
        """In this match, so that no line comes twice."""
        self._greeted: set[str] = set()

    def line(self, match: Match, bots: Mapping[int, Bot], events: Sequence[Event]) -> Said | None:
        """After each step."""
        self._quiet_ticks -= 1
        is_new_phase, self._phase = match.phase != self._phase, match.phase
        if is_new_phase and match.phase == "warmup":
            self._heard, self._greeted = set(), set()
        if self._quiet_ticks > 0 or not (is_new_phase or events):
            return None
        moments = self._turning_points(match, bots) if is_new_phase else _deaths(match, events)
        options = [
            (seat_id, rival.name, text)
            for seat_id, moment in moments
            if seat_id in bots and (rival := bots[seat_id].rival)
            for text in rival.lines.get(moment, ())
            if text not in self._heard
        ]
        if not options:
            return None
        seat_id, name, text = self._rng.choice(options)
        self._heard.add(text)
        self._greeted.add(name)
        self._quiet_ticks = ticks(QUIET_S)
        return Said(wizard=seat_id, text=text)

    def _turning_points(self, match: Match, bots: Mapping[int, Bot]) -> list[tuple[int, Moment]]:
        if match.phase == "aftermath":
            return [(seat.id, "win") for seat in match.winners]
        if match.phase != "countdown":
            return []
        rivals = {seat_id: bot.rival for seat_id, bot in bots.items() if bot.rival}
        unheard = [seat_id for seat_id, rival in rivals.items() if rival.name not in self._greeted]
        return [(seat_id, "greeting") for seat_id in [it for it in unheard if rivals[it].is_boss] or unheard]


def _deaths(match: Match, events: Sequence[Event]) -> Iterator[tuple[int, Moment]]:
    """Only those between a rival and a person: what bots do to each other is not worth a line."""
    for event in events:
        if isinstance(event, WizardDied) and match.round.counts and event.killer in match.seats:
            if match.seats[event.killer].holder.is_person:
                yield event.wizard, "death"
            if match.seats[event.wizard].holder.is_person:
                yield event.killer, "kill"
