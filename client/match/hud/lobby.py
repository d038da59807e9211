"""The warm-up's buttons, and the host's addresses."""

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
    ui.label(title, "Friends press Join, or type" if shown else "Nobody can join yet", size=13, colour=theme.MUTED)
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
