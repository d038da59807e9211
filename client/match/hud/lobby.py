"""The warm-up's buttons, and the dialog in which the room is set up."""

from collections.abc import Callable
from typing import Literal, get_args

from client.match.colours import TEAM_NAMES, colour_of, name_of
from client.match.controls import Controls
from client.play.game import Game
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from client.ui.swatches import pick_colour
from maps.model import MODE_NAMES
from shared.wire import messages
from shared.wire.messages import MAX_TEAMS, BotLevel, Message, RoomState, SeatState

Send = Callable[[Message], None]

_ROUNDS = (1, 3, 5, 7, 9, 11, 15, 21)
_ROW = 38


def draw_warmup(
    ui: Ui, game: Game, room: RoomState, seat: SeatState, controls: Controls, send: Send
) -> Literal["shop", "room"] | None:
    """Says which panel the player asked for."""
    frame = ui.area.inset(12).place(212, 222, 1, 1).moved(0, -38)
    hint, ready, spells, setup = ui.panel(frame, padding=12).rows(None, theme.ROW_HEIGHT, 34, 34, gap=8)
    starts_it = game.choices.leader_starts and room.leader == game.me
    ui.label(hint, _hint(game, room, seat, controls), size=13, colour=theme.MUTED, wrap=True)
    label = "Not ready" if seat.ready else "Start" if starts_it else "Ready"
    if ui.button(ready, f"{label} ({controls.label('ready')})", name="Ready", primary=not seat.ready):
        send(messages.SetReady(ready=not seat.ready))
    wants_shop = ui.button(spells, f"Spells ({controls.label('shop')})", name="Spells", size=15)
    wants_room = ui.button(setup, f"Room ({controls.label('room')})", name="Room", size=15)
    return "shop" if wants_shop else "room" if wants_room else None


def draw_invitation(ui: Ui, room: RoomState, addresses: list[str]) -> None:
    """The host's addresses, and until a friend has got through, the likeliest reason why none has."""
    hint = ""
    if not addresses:
        hint = "This machine seems to be on no network."
    elif sum(not seat.is_bot for seat in room.seats) < 2:
        hint = "If nobody gets in, let Spellbrink through your firewall, for both TCP and UDP."
    hint_height = ui.text_height(hint, 260, 13) if hint else 0
    shown = addresses[:3]
    frame = ui.area.inset(12).place(284, 46 + 24 * len(shown) + hint_height, 1, 0.27)
    title, *rows, note = ui.panel(frame, padding=12, blocks_clicks=False).rows(22, *[24] * len(shown), None, gap=0)
    ui.label(title, "Friends press Join, or type", size=13, colour=theme.MUTED)
    for row, address in zip(rows, shown, strict=True):
        ui.label(row, address, size=18 if len(address) < 22 else 11, colour=theme.ACCENT, bold=True)
    ui.label(note, hint, size=13, colour=theme.MUTED, wrap=True)


def _hint(game: Game, room: RoomState, seat: SeatState, controls: Controls) -> str:
    if len({other.team for other in room.seats if not other.watching}) < 2:
        return "A match needs an opponent. Wait for one, or add bots under Room."
    if game.choices.leader_starts and room.leader is not None and room.leader != game.me:
        return f"{name_of(game, room.leader)} will start the match."
    if seat.ready:
        return "Waiting for the others."
    return f"{controls.how_to_move()} Nothing counts until you are ready."


def draw_room(ui: Ui, game: Game, room: RoomState, seat: SeatState, muted: set[str], send: Send) -> bool:
    """Says whether it was closed."""
    with ui.dialog(f"Room: {game.room_name}", 960, 540) as dialog:
        body, footer = dialog.body.rows(None, theme.ROW_HEIGHT)
        left, right = body.columns(None, None, gap=24)
        match_rows, own_rows = left.rows(6 * (_ROW + 6) + 24, None)
        _match_settings(ui, match_rows, game, room, send)
        _own_settings(ui, own_rows, game, room, seat, send)
        _roster(ui, right, game, room, muted)
        return ui.button(footer.place(200, footer.height, across=1), "Done", primary=True) or dialog.dismissed


def _match_settings(ui: Ui, rect: Rect, game: Game, room: RoomState, send: Send) -> None:
    note, *rows = rect.rows(18, *[_ROW] * 6, gap=6)
    leader = "You lead" if room.leader == game.me else f"{name_of(game, room.leader or 0)} leads"
    ui.label(note, f"{leader} this room. The leader sets these in the warm-up.", size=13, colour=theme.MUTED)
    now, maps, on = room.settings, game.choices.maps, room.leader == game.me and room.phase == "warmup"
    modes = [mode for mode in MODE_NAMES if any(mode in suited for suited in maps.values())]
    mode = ui.choice(rows[0], "Mode", modes, now.mode, show=str.capitalize, enabled=on)
    suited = [name for name in maps if mode in maps[name]] or [now.map]
    wanted = messages.RoomSettings(
        mode=mode,
        map=ui.choice(rows[1], "Map", suited, now.map if now.map in suited else suited[0], enabled=on),
        rounds=ui.choice(rows[2], "Rounds", _ROUNDS, now.rounds, enabled=on and mode != "deathmatch"),
        teams=ui.choice(rows[3], "Teams", range(2, MAX_TEAMS + 1), now.teams, enabled=on and mode == "teams"),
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
    if on and wanted != now and (wanted.mode != now.mode or now.map in suited):
        send(messages.Configure(settings=wanted))


def _own_settings(ui: Ui, rect: Rect, game: Game, room: RoomState, seat: SeatState, send: Send) -> None:
    note, side, watch = rect.rows(18, _ROW, _ROW, gap=6)
    ui.label(note, "You", size=13, colour=theme.MUTED)
    if room.team_scores:
        teams = range(len(room.team_scores))
        team = ui.choice(
            side, "Team", teams, seat.team % MAX_TEAMS, show=TEAM_NAMES.__getitem__, enabled=room.phase == "warmup"
        )
        if team != seat.team % MAX_TEAMS:
            send(messages.PickTeam(team=team))
    else:
        taken = {other.color for other in room.seats if not other.is_bot and other.id != seat.id}
        if (color := pick_colour(ui, side, game.palette, seat.color, taken)) is not None:
            send(messages.PickColor(color=color))
    if (watching := ui.toggle(watch, "Only watch", seat.watching)) != seat.watching:
        send(messages.SetWatching(watching=watching))


def _roster(ui: Ui, rect: Rect, game: Game, room: RoomState, muted: set[str]) -> None:
    height = min(_ROW, rect.height / max(1, len(room.seats)) - 2)
    for seat, row in zip(room.seats, rect.rows(*[height] * len(room.seats), gap=2), strict=True):
        ui.box(row, theme.WELL, radius=6)
        dot, name, notes, mute = row.inset(8, 3).columns(20, None, 150, 80, gap=6)
        ui.shapes.ngon(*dot.centre, 8, 8, colour_of(game, seat.id))
        ui.label(name, seat.name, size=15, bold=True)
        words = [TEAM_NAMES[seat.team]] if seat.team < len(room.team_scores) else []
        words += ["bot"] * seat.is_bot + ["leader"] * (seat.id == room.leader) + ["watching"] * seat.watching
        ink = theme.GOOD if seat.ready else theme.MUTED
        ui.label(notes, ", ".join(words + ["ready"] * seat.ready), size=12, colour=ink, align="right")
        can_speak = not seat.is_bot and seat.id != game.me
        if can_speak and ui.button(mute, "Unmute" if seat.name in muted else "Mute", name=f"Mute {seat.name}", size=13):
            muted ^= {seat.name}
