"""The map that is chosen, and pages of those on offer."""

from collections.abc import Callable, Sequence

from client.match.hud.map_pictures import MapPictures
from client.match.hud.room.mode_picker import icon_of_mode
from client.match.hud.room.setup import Setup
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from client.ui.pages import Pages

_COLUMNS, _ROWS = 3, 2
_OWN = "Play one of your own maps in this room."
_EACH_ROUND = "Every round but the first is played on another map that suits the mode."


class MapPicker:
    def __init__(self, setup: Setup, pictures: MapPictures, bring_own: Callable[[], None]) -> None:
        self._setup, self._pictures, self._bring_own = setup, pictures, bring_own
        self._pages = Pages()
        self._was_turned = False
        """Until then, the page is the one with the chosen map."""

    def build(self, ui: Ui, rect: Rect) -> None:
        setup, settings = self._setup, self._setup.settings
        cards, footer = ui.section(rect, "Map").rows(None, 34, gap=6)
        chosen, others = cards.columns(0.38 * cards.width, None, gap=6)
        ui.box(chosen, theme.CONTROL, theme.ACCENT, line=3, shade=0.3)
        self._draw_map(ui, chosen.inset(6, 12), settings.map, 22)

        cells = others.grid(_ROWS, _COLUMNS, gap=5)
        if setup.game.choices.uploads and setup.may_change("map"):
            self._build_own_card(ui, cells.pop())
        names = self._build_pager(ui, rect.inset(12, 8).place(128, 28, 1, 0), len(cells))
        for offered, cell in zip(names, cells, strict=False):
            self._build_card(ui, cell, offered)

        mode = setup.game.choices.mode_on(settings.map, settings.mode)
        has_rounds = bool(mode and mode.has_rounds)
        is_on, may = settings.new_map_each_round and has_rounds, has_rounds and setup.may_change("new_map_each_round")
        if ui.toggle(footer, "A new map each round", is_on, enabled=may, tooltip=_EACH_ROUND, icon="map") != is_on:
            setup.change(new_map_each_round=not is_on)

    def _build_pager(self, ui: Ui, rect: Rect, size: int) -> Sequence[str]:
        """Gives the maps on the page."""
        names, chosen = list(self._setup.game.choices.maps), self._setup.settings.map
        if not self._was_turned:
            self._pages.turn_to(names.index(chosen) // size if chosen in names else 0)
        shown = self._pages.shown(names, size)
        self._was_turned |= self._pages.build_choice(ui, rect, "Page of maps")
        return shown

    def _build_own_card(self, ui: Ui, rect: Rect) -> None:
        if ui.card(rect, "Bring my own map", tooltip=_OWN)[0]:
            self._bring_own()
        picture, words = rect.inset(4, 6).rows(None, 38, gap=0)
        for width, height in (32, 9), (9, 32):
            ui.box(picture.place(width, height), theme.ACCENT, radius=3)
        ui.label(words, "Bring my own", size=13, bold=True, align="centre", wrap=True)

    def _build_card(self, ui: Ui, rect: Rect, name: str) -> None:
        """A map that is not made for the chosen mode shows the one that it would bring."""
        setup = self._setup
        modes = setup.game.choices.maps[name]
        brings = None if setup.settings.mode in modes else setup.game.choices.mode_on(name, next(iter(modes), ""))
        may = setup.may_change("map") and (brings is None or setup.may_change("mode"))
        tooltip = f"{name} is played in {brings.title}." if brings else ""
        if ui.card(rect, f"Map {name}", chosen=name == setup.settings.map, enabled=may, tooltip=tooltip)[0]:
            setup.change(map=name)
        self._draw_map(ui, rect.inset(4, 6), name, 13)
        if brings:
            ui.icon(rect.inset(3).place(24, 24, 0, 0), icon_of_mode(brings.key))

    def _draw_map(self, ui: Ui, rect: Rect, name: str, size: float) -> None:
        """A long name takes its room from the picture."""
        is_long = ui.text_width(name, size, bold=True) > rect.width * (1.05 if " " in name else 1.6)
        height = min(ui.text_height(name, rect.width, size, bold=True), rect.height * 0.62) if is_long else size * 1.6
        picture, words = rect.rows(None, height, gap=0)
        self._pictures.draw(ui, picture, name)
        ui.label(words, name, size=size, bold=True, align="centre", wrap=is_long)
