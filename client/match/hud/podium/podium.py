"""Lays the podium out, and takes the vote."""

from collections.abc import Mapping, Sequence

from client.characters.portraits import draw_head
from client.characters.stance import Pose
from client.match.colours import outfit_of
from client.match.hud.banner import winners_line
from client.match.hud.map_pictures import MapPictures
from client.match.hud.podium.steps import draw_awards, draw_steps
from client.match.hud.ready import Clock
from client.match.hud.scores import draw_table, table_height
from client.match.player import Player
from client.play.game import Game
from client.ui import theme
from client.ui.backdrop import draw_backdrop
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.wire.messages import RoomState, SetReady, Vote

BALLOT_HEIGHT = 168


def draw_results(ui: Ui, game: Game, room: RoomState, poses: Mapping[int, Pose]) -> tuple[Rect, Rect]:
    """Gives the title's place, and the room that is left under the results."""
    draw_backdrop(ui, glow_down=0.45)
    title, middle, bottom = ui.area.place(1252, 700).rows(58, None, BALLOT_HEIGHT, gap=8)
    line, colour = winners_line(game, room, "the match")
    ui.title(title.inset(64, 0), line, size=46, colour=colour, align="centre")

    left, right = middle.columns(510, None, gap=14)
    steps, prizes = left.rows(None, 135, gap=8)
    draw_steps(ui, steps, game, room, poses)
    draw_awards(ui, prizes, game, room)
    table = right.place(right.width, table_height(room, right.height - 20, row_height=44) + 20)
    draw_table(ui, ui.panel(table, padding=10), game, room, remarks=False)
    return title, bottom


class Podium:
    def __init__(self, game: Game, pictures: MapPictures) -> None:
        self._game, self._pictures, self._clock = game, pictures, Clock()

    def build(self, ui: Ui, room: RoomState, actor: Player, poses: Mapping[int, Pose]) -> None:
        title, bottom = draw_results(ui, self._game, room, poses)
        self._clock.draw(ui, title.place(52, 52, across=1), self._game.seconds_left or 0)
        ballot, buttons = bottom.columns(None, 330, gap=12)
        self._build_buttons(ui, buttons, room, actor)
        self._build_ballot(ui, ballot, room, actor)

    def _build_buttons(self, ui: Ui, rect: Rect, room: RoomState, actor: Player) -> None:
        rematch, go_on = rect.rows(None, 62, gap=10)
        seat, same_map = actor.seat, room.settings.map
        is_asked = seat.vote == same_map and seat.ready
        words = "Rematch asked for" if is_asked else "Rematch!"
        if ui.button(rematch, words, name="Rematch", size=34, colour=theme.GO, enabled=not is_asked):
            actor.send(Vote(map=same_map))
            actor.send(SetReady())
        words, key = "Waiting for the others" if seat.ready else "Continue", actor.controls.label("ready")
        if ui.button(go_on, words, name="Ready", size=24, primary=not seat.ready, key=key):
            actor.send(SetReady(ready=not seat.ready))

    def _build_ballot(self, ui: Ui, rect: Rect, room: RoomState, actor: Player) -> None:
        cards = ui.section(rect, "Vote for the next map").columns(*[None] * len(room.ballot), gap=8)
        for name, card in zip(room.ballot, cards, strict=True):
            if ui.card(card, f"Vote {name}", chosen=actor.seat.vote == name)[0]:
                actor.send(Vote(map=name))
            picture, words = card.inset(6).columns(card.height - 12, None, gap=4)
            title, note, voters = words.rows(None, 18 * (name == room.settings.map), 30, gap=0)
            self._pictures.draw(ui, picture, name)
            is_long = ui.text_width(name, 17, bold=True) > title.width * (1 if " " in name else 1.6)
            ui.label(title.moved(0, 4), name, bold=True, wrap=is_long)
            ui.label(note, "Again" if name == room.settings.map else "", size=13, colour=theme.GO, bold=True)
            self._draw_voters(ui, voters, [seat.id for seat in room.seats if seat.vote == name])

    def _draw_voters(self, ui: Ui, rect: Rect, voters: Sequence[int]) -> None:
        step = min(rect.height - 4, (rect.width - rect.height) / max(len(voters) - 1, 1))
        for place, voter in enumerate(voters):
            draw_head(ui, rect._replace(left=rect.left + place * step, width=rect.height), outfit_of(self._game, voter))
