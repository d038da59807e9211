"""A wizard or a team comes from Lua as one number: a wizard's id, or a team's number past those."""

from server.match.round import Round
from shared.sim.units import MAX_WIZARDS

FIRST_TEAM_SIDE = MAX_WIZARDS


def team_of(round_: Round, side: int | None) -> int | None:
    """Without teams, a wizard's own id. None if this match has no such wizard or team."""
    if side is None:
        return None
    if side >= FIRST_TEAM_SIDE:
        team = side - FIRST_TEAM_SIDE
        return team if team < round_.seating.team_count else None
    seat = round_.seating.seats.get(side)
    return seat.team if seat else None
