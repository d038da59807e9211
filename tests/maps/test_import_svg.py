import math

import pytest

from maps.features import Light
from maps.importing import import_map
from maps.importing.kinds import Kind
from maps.tiles import SYMBOLS
from shared.base.errors import UserError

NAMESPACES = (
    'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
    'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'
)
IN_TILES = 'width="128" height="96" viewBox="0 0 4 3"'
LARGE = 'width="640" height="640" viewBox="0 0 20 20"'
ALL = '<rect width="100%" height="100%"/>'


def layer(name, body, more=""):
    return f'<g inkscape:groupmode="layer" inkscape:label="{name}" {more}>{body}</g>'


def tile(x, y, more=""):
    return f'<rect x="{x}" y="{y}" width="1" height="1" {more}/>'


def rows(imported):
    return " ".join("".join(SYMBOLS[tile] for tile in row) for row in imported.arena.grid)


@pytest.fixture
def svg(tmp_path):
    def read(body, page=IN_TILES, assigned=None, head=""):
        (tmp_path / "a.svg").write_text(f"{head}<svg {NAMESPACES} {page}>{body}</svg>", encoding="utf-8")
        return import_map(tmp_path / "a.svg", assigned)

    return read


@pytest.mark.parametrize(
    "page",
    [IN_TILES, 'width="33.866667mm" height="25.4mm" viewBox="0 0 4 3"', 'width="96pt" height="1in" viewBox="0 0 4 3"'],
)
def test_a_tile_is_32_px_in_any_unit_and_later_layers_paint_over(svg, page):
    assert rows(svg(layer("FLOORS", ALL) + layer("Wall", tile(1, 2)), page)) == ".... .... .#.."


def test_a_page_needs_no_view_box_and_a_plain_file_no_layers(svg):
    body = f'<g id="ice">{ALL}</g><g id="walls"><rect width="32" height="32"/></g>'
    assert rows(svg(body, 'x="64" width="96" height="32"')) == "#**"


def test_nested_transforms_and_clones_land_where_they_are_shown(svg):
    turned = f'<g transform="rotate(90)"><g transform="scale(2 1)">{tile(0, 0)}</g></g>'
    clones = f'<symbol id="s">{tile(0, 0)}</symbol><use xlink:href="#s" x="-3" y="2"/>'
    assert rows(svg(layer("walls", turned + clones, 'transform="translate(3)"'))) == "__#_ __#_ #___"


def test_a_layer_is_known_by_its_own_label_and_a_sublayer_may_take_its_parents_kind(svg):
    group = f'<g inkscape:label="lava">{tile(0, 0)}</g><g>{tile(1, 0)}</g>'
    body = layer("ice", group + layer("north", tile(2, 0)) + layer("wall", tile(3, 0)))
    assert rows(svg(body)) == "***# ____ ____"
    assert rows(svg(body, assigned={"ICE": Kind.FLOOR})) == "...# ____ ____"


def test_hidden_layers_templates_and_unknown_layers_are_left_out_and_named(svg):
    imported = svg(
        layer("floor", tile(0, 0) + tile(1, 0, 'style="display:none"') + "<text>Hi</text>")
        + layer("old", layer("walls", ALL, 'style="display:inline"'), 'style="display:none"')
        + f'<g display="none">{layer("ice", ALL)}</g>'
        + layer("Templates", layer("lava", ALL))
        + layer("Sketch", ALL)
    )
    assert rows(imported) == ".___ ____ ____"
    told = "\n".join(imported.notes)
    assert all(words in told for words in ("a text", "hidden shape", "hidden layer 'old'", "'Templates'", "'Sketch'"))


@pytest.mark.parametrize(("rule", "middle"), [("evenodd", "._._"), ("nonzero", "..._")])
def test_holes_follow_the_fill_rule(svg, rule, middle):
    body = layer("floor", f'<path style="fill-rule:{rule}" d="M0 0h3v3h-3z M1 1h1v1h-1z"/>')
    assert rows(svg(body)) == f"..._ {middle} ..._"


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        ('d="M.2 .2h2.6v2.6h-2.6z" stroke-width=".05"', "###_ ###_ ###_"),
        ('d="M.5 .5h2v2h-2z" stroke-width="1"', "###_ #_#_ ###_"),
        ('d="M0 .6h3.4v2.4" stroke-width=".05"', "#### ___# ___#"),
    ],
)
def test_a_thin_outline_is_filled_and_a_thick_one_or_a_line_is_traced(svg, shape, expected):
    assert rows(svg(layer("walls", f'<path fill="none" stroke="red" {shape}/>'))) == expected


def test_a_style_sheet_applies_and_its_loose_ends_are_dropped(svg):
    sheet = f"<style>.old {{\n display: none }} {' ' * 4000}a{' ' * 5000}b</style>"
    assert rows(svg(sheet + layer("walls", tile(0, 0) + tile(1, 0, 'class="old"')))) == "#___ ____ ____"


def test_shapes_mark_spawns_and_lights(svg):
    spawns = layer("spawns", '<circle cx="3.5" cy="2.5" r=".1"/>' + tile(0, 0))
    arena = svg(layer("floor", ALL) + spawns + layer("lights", tile(1, 1, 'fill="#102030" radius="5"'))).arena
    assert (arena.spawn_cells, arena.lights) == (((3, 2), (0, 0)), (Light(1, 1, "102030", 5),))


def test_an_obstacle_that_names_a_path_is_a_mover_and_any_other_a_wall(svg):
    ring = layer("templates", '<circle id="ring" cx="5.25" cy="5.25" r="3" transform="scale(2)"/>')
    obstacles = (
        '<circle r="1" movementPath="ring" speed="5" chain="3"/>'
        '<path inkscape:label="rail" d="M2.5 2.5h8" stroke="red"/>'
        '<g movementPath="#rail"><rect width="3" height="1"/><rect y="1" width="1" height="1"/></g>'
    )
    imported = svg(
        layer("floor", ALL) + ring + layer("Obstacles", obstacles + tile(0, 19, 'movementPath="gone"')), LARGE
    )
    circling, shuttling = imported.arena.movers
    assert (circling.closed, circling.shape, circling.width, circling.speed, circling.chain) == (True, "round", 2, 5, 3)
    assert [math.dist(point, (10, 10)) for point in circling.path] == pytest.approx([6] * len(circling.path), abs=0.02)
    assert (shuttling.path, shuttling.closed) == (((2, 2), (10, 2)), False)
    assert (shuttling.shape, shuttling.width, shuttling.height) == ("box", 3, 2)
    assert (rows(imported).count("#"), rows(imported)[-20]) == (1, "#")
    assert "assumed: an obstacle whose movementPath 'gone' names no path is a wall" in imported.notes


DOUBLING = "".join(f'<g id="g{n + 1}"><use href="#g{n}"/><use href="#g{n}"/></g>' for n in range(28))
REFUSALS = {
    "no layer with shapes is named for a kind; it has 'Layer 1'": (layer("Layer 1", ALL), {}),
    "covers the middle of a tile": (layer("floor", tile(50, 50)), {}),
    "313×1 tiles": (layer("floor", ALL), {"page": 'width="10000" height="32"'}),
    "limit of 10,000 shapes": (layer("floor", f'<g id="g0">{ALL}</g>{DOUBLING}'), {}),
    "clone of itself": (layer("floor", '<g id="a"><use href="#a"/></g>'), {}),
    "XML entities": ("", {"head": '<!DOCTYPE svg [<!ENTITY a "b">]>'}),
    "too many digits": (layer("floor", f'<polygon points="{"1" * 100_000}"/>'), {}),
    "closed over and over": (layer("floor", f'<path d="M0 0{"h1z" * 100_000}"/>'), {}),
    "too many and too large": (layer("floor", ALL * 3000), {"page": 'width="8192" height="8192"'}),
    "endlessly large": (layer("floor", '<rect width="1e300" height="1e300"/>'), {}),
    "damaged": (layer("floor", '<path d="M0 0 L1"/>'), {}),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_what_cannot_be_imported_is_refused_by_name(svg, cause):
    body, options = REFUSALS[cause]
    with pytest.raises(UserError, match=cause):
        svg(body, **options)
