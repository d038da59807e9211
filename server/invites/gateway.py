"""Looks after the process at the host's end of the tunnel. In this one, iroh's work would delay the ticks."""

import asyncio
import logging
from collections.abc import Callable

from pydantic import BaseModel, Field

from shared.net.address import Address
from shared.net.child import Child, without_blocking

log = logging.getLogger(__name__)

_RESTART_S = 2.0


class GatewayPlan(BaseModel):
    """The one line down."""

    private_key: str = Field(repr=False)
    relay: str
    public_address: Address | None
    streams_to: Address
    datagrams_to: Address


class GatewayReport(BaseModel):
    """Every line up."""

    relay: str = ""
    """The URL of the relay that it has settled on."""
    reaches_relay: bool = False
    public_hosts: tuple[str, ...] = ()
    """This machine's IP addresses, as the relay or the router gives them."""
    guests: dict[int, str] = {}
    """The IP address of each guest who has a direct way, by the port that their stream comes from."""


class Gateway:
    """The process starts only when it is asked to, and starts again if it dies."""

    def __init__(self) -> None:
        self._running: asyncio.Task[None] | None = None

    def start(self, plan: Callable[[], GatewayPlan], on_report: Callable[[GatewayReport], None]) -> None:
        assert self._running is None
        self._running = asyncio.create_task(_keep_running(plan, on_report))

    async def aclose(self) -> None:
        if self._running:
            self._running.cancel()
            await asyncio.wait([self._running])
            self._running = None


async def _keep_running(plan: Callable[[], GatewayPlan], on_report: Callable[[GatewayReport], None]) -> None:
    while True:
        try:
            await _run_once(plan(), on_report)
        except Exception:
            log.exception("the tunnel failed")
        log.warning("the tunnel's process ended, and will be started again")
        on_report(GatewayReport())
        await asyncio.sleep(_RESTART_S)


async def _run_once(plan: GatewayPlan, on_report: Callable[[GatewayReport], None]) -> None:
    child = Child("server.invites.forwarder")
    try:
        child.tell(plan)
        async for line in without_blocking(child.lines()):
            on_report(GatewayReport.model_validate_json(line))
    finally:
        await asyncio.to_thread(child.stop)
