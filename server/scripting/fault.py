"""Why a script was stopped, in words for whoever wrote it."""

from maps.script import described
from shared.base.text import shortened
from shared.wire.messages import MAX_SENTENCE_CHARS


class ScriptFault(Exception):
    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line

    def explain(self, source: str) -> str:
        place = f" at its line {self.line}" if self.line and self.line <= source.count("\n") + 1 else ""
        message = f"The map's script is switched off{place}: {described(self.cause, self.line, source)}"
        return shortened(message, MAX_SENTENCE_CHARS)
