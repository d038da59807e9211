"""Lays the shop out, for one shopper or for several, and follows what is pointed at."""

from collections.abc import Sequence

from client.characters.portraits import draw_portrait, gaze_at
from client.characters.stance import Pose
from client.match.colours import name_of_round, outfit_of
from client.match.demo.view import Demo
from client.match.hud.ready import Clock, draw_ready_button
from client.match.hud.scores import standings
from client.match.hud.shop.charms import build_charm_shelf, hand_of
from client.match.hud.shop.couch_pane import PANE_HEIGHT, build_pane
from client.match.hud.shop.deals import Subject, draw_purse
from client.match.hud.shop.details import build_details
from client.match.hud.shop.shelves import Shelves
from client.match.hud.shop.standings import build_standings, standings_height
from client.match.hud.twists import draw_twist_icons
from client.match.player import Player
from client.play.game import Game
from client.ui import theme
from client.ui.backdrop import draw_backdrop
from client.ui.kit import Ui
from client.ui.layout import Rect
from client.window import GameWindow
from shared.sim import shop
from shared.sim.spell import SLOTS, Spell
from shared.wire.messages import RoomState

_DWELL_S = 0.12
"""The pane waits this long for the pointer to rest, so that its button can be reached across other spells."""
_TURN_S = 1.5
"""With several shoppers, the pane stays with one until they have looked at the same thing for this long."""
_CHEER_S = 0.9
_LEAST_PORTRAIT_HEIGHT = 130


class Shop:
    """One visit to it."""

    def __init__(self, window: GameWindow, game: Game) -> None:
        self._window, self._game = window, game
        self._shelves, self._clock = Shelves(), Clock()
        self._subjects: dict[str, Subject] = {}
        """What each widget of the last pass stands for."""
        self._pointed: Subject | None = None
        self._pointed_for_s = 0.0
        self.chosen: Subject | None = None
        """What the pane of detail shows."""
        self._followed: Player | None = None
        """Whose cursor the pane follows."""
        self.demo: Demo | None = None
        self._belongings: object = None
        self._cheer_left_s = 0.0

    def update(self, actor: Player, elapsed_s: float) -> None:
        actor = self._followed if self._followed and self._followed.is_seated else actor
        game, seat = self._game, actor.seat
        self._pointed_for_s += elapsed_s
        if self._pointed is not None and self._pointed_for_s >= _DWELL_S:
            self.chosen = self._pointed
        self.chosen = chosen = self._still_chosen(actor)
        if isinstance(chosen, int):
            self.demo = None
        elif game.room:
            held = (it for it in game.spells_of(actor.id) if isinstance(chosen, Spell) and it.key == chosen.key)
            shown = next(held, chosen)
            if self.demo is None or (self.demo.shown, self.demo.hero) != (shown, actor.id):
                rivals = [other for other in standings(game.room) if other.team != seat.team and other.holder.plays]
                self.demo = Demo(self._window, game, shown, [seat, *rivals])
            self.demo.advance(elapsed_s)

        before, self._belongings = self._belongings, (seat.spells, seat.charms)
        self._cheer_left_s = _CHEER_S if before not in (None, self._belongings) else self._cheer_left_s - elapsed_s

    def build(self, ui: Ui, room: RoomState, shoppers: Sequence[Player], actor: Player) -> bool:
        """Says whether it has been closed."""
        draw_backdrop(ui)
        is_alone = len(shoppers) == 1
        header, body = ui.area.place(1252, 700).rows(60, None, gap=8)
        body, panes = (body, None) if is_alone else body.rows(None, PANE_HEIGHT, gap=8)
        left, middle, right = body.columns(228, None, 400, gap=12)
        followed = self._followed if self._followed in shoppers and self._pointed_for_s < _TURN_S else None
        followed = self._followed = followed or actor
        pointed, chosen = self._subjects.get(ui.focus_of(followed.number) or ""), self._still_chosen(followed)
        if pointed != self._pointed:
            self._pointed, self._pointed_for_s = pointed, 0

        rows = middle.rows(*[None] * (len(SLOTS) + (is_alone and bool(actor.seat.offer or actor.seat.charms))), gap=6)
        subjects = build_charm_shelf(ui, rows.pop(0), actor, chosen) if len(rows) > len(SLOTS) else {}
        subjects |= self._shelves.build(ui, rows, shoppers, actor, chosen)
        subjects |= self._build_left(ui, left, room, actor if is_alone else None)
        details, button = right.rows(None, 68, gap=10) if is_alone else (right, header.place(200, 48, 1))
        build_details(ui, details, followed, chosen, self.demo, sells=is_alone)
        self._draw_header(ui, header, middle, room, actor if is_alone else None)
        for shopper, pane in zip(shoppers, panes.columns(*[None] * len(shoppers)) if panes else (), strict=False):
            with ui.owned_by(shopper.number):
                subjects |= build_pane(ui, pane, room, shopper, self._subjects.get(ui.focus_of(shopper.number) or ""))
        self._subjects = subjects

        if room.phase != "shop":
            return ui.button(button, "Done", primary=True, size=button.height * 0.48, key=actor.controls.label("shop"))
        if is_alone:
            draw_ready_button(ui, button, actor)
        return False

    def _still_chosen(self, actor: Player) -> Subject:
        """What the pane shows. With nothing chosen, that is the first charm on offer, or else the advised spell."""
        game = self._game
        if self.chosen is not None and (not isinstance(self.chosen, int) or self.chosen in game.seats):
            return self.chosen
        advice = shop.suggestion(game.book, game.spells_of(actor.id), actor.seat.gold)
        spell = game.book.by_key[advice.spell.key] if advice else next(iter(game.book.by_key.values()))
        return next(iter(hand_of(actor)), spell)

    def _build_left(self, ui: Ui, rect: Rect, room: RoomState, alone: Player | None) -> dict[str, Subject]:
        table, portrait = rect.rows(min(standings_height(room), rect.height), None)
        if alone and portrait.height >= _LEAST_PORTRAIT_HEIGHT:
            portrait = portrait.place(portrait.width, min(portrait.height, 320), down=1)
            pose: Pose = "cheer" if self._cheer_left_s > 0 else "wave" if alone.seat.ready else "idle"
            gaze = gaze_at(portrait, *ui.attention)
            draw_portrait(ui, portrait, outfit_of(self._game, alone.id), pose=pose, gaze=gaze, pedestal=True)
        return build_standings(ui, table, self._game, room)

    def _draw_header(self, ui: Ui, rect: Rect, middle: Rect, room: RoomState, alone: Player | None) -> None:
        game = self._game
        over_the_grid = rect._replace(width=middle.right - rect.left)
        title, advice, purse = over_the_grid.columns(262, None, 116 * bool(alone and not room.free_spells), gap=12)
        ui.title(title.inset(6, 0), "Spell Shop")
        ui.label(advice.place(advice.width, 38), _advice(game, room), size=14, colour=theme.MUTED, wrap=True)
        if alone and not room.free_spells:
            draw_purse(ui, purse.place(116, 46), alone.seat.gold)

        rest = rect._replace(left=middle.right + 12, width=rect.right - middle.right - 12)
        left_s = game.seconds_left if room.phase == "shop" else None
        twists, words, clock = rest.columns(None, 190, 52 * (left_s is not None))
        draw_twist_icons(ui, twists, game)
        if room.phase == "shop":
            ui.title(words, name_of_round(room), size=23, colour=theme.TEXT, align="right")
        if left_s is not None:
            self._clock.draw(ui, clock.place(52, 52), left_s)


def _advice(game: Game, room: RoomState) -> str:
    if room.free_spells:
        return "Spells are free here, so try them all.\nYou carry one from each row."
    gold = game.book.gold
    kills = f", and a kill {gold.a_kill}" if gold.a_kill else ""
    return (
        "Carry one spell from each row. Buy it again to upgrade.\n"
        f"Replacing refunds all. A round brings {gold.a_round} gold{kills}."
    )
