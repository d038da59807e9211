"""What this screen may do about the room and the others in it. The server has the last word."""

from collections.abc import Callable

from client.play.game import Game
from client.ui.menu import Entry
from shared.wire.messages import EndMatch, HandLead, Lock, Message, Remove, RoomState, SeatState

Send = Callable[[Message], None]


def is_in_charge(game: Game, room: RoomState) -> bool:
    return game.me in (room.leader, game.moderation.host)


def over_person(game: Game, room: RoomState, seat: SeatState, send: Send) -> list[Entry]:
    """The entries for one person. They apply to everyone who shares that person's connection."""
    first = seat.first
    if not seat.holder.is_person or game.is_mine(seat.id):
        return []
    entries, state = [], game.moderation
    could_lead = first not in state.idle and (seat.holder.plays or not state.public) and not seat.holder.is_away
    if is_in_charge(game, room) and room.leader != first and could_lead:
        entries.append(Entry("Make leader", lambda: send(HandLead(wizard=seat.id, name=seat.name))))
    remove = Remove(wizard=seat.id, name=seat.name)
    if state.public:
        entries.append(Entry("Call a vote to remove", lambda: send(remove)))
    elif is_in_charge(game, room) and first != state.host:
        entries.append(Entry("Remove", lambda: send(remove), f"{seat.name} can join again in a minute."))
    if state.host == game.me:
        question = f"{seat.name} stays out until you close this game. Any invite ends, and you can copy a new one."
        entries.append(Entry("Ban", lambda: send(remove.model_copy(update={"ban": True})), question))
    return entries


def over_room(game: Game, room: RoomState, send: Send, *, others_can_join: bool) -> list[Entry]:
    entries, state = [], game.moderation
    is_on = room.phase not in ("warmup", "podium")
    if state.public:
        return [Entry("Call a vote to end the match", lambda: send(EndMatch()))] * is_on
    if not is_in_charge(game, room):
        return []
    if others_can_join:
        label = "Unlock the room" if state.locked else "Lock the room"
        entries.append(Entry(label, lambda: send(Lock(locked=not state.locked))))
    if is_on:
        question = "Everyone goes back to the warm-up, and nobody wins."
        entries.append(Entry("End the match", lambda: send(EndMatch()), question))
    if room.leader != game.me:
        me = game.seats[game.me]
        entries.append(Entry("Take the lead back", lambda: send(HandLead(wizard=me.id, name=me.name))))
    return entries
