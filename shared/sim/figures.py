"""A spell's numbers in words, for its card in the shop and its row in the manual."""

from shared.sim.spell import Spell

_WORDING = {
    "motes": "{} motes",
    "sip_damage": "drains {} a sip",
    "damage": "{} damage",
    "push_tiles": "{} push",
    "cooldown_s": "every {} s",
    "length_tiles": "{} tiles long",
    "chill_s": "chills {} s",
    "pull_tiles_per_s2": "{} pull",
    "range_tiles": "{} range",
    "lasts_s": "lasts {} s",
}
_MOST_FIGURES = 4


def figures(*levels: Spell, joint: str = "→") -> list[str]:
    """The few that matter most. One that differs between the levels is given for each."""
    phrases = []
    for field, wording in _WORDING.items():
        values = [f"{round(getattr(spell, field, 0), 2):g}" for spell in levels]
        if values[0] != "0":
            shots = getattr(levels[0], "shots", 1) if field in ("damage", "push_tiles") else 1
            figure = values[0] if len(set(values)) == 1 else joint.join(values)
            phrases.append(wording.format(f"{shots} \N{MULTIPLICATION SIGN} {figure}" if shots > 1 else figure))
    return phrases[:_MOST_FIGURES]
