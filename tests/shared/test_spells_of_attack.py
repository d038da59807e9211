"""The rules of the four bolts beside Firebolt, and of Drain, Orbit and Fissure."""

import math

import pytest

from maps.tiles import Tile
from shared.sim.events import SpellCast, WizardHit
from shared.sim.inputs import Input
from shared.sim.things.bouncing import Bouncing
from tests.duels import BOOK, Duel, column


@pytest.fixture
def duel():
    return Duel()


@pytest.mark.parametrize(("gap", "pellets"), [(2, 5), (4, 3), (6.5, 1), (10, 0)])
def test_fewer_of_scatters_pellets_hit_the_further_they_fly(duel, gap, pellets):
    caster, victim = duel.wizard(10), duel.wizard(10 + gap)
    duel.cast(caster, "scatter", victim)
    duel.run(1)
    assert len(duel.seen(WizardHit)) == pellets


@pytest.mark.parametrize(("team", "aim", "casts"), [(1, (1, 0), 3), (1, (0, 1), 1), (0, (1, 0), 1)])
def test_only_a_hit_on_an_enemy_recharges_repeater(duel, team, aim, casts):
    caster, _ = duel.wizard(10, team=0), duel.wizard(12, team=team)
    caster.learn([BOOK.spell("repeater")])
    duel.held[caster.id] = Input.of(aim=aim, buttons=1)
    duel.run(1.4)
    assert len(duel.seen(SpellCast)) == casts


def test_a_hit_that_its_caster_cannot_see_recharges_nothing():
    duel = Duel(column(14), fog=True)
    caster, hidden = duel.wizard(16), duel.wizard(26)
    duel.cast(caster, "repeater", hidden)
    caster.place(10, 15.5)
    ready_tick = caster.ready_ticks[0]
    duel.run(1)
    assert (hidden.health < 100, caster.ready_ticks[0]) == (True, ready_tick)


def test_cannon_throws_its_caster_back_and_smashes_through_a_bolt(duel):
    caster, enemy = duel.wizard(10), duel.wizard(20)
    spell = duel.cast(caster, "cannon", enemy)
    duel.cast(enemy, "firebolt", caster)
    duel.run(3)
    assert 10 - caster.x == pytest.approx(spell.recoil_tiles, rel=0.03)
    assert (caster.health, enemy.health) == (100, 100 - spell.damage)


def test_two_cannonballs_end_each_other(duel):
    left, right = duel.wizard(10), duel.wizard(20)
    duel.cast(left, "cannon", right)
    duel.cast(right, "cannon", left)
    duel.run(2)
    assert (left.health, right.health) == (100, 100)


@pytest.mark.parametrize("gap", [6, 8, 10.5])
def test_twins_go_round_a_pillar_and_meet_at_the_aim(gap):
    duel = Duel({(int(10.5 + gap / 2), 15): Tile.WALL})
    caster, victim = duel.wizard(10.5), duel.wizard(10.5 + gap)
    spell = duel.cast(caster, "twins", victim)
    duel.run(3)
    assert (victim.health, victim.y) == (pytest.approx(100 - 2 * spell.damage), pytest.approx(15.5, abs=0.1))


def test_a_mirror_sends_twins_back_along_their_curves(duel):
    caster, mirror = duel.wizard(10), duel.wizard(18)
    duel.cast(mirror, "mirror")
    spell = duel.cast(caster, "twins", mirror)
    duel.run(2)
    assert (caster.health, mirror.health) == pytest.approx((100 - 2 * spell.damage, 100))


def test_drain_heals_by_what_it_takes_and_so_shortens_the_next_push(duel):
    caster, victim = duel.wizard(10), duel.wizard(15)
    caster.health = 30
    spell = duel.cast(caster, "drain", victim)
    duel.run(3)
    sipped = spell.sip_damage * spell.lasts_s * 2
    assert (victim.health, caster.health) == pytest.approx(
        (100 - spell.damage - sipped, 30 + sipped * spell.heal_share)
    )
    bolt = duel.cast(victim, "firebolt", caster)
    duel.run(4)
    assert (10 - caster.x) / bolt.push_tiles == pytest.approx(1.7 - sipped * spell.heal_share / 100, rel=0.02)


@pytest.mark.parametrize("escape", ["bulwark", "phase"])
def test_drains_thread_can_be_cut(duel, escape):
    caster, victim = duel.wizard(10), duel.wizard(15)
    caster.health = 30
    spell = duel.cast(caster, "drain", victim)
    duel.run(0.4)
    duel.cast(victim, escape, (12.5, 15.5))
    duel.run(3)
    assert (caster.health, victim.health) == (30, 100 - spell.damage)


def test_drain_takes_nothing_from_a_friend(duel):
    caster, friend = duel.wizard(10, team=0), duel.wizard(15, team=0)
    caster.health = 30
    duel.cast(caster, "drain", friend)
    duel.run(3)
    assert (caster.health, friend.health) == (30, 100)


def test_motes_block_most_bolts_one_each_and_let_their_casters_by():
    blocked = 0
    for turn in range(12):
        duel, angle = Duel(), turn * math.tau / 12
        caster, enemy = duel.wizard(20), duel.wizard(20 + 6 * math.cos(angle), 15.5 + 6 * math.sin(angle))
        spell = duel.cast(caster, "orbit")
        duel.cast(enemy, "firebolt", caster)
        duel.run(0.6)
        blocked += caster.health == 100
        assert len(duel.world.entities) == spell.motes - (caster.health == 100)
        duel.cast(caster, "firebolt", enemy)
        duel.run(0.8)
        assert enemy.health < 100
    assert blocked > 6


def test_a_mote_is_spent_on_shoving_an_enemy_away(duel):
    caster, enemy, friend = duel.wizard(20, team=0), duel.wizard(20, 17.2, team=1), duel.wizard(20, 14, team=0)
    spell = duel.cast(caster, "orbit")
    duel.run(2)
    assert (enemy.health, friend.y, len(duel.world.entities)) == (100 - spell.damage, 14, spell.motes - 1)
    assert enemy.y > 20
    duel.run(spell.lasts_s)
    assert duel.world.entities == []


def test_fissure_warns_then_hits_once_and_leaves_lava_for_a_while(duel):
    caster, victim, beside = duel.wizard(10.5), duel.wizard(15), duel.wizard(15, 17.5)
    spell = duel.cast(caster, "fissure", victim)
    duel.run(spell.crack_s - 0.1)
    assert (victim.health, duel.world.terrain.tiles.count(Tile.LAVA)) == (100, 0)
    duel.run(0.7)
    assert [hit.wizard for hit in duel.seen(WizardHit)] == [victim.id]
    assert all(duel.world.terrain.at(x, 15) == Tile.LAVA for x in range(13, 21))
    assert (victim.ground, victim.last_foe) == (Tile.LAVA, caster.id)
    duel.run(spell.lava_s)
    assert (caster.health, beside.health, duel.world.terrain.tiles.count(Tile.LAVA)) == (100, 100, 0)


def test_a_wall_ends_a_fissure():
    duel = Duel(column(16))
    caster, sheltered = duel.wizard(10), duel.wizard(17.5)
    duel.cast(caster, "fissure", sheltered)
    duel.run(2)
    assert sheltered.health == 100
    assert [duel.world.terrain.at(x, 15) for x in (15, 16, 17)] == [Tile.LAVA, Tile.WALL, Tile.FLOOR]


@pytest.mark.parametrize(
    ("key", "gap"),
    [("scatter", 3), ("repeater", 5), ("cannon", 5), ("twins", 5), ("drain", 5), ("orbit", 2), ("fissure", 5)],
)
def test_it_pushes_the_ball(duel, key, gap):
    caster, ball = duel.wizard(10), BOOK.kind("ball", Bouncing).make(10 + gap, 15.5)
    duel.world.add_thing(ball)
    duel.cast(caster, key, ball)
    duel.run(2)
    assert ball.x > 13 + gap
    assert ball.owner == caster.id
