"""Random joins, drops, returns, watching and settings, in every mode."""

from random import Random

import pytest

from maps.features import Goal
from maps.modes import MODE_NAMES
from server.hosted_maps.hosted_map import host_maps
from server.match.policy import Policy
from server.rooms.door import Door
from server.rooms.room import Room
from server.rooms.room_state import RoomStateWatch
from shared.wire import messages
from shared.wire.messages import Hello, RoomSettings
from tests.duels import arena

GOALS = (Goal(0, 4, 2, 6, "amber"), Goal(18, 4, 2, 6, "azure"))
EVERY_MODE = {"goals": GOALS, "game": "Idling", "script": "idle = true", "modes": MODE_NAMES}
MAPS = host_maps([arena(20, 14, shrink_seconds=20, name=name, fog=name == "B", **EVERY_MODE) for name in "AB"])
LONGEST_PHASE_S = 300


class Line:
    """Stands in for a link, and sends nothing."""

    def __init__(self):
        self.tcp, self.seats = self, []
        self.id, self.key_up, self.key_down = bytes(4), bytes(16), bytes(16)

    def send(self, *_):
        pass

    set_seats = send_state = begin_world = send_snapshot = send


class Crowd:
    def __init__(self, mode, rng, spare_bots=16, line=Line):
        self.rng, self.mode, self.line = rng, mode, line
        policy = Policy(MAPS, room_size=16, most_bots=16, dummies=True)
        self.room = Room("room", policy, self.settings(), rng, lambda: spare_bots, door=Door(), snapshot_beat=0)
        self.match = self.room.match
        self.lines = {}
        self.join()

    def settings(self):
        choose = self.rng.choice
        teams, bots = choose([0, 2, 3]), choose([0, 0, 2, 4, 16])
        return RoomSettings(map=choose("AB"), mode=self.mode, rounds=choose([1, 3]), teams=teams, bots=bots)

    def connect(self, seat):
        self.lines[seat] = self.line()
        self.room.welcome(self.lines[seat], seat, b"", returning=False)

    def join(self):
        seat = self.room.seat_person(Hello())
        self.connect(seat)
        return seat

    def leave(self, seat):
        self.room.disconnect(self.lines.pop(seat, None))
        self.room.leave(seat)

    def drop(self, seat):
        self.room.disconnect(self.lines.pop(seat))
        self.room.keep_seat(seat)

    def ask(self, seat, request):
        self.room.handle(self.lines[seat], request)

    def run(self, ticks):
        for _ in range(ticks):
            self.room.step(0, snapshot=False)

    def standing(self, seat):
        """What a player could hope to gain."""
        wizard = self.match.world.wizards.get(seat.id)
        return seat.tally.score, seat.earned, seat in self.match.winners, wizard is not None and self.match.round.counts

    def bots_against(self, seat):
        """The points of each, best first."""
        enemies = [bot.seat for bot in self.room.roster.bots.values() if bot.seat.team != seat.team]
        return sorted(map(self.match.round.scores.of_side, enemies), reverse=True)

    def play(self):
        """Kills, points and time that would pass in a real match."""
        match, rng = self.match, self.rng
        if match.round.counts and (wizards := list(match.world.wizards.values())):
            victim, killer = rng.choice(wizards), match.seats[rng.choice(wizards).id]
            match.round.award(killer.team, 1, [killer])
            victim.health, victim.last_foe, victim.last_foe_tick = 0, killer.id, match.world.tick
        if match.round.ticks_left and match.phase != "countdown" and rng.random() < 0.3:
            match.round.ticks_left = min(match.round.ticks_left, 20)

    def act(self):
        match, rng = self.match, self.rng
        seat, deed = (
            rng.choice(match.seating.people),
            rng.choice(["join", "rejoin", "leave", "drop", "watch", "settings", *["ready"] * 3, "play", "play"]),
        )
        if seat not in self.lines:
            self.connect(seat)
        elif deed == "join" and len(match.seating.people) < 6:
            self.join()
        elif deed == "leave" and len(match.seating.people) > 1:
            self.leave(seat)
        elif deed == "rejoin" and len(match.seating.people) > 1:
            self.check_no_gain(seat, lambda: self.leave(seat) or self.join())
        elif deed == "watch" and seat.holder.plays:
            self.check_no_gain(seat, lambda: self.watch_a_while(seat))
        elif deed == "watch":
            self.ask(seat, messages.SetWatching(watching=False))
        elif deed == "drop":
            before = self.rules_state()
            self.drop(seat)
            assert self.rules_state() == before
        elif deed == "settings":
            self.ask(seat, rng.choice([messages.Configure(settings=self.settings()), messages.PickTeam(team=1)]))
        elif deed == "ready":
            self.ask(seat, messages.SetReady())
        else:
            self.play()

    def watch_a_while(self, seat):
        self.ask(seat, messages.SetWatching(watching=True))
        self.run(1)
        self.sides_sat_out = {seat.team} - {player.team for player in self.match.seating.players}
        if self.rng.random() < 0.7:
            self.ask(seat, messages.SetWatching(watching=False))
        return seat

    def check_no_gain(self, seat, deed):
        """A fight that the deed ends pays everyone alike, and is never won by whoever did it."""
        match = self.match
        round_, phase, could_end = match.round, match.phase, (match.round.ticks_left or 9) < 3
        score, earned, won, fought = self.standing(seat)
        self.sides_sat_out = set()
        old, sides_points, rivals = seat, round_.scores.of_side(seat), self.bots_against(seat)
        may_choose = match.settings.bots > len(match.seating.people)
        seat = deed()
        if match.round is not round_ or could_end or phase == "warmup":
            return
        pay = match.book.gold.a_round * (match.phase != phase)
        new_score, new_earned, wins, fights = self.standing(seat)
        assert new_score <= score
        assert round_.scores.of_side(seat) <= sides_points or not may_choose, "they came back on a better side"
        if seat is old and phase == "fight":
            assert self.bots_against(seat) >= rivals, "an enemy bot was got rid of"
        assert new_earned <= earned + pay
        assert wins <= won
        assert fights <= (fought or phase != "fight")
        if phase != "podium" and self.sides_sat_out and not match.seating.team_count:
            assert new_score <= 0, "points were kept safe by sitting out"
        if phase == "fight" != match.phase and seat.team in self.sides_sat_out and not match.mode.has_rounds:
            while match.phase != "podium":
                self.run(1)
            assert seat not in match.winners

    def rules_state(self):
        state = RoomStateWatch(self.match).news(0, paused=False, insist=True)
        seats = tuple(seat._replace(holder=seat.holder.plays) for seat in state.seats)
        return state.model_copy(update={"seats": seats}), self.match.seating.all_ready

    def check_sound(self):
        match, players = self.match, self.match.seating.players
        assert {wizard.id: wizard.team for wizard in match.world.wizards.values()}.items() <= {
            seat.id: seat.team for seat in players
        }.items()
        own = [seat for seat in players if not seat.extra]
        free_seats = 16 - match.mode.most_extras - len(match.seats) + len(match.seating.extras)
        assert len(own) >= min(match.settings.bots, match.mode.most_players, free_seats + len(own))
        assert sum(seat.holder.is_person for seat in own) <= match.mode.most_players
        assert free_seats >= 0
        may_wait = match.phase == "warmup" or (match.phase == "shop" and len(match.seating.people) == 1)
        assert may_wait or 0 < match.round.ticks_left <= LONGEST_PHASE_S * 60
        if match.referee.takes_newcomers and match.round.counts:
            assert match.round.in_play == players


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("mode", MODE_NAMES)
def test_no_room_is_stuck_and_nobody_gains_by_leaving_or_watching(mode, seed):
    crowd = Crowd(mode, Random(seed))
    match = crowd.match
    for _ in range(150):
        crowd.act()
        crowd.run(crowd.rng.choice([1, 1, 20]))
        crowd.check_sound()

    # Whatever came before, two willing people on opposite sides get through a whole match.
    for seat in match.seating.people[1:]:
        crowd.leave(seat)
    willing = [crowd.join(), crowd.join()]
    phases = []
    while phases[-3:] != ["aftermath", "podium", "warmup"] or "countdown" not in phases:
        assert len(phases) < 40
        phase, waited_ticks = match.phase, 0
        while match.phase == phase:
            for team, seat in enumerate(willing):
                crowd.ask(seat, messages.PickTeam(team=team))
                crowd.ask(seat, messages.SetReady())
            if match.round.ticks_left:
                match.round.ticks_left = min(match.round.ticks_left, 3)
            crowd.run(1)
            assert (waited_ticks := waited_ticks + 1) < 200, f"stuck in {phase}"
        phases.append(match.phase)
