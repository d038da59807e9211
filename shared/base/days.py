"""The day that a daily run belongs to."""

from datetime import UTC, datetime


def today() -> str:
    """As 2031-12-24. It goes by UTC, so that it is the same day for everyone."""
    return datetime.now(UTC).date().isoformat()
