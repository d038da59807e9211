import json

from hypothesis import assume, given
from hypothesis import strategies as st
from PIL import Image
from typer.testing import CliRunner

from maps import catalog
from maps.cli import app
from maps.features import Bumper, Conveyor, Crate, Decal, Light, Mover, Pickup, Teleporter, Waypoint, Zone
from maps.importing import import_map
from maps.importing.tiled.export import SHEET_NAME, export


@st.composite
def furnished(draw, arenas):
    arena = draw(arenas)
    assume(any(arena.tiles) and arena.spawns)
    cell = st.integers(0, arena.width - 1), st.integers(0, arena.height - 1)
    spot = [st.integers(0, 1000 * (side - 1)).map(lambda steps: steps / 1000) for side in (arena.width, arena.height)]
    colours = st.binary(min_size=3, max_size=3).map(bytes.hex)
    path = st.lists(st.builds(Waypoint, *spot), min_size=1, max_size=5).map(tuple)
    things = {
        "lights": st.builds(Light, *spot, colours, st.floats(1, 24), st.floats(0.1, 3)),
        "decals": st.builds(Decal, *cell, st.sampled_from(["moss", "rune"])),
        "movers": st.builds(lambda path, closed: Mover(path, closed, shape="box", chain=2), path, st.booleans()),
        "bumpers": st.builds(lambda x, y: Bumper(x, y, push=7), *spot),
        "crates": st.builds(Crate, *cell),
        "pickups": st.builds(lambda x, y: Pickup(x, y, 40), *spot),
        "conveyors": st.builds(Conveyor, *cell, st.integers(1, 9), st.integers(1, 9), st.just("up"), st.floats(0.5, 8)),
        "teleporters": st.builds(Teleporter, *cell, *cell, st.booleans()),
        "zones": st.builds(Zone, *cell, st.integers(1, 9), st.integers(1, 9), st.just("hill")),
    }
    fields = {field: draw(st.lists(thing, max_size=3)) for field, thing in things.items()}
    fields |= draw(st.sampled_from([{}, {"game": "Tag", "game_rules": "Run!", "game_teams": 3}]))
    return arena.changed(
        ambient=draw(colours), fog=draw(st.booleans()), script=draw(st.text()), theme="glacier", **fields
    )


def test_an_export_imports_back_whole(tmp_path, arenas):
    @given(furnished(arenas))
    def check(arena):
        export(arena, tmp_path / "a.tmj")
        imported = import_map(tmp_path / "a.tmj")
        assert (imported.arena, imported.notes) == (arena, [])

    check()


def test_every_bundled_map_survives_the_round_trip(tmp_path):
    for name in catalog.bundled_names():
        export(catalog.playable(name), tmp_path / "a.tmj")
        assert import_map(tmp_path / "a.tmj").arena == catalog.playable(name)


def test_export_writes_the_picture_that_its_tileset_names_and_replaces_nothing(tmp_path):
    def run(*options):
        return CliRunner().invoke(app, ["export", *options, "-o", str(tmp_path / "a.tmj")]).exit_code

    assert run("brink") == 0
    written = (tmp_path / "a.tmj").read_bytes()
    [tileset] = json.loads(written)["tilesets"]
    with Image.open(tmp_path / tileset["image"]) as sheet:
        assert sheet.size == (tileset["imagewidth"], tileset["imageheight"])
    (tmp_path / SHEET_NAME).write_bytes(b"repainted")
    assert (run("caldera"), (tmp_path / "a.tmj").read_bytes()) == (1, written)
    assert (run("caldera", "--force"), (tmp_path / SHEET_NAME).read_bytes()) == (0, b"repainted")
