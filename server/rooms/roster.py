"""Who sits where in a room: names, colours, and bots that give way to people."""

from collections.abc import Sequence
from random import Random

from server.bots.adapting import Adapting
from server.bots.banter import Banter
from server.bots.bot import Bot
from server.bots.extras import Extras
from server.bots.skill import SKILLS, Skill
from server.match.match import Match
from server.match.modes.mode import Mode
from server.match.seat import Seat
from server.rivals.rival import Rival, regulars
from shared.sim.events import Event
from shared.sim.inputs import Input
from shared.sim.units import MAX_WIZARDS
from shared.wire.holder import Holder
from shared.wire.messages import Said


def seats_in(mode: type[Mode]) -> int:
    """For the room's people and bots."""
    return MAX_WIZARDS - mode.most_extras


def _name_of(rival: Rival, mode: type[Mode]) -> str:
    """In a mode that brings the rivals themselves, the room's bots must not take their names."""
    return f"{rival.name} Jr." if mode.most_extras else rival.name


class Roster:
    def __init__(self, match: Match, rng: Random) -> None:
        self.bots: dict[int, Bot] = {}
        self.stand_ins: dict[int, Bot] = {}
        """They play the seats of people who were cut off, and give way to nobody else."""
        self._adapting = Adapting()
        self._extras = Extras(rng)
        self._banter = Banter(rng)
        self._match = match
        self._rng = rng

    @property
    def bots_wanted(self) -> int:
        """They make up the number of players. A watcher is not one, but does take a seat."""
        match = self._match
        people = match.seating.people
        playing = sum(seat.holder.plays for seat in people)
        players = min(match.settings.bots, match.mode.most_players)
        return max(0, min(players - playing, seats_in(match.mode) - len(people)))

    def inputs(self) -> dict[int, Input]:
        """For every seat that a bot plays."""
        match = self._match
        if not (self.bots or self.stand_ins or match.seating.extras):
            return {}
        playing = self.stand_ins if match.policy.dummies else self.bots | self.stand_ins | self._extras.bots(match)
        return {seat_id: bot.next_input(match) for seat_id, bot in playing.items()}

    def after_step(self, events: Sequence[Event]) -> Said | None:
        """Gives what a rival has to say, if anything."""
        match = self._match
        if not (self.bots or match.seating.extras):
            return None
        if match.settings.bot_level == "adaptive":
            before = self._adapting.grade
            self._adapting.watch(match)
            if self._adapting.grade != before:
                self._set_skills()
        return self._banter.line(match, self.bots | self._extras.bots(match), events)

    def seat_person(self, name: str, color: int | None, beside: Seat | None = None, number: int = 0) -> Seat:
        match = self._match
        is_full = len(match.seats) - len(match.seating.extras) == seats_in(match.mode)
        old = self._take_out_bot(hands_over=True) if is_full else None
        seat = match.seating.new_seat(name or "Wizard", Holder.PERSON, old, beside=beside, number=number)
        if old:
            match.replace_seat(old, seat)
        else:
            match.add_seat(seat)
        if color is not None:
            self.recolor(seat, color)
        return seat

    def stand_in_for(self, seat: Seat) -> None:
        """It leaves the gold alone."""
        self.stand_ins[seat.id] = Bot(seat, self._skill_of(seat), self._rng, shops=False)
        self._match.set_away(seat, True)

    def hand_back(self, seat: Seat) -> None:
        self.stand_ins.pop(seat.id, None)
        self._match.set_away(seat, False)

    def remove_person(self, seat: Seat) -> None:
        self.stand_ins.pop(seat.id, None)
        self._match.remove_seat(seat)

    def recolor(self, seat: Seat, color: int) -> None:
        """A bot gives its colour up, and a person does not."""
        wearer = next((other for other in self._match.seats.values() if other.color == color), None)
        if wearer is None or not wearer.holder.is_person:
            if wearer:
                wearer.color = seat.color
            seat.color = color

    def make_room_for(self, mode: type[Mode]) -> None:
        """Before a change to it. Bots whose names would be wrong in it go too, and others come in their place."""
        match = self._match
        names_change = bool(mode.most_extras) != bool(match.mode.most_extras)
        while self.bots and (names_change or len(self.bots) + len(match.seating.people) > seats_in(mode)):
            match.remove_seat(self._take_out_bot())

    def fill_with_bots(self, spare_bots: int) -> None:
        """A bot stays until the person that it makes way for can play, or a round would be won for nothing."""
        match = self._match
        wanted = min(self.bots_wanted, len(self.bots) + spare_bots)
        while len(self.bots) > wanted and match.referee.takes_newcomers:
            match.remove_seat(self._take_out_bot())
        while len(self.bots) < wanted:
            rival = None if match.policy.dummies else self._next_rival()
            seat = match.seating.new_seat(_name_of(rival, match.mode) if rival else "Dummy", Holder.BOT)
            seat.hat = rival.hat if rival else seat.hat
            match.add_seat(seat)
            self.bots[seat.id] = Bot(seat, self._skill_of(seat), self._rng, rival)
        self._set_skills()

    def _next_rival(self) -> Rival:
        """None comes twice until all have come."""
        here = [bot.rival for bot in self.bots.values()]
        return min(self._rng.sample(regulars(), len(regulars())), key=here.count)

    def _skill_of(self, seat: Seat) -> Skill:
        level = self._match.settings.bot_level
        return self._adapting.skill_of(self._match, seat) if level == "adaptive" else SKILLS[level]

    def _set_skills(self) -> None:
        for bot in self.bots.values():
            bot.skill = self._skill_of(bot.seat)

    def _take_out_bot(self, *, hands_over: bool = False) -> Seat:
        """The one that will be missed least: not in the fight, from the largest team, behind, and the latest to come.

        So someone who watches for a moment gets back the place of the bot that filled in, and of no other.
        One that hands its wizard over is from the side with the fewest points, or rejoining could reach the winners.
        """
        match = self._match
        teams = [seat.team for seat in match.seating.players]

        def missed(seat: Seat) -> tuple[bool, float, int, float]:
            is_needed = match.round.counts and not match.referee.takes_newcomers and match.island.is_in_play(seat)
            points = match.round.scores.of_side(seat)
            return is_needed, points * hands_over, -teams.count(seat.team), 0 if match.seating.team_count else points

        seat = min((bot.seat for bot in reversed(self.bots.values())), key=missed)
        del self.bots[seat.id]
        return seat
