import pytest

from maps.tiles import Tile
from shared.sim.stats import MOST, PLAIN, Stats
from tests.duels import BOOK, Duel, column


def slide_tiles(of_caster=PLAIN, of_victim=PLAIN):
    duel = Duel()
    caster, victim = duel.wizard(10), duel.wizard(15)
    caster.change_stats("test", of_caster)
    victim.change_stats("test", of_victim)
    duel.cast(caster, "firebolt", victim)
    duel.run(4)
    return victim.x - 15


def test_push_given_and_push_taken_multiply():
    assert slide_tiles(Stats(push_given=2), Stats(push_taken=0.75)) == pytest.approx(1.5 * slide_tiles(), rel=0.01)


def test_changes_from_different_sources_stack_within_bounds_and_can_be_taken_back():
    duel = Duel()
    wizard = duel.wizard(5)
    duel.walk(wizard, 1)
    speeds = []
    for source, speed in (("boots", 1.5), ("boots", 2), ("wings", 2), ("boots", 1), ("wings", 1)):
        wizard.change_stats(source, Stats(speed=speed))
        duel.run(0.1)
        speeds.append(wizard.vx / BOOK.tuning.walk_tiles_per_s)
    assert speeds == pytest.approx([1.5, 2, MOST, 2, 1])


def test_recharge_shortens_cooldowns():
    duel = Duel()
    wizard = duel.wizard(5)
    wizard.change_stats("test", Stats(recharge=2))
    spell = duel.cast(wizard, "blink")
    assert wizard.ready_ticks[spell.slot_index] - duel.world.tick == spell.cooldown_s * 30


def test_a_giant_is_hit_by_a_bolt_that_would_have_missed_and_keeps_further_from_walls():
    duel = Duel(column(20))
    caster, giant = duel.wizard(5, 14.5), duel.wizard(15)
    giant.change_stats("test", Stats(size=2))
    duel.walk(giant, 1)
    duel.cast(caster, "firebolt")
    duel.run(3)
    assert (giant.health < 100, 20 - giant.x) == (True, pytest.approx(0.9, abs=0.03))


def test_a_heavy_wizard_shoves_a_plain_one_back():
    duel = Duel()
    heavy, plain = duel.wizard(20), duel.wizard(21)
    heavy.change_stats("test", Stats(mass=2))
    duel.walk(heavy, 1)
    duel.walk(plain, -1)
    duel.run(1)
    assert plain.x > 22


@pytest.mark.parametrize("size", [0.4, MOST])
def test_no_size_gets_through_a_wall(size):
    duel = Duel(column(20) | column(18))
    wizard = duel.wizard(19.5)
    wizard.change_stats("test", Stats(size=size))
    for tick in range(120):
        duel.push(wizard, wizard, 60 if tick % 20 < 10 else -60, 1)
        duel.run(1 / 60)
        assert duel.world.terrain.at(wizard.x, wizard.y) == Tile.FLOOR
        assert 19 <= wizard.x <= 20
