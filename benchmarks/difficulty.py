"""How two scripted people fare in their first match of Play, at each bot level. It prints a table for the docs.

python -m benchmarks.difficulty [MATCHES] [LEVEL…]
"""

import sys

from tests.newcomers import camper, first_match, newcomer

PEOPLE = {"Stands at the heart with the keys held": camper, "Newcomer": newcomer}

if __name__ == "__main__":
    matches = int(sys.argv[1]) if sys.argv[1:] else 10
    print("| Person | Level | Rounds won | Matches with a round won | Matches won |")
    print("| --- " * 5 + "|")
    for name, person in PEOPLE.items():
        for level in sys.argv[2:] or ("adaptive", "easy", "normal"):
            outcomes = [first_match(person, seed, level) for seed in range(matches)]
            rounds = [outcome.rounds_won for outcome in outcomes]
            some, won = sum(map(bool, rounds)), sum(outcome.won_the_match for outcome in outcomes)
            print(f"| {name} | `{level}` | {sum(rounds)} of {7 * matches} | {some} | {won} of {matches} |", flush=True)
