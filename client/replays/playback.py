"""From a reel of moments to what to draw. It needs no window, and simulates nothing.

Invariant: apart from its events, a frame depends only on the time, and not on how that time was reached.
"""

import math
from collections.abc import Iterator

from client.play.game import Frame, Game
from client.play.interpolation import between
from client.play.things import is_a_thump
from maps.tiles import Tile
from shared.replay.moment import Moment, Reel, tile_changes
from shared.sim.entity import Form
from shared.sim.events import ThingHit, TileChanged
from shared.sim.spellbook import Spellbook
from shared.sim.terrain import Terrain
from shared.sim.things.bouncing import Bouncing
from shared.sim.things.haunting import Haunting
from shared.sim.units import NOBODY, TICK_HZ, TICK_S
from shared.wire.snapshot import EntityRow, ThingRow

_JUMP_TILES = 1.0
"""Whatever has gone this much further than its speed allows was put there, as by a portal."""


class ReplayedGame(Game):
    """It answers the scene, the sounds and the HUD from a moment, where a live game asks its prediction."""

    def __init__(self, book: Spellbook, moment: Moment, *, says_you: bool) -> None:
        super().__init__(book, NOBODY, "Replay", says_you=says_you)
        self.world_tick = 0.0
        self.jump_to(moment)

    @property
    def terrain(self) -> Terrain:
        return self._terrain

    def seconds_until(self, world_tick: int) -> float:
        return max(0, world_tick - self.world_tick) * TICK_S

    def thing_age_s(self, thing_id: int) -> float:
        ticks = next((age.ticks for age in self._moment.ages if age.id == thing_id), 0)
        return (ticks + self.world_tick - self._moment.world_tick) * TICK_S

    def jump_to(self, moment: Moment) -> None:
        self._terrain = terrain = Terrain(moment.map.arena, makeover=moment.map.makeover)
        for index, (tile, as_drawn) in enumerate(zip(moment.tiles, terrain.arena.tiles, strict=True)):
            if tile != as_drawn:
                terrain.edit(index % terrain.width, index // terrain.width, tile)
        self._settle_on(moment)

    def go_on_to(self, moment: Moment) -> list[TileChanged] | None:
        """Gives the tiles that changed, or None if so much has changed that it jumped there."""
        before, changes = self._moment, None
        if moment.map == before.map and moment.progress >= before.progress:
            is_same = moment.tiles is before.tiles
            changes = [] if is_same else tile_changes(before.tiles, moment.tiles, self._terrain.width)
        if changes is None:
            self.jump_to(moment)
            return None
        for change in changes:
            self._terrain.edit(*change)
        self._settle_on(moment)
        return changes

    def _settle_on(self, moment: Moment) -> None:
        self._moment, terrain = moment, self._terrain
        if moment.progress > terrain.progress:
            terrain.shrink_to(moment.progress)
            # Ground that a script laid over the void is not in the order of crumbling.
            for (x, y), tile in list(terrain.edits.items()):
                if terrain.arena.tiles[y * terrain.width + x] == Tile.VOID:
                    terrain.edit(x, y, tile)
        terrain.changed_walls.clear()
        room, self.choices, own = moment.standing
        if room is not self.room:
            self.room, self.seats = room, {seat.id: seat for seat in room.seats}
        self.me, self.mine = own[0] if own else NOBODY, dict(enumerate(own))


class Playback:
    _now: Moment
    _next: Moment | None
    _has_jumped: bool

    def __init__(self, reel: Reel, book: Spellbook, *, says_you: bool = False) -> None:
        self.reel, self.tick = reel, float(reel.first_tick)
        self._turn_to(reel.moments_from(self.tick))
        self.game = ReplayedGame(book, self._now, says_you=says_you)

    @property
    def has_ended(self) -> bool:
        return self.tick >= self.reel.last_tick

    def seek(self, tick: float) -> None:
        """The next frame begins a new world, and has none of the events on the way."""
        self.tick = min(max(tick, self.reel.first_tick), self.reel.last_tick)
        self._turn_to(self.reel.moments_from(self.tick))
        self.game.jump_to(self._now)

    def advance(self, seconds: float) -> Frame:
        frame, self._has_jumped = Frame(new_world=self._has_jumped), False
        self.tick = min(self.tick + seconds * TICK_HZ, self.reel.last_tick)
        while self._next and self._next.tick <= self.tick:
            before, now = self._now, self._next
            self._now, self._next = now, next(self._coming, None)
            if (changes := self.game.go_on_to(now)) is None:
                # One a frame, since a large map is slow to set up, and a stranger's file may change it all the time.
                frame.new_world, frame.events, self.tick = True, [], now.tick
            frame.events += [*now.events, *(changes or ()), *self._hits_on_things(before, now)]
            frame.highlights += now.highlights
        self._pose(frame)
        return frame

    def _turn_to(self, moments: Iterator[Moment]) -> None:
        self._coming, self._has_jumped = moments, True
        self._now, self._next = next(moments), next(moments, None)

    def _pose(self, frame: Frame) -> None:
        """Between two moments, things are on their way to the later one, but otherwise as in the earlier."""
        game, now = self.game, self._now
        then = self._next if self._next and self._next.map == now.map else now
        span = then.tick - now.tick
        share = (self.tick - now.tick) / span if span else 0
        game.world_tick = now.world_tick + (then.world_tick - now.world_tick) * share
        frame.world_s = game.world_tick * TICK_S

        wizards = {row.id: row for row in then.wizards}
        for row in now.wizards:
            goal = wizards.get(row.id, row)._replace(health=row.health, statuses=row.statuses)
            moved = between(row, goal, share, span)
            frame.wizards[row.id] = row if moved is goal else moved
        entities, things = {row.id: row for row in then.entities}, {row.id: row for row in then.things}
        frame.entities = [_entity_between(row, entities.get(row.id), share, span * TICK_S) for row in now.entities]
        frame.things = [_thing_between(row, things.get(row.id), share, span * TICK_S) for row in now.things]
        frame.ghosts = {
            row.carrier: row
            for row in frame.things
            if game.is_mine(row.carrier) and isinstance(game.book.things[row.kind], Haunting)
        }

    def _hits_on_things(self, before: Moment, now: Moment) -> Iterator[ThingHit]:
        """A server sends no hits for the ball or the crown: each client hears them in its change of course."""
        for row in now.things if now.map == before.map else ():
            if isinstance(self.game.book.things[row.kind], Bouncing):
                old = next((old for old in before.things if old.id == row.id), row)
                if is_a_thump(complex(old.vx, old.vy), complex(row.vx, row.vy)):
                    yield ThingHit(row.kind, row.x, row.y)


def _entity_between(row: EntityRow, later: EntityRow | None, share: float, span_s: float) -> EntityRow:
    if later is None or later.spell != row.spell:
        # It ended at some time between the two, so half way is the best guess.
        flown_s = share * span_s / 2 if row.form is Form.FLYING else 0
        return row._replace(x=row.x + row.vx * flown_s, y=row.y + row.vy * flown_s)
    x, y = _place_between(row, later, share, span_s)
    return EntityRow(*row[:4], x, y, row.vx, row.vy, row.age + max(0, later.age - row.age) * share)


def _thing_between(row: ThingRow, later: ThingRow | None, share: float, span_s: float) -> ThingRow:
    if later is None or later.kind != row.kind:
        return row
    x, y = _place_between(row, later, share, span_s)
    return row._replace(x=x, y=y)


def _place_between(
    row: EntityRow | ThingRow, later: EntityRow | ThingRow, share: float, span_s: float
) -> tuple[float, float]:
    dx, dy = later.x - row.x, later.y - row.y
    speed = max(math.hypot(row.vx, row.vy), math.hypot(later.vx, later.vy))
    return (
        (row.x, row.y)
        if math.hypot(dx, dy) > speed * span_s + _JUMP_TILES
        else (row.x + dx * share, row.y + dy * share)
    )
