"""What is drawn over the arena while it is in view."""

from typing import Literal

from client.match.couch import Couch
from client.match.following import Following
from client.match.hud import banner, lobby, scores
from client.match.hud.arrows import draw_arrows
from client.match.hud.badge import draw_badge
from client.match.hud.commentary import Commentary
from client.match.hud.inviting import Inviting
from client.match.hud.objective import draw_objective
from client.match.hud.own_panel import corners_covered, draw_own_panels, is_shared
from client.match.hud.twists import draw_twists
from client.match.player import Player
from client.play.game import Frame, Game
from client.play.source import LinkReport
from client.ui.kit import Ui
from client.window import GameWindow
from shared.wire.messages import RoomState


class FightHud:
    def __init__(
        self, window: GameWindow, game: Game, couch: Couch, following: Following, inviting: Inviting | None
    ) -> None:
        self._commentary = Commentary(window.audio, game)
        self._camera, self._game = window.stage.camera, game
        self._couch, self._following, self._inviting = couch, following, inviting
        self._frame = Frame()
        self._link: LinkReport | None = None

    @property
    def is_anyone_alive(self) -> bool:
        """Of those at this screen."""
        return any(player.id in self._frame.wizards for player in self._couch.players)

    def update(self, frame: Frame, link: LinkReport | None, now: float, elapsed_s: float) -> None:
        self._frame, self._link = frame, link
        self._commentary.update(frame, now, elapsed_s)

    def draw_own(self, ui: Ui, room: RoomState, players: list[Player]) -> None:
        """The players' own panels and the arrows, which are all that practice shows."""
        draw_arrows(ui, self._camera, self._game, self._frame, room.display)
        draw_own_panels(ui, self._game, room, self._frame, players)

    def build(self, ui: Ui, room: RoomState, players: list[Player], actor: Player) -> Literal["shop", "room"] | None:
        """Says which panel a player asked for."""
        game, lift, wanted = self._game, corners_covered(players), None
        self.draw_own(ui, room, players)
        ui.steady("standings", lambda: self._draw_standings(ui, room), room, game.palette, game.choices)
        banner.draw_banner(ui, game, room)
        self._commentary.draw(ui, room)
        if self._link:
            draw_badge(ui, self._link, lift)
        if room.phase == "warmup":
            if self._inviting:
                self._inviting.draw_panel(ui)
            wanted = lobby.draw_warmup(ui, room, self._couch.first, lift)
        elif room.phase == "fight" and not (self.is_anyone_alive or is_shared(players)):
            self._draw_watching(ui, room, next((player for player in players if player.seat.holder.plays), actor))
        if any("scores" in player.controls.held for player in players):
            scores.draw_scoreboard(ui, game, room)
        return wanted

    def _draw_standings(self, ui: Ui, room: RoomState) -> None:
        scores.draw_corner_scores(ui, self._game, room)
        draw_objective(ui, self._game, room)
        draw_twists(ui, self._game, room)

    def _draw_watching(self, ui: Ui, room: RoomState, player: Player) -> None:
        watched = None if self._following.free else self._following.watched
        is_ghost = player.id in self._frame.ghosts
        banner.draw_watching(ui, self._game, room, player.seat, watched, player.controls, is_ghost=is_ghost)
