"""What a download carries, beyond what PyInstaller finds by following imports, and what it leaves out."""

import re
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_dynamic_libs, copy_metadata

ROOT = Path(__file__).parents[2]
PACKAGES = "client", "server", "shared", "maps"

UNUSED_MODULES = [
    *("_bz2", "_curses", "_dbm", "_gdbm", "_lzma", "_uuid", "readline", "sqlite3", "tkinter"),  # Each brings a library.
    *("pkg_resources", "setuptools", "pydantic.mypy", "pydantic.v1.mypy", "PIL._avif", "PIL.AvifImagePlugin"),
    *("lupa.lua51", "lupa.lua52", "lupa.lua53", "lupa.lua55", "lupa.luajit20", "lupa.luajit21"),
    *("zstandard._cffi", "zstandard.backend_cffi"),
]

# The graphics driver is loaded into the game's process, and cannot load beside older copies of these.
_OF_LINUX = r"lib(stdc\+\+|gcc_s|mvec|z|X\w*|xcb\S*|E?GL\w*|fontconfig|freetype|openal|pulse)\.so.*"
_OF_WINDOWS = r"api-ms-win-.*\.dll|ucrtbase\.dll"  # Part of Windows 10.


def modules() -> list[str]:
    """Whole packages, since they load some of their modules by name, or from compiled code."""
    return [name for package in (*PACKAGES, "pyglet", "zeroconf") for name in _modules_of(package)]


def _modules_of(package: str) -> Iterator[str]:
    """By their files, since importing them all would need a display, and every system at once."""
    folder = Path(find_spec(package).origin).parent
    for path in folder.rglob("*.py"):
        yield ".".join(path.relative_to(folder.parent).with_suffix("").parts).removesuffix(".__init__")


def data_files() -> list[tuple[str, str]]:
    paths = (path for package in PACKAGES for path in (ROOT / package).rglob("[!.]*") if path.is_file())
    own = [(str(path), str(path.parent.relative_to(ROOT))) for path in paths if path.suffix not in (".py", ".pyc")]
    return own + copy_metadata("spellbrink")


def libraries() -> list[tuple[str, str]]:
    """iroh loads its own with ctypes. There is none for Intel Macs."""
    return collect_dynamic_libs("iroh") if find_spec("iroh") else []


def comes_with_the_system(name: str) -> bool:
    return bool(re.fullmatch(_OF_WINDOWS if sys.platform == "win32" else _OF_LINUX, name))


def is_only_for_the_game(module: str) -> bool:
    """Each command has its own copy of the Python code."""
    return module.partition(".")[0] in ("arcade", "client", "pyglet", "soundfile")


def windows_details(command: str, version: str) -> object:
    """What the Task Manager and the firewall's question call the program."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, re.findall(r"\d+", version)), 0, 0, 0)[:4]
    words = {
        "FileDescription": command.replace("-", " ").capitalize(),
        "ProductName": "Spellbrink",
        "ProductVersion": version,
    }
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in words.items()])  # English, Unicode.
    language = info.VarFileInfo([info.VarStruct("Translation", [0x0409, 0x04B0])])
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), language])
