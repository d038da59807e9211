"""What a script has players see and read. api.lua has checked the types, and here everything is cut to size."""

from collections.abc import Callable

from server.match.round import Round
from server.match.seat import Seat
from shared.base.text import plain
from shared.wire import display
from shared.wire.display import Area, Display, Marker, Meter
from shared.wire.messages import MAX_SENTENCE_CHARS, Highlight

_MOST_METER_VALUE = 1e6


class ScriptDisplay:
    def __init__(self, round_: Round, may_speak: Callable[[str], bool]) -> None:
        self._round, self._may_speak = round_, may_speak
        self._rules = self._line = ""
        self._marks: dict[Seat, str] = {}
        self._zones: dict[str, tuple[str, int | None]] = {}
        self._meters: dict[str, Meter] = {}

    def host(self) -> dict[str, Callable[..., object]]:
        return {
            "announce": self._announce,
            "highlight": self._highlight,
            "show_rules": self._show_rules,
            "show_line": self._show_line,
            "show_marker": self._show_marker,
            "show_zone": self._show_zone,
            "show_meter": self._show_meter,
        }

    def current(self) -> Display:
        zones = self._round.world.terrain.arena.zones
        areas = [Area(*zone[:4], *self._zones[zone.name]) for zone in zones if zone.name in self._zones]
        seats = self._round.seating.seats
        self._marks = {seat: label for seat, label in self._marks.items() if seats.get(seat.id) is seat}
        markers = tuple(Marker("wizard", seat.id, label) for seat, label in self._marks.items())
        return Display(self._rules, self._line, markers, tuple(areas), tuple(self._meters.values()))

    def _announce(self, text: bytes) -> bool:
        words = _text(text, MAX_SENTENCE_CHARS)
        if said := bool(words) and self._may_speak("in the chat"):
            self._round.outbox.announce(words)
        return said

    def _highlight(self, text: bytes, wizard_id: int | None) -> bool:
        title = _text(text, display.MAX_LINE_CHARS)
        if shown := bool(title) and self._may_speak("on screen"):
            self._round.outbox.highlight(Highlight(title=title, side=self._side_of(wizard_id), grand=False))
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
            self._marks[seat] = _text(label, display.MAX_LABEL_CHARS)

    def _show_zone(self, name: bytes, label: bytes | None, wizard_id: int | None) -> None:
        zone = _text(name, display.MAX_LABEL_CHARS)
        if label is None:
            self._zones.pop(zone, None)
        else:
            self._zones[zone] = _text(label, display.MAX_LABEL_CHARS), self._side_of(wizard_id)

    def _show_meter(self, label: bytes, value: float | None, full: float, wizard_id: int | None) -> None:
        name = _text(label, display.MAX_LABEL_CHARS)
        if value is None:
            self._meters.pop(name, None)
        elif name in self._meters or len(self._meters) < display.MAX_METERS:
            full = min(max(full, 1), _MOST_METER_VALUE)
            self._meters[name] = Meter(min(max(value, 0), full), full, name, self._side_of(wizard_id))

    def _side_of(self, wizard_id: int | None) -> int | None:
        seat = None if wizard_id is None else self._round.seating.seats.get(wizard_id)
        return seat.team if seat else None


def _text(from_lua: bytes, most_chars: int) -> str:
    return plain(from_lua.decode(errors="replace"))[:most_chars].rstrip()
