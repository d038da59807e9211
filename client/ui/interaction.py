"""Which widget the pointer and the keyboard are on, and which one gets an event.

A pass is one run of a screen's `build`, with one event or none. Widgets enter themselves as they go by and may take the
event; what none takes may then move the focus. While a dialog is open, only its widgets are live.

Each player at the screen has a focus of their own. A pass is that of one of them, the actor, and `focus` is theirs.
"""

from typing import NamedTuple

from arcade import key

from client.ui.events import Dragged, Event, KeyPressed, Moved, Pressed, Released, Scrolled
from client.ui.layout import Rect

ENTER_KEYS = key.ENTER, key.NUM_ENTER

_ARROW_KEYS = key.LEFT, key.RIGHT, key.UP, key.DOWN
_DIRECTIONS = {key.MOTION_LEFT: (-1, 0), key.MOTION_RIGHT: (1, 0), key.MOTION_UP: (0, -1), key.MOTION_DOWN: (0, 1)}


class WidgetId(NamedTuple):
    dialog: str | None
    name: str
    namesakes_before: int = 0


class Touch(NamedTuple):
    """How a widget stands in this pass. `event` is there only if it is meant for this widget."""

    hovered: bool = False
    held: bool = False
    focused: bool = False
    event: Event | None = None


class Interaction:
    def __init__(self) -> None:
        self.pointer = -1.0, -1.0
        self.event: Event | None = None
        self.taken = False
        self.actor = 0
        """The number of the player whose event this is, or whose the last was. The keys and the mouse are 0's."""
        self.by_pad = False
        self.owner: int | None = None
        """The player whose own widgets are being entered."""
        self.focuses: dict[int, WidgetId | None] = {}
        self.shown: set[int] = set()
        """A ring marks the focus only for someone who is using the keyboard or a pad."""
        self.hovered: WidgetId | None = None
        """In the last pass."""
        self.typing = False
        """Whether the focus is on a text field."""
        self.held: WidgetId | None = None
        self.rects: dict[WidgetId, Rect] = {}
        self.dialog: str | None = None
        """The dialog whose widgets are being entered."""
        self.open_dialog: str | None = None
        self._dialogs: list[str | None] = [None]
        """Those of this pass, from the screen itself to the one on top."""
        self._covered_focuses: dict[str | None, dict[int, WidgetId | None]] = {}
        self._hovered: WidgetId | None = None
        self._focusable: list[WidgetId] = []
        self._blocks_its_row = False
        """Whether left and right are of no use for leaving the widget that has the focus."""
        self._covered: list[Rect] = []
        self._overlays: dict[str, Rect] = {}
        self._overlays_to_come: dict[str, Rect] = {}
        """Those of the last pass that this one has not reached yet. They hide the widgets entered until then."""

    @property
    def focus(self) -> WidgetId | None:
        return self.focuses.get(self.actor)

    @focus.setter
    def focus(self, widget: WidgetId | None) -> None:
        self.focuses[self.actor] = widget

    @property
    def focus_shown(self) -> bool:
        return self.actor in self.shown

    @property
    def reachable(self) -> list[WidgetId]:
        """The live widgets that can have the focus."""
        return [widget for widget in self._focusable if widget.dialog == self.open_dialog]

    @property
    def live(self) -> bool:
        return self.dialog == self.open_dialog

    @property
    def covers_pointer(self) -> bool:
        return any(rect.contains(*self.pointer) for rect in self._covered)

    def begin(self, event: Event | None) -> None:
        self.event, self.taken, self._blocks_its_row = event, False, False
        self.rects, self._focusable, self._covered = {}, [], []
        self._dialogs, self._hovered, self.typing = [None], None, False
        self._overlays_to_come, self._overlays = self._overlays, {}
        if isinstance(event, Pressed):
            self.shown.discard(self.actor)
            self.held = None
            if self.open_dialog is None:
                self.focus = None

    def take(self) -> None:
        self.event, self.taken = None, True

    def cover(self, rect: Rect) -> None:
        """Keeps clicks on this area from the world behind it."""
        self._covered.append(rect)

    def overlay(self, name: str, rect: Rect) -> None:
        """For a panel that is drawn over other widgets: keeps the pointer from those that were entered before it."""
        self._overlays[name] = rect
        self._overlays_to_come.pop(name, None)

    def enter_dialog(self, title: str) -> None:
        self.dialog = title
        self._dialogs.append(title)

    def mark(self, name: str, rect: Rect) -> WidgetId:
        """Notes where something is, under an id that no namesake shares."""
        widget = WidgetId(self.dialog, name)
        while widget in self.rects:
            widget = widget._replace(namesakes_before=widget.namesakes_before + 1)
        self.rects[widget] = rect
        return widget

    def widget(
        self, name: str, rect: Rect, *, enabled: bool = True, keeps_focus: bool = True, takes_sideways: bool = False
    ) -> Touch:
        """With `keeps_focus`, a click leaves the focus on it. With `takes_sideways`, left and right work it."""
        widget = self.mark(name, rect)
        self.cover(rect)
        if self.owner not in (None, self.actor):
            return Touch()
        hovered = self.live and rect.contains(*self.pointer) and self.held in (None, widget)
        hovered = hovered and not any(over.contains(*self.pointer) for over in self._overlays_to_come.values())
        if hovered:
            self._hovered = widget
        if not enabled:
            return Touch(hovered)
        self._focusable.append(widget)
        if not self.live:
            return Touch()
        self._blocks_its_row |= takes_sideways and widget == self.focus

        event = self.event
        if isinstance(event, Pressed | Scrolled):
            mine = hovered
        else:
            mine = widget == (self.held if isinstance(event, Dragged | Released) else self.focus)
        if mine and isinstance(event, Pressed):
            self.held = widget
            self.focus = widget if keeps_focus else None
        if mine and isinstance(event, Pressed | Dragged | Released):
            self.take()
        return Touch(hovered, widget == self.held, widget == self.focus, event if mine else None)

    def end(self, *, navigable: bool) -> None:
        event, self.hovered = self.event, self._hovered
        if self.open_dialog is not None or navigable:
            self._navigate(event)
        if isinstance(event, Pressed | Scrolled) and self.covers_pointer:
            self.take()
        if event is not None and self.open_dialog is not None:
            self.take()
        if event is None and not self.taken:
            self._settle()

    def _settle(self) -> None:
        """Follows dialogs as they open and close. A pass with an event may show a screen halfway through a change."""
        if self._dialogs[-1] != self.open_dialog:
            covered = self._covered_focuses | {self.open_dialog: self.focuses.copy()}
            self.open_dialog, self.held = self._dialogs[-1], None
            self._covered_focuses = {dialog: covered[dialog] for dialog in self._dialogs[:-1] if dialog in covered}
            self.focuses = covered.get(self.open_dialog, self.focuses)
            if self.open_dialog is not None and self.focus not in self.reachable:
                self.focus = next(iter(self.reachable), None)
        # What the actor may not use, another may.
        for player, focus in self.focuses.items():
            if focus not in (self._focusable if player == self.actor else self.rects):
                self.focuses[player] = None

    def _navigate(self, event: Event | None) -> None:
        if not isinstance(event, KeyPressed | Moved) or not (widgets := self.reachable):
            return
        if isinstance(event, KeyPressed) and event.symbol == key.TAB:
            step = -1 if event.modifiers & key.MOD_SHIFT else 1
            place = widgets.index(self.focus) + step if self.focus in widgets else min(step, 0)
            self.focus = widgets[place % len(widgets)]
        elif isinstance(event, Moved) and event.motion in _DIRECTIONS:
            self.focus = self._next_towards(*_DIRECTIONS[event.motion], widgets)
        elif self.by_pad and self.focus not in widgets and event == KeyPressed(key.ENTER, 0):
            self.focus = widgets[0]
        elif not (isinstance(event, KeyPressed) and event.symbol in _ARROW_KEYS):
            return
        self.shown.add(self.actor)
        self.take()

    def _next_towards(self, right: int, down: int, widgets: list[WidgetId]) -> WidgetId:
        if self.focus is None or self.focus not in widgets:
            return widgets[0]
        here = self.rects[self.focus]
        costs = {}
        for widget in widgets:
            there = self.rects[widget]
            gaps_x = there.left - here.right, here.left - there.right
            gaps_y = there.top - here.bottom, here.top - there.bottom
            along, aside = (gaps_x, gaps_y) if right else (gaps_y, gaps_x)
            ahead = along[0 if right + down > 0 else 1]
            if ahead > -1:
                costs[widget] = round(ahead + 4 * max(*aside, 0))
        if not costs and self._blocks_its_row:  # So up and down lead along the row instead.
            return widgets[min(max(widgets.index(self.focus) + down, 0), len(widgets) - 1)]
        return min(costs, key=costs.__getitem__, default=self.focus)
