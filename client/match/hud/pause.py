"""The menu that Escape opens."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from client.match.couch import Couch
from client.match.hud.chat import Chat
from client.match.hud.moderation import Voting, aim_of
from client.match.player import Player
from client.play.game import Game
from client.play.source import Source
from client.ui.kit import Ui
from client.ui.menu import Entry, Menu
from maps import catalog
from shared.base.errors import UserError

Panel = Literal["shop", "room", "pause", "settings", "invite", "leave", "quit"]
"""What a player can open over the match."""


@dataclass
class PauseMenu:
    source: Source
    game: Game
    couch: Couch
    chat: Chat
    voting: Voting
    open: Callable[[Panel | None], None]
    save_clip: Callable[[], None]
    leave: Callable[[], None]

    def build(self, ui: Ui, opener: Player, *, offers_spells: bool, really_paused: bool) -> None:
        entries = self._entries(ui, opener, offers_spells=offers_spells)
        title = "Paused" if really_paused else "The match goes on"
        with ui.dialog(title, 380, Menu.height(entries), name="Paused") as dialog:
            Menu().build(ui, dialog.body, entries)
            if dialog.dismissed:
                self._resume()

    def _entries(self, ui: Ui, opener: Player, *, offers_spells: bool) -> list[Entry]:
        entries = [Entry("Resume", self._resume, primary=True)]
        if motion := self.voting.question:
            entries.append(self._then_resume(f"Yes, {aim_of(motion)}", partial(self.voting.answer, True)))
            entries.append(self._then_resume("No, do not", partial(self.voting.answer, False)))
        entries.append(Entry("Room", partial(self.open, "room")))
        entries.append(Entry("Settings", partial(self.open, "settings")))
        entries.append(self._then_resume("Save the last ten seconds (F9)", self.save_clip))
        if offers_spells:
            entries.append(Entry("Spells", partial(self.open, "shop")))
        if ui.window.gamepads.connected:
            entries.append(Entry("Say something", partial(self.chat.open_for_pad, ui, when_sent=self._resume)))
        if opener in self.couch.players[1:] and opener.is_seated:
            entries.append(self._then_resume(f"{opener.seat.name} leaves", partial(self.couch.leave, opener)))
        if self.source.hosted:
            entries.append(Entry("Invite friends", partial(self.open, "invite")))
        if not self.source.is_on_this_machine:
            entries.append(self._then_resume("Keep a copy of this map", self._keep_map))
        return [*entries, Entry("Leave the match", self.leave)]

    def _resume(self) -> None:
        self.open(None)

    def _then_resume(self, label: str, action: Callable[[], object]) -> Entry:
        def act() -> None:
            action()
            self._resume()

        return Entry(label, act)

    def _keep_map(self) -> None:
        if self.game.terrain:
            try:
                words = f"Kept as {catalog.keep_copy(self.game.terrain.as_drawn).name}. Open it in the editor."
            except UserError as error:
                words = str(error)
            self.chat.note(words, self.source.now())
