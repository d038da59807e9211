"""Finds servers for the Join screen and keeps asking how they are, on a thread of its own."""

import asyncio
import threading
from collections.abc import Sequence
from typing import NamedTuple

from shared.base.errors import UserError
from shared.net import lan
from shared.net.address import Address
from shared.net.loop import run
from shared.net.status import Answer, ask_status

ASK_EVERY_S = 3

_LOOK_EVERY_S = 0.1


class Sighting(NamedTuple):
    address: Address
    on_lan: bool
    answer: Answer | None
    trouble: str
    """With no answer and no trouble, it is still being asked."""


class ServerFinder:
    def __init__(self, recent: Sequence[Address]) -> None:
        self.sightings = [Sighting(address, False, None, "") for address in recent]
        """Replaced whole and never changed, so that the window's thread can read it."""
        self._recent = recent
        self._on_lan: dict[str, Address] = {}
        self._heard: dict[Address, tuple[Answer | None, str]] = {}
        self._stopped = False
        threading.Thread(target=lambda: run(self._look()), name="finder", daemon=True).start()

    def stop(self) -> None:
        self._stopped = True

    async def _look(self) -> None:
        browsing = asyncio.create_task(lan.browse(self._on_lan))
        asking: dict[Address, asyncio.Task[None]] = {}
        while not self._stopped:
            on_lan = list(self._on_lan.values())
            addresses = dict.fromkeys([*on_lan, *self._recent])
            for address in asking.keys() - addresses:
                asking.pop(address).cancel()
                self._heard.pop(address, None)
            for address in addresses.keys() - asking:
                asking[address] = asyncio.create_task(self._keep_asking(address))
            self.sightings = [
                Sighting(address, address in on_lan, *self._heard.get(address, (None, ""))) for address in addresses
            ]
            await asyncio.sleep(_LOOK_EVERY_S)
        for task in (browsing, *asking.values()):
            task.cancel()
        await asyncio.wait((browsing, *asking.values()))

    async def _keep_asking(self, address: Address) -> None:
        while True:
            try:
                self._heard[address] = await ask_status(address), ""
            except UserError as error:
                self._heard[address] = None, str(error)
            await asyncio.sleep(ASK_EVERY_S)
