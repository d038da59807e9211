"""What changes rarely, as maps with names: the seats and scores, the rules' display, and highlights.

Only what is listed here is stored, so a field that the protocol gains stays out of replays until it is added. The names
are stored data: add to them, but never change one.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, TypeVar

from pydantic import Field, TypeAdapter, ValidationError

from shared.base.text import first_fault
from shared.replay.chunks import DamageError
from shared.replay.moment import Standing
from shared.sim.spellbook import Spellbook
from shared.sim.units import MAX_WIZARDS
from shared.wire.costume import HATS
from shared.wire.messages import Choices, Highlight, RoomState, WizardId

ValueT = TypeVar("ValueT")


class Shape:
    """The stored fields of one kind of record. It also serves for a list of such records, or for none."""

    def __init__(
        self,
        names: str,
        blanks: Mapping[str, object] | None = None,
        words: Mapping[str, Sequence[str]] | None = None,
        **inner: "Shape",
    ) -> None:
        self.names, self.inner = names.split(), inner
        self.blanks = dict(blanks or {})
        """Values for the fields that the game's record requires, and a replay does not store."""
        self._words = words or {}
        """The known values of a field such as the hat. An unknown one, from a newer game, reads as the default."""

    def stored(self, record: Any) -> Any:
        if record is None:
            return None
        if type(record) is tuple:
            return [self.stored(each) for each in record]
        table = {name: getattr(record, name) for name in self.names}
        for name, shape in self.inner.items():
            table[name] = shape.stored(getattr(record, name))
        return table

    def fields(self, stored: object) -> object:
        """Not yet checked. Names from a newer game are left out."""
        if isinstance(stored, list):
            return [self._fields_of_one(each) for each in stored]
        return None if stored is None else self._fields_of_one(stored)

    def _fields_of_one(self, stored: object) -> dict[str, object]:
        if not isinstance(stored, dict):
            raise DamageError("a record is not a map")
        inner = {name: shape.fields(stored[name]) for name, shape in self.inner.items() if name in stored}
        plain = {name: stored[name] for name in self.names if name in stored}
        for name, known in self._words.items():
            if plain.get(name) not in known:
                plain.pop(name, None)
        return self.blanks | plain | inner


SEAT = Shape(
    "id name color hat team holder in_play returns_tick sees_as spells charms score kills deaths damage rounds_won",
    {"ready": False, "gold": 0, "vote": ""},
    {"hat": HATS},
    couch=Shape("first number"),
    stats=Shape("size mass speed recharge push_given push_taken"),
)
DISPLAY = Shape(
    "rules line heading verdict sides",
    markers=Shape("on id label side"),
    ways=Shape("wizard x y label"),
    areas=Shape("x y width height label side"),
    meters=Shape("value full label side"),
)
ROOM = Shape(
    "phase ends_tick fogged round rounds team_scores winners twists",
    {"leader": None, "paused": False, "free_spells": False, "ballot": ()},
    settings=Shape("map mode"),
    seats=SEAT,
    display=DISPLAY,
)
WORDS = Shape(
    "",
    {"maps": {}, "most_bots": 0, "leader_starts": False},
    modes=Shape("key title rules has_rounds", {"team_counts": (0,)}),
    twists=Shape("key title rules"),
)
HIGHLIGHT = Shape("title detail side place grand")

_ROOM, _CHOICES, _HIGHLIGHT = TypeAdapter(RoomState), TypeAdapter(Choices), TypeAdapter(Highlight)
_OWN = TypeAdapter[tuple[int, ...]](Annotated[tuple[WizardId, ...], Field(max_length=MAX_WIZARDS)])


def stored_standing(standing: Standing) -> dict[str, Any]:
    room, choices, own = standing
    modes = (mode,) if (mode := choices.mode_on(room.settings.map, room.settings.mode)) else ()
    twists = tuple(twist for twist in choices.twists if twist.key in room.twists)
    words = {"modes": WORDS.inner["modes"].stored(modes), "twists": WORDS.inner["twists"].stored(twists)}
    return {"room": ROOM.stored(room), "words": words, "own": own}


def read_standing(stored: Mapping[str, Any], book: Spellbook) -> Standing:
    room = checked(_ROOM, ROOM.fields(stored.get("room")))
    for seat in room.seats:
        if max(seat.spells, default=0) >= len(book.spells) or max(seat.charms, default=-1) >= len(book.charms):
            raise DamageError("a seat has an unknown spell or charm")
    return Standing(room, checked(_CHOICES, WORDS.fields(stored.get("words"))), checked(_OWN, stored.get("own")))


def read_highlight(stored: object) -> Highlight:
    return checked(_HIGHLIGHT, HIGHLIGHT.fields(stored))


def checked(kind: TypeAdapter[ValueT], fields: object) -> ValueT:
    try:
        return kind.validate_python(fields)
    except ValidationError as error:
        raise DamageError(first_fault(error)) from error
