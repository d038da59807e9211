"""How the connection is: which way the snapshots come, and the ping."""

from client.play.source import LinkReport
from client.ui import theme
from client.ui.kit import Ui

_WORRYING_SILENCE_S = 1.0


def draw_badge(ui: Ui, link: LinkReport, lift: float) -> None:
    way = "UDP" if link.hears_udp else "TCP"
    if link.is_relayed is not None:
        way = "Relayed" if link.is_relayed else "Direct" if link.hears_udp else "Direct TCP"
    words = f"{way} {link.round_trip_s * 1000:.0f} ms"
    colour = theme.GOOD if link.hears_udp else theme.ACCENT
    if link.silent_s > _WORRYING_SILENCE_S:
        words, colour = "No signal", theme.BAD
    width = 108 if link.is_relayed is None else 156

    def draw() -> None:
        frame = ui.area.inset(12).place(width, 28, 1, 1).moved(0, -lift)
        ui.panel(frame, blocks_clicks=False)
        ui.label(frame, words, size=13, colour=colour, bold=True, align="centre")

    ui.steady("badge", draw, words, colour, width, lift)
