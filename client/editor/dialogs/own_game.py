"""The dialog that gives a map a game of its own, for its script to make."""

from client.editor.dialogs.form import Form
from client.editor.workbench import Workbench
from client.ui import theme
from client.ui.editing import TextField
from client.ui.kit import Ui
from client.ui.layout import Rect
from maps.model import MAX_GAME_RULES_CHARS, MAX_GAME_TITLE_CHARS
from maps.modes import with_game


class OwnGame(Form):
    title, verb = "The map's own game", "Apply"
    width = 820
    body_height = 3 * theme.ROW_HEIGHT + 2 * theme.GAP

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._title = TextField(bench.arena.game, max_length=MAX_GAME_TITLE_CHARS)
        self._rules = TextField(bench.arena.game_rules, max_length=MAX_GAME_RULES_CHARS)
        self._teams: int = bench.arena.game_teams

    def build(self, ui: Ui, body: Rect) -> None:
        title, rules, teams = body.rows(None, None, None)
        self.field(ui, title, "Title", self._title)
        self.field(ui, rules, "Rules", self._rules)
        self._teams = ui.choice(teams, "Teams", (0, 2, 3, 4), self._teams, show=lambda count: str(count or "None"))

    def remark(self) -> str:
        if not self._title.text.strip():
            return "With no title, the map is played in the usual modes, and a script only adds to their rules."
        return "Only the script scores, and the island never crumbles. Players read the title and rules in the room."

    def accept(self) -> None:
        self.bench.history.commit("Game", with_game(self.bench.arena, self._title.text, self._rules.text, self._teams))
