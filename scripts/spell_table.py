"""Rewrites the tables of spells, charms and twists in docs/spells.md. A test checks that they are current."""

import re
from pathlib import Path

from server.match.twists import TWISTS
from shared.sim import spellbook
from shared.sim.charms.figures import charm_figures
from shared.sim.figures import figures
from shared.sim.spell import LEVELS

MANUAL = Path(__file__).parent.parent / "docs" / "spells.md"


def spell_table() -> str:
    book = spellbook.standard()
    lines = ["| Slot | Spell | What it does | At levels 1 / 2 / 3 |", "| --- | --- | --- | --- |"]
    for spell in book.by_key.values():
        numbers = "; ".join(figures(*book.spells[spell.code : spell.code + LEVELS], joint=" / "))
        lines.append(f"| {spell.slot.capitalize()} | **{spell.name}** | {spell.summary} | {numbers} |")
    return "\n".join(lines) + "\n"


def charm_table() -> str:
    lines = ["| Rarity | Charm | What it does | Numbers |", "| --- | --- | --- | --- |"]
    for charm in spellbook.standard().charms:
        numbers = "; ".join(charm_figures(charm))
        lines.append(f"| {charm.rarity.capitalize()} | **{charm.name}** | {charm.summary} | {numbers} |")
    return "\n".join(lines) + "\n"


def twist_table() -> str:
    lines = ["| Twist | Key | What it does |", "| --- | --- | --- |"]
    lines += [f"| **{twist.title}** | `{key}` | {twist.summary} |" for key, twist in TWISTS.items()]
    return "\n".join(lines) + "\n"


def with_current_tables(manual: str) -> str:
    """Each takes the place of the table that has its heading."""
    for table in (spell_table(), charm_table(), twist_table()):
        start = manual.index(table.partition("\n")[0])
        manual = manual[:start] + table + re.sub(r"\A(\|.*\n)+", "", manual[start:])
    return manual


if __name__ == "__main__":
    MANUAL.write_text(with_current_tables(MANUAL.read_text("utf-8")), "utf-8", newline="\n")
