"""What the tests of a server's admission, admin and operation share."""

import asyncio
import contextlib
from random import Random

from server.admission.admission import Admission
from server.admission.limits import Limits
from server.hosted_maps.hosted_map import host_maps
from server.hub.hub import Hub
from server.invites.gateway import Gateway
from server.invites.invitations import Invitations
from server.match.policy import Policy
from server.net import certificate
from server.net.listener import listening
from shared.net.connection import Connection
from shared.wire.messages import Hello, RoomSettings
from tests.duels import arena
from tests.patience import PATIENCE_S
from tests.seeded_network import Network, Player, Weather


def small_network(admission=None, arenas=None, **options):
    network = Network(arenas or [arena(20, 20)], **options)
    network.hub.admission = admission or Admission()
    return network


def limited(**limits):
    return Admission(Limits(**limits))


def arrive(network, origin, **hello):
    """Like `Network.join`, from an address."""
    player = Player(network, Hello(**hello), Weather(), 1.0, {})
    player.server_link.origin = origin
    network.run_until(lambda: player.link.ended or player.link.welcome)
    return player


def cut_off(player):
    player.network.hub.drop(player.server_link, "The connection was lost.")
    player.network.run(0.1)


def cause(player):
    """Why the server said goodbye, or None if it has not."""
    return player.link.goodbye and player.link.goodbye.cause


def snapshot_hz(player, seconds):
    figures = player.link.figures
    before = figures.snapshots_udp + figures.snapshots_tcp
    player.network.run(seconds)
    return (figures.snapshots_udp + figures.snapshots_tcp - before) / seconds


async def until(condition):
    async with asyncio.timeout(PATIENCE_S):
        while not (result := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return result


@contextlib.asynccontextmanager
async def serving(folder, admission=None, host="127.0.0.1", port=0):
    """A hub on real sockets, in this process. Gives it and its address."""
    async with inviting(folder, admission, host, port) as (hub, listener, _):
        yield hub, listener.address


@contextlib.asynccontextmanager
async def inviting(folder, admission=None, host="127.0.0.1", port=0):
    """The same, giving the hub, its listener and its invitations, which have no relay."""
    identity = certificate.load_identity(folder / certificate.FILE_NAME)
    hub = Hub(Policy(host_maps([arena(20, 20)])), RoomSettings(map="Untitled"), Random(0), admission)
    async with listening(hub, host, port, identity.context) as listener:
        ticking = asyncio.create_task(listener.ticker.run())
        yield hub, listener, Invitations(hub.admission.keys, listener, Gateway(), identity.fingerprint)
        ticking.cancel()


@contextlib.asynccontextmanager
async def visiting(address, introduce=None, **hello):
    """A real connection, once it has been welcomed or turned away."""
    connection = Connection(address, Hello(**hello), {}, introduce)
    task = asyncio.create_task(connection.run(lambda link, now: link.take_news()))
    await until(lambda: task.done() or (connection.link and connection.link.welcome))
    yield connection
    connection.leave()
    await task
