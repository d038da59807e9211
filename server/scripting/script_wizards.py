"""What a script may do to wizards. Lua has checked that the numbers are finite."""

from collections.abc import Callable

from server.match.round import Round
from server.scripting.places import in_the_open
from shared.base.rate_limit import RateLimit
from shared.sim import harm
from shared.sim.events import Teleported
from shared.sim.movement import SPENT_TILES_PER_S
from shared.sim.spell import LEVELS, SLOTS, Spell
from shared.sim.stats import LEAST, MOST, PLAIN, Stats
from shared.sim.units import NOBODY, TICK_S, TOP_SPEED_TILES_PER_S
from shared.sim.wizard import FULL_HEALTH, Status, Wizard

_SHORTEST_SLIDE_TILES = 0.02
_FLASH_EVERY_S = 0.5
_SOURCE = "the map's script"


class ScriptWizards:
    def __init__(self, round_: Round) -> None:
        self._round, self._world = round_, round_.world
        self._spell_keys = list(round_.island.book.by_key)
        self._owed_tiles: dict[Wizard, complex] = {}
        """Pushes that are too short to start a slide, until they add up to one."""
        self._given_spells: dict[Wizard, list[Spell | None]] = {}
        self._flashes = RateLimit(1, _FLASH_EVERY_S)

    def facts(self) -> dict[str, object]:
        return {
            "stat_names": Stats._fields,
            "slot_count": len(SLOTS),
            "spell_keys": self._spell_keys,
            "spell_numbers": {key: number for number, key in enumerate(self._spell_keys)},
        }

    def host(self) -> dict[str, Callable[..., object]]:
        return {
            "push": self._push,
            "heal": self._heal,
            "teleport": self._teleport,
            "set_stats": self._set_stats,
            "spells": self._spells,
            "set_spells": self._set_spells,
            "free_spells": self._free_spells,
        }

    def next_tick(self) -> None:
        """A purchase has just put a wizard's own spells back, if there was one."""
        for by_wizard in self._owed_tiles, self._given_spells:
            for wizard in [it for it in by_wizard if self._world.wizards.get(it.id) is not it]:
                del by_wizard[wizard]
        for wizard, spells in self._given_spells.items():
            wizard.spells = spells

    def undo_everything(self) -> None:
        for wizard in self._world.wizards.values():
            wizard.change_stats(_SOURCE, PLAIN)
            self._free_spells(wizard.id)

    def _push(self, wizard_id: int, dx_tiles: float, dy_tiles: float) -> None:
        """However many pushes are piled up, their sum stays within the top speed."""
        wizard = self._world.wizards.get(wizard_id)
        if wizard is None or Status.HELD in wizard.statuses:
            return
        had = sum((complex(push.vx, push.vy) for push in wizard.pushes if push.owner == NOBODY), 0j)
        slide = self._owed_tiles.pop(wizard, 0j) + complex(dx_tiles, dy_tiles)
        if not had and abs(slide) < _SHORTEST_SLIDE_TILES:
            self._owed_tiles[wizard] = slide
            return
        velocity = had + slide * self._world.tuning.push_decay_per_s
        if not had:  # The slide will be cut off at this speed, so it starts that much faster.
            velocity += slide / abs(slide) * SPENT_TILES_PER_S
        added = velocity / max(1.0, abs(velocity) / TOP_SPEED_TILES_PER_S) - had
        harm.push(self._world, wizard, NOBODY, added.real, added.imag)

    def _heal(self, wizard_id: int, health: float) -> None:
        wizard = self._world.wizards.get(wizard_id)
        if wizard is None or (health < 0 and (Status.HELD in wizard.statuses or wizard.is_untouchable)):
            return
        wizard.health = min(FULL_HEALTH, max(0.0, wizard.health + health))

    def _teleport(self, wizard_id: int, x: float, y: float) -> bool:
        world = self._world
        wizard, spot = world.wizards.get(wizard_id), in_the_open(world.terrain, x, y)
        if wizard is None or spot is None:
            return False
        if self._flashes.take(wizard_id, world.tick * TICK_S):
            world.events += Teleported(NOBODY, wizard.x, wizard.y), Teleported(NOBODY, *spot)
        self._round.island.move(self._round.seating.seats[wizard_id], spot)
        wizard.pushes = []
        return True

    def _set_stats(self, wizard_id: int, *factors: float) -> None:
        if wizard := self._world.wizards.get(wizard_id):
            wizard.change_stats(_SOURCE, Stats(*(min(max(factor, LEAST), MOST) for factor in factors)))

    def _spells(self, wizard_id: int) -> tuple[int, ...]:
        wizard = self._world.wizards.get(wizard_id)
        return tuple(self._spell_keys.index(spell.key) for spell in (wizard.spells if wizard else ()) if spell)

    def _set_spells(self, wizard_id: int, level: float, *numbers: int) -> None:
        if wizard := self._world.wizards.get(wizard_id):
            level = min(max(round(level), 1), LEVELS)
            wizard.learn([self._world.book.spell(self._spell_keys[number], level) for number in numbers])
            self._given_spells[wizard] = wizard.spells

    def _free_spells(self, wizard_id: int) -> None:
        wizard = self._world.wizards.get(wizard_id)
        if wizard and self._given_spells.pop(wizard, None):
            wizard.learn(self._round.seating.seats[wizard_id].spells)
