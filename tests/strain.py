"""Loads that strain the wire, on the seeded link. Tests assert on them, and a benchmark prints them."""

import math
from collections import Counter
from dataclasses import dataclass
from random import Random

from maps.tiles import Tile
from server.tools.swarm import SwarmPlayer
from shared.sim.entity import Form
from shared.sim.events import SpellCast, TileChanged, WizardDied
from shared.sim.inputs import Input
from shared.wire.messages import Hello, SetReady
from shared.wire.news import NewWorld, Snapshot
from tests.duels import arena
from tests.seeded_network import Network, Player, Weather

BRITTLE_WALLS = arena(
    30,
    30,
    {(x, y): Tile.BRITTLE for x in range(30) for y in range(30) if x % 4 and y % 4},
    spawns=tuple((4 + 8 * (number % 3), 4 + 8 * (number // 3)) for number in range(9)),
)


class Swarming(Player):
    """Plays as `swarm` does. It keeps no frames, only a count of events, the tiles it knows and its newest snapshot."""

    def __init__(self, network, weather, seed, *, frenzy):
        super().__init__(network, Hello(), weather, 1.0, {})
        self.told, self.tiles, self.latest = Counter(), bytearray(), None
        self.reads_all = False
        self._swarming = SwarmPlayer(Random(seed), frenzy=frenzy)
        self._take_news, self.link.take_news = self.link.take_news, self._note_news

    def _frame(self):
        self._swarming.play(self.link, self.clock)
        self.link.skimming &= not self.reads_all

    def _note_news(self):
        all_news = self._take_news()
        for news in all_news:
            if isinstance(news, NewWorld):
                self.tiles, self._width = bytearray(news.arena.tiles), news.arena.width
                self._note_events(news.edits)
            elif isinstance(news, Snapshot):
                self.latest = news if news.wizards else self.latest
                self._note_events(news.events)
        return all_news

    def _note_events(self, events):
        for event in events:
            if isinstance(event, TileChanged):
                self.tiles[event.y * self._width + event.x] = event.tile
            else:
                self.told[type(event)] += 1


def swarming(arenas, weather, players, seed=0, *, frenzy=False):
    network = Network(arenas, seed, {"mode": "deathmatch"}, room_size=16)
    crowd = [Swarming(network, Weather(**weather), 100 * seed + number, frenzy=frenzy) for number in range(players)]
    network.run_until(lambda: network.hub.rooms and network.room.match.phase == "countdown", seconds=120)
    network.run_until(lambda: network.room.match.phase == "fight")
    return network, crowd


def noting_events(network, happened):
    match, step = network.room.match, network.room.match.step

    def noting_step(inputs):
        events = step(inputs)
        happened(events)
        return events

    match.step = noting_step


@dataclass
class Frenzy:
    longest_lag_s: float
    longest_lag_before_the_fight_s: float
    """Joining is part of it, and goes over TCP."""
    events: int
    most_missed: int
    """By one player."""
    tiles_agree: bool
    bytes_per_s: float
    dropped: int


def frenzy(arenas, weather, seconds, seed=0):
    """Sixteen wizards hold every key. Then the world stands still, so that all that is on its way can arrive."""
    network, crowd = swarming(arenas, weather, 16, seed, frenzy=True)
    happened = Counter()
    noting_events(network, lambda events: happened.update(type(it) for it in events if type(it) is not TileChanged))
    before_s = max(player.link.figures.longest_event_lag_s for player in crowd)
    for player in crowd:
        player.datagrams_down.clear()
        player.link.figures.longest_event_lag_s = 0
    network.run(seconds)
    sent_bytes = sum(len(datagram) + 28 for player in crowd for datagram in player.datagrams_down)
    network.room.match.step = lambda inputs: []
    network.run(3)
    return Frenzy(
        longest_lag_s=max(player.link.figures.longest_event_lag_s for player in crowd),
        longest_lag_before_the_fight_s=before_s,
        events=happened.total(),
        most_missed=max((happened - player.told).total() for player in crowd),
        tiles_agree=all(player.tiles == network.room.match.world.terrain.unshrunk for player in crowd),
        bytes_per_s=sent_bytes / seconds / len(crowd),
        dropped=sum(player.link.ended is not None for player in crowd),
    )


@dataclass
class OwnCasts:
    happened: int
    never_shown: int
    never_happened: int
    shown_late: int
    """Only once the server had confirmed them."""
    deaths: int


def own_casts(mode, round_trip_s, seconds, seed=0):
    """The real client holds every key among five bots, from the first countdown on, dying and returning."""
    network, rng = Network(seed=seed, settings={"mode": mode, "bots": 6}), Random(seed)
    player, happened, shown = network.join(Weather(round_trip_s=round_trip_s)), [], []

    def own(events):
        return [(network.now, it.spell) for it in events if isinstance(it, SpellCast) and it.wizard == player.game.me]

    def wander():
        if not player.seat.ready:
            player.link.send(SetReady())
        move, aim = rng.uniform(0, math.tau), rng.uniform(0, math.tau)
        buttons = 0b111111 * (network.room.match.phase != "warmup" and network.now < seconds)
        player.intent = Input.of((math.cos(move), math.sin(move)), (3 * math.cos(aim), 3 * math.sin(aim)), buttons)

    def noting_advance(*arguments, advance=player.game.advance):
        frame = advance(*arguments)
        shown.extend(own(frame.events))
        return frame

    noting_events(network, lambda events: happened.extend(own(events)))
    player.game.advance = noting_advance
    network.every(0.5, wander)
    network.run(seconds + 2)

    unshown, phantoms, late = list(happened), 0, 0
    for at, spell in shown:
        if cast := next((it for it in unshown if it[1] == spell and abs(it[0] - at) < round_trip_s + 0.2), None):
            unshown.remove(cast)
            late += at > cast[0]
        else:
            phantoms += 1
    return OwnCasts(len(happened), len(unshown), phantoms, late, player.seat.deaths)


@dataclass
class Distance:
    dropped: int
    stalest_s: list[float]
    """For each tenth of the run, the most by which anyone's acknowledgement trailed the server."""
    largest_datagram: list[int]
    """For each tenth."""
    deaths: int
    most_deaths_missed: int
    casts_a_player_a_second: float
    in_step_at_the_end: bool


def far_apart(seconds, seed=0):
    """Eight wizards, a second each way from the server, with a quarter of all packets lost and a quarter doubled."""
    weather = {"round_trip_s": 2, "loss": 0.25, "duplicates": 0.25}
    network, crowd = swarming(None, {}, 8, seed)
    network.room.match.round.ticks_left = None
    happened, stalest_s, largest = Counter(), [], []
    noting_events(network, lambda events: happened.update(map(type, events)))
    for player in crowd:
        player.weather = Weather(**weather)
    for _ in range(10):
        lags = []
        for _ in range(round(seconds / 10 / 0.5)):
            network.run(0.5)
            lags += [player.server_link.round_trip_s for player in crowd]
        stalest_s.append(max(lags))
        largest.append(max(len(datagram) for player in crowd for datagram in player.datagrams_down))
        for player in crowd:
            player.datagrams_down.clear()
            player.datagrams_up.clear()
    network.room.match.step = lambda inputs: []
    for player in crowd:
        player.reads_all = True
    network.run(6)
    return Distance(
        dropped=sum(player.link.ended is not None for player in crowd),
        stalest_s=stalest_s,
        largest_datagram=largest,
        deaths=happened[WizardDied],
        most_deaths_missed=max(happened[WizardDied] - player.told[WizardDied] for player in crowd),
        casts_a_player_a_second=happened[SpellCast] / len(crowd) / seconds,
        in_step_at_the_end=all(agrees(player.latest, network.room.match.world) for player in crowd),
    )


def agrees(snapshot, world):
    """Whether the client's copy has every wizard, spell and thing where the server has it."""

    def numbers(wizards, entities, things):
        return [
            *((it.id, it.x, it.y, it.health / 10) for it in sorted(wizards, key=lambda it: it.id)),
            *((it.owner, 0, 0) if it.form is Form.WORN else (it.owner, it.x, it.y) for it in entities),
            *((it.id, it.x, it.y) for it in things),
        ]

    told = numbers(snapshot.wizards.values(), snapshot.entities, snapshot.things)
    real = numbers(world.wizards.values(), world.entities, world.things)
    return len(told) == len(real) and all(
        any(len(row) == len(other) and math.dist(row, other) < 0.03 for other in told) for row in real
    )
