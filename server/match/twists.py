"""Twists: switches that change any mode. Each is a set of `Rules`, with a name and a sentence for the clients."""

import functools
from collections.abc import Collection, Sequence
from random import Random
from typing import ClassVar

from maps.tiles import GROUND, Tile
from server.match.round import Round
from server.match.rules import Rules
from shared.base.errors import one_of
from shared.sim.effects.blast import Meteor, MeteorMark
from shared.sim.events import Event
from shared.sim.makeover import AS_DRAWN, Makeover
from shared.sim.spell import SLOTS, Spell
from shared.sim.stats import PLAIN, Stats
from shared.sim.units import NOBODY, ticks
from shared.sim.wizard import Wizard


class Twist(Rules):
    title: ClassVar[str]
    summary: ClassVar[str]
    makeover: ClassVar[Makeover] = AS_DRAWN
    """What it does to the map."""
    stats: ClassVar[Stats] = PLAIN
    """For every wizard."""

    def begin(self) -> None:
        if self.stats != PLAIN:
            self.round.island.change_everyone(self.title, self.stats)


class AllIce(Twist):
    title = "All ice"
    summary = "The whole floor is ice, so every slide goes twice as far."
    makeover = Makeover(floor=Tile.ICE.value)


class DoublePush(Twist):
    title = "Double push"
    summary = "Every spell pushes wizards twice as hard."
    stats = Stats(push_given=2)


class RandomSpells(Twist):
    title = "Random spells"
    summary = "Each time you enter the fight, each spell that you carry is drawn at random from its slot."

    def __init__(self, round_: Round) -> None:
        super().__init__(round_)
        self._draws: dict[int, _Draw] = {}

    def before_step(self) -> None:
        if self.round.phase not in ("countdown", "fight"):
            return
        for wizard in self.round.world.wizards.values():
            draw = self._draws.get(wizard.id)
            if draw is None or draw.wizard is not wizard:
                draw = self._draws[wizard.id] = _Draw(wizard, self.round)
            draw.impose()


class _Draw:
    """A spell for each slot, for one wizard's life, so that picking a free spell does not draw again."""

    def __init__(self, wizard: Wizard, round_: Round) -> None:
        self.wizard, self._book = wizard, round_.island.book
        shelves = [[spell.key for spell in self._book.by_key.values() if spell.slot == slot] for slot in SLOTS]
        self._keys = [round_.rng.choice(shelf) if shelf else "" for shelf in shelves]
        self._imposed: list[Spell | None] = []

    def impose(self) -> None:
        if self.wizard.spells is not self._imposed:
            held = [spell for spell in self.wizard.spells if spell]
            self.wizard.learn([self._book.spell(self._keys[spell.slot_index], spell.level) for spell in held])
            self._imposed = self.wizard.spells


class MeteorRain(Twist):
    title = "Meteor rain"
    summary = "Meteors fall all round you, and leave lava. Watch for their marks."
    _EVERY_S = 3.0
    _WARNING_S = 1.5
    _WITHIN_TILES = 7.0

    def after_step(self, events: Sequence[Event]) -> None:
        world, rng = self.round.world, self.round.rng
        if world.tick % ticks(self._EVERY_S) or not world.wizards:
            return
        near, meteor = rng.choice(list(world.wizards.values())), world.book.spell("meteor")
        cells = world.terrain.cells_within(near.x, near.y, self._WITHIN_TILES)
        if (ground := [cell for cell in cells if world.terrain.at(*cell) in GROUND]) and isinstance(meteor, Meteor):
            x, y = rng.choice(ground)
            world.add_entity(MeteorMark(meteor, NOBODY, x + 0.5, y + 0.5, self._WARNING_S))


class QuickRecharge(Twist):
    title = "Quick recharge"
    summary = "Spells recharge twice as fast."
    stats = Stats(recharge=2)


class Giants(Twist):
    title = "Giants"
    summary = "Everyone is huge, so there is no missing and little room."
    stats = Stats(size=1.7, mass=2)


class Fog(Twist):
    title = "Fog"
    summary = "You see only what is near you, and in your side's line of sight."
    makeover = Makeover(sight_tiles=8.5)


class Wildcard(Twist):
    title = "Wildcard"
    summary = "Each round brings a different one of the other twists."


TWISTS: dict[str, type[Twist]] = {
    "ice": AllIce,
    "double_push": DoublePush,
    "random_spells": RandomSpells,
    "meteor_rain": MeteorRain,
    "quick_recharge": QuickRecharge,
    "giants": Giants,
    "fog": Fog,
    "wildcard": Wildcard,
}


def twist_called(typed: str) -> str:
    """Its key, from that or from its title, however it was typed."""
    by_title = {twist.title.lower().replace(" ", "_"): key for key, twist in TWISTS.items()}
    word = typed.strip().lower().replace("-", "_").replace(" ", "_")
    return by_title.get(word) or one_of(word, tuple(TWISTS), "twist")


class TwistDeck:
    """Says which twists a round has. A wildcard goes through all the others before it repeats one."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._drawn: list[str] = []

    def for_round(self, switched_on: Collection[str], number: int) -> tuple[str, ...]:
        others = [key for key in TWISTS if key not in switched_on]
        if "wildcard" not in switched_on or not number or not others:
            return tuple(key for key in TWISTS if key in switched_on)
        fresh = [key for key in others if key not in self._drawn]
        if not fresh:
            fresh, self._drawn = [key for key in others if key != self._drawn[-1]] or others, []
        self._drawn.append(self._rng.choice(fresh))
        return (*(key for key in TWISTS if key in switched_on and key != "wildcard"), self._drawn[-1])


def makeover_of(keys: Collection[str]) -> Makeover:
    return functools.reduce(Makeover.and_then, (TWISTS[key].makeover for key in keys), AS_DRAWN)
