"""A charm's numbers in words, for its card in the shop and its row in the manual."""

from shared.sim.charms.charm import Charm

_WORDING = {
    "pierces": "through {:g}",
    "bounces": "{:g} bounces",
    "homing_degrees_per_s": "turns {:g}° a second",
    "growth_per_tile": "+{:.1%} a tile",
    "shards": "{:g} shards",
    "shard_power": "{:.0%} strength",
    "count": "{:g} at once",
    "power": "{:.0%} strength",
    "recharge_s": "{:g} s sooner",
    "push_tiles": "{:g} push",
    "lasts_s": "lasts {:g} s",
    "size": "{:.0%} size",
    "speed": "{:.0%} speed",
    "recharge": "{:.0%} recharge",
    "push_given": "{:.0%} push given",
    "push_taken": "{:.0%} push taken",
}
_NOTICED_COOLDOWN_S = 3


def charm_figures(charm: Charm) -> list[str]:
    fields = type(charm).model_fields
    phrases = [
        wording.format(getattr(charm, field))
        for field, wording in _WORDING.items()
        if field in fields and getattr(charm, field) != fields[field].default
    ]
    if (cooldown_s := getattr(charm, "cooldown_s", 0)) >= _NOTICED_COOLDOWN_S:
        phrases.append(f"every {cooldown_s:g} s")
    return phrases
