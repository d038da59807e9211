"""Compiles the server's busiest modules to machine code with mypyc, as the container image has them.

    python scripts/compile.py FOLDER

FOLDER holds a copy of the packages, such as an installed one. Each compiled module is put beside its source, and Python
prefers it. It needs a C compiler, Python's headers, and the dependency group `compile`.
"""

import os
import sys
import tempfile
from pathlib import Path

from mypyc.build import mypycify
from setuptools import setup

ROOT = Path(__file__).resolve().parent.parent

# What runs for every wizard on every tick, or for every packet. docs/architecture.md has the rules for such a module.
MODULES = {
    "shared/sim": "geometry harm movement physics props rolling_disc sight sweeps terrain tile_changes wizard world",
    "shared/wire": "fine_place path sealing",
    "server/link": "input_buffer journal link link_seat own_rows tcp_flow",
    "server/net": "datagrams",
    "server/rooms": "audience changes room_state views",
}


def main() -> None:
    if len(sys.argv) != 2 or not (folder := Path(sys.argv[1]).resolve()).joinpath("server").is_dir():
        sys.exit(__doc__)
    if folder == ROOT:
        sys.exit("Give it a copy: in the repository, the compiled modules would hide every later edit.")
    os.chdir(ROOT)
    sources = [f"{package}/{name}.py" for package, names in MODULES.items() for name in names.split()]
    with tempfile.TemporaryDirectory() as scratch:
        options = ["--cache-dir", f"{scratch}/cache"]
        extensions = mypycify([*sources, *options], debug_level="0", target_dir=scratch, group_name="shared.compiled")
        for extension in extensions:
            # On Arm, gcc would otherwise round a * b + c only once, and so differ from the clients' predictions.
            extension.extra_compile_args.append("-ffp-contract=off")
        os.chdir(scratch)  # Away from pyproject.toml, which is for another build tool.
        arguments = ["--quiet", "build_ext", "--build-lib", str(folder), "--build-temp", scratch]
        setup(name="compiled", packages=[], ext_modules=extensions, script_args=arguments)


if __name__ == "__main__":
    main()
