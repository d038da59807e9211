"""The dialog in which the room is set up."""

from collections.abc import Callable
from typing import get_args

from client.match.colours import colour_of, name_of, notes_on, team_names
from client.play.game import Game
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from client.ui.swatches import pick_colour
from shared.wire import messages
from shared.wire.display import MAX_TEAMS
from shared.wire.messages import BotLevel, Message, RoomSettings, RoomState, SeatState

Send = Callable[[Message], None]

_ROUNDS = (1, 3, 5, 7, 9, 11, 15, 21)
_ROW = 38
_SUMMARY = 36
_ANSWER_WAIT_S = 2
_CHARMS = "In a mode with a shop, everyone keeps one of three charms before each round but the first."
_GHOSTS = "People who are out of a round haunt it, and blow puffs of wind."


class RoomDialog:
    def __init__(self, game: Game, muted: set[str], send: Send) -> None:
        self._game, self._muted, self._send = game, muted, send
        self._asked_for: RoomSettings | None = None
        """Shown while the server's answer is on its way, so that each click builds on the one before."""
        self._asked_at = 0.0

    def build(self, ui: Ui, room: RoomState, seat: SeatState, now: float) -> bool:
        """Says whether it was closed."""
        game, name = self._game, self._game.room_name
        shown = self._asked_for if self._asked_for and now < self._asked_at + _ANSWER_WAIT_S else room.settings
        with ui.dialog(name.capitalize() if name.startswith("room ") else f"Room: {name}", 1240, 540) as dialog:
            body, footer = dialog.body.rows(None, theme.ROW_HEIGHT)
            left, middle, right = body.columns(420, 290, None, gap=22)
            match_rows, own_rows = left.rows(6 * (_ROW + 6) + _SUMMARY + 30, None)
            wanted = _switches(ui, middle, game, room, _match_settings(ui, match_rows, game, room, shown))
            if wanted != shown:
                self._asked_for, self._asked_at = wanted, now
                self._send(messages.Configure(settings=wanted))
            _own_settings(ui, own_rows, game, room, seat, self._send)
            _roster(ui, right, game, room, self._muted)
            return ui.button(footer.place(200, footer.height, across=1), "Done", primary=True) or dialog.dismissed


def _match_settings(ui: Ui, rect: Rect, game: Game, room: RoomState, now: RoomSettings) -> RoomSettings:
    """Returns the settings as the leader wants them."""
    note, *rows = rect.rows(18, _ROW, _SUMMARY, *[_ROW] * 5, gap=6)
    summary = rows.pop(1).inset(6, 0)
    leader = "You lead" if room.leader == game.me else f"{name_of(game, room.leader or 0)} leads"
    ui.label(note, f"{leader} this room. The leader sets these in the warm-up.", size=13, colour=theme.MUTED)
    maps, on = game.choices.maps, room.leader == game.me and room.phase == "warmup"
    modes = [mode for mode in game.choices.modes if any(mode.key in suited for suited in maps.values())]
    if (current := game.mode_called(now.mode)) is None:
        return now
    mode = ui.choice(rows[0], "Mode", modes, current, show=lambda mode: mode.title, enabled=on)
    ui.label(summary, mode.rules, size=13, colour=theme.MUTED, wrap=True)
    suited = [name for name in maps if mode.key in maps[name]] or [now.map]
    counts = mode.team_counts
    teams = now.teams if now.teams in counts else counts[0]
    chosen_teams = ui.choice(
        rows[3], "Teams", counts, teams, show=lambda count: str(count or "None"), enabled=on and len(counts) > 1
    )
    wanted = RoomSettings(
        charms=now.charms,
        ghosts=now.ghosts,
        twists=now.twists,
        mode=mode.key,
        map=ui.choice(rows[1], "Map", suited, now.map if now.map in suited else suited[0], enabled=on),
        rounds=ui.choice(rows[2], "Rounds", _ROUNDS, now.rounds, enabled=on and mode.has_rounds),
        teams=now.teams if chosen_teams == teams else chosen_teams,
        bots=ui.choice(
            rows[4],
            "Bots",
            [0, *range(2, game.choices.most_bots + 1)],
            now.bots,
            show=lambda count: f"Fill to {count}" if count else "None",
            enabled=on,
        ),
        bot_level=ui.choice(rows[5], "Bot level", get_args(BotLevel), now.bot_level, show=str.capitalize, enabled=on),
    )
    return wanted if on and (wanted.mode != now.mode or now.map in suited) else now


def _switches(ui: Ui, rect: Rect, game: Game, room: RoomState, now: RoomSettings) -> RoomSettings:
    """Returns the settings as the leader wants them."""
    twists, on = game.choices.twists, room.leader == game.me and room.phase == "warmup"
    height = min(_ROW, (rect.height - 48) / (len(twists) + 2) - 6)
    note, charms, ghosts, heading, *rows = rect.rows(18, height, height, 18, *[height] * len(twists), gap=6)
    ui.label(note, "Rules", size=13, colour=theme.MUTED)
    ui.label(heading, "Twists, for any mode", size=13, colour=theme.MUTED)
    wanted = {
        "charms": ui.toggle(charms, "Charms", now.charms, enabled=on, tooltip=_CHARMS),
        "ghosts": ui.toggle(ghosts, "Ghosts", now.ghosts, enabled=on, tooltip=_GHOSTS),
    }
    keys = [
        twist.key
        for twist, row in zip(twists, rows, strict=True)
        if ui.toggle(row, twist.title, twist.key in now.twists, enabled=on, tooltip=twist.rules)
    ]
    return now.model_copy(update=wanted | {"twists": now.twists if set(keys) == set(now.twists) else tuple(keys)})


def _own_settings(ui: Ui, rect: Rect, game: Game, room: RoomState, seat: SeatState, send: Send) -> None:
    note, side, watch = rect.rows(18, _ROW, _ROW, gap=6)
    ui.label(note, "You", size=13, colour=theme.MUTED)
    if room.team_scores:
        teams = range(len(room.team_scores))
        may_pick = room.phase == "warmup" and not room.display.sides
        team = ui.choice(
            side, "Team", teams, seat.team % MAX_TEAMS, show=team_names(room).__getitem__, enabled=may_pick
        )
        if team != seat.team % MAX_TEAMS:
            send(messages.PickTeam(team=team))
    else:
        taken = {other.color for other in room.seats if other.holder.is_person and other.id != seat.id}
        if (color := pick_colour(ui, side, game.palette, seat.color, taken)) is not None:
            send(messages.PickColor(color=color))
    watches = not seat.holder.plays
    cost = "" if watches or room.phase in ("warmup", "podium") or room.team_scores else " (you lose your points)"
    is_fighting = room.phase == "fight" and game.prediction is not None and game.prediction.wizard(seat.id) is not None
    label = "Only watch" + (" (not while you are alive)" if is_fighting else cost)
    if ui.toggle(watch, label, watches, enabled=not is_fighting) != watches:
        send(messages.SetWatching(watching=not watches))


def _roster(ui: Ui, rect: Rect, game: Game, room: RoomState, muted: set[str]) -> None:
    height = min(_ROW, rect.height / max(1, len(room.seats)) - 2)
    for seat, row in zip(room.seats, rect.rows(*[height] * len(room.seats), gap=2), strict=True):
        ui.box(row, theme.WELL, radius=6)
        dot, name, notes, mute = row.inset(8, 3).columns(20, None, 150, 80, gap=6)
        ui.shapes.ngon(*dot.centre, 8, 8, colour_of(game, seat.id))
        ui.label(name, seat.name, size=15, bold=True)
        words = notes_on(room, seat) + ["leader"] * (seat.id == room.leader)
        ink = theme.GOOD if seat.ready else theme.MUTED
        ui.label(notes, ", ".join(words + ["ready"] * seat.ready), size=12, colour=ink, align="right")
        if not game.is_mine(seat.id) and ui.button(
            mute, "Unmute" if seat.name in muted else "Mute", name=f"Mute {seat.name}", size=13
        ):
            muted ^= {seat.name}
