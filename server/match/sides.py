"""Who is on whose side. In a mode without teams, each seat is a side of its own."""

from collections.abc import Iterable, Sequence

from server.match.modes.mode import Mode
from server.match.seat import Seat


def is_a_contest(seats: Iterable[Seat]) -> bool:
    return len({seat.team for seat in seats}) > 1


def deal_teams(mode: Mode, seats: Iterable[Seat]) -> None:
    placed: list[Seat] = []
    for seat in seats:
        seat.team = mode.team_for(seat, placed)
        placed.append(seat)


def balance_bots(mode: Mode, players: Sequence[Seat]) -> list[Seat]:
    """People choose their teams, and bots make up the numbers. Gives the bots that changed sides."""
    placed = [seat for seat in players if seat.is_a_persons]
    moved = []
    for bot in [seat for seat in players if not seat.is_a_persons]:
        team = mode.team_for(bot, placed)
        placed.append(bot)
        if team != bot.team:
            bot.team = team
            moved.append(bot)
    return moved
