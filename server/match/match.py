"""A match from warm-up to podium, and on into the next. It keeps the phases, and leaves the rules to the mode.

    warmup → (shop → countdown → fight → aftermath) for each round → podium → warmup

Seats may come and go in any phase. `RoundMaker` sets each round up, and `Sides` keeps track of who plays against whom.
"""

from collections.abc import Mapping
from random import Random

from server.match import dealing, gold
from server.match.ballot import MapDeck, chosen_map
from server.match.island import Island
from server.match.modes import MODES
from server.match.modes.mode import Mode
from server.match.policy import Policy
from server.match.referee import Referee
from server.match.round import Outbox
from server.match.round_maker import RoundMaker
from server.match.seat import Seat, Tally
from server.match.seating import Seating
from server.match.shop_clock import shop_is_over
from server.match.sides import Sides
from server.match.warmup_clock import WarmupClock
from shared.sim.events import Event
from shared.sim.inputs import Input
from shared.sim.world import World
from shared.wire.holder import Holder
from shared.wire.messages import Phase, RoomSettings

COUNTDOWN_S = 3
AFTERMATH_S = 3
PODIUM_S = 25


def starts_afresh(before: RoomSettings, after: RoomSettings) -> bool:
    """Whether this change needs a new warm-up."""
    return any(getattr(before, key) != getattr(after, key) for key in ("map", "mode", "teams", "twists"))


class Match:
    def __init__(self, policy: Policy, settings: RoomSettings, rng: Random, *, is_public: bool = False) -> None:
        self.is_public = is_public
        self.policy = policy
        self.book = policy.book
        self.settings = settings
        self.rng = rng
        self.seating = Seating()
        self.outbox = Outbox()
        self.winners: list[Seat] = []
        self.ballot: list[str] = []
        self._ticks = 0
        self._round_maker = RoundMaker(self.book, self.seating, self.outbox, rng)
        self._map_deck = MapDeck(rng)
        self._warmup_clock = WarmupClock()
        self._begin_warmup()

    @property
    def mode(self) -> type[Mode]:
        return MODES[self.settings.mode]

    @property
    def rounds(self) -> int:
        return self.referee.mode.last_round(self.settings.rounds)

    @property
    def phase(self) -> Phase:
        return self.round.phase

    @property
    def is_under_way(self) -> bool:
        return self.phase not in ("warmup", "podium")

    @property
    def island(self) -> Island:
        return self.round.island

    @property
    def world(self) -> World:
        return self.round.island.world

    @property
    def seats(self) -> Mapping[int, Seat]:
        return self.seating.seats

    @property
    def twists(self) -> tuple[str, ...]:
        return self.round.twists

    @property
    def free_spells(self) -> bool:
        return self.phase == "warmup" or not self.policy.has_shop(self.mode)

    @property
    def script_errors(self) -> list[str]:
        """Of this match."""
        return list(self._round_maker.scripts.errors.values())

    def step(self, inputs: Mapping[int, Input]) -> list[Event]:
        round_ = self.round
        self.sides.settle()
        self._ticks += 1
        self._round_maker.scripts.next_tick()
        events = self.referee.step(inputs)
        if round_.ticks_left is not None:
            round_.ticks_left -= 1
        match round_.phase:
            case "fight" if not self.sides.has_a_contest or self.referee.is_over():
                self._end_fight()
            case "warmup":
                self._wait_for_players()
            case "shop" if shop_is_over(round_, self._ticks):
                self._begin_countdown()
            case "countdown" if round_.time_is_up:
                self.round.enter("fight", None)
                self.referee.begin_fight()
            case "aftermath" if round_.time_is_up:
                self._after_round()
            case "podium" if round_.time_is_up or self.seating.all_ready:
                self._leave_podium()
        return events

    # What the people in the room may do.

    def add_seat(self, seat: Seat) -> None:
        gold.outfit(seat, self.book, gold=None if self.free_spells else self._newcomers_gold.due(self.seating.players))
        self.seating.add(seat, self.round.scores.of_teams)
        self.round.scores.welcome(seat)
        self.note_activity(seat)
        self.sides.seat_came(seat)

    def remove_seat(self, seat: Seat) -> None:
        if seat.holder.is_person and self.round.number:
            self.referee.concede(seat)
            self.round.scores.see_off(seat)
            self._newcomers_gold.note_leaver(seat)
        self.seating.remove(seat)
        self.island.forget(seat)
        self.winners = [winner for winner in self.winners if winner is not seat]
        self.sides.seat_went()

    def replace_seat(self, old: Seat, new: Seat) -> None:
        """The newcomer takes over the wizard as it stands, so that the fight goes on as it was."""
        wizard = self.world.wizards.get(old.id)
        self.remove_seat(old)
        self.add_seat(new)
        may_change_sides = not (new.number and self.seating.couches_are_teams)
        if wizard and new.holder.plays and may_change_sides and not self.island.is_in_play(new):
            new.team = old.team
            self.island.enter(new)
            self.island.move(new, (wizard.x, wizard.y))
            self.world.wizards[new.id].health = wizard.health

    def set_away(self, seat: Seat, away: bool) -> None:
        seat.holder = Holder.of_person(plays=seat.holder.plays, is_away=away)

    def note_activity(self, seat: Seat) -> None:
        seat.active_tick = self._ticks

    def set_ready(self, seat: Seat, ready: bool) -> None:
        seat.ready = ready

    def buy(self, seat: Seat, key: str) -> bool:
        wizard = self.world.wizards.get(seat.id)
        is_open = self.free_spells or self.phase == "shop" or (wizard is None and self.phase != "podium")
        if not (is_open and gold.buy(seat, self.book, key, free=self.free_spells)):
            return False
        if wizard:
            wizard.learn(seat.spells)
        return True

    def keep_charm(self, seat: Seat, key: str) -> None:
        dealing.keep(self.round, seat, key)

    def vote(self, seat: Seat, map_name: str) -> None:
        if map_name in self.ballot:
            seat.vote = map_name

    def configure(self, settings: RoomSettings) -> None:
        """Whoever was ready in the warm-up stays so, or a leader could put the start off for ever."""
        before, self.settings = self.settings, settings
        if starts_afresh(before, settings):
            ready = [seat for seat in self.seating.people if seat.ready and self.phase == "warmup"]
            self.end_early()
            for seat in ready:
                seat.ready = True

    def end_early(self) -> None:
        self.referee.end()
        self._begin_warmup()

    # The phases.

    def _play(self, referee: Referee) -> None:
        self.referee, self.round, self.winners = referee, referee.round, []
        self.sides = Sides(referee, is_public=self.is_public)

    def _begin_warmup(self) -> None:
        self.ballot, self._newcomers_gold = [], gold.NewcomersGold(self.book)
        team_count = self.mode.team_count(self.settings.teams, self.policy.maps[self.settings.map].arena)
        self.seating.dismiss_extras()
        self.seating.deal(team_count, open_teams=team_count - bool(self.mode.most_extras))
        self.seating.share_places(self.mode.most_players)
        for seat in self.seats.values():
            seat.tally, seat.vote, seat.charms, seat.offer = Tally(), "", [], []
            gold.outfit(seat, self.book, gold=None)
        self._play(self._round_maker.warmup(self.policy, self.settings))

    def _wait_for_players(self) -> None:
        has_opponents = self.sides.has_a_contest or (self.is_public and len(self.seating.players) > 1)
        if self._warmup_clock.is_time(self.round, self.policy, has_opponents=has_opponents):
            self._begin_match()

    def _begin_match(self) -> None:
        self.referee.end()
        if self.policy.has_shop(self.mode):
            for seat in self.seats.values():
                gold.outfit(seat, self.book, gold=self.book.gold.to_start)
        self._begin_round()

    def _begin_round(self) -> None:
        self._play(self._round_maker.after(self.referee, self.policy, self.settings))
        if self.free_spells:
            self._begin_countdown()

    def _begin_countdown(self) -> None:
        self.round.enter("countdown", COUNTDOWN_S)
        self.island.hold_for(COUNTDOWN_S)

    def _end_fight(self) -> None:
        self.winners = self.referee.end_fight()
        for seat in self.seats.values():
            gold.pay_for_round(seat, self.book)
        self._newcomers_gold.note_round()
        self.round.enter("aftermath", AFTERMATH_S)

    def _after_round(self) -> None:
        if self.round.number < self.rounds and (self.sides.has_a_contest or self.seating.would_part_into_sides):
            if self.settings.new_map_each_round and self.mode.has_rounds:
                self._change_map(self._map_deck.for_next_round(self.policy.maps, self.settings))
            self._begin_round()
            return
        if self.mode.has_rounds:
            self.winners = self.round.scores.leaders()
        self.ballot = self._map_deck.ballot(self.policy.maps, self.settings)
        self.round.enter("podium", PODIUM_S)

    def _leave_podium(self) -> None:
        """For a rematch, those who asked for it are ready at once, and the warm-up waits only for the others."""
        chosen = chosen_map(self.ballot, self.seats.values())
        eager = [seat for seat in self.seating.people if seat.vote == chosen == self.settings.map]
        self._change_map(chosen)
        self._round_maker.scripts.forgive()
        self._begin_warmup()
        for seat in eager:
            seat.ready = True

    def _change_map(self, name: str) -> None:
        self.settings = self.settings.model_copy(update={"map": name})
