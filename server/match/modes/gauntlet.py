"""A party of up to four against ten waves of rivals. A round is one try at a wave, and a lost one costs a life."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from maps.shrinking import heart_point
from server.match import gold
from server.match.modes.mode import Mode
from server.match.round import Round
from server.match.seat import Extra, Seat
from server.rivals.rival import Rival, by_name, regulars
from shared.base.text import counted
from shared.sim.events import Event
from shared.sim.geometry import Point
from shared.sim.stats import Stats
from shared.wire.display import Display, Marker, Meter
from shared.wire.messages import Highlight

PARTY, RIVALS = 0, 1
_SIDES = "Party", "Rivals"
LIVES = 3


class Wave(NamedTuple):
    rivals: tuple[int, int, int, int]
    """How many come for a party of one, two, three and four, besides any boss."""
    grade: float
    """Of their reaction and aim: 0 is `easy`, 1 is `normal` and 2 is `hard`."""
    gold: int
    """What each has spent on its spells."""
    charms: int = 0
    """How many of its favourites each has."""
    boss: str = ""
    crumbling: float = 1
    """How fast the island goes. The first waves would drag on a whole one, and a boss needs time."""


WAVES = (
    Wave((1, 2, 3, 4), grade=0, gold=10, crumbling=2),
    Wave((1, 3, 4, 6), grade=0.1, gold=20, crumbling=1.5),
    Wave((2, 4, 5, 7), grade=0.35, gold=30),
    Wave((2, 4, 5, 7), grade=0.6, gold=45),
    Wave((0, 2, 4, 5), grade=0.9, gold=60, boss="Old Basalt", crumbling=0.5),
    Wave((2, 4, 5, 7), grade=0.9, gold=70, charms=1),
    Wave((3, 5, 7, 8), grade=0.9, gold=80, charms=2),
    Wave((2, 4, 5, 6), grade=1.25, gold=90, charms=3),
    Wave((3, 5, 7, 8), grade=1.1, gold=100, charms=4),
    Wave((1, 3, 4, 5), grade=1.3, gold=120, charms=4, boss="The Cinder Queen", crumbling=0.5),
)
_SPARRING = Wave((1, 1, 1, 1), grade=-0.5, gold=0)

BOSS_SIZES = (2.4, 1.9, 1.4)
"""A boss that is killed comes back at the next size, lighter and quicker."""
_BOSS_RETURN_S = 2.5
_OVERTIME_S = 30
_STEADY_ISLAND_S = 120


class Run(NamedTuple):
    cleared: int = 0
    lives: int = LIVES
    from_the_start: frozenset[Seat] | None = None
    """Those who have played every try so far. None before the first."""

    @property
    def is_over(self) -> bool:
        return self.cleared == len(WAVES) or not self.lives


class Gauntlet(Mode):
    title = "Gauntlet"
    summary = "Up to four of you against ten waves of rivals. Lose a wave, and it costs one of your three lives."
    team_counts = (2,)
    most_players = 4
    most_extras = 8
    has_shop = is_daily = True

    def __init__(self, round_: Round, run: Run = Run()) -> None:  # noqa: B008 (a tuple)
        super().__init__(round_)
        self._run = run
        self._wave_number = run.cleared + 1
        self._wave = WAVES[run.cleared] if round_.number else _SPARRING
        arena = round_.world.terrain.arena
        self._seed = f"{round_.day} {arena.name}"
        self._shrink_s = arena.shrink_seconds / self._wave.crumbling
        self._rivals: list[Seat] = []
        self._boss: Seat | None = None
        self._starters: frozenset[Seat] = frozenset()
        self._verdict = ""

    def followed_by(self, round_: Round) -> "Gauntlet":
        return Gauntlet(round_, self._run)

    def last_round(self, chosen: int) -> int:
        waves_to_come = len(WAVES) - self._run.cleared - (self.round.number > 0 and not self._verdict)
        return self.round.number + (0 if self._run.is_over else waves_to_come)

    def time_limit_s(self) -> float:
        return self._shrink_s + _OVERTIME_S if self._shrink_s else _STEADY_ISLAND_S

    def charms_due(self, seat: Seat) -> int:
        return 0 if seat.extra else self._wave_number - 1

    def begin(self) -> None:
        if self._wave.boss:
            self._boss = self._bring(by_name()[self._wave.boss])
            self.round.island.move(self._boss, self._make_giant(self._boss))
        self._bring_rivals(party_size=1)

    def before_step(self) -> None:
        """More come for whoever joins before the fight, and none go for whoever leaves."""
        if self.round.phase in ("shop", "countdown"):
            self._starters = frozenset(self._side(PARTY))
            self._bring_rivals(min(max(1, len(self._starters)), self.most_players))

    def after_step(self, events: Sequence[Event]) -> None:
        if self.round.counts and self._shrink_s:
            self.round.island.shrink(self._shrink_s)

    def on_death(self, seat: Seat, killer: Seat | None) -> None:
        if seat is self._boss and self._boss_lives:
            self.round.outbox.highlight(Highlight(title=f"{seat.name} cracks, and comes back smaller", grand=False))

    def return_delay_s(self, seat: Seat) -> float | None:
        return _BOSS_RETURN_S if seat is self._boss and self._boss_lives else None

    def entry_spot(self, seat: Seat) -> Point | None:
        return self._make_giant(seat) if seat is self._boss else None

    def is_over(self) -> bool:
        return len({seat.team for seat in self.round.in_play}) < 2 or self.round.time_is_up

    def winners(self) -> list[Seat]:
        """The party, if no rival is left, even when the last of both fell together."""
        return self._side(RIVALS if any(seat.team == RIVALS for seat in self.round.in_play) else PARTY)

    def reward(self, winners: Sequence[Seat]) -> None:
        run, is_cleared = self._run, any(seat.team == PARTY for seat in winners)
        fought = self._starters.intersection(self._side(PARTY))
        self._run = run = Run(
            run.cleared + is_cleared,
            run.lives - (not is_cleared),
            fought if run.from_the_start is None else fought & run.from_the_start,
        )
        self.round.award(PARTY if is_cleared else RIVALS, 1, winners)
        for seat in winners:
            seat.tally.rounds_won += 1
        lives_left = "one life left" if run.lives == 1 else f"{run.lives} lives left"
        self._verdict = (
            f"Wave {self._wave_number} cleared" if is_cleared else f"Wave {self._wave_number} lost: {lives_left}"
        )

    def bests(self, seat: Seat) -> dict[str, int]:
        run = self._run
        figures = {"waves_reached": min(run.cleared + 1, len(WAVES)), "waves_cleared": run.cleared}
        return figures if seat in (run.from_the_start or ()) else {}

    def display(self) -> Display:
        run, boss = self._run, self._boss
        if not self.round.number:
            return Display(
                rules=f"Everyone who plays this map today ({self.round.day}) meets the same waves.", sides=_SIDES
            )
        meters = [Meter(run.lives, LIVES, "Lives", PARTY)]
        if boss:
            meters.append(Meter(self._boss_lives, len(BOSS_SIZES), "Boss", RIVALS))
        return Display(
            line=f"{boss.name} must be killed three times" if boss and not boss.tally.deaths else "",
            heading=f"Wave {self._wave_number} of {len(WAVES)}",
            verdict=self._last_word() if run.is_over or self.round.phase == "podium" else self._verdict,
            markers=(Marker("wizard", boss.id),) if boss else (),
            meters=tuple(meters),
            sides=_SIDES,
        )

    @property
    def _boss_lives(self) -> int:
        return len(BOSS_SIZES) - self._boss.tally.deaths if self._boss else 0

    def _make_giant(self, boss: Seat) -> Point:
        """Gives where it stands: at the heart, the one place that never crumbles."""
        size = BOSS_SIZES[boss.tally.deaths]
        giant = Stats(size=size, mass=size, speed=1.5 - 0.3 * size, push_taken=1 / size)
        self.round.world.wizards[boss.id].change_stats("boss", giant)
        return heart_point(self.round.island.hosted_map.arena)

    def _last_word(self) -> str:
        cleared = self._run.cleared
        if cleared == len(WAVES):
            return "You have run the Gauntlet!"
        return f"The run is over: {counted(cleared, 'wave')} cleared"

    def _side(self, team: int) -> list[Seat]:
        return [seat for seat in self.round.seating.players if seat.team == team]

    def _bring_rivals(self, party_size: int) -> None:
        """The day shuffles them once. Each wave starts further along, so that even one person meets them all."""
        while len(self._rivals) < self._wave.rivals[party_size - 1]:
            order = Random(self._seed).sample(regulars(), len(regulars()))
            place = sum(wave.rivals[0] for wave in WAVES[: self._run.cleared]) + len(self._rivals)
            self._rivals.append(self._bring(order[place % len(order)]))

    def _bring(self, rival: Rival) -> Seat:
        round_, book = self.round, self.round.island.book
        seat = round_.seating.add_extra(Extra(rival, self._wave.grade), RIVALS)
        gold.outfit(seat, book, self._wave.gold)
        while key := rival.next_purchase(book, seat.spells, seat.gold, free=False):
            gold.buy(seat, book, key, free=False)
        seat.charms = rival.favourites_among(book.charms)[: self._wave.charms]
        round_.island.enter(seat)
        return seat
