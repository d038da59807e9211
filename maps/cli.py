"""`spellbrink-map`, the map makers' command."""

import io
import json
import os
import secrets
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

import typer

from maps import catalog, file, generating, modes, picture
from maps.checks import problems, warnings
from maps.generating import pieces
from maps.importing import choices, import_map, kinds
from maps.importing.tiled import export as tiled
from maps.model import Arena
from maps.tiles import SYMBOLS
from shared.base import storage
from shared.base.command import Command, VersionOption
from shared.base.errors import UserError, one_line_errors, one_of
from shared.base.text import plain

app = Command(help="Work with Spellbrink maps.", no_args_is_help=True)

MapArgument = Annotated[str, typer.Argument(metavar="MAP", help="A bundled or own map's name, or a file's path.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
OutputOption = Annotated[Path, typer.Option("--output", "-o", help="The file to write.")]
ForceOption = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]

_PICTURE_SIDE_PX = 1100
_KINDS = ", ".join(kinds.Kind)
_SIZES = f"from {generating.MIN_SIZE} to {generating.MAX_SIZE}"


@app.callback()
def _before_any_command(version: VersionOption = False) -> None:
    pass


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
    report, doubts = _figures(arena), [warning.message for warning in warnings(arena)]
    offered = modes.offered(arena)
    teams = {
        "team_spawns": Counter(spawn.team for spawn in arena.spawns if spawn.team),
        "goals": Counter(goal.team for goal in arena.goals),
    }

    if as_json:
        print(json.dumps(report | teams | {"modes": offered, "problems": found, "warnings": doubts}))
    else:
        print(f"{arena.name}: {arena.width}×{arena.height}, {len(arena.spawns)} spawns")
        print(", ".join(f"{count} {word}" for word, count in report["tiles"].items()))
        for key, counts in teams.items():
            if counts:
                print(f"{key.replace('_', ' ')}:", ", ".join(f"{count} {team}" for team, count in counts.items()))
        print("modes:", ", ".join(offered) or "none")
        print("".join(f"warning: {message}\n" for message in doubts), end="")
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
        picture.render_within(arena, _PICTURE_SIDE_PX).save(content, "PNG")
        _require_free(output, force=force)
        storage.save(output, content.getvalue(), private=False)
    print(plain(f"Wrote {output}"))


@app.command("import")
def import_file(
    source: Annotated[Path, typer.Argument(metavar="FILE", help="A PNG picture, a Tiled map or an SVG drawing.")],
    output: OutputOption,
    layer: Annotated[
        list[str] | None, typer.Option(metavar="NAME=KIND", help=f"The kind of a layer, group or class: {_KINDS}.")
    ] = None,
    color: Annotated[
        list[str] | None, typer.Option(metavar="RRGGBB=KIND", help="A colour's kind, in a PNG or an SVG.")
    ] = None,
    tile: Annotated[
        list[str] | None, typer.Option(metavar="4,10-12=KIND", help="Tiles' kind, by their numbers in a Tiled map.")
    ] = None,
    empty: Annotated[str | None, typer.Option(metavar="KIND", help="The kind of tile where the file has none.")] = None,
    tile_size: Annotated[float | None, typer.Option(metavar="PX", help="Pixels to a tile, in a PNG or an SVG.")] = None,
    area: Annotated[str | None, typer.Option(help="What of an SVG is the map: page or drawing.")] = None,
    force: ForceOption = False,
    as_json: JsonOption = False,
) -> None:
    """Make a map from another program's file, and say what is left to do."""
    with one_line_errors():
        _require_map_file(output, force=force)
        chosen = choices.typed_kinds(layer or (), color or (), tile or (), empty)
        framed = None if area is None else one_of(area, choices.AREAS, "part of a drawing")
        imported = import_map(source, choices.Choices(chosen, tile_size, framed))
        _save_and_report(imported.arena, output, imported.notes, as_json=as_json)


@app.command()
def export(name: MapArgument, output: OutputOption, force: ForceOption = False) -> None:
    """Write a map for Tiled, as OUT.tmj, with a picture of the tiles beside it."""
    with one_line_errors():
        arena = file.load(catalog.locate(name))
        _require_free(output, force=force)
        tiled.export(arena, output)
    print(plain(f"Wrote {output}, which Tiled draws with the {tiled.SHEET_NAME} beside it"))


@app.command()
def generate(
    output: OutputOption,
    style: Annotated[str, typer.Option(help=f"One of {', '.join(generating.STYLES)}.")] = generating.STYLES[0],
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same map. Random if left out.")] = None,
    size: Annotated[int | None, typer.Option(help=f"Tiles across, {_SIZES}. The default suits eight wizards.")] = None,
    chunks: Annotated[Path | None, typer.Option(help="A folder of your own chunks, in place of the usual one.")] = None,
    force: ForceOption = False,
    as_json: JsonOption = False,
) -> None:
    """Make a new playable map from a seed."""
    with one_line_errors():
        _require_map_file(output, force=force)
        style = one_of(style, generating.STYLES, "style")
        if chunks is not None and style != "chunks":
            raise UserError("--chunks is for --style chunks")
        own = pieces.own(chunks) if style == "chunks" else ()
        seed = secrets.randbelow(1_000_000) if seed is None else seed
        notes = [f"{style} from the seed {seed}" + f", with {len(own)} of your own chunks to choose from" * bool(own)]
        _save_and_report(generating.generate(style, seed, size, own), output, notes, as_json=as_json)


def _save_and_report(arena: Arena, output: Path, notes: list[str], *, as_json: bool) -> None:
    file.save(arena, output)
    found = [problem.message for problem in problems(arena)]
    if as_json:
        print(json.dumps(_figures(arena) | {"notes": notes, "problems": found}))
    else:
        print(plain(f"Wrote {output}: {arena.name}, {arena.width}×{arena.height}, {len(arena.spawns)} spawns"))
        print("\n".join([*notes, *([f"to do: {message}" for message in found] or ["It can be played."])]))


def _figures(arena: Arena) -> dict[str, Any]:
    counts = {tile.word: arena.tiles.count(tile) for tile in SYMBOLS}
    return {"width": arena.width, "height": arena.height, "tiles": counts, "spawns": len(arena.spawns)}


def _require_map_file(output: Path, *, force: bool) -> None:
    if output.suffix.lower() != ".toml":
        raise UserError(f"a map's file name must end in .toml, unlike {output}")
    _require_free(output, force=force)


def _require_free(output: Path, *, force: bool) -> None:
    if os.path.lexists(output) and not force:
        raise UserError(f"{output} already exists; add --force to replace it")
