"""Loads the bundled shaders and pictures, and names the GL conventions that every pass shares."""

from pathlib import Path

import arcade
from arcade.gl import Buffer, Framebuffer, Program, Texture2D, enums
from PIL import Image

ASSETS = Path(__file__).parents[1] / "assets"

PREMULTIPLIED = enums.ONE, enums.ONE_MINUS_SRC_ALPHA
"""Shaders multiply their colour by its alpha, so a colour with no alpha adds light in the same draw call."""

# Each sampler name has one texture unit in every shader, so a texture is bound once a frame.
TEXTURE_UNITS = {
    "lettering": 0,
    "tiles": 1,
    "distances": 2,
    "sheet": 3,
    "lava_noise": 4,
    "light_map": 5,
    "picture": 6,
    "ambient_map": 7,
    "baked_map": 8,
    "sightlines": 9,
    "cutouts": 10,
}

FRAME_BINDING = 1
"""Where the uniform block of frame.glsl is bound. arcade keeps 0 for its own."""

arcade.resources.add_resource_handle("shaders", Path(__file__).resolve().parent / "shaders")


def load_program(ctx: arcade.ArcadeContext, name: str, *, vertex: str | None = None, **switches: bool) -> Program:
    """`vertex` names a vertex shader that several programs share, and each switch sets a `#define` of that name.

    A switch does what an `if` cannot on a software rasteriser, which pays for both of its sides at every pixel.
    """
    program = ctx.load_program(
        vertex_shader=f":shaders:{vertex or name}.vert.glsl",
        fragment_shader=f":shaders:{name}.frag.glsl",
        defines={switch: str(int(on)) for switch, on in switches.items()},
    )
    for sampler, unit in TEXTURE_UNITS.items():
        program.set_uniform_safe(sampler, unit)
    program.set_uniform_safe("Frame", FRAME_BINDING)
    return program


def load_texture(ctx: arcade.ArcadeContext, name: str) -> Texture2D:
    """The picture's top row is at v = 0, since y runs down everywhere."""
    with Image.open(ASSETS / name) as picture:
        return ctx.texture(picture.size, components=4, data=picture.tobytes())


def make_target(ctx: arcade.ArcadeContext, side: int, dtype: str = "f1") -> Framebuffer:
    """A square texture to draw into."""
    texture = ctx.texture((side, side), dtype=dtype, wrap_x=ctx.CLAMP_TO_EDGE, wrap_y=ctx.CLAMP_TO_EDGE)
    return ctx.framebuffer(color_attachments=[texture])


def refill(buffer: Buffer, data: bytes | bytearray) -> None:
    """Replaces a buffer's contents without waiting for the draw that still reads the old ones."""
    buffer.orphan(max(buffer.size, len(data)))
    buffer.write(data)
