"""The rules of the spells that bend place and time: Rewind, Portal, Phase, Bubble and Gust."""

import pytest

from maps.tiles import SOLID, Tile
from shared.sim.events import SpellCast, WizardHit
from shared.sim.inputs import Input
from shared.sim.things.bouncing import Bouncing
from shared.sim.things.sliding import Sliding
from tests.duels import BOOK, Duel, column, region

KINDS = {"ball": BOOK.kind("ball", Bouncing), "crate": BOOK.kind("crate", Sliding)}


@pytest.fixture
def duel():
    return Duel()


def put(duel, key, x, y=15.5):
    duel.world.add_thing(thing := KINDS[key].make(x, y))
    return thing


def test_rewind_returns_to_two_seconds_ago_at_rest_and_heals_nothing(duel):
    caster, enemy = duel.wizard(10), duel.wizard(50)
    duel.walk(caster, 1)
    duel.run(3)
    then = caster.x
    duel.walk(caster, 0)
    caster.health = 40
    duel.push(caster, enemy, 20, 8)
    duel.run(2 - 1 / 60)
    duel.push(caster, enemy, 20)
    duel.cast(caster, "rewind")
    duel.run(1)
    assert (caster.x, caster.y, caster.health) == (pytest.approx(then), 15.5, 40)


def test_rewind_goes_no_further_back_than_the_start_and_never_into_a_wall(duel):
    caster = duel.wizard(10.5)
    duel.walk(caster, 1)
    duel.run(1)
    duel.world.tile_changes.set((10, 15), Tile.WALL)
    duel.cast(caster, "rewind")
    assert caster.ground not in SOLID
    assert abs(complex(caster.x - 10.5, caster.y - 15.5)) < 1.1


def test_portal_takes_its_caster_through_and_back_only_after_stepping_out():
    duel = Duel(column(13))
    caster = duel.wizard(10)
    duel.cast(caster, "portal", (16, 15.5))
    duel.run(1)
    assert caster.x == 16
    duel.walk(caster, 1)
    duel.run(0.4)
    duel.walk(caster, -1)
    duel.run(0.4)
    assert 9 < caster.x < 10


def test_an_enemy_who_is_pushed_into_a_gate_slides_on_out_of_the_other(duel):
    caster, enemy = duel.wizard(10, 5), duel.wizard(7, 5)
    duel.cast(caster, "portal", (10, 12))
    caster.place(30, 20)
    duel.push(enemy, caster, 15)
    duel.run(3)
    assert enemy.y == pytest.approx(12)
    assert enemy.x > 14


def test_a_bolt_follows_you_through_your_portal_until_it_closes(duel):
    caster, enemy = duel.wizard(10, 5), duel.wizard(4, 5)
    spell = duel.cast(caster, "portal", (10, 12))
    caster.place(13, 12)
    duel.cast(enemy, "firebolt", (10, 5))
    duel.run(spell.lasts_s)
    assert len(duel.seen(WizardHit)) == 1
    duel.cast(enemy, "firebolt", (10, 5))
    duel.run(2)
    assert len(duel.seen(WizardHit)) == 1


@pytest.mark.parametrize("key", ["portal", "orbit"])
def test_casting_it_again_replaces_what_was_left(duel, key):
    caster = duel.wizard(10)
    duel.cast(caster, key)
    first = set(duel.world.entities)
    caster.ready_ticks = [0] * 6
    duel.cast(caster, key, (20, 20))
    assert len(duel.world.entities) == len(first)
    assert first.isdisjoint(duel.world.entities)


@pytest.mark.parametrize("key", KINDS)
def test_things_go_through_gates(duel, key):
    caster, thing = duel.wizard(10, 5), put(duel, key, 8, 5)
    duel.cast(caster, "portal", (10, 12))
    caster.place(50, 25)
    thing.pull(caster.id, 9, 0)
    duel.run(1)
    assert thing.y == pytest.approx(12)
    assert thing.x > 11


@pytest.mark.parametrize("key", ["firebolt", "swap", "lightning", "drain", "nova", "ram", "boulder", "gravity", "gust"])
def test_nothing_touches_a_phased_wizard(duel, key):
    phased, enemy = duel.wizard(13), duel.wizard(10)
    spell = duel.cast(phased, "phase")
    duel.cast(enemy, key, phased)
    duel.run(spell.lasts_s - 0.1)
    assert (phased.x, phased.y, phased.health) == (13, 15.5, 100)


def test_a_phased_wizard_walks_through_bodies_and_lava_but_not_walls():
    duel = Duel(region(12, 14, Tile.LAVA) | column(14))
    phased, other, ball = duel.wizard(10.5), duel.wizard(11.45, 15.7), put(duel, "ball", 12.8)
    duel.walk(phased, 1)
    spell = duel.cast(phased, "phase")
    duel.run(spell.lasts_s - 0.05)
    assert (phased.x, phased.health, other.x, ball.x) == (pytest.approx(13.55, abs=0.05), 100, 11.45, 12.8)
    duel.run(0.5)
    assert phased.health < 100
    assert ball.x < 12.8


def test_a_phased_wizard_casts_nothing_and_loses_its_wind_up(duel):
    phased, enemy = duel.wizard(10), duel.wizard(12)
    duel.cast(phased, "lightning", enemy)
    phased.learn([BOOK.spell("phase"), BOOK.spell("nova")])
    duel.held[phased.id] = Input.of(aim=(1, 0), buttons=0b111111)
    duel.run(BOOK.spell("phase").lasts_s)
    assert (len(duel.seen(SpellCast)), enemy.health) == (2, 100)
    duel.run(1)
    assert enemy.health < 100


def test_a_bubble_slows_everyone_inside_but_its_caster(duel):
    caster, enemy = duel.wizard(10, 15), duel.wizard(10, 16)
    spell = duel.cast(caster, "bubble", (11, 15.5))
    duel.run(0.4)
    for wizard in (caster, enemy):
        duel.walk(wizard, 1)
    duel.run(0.75)
    assert (enemy.x - 10) / (caster.x - 10) == pytest.approx(spell.pace)
    enemy.place(11, 16)
    duel.walk(enemy, 0)
    duel.run(spell.lasts_s)
    duel.walk(enemy, 1)
    duel.run(0.1)
    assert enemy.vx == pytest.approx(BOOK.tuning.walk_tiles_per_s)


def test_a_slide_through_a_bubble_takes_longer_but_ends_in_the_same_place(duel):
    caster, slowed, free = duel.wizard(10, 10), duel.wizard(10), duel.wizard(10, 28)
    duel.cast(caster, "bubble", (11, 15.5))
    duel.run(0.4)
    for wizard in (slowed, free):
        duel.push(wizard, caster, 12)
    duel.run(0.3)
    assert slowed.x < free.x - 1
    duel.run(5)
    assert slowed.x == pytest.approx(free.x, abs=0.1)


def test_an_enemys_bolt_crawls_through_a_bubble_and_keeps_its_range(duel):
    def flight_s(with_bubble, shooter_casts_it=False):
        duel = Duel()
        shooter, target = duel.wizard(10), duel.wizard(23)
        if with_bubble:
            duel.cast(shooter if shooter_casts_it else target, "bubble", (16.5, 15.5))
        duel.run(0.4)
        duel.cast(shooter, "firebolt", target)
        began = duel.world.tick
        while target.health == 100 and duel.world.tick < 300:
            duel.run(1 / 60)
        return (duel.world.tick - began) / 60

    bubble, bolt = BOOK.spell("bubble"), BOOK.spell("firebolt")
    inside_s = 2 * bubble.radius_tiles / bolt.speed_tiles_per_s
    assert flight_s(True) - flight_s(False) == pytest.approx(inside_s / bubble.pace - inside_s, abs=0.06)
    assert flight_s(True, shooter_casts_it=True) == flight_s(False)


@pytest.mark.parametrize("key", KINDS)
def test_a_bubble_slows_things(duel, key):
    caster, slowed, free = duel.wizard(10, 10), put(duel, key, 10), put(duel, key, 10, 27)
    spell = duel.cast(caster, "bubble", (11, 15.5))
    duel.run(0.4)
    for thing in (slowed, free):
        thing.pull(caster.id, 8, 0)
    duel.run(0.2)
    assert (slowed.x - 10) / (free.x - 10) == pytest.approx(spell.pace, rel=0.2)


def test_a_gust_shoves_all_in_its_width_unless_a_wall_shelters_them():
    duel = Duel({(13, 17): Tile.WALL})
    caster, ball = duel.wizard(10), put(duel, "ball", 13, 14)
    ahead, sheltered, aside, behind = duel.wizard(14), duel.wizard(14.5, 17.5), duel.wizard(14, 20), duel.wizard(8)
    duel.cast(caster, "gust")
    duel.run(3)
    assert ahead.x > 17
    assert ball.x > 20
    assert (ahead.health, ahead.last_foe, ball.owner) == (100, caster.id, caster.id)
    assert (caster.x, sheltered.x, aside.x, behind.x) == (10, 14.5, 14, 8)


def test_a_gust_turns_a_bolt_on_whoever_cast_it(duel):
    caster, enemy = duel.wizard(10), duel.wizard(23)
    bolt = duel.cast(enemy, "firebolt", caster)
    duel.cast(caster, "gust", enemy)
    duel.run(2)
    assert (caster.health, enemy.health, enemy.last_foe) == (100, 100 - bolt.damage, caster.id)


def test_a_mirror_returns_a_gust(duel):
    caster, mirror = duel.wizard(10), duel.wizard(15)
    duel.cast(mirror, "mirror")
    duel.cast(caster, "gust", mirror)
    duel.run(2)
    assert mirror.x == 15
    assert caster.x < 8
