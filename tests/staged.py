"""The real match screen on the seeded network, so that a test or a picture can arrange what it shows."""

from unittest import mock

from client.match.screen import MatchScreen
from client.play.game import take_feed
from client.play.source import report_on
from shared.wire.messages import Hello
from tests.seeded_network import Player, Weather


class Staged(Player):
    """It is the screen's `Source`, and each frame moves the simulated clock on."""

    ended = hosted = None
    is_practice = is_on_this_machine = goes_in_the_record = False
    seats_a_couch = True

    def __init__(self, network, window, *, last_kill=False, **hello):
        window.apply(window.settings.changed(show_last_kill=last_kill))  # It would hide the start of a shop.
        super().__init__(network, Hello(**hello), Weather(round_trip_s=0.02), 1, {})
        network.run_until(lambda: self.link.welcome)
        self.window = window
        self.welcome, self.send = self.link.welcome, self.link.send
        self.screen = MatchScreen(window, self, back=lambda reason: None)
        self.game = self.screen.game
        window.show_view(self.screen)
        self.play_until(lambda: self.game.room and self.screen.frame.wizards)

    def _frame(self):
        """The screen does this."""

    def now(self):
        return self.clock

    def take(self, intents, now):
        return take_feed(self.link, intents, now)

    def link_report(self, now):
        return report_on(self.link, now)

    def pause(self, paused):
        self.network.room.pause(paused)

    def close(self):
        """Neither the screen nor the server can end it."""

    def words(self):
        """All the text on the screen, as it is broken into lines, in one string."""
        with mock.patch.object(self.screen.ui.shapes, "text") as text:
            self.screen.ui.run(self.screen.build)
        return " ".join(call.args[0] for call in text.call_args_list)

    def update(self, seconds):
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
