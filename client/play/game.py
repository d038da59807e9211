"""All that a client knows of its match, and from that, what to draw this frame."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from client.play.casts import Cast
from client.play.flight import Flights
from client.play.interpolation import Timeline
from client.play.prediction import Inputs, Prediction
from client.render.colours import WIZARD_COLOURS, Colour
from shared.sim.charms.charm import Charm
from shared.sim.events import Event, TileChanged
from shared.sim.spell import SLOTS, Spell
from shared.sim.spellbook import Spellbook
from shared.sim.stats import PLAIN, Stats
from shared.sim.terrain import Terrain
from shared.sim.things.haunting import Haunting
from shared.sim.units import TICK_S
from shared.wire.client_link import ClientLink
from shared.wire.inputs import Intents
from shared.wire.messages import (
    Choices,
    Feats,
    Highlight,
    MapPreview,
    ModeInfo,
    Moderation,
    RoomState,
    Said,
    SeatRefused,
    SeatState,
    TwistInfo,
    UploadEnded,
    Welcome,
)
from shared.wire.news import News, NewWorld, Snapshot
from shared.wire.snapshot import EntityRow, ThingRow, WizardRow


class Feed(NamedTuple):
    """What one frame takes from the link. Taking it is quick, so the link's lock is not held for long."""

    news: list[News]
    inputs: Inputs


def take_feed(link: ClientLink, intents: Intents, now: float) -> Feed:
    pacer = link.pacer
    pacer.steer(intents, now)
    return Feed(link.take_news(), Inputs(tuple(pacer.recent), pacer.newest, pacer.tick_share(now)))


@dataclass
class Frame:
    new_world: bool = False
    world_s: float = 0
    """How far into the round you are predicted to be, which says where the movers are."""
    wizards: dict[int, WizardRow] = field(default_factory=dict)
    entities: list[EntityRow] = field(default_factory=list)
    things: list[ThingRow] = field(default_factory=list)
    ghosts: dict[int, ThingRow] = field(default_factory=dict)
    """Your own, by their wizards' ids. They are among the things too."""
    events: list[Event] = field(default_factory=list)
    said: list[Said] = field(default_factory=list)
    highlights: list[Highlight] = field(default_factory=list)
    feats: list[Feats] = field(default_factory=list)
    seats_refused: list[SeatRefused] = field(default_factory=list)

    def body(self, wizard_id: int) -> WizardRow | ThingRow | None:
        """What the player of that seat steers: its wizard, or else its ghost."""
        return self.wizards.get(wizard_id) or self.ghosts.get(wizard_id)


class Game:
    def __init__(self, book: Spellbook, me: int, room_name: str, *, says_you: bool = True) -> None:
        self.me = me
        """The id of this connection's first seat, which speaks for all of them."""
        self.mine = {0: self.me}
        """The ids of all the seats at this screen, by number and in that order."""
        self.says_you = says_you
        """Whether the player's own wizard goes by "You"."""
        self.book = book
        self.room_name = room_name
        self.room: RoomState | None = None
        self.seats: dict[int, SeatState] = {}
        self.choices = Choices(maps={}, modes=(), most_bots=0, leader_starts=False)
        self.moderation = Moderation()
        self.uploads_begun = 0
        self.upload_ended: UploadEnded | None = None
        """The server's answer to the latest map that was brought from here."""
        self.previews: dict[str, MapPreview] = {}
        """Of those maps on offer that have been asked for."""
        self.palette: Sequence[Colour] = WIZARD_COLOURS
        """What a seat's colour or team looks like to this player."""
        self.timeline = Timeline()
        self.prediction: Prediction | None = None
        self._flights: Flights | None = None
        self._latest: Snapshot | None = None

    @classmethod
    def joined(cls, welcome: Welcome) -> Self:
        return cls(welcome.spellbook, welcome.wizard, welcome.room)

    @property
    def terrain(self) -> Terrain | None:
        return self.prediction.world.terrain if self.prediction else None

    @property
    def seconds_left(self) -> float | None:
        return self.seconds_until(self.room.ends_tick) if self.room and self.room.ends_tick is not None else None

    @property
    def mode(self) -> ModeInfo | None:
        return self.choices.mode_on(self.room.settings.map, self.room.settings.mode) if self.room else None

    @property
    def twists(self) -> list[TwistInfo]:
        """Those of this round."""
        return [twist for twist in self.choices.twists if self.room and twist.key in self.room.twists]

    def is_mine(self, wizard_id: int) -> bool:
        return wizard_id in self.mine.values()

    def seconds_until(self, world_tick: int) -> float | None:
        return max(0, world_tick - self._latest.world_tick) * TICK_S if self._latest else None

    def thing_age_s(self, thing_id: int) -> float:
        return self.prediction.things.age_s(thing_id) if self.prediction else 0

    def stats_of(self, wizard_id: int) -> Stats:
        seat = self.seats.get(wizard_id)
        return (seat and seat.stats) or PLAIN

    def spells_of(self, wizard_id: int) -> list[Spell]:
        seat = self.seats.get(wizard_id)
        return [self.book.spells[code] for code in seat.spells] if seat else []

    def charms_of(self, wizard_id: int) -> list[Charm]:
        seat = self.seats.get(wizard_id)
        return [self.book.charms[code] for code in seat.charms] if seat else []

    def charm_cooldown_s(self, wizard_id: int, charm: Charm) -> float:
        """Of one of your own."""
        if self.prediction is None or (wizard := self.prediction.wizard(wizard_id)) is None or wizard.charms is None:
            return 0
        return max(0, wizard.charms.ready_ticks.get(charm.code, 0) - self.prediction.world.tick) * TICK_S

    def cooldowns_s(self, wizard_id: int) -> list[float]:
        """Of one of your own."""
        if self.prediction is None or (wizard := self.prediction.wizard(wizard_id)) is None:
            return [0.0] * len(SLOTS)
        tick = self.prediction.world.tick
        return [(ready - tick) * TICK_S if ready > tick else 0 for ready in wizard.ready_ticks]

    def advance(self, feed: Feed, now: float, elapsed_s: float) -> Frame:
        frame, inputs, before = Frame(), feed.inputs, self._latest
        for news in feed.news:
            self._take(news, frame, inputs.newest + inputs.tick_share)
        self.timeline.advance(now, elapsed_s)
        prediction, latest = self.prediction, self._latest
        if prediction is None or self._flights is None or latest is None:
            return frame
        if self.room and self.room.paused:
            inputs = Inputs((), latest.applied_input, 0)

        prediction.ease(elapsed_s)
        if latest is before:
            prediction.play(inputs)
        else:
            seats = {number: self.seats[it] for number, it in self.mine.items() if it in self.seats}
            prediction.take(latest, seats, inputs)
        frame.world_s = prediction.world_s(inputs.tick_share)
        frame.events += prediction.casts.take()
        frame.wizards = self.timeline.wizards()
        for wizard_id in self.mine.values():
            frame.wizards.pop(wizard_id, None)
        for wizard in prediction.world.wizards.values():
            frame.wizards[wizard.id] = prediction.wizard_row(
                wizard, inputs.tick_share, latest.wizards[wizard.id].health
            )
        frame.entities = self._flights.rows(inputs.newest + inputs.tick_share, elapsed_s, frame.wizards)
        if spent := prediction.things.spent_bolts:
            frame.entities = [row for row in frame.entities if row.id not in spent]
        frame.entities += prediction.entity_rows(inputs.tick_share)
        frame.things, hits = prediction.things.rows(inputs.tick_share, elapsed_s)
        frame.events += hits
        carried = (row for row in frame.things if self.is_mine(row.carrier))
        frame.ghosts = {row.carrier: row for row in carried if isinstance(self.book.things[row.kind], Haunting)}
        return frame

    def _take(self, news: News, frame: Frame, input_time: float) -> None:
        match news:
            case Snapshot() if self.prediction and self.terrain and self._flights:
                self._latest = news
                self.timeline.add(news)
                self._flights.add(news, input_time, self.mine.values())
                self.prediction.casts.confirm(news, self.room, self.mine.values())
                self.terrain.shrink_to(news.progress)
                for event in news.events:
                    if isinstance(event, TileChanged):
                        self.terrain.edit(*event)
                    if not (isinstance(event, Cast) and self.is_mine(event.wizard)):  # `OwnCasts` shows those.
                        frame.events.append(event)
            case NewWorld():
                self.prediction = Prediction(news.arena, news.makeover, self.book)
                terrain = self.prediction.world.terrain
                for edit in news.edits:
                    terrain.edit(*edit)
                self._flights, self._latest = Flights(self.book, self.prediction.world), None
                self.timeline.forget_world()
                frame.new_world, frame.events = True, []
            case RoomState():
                self.room, self.seats = news, {seat.id: seat for seat in news.seats}
                others = [(it.couch.number, it.id) for it in news.seats if it.couch and it.couch.first == self.me]
                self.mine = dict([(0, self.me), *sorted(others)])
            case Choices():
                self.choices, self.previews = news, {}
            case MapPreview() if news.map in self.choices.maps:
                self.previews[news.map] = news
            case UploadEnded():
                self.upload_ended = news
            case Moderation():
                self.moderation = news
            case Said():
                frame.said.append(news)
            case Highlight():
                frame.highlights.append(news)
            case Feats():
                frame.feats.append(news)
            case SeatRefused():
                frame.seats_refused.append(news)
