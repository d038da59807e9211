"""New, open, save and recover. Nothing that would lose work happens without a question."""

import contextlib
from collections.abc import Callable
from pathlib import Path

from client.editor.dialogs.browser import Browser
from client.editor.dialogs.files import NewMap, Recovery, SaveAs
from client.editor.dialogs.form import ask
from client.editor.dialogs.script import after_reloading
from client.editor.workbench import Workbench
from maps.editing.autosave import claim_abandoned
from maps.editing.document import Document
from maps.model import Arena
from shared.base.errors import UserError
from shared.base.text import capitalised

Then = Callable[[], object]


class Filing:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench

    def new(self) -> None:
        NewMap(self._bench, lambda arena: self._switch_to(lambda: Document(arena))).open()

    def open_unsaved(self, arena: Arena) -> None:
        """For a map that was just generated or imported."""
        self._switch_to(lambda: Document(arena, unsaved=True))

    def browse(self) -> None:
        self._bench.dialog = Browser(self._bench, self._open)

    def save(self, then: Then = lambda: None) -> None:
        if (path := self._bench.document.path) is None:
            self.save_as(then)
        else:
            self._save_to(path, then)

    def save_as(self, then: Then = lambda: None) -> None:
        SaveAs(self._bench, lambda path: self._save_to(path, then)).open()

    def has_unsaved_work(self) -> bool:
        """Counts changes in the script's file, by reloading it. A file that cannot be reloaded stays as it is."""
        with contextlib.suppress(UserError):
            self._bench.document.script_file.reload()
        return self._bench.document.unsaved

    def close(self, then: Then) -> None:
        """Goes on once the open map is saved or given up."""
        document = self._bench.document

        def go_on() -> None:
            then()
            document.discard_autosave()

        self._bench.dialog = None
        if self.has_unsaved_work():
            message = f"“{self._bench.arena.name}” has changes that are not saved."
            ask(
                self._bench,
                "Save your changes?",
                message,
                {"Save": lambda: self.save(go_on), "Discard": go_on, "Cancel": None},
            )
        else:
            go_on()

    def offer_recovery(self) -> None:
        waiting = claim_abandoned()

        def offer_next() -> None:
            self._bench.dialog = Recovery(waiting[0], answer) if waiting else None

        def answer(word: str) -> None:
            autosave = waiting.pop(0)
            if word == "Recover":
                # One map is open at a time, so the others wait for the editor's next start.
                while waiting:
                    waiting.pop().release()
                self._bench.open_document(Document.recover(autosave))
            elif word == "Discard":
                autosave.discard()
            else:
                autosave.release()
            offer_next()

        offer_next()

    def _open(self, path: Path) -> None:
        Document.open(path)  # Only to refuse a damaged map now. It is read again, as the question may save over it.
        self._switch_to(lambda: Document.open(path))

    def _switch_to(self, document: Callable[[], Document]) -> None:
        self.close(lambda: self._bench.open_document(document()))

    def _save_to(self, path: Path, then: Then) -> None:
        def write() -> None:
            try:
                self._bench.document.save(path)
            except UserError as error:
                answers = {"Save elsewhere": lambda: self.save_as(then), "Cancel": None}
                ask(self._bench, "The map was not saved", capitalised(str(error)), answers)
            else:
                unfinished = ", though it cannot be played yet" if self._bench.problems else ""
                self._bench.say(f"Saved {path.name}{unfinished}")
                then()

        def reload_and_write() -> None:
            after_reloading(self._bench, write)

        if loss := self._bench.document.loss_in_saving(path):
            answers = {"Save elsewhere": lambda: self.save_as(then), "Replace": reload_and_write, "Cancel": None}
            ask(self._bench, "Replace the file?", f"{loss} A copy will be kept among your deleted maps.", answers)
        else:
            reload_and_write()
