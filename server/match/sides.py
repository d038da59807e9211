"""Who plays against whom in one round, as people come, go, watch and change teams."""

from server.match import fog
from server.match.referee import Referee
from server.match.seat import Seat
from server.match.seating import is_a_contest
from shared.wire.holder import Holder

_BEFORE_THE_FIGHT = ("warmup", "shop", "countdown")


class Sides:
    def __init__(self, referee: Referee, *, is_public: bool) -> None:
        """In a public room, nobody may hold the others up by watching or by their choice of team."""
        self.has_a_contest = False
        """Whether at least two sides had a player at the last `settle`."""
        self._referee, self._round, self._seating = referee, referee.round, referee.round.seating
        self._is_public = is_public
        self._is_settled = False

    def seat_came(self, seat: Seat) -> None:
        self._share_places()
        self._seat_changed(seat)

    def seat_went(self) -> None:
        self._share_places()
        self._is_settled = False

    def set_watching(self, seat: Seat, watching: bool) -> None:
        """Not while alive in a fight, where it would cheat someone of a kill."""
        if watching != seat.holder.plays or (self._round.counts and seat.id in self._round.world.wizards):
            return
        if watching:
            seat.holder = Holder.of_person(plays=False, is_away=seat.holder.is_away)
            self._seat_changed(seat)
        elif seat not in self._seating.queue:
            self._seating.queue.append(seat)
        self._share_places()

    def set_idle(self, seat: Seat, idle: bool) -> None:
        """Someone idle stops playing at once. If an enemy was about to get the kill, they still do."""
        seat.is_idle, self._is_settled = idle, False
        if idle and seat in self._seating.queue:
            self._seating.queue.remove(seat)
        if idle and seat.holder.plays:
            self._referee.concede(seat)
            self._round.island.withdraw(seat)
            self.set_watching(seat, True)

    def set_team(self, seat: Seat, team: int) -> None:
        if self._round.phase == "warmup" and team < self._seating.open_teams and team != seat.team:
            for moved in seat.couch.values() if self._seating.couches_are_teams else [seat]:
                moved.team, moved.own_team = team, None
                self._seat_changed(moved)

    def may_lead(self, first: Seat) -> bool:
        return any(not seat.is_idle and (seat.holder.plays or not self._is_public) for seat in first.couch.values())

    def settle(self) -> None:
        """Call it before each step. It waits for that, so that a bot which takes a leaver's place has done so."""
        if self._is_settled:
            return
        phase, seating = self._round.phase, self._seating
        if phase not in ("aftermath", "podium"):
            self._regroup_couches()
        if phase in _BEFORE_THE_FIGHT:
            for bot in seating.balance_bots():
                self._referee.admit(bot)
        if self._is_public and phase in ("shop", "countdown"):
            for seat in seating.make_an_opponent():
                self._referee.admit(seat)
        seating.review_lead(self.may_lead)
        self._is_settled, self.has_a_contest = True, is_a_contest(seating.players)
        if phase != "podium":
            self._round.scores.forfeit_absent()

    def _seat_changed(self, seat: Seat) -> None:
        self._is_settled = False
        if seat.holder.plays:
            self._referee.admit(seat)
        else:
            self._round.island.withdraw(seat)
            if self._round.phase in _BEFORE_THE_FIGHT:
                self._round.island.entered.discard(seat)

    def _share_places(self) -> None:
        for seat in self._seating.share_places(self._referee.mode.most_players):
            self._seat_changed(seat)

    def _regroup_couches(self) -> None:
        moved = []
        if fog.has_anything_to_hide(self._round):
            moved = self._seating.unite_couches()
        elif self._referee.takes_newcomers:
            moved = self._seating.part_couches()
        for seat in moved:
            if self._round.island.is_in_play(seat):
                self._referee.admit(seat)
