"""Scripted people, to measure how hard the bots are. Both buy what the shop suggests, and see the world 0.2 s late."""

import math
from collections import deque
from random import Random
from typing import NamedTuple

from maps import catalog
from maps.shrinking import heart_point
from server.hosted_maps.hosted_map import host_maps
from server.match.match import Match
from server.match.policy import Policy
from server.rooms.roster import Roster
from shared.sim import shop
from shared.sim.inputs import IDLE, Input
from shared.sim.spell import SLOTS
from shared.sim.units import ticks
from shared.wire.local import local_room
from shared.wire.messages import RoomSettings

PLAY = local_room()
"""What the main menu's Play starts."""
_ALL_BUT_THE_ESCAPE = sum(1 << index for index, slot in enumerate(SLOTS) if slot != "escape")


def camper(world, me, heart, enemy):
    """Stands at the heart, aims at the nearest enemy, and holds every key but the one that would move it."""
    way = heart - complex(me.x, me.y)
    return way if abs(way) > 0.5 else 0j, enemy, _ALL_BUT_THE_ESCAPE


def newcomer(world, me, heart, enemy):
    """Strolls round the heart, never leads or dodges, and holds the bolt. Every 2 s it tries one of its other keys."""
    stroll = world.tick / 60
    way = heart + 2 * complex(math.cos(stroll), math.sin(stroll)) - complex(me.x, me.y)
    turn, into = divmod(world.tick, ticks(2))
    return way, enemy, (1 | (into < 10) << turn % len(SLOTS)) & _ALL_BUT_THE_ESCAPE


class Outcome(NamedTuple):
    rounds_won: int
    won_the_match: bool


def first_match(person, seed, level=PLAY.bot_level, bots=PLAY.bots):
    rng, maps = Random(seed), host_maps([catalog.playable(catalog.DEFAULT)])
    match = Match(Policy(maps), RoomSettings(map=next(iter(maps)), bots=bots, bot_level=level), rng)
    roster = Roster(match, rng)
    seat = roster.seat_person("You", None)
    roster.fill_with_bots(bots)
    heart, seen = complex(*heart_point(match.world.terrain.arena)), deque(maxlen=ticks(0.2))
    while match.phase != "podium":
        while match.phase == "shop" and (offer := shop.suggestion(match.book, seat.spells, seat.gold)):
            match.buy(seat, offer.spell.key)
        seat.ready, wanted, wizards = not match.round.counts, IDLE, match.world.wizards
        if (me := wizards.get(seat.id)) and len(wizards) > 1:
            here = complex(me.x, me.y)
            seen.append(
                min((complex(it.x, it.y) for it in wizards.values() if it is not me), key=lambda it: abs(it - here))
            )
            way, aim, buttons = person(match.world, me, heart, seen[0])
            way, aim = way / (abs(way) or 1), aim - here
            wanted = Input.of((way.real, way.imag), (aim.real, aim.imag), buttons)
        roster.after_step(match.step({seat.id: wanted} | roster.inputs()))
    return Outcome(seat.tally.rounds_won, seat in match.winners)
