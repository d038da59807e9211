"""Touch the crown to wear it, and score while you do. It slows you, and a hard hit knocks it flying."""

import cmath
import math
from collections import Counter
from collections.abc import Sequence

from server.match.modes.mode import Mode
from server.match.modes.prize import Prize
from server.match.round import Round
from server.match.rules import BotGoal
from server.match.seat import Seat
from shared.sim.events import Event
from shared.sim.stats import PLAIN, Stats
from shared.sim.units import NOBODY, TICK_HZ, ticks
from shared.sim.wizard import Status, Wizard
from shared.wire.display import Display, Meter
from shared.wire.messages import Highlight

POINTS_TO_WIN = {2: 60, 3: 45}
"""By the number of sides at the start. The fewer there are, the longer each keeps the crown."""
POINTS_TO_WIN_IN_A_CROWD = 30
BURDEN = Stats(speed=0.8)
HARD_HIT_TILES_PER_S = 8
"""A Firebolt is over this. Frost is not, nor a slide handed on from far away."""
_GRACE_S = 1.5
"""A new wearer cannot be hit for this long, or until they cast."""
_FLIGHT_TILES_PER_S = 9
_OUT_OF_REACH_S = 0.4
_LOSER_WAITS_S = 1.5


class Crown(Mode):
    title = "Crown"
    summary = "Touch the crown to wear it, for a point a second. It slows you, and a hard hit knocks it flying."
    team_counts = (0, 2, 3, 4)

    def __init__(self, round_: Round) -> None:
        super().__init__(round_)
        self._prize = Prize(round_, "crown")
        self._target = POINTS_TO_WIN.get(len({seat.team for seat in round_.seating.players}), POINTS_TO_WIN_IN_A_CROWD)
        self._wearer: Wizard | None = None
        self._loser: Wizard | None = None
        self._lost_tick = -ticks(_LOSER_WAITS_S)
        self._worn_ticks: Counter[Seat] = Counter()

    def time_limit_s(self) -> float:
        return 240

    def after_step(self, events: Sequence[Event]) -> None:
        wearer, world = self._wearer, self.round.world
        if wearer is None:
            self._prize.fetch_if_lost()
            self._crown_whoever_touches()
        elif world.wizards.get(wearer.id) is not wearer:
            self._drop(wearer, 0j)
        elif abs(blow := self._enemies_push(wearer)) > HARD_HIT_TILES_PER_S:
            # It flies back towards the blow, or the wearer would slide after it and pick it up again.
            self._drop(wearer, cmath.rect(_FLIGHT_TILES_PER_S, cmath.phase(-blow) + self.round.rng.uniform(-0.9, 0.9)))
        else:
            seat = self.round.seating.seats[wearer.id]
            self._worn_ticks[seat] += 1
            if self._worn_ticks[seat] % TICK_HZ == 0:
                self.round.award(seat.team, 1, [seat])

    def is_over(self) -> bool:
        wearer = self._wearer and self.round.seating.seats.get(self._wearer.id)
        return self.round.time_is_up or bool(wearer and self.round.scores.of_side(wearer) >= self._target)

    def display(self) -> Display:
        round_ = self.round
        points = {seat.team: round_.scores.of_side(seat) for seat in round_.seating.players}
        best = sorted(points, key=lambda side: (-points[side], side))[: round_.seating.team_count or 3]
        wearer = self._wearer and round_.seating.seats.get(self._wearer.id)
        return Display(
            line=f"Wearing the crown: {wearer.name}" if wearer else "The crown is loose",
            markers=(self._prize.marker,),
            meters=tuple(Meter(points[side], self._target, side=side) for side in best),
        )

    def bot_goal(self, seat: Seat) -> BotGoal:
        wearer, crown = self._wearer, self._prize.thing
        if wearer is None:
            slide_s = 1 / crown.kind.drag_per_s
            return BotGoal((crown.x + crown.vx * slide_s, crown.y + crown.vy * slide_s))
        if wearer.id == seat.id:
            return BotGoal(keeps_away=True)
        return BotGoal((wearer.x, wearer.y), within_tiles=5, enemy=wearer.id if wearer.team != seat.team else None)

    def _crown_whoever_touches(self) -> None:
        round_, crown = self.round, self._prize.thing
        since_ticks = round_.world.tick - self._lost_tick
        if since_ticks < ticks(_OUT_OF_REACH_S):
            return
        gaps = {
            wizard: math.hypot(wizard.x - crown.x, wizard.y - crown.y) - wizard.radius - crown.radius
            for wizard in round_.world.wizards.values()
            if wizard.is_solid and (wizard is not self._loser or since_ticks >= ticks(_LOSER_WAITS_S))
        }
        wearer = min(gaps, key=gaps.__getitem__, default=None)
        if wearer is None or gaps[wearer] > 0 or abs(self._enemies_push(wearer)) > HARD_HIT_TILES_PER_S:
            return
        self._wearer, crown.carrier = wearer, wearer.id
        wearer.change_stats("crown", BURDEN)
        wearer.statuses[Status.PROTECTED] = round_.world.tick + ticks(_GRACE_S)
        title = f"Crowned: {round_.seating.seats[wearer.id].name}"
        round_.outbox.highlight(Highlight(title=title, side=wearer.team, place=(wearer.x, wearer.y), grand=False))

    def _drop(self, wearer: Wizard, velocity: complex) -> None:
        crown = self._prize.thing
        wearer.change_stats("crown", PLAIN)
        self._wearer, self._loser, self._lost_tick = None, wearer, self.round.world.tick
        crown.carrier = NOBODY
        crown.place(wearer.x, wearer.y, velocity.real, velocity.imag)

    def _enemies_push(self, wizard: Wizard) -> complex:
        world = self.round.world
        return sum(
            (complex(push.vx, push.vy) for push in wizard.pushes if world.are_enemies(push.owner, wizard.id)), 0j
        )
