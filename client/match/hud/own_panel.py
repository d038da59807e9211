"""One seat's face, health, spells and charms. It is one row where there is room, and otherwise two."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

from client.characters.outfit import Outfit
from client.characters.portraits import draw_head
from client.characters.stance import Feeling
from client.match.colours import outfit_of
from client.match.hud import spell_bar
from client.match.hud.couch_notes import note_for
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


class _Layout(NamedTuple):
    panel: Rect
    face: Rect
    """Its hat stands out above the panel."""
    health: Rect
    flight: Rect
    spells: Rect
    charms: Rect


class _Panel(NamedTuple):
    player: Player
    layout: _Layout
    note: str
    """It takes the place of the spells and the vitals."""
    wizard: WizardRow | None


def corners_covered(players: Sequence[Player]) -> float:
    """How far up the window's lower corners the panels come."""
    return _STACKED_HEIGHT + _MARGIN + _CHARMS_HEIGHT if is_shared(players) else 0


def is_shared(players: Sequence[Player]) -> bool:
    """Whether several play at this screen. Notes for one player then go in their panel, not mid-screen."""
    return len(players) > 1 and len([player for player in players if player.seat.holder.plays]) > 1


def draw_own_panels(ui: Ui, game: Game, room: RoomState, frame: Frame, players: Sequence[Player]) -> None:
    """Side by side along the lower edge. Each keeps its place when another's wizard has gone."""
    playing = [player for player in players if player.seat.holder.plays]
    shared = len(playing) > 1
    panels = [
        _Panel(player, layout, note_for(player, room, frame) if shared else "", frame.wizards.get(player.id))
        for player, layout in zip(playing, _layouts(ui.area, len(playing)), strict=True)
        if shared or player.id not in frame.ghosts
    ]
    states = [_state_of(game, panel) for panel in panels]
    keys = ui.window.settings, ui.window.layout
    ui.steady("own panels", lambda: _draw_panels(ui, game, room, panels, shared), states, room, game.palette, keys)
    for player, layout, note, _ in panels:
        if not note:
            spell_bar.draw_cooldowns(ui.shapes, layout.spells, layout.charms, game, player.id)


def _state_of(game: Game, panel: _Panel) -> object:
    """All that it shows which can change while the room does not."""
    player, _, note, wizard = panel
    body = wizard and (wizard.health, wizard.statuses, _is_off_the_floor(game, wizard))
    return player, player.controls.on_pad, note, body


def _draw_panels(ui: Ui, game: Game, room: RoomState, panels: list[_Panel], shared: bool) -> None:
    """Each part is steady too, so that a blow redraws only one player's vitals."""
    for player, layout, note, wizard in panels:
        draw_plate = functools.partial(_draw_plate, ui, layout, player, shared)
        ui.steady(("plate", player.number), draw_plate, layout, player.colour)
        if shared and room.phase == "warmup":
            _draw_readiness(ui, layout.charms.inset(0, 3), player)
        if note:
            _draw_note(ui, layout, player, note)
        else:
            _draw_kit(ui, layout, game, player)
            _draw_vitals(ui, layout, game, wizard, player.number)
    faces = [(layout.face, outfit_of(game, player.id), _feeling(game, wizard)) for player, layout, _, wizard in panels]
    ui.steady("own faces", lambda: _draw_faces(ui, faces), *faces)


@functools.lru_cache(maxsize=8)
def _layouts(area: Rect, count: int) -> list[_Layout]:
    room = area.inset(_MARGIN)
    width = min(_WIDE, (room.width + _MARGIN) / max(count, 1) - _MARGIN)
    row = room.place((width + _MARGIN) * count - _MARGIN, _HEIGHT if width >= _WIDE else _STACKED_HEIGHT, down=1)
    return [_layout(panel) for panel in row.columns(*[width] * count, gap=_MARGIN)]


def _layout(panel: Rect) -> _Layout:
    left, top, width, height = panel.inset(7, 5)
    if panel.width >= _WIDE:
        face = Rect(left - 8, top + height - 86, 86, 86)
        health = Rect(left + 74, top + 6, _VITALS_WIDTH - 78, 30)
        flight = Rect(left + 76, top + 40, _VITALS_WIDTH - 80, 22)
        spells = Rect(left + _VITALS_WIDTH, top, width - _VITALS_WIDTH, height)
    else:
        face, bar = Rect(left - 6, top - 26, 52, 52), (width - 46) * 0.4
        health, flight = Rect(left + 44, top + 2, bar, 22), Rect(left + 50 + bar, top + 2, width - 52 - bar, 22)
        spells = Rect(left, top + 27, width, height - 27)
    charms = Rect(face.right, panel.top - _CHARMS_HEIGHT, panel.right - face.right - 20, 28)
    return _Layout(panel, face, health, flight, spells, charms)


def _draw_plate(ui: Ui, layout: _Layout, player: Player, shared: bool) -> None:
    ui.plate(layout.panel, theme.PANEL, player.colour if shared else theme.BORDER)
    if shared:
        draw_number(ui, layout.panel.right - 8, layout.panel.top, player.number, player.colour)


def _draw_kit(ui: Ui, layout: _Layout, game: Game, player: Player) -> None:
    seat, controls = player.seat, player.controls

    def draw() -> None:
        spell_bar.draw_spells(ui, layout.spells, game.spells_of(seat.id), controls)
        spell_bar.draw_charms(ui, layout.charms, game.charms_of(seat.id))

    keys = controls.on_pad, ui.window.settings, ui.window.layout
    ui.steady(("kit", player.number), draw, layout, seat.spells, seat.charms, keys)


def _draw_vitals(ui: Ui, layout: _Layout, game: Game, wizard: WizardRow | None, number: int) -> None:
    health, factor = (max(1, round(wizard.health)), round(flight_factor(game, wizard), 2)) if wizard else (0, 0)

    def draw() -> None:
        draw_health(ui, layout.health, health)
        if wizard:
            draw_flight(ui, layout.flight, factor)

    ui.steady(("vitals", number), draw, layout, health, factor)


def _draw_note(ui: Ui, layout: _Layout, player: Player, note: str) -> None:
    inside, left = layout.panel.inset(12, 5), layout.face.right + 4
    name, words = inside._replace(left=left, width=inside.right - left).rows(24, None, gap=0)
    ui.label(name, player.seat.name, size=16, colour=player.colour, bold=True)
    ui.label(words, note, size=14, wrap=True)


def _draw_readiness(ui: Ui, rect: Rect, player: Player) -> None:
    mark, words = rect.columns(24, None, gap=6)
    if player.seat.ready:
        ui.tick(*mark.centre, 11)
    else:
        ui.keycap(mark, player.controls.label("ready"))
    ui.label(words, "Ready" if player.seat.ready else "when ready", size=15, bold=True, outline=theme.INK)


def _draw_faces(ui: Ui, faces: list[tuple[Rect, Outfit, Feeling]]) -> None:
    for rect, outfit, feeling in faces:
        draw_head(ui, rect, outfit, feeling=feeling)


def _is_off_the_floor(game: Game, wizard: WizardRow) -> bool:
    terrain = game.terrain
    return terrain is not None and terrain.at(wizard.x, wizard.y) not in GROUND


def _feeling(game: Game, wizard: WizardRow | None) -> Feeling:
    if wizard is None:
        return "dizzy"
    if _is_off_the_floor(game, wizard):
        return "scared"
    return "sad" if wizard.health <= LOW_HEALTH else "fierce" if wizard.health <= FULL_HEALTH / 2 else "calm"
