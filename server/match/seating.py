"""Who is in a match, and on whose side. In a match without teams, each seat is a side of its own."""

from collections.abc import Callable, Collection, Iterable, Sequence

from server.match.seat import Extra, Seat
from shared.sim.units import MAX_WIZARDS
from shared.wire.costume import STARTING_HATS
from shared.wire.holder import Holder
from shared.wire.inputs import MAX_SEATS
from shared.wire.messages import MAX_NAME_CHARS


def is_a_contest(seats: Iterable[Seat]) -> bool:
    return len({seat.team for seat in seats}) > 1


def is_one_screen(seats: Collection[Seat]) -> bool:
    """Whether they are a lone seat, or all share one connection."""
    return len(seats) <= MAX_SEATS and len({seat.first for seat in seats}) == 1


def is_one_couch(seats: Collection[Seat]) -> bool:
    return len(seats) > 1 and is_one_screen(seats)


def _move_for_fog(seat: Seat, team: int) -> None:
    if seat.team != team:
        seat.team, seat.own_team = team, seat.team if seat.own_team is None else seat.own_team


class Seating:
    def __init__(self) -> None:
        self.seats: dict[int, Seat] = {}
        """In order of arrival."""
        self.extras: list[Seat] = []
        """Those that the mode has brought for this round. They are among the seats too."""
        self.queue: list[Seat] = []
        """Watchers who would play if the mode had a place for them."""
        self.team_count = 0
        self.open_teams = 0
        """How many teams are for the room's people and bots. Any after those are for extras."""
        self.couches_are_teams = False
        """True in fog, since players at one screen cannot be hidden from each other."""
        self._lead_order: list[Seat] = []
        """Each connection's first seat, in the order in which they lead."""

    @property
    def players(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.holder.plays]

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.holder is not Holder.BOT]

    @property
    def leader(self) -> Seat | None:
        return self._lead_order[0] if self._lead_order else None

    @property
    def would_play(self) -> int:
        """The people who play, or wait for a place."""
        return sum(seat.holder.plays for seat in self.people) + len(self.queue)

    @property
    def all_ready(self) -> bool:
        """Watchers are waited for only when no person plays."""
        people = self.people
        return all(seat.ready for seat in [seat for seat in people if seat.holder.plays] or people)

    @property
    def would_part_into_sides(self) -> bool:
        """Whether the players are a couch whose opponents have gone, and who could play on against each other."""
        players = self.players
        return is_one_couch(players) and any(seat.own_team not in (None, seat.team) for seat in players)

    def team_mates_of(self, seats: Iterable[Seat]) -> list[Seat]:
        """Every player on their sides, themselves included."""
        teams = {seat.team for seat in seats}
        return [seat for seat in self.players if seat.team in teams]

    def new_seat(
        self,
        name: str,
        holder: Holder,
        replacing: Seat | None = None,
        extra: Extra | None = None,
        beside: Seat | None = None,
        number: int = 0,
    ) -> Seat:
        """With an id, a colour and a name that nobody else has. Extras take theirs from the far end."""
        seats = [seat for seat in self.seats.values() if seat is not replacing]
        pick = max if extra else min
        seat_id = pick(set(range(MAX_WIZARDS)) - {seat.id for seat in seats})
        color = pick(set(range(MAX_WIZARDS)) - {seat.color for seat in seats})
        taken = {seat.name.casefold() for seat in seats}
        numbered = (f"{name[: MAX_NAME_CHARS - 3]} {count}" for count in range(2, MAX_WIZARDS + 2))
        unique = name if name.casefold() not in taken else next(n for n in numbered if n.casefold() not in taken)
        hat = extra.rival.hat if extra else min(STARTING_HATS, key=[seat.hat for seat in seats].count)
        return Seat(
            seat_id, unique, color, holder, extra=extra, hat=hat, couch=beside.couch if beside else {}, number=number
        )

    def add_extra(self, extra: Extra, team: int) -> Seat:
        seat = self.new_seat(extra.rival.name, Holder.BOT, extra=extra)
        seat.team, self.seats[seat.id] = team, seat
        self.extras.append(seat)
        return seat

    def dismiss_extras(self) -> None:
        while self.extras:
            self.remove(self.extras.pop())

    def share_places(self, most_players: int) -> list[Seat]:
        """The latest people to come wait their turn as watchers. Gives those who have just lost or got a place."""
        playing = [seat for seat in self.people if seat.holder.plays]
        benched, called = playing[most_players:], self.queue[: max(0, most_players - len(playing))]
        self.queue = self.queue[len(called) :] + benched
        for seat in benched + called:
            seat.holder = Holder.of_person(plays=seat in called, is_away=seat.holder.is_away)
        return benched + called

    def add(self, seat: Seat, team_points: Sequence[float] = ()) -> None:
        """To the smallest team or, for a person, to any where a bot can make way.

        Of those it takes the one with the fewest points, so that nobody can leave and come back on the winning side.
        """
        seat.team, seat.own_team = seat.id, None
        if self.team_count:
            teams, points = self._teams(), team_points or [0] * self.team_count
            people = [sum(member.holder.is_person for member in team) for team in teams]
            open_teams = [
                number
                for number, team in enumerate(teams)
                if len(team) == min(map(len, teams)) or (seat.holder.is_person and people[number] < len(team))
            ]
            seat.team = min(open_teams, key=lambda number: (points[number], len(teams[number]), people[number]))
        if self.couches_are_teams:
            _move_for_fog(seat, seat.first.team)
        self.seats[seat.id] = seat
        if seat.holder.is_person and not seat.number and seat not in self._lead_order:
            self._lead_order.append(seat)

    def remove(self, seat: Seat) -> None:
        del self.seats[seat.id]
        if seat.number:
            del seat.couch[seat.number]
        self.queue = [other for other in self.queue if other is not seat]
        self._lead_order = [other for other in self._lead_order if other is not seat]

    def hand_lead_to(self, heir: Seat) -> None:
        self._lead_order.sort(key=lambda seat: seat is not heir)

    def review_lead(self, may_lead: Callable[[Seat], bool]) -> None:
        """A leader who may not lead goes to the back of the line, as soon as there is someone who may."""
        if (
            self._lead_order
            and not may_lead(self._lead_order[0])
            and (heir := next(filter(may_lead, self._lead_order), None))
        ):
            self._lead_order.append(self._lead_order.pop(0))
            self.hand_lead_to(heir)

    def make_an_opponent(self) -> list[Seat]:
        """If all the players are on one team, the latest to come goes to the next. Gives the seats that moved."""
        players = self.players
        if self.open_teams < 2 or len(players) < 2 or is_a_contest(players):
            return []
        last = players[-1]
        moved, team = list(last.couch.values()) if self.couches_are_teams else [last], (last.team + 1) % self.open_teams
        for seat in moved:
            seat.team, seat.own_team = team, None
        return [seat for seat in moved if seat.holder.plays]

    def deal(self, team_count: int, open_teams: int) -> None:
        """The teams stay as they are while their number does."""
        if (team_count, open_teams) != (self.team_count, self.open_teams):
            seats, self.seats, self.team_count, self.open_teams = self.seats, {}, team_count, open_teams
            for seat in seats.values():
                self.add(seat)

    def unite_couches(self) -> list[Seat]:
        """Puts each couch on one team: that of its own with the fewest other people, so that opponents are left.

        Gives the seats of the couches that were apart.
        """
        self.couches_are_teams, people = True, self.people
        united: list[Seat] = []
        for couch in [list(seat.couch.values()) for seat in people if not seat.number]:
            if is_a_contest(couch):
                taken = [seat.team for seat in people if seat.holder.plays and seat not in couch]
                team = min((seat.team for seat in couch), key=taken.count)
                for seat in couch:
                    _move_for_fog(seat, team)
                united += couch
        return united

    def part_couches(self) -> list[Seat]:
        """Gives the seats that have gone back to teams of their own."""
        self.couches_are_teams = False
        parted = []
        for seat in self.seats.values():
            if seat.own_team is not None:
                seat.team, seat.own_team = seat.own_team, None
                parted.append(seat)
        return parted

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
        return [[seat for seat in players if seat.team == team] for team in range(self.open_teams)]
