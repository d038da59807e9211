"""Each rival's way of fighting, beside a plain bot's in the same scene; its taste; and its lines."""

import itertools
import math
from random import Random
from statistics import mean
from typing import get_args

import pytest

from server.bots.banter import QUIET_S
from server.bots.bot import Bot
from server.bots.skill import SKILLS
from server.rivals.rival import HabitName, Moment, by_name, regulars
from server.rooms.roster import Roster
from shared.sim import spellbook
from shared.sim.events import SpellCast
from shared.sim.inputs import Input
from shared.sim.units import ticks
from tests.duels import BOOK, arena
from tests.matches import kill, new_match, run, run_to

HEART = 30, 15


class Scene:
    """In the warm-up. With no name, the bot is a plain one. Everyone is kept alive, and the others stay put."""

    def __init__(self, name, others=((30, 15),), at=(24, 15), spells=()):
        self.match = new_match(people=len(others), bots=1, arenas=[arena()])
        self.seat = self.match.seats[len(others)]
        self.seat.spells = [BOOK.spell(key) for key in spells]
        self.bot = Bot(self.seat, SKILLS["normal"], Random(1), name and by_name()[name], shops=False)
        self.spots, self.track, self.casts = others, [], []
        self.me.learn(self.seat.spells)
        self.me.place(*at)

    @property
    def me(self):
        return self.match.world.wizards[self.seat.id]

    def run(self, seconds, other=Input()):  # noqa: B008 (a tuple)
        world = self.match.world
        for _ in range(ticks(seconds)):
            for number, spot in enumerate(self.spots):
                world.wizards[number].place(*spot)
                world.wizards[number].statuses.clear()
            healths = {wizard: wizard.health for wizard in world.wizards.values()}
            for event in self.match.step({0: other, self.seat.id: self.bot.next_input(self.match)}):
                if isinstance(event, SpellCast) and event.wizard == self.seat.id:
                    self.casts.append((world.tick / 60, BOOK.spells[event.spell].key))
            for wizard, health in healths.items():
                wizard.health = health
            self.track.append((self.me.x, self.me.y))
        return self

    def distance_from(self, spot):
        """Over the last two seconds."""
        return mean(math.dist(spot, place) for place in self.track[-120:])

    def times_of(self, *keys):
        return [time for time, key in self.casts if key in keys]


def test_wren_keeps_its_distance_and_rook_closes_in():
    wren, plain, rook = (Scene(name).run(6).distance_from((30, 15)) for name in ("Wren", None, "Rook"))
    assert wren > 8 > plain > 3 > rook


def test_rook_rams_even_with_no_lava_in_sight():
    rook, plain = (Scene(name, others=[(25, 15)], at=(21, 15), spells=["ram"]).run(12) for name in ("Rook", None))
    assert len(rook.casts) == 2
    assert not plain.casts


def test_thistle_lays_a_mine_before_anyone_is_near_and_waits_behind_it():
    thistle, plain = (Scene(name, others=[(50, 15)], at=(10, 15), spells=["mine"]).run(6) for name in ("Thistle", None))
    (mine,) = thistle.match.world.entities
    assert thistle.me.x < mine.x < 25
    assert thistle.distance_from((mine.x, mine.y)) < 5
    assert not plain.casts


def test_moss_holds_the_heart():
    moss, plain = (Scene(name, others=[(50, 15)], at=(40, 15)).run(7).distance_from(HEART) for name in ("Moss", None))
    assert moss < 3 < 10 < plain


@pytest.mark.parametrize("facing", [(1, 0), (-1, 0), (0, 1)])
def test_juniper_gets_behind_its_target(facing):
    juniper = Scene("Juniper").run(7, Input.of(aim=facing))
    assert juniper.distance_from((30 - 4.5 * facing[0], 15 - 4.5 * facing[1])) < 2


def test_tansy_runs_away_once_it_is_hurt():
    distances = {}
    for name, health in (("Tansy", 100), ("Tansy", 40), (None, 40)):
        scene = Scene(name)
        scene.me.health = health
        distances[name, health] = scene.run(5).distance_from((30, 15))
    assert distances["Tansy", 40] > 10 > 8 > max(distances["Tansy", 100], distances[None, 40])


def test_ember_lets_its_big_spells_go_together():
    def longest_volley_s(name):
        scene = Scene(name, spells=["boomerang", "meteor", "frost"]).run(30)
        return max(last - first for first, _, last in zip(*[iter(time for time, _ in scene.casts)] * 3, strict=False))

    assert longest_volley_s("Ember") < 1.5 < 3 < longest_volley_s(None)


def test_quill_waits_for_its_target_to_cast():
    def casts(name, other):
        return len(Scene(name, spells=["firebolt"]).run(15, other).casts)

    assert (
        casts("Quill", Input()) <= 2 < 5 <= min(casts(None, Input()), casts("Quill", Input.of(aim=(0, 1), buttons=1)))
    )


def _hurt(scene):
    scene.match.world.wizards[1].health = 60


def _leading(scene):
    scene.match.seats[1].tally.score = 3


def _pushed_it(scene):
    scene.me.last_foe = 1


def _killed_it(scene):
    scene.run(0.5)
    kill(scene.match, scene.seat.id, by=1)
    run(scene.match, 2.1)
    scene.me.place(24, 15)


PREY = {"Vesper": _hurt, "Flint": _leading, "Bramble": _pushed_it, "Sable": _killed_it}


@pytest.mark.parametrize("name", [*PREY, None])
def test_each_hunter_passes_the_nearest_wizard_for_its_own_prey_only(name):
    for hunter, make_prey in PREY.items():
        scene = Scene(name, others=[(19, 15), (42, 15)])
        make_prey(scene)
        scene.run(6)
        assert (scene.distance_from((42, 15)) < scene.distance_from((19, 15))) == (name == hunter), hunter


def test_the_rivals_differ_and_their_data_is_whole():
    assert sorted(rival.habit for rival in regulars()) == sorted(get_args(HabitName))
    assert len({rival.taste[:2] for rival in regulars()}) == len(regulars()) >= 8
    for rival in by_name().values():
        assert len({BOOK.by_key[key].slot for key in rival.taste}) == len(rival.taste)
        assert len(rival.favourites_among(BOOK.charms)) == len(rival.charms)
        assert set(rival.lines) == set(get_args(Moment))


def room_of_bots(bots, **settings):
    match = new_match(people=0, **settings)
    match.settings = match.settings.model_copy(update={"bots": bots})
    roster = Roster(match, Random(0))
    roster.seat_person("Ada", None)
    roster.fill_with_bots(16)
    return match, roster


@pytest.mark.parametrize("mode", ["rounds", "deathmatch"])
def test_a_rival_buys_to_its_taste(mode):
    match, roster = room_of_bots(13, mode=mode)
    run_to(match, "shop" if mode == "rounds" else "countdown")
    roster.inputs()
    for bot in roster.bots.values():
        owned, taste = {spell.key for spell in bot.seat.spells}, bot.rival.taste
        assert bot.seat.name == bot.rival.name
        assert owned == set(taste) if mode == "deathmatch" else set(taste[:2]) <= owned <= {*taste, "firebolt", "blink"}


def test_a_rival_keeps_its_favourite_charm():
    match, roster = room_of_bots(2)
    (bot,) = roster.bots.values()
    run_to(match, "shop")
    bot.seat.offer = bot.rival.favourites_among(BOOK.charms)[::-1]
    roster.inputs()
    assert [charm.key for charm in bot.seat.charms] == [bot.rival.charms[0]]


def test_a_rival_stops_shopping_when_house_rules_put_two_of_its_spells_in_one_slot(tmp_path):
    (tmp_path / "rules.toml").write_text('[spells.meteor]\nslot = "strike"')
    book, wren = spellbook.with_overrides(tmp_path / "rules.toml"), by_name()["Wren"]
    loadout = [book.spell(key) for key in wren.taste if key != "meteor"]
    assert wren.next_purchase(book, loadout, 0, free=True) is None


def test_a_full_room_has_every_rival_before_any_twice():
    match, roster = room_of_bots(16)
    assert {bot.rival.name for bot in roster.bots.values()} == {rival.name for rival in regulars()}
    assert len({seat.name for seat in match.seats.values()}) == 16


def test_rivals_speak_seldom_at_fitting_moments_and_never_repeat_themselves():
    match, roster = room_of_bots(3, mode="deathmatch")
    heard, phases = [], []
    while match.phase != "podium":
        match.seats[0].ready = True
        wizards, is_time = match.world.wizards, match.round.counts and match.world.tick % ticks(4) == 0
        victim, killer = (0, 1) if match.world.tick % ticks(8) else (2, 0)
        if is_time:
            wizards[victim].health, wizards[victim].last_foe, wizards[victim].last_foe_tick = 0, killer, 2**30
            match.round.ticks_left -= ticks(8)
        if said := roster.after_step(match.step({})):
            lines = roster.bots[said.wizard].rival.lines
            moment = {"countdown": "greeting", "aftermath": "win"}.get(match.phase, "death" if victim else "kill")
            assert said.text in lines[moment]
            heard.append((match.world.tick, said.text))
            phases.append(moment)
    assert {"greeting", "kill", "death"} <= set(phases)
    assert all(later - earlier >= ticks(QUIET_S) for (earlier, _), (later, _) in itertools.pairwise(heard))
    assert len({text for _, text in heard}) == len(heard)
