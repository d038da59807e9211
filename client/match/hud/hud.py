"""Decides which screen and which panels are up. Each is a file or a folder beside this one."""

from collections.abc import Callable
from typing import Literal

from client.match.couch import Couch
from client.match.following import Following
from client.match.hud import banner
from client.match.hud.chat import Chat
from client.match.hud.couch_notes import draw_couch_notes
from client.match.hud.deed_notice import DeedNotice
from client.match.hud.diagnostics import Diagnostics
from client.match.hud.emotes import Emotes
from client.match.hud.fight import FightHud
from client.match.hud.inviting import Inviting
from client.match.hud.map_pictures import MapPictures
from client.match.hud.moderation import Voting, draw_idle_notes
from client.match.hud.own_panel import corners_covered, is_shared
from client.match.hud.pause import Panel, PauseMenu
from client.match.hud.podium.podium import BALLOT_HEIGHT, Podium
from client.match.hud.ready import draw_who_is_ready
from client.match.hud.room.room import Room
from client.match.hud.shop.couch_pane import PANE_HEIGHT
from client.match.hud.shop.shop import Shop
from client.match.player import Player
from client.play.game import Frame, Game
from client.play.source import Source
from client.practice.coach import Coach
from client.practice.panel import draw_coach
from client.screens.settings import SettingsDialog
from client.ui import theme
from client.ui.kit import Ui
from client.window import GameWindow
from shared.base.text import counted
from shared.wire.messages import Phase, RoomState

_LONG_SILENCE_S = 2.0
_ROOM_STAYS_OPEN_FOR = ("warmup", "aftermath")
"""These phases ask nothing of the player. Any other closes the room, unless one of its menus is in use."""


class Hud:
    def __init__(
        self,
        window: GameWindow,
        source: Source,
        game: Game,
        couch: Couch,
        following: Following,
        leave: Callable[[], None],
        save_clip: Callable[[], None],
    ) -> None:
        self.panel: Panel | None = None
        self.chat = Chat(source.send)
        self.deed_notice = DeedNotice()
        self.voting = Voting(game, source.send, ring=lambda: window.audio.play("chat"))
        self.diagnostics = Diagnostics()
        self.coach = Coach() if source.is_practice else None
        self._window, self._source, self._game = window, source, game
        self._couch, self._leave = couch, leave
        self._settings = SettingsDialog(window)
        self._inviting = Inviting(window, source.hosted) if source.hosted else None
        self._fight = FightHud(window, game, couch, following, self._inviting)
        self._pause = PauseMenu(source, game, couch, self.chat, self.voting, self.open, save_clip, self._leave_or_ask)
        pictures = MapPictures(game, source.send)
        self.shop = Shop(window, game)
        self._room = Room(source, game, couch, self.chat, pictures, self._inviting)
        self._podium = Podium(game, pictures)
        self._emotes = Emotes(game, self.chat.muted)
        self._now = self._silent_s = 0.0
        self._phase: Phase | None = None
        self._pads_missing = 0
        self._opened_by = couch.first
        self._screen_before: object = None
        self.actor = couch.first
        """The player whose event the widgets are answering, or who acted last."""

    @property
    def players(self) -> list[Player]:
        return [player for player in self._couch.players if player.is_seated]

    @property
    def is_shopping(self) -> bool:
        return self.panel == "shop" or (self._phase == "shop" and any(it.seat.holder.plays for it in self.players))

    @property
    def covers_the_fight(self) -> bool:
        return self.panel is not None or self.is_shopping or self._phase == "podium"

    @property
    def full_screen(self) -> Literal["room", "podium", "shop"] | None:
        """What hides the arena altogether, if anything does."""
        if self._game.terrain is None or not self.actor.is_seated:
            return None
        if self.panel == "room":
            return "room"
        return "podium" if self._phase == "podium" else "shop" if self.is_shopping else None

    @property
    def guests(self) -> int:
        """The people whose game would end if this one did."""
        people = [seat for seat in self._game.seats.values() if seat.holder.is_person]
        return sum(not self._game.is_mine(seat.id) for seat in people) if self._source.hosted else 0

    def open(self, panel: Panel | None) -> None:
        """Alone on this machine, the pause menu and the settings stop the match."""
        if panel == "shop" and not self._may_shop():
            return
        self._source.pause(panel in ("pause", "settings"))
        if panel:
            self._couch.release_all()
        self._room.close_dialog()
        self.panel, self._opened_by = panel, self.actor

    def update(self, frame: Frame, now: float, elapsed_s: float) -> None:
        game, link, self._now = self._game, self._source.link_report(now), now
        self._fight.update(frame, link, now, elapsed_s)
        self._emotes.update(frame, now)
        self.chat.update(game, frame, now, rivals_talk=self._window.settings.rivals_talk)
        while self._window.replays.news:
            self.chat.note(self._window.replays.news.popleft(), now)
        own_feats = frame.feats if self._source.goes_in_the_record else []
        earned = [deed for feats in own_feats for deed in self._window.record.add(feats)]
        self.deed_notice.update(earned, elapsed_s)
        if earned:
            self._window.audio.play("score")
        self._silent_s = link.silent_s if link else 0
        if link:
            self.diagnostics.update(game, link, elapsed_s)
        if self._inviting:
            self._inviting.update(elapsed_s)
        self.voting.update()
        if self.coach:
            self.coach.update(game, frame)
        if game.room and game.room.phase != self._phase:
            self._begin_phase(game.room.phase)
        if self.full_screen == "shop":
            self.shop.update(self.actor, elapsed_s)
        self._pause_for_a_lost_pad()

    def build(self, ui: Ui) -> None:
        actor = self.actor = self._couch.player(ui.actor) or self._couch.first
        game, room, seat = self._game, self._game.room, self._game.seats.get(actor.id)
        players, screen = self.players, self.full_screen
        ui.cursor_colours = {player.number: player.colour for player in players} if len(players) > 1 else {}
        ui.navigable = self.covers_the_fight
        is_new_screen, self._screen_before = screen != self._screen_before, screen
        # In the fight, Space would press a button and not blink. And one screen's Ready is not the next one's.
        if (is_new_screen or not ui.navigable) and self.chat.field is None and ui.input.open_dialog is None:
            ui.input.focuses.clear()
        if room is None or seat is None or game.terrain is None:
            banner.draw_pill(ui, "Fetching the map…", down=0.5)
        elif screen is None:
            self._build_fight(ui, room, players)
        elif self._build_full_screen(ui, room):
            self.open(None)
        screen = self.full_screen  # A widget may have changed it.
        self.chat.draw(ui, self._now, over=screen, lift=_busy_height(screen, players))
        self.deed_notice.draw(ui, over_a_screen=screen is not None)
        invites = self._phase == "warmup" and not self.covers_the_fight
        draw_couch_notes(ui, self._couch, invites=invites, has_panels=is_shared(players) and not screen)
        self.diagnostics.draw(ui)
        if self._silent_s > _LONG_SILENCE_S:
            banner.draw_pill(ui, "Nothing is coming from the server. Waiting for it…", down=0.4, colour=theme.BAD)
        self.voting.draw(ui, in_a_menu=screen is not None, on_pad=actor.controls.on_pad)
        draw_idle_notes(ui, game)
        if self._inviting and self.panel != "invite":
            self._inviting.draw_knock(ui, in_a_fight=self._phase not in ("warmup", "shop", "podium"))

        if self.panel == "pause":
            offers_spells = is_shared(players) and self._phase == "fight" and self._may_shop()
            self._pause.build(
                ui, self._opened_by, offers_spells=offers_spells, really_paused=self._can_stop_the_match()
            )
        elif self.panel == "settings" and self._settings.build(ui):
            self.open("pause")
        elif self.panel == "invite" and self._inviting and self._inviting.draw_dialog(ui):
            self.open(None)
        elif self.panel == "room" and room:
            self._room.build_dialog(ui, room)
        elif self.panel in ("leave", "quit"):
            self._ask_before_leaving(ui)

    def _begin_phase(self, phase: Phase) -> None:
        """A host begins each warm-up in the room, to invite friends and choose the game, unless it is a rematch."""
        self._phase, self.shop = phase, Shop(self._window, self._game)
        room_stays_open = phase in _ROOM_STAYS_OPEN_FOR or self._room.has_a_menu_open
        if self.panel == "shop" or (self.panel == "room" and not room_stays_open):
            self.open(None)
        seat = self._game.seats.get(self._couch.first.id)
        if phase == "warmup" and self._source.hosted and self.panel is None and not (seat and seat.ready):
            self.open("room")

    def _build_fight(self, ui: Ui, room: RoomState, players: list[Player]) -> None:
        if self.coach:
            self._fight.draw_own(ui, room, players)
            if draw_coach(ui, self.coach, self.actor.controls):
                self._leave()
        elif wanted := self._fight.build(ui, room, players, self.actor):
            self.open(wanted)

    def _leave_or_ask(self) -> None:
        if self.guests:
            self.open("leave")
        else:
            self._leave()

    def _ask_before_leaving(self, ui: Ui) -> None:
        words = f"You are the host, so the game ends for {counted(self.guests, 'other player')} too."
        answer = ui.ask("End the game for everyone?", words, ("End the game", "Stay"))
        if answer == "Stay":
            self.open(None)
        elif answer and self.panel == "quit":
            self._window.close()
        elif answer:
            self._leave()

    def _build_full_screen(self, ui: Ui, room: RoomState) -> bool:
        """Says whether it has been closed."""
        if self.full_screen == "room":
            return self._room.build(ui, room, self.players, self.actor, self._emotes.poses)
        if self.full_screen == "shop":
            shoppers = [player for player in self.players if player.seat.holder.plays] or [self.actor]
            return self.shop.build(ui, room, shoppers, self.actor if self.actor in shoppers else shoppers[0])
        self._podium.build(ui, room, self.actor, self._emotes.poses)
        draw_who_is_ready(ui, ui.rect_of("Ready"), self.players)
        return False

    def _may_shop(self) -> bool:
        room = self._game.room
        if room is None or room.phase in ("shop", "podium") or self.coach:
            return False
        return room.free_spells or not self._fight.is_anyone_alive

    def _pause_for_a_lost_pad(self) -> None:
        """When a pad drops out, if pausing stops the match. Otherwise the menu would only hide the fight."""
        before, self._pads_missing = self._pads_missing, len(self._couch.without_pads)
        is_playing = self._phase in ("countdown", "fight") and self.panel is None
        if self._pads_missing > before and is_playing and self._can_stop_the_match():
            self.open("pause")

    def _can_stop_the_match(self) -> bool:
        """Whether pausing would stop the match. It is worked out here, since the server's answer takes a moment."""
        here = [seat for seat in self._game.seats.values() if seat.holder.is_person and not seat.holder.is_away]
        return self._source.is_on_this_machine and all(self._game.is_mine(seat.id) for seat in here)


def _busy_height(full_screen: str | None, players: list[Player]) -> float:
    """The height of the controls along the foot of the screen, which the chat must not cover."""
    if full_screen == "podium":
        return BALLOT_HEIGHT + 8
    if full_screen == "shop":
        return (PANE_HEIGHT + 8) * is_shared(players)
    return 0 if full_screen else corners_covered(players)
