"""One match, and the people connected to it."""

from collections.abc import Callable
from random import Random

from server.link.input_buffer import InputBuffer
from server.link.link import Link
from server.match.match import Match, starts_afresh
from server.match.modes import MODES
from server.match.modes.mode import Mode
from server.match.policy import Policy
from server.match.seat import Seat
from server.rooms.broadcast import Broadcast
from server.rooms.door import Door
from server.rooms.feats import FeatWatch
from server.rooms.map_requests import MapRequests
from server.rooms.match_log import MatchLog
from server.rooms.recording import Recording
from server.rooms.roster import Roster, seats_in
from server.rooms.setup import Setup
from server.rooms.talk import Talk
from shared.replay.folder import ReplayFolder
from shared.sim.events import Emoted, EmoteKind
from shared.sim.units import MAX_WIZARDS, TICK_S
from shared.wire import messages
from shared.wire.messages import Hello, RoomListing, RoomRequest, RoomSettings, Said, Welcome

_NO_MORE_BOTS = "The server is at its limit of bots. More will come when other rooms let some go."
_AUTOMATIC = (messages.AskMap, messages.AskPreview)
"""A game sends these by itself, so they are no sign that its player is there."""


class Room:
    def __init__(
        self,
        name: str,
        policy: Policy,
        settings: RoomSettings,
        rng: Random,
        spare_bots: Callable[[], int],
        *,
        door: Door,
        snapshot_beat: int,
        replays: Callable[[], ReplayFolder | None] = lambda: None,
    ) -> None:
        self.name = name
        self.match = Match(policy, settings, rng, is_public=door.is_public)
        self.people: dict[Link, Seat] = {}
        """Each connection, with its first seat."""
        self.roster = Roster(self.match, rng)
        self.broadcast = Broadcast(self.match, self.people)
        self.recording = Recording(replays)
        self.tick = 0
        self.door = door
        self.setup = Setup(self.match, self.configure, self.broadcast.to_all)
        self.log = MatchLog(name, self.match)
        self.snapshot_beat = snapshot_beat
        """Half of the rooms step and send their snapshots on the server's even ticks, and half on the odd ones."""
        self._spare_bots = spare_bots
        self._feats = FeatWatch(self.match)
        self._inputs: dict[int, InputBuffer] = {}
        """By wizard, for every seat that is connected."""
        self._pause_wanted = False
        self._talk = Talk(self.broadcast.to_all)
        self._maps = MapRequests(self.match)

    @property
    def clock_s(self) -> float:
        """The room's own time, which stands still while nobody is connected."""
        return self.tick * TICK_S

    @property
    def seats_taken(self) -> int:
        """By people, here or expected back."""
        return len(self.match.seating.people)

    @property
    def players(self) -> int:
        """The people who are connected."""
        return sum(len(seat.couch) for seat in self.people.values())

    @property
    def is_short_of_bots(self) -> bool:
        return len(self.roster.bots) < self.roster.bots_wanted

    @property
    def bots_claimed(self) -> int:
        """Of the server's limit. A mode's extras count whether they have come yet or not."""
        return len(self.roster.bots) + self.match.mode.most_extras

    @property
    def size(self) -> int:
        return min(self.match.policy.room_size, seats_in(self.match.mode))

    @property
    def is_full(self) -> bool:
        return self.seats_taken >= self.size

    @property
    def has_a_place_to_play(self) -> bool:
        return not self.is_full and self.match.seating.would_play < self.match.mode.most_players

    @property
    def paused(self) -> bool:
        """The clock stops only for those who have the room to themselves, at one screen."""
        return self._pause_wanted and len(self.people) == 1

    def pause(self, wanted: bool) -> None:
        self._pause_wanted = wanted

    def seat_person(self, hello: Hello) -> Seat:
        seat = self.roster.seat_person(hello.name, hello.color)
        seat.hat = hello.hat or seat.hat
        self.fill_with_bots()
        return seat

    def take_seat(self, link: Link, number: int) -> None:
        """For someone else at that connection's screen. They go by its name, so that all can see whose they are."""
        first = self.people[link]
        name = f"{first.name[: messages.MAX_NAME_CHARS - 2].rstrip()} {number + 1}"
        worn = {seat.color for seat in self.match.seating.people}
        clearest = min(set(range(MAX_WIZARDS)) - worn)  # The first colours differ most, and a bot gives its own up.
        seat = self.roster.seat_person(name, clearest, beside=first, number=number)
        self._follow_seats()
        self.fill_with_bots()
        self._explain_queue(link)
        self._mention(f"{seat.name} joined.")

    def give_up_seat(self, seat: Seat) -> None:
        """For any seat but a connection's first."""
        self.roster.remove_person(seat)
        self._follow_seats()
        self.fill_with_bots()
        self._mention(f"{seat.name} left.")

    def welcome(self, link: Link, seat: Seat, token: bytes, *, returning: bool) -> None:
        for member in seat.couch.values():
            self.roster.hand_back(member)
        self.people[link] = seat
        self._follow_seats()
        self._maps.forget(seat)
        link.send(
            Welcome(
                connection_id=link.id,
                key_up=link.key_up,
                key_down=link.key_down,
                wizard=seat.id,
                room=self.name,
                spellbook=self.match.book,
                token=token,
            )
        )
        link.send(self.match.policy.choices())
        if self.match.policy.motd and not returning:
            link.send(Said(wizard=None, text=self.match.policy.motd))
        if self.is_short_of_bots:
            link.send(Said(wizard=None, text=_NO_MORE_BOTS))
        self._explain_queue(link)
        if len(self.people) > 1:
            self._mention(f"{seat.name} is back." if returning else f"{seat.name} joined.")

    def disconnect(self, link: Link) -> None:
        """Its seat is then kept, given up, or taken by a new connection."""
        self.people.pop(link, None)
        self._follow_seats()

    def keep_seat(self, seat: Seat) -> None:
        for member in seat.couch.values():
            self.roster.stand_in_for(member)
        self._mention(f"{seat.name} was cut off." + " A bot stands in." * seat.holder.plays)

    def leave(self, seat: Seat) -> None:
        """Removes a connection's first seat, and the others with it."""
        self._maps.forget(seat)
        if self.seats_taken == len(seat.couch):
            self.log.note_end("abandoned")
        for member in reversed(list(seat.couch.values())):
            self.roster.remove_person(member)
        if self.seats_taken:
            self.fill_with_bots()
            self._mention(f"{seat.name} left.")

    def fill_with_bots(self) -> None:
        self.roster.fill_with_bots(self._spare_bots())

    def end_match(self, why: str) -> None:
        self.log.note_end("ended_early")
        self.match.end_early()
        self.fill_with_bots()
        self.announce(why)

    def announce(self, text: str) -> None:
        self.broadcast.to_all(Said(wizard=None, text=text))

    def step(self, now: float, *, snapshot: bool) -> None:
        self.tick += 1
        match = self.match
        self.setup.carry_out(self.clock_s)
        inputs = {wizard_id: buffer.take() for wizard_id, buffer in self._inputs.items()}
        events = []
        if not self.paused:
            round_before = match.round
            events = match.step(inputs | self.roster.inputs())
            self.recording.after_step(match, events)
            self.log.after_step()
            if line := self.roster.after_step(events):
                self.broadcast.to_all(line)
            if feats := self._feats.after_step(events):
                for link, seat in self.people.items():
                    if seat in feats:
                        link.send(feats[seat])
            if match.round is not round_before:
                self.fill_with_bots()
        self.broadcast.after_tick(self.tick, events, paused=self.paused)
        if snapshot:
            self.broadcast.send_snapshots(self.tick, now)

    def handle(self, link: Link, request: RoomRequest) -> None:
        """A request that is not allowed now is ignored: the client may simply not have heard of a change yet."""
        match = self.match
        seat = self.people[link].couch.get(request.seat if isinstance(request, messages.SeatRequest) else 0)
        if seat is None:
            return
        if not isinstance(request, _AUTOMATIC):
            match.note_activity(seat)
        match request:
            case messages.SetReady():
                match.set_ready(seat, request.ready)
            case messages.SetWatching():
                match.sides.set_watching(seat, request.watching)
                self._explain_queue(link)
                self.fill_with_bots()
            case messages.Buy():
                match.buy(seat, request.spell)
            case messages.KeepCharm():
                match.keep_charm(seat, request.charm)
            case messages.PickTeam():
                match.sides.set_team(seat, request.team)
            case messages.PickColor():
                self.roster.recolor(seat, request.color)
            case messages.PickHat():
                seat.hat = request.hat
            case messages.Emote():
                if not self.paused and self._talk.may_emote(seat, self.clock_s):
                    match.world.events.append(Emoted(seat.id, EmoteKind[request.emote.upper()]))
            case messages.Vote():
                match.vote(seat, request.map)
            case messages.Configure():
                if seat is match.seating.leader and match.phase == "warmup":
                    self.setup.wish_for(request.settings, self.clock_s)
            case messages.Say():
                self._talk.chat(link, seat, request.text, self.clock_s)
            case messages.AskMap():
                self._maps.send_map(link, seat, request.digest)
            case messages.AskPreview():
                self._maps.send_preview(link, seat, request.map, self.clock_s)

    def configure(self, settings: RoomSettings) -> bool:
        """Says whether it could. If not, the room is told why."""
        mode, old_mode = MODES[settings.mode], self.match.mode
        if refusal := self._why_not(mode):
            self.announce(refusal)
            return False
        if starts_afresh(self.match.settings, settings):
            self.log.note_end("ended_early")
        self.roster.make_room_for(mode)
        self.match.configure(settings)
        self.fill_with_bots()
        for link in self.people if mode is not old_mode else ():
            self._explain_queue(link)
        if self.is_short_of_bots:
            self.announce(_NO_MORE_BOTS)
        return True

    def listing(self) -> RoomListing:
        match = self.match
        return RoomListing(
            name=self.name,
            players=self.players,
            bots=len(self.roster.bots) + len(self.roster.stand_ins) + len(match.seating.extras),
            size=self.size,
            map=match.settings.map,
            mode=match.settings.mode,
            phase=match.phase,
            locked=bool(self.door.password),
            public=self.door.is_public,
            closed=self.door.is_locked,
        )

    def _why_not(self, mode: type[Mode]) -> str | None:
        old_mode = self.match.mode
        if self.seats_taken > seats_in(mode):
            return f"{mode.title} needs a room of at most {seats_in(mode)} people."
        if mode.most_extras > old_mode.most_extras + self._spare_bots():
            return f"The server has too few bots to spare for {mode.title}."
        if self.door.is_public and mode is not old_mode and self.match.seating.would_play > mode.most_players:
            return f"{mode.title} is for {mode.most_players} players, and a public room leaves nobody out."
        return None

    def _follow_seats(self) -> None:
        for link, first in self.people.items():
            link.set_seats({number: seat.id for number, seat in first.couch.items()})
        self._inputs = {seat.wizard_id: seat.inputs for link in self.people for seat in link.seats}

    def _explain_queue(self, link: Link) -> None:
        if any(seat in self.match.seating.queue for seat in self.people[link].couch.values()):
            mode = self.match.mode
            text = f"{mode.title} is for {mode.most_players} players at most. You watch until a place is free."
            link.send(Said(wizard=None, text=text))

    def _mention(self, text: str) -> None:
        self._talk.mention(text, self.clock_s)
