"""One seat's face, health, spells and charms. It is one row where there is room, and otherwise two."""

from collections.abc import Sequence

from client.characters.portraits import draw_head
from client.characters.stance import Feeling
from client.match.colours import outfit_of
from client.match.hud.couch_notes import note_for
from client.match.hud.spell_bar import draw_charm_bar, draw_spell_bar
from client.match.hud.vitals import draw_flight, draw_health, flight_factor
from client.match.player import Player
from client.play.game import Frame, Game
from client.ui import theme
from client.ui.cursors import draw_number
from client.ui.kit import Ui
from client.ui.layout import Rect
from maps.tiles import GROUND
from shared.sim.wizard import FULL_HEALTH, LOW_HEALTH
from shared.wire.messages import RoomState
from shared.wire.snapshot import WizardRow

_WIDE, _HEIGHT, _STACKED_HEIGHT = 620, 76, 92
_VITALS_WIDTH = 236
_CHARMS_HEIGHT = 30
_MARGIN = 8


def corners_covered(players: Sequence[Player]) -> float:
    """How far up the window's lower corners the panels come."""
    return _STACKED_HEIGHT + _MARGIN + _CHARMS_HEIGHT if is_shared(players) else 0


def is_shared(players: Sequence[Player]) -> bool:
    """Then each panel says how things stand for its player, which the middle of the screen cannot."""
    return sum(player.seat.holder.plays for player in players) > 1


def draw_own_panels(ui: Ui, game: Game, room: RoomState, frame: Frame, players: Sequence[Player]) -> None:
    """Side by side along the lower edge. Each keeps its place when another's wizard has gone."""
    playing = [player for player in players if player.seat.holder.plays]
    if not playing:
        return
    edge, shared = ui.area.inset(_MARGIN), is_shared(playing)
    width = min(_WIDE, (edge.width - _MARGIN * (len(playing) - 1)) / len(playing))
    row = edge.place((width + _MARGIN) * len(playing) - _MARGIN, _HEIGHT if width >= _WIDE else _STACKED_HEIGHT, down=1)
    cells = row.columns(*[width] * len(playing), gap=_MARGIN)
    shown = [
        (player, cell) for player, cell in zip(playing, cells, strict=True) if shared or player.id not in frame.ghosts
    ]
    faces = [_draw_panel(ui, cell, game, room, frame, player, shared=shared) for player, cell in shown]
    for (player, _), face in zip(shown, faces, strict=True):
        draw_head(ui, face, outfit_of(game, player.id), feeling=_feeling(game, frame.wizards.get(player.id)))


def _draw_panel(ui: Ui, rect: Rect, game: Game, room: RoomState, frame: Frame, player: Player, *, shared: bool) -> Rect:
    """Gives the place for the face, whose hat stands out above the panel."""
    ui.plate(rect, theme.PANEL, player.colour if shared else theme.BORDER)
    left, top, width, height = rect.inset(7, 5)
    if rect.width >= _WIDE:
        face = Rect(left - 8, top + height - 86, 86, 86)
        health, flight = (
            Rect(left + 74, top + 6, _VITALS_WIDTH - 78, 30),
            Rect(left + 76, top + 40, _VITALS_WIDTH - 80, 22),
        )
        spells = Rect(left + _VITALS_WIDTH, top, width - _VITALS_WIDTH, height)
    else:
        face, half = Rect(left - 6, top - 26, 52, 52), (width - 46) * 0.42
        health, flight = Rect(left + 44, top + 2, half, 22), Rect(left + 50 + half, top + 2, width - 52 - half, 22)
        spells = Rect(left, top + 27, width, height - 27)
    if shared:
        draw_number(ui, rect.right - 8, rect.top, player.number, player.colour)
        if room.phase == "warmup":
            _draw_readiness(ui, Rect(face.right, rect.top - 26, rect.right - face.right - 24, 22), player)
        if note := note_for(player, room, frame):
            name, words = Rect(face.right + 4, top, rect.right - face.right - 16, height).rows(24, None, gap=0)
            ui.label(name, player.seat.name, size=16, colour=player.colour, bold=True)
            ui.label(words, note, size=14, wrap=True)
            return face
    wizard = frame.wizards.get(player.id)
    draw_health(ui, health, wizard.health if wizard else 0)
    if wizard:
        draw_flight(ui, flight, flight_factor(game, wizard))
    draw_spell_bar(ui, spells, game, player.id, player.controls)
    draw_charm_bar(ui, Rect(face.right, rect.top - _CHARMS_HEIGHT, rect.right - face.right - 4, 28), game, player.id)
    return face


def _draw_readiness(ui: Ui, rect: Rect, player: Player) -> None:
    mark, words = rect.columns(24, None, gap=6)
    if player.seat.ready:
        ui.tick(*mark.centre, 11)
    else:
        ui.keycap(mark, player.controls.label("ready"))
    ui.label(words, "Ready" if player.seat.ready else "when ready", size=15, bold=True, outline=theme.INK)


def _feeling(game: Game, wizard: WizardRow | None) -> Feeling:
    if wizard is None:
        return "dizzy"
    if game.terrain and game.terrain.at(wizard.x, wizard.y) not in GROUND:
        return "scared"
    return "sad" if wizard.health <= LOW_HEALTH else "fierce" if wizard.health <= FULL_HEALTH / 2 else "calm"
