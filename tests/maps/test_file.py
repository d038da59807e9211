from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from maps import catalog, file
from maps.editing import edits
from maps.features import Bumper, Crate, Decal, Goal, Light, Mover, Pickup, Spawn, Waypoint, Zone
from maps.model import Arena, Cell, Heart
from shared.base.errors import UserError

FORMAT_1 = Path(__file__).parent / "fixtures" / "format_1.toml"
TEXT = FORMAT_1.read_text(encoding="utf-8")


def test_a_format_1_file_reads_as_it_always_has():
    assert file.load(FORMAT_1) == Arena(
        name="Old Causeway",
        author="Åsa",
        shrink_seconds=45,
        modes=("rounds", "teams"),
        width=8,
        height=5,
        tiles=bytes(map(int, "05555550 51121115 51443115 51111115 05555550".replace(" ", ""))),
        spawns=(Cell(1, 1), Cell(6, 3)),
        heart=Heart(3.5, 3),
    )


def test_a_format_1_file_with_every_key_reads_as_it_always_has():
    arena = file.load(FORMAT_1.with_name("format_1_every_key.toml"))
    assert arena == file.load(FORMAT_1).changed(
        theme="dungeon",
        ambient="383c58",
        fog=True,
        lights=[Light(2, 1.5, "ff8040", 6, 0.5), Light(5, 1, "ffd9a0", 8, 1)],
        decals=[Decal(2, 3, "moss"), Decal(3, 3, "crack")],
        movers=[
            Mover((Waypoint(3, 2), Waypoint(4.5, 2), Waypoint(4, 3)), True, 2, "box", 1, 0.8, 2, 0.5),
            Mover((Waypoint(7, 0),), False, 3, "round", 1.6, 1.6, 1, 1),
        ],
        bumpers=[Bumper(6, 1, 0.5, 3), Bumper(1, 3, 0.7, 5)],
        crates=[Crate(5, 2)],
        pickups=[Pickup(2.5, 2, 40, 10), Pickup(4, 1, 25, 20)],
        zones=[Zone(2, 2, 2, 1, "pond"), Zone(4, 1, 3, 3, "zone")],
        script='function init()\n    game.announce("a\\tb")\nend\n',
    )
    later = "goals", "conveyors", "teleporters", "game", "game_rules", "game_teams"
    assert all(value != Arena.model_fields[key].default for key, value in arena if key not in later)
    assert file.dump(arena).startswith(b"format = 1\n")


def test_a_format_2_file_reads_as_it_always_has():
    arena = file.load(FORMAT_1.with_name("format_2.toml"))
    assert arena.modes == ("teams", "ball", "crown")
    assert [(spawn.cell, spawn.team_number) for spawn in arena.spawns] == [((2, 1), 0), ((7, 1), 1), ((4, 3), None)]
    assert arena.goals == (Goal(0, 1, 2, 3, "amber"), Goal(8, 1, 2, 3, "azure"))
    assert [goal.team_number for goal in arena.goals] == [0, 1]
    arena = file.load(FORMAT_1.with_name("format_2_ways_and_game.toml"))
    assert (arena.game, arena.game_rules, arena.game_teams) == ("Tag", "Run.", 2)
    assert arena.conveyors == ((2, 0, 5, 1, "left", 4), (5, 1, 1, 1, "right", 2.5))
    assert arena.teleporters == ((0, 1, 9, 1, True), (2, 1, 7, 1, False))


@pytest.mark.parametrize(
    ("fields", "version"),
    [
        ({}, 1),
        ({"modes": ["rounds", "teams", "deathmatch"]}, 1),
        ({"modes": ["rounds", "crown"]}, 2),
        ({"spawns": [Spawn(0, 0, "amber")]}, 2),
        ({"goals": [Goal(0, 0, 1, 1, "jade")]}, 2),
        ({"conveyors": [(0, 0)]}, 2),
        ({"teleporters": [(0, 0, 2, 0)]}, 2),
        ({"game": "Tag"}, 2),
    ],
)
def test_a_map_is_saved_in_the_oldest_format_that_holds_it(drawn, fields, version):
    content = file.dump(drawn("S.S", **fields))
    assert content.startswith(b"format = %d\n" % version)
    assert file.parse(content) == drawn("S.S", **fields)


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(data=st.data())
def test_any_map_saved_and_loaded_is_equal(furnished_arenas, tmp_path_factory, data):
    arena, path = data.draw(furnished_arenas), tmp_path_factory.getbasetemp() / "any.toml"
    file.save(arena, path)
    assert file.load(path) == arena


def test_the_largest_map_survives_saving():
    arena = edits.island(256, 256)
    assert file.parse(file.dump(arena)) == arena


@pytest.mark.parametrize(
    "typed",
    [
        pytest.param("\ufeff" + TEXT, id="byte-order mark"),
        pytest.param(TEXT.replace("\n", "\r\n"), id="CRLF"),
        pytest.param(TEXT.replace("\n", "\n\n"), id="blank lines"),
        pytest.param(TEXT.replace("\n", "  \n"), id="trailing spaces"),
        pytest.param(TEXT.replace("\n", "\n\t"), id="indented"),
        pytest.param(TEXT.rstrip(), id="no last line end"),
        pytest.param(TEXT.replace("name", "Name").replace("teams", "Teams"), id="capitals"),
        pytest.param(TEXT.replace('"""', "'''"), id="other quotes"),
    ],
)
def test_a_typed_map_reads_like_a_clean_one(typed):
    assert file.parse(typed.encode()) == file.load(FORMAT_1)


def test_no_saved_line_ends_in_a_space_that_an_editor_could_strip(drawn):
    lines = file.dump(drawn("_.__ ____")).decode().splitlines()
    assert "____" in lines
    assert lines == [line.rstrip() for line in lines]


@pytest.mark.parametrize(
    ("sound", "damaged", "message"),
    [
        ("~.**+..~", "~.**?..~", r"line 10: '\?' is not a tile"),
        ("~.**+..~", "~.**+.~", "line 10: this row has 7 tiles, but the first has 8"),
        ("format = 1", "format = 3", "line 2: .* needs a newer Spellbrink"),
        ("format = 1", "format = 3\nportals = 3", "needs a newer Spellbrink"),
        ("format = 1", "", "this is not a Spellbrink map"),
        ("author", "auther", "line 4: unknown key 'auther'"),
        ("x = 6, y = 3", "x = 6, y = 3, side = 1", "line 16: unknown key 'spawns.1.side'"),
        ("x = 6, y = 3", "x = 6, y = 3, team = 1", "line 16: spawns.1.team: .*'amber'"),
        ("x = 6, y = 3", "x = 6, y = 3, team = 'Jade'", "line 16: a spawn's team needs format 2; change 'format = 1'"),
        ('"teams"', '"Crown"', "line 6: the mode 'crown' needs format 2"),
        ("[heart]", "goals = [{x=1, y=1, width=1, height=1, team='amber'}]\n[heart]", "line 19: a goal needs format 2"),
        ("[heart]", "goals = [{x=1, y=1, width=1, height=1}]\n[heart]", "line 19: goals.0.team"),
        ("y = 3\n", "y = 3\nz = 1\n", "line 22: unknown key 'heart.z'"),
        ("y = 3\n", "y = 3\n[portals]\n", "line 22: unknown key 'portals'"),
        ("x = 6", "x = -6", "line 16: spawns.1.*greater than or equal to 0"),
        ("x = 3.5", "x = nan", "line 20: heart"),
        ("= 45", '= "soon"', "line 5: shrink_seconds"),
        ('"teams"', '"golf"', "line 6: modes"),
        ('"Åsa"', "Åsa", "not valid TOML.*line 4"),
        ('"Åsa"', '\u00a0"Åsa"', "line 4.*NO-BREAK SPACE"),
        ('"Åsa"', "\u201cÅsa\u201d", "line 4.*LEFT DOUBLE QUOTATION MARK"),
        (TEXT[TEXT.index("~......~") :], "", "not valid TOML.*line 10, where the file ends"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_damaged_map_names_the_line_and_the_cause(sound, damaged, message, line_end):
    with pytest.raises(UserError, match=message):
        file.parse(TEXT.replace(sound, damaged).replace("\n", line_end).encode())


def test_another_encoding_is_named():
    with pytest.raises(UserError, match="line 4: this is not UTF-8"):
        file.parse(TEXT.encode("latin-1"))


@pytest.mark.parametrize(("width", "height"), [(257, 1), (1, 257)])
def test_a_grid_over_the_limit_is_refused(width, height):
    with pytest.raises(UserError, match="at most 256×256"):
        file.parse(('format = 1\ngrid = """\n' + ("." * width + "\n") * height + '"""').encode())


def test_a_file_over_2_mb_is_refused(tmp_path):
    (tmp_path / "huge.toml").write_bytes(TEXT.encode() + b"\n" * 2 * 1024 * 1024)
    with pytest.raises(UserError, match=r"huge\.toml: .*limit of 2 MB"):
        file.load(tmp_path / "huge.toml")


def test_a_name_is_only_ever_text():
    assert file.parse(TEXT.replace("Old ", r"\u001b[2J\n\u202e").encode()).name == "[2J Causeway"


@pytest.mark.parametrize("name", catalog.bundled_names())
def test_bundled_maps_can_be_played_by_eight(name):
    assert len(catalog.playable(name).spawns) >= 8
