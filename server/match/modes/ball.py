"""Two teams drive a big ball into each other's goal, with spells and bodies."""

import math
from collections.abc import Sequence

from maps.features import TEAM_NAMES, Goal
from server.match.modes.mode import Mode
from server.match.modes.prize import Prize
from server.match.round import Round
from server.match.rules import BotGoal, Drive
from server.match.seat import Seat
from shared.sim.events import Event
from shared.sim.geometry import Point, direction
from shared.sim.units import ticks
from shared.sim.wizard import Wizard
from shared.wire.display import Area, Display, Meter
from shared.wire.holder import Holder
from shared.wire.messages import Highlight

GOALS_TO_WIN = 5
CHEERING_S = 2.5
KICK_OFF_S = 1.5
DEFLECTION_S = 3
"""A goal that goes in off a defender this soon after an attacker had the ball is still the attacker's."""
GOLDEN_GOAL_S = 120
"""If nobody scores even then, the match is a tie."""


class Ball(Mode):
    title = "Ball"
    summary = f"Drive the ball into the other team's goal, with your body or any spell. First to {GOALS_TO_WIN} wins."
    team_counts = (2,)

    def __init__(self, round_: Round) -> None:
        super().__init__(round_)
        self._prize = Prize(round_, "ball")
        self._goals = [goal for goal in round_.world.terrain.arena.goals if goal.team_number < 2]
        self._cheering_ticks = 0
        self._is_golden = False
        self._last_touches: dict[int, tuple[Seat, int]] = {}
        """For each team, who last had the ball, and until which tick."""

    def after_step(self, events: Sequence[Event]) -> None:
        round_, ball = self.round, self._prize.thing
        if kicker := round_.seating.seats.get(ball.owner):
            self._last_touches[kicker.team] = kicker, round_.world.tick
        if self._cheering_ticks:
            self._cheering_ticks -= 1
            if not self._cheering_ticks and not self._is_won():
                self._kick_off()
        elif goal := next((goal for goal in self._goals if _holds(goal, ball.x, ball.y)), None):
            self._score(1 - goal.team_number)
        else:
            self._prize.fetch_if_lost()
        if round_.counts and not self._is_golden and round_.ticks_left == 1 and self._is_level():
            self._is_golden = True
            round_.set_clock(GOLDEN_GOAL_S)
            round_.outbox.highlight(Highlight(title="Golden goal", detail="The next one wins", grand=False))

    def is_over(self) -> bool:
        return self.round.time_is_up or (self._is_won() and not self._cheering_ticks)

    def display(self) -> Display:
        scores = self.round.scores.of_teams
        return Display(
            line="Golden goal: the next one wins" if self._is_golden else "",
            markers=(self._prize.marker,),
            areas=tuple(Area(*goal[:4], f"{goal.team.capitalize()}'s goal", goal.team_number) for goal in self._goals),
            meters=tuple(Meter(goals, GOALS_TO_WIN, side=team) for team, goals in enumerate(scores)),
        )

    def bot_goal(self, seat: Seat) -> BotGoal:
        """The best placed of a team attacks, and the worst placed keeps goal. The others back the attack up."""
        ball, wizards = self._prize.thing, self.round.world.wizards.values()
        home = self._goal_of(seat.team)
        drive = Drive(ball, self._goal_of(1 - seat.team), home)
        mates = [it for it in wizards if it.team == seat.team and (it.id == seat.id or not self._is_idle(it))]
        ranks = [mate.id for mate in sorted(mates, key=lambda mate: _tiles_to_get_behind(mate, drive))]
        rank = ranks.index(seat.id)
        enemies = [wizard for wizard in wizards if wizard.team != seat.team]
        rival = min(enemies, key=lambda it: math.hypot(it.x - ball.x, it.y - ball.y)).id if enemies else None
        if rank == 0:
            return BotGoal(enemy=rival, drive=drive)
        out_x, out_y = direction(ball.x - home[0], ball.y - home[1])
        out_tiles = math.dist(home, (ball.x, ball.y))
        if rank == len(ranks) - 1:
            along, aside = min(out_tiles * 0.4, 9), 0.0
        else:
            along, aside = max(out_tiles - 3 - rank, 3), 3.0 * (-1) ** rank
        spot = home[0] + out_x * along - out_y * aside, home[1] + out_y * along + out_x * aside
        return BotGoal(spot, within_tiles=0.8, enemy=rival, drive=drive)

    def _score(self, team: int) -> None:
        round_, ball = self.round, self._prize.thing
        seats, (attacker, last_tick) = round_.seating.seats, self._last_touches.get(team, (None, 0))
        scorer = attacker if round_.world.tick - last_tick < ticks(DEFLECTION_S) else None
        round_.award(team, 1, [scorer] if scorer else [])
        detail = f"Scored by {scorer.name}" if scorer else "An own goal" if ball.owner in seats else "It rolls in"
        detail += f" for {TEAM_NAMES[team].capitalize()}"
        round_.outbox.highlight(Highlight(title="Goal!", detail=detail, side=team, place=(ball.x, ball.y)))
        ball.place(ball.x, ball.y, ball.vx / 5, ball.vy / 5)
        self._cheering_ticks = ticks(CHEERING_S)

    def _kick_off(self) -> None:
        round_ = self.round
        self._prize.bring_home()
        round_.world.tile_changes.raise_stone_walls()
        if round_.counts:
            round_.world.end_spells()
            round_.island.line_up(round_.seating.players)
            round_.island.hold_for(KICK_OFF_S)

    def _is_level(self) -> bool:
        return math.isclose(*self.round.scores.of_teams)

    def _is_won(self) -> bool:
        return (self._is_golden or max(self.round.scores.of_teams) >= GOALS_TO_WIN) and not self._is_level()

    def _goal_of(self, team: int) -> Point:
        """The middle of its goal or, if it has several, of the one nearest to the ball."""
        ball = self._prize.thing
        middles = [(it.x + it.width / 2, it.y + it.height / 2) for it in self._goals if it.team_number == team]
        return min(middles, key=lambda middle: math.dist(middle, (ball.x, ball.y)))

    def _is_idle(self, wizard: Wizard) -> bool:
        """Bots do not leave the ball to a person who stands still."""
        return self.round.seating.seats[wizard.id].holder is Holder.PERSON and not (wizard.walk_x or wizard.walk_y)


def _holds(goal: Goal, x: float, y: float) -> bool:
    return 0 <= x - goal.x <= goal.width and 0 <= y - goal.y <= goal.height


def _tiles_to_get_behind(wizard: Wizard, drive: Drive) -> float:
    ball = drive.thing
    dx, dy = direction(drive.towards[0] - ball.x, drive.towards[1] - ball.y)
    return math.hypot(ball.x - 2 * dx - wizard.x, ball.y - 2 * dy - wizard.y)
