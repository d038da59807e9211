"""The peer: Debian's Teeworlds server, with eight of its own clients that run and shoot at random."""

import contextlib
import tempfile
import time

from benchmarks.meter import Reading, measure, started

PLAYERS = 8

_PORT = 8303
_JOIN_S = 20
_DISPLAY = ":70"
"""Xvfb listens only on an abstract socket, which belongs to the network namespace, so this number is always free."""
_SERVER = {"bindaddr": "127.0.0.1", "sv_port": _PORT, "sv_register": 0, "sv_map": "dm1"}
_SERVER |= {"sv_max_clients_per_ip": PLAYERS, "sv_inactivekick_time": 0}
_CLIENT = {"dbg_stress": 1, "dbg_stress_server": "127.0.0.1", "connect": f"127.0.0.1:{_PORT}", "cl_show_welcome": 0}
_FRUGAL = {"gfx_fullscreen": 0, "gfx_screen_width": 160, "gfx_screen_height": 120, "gfx_limitfps": 1}
_FRUGAL |= {"gfx_maxfps": 30, "snd_enable": 0, "cl_cpu_throttle": 10}


def reading(seconds: float) -> Reading:
    with tempfile.TemporaryDirectory() as home, contextlib.ExitStack() as running:
        environment = {"HOME": home, "XDG_DATA_HOME": home, "DISPLAY": _DISPLAY, "SDL_AUDIODRIVER": "dummy"}
        screen = ["Xvfb", _DISPLAY, "-nolock", "-nolisten", "unix", "-screen", "0", "320x240x24"]
        running.enter_context(started(screen, environment))
        server = running.enter_context(started(["/usr/games/teeworlds-server", *_words(_SERVER)], environment))
        time.sleep(2)
        for _ in range(PLAYERS):
            running.enter_context(started(["nice", "/usr/games/teeworlds", *_words(_FRUGAL | _CLIENT)], environment))
        time.sleep(_JOIN_S)
        return measure(server.pid, _PORT, seconds)


def _words(settings: dict[str, object]) -> list[str]:
    return [f"{name} {value}" for name, value in settings.items()]
