"""What clients are told of the room. It is derived from the match, so no change can be forgotten."""

from typing import Any

from server.match import fog
from server.match.match import Match
from server.match.seat import Seat
from shared.sim.stats import PLAIN
from shared.wire.messages import CouchSeat, RoomState, SeatState

LOOK_EVERY_TICKS = 6
"""A new phase is told at once. Anything else waits for the next look, which also bounds how often the state is sent."""


class RoomStateWatch:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._told: dict[str, Any] = {}
        self._told_round = match.round
        self._looked_tick = 0

    def news(self, tick: int, *, paused: bool, insist: bool) -> RoomState | None:
        """The state, if it differs from the last that was given or someone new needs it."""
        match = self._match
        is_new_phase = match.round is not self._told_round or match.phase != self._told.get("phase")
        if not (insist or is_new_phase or tick - self._looked_tick >= LOOK_EVERY_TICKS):
            return None
        fields, self._looked_tick = _fields(match, paused=paused), tick
        if fields == self._told and not (insist or is_new_phase):
            return None
        self._told, self._told_round = fields, match.round
        # Damage changes with every hit, and shows only in the table of scores. So it goes along with other news.
        seats = tuple(seat._replace(damage=match.seats[seat.id].tally.damage) for seat in fields["seats"])
        return RoomState(**fields | {"seats": seats})


def _fields(match: Match, *, paused: bool) -> dict[str, Any]:
    """Plain values, which are far quicker to make and compare than a validated message."""
    round_, leader = match.round, match.seating.leader
    return {
        "settings": match.settings,
        "leader": leader.id if leader else None,
        "phase": round_.phase,
        "ends_tick": None if round_.ticks_left is None else round_.world.tick + round_.ticks_left,
        "paused": paused,
        "fogged": fog.is_fogged(round_),
        "round": round_.number,
        "rounds": match.rounds,
        "free_spells": match.free_spells,
        "seats": [_seat_state(match, seat) for seat in match.seats.values()],
        "team_scores": tuple(round_.scores.of_teams),
        "winners": tuple(seat.id for seat in match.winners),
        "ballot": tuple(match.ballot),
        "display": match.referee.display(),
        "twists": match.twists,
    }


def _seat_state(match: Match, seat: Seat) -> SeatState:
    island, tally = match.round.island, seat.tally
    wizard = island.world.wizards.get(seat.id)
    return SeatState(
        id=seat.id,
        name=seat.name,
        color=seat.color,
        team=seat.team,
        holder=seat.holder,
        ready=seat.ready,
        in_play=wizard is not None or island.is_in_play(seat),
        returns_tick=island.return_ticks.get(seat, 0),
        sees_as=fog.team_seen_as(match.round, seat),
        stats=None if wizard is None or wizard.stats == PLAIN else wizard.stats,
        gold=seat.gold,
        spells=tuple([spell.code for spell in (wizard.spells if wizard else seat.spells) if spell]),
        score=tally.score,
        kills=tally.kills,
        deaths=tally.deaths,
        damage=0,
        rounds_won=tally.rounds_won,
        vote=seat.vote,
        charms=tuple([charm.code for charm in seat.charms]),
        offer=tuple([charm.code for charm in seat.offer]),
        hat=seat.hat,
        couch=CouchSeat(seat.first.id, seat.number) if seat.number else None,
    )
