"""The log: a line for each event, as text or JSON, that no stranger can forge, colour or flood."""

import datetime
import json
import logging
import math
from dataclasses import dataclass
from typing import Any

from shared.base.text import plain

LINES_A_MINUTE = 60
"""Of one kind. The rest are counted, and the next line of that kind says how many there were."""
FAULTS_A_MINUTE = 3


@dataclass
class _Minute:
    began: float = -math.inf
    lines: int = 0


class Throttle(logging.Filter):
    """A kind of line is a place in the code, so there are only so many."""

    def __init__(self) -> None:
        super().__init__()
        self._minutes: dict[tuple[str, int], _Minute] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        most = FAULTS_A_MINUTE if record.exc_info else LINES_A_MINUTE
        minute = self._minutes.setdefault((record.pathname, record.lineno), _Minute())
        if not 0 <= record.created - minute.began < 60:
            if minute.lines > most:
                record.fields = _fields(record) | {"similar_lines_left_out": minute.lines - most}
            minute.began, minute.lines = record.created, 0
        minute.lines += 1
        return minute.lines <= most


class TextLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = (f"{key}={json.dumps(value, ensure_ascii=False)}" for key, value in _fields(record).items())
        line = plain(" ".join((_time(record), record.levelname.lower(), record.getMessage(), *fields)))
        trace = self.formatException(record.exc_info).splitlines() if record.exc_info else []
        return "\n    ".join((line, *map(plain, trace)))


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {"time": _time(record), "level": record.levelname.lower(), "message": plain(record.getMessage())}
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line | _fields(record))


def start_logging(log_format: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines() if log_format == "json" else TextLines())
    handler.addFilter(Throttle())
    logging.basicConfig(level=logging.INFO, handlers=[handler])


def _fields(record: logging.LogRecord) -> dict[str, Any]:
    return getattr(record, "fields", {})


def _time(record: logging.LogRecord) -> str:
    return datetime.datetime.fromtimestamp(record.created, datetime.UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
