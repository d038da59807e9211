"""`spellbrink-map`, the map makers' command."""

import io
import json
import os
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from maps import catalog, file, picture, storage
from maps.checks import problems
from maps.errors import UserError, one_line_errors
from maps.text import plain
from maps.tiles import SYMBOLS

app = typer.Typer(
    help="Work with Spellbrink maps.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

MapArgument = Annotated[str, typer.Argument(metavar="MAP", help="A bundled or own map's name, or a file's path.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
OutputOption = Annotated[Path, typer.Option("--output", "-o", help="The file to write.")]
ForceOption = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]

_PICTURE_SIDE_PX = 1100


@app.callback()
def _before_any_command() -> None:
    # A pipe on Windows has a narrow code page, and a map's name may be in any script.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")


@app.command("list")
def list_maps(as_json: JsonOption = False) -> None:
    """List the bundled maps, then your own."""
    names, own = catalog.bundled_names(), catalog.own_maps()
    if as_json:
        print(json.dumps({"maps": names, "own": [str(path) for path in own]}))
    else:
        print("\n".join([*names, *(plain(f"{path.stem} ({path})") for path in own)]))


@app.command()
def check(name: MapArgument, as_json: JsonOption = False) -> None:
    """Say whether a map can be played. Exits 1 if it cannot."""
    report: dict[str, Any] = {"width": 0, "height": 0, "tiles": {tile.word: 0 for tile in SYMBOLS}, "spawns": 0}
    with one_line_errors():
        try:
            arena = file.load(catalog.locate(name))
        except UserError as error:
            if as_json:
                print(json.dumps(report | {"problems": [str(error)]}))
            raise
    found = [problem.message for problem in problems(arena)]
    counts = {tile.word: arena.tiles.count(tile) for tile in SYMBOLS}
    report |= {"width": arena.width, "height": arena.height, "tiles": counts, "spawns": len(arena.spawns)}

    if as_json:
        print(json.dumps(report | {"problems": found}))
    else:
        print(f"{arena.name}: {arena.width}×{arena.height}, {len(arena.spawns)} spawns")
        print(", ".join(f"{count} {word}" for word, count in counts.items()))
        print("\n".join(f"problem: {message}" for message in found) or "It can be played.")
    raise typer.Exit(1 if found else 0)


@app.command()
def render(name: MapArgument, output: OutputOption, force: ForceOption = False) -> None:
    """Draw a map as a PNG picture. It needs no window."""
    with one_line_errors():
        arena = file.load(catalog.locate(name))
        if output.suffix.lower() != ".png":
            raise UserError(f"the picture is a PNG, so its name must end in .png, unlike {output}")
        content = io.BytesIO()
        picture.render(arena, picture.fitting_tile_px(arena, _PICTURE_SIDE_PX)).save(content, "PNG")
        _write(output, content.getvalue(), force=force)


def _write(output: Path, content: bytes, *, force: bool) -> None:
    if os.path.lexists(output) and not force:
        raise UserError(f"{output} already exists; add --force to replace it")
    storage.save(output, content, private=False)
    print(plain(f"Wrote {output}"))
