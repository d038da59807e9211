"""Loads the bundled shaders and pictures, and names the GL conventions that every pass shares.

arcade's wrappers take several times as long as the calls of OpenGL that they wrap. So what runs in every frame makes
those calls here, and leaves out any that would change nothing. For that to hold, textures are bound only through
`bind`, and a pass that changes the blending puts it back.
"""

import struct
from pathlib import Path
from typing import Any

import arcade
from arcade.gl import Framebuffer, Geometry, Texture2D, enums
from PIL import Image
from pyglet import gl

from client.render.colours import Colour

ASSETS = Path(__file__).parents[1] / "assets"

PREMULTIPLIED = enums.ONE, enums.ONE_MINUS_SRC_ALPHA
"""Shaders multiply their colour by its alpha, so a colour with no alpha adds light in the same draw call."""

# Each sampler name has one texture unit in every shader, so a texture stays bound from frame to frame.
_TEXTURE_UNITS = {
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
_bound: dict[str, Texture2D] = {}

FRAME_BINDING, VIEW_BINDING = 1, 2
"""Where the uniform blocks of frame.glsl and view.glsl are bound. arcade keeps 0 for its own."""

arcade.resources.add_resource_handle("shaders", Path(__file__).resolve().parent / "shaders")


class Shader:
    """A program, whose uniforms are set as items."""

    def __init__(self, ctx: arcade.ArcadeContext, name: str, *, vertex: str | None = None, **switches: bool) -> None:
        """`vertex` names a vertex shader that several programs share, and each switch sets a `#define` of that name.

        A switch does what an `if` cannot on a software rasteriser, which pays for both of its sides at every pixel.
        """
        self.program = ctx.load_program(
            vertex_shader=f":shaders:{vertex or name}.vert.glsl",
            fragment_shader=f":shaders:{name}.frag.glsl",
            defines={switch: str(int(on)) for switch, on in switches.items()},
        )
        for sampler, unit in _TEXTURE_UNITS.items():
            self.program.set_uniform_safe(sampler, unit)
        self.program.set_uniform_safe("Frame", FRAME_BINDING)
        self.program.set_uniform_safe("View", VIEW_BINDING)
        self.name = name_of(self.program)
        self._uniforms: dict[str, object] = {}

    def __setitem__(self, uniform: str, value: object) -> None:
        if self._uniforms.get(uniform) != value:
            self._uniforms[uniform] = self.program[uniform] = value


class Mesh:
    """Vertices, or instances, for any shader that takes their attributes."""

    def __init__(self, geometry: Geometry) -> None:
        self._geometry = geometry
        self._vertex_arrays: dict[Shader, Any] = {}

    def use(self, shader: Shader) -> None:
        """For the draw calls that follow."""
        if shader not in self._vertex_arrays:
            self._vertex_arrays[shader] = name_of(self._geometry.instance(shader.program))
        gl.glUseProgram(shader.name)
        gl.glBindVertexArray(self._vertex_arrays[shader])


class UniformBlock:
    def __init__(self, ctx: arcade.ArcadeContext, layout: str, binding: int) -> None:
        """`layout` is a format of `struct`."""
        self._layout, self._binding = struct.Struct(layout), binding
        self._buffer = ctx.buffer(reserve=self._layout.size, usage="stream")
        self._name = name_of(self._buffer)

    def set(self, *values: float) -> None:
        gl.glBindBufferBase(gl.GL_UNIFORM_BUFFER, self._binding, self._name)
        gl.glBufferSubData(gl.GL_UNIFORM_BUFFER, 0, self._layout.size, self._layout.pack(*values))


def name_of(resource: Any) -> Any:
    """OpenGL's own. arcade's types leave it out, since they are for any backend."""
    return resource.glo


def begin_blending(ctx: arcade.ArcadeContext) -> None:
    """Once for a window. Every pass finds the blending like this, and leaves it so."""
    ctx.enable_only(ctx.BLEND)
    ctx.blend_func = PREMULTIPLIED


def bind(texture: Texture2D, sampler: str) -> None:
    if _bound.get(sampler) is not texture:
        _bound[sampler] = texture
        texture.use(_TEXTURE_UNITS[sampler])


def clear(colour: Colour) -> None:
    """Fills the framebuffer that is in use."""
    red, green, blue, alpha = (*colour, 255)[:4]
    gl.glClearColor(red / 255, green / 255, blue / 255, alpha / 255)
    gl.glClear(gl.GL_COLOR_BUFFER_BIT)


def load_texture(ctx: arcade.ArcadeContext, name: str) -> Texture2D:
    """The picture's top row is at v = 0, since y runs down everywhere."""
    with Image.open(ASSETS / name) as picture:
        return ctx.texture(picture.size, components=4, data=picture.tobytes())


def make_target(ctx: arcade.ArcadeContext, side: int, dtype: str = "f1") -> Framebuffer:
    """A square texture to draw into."""
    texture = ctx.texture((side, side), dtype=dtype, wrap_x=ctx.CLAMP_TO_EDGE, wrap_y=ctx.CLAMP_TO_EDGE)
    return ctx.framebuffer(color_attachments=[texture])
