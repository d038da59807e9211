"""Decides which panels are up, and lays them over the fight."""

from collections.abc import Callable
from typing import Literal

from client.match.couch import Couch
from client.match.following import Following
from client.match.hud import banner, lobby, scores
from client.match.hud.arrows import draw_arrows
from client.match.hud.badge import draw_badge
from client.match.hud.calls import Calls
from client.match.hud.chat import Chat
from client.match.hud.couch_notes import draw_couch_notes
from client.match.hud.deed_notice import DeedNotice
from client.match.hud.diagnostics import Diagnostics
from client.match.hud.emotes import Emotes
from client.match.hud.highlights import Highlights
from client.match.hud.inviting import Inviting
from client.match.hud.kill_feed import KillFeed
from client.match.hud.map_pictures import MapPictures
from client.match.hud.moderation import Voting, aim_of, draw_idle_notes
from client.match.hud.objective import draw_objective
from client.match.hud.own_panel import corners_covered, draw_own_panels, is_shared
from client.match.hud.pause import draw_pause_menu
from client.match.hud.podium.podium import BALLOT_HEIGHT, Podium
from client.match.hud.ready import draw_who_is_ready
from client.match.hud.room.room import Room
from client.match.hud.shop.couch_pane import PANE_HEIGHT
from client.match.hud.shop.shop import Shop
from client.match.hud.twists import draw_twists
from client.match.player import Player
from client.play.game import Frame, Game
from client.play.source import LinkReport, Source
from client.practice.coach import Coach
from client.practice.panel import draw_coach
from client.screens.settings import SettingsDialog
from client.ui.kit import Ui
from client.window import GameWindow
from maps import catalog
from shared.base.errors import UserError
from shared.base.text import counted
from shared.wire.messages import Phase, RoomState

Panel = Literal["shop", "room", "pause", "settings", "invite", "leave", "quit"]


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
        self.kill_feed = KillFeed()
        self.calls = Calls(window.audio)
        self.highlights = Highlights()
        self.deed_notice = DeedNotice()
        self.voting = Voting(game, source.send, ring=lambda: window.audio.play("chat"))
        self.diagnostics = Diagnostics()
        self.coach = Coach() if source.is_practice else None
        self._window, self._source, self._game = window, source, game
        self._couch, self._following, self._leave = couch, following, leave
        self._save_clip = save_clip
        self._settings = SettingsDialog(window)
        self._inviting = Inviting(window, source.hosted) if source.hosted else None
        pictures = MapPictures(game, source.send)
        self.shop = Shop(window, game)
        self._room = Room(source, game, couch, self.chat, pictures, self._inviting)
        self._podium = Podium(game, pictures)
        self._emotes = Emotes(game, self.chat.muted)
        self._frame = Frame()
        self._now = 0.0
        self._link: LinkReport | None = None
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
        game, self._frame, self._now = self._game, frame, now
        self.kill_feed.update(game, frame, now)
        self.calls.update(game, frame, elapsed_s)
        self._emotes.update(frame, now)
        self.highlights.update(frame, elapsed_s)
        self.chat.update(game, frame, now, rivals_talk=self._window.settings.rivals_talk)
        while self._window.replays.news:
            self.chat.note(self._window.replays.news.popleft(), now)
        own_feats = frame.feats if self._source.goes_in_the_record else []
        earned = [deed for feats in own_feats for deed in self._window.record.add(feats)]
        self.deed_notice.update(earned, elapsed_s)
        if earned:
            self._window.audio.play("score")
        self._link = self._source.link_report(now)
        if self._link:
            self.diagnostics.update(game, self._link, elapsed_s)
        if self._inviting:
            self._inviting.update(elapsed_s)
        self.voting.update()
        if self.coach:
            self.coach.update(game, frame)
        if game.room and game.room.phase != self._phase:
            self._phase, self.shop = game.room.phase, Shop(self._window, game)
            if self.panel in ("shop", "room"):
                self.open(None)
        if self.full_screen == "shop":
            self.shop.update(self.actor, elapsed_s)
        self._pause_for_a_lost_pad()

    def build(self, ui: Ui) -> None:
        actor = self.actor = self._couch.player(ui.actor) or self._couch.first
        game, room, seat = self._game, self._game.room, self._game.seats.get(actor.id)
        players = self.players
        ui.cursor_colours = {player.number: player.colour for player in players} if len(players) > 1 else {}
        ui.navigable = self.covers_the_fight
        is_new_screen, self._screen_before = self.full_screen != self._screen_before, self.full_screen
        # In the fight, Space would press a button and not blink. And one screen's Ready is not the next one's.
        if (is_new_screen or not ui.navigable) and self.chat.field is None and ui.input.open_dialog is None:
            ui.input.focuses.clear()
        if room is None or seat is None or game.terrain is None:
            banner.draw_pill(ui, "Fetching the map…", down=0.5)
        elif self.full_screen is None:
            self._build_fight(ui, room)
        elif self._build_full_screen(ui, room):
            self.open(None)
        self.chat.draw(ui, self._now, over=self.full_screen, lift=self._busy_height())
        self.deed_notice.draw(ui, over_a_screen=self.full_screen is not None)
        invites = self._phase == "warmup" and not self.covers_the_fight
        draw_couch_notes(ui, self._couch, invites=invites, has_panels=is_shared(players) and not self.full_screen)
        self.diagnostics.draw(ui)
        self.voting.draw(ui, in_a_menu=self.full_screen is not None, on_pad=actor.controls.on_pad)
        draw_idle_notes(ui, game)
        if self._inviting and self.panel != "invite":
            self._inviting.draw_knock(ui, in_a_fight=self._phase not in ("warmup", "shop", "podium"))

        if self.panel == "pause":
            draw_pause_menu(ui, self._pause_entries(ui), really_paused=self._can_stop_the_match())
        elif self.panel == "settings" and self._settings.build(ui):
            self.open("pause")
        elif self.panel == "invite" and self._inviting and self._inviting.draw_dialog(ui):
            self.open(None)
        elif self.panel == "room" and room:
            self._room.build_dialog(ui, room)
        elif self.panel in ("leave", "quit"):
            self._ask_before_leaving(ui)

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

    def _busy_height(self) -> float:
        """Of the controls along the foot of the screen, which the chat must not cover."""
        if self.full_screen == "podium":
            return BALLOT_HEIGHT + 8
        if self.full_screen == "shop":
            return (PANE_HEIGHT + 8) * is_shared(self.players)
        return 0 if self.full_screen else corners_covered(self.players)

    def _build_fight(self, ui: Ui, room: RoomState) -> None:
        game, controls, players = self._game, self.actor.controls, self.players
        draw_arrows(ui, self._window.stage.camera, game, self._frame, room.display)
        draw_own_panels(ui, game, room, self._frame, players)
        if self.coach:
            if draw_coach(ui, self.coach, controls):
                self._leave()
            return
        ui.steady("standings", lambda: self._draw_standings(ui, room), room, game.palette, game.choices)
        banner.draw_banner(ui, game, room)
        if room.phase != "aftermath":
            self.highlights.draw(ui, game)
        self.kill_feed.draw(ui)
        self.calls.draw(ui, game)
        if self._link:
            draw_badge(ui, self._link, corners_covered(players))
        if room.phase == "warmup":
            if self._inviting:
                self._inviting.draw_panel(ui)
            if wanted := lobby.draw_warmup(ui, room, self._couch.first, corners_covered(players)):
                self.open(wanted)
        elif room.phase == "fight" and not (self._is_anyone_alive() or is_shared(players)):
            alone = next((player for player in players if player.seat.holder.plays), self.actor)
            watched = None if self._following.free else self._following.watched
            banner.draw_watching(
                ui, game, room, alone.seat, watched, alone.controls, is_ghost=alone.id in self._frame.ghosts
            )
        if any("scores" in player.controls.held for player in players):
            scores.draw_scoreboard(ui, game, room)

    def _draw_standings(self, ui: Ui, room: RoomState) -> None:
        scores.draw_corner_scores(ui, self._game, room)
        draw_objective(ui, self._game, room)
        draw_twists(ui, self._game, room)

    def _pause_entries(self, ui: Ui) -> dict[str, Callable[[], object]]:
        entries: dict[str, Callable[[], object]] = {
            "Resume": lambda: self.open(None),
            **self._vote_entries(),
            "Room": lambda: self.open("room"),
            "Settings": lambda: self.open("settings"),
            "Save the last ten seconds (F9)": self._clip_and_resume,
        }
        if is_shared(self.players) and self._phase == "fight" and self._may_shop():
            entries["Spells"] = lambda: self.open("shop")
        if self._window.gamepads.connected:
            entries["Say something"] = lambda: self.chat.open_for_pad(ui, when_sent=lambda: self.open(None))
        if self._opened_by in self.players[1:]:
            entries[f"{self._opened_by.seat.name} leaves"] = self._let_opener_leave
        if self._inviting:
            entries["Invite friends"] = lambda: self.open("invite")
        if not self._source.is_on_this_machine:
            entries["Keep a copy of this map"] = self._keep_map
        return entries | {"Leave the match": (lambda: self.open("leave")) if self.guests else self._leave}

    def _vote_entries(self) -> dict[str, Callable[[], object]]:
        def vote(yes: bool) -> None:
            self.voting.answer(yes)
            self.open(None)

        motion = self.voting.question
        return {f"Yes, {aim_of(motion)}": lambda: vote(True), "No, do not": lambda: vote(False)} if motion else {}

    def _clip_and_resume(self) -> None:
        self._save_clip()
        self.open(None)

    def _let_opener_leave(self) -> None:
        self._couch.leave(self._opened_by)
        self.open(None)

    def _keep_map(self) -> None:
        if self._game.terrain:
            try:
                words = f"Kept as {catalog.keep_copy(self._game.terrain.as_drawn).name}. Open it in the editor."
            except UserError as error:
                words = str(error)
            self.chat.note(words, self._now)
        self.open(None)

    def _may_shop(self) -> bool:
        room = self._game.room
        if room is None or room.phase in ("shop", "podium") or self.coach:
            return False
        return room.free_spells or not self._is_anyone_alive()

    def _is_anyone_alive(self) -> bool:
        return any(player.id in self._frame.wizards for player in self._couch.players)

    def _pause_for_a_lost_pad(self) -> None:
        """Only where that stops the match. Elsewhere the menu would only hide the fight from the others."""
        before, self._pads_missing = self._pads_missing, len(self._couch.without_pads)
        is_playing = self._phase in ("countdown", "fight") and self.panel is None
        if self._pads_missing > before and is_playing and self._can_stop_the_match():
            self.open("pause")

    def _can_stop_the_match(self) -> bool:
        """Known at once, whereas the server's word that it has stopped takes a moment."""
        here = [seat for seat in self._game.seats.values() if seat.holder.is_person and not seat.holder.is_away]
        return self._source.is_on_this_machine and all(self._game.is_mine(seat.id) for seat in here)
