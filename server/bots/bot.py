"""One bot. It thinks a few times a second, and holds its keys in between, as a person does."""

import math
from random import Random

from server.bots import driving, senses, spellcraft
from server.bots.footwork import Footwork
from server.bots.habits import HABITS
from server.bots.senses import Situation
from server.bots.shopping import go_shopping
from server.bots.skill import Skill
from server.bots.stillness import Stillness
from server.bots.tempo import Tempo
from server.match.island import Island
from server.match.match import Match
from server.match.seat import Seat
from server.rivals.rival import Rival
from shared.sim.effects.sidearms import Repeater
from shared.sim.geometry import Point
from shared.sim.inputs import IDLE, Input
from shared.sim.spell import Spell
from shared.sim.units import ticks
from shared.sim.wizard import Status, Wizard

_QUICKEST_THOUGHT_TICKS = 6


class Bot:
    def __init__(
        self, seat: Seat, skill: Skill, rng: Random, rival: Rival | None = None, *, shops: bool = True
    ) -> None:
        self.seat = seat
        self.skill = skill
        self.rival = rival
        self._rng = rng
        self._shops = shops
        self._footwork = Footwork(rng, rival.range_tiles if rival else rng.uniform(4.5, 7.5))
        self._habit = HABITS[rival.habit if rival else "duels"]()
        self._dribbling = driving.Dribbling(rng)
        self._island: Island | None = None
        self._target: Wizard | None = None
        self._stillness = Stillness()
        self._held = IDLE
        self._ticks_to_thought = rng.randrange(_QUICKEST_THOUGHT_TICKS)
        self._tick = 0
        self._tempo = Tempo()
        self._trouble_ticks = 0
        self._is_shooting_a_thing = False
        """So that it keeps its aim there through a wind-up."""

    def next_input(self, match: Match) -> Input:
        if match.island is not self._island:
            self._island = match.island
            if self._shops:
                go_shopping(match, self.seat, self.rival, self._rng)
        self._ticks_to_thought -= 1
        self._tick += 1
        if self._ticks_to_thought > 0 and not match.world.at_peace:
            return self._held
        pause_ticks = self._ticks_to_thought = max(_QUICKEST_THOUGHT_TICKS, ticks(self.skill.reaction_s / 3))
        me = match.world.wizards.get(self.seat.id)
        if me is None or Status.HELD in me.statuses or match.world.at_peace:
            self._held = IDLE
            self._tempo.wait(self._tick, self._rng.uniform(0.3, 1.2) + self.skill.reaction_s)
            return IDLE
        self._stillness.watch(match.world, me, pause_ticks)
        goal = match.referee.bot_goal(self.seat) or self._habit.goal(match, me, self._target)
        now = senses.assess(match.world, me, self.skill, self._target, goal or self._stillness.easy_prey(me))
        self._target = now.target
        in_trouble = not senses.is_safe(match.world.terrain, *now.resting)
        self._trouble_ticks = self._trouble_ticks + pause_ticks if in_trouble else 0
        errand = self._errand(now)
        if errand:  # Like a person, it looks again as it gets there, rather than run past.
            arrives_s = math.dist(errand, (me.x, me.y)) / match.world.tuning.walk_tiles_per_s
            self._ticks_to_thought = max(_QUICKEST_THOUGHT_TICKS, min(pause_ticks, ticks(arrives_s / 2)))
        aim, buttons = self._choose_cast(now, errand)
        wanted = Input.of(self._footwork.choose(now, errand), self._blur(me, aim), buttons)
        self._held = wanted._replace(buttons=0)
        return wanted

    def _errand(self, now: Situation) -> Point | None:
        """Where its goal would have it walk, unless it is near enough already."""
        if (goal := now.goal) is None:
            return None
        spot = self._dribbling.spot(now, goal, goal.drive, self.skill) if goal.drive else goal.spot
        return spot if spot and math.dist(spot, (now.me.x, now.me.y)) > goal.within_tiles else None

    def _choose_cast(self, now: Situation, errand: Point | None) -> tuple[Point, int]:
        me = now.me
        ready = [
            spell for spell, tick in zip(me.spells, me.ready_ticks, strict=True) if spell and tick <= now.world.tick
        ]
        if now.dangers or self._trouble_ticks > ticks(self.skill.reaction_s):
            for spell in ready:
                if aim := spellcraft.rescue_aim(spell, now):
                    return aim, 1 << spell.slot_index
        drive = now.goal.drive if now.goal else None
        attacks = [spell for spell in ready if self._tempo.allows(spell, self._tick)]
        self._rng.shuffle(attacks)
        for spell in attacks:
            shot = driving.shot_aim(spell, now, drive, self.skill) if drive else None
            if aim := shot or self._other_use(spell, now, errand):
                self._is_shooting_a_thing = shot is not None
                self._rest_after(spell, now)
                return aim, 1 << spell.slot_index
        if drive and self._is_shooting_a_thing:
            return (drive.thing.x, drive.thing.y), 0
        return (spellcraft.lead(now.target, 0.05, self.skill) if now.target else me.ahead(1)), 0

    def _other_use(self, spell: Spell, now: Situation, errand: Point | None) -> Point | None:
        """The bolt is kept for a thing that is being driven nearby."""
        drive = now.goal.drive if now.goal else None
        if drive and spell.slot == "bolt" and math.dist((drive.thing.x, drive.thing.y), (now.me.x, now.me.y)) < 10:
            return None
        return (errand and spellcraft.travel_aim(spell, now, errand)) or self._habit.attack_aim(spell, now, self.skill)

    def _rest_after(self, spell: Spell, now: Situation) -> None:
        hesitation_s = self.skill.reaction_s * self._rng.uniform(1, 4) if self._habit.hesitates(now) else 0
        if isinstance(spell, Repeater):  # It expects to fire again.
            hesitation_s /= 2
        self._tempo.rest_after(spell, self._tick, hesitation_s * self._stillness.effort(now.target))

    def _blur(self, me: Wizard, aim: Point) -> Point:
        error_degrees = self.skill.aim_error_degrees * self._stillness.effort(self._target)
        angle = math.atan2(aim[1] - me.y, aim[0] - me.x) + math.radians(self._rng.gauss(0, error_degrees))
        distance = math.dist(aim, (me.x, me.y))
        return math.cos(angle) * distance, math.sin(angle) * distance
