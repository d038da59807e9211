"""What those on the couch are told about joining, and about pads that have dropped out."""

from client.match.couch import Couch
from client.match.hud.banner import draw_pill
from client.ui import theme
from client.ui.kit import Ui

_DOWN = 0.78
_STEP = 0.055


def draw_couch_notes(ui: Ui, couch: Couch, *, invites: bool) -> None:
    """With `invites`, a pad that has no seat is offered one before it is touched."""
    notes = [
        (f"{player.seat.name} has no gamepad. Connect it again, or press A on another.", player.colour)
        for player in couch.without_pads
        if player.is_seated and player.controls.on_pad
    ]
    if couch.notice:
        notes.append((couch.notice, theme.ACCENT))
    elif invites and not notes and couch.can_join and couch.has_a_free_pad:
        notes.append(("Press A to join", theme.ACCENT))
    for line, (words, colour) in enumerate(notes):
        draw_pill(ui, words, down=_DOWN - line * _STEP, colour=colour)
