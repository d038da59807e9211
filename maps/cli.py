"""`spellbrink-map`, the map makers' command."""

import json
from typing import Annotated, Any

import typer

from maps import catalog, file
from maps.checks import problems
from maps.errors import UserError, one_line_errors
from maps.tiles import SYMBOLS

app = typer.Typer(
    help="Work with Spellbrink maps.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

MapArgument = Annotated[str, typer.Argument(metavar="MAP", help="A bundled map's name, or a file's path.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


@app.command("list")
def list_maps(as_json: JsonOption = False) -> None:
    """List the bundled maps."""
    names = catalog.bundled_names()
    print(json.dumps({"maps": names}) if as_json else "\n".join(names))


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
