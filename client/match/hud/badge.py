"""How the connection is: which way the snapshots come, and the ping."""

from client.ui import theme
from client.ui.kit import Ui
from shared.wire.client_link import ClientLink

_WORRYING_SILENCE_S = 1.0


def draw_badge(ui: Ui, link: ClientLink, now: float) -> None:
    over_udp = link.path.hears_udp(now)
    words = f"{'UDP' if over_udp else 'TCP'} {link.figures.round_trip_s * 1000:.0f} ms"
    colour = theme.GOOD if over_udp else theme.ACCENT
    if now - link.figures.snapshot_at > _WORRYING_SILENCE_S:
        words, colour = "No signal", theme.BAD
    frame = ui.area.inset(12).place(108, 28, 1, 1)
    ui.panel(frame, blocks_clicks=False)
    ui.label(frame, words, size=13, colour=colour, bold=True, align="centre")
