"""What can be done about one person in the room."""

from client.characters.portraits import draw_portrait
from client.match.colours import notes_on, outfit_of
from client.match.couch import Couch
from client.match.hud.room import powers
from client.play.game import Game
from client.ui import theme
from client.ui.kit import Ui
from client.ui.menu import Entry, Menu
from shared.base.text import capitalised
from shared.wire.messages import RoomState, SeatState


class PersonMenu:
    def __init__(self, game: Game, couch: Couch, muted: set[str], seat: SeatState) -> None:
        self._game, self._couch, self._muted = game, couch, muted
        self._id, self._name = seat.id, seat.name
        self._menu = Menu()

    def build(self, ui: Ui, room: RoomState) -> bool:
        """Says whether it has been closed. It closes when the person goes, since another may get their id."""
        seat = self._game.seats.get(self._id)
        if seat is None or seat.name != self._name:
            return True
        if self._menu.asked:
            return self._menu.build_question(ui)
        entries = [*self._offered(room, seat), Entry("Close", lambda: None)]
        with ui.dialog(seat.name, 520, max(Menu.height(entries) + 36, 190), name="Person") as dialog:
            portrait, right = dialog.body.columns(150, None, gap=16)
            draw_portrait(ui, portrait.place(150, 190), outfit_of(self._game, seat.id), pose="wave")
            notes, _, buttons = right.rows(16, None, Menu.height(entries), gap=theme.GAP)
            state = self._game.moderation
            roles = {"host": seat.id == state.host, "leader": seat.id == room.leader, "idle": seat.id in state.idle}
            words = ", ".join([role for role, holds in roles.items() if holds] + notes_on(room, seat))
            ui.label(notes, capitalised(words), size=15, colour=theme.MUTED)
            return self._menu.build(ui, buttons, entries) or dialog.dismissed

    def _offered(self, room: RoomState, seat: SeatState) -> list[Entry]:
        entries = []
        if not self._game.is_mine(seat.id):
            label = "Unmute" if seat.name in self._muted else "Mute"
            entries.append(Entry(label, lambda: self._muted.symmetric_difference_update({seat.name})))
        if companion := next((player for player in self._couch.players[1:] if player.id == seat.id), None):
            entries.append(Entry("Give up this seat", lambda: self._couch.leave(companion)))
        return entries + powers.over_person(self._game, room, seat, self._couch.first.send)
