"""How the ball answers your own touch, over the seeded link. It prints a table for docs/performance.md.

python -m benchmarks.ball
"""

from tests.ball_feel import kick_about
from tests.feel import BAD, TERRIBLE
from tests.seeded_network import Weather

TRIES = 40
LINKS = {
    "Clean, 20 ms": {"round_trip_s": 0.02},
    "150 ms, 30 ms jitter, 5% loss": BAD,
    "150 ms, 60 ms jitter, 20% loss, 10% duplicates": TERRIBLE,
}

if __name__ == "__main__":
    print("| Link | Deepest overlap | p99 correction | Touches that the server agreed with |")
    print("| --- " * 4 + "|")
    for name, weather in LINKS.items():
        feel = kick_about(Weather(**weather), TRIES)
        overlap, correction = feel.deepest_tiles, feel.p99_correction_tiles
        print(f"| {name} | {overlap:.2f} tile | {correction:.2f} tile | {feel.kicks} of {TRIES} |")
