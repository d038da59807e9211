"""Whether the spells, charms and arenas are in balance, by matches of eight `normal` bots that shop at random.

python -m benchmarks.balance [--matches 160] [--duels 8] [--seed 1] [--spells FILE]

It prints the tables for docs/performance.md, and exits 1 if a target is missed. Ctrl+C judges the matches so far.
"""

import argparse
import contextlib
import math
import statistics
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from server.bots.bot import Bot
from server.bots.shopping import choose_charm
from server.bots.skill import SKILLS
from server.hosted_maps.hosted_map import load_maps
from server.match.match import Match
from server.match.policy import Policy
from server.match.seat import Seat
from server.tools.simulate import Simulation
from shared.sim import shop, spellbook
from shared.sim.spell import LEVELS
from shared.sim.spellbook import Spellbook
from shared.wire.holder import Holder
from shared.wire.messages import RoomSettings

BOTS = 8
ROUND_S = (25, 75)
SHARE = (0.7, 1.4)
MOST_OF_THE_BOLTS = 0.4

Report = dict[str, Any]
"""What `simulate --json` prints, for one match."""


class Ratio(NamedTuple):
    value: float
    error: float
    """One standard error. The match is the unit, since a bot keeps its build from round to round."""

    def __str__(self) -> str:
        return f"{self.value:.2f} ± {self.error:.2f}"


class Verdict(NamedTuple):
    target: str
    figure: str
    is_met: bool


def ratio(tops: Sequence[float], bottoms: Sequence[float]) -> Ratio:
    """Of two sums over the matches."""
    total = sum(bottoms)
    if not total or len(tops) < 2:
        return Ratio(sum(tops) / total if total else math.nan, math.nan)
    value = sum(tops) / total
    spread = sum((top - value * bottom) ** 2 for top, bottom in zip(tops, bottoms, strict=True))
    return Ratio(value, math.sqrt(spread * len(tops) / (len(tops) - 1)) / total)


def win_ratios(reports: list[Report], owned: str, won: str) -> dict[str, Ratio]:
    """Rounds that its owners won, against the one in eight that is their share."""
    return {
        key: ratio([report[won][key] for report in reports], [report[owned][key] / BOTS for report in reports])
        for key in reports[0][owned]
    }


def full_builds_wins(policy: Policy, map_name: str, rng: Random) -> tuple[int, int]:
    """Half of the bots only upgrade their first two spells. All take charms. Gives the full builds' rounds, of all."""
    match = Match(policy, RoomSettings(map=map_name), rng)
    seats = [Seat(number, f"Bot {number}", number, holder=Holder.BOT) for number in range(BOTS)]
    for seat in seats:
        match.add_seat(seat)
    bots = [Bot(seat, SKILLS["normal"], rng, shops=seat.id % 2 == 0) for seat in seats]
    while match.phase != "podium":
        if match.phase == "shop":
            for seat in seats[1::2]:
                while any(match.buy(seat, key) for key in shop.STARTING_SPELLS):
                    pass
                choose_charm(match, seat, rng)
        match.step({bot.seat.id: bot.next_input(match) for bot in bots})
    assert all(spell.level == LEVELS for seat in seats[1::2] for spell in seat.spells)
    return sum(seat.tally.rounds_won for seat in seats[::2]), sum(seat.tally.rounds_won for seat in seats)


def arena_verdicts(by_arena: dict[str, list[Report]]) -> list[Verdict]:
    every = [seconds for reports in by_arena.values() for report in reports for seconds in report["round_seconds"]]
    medians = [
        statistics.median(seconds for report in reports for seconds in report["round_seconds"])
        for reports in by_arena.values()
    ]
    knockouts = {
        name: ratio([it["deaths"]["knockout"] for it in reports], [sum(it["deaths"].values()) for it in reports])
        for name, reports in by_arena.items()
    }
    median = statistics.median(every)
    return [
        Verdict(
            f"The median round is {ROUND_S[0]} to {ROUND_S[1]} s",
            f"{median:.0f} s over {len(every)} rounds; by arena {min(medians):.0f} to {max(medians):.0f} s",
            ROUND_S[0] <= median <= ROUND_S[1],
        ),
        Verdict(
            "Most deaths are knockouts, on every arena",
            ", ".join(f"{name} {share.value:.0%}" for name, share in knockouts.items())
            + f", each ± {max(share.error for share in knockouts.values()):.0%} or less",
            all(share.value > 0.5 for share in knockouts.values()),
        ),
    ]


def share_verdict(what: str, ratios: dict[str, Ratio], names: dict[str, str]) -> Verdict:
    ranked = sorted(ratios, key=lambda key: ratios[key].value)
    outside = [key for key in ranked if not SHARE[0] <= ratios[key].value <= SHARE[1]]
    named = dict.fromkeys([ranked[0], *outside, ranked[-1]])
    figure = f"{len(ranked) - len(outside)} of {len(ranked)} do. "
    figure += ", ".join(f"{names[key]} {ratios[key]}" for key in named)
    return Verdict(f"Each {what}'s owners win {SHARE[0]} to {SHARE[1]} times their share", figure, not outside)


def build_verdicts(book: Spellbook, reports: list[Report]) -> list[Verdict]:
    casts = sum((Counter(report["casts"]) for report in reports), Counter[str]())
    kept = sum((Counter(report["charms_owned"]) for report in reports), Counter[str]())
    spells, charms = {key: it.name for key, it in book.by_key.items()}, {it.key: it.name for it in book.charms}
    rarest_spell, rarest_charm = min(spells, key=casts.__getitem__), min(charms, key=kept.__getitem__)
    bolts = {spell.name: casts[key] for key, spell in book.by_key.items() if spell.slot == "bolt"}
    return [
        Verdict(
            "Every spell and charm is used",
            f"The least are {spells[rarest_spell]}, cast {casts[rarest_spell]} times, "
            f"and {charms[rarest_charm]}, worn in {kept[rarest_charm]} rounds",
            casts[rarest_spell] > 0 and kept[rarest_charm] > 0,
        ),
        share_verdict("spell", win_ratios(reports, "rounds_owned", "rounds_won"), spells),
        share_verdict("charm", win_ratios(reports, "charms_owned", "charms_won"), charms),
        Verdict(
            f"No bolt is over {MOST_OF_THE_BOLTS:.0%} of the bolts cast",
            ", ".join(f"{name} {count / sum(bolts.values()):.0%}" for name, count in bolts.items()),
            max(bolts.values()) <= MOST_OF_THE_BOLTS * sum(bolts.values()),
        ),
    ]


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.balance", description=__doc__)
    parser.add_argument("--matches", type=int, default=160)
    parser.add_argument("--duels", type=int, default=8, help="matches of full builds against upgraded starting spells")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--spells", type=Path, help="house rules")
    arguments = parser.parse_args()
    if arguments.matches < 1:
        parser.error("it needs at least one match")
    book = spellbook.with_overrides(arguments.spells) if arguments.spells else spellbook.standard()
    maps = {name: hosted for name, hosted in load_maps([]).items() if "rounds" in hosted.modes}
    names, rng = list(maps), Random(arguments.seed)

    duels = [full_builds_wins(Policy(maps, book), names[number % len(names)], rng) for number in range(arguments.duels)]
    by_arena: dict[str, list[Report]] = {}
    with contextlib.suppress(KeyboardInterrupt):
        for number in range(arguments.matches):
            name = names[number % len(names)]
            simulation = Simulation(Policy({name: maps[name]}, book), "rounds", ["normal"] * BOTS, rng.getrandbits(32))
            simulation.play_match()
            report = simulation.report()
            by_arena.setdefault(name, []).append(report)
            print(f"match {number + 1} of {arguments.matches}", end="\r", file=sys.stderr)
    reports = [report for reports in by_arena.values() for report in reports]
    full = ratio([won for won, _ in duels], [rounds for _, rounds in duels])
    beats = Verdict(
        "Four full builds beat four that only upgrade Firebolt and Blink",
        f"They win {full.value:.0%} ± {full.error:.0%} of {sum(rounds for _, rounds in duels)} rounds",
        full.value - 2 * full.error > 0.5,  # A lead that chance would explain is not counted.
    )

    verdicts = [*arena_verdicts(by_arena), *build_verdicts(book, reports), *([beats] if duels else [])]
    print("| Target | Figure | Met |\n| --- | --- | --- |")
    for verdict in verdicts:
        print(f"| {verdict.target} | {verdict.figure} | {'Yes' if verdict.is_met else 'No'} |")
    for owned, won in (("rounds_owned", "rounds_won"), ("charms_owned", "charms_won")):
        print("\n" + ", ".join(f"{key} {share}" for key, share in win_ratios(reports, owned, won).items()))
    sys.exit(not all(verdict.is_met for verdict in verdicts))


if __name__ == "__main__":
    main()
