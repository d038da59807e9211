"""The tilesets and object templates that a Tiled map uses. One that cannot be read is skipped, with a note."""

from pathlib import Path
from typing import Any

from maps.importing import sources
from maps.importing.draft import Draft, quoted
from maps.importing.sources import Allowance
from maps.importing.tiled import documents
from maps.importing.tiled.documents import Document, MapObject, Template, Tileset
from maps.importing.tiled.palette import Palette
from shared.base.errors import UserError

MAX_FILES = 256
MAX_TOTAL_MB = 8
MAX_CLASSED_TILES = 200_000


class References:
    def __init__(self, folder: Path, draft: Draft) -> None:
        self._folder, self._draft = folder, draft
        self._loaded: dict[tuple[Path, str, type], Any] = {}
        self._templates: dict[str, tuple[MapObject, Palette] | None] = {}
        self._files = Allowance(MAX_FILES, f"it refers to more than the limit of {MAX_FILES} files")
        self._bytes = Allowance(MAX_TOTAL_MB * 2**20, f"the files it refers to pass the limit of {MAX_TOTAL_MB} MB")
        self._tiles = Allowance(MAX_CLASSED_TILES, f"its tilesets describe more than {MAX_CLASSED_TILES:,} tiles")

    def palette(self, tilesets: list[Tileset], folder: Path | None = None) -> Palette:
        found = []
        for entry in tilesets:
            tileset = self._load(folder or self._folder, entry.source, Tileset) if entry.source else entry
            found.append((entry.firstgid, (tileset or entry).model_copy(update={"source": entry.source})))
            self._tiles.spend(len(found[-1][1].tiles) + sum(len(wang.wangtiles) for wang in found[-1][1].wangsets))
        return Palette(found)

    def template(self, reference: str) -> tuple[MapObject, Palette] | None:
        """A template numbers its tile by its own tileset, so it comes with its own palette."""
        if reference not in self._templates:
            self._templates[reference] = None
            if template := self._load(self._folder, reference, Template):
                tilesets = [template.tileset] if template.tileset else []
                folder = sources.resolve(self._folder, reference).parent
                self._templates[reference] = template.object, self.palette(tilesets, folder)
        return self._templates[reference]

    def _load(self, folder: Path, reference: str, document: type[Document]) -> Document | None:
        key = folder, reference, document
        if key not in self._loaded:
            self._files.spend(1)
            content, self._loaded[key] = b"", None
            try:
                content = sources.read_file(sources.resolve(folder, reference), sources.MAX_REFERENCE_MB)
                self._loaded[key] = documents.parse(content, document)
            except UserError as error:
                self._draft.leave_out(f"the classes and collisions in {quoted(reference)}: {str(error)[-200:]}")
            self._bytes.spend(len(content))
        loaded: Document | None = self._loaded[key]
        return loaded
