"""For property tests that start from real data, and spoil it."""

from hypothesis import strategies as st

NUMBERS = st.sampled_from([-(2**63), -1, 0, 1, 3, 4, 15, 16, 63, 255, 2**16, 2**47, 2**64 - 1]) | st.integers(0, 70)


def spoilt(data, value):
    """The same shape, with one part changed."""
    if isinstance(value, dict) and value:
        key = data.draw(st.sampled_from(sorted(value)))
        return value | {key: spoilt(data, value[key])}
    if isinstance(value, tuple | list) and value:
        if data.draw(st.integers(0, 7)) == 0:
            return data.draw(st.sampled_from([(), value[1:], value * 2]))
        index = data.draw(st.integers(0, len(value) - 1))
        return (*value[:index], spoilt(data, value[index]), *value[index + 1 :])
    if isinstance(value, bytes):
        start, patch = data.draw(st.integers(0, len(value))), data.draw(st.binary(min_size=1, max_size=11))
        return value[:start] + patch + value[start + len(patch) :]
    if isinstance(value, bool):
        return not value
    if isinstance(value, str):
        return data.draw(st.sampled_from(["", "shop", "podium", "aftermath", "countdown", "teams"]) | st.text())
    if isinstance(value, float):
        return data.draw(st.floats())
    return data.draw(NUMBERS | st.tuples(NUMBERS, NUMBERS) if value == () else NUMBERS)
