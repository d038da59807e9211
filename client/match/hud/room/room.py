"""Lays the room out."""

from collections.abc import Mapping, Sequence

from client.characters.stance import Pose
from client.match.couch import Couch
from client.match.hud.chat import Chat
from client.match.hud.inviting import Inviting
from client.match.hud.map_pictures import MapPictures
from client.match.hud.ready import draw_ready_button
from client.match.hud.room.header import build_header
from client.match.hud.room.lineup import build_lineup, places_for
from client.match.hud.room.map_chooser import MapChooser
from client.match.hud.room.map_picker import MapPicker
from client.match.hud.room.mode_picker import build_mode_picker
from client.match.hud.room.notices import draw_notices
from client.match.hud.room.person_menu import PersonMenu
from client.match.hud.room.room_menu import RoomMenu
from client.match.hud.room.setup import Setup
from client.match.hud.room.twist_picker import build_twist_picker
from client.match.hud.room.wardrobe import WARDROBE_HEIGHT
from client.match.player import Player
from client.play.game import Game
from client.play.source import Source
from client.ui import theme
from client.ui.backdrop import draw_backdrop
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.sim.units import MAX_WIZARDS
from shared.wire.messages import RoomState

_BUBBLE_WIDTH = 220


class Room:
    def __init__(
        self, source: Source, game: Game, couch: Couch, chat: Chat, pictures: MapPictures, inviting: Inviting | None
    ) -> None:
        self._source, self._game, self._couch, self._chat, self._inviting = source, game, couch, chat, inviting
        self._setup = Setup(game, source.send, source.now)
        self._maps = MapPicker(self._setup, pictures, self._choose_own_map)
        self._chooser: MapChooser | None = None
        self._menu: PersonMenu | RoomMenu | None = None

    @property
    def has_a_menu_open(self) -> bool:
        return self._menu is not None

    def close_dialog(self) -> None:
        self._menu = self._chooser = None

    def build(
        self, ui: Ui, room: RoomState, players: Sequence[Player], actor: Player, poses: Mapping[int, Pose]
    ) -> bool:
        """Says whether it has been closed."""
        game, now = self._game, self._source.now()
        draw_backdrop(ui, glow_down=0.45)
        header, stage, panels = ui.area.place(1252, 704).rows(74, None, 324, gap=4)
        maps, modes, right = panels.inset(0, 2).moved(0, 2).columns(440, 392, None)
        twists, button = right.rows(None, 66, gap=8)
        can_join = self._couch.can_join and sum(seat.holder.is_person for seat in room.seats) < MAX_WIZARDS
        places = places_for(stage, room, players, can_join=can_join)

        if room.phase == "warmup":
            starts_it = game.choices.leader_starts and room.leader == actor.id
            draw_ready_button(ui, button, actor, label="Start!" if starts_it else "Ready!")
        is_closed = room.phase != "warmup" and ui.button(button, "Back to the match", primary=True, size=28)
        if seat := build_lineup(ui, places, game, room, players, poses):
            self._menu = PersonMenu(game, self._couch, self._chat.muted, seat)
        self._maps.build(ui, maps)
        build_mode_picker(ui, modes, self._setup)
        build_twist_picker(ui, twists, self._setup)
        said = self._chat.latest_words(now)
        wanted = build_header(ui, header, room, actor, self._inviting)
        if wanted == "menu":
            self._menu = RoomMenu(game, self._source)
        for speaker in room.seats:
            if speaker.name in said:
                _draw_bubble(ui, places[speaker.id], said[speaker.name])
        notices = [(note, theme.ACCENT) for note in self._chat.fresh_notes(now)]
        draw_notices(ui, stage, [*notices, *(self._inviting.troubles if self._inviting else ())])
        return is_closed or wanted == "arena"

    def build_dialog(self, ui: Ui, room: RoomState) -> None:
        """It comes last in a pass."""
        if self._menu and self._menu.build(ui, room):
            self._menu = None
        if self._chooser and self._chooser.build(ui):
            self._chooser = None

    def _choose_own_map(self) -> None:
        self._chooser = MapChooser(self._game, self._source.send, self._source.now)


def _draw_bubble(ui: Ui, over: Rect, words: str) -> None:
    clear_of = WARDROBE_HEIGHT - 8 if over.height > 200 else 0
    width = min(ui.text_width(words, 14) + 1, _BUBBLE_WIDTH)
    bubble = over.place(width + 20, ui.text_height(words, width, 14) + 12, down=0).moved(0, 8 + clear_of)
    bubble = bubble._replace(left=min(max(bubble.left, 4), ui.area.right - bubble.width - 4))
    x, y = over.centre[0], bubble.bottom - 3
    ui.box(bubble, theme.TEXT, theme.INK, line=2)
    ui.shapes.triangle((x - 8, y), (x + 8, y), (x, y + 13), theme.TEXT)
    ui.label(bubble.inset(10, 6), words, size=14, colour=theme.INK, wrap=True)
