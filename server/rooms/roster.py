"""Who sits where in a room: names, colours, and bots that give way to people."""

from random import Random

from server.bots.bot import NAMES, Bot
from server.bots.skill import SKILLS
from server.match.match import Match
from server.match.seat import Seat
from shared.sim.units import MAX_WIZARDS
from shared.wire.messages import MAX_NAME_CHARS


class Roster:
    def __init__(self, match: Match, rng: Random) -> None:
        self.bots: dict[int, Bot] = {}
        self.stand_ins: dict[int, Bot] = {}
        """They play the seats of people who were cut off, and give way to nobody else."""
        self._match = match
        self._rng = rng

    def seat_person(self, name: str, color: int | None) -> Seat:
        seats = self._match.seats
        if self.bots and len(seats) >= min(self._match.settings.bots, MAX_WIZARDS):
            self._dismiss_bot()
        seat = self._new_seat(name or "Wizard", is_bot=False)
        self._match.add_seat(seat)
        if color is not None:
            self.recolor(seat, color)
        return seat

    def stand_in_for(self, seat: Seat) -> None:
        """It leaves the gold alone. As a bot's, the seat is one that the match does not wait for."""
        self.stand_ins[seat.id] = Bot(seat, SKILLS[self._match.settings.bot_level], self._rng, shops=False)
        seat.is_bot = seat.is_kept = self._match.changed = True

    def hand_back(self, seat: Seat) -> None:
        self.stand_ins.pop(seat.id, None)
        seat.is_bot = seat.is_kept = False
        self._match.changed = True

    def recolor(self, seat: Seat, color: int) -> None:
        """A bot gives its colour up, and a person does not."""
        wearer = next((other for other in self._match.seats.values() if other.color == color), None)
        if wearer is None or wearer.id in self.bots:
            if wearer:
                wearer.color = seat.color
            seat.color = color
            self._match.changed = True

    def fill_with_bots(self, spare_bots: int = MAX_WIZARDS) -> None:
        match = self._match
        people = len(match.seats) - len(self.bots)
        wanted = min(max(0, match.settings.bots - people), len(self.bots) + spare_bots)
        while len(self.bots) > wanted:
            self._dismiss_bot()
        skill = SKILLS[match.settings.bot_level]
        while len(self.bots) < wanted:
            taken = {seat.name for seat in match.seats.values()}
            name = "Dummy" if match.policy.dummies else self._rng.choice([name for name in NAMES if name not in taken])
            seat = self._new_seat(name, is_bot=True)
            match.add_seat(seat)
            self.bots[seat.id] = Bot(seat, skill, self._rng)
        for bot in self.bots.values():
            bot.skill = skill

    def _dismiss_bot(self) -> None:
        """One that will be missed least: from the largest team, dead, and behind."""
        match = self._match
        teams = [seat.team for seat in match.players]
        seat = min(
            (bot.seat for bot in self.bots.values()),
            key=lambda seat: (-teams.count(seat.team), seat.id in match.world.wizards, seat.tally.score),
        )
        del self.bots[seat.id]
        match.remove_seat(seat)

    def _new_seat(self, name: str, *, is_bot: bool) -> Seat:
        seats = self._match.seats.values()
        seat_id = min(set(range(MAX_WIZARDS)) - {seat.id for seat in seats})
        color = min(set(range(MAX_WIZARDS)) - {seat.color for seat in seats})
        taken = {seat.name.casefold() for seat in seats}
        numbered = (f"{name[: MAX_NAME_CHARS - 3]} {number}" for number in range(2, MAX_WIZARDS + 2))
        unique = name if name.casefold() not in taken else next(n for n in numbered if n.casefold() not in taken)
        return Seat(seat_id, unique, color, is_bot)
