"""python -m scripts.download [--check]"""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tarfile
from importlib import metadata
from pathlib import Path

from scripts.download.check import check

HERE = Path(__file__).parent
BUILD, DIST = HERE.parents[1] / "build", HERE.parents[1] / "dist"
MOST_MB = 120
_WITH_DEBUG_DATA = "libpython*", "uvloop/*.so", "zstandard/*.so"
"""Only these are stripped, since `strip` can break a library that its wheel has patched, such as numpy's."""
_NO_OWNER = {"uid": 0, "gid": 0, "uname": "", "gname": ""}


def freeze() -> Path:
    """Returns the folder that a player unpacks."""
    folders = ["--workpath", BUILD / "work", "--distpath", BUILD / "frozen"]
    options = ["--noconfirm", "--clean", "--log-level", "WARN"]
    if subprocess.call([sys.executable, "-m", "PyInstaller", *options, *folders, HERE / "spellbrink.spec"]):
        sys.exit("error: PyInstaller failed")
    if sys.platform == "darwin":
        return BUILD / "frozen" / "Spellbrink.app"
    # PyInstaller puts all but the commands in an inner folder.
    folder = BUILD / "frozen" / "Spellbrink"
    shutil.move(folder / "_internal" / "licences", folder)
    if sys.platform == "linux":
        shutil.copy(folder / "_internal/client/assets/icon.png", folder / "spellbrink.png")  # A program has no icon.
        libraries = [path for pattern in _WITH_DEBUG_DATA for path in (folder / "_internal").glob(pattern)]
        subprocess.run(["strip", "--strip-debug", *libraries], check=True)
    return folder


def pack(folder: Path) -> Path:
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    machine = {"amd64": "x86_64", "aarch64": "arm64"}.get(platform.machine().lower(), platform.machine().lower())
    name = f"spellbrink-{metadata.version('spellbrink')}-{system}-{machine}"
    archive = DIST / f"{name}.{'tar.gz' if system == 'linux' else 'zip'}"
    DIST.mkdir(exist_ok=True)
    if system == "linux":
        with tarfile.open(archive, "w:gz", compresslevel=6) as tar:
            tar.add(folder, folder.name, filter=lambda entry: entry.replace(**_NO_OWNER, deep=False))
    elif system == "macos":  # Python's own ZIP files lose the links that the app's signature counts on.
        subprocess.run(["ditto", "-c", "-k", "--keepParent", folder, archive], check=True)
    else:
        shutil.make_archive(str(DIST / name), "zip", folder.parent, folder.name)
    return archive


def main() -> None:
    parser = argparse.ArgumentParser("scripts/package", description="Builds this system's download in dist/.")
    parser.add_argument("--check", action="store_true", help="then unpack it elsewhere, and try it out")
    arguments = parser.parse_args()
    tag = f"v{metadata.version('spellbrink')}"
    if os.environ.get("GITHUB_REF_TYPE") == "tag" and os.environ["GITHUB_REF_NAME"] != tag:
        sys.exit(f"error: for the version in pyproject.toml, the tag must be {tag}")

    archive = pack(freeze())
    size_mb = archive.stat().st_size / 1e6
    print(f"{archive}: {size_mb:.0f} MB", flush=True)
    if size_mb > MOST_MB:
        sys.exit(f"error: a download may have {MOST_MB} MB at most")
    if arguments.check:
        check(archive)


if __name__ == "__main__":
    main()
