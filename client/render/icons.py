"""The bundled icons, by name. scripts/art/icons.py makes them."""

import functools

from PIL import Image

from client.render.gpu import ASSETS

_FOLDER = ASSETS / "icons"


@functools.cache
def icon_names() -> frozenset[str]:
    """Such as "coin" and "spells/nova"."""
    return frozenset(path.relative_to(_FOLDER).with_suffix("").as_posix() for path in _FOLDER.rglob("*.png"))


def icon_or(name: str, plain: str) -> str:
    """`plain` stands in for what has no icon, such as a spell that a host has made up."""
    return name if name in icon_names() else plain


def icon_image(name: str, side_px: int) -> Image.Image:
    """With its colours multiplied by its alpha."""
    return _original(name).resize((side_px, side_px), Image.Resampling.BICUBIC)


@functools.cache
def _original(name: str) -> Image.Image:
    with Image.open(_FOLDER / f"{name}.png") as image:
        straight: Image.Image = image.convert("RGBA")
    return straight.convert("RGBa")
