"""What kind of room this is, the host's message of the day, and what can be done about the room as a whole."""

from client.match.hud.room import powers
from client.play.game import Game
from client.play.source import Source
from client.ui import theme
from client.ui.kit import Ui
from client.ui.menu import Entry, Menu
from shared.wire.messages import RoomState

_WIDTH = 560
_TEXT_WIDTH = _WIDTH - 60


class RoomMenu:
    def __init__(self, game: Game, source: Source) -> None:
        self._game, self._source, self._menu = game, source, Menu()

    def build(self, ui: Ui, room: RoomState) -> bool:
        """Says whether it has been closed."""
        if self._menu.asked:
            return self._menu.build_question(ui)
        game, source = self._game, self._source
        others_can_join = source.hosted is not None or not source.is_on_this_machine
        entries = powers.over_room(game, room, source.send, others_can_join=others_can_join)
        entries.append(Entry("Close", lambda: None))
        kind = self._kind() if others_can_join else "Nobody else can join a match that you started with Play."
        notes = [(words, ink) for words, ink in ((game.choices.motd, theme.ACCENT), (kind, theme.MUTED)) if words]
        heights = [ui.text_height(words, _TEXT_WIDTH, 16) for words, _ in notes]
        height = sum(heights) + len(notes) * theme.GAP + Menu.height(entries)
        with ui.dialog("This room", _WIDTH, height) as dialog:
            *rows, buttons = dialog.body.rows(*heights, None, gap=theme.GAP)
            for (words, ink), row in zip(notes, rows, strict=True):
                ui.label(row.place(_TEXT_WIDTH, row.height, 0), words, size=16, colour=ink, wrap=True)
            return self._menu.build(ui, buttons, entries) or dialog.dismissed

    def _kind(self) -> str:
        state = self._game.moderation
        if state.public:
            return (
                "It is public, so it takes a vote to end a match or to remove someone. For that, choose their wizard."
            )
        lock = "It is locked, so nobody new can join." if state.locked else "It is not locked."
        return f"{lock} Its leader can lock it, end a match, and choose a wizard to remove them or hand on the lead."
