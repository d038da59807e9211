"""The ways into a match."""

import contextlib
from collections.abc import Callable, Iterable
from datetime import date

from client.screens.connecting import ConnectingScreen
from client.screens.wardrobe import own_hat
from client.window import GameWindow
from maps import catalog, file
from maps.checks import require_playable
from maps.generating import random_style, random_title
from maps.model import Arena
from maps.modes import ModeName, offered
from shared.base import days
from shared.base.errors import UserError
from shared.net.destination import Destination
from shared.wire.local import USUAL_WIZARDS, LocalPlan, local_room
from shared.wire.messages import MAX_MAPS, Hello

Back = Callable[[str], None]
"""Shows the screen to return to. It is given the reason, or "" if the player chose to leave."""


def bundled_arenas() -> list[Arena]:
    return [catalog.playable(name) for name in catalog.bundled_names()]


def playable_arenas(first: str | None = None) -> list[Arena]:
    """Each bundled map, and each playable one of the player's own."""
    arenas = ([catalog.playable(first)] if first else []) + bundled_arenas()
    for path in catalog.own_maps():
        with contextlib.suppress(UserError):  # An unfinished map is no error: it is just not on offer yet.
            arenas.append(require_playable(file.load(path), path.name))
    return arenas[:MAX_MAPS]


def map_texts(arenas: Iterable[Arena]) -> list[str]:
    """For a `LocalPlan`."""
    return [file.dump(arena).decode() for arena in arenas]


def every_map(first: str | None = None) -> list[str]:
    return map_texts(playable_arenas(first))


def usual_plan(window: GameWindow) -> LocalPlan:
    """For Play: the room as it was left."""
    return LocalPlan(maps=every_map(), room=window.settings.play_room or local_room(), remembered_as="play_room")


def chosen_plan(
    mode: ModeName, map_name: str = "", wizards: int | None = None, *, quick_start: bool = False
) -> LocalPlan:
    """The map is a name, a path or `random-STYLE`. By default, the Gauntlet is on today's island, with no allies."""
    if mode == "gauntlet":
        map_name, wizards = map_name or gauntlet_island(days.today()), wizards or 0
    style = random_style(map_name)
    room = local_room(mode, USUAL_WIZARDS if wizards is None else wizards, random_title(style) if style else "")
    return LocalPlan(maps=every_map(None if style else map_name), room=room, quick_start=quick_start)


def gauntlet_island(day: str) -> str:
    """The bundled maps take turns."""
    suited = [name for name in catalog.bundled_names() if "gauntlet" in offered(catalog.playable(name))]
    return suited[date.fromisoformat(day).toordinal() % len(suited)]


def keep_first_name(window: GameWindow, name: str) -> None:
    """The first name that a player types becomes theirs. After that, only Settings changes it for good."""
    if name and not window.settings.name:
        window.remember(name=name)


def greeting(
    window: GameWindow, name: str = "", room: str = "", *, password: str = "", room_password: str = ""
) -> Hello:
    """The one place where the player's Hello is made."""
    settings = window.settings
    return Hello(
        name=name or settings.name,
        color=settings.color,
        hat=own_hat(window),
        room=room,
        password=password,
        room_password=room_password,
    )


def play_local(
    window: GameWindow, plan: LocalPlan, back: Back, *, playtest: bool = False, hello: Hello | None = None
) -> None:
    hello = hello or greeting(window)
    window.show_view(ConnectingScreen(window, plan, hello, back, playtest=playtest))


def join_server(window: GameWindow, where: Destination, hello: Hello, back: Back) -> None:
    window.show_view(ConnectingScreen(window, where, hello, back))
