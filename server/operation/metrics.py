"""Prometheus metrics. They are read from the hub's plain counts when asked for, on a thread of their own."""

import asyncio
import contextlib
import logging
import sys
from collections.abc import Callable, Iterator

from prometheus_client import CollectorRegistry, Histogram, ProcessCollector, start_http_server
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from server.hub.hub import Hub
from shared.base.errors import UserError

log = logging.getLogger(__name__)

_TICK_BUCKETS_S = (0.0005, 0.001, 0.002, 0.004, 0.008, 0.012, 0.016, 0.033, 0.1)


class _HubCollector(Collector):
    """It copies a table before it walks it, since the server's thread goes on changing them."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._loop = asyncio.get_running_loop()

    def collect(self) -> Iterator[Metric]:
        hub, counts = self._hub, self._hub.counts
        bots = sum(len(room.roster.bots) + len(room.match.seating.extras) for room in hub.rooms.copy().values())
        yield GaugeMetricFamily("spellbrink_players", "People who are connected.", hub.players)
        yield GaugeMetricFamily("spellbrink_rooms", "Open rooms.", len(hub.rooms))
        yield GaugeMetricFamily("spellbrink_bots", "Bots in all rooms.", bots)
        yield GaugeMetricFamily("spellbrink_tasks", "asyncio tasks.", len(asyncio.all_tasks(self._loop)))
        yield GaugeMetricFamily("spellbrink_memory_blocks", "Blocks that Python has in use.", sys.getallocatedblocks())
        yield GaugeMetricFamily("spellbrink_overrunning", "1 while ticks fall behind.", hub.tick_meter.overrunning)
        yield CounterMetricFamily("spellbrink_joins", "Joins and rejoins.", counts.joins)
        yield CounterMetricFamily("spellbrink_fallbacks", "Times that play fell back from UDP.", counts.fallbacks)
        yield CounterMetricFamily("spellbrink_room_faults", "Rooms ended by an error.", counts.room_faults)

        traffic = CounterMetricFamily("spellbrink_bytes", "Without headers.", labels=("transport", "direction"))
        traffic.add_metric(("tcp", "in"), counts.tcp_bytes_in)
        traffic.add_metric(("tcp", "out"), counts.tcp_bytes_out)
        traffic.add_metric(("udp", "in"), counts.udp_bytes_in)
        traffic.add_metric(("udp", "out"), counts.udp_bytes_out)
        yield traffic

        refusals = CounterMetricFamily("spellbrink_refusals", "Connections turned away.", labels=("cause",))
        for cause, count in dict(counts.refusals).items():
            refusals.add_metric((cause,), count)
        yield refusals


@contextlib.contextmanager
def serving_metrics(hub: Hub, host: str, port: int | None) -> Iterator[Callable[[float], None]]:
    """Gives what to tell each tick's length to. With no port, nothing is served."""
    if port is None:
        yield lambda seconds: None
        return
    registry = CollectorRegistry()
    registry.register(_HubCollector(hub))
    ProcessCollector(registry=registry)
    tick_seconds = Histogram("spellbrink_tick_seconds", "One tick's work.", buckets=_TICK_BUCKETS_S, registry=registry)
    try:
        server, _ = start_http_server(port, host, registry)
    except (OSError, UnicodeError) as error:
        raise UserError(f"cannot serve metrics on {host}, port {port}: {error}") from error
    log.info("metrics on %s, port %d", host, server.server_port)
    with server:
        try:
            yield tick_seconds.observe
        finally:
            server.shutdown()
