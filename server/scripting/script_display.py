"""What a script has players see and read. Lua has checked the types, and here everything is cut to size."""

from collections.abc import Callable

from server.match.round import Round
from server.match.seat import Seat
from server.scripting.places import on_the_map
from server.scripting.script_things import ScriptThings
from server.scripting.sides import team_of
from shared.base.text import plain
from shared.wire import display
from shared.wire.display import Area, Display, Marker, Meter, Way
from shared.wire.messages import MAX_SENTENCE_CHARS, Highlight

_MOST_METER_VALUE = 1e6


class ScriptDisplay:
    def __init__(self, round_: Round, things: ScriptThings, may_speak: Callable[[str], bool]) -> None:
        self._round, self._things, self._may_speak = round_, things, may_speak
        self._rules = self._line = ""
        self._marks: dict[Seat, str] = {}
        self._ways: dict[Seat, Way] = {}
        self._marked_things: dict[int, Marker] = {}
        self._zones: dict[str, tuple[str, int | None]] = {}
        self._meters: dict[str, Meter] = {}

    def facts(self) -> dict[str, object]:
        return {}

    def host(self) -> dict[str, Callable[..., object]]:
        return {
            "announce": self._announce,
            "highlight": self._highlight,
            "show_rules": self._show_rules,
            "show_line": self._show_line,
            "show_marker": self._show_marker,
            "show_thing": self._show_thing,
            "show_way": self._show_way,
            "show_zone": self._show_zone,
            "show_meter": self._show_meter,
        }

    def current(self) -> Display:
        zones, seats = self._round.world.terrain.arena.zones, self._round.seating.seats
        areas = [Area(*zone[:4], *self._zones[zone.name]) for zone in zones if zone.name in self._zones]
        self._marks = {seat: label for seat, label in self._marks.items() if seats.get(seat.id) is seat}
        self._ways = {seat: way for seat, way in self._ways.items() if seats.get(seat.id) is seat}
        self._forget_lost_things()
        markers = (
            *self._marked_things.values(),
            *(Marker("wizard", it.id, label) for it, label in self._marks.items()),
        )
        meters, ways = tuple(self._meters.values()), tuple(self._ways.values())
        return Display(self._rules, self._line, markers, tuple(areas), meters, ways=ways)

    def _forget_lost_things(self) -> None:
        self._marked_things = {number: it for number, it in self._marked_things.items() if self._things.get(number)}

    def _announce(self, text: bytes) -> bool:
        words = _text(text, MAX_SENTENCE_CHARS)
        if said := bool(words) and self._may_speak("in the chat"):
            self._round.outbox.announce(words)
        return said

    def _highlight(self, text: bytes, side: int | None, *fireworks_at: float) -> bool:
        round_, title = self._round, _text(text, display.MAX_LINE_CHARS)
        if shown := bool(title) and self._may_speak("on screen"):
            place = on_the_map(round_.world.terrain, *fireworks_at) if fireworks_at else None
            round_.outbox.highlight(Highlight(title=title, side=team_of(round_, side), place=place, grand=bool(place)))
        return shown

    def _show_rules(self, text: bytes) -> None:
        self._rules = _text(text, display.MAX_RULES_CHARS)

    def _show_line(self, text: bytes) -> None:
        self._line = _text(text, display.MAX_LINE_CHARS)

    def _show_marker(self, wizard_id: int, label: bytes | None) -> None:
        if (seat := self._round.seating.seats.get(wizard_id)) is None:
            return
        if label is None:
            self._marks.pop(seat, None)
        else:
            self._marks[seat] = _label(label)

    def _show_thing(self, number: int, label: bytes | None, side: int | None) -> None:
        self._forget_lost_things()
        if label is None:
            self._marked_things.pop(number, None)
        elif thing := self._things.get(number):
            self._marked_things[number] = Marker("thing", thing.id, _label(label), team_of(self._round, side))

    def _show_way(self, wizard_id: int, label: bytes | None, x: float, y: float) -> None:
        if (seat := self._round.seating.seats.get(wizard_id)) is None:
            return
        if label is None:
            self._ways.pop(seat, None)
        else:
            self._ways[seat] = Way(wizard_id, *on_the_map(self._round.world.terrain, x, y), _label(label))

    def _show_zone(self, name: bytes, label: bytes | None, side: int | None) -> None:
        if label is None:
            self._zones.pop(name.decode(), None)
        else:
            self._zones[name.decode()] = _label(label), team_of(self._round, side)

    def _show_meter(self, label: bytes, value: float | None, full: float, side: int | None) -> None:
        name = _label(label)
        if value is None:
            self._meters.pop(name, None)
        elif name in self._meters or len(self._meters) < display.MAX_METERS:
            full = min(max(full, 1), _MOST_METER_VALUE)
            self._meters[name] = Meter(min(max(value, 0), full), full, name, team_of(self._round, side))


def _label(from_lua: bytes) -> str:
    return _text(from_lua, display.MAX_LABEL_CHARS)


def _text(from_lua: bytes, most_chars: int) -> str:
    return plain(from_lua.decode(errors="replace"))[:most_chars].rstrip()
