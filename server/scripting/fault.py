"""Why a script was stopped, in words for whoever wrote it."""

from shared.base.text import plain
from shared.wire.messages import MAX_SENTENCE_CHARS

_CAUSE_CHARS = 160
_QUOTE_CHARS = 70


class ScriptFault(Exception):
    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line

    def explain(self, source: str) -> str:
        """It quotes the line, because a script inside a map's file does not start at that file's line 1."""
        place, quote = "", ""
        lines = source.split("\n")
        if self.line and self.line <= len(lines):
            place, quote = f" at its line {self.line}", _shortened(lines[self.line - 1], _QUOTE_CHARS)
        message = f"The map's script is switched off{place}: {_shortened(self.cause, _CAUSE_CHARS)}."
        return _shortened(f"{message} The line is: {quote}", MAX_SENTENCE_CHARS) if quote else message


def _shortened(text: str, most_chars: int) -> str:
    text = plain(text[: 10 * most_chars])
    return text if len(text) <= most_chars else text[: most_chars - 3] + "..."
