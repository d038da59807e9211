"""The text of a field, with its caret and its selection. It knows no window."""

import re

from arcade import key


class TextField:
    def __init__(self, text: str = "", *, max_length: int = 200, secret: bool = False) -> None:
        self.max_length = max_length
        self.secret = secret
        self._text = ""
        self.caret = 0
        self.anchor = 0
        """The other end of the selection."""
        self.first_shown = 0
        self.text = text

    @property
    def text(self) -> str:
        return self._text

    @text.setter
    def text(self, text: str) -> None:
        self._text = ""
        self.caret = self.anchor = self.first_shown = 0
        self.insert(text)

    @property
    def shown(self) -> str:
        return "•" * len(self._text) if self.secret else self._text

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.caret, self.anchor), max(self.caret, self.anchor)

    @property
    def copyable(self) -> str:
        start, end = self.selection
        return "" if self.secret else self._text[start:end]

    def select_all(self) -> None:
        self.anchor, self.caret = 0, len(self._text)

    def put_caret(self, place: int, *, selecting: bool = False) -> None:
        self.caret = min(max(place, 0), len(self._text))
        if not selecting:
            self.anchor = self.caret

    def insert(self, text: str) -> None:
        """Replaces the selection with what fits. Line breaks and tabs inside become spaces, and other controls go."""
        start, end = self.selection
        room = self.max_length - len(self._text) + end - start
        spaced = re.sub(r"\r\n|\s", " ", text.strip("\r\n\t")[: 2 * self.max_length])
        addition = "".join(filter(str.isprintable, spaced))[:room]
        # Enter and Tab arrive as text too, and must not wipe a selection.
        if addition:
            self._text = self._text[:start] + addition + self._text[end:]
            self.put_caret(start + len(addition))

    def delete_selection(self) -> None:
        start, end = self.selection
        self._text = self._text[:start] + self._text[end:]
        self.put_caret(start)

    def move(self, motion: int, *, selecting: bool = False) -> bool:
        """Carries out one of pyglet's text motions, and says whether it means anything in a single line."""
        start, end = self.selection
        if motion in (key.MOTION_BACKSPACE, key.MOTION_DELETE):
            if start == end:
                self.put_caret(start + (1 if motion == key.MOTION_DELETE else -1), selecting=True)
            self.delete_selection()
            return True

        collapsing = start != end and not selecting
        word_starts = [word.start() for word in re.finditer(r"\w+", self.shown)]
        places = {
            key.MOTION_LEFT: start if collapsing else self.caret - 1,
            key.MOTION_RIGHT: end if collapsing else self.caret + 1,
            key.MOTION_PREVIOUS_WORD: max((at for at in word_starts if at < self.caret), default=0),
            key.MOTION_NEXT_WORD: min((at for at in word_starts if at > self.caret), default=len(self._text)),
            key.MOTION_BEGINNING_OF_LINE: 0,
            key.MOTION_BEGINNING_OF_FILE: 0,
            key.MOTION_END_OF_LINE: len(self._text),
            key.MOTION_END_OF_FILE: len(self._text),
        }
        if motion in places:
            self.put_caret(places[motion], selecting=selecting)
        return motion in places
