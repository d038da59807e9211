"""The standing job that has each upload checked.

Each gets a worker of its own, which is killed afterwards. So the host's own maps never wait behind a stranger's, and
whatever one does to its process ends with it.
"""

import asyncio
import contextlib
import logging

from server.hosted_maps.hosted_map import HostedMap
from server.hosted_maps.worker import Worker
from server.hub.hub import Hub
from server.uploads.trial import host_upload
from shared.base.errors import UserError

log = logging.getLogger(__name__)

MOST_SECONDS = 30
"""A check takes about 2 s of CPU. But the worker gives way to the rooms, so on a busy server it takes longer."""


async def check_uploads(hub: Hub) -> None:
    arrived = asyncio.Event()
    hub.uploads.listen(arrived.set)
    while True:
        while hub.uploads.waiting:
            upload = hub.uploads.waiting[0]
            outcome = await _checked(bytes(upload.packed))
            with hub.contained(upload.sender.room):
                hub.uploads.settle(upload, outcome)
        arrived.clear()
        await arrived.wait()


async def _checked(packed: bytes) -> HostedMap | UserError:
    try:
        async with contextlib.aclosing(Worker()) as worker, asyncio.timeout(MOST_SECONDS):
            return await worker.call(host_upload, packed)
    except UserError as error:
        return error
    except TimeoutError:
        return UserError("it took too long to check")
    except Exception:
        log.exception("an uploaded map broke its check")
        return UserError("the server could not check it")
