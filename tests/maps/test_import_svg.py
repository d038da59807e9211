import io
import math

import numpy as np
import pytest
import resvg_py
from PIL import Image

from maps.features import Light
from maps.importing import import_map
from maps.importing.choices import Choices, typed_kinds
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
    def read(body, page=IN_TILES, layers=(), colours=(), head="", **others):
        (tmp_path / "a.svg").write_text(f"{head}<svg {NAMESPACES} {page}>{body}</svg>", encoding="utf-8")
        return import_map(tmp_path / "a.svg", Choices(typed_kinds(layers, colours, (), None), **others))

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


def test_a_group_or_a_sublayer_has_the_kind_that_it_names_or_else_its_parents(svg):
    group = f'<g inkscape:label="lava">{tile(0, 0)}</g><g>{tile(1, 0)}</g>'
    body = layer("ice", group + layer("north", tile(2, 0)) + layer("wall", tile(3, 0)))
    assert rows(svg(body)) == "~**# ____ ____"
    assert rows(svg(body, layers=["ICE=floor"])) == "~..# ____ ____"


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


def test_groups_are_found_at_any_depth_by_what_each_program_calls_them(svg):
    groups = [
        f'<g id="Ground_1_">{ALL}</g>',
        f'<g id="_x32__walls">{tile(0, 0)}</g>',
        f'<g id="g7" data-name="Water">{tile(1, 0)}</g>',
        f'<g id="svg_3"><title>Ice 2</title>{tile(2, 0)}</g>',
        f'<g xmlns:serif="http://www.serif.com/" id="a" serif:id="Breakable walls">{tile(3, 0)}</g>',
        f'<g id="Wall shadows">{ALL}</g>',
    ]
    body = f'<switch><foreignObject requiredExtensions="x"/><g id="Frame 1"><g>{"".join(groups)}</g></g>{ALL}</switch>'
    imported = svg(body)
    assert rows(imported) == "#~*+ .... ...."
    assert (
        "assumed: the layer 'Water' is lava, as its name suggests; to change that: --layer Water=KIND" in imported.notes
    )


@pytest.mark.parametrize(
    "unseen",
    ['opacity="0"', 'fill="none"', 'style="fill-opacity:0%"', 'fill="transparent"', 'fill="#00000000"', 'class="a"'],
)
def test_what_cannot_be_seen_is_not_imported(svg, unseen):
    sheet = "<style>/* } */ @font-face { src: url(a) } g > .b, #w .a { visibility: hidden }</style>"
    assert rows(svg(sheet + layer("walls", tile(0, 0) + tile(1, 0, unseen), 'id="w"'))) == "#___ ____ ____"


def test_a_faint_layer_counts_but_faint_shading_in_a_solid_one_does_not(svg):
    body = layer("ice", ALL, 'opacity=".3"') + layer("walls", tile(0, 0) + tile(1, 0, 'fill="#123456" opacity=".2"'))
    assert rows(svg(body)) == "#*** **** ****"
    assert rows(svg(body, colours=["123456=lava"])) == "#~** **** ****"


def test_a_hidden_layer_counts_if_it_is_given_a_kind(svg):
    body = layer("floor", ALL) + layer("Old", tile(0, 0), 'style="display:none"')
    assert rows(svg(body, layers=["old=wall"])) == "#... .... ...."


@pytest.mark.parametrize(("version", "width"), [("0.48.4 r9939", 15), ("0.91 r13725", 15), ("0.92.3", 16), ("1.3", 16)])
def test_an_inch_is_90_px_in_a_drawing_from_an_old_inkscape(svg, version, width):
    page = f'inkscape:version="{version}" width="135.46667mm" height="32"'
    assert svg(layer("floor", ALL), page).arena.width == width


def test_illustrators_entities_are_read(svg):
    head = '<!DOCTYPE svg [<!ENTITY st0 "fill:#FFFFFF;"><!ENTITY st1 "display:none;">]>'
    body = layer("ice", tile(0, 0, 'style="&st0;"') + tile(1, 0, 'style="&st1;"'))
    assert rows(svg(body, head=head)) == "*___ ____ ____"


def test_a_tile_size_scales_the_drawing_and_a_thin_wall_is_kept_at_any(svg):
    body = layer("floor", ALL) + layer("walls", '<rect x="1" width=".25" height="2"/>')
    assert rows(svg(body)) == ".#.. .#.. ...."
    assert (svg(body, tile_px=8).arena.width, rows(svg(body, tile_px=8)).count("#")) == (16, 8)


def test_a_drawing_that_names_no_kinds_goes_by_its_colours(svg):
    fills = {"#333": 0, "red": 1, "lightblue": 2, "#eee": 3}
    body = '<rect width="20" height="20" fill="#ccc"/>' + "".join(tile(x, 0, f'fill="{it}"') for it, x in fills.items())
    imported = svg(body, LARGE)
    assert rows(imported).startswith("#~*.....")
    assert "assumed: the colour 333333 is wall; to change that: --color 333333=KIND" in imported.notes
    chosen = svg(body, LARGE, colours=["333333=brittle", "ff0000=spawn"])
    assert (rows(chosen)[:4], chosen.arena.spawn_cells) == ("+.*.", ((1, 0),))


def test_a_thin_line_round_a_shape_is_a_wall_only_if_nothing_else_has_its_colour(svg):
    room = '<rect x=".5" y=".5" width="3" height="2" fill="#ccc" stroke="black" stroke-width=".05"/>'
    assert rows(svg(room, colours=["000000=wall"])) == "#### #..# ####"
    assert rows(svg(room + tile(1, 1), colours=["000000=wall"])).count("#") == 1


def test_a_plan_in_lines_gets_walls_a_floor_between_them_and_a_scale_that_shows_them(svg):
    imported = svg(
        '<g fill="none" stroke="black" stroke-width=".2"><path d="M1 1h38v38H1z"/><path d="M21 1v20"/></g>',
        'viewBox="0 0 40 40"',
    )
    assert (imported.tile_px, rows(imported).count("#"), rows(imported).count(".")) == (1, 172, 1349)


def test_walls_that_are_named_stand_on_a_floor_that_is_not(svg):
    assert rows(svg(ALL + layer("walls", tile(0, 0)) + layer("other", tile(1, 0)))) == "#... .... ...."


def test_a_drawing_that_lies_off_its_page_is_taken_whole(svg):
    imported = svg(layer("floor", tile(-7, 50) + tile(-5, 50)) + layer("walls", tile(-6, 51)))
    assert (rows(imported), "--area page" in imported.notes[0]) == ("._. _#_", True)
    partly = layer("floor", '<rect x="3" width="3" height="1"/>')
    assert (rows(svg(partly)), rows(svg(partly, area="drawing"))) == ("___. ____ ____", "...")


SEEN = {
    "symbol": '<symbol id="s" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1.2"/></symbol>'
    '<use href="#s" x="2" y="3" width="12" height="8"/><use href="#s" x="9" y="12" width="6" height="6"/>',
    "Illustrator's symbol": '<symbol id="s" viewBox="-2 -2 4 4"><path d="M-3-2H2V3z"/></symbol><use href="#s" '
    'width="4" height="4" x="-2" y="-2" transform="matrix(2.1 0 0 -2.3 10 10)" style="overflow:visible"/>',
    "inner svg": '<svg x="3" y="2" width="9" height="14" viewBox="0 0 1 1" preserveAspectRatio="xMaxYMin slice">'
    '<circle cx=".5" cy=".5" r=".45"/></svg>',
    "clip": '<clipPath id="c" transform="translate(2)"><circle cx="7" cy="9" r="6.2"/></clipPath>'
    '<g clip-path="url(#c)" transform="rotate(9)"><rect width="12.2" height="20"/></g>',
    "clip by the box": '<clipPath id="c" clipPathUnits="objectBoundingBox"><path d="M0 0H1L.3 1z"/></clipPath>'
    '<rect x="3" y="4" width="14" height="13" style="clip-path:url(\'#c\')"/>',
    "mask": '<mask id="m"><rect width="20" height="15" fill="white"/><circle cx="9" cy="9" r="4.2"/></mask>'
    '<rect x="1" width="18" height="20" mask="url(#m)"/>',
    "strokes": '<g fill="none" stroke="black" stroke-width="3.1">'
    '<path d="M3 3.2L16 4.1 5 9.3" stroke-linecap="square"/>'
    '<path d="M3 14.2h4.1" stroke-linecap="round"/>'
    '<rect x="6" y="12.2" width="3" height="5" transform="scale(2 1)"/></g>',
    "styles": "<style>rect { fill: none } .a, circle { fill: url(#g) } #b { fill: none !important }</style>"
    '<linearGradient id="g"><stop stop-color="red"/><stop offset="1"/></linearGradient><rect width="5" height="5"/>'
    '<rect class="a" x="6" width="9" height="9" rx="3"/><circle id="b" cx="9" cy="15" r="4" style="fill:red"/>',
    "curves": '<path d="M2 2c9-3 19 4 14 9s-3 9-8 6q-6-2-5-6t1-4a3 2 20 0 0-2-5z" transform="skewX(8)"/>',
}


@pytest.mark.parametrize("case", SEEN)
def test_the_tiles_are_those_whose_middles_resvg_paints(svg, tmp_path, case):
    walls = svg(layer("walls", SEEN[case]), LARGE).arena.grid > 0
    png = resvg_py.svg_to_bytes(svg_path=str(tmp_path / "a.svg"), width=620, skip_system_fonts=True)
    alpha = np.asarray(Image.open(io.BytesIO(bytes(png))))[15::31, 15::31, 3]
    is_on_an_edge = (alpha > 0) & (alpha < 255)
    assert 20 < walls.sum() < 380
    assert np.argwhere((walls != (alpha > 0)) & ~is_on_an_edge).tolist() == []


DOUBLING = "".join(f'<g id="g{n + 1}"><use href="#g{n}"/><use href="#g{n}"/></g>' for n in range(28))
REFUSALS = {
    "covers the middle of a tile": (layer("floor", tile(50, 50)), {"area": "page"}),
    "no layer 'wals' with anything to import; it has 'walls'": (layer("walls", ALL), {"layers": ["wals=ice"]}),
    "no layer 'empty'": (layer("walls", ALL) + layer("empty", ""), {"layers": ["empty=ice"]}),
    "no colour '123456' with anything to import; it has '000000'": (ALL, {"colours": ["123456=ice"]}),
    "neither a size nor a viewBox": (tile(0, 0), {"page": "", "area": "page"}),
    "313×1 tiles": (layer("floor", ALL), {"page": 'width="10000" height="32"'}),
    "limit of 10,000 shapes": (layer("floor", f'<g id="g0">{ALL}</g>{DOUBLING}'), {}),
    "clone of itself": (layer("floor", '<g id="a"><use href="#a"/></g>'), {}),
    "more than plain text": ("", {"head": '<!DOCTYPE svg [<!ENTITY a "b"><!ENTITY c "&a;&a;">]>'}),
    "than plain text": ("", {"head": '<!DOCTYPE svg [<!ENTITY a SYSTEM "a.svg">]>'}),
    "entities pass the limit": ("&a;" * 20_000, {"head": f'<!DOCTYPE svg [<!ENTITY a "{"b" * 1000}">]>'}),
    "defaults for attributes": ("", {"head": '<!DOCTYPE svg [<!ATTLIST g fill CDATA "red">]>'}),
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


def test_an_outline_on_the_edge_of_the_page_has_all_its_sides(svg):
    outline = '<rect width="20" height="20" fill="none" stroke="black" stroke-width=".02"/>'
    assert rows(svg(outline, LARGE)).split() == ["#" * 20, *["#" + "." * 18 + "#"] * 18, "#" * 20]


def test_a_few_dots_in_a_plan_of_lines_are_not_all_of_its_floor(svg):
    plan = '<path d="M.5 .5h19v19h-19z" fill="none" stroke="black" stroke-width=".05"/>' + tile(4, 4, 'fill="yellow"')
    assert rows(svg(plan, LARGE, tile_px=32)).count(".") == 18 * 18


def test_a_small_plan_on_a_large_page_is_taken_alone_even_in_white_lines(svg):
    plan = '<path d="M5.1 5.1h5v5h-5z" fill="none" stroke="white" stroke-width=".1"/>'
    picture = rows(svg(plan, LARGE)).split()
    assert picture[len(picture) // 2].strip("_") == "#" + "." * 39 + "#"
    assert rows(svg(plan, LARGE, area="page")).count("#") == 20
