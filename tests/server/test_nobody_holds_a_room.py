"""No one person, idle or not, keeps a public room's willing players from a match for more than a minute.

The spoiler opens the room, and so leads it. They repeat a few moves for ever, through the wait for a first match, its
podium and the wait for the next. The willing only press Ready, and add bots when the game tells them to.
"""

from random import Random
from unittest import mock

from hypothesis import example, given, settings
from hypothesis import strategies as st

from maps.features import Goal
from server.hosted_maps.hosted_map import host_maps
from server.hub.hub import Hub
from server.match.modes import MODES
from server.match.policy import ROOM_SETTINGS, Policy
from server.rooms.broadcast import Broadcast
from shared.sim.units import TICK_S, ticks
from shared.wire import messages as m
from tests.duels import arena

GOALS = (Goal(0, 4, 2, 6, "amber"), Goal(18, 4, 2, 6, "azure"))
MAPS = host_maps([arena(20, 14, goals=GOALS, name=name, fog=name == "B") for name in "AB"])
MODE_KEYS = [mode for mode in MODES if mode in MAPS["A"].modes]
LONGEST_WAIT_S = 60
LOOK_EVERY_S = 0.2

VALUES = {
    "map": list(MAPS),
    "mode": MODE_KEYS,
    "rounds": [1, 21],
    "teams": [0, 2, 4],
    "bots": [0, 3],
    "bot_level": ["easy", "hard"],
    "twists": [(), ("fog",)],
} | {key: [False, True] for key, field in m.RoomSettings.model_fields.items() if field.annotation is bool}

moves = st.one_of(
    st.fixed_dictionaries({}, optional={key: st.sampled_from(values) for key, values in VALUES.items()}),
    st.sampled_from(
        [
            *(m.SetWatching(watching=it, seat=seat) for it in (False, True) for seat in (0, 1)),
            *(m.SetReady(ready=it) for it in (False, True)),
            *(m.PickTeam(team=team) for team in (0, 1)),
            *(m.TakeSeat(seat=seat) for seat in (1, 2, 3)),
            *(m.Vote(map=name) for name in MAPS),
            *(m.GiveUpSeat(seat=1), m.Lock(locked=True), m.EndMatch(), m.StillHere()),
            *("remove", "take the lead", "agree", "rejoin", "drop"),
        ]
    ),
)
routines = st.lists(st.tuples(st.sampled_from([0.2, 1, 9, 29]), moves), max_size=5)


class Person:
    """Real messages go up. What comes down is not read, which makes a minute of play cheap."""

    def __init__(self, hub, name):
        self.hub, self.hello, self.token = hub, m.Hello(name=name), b""
        self.connect()

    def connect(self):
        self.link = self.hub.connect(mock.Mock(send_tcp=send_nothing, close=send_nothing), 0)
        self.send(self.hello.model_copy(update={"token": self.token, "reconnecting": True}))
        (self.guest,) = [guest for guest in self.hub.guests.values() if guest.link is self.link]
        self.token = self.guest.token

    def send(self, message):
        self.hub.receive_tcp(self.link, m.encode(message), 0)

    def spoil(self, move, victim):
        seat, room = self.guest.seat, self.guest.room
        if self.link.closed:
            self.connect()
        elif isinstance(move, dict):
            self.send(m.Configure(settings=room.match.settings.model_copy(update=move)))
        elif move == "remove":
            self.send(m.Remove(wizard=victim.id, name=victim.name, ban=True))
        elif move == "take the lead":
            self.send(m.HandLead(wizard=seat.id, name=seat.name))
        elif move == "agree":
            self.send(m.AnswerMotion(number=1, yes=True))
        elif move == "drop":
            self.hub.drop(self.link, "The connection was lost.")
        else:
            self.send(m.Leave() if move == "rejoin" else move)

    def play_along(self):
        seat, match = self.guest.seat, self.guest.room.match
        self.send(m.StillHere() if seat.ready else m.SetReady())
        if seat is match.seating.leader and len(match.seating.players) < 2:
            self.send(m.Configure(settings=match.settings.model_copy(update={"bots": 2})))

    @property
    def is_in_a_match(self):
        match = self.guest.room.match
        return match.is_under_way and self.guest.seat.holder.plays


def send_nothing(*_):
    pass


def cut_short(match):
    """Once a match is on, its length is no part of the question."""
    if match.is_under_way and match.world.tick > ticks(1):
        match.round.ticks_left = 0
        match.round.number = 99 if match.phase == "aftermath" else match.round.number


def longest_wait_s(routine, willing_count, mode, bots):
    policy = Policy(MAPS, dummies=True, minds_idleness=True)
    hub = Hub(policy, m.RoomSettings(map="A", mode=mode, bots=bots), Random(0))
    spoiler = Person(hub, "Spoiler")
    willing = [Person(hub, f"Willing {number}") for number in range(willing_count)]
    waits, matches = dict.fromkeys(willing, TICK_S), dict.fromkeys(willing, 0)
    longest = now = next_move_at = 0.0
    moved = 0
    while min(matches.values()) < 2 and longest <= LONGEST_WAIT_S:
        if routine and now >= next_move_at:
            wait_s, move = routine[moved % len(routine)]
            spoiler.spoil(move, willing[0].guest.seat)
            moved, next_move_at = moved + 1, now + wait_s - TICK_S
        for person in willing:
            person.play_along()
        for _ in range(ticks(LOOK_EVERY_S)):
            hub.tick(now := now + TICK_S)
        for person in (spoiler, *willing):
            person.link.acked_at = now
        for room in hub.rooms.values():
            cut_short(room.match)
        for person in willing:
            assert not person.link.closed
            matches[person] += person.is_in_a_match and waits[person] > 0
            waits[person] = 0 if person.is_in_a_match else waits[person] + LOOK_EVERY_S
        longest = max(longest, *waits.values())
    assert hub.counts.room_faults == 0
    return longest


WATCH, PLAY = m.SetWatching(watching=True), m.SetWatching(watching=False)


@settings(max_examples=settings.default.max_examples // 4)
@given(routines, st.integers(1, 5), st.sampled_from(MODE_KEYS), st.sampled_from([0, 3]))
@example([], 1, "rounds", 0)
@example([(29, WATCH)], 1, "rounds", 0)
@example([(29, PLAY), (0.2, {"bots": 0}), (0.2, WATCH)], 1, "rounds", 3)
@example([(9, {"map": "A", "new_map_each_round": True}), (9, {"map": "B"}), (0.2, m.Vote(map="A"))], 2, "rounds", 0)
@example([(1, m.PickTeam(team=1))], 1, "teams", 0)
@example([(29, {"mode": "gauntlet"})], 5, "rounds", 0)
@example([(0.2, "remove"), (0.2, "agree"), (0.2, m.EndMatch())], 1, "deathmatch", 0)
def test_no_one_person_keeps_the_willing_from_a_match_for_more_than_a_minute(routine, willing_count, mode, bots):
    with mock.patch.object(Broadcast, "send_snapshots", send_nothing):
        assert longest_wait_s(routine, willing_count, mode, bots) <= LONGEST_WAIT_S


def test_the_spoiler_tries_every_setting_of_a_room():
    assert set(VALUES) == set(ROOM_SETTINGS)
