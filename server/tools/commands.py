"""`status`, `swarm` and `simulate` on the command line."""

import json
import statistics
import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import track

from maps.modes import MODE_NAMES
from server.bots.skill import SKILLS
from server.hosted_maps.hosted_map import load_maps
from server.match.modes import MODES
from server.match.policy import Policy
from server.match.twists import TWISTS, twist_called
from server.operation.passwords import read_secret
from server.tools.simulate import Simulation
from server.tools.swarm import swarm as run_swarm
from shared.base.errors import UserError, one_line_errors, one_of
from shared.base.text import counted
from shared.net.destination import ByInvite, Destination, read_destination
from shared.net.loop import run
from shared.net.status import ask_status
from shared.replay.folder import ReplayFolder
from shared.sim import spellbook
from shared.sim.units import MAX_WIZARDS
from shared.wire.messages import MAX_ROOM_CHARS, BotLevel, TeamCount

WhereArgument = Annotated[str | None, typer.Argument(metavar="HOST[:PORT]|INVITE|-", help="- reads an invite.")]
InviteFileOption = Annotated[Path | None, typer.Option(help="Holds an invite, which others then cannot see.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def status(where: WhereArgument = None, invite_file: InviteFileOption = None, as_json: JsonOption = False) -> None:
    """Ask a server how it is. Exits 1 if it does not answer."""
    with one_line_errors():
        answer = run(ask_status(_destination(where, invite_file))).status
    if as_json:
        print(json.dumps(answer.model_dump(exclude={"type"})))
        return
    players, rooms = counted(answer.players, "player"), counted(len(answer.rooms), "room")
    print(f"{players} in {rooms}, at {answer.tick_hz} ticks a second")
    for room in answer.rooms:
        print(
            f"  {room.name}: {room.players}/{room.size} and {room.bots} bots, {room.mode} on {room.map} ({room.phase})"
        )


def swarm(
    where: WhereArgument = None,
    invite_file: InviteFileOption = None,
    players: Annotated[int, typer.Option(min=1, max=1000)] = 8,
    seconds: Annotated[float, typer.Option(min=0.1, help="Counted from each player's joining.")] = 10,
    room: Annotated[list[str] | None, typer.Option(help="Put them in this room. Repeat it to deal them out.")] = None,
    password_file: Annotated[Path | None, typer.Option(help="Holds the server's password.")] = None,
    frenzy: Annotated[bool, typer.Option("--frenzy", help="Take free spells at random, and hold every key.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Join a server with windowless players, and report how they fared."""
    with one_line_errors():
        password = read_secret(password_file) if password_file else ""
        rooms = [name[:MAX_ROOM_CHARS] for name in room or [""]]
        report = run(run_swarm(_destination(where, invite_file), players, seconds, rooms, password, frenzy=frenzy))
    _report(report, as_json=as_json)


def simulate(
    map_name: Annotated[str | None, typer.Option("--map", help="By default, the bundled maps in turn.")] = None,
    mode: Annotated[
        str | None, typer.Option(help=f"{', '.join(MODE_NAMES)}. By default rounds, if the map offers it.")
    ] = None,
    bots: Annotated[
        str | None,
        typer.Option(metavar="N|LEVEL,LEVEL…", help=f"8, if the mode has room. Levels: {', '.join(SKILLS)}."),
    ] = None,
    teams: Annotated[int | None, typer.Option(help="How many, where the mode gives a choice.")] = None,
    twist: Annotated[list[str] | None, typer.Option(help=f"Repeat it for more: {', '.join(TWISTS)}.")] = None,
    seed: int = 0,
    matches: Annotated[int, typer.Option(min=1)] = 1,
    spells: Annotated[Path | None, typer.Option(help="A TOML file that overrides spells, charms and tuning.")] = None,
    record: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Save a replay of each match there.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Play bot matches with no network, as fast as they go."""
    with one_line_errors():
        book = spellbook.with_overrides(spells) if spells else spellbook.standard()
        policy = Policy(load_maps([map_name] if map_name else []), book)
        chosen = one_of(mode, MODE_NAMES, "mode") if mode else policy.usual_mode()
        twists = list(dict.fromkeys(map(twist_called, twist or ())))
        troubles: list[str] = []
        replays = ReplayFolder(record.absolute(), None, troubles.append) if record else None
        levels, team_count = _levels(bots, chosen), _team_count(chosen, teams)
        simulation = Simulation(policy, chosen, levels, seed, team_count, twists, replays)
        for _ in track(range(matches), "Playing", console=Console(stderr=True), disable=not sys.stderr.isatty()):
            simulation.play_match()
            if replays:
                replays.wait()
            if troubles:
                raise UserError(f"cannot record in {record}: {troubles[0]}")
    report = simulation.report()
    for error in report["script_errors"]:
        print(error, file=sys.stderr)
    if not as_json:
        del report["script_errors"]
        seconds, _ = report.pop("round_seconds"), report.pop("scores")
        report = {"rounds": len(seconds), "median_round_seconds": round(statistics.median(seconds), 1)} | report
    _report(report, as_json=as_json)


def _destination(argument: str | None, invite_file: Path | None) -> Destination:
    where = read_destination(argument, invite_file)
    if isinstance(where, ByInvite):
        print(where.who_sees_you, file=sys.stderr)
    return where


def _team_count(mode: str, wanted: int | None) -> TeamCount:
    allowed = MODES[mode].team_counts
    for count in allowed:
        if wanted in (count, None):
            return count
    raise UserError(f"for {mode}, --teams takes {' or '.join(map(str, allowed))}")


def _levels(bots: str | None, mode: str) -> list[BotLevel]:
    least, most = 1 if MODES[mode].most_extras else 2, MODES[mode].most_players
    bots = str(min(8, most)) if bots is None else bots
    words = ["normal"] * min(int(bots), MAX_WIZARDS + 1) if bots.strip().isdecimal() else bots.split(",")
    if not least <= len(words) <= most:
        raise UserError(f"--bots takes {least} to {most} bots, as a number or as levels such as hard,easy")
    return [one_of(word, tuple(SKILLS), "bot level") for word in words]


def _report(fields: dict[str, Any], *, as_json: bool) -> None:
    if as_json:
        print(json.dumps(fields))
        return
    for key, value in fields.items():
        shown = ", ".join(f"{name} {count}" for name, count in value.items()) if isinstance(value, dict) else value
        print(f"{key.replace('_', ' ')}: {shown}")
