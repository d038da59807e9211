"""Which hats a player may wear."""

from client.record.deeds import DEEDS, Deed
from client.record.record import Record
from shared.wire.costume import HATS, Hat

_EARNED_BY: dict[Hat, str] = {
    "tricorn": "first_knockout",
    "nest": "double_kill",
    "plume": "kill_when_dead",
    "duck": "long_swim",
    "books": "many_spells",
    "toadstool": "many_matches",
    "volcano": "fifth_wave",
    "steeple": "last_wave",
}
DEED_OF: dict[Hat, Deed] = {hat: deed for hat, key in _EARNED_BY.items() for deed in DEEDS if deed.key == key}
HAT_OF: dict[str, Hat] = {key: hat for hat, key in _EARNED_BY.items()}
"""By a deed's key."""


def title_of(hat: Hat) -> str:
    return hat.capitalize()


def unlocked(record: Record) -> list[Hat]:
    return [hat for hat in HATS if hat not in DEED_OF or DEED_OF[hat].key in record.deeds]
