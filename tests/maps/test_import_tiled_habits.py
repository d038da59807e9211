"""The ways in which people really mark walls and spawns in Tiled."""

import json

import pytest
from PIL import Image

from maps.importing import import_map
from maps.importing.choices import layer as layer_part
from maps.importing.kinds import Kind
from maps.importing.names import Role, meaning
from shared.base.errors import UserError
from tests.maps.test_import_tiled import layer, rows, tmx

__all__ = ["tmx"]

GROUND = layer("floor", "1,1,1,1,1,1")
WIDE = {"width": 6, "height": 4}
HIDDEN = 'visible="0"'


def wide(name, picture="111111" * 4, more=""):
    data = ",".join(picture.replace(" ", ""))
    return f'<layer name="{name}" width="6" height="4" {more}><data encoding="csv">{data}</data></layer>'


def properties(**values):
    return "<properties>" + "".join(f'<property name="{k}" value="{v}"/>' for k, v in values.items()) + "</properties>"


def second_tile(body, more="", head=""):
    return f'<tileset firstgid="1" tilewidth="16" tileheight="16" {more}>{head}<tile id="1">{body}</tile></tileset>'


def shape(attributes):
    return f"<objectgroup><object {attributes}/></objectgroup>"


def objects(name, *items, more=""):
    return f'<objectgroup name="{name}" {more}>{"".join(items)}</objectgroup>'


def box(x, y, more=""):
    return f'<object x="{16 * x}" y="{16 * y}" width="16" height="16" {more}/>'


@pytest.mark.parametrize(
    ("meant", "names"),
    [
        (Kind.WALL, "Walls 2, wall_top, InnerWalls, Ice wall, Paredes, стены"),
        (Role.COLLISION, "Collision, collisions_1, Solid, Colliders, not walkable, Colisões, Decor collision"),
        (Kind.FLOOR, "Ground, grass, Terrain 1, Bridges, walkable"),
        (Kind.LAVA, "Water, deep_water, Lava floor"),
        (Kind.SPAWN, "Spawn Point, spawners, player, PlayerStart, info_player_start, start_2"),
        (Role.DECORATION, "torches, Wall shadows, Floor decor, NoCollision"),
        (Role.OVERHEAD, "Above Player, roofs"),
        (Role.ACTOR, "enemy spawns, Items"),
        (None, "Tile Layer 1, Below Player, wallpaper, World, Objects"),
    ],
)
def test_names_mean_what_people_mean_by_them(meant, names):
    assert {name: meaning(name) for name in names.split(", ")} == dict.fromkeys(names.split(", "), meant)


@pytest.mark.parametrize(
    ("marked", "symbol"),
    [
        (properties(collides="true"), "#"),
        (properties(isSolid="1"), "#"),
        (properties(Blocked=""), "#"),
        (properties(walkable="false"), "#"),
        (properties(type="wall"), "#"),
        (properties(water="true", collides="true"), "~"),
        (properties(collides="false"), "."),
        (properties(wall_height="3"), "."),
        (shape('width="16" height="16"'), "#"),
        (shape('y="14" width="16" height="2"'), "#"),
        (shape('x="6" y="6" width="3" height="3"'), "."),
        (shape('type="trigger" width="16" height="16"'), "."),
    ],
)
def test_a_tile_is_what_its_properties_and_its_collision_shapes_say(tmx, marked, symbol):
    assert rows(tmx(second_tile(marked) + layer("floor", "1,2,1,1,1,1"))) == f".{symbol}. ..."


@pytest.mark.parametrize(
    "tileset",
    [
        {"tiles": [{"id": 1, "properties": [{"name": "collides", "type": "bool", "value": True}]}]},
        {"tileproperties": {"1": {"collides": True}}},
        {"tiles": {"1": {"objectgroup": {"objects": [{"x": 0, "y": 0, "width": 8, "height": 8}]}}}},
        {"terrains": [{"name": "Grass"}, {"name": "Wall"}], "tiles": [{"id": 1, "terrain": [1, 1, -1, 1]}]},
        {"wangsets": [{"colors": [{"name": "Walls"}], "wangtiles": [{"tileid": 1, "wangid": [0, 1] * 4}]}]},
    ],
)
def test_so_it_is_in_json_of_every_age(tmp_path, tileset):
    size = {"width": 2, "height": 1}
    document = size | {"orientation": "orthogonal", "tilewidth": 8, "tileheight": 8, "tilesets": [tileset]}
    (tmp_path / "a.json").write_text(json.dumps(document | {"layers": [size | {"type": "tilelayer", "data": [1, 2]}]}))
    assert rows(import_map(tmp_path / "a.json")) == ".#"


@pytest.mark.parametrize(
    ("flips", "expected"), [(0, "...... ...... .#.... ......"), (0xC000_0000, "..#... ...... ...... ......")]
)
def test_a_tile_larger_than_the_grid_blocks_only_where_its_shape_lies(tmx, flips, expected):
    trunk = shape('y="32" width="16" height="16"')
    tileset = f'<tileset firstgid="1" tilewidth="32" tileheight="48"><tile id="1">{trunk}</tile></tileset>'
    gids = ",".join(str(2 + flips if at == 13 else 0) for at in range(24))
    tree = f'<layer name="trees" width="6" height="4"><data encoding="csv">{gids}</data></layer>'
    assert rows(tmx(tileset + wide("floor") + tree, **WIDE)) == expected


def test_a_layer_that_collides_is_solid_unless_it_is_the_ground_or_its_tiles_say_which_are(tmx):
    def colliding(name, gids, value="true"):
        return layer(name, gids).replace("<data", properties(collision=value) + "<data")

    body = colliding("Terrain", "1,1,1,1,1,1") + colliding("Things", "1,0,0,0,0,0") + colliding("More", "0,1,2,0,0,0")
    assert (
        rows(tmx(second_tile(properties(solid="true")) + body + colliding("Props", "0,0,0,2,0,0", "false")))
        == "#.# ..."
    )


@pytest.mark.parametrize("name", ["torches", "Tile Layer 3", "Above Player"])
def test_decoration_erases_nothing(tmx, name):
    body = GROUND + layer("walls", "1,0,0,0,0,0") + layer("Water", "0,1,0,0,0,0") + layer(name, "1,1,1,0,0,0")
    assert rows(tmx(body)) == "#~. ..."


def test_collisions_hold_under_the_ground_and_leave_brittle_walls_brittle(tmx):
    body = (
        layer("Collision", "1,0,0,0,0,0") + GROUND + layer("breakable", "0,1,0,0,0,0") + layer("Solid", "0,1,1,0,0,0")
    )
    assert rows(tmx(body)) == "#+# ..."


def test_ground_is_laid_on_a_sea_or_on_rock_and_a_bridge_on_a_river(tmx):
    assert rows(tmx(layer("Sea", "1,1,1,1,1,1") + layer("Tile Layer 2", "0,1,0,0,0,0"))) == "~.~ ~~~"
    assert rows(tmx(layer("Walls", "1,1,1,1,1,1") + layer("Ground", "0,1,0,0,0,0"))) == "#.# ###"
    assert rows(tmx(GROUND + layer("River", "0,1,0,0,1,0") + layer("Bridge", "0,1,0,0,0,0"))) == "... .~."


def test_a_full_collision_layer_has_a_tile_for_open_ground(tmx):
    imported = tmx(wide("floor") + wide("Collision", "888888 877778 877878 888888"), **WIDE)
    assert rows(imported) == "###### #....# #..#.# ######"


@pytest.mark.parametrize(
    ("hidden", "layers", "expected"),
    [
        (layer("Collision", "1,0,0,0,0,0", HIDDEN), [], "#.. ..."),
        (layer("Meta", "2,0,0,0,0,0", HIDDEN), [], "#.. ..."),
        (objects("walls", box(0, 0), more=HIDDEN), [], "#.. ..."),
        (f'<group name="Logic" {HIDDEN}>{layer("Solid", "1,0,0,0,0,0")}</group>', [], "#.. ..."),
        (layer("Collision", "1,0,0,0,0,0", HIDDEN), ["Collision=skip"], "... ..."),
        (layer("Collision old", "1,0,0,0,0,0", HIDDEN), [], "... ..."),
        (layer("Secret", "1,0,0,0,0,0", HIDDEN), [], "... ..."),
        (layer("Secret", "1,0,0,0,0,0", HIDDEN), ["secret=ice"], "*.. ..."),
        (f'<group name="Secret" {HIDDEN}>{layer("a", "1,0,0,0,0,0")}</group>', ["secret=ice"], "*.. ..."),
    ],
)
def test_a_hidden_layer_counts_if_it_holds_collisions_or_is_given_a_kind(tmx, hidden, layers, expected):
    assert rows(tmx(second_tile(properties(Collidable="True")) + GROUND + hidden, layers)) == expected


def test_hidden_layers_count_if_they_are_all_there_is(tmx):
    body = layer("ground", "1,1,1,1,1,1", HIDDEN) + layer("walls", "0,1,0,0,0,0", HIDDEN)
    imported = tmx(body + layer("spawners", "0,0,0,1,0,1"))
    assert (rows(imported), imported.arena.spawn_cells) == (".#. ...", ((0, 1), (2, 1)))


@pytest.mark.parametrize(
    ("item", "expected"),
    [
        ('<object x="16" y="16" width="32" height="16"/>', "...... .##... ...... ......"),
        ('<object x="32" y="16" width="32" height="16" rotation="90"/>', "...... .#.... .#.... ......"),
        ('<object gid="1" x="16" y="16" width="32" height="16"/>', ".##... ...... ...... ......"),
        ('<object gid="1" x="16" y="16" width="32" height="16" rotation="90"/>', "...... .#.... .#.... ......"),
        ('<object gid="1" x="16" y="16"/>', ".#.... ...... ...... ......"),
        ('<object gid="9" x="32" y="32" width="32" height="32"/>', "...... .##... .##... ......"),
        ('<object gid="2" x="0" y="64" width="64" height="32"/>', "...... ...... ...... ##...."),
        ('<object gid="2147483650" x="0" y="64" width="64" height="32"/>', "...... ...... ...... ..##.."),
        ('<object width="64" height="64"><ellipse/></object>', ".##... ####.. ####.. .##..."),
        ('<object x="16"><polygon points="0,0 50,0 0,50"/></object>', ".###.. .##... .#.... ......"),
        ('<object y="24"><polyline points="0,0 40,0 40,40"/></object>', "...... ###... ..#... ..#..."),
        ('<object x="33" width="3" height="48"/>', "..#... ..#... ..#... ......"),
        ('<object x="8" y="8" width="80" height="48"/>', "###### #....# #....# ######"),
        ('<object x="24" y="24"/><object width="50" height="50"><text>Hi</text></object>', "...... " * 4),
    ],
)
def test_a_wall_drawn_as_an_object_lies_where_tiled_shows_it(tmx, item, expected):
    tilesets = second_tile(shape('y="8" width="8" height="8"')) + '<tileset firstgid="9" objectalignment="center"/>'
    assert rows(tmx(tilesets + wide("floor") + objects("Collisions", item), **WIDE)) == expected.strip()


def test_an_object_is_a_wall_by_its_class_its_name_or_a_property(tmx):
    solid = f'<object x="32" width="16" height="16">{properties(solid="true")}</object>'
    things = objects(
        "Things", box(0, 0, 'class="Wall"'), box(1, 0, 'name="wall 3"'), solid, box(0, 1, 'name="pond"'), box(1, 1)
    )
    assert rows(tmx(GROUND + things)) == "### ~.."


def test_creatures_among_the_obstacles_are_no_walls_and_a_lone_player_gets_company(tmx):
    named = [box(x, 0, 'name="wall"') for x in range(4)] + [
        box(x, 2, f'name="{it}"') for x, it in enumerate(["player", "zombie", "bob"])
    ]
    imported = tmx(wide("floor") + objects("Obstacles", *named), **WIDE)
    assert rows(imported) == "####.. ...... ...... ......"
    assert (imported.arena.spawn_cells[0], len(imported.arena.spawns)) == ((0, 2), 8)
    chosen = tmx(wide("floor") + objects("Obstacles", *named), ["zombie=spawn"], **WIDE)
    assert chosen.arena.spawn_cells == ((0, 2), (1, 2))


def test_walls_that_are_not_drawn_hold_under_the_ground(tmx):
    body = objects("walls", box(0, 0)) + layer("Secret", "0,1,0,0,0,0", HIDDEN) + GROUND
    assert rows(tmx(body, ["Secret=wall"])) == "##. ..."


def test_an_event_can_be_the_players_spawn_but_an_enemys_spawn_is_none(tmx):
    events = [box(0, 0, 'type="event" name="Player Spawn"'), box(1, 0, 'type="event" name="water"')]
    others = objects("Enemies", box(2, 0, 'name="spawn"')) + objects("Things", box(2, 1, 'name="start"'))
    imported = tmx(GROUND + objects("Events", *events, box(1, 1, 'type="npc" name="spawn"')) + others)
    assert (rows(imported), imported.arena.spawn_cells) == ("... ...", ((0, 0), (2, 1)))


def test_walls_on_a_picture_get_a_floor(tmx):
    body = '<imagelayer name="art"/>' + objects("walls", box(0, 0))
    assert (rows(tmx(body)), rows(tmx(body, empty="lava"))) == ("#.. ...", "#~~ ~~~")


def test_a_map_that_marks_no_walls_has_them_guessed_or_says_that_it_has_none(tmx):
    assert rows(tmx(GROUND + layer("Trees", "1,0,0,0,0,0"))) == "#.. ..."
    assert rows(tmx(GROUND + layer("Trees", "1,0,0,0,0,0") + layer("walls", "0,1,0,0,0,0"))) == ".#. ..."
    sets = '<tileset firstgid="1" name="Floor"/><tileset firstgid="5" source="art/Walls.tsx"/>'
    assert rows(tmx(sets + layer("Tile Layer 1", "1,5,6,1,1,1"))) == ".## ..."
    plain = layer("Tile Layer 1", "1,5,6,1,1,1")
    assert "has no walls" in tmx(plain).notes[0]
    assert rows(tmx(plain, tiles=["4-5=wall", "6=ice"])) == ".#* ..."


@pytest.mark.parametrize("option", [{"layers": ["empty=wall"]}, {"layers": ["art=wall"]}, {"tiles": ["7=wall"]}])
def test_an_option_that_does_nothing_is_an_error(tmx, option):
    with pytest.raises(UserError, match="with anything to import"):
        tmx(GROUND + layer("empty", "0,0,0,0,0,0") + '<imagelayer name="art"/>', **option)


def test_an_option_in_a_note_can_be_pasted_into_a_shell():
    assert [layer_part(name).option() for name in ("a", "a b", "$(a)")] == [
        "--layer a=KIND",
        '--layer "a b=KIND"',
        "--layer '$(a)=KIND'",
    ]


def test_a_property_may_hold_an_objects_class(tmx):
    solid = f'<object x="16" y="0" width="16" height="16">{properties(Name="Solid")}</object>'
    assert rows(tmx(GROUND + objects("Object Layer 1", solid))) == ".#. ..."
    assert rows(tmx(GROUND + objects("Object Layer 1", solid), ["Solid=ice"])) == ".*. ..."


def only_layer(tmx, picture, tileset="", **options):
    lines = picture.split()
    size = {"width": len(lines[0]), "height": len(lines)}
    data = f'<data encoding="csv">{",".join("".join(lines))}</data>'
    body = f'<layer name="Tile Layer 1" width="{size["width"]}" height="{size["height"]}">{data}</layer>'
    return rows(tmx(tileset + body, **size, **options))


def test_tiles_that_run_round_the_map_in_lines_are_its_walls(tmx):
    maze = "3111113 1222221 1212121 1220221 3111113"
    assert only_layer(tmx, maze) == "####### #.....# #.#.#.# #.....# #######"
    assert only_layer(tmx, maze, tiles=["1=ice"]) == ".*****. *.....* *.*.*.* *.._..* .*****."


def test_grass_that_runs_round_scattered_flowers_is_no_wall(tmx):
    assert "#" not in only_layer(tmx, "1111111 1213121 1131211 1212131 1111111")


def test_a_map_that_names_nothing_is_judged_by_its_tilesets_picture(tmx, tmp_path):
    sheet = Image.new("RGB", (52, 18), "magenta")
    for number, colour in enumerate(["#4070c0", "#e8d890", "#504030"]):
        sheet.paste(colour, (1 + 17 * number, 1, 17 + 17 * number, 17))
    (tmp_path / "art").mkdir()
    tileset = '<tileset tilewidth="16" tileheight="16" margin="1" spacing="1"><image source="beach.png"/></tileset>'
    (tmp_path / "art/beach.tsx").write_text(tileset)
    island = "111111111 " * 3 + "122222221 " * 3 + "122232221 " + "122222221 " * 2 + "111111111 " * 3
    linked = '<tileset firstgid="1" source="art/beach.tsx"/>'
    assert set(only_layer(tmx, island, linked)) == {".", " "}
    sheet.save(tmp_path / "art/beach.png")
    assert only_layer(tmx, island, linked) == island.strip().translate(str.maketrans("123", "~.#"))
    assert only_layer(tmx, island, linked, tiles=["3=floor"]) == island.strip().translate(str.maketrans("123", "~.."))


def test_a_lone_start_with_no_room_gives_way_to_placed_spawns(tmx):
    sea = wide("water", "010000" * 4)
    imported = tmx(wide("ground", "011111 011111 011111 111111") + sea + objects("Player", box(0, 3)), **WIDE)
    assert min(spawn.x for spawn in imported.arena.spawns) >= 2
