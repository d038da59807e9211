"""Uploads on the in-memory network."""

from client.play.map_upload import MapUpload
from server.uploads.trial import host_upload
from shared.base.errors import UserError


def check_waiting(hub):
    for upload in list(hub.uploads.waiting):
        try:
            outcome = host_upload(bytes(upload.packed))
        except UserError as error:
            outcome = error
        hub.uploads.settle(upload, outcome)


def check_in_this_process(network):
    network.every(0.1, lambda: check_waiting(network.hub))


def bring(player, arena):
    """Gives the server's answer."""
    network = player.network
    upload = MapUpload(arena, player.game, player.link.send, network.now)
    network.run_until(lambda: upload.advance(network.now))
    network.run(0.3)
    return upload.advance(network.now)
