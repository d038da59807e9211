"""Who may remove whom from one room, lead it, lock it and end its match.

In a room with a name, the leader decides. In a public one, the people vote. Whoever hosts from the menu can do all that
a leader can, at any time, and can ban.
"""

import itertools
import logging
import math
from collections.abc import Callable

from server.hub.guest import Guest
from server.match.seat import Seat
from server.moderation.idleness import Idleness
from server.moderation.motion import Motion
from server.rooms.room import Room
from shared.base.rate_limit import RateLimit
from shared.wire import messages
from shared.wire.messages import Cause, Moderation, ModerationRequest, Said

log = logging.getLogger(__name__)

CALL_EVERY_S = 60
"""For each player. It is twice as long as a vote, so nobody can keep the others from calling one."""
_ACTS_AT_ONCE, _ACT_EVERY_S = 8, 1.0


class Moderator:
    """It runs between the room's steps, never inside one, since it may take people out of the room."""

    def __init__(self, room: Room, dismiss: Callable[[Guest, str, Cause], None], ban: Callable[[Guest], str]) -> None:
        """`ban` gives what the host should know of the ban."""
        self._room, self._match, self._dismiss, self._ban = room, room.match, dismiss, ban
        self._guests: list[Guest] = []
        self._idleness = Idleness(room)
        self._motion: Motion | None = None
        self._numbers = itertools.count(1)
        self._calls, self._acts = RateLimit(1, CALL_EVERY_S), RateLimit(_ACTS_AT_ONCE, _ACT_EVERY_S)
        self._looked_at = room.clock_s
        self._leader: Seat | None = None
        """As the room was last told."""
        self._told: tuple[object, ...] = ()

    def welcome(self, guest: Guest) -> None:
        if guest not in self._guests:
            self._guests.append(guest)
        self._leader = self._leader or guest.seat
        self._tell()

    def forget(self, guest: Guest) -> None:
        self._guests = [other for other in self._guests if other is not guest]
        if self._motion:
            self._motion.forget(guest)

    def look(self) -> None:
        """Call it about twice a second. Its clock is the room's, which stops while nobody is connected."""
        room = self._room
        elapsed_s, self._looked_at = room.clock_s - self._looked_at, room.clock_s
        if self._match.policy.minds_idleness and not room.paused:
            host = self._host
            for seat in self._idleness.look(elapsed_s, host.seat if host else None):
                if seat.number:
                    room.give_up_seat(seat)
                elif guest := self._guest_at(seat.id):
                    self._dismiss(guest, "You were idle for so long that your seat was given up.", "idle")
        if self._motion:
            self._motion.seconds_left -= elapsed_s
        self._settle()

    def handle(self, guest: Guest, request: ModerationRequest) -> None:
        """As with the room's other requests, one that is not allowed is ignored."""
        room, is_public = self._room, self._room.door.is_public
        is_in_charge = guest.is_host or guest.seat is self._match.seating.leader
        self._match.note_activity(guest.seat)
        if not self._acts.take(guest.token, room.clock_s):
            return
        match request:
            case messages.AnswerMotion() if self._motion and self._motion.number == request.number:
                self._motion.answer(guest, yes=request.yes)
            case messages.HandLead() if is_in_charge and (heir := self._guest_at(request.wizard, request.name)):
                self._hand_lead(guest, heir)
            case messages.Lock() if is_in_charge and not is_public and request.locked != room.door.is_locked:
                room.door.is_locked = request.locked
                room.announce(f"{guest.seat.name} {'locked' if request.locked else 'unlocked'} the room.")
            case messages.EndMatch() if self._match.is_under_way:
                if is_public:
                    self._call_vote(guest, None)
                elif is_in_charge:
                    room.end_match(f"{guest.seat.name} ended the match.")
            case messages.Remove() if (
                subject := self._guest_at(request.wizard, request.name)
            ) and subject is not guest:
                if is_public:
                    self._call_vote(guest, subject)
                elif guest.is_host and request.ban:
                    note = self._ban(subject)
                    self._dismiss(subject, "The host has banned you from this game.", "banned")
                    room.announce(f"{guest.seat.name} banned {subject.seat.name}.")
                    self._say_to(guest, note)
                elif is_in_charge and not subject.is_host:
                    self._remove(subject, by=guest.seat.name)
        self._settle()

    @property
    def _host(self) -> Guest | None:
        return next((guest for guest in self._guests if guest.is_host), None)

    def _guest_at(self, wizard: int, name: str | None = None) -> Guest | None:
        """If a name is given it must match, since a leaver's id may have passed to someone else."""
        seat = self._match.seats.get(wizard)
        if seat is None or name not in (None, seat.name):
            return None
        return next((guest for guest in self._guests if guest.seat is seat.first), None)

    def _hand_lead(self, giver: Guest, heir: Guest) -> None:
        if self._match.sides.may_lead(heir.seat):
            self._match.seating.hand_lead_to(heir.seat)
        else:
            self._say_to(giver, f"{heir.seat.name} cannot lead while they only watch.")

    def _remove(self, subject: Guest, by: str) -> None:
        room = self._room
        room.door.bar(subject.visitor, room.clock_s)
        log.info("removed from a room", extra={"fields": subject.log_fields | {"by": by}})
        self._dismiss(subject, f"You were removed from the room by {by}.", "removed")
        room.announce(f"{subject.seat.name} was removed by {by}.")

    def _call_vote(self, caller: Guest, subject: Guest | None) -> None:
        motion, now = Motion(next(self._numbers), caller, subject, self._guests), self._room.clock_s
        if self._motion:
            self._say_to(caller, "Another vote is under way.")
        elif subject and subject.player == caller.player:
            self._say_to(caller, "That is another window of your own.")
        elif motion.has_failed:
            self._say_to(caller, "It takes two to vote someone out, and there is nobody else to vote.")
        elif not (motion.has_passed or self._calls.take(caller.player, now)):
            self._say_to(caller, f"You can call another vote in {math.ceil(self._calls.wait_s(caller.player, now))} s.")
        else:
            self._motion = motion

    def _settle(self) -> None:
        """A vote on someone goes on after they have left, or leaving would be a way round it."""
        room, motion = self._room, self._motion
        if motion and not (motion.subject or self._match.is_under_way):
            self._motion = None
        elif motion and motion.has_passed:
            self._motion = None
            if motion.subject:
                self._remove_by_vote(motion.subject)
            else:
                room.end_match("The match was ended by a vote.")
        elif motion and motion.has_failed:
            self._motion = None
            aim = f"remove {motion.subject.seat.name}" if motion.subject else "end the match"
            room.announce(f"The vote to {aim} failed.")
        before, self._leader = self._leader, self._match.seating.leader
        if before and self._leader and self._leader is not before and len(self._guests) > 1:
            room.announce(f"{self._leader.name} now leads the room.")
        self._tell()

    def _remove_by_vote(self, subject: Guest) -> None:
        """It goes by the player's key, so it also removes them if they have left and joined again."""
        for guest in [guest for guest in self._guests if guest.player == subject.player] or [subject]:
            self._remove(guest, by="a vote")

    def _say_to(self, guest: Guest, text: str) -> None:
        if guest.link:
            guest.link.send(Said(wizard=None, text=text))

    def _tell(self) -> None:
        """Sends the `Moderation` message, if it has changed or someone new has not had it."""
        room, host = self._room, self._host
        fields = {
            "public": room.door.is_public,
            "locked": room.door.is_locked,
            "host": host.seat.id if host else None,
            "motion": self._motion.state() if self._motion else None,
            "idle": tuple(seat.id for seat in self._match.seats.values() if seat.is_idle),
            "warnings": tuple(self._idleness.warnings),
        }
        links = list(room.people)
        if (fields, links) != self._told:
            self._told = fields, links
            room.broadcast.to_all(Moderation.model_validate(fields))
