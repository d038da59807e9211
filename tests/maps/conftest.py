import pytest
from hypothesis import strategies as st

from maps import file
from maps.features import (
    STEPS,
    TEAM_NAMES,
    Bumper,
    Conveyor,
    Crate,
    Decal,
    Goal,
    Light,
    Mover,
    Pickup,
    Teleporter,
    Waypoint,
    Zone,
)
from maps.model import Arena, Cell, Heart
from maps.modes import MODE_NAMES
from maps.tiles import Tile


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SPELLBRINK_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def drawn():
    """Makes an arena from rows such as "S.# ..S". An S is a spawn on the floor."""

    def make(picture, **fields):
        rows = picture.split()
        grid = "\n".join(rows).replace("S", ".")
        spawns = [Cell(x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol == "S"]
        return file.parse(f'format = 1\ngrid = """\n{grid}\n"""'.encode()).changed(**{"spawns": spawns} | fields)

    return make


@pytest.fixture(scope="session")
def arenas():
    """A strategy for small arenas with anything in any field."""

    @st.composite
    def arena(draw):
        width, height = draw(st.integers(1, 9)), draw(st.integers(1, 9))
        xs, ys = st.integers(0, width - 1), st.integers(0, height - 1)
        halves = (st.integers(0, 2 * side - 2).map(lambda halves: halves / 2) for side in (width, height))
        words = st.text(max_size=40) | st.text("\"'\\#=[]\n grid", max_size=40)
        tiles = draw(st.binary(min_size=width * height, max_size=width * height))
        return Arena(
            name=draw(words),
            author=draw(words),
            shrink_seconds=draw(st.integers(0, 3600)),
            modes=draw(st.none() | st.lists(st.sampled_from(MODE_NAMES), min_size=1, unique=True)),
            width=width,
            height=height,
            tiles=bytes(byte % len(Tile) for byte in tiles),
            spawns=draw(st.lists(st.builds(Cell, xs, ys), max_size=6, unique=True)),
            heart=draw(st.none() | st.builds(Heart, *halves)),
        )

    return arena()


@pytest.fixture(scope="session")
def furnished_arenas(arenas):
    """The same, with things of every kind, a look, fog and a script."""

    @st.composite
    def furnished(draw):
        arena = draw(arenas)
        cell = st.integers(0, arena.width - 1), st.integers(0, arena.height - 1)
        spot = [st.integers(0, 10 * (side - 1)).map(lambda tenths: tenths / 10) for side in (arena.width, arena.height)]
        colours, sides = st.binary(min_size=3, max_size=3).map(bytes.hex), st.floats(0.8, 12)
        path = st.lists(st.builds(Waypoint, *spot), min_size=1, max_size=4).map(tuple)
        shapes, names = st.sampled_from(["round", "box"]), st.text("ab_1", min_size=1, max_size=24)
        things = {
            "lights": st.builds(Light, *spot, colours, st.floats(1, 24), st.floats(0.1, 3)),
            "decals": st.builds(Decal, *cell, st.sampled_from(["crack", "moss", "rune"])),
            "movers": st.builds(
                Mover,
                path,
                st.booleans(),
                st.floats(0.2, 10),
                shapes,
                sides,
                sides,
                st.integers(1, 8),
                st.floats(0, 60),
            ),
            "bumpers": st.builds(Bumper, *spot, st.floats(0.4, 3), st.floats(1, 12)),
            "goals": st.builds(Goal, *cell, st.integers(1, 5), st.integers(1, 5), st.sampled_from(TEAM_NAMES)),
            "crates": st.builds(Crate, *cell),
            "pickups": st.builds(Pickup, *spot, st.integers(1, 100), st.floats(1, 300)),
            "conveyors": st.builds(
                Conveyor, *cell, *[st.integers(1, 5)] * 2, st.sampled_from(list(STEPS)), st.floats(0.5, 8)
            ),
            "teleporters": st.builds(Teleporter, *cell, *cell, st.booleans()),
            "zones": st.builds(Zone, *cell, st.integers(1, 5), st.integers(1, 5), names),
        }
        return arena.changed(
            spawns=[spawn._replace(team=draw(st.sampled_from([None, *TEAM_NAMES]))) for spawn in arena.spawns],
            theme=draw(st.sampled_from(["stone", "temple", "dungeon", "glacier"])),
            ambient=draw(colours),
            fog=draw(st.booleans()),
            script=draw(st.text() | st.text("\"'\\\r\n\t #=[]")),
            **{field: draw(st.lists(thing, max_size=2, unique=True)) for field, thing in things.items()},
        )

    return furnished()
