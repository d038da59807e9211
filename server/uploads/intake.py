"""Takes in the parts of uploads, and holds whole ones until they have been checked. It never looks inside one."""

import logging
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from server.hosted_maps.hosted_map import HostedMap
from server.hub.guest import Guest
from server.rooms.room import Room
from shared.base.errors import UserError
from shared.base.rate_limit import RateLimit
from shared.base.text import shortened
from shared.wire.messages import MAX_SENTENCE_CHARS, MAX_UPLOAD_BYTES, MapPart, UploadEnded

log = logging.getLogger(__name__)

BURST, EVERY_S = 3, 20
"""For each address, and for each room."""
MOST_WAITING = 8


@dataclass(eq=False)
class Upload:
    sender: Guest
    number: int
    size: int
    packed: bytearray = field(default_factory=bytearray)


class Intake:
    """A room has at most one upload on its way, and one waiting."""

    def __init__(self, guests: Mapping[bytes, Guest]) -> None:
        self.waiting: list[Upload] = []
        """Oldest first. Each stays here until it is settled."""
        self._guests = guests
        self._arriving: dict[Room, Upload] = {}
        self._starts = RateLimit(BURST, EVERY_S)
        self._on_waiting: Callable[[], None] = lambda: None

    def listen(self, on_waiting: Callable[[], None]) -> None:
        self._on_waiting = on_waiting

    def take(self, sender: Guest, part: MapPart, now: float) -> None:
        """The parts that follow a refusal were already on their way, and are ignored."""
        room = sender.room
        if part.offset == 0:
            self._begin(Upload(sender, part.upload, part.size), now)
        upload = self._arriving.get(room)
        if upload is None or upload.sender is not sender or upload.number != part.upload:
            return
        if part.offset != len(upload.packed) or part.offset + len(part.content) > upload.size:
            self._refuse(self._arriving.pop(room), "its parts did not fit together")
            return
        upload.packed += part.content
        if len(upload.packed) == upload.size:
            del self._arriving[room]
            if len(self.waiting) >= MOST_WAITING:
                self._refuse(upload, "the server is busy with other maps; try again in a minute")
            else:
                self.waiting.append(upload)
                self._on_waiting()

    def settle(self, upload: Upload, outcome: HostedMap | UserError) -> None:
        """Much may have changed while it was being checked."""
        self.waiting.remove(upload)
        sender = upload.sender
        if not self._is_here(sender):
            return
        try:
            if isinstance(outcome, UserError):
                raise outcome
            _require_allowed(sender)
            name = sender.room.setup.bring(outcome)
        except UserError as error:
            self._refuse(upload, str(error))
            return
        log.info("brought a map", extra={"fields": sender.log_fields | {"map": name, "digest": outcome.digest[:16]}})
        sender.room.announce(f"{sender.seat.name} brought the map {name}.")
        if sender.link:
            sender.link.send(UploadEnded(upload=upload.number, map=name))

    def sweep(self) -> None:
        self._arriving = {room: upload for room, upload in self._arriving.items() if self._is_here(upload.sender)}

    def _begin(self, upload: Upload, now: float) -> None:
        sender, room = upload.sender, upload.sender.room
        keys = ("address", sender.address), ("room", room.name)
        try:
            _require_allowed(sender)
            self._arriving.pop(room, None)
            if upload.size > MAX_UPLOAD_BYTES:
                raise UserError(f"it is larger than the {MAX_UPLOAD_BYTES // 1024} KB that a server takes")
            if any(other.sender.room is room for other in self.waiting):
                raise UserError("this room's last map is still being checked")
            if wait_s := max(self._starts.wait_s(key, now) for key in keys):
                raise UserError(f"that is many maps in a short time; try again in {math.ceil(wait_s)} s")
        except UserError as error:
            self._refuse(upload, str(error))
            return
        for key in keys:
            self._starts.take(key, now)
        self._arriving[room] = upload

    def _is_here(self, guest: Guest) -> bool:
        return guest.token in self._guests

    def _refuse(self, upload: Upload, cause: str) -> None:
        """Only its sender hears of it."""
        cause = shortened(cause, MAX_SENTENCE_CHARS)
        log.info("refused a map", extra={"fields": upload.sender.log_fields | {"cause": cause}})
        if upload.sender.link:
            upload.sender.link.send(UploadEnded(upload=upload.number, error=cause))


def _require_allowed(sender: Guest) -> None:
    match = sender.room.match
    if not match.policy.takes_uploads:
        raise UserError("this server takes no maps from players")
    if sender.seat is not match.seating.leader:
        raise UserError("only the room's leader can bring a map")
    if match.phase != "warmup":
        raise UserError("a map can be brought only before a match")
