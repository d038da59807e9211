"""What an admin can order, and what each order does."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from server.admission.bans import PLAYER_ID_PATTERN, Ban, Reason, typed_origin
from server.admission.leavers import Visitor
from server.admission.origin import TUNNEL
from server.hub.hub import Hub
from server.invites.invitations import Invitations
from server.match.policy import Policy
from server.rooms.room import Room
from shared.base.errors import UserError
from shared.base.text import PlainText, counted
from shared.wire.messages import MAX_CHAT_CHARS, Message, RoomName, RoomSettings

_LEAVERS_LISTED = 20


class Order(Message):
    verb: Literal["list", "kick", "ban", "unban", "say", "map", "invite", "reload", "drain"]
    subject: Annotated[PlainText, Field(max_length=MAX_CHAT_CHARS)] = ""
    """Whom, what words, or which map."""
    reason: Reason = ""
    room: RoomName = ""
    by_address: bool = False
    new_invite: bool = False


@dataclass(frozen=True)
class Controls:
    """The parts of a running server that orders act on."""

    hub: Hub
    invitations: Invitations
    reload: Callable[[], Awaitable[list[str]]]
    drain: Callable[[], None]

    async def carry_out(self, order: Order) -> dict[str, Any]:
        """What is under "done" goes to the log, so the invite is not there."""
        if order.verb == "reload":
            return {"done": "reloaded", "warning": "\n".join(await self.reload())}
        if order.verb == "drain":
            self.drain()
            matches = self.hub.matches_in_play
            return {"done": f"draining; matches still in play: {matches}", "matches": matches}
        answer = {} if order.verb == "invite" else carry_out(self.hub, order)
        if order.new_invite:
            self.invitations.renew()
        if order.new_invite or order.verb == "invite":
            answer |= {"invite": (await self.invitations.invite()).text, "warning": self.invitations.warning}
        return answer


def carry_out(hub: Hub, order: Order) -> dict[str, Any]:
    """The orders that concern only players and rooms."""
    if order.verb == "list":
        return _list(hub)
    if not order.subject:
        raise UserError(f"there is nothing to {order.verb}")
    actions = {"kick": _kick, "ban": _ban, "unban": _unban, "say": _say, "map": _change_map}
    return {"done": actions[order.verb](hub, order)}


def _list(hub: Hub) -> dict[str, Any]:
    return {
        "players": [
            guest.log_fields
            | {"seats": len(guest.seats), "ping_ms": round(guest.link.round_trip_s * 1000) if guest.link else None}
            for guest in sorted(hub.guests.values(), key=lambda guest: guest.room.name)
        ],
        "left": [visitor._asdict() for visitor in hub.recent_leavers()[:_LEAVERS_LISTED]],
        "rooms": [room.listing().model_dump() for room in hub.rooms.values()],
        "bans": [ban.model_dump() for ban in hub.admission.bans.all],
        "maps": list(hub.policy.maps),
    }


def _kick(hub: Hub, order: Order) -> str:
    visitor = _called(order.subject, _seated(hub))
    if visitor is None:
        raise UserError(f"nobody here has the name or id '{order.subject}'")
    for guest in [guest for guest in hub.guests.values() if guest.player == visitor.player]:
        hub.dismiss(guest, f"An admin removed you from the server. {order.reason}", "kicked")
    return f"kicked {visitor.name} ({visitor.player})"


def _ban(hub: Hub, order: Order) -> str:
    if visitor := _called(order.subject, [*_seated(hub), *hub.recent_leavers()]):
        address = visitor.address if order.by_address and visitor.address != TUNNEL else ""
        ban = Ban(player=visitor.player, address=address, name=visitor.name, reason=order.reason)
    elif re.match(PLAYER_ID_PATTERN, order.subject.lower()) and not order.by_address:
        ban = Ban(player=order.subject, reason=order.reason)
    else:
        raise UserError(f"nobody here, nor anyone who has just left, has the name or id '{order.subject}'")
    hub.admission.bans.add(ban)
    banned = hub.banned_guests()
    for guest in banned:
        hub.dismiss(guest, (hub.admission.bans.find(guest.player, guest.address) or ban).notice, "banned")
    done = f"banned {_describe(ban)}; {len(banned)} removed"
    if order.by_address and not ban.address:
        done += "; they came by the relay, so their address is unknown"
    if hub.admission.keys.secret and not order.new_invite:
        done += "; if they have the invite, end it with `admin invite --new`"
    return done


def _unban(hub: Hub, order: Order) -> str:
    lifted = hub.admission.bans.lift(lambda bans: _bans_on(order.subject, bans))
    return f"unbanned {', '.join(map(_describe, lifted))}"


def _say(hub: Hub, order: Order) -> str:
    rooms = _rooms_called(hub, order.room)
    for room in rooms:
        room.announce(f"Admin: {order.subject}")
    return f"said to {counted(sum(room.players for room in rooms), 'player')}: {order.subject}"


def _change_map(hub: Hub, order: Order) -> str:
    name = _map_called(hub, order.subject)
    rooms = _rooms_called(hub, order.room)
    if not order.room:
        hub.settings = _on_map(hub.settings, name, hub.policy)
    refused = []
    for room in rooms:
        with hub.contained(room):
            if not _start_on(name, room):
                refused.append(room.name)
    changed = len(rooms) - len(refused)
    done = f"changed {counted(changed, 'room')} to {name}" + ("" if order.room else ", and new rooms start there")
    return f"{done}; these cannot play it now: {', '.join(refused)}" if refused else done


def _start_on(name: str, room: Room) -> bool:
    """Says whether it could. The room may be too large for the map's mode, or not yet allowed it after a reload."""
    match = room.match
    if name not in match.policy.choices().maps or not room.configure(_on_map(match.settings, name, match.policy)):
        return False
    if match.phase != "warmup":  # It was on that map already.
        room.end_match("An admin ended the match.")
    room.announce(f"An admin changed the map to {name}.")
    return True


def _on_map(settings: RoomSettings, name: str, policy: Policy) -> RoomSettings:
    """The mode changes too, if the map is not made for it."""
    modes = policy.choices().maps[name]
    return settings.model_copy(update={"map": name, "mode": settings.mode if settings.mode in modes else modes[0]})


def _seated(hub: Hub) -> list[Visitor]:
    """A connection goes by the name of any of its seats."""
    return [guest.visitor._replace(name=seat.name) for guest in hub.guests.values() for seat in guest.seats]


def _called(who: str, visitors: Sequence[Visitor]) -> Visitor | None:
    """An id comes before a name, so nobody can shelter behind a name that looks like one."""
    wanted = who.casefold()
    if re.match(PLAYER_ID_PATTERN, wanted):
        return next((visitor for visitor in visitors if visitor.player == wanted), None)
    named = [visitor for visitor in visitors if visitor.name.casefold() == wanted]
    _require_one(who, {visitor.player for visitor in named})
    return named[0] if named else None


def _bans_on(who: str, bans: Sequence[Ban]) -> list[Ban]:
    wanted = who.casefold()
    try:
        found = [ban for ban in bans if ban.address == typed_origin(wanted)]
    except ValueError:
        players = {ban.player for ban in bans if ban.player == wanted}
        players = players or {ban.player for ban in bans if ban.name.casefold() == wanted}
        _require_one(who, players)
        found = [ban for ban in bans if ban.player in players]
    if not found:
        raise UserError(f"there is no ban on '{who}'")
    return found


def _map_called(hub: Hub, typed: str) -> str:
    """As the list shows it, or as the settings spell it, such as `random-island`."""
    if typed in hub.policy.maps:
        return typed
    for name in hub.policy.maps:
        if name.casefold().replace("-", " ") == typed.casefold().replace("-", " "):
            return name
    raise UserError(f"'{typed}' is not in the rotation: {', '.join(hub.policy.maps)}")


def _rooms_called(hub: Hub, name: str) -> list[Room]:
    if name and name.casefold() not in hub.rooms:
        raise UserError(f"there is no room called '{name}'")
    return [hub.rooms[name.casefold()]] if name else list(hub.rooms.values())


def _describe(ban: Ban) -> str:
    player = f"{ban.name} ({ban.player})" if ban.name else ban.player
    return f"{player} and the address {ban.address}" if ban.address else player


def _require_one(who: str, players: set[str]) -> None:
    if len(players) > 1:
        raise UserError(f"{len(players)} players are called '{who}'; give an id: {', '.join(sorted(players)[:8])}")
