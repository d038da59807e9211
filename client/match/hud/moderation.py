"""What the room asks of this screen, over whatever else is up: a vote, or a sign of life."""

from collections.abc import Callable

from client.match.hud.banner import draw_pill
from client.play.game import Game
from client.ui import theme
from client.ui.kit import Ui
from shared.wire.messages import AnswerMotion, Message, MotionState

VOTE_KEYS = {"F1": True, "F2": False}

_LOSSES = {"place": "only watch", "lead": "give up the lead", "seat": "lose the seat"}
_TOP = 104
_DOWN, _STEP = 0.36, 0.055


class Voting:
    def __init__(self, game: Game, send: Callable[[Message], None], ring: Callable[[], object]) -> None:
        self._game, self._send, self._ring = game, send, ring
        self._rung_for: int | None = None

    @property
    def question(self) -> MotionState | None:
        """The vote that this screen has yet to answer."""
        motion = self._game.moderation.motion
        return motion if motion and self._game.me in motion.undecided else None

    def update(self) -> None:
        if self.question and self.question.number != self._rung_for:
            self._rung_for = self.question.number
            self._ring()

    def answer(self, yes: bool) -> None:
        if self.question:
            self._send(AnswerMotion(number=self.question.number, yes=yes))

    def draw(self, ui: Ui, *, in_a_menu: bool, on_pad: bool) -> None:
        """Over the arena it has no buttons, since every shot is a click."""
        motion = self._game.moderation.motion
        if motion is None:
            return
        has_buttons = in_a_menu and self.question is not None
        words = f"{motion.caller} wants to {aim_of(motion)}"
        count = f"{motion.ayes} of {motion.needed} votes · {motion.seconds_left} s"
        if self.question and not has_buttons:
            count += " · Start, to vote" if on_pad else " · F1 for yes, F2 for no"
        width = max(ui.text_width(words, 17, bold=True), ui.text_width(count, 14)) + 40 + 228 * has_buttons
        frame = ui.area.inset(12).place(width, 60, 0.5, 0).moved(0, _TOP)
        inside = ui.panel(frame, padding=8, blocks_clicks=has_buttons)
        if has_buttons:
            ui.input.overlay("Vote", frame)
        text, *buttons = inside.columns(None, *[106] * 2 * has_buttons, gap=8)
        upper, lower = text.rows(None, 18, gap=0)
        ui.label(upper, words, size=17, colour=theme.ACCENT, bold=True, align="centre")
        ui.label(lower, count, size=14, align="centre")
        for button, (key_name, yes) in zip(buttons, VOTE_KEYS.items(), strict=False):
            label, colour = ("Yes", theme.GO) if yes else ("No", theme.BAD)
            if ui.button(button, label, name=f"Vote {label}", colour=colour, key="" if on_pad else key_name):
                self.answer(yes)


def aim_of(motion: MotionState) -> str:
    return "end the match" if motion.subject is None else f"remove {motion.subject}"


def draw_idle_notes(ui: Ui, game: Game) -> None:
    if not (game.moderation.idle or game.moderation.warnings):
        return

    def who(wizard: int) -> str:
        return f"{game.seats[wizard].name}: " if len(game.mine) > 1 else ""

    here = {wizard for wizard in game.mine.values() if wizard in game.seats}
    notes = {
        wizard: f"{who(wizard)}You seem to be away. Press anything to come back."
        for wizard in game.moderation.idle
        if wizard in here
    } | {
        wizard: f"{who(wizard)}Still there? Press anything, or in {seconds_left} s you {_LOSSES[loses]}."
        for wizard, loses, seconds_left in game.moderation.warnings
        if wizard in here
    }
    for line, words in enumerate(notes.values()):
        draw_pill(ui, words, down=_DOWN + line * _STEP, colour=theme.BAD)
