from random import Random

import pytest

from maps import catalog
from maps.tiles import GROUND, Tile
from server.bots.bot import Bot
from server.bots.skill import SKILLS
from server.hosted_maps.hosted_map import host_maps
from server.match.policy import Policy
from server.tools.simulate import Simulation
from shared.sim.events import SpellCast, WizardHit
from shared.sim.inputs import Input
from shared.sim.stats import Stats
from shared.sim.units import ticks
from shared.sim.wizard import Status
from tests.duels import BOOK, arena, region
from tests.matches import new_match
from tests.newcomers import first_match, newcomer


class Sparring:
    """One bot against a wizard that the test moves, in the warm-up."""

    def __init__(self, bot_at, other_at, paint=None, level="hard", spells=("firebolt",), seed=0):
        self.match = new_match(people=1, bots=1, arenas=[arena(paint=paint)])
        self.other, self.wizard = self.match.world.wizards.values()
        self.bot = Bot(self.match.seats[1], SKILLS[level], Random(seed), shops=False)
        self.wizard.learn([BOOK.spell(key) for key in spells])
        for wizard, spot in ((self.wizard, bot_at), (self.other, other_at)):
            wizard.place(*spot)
            wizard.statuses.clear()

    def run(self, seconds, other=lambda: Input()):
        steps = range(ticks(seconds))
        return [e for _ in steps for e in self.match.step({0: other(), 1: self.bot.next_input(self.match)})]


def hits_on(wizard, events):
    return sum(isinstance(event, WizardHit) and event.wizard == wizard.id for event in events)


def test_a_bot_finds_its_way_round_a_wall_and_shoots_only_once_it_can_see():
    cup = {(30, y): Tile.WALL for y in range(10, 21)} | {(x, y): Tile.WALL for x in range(25, 30) for y in (10, 20)}
    sparring = Sparring((28, 15), (33, 15), cup)
    assert not [event for event in sparring.run(2) if isinstance(event, SpellCast)]
    assert hits_on(sparring.other, sparring.run(9))


def test_a_bots_other_spells_come_on_top_of_its_bolts_and_not_in_their_place():
    def casts(*spells):
        sparring = Sparring((20, 15), (27, 15), level="normal", spells=spells)
        sparring.other.change_stats("test", Stats(push_taken=0.4))
        keys = []
        for second in range(30):
            sparring.other.health = 100
            events = sparring.run(1, lambda way=(-1) ** second: Input.of((0, way)))
            keys += [BOOK.spells[event.spell].key for event in events if isinstance(event, SpellCast)]
        return keys

    alone, mixed = casts("firebolt"), casts("firebolt", "ricochet", "frost", "meteor")
    assert mixed.count("firebolt") >= len(alone) - 2
    assert len(mixed) >= len(alone) + 8


def test_a_bot_gets_out_of_lava():
    sparring = Sparring((44, 15), (5, 15), region(40, 60, Tile.LAVA), level="easy")
    sparring.run(2.5)
    assert sparring.wizard.ground in GROUND


def test_a_bot_leads_its_shots():
    hits = 0
    for seed in range(6):
        sparring = Sparring((20, 15), (27, 10), seed=seed)
        sparring.wizard.ready_ticks[0] = 20
        hits += hits_on(sparring.other, sparring.run(1.3, lambda: Input.of((0, 1))))
    assert hits >= 5


def test_a_quicker_bot_dodges_more():
    hits = dict.fromkeys(("easy", "hard"), 0)
    for level in hits:
        sparring = Sparring((30, 15), (22, 15), level=level, spells=())
        wizard, other = sparring.wizard, sparring.other

        def shoot(wizard=wizard, other=other):
            wizard.health = 100
            lead_s = abs(complex(wizard.x - other.x, wizard.y - other.y)) / 18
            return Input.of(
                aim=(wizard.x + wizard.vx * lead_s - other.x, wizard.y + wizard.vy * lead_s - other.y), buttons=1
            )

        hits[level] = hits_on(wizard, sparring.run(60, shoot))
    assert hits["hard"] < 0.6 * hits["easy"]


def test_a_bot_takes_the_inland_side_so_that_its_pushes_go_outwards():
    sparring = Sparring((50, 8), (50, 15), region(56, 60, Tile.LAVA), spells=())
    sides = []
    for _ in range(20):
        sparring.run(0.5)
        sides.append(sparring.wizard.x < sparring.other.x)
    assert sum(sides) >= 18


@pytest.mark.parametrize("key", ["anchor", "blink", "bulwark", "rewind", "portal"])
def test_a_bot_saves_itself_with_a_spell(key):
    sparring = Sparring((33, 15), (5, 15), region(40, 60, Tile.LAVA), spells=(key,))
    sparring.wizard.add_push(0, 34, 0, 2.2)
    assert [event.spell for event in sparring.run(2) if isinstance(event, SpellCast)] == [BOOK.spell(key).code]
    assert sparring.wizard.ground in GROUND


def casts_in(events):
    return [BOOK.spells[event.spell].key for event in events if isinstance(event, SpellCast) and event.wizard == 1]


@pytest.mark.parametrize("key", ["scatter", "repeater", "cannon", "twins", "drain", "fissure"])
def test_a_bot_hits_with_each_kind_of_attack(key):
    sparring = Sparring((25, 15), (30, 15), spells=(key,))
    assert hits_on(sparring.other, sparring.run(3))


def test_a_bot_blows_an_enemy_towards_the_lava_and_bubbles_it_there():
    sparring = Sparring((33, 15), (38, 15), region(40, 60, Tile.LAVA), spells=("gust",))
    sparring.run(2)
    assert sparring.other.ground == Tile.LAVA
    sparring.wizard.learn([BOOK.spell("bubble")])
    sparring.wizard.ready_ticks = [0] * 6
    sparring.run(2)
    assert sparring.other.pace < 1


def test_a_bot_does_not_fire_a_cannon_with_lava_at_its_back():
    sparring = Sparring((39, 15), (33, 15), region(40, 60, Tile.LAVA), spells=("cannon",))
    for _ in range(40):
        sparring.run(0.1)
        assert sparring.wizard.ground in GROUND


def test_a_bot_wastes_no_shot_on_a_phased_wizard():
    sparring = Sparring((25, 15), (30, 15), spells=("firebolt", "lightning", "meteor"))
    sparring.other.statuses[Status.PHASED] = sparring.match.world.tick + ticks(3)
    sparring.other.set_solid(False)
    assert casts_in(sparring.run(2.9)) == []
    assert casts_in(sparring.run(1))


@pytest.mark.parametrize("key", ["phase", "orbit", "gust"])
def test_a_bot_answers_a_bolt_with_a_spell(key):
    sparring = Sparring((30, 15), (22, 15), spells=(key,))
    sparring.wizard.change_stats("slow", Stats(speed=0.4))
    assert casts_in(sparring.run(0.5, lambda: Input.of(aim=(1, 0), buttons=1))) == [key]


def test_a_bot_steps_off_a_crack_and_out_of_a_bubble():
    for key in ("fissure", "bubble"):
        sparring = Sparring((30, 15), (24, 15), spells=())
        sparring.other.learn([spell := BOOK.spell(key)])
        events = sparring.run(3.3, lambda spell=spell: Input.of(aim=(6, 0), buttons=1 << spell.slot_index))
        assert (hits_on(sparring.wizard, events), sparring.wizard.health, sparring.wizard.pace) == (0, 100, 1)


def test_a_bot_keeps_out_of_a_gate_that_leads_to_lava():
    sparring = Sparring((20, 15), (45, 15), region(50, 60, Tile.LAVA), spells=())
    world, portal = sparring.match.world, BOOK.spell("portal")
    for spot in ((26, 15), (55, 15)):
        world.add_entity(portal.stand_in(0, *spot))
    sparring.run(5)
    assert sparring.wizard.health == 100
    assert sparring.wizard.x > 28


def test_a_bot_spends_its_gold():
    match = new_match(people=0, bots=2)
    bot = Bot(match.seats[0], SKILLS["easy"], Random(0))
    while match.phase != "countdown":
        match.step({0: bot.next_input(match)})
    assert bot.seat.gold < 6


def simulated(seed):
    simulation = Simulation(Policy(host_maps([catalog.playable("brink")])), "rounds", ["hard", "easy", "normal"], seed)
    simulation.play_match()
    return simulation.report()


def test_the_same_seed_gives_the_same_match():
    first = simulated(1)
    assert first == simulated(1)
    assert first["digest"] != simulated(2)["digest"]
    assert len(first["round_seconds"]) == 7


def test_a_newcomer_can_beat_easy_but_not_hard():
    easy, hard = (first_match(newcomer, 0, level, bots=2).rounds_won for level in ("easy", "hard"))
    assert easy >= 3 > 1 >= hard
