"""The options of the tools for spawns and goals."""

from collections.abc import Sequence
from typing import TypeVar

from client.editor import buttons, tools
from client.editor.bars.prop_options import next_button
from client.editor.editor import Editor
from client.editor.tools.placing import Tuning
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from maps.features import TEAM_NAMES, Goal, Spawn, TeamName

Owned = TypeVar("Owned", Spawn, Goal)


def spawn(ui: Ui, room: Rect, editor: Editor) -> Rect:
    return _team(ui, room, editor, tools.SPAWN, [None, *TEAM_NAMES])


def goal(ui: Ui, room: Rect, editor: Editor) -> Rect:
    return _team(ui, room, editor, tools.GOAL, TEAM_NAMES)


def _team(ui: Ui, room: Rect, editor: Editor, tool: Tuning[Owned], teams: Sequence[TeamName | None]) -> Rect:
    words, *rects, _, done, rest = room.columns(44, *[72] * len(teams), 6, 112, None, gap=4)
    ui.label(words, "Team", size=buttons.TEXT_SIZE, colour=theme.MUTED)
    template = tool.template(editor.bench)
    for rect, team in zip(rects, teams, strict=True):
        if buttons.flat(ui, rect, team.capitalize() if team else "Anyone", on=team == template.team, boxed=True):
            tool.tune(editor.bench, template._replace(team=team))  # type: ignore[arg-type]  # Only a spawn is given None.
    next_button(ui, done, editor.bench, tool)
    return rest
