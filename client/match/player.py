"""One of the people at this screen."""

from collections.abc import Callable
from dataclasses import dataclass

from client.match.colours import colour_of
from client.match.controls import Controls
from client.play.game import Game
from client.render.colours import Colour
from shared.wire.messages import Message, SeatRequest, SeatState


@dataclass(eq=False)
class Player:
    number: int
    """Of their seat on this connection, from 0."""
    id: int
    controls: Controls
    game: Game
    send_to_server: Callable[[Message], None]

    @property
    def seat(self) -> SeatState:
        """Only while `is_seated`."""
        return self.game.seats[self.id]

    @property
    def is_seated(self) -> bool:
        return self.id in self.game.seats

    @property
    def lacks_a_pad(self) -> bool:
        """Whether they play with a pad that has dropped out, or is not known yet after a restart of the game."""
        pad = self.controls.pad
        return self.controls.on_pad and not (pad and pad.is_connected)

    @property
    def colour(self) -> Colour:
        return colour_of(self.game, self.id)

    def own_name(self, widget: str) -> str:
        """Tells their copy of a widget from the other players': "Ready", "Ready 2" and so on."""
        return f"{widget} {self.number + 1}" if self.number else widget

    def send(self, message: Message) -> None:
        """It fills in this player's seat, if the message names one."""
        is_theirs = isinstance(message, SeatRequest)
        self.send_to_server(message.model_copy(update={"seat": self.number}) if is_theirs else message)
