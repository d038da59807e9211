"""`spellbrink-server admin` on the command line."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from pydantic import ValidationError
from rich.console import Console
from rich.table import Table
from rich.text import Text

from server.admin.channel import send_order
from server.admin.orders import Order
from server.operation.settings import read_data_folder
from server.tools.commands import JsonOption
from shared.base.errors import UserError, one_line_errors
from shared.base.text import first_fault, plain

app = typer.Typer(rich_markup_mode=None, no_args_is_help=True)

Who = Annotated[str, typer.Argument(metavar="NAME|ID")]
ReasonOption = Annotated[str, typer.Option(help="The player is shown it.")]
RoomOption = Annotated[str, typer.Option(help="By default, every room.")]
DataOption = Annotated[Path | None, typer.Option(help="The running server's data folder.")]
ConfigOption = Annotated[Path | None, typer.Option(help="Or its config file, if that names the folder.")]


@app.callback()
def admin(
    context: typer.Context,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Give orders to the server that is running on this machine."""


@app.command("list")
def list_all(
    context: typer.Context, data: DataOption = None, config: ConfigOption = None, as_json: JsonOption = False
) -> None:
    """Show the players, rooms, bans and maps."""
    _order(context, verb="list")


@app.command()
def kick(
    context: typer.Context,
    who: Who,
    reason: ReasonOption = "",
    data: DataOption = None,
    config: ConfigOption = None,
    as_json: JsonOption = False,
) -> None:
    """Remove a player, who may join again."""
    _order(context, verb="kick", subject=who, reason=reason)


@app.command()
def ban(
    context: typer.Context,
    who: Who,
    reason: ReasonOption = "",
    address: Annotated[bool, typer.Option("--address", help="Also ban everyone at their address.")] = False,
    new_invite: Annotated[bool, typer.Option("--new-invite", help="Also end the invite, and print a new one.")] = False,
    data: DataOption = None,
    config: ConfigOption = None,
    as_json: JsonOption = False,
) -> None:
    """Remove a player for good. It works for half an hour after they have left, and by id at any time."""
    _order(context, verb="ban", subject=who, reason=reason, by_address=address, new_invite=new_invite)


@app.command()
def unban(
    context: typer.Context,
    who: Annotated[str, typer.Argument(metavar="NAME|ID|ADDRESS")],
    data: DataOption = None,
    config: ConfigOption = None,
    as_json: JsonOption = False,
) -> None:
    """Lift a ban."""
    _order(context, verb="unban", subject=who)


@app.command()
def say(
    context: typer.Context,
    words: list[str],
    room: RoomOption = "",
    data: DataOption = None,
    config: ConfigOption = None,
    as_json: JsonOption = False,
) -> None:
    """Speak in the chat."""
    _order(context, verb="say", subject=" ".join(words), room=room)


@app.command("map")
def change_map(
    context: typer.Context,
    name: str,
    room: RoomOption = "",
    data: DataOption = None,
    config: ConfigOption = None,
    as_json: JsonOption = False,
) -> None:
    """Start a new warm-up on another map of the rotation."""
    _order(context, verb="map", subject=name, room=room)


@app.command()
def invite(
    context: typer.Context,
    new: Annotated[bool, typer.Option("--new", help="End the old one first. Nobody is dropped.")] = False,
    data: DataOption = None,
    config: ConfigOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print the invite, which lets its holder in with no password."""
    _order(context, verb="invite", new_invite=new)


@app.command()
def reload(
    context: typer.Context, data: DataOption = None, config: ConfigOption = None, as_json: JsonOption = False
) -> None:
    """Take up a new config, password, bans and maps. Nobody is dropped, and a bad file changes nothing."""
    _order(context, verb="reload")


@app.command()
def drain(
    context: typer.Context, data: DataOption = None, config: ConfigOption = None, as_json: JsonOption = False
) -> None:
    """Start no more matches, and stop the server when the last one ends."""
    _order(context, verb="drain")


def _order(context: typer.Context, **fields: Any) -> None:
    with one_line_errors():
        try:
            order = Order(**fields)
        except ValidationError as error:
            raise UserError(first_fault(error)) from error
        answer = send_order(read_data_folder(_where(context)), order)
    for warning in answer.get("warning", "").splitlines():
        print(plain(warning), file=sys.stderr)
    if context.params["as_json"]:
        print(json.dumps(answer))
    elif lines := [plain(answer[key]) for key in ("done", "invite") if key in answer]:
        print(*lines, sep="\n")
    else:
        for title in ("players", "left", "rooms", "bans"):
            _print_table(title, answer[title])
        print(f"Maps: {plain(', '.join(answer['maps']))}")


def _where(context: typer.Context) -> dict[str, Any]:
    """--data and --config count wherever they stand on the line."""
    assert context.parent
    levels = (context.find_root(), context.parent, context)
    return {key: value for level in levels for key in ("data", "config") if (value := level.params.get(key))}


def _print_table(title: str, rows: list[dict[str, Any]]) -> None:
    print(f"{title.capitalize()}: {len(rows)}")
    if rows:
        table = Table(*rows[0], box=None)
        for row in rows:
            # As Text, so that a name with brackets in it is not taken for markup.
            table.add_row(*(Text("away" if value is None else plain(str(value))) for value in row.values()))
        Console(width=240).print(table)
