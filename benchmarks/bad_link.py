"""The real client and server over the seeded link, on a simulated clock. It prints tables for docs/performance.md.

python -m benchmarks.bad_link [prediction] [fallbacks] [frenzy] [distance] [casts]
"""

import sys

from tests import strain
from tests.feel import BAD, TERRIBLE, play
from tests.seeded_network import Network, Weather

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


def prediction() -> None:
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


def fallbacks() -> None:
    print("| Link | Fallbacks in 30 minutes, at both ends | Snapshots that came first over TCP |\n| --- | --- | --- |")
    for name, weather in {
        "20 ms, 5% loss": {"round_trip_s": 0.02, "loss": 0.05},
        "150 ms, 30 ms jitter, 5% loss": BAD,
    }.items():
        count = over_tcp = over_udp = 0
        for seed in SEEDS:
            network = Network(seed=seed)
            player = strain.Swarming(network, Weather(**weather), seed, frenzy=False)
            network.run(10)
            figures = player.link.figures
            figures.snapshots_tcp = figures.snapshots_udp = 0
            network.run(600)
            count += player.link.path.fallbacks + player.server_link.path.fallbacks
            over_tcp, over_udp = over_tcp + figures.snapshots_tcp, over_udp + figures.snapshots_udp
        print(f"| {name} | {count} | {over_tcp / (over_tcp + over_udp):.2%} |", flush=True)


def frenzy() -> None:
    print("| Map | Worst event lag | While joining | Events missed by one player | Tiles | Bytes a player | Dropped |")
    print("| --- " * 7 + "|")
    for name, arenas in {"Brink": None, "Brittle walls": [strain.BRITTLE_WALLS]}.items():
        runs = [strain.frenzy(arenas, {"round_trip_s": 0.25, "loss": 0.1}, 60, seed) for seed in SEEDS]
        cells = (
            f"{max(run.longest_lag_s for run in runs):.2f} s",
            f"{max(run.longest_lag_before_the_fight_s for run in runs):.2f} s",
            f"{sum(run.most_missed for run in runs)} of {sum(run.events for run in runs)}",
            "agree" if all(run.tiles_agree for run in runs) else "DIFFER",
            f"{max(run.bytes_per_s for run in runs) / 1000:.1f} kB/s",
            str(sum(run.dropped for run in runs)),
        )
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def distance() -> None:
    far = strain.far_apart(600)
    print(f"Dropped: {far.dropped}. In step at the end: {far.in_step_at_the_end}.")
    print(f"Deaths missed by one player: {far.most_deaths_missed} of {far.deaths}.")
    print("Oldest unacknowledged snapshot, by minute:", *(f"{seconds:.2f} s" for seconds in far.stalest_s))
    print("Largest datagram, by minute:", *far.largest_datagram)


def casts() -> None:
    print("| Mode | Deaths | Casts | Never shown | Shown, but never happened | Shown only once confirmed |")
    print("| --- " * 6 + "|")
    for mode in ("deathmatch", "rounds"):
        runs = [strain.own_casts(mode, 0.15, 300, seed) for seed in SEEDS]
        fields = "deaths", "happened", "never_shown", "never_happened", "shown_late"
        print(
            f"| {mode} | {' | '.join(str(sum(getattr(run, field) for run in runs)) for field in fields)} |", flush=True
        )


if __name__ == "__main__":
    tables = {table.__name__: table for table in (prediction, fallbacks, frenzy, distance, casts)}
    for word in sys.argv[1:] or tables:
        tables[word]()
        print()
