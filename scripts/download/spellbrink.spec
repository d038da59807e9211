"""PyInstaller's recipe: one folder of libraries, which the three commands share."""

import sys
import tomllib
from pathlib import Path

ROOT = Path(SPECPATH).parents[1]
sys.path.insert(0, str(ROOT))

from scripts.download import contents, licences
from shared.net.lan import SERVICE

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
ICON = None if sys.platform == "linux" else str(ROOT / "client/assets/icon.png")

for command, entry_point in PROJECT["scripts"].items():
    Path(workpath, f"{command}.py").write_text(f"from shared.base.download import start\nstart({entry_point!r})\n")

found = Analysis(
    [str(Path(workpath, f"{command}.py")) for command in PROJECT["scripts"]],
    pathex=[str(ROOT)],
    hiddenimports=contents.modules(),
    datas=contents.data_files(),
    binaries=contents.libraries(),
    excludes=contents.UNUSED_MODULES,
    hookspath=[str(Path(SPECPATH, "hooks"))],
    module_collection_mode={"zeroconf": "py"},  # Its licence asks that a user can replace it.
)
binaries = [entry for entry in found.binaries if not contents.comes_with_the_system(entry[0])]
datas = [entry for entry in found.datas if not entry[0].endswith("direct_url.json")]  # It has this machine's path.
datas += licences.entries([*found.pure, *binaries, *datas], Path(workpath))


def executable(command):
    is_game = command == "spellbrink"
    modules = [entry for entry in found.pure if is_game or not contents.is_only_for_the_game(entry[0])]
    scripts = [entry for entry in found.scripts if entry[0] == command or entry[0] not in PROJECT["scripts"]]
    details = contents.windows_details(command, PROJECT["version"]) if sys.platform == "win32" else None
    return EXE(PYZ(modules), scripts, exclude_binaries=True, name=command, console=not is_game, icon=ICON, version=details)


folder = COLLECT(*map(executable, PROJECT["scripts"]), binaries, datas, name="Spellbrink")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Spellbrink.app",
        icon=ICON,
        bundle_identifier="spellbrink",
        version=PROJECT["version"],
        info_plist={
            "CFBundleExecutable": "spellbrink",
            "LSBackgroundOnly": False,  # PyInstaller would set it, since the last command has a console.
            "LSApplicationCategoryType": "public.app-category.action-games",
            "NSHighResolutionCapable": True,
            "NSLocalNetworkUsageDescription": "To find games on your network, and to let friends join yours.",
            "NSBonjourServices": [SERVICE.removesuffix(".local.")],
        },
    )
