"""Windowless players that speak the real protocol, each over its own sockets."""

import asyncio
import math
import time
from collections.abc import Sequence
from random import Random

from maps.model import Arena
from maps.shrinking import heart_cells
from shared.base.errors import UserError
from shared.net.connection import Connection
from shared.net.destination import Destination
from shared.sim import shop
from shared.sim.events import SpellCast
from shared.sim.geometry import direction
from shared.sim.inputs import IDLE, Input
from shared.sim.spell import SLOTS
from shared.wire.client_link import ClientLink
from shared.wire.messages import Buy, Hello, RoomState, SetReady, StillHere, Welcome
from shared.wire.news import News, NewWorld, Snapshot
from shared.wire.path import Route

_JOINS_PER_S = 100
_LEASH_TILES = 6
_SIGN_OF_LIFE_EVERY_S = 10
_EVERY_KEY = (1 << len(SLOTS)) - 1


class SwarmPlayer:
    """Readies up, wanders near the heart, and casts at someone about once a second. In a frenzy, it holds every key."""

    def __init__(self, rng: Random, *, frenzy: bool = False) -> None:
        self.casts = 0
        self.seats = 1
        """How many seats of its connection it steers. They all get the first one's input."""
        self._rng, self._frenzy = rng, frenzy
        self._has_chosen_spells = False
        self._home = (0.0, 0.0)
        self._held = IDLE
        self._slots: list[int] = []
        self._move = (0.0, 0.0)
        self._turn_at = self._cast_at = self._sign_of_life_at = 0.0

    def play(self, link: ClientLink, now: float) -> None:
        if link.welcome is None:
            return
        if now >= self._sign_of_life_at:
            link.send(StillHere())
            self._sign_of_life_at = now + _SIGN_OF_LIFE_EVERY_S
        me, fresh = link.welcome.wizard, None
        for news in link.take_news():
            self.hear(link, news)
            if isinstance(news, Snapshot):
                fresh = news if me in news.own else fresh
                self.casts += sum(isinstance(event, SpellCast) and event.wizard == me for event in news.events)
            elif isinstance(news, NewWorld):
                self._home = _heart(news.arena)
            elif isinstance(news, RoomState):
                self._answer(link, link.welcome, news)
        wanted = self._intent(fresh, me, now) if fresh else self._held
        link.pacer.steer((wanted,) * self.seats, now)
        if wanted is not self._held:
            self._held = wanted if self._frenzy else wanted._replace(buttons=0)
        link.skimming = now < min(self._turn_at, self._cast_at)

    def hear(self, link: ClientLink, news: News) -> None:
        """For a subclass that does more than play. It is called before the player itself answers the news."""

    def _answer(self, link: ClientLink, welcome: Welcome, room: RoomState) -> None:
        seat = next((seat for seat in room.seats if seat.id == welcome.wizard), None)
        if seat is None:
            return
        spells = [welcome.spellbook.spells[code] for code in seat.spells]
        self._slots = [spell.slot_index for spell in spells]
        if self._frenzy and room.free_spells and not self._has_chosen_spells:
            for slot in SLOTS:
                if keys := [key for key, spell in welcome.spellbook.by_key.items() if spell.slot == slot]:
                    link.send(Buy(spell=self._rng.choice(keys)))
        # Every warm-up hands out the usual spells again.
        self._has_chosen_spells = room.free_spells and room.phase != "podium"
        if seat.ready or room.phase not in ("warmup", "shop", "podium"):
            return
        advice = shop.suggestion(welcome.spellbook, spells, seat.gold) if room.phase == "shop" else None
        link.send(Buy(spell=advice.spell.key) if advice else SetReady())

    def _intent(self, snapshot: Snapshot, me: int, now: float) -> Input:
        own, rng = snapshot.own[me], self._rng
        to_home = self._home[0] - own.x, self._home[1] - own.y
        if now >= self._turn_at:
            angle, self._turn_at = rng.uniform(0, math.tau), now + rng.uniform(0.3, 0.9)
            self._move = (
                direction(*to_home) if math.hypot(*to_home) > _LEASH_TILES else (math.cos(angle), math.sin(angle))
            )
        others = [(row.x - own.x, row.y - own.y) for row in snapshot.wizards.values() if row.id != me]
        if self._frenzy:
            self._cast_at = self._turn_at
            return Input.of(self._move, rng.choice(others or [to_home]), _EVERY_KEY)
        ready = [slot for slot in self._slots if not own.cooldown_ticks[slot]]
        if now < self._cast_at or not ready:
            self._cast_at = max(self._cast_at, now + 0.15)
            return Input.of(self._move, self._move)
        self._cast_at = now + rng.uniform(0.8, 1.2)
        slot = rng.choice(ready)
        aim = rng.choice(others) if others and SLOTS[slot] != "escape" else to_home
        return Input.of(self._move, aim, 1 << slot)


async def swarm(
    where: Destination,
    players: int,
    seconds: float,
    rooms: Sequence[str] = ("",),
    password: str = "",
    *,
    frenzy: bool = False,
) -> dict[str, float]:
    map_cache: dict[str, bytes] = {}
    totals = dict.fromkeys(
        ("joined", "dropped", "snapshots_udp", "snapshots_tcp", "on_udp_at_end", "casts", "direct", "relayed"), 0
    )
    gaps = {"longest_gap_ms": 0, "longest_input_gap_ms": 0, "longest_event_lag_ms": 0}
    refusals: list[str] = []

    async def one_player(number: int) -> None:
        await asyncio.sleep(number / _JOINS_PER_S)
        player = SwarmPlayer(Random(number), frenzy=frenzy)
        connection = Connection(
            where, Hello(name=f"Swarm {number + 1}", room=rooms[number % len(rooms)], password=password), map_cache
        )
        ends_at = math.inf

        def each_poll(link: ClientLink, now: float) -> None:
            nonlocal ends_at
            if link.welcome:
                ends_at = min(ends_at, now + seconds)
            if now >= ends_at:
                connection.leave()
            player.play(link, now)

        await connection.run(each_poll)
        link = connection.link
        if link is None or link.welcome is None:
            refusals.append(str(link.ended if link else connection.failure))
            return
        figures = link.figures
        dropped = time.perf_counter() < ends_at
        totals["joined"] += 1
        totals["dropped"] += dropped
        totals["snapshots_udp"] += figures.snapshots_udp
        totals["snapshots_tcp"] += figures.snapshots_tcp
        totals["on_udp_at_end"] += link.path.route is Route.UDP and not dropped
        totals["relayed" if connection.is_relayed else "direct"] += not dropped
        totals["casts"] += player.casts
        gaps["longest_event_lag_ms"] = max(gaps["longest_event_lag_ms"], round(1000 * figures.longest_event_lag_s))
        for key, longest_s, last_at in (
            ("longest_gap_ms", figures.longest_gap_s, figures.snapshot_at),
            ("longest_input_gap_ms", figures.longest_input_gap_s, figures.input_ack_at),
        ):
            gaps[key] = max(gaps[key], round(1000 * max(longest_s, ends_at - last_at if ends_at < math.inf else 0)))

    await asyncio.gather(*(one_player(number) for number in range(players)))
    if len(refusals) == players:
        raise UserError(refusals[0])
    return {**totals, **gaps, "refused": len(refusals)}


def _heart(arena: Arena) -> tuple[float, float]:
    x, y = next(iter(heart_cells(arena)), (0, 0))
    return x + 0.5, y + 0.5
