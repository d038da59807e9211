"""How much of a match the weakest of six people can act for. It prints a table for docs/performance.md.

python -m benchmarks.pace
"""

from random import Random

from maps import catalog
from server.bots.bot import Bot
from server.bots.skill import SKILLS
from shared.sim.things.haunting import Ghost
from tests.matches import new_match, run_to

ARENAS = ("brink", "caldera", "pinball", "rink")
LEVELS = ("easy", "normal", "normal", "normal", "hard", "hard")
"""Bots stand in for the people. Nobody ever presses Ready, so every shop runs its whole clock."""


def shares(name: str) -> tuple[float, float]:
    """Of the time from the first shop to the podium: alive in a fight, and that or a ghost."""
    match = new_match(len(LEVELS), arenas=[catalog.playable(name)])
    bots = [Bot(seat, SKILLS[level], Random(seat.id)) for seat, level in zip(match.seats.values(), LEVELS, strict=True)]
    run_to(match, "shop")
    total = alive = haunting = 0
    while match.phase != "podium":
        match.step({bot.seat.id: bot.next_input(match) for bot in bots})
        total += 1
        if match.phase == "fight":
            alive += 0 in match.world.wizards
            haunting += any(isinstance(thing, Ghost) and thing.carrier == 0 for thing in match.world.things)
    return alive / total, (alive + haunting) / total


if __name__ == "__main__":
    print("| Arena | Alive and fighting | That, or a ghost |")
    print("| --- " * 3 + "|")
    for name in ARENAS:
        print("| {} | {:.0%} | {:.0%} |".format(name.capitalize(), *shares(name)), flush=True)
