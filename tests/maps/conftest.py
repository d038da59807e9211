import pytest
from hypothesis import strategies as st

from maps import file
from maps.model import MODE_NAMES, Arena, Cell, Heart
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
            modes=draw(st.lists(st.sampled_from(MODE_NAMES), min_size=1, unique=True)),
            width=width,
            height=height,
            tiles=bytes(byte % len(Tile) for byte in tiles),
            spawns=draw(st.lists(st.builds(Cell, xs, ys), max_size=6, unique=True)),
            heart=draw(st.none() | st.builds(Heart, *halves)),
        )

    return arena()
