"""What the user did, as widgets see it. Mouse events are about the left button, at the pointer."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Pressed:
    pass


@dataclass(frozen=True)
class Dragged:
    pass


@dataclass(frozen=True)
class Released:
    pass


@dataclass(frozen=True)
class Scrolled:
    notches_up: float


@dataclass(frozen=True)
class KeyPressed:
    """The symbol is what the key means in a shortcut."""

    symbol: int
    modifiers: int


@dataclass(frozen=True)
class Typed:
    text: str


@dataclass(frozen=True)
class Moved:
    """An arrow, Home, Backspace or the like, as one of pyglet's text motions. Unlike a key press, it repeats."""

    motion: int
    selecting: bool = False


Event = Pressed | Dragged | Released | Scrolled | KeyPressed | Typed | Moved
