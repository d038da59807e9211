"""People who are out of a round haunt it as ghosts. Bots do not, so nobody is ever ganged up on by them."""

from collections.abc import Sequence

from maps.shrinking import heart_point
from server.match import fog
from server.match.round import Round
from server.match.rules import Rules
from server.match.seat import Seat
from shared.sim.events import Event, WizardDied
from shared.sim.geometry import Point
from shared.sim.things.haunting import Ghost, Haunting

_LOOK_EVERY_TICKS = 10
"""For those who join, leave or start to watch."""


class Ghosts(Rules):
    def __init__(self, round_: Round) -> None:
        super().__init__(round_)
        self._ghosts: dict[Seat, Ghost] = {}

    def after_step(self, events: Sequence[Event]) -> None:
        round_ = self.round
        if not round_.counts:
            return
        graves = {event.wizard: (event.x, event.y) for event in events if type(event) is WizardDied} if events else {}
        if not graves and round_.world.tick % _LOOK_EVERY_TICKS:
            return
        haunting = [seat for seat in round_.seating.people if self._may_haunt(seat)]
        for seat in self._ghosts.keys() - haunting:
            self._ghosts.pop(seat).gone = True
        for seat in haunting:
            if seat not in self._ghosts:
                self._raise(seat, graves.get(seat.id) or heart_point(round_.world.terrain.arena))

    def end(self) -> None:
        for ghost in self._ghosts.values():
            ghost.gone = True

    def _may_haunt(self, seat: Seat) -> bool:
        """In fog, someone who joined late sees as another side does, and so gets no ghost to use that with."""
        is_onlooker = fog.team_seen_as(self.round, seat) != seat.team
        return seat.holder.plays and not self.round.island.is_in_play(seat) and not is_onlooker

    def _raise(self, seat: Seat, spot: Point) -> None:
        world = self.round.world
        ghost = self._ghosts[seat] = world.book.kind("ghost", Haunting).make(*spot)
        ghost.carrier, ghost.team = seat.id, seat.team
        world.add_thing(ghost)
