"""What replays cost: their size, recording, seeking and memory. It prints a table for docs/performance.md.

python -m benchmarks.replays
"""

import gc
import os
import statistics
import sys
import tempfile
import threading
import time
import tracemalloc
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from unittest import mock

if sys.platform == "linux":
    os.environ["ARCADE_HEADLESS"] = "True"  # arcade reads this as it is imported.

import arcade  # noqa: F401 (it must come before anything of pyglet's)

from client.play.game import Game
from client.replays.in_match import MatchReplays
from client.replays.playback import Playback
from client.replays.showing import Showing
from client.window import GameWindow
from maps import catalog
from server.bots.bot import Bot
from server.bots.skill import SKILLS
from server.rooms.recording import Recording
from shared.replay.folder import ReplayFolder
from shared.replay.moment import RoundMap
from shared.replay.reader import Replay
from shared.sim.makeover import AS_DRAWN
from shared.sim.units import TICK_HZ, TICK_S, ticks
from shared.wire.messages import Hello, Welcome
from tests.matches import new_match
from tests.replays import written
from tests.seeded_network import Network, Player, Weather

SECONDS = 60
SEEKS = 60


class Listener(Player):
    """A player who keeps the news of each frame, and draws nothing."""

    def __init__(self, network: Network) -> None:
        super().__init__(network, Hello(name="Ada"), Weather(), 1, {})
        self.news_by_frame: list[list[object]] = []

    def _frame(self) -> None:
        self.news_by_frame.append(self.link.take_news())


def a_minute_of_news() -> tuple[Welcome, list[list[object]]]:
    """A deathmatch of eight hard bots and a watcher, since all eight then fight throughout."""
    network = Network(seed=1, settings={"bots": 8, "mode": "deathmatch", "bot_level": "hard"}, quick_start=True)
    listener = Listener(network)
    network.run_until(lambda: listener.link.welcome)
    match = network.room.match
    bot = Bot(match.seats[listener.link.welcome.wizard], SKILLS["hard"], Random(1))
    listener.server_link.inputs.take = lambda: bot.next_input(match)
    network.run(SECONDS)
    return listener.link.welcome, listener.news_by_frame


def spread(costs_s: list[float], total_s: float, each: str) -> str:
    p99, worst = statistics.quantiles(costs_s, n=100)[-1], max(costs_s)
    mean_ms = total_s / len(costs_s) * 1000
    own = f"the {each}'s own part is {p99 * 1000:.2f} ms at p99, and {worst * 1000:.1f} at worst"
    return f"{mean_ms:.3f} ms a {each} with the writing thread; {own}"


def longest_stall_ms(start: Callable[[], object], seconds: float) -> float:
    """The longest that a busy main thread goes without the interpreter, from when it starts some work elsewhere."""
    longest_s, last = 0.0, time.perf_counter()
    until = last + seconds
    start()
    while last < until:
        now = time.perf_counter()
        longest_s, last = max(longest_s, now - last), now
    return longest_s * 1000


def stalls(window: GameWindow, welcome: Welcome, news_by_frame: list[list[object]]) -> str:
    """The first ten seconds are given at once, so that the thread has a new file and two stretches to write."""
    replays, freed = MatchReplays(window, Game.joined(welcome), is_a_match=True), threading.Event()
    window.replays.folder.later(freed.wait)
    for news in news_by_frame[: ticks(11)]:
        replays.take(news)
    gc.freeze()  # As the game does once it has started.
    idle_ms, writing_ms = longest_stall_ms(lambda: None, 1), longest_stall_ms(freed.set, 1)
    replays.close(ended_early=False)
    # Its process has the lowest priority, and is left out, since it would run on beside the next measurement.
    with mock.patch("client.replays.clips.job.module_command", return_value=[sys.executable, "-c", ""]):
        clip_ms = longest_stall_ms(replays.save_clip, 4)
    return f"{writing_ms:.1f} ms for writing, and {clip_ms:.1f} ms for the clip key; {idle_ms:.1f} ms with neither"


def record_as_a_player(window: GameWindow, welcome: Welcome, news_by_frame: list[list[object]]) -> tuple[Path, str]:
    replays, costs_s, began = MatchReplays(window, Game.joined(welcome), is_a_match=True), [], time.process_time()
    for news in news_by_frame:
        before = time.thread_time()
        replays.take(news)
        costs_s.append(time.thread_time() - before)
    replays.close(ended_early=False)
    window.replays.folder.wait()
    return next(window.replays.folder.path.iterdir()), spread(costs_s, time.process_time() - began, "frame")


def record_as_a_server(home: Path) -> str:
    match, folder = (
        new_match(0, 8, policy={"quick_start": True}, mode="deathmatch"),
        ReplayFolder(home / "s", None, print),
    )
    bots, recording = [Bot(seat, SKILLS["hard"], Random(1)) for seat in match.seats.values()], Recording(lambda: folder)
    costs_s, others_before = [], time.process_time() - time.thread_time()
    for _ in range(ticks(SECONDS / 2)):
        events = match.step({bot.seat.id: bot.next_input(match) for bot in bots})
        before = time.thread_time()
        recording.after_step(match, events)
        costs_s.append(time.thread_time() - before)
    recording.finish()
    folder.wait()
    return spread(costs_s, sum(costs_s) + time.process_time() - time.thread_time() - others_before, "tick")


def lengthened(path: Path, minutes: int, names: Sequence[str]) -> Path:
    """The minute again and again, each time as a round on the next of the maps, which crumbles to nothing."""
    arenas = [catalog.playable(name) for name in names]
    with Replay(path) as replay:
        minute, moments = list(replay.moments_from(0)), []
    for number in range(minutes):
        round_map = RoundMap(number, arenas[number % len(arenas)], AS_DRAWN)
        moments += [
            it._replace(
                tick=number * (replay.last_tick + 2) + it.tick,
                progress=0xFFFF * it.tick // replay.last_tick,
                map=round_map,
                tiles=round_map.arena.tiles,
            )
            for it in minute
        ]
    longer = path.with_stem(f"{minutes} minutes")
    longer.write_bytes(written(moments, replay.book))
    return longer


def seeks(window: GameWindow, path: Path) -> str:
    """From asking to having the scene ready to draw."""
    began, rng, costs_ms = time.perf_counter(), Random(1), []
    with Replay(path) as replay:
        showing, opening_ms = Showing(window, replay, replay.book), (time.perf_counter() - began) * 1000
        showing.advance(0)
        window.ctx.finish()
        gc.freeze()  # As the game does once it has started.
        for _ in range(SEEKS):
            began = time.perf_counter()
            showing.seek(rng.uniform(0, replay.last_tick))
            showing.advance(0)
            window.ctx.finish()
            costs_ms.append((time.perf_counter() - began) * 1000)
    median_ms = statistics.median(costs_ms)
    return f"{median_ms:.0f} ms at the median, {max(costs_ms):.0f} at worst; {opening_ms:.0f} ms to open it"


def memory_mb(path: Path) -> float:
    """The most that Python holds for it, while it is opened and a few seconds are played at each of twelve places."""
    tracemalloc.start()
    with Replay(path) as replay:
        playback = Playback(replay, replay.book)
        for place in range(12):
            playback.seek(replay.last_tick * place / 12)
            playback.advance(5)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main(home: Path) -> None:
    window = GameWindow(visible=False)
    welcome, news_by_frame = a_minute_of_news()
    path, recording = record_as_a_player(window, welcome, news_by_frame)
    with Replay(path) as replay:
        kb_a_minute = path.stat().st_size / 1000 / (replay.last_tick * TICK_S / 60)
    print(f"| Size | {kb_a_minute:.0f} kB a minute |")
    print(f"| Recording in the game, at {TICK_HZ} frames a second | {recording} |")
    print(f"| The longest that other threads hold a frame up | {stalls(window, welcome, news_by_frame)} |")
    print(f"| Recording a room on a server | {record_as_a_server(home)} |", flush=True)
    print(f"| A seek in 30 minutes | {seeks(window, lengthened(path, 30, catalog.bundled_names()))} |", flush=True)
    short_mb, long_mb = (memory_mb(lengthened(path, minutes, ["brink"])) for minutes in (3, 30))
    print(f"| Memory to watch 3 minutes, and 30 | {short_mb:.1f} MB, and {long_mb:.1f} MB |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SPELLBRINK_HOME"] = folder
        main(Path(folder))
