"""Who stands on which step, and who gets an award."""

from collections.abc import Callable
from typing import NamedTuple

from client.match.hud.scores import standings
from shared.base.text import counted
from shared.wire.messages import RoomState, SeatState

MOST_AWARDS = 4


class Side(NamedTuple):
    name: str
    seats: list[SeatState]
    score: float
    place: int = 1


def ranked_sides(room: RoomState) -> list[Side]:
    """The winners come first, whatever their points: a party that clears six waves and then falls has still lost."""
    seats = [seat for seat in standings(room) if seat.holder.plays]
    sides = [Side(seat.name, [seat], seat.score) for seat in seats]
    if room.team_scores:
        teams = enumerate(zip(room.team_names, room.team_scores, strict=False))
        sides = [Side(name, [seat for seat in seats if seat.team == team], score) for team, (name, score) in teams]

    def rank(side: Side) -> tuple[bool, float]:
        return not any(seat.id in room.winners for seat in side.seats), -round(side.score, 6)

    present = sorted((side for side in sides if side.seats), key=rank)
    ranks = [rank(side) for side in present]
    return [side._replace(place=1 + ranks.index(own)) for side, own in zip(present, ranks, strict=True)]


class Award(NamedTuple):
    title: str
    icon: str
    seat: SeatState
    reason: str


class _Contest(NamedTuple):
    title: str
    icon: str
    figure: Callable[[SeatState], int]
    """The highest wins."""
    reason: Callable[[SeatState], str]


_CONTESTS = (
    _Contest("Chief Shover", "modes/deathmatch", lambda it: it.kills, lambda it: counted(it.kills, "kill")),
    _Contest("Heavy Hitter", "spells/nova", lambda it: it.damage, lambda it: f"{it.damage} damage"),
    _Contest("Sure of Foot", "spells/anchor", lambda it: -it.deaths, lambda it: counted(it.deaths, "death")),
    _Contest("Lava’s Darling", "charms/hot_feet", lambda it: it.deaths, lambda it: counted(it.deaths, "death")),
    _Contest("Last to Leave", "medal", lambda it: it.rounds_won, lambda it: f"{counted(it.rounds_won, 'round')} won"),
    _Contest("Deep Pockets", "coin", lambda it: it.gold, lambda it: f"{it.gold} gold unspent"),
)


def awards(room: RoomState) -> list[Award]:
    """Each goes to a clear best. They are spread: nobody gets a second while another can get a first."""
    seats, won = [seat for seat in room.seats if seat.holder.plays], []
    for title, icon, figure, reason in _CONTESTS:
        ranked = sorted(seats, key=figure, reverse=True)
        if len(ranked) > 1 and figure(ranked[0]) > figure(ranked[1]):
            won.append(Award(title, icon, ranked[0], reason(ranked[0])))
    earlier = [sum(other.seat is award.seat for other in won[:place]) for place, award in enumerate(won)]
    return [won[place] for place in sorted(sorted(range(len(won)), key=earlier.__getitem__)[:MOST_AWARDS])]
