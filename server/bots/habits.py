"""The rivals' ways of fighting. A habit says where to be, whom to attack and when, from what a person could see."""

import math

from maps.shrinking import heart_cells
from maps.tiles import GROUND
from server.bots import spellcraft
from server.bots.senses import Situation, is_safe, sees
from server.bots.skill import Skill
from server.match.match import Match
from server.match.rules import BotGoal
from server.match.seat import Seat
from server.rivals.rival import HabitName
from shared.sim import harm
from shared.sim.effects.blast import Mine
from shared.sim.effects.escapes import Dash
from shared.sim.geometry import Point, direction
from shared.sim.spell import Spell
from shared.sim.units import ticks
from shared.sim.wizard import Status, Wizard
from shared.sim.world import World


class Habit:
    """As it stands, it duels with whoever is nearest to being pushed off."""

    def goal(self, match: Match, me: Wizard, target: Wizard | None) -> BotGoal | None:
        """Asked at each thought, unless the rules have a goal for it."""
        return None

    def attack_aim(self, spell: Spell, now: Situation, skill: Skill) -> Point | None:
        return spellcraft.attack_aim(spell, now, skill)

    def hesitates(self, now: Situation) -> bool:
        """Whether its reaction time passes between this cast and the next."""
        return True


class Rams(Habit):
    """It charges whenever it can reach, with or without lava behind its target."""

    def attack_aim(self, spell: Spell, now: Situation, skill: Skill) -> Point | None:
        target = now.target
        can_reach = isinstance(spell, Dash) and now.in_sight and now.distance < spell.range_tiles * 0.75
        if can_reach and target and Status.PROTECTED not in target.statuses and target.ground in GROUND:
            return spellcraft.lead(target, 0.15, skill)
        return super().attack_aim(spell, now, skill)


class LaysTraps(Habit):
    """It lays each mine as soon as it can, and waits behind the newest."""

    _BEHIND_TILES = 3.2

    def goal(self, match: Match, me: Wizard, target: Wizard | None) -> BotGoal | None:
        mines = [it for it in match.world.entities if it.owner == me.id and isinstance(it.spell, Mine)]
        if not (mines and target):
            return None
        mine = mines[-1]
        dx, dy = direction(mine.x - target.x, mine.y - target.y)
        return _at(match.world, (mine.x + dx * self._BEHIND_TILES, mine.y + dy * self._BEHIND_TILES), 1.5)

    def attack_aim(self, spell: Spell, now: Situation, skill: Skill) -> Point | None:
        if isinstance(spell, Mine) and (target := now.target):
            dx, dy = direction(target.x - now.me.x, target.y - now.me.y)
            spot = now.me.x + dx * self._BEHIND_TILES, now.me.y + dy * self._BEHIND_TILES
            return spot if is_safe(now.world.terrain, *spot) else None
        return super().attack_aim(spell, now, skill)


class HoldsTheHeart(Habit):
    def __init__(self) -> None:
        self._map_digest = ""
        self._heart: Point = 0, 0

    def goal(self, match: Match, me: Wizard, target: Wizard | None) -> BotGoal | None:
        hosted = match.island.hosted_map
        if hosted.digest != self._map_digest:
            x, y = heart_cells(hosted.arena)[0]
            self._map_digest, self._heart = hosted.digest, (x + 0.5, y + 0.5)
        return _at(match.world, self._heart, 2)


class Flanks(Habit):
    """It works its way round to where its target is not looking."""

    _TILES = 4.5
    _STEP_RADIANS = 0.9
    """It goes by way of a circle, and not through its target."""

    def goal(self, match: Match, me: Wizard, target: Wizard | None) -> BotGoal | None:
        if target is None or not sees(match.world, me, target):
            return None
        bearing = math.atan2(me.y - target.y, me.x - target.x)
        to_go = math.remainder(target.facing + math.pi - bearing, math.tau)
        bearing += max(-self._STEP_RADIANS, min(self._STEP_RADIANS, to_go))
        spot = target.x + math.cos(bearing) * self._TILES, target.y + math.sin(bearing) * self._TILES
        return _at(match.world, spot, 1.5)


class FleesWhenHurt(Habit):
    _HURT_HEALTH = 60
    _FAR_ENOUGH_TILES = 11

    def goal(self, match: Match, me: Wizard, target: Wizard | None) -> BotGoal | None:
        is_near = (math.dist((it.x, it.y), (me.x, me.y)) < self._FAR_ENOUGH_TILES for it in _seen_enemies(match, me))
        return BotGoal(keeps_away=True) if me.health < self._HURT_HEALTH and any(is_near) else None


class Volleys(Habit):
    """It holds its big spells until all are ready, and then lets them go one after another."""

    _SLOTS = "strike", "control", "heavy"
    _LASTS_S = 2.5

    def attack_aim(self, spell: Spell, now: Situation, skill: Skill) -> Point | None:
        is_held = spell.slot in self._SLOTS and not self._is_in_a_volley(now)
        return None if is_held else super().attack_aim(spell, now, skill)

    def hesitates(self, now: Situation) -> bool:
        return not self._is_in_a_volley(now)

    def _is_in_a_volley(self, now: Situation) -> bool:
        """Each big spell is ready, or has only just been cast."""
        me, tick = now.me, now.world.tick
        return all(
            ready <= tick or ready - ticks(spell.cooldown_s / me.stats.recharge) > tick - ticks(self._LASTS_S)
            for spell, ready in zip(me.spells, me.ready_ticks, strict=True)
            if spell and spell.slot in self._SLOTS
        )


class Counters(Habit):
    """It waits for its target to cast, and answers while that spell recharges. Its patience is not endless."""

    _PATIENCE_S = 5

    def attack_aim(self, spell: Spell, now: Situation, skill: Skill) -> Point | None:
        tick = now.world.tick
        is_open = now.target is not None and now.target.ready_ticks[0] > tick
        is_bored = tick - now.me.ready_ticks[0] > ticks(self._PATIENCE_S)
        return super().attack_aim(spell, now, skill) if is_open or is_bored else None


class HuntsItsKiller(Habit):
    def __init__(self) -> None:
        self._last_self: Wizard | None = None
        self._killer: Seat | None = None

    def goal(self, match: Match, me: Wizard, target: Wizard | None) -> BotGoal | None:
        last, self._last_self = self._last_self, me
        if last and last is not me and last.health <= 0:
            self._killer = match.seats.get(harm.death_of(match.world, last).killer, self._killer)
        killer = self._killer
        return BotGoal(enemy=killer.id) if killer and match.seats.get(killer.id) is killer else None


class HuntsTheWeakest(Habit):
    def goal(self, match: Match, me: Wizard, target: Wizard | None) -> BotGoal | None:
        enemies = _seen_enemies(match, me)
        return _after_the_best({wizard.id: -wizard.health for wizard in enemies}, by_at_least=10)


class HuntsTheLeader(Habit):
    def goal(self, match: Match, me: Wizard, target: Wizard | None) -> BotGoal | None:
        enemies = _seen_enemies(match, me)
        return _after_the_best({wizard.id: match.seats[wizard.id].tally.score for wizard in enemies}, by_at_least=0.5)


class HitsBack(Habit):
    """It turns on whoever pushed it last."""

    def goal(self, match: Match, me: Wizard, target: Wizard | None) -> BotGoal | None:
        return BotGoal(enemy=me.last_foe) if me.last_foe in match.world.wizards else None


def _at(world: World, spot: Point, within_tiles: float) -> BotGoal | None:
    return BotGoal(spot, within_tiles) if is_safe(world.terrain, *spot) else None


def _seen_enemies(match: Match, me: Wizard) -> list[Wizard]:
    return [it for it in match.world.wizards.values() if it.team != me.team and sees(match.world, me, it)]


def _after_the_best(merits: dict[int, float], by_at_least: float) -> BotGoal | None:
    """Nobody in particular while all are much alike."""
    if not merits or max(merits.values()) - min(merits.values()) < by_at_least:
        return None
    return BotGoal(enemy=max(merits, key=merits.__getitem__))


HABITS: dict[HabitName, type[Habit]] = {
    "duels": Habit,
    "rams": Rams,
    "lays_traps": LaysTraps,
    "holds_the_heart": HoldsTheHeart,
    "flanks": Flanks,
    "flees_when_hurt": FleesWhenHurt,
    "volleys": Volleys,
    "counters": Counters,
    "hunts_its_killer": HuntsItsKiller,
    "hunts_the_weakest": HuntsTheWeakest,
    "hunts_the_leader": HuntsTheLeader,
    "hits_back": HitsBack,
}
