"""What those on the couch are told: how to join, and why one of them has no wizard to steer."""

import math

from client.match.couch import Couch
from client.match.hud.banner import draw_pill
from client.match.player import Player
from client.play.game import Frame
from client.ui import theme
from client.ui.kit import Ui
from shared.wire.messages import RoomState

_DOWN = 0.78
_STEP = 0.055
_PAD_ADVICE = "Connect it again, or press A on another."


def note_for(player: Player, room: RoomState, frame: Frame) -> str:
    """For their panel, in place of the spells. It is empty while they have a wizard to steer."""
    if player.lacks_a_pad:
        return f"No gamepad. {_PAD_ADVICE}"
    if player.id in frame.wizards or room.phase != "fight":
        return ""
    seat, label = player.seat, player.controls.label
    if seat.in_play:
        return f"Back in {max(1, math.ceil(player.game.seconds_until(seat.returns_tick) or 0))}"
    words = f"A ghost. {label('bolt')} blows a puff of wind." if player.id in frame.ghosts else "Out of this round."
    if room.display.can_skip:
        words += " Waiting for the others." if seat.ready else f" {label('ready')} skips ahead."
    return words


def draw_couch_notes(ui: Ui, couch: Couch, *, invites: bool, has_panels: bool) -> None:
    """With `invites`, a pad that has no seat is offered one before it is touched."""
    notes = [
        (f"{player.seat.name} has no gamepad. {_PAD_ADVICE}", player.colour)
        for player in couch.without_pads
        if player.is_seated and not (has_panels and player.seat.holder.plays)
    ]
    if couch.notice:
        notes.append((couch.notice, theme.ACCENT))
    elif invites and couch.can_join and couch.has_a_free_pad and not couch.without_pads:
        notes.append(("Press A to join", theme.ACCENT))
    for line, (words, colour) in enumerate(notes):
        draw_pill(ui, words, down=_DOWN - line * _STEP, colour=colour)
