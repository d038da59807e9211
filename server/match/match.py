"""A match from warm-up to podium, and on into the next.

    warmup → (shop → countdown → fight → aftermath) for each round → podium → warmup

Seats may come and go in any phase.
"""

from collections.abc import Mapping
from random import Random

from server.match import gold
from server.match.ballot import chosen_map, next_maps
from server.match.island import Island
from server.match.modes import MODES
from server.match.policy import Policy
from server.match.scripted import Scripted
from server.match.seat import Seat, Tally
from server.match.sides import balance_bots, deal_teams, is_a_contest
from shared.sim.events import Event, WizardDied, WizardHit
from shared.sim.inputs import Input
from shared.sim.units import ticks
from shared.sim.world import World
from shared.wire.messages import Phase, RoomSettings

WARMUP_WAIT_S = 30
"""How long those who are ready wait for those who are not."""
WARMUP_RESPAWN_S = 2
SHOP_S = 25
COUNTDOWN_S = 3
AFTERMATH_S = 3
PODIUM_S = 15
BOTS_ALONE_S = 10

_COLLAPSE_S = 10
_OVERTIME_S = 20


class Match:
    def __init__(self, policy: Policy, settings: RoomSettings, rng: Random) -> None:
        self.policy = policy
        self.book = policy.book
        self.settings = settings
        self.rng = rng
        self.seats: dict[int, Seat] = {}
        """In order of arrival."""
        self.changed = True
        """Set whenever something that clients are told changes. The room clears it."""
        self.mode = MODES[settings.mode](settings)
        self.phase: Phase = "warmup"
        self.ticks_left: int | None = None
        self.round = 0
        self.winners: list[Seat] = []
        self.ballot: list[str] = []
        self.announcements: list[str] = []
        """For everyone in the room, from the map's script. The room empties it."""
        self._bots_alone = False
        self._script = Scripted(self)
        self._begin_warmup()

    @property
    def world(self) -> World:
        return self.island.world

    @property
    def players(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if not seat.watching]

    @property
    def leader(self) -> Seat | None:
        return next((seat for seat in self.seats.values() if not seat.is_bot), None)

    @property
    def free_spells(self) -> bool:
        return self.phase == "warmup" or not self.mode.has_shop or self.policy.quick_start

    def step(self, inputs: Mapping[int, Input]) -> list[Event]:
        self._script.before_step()
        events = self.island.step(inputs)
        fallen = self._tally(events) if events else []
        self._script.after_step(events)
        if self.ticks_left is not None:
            self.ticks_left -= 1
        time_is_up = self.ticks_left is not None and self.ticks_left <= 0
        match self.phase:
            case "fight":
                self._fight(fallen, time_is_up=time_is_up)
            case "warmup":
                self._wait_for_players(time_is_up=time_is_up)
            case "shop" if time_is_up or self._all_ready():
                self._begin_countdown()
            case "countdown" if time_is_up:
                self._begin_fight()
            case "aftermath" if time_is_up:
                self._after_round()
            case "podium" if time_is_up or self._all_ready():
                self.settings = self.settings.model_copy(update={"map": chosen_map(self.ballot, self.seats.values())})
                self._script.forgive()
                self._begin_warmup()
        return events

    # What the people in the room may do.

    def add_seat(self, seat: Seat) -> None:
        seat.team = self.mode.team_for(seat, self.seats.values())
        earned = min((other.earned for other in self.players), default=self.book.gold.to_start)
        gold.outfit(seat, self.book, gold=None if self.free_spells else earned)
        self.seats[seat.id] = seat
        if self.phase == "fight" and self.mode.respawn_s is not None and not seat.watching:
            self.island.enter(seat)
        self._seat_changed(seat)

    def remove_seat(self, seat: Seat) -> None:
        del self.seats[seat.id]
        self.island.withdraw(seat)
        self.world.forget_wizard(seat.id)
        self.winners = [winner for winner in self.winners if winner is not seat]
        self._balance_bots()
        self.changed = True

    def set_watching(self, seat: Seat, watching: bool) -> None:
        """Not from the middle of a fight, where it would cheat someone of a kill."""
        if watching != seat.watching and not (watching and self.phase == "fight" and seat.id in self.world.wizards):
            seat.watching = watching
            self._seat_changed(seat)

    def set_team(self, seat: Seat, team: int) -> None:
        if self.phase == "warmup" and team < len(self.mode.team_scores) and team != seat.team:
            seat.team = team
            self._seat_changed(seat)

    def set_ready(self, seat: Seat, ready: bool) -> None:
        seat.ready = ready
        self.changed = True

    def buy(self, seat: Seat, key: str) -> bool:
        wizard = self.world.wizards.get(seat.id)
        is_open = self.free_spells or self.phase == "shop" or (wizard is None and self.phase != "podium")
        if not (is_open and gold.buy(seat, self.book, key, free=self.free_spells)):
            return False
        if wizard:
            wizard.learn(seat.spells)
        self.changed = True
        return True

    def vote(self, seat: Seat, map_name: str) -> None:
        if map_name in self.ballot:
            seat.vote = map_name
            self.changed = True

    def configure(self, settings: RoomSettings) -> None:
        """A new map, mode or number of teams starts the warm-up afresh."""
        before, self.settings = self.settings, settings
        self.changed = True
        if (before.map, before.mode, before.teams) != (settings.map, settings.mode, settings.teams):
            self._begin_warmup()

    def _seat_changed(self, seat: Seat) -> None:
        if seat.watching:
            self.island.withdraw(seat)
        elif self.phase in ("warmup", "shop", "countdown"):
            self.island.enter(seat)
        elif self.phase == "fight" and self.mode.respawn_s is not None and seat.id not in self.world.wizards:
            self.island.return_later(seat, self.mode.respawn_s)
        self._balance_bots()
        self.changed = True

    def _balance_bots(self) -> None:
        if self.phase == "warmup" and self.mode.team_scores:
            for bot in balance_bots(self.mode, self.players):
                self.island.enter(bot)

    # The phases.

    def _enter(self, phase: Phase, seconds: float | None) -> None:
        self.phase = phase
        for seat in self.seats.values():
            seat.ready = False
        self._set_clock(seconds)

    def _set_clock(self, seconds: float | None) -> None:
        self.ticks_left = None if seconds is None else ticks(seconds)
        self.changed = True

    def _new_island(self, *, held: bool) -> None:
        self._script.end()
        hosted = self.policy.maps[self.settings.map]
        if hosted.style:
            hosted = self.policy.fresh_map(hosted, self.rng)
        self.island = Island(hosted, self.book, self.players, self.rng, held=held)
        self._script.begin()

    def _begin_warmup(self) -> None:
        teams_before = len(self.mode.team_scores)
        self.mode = MODES[self.settings.mode](self.settings)
        self.round, self.winners, self.ballot = 0, [], []
        self._enter("warmup", None)
        if not teams_before or teams_before != len(self.mode.team_scores):
            deal_teams(self.mode, self.seats.values())
        for seat in self.seats.values():
            seat.tally, seat.vote = Tally(), ""
            gold.outfit(seat, self.book, gold=None)
        self._new_island(held=False)
        self._balance_bots()

    def _wait_for_players(self, *, time_is_up: bool) -> None:
        people = [seat for seat in self.seats.values() if not seat.is_bot]
        at_once = self.policy.quick_start or not people
        deciders = people[:1] if self.policy.leader_starts else people
        waiting = (at_once or any(seat.ready for seat in deciders)) and is_a_contest(self.players)
        if waiting and (at_once or time_is_up or self.policy.leader_starts or self._all_ready()):
            self._begin_match()
        elif waiting != (self.ticks_left is not None):
            self._set_clock(WARMUP_WAIT_S if waiting else None)

    def _all_ready(self) -> bool:
        people = [seat for seat in self.seats.values() if not seat.is_bot]
        return all(seat.ready for seat in [seat for seat in people if not seat.watching] or people)

    def _begin_match(self) -> None:
        self.mode = MODES[self.settings.mode](self.settings)
        if self.mode.has_shop and not self.policy.quick_start:
            for seat in self.seats.values():
                gold.outfit(seat, self.book, gold=self.book.gold.to_start)
        self._begin_round()

    def _begin_round(self) -> None:
        self.round += 1
        self.winners = []
        self._new_island(held=True)
        self._enter("shop", SHOP_S)
        if self.free_spells:
            self._begin_countdown()

    def _begin_countdown(self) -> None:
        self._enter("countdown", COUNTDOWN_S)
        self.island.release_in(COUNTDOWN_S)

    def _begin_fight(self) -> None:
        self._bots_alone = False
        self.island.make_whole(self.players)
        self._enter("fight", self._shrink_s + _OVERTIME_S if self._shrink_s else self.mode.time_limit_s)

    @property
    def _shrink_s(self) -> int:
        return self.island.hosted_map.arena.shrink_seconds if self.mode.shrinks else 0

    def _fight(self, fallen: list[Seat], *, time_is_up: bool) -> None:
        if self.mode.respawn_s is not None:
            if time_is_up or not is_a_contest(self.players):
                self._script.end()
                self._end_round(self.mode.winners(self.players))
            elif self._shrink_s:
                self.island.shrink(self._shrink_s)
            return
        alive = [self.seats[wizard_id] for wizard_id in self.world.wizards]
        if time_is_up or not is_a_contest(alive):
            self._script.end()
            self._end_round(alive or fallen)
            return
        if (
            not self._bots_alone
            and all(seat.is_bot for seat in alive)
            and not all(seat.is_bot for seat in self.players)
        ):
            self._bots_alone = True
            self.ticks_left, self.changed = min(self.ticks_left or 0, ticks(BOTS_ALONE_S)), True
        if self._bots_alone or self._shrink_s:
            self.island.shrink(_COLLAPSE_S if self._bots_alone else self._shrink_s)

    def _end_round(self, last: list[Seat]) -> None:
        teams = sorted({seat.team for seat in last})
        sides = [[seat for seat in self.players if seat.team == team] for team in teams]
        self.mode.score_round(sides)
        self.winners = [seat for side in sides for seat in side]
        for seat in self.seats.values():
            gold.pay_for_round(seat, self.book)
        self._enter("aftermath", AFTERMATH_S)

    def _after_round(self) -> None:
        if self.round < self.mode.rounds and is_a_contest(self.players):
            self._begin_round()
            return
        self.winners = self.mode.winners(self.players)
        self.ballot = next_maps(self.policy.maps, self.settings)
        self._enter("podium", PODIUM_S)

    def _tally(self, events: list[Event]) -> list[Seat]:
        """Scores a tick's events, and gives the seats whose wizards died in it."""
        fallen = []
        for event in events:
            if isinstance(event, WizardHit) and self.phase == "fight" and event.owner in self.seats:
                self.seats[event.owner].tally.damage += event.damage
            elif isinstance(event, WizardDied):
                fallen.append(self.seats[event.wizard])
                self._mourn(self.seats[event.wizard], self.seats.get(event.killer))
        return fallen

    def _mourn(self, seat: Seat, killer: Seat | None) -> None:
        if self.phase == "warmup":
            self.island.return_later(seat, WARMUP_RESPAWN_S)
        if self.phase != "fight":
            return
        seat.tally.deaths += 1
        if killer:
            killer.tally.kills += 1
            self.mode.score_kill(killer)
            gold.pay_for_kill(killer, self.book)
        if self.mode.respawn_s is not None:
            self.island.return_later(seat, self.mode.respawn_s)
        self.changed = True
