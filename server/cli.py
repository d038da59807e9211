"""`spellbrink-server`, the hosts' command."""

from pathlib import Path
from typing import Annotated, Any

import typer

from maps.modes import MODE_NAMES
from server.admin import commands as admin
from server.match.policy import ROOM_SETTINGS
from server.operation.settings import Settings, read_settings
from server.run.dedicated import serve
from server.tools import commands
from shared.base.command import Command, VersionOption
from shared.base.errors import one_line_errors
from shared.net.loop import run

app = Command()
for command in (commands.status, commands.swarm, commands.simulate):
    app.command()(command)
app.add_typer(admin.app, name="admin")


def _option(key: str, words: str) -> Any:
    """Flags have no defaults of their own, or they would hide the environment and the file."""
    return typer.Option(help=f"{words} By default, {Settings.model_fields[key].default}.")


@app.callback(invoke_without_command=True)
def main(
    context: typer.Context,
    config: Annotated[Path | None, typer.Option(help="A TOML file of settings.")] = None,
    host: Annotated[str | None, typer.Option(help="The address to listen on. By default, all.")] = None,
    port: Annotated[int | None, _option("port", "For TCP and UDP.")] = None,
    data: Annotated[Path | None, typer.Option(help="The folder for the certificate, bans and more maps.")] = None,
    name: Annotated[str | None, typer.Option(help="What players see in their list of servers.")] = None,
    motd: Annotated[str | None, typer.Option(help="A message of the day, shown to whoever joins.")] = None,
    password_file: Annotated[Path | None, typer.Option(help="Holds the password that players must give.")] = None,
    certificate: Annotated[Path | None, typer.Option(help="A key and certificate to use, in one PEM file.")] = None,
    relay: Annotated[str | None, _option("relay", "For invites that need no open port: off, public or a URL.")] = None,
    public_address: Annotated[str | None, typer.Option(help="IP[:PORT] as the internet sees it, for invites.")] = None,
    map: Annotated[list[str] | None, typer.Option(help="A bundled map or a file. Repeat it for a rotation.")] = None,
    mode: Annotated[str | None, typer.Option(help=f"What a room starts with: {', '.join(MODE_NAMES)}.")] = None,
    modes: Annotated[str | None, typer.Option(help="Those that a room's leader may choose, with commas.")] = None,
    rounds: Annotated[int | None, _option("rounds", "How many a room starts with.")] = None,
    teams: Annotated[int | None, typer.Option(help="2, 3 or 4, where the mode gives a choice.")] = None,
    room_size: Annotated[int | None, _option("room_size", "People in a room, 16 at most.")] = None,
    bots: Annotated[int | None, _option("bots", "Fill each occupied room up to this many wizards.")] = None,
    max_room_bots: Annotated[int | None, _option("max_room_bots", "How far a leader may raise that.")] = None,
    bot_level: Annotated[str | None, _option("bot_level", "adaptive, easy, normal or hard.")] = None,
    charms: Annotated[bool | None, typer.Option(help="Whether a room starts with charms. By default, it does.")] = None,
    twist: Annotated[list[str] | None, typer.Option(help="A twist that a room starts with. Repeat it.")] = None,
    ghosts: Annotated[bool | None, typer.Option(help="Whether a room starts with ghosts. By default, it does.")] = None,
    new_map_each_round: Annotated[bool | None, typer.Option(help="By default, a match stays on one map.")] = None,
    leader_may: Annotated[
        str | None, typer.Option(help=f"What a leader may change: all, none, or some of {', '.join(ROOM_SETTINGS)}.")
    ] = None,
    uploads: Annotated[bool | None, typer.Option(help="Whether a leader may bring a map. By default, no.")] = None,
    spells: Annotated[Path | None, typer.Option(help="A TOML file that overrides spells, charms and tuning.")] = None,
    replays_mb: Annotated[int | None, _option("replays_mb", "Record matches, in this much space.")] = None,
    max_players: Annotated[int | None, _option("max_players", "In all rooms.")] = None,
    max_rooms: Annotated[int | None, _option("max_rooms", "Open at once.")] = None,
    max_bots: Annotated[int | None, _option("max_bots", "In all rooms.")] = None,
    max_joining: Annotated[int | None, _option("max_joining", "Connections with no seat yet.")] = None,
    join_seconds: Annotated[float | None, _option("join_seconds", "The time that they have.")] = None,
    max_per_address: Annotated[int | None, _option("max_per_address", "Players from one address.")] = None,
    drain_seconds: Annotated[int | None, _option("drain_seconds", "The longest that a drain waits.")] = None,
    log_format: Annotated[str | None, _option("log_format", "text or json.")] = None,
    metrics_port: Annotated[int | None, typer.Option(help="Serve Prometheus metrics on this port.")] = None,
    metrics_host: Annotated[str | None, _option("metrics_host", "The address for metrics.")] = None,
    version: VersionOption = False,
) -> None:
    """Run a Spellbrink server. Each option is also SPELLBRINK_<OPTION>, and a key of the config file."""
    if context.invoked_subcommand is None:
        with one_line_errors():
            run(serve(lambda: read_settings(context.params)))
