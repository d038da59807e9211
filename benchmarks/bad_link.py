"""The real client's prediction over the seeded link, on a simulated clock. It prints a table for docs/performance.md.

python -m benchmarks.bad_link
"""

from tests.feel import BAD, TERRIBLE, play
from tests.seeded_network import Weather

SECONDS = 200
SEEDS = range(3)
LINKS = {
    "Clean, 20 ms": ({"round_trip_s": 0.02}, {}),
    "150 ms, 30 ms jitter, 5% loss": (BAD, {}),
    "The same, clock 1% fast": (BAD, {"clock_rate": 1.01}),
    "The same, clock 1% slow": (BAD, {"clock_rate": 0.99}),
    "150 ms, 60 ms jitter, 20% loss, 10% duplicates": (TERRIBLE, {}),
    "The same, a new UDP port every 5 s": (TERRIBLE, {"change_port_every_s": 5}),
}

if __name__ == "__main__":
    print(
        "| Link | Answers next frame | p99 correction | Others frozen | Others' delay | Casts | Longest gap | Dropped |"
    )
    print("| --- " * 8 + "|")
    for name, (weather, options) in LINKS.items():
        runs = [play(Weather(**weather), SECONDS, seed, **options) for seed in SEEDS]
        taps, shown, confirmed = (
            sum(getattr(run, field) for run in runs) for field in ("taps", "casts_shown", "casts_confirmed")
        )
        cells = (
            f"{min(run.answered_share for run in runs):.0%}",
            f"{max(run.p99_correction_tiles for run in runs):.3f} tile",
            f"{max(run.frozen_share for run in runs):.2%}",
            f"{max(run.delay_s for run in runs) * 1000:.0f} ms",
            f"{taps} tapped, {shown} shown, {confirmed} done",
            f"{max(max(run.longest_gap_s, run.longest_input_gap_s) for run in runs) * 1000:.0f} ms",
            str(sum(run.dropped for run in runs)),
        )
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
