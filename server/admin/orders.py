"""What an admin can order, and what each order does."""

import re
from typing import Annotated, Any, Literal

from pydantic import Field

from server.admission.bans import PLAYER_ID_PATTERN, Ban, Reason, typed_origin
from server.admission.origin import TUNNEL
from server.hub.guest import Guest
from server.hub.hub import Hub
from server.invites.invitations import Invitations
from server.match.policy import Policy
from server.rooms.room import Room
from shared.base.errors import UserError
from shared.base.text import PlainText
from shared.wire.messages import MAX_CHAT_CHARS, Message, RoomName, RoomSettings


class Order(Message):
    verb: Literal["list", "kick", "ban", "unban", "say", "map", "invite"]
    subject: Annotated[PlainText, Field(max_length=MAX_CHAT_CHARS)] = ""
    """Whom, what words, or which map."""
    reason: Reason = ""
    room: RoomName = ""
    by_address: bool = False
    new_invite: bool = False


def carry_out(hub: Hub, order: Order) -> dict[str, Any]:
    if order.verb == "list":
        return _list(hub)
    if order.verb == "invite":
        return {}
    if not order.subject:
        raise UserError(f"there is nothing to {order.verb}")
    actions = {"kick": _kick, "ban": _ban, "unban": _unban, "say": _say, "map": _change_map}
    return {"done": actions[order.verb](hub, order)}


async def see_to_invite(invitations: Invitations, order: Order) -> dict[str, Any]:
    """The part of an order that shows or renews the invite. It is not under "done", which goes to the log."""
    if order.new_invite:
        invitations.renew()
    if not (order.new_invite or order.verb == "invite"):
        return {}
    return {"invite": (await invitations.invite()).text, "warning": invitations.warning}


def _list(hub: Hub) -> dict[str, Any]:
    return {
        "players": [
            guest.log_fields | {"ping_ms": round(guest.link.round_trip_s * 1000) if guest.link else None}
            for guest in sorted(hub.guests.values(), key=lambda guest: guest.room.name)
        ],
        "rooms": [room.listing().model_dump() for room in hub.rooms.values()],
        "bans": [ban.model_dump() for ban in hub.admission.bans.all],
        "maps": list(hub.policy.maps),
    }


def _kick(hub: Hub, order: Order) -> str:
    guests = _guests_called(hub, order.subject)
    if not guests:
        raise _nobody(order.subject)
    for guest in guests:
        hub.dismiss(guest, f"An admin removed you from the server. {order.reason}", "kicked")
    return f"kicked {guests[0].seat.name} ({guests[0].player})"


def _ban(hub: Hub, order: Order) -> str:
    if guests := _guests_called(hub, order.subject):
        guest = guests[0]
        address = guest.address if order.by_address and guest.address != TUNNEL else ""
        ban = Ban(player=guest.player, address=address, name=guest.seat.name, reason=order.reason)
    elif re.match(PLAYER_ID_PATTERN, order.subject.lower()) and not order.by_address:
        ban = Ban(player=order.subject.lower(), reason=order.reason)
    else:
        raise _nobody(order.subject)
    hub.admission.bans.add(ban)
    banned = [guest for guest in hub.guests.values() if hub.admission.bans.find(guest.player, guest.address)]
    for guest in banned:
        hub.dismiss(guest, ban.notice, "banned")
    done = f"banned {_describe(ban)}; {len(banned)} removed"
    if order.by_address and not ban.address:
        done += "; they came by the relay, so their address is unknown"
    if hub.admission.invite_secret and not order.new_invite:
        done += "; if they have the invite, end it with `admin invite --new`"
    return done


def _unban(hub: Hub, order: Order) -> str:
    bans, wanted = hub.admission.bans.all, order.subject.casefold()
    try:
        lifted = [ban for ban in bans if ban.address == typed_origin(wanted)]
    except ValueError:
        lifted = [ban for ban in bans if ban.player == wanted] or [ban for ban in bans if ban.name.casefold() == wanted]
        if len(lifted) > 1:
            raise _ambiguous(order.subject, [ban.player for ban in lifted]) from None
    if not lifted:
        raise UserError(f"there is no ban on '{order.subject}'")
    hub.admission.bans.lift(lifted)
    return f"unbanned {', '.join(map(_describe, lifted))}"


def _say(hub: Hub, order: Order) -> str:
    rooms = _rooms_called(hub, order.room)
    for room in rooms:
        room.announce(f"Admin: {order.subject}")
    return f"said to {sum(len(room.people) for room in rooms)} players: {order.subject}"


def _change_map(hub: Hub, order: Order) -> str:
    name = _map_called(hub, order.subject)
    rooms = _rooms_called(hub, order.room)
    if not order.room:
        hub.settings = _on_map(hub.settings, name, hub.policy)
    for room in rooms:
        with hub.contained(room):
            room.configure(_on_map(room.match.settings, name, room.match.policy))
            room.announce(f"An admin changed the map to {name}.")
    return f"changed {len(rooms)} rooms to {name}" + ("" if order.room else ", and new rooms start there")


def _on_map(settings: RoomSettings, name: str, policy: Policy) -> RoomSettings:
    """The mode changes too, if the map is not made for it."""
    modes = policy.choices().maps[name]
    return settings.model_copy(update={"map": name, "mode": settings.mode if settings.mode in modes else modes[0]})


def _guests_called(hub: Hub, who: str) -> list[Guest]:
    """One player's seats. An id comes before a name, so nobody can shelter behind a name that looks like one."""
    guests, wanted = hub.guests.values(), who.casefold()
    if re.match(PLAYER_ID_PATTERN, wanted):
        return [guest for guest in guests if guest.player == wanted]
    players = {guest.player for guest in guests if guest.seat.name.casefold() == wanted}
    if len(players) > 1:
        raise _ambiguous(who, sorted(players))
    return [guest for guest in guests if guest.player in players]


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


def _nobody(who: str) -> UserError:
    return UserError(f"nobody here has the name or id '{who}'")


def _ambiguous(who: str, players: list[str]) -> UserError:
    return UserError(f"{len(players)} players are called '{who}'; give an id: {', '.join(players[:8])}")
