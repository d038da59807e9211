"""A map that is made off the main thread, and shown in a dialog before it replaces the open one."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Generic, TypeVar

from client.render.pictures import Picture
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from maps import picture
from maps.model import Arena
from maps.tiles import Tile
from shared.base.errors import UserError

Made = TypeVar("Made")

_PICTURE_PX = 640
_WORKER = ThreadPoolExecutor(1, "map preview")


class Preview(Generic[Made]):
    """Only the latest request counts. The picture of the one before stays until it is ready."""

    def __init__(self, arena_of: Callable[[Made], Arena]) -> None:
        self._arena_of = arena_of
        self._job: Future[tuple[Made, Picture] | UserError] | None = None
        self._picture: Picture | None = None
        self.made: Made | None = None
        self.error: UserError | None = None

    @property
    def busy(self) -> bool:
        return self._job is not None

    def request(self, make: Callable[[], Made]) -> None:
        if self._job is not None:
            self._job.cancel()
        self._job = _WORKER.submit(self._work, make)

    def collect(self) -> None:
        """Called before a dialog is laid out, so that nothing changes under it."""
        if self._job is not None and self._job.done():
            job, self._job = self._job, None
            result = job.result()
            self.error = result if isinstance(result, UserError) else None
            self.made, self._picture = (None, None) if isinstance(result, UserError) else result

    def draw(self, ui: Ui, rect: Rect) -> None:
        ui.box(rect, picture.COLOURS[Tile.VOID], theme.BORDER)
        if self._picture is not None:
            ui.picture(rect.inset(6), self._picture)
        if self.busy or self._picture is None:
            badge = rect.place(130, 34)
            ui.box(badge, theme.PANEL)
            ui.label(badge, "Working…" if self.busy else "No map yet", colour=theme.MUTED, align="centre")

    def _work(self, make: Callable[[], Made]) -> tuple[Made, Picture] | UserError:
        try:
            made = make()
        except UserError as error:
            return error
        return made, Picture(picture.render_within(self._arena_of(made), _PICTURE_PX))
