"""Asks what kind of clip to save, and then shows how it is coming along."""

from client.replays.clips.job import ClipJob
from client.replays.clips.order import ClipFormat, ClipOrder
from client.replays.shelf import Shelf
from client.system.folders import show_folder
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect

_KINDS: dict[str, ClipFormat] = {"WebP": "webp", "GIF": "gif"}


class ClipDialog:
    def __init__(self, shelf: Shelf, order: ClipOrder, map_name: str) -> None:
        """The order's `out` is filled in once its format has been chosen."""
        self.job: ClipJob | None = None
        self._shelf, self._order, self._map_name = shelf, order, map_name
        self._trouble = ""

    def build(self, ui: Ui) -> bool:
        """Says whether it has been closed."""
        job = self.job
        stage = "asking" if job is None else "over" if job.is_over else "saving"
        with ui.dialog("Save a clip", 620, 150, name=f"Clip, {stage}") as dialog:
            words, buttons = dialog.body.rows(None, theme.ROW_HEIGHT)
            if job is None:
                return self._ask(ui, words, buttons) or dialog.dismissed
            if job.is_over:
                return self._report(ui, words, buttons, job) or dialog.dismissed
            bar = words.place(words.width, 30)
            ui.box(bar, theme.WELL, theme.BORDER)
            ui.box(bar.inset(3)._replace(width=(bar.width - 6) * job.progress), theme.SELECTION, radius=6)
            ui.label(
                bar,
                f"{job.progress:.0%}" if job.has_begun else "Waiting for an earlier clip",
                bold=True,
                align="centre",
            )
            if is_cancelled := ui.button(buttons.place(200, buttons.height), "Cancel") or dialog.dismissed:
                job.cancel()
            return is_cancelled

    def _ask(self, ui: Ui, words: Rect, buttons: Rect) -> bool:
        advice = "A WebP is sharper and smoother. A GIF plays everywhere."
        ui.label(words, f"{self._order.seconds:.1f} seconds, as the camera is set now. {advice}", wrap=True)
        *cells, cancel = buttons.columns(None, None, None)
        for cell, (label, kind) in zip(cells, _KINDS.items(), strict=True):
            if ui.button(cell, label, primary=kind == "webp"):
                self.job = ClipJob(self._order.model_copy(update={"out": self._shelf.clip_path(self._map_name, kind)}))
                self._shelf.make_clip(self.job)
        return ui.button(cancel, "Cancel")

    def _report(self, ui: Ui, words: Rect, buttons: Rect, job: ClipJob) -> bool:
        trouble = self._trouble or (job.trouble and f"The clip could not be saved: {job.trouble}.")
        ui.label(words, trouble or f"Saved {job.order.out}", colour=theme.BAD if trouble else theme.TEXT, wrap=True)
        done, show = buttons.columns(None, None)
        is_done = ui.button(done, "Done", primary=True)
        if ui.button(show, "Show the folder", enabled=not job.trouble):
            self._trouble = show_folder(job.order.out.parent)
        return is_done
