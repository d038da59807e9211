"""Rate limits: a burst at once, and after that one every so often."""

from collections.abc import Hashable

_MOST_KEYS = 4096


class RateLimit:
    """One for each key. Past a fixed number of keys, the one that has been quiet longest is forgotten."""

    def __init__(self, burst: int, every_s: float) -> None:
        self._burst, self._every_s = burst, every_s
        self._whole_at: dict[Hashable, float] = {}

    def wait_s(self, key: Hashable, now: float) -> float:
        """How long until the key may have another."""
        return max(0.0, self._whole_at.get(key, now) - now - (self._burst - 1) * self._every_s - 1e-6)

    def take(self, key: Hashable, now: float) -> bool:
        if self.wait_s(key, now):
            return False
        self._whole_at[key] = max(self._whole_at.pop(key, now), now) + self._every_s
        if len(self._whole_at) > _MOST_KEYS:
            del self._whole_at[next(iter(self._whole_at))]
        return True
