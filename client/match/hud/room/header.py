"""The room's name, how things stand, and the buttons beside them."""

import math
import textwrap
from typing import Literal

from client.match.colours import name_of
from client.match.hud.inviting import Inviting
from client.match.player import Player
from client.play.game import Game
from client.render.colours import Colour
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.base.text import capitalised
from shared.wire.messages import NUMBERED_ROOM, RoomState, SetWatching

_BUTTON_HEIGHT = 44
_MOTD_CHARS = 76


def build_header(
    ui: Ui, rect: Rect, room: RoomState, actor: Player, inviting: Inviting | None
) -> Literal["arena", "menu"] | None:
    """Says where the player wants to go."""
    game = actor.game
    top, under = rect.rows(None, 20, gap=0)
    words, *buttons = top.columns(None, 168, 186 * bool(inviting), 136, 150, gap=8)
    watch, invite, menu, back = (button.place(button.width, _BUTTON_HEIGHT) for button in buttons)
    title = _title(game, room)
    name, count = words.inset(6, 0).columns(
        min(ui.text_width(title, theme.TITLE_SIZE, bold=True), words.width - 220), None, gap=22
    )
    ui.title(name, title)
    ui.label(count.moved(0, 4), _standing(game, room), size=18, colour=theme.GOOD, bold=True)

    note, why_not = under.inset(6, 0).columns(None, 640)
    text, colour = _who_chooses(game, room)
    ui.label(note, text, size=14, colour=colour)
    refusal = _build_watching(ui, watch, room, actor)
    if inviting:
        inviting.draw_button(ui, invite)
    text, colour = inviting.status if inviting and not refusal else (refusal, theme.MUTED)
    if not text:
        text, colour = textwrap.shorten(game.choices.motd, _MOTD_CHARS, placeholder="… More under Manage."), theme.SKY
    ui.label(why_not, text, size=14, colour=colour, align="right")
    label, icon = ("Locked", "lock") if game.moderation.locked else ("Manage", "cog")
    wants_menu = ui.button(menu, label, name="Manage", icon=icon)
    wants_arena = ui.button(back, "Arena", key=actor.controls.label("room") if not actor.controls.on_pad else "B")
    return "arena" if wants_arena else "menu" if wants_menu else None


def _title(game: Game, room: RoomState) -> str:
    """A room that the server has only numbered goes by its leader."""
    if not NUMBERED_ROOM.fullmatch(game.room_name) or room.leader is None:
        return capitalised(game.room_name)
    return "Your Room" if game.is_mine(room.leader) else f"{name_of(game, room.leader)}’s Room"


def _standing(game: Game, room: RoomState) -> str:
    if room.phase != "warmup":
        return "A match is on"
    if (left_s := game.seconds_left) is not None:
        return f"It starts in {math.ceil(left_s)}"
    people = [seat for seat in room.seats if seat.holder.is_person and seat.holder.plays]
    return f"{sum(seat.ready for seat in people)} of {len(people)} ready" if len(people) > 1 else ""


def _who_chooses(game: Game, room: RoomState) -> tuple[str, Colour]:
    if game.choices.draining:
        return "The server is about to stop, so no more matches will start.", theme.ACCENT
    if room.phase != "warmup":
        return "The map and the rules can be changed in the next warm-up.", theme.MUTED
    if not game.choices.leader_may:
        return "The server's host has chosen the rules.", theme.MUTED
    if room.leader != game.me:
        return f"{name_of(game, room.leader or 0)} leads, and chooses the map and the rules.", theme.MUTED
    if len({seat.team for seat in room.seats if seat.holder.plays}) < 2:
        return "A match needs an opponent. Wait for one, or add bots.", theme.ACCENT
    return "You lead, and choose the map and the rules.", theme.MUTED


def _build_watching(ui: Ui, rect: Rect, room: RoomState, actor: Player) -> str:
    """Returns what the player should know of it just now."""
    watches, prediction = not actor.seat.holder.plays, actor.game.prediction
    is_fighting = room.phase == "fight" and prediction is not None and prediction.wizard(actor.id) is not None
    if ui.toggle(rect.inset(0, 3), "Only watch", watches, enabled=not is_fighting) != watches:
        actor.send(SetWatching(watching=not watches))
    if is_fighting:
        return "Only watch is off while you are alive: it would cheat someone of a kill."
    is_costly = not (watches or room.phase in ("warmup", "podium") or room.team_scores)
    return "If you only watch, you lose your points." if is_costly else ""
