"""What can be done about one person in the room."""

from collections.abc import Callable

from client.characters.portraits import draw_portrait
from client.match.colours import notes_on, outfit_of
from client.match.couch import Couch
from client.play.game import Game
from client.ui import theme
from client.ui.kit import Ui
from shared.wire.messages import RoomState, SeatState

Entries = dict[str, Callable[[], object]]


class PersonMenu:
    def __init__(self, game: Game, couch: Couch, muted: set[str], seat: SeatState) -> None:
        self._game, self._couch, self._muted = game, couch, muted
        self._id, self._name = seat.id, seat.name

    def build(self, ui: Ui, room: RoomState) -> bool:
        """Says whether it has been closed. It closes when the person goes, since another may get their id."""
        seat = self._game.seats.get(self._id)
        if seat is None or seat.name != self._name:
            return True
        entries = self._entries(room, seat) | {"Close": lambda: None}
        height = max(len(entries) * (theme.ROW_HEIGHT + theme.GAP) + 26, 190)
        with ui.dialog(seat.name, 520, height, name="Person") as dialog:
            portrait, right = dialog.body.columns(150, None, gap=16)
            draw_portrait(ui, portrait.place(150, 190), outfit_of(self._game, seat.id), pose="wave")
            notes, _, *rows = right.rows(16, None, *[theme.ROW_HEIGHT] * len(entries), gap=theme.GAP)
            words = ", ".join(["leader"] * (seat.id == room.leader) + notes_on(room, seat))
            ui.label(notes, words[:1].upper() + words[1:], size=15, colour=theme.MUTED)
            for (label, action), row in zip(entries.items(), rows, strict=True):
                if ui.button(row, label):
                    action()
                    return True
            return dialog.dismissed

    def _entries(self, room: RoomState, seat: SeatState) -> Entries:
        entries: Entries = {}
        if not self._game.is_mine(seat.id):
            entries["Unmute" if seat.name in self._muted else "Mute"] = lambda: self._muted.symmetric_difference_update(
                {seat.name}
            )
        if companion := next((player for player in self._couch.players[1:] if player.id == seat.id), None):
            entries["Give up this seat"] = lambda: self._couch.leave(companion)
        return entries
