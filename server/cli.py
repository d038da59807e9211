"""`spellbrink-server`, the hosts' command."""

import logging
from pathlib import Path
from typing import Annotated

import typer

from maps.errors import one_line_errors
from server.dedicated import serve
from server.settings import read_settings
from server.tools import commands
from shared.net.loop import run

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
for command in (commands.status, commands.swarm, commands.simulate):
    app.command()(command)


@app.callback(invoke_without_command=True)
def main(
    context: typer.Context,
    host: Annotated[str | None, typer.Option(help="The address to listen on. By default, all.")] = None,
    port: Annotated[int | None, typer.Option(help="For TCP and UDP. By default, 28777.")] = None,
    data: Annotated[Path | None, typer.Option(help="Where the certificate is kept.")] = None,
    map: Annotated[list[str] | None, typer.Option(help="A bundled map or a file. Repeat it for a rotation.")] = None,
    mode: Annotated[str | None, typer.Option(help="rounds, teams or deathmatch.")] = None,
    room_size: Annotated[int | None, typer.Option(help="People in a room: 8 by default, 16 at most.")] = None,
    bots: Annotated[int | None, typer.Option(help="Fill each occupied room up to this many wizards.")] = None,
    bot_level: Annotated[str | None, typer.Option(help="easy, normal or hard.")] = None,
    spells: Annotated[Path | None, typer.Option(help="A TOML file that overrides spells and tuning.")] = None,
) -> None:
    """Run a Spellbrink server."""
    if context.invoked_subcommand is None:
        logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
        with one_line_errors():
            run(
                serve(
                    read_settings(
                        {key: value or None if key == "map" else value for key, value in context.params.items()}
                    )
                )
            )
