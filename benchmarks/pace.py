"""How much of a match the weakest of six people can act for. It prints a table for docs/performance.md.

python -m benchmarks.pace
"""

from random import Random

from maps.model import Arena
from server.bots.bot import Bot
from server.bots.skill import SKILLS
from server.hosted_maps.hosted_map import load_maps
from shared.sim.things.haunting import Ghost
from tests.matches import new_match, run_to

LEVELS = ("easy", "normal", "normal", "normal", "hard", "hard")
"""Bots stand in for the people. Nobody ever presses Ready, so every shop runs its whole clock."""


def count_ticks(arena: Arena) -> tuple[int, int, int]:
    """From the first shop to the podium: those alive in a fight, those alive or a ghost, and all."""
    match = new_match(len(LEVELS), arenas=[arena])
    bots = [Bot(seat, SKILLS[level], Random(seat.id)) for seat, level in zip(match.seats.values(), LEVELS, strict=True)]
    run_to(match, "shop")
    total = alive = haunting = 0
    while match.phase != "podium":
        match.step({bot.seat.id: bot.next_input(match) for bot in bots})
        total += 1
        if match.phase == "fight":
            alive += 0 in match.world.wizards
            haunting += any(isinstance(thing, Ghost) and thing.carrier == 0 for thing in match.world.things)
    return alive, alive + haunting, total


def row(name: str, alive: int, acting: int, total: int) -> str:
    return f"| {name} | {alive / total:.0%} | {acting / total:.0%} |"


if __name__ == "__main__":
    print("| Arena | Alive and fighting | That, or a ghost |")
    print("| --- " * 3 + "|")
    counts = []
    for hosted in load_maps([]).values():
        if "rounds" in hosted.modes:
            counts.append(count_ticks(hosted.arena))
            print(row(hosted.arena.name, *counts[-1]), flush=True)
    print(row("All", *map(sum, zip(*counts, strict=True))))
