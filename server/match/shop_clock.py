"""How long the shop stays open."""

from server.match.round import Round
from server.match.seating import Seating, is_one_screen
from shared.sim.units import ticks

SHOP_S = (25, 20, 15)
"""By round. The first has a whole build to choose, the second the first charms, and the rest a click or two."""
IDLE_S = 10
"""Someone who has touched nothing for this long is not waited for."""
WAKING_S = 5
"""But they get this long to notice that the shop has opened."""


def shop_seconds(seating: Seating, round_number: int) -> float | None:
    """There is no clock for someone who plays alone, or for a couch with no others to keep waiting."""
    people = seating.people
    if is_one_screen(people) and any(seat.holder.plays for seat in people):
        return None
    return SHOP_S[min(round_number, len(SHOP_S)) - 1]


def shop_is_over(round_: Round, now_tick: int) -> bool:
    """Call it every tick of the shop. It also starts and stops the clock as people come and go."""
    seconds = shop_seconds(round_.seating, round_.number)
    if (seconds is None) != (round_.ticks_left is None):
        round_.set_clock(seconds)
    if round_.time_is_up or round_.seating.all_ready:
        return True
    shoppers = [seat for seat in round_.seating.people if seat.holder.plays]
    return (
        round_.world.tick > ticks(WAKING_S)
        and any(seat.ready for seat in shoppers)
        and all(seat.ready or now_tick - seat.active_tick > ticks(IDLE_S) for seat in shoppers)
    )
