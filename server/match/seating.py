"""Who is in a match, and on whose side. In a match without teams, each seat is a side of its own."""

from collections.abc import Iterable, Sequence

from server.match.seat import Seat
from shared.wire.holder import Holder


def is_a_contest(seats: Iterable[Seat]) -> bool:
    return len({seat.team for seat in seats}) > 1


class Seating:
    def __init__(self) -> None:
        self.seats: dict[int, Seat] = {}
        """In order of arrival."""
        self.team_count = 0

    @property
    def players(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.holder.plays]

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.holder is not Holder.BOT]

    @property
    def leader(self) -> Seat | None:
        return next((seat for seat in self.seats.values() if seat.holder is not Holder.BOT), None)

    @property
    def all_ready(self) -> bool:
        """Watchers are waited for only when no person plays."""
        people = self.people
        return all(seat.ready for seat in [seat for seat in people if seat.holder.plays] or people)

    def team_mates_of(self, seats: Iterable[Seat]) -> list[Seat]:
        """Every player on their sides, themselves included."""
        teams = {seat.team for seat in seats}
        return [seat for seat in self.players if seat.team in teams]

    def add(self, seat: Seat, team_points: Sequence[float] = ()) -> None:
        """To the smallest team or, for a person, to any where a bot can make way.

        Of those it takes the one with the fewest points, so that nobody can leave and come back on the winning side.
        """
        seat.team = seat.id
        if self.team_count:
            teams, points = self._teams(), team_points or [0] * self.team_count
            people = [sum(member.holder.is_person for member in team) for team in teams]
            open_teams = [
                number
                for number, team in enumerate(teams)
                if len(team) == min(map(len, teams)) or (seat.holder.is_person and people[number] < len(team))
            ]
            seat.team = min(open_teams, key=lambda number: (points[number], len(teams[number]), people[number]))
        self.seats[seat.id] = seat

    def remove(self, seat: Seat) -> None:
        del self.seats[seat.id]

    def deal(self, team_count: int) -> None:
        """The teams stay as they are while their number does."""
        if team_count != self.team_count:
            seats, self.seats, self.team_count = self.seats, {}, team_count
            for seat in seats.values():
                self.add(seat)

    def balance_bots(self) -> list[Seat]:
        """People choose their teams, and bots make up the numbers. Gives the bots that changed sides."""
        moved: list[Seat] = []
        while self.team_count:
            teams = self._teams()
            sizes = [len(team) for team in teams]
            spare = [seat for team in teams if len(team) > min(sizes) + 1 for seat in team if not seat.holder.is_person]
            if not spare:
                break
            spare[-1].team = sizes.index(min(sizes))
            moved.append(spare[-1])
        return moved

    def _teams(self) -> list[list[Seat]]:
        players = self.players
        return [[seat for seat in players if seat.team == team] for team in range(self.team_count)]
