"""Rewrites the table of spells in docs/playing.md from shared/sim/spells.toml. A test checks that it is current."""

import re
from pathlib import Path

from shared.sim import spellbook
from shared.sim.figures import figures
from shared.sim.spell import LEVELS

MANUAL = Path(__file__).parent.parent / "docs" / "playing.md"


def spell_table() -> str:
    book = spellbook.standard()
    lines = ["| Slot | Spell | What it does | At levels 1 / 2 / 3 |", "| --- | --- | --- | --- |"]
    for spell in book.by_key.values():
        numbers = "; ".join(figures(*book.spells[spell.code : spell.code + LEVELS], joint=" / "))
        lines.append(f"| {spell.slot.capitalize()} | **{spell.name}** | {spell.summary} | {numbers} |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    manual = re.sub(r"\| Slot \| Spell \|.*\n(\|.*\n)*", lambda _: spell_table(), MANUAL.read_text("utf-8"))
    MANUAL.write_text(manual, "utf-8", newline="\n")
