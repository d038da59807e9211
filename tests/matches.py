"""Matches with no network, for tests of the rules."""

from random import Random

from maps import catalog
from server.hosted_maps.hosted_map import host_maps
from server.match.match import Match
from server.match.policy import Policy
from server.match.seat import Seat
from shared.sim.units import ticks
from shared.wire.holder import Holder
from shared.wire.messages import RoomSettings


def new_match(people=2, bots=0, arenas=None, seed=0, policy=None, maps=None, **settings):
    maps = maps or host_maps(arenas or [catalog.playable("brink")])
    match = Match(Policy(maps, **policy or {}), RoomSettings(map=next(iter(maps)), **settings), Random(seed))
    for number in range(people + bots):
        sit(match, is_bot=number >= people)
    return match


def sit(match, is_bot=False):
    number = min(set(range(16)) - set(match.seats))
    seat = Seat(number, f"Wizard {number}", number, Holder.BOT if is_bot else Holder.PERSON)
    match.add_seat(seat)
    return seat


def run(match, seconds):
    return [event for _ in range(ticks(seconds)) for event in match.step({})]


def run_to(match, phase, *, ready=True):
    """Gives how many seconds it took."""
    for tick in range(ticks(400)):
        if match.phase == phase:
            return tick / 60
        for seat in match.seats.values():
            seat.ready |= ready
        match.step({})
    raise AssertionError(f"it never came to {phase}")


def kill(match, *victims, by=None):
    for victim in victims:
        wizard = match.world.wizards[victim]
        wizard.health = 0
        if by is not None:
            wizard.last_foe, wizard.last_foe_tick = by, match.world.tick
    match.step({})


def scores(match):
    return [seat.tally.score for seat in match.seats.values()]
