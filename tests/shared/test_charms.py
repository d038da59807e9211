"""What each charm does, alone and with others."""

import math

import pytest

from maps.tiles import Tile
from shared.base.errors import UserError
from shared.sim import spellbook
from shared.sim.charms.limits import MOST_IN_THE_WORLD, MOST_OF_ONE_OWNER
from shared.sim.charms.worn import put_on
from shared.sim.events import CharmActed, SpellLanded, TileChanged, WizardHit
from shared.sim.units import ticks
from shared.sim.wizard import FULL_HEALTH, Status
from tests.duels import BOOK, Duel, column, region


def bearer(duel, *keys, x=10, y=15.5, team=None):
    wizard = duel.wizard(x, y, team)
    put_on(wizard, [BOOK.charm(key) for key in keys])
    return wizard


def hits(duel):
    return [hit.wizard for hit in duel.seen(WizardHit)]


def flying(duel):
    return [entity.spell.key for entity in duel.world.entities]


def acted(duel):
    return [BOOK.charms[event.charm].key for event in duel.seen(CharmActed)]


def slide_from_a_bolt(*keys, tiles=4, victim=()):
    duel = Duel()
    me, foe = bearer(duel, *keys), bearer(duel, *victim, x=10 + tiles)
    duel.cast(me, "firebolt", foe)
    duel.run(5)
    return foe.x - 10 - tiles


@pytest.mark.parametrize("spell", ["firebolt", "ricochet", "frost"])
def test_needle_goes_through_a_row_of_wizards(spell):
    duel = Duel()
    me, near, far = bearer(duel, "needle"), duel.wizard(13), duel.wizard(19)
    duel.cast(me, spell, far)
    duel.run(1)
    assert hits(duel) == [near.id, far.id]


def test_needle_wins_a_clash_in_the_air():
    duel = Duel()
    me, foe = bearer(duel, "needle"), duel.wizard(20)
    duel.cast(me, "firebolt", foe)
    duel.cast(foe, "firebolt", me)
    duel.run(1)
    assert hits(duel) == [foe.id]


def test_bank_shot_leaves_a_wall_for_the_nearest_enemy():
    duel = Duel(column(16))
    me, foe = bearer(duel, "bank_shot"), duel.wizard(12, 22)
    duel.cast(me, "firebolt", (16, 15.5))
    duel.run(2)
    assert hits(duel) == [foe.id]


@pytest.mark.parametrize("paint", [None, column(18)])
def test_homeward_hits_whoever_steps_in_behind_it_and_pulls_them_in(paint):
    duel = Duel(paint)
    me = bearer(duel, "homeward")
    duel.cast(me, "firebolt")
    duel.run(0.4)
    foe = duel.wizard(14)
    duel.run(3)
    assert hits(duel) == [foe.id]
    assert foe.x < 12
    assert not duel.world.entities


def test_snowball_hits_harder_from_further_off():
    assert slide_from_a_bolt("snowball", tiles=2) == pytest.approx(slide_from_a_bolt(tiles=2), rel=0.1)
    assert slide_from_a_bolt("snowball", tiles=13) > 1.3 * slide_from_a_bolt(tiles=13)


def test_splinter_splits_once_and_its_shards_spare_the_wizard_they_came_from():
    duel = Duel(column(22))
    me, foe = bearer(duel, "splinter"), duel.wizard(14)
    duel.cast(me, "firebolt", foe)
    duel.run(0.3)
    assert flying(duel) == ["firebolt"] * 3
    duel.run(0.5)
    assert hits(duel) == [foe.id]
    assert not duel.world.entities


@pytest.mark.parametrize(("keys", "aside", "lands"), [((), 1, False), (("hound",), 1, True), (("hound",), 4, False)])
def test_hound_turns_a_near_miss_into_a_hit(keys, aside, lands):
    duel = Duel()
    me, foe = bearer(duel, *keys), duel.wizard(20, 15.5 + aside)
    duel.cast(me, "firebolt")
    duel.run(1)
    assert hits(duel) == [foe.id] * lands


def test_a_mirrored_shot_trades_its_casters_charms_for_the_mirrors():
    duel = Duel()
    me, foe, behind = bearer(duel, "needle"), duel.wizard(16), duel.wizard(7, 15.5)
    duel.cast(foe, "mirror")
    duel.cast(me, "firebolt", foe)
    duel.run(0.8)
    assert hits(duel) == [me.id]
    assert behind.id not in hits(duel)


def test_smoke_lets_a_bolt_pass_until_you_cast():
    duel = Duel()
    me, foe = bearer(duel, "smoke"), duel.wizard(20)
    duel.cast(me, "blink", (12, 15.5))
    duel.cast(foe, "firebolt", me)
    duel.run(0.7)
    assert hits(duel) == []
    duel.cast(me, "firebolt")
    assert Status.PROTECTED not in me.statuses


@pytest.mark.parametrize("escape", ["blink", "ram", "swap"])
def test_parting_gift_blasts_the_spot_that_any_escape_left(escape):
    duel = Duel()
    me, foe = bearer(duel, "parting_gift"), duel.wizard(8)
    duel.cast(me, escape, (15, 15.5))
    assert hits(duel) == [foe.id]
    assert [(event.x, event.y) for event in duel.seen(SpellLanded)] == [(10, 15.5)]


def test_halo_rings_you_with_bolts_and_one_goes_to_your_aim():
    duel = Duel()
    me, foe = bearer(duel, "halo"), duel.wizard(20)
    duel.cast(me, "anchor", foe)
    assert flying(duel) == ["firebolt"] * BOOK.charm("halo").count
    duel.run(1)
    assert hits(duel) == [foe.id]


def test_trident_adds_two_weaker_bolts_to_the_bolt_alone():
    duel = Duel()
    me = bearer(duel, "trident")
    spell = duel.cast(me, "firebolt")
    middle, *sides = duel.world.entities
    assert sorted(math.copysign(1, side.vy) for side in sides) == [-1, 1]
    assert all(side.spell.push_tiles < middle.spell.push_tiles == spell.push_tiles for side in sides)
    duel.run(1)
    duel.cast(me, "seeker")
    assert flying(duel) == ["seeker"]


def test_echo_repeats_a_wound_up_spell_once():
    duel = Duel()
    me = bearer(duel, "echo")
    duel.cast(me, "nova")
    duel.run(5)
    assert len(duel.seen(SpellLanded)) == 2


def test_starfall_lands_where_the_slide_ends():
    duel = Duel()
    me, foe = bearer(duel, "starfall"), duel.wizard(14)
    duel.cast(me, "firebolt", foe)
    duel.run(0.9)
    (mark,) = duel.world.entities
    assert math.dist((mark.x, mark.y), (foe.x, foe.y)) < 1.5
    duel.run(1)
    assert hits(duel) == [foe.id, foe.id]


def test_arc_leaps_to_the_next_enemy_and_stays_ready_without_one():
    duel = Duel()
    me, foe, _friend = bearer(duel, "arc", team=0), duel.wizard(14), duel.wizard(15, 18, team=0)
    duel.cast(me, "firebolt", foe)
    duel.run(0.5)
    assert acted(duel) == []
    other = duel.wizard(19, 10)
    duel.cast(me, "ricochet", foe)
    duel.run(0.6)
    assert hits(duel) == [foe.id, foe.id, other.id]


def test_two_spiteful_wizards_do_not_trade_seekers_for_ever():
    duel = Duel()
    me, foe = bearer(duel, "spite"), bearer(duel, "spite", x=14)
    duel.cast(me, "firebolt", foe)
    duel.run(10)
    assert hits(duel) == [foe.id, me.id, foe.id]


def test_in_fog_spite_does_not_point_out_an_attacker_behind_a_wall():
    duel = Duel(column(20), fog=True)
    me, foe = bearer(duel, "spite", x=15), duel.wizard(24)
    duel.cast(foe, "meteor", me)
    duel.run(1.2)
    assert (hits(duel), acted(duel)) == ([me.id], [])


def test_in_fog_a_hit_in_the_dark_sets_off_no_charm():
    duel = Duel(column(20), fog=True)
    me, foe = bearer(duel, "quickstep", x=15), duel.wizard(25)
    me.ready_ticks[1] = 600
    duel.cast(me, "meteor", foe)
    duel.run(1.2)
    assert (hits(duel), me.ready_ticks[1]) == ([foe.id], 600)


def test_quickstep_and_leech_answer_a_hit_on_an_enemy_but_not_on_a_friend():
    for team, gains in ((1, True), (0, False)):
        duel = Duel()
        me, other = bearer(duel, "quickstep", "leech", team=0), duel.wizard(14, team=team)
        me.health, me.ready_ticks[1] = 50, 600
        duel.cast(me, "firebolt", other)
        duel.run(0.3)
        assert me.ready_ticks[1] == 600 - gains * ticks(BOOK.charm("quickstep").recharge_s)
        duel.run(3)
        drain = BOOK.spell("drain")
        assert me.health == 50 + gains * drain.sip_damage * drain.lasts_s * 2


def test_frostbite_lengthens_the_slide():
    assert slide_from_a_bolt("frostbite") > 1.2 * slide_from_a_bolt()


def test_wildfire_melts_the_way_back_but_not_the_ground_underfoot():
    duel = Duel()
    me, foe = bearer(duel, "wildfire"), duel.wizard(14)
    spell = duel.cast(me, "firebolt", foe)
    duel.run(2)
    assert sum(event.tile == Tile.LAVA for event in duel.seen(TileChanged)) >= 3
    assert foe.health == FULL_HEALTH - spell.damage
    duel.run(BOOK.charm("wildfire").lasts_s)
    assert not duel.world.terrain.edits


@pytest.mark.parametrize(("wall_x", "stunned"), [(16, True), (30, False)])
def test_slam_stuns_against_a_wall(wall_x, stunned):
    duel = Duel(column(wall_x))
    me, foe = bearer(duel, "slam"), duel.wizard(14)
    duel.cast(me, "firebolt", foe)
    duel.run(0.7)
    assert (Status.HELD in foe.statuses) == stunned
    duel.run(BOOK.charm("slam").lasts_s)
    assert not foe.statuses


def test_reaper_recharges_everything_and_last_laugh_answers_it():
    duel = Duel()
    me, foe = bearer(duel, "reaper"), bearer(duel, "last_laugh", x=14)
    foe.health, me.ready_ticks[3:] = 1, [600] * 3
    duel.cast(me, "firebolt", foe)
    duel.run(0.3)
    assert max(me.ready_ticks) <= duel.world.tick
    assert flying(duel) == ["seeker"] * BOOK.charm("last_laugh").count
    duel.run(3)
    assert me.id in hits(duel)


def test_hot_feet_throws_you_back_and_then_needs_its_cooldown():
    duel = Duel(region(16, 60, Tile.LAVA))
    me, foe = bearer(duel, "hot_feet", x=14), duel.wizard(5)
    duel.push(me, foe, 20)
    duel.run(2)
    assert me.x < 14
    duel.push(me, foe, 20)
    duel.run(2)
    assert me.x > 17


def test_colossus_and_pixie_change_the_body_and_the_slide():
    assert slide_from_a_bolt(victim=["colossus"]) < slide_from_a_bolt() < slide_from_a_bolt(victim=["pixie"])
    duel = Duel()
    assert bearer(duel, "pixie").radius < duel.wizard(20).radius < bearer(duel, "colossus", x=30).radius


def test_what_one_charm_casts_is_changed_by_the_others():
    duel = Duel()
    me = bearer(duel, "halo", "needle", "frostbite")
    near, far = duel.wizard(13), duel.wizard(19)
    duel.cast(me, "anchor", far)
    duel.run(1)
    assert hits(duel) == [near.id, far.id]
    assert Status.CHILLED in near.statuses


def test_charms_stop_adding_shots_at_the_cap():
    duel = Duel(column(6) | column(14))
    me, most = bearer(duel, "halo", "splinter", "bank_shot"), 0
    duel.cast(me, "anchor")
    for _ in range(120):
        duel.run(1 / 60)
        most = max(most, len(duel.world.entities))
    assert MOST_OF_ONE_OWNER - 2 <= most <= MOST_OF_ONE_OWNER


@pytest.mark.parametrize(("charm", "walls"), [("bank_shot", column(20)), ("homeward", {})])
@pytest.mark.parametrize("mines", [MOST_IN_THE_WORLD - 2, MOST_IN_THE_WORLD - 1])
def test_in_a_crowded_world_no_charm_keeps_a_shot_in_the_air(charm, walls, mines):
    duel = Duel(walls)
    me, miner = bearer(duel, charm), duel.wizard(50)
    for _ in range(mines):
        BOOK.spell("mine").cast(duel.world, miner)
    duel.cast(me, "firebolt")
    duel.run(0.9)
    assert ("firebolt" in flying(duel)) == (mines + 1 < MOST_IN_THE_WORLD)


@pytest.mark.parametrize(
    "key", [key for key, spell in BOOK.by_key.items() if spell.slot in ("bolt", "escape", "guard")]
)
def test_the_charms_of_a_slot_work_with_each_of_its_spells(key):
    charms = "trident", "parting_gift", "halo"
    duel, plain = Duel(), Duel()
    for each, keys in ((duel, charms), (plain, ())):
        each.cast(bearer(each, *keys), key, (14, 15.5))
    assert len(flying(duel) + duel.seen(SpellLanded)) > len(flying(plain) + plain.seen(SpellLanded))


@pytest.mark.parametrize("key", [key for key, spell in BOOK.by_key.items() if spell.slot in ("strike", "heavy")])
def test_echo_repeats_each_strike_and_heavy_spell(key):
    duel = Duel()
    duel.cast(bearer(duel, "echo"), key, (14, 15.5))
    duel.run(4)
    assert acted(duel) == ["echo"]


def house_rules(tmp_path, text):
    (path := tmp_path / "rules.toml").write_text(text, encoding="utf-8")
    return spellbook.with_overrides(path)


def test_house_rules_tune_a_charm_ban_one_and_make_one_up(tmp_path):
    book = house_rules(
        tmp_path,
        """
        charms.leech.cooldown_s = 9
        charms.arc.dealt = false
        [charms.trapper]
        name = "Trapper"
        summary = "Your escape leaves a Mine."
        rarity = "Rare"
        effect = "cast"
        on = "cast"
        slots = ["Escape"]
        cooldown_s = 1
        spell = "mine"
        """,
    )
    assert (book.charm("leech").cooldown_s, book.charm("arc").dealt) == (9, False)
    duel = Duel()
    me = duel.wizard(10)
    put_on(me, [book.charm("trapper")])
    duel.cast(me, "blink")
    assert flying(duel) == ["mine"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("charms.leech.helth = 1", "charms.leech: unknown key 'helth'"),
        ("charms.halo.count = 99", "charms.halo: count"),
        ("charms.halo.spell = 'fireball'", "charms.halo: there is no spell 'fireball'"),
        ("charms.halo.code = 3", "charms.halo: unknown key 'code'"),
        ("charms.odd = 3", "charms.odd must be a table"),
        ("dealing.most_held = 11", "dealing.most_held"),
    ],
)
def test_a_mistake_in_a_charm_is_named(tmp_path, text, complaint):
    with pytest.raises(UserError, match=complaint):
        house_rules(tmp_path, text)
