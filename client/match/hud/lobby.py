"""The warm-up's buttons."""

from typing import Literal

from client.match.colours import name_of
from client.match.controls import Controls
from client.match.player import Player
from client.play.game import Game
from client.ui import theme
from client.ui.kit import Ui
from shared.wire.messages import RoomState, SeatState, SetReady


def draw_warmup(ui: Ui, room: RoomState, actor: Player, lift: float) -> Literal["shop", "room"] | None:
    """Says which panel the player asked for."""
    game, seat, controls = actor.game, actor.seat, actor.controls
    frame = ui.area.inset(12).place(212, 232, 1, 1).moved(0, -38 - lift)
    hint, spells, setup, ready = ui.panel(frame, padding=12).rows(None, 38, 38, 50, gap=7)
    starts_it = game.choices.leader_starts and room.leader == actor.id
    ui.label(hint, _hint(game, room, seat, controls), size=14, colour=theme.MUTED, wrap=True)
    label = "Not ready" if seat.ready else "Start!" if starts_it else "Ready!"
    if ui.button(ready, label, name="Ready", primary=not seat.ready, size=23, key=controls.label("ready")):
        actor.send(SetReady(ready=not seat.ready))
    wants_shop = ui.button(spells, "Spells", icon="spells/firebolt", key=controls.label("shop"))
    wants_room = ui.button(setup, "Room", icon="map", key=controls.label("room"))
    return "shop" if wants_shop else "room" if wants_room else None


def _hint(game: Game, room: RoomState, seat: SeatState, controls: Controls) -> str:
    if game.choices.draining:
        return "The server is about to stop, so no more matches will start."
    if len({other.team for other in room.seats if other.holder.plays}) < 2:
        return "A match needs an opponent. Wait for one, or add bots under Room."
    if game.choices.leader_starts and room.leader is not None and room.leader != game.me:
        return f"{name_of(game, room.leader)} will start the match."
    if seat.ready:
        return "Waiting for the others."
    return f"{controls.how_to_move()} Nothing counts until you are ready."
