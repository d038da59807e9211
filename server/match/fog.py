"""Whom the fog of war hides things from."""

from server.match.round import Round
from server.match.seat import Seat
from server.match.seating import is_one_couch


def has_anything_to_hide(round_: Round) -> bool:
    """Whether the map has fog that applies. It does not if everyone in the round sits at one screen."""
    return round_.world.terrain.arena.fog and not is_one_couch(round_.island.entered.union(round_.island.returning))


def is_fogged(round_: Round) -> bool:
    """The fog lifts when there is nobody left to tip off: the round is over, or only bots are still in it."""
    if not has_anything_to_hide(round_) or round_.phase in ("aftermath", "podium"):
        return False
    return round_.phase != "fight" or any(seat.holder.is_person for seat in round_.in_play)


def team_seen_as(round_: Round, seat: Seat) -> int:
    """An onlooker shares one living side's view, a bot's if it can.

    Not during the shop or the countdown, when they could still join the round with what they had seen. And someone
    who shares a screen with a player is no onlooker.
    """
    if not round_.world.terrain.arena.fog or round_.phase in ("shop", "countdown"):
        return seat.team
    if not round_.island.entered.isdisjoint(seat.couch.values()):
        return seat.team
    in_play = round_.in_play
    return min(in_play, key=lambda other: (other.team != seat.team, other.holder.is_person), default=seat).team
