"""One rule or more for each spell, and for each way that spells meet."""

from collections import Counter

import pytest

from maps.tiles import Tile
from shared.sim.events import Cause, SpellCast, WizardDied, WizardHit
from shared.sim.spell import SLOTS
from shared.sim.wizard import Status
from tests.duels import BOOK, Duel, column, region


@pytest.fixture
def duel():
    return Duel()


def tiles_of(duel, tile):
    return duel.world.terrain.tiles.count(tile)


def test_a_cast_during_a_cooldown_does_nothing(duel):
    caster = duel.wizard(10)
    spell = duel.cast(caster, "blink", (13, 15.5))
    duel.run(spell.cooldown_s - 2 / 60)
    duel.cast(caster, "blink", (16, 15.5))
    assert (caster.x, len(duel.seen(SpellCast))) == (13, 1)
    duel.cast(caster, "blink", (16, 15.5))
    assert (caster.x, len(duel.seen(SpellCast))) == (16, 2)


def test_firebolt_does_a_little_damage_and_a_lot_of_push(duel):
    caster, victim = duel.wizard(10), duel.wizard(18)
    spell = duel.cast(caster, "firebolt", victim)
    duel.run(4)
    assert victim.health == 100 - spell.damage
    assert victim.x - 18 == pytest.approx(spell.push_tiles, rel=0.02)


def test_firebolt_ends_at_its_range(duel):
    caster, far = duel.wizard(10), duel.wizard(25)
    duel.cast(caster, "firebolt", far)
    duel.run(2)
    assert (far.health, duel.world.entities) == (100, [])


def test_the_push_about_doubles_near_death(duel):
    caster, victim = duel.wizard(10), duel.wizard(18)
    victim.health = 10
    spell = duel.cast(caster, "firebolt", victim)
    duel.run(4)
    assert (victim.x - 18) / spell.push_tiles == pytest.approx(1.9, rel=0.02)


def test_a_killing_spell_is_credited_to_its_caster(duel):
    caster, victim = duel.wizard(10), duel.wizard(18)
    victim.health = 1
    duel.cast(caster, "firebolt", victim)
    duel.run(1)
    assert [(death.killer, death.cause) for death in duel.seen(WizardDied)] == [(caster.id, Cause.SPELL)]


def test_friends_push_but_do_not_hurt(duel):
    caster, friend = duel.wizard(10, team=0), duel.wizard(18, team=0)
    duel.cast(caster, "firebolt", friend)
    duel.run(3)
    assert friend.health == 100
    assert friend.x > 22


def test_spells_pass_through_the_protected_until_they_cast(duel):
    caster, fresh = duel.wizard(10), duel.wizard(14)
    fresh.statuses[Status.PROTECTED] = 1000
    duel.cast(caster, "firebolt", fresh)
    duel.run(2)
    assert fresh.health == 100
    duel.cast(fresh, "firebolt", (14, 0))
    duel.cast(caster, "firebolt", fresh)
    duel.run(1)
    assert fresh.health < 100


def test_blink_keeps_your_pushes(duel):
    enemy, wizard = duel.wizard(2), duel.wizard(10)
    duel.push(wizard, enemy, 11)
    duel.cast(wizard, "blink", (10, 0))
    duel.run(4)
    assert (wizard.x, wizard.y) == pytest.approx((15, 10.5), abs=0.1)


@pytest.mark.parametrize("aim_x", [12.9, 13.1, 13.4, 13.6, 13.9, 14.2, 15])
def test_blink_crosses_a_wall_but_never_ends_in_one(aim_x):
    duel = Duel(column(13))
    wizard = duel.wizard(10)
    duel.cast(wizard, "blink", (aim_x, 15.5))
    assert wizard.x <= 12.56 if aim_x < 13.5 else wizard.x >= 14.44


def test_ram_hands_its_push_to_whoever_it_hits(duel):
    caster, victim = duel.wizard(10), duel.wizard(13)
    spell = duel.cast(caster, "ram", victim)
    duel.run(4)
    assert caster.x < 12.6
    assert victim.x - 13 == pytest.approx(spell.push_tiles, rel=0.05)


def test_a_ram_that_misses_carries_you_its_whole_range(duel):
    caster = duel.wizard(10)
    spell = duel.cast(caster, "ram")
    duel.run(3)
    assert caster.x - 10 == pytest.approx(spell.range_tiles, rel=0.02)


def test_swap_trades_places_and_earns_the_kill():
    duel = Duel(region(0, 12, Tile.LAVA))
    caster, victim = duel.wizard(10), duel.wizard(20)
    duel.cast(caster, "swap", victim)
    duel.run(1)
    assert (caster.x, victim.x) == (20, 10)
    duel.run(7)
    assert [(death.killer, death.cause) for death in duel.seen(WizardDied)] == [(caster.id, Cause.KNOCKOUT)]


def test_lightning_strikes_only_the_first_in_line_and_only_after_its_wind_up(duel):
    caster, first, second = duel.wizard(10), duel.wizard(18), duel.wizard(20)
    spell = duel.cast(caster, "lightning", first)
    duel.run(spell.windup_s - 2 / 60)
    assert (first.health, len(duel.world.entities)) == (100, 1)
    duel.run(1 / 60)
    assert (first.health, second.health) == (100 - spell.damage, 100)


def test_a_wind_up_ends_with_its_caster(duel):
    caster, spared = duel.wizard(10), duel.wizard(12)
    duel.cast(caster, "nova")
    caster.health = 0
    duel.run(1)
    assert spared.health == 100


def test_seeker_homes_on_an_enemy_and_not_on_a_friend(duel):
    caster, friend, enemy = duel.wizard(10, team=0), duel.wizard(16, 12, team=0), duel.wizard(18, 22)
    duel.cast(caster, "seeker", (20, 15.5))
    duel.run(3)
    assert [hit.wizard for hit in duel.seen(WizardHit)] == [enemy.id]
    assert friend.x == 16


def test_boomerang_curves_round_a_pillar_and_comes_back():
    duel = Duel({(14, 15): Tile.WALL})
    caster, victim = duel.wizard(10), duel.wizard(18)
    duel.cast(caster, "boomerang", victim)
    duel.run(0.7)
    assert victim.health < 100
    (blade,) = duel.world.entities
    duel.run(1.5)
    assert not duel.world.entities
    assert blade.x < 15.1


def test_boomerang_cuts_through_one_wizard_to_the_next(duel):
    caster, near, far = duel.wizard(10), duel.wizard(14, 14.2), duel.wizard(18)
    duel.cast(caster, "boomerang", far)
    duel.run(0.7)
    assert [hit.wizard for hit in duel.seen(WizardHit)] == [near.id, far.id]


def test_ricochet_bounces_off_a_wall():
    duel = Duel(column(20))
    caster, victim = duel.wizard(15, 10), duel.wizard(15, 20)
    duel.cast(caster, "ricochet", (20, 15))
    duel.run(1)
    assert victim.health < 100


@pytest.mark.parametrize("key", ["firebolt", "swap", "seeker", "boomerang", "ricochet", "tether", "frost", "gravity"])
def test_mirror_returns_anything_that_flies(duel, key):
    caster, mirror = duel.wizard(10), duel.wizard(14)
    duel.cast(mirror, "mirror")
    duel.cast(caster, key, mirror)
    (flying,) = duel.world.entities
    while flying.owner == caster.id and not flying.gone:
        duel.run(1 / 60)
    assert flying.owner == mirror.id
    assert flying.vx < 0
    duel.run(1)
    assert mirror.health == 100
    assert caster.last_foe == mirror.id


def test_mirror_does_not_stop_lightning(duel):
    caster, mirror = duel.wizard(10), duel.wizard(14)
    duel.cast(mirror, "mirror")
    duel.cast(caster, "lightning", mirror)
    duel.run(0.6)
    assert mirror.health < 100


def test_anchor_removes_enemy_pushes_but_not_your_own_or_a_friends(duel):
    wizard, friend, enemy = duel.wizard(20, team=0), duel.wizard(2, 2, team=0), duel.wizard(2, 8)
    duel.push(wizard, enemy, 11)
    duel.push(wizard, wizard, 0, 4.4)
    duel.push(wizard, friend, 0, 2.2)
    duel.cast(wizard, "anchor")
    duel.run(4)
    assert (wizard.x, wizard.y) == pytest.approx((20, 18.5), abs=0.06)


def test_while_anchored_a_hit_hurts_but_does_not_move_you(duel):
    caster, anchored = duel.wizard(10), duel.wizard(14)
    duel.cast(anchored, "anchor")
    duel.cast(caster, "firebolt", anchored)
    duel.run(2)
    assert anchored.x == 14
    assert anchored.health < 100


def test_bulwark_raises_a_brittle_wall_that_takes_one_bolt_and_later_goes(duel):
    caster, sheltered = duel.wizard(10), duel.wizard(20)
    spell = duel.cast(sheltered, "bulwark", (17.5, 15.5))
    assert [duel.world.terrain.at(17, y) for y in range(13, 18)] == [Tile.FLOOR, *[Tile.BRITTLE] * 3, Tile.FLOOR]
    duel.cast(caster, "firebolt", sheltered)
    duel.run(1)
    assert (sheltered.health, tiles_of(duel, Tile.BRITTLE)) == (100, 2)
    duel.run(spell.lasts_s)
    assert duel.world.terrain.edits == {}


def test_a_bolt_breaks_a_brittle_wall_for_good_and_you_can_walk_through():
    duel = Duel(column(14, Tile.BRITTLE))
    wizard = duel.wizard(12)
    duel.walk(wizard, 1)
    duel.run(1)
    assert wizard.x < 13.6
    duel.cast(wizard, "firebolt")
    duel.run(2)
    assert wizard.x > 16
    assert duel.world.terrain.edits == {(14, 15): Tile.FLOOR}


def test_gravity_pulls_everyone_but_its_caster(duel):
    caster, victim = duel.wizard(10), duel.wizard(13, 17.5)
    duel.cast(caster, "gravity")
    duel.run(1)
    assert caster.x == 10
    assert victim.y < 16.5
    assert victim.last_foe == caster.id


@pytest.mark.parametrize("well", [False, True])
def test_gravity_bends_a_bolt_off_its_mark(duel, well):
    shooter, target, bender = duel.wizard(10), duel.wizard(22), duel.wizard(15, 20)
    if well:
        duel.cast(bender, "gravity", (15, 0))
        duel.run(0.2)
    duel.cast(shooter, "firebolt", target)
    duel.run(0.8)
    assert (target.health == 100) == well


def test_tether_drags_a_wizard_to_you(duel):
    caster, victim = duel.wizard(10), duel.wizard(19)
    duel.cast(caster, "tether", victim)
    duel.run(1.4)
    assert victim.x < 13


def test_tether_drags_you_to_a_wall():
    duel = Duel(column(19))
    caster = duel.wizard(10)
    duel.cast(caster, "tether")
    duel.run(1.4)
    assert caster.x > 16


def test_frost_slows_and_ices_the_floor_for_a_while(duel):
    caster, victim = duel.wizard(10), duel.wizard(15)
    spell = duel.cast(caster, "frost", victim)
    duel.walk(victim, 1)
    duel.run(1)
    assert victim.vx - sum(push.vx for push in victim.pushes) == pytest.approx(4 * 0.55, abs=0.1)
    assert tiles_of(duel, Tile.ICE) >= 9
    duel.run(spell.ice_s)
    assert (tiles_of(duel, Tile.ICE), victim.statuses) == (0, {})


def test_frost_makes_a_push_longer(duel):
    caster, victim = duel.wizard(10), duel.wizard(13)
    frost = duel.cast(caster, "frost", victim)
    duel.run(0.2)
    bolt = duel.cast(caster, "firebolt", victim)
    duel.run(6)
    assert victim.x - 13 > 1.7 * (frost.push_tiles + bolt.push_tiles)


def test_nova_throws_those_near_and_in_the_open():
    duel = Duel({(18, 15): Tile.WALL})
    caster, near, far, sheltered = duel.wizard(20), duel.wizard(22), duel.wizard(20, 21), duel.wizard(17.3)
    duel.cast(caster, "nova")
    duel.run(3)
    assert near.x > 27
    assert [wizard.health for wizard in (caster, far, sheltered)] == [100] * 3


def test_meteor_lands_late_breaks_walls_and_leaves_lava_for_a_while():
    duel = Duel(column(14) | {(19, 15): Tile.WALL})
    caster, victim = duel.wizard(10), duel.wizard(20.5)
    spell = duel.cast(caster, "meteor", (19.5, 15.5))
    duel.run(spell.fall_s - 0.1)
    assert victim.health == 100
    duel.run(0.2)
    assert victim.health < 90
    assert duel.world.terrain.at(19, 15) == Tile.LAVA
    duel.run(spell.lava_s)
    assert duel.world.terrain.edits == {(19, 15): Tile.FLOOR}


def test_boulder_bowls_a_wizard_over(duel):
    caster, victim = duel.wizard(10), duel.wizard(16)
    spell = duel.cast(caster, "boulder", victim)
    duel.run(3)
    assert victim.health == 100 - spell.damage
    assert victim.x > 22


def test_anyone_can_shoot_a_boulder_and_then_it_is_theirs(duel):
    caster, other = duel.wizard(10), duel.wizard(40)
    duel.cast(caster, "boulder")
    (boulder,) = duel.world.entities
    duel.run(3)
    duel.cast(other, "firebolt", boulder)
    duel.run(1)
    assert boulder.owner == other.id
    assert boulder.vx < -4


def test_anyone_can_push_a_boulder_by_walking(duel):
    caster, other = duel.wizard(10), duel.wizard(30, 25)
    duel.cast(caster, "boulder")
    (boulder,) = duel.world.entities
    duel.run(5)
    other.place(boulder.x + 0.3, 17)
    duel.walk(other, 0, -1)
    duel.run(0.7)
    assert boulder.y < 15
    assert other.health == 100


def test_mine_waits_for_an_enemy(duel):
    caster, enemy = duel.wizard(10), duel.wizard(16)
    spell = duel.cast(caster, "mine", (11, 15.5))
    duel.run(3)
    assert len(duel.world.entities) == 1
    duel.walk(enemy, -1)
    duel.run(1.5)
    assert (caster.health, enemy.health, duel.world.entities) == (100, 100 - spell.damage, [])


def test_a_mine_can_be_shot_from_afar(duel):
    caster, enemy = duel.wizard(10), duel.wizard(22)
    duel.cast(caster, "mine", (14, 15.5))
    duel.cast(enemy, "firebolt", (14, 15.5))
    duel.run(1)
    assert (caster.health, enemy.health, duel.world.entities) == (100, 100, [])


@pytest.mark.parametrize("gap", [8, 8.1, 8.2, 8.3, 8.45])
def test_bolts_collide_in_the_air(duel, gap):
    left, right = duel.wizard(10), duel.wizard(10 + gap)
    duel.cast(left, "firebolt", right)
    duel.cast(right, "ricochet", left)
    duel.run(1)
    assert (left.health, right.health, duel.world.entities) == (100, 100, [])


def test_there_are_five_spells_a_slot_and_each_level_improves_on_the_last():
    assert Counter(spell.slot for spell in BOOK.by_key.values()) == dict.fromkeys(SLOTS, 5)
    for key in BOOK.by_key:
        one, two, three = (BOOK.spell(key, level).cooldown_s for level in (1, 2, 3))
        assert one > two > three
