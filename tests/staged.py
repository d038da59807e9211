"""The real match screen on the seeded network, so that a test or a picture can arrange what it shows."""

import threading
from types import SimpleNamespace
from unittest import mock

from client.match import screen
from shared.wire.messages import Hello
from tests.seeded_network import Player, Weather


class Staged(Player):
    """It stands in for the screen's `Session`, and each frame moves the simulated clock on."""

    ended = local_server = None

    def __init__(self, network, window, **hello):
        super().__init__(network, Hello(**hello), Weather(round_trip_s=0.02), 1, {})
        network.run_until(lambda: self.link.welcome)
        self.window = window
        self.connection = SimpleNamespace(lock=threading.Lock(), link=self.link)
        self.send = self.link.send
        self.screen = screen.MatchScreen(window, self, self.link.welcome, back=lambda reason: None)
        self.game = self.screen.game
        window.show_view(self.screen)
        self.play_until(lambda: self.game.room and self.screen.frame.wizards)

    def _frame(self):
        """The screen does this."""

    def pause(self, paused):
        self.network.room.pause(paused)

    def close(self, wait_s=0):
        """Neither the screen nor the server can end it."""

    def update(self, seconds):
        with mock.patch.object(screen, "time", SimpleNamespace(perf_counter=lambda: self.clock)):
            self.screen.on_update(seconds)

    def play(self, seconds, frame_s=1 / 60):
        for _ in range(round(seconds / frame_s)):
            self.network.run(frame_s)
            self.update(frame_s)

    def play_until(self, condition, frame_s=1 / 60):
        began = self.network.now
        while not condition():
            assert self.network.now - began < 400, "it never happened"
            self.play(frame_s, frame_s)
