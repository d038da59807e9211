"""Speaks to the Agones sidecar's REST SDK, when this server is one of a fleet on Kubernetes."""

import asyncio
import contextlib
import http.client
import json
import logging
import math
import time
from collections.abc import AsyncIterator, Callable, Mapping
from typing import Any

from pydantic import BaseModel, Field

from server.hub.hub import Hub
from shared.base.errors import UserError

log = logging.getLogger(__name__)

PORT_VARIABLE = "AGONES_SDK_HTTP_PORT"
REPORT_EVERY_S = 2
AWAIT_PLAYERS_S = 120
"""After an allocation, an empty server waits this long for the players who were sent to it."""

_TIMEOUT_S = 1
_FAULTS = (OSError, ValueError, http.client.HTTPException)
_COUNTER = "rooms"
_ALLOCATED_AT = "agones.dev/last-allocated"


class _Counter(BaseModel):
    count: int = 0
    capacity: int = 0


class _Status(BaseModel):
    state: str = ""
    counters: dict[str, _Counter] | None = None


class _Meta(BaseModel):
    annotations: dict[str, str] | None = None


class _GameServer(BaseModel):
    object_meta: _Meta = Field(default_factory=_Meta)
    status: _Status = Field(default_factory=_Status)


def sidecar_port(environment: Mapping[str, str]) -> int | None:
    typed = environment.get(PORT_VARIABLE, "").strip()
    if typed and not (typed.isdecimal() and len(typed) <= 5 and 0 < int(typed) < 65536):
        raise UserError(f"{PORT_VARIABLE} is not a port")
    return int(typed) if typed else None


class Sidecar:
    def __init__(self, hub: Hub, port: int, clock: Callable[[], float] = time.perf_counter) -> None:
        self._hub, self._port, self._clock = hub, port, clock
        self._ready = False
        self._ticks = self._joins = 0
        self._allocation: str | None = None
        self._awaited_until = -math.inf

    async def report(self) -> bool:
        """Says whether the server is to go on."""
        hub = self._hub
        if not self._ready:
            await _call(self._port, "POST", "/ready", {})
            self._ready = True
        if hub.tick_meter.ticks != self._ticks:
            self._ticks = hub.tick_meter.ticks
            await _call(self._port, "POST", "/health", {})
        server = _GameServer.model_validate(await _call(self._port, "GET", "/gameserver"))
        awaiting_players = self._awaits_players(server)
        if server.status.state == "Allocated" and not hub.rooms and not awaiting_players:
            return False
        told = (server.status.counters or {}).get(_COUNTER, _Counter())
        # With no room to spare, a server that is draining is passed over by allocations.
        capacity = len(hub.rooms) if hub.policy.draining else hub.admission.limits.max_rooms
        # An allocation counts its room in advance, and that stands until its players have had time to come.
        count = min(capacity, max(len(hub.rooms), told.count if awaiting_players else 0))
        if (count, capacity) != (told.count, told.capacity):
            await _call(
                self._port, "PATCH", f"/v1beta1/counters/{_COUNTER}", {"count": str(count), "capacity": str(capacity)}
            )
        return True

    def _awaits_players(self, server: _GameServer) -> bool:
        allocation = (server.object_meta.annotations or {}).get(_ALLOCATED_AT, "")
        if server.status.state == "Allocated" and allocation != self._allocation:
            self._allocation, self._awaited_until = allocation, self._clock() + AWAIT_PLAYERS_S
        if self._hub.counts.joins != self._joins:
            self._joins, self._awaited_until = self._hub.counts.joins, -math.inf
        return self._clock() < self._awaited_until


async def _call(port: int, method: str, path: str, body: dict[str, str] | None = None) -> Any:
    def exchange() -> Any:
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, timeout=_TIMEOUT_S)) as sdk:
            sdk.request(method, path, None if body is None else json.dumps(body), {"Content-Type": "application/json"})
            answer = sdk.getresponse()
            if answer.status != 200:
                raise http.client.HTTPException(f"{method} {path} gave {answer.status}")
            return json.load(answer) if method == "GET" else None

    return await asyncio.to_thread(exchange)


@contextlib.asynccontextmanager
async def ending_with_shutdown(port: int) -> AsyncIterator[None]:
    """Without it, Agones takes an exit for a failure, and its sidecar holds the pod until the grace has run out."""
    yield
    try:
        await _call(port, "POST", "/shutdown", {})
    except _FAULTS as error:
        log.warning("the Agones sidecar could not be told of the shutdown: %s", error)


async def follow(hub: Hub, port: int) -> None:
    """Returns once the server has served its purpose. The sidecar may start late, or restart."""
    sidecar, last_fault = Sidecar(hub, port), ""
    while True:
        try:
            if not await sidecar.report():
                log.info("allocated and now empty, so the server shuts down")
                return
            last_fault = ""
        except _FAULTS as error:
            if str(error) != last_fault:
                log.warning("the Agones sidecar failed, and will be tried again: %s", error)
            last_fault = str(error)
        await asyncio.sleep(REPORT_EVERY_S)
