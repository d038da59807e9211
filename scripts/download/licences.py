"""Gathers the licence of everything that a download carries. A library that has none stops the build."""

import re
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from scripts.download.contents import ROOT

Entry = tuple[str, str, str]
"""As PyInstaller lists a file: where it goes, where it comes from, and its kind."""

_LICENCE_FILE = r"(?i)(licen[cs]e|copying|notice|authors)(?!.*\.pyc?$).*|.*\.cyclonedx\.json"
_COVERED_BY_NOTICES = r"(?i)(lib)?(python|ssl|crypto|ffi|expat|zlib|mpdec|vcruntime|msvcp).*"


def entries(carried: Iterable[Entry], scratch: Path) -> list[Entry]:
    owners = {file.locate().resolve(): each for each in metadata.distributions() for file in each.files or ()}
    packages = {"pyinstaller": metadata.distribution("pyinstaller")}  # Each command starts in its bootloader.
    for name, source, kind in carried:
        if owner := owners.get(Path(source or "-").resolve()):
            packages[owner.name.lower()] = owner
        elif kind == "BINARY" and not re.fullmatch(_COVERED_BY_NOTICES, Path(name).name):
            sys.exit(f"error: no licence is known for {source}. Leave it out, or add one to scripts/download/notices")

    files = {f"{path.name}": path for path in (Path(__file__).parent / "notices").iterdir()}
    files["spellbrink/LICENSE"] = ROOT / "LICENSE"
    for typeface in ("DejaVu", "Vollkorn"):
        files[f"{typeface.lower()}/LICENSE"] = ROOT / f"client/assets/fonts/LICENSE-{typeface}"
    files["python/LICENSE.txt"] = _of_python()
    for name, package in packages.items():
        files |= {f"{name}/{inner}": path for inner, path in _of_package(package, scratch).items()}
    return [(str(Path("licences", name)), str(path), "DATA") for name, path in files.items()]


def _of_package(package: metadata.Distribution, scratch: Path) -> dict[str, Path]:
    text = package.metadata.get("License") or ""
    if "\n" in text:  # The whole licence is in the metadata. arcade's files are about art that is left out.
        (scratch / f"{package.name}.txt").write_text(text, "utf-8")
        return {"LICENSE": scratch / f"{package.name}.txt"}
    found = [file for file in package.files or () if re.fullmatch(_LICENCE_FILE, file.name)]
    if not found:
        sys.exit(f"error: {package.name} has no licence file")
    return {"/".join(file.parts[1:]).removeprefix("licenses/"): Path(file.locate()) for file in found}


def _of_python() -> Path:
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    return next(path for folder in folders for path in folder.glob("LICENSE*.txt"))
