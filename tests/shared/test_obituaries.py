"""A death names what dealt the last blow."""

import pytest

from shared.sim.events import NO_SPELL, NO_THING, WizardDied
from tests.duels import BOOK, Duel


def means_of(duel, victim):
    victim.health = 0
    duel.run(1 / 60)
    (death,) = duel.seen(WizardDied)
    return death.killer, death.spell, death.thing


@pytest.mark.parametrize(
    "key", ["firebolt", "lightning", "nova", "gust", "gravity", "tether", "drain", "boulder", "ram"]
)
def test_each_kind_of_blow_is_named(key):
    duel = Duel()
    caster, victim = duel.wizard(10), duel.wizard(12)
    spell = duel.cast(caster, key, at=victim, level=2)
    duel.run(1.5)
    assert means_of(duel, victim) == (caster.id, spell.code, NO_THING)


def test_a_push_that_is_handed_on_keeps_its_spell():
    duel = Duel()
    caster, first, second = duel.wizard(10), duel.wizard(13), duel.wizard(15)
    spell = duel.cast(caster, "firebolt", at=first)
    duel.run(1.5)
    assert means_of(duel, second) == (caster.id, spell.code, NO_THING)


def test_a_crate_is_named_and_not_the_bolt_that_sent_it():
    duel, crate = Duel(), next(kind for kind in BOOK.things if kind.key == "crate")
    caster, victim = duel.wizard(10), duel.wizard(15)
    duel.world.add_thing(crate.make(13, 15.5))
    duel.cast(caster, "firebolt", at=victim)
    duel.run(1.5)
    assert means_of(duel, victim) == (caster.id, NO_SPELL, crate.code)


def test_a_blow_from_long_ago_is_not_blamed():
    duel = Duel()
    caster, victim = duel.wizard(10), duel.wizard(13)
    duel.cast(caster, "firebolt", at=victim)
    duel.run(BOOK.tuning.kill_credit_s + 1)
    assert means_of(duel, victim)[1:] == (NO_SPELL, NO_THING)
