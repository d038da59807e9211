"""`spellbrink`, the players' command.

arcade decides between a window and no display as it is imported, so whatever needs it is imported late.
"""

import contextlib
import dataclasses
import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from client.opening import open_window
from client.replays.clips.order import RECENT_S, ClipOrder
from maps import catalog
from maps.generating import generate, random_style
from maps.modes import MODE_NAMES, offered
from shared.base import alert, crashes
from shared.base.command import Command, VersionOption
from shared.base.errors import UserError, one_line_errors, one_of
from shared.net.destination import ByInvite, read_destination
from shared.replay.reader import Replay
from shared.sim.units import MAX_WIZARDS
from shared.wire.messages import MAX_NAME_CHARS, MAX_ROOM_CHARS
from shared.wire.relay import chosen_relay

if TYPE_CHECKING:
    from client.screens.menu import MenuScreen

app = Command(alert.to_console_or_dialog)


@app.callback(invoke_without_command=True)
def menu(context: typer.Context, version: VersionOption = False) -> None:
    """Spellbrink: wizards knock each other off a crumbling island. With no command, it opens the main menu."""
    if context.invoked_subcommand is None:
        with one_line_errors(), _running():
            pass


@app.command()
def play(
    map_name: Annotated[
        str | None, typer.Option("--map", help="A map's name, a file's path, or such as random-island.")
    ] = None,
    bots: Annotated[
        int | None, typer.Option(min=0, max=MAX_WIZARDS - 1, help="How many bots: 5, or no allies in the gauntlet.")
    ] = None,
    mode: Annotated[str | None, typer.Option(help=", ".join(MODE_NAMES))] = None,
    offscreen: Annotated[bool, typer.Option("--offscreen", help="Play by itself, with no display.")] = False,
    seconds: Annotated[float, typer.Option(min=0, help="With --offscreen: for how long.")] = 10,
    screenshot: Annotated[Path | None, typer.Option(help="With --offscreen: where to save the last frame.")] = None,
) -> None:
    """Go straight into a match against bots."""
    with one_line_errors():
        style = random_style(map_name or "")
        suited = offered(generate(style, seed=0) if style else catalog.playable(map_name or catalog.DEFAULT))
        chosen = one_of(mode, MODE_NAMES, "mode") if mode else suited[0]
        if map_name and chosen not in suited:
            raise UserError(f"{map_name} is not made for '{chosen}', only for {', '.join(suited)}")
        if screenshot and not offscreen:
            raise UserError("--screenshot goes with --offscreen")
        if offscreen and sys.platform == "linux":
            os.environ["ARCADE_HEADLESS"] = "True"
        with _running(offscreen=offscreen) as menu:
            from client import launch
            from client.offscreen import play_offscreen

            wizards = None if bots is None else 1 + bots
            plan = launch.chosen_plan(chosen, map_name or "", wizards, quick_start=offscreen)
            if offscreen:
                play_offscreen(menu.window, plan, seconds, screenshot)
            else:
                launch.play_local(menu.window, plan, menu.back)
    if screenshot:
        print(f"Saved {screenshot}")


@app.command()
def join(
    where: Annotated[str | None, typer.Argument(metavar="HOST[:PORT]|INVITE|-", help="- reads an invite.")] = None,
    invite_file: Annotated[Path | None, typer.Option(help="Holds an invite, which others then cannot see.")] = None,
    name: Annotated[str, typer.Option(help="Your wizard's name.")] = "",
    room: Annotated[str, typer.Option(help="By default, the fullest with a free seat.")] = "",
) -> None:
    """Go straight onto a server."""
    with one_line_errors():
        destination = read_destination(where, invite_file)
        if len(name) > MAX_NAME_CHARS or len(room) > MAX_ROOM_CHARS:
            raise UserError(f"a name has at most {MAX_NAME_CHARS} characters, and a room's at most {MAX_ROOM_CHARS}")
        with _running() as menu:
            from client import launch

            if isinstance(destination, ByInvite):
                destination = dataclasses.replace(destination, relay_setting=chosen_relay(menu.window.settings.relay))
            launch.join_server(menu.window, destination, launch.greeting(menu.window, name, room), menu.back)


@app.command()
def edit(map_name: Annotated[str | None, typer.Argument(metavar="[MAP]")] = None) -> None:
    """Open the map editor."""
    with one_line_errors(), _running() as menu:
        from client.editor.screen import EditorScreen

        menu.window.show_view(EditorScreen(menu.window, map_name, menu.back))


@app.command()
def replay(
    file: Annotated[Path, typer.Argument(help="A .sbreplay file.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print what is in it as one JSON object.")] = False,
    export: Annotated[Path | None, typer.Option(help="Save a clip as a .webp or a .gif, with no display.")] = None,
    from_s: Annotated[float, typer.Option("--from", min=0, help="The second to begin at.")] = 0,
    seconds: Annotated[float | None, typer.Option(help=f"With --export: for how long. By default, {RECENT_S}.")] = None,
) -> None:
    """Watch a replay, or save a clip of it."""
    from client.replays import commands

    with one_line_errors(), Replay(file) as opened:
        if seconds is not None and not export:
            raise UserError("--seconds goes with --export")
        if not from_s < opened.seconds and from_s:
            raise UserError(f"--from must be within the replay, which lasts {opened.seconds:.1f} seconds")
        if export:
            length_s = RECENT_S if seconds is None else seconds
            commands.export(ClipOrder(replay=file, out=export, may_replace=True, from_s=from_s, seconds=length_s))
        if as_json:
            print(json.dumps(commands.report_on(opened)))
        elif export:
            print(f"Saved {export}")
        else:
            with _running(no_display="--json and --export need none") as menu:
                from client.replays.viewer import ViewerScreen

                menu.window.show_view(ViewerScreen(menu.window, opened, menu.back, from_s))


@contextlib.contextmanager
def _running(
    *, offscreen: bool = False, no_display: str = "`spellbrink play --offscreen --screenshot FILE` needs none"
) -> Iterator["MenuScreen"]:
    """Opens the window on the menu, lets the block move on from there, and then runs until the window closes."""
    if sys.platform == "linux" and not offscreen and not os.environ.get("DISPLAY"):
        raise UserError(f"there is no display; {no_display}")
    with crashes.watching_native_code() as earlier_crash:
        window = open_window(visible=not offscreen)
        from client.screens.menu import MenuScreen

        menu = MenuScreen(window, f"{earlier_crash}\n{window.take_notice()}".strip())
        window.show_view(menu)
        yield menu
        if not offscreen:
            window.play()
