"""Bot matches with no network, as fast as they go."""

import dataclasses
import hashlib
from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any

from maps.modes import ModeName
from server.bots.bot import Bot
from server.bots.extras import Extras
from server.bots.skill import SKILLS
from server.match.match import Match
from server.match.policy import Policy
from server.match.seat import Seat
from server.rooms.recording import Recording
from shared.replay.folder import ReplayFolder
from shared.sim.events import Cause, SpellCast, WizardDied
from shared.sim.units import TICK_S
from shared.wire.holder import Holder
from shared.wire.messages import BotLevel, RoomSettings, TeamCount


class Simulation:
    def __init__(
        self,
        policy: Policy,
        mode: ModeName,
        levels: Sequence[BotLevel],
        seed: int,
        teams: TeamCount = 0,
        twists: Sequence[str] = (),
        replays: ReplayFolder | None = None,
    ) -> None:
        policy.first_map(mode)
        self._policy, self._mode, self._levels, self._teams = policy, mode, levels, teams
        self._twists = tuple(twists)
        self._recording = Recording(lambda: replays) if replays else None
        self._maps = [name for name, hosted in policy.maps.items() if mode in hosted.modes]
        self._seed, self._rng = seed, Random(seed)
        self._extras = Extras(self._rng)
        self._matches = self._ticks = 0
        self._round_seconds: list[float] = []
        self._deaths = {cause.name.lower(): 0 for cause in Cause}
        self._casts = dict.fromkeys(policy.book.by_key, 0)
        self._owned = dict.fromkeys(policy.book.by_key, 0)
        self._won = dict.fromkeys(policy.book.by_key, 0)
        self._charms_owned = Counter({charm.key: 0 for charm in policy.book.charms})
        self._charms_won = self._charms_owned.copy()
        self._wins = [0] * len(levels)
        self._scores: list[list[float]] = []
        self._bests: dict[str, list[int]] = {}
        self._script_errors: dict[str, None] = {}
        self._digest = hashlib.sha256()

    def play_match(self) -> None:
        settings = RoomSettings(
            map=self._maps[self._matches % len(self._maps)], mode=self._mode, teams=self._teams, twists=self._twists
        )
        self._matches += 1
        day = f"day {self._matches} of seed {self._seed}"
        match = Match(dataclasses.replace(self._policy, today=lambda: day), settings, self._rng)
        bots = []
        for number, level in enumerate(self._levels):
            seat = Seat(number, f"Bot {number}", number, holder=Holder.BOT)
            match.add_seat(seat)
            bots.append(Bot(seat, SKILLS[level], self._rng))
        while match.phase != "podium":
            if match.phase == "fight":
                self._play_fight(match, bots)
            else:
                self._step(match, bots)
        self._script_errors |= dict.fromkeys(f"{settings.map}: {error}" for error in match.script_errors)
        for seat in match.winners:
            if not seat.extra:
                self._wins[seat.id] += 1
        for figure, best in match.referee.mode.bests(bots[0].seat).items():
            self._bests.setdefault(figure, []).append(best)
        self._scores.append([match.round.scores.of_side(bot.seat) for bot in bots])
        state = [(wizard.id, wizard.x, wizard.y, wizard.health) for wizard in match.world.wizards.values()]
        self._digest.update(repr((state, [(seat.tally, seat.gold) for seat in match.seating.players])).encode())

    def report(self) -> dict[str, Any]:
        return {
            "round_seconds": self._round_seconds,
            "deaths": self._deaths,
            "casts": self._casts,
            "wins": self._wins,
            "scores": self._scores,
            **self._bests,
            "rounds_owned": self._owned,
            "rounds_won": self._won,
            "charms_owned": dict(self._charms_owned),
            "charms_won": dict(self._charms_won),
            "script_errors": list(self._script_errors),
            "simulated_seconds": round(self._ticks * TICK_S),
            "digest": self._digest.hexdigest(),
        }

    def _step(self, match: Match, bots: list[Bot]) -> list[Any]:
        self._ticks += 1
        playing = (*bots, *self._extras.bots(match).values())
        events = match.step({bot.seat.id: bot.next_input(match) for bot in playing})
        if self._recording:
            self._recording.after_step(match, events)
            match.outbox.highlights.clear()
        return events

    def _play_fight(self, match: Match, bots: list[Bot]) -> None:
        began = self._ticks
        while match.phase == "fight":
            for event in self._step(match, bots):
                if isinstance(event, SpellCast):
                    self._casts[match.book.spells[event.spell].key] += 1
                elif isinstance(event, WizardDied):
                    self._deaths[Cause(event.cause).name.lower()] += 1
        self._round_seconds.append(round((self._ticks - began) * TICK_S, 2))
        for counts, seats in ((self._owned, match.seating.players), (self._won, match.winners)):
            for key, owners in Counter(spell.key for seat in seats for spell in seat.spells).items():
                counts[key] += owners
        self._charms_owned.update(charm.key for seat in match.seating.players for charm in seat.charms)
        self._charms_won.update(charm.key for seat in match.winners for charm in seat.charms)
