"""The warm-up's buttons."""

from collections.abc import Callable
from typing import Literal

from client.match.colours import name_of
from client.match.controls import Controls
from client.play.game import Game
from client.ui import theme
from client.ui.kit import Ui
from shared.wire import messages
from shared.wire.messages import Message, RoomState, SeatState

Send = Callable[[Message], None]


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


def _hint(game: Game, room: RoomState, seat: SeatState, controls: Controls) -> str:
    if len({other.team for other in room.seats if other.holder.plays}) < 2:
        return "A match needs an opponent. Wait for one, or add bots under Room."
    if game.choices.leader_starts and room.leader is not None and room.leader != game.me:
        return f"{name_of(game, room.leader)} will start the match."
    if seat.ready:
        return "Waiting for the others."
    return f"{controls.how_to_move()} Nothing counts until you are ready."
