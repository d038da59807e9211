"""The controls over the head of each player at this screen: their hat, and their colour or team."""

from client.characters.hats import title_of, unlocked
from client.match.player import Player
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.wire.display import MAX_TEAMS
from shared.wire.messages import PickColor, PickHat, PickTeam, RoomState

WARDROBE_HEIGHT = 55


def build_wardrobe(ui: Ui, rect: Rect, room: RoomState, player: Player) -> None:
    """The first player's hat and colour are saved in the settings."""
    seat, window = player.seat, ui.window
    hats, side = rect.place(min(rect.width, 140), rect.height).rows(None, None, gap=3)
    hat = ui.choice(
        hats, player.own_name("Hat"), unlocked(window.record.record), seat.hat, show=title_of, labelled=False
    )
    if hat != seat.hat:
        player.send(PickHat(hat=hat))
        if not player.number:
            window.remember(hat=hat)

    if room.team_scores:
        names = room.team_names[: len(room.team_scores)]
        own, may = room.team_names[seat.team % MAX_TEAMS], room.phase == "warmup" and not room.display.sides
        team = ui.choice(side, player.own_name("Team"), names, own, enabled=may, labelled=False)
        if team != own:
            player.send(PickTeam(team=names.index(team)))
    else:
        taken = {other.color for other in room.seats if other.holder.is_person and other.id != seat.id}
        free = [str(color) for color in range(len(player.game.palette)) if color not in taken]
        color = int(
            ui.choice(side, player.own_name("Colour"), free, str(seat.color), show=lambda _: "Colour", labelled=False)
        )
        if color != seat.color:
            player.send(PickColor(color=color))
            if not player.number:
                window.remember(color=color)
    for pill in (hats, side):
        ui.box(pill, None, player.colour, line=2)
