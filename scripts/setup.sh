# Sourced by the other scripts, with $root set. Leaves a working environment in $venv, with its commands in $bin.

# use_environment FOLDER: in Git Bash, on Windows, a virtual environment has another layout.
use_environment() {
    venv=$1
    case $(uname -s) in
        MINGW* | MSYS*) bin=$venv/Scripts ;;
        *) bin=$venv/bin ;;
    esac
}
use_environment "$root/.venv"

# Python passes over a .pth file that is marked hidden, as iCloud marks all of .venv, and then cannot find the game.
put_game_on_path() { export PYTHONPATH="$root${PYTHONPATH:+:$PYTHONPATH}"; }

say() { echo "spellbrink: $*" >&2; }

# need_packages NAME...: on Debian or Ubuntu, installs those that are missing. Without root, prints how, and fails.
# GitHub's runners are not root, but are made to be changed with sudo.
need_packages() {
    command -v dpkg-query >/dev/null && command -v apt-get >/dev/null || return 0
    missing=
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    as_root=${GITHUB_ACTIONS:+sudo}
    if [ "$(id -u)" != 0 ] && [ -z "$as_root" ]; then
        say "some system packages are missing. To install them, run:"
        echo "    sudo apt-get update && sudo apt-get install -y$missing" >&2
        return 1
    fi
    say "installing system packages:$missing"
    $as_root apt-get update -qq >&2
    # shellcheck disable=SC2086
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
}

find_uv() {
    uv=$(command -v uv) && return 0
    uv=$root/.tools/bin/uv
    [ -x "$uv" ] && return 0
    python=$(command -v python3 || command -v python) || {
        say "this needs Python 3 or uv. Install either one, then try again."
        exit 1
    }
    "$python" -m pip --version >/dev/null 2>&1 || need_packages python3-pip
    say "fetching uv into .tools"
    PIP_ROOT_USER_ACTION=ignore "$python" -m pip install --quiet --target "$root/.tools" uv >&2
}

need_compiler() {
    need_packages gcc libc6-dev
    headers=$("$bin/python" -c 'import sysconfig; print(sysconfig.get_path("include"))')
    [ -f "$headers/Python.h" ] || need_packages python3-dev
}

# need_environment NAME [UV OPTION...]: installs the project, unless the stamp NAME shows that nothing has changed.
need_environment() {
    stamp=$venv/$1.stamp
    shift
    wanted="$root $(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)"
    [ -x "$bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return 0
    find_uv
    say "installing Python packages into ${venv#"$root"/}"
    (
        cd "$root"
        [ -x "$bin/python" ] || "$uv" venv --quiet --clear --relocatable "$venv"
        # pymunk has no wheel for Linux on arm64, so it is compiled there.
        [ "$(uname -sm)" != "Linux aarch64" ] || need_compiler
        "$uv" pip install --quiet --python "$venv" --constraints constraints.txt --editable . "$@"
    )
    echo "$wanted" >"$stamp"
}

GRAPHICS_PACKAGES="libgl1 libglx-mesa0 libgl1-mesa-dri libglu1-mesa libegl1 libegl-mesa0 fontconfig"
