"""A match from warm-up to podium, and on into the next. It keeps the phases, and leaves the rules to the mode.

    warmup → (shop → countdown → fight → aftermath) for each round → podium → warmup

Seats may come and go in any phase.
"""

from collections.abc import Mapping
from random import Random

from server.match import dealing, fog, gold
from server.match.ballot import MapDeck, chosen_map
from server.match.ghosts import Ghosts
from server.match.island import Island
from server.match.map_script import MapScripts
from server.match.modes import MODES
from server.match.modes.mode import Mode
from server.match.policy import Policy
from server.match.referee import Referee
from server.match.round import Outbox, Round
from server.match.scores import Scores
from server.match.seat import Seat, Tally
from server.match.seating import Seating, is_a_contest, is_one_couch
from server.match.shop_clock import shop_is_over, shop_seconds
from server.match.twists import TWISTS, TwistDeck, makeover_of
from server.match.warmup_clock import WarmupClock
from shared.sim.events import Event
from shared.sim.inputs import Input
from shared.sim.world import World
from shared.wire.holder import Holder
from shared.wire.messages import Phase, RoomSettings

COUNTDOWN_S = 3
AFTERMATH_S = 3
PODIUM_S = 25
_BEFORE_THE_FIGHT = ("warmup", "shop", "countdown")


def starts_afresh(before: RoomSettings, after: RoomSettings) -> bool:
    """Whether this change needs a new warm-up."""
    return any(getattr(before, key) != getattr(after, key) for key in ("map", "mode", "teams", "twists"))


class Match:
    def __init__(self, policy: Policy, settings: RoomSettings, rng: Random, *, is_public: bool = False) -> None:
        self.is_public = is_public
        """Among strangers, nobody may hold the others up by watching or by their choice of team."""
        self.policy = policy
        self.book = policy.book
        self.settings = settings
        self.rng = rng
        self.seating = Seating()
        self.outbox = Outbox()
        self.winners: list[Seat] = []
        self.ballot: list[str] = []
        self._ticks = 0
        self.twists: tuple[str, ...] = ()
        """Those of this round."""
        self._twist_deck = TwistDeck(rng)
        self._map_deck = MapDeck(rng)
        self._warmup_clock = WarmupClock()
        self._scripts = MapScripts()
        self._has_a_contest = False
        self._sides_changed = False
        self._leavers_gold: int | None = None
        """A newcomer gets no more gold than this: what the poorest leaver would have by now, had they stayed."""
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
    def free_spells(self) -> bool:
        return self.phase == "warmup" or not self.mode.has_shop or self.policy.quick_start

    @property
    def script_errors(self) -> list[str]:
        """Of this match."""
        return list(self._scripts.errors.values())

    def step(self, inputs: Mapping[int, Input]) -> list[Event]:
        round_ = self.round
        if self._sides_changed:
            self._take_stock_of_sides()
        self._ticks += 1
        self._scripts.next_tick()
        events = self.referee.step(inputs)
        if round_.ticks_left is not None:
            round_.ticks_left -= 1
        match round_.phase:
            case "fight" if not self._has_a_contest or self.referee.is_over():
                self._end_fight()
            case "warmup":
                self._wait_for_players()
            case "shop" if shop_is_over(round_, self._ticks):
                self._begin_countdown()
            case "countdown" if round_.time_is_up:
                self._enter("fight", None)
                self.referee.begin_fight()
            case "aftermath" if round_.time_is_up:
                self._after_round()
            case "podium" if round_.time_is_up or self.seating.all_ready:
                self._leave_podium()
        return events

    # What the people in the room may do.

    def add_seat(self, seat: Seat) -> None:
        earnings = [other.earned for other in self.seating.players if not other.extra] + [self._leavers_gold]
        earned = min((coins for coins in earnings if coins is not None), default=self.book.gold.to_start)
        gold.outfit(seat, self.book, gold=None if self.free_spells else earned)
        self.seating.add(seat, self.round.scores.of_teams)
        self.round.scores.welcome(seat)
        self.note_activity(seat)
        self._share_places()
        self._seat_changed(seat)

    def remove_seat(self, seat: Seat) -> None:
        if seat.holder.is_person and self.round.number:
            self.referee.concede(seat)
            self.round.scores.see_off(seat)
            self._leavers_gold = seat.earned if self._leavers_gold is None else min(seat.earned, self._leavers_gold)
        self.seating.remove(seat)
        self.island.forget(seat)
        self.winners = [winner for winner in self.winners if winner is not seat]
        self._share_places()
        self._sides_changed = True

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

    def set_watching(self, seat: Seat, watching: bool) -> None:
        """Not while alive in a fight, where it would cheat someone of a kill."""
        if watching != seat.holder.plays or (self.round.counts and seat.id in self.world.wizards):
            return
        if watching:
            seat.holder = Holder.of_person(plays=False, is_away=seat.holder.is_away)
            self._seat_changed(seat)
        elif seat not in self.seating.queue:
            self.seating.queue.append(seat)
        self._share_places()

    def set_idle(self, seat: Seat, idle: bool) -> None:
        """Someone idle stops playing at once. If an enemy was about to get the kill, they still do."""
        seat.is_idle, self._sides_changed = idle, True
        if idle and seat in self.seating.queue:
            self.seating.queue.remove(seat)
        if idle and seat.holder.plays:
            self.referee.concede(seat)
            self.island.withdraw(seat)
            self.set_watching(seat, True)

    def may_lead(self, first: Seat) -> bool:
        return any(not seat.is_idle and (seat.holder.plays or not self.is_public) for seat in first.couch.values())

    def set_away(self, seat: Seat, away: bool) -> None:
        seat.holder = Holder.of_person(plays=seat.holder.plays, is_away=away)

    def set_team(self, seat: Seat, team: int) -> None:
        if self.phase == "warmup" and team < self.seating.open_teams and team != seat.team:
            for moved in seat.couch.values() if self.seating.couches_are_teams else [seat]:
                moved.team, moved.own_team = team, None
                self._seat_changed(moved)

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

    def _seat_changed(self, seat: Seat) -> None:
        self._sides_changed = True
        if seat.holder.plays:
            self.referee.admit(seat)
        else:
            self.island.withdraw(seat)
            if self.phase in _BEFORE_THE_FIGHT:
                self.island.entered.discard(seat)

    def _share_places(self) -> None:
        for seat in self.seating.share_places(self.mode.most_players):
            self._seat_changed(seat)

    def _take_stock_of_sides(self) -> None:
        """On the tick after a change, so that a bot which takes a leaver's place has done so."""
        if self.phase not in ("aftermath", "podium"):
            self._regroup_couches()
        if self.phase in _BEFORE_THE_FIGHT:
            for bot in self.seating.balance_bots():
                self.referee.admit(bot)
        if self.is_public and self.phase in ("shop", "countdown"):
            for seat in self.seating.make_an_opponent():
                self.referee.admit(seat)
        self.seating.review_lead(self.may_lead)
        self._sides_changed, self._has_a_contest = False, is_a_contest(self.seating.players)
        if self.phase != "podium":
            self.round.scores.forfeit_absent()

    def _regroup_couches(self) -> None:
        moved = []
        if fog.has_anything_to_hide(self.round):
            moved = self.seating.unite_couches()
        elif self.referee.takes_newcomers:
            moved = self.seating.part_couches()
        for seat in moved:
            if self.island.is_in_play(seat):
                self.referee.admit(seat)

    # The phases.

    def _enter(self, phase: Phase, seconds: float | None) -> None:
        self.round.phase = phase
        self.round.set_clock(seconds)
        for seat in self.seats.values():
            seat.ready = False

    def _new_round(self, number: int, scores: Scores, phase: Phase, seconds: float | None) -> None:
        hosted, seating = self.policy.maps[self.settings.map], self.seating
        day = self.round.day if number > 1 else self.policy.today()
        rng = Random(f"{day} {self.settings.map} {number}") if self.mode.is_daily else self.rng
        if hosted.style:
            hosted = self.policy.fresh_map(hosted, rng)
        seating.dismiss_extras()
        self.twists = self._twist_deck.for_round(self.settings.twists, number)
        held, makeover = phase != "warmup", makeover_of(self.twists)
        seating.part_couches()
        if (hosted.arena.fog or makeover.brings_fog) and not is_one_couch(seating.players):
            seating.unite_couches()
        seating.balance_bots()
        island = Island(hosted, self.book, seating.players, seating.team_count, rng, held=held, makeover=makeover)
        round_ = Round(number, island, seating, scores, self.outbox, rng, day, phase)
        self.round: Round = round_
        self.winners, self._sides_changed = [], True
        self._enter(phase, seconds)
        script = self._scripts.rules_for(round_, self.settings.mode)
        mode = self.referee.mode.followed_by(round_) if number > 1 else self.mode(round_)
        has_charms = self.settings.charms and not self.free_spells
        others = [
            script,
            Ghosts(round_) if self.settings.ghosts else None,
            dealing.Dealer(round_, mode.charms_due) if has_charms else None,
            *(TWISTS[key](round_) for key in self.twists),
        ]
        self.referee: Referee = Referee(round_, mode, [rules for rules in others if rules])

    def _begin_warmup(self) -> None:
        self.ballot, self._leavers_gold = [], None
        team_count = self.mode.team_count(self.settings.teams, self.policy.maps[self.settings.map].arena)
        self.seating.dismiss_extras()
        self.seating.deal(team_count, open_teams=team_count - bool(self.mode.most_extras))
        self.seating.share_places(self.mode.most_players)
        for seat in self.seats.values():
            seat.tally, seat.vote, seat.charms, seat.offer = Tally(), "", [], []
            gold.outfit(seat, self.book, gold=None)
        self._new_round(0, Scores(self.seating), "warmup", None)

    def _wait_for_players(self) -> None:
        has_opponents = self._has_a_contest or (self.is_public and len(self.seating.players) > 1)
        if self._warmup_clock.is_time(self.round, self.policy, has_opponents=has_opponents):
            self._begin_match()

    def _begin_match(self) -> None:
        self.referee.end()
        if self.mode.has_shop and not self.policy.quick_start:
            for seat in self.seats.values():
                gold.outfit(seat, self.book, gold=self.book.gold.to_start)
        self._begin_round()

    def _begin_round(self) -> None:
        number = self.round.number + 1
        self._new_round(number, self.round.scores, "shop", shop_seconds(self.seating, number))
        if self.free_spells:
            self._begin_countdown()

    def _begin_countdown(self) -> None:
        self._enter("countdown", COUNTDOWN_S)
        self.island.hold_for(COUNTDOWN_S)

    def _end_fight(self) -> None:
        self.winners = self.referee.end_fight()
        for seat in self.seats.values():
            gold.pay_for_round(seat, self.book)
        if self._leavers_gold is not None:
            self._leavers_gold += self.book.gold.a_round
        self._enter("aftermath", AFTERMATH_S)

    def _after_round(self) -> None:
        if self.round.number < self.rounds and (self._has_a_contest or self.seating.would_part_into_sides):
            if self.settings.new_map_each_round and self.mode.has_rounds:
                self._change_map(self._map_deck.for_next_round(self.policy.maps, self.settings))
            self._begin_round()
            return
        if self.mode.has_rounds:
            self.winners = self.round.scores.leaders()
        self.ballot = self._map_deck.ballot(self.policy.maps, self.settings)
        self._enter("podium", PODIUM_S)

    def _leave_podium(self) -> None:
        """For a rematch, those who asked for it are ready at once, and the warm-up waits only for the others."""
        chosen = chosen_map(self.ballot, self.seats.values())
        eager = [seat for seat in self.seating.people if seat.vote == chosen == self.settings.map]
        self._change_map(chosen)
        self._scripts.forgive()
        self._begin_warmup()
        for seat in eager:
            seat.ready = True

    def _change_map(self, name: str) -> None:
        self.settings = self.settings.model_copy(update={"map": name})
