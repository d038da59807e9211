"""Each demo must go on showing what its spell or charm does, however the numbers are tuned."""

import pytest

from client.match.demo.run import MIDDLE, Run
from shared.sim.charms.worn import put_on
from shared.sim.events import SpellCast, WizardHit
from tests.duels import BOOK

HURT_NOBODY = {"blink", "rewind", "portal", "anchor", "bulwark", "phase", "bubble", "gravity"}
SAVE_THE_HERO = {"blink", "mirror", "bulwark", "phase", "orbit", "bubble", "gust", "cannon"}


def played(run):
    return [run.advance(0.1) for _ in range(round(run.script.lasts_s * 10))]


@pytest.mark.parametrize("key", BOOK.by_key)
def test_a_spells_demo_casts_it_to_some_effect(key):
    spell = BOOK.spell(key)
    run = Run(BOOK, spell)
    frames = played(run)
    events = [event for frame in frames for event in frame.events]
    assert any(isinstance(it, SpellCast) and (it.wizard, it.spell) == (0, spell.code) for it in events)
    hits = {(it.owner, it.wizard > 0) for it in events if isinstance(it, WizardHit)}
    assert key in HURT_NOBODY or (0, True) in hits
    assert key not in SAVE_THE_HERO or (1, False) not in hits


@pytest.mark.parametrize("shown", [*BOOK.by_key.values(), *BOOK.charms], ids=lambda shown: shown.key)
def test_the_still_has_everyone_in_the_picture(shown):
    run = Run(BOOK, shown)
    left, right = run.script.span
    for wizard in run.advance(run.script.still_s).wizards.values():
        assert left < wizard.x - MIDDLE[0] < right
        assert abs(wizard.y - MIDDLE[1]) < 3.6


@pytest.mark.parametrize("key", ["rewind", "anchor", "swap"])
def test_a_rescue_ends_on_the_floor(key):
    assert played(Run(BOOK, BOOK.spell(key)))[23].wizards[0].x < MIDDLE[0] + 3


@pytest.mark.parametrize("charm", BOOK.charms, ids=lambda charm: charm.key)
def test_a_charms_demo_goes_otherwise_without_it(charm):
    bare = Run(BOOK, charm)
    put_on(bare.world.wizards[0], [])
    assert played(Run(BOOK, charm)) != played(bare)
