"""Tells the player of each deed as it is earned."""

from collections import deque
from collections.abc import Iterable

from client.characters.hats import HAT_OF, title_of
from client.characters.portraits import draw_head
from client.record.deeds import Deed
from client.record.medal import draw_medal
from client.screens.wardrobe import own_outfit
from client.ui import theme
from client.ui.kit import Ui

_SHOWN_S = 5
_UNDER_THE_KILL_FEED = 0.34


class DeedNotice:
    def __init__(self) -> None:
        self.waiting: deque[Deed] = deque()
        """The first is on screen."""
        self._shown_s = 0.0

    def update(self, earned: Iterable[Deed], elapsed_s: float) -> None:
        self._shown_s = self._shown_s + elapsed_s if self.waiting else 0
        if self._shown_s > _SHOWN_S:
            self.waiting.popleft()
            self._shown_s = 0
        self.waiting.extend(earned)

    def draw(self, ui: Ui, *, over_a_screen: bool) -> None:
        """Over the shop, the room or the podium, it covers the title, so that it hides no control."""
        if not self.waiting:
            return
        deed, frame = self.waiting[0], ui.area.inset(12).place(380, 68, 1, _UNDER_THE_KILL_FEED)
        if over_a_screen:
            frame = frame._replace(left=12, top=6, width=340)
        ui.box(frame, theme.PANEL[:3], theme.ACCENT, line=2)
        medal, words = frame.inset(10).columns(48, None)
        if hat := HAT_OF.get(deed.key):
            draw_head(ui, medal.inset(-8), own_outfit(ui.window)._replace(hat=hat), feeling="happy")
        else:
            draw_medal(ui, medal, is_earned=True)
        title, task = words.rows(26, None, gap=0)
        ui.label(title, f"A deed: {deed.title}", size=18, colour=theme.ACCENT, bold=True)
        news = f"You can now wear the {title_of(hat)} hat." if hat else deed.task
        ui.label(task, news, size=theme.SMALL_SIZE)
