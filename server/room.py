"""One match, and the people connected to it."""

from collections.abc import Callable
from random import Random

from server.broadcast import Broadcast
from server.link import Link
from server.match.match import Match
from server.match.policy import Policy
from server.match.seat import Seat
from server.roster import Roster
from shared.sim.units import MAX_WIZARDS, ticks
from shared.wire import messages
from shared.wire.messages import Hello, MapFile, RoomListing, RoomRequest, RoomSettings, Said, Welcome

CHAT_BURST = 5
CHAT_EVERY_S = 1.5


class Room:
    def __init__(
        self,
        name: str,
        policy: Policy,
        settings: RoomSettings,
        rng: Random,
        spare_bots: Callable[[], int] = lambda: MAX_WIZARDS,
    ) -> None:
        self.name = name
        self.match = Match(policy, settings, rng)
        self.people: dict[Link, Seat] = {}
        self.roster = Roster(self.match, rng)
        self.broadcast = Broadcast(self.match, self.people)
        self.tick = 0
        self._spare_bots = spare_bots
        self._pause_wanted = False
        self._maps_sent: dict[Link, str] = {}
        self._chat_clear_ticks: dict[Link, int] = {}

    @property
    def is_full(self) -> bool:
        return len(self.people) >= self.match.policy.room_size

    @property
    def paused(self) -> bool:
        """Only someone who plays alone can stop the clock."""
        return self._pause_wanted and len(self.people) == 1

    def pause(self, wanted: bool) -> None:
        self._pause_wanted = wanted
        self.match.changed = True

    def join(self, link: Link, hello: Hello) -> None:
        seat = self.people[link] = self.roster.seat_person(hello.name, hello.color)
        self.roster.fill_with_bots(self._spare_bots())
        link.send(
            Welcome(
                connection_id=link.id,
                key_up=link.key_up,
                key_down=link.key_down,
                wizard=seat.id,
                room=self.name,
                spellbook=self.match.book,
            )
        )
        link.send(self.match.policy.choices())
        self.broadcast.introduce_world(link)
        if len(self.people) > 1:
            self.announce(f"{seat.name} joined.")

    def leave(self, link: Link) -> None:
        seat = self.people.pop(link)
        self._maps_sent.pop(link, None)
        self._chat_clear_ticks.pop(link, None)
        self.match.remove_seat(seat)
        if self.people:
            self.roster.fill_with_bots(self._spare_bots())
            self.announce(f"{seat.name} left.")

    def announce(self, text: str) -> None:
        self.broadcast.to_all(Said(wizard=None, text=text))

    def step(self, now: float, *, snapshot: bool) -> None:
        self.tick += 1
        match = self.match
        inputs = {seat.id: link.inputs.take() for link, seat in self.people.items()}
        events = []
        if not self.paused:
            if not match.policy.dummies:
                for seat_id, bot in self.roster.bots.items():
                    inputs[seat_id] = bot.next_input(match)
            events = match.step(inputs)
        self.broadcast.after_tick(self.tick, events, paused=self.paused)
        if snapshot:
            self.broadcast.send_snapshots(self.tick, now)

    def handle(self, link: Link, request: RoomRequest) -> None:
        """A request that is not allowed now is ignored: the client may simply not have heard of a change yet."""
        match, seat = self.match, self.people[link]
        match request:
            case messages.SetReady():
                match.set_ready(seat, request.ready)
            case messages.SetWatching():
                match.set_watching(seat, request.watching)
            case messages.Buy():
                match.buy(seat, request.spell)
            case messages.PickTeam():
                match.set_team(seat, request.team)
            case messages.PickColor():
                self.roster.recolor(seat, request.color)
            case messages.Vote():
                match.vote(seat, request.map)
            case messages.Configure():
                if seat is match.leader and match.phase == "warmup" and match.policy.allows(request.settings):
                    self.configure(request.settings)
            case messages.Say():
                self._chat(link, seat, request.text)
            case messages.AskMap():
                self._send_map(link, request.digest)

    def configure(self, settings: RoomSettings) -> None:
        self.match.configure(settings)
        self.roster.fill_with_bots(self._spare_bots())

    def listing(self) -> RoomListing:
        match = self.match
        return RoomListing(
            name=self.name,
            players=len(self.people),
            bots=len(self.roster.bots),
            size=match.policy.room_size,
            map=match.settings.map,
            mode=match.settings.mode,
            phase=match.phase,
        )

    def _chat(self, link: Link, seat: Seat, text: str) -> None:
        clear_tick = max(self.tick, self._chat_clear_ticks.get(link, 0)) + ticks(CHAT_EVERY_S)
        if clear_tick - self.tick > CHAT_BURST * ticks(CHAT_EVERY_S):
            link.send(Said(wizard=None, text="That was not sent: you are chatting too fast."))
        elif text:
            self._chat_clear_ticks[link] = clear_tick
            self.broadcast.to_all(Said(wizard=seat.id, text=text))

    def _send_map(self, link: Link, digest: str) -> None:
        """Only the map in play, and only once, so that a small request cannot draw megabytes again and again."""
        hosted = self.match.hosted_map
        if digest == hosted.digest and self._maps_sent.get(link) != digest:
            self._maps_sent[link] = digest
            link.send(MapFile(content=hosted.content))
