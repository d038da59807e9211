"""The map's script as a part of the match: when it runs, what its points and words count for, and when it is off."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from server.scripting.budget import Budget
from server.scripting.fault import ScriptFault
from shared.base.rate_limit import RateLimit
from shared.base.text import plain
from shared.sim.events import Event
from shared.sim.units import TICK_S, ticks

if TYPE_CHECKING:
    from server.match.match import Match
    from server.scripting.run import ScriptRun

MOST_SCORE = 100_000
"""Either way from zero. It leaves room for kills under what a message can carry."""
ANNOUNCEMENT_CHARS = 300
ANNOUNCEMENT_BURST = 5
ANNOUNCE_EVERY_S = 2
MOST_UNDELIVERED = 16

_SHOW_SCORES_EVERY_S = 0.25


class Scripted:
    """A script starts afresh on each island, but its budget and its being switched off last until the podium is over.

    They are kept for each map, so that going to another map and back in the warm-up gains nothing either.
    """

    def __init__(self, match: Match) -> None:
        self._match = match
        self._run: ScriptRun | None = None
        self._budgets: defaultdict[str, Budget] = defaultdict(Budget)
        self._switched_off: set[str] = set()
        self._announcing = RateLimit(ANNOUNCEMENT_BURST, ANNOUNCE_EVERY_S)
        self._ticks = 0
        self._scores_changed = False

    def begin(self) -> None:
        """On the match's new island."""
        match, hosted = self._match, self._match.island.hosted_map
        if not hosted.arena.script.strip() or hosted.digest in self._switched_off:
            return
        # Lua is loaded only by a server that comes to need it.
        from server.scripting.run import ScriptRun

        budget, seed = self._budgets[hosted.digest], match.rng.getrandbits(63)
        self._run = ScriptRun(match.world, self, budget, mode=match.settings.mode, round_=match.round, seed=seed)
        self._attempt(self._run.begin)

    def before_step(self) -> None:
        self._ticks += 1
        if self._scores_changed and self._ticks % ticks(_SHOW_SCORES_EVERY_S) == 0:
            self._scores_changed, self._match.changed = False, True
        if self._run:
            self._budgets[self._match.island.hosted_map.digest].next_tick()
            self._run.lay_tiles()

    def after_step(self, events: Sequence[Event]) -> None:
        if self._run and self._match.phase in ("warmup", "fight"):
            self._attempt(self._run.think, events)

    def end(self) -> None:
        """While the match still has the island that it began on."""
        if self._run:
            self._attempt(self._run.end)
            self._run = None

    def forgive(self) -> None:
        self._budgets.clear()
        self._switched_off.clear()

    # The script's referee.

    def name_of(self, wizard_id: int) -> str:
        return self._match.seats[wizard_id].name

    def score_of(self, wizard_id: int) -> float:
        seat = self._match.seats.get(wizard_id)
        return seat.tally.score if seat else 0

    def score(self, wizard_id: int, points: float) -> bool:
        match, seat = self._match, self._match.seats.get(wizard_id)
        if seat is None or seat.watching or match.phase != "fight":
            return False
        totals = [seat.tally.score, *match.mode.team_scores[seat.team : seat.team + 1]]
        most_gained, most_lost = max(0, MOST_SCORE - max(totals)), max(0, MOST_SCORE + min(totals))
        match.mode.award([seat], min(most_gained, max(-most_lost, points)))
        self._scores_changed = True
        return True

    def announce(self, text: str) -> bool:
        text = plain(text)
        if not (text and self._announcing.take("script", self._ticks * TICK_S)):
            return False
        self._say(text)
        return True

    def _say(self, text: str) -> None:
        self._match.announcements.append(text[:ANNOUNCEMENT_CHARS].rstrip())
        del self._match.announcements[:-MOST_UNDELIVERED]

    def _attempt(self, act: Callable[..., None], *arguments: object) -> None:
        try:
            act(*arguments)
        except ScriptFault as fault:
            hosted = self._match.island.hosted_map
            self._run = None
            self._switched_off.add(hosted.digest)
            self._say(fault.explain(hosted.arena.script))
