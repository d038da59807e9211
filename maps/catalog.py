"""Finds the map that a user means."""

from pathlib import Path

from maps import file
from maps.checks import require_playable
from maps.errors import UserError
from maps.model import Arena

DEFAULT = "brink"

_BUNDLED = Path(__file__).parent / "arenas"


def bundled_names() -> list[str]:
    """The default map comes first."""
    return sorted((path.stem for path in _BUNDLED.glob("*.toml")), key=lambda name: (name != DEFAULT, name))


def locate(name_or_path: str) -> Path:
    """For what the user typed on this machine. Never pass it words that came over the network."""
    if name_or_path.lower() in bundled_names():
        return _BUNDLED / f"{name_or_path.lower()}.toml"
    path = Path(name_or_path).expanduser()
    if not path.is_file():
        raise UserError(f"'{name_or_path}' is neither a map file nor a bundled map ({', '.join(bundled_names())})")
    return path


def playable(name_or_path: str) -> Arena:
    return require_playable(file.load(locate(name_or_path)), name_or_path)
