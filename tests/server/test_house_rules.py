"""A host's spells file may hold any number in its range, and no room may fail for it."""

from random import Random

import pytest

from maps import catalog
from shared.sim.inputs import Input
from shared.sim.spell import LEVELS, SLOTS
from shared.sim.spellbook import Spellbook
from shared.wire.messages import SetReady
from tests.duels import BOOK
from tests.seeded_network import Network


def at_the_edges(table, rng):
    """Its fields, with each number at one end of its range."""
    fields = table.model_dump()
    for name, field in type(table).model_fields.items():
        ends = [bound.ge for bound in field.metadata if hasattr(bound, "ge")]
        ends += [bound.le for bound in field.metadata if hasattr(bound, "le")]
        if len(ends) == 2 and name not in ("level", "code"):
            fields[name] = rng.choice(ends)
    return fields


def wild_book(rng):
    spells = []
    for first in BOOK.spells[::LEVELS]:
        fields = at_the_edges(first, rng) | {"slot": rng.choice(SLOTS), "cooldown_s": rng.choice([0.5, 0.5, 120])}
        spells += [fields | {"level": step + 1, "code": first.code + step} for step in range(LEVELS)]
    things = [at_the_edges(kind, rng) for kind in BOOK.things]
    charms = [at_the_edges(charm, rng) for charm in BOOK.charms]
    tuning, gold = at_the_edges(BOOK.tuning, rng), at_the_edges(BOOK.gold, rng)
    return Spellbook(tuning=tuning, gold=gold, spells=spells, things=things, charms=charms, dealing=BOOK.dealing)


@pytest.mark.parametrize("seed", range(4))
def test_a_room_plays_on_with_every_number_at_an_end_of_its_range(seed):
    rng = Random(seed)
    arena = catalog.playable(rng.choice(["brink", "crypt", "pinball", "clockwork"]))
    settings = {"bots": 6, "mode": rng.choice(["rounds", "teams", "deathmatch"]), "bot_level": "hard"}
    network = Network([arena], seed, settings, book=wild_book(rng))
    player = network.join()
    for step in range(30):
        move, aim = [rng.choice([-128, 0, 127]) for _ in "xy"], [rng.choice([-32768, 0, 90, 32767]) for _ in "xy"]
        player.intent = Input(*move, *aim, rng.randrange(256))
        player.link.send(SetReady(ready=step > 8))
        network.run(0.4)
    assert (network.hub.counts.room_faults, player.link.ended) == (0, None)


def test_a_far_blink_in_every_slot_kills_its_caster_and_not_the_room():
    network = Network()
    player = network.join()
    player.wizard.spells = [BOOK.spell("blink").model_copy(update={"range_tiles": 40})] * len(SLOTS)
    player.intent = Input.of(aim=(-40, 0), buttons=0b111111)
    network.run(0.5)
    assert network.hub.counts.room_faults == 0
    assert player.wizard is None
