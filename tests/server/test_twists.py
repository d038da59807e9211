"""Each twist changes any mode, for the server, the bots and the clients alike."""

import math

import pytest

from maps import catalog
from maps.tiles import Tile
from server.bots.bot import Bot
from server.bots.skill import SKILLS
from server.match.twists import TWISTS, twist_called
from shared.base.errors import UserError
from shared.sim.events import SpellCast, SpellLanded, WizardDied
from shared.sim.inputs import Input
from shared.sim.stats import PLAIN
from shared.sim.units import NOBODY
from shared.wire.messages import Configure
from tests.duels import arena
from tests.matches import kill, new_match, run, run_to
from tests.seeded_network import Network, Weather


def spells_in_play(match, number=0):
    return [spell for spell in match.world.wizards[number].spells if spell]


@pytest.mark.parametrize(
    ("twist", "stat"), [("double_push", "push_given"), ("quick_recharge", "recharge"), ("giants", "size")]
)
def test_a_twist_of_stats_holds_for_those_who_return(twist, stat):
    match = new_match(mode="deathmatch", twists=(twist,))
    run_to(match, "fight")
    kill(match, 1)
    run(match, 4)
    assert [getattr(wizard.stats, stat) > 1.5 for wizard in match.world.wizards.values()] == [True, True]


def test_random_spells_keeps_slots_and_levels_and_gives_the_bought_ones_back():
    match = new_match(twists=("random_spells",), seed=1)
    run_to(match, "shop")
    seat, drawn = match.seats[0], set()
    assert match.buy(seat, "blink")
    assert match.buy(seat, "nova")
    bought = sorted(seat.spells, key=lambda spell: spell.slot_index)
    for _ in range(4):
        assert spells_in_play(match) == bought
        run_to(match, "fight")
        assert [(it.slot, it.level) for it in spells_in_play(match)] == [(it.slot, it.level) for it in bought]
        drawn.add(tuple(it.key for it in spells_in_play(match)))
        kill(match, 1)
        run_to(match, "shop", ready=False)
    assert len(drawn) > 1


def test_where_spells_are_free_picking_one_does_not_undo_random_spells():
    match = new_match(mode="deathmatch", twists=("random_spells",))
    run_to(match, "fight")
    drawn = spells_in_play(match)
    for key in ("mine", "meteor", "ram"):
        match.buy(match.seats[0], key)
        match.step({})
        assert spells_in_play(match) == drawn


def test_meteor_rain_is_nobodys_and_waits_for_the_fight():
    match = new_match(twists=("meteor_rain",))
    run_to(match, "shop")
    assert run(match, 10) == []
    run_to(match, "fight")
    assert {event.owner for event in run(match, 10) if isinstance(event, SpellLanded)} == {NOBODY}


def test_a_wildcard_brings_every_other_twist_before_it_repeats_one():
    match, seen = new_match(twists=("wildcard", "giants"), rounds=9), []
    assert match.twists == ("giants", "wildcard")
    for _ in range(8):
        run_to(match, "fight")
        always, drawn = match.twists
        assert always == "giants"
        seen.append(drawn)
        kill(match, 1)
    assert set(seen[:6]) == TWISTS.keys() - {"wildcard", "giants"}
    assert seen[6] != seen[5]


def test_on_all_ice_a_slide_goes_further_and_is_predicted():
    slides = []
    for twists in ((), ("ice",)):
        network = Network([arena()], settings={"twists": twists})
        player = network.join(Weather(round_trip_s=0.2))
        player.wizard.place(10, 15)
        player.wizard.add_push(NOBODY, 10, 0, 2.2)
        network.run(0.5)
        for _ in range(30):
            network.run(0.1)
            assert player.game.prediction.last_miss_tiles < 0.01
        slides.append(player.wizard.x - 10)
        assert player.game.terrain.tiles == network.room.match.world.terrain.tiles
        assert Tile.ICE not in player.game.terrain.as_drawn.tiles
    assert slides[1] > 1.8 * slides[0]


def test_in_fog_on_an_open_map_only_those_near_by_are_sent():
    network = Network([arena()], settings={"twists": ("fog",)})
    player, other = network.join(), network.join()
    for gap, is_seen in ((12, False), (6, True)):
        player.wizard.place(10, 15)
        other.wizard.place(10 + gap, 15)
        network.run(0.5)
        other.intent = Input.of(aim=(1, 0), buttons=1)
        network.run(2)
        assert (other.game.me in player.snapshots[-1].wizards) == is_seen
        assert bool(player.events(SpellCast)) == is_seen
        other.intent = Input()
    assert player.game.room.fogged


@pytest.mark.parametrize("twist", ["fog", "ice", "giants"])
def test_bots_find_and_fight_each_other(twist):
    match = new_match(people=0, bots=4, mode="deathmatch", twists=(twist,), arenas=[catalog.playable("brink")])
    bots = [Bot(seat, SKILLS["normal"], match.rng) for seat in match.seats.values()]
    events = [it for _ in range(3600) for it in match.step({bot.seat.id: bot.next_input(match) for bot in bots})]
    deaths = [event for event in events if isinstance(event, WizardDied)]
    assert sum(death.killer != NOBODY for death in deaths) >= max(1, math.ceil(len(deaths) * 0.7))


def test_the_leader_switches_twists_and_everyone_is_told_their_names():
    network = Network()
    leader, guest = network.join(), network.join()
    for twists, titles in ((("giants", "fog"), ["Giants", "Fog"]), (("nonsense",), ["Giants", "Fog"]), ((), [])):
        leader.link.send(Configure(settings=leader.game.room.settings.model_copy(update={"twists": twists})))
        network.run(1)
        assert [twist.title for twist in guest.game.twists] == titles
        assert (guest.game.stats_of(guest.game.me) != PLAIN) == bool(titles)


def test_a_twist_is_known_by_its_key_or_its_title_however_typed():
    assert [twist_called(word) for word in ("ICE", "All ice", " meteor-rain")] == ["ice", "ice", "meteor_rain"]
    with pytest.raises(UserError, match="giants"):
        twist_called("gaints")
