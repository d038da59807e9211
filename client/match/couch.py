"""Who plays at this screen, and with which pad.

The first seat has the keys and the mouse, and the pad that started the match, if one did. Walking with the keys frees
that pad for a friend. Each other seat has a pad, and is asked of the server when a free pad presses A.
"""

from client.gamepad import Gamepad
from client.match.controls import Controls
from client.match.player import Player
from client.play.game import Frame, Game
from client.play.source import Source
from client.window import GameWindow
from shared.sim.inputs import IDLE
from shared.wire.inputs import MAX_SEATS, Intents
from shared.wire.messages import GiveUpSeat, StillHere, TakeSeat

_ANSWER_WAIT_S = 5
_NOTICE_S = 4
_SIGN_OF_LIFE_EVERY_S = 3


class Couch:
    def __init__(self, window: GameWindow, source: Source, game: Game) -> None:
        self._window, self._pads, self._source, self._game = window, window.gamepads, source, game
        self.players = [self._new_player(0, game.me)]
        """In order of number."""
        self.notice = ""
        """For someone who has pressed a button and has no seat."""
        self._notice_s = 0.0
        self._awaited_s: dict[int, float] = {}
        """By number, how much longer the answer about a seat is waited for."""
        self._has_seen_the_room = self._is_one_team = self._keys_have_walked = False
        self._touched: set[int] = set()
        self._quiet_until: dict[int, float] = {}
        self._hand_out_pads()

    @property
    def first(self) -> Player:
        return self.players[0]

    @property
    def can_join(self) -> bool:
        return self._source.seats_a_couch and len(self.players) < MAX_SEATS

    @property
    def has_a_free_pad(self) -> bool:
        return any(self._pads.seat_of(pad) is None for pad in self._pads.connected)

    @property
    def without_pads(self) -> list[Player]:
        return [player for player in self.players if player.lacks_a_pad]

    def player(self, number: int | None) -> Player | None:
        return next((player for player in self.players if player.number == number), None)

    def update(self, frame: Frame, elapsed_s: float) -> None:
        """Follows the seats that the server says are ours."""
        mine = self._game.mine
        for refusal in frame.seats_refused:
            self._awaited_s.pop(refusal.seat, None)
            self._tell(refusal.reason)
        awaited = self._awaited_s.items()
        self._awaited_s = {
            number: left_s - elapsed_s for number, left_s in awaited if left_s > 0 and number not in mine
        }
        known = {(player.number, player.id): player for player in self.players}
        self.players = [known.get(seat) or self._new_player(*seat) for seat in mine.items()]
        if room := self._game.room:
            self._settle_pads_without_seats()
            was_one_team, self._is_one_team = self._is_one_team, room.fogged and len(mine) > 1
            if self._is_one_team and not was_one_team:
                self._tell("In fog, everyone at this screen is on one team.")
        self._hand_out_pads()
        self._notice_s -= elapsed_s
        if self._notice_s <= 0:
            self.notice = ""

    def intents(self, frame: Frame, pointer: tuple[float, float], elapsed_s: float) -> Intents:
        """The pointer is in the world."""
        intents = [IDLE] * (self.players[-1].number + 1)
        for player in self.players:
            body = frame.body(player.id)
            wanted = intents[player.number] = player.controls.intent(body and (body.x, body.y), pointer, elapsed_s)
            if wanted.move_x or wanted.move_y or wanted.buttons:  # The aim also changes when the camera moves.
                self.note_touch(player)
        return tuple(intents)

    def note_touch(self, player: Player) -> None:
        self._touched.add(player.number)

    def tell_who_is_still_here(self, now: float) -> None:
        for player in self.players:
            if player.number in self._touched and now >= self._quiet_until.get(player.number, now):
                self._touched.remove(player.number)
                self._quiet_until[player.number] = now + _SIGN_OF_LIFE_EVERY_S
                player.send(StillHere())

    def note_walk_by_keys(self) -> None:
        self._keys_have_walked = True
        if self._source.seats_a_couch:
            self._pads.unseat(0)
            self._hand_out_pads()

    def player_with(self, pad: Gamepad) -> Player | None:
        return self.player(self._pads.seat_of(pad))

    def offer_a_seat(self, pad: Gamepad, button: str) -> Player | None:
        """For a press on a pad with no seat. Gives the player who should still get the press, if anyone should."""
        if self._pads.seat_of(pad) is not None:
            return None  # Its seat has been asked for.
        first_pad = self.first.controls.pad
        first_is_free = first_pad is None or not first_pad.is_connected
        goes_on = not self._source.seats_a_couch or (first_is_free and button != "a" and not self._keys_have_walked)
        if goes_on or (first_is_free and button == "start"):
            self._pads.seat(pad, 0)
            self.notice = ""
        elif button == "a":
            self._join(pad, first_is_free=first_is_free)
        elif self.can_join or self.without_pads:
            self._tell("Press A to join" + ", or Start to take over from the keyboard" * first_is_free)
        self._hand_out_pads()
        return self.first if goes_on else None

    def may_cover_the_fight(self, player: Player, frame: Frame) -> bool:
        """Whether one key may open the shop or the room. Not while others here fight: it then says what to do."""
        is_fight = self._game.room is not None and self._game.room.phase == "fight"
        is_in_the_way = is_fight and any(other.id in frame.wizards for other in self.players if other is not player)
        if is_in_the_way:
            self._tell("The others are still fighting. The pause menu can open it.")
        return not is_in_the_way

    def leave(self, player: Player) -> None:
        """For any player but the first, whose seat lasts as long as the connection."""
        self._source.send(GiveUpSeat(seat=player.number))

    def release_all(self) -> None:
        for player in self.players:
            player.controls.release_all()

    def _join(self, pad: Gamepad, *, first_is_free: bool) -> None:
        free = set(range(MAX_SEATS)) - self._game.mine.keys() - self._awaited_s.keys()
        self.notice = ""
        if waiting := self.without_pads:
            self._pads.seat(pad, waiting[0].number)
        elif free:
            self._pads.seat(pad, min(free))
            self._ask_for_seat(min(free))
        elif first_is_free:
            self._pads.seat(pad, 0)
        else:
            self._tell(f"One screen seats {MAX_SEATS} players at most.")

    def _ask_for_seat(self, number: int) -> None:
        self._awaited_s[number] = _ANSWER_WAIT_S
        self._source.send(TakeSeat(seat=number))

    def _settle_pads_without_seats(self) -> None:
        """Frees them. But just after joining, it asks for their seats: the server may have restarted."""
        for number in sorted(self._pads.seated.keys() - self._game.mine.keys() - self._awaited_s.keys()):
            if self._has_seen_the_room or not self._pads.seated[number].is_connected:
                self._pads.unseat(number)
            else:
                self._ask_for_seat(number)
        self._has_seen_the_room = True

    def _new_player(self, number: int, wizard_id: int) -> Player:
        controls = Controls(self._window.settings, lambda: self._window.layout)
        controls.on_pad = number > 0 or number in self._pads.seated
        return Player(number, wizard_id, controls, self._game, self._source.send)

    def _hand_out_pads(self) -> None:
        for player in self.players:
            if (pad := self._pads.seated.get(player.number)) is not player.controls.pad:
                player.controls.pad = pad
                player.controls.release_all()  # The old pad's releases will no longer come here.

    def _tell(self, notice: str) -> None:
        self.notice, self._notice_s = notice, _NOTICE_S
