"""What a command acts on: the workbench, the open map's file and the chosen tool. It knows no window events."""

from collections.abc import Callable

from client.editor import tools
from client.editor.dialogs.script import after_reloading
from client.editor.filing import Filing
from client.editor.tools.tool import Tool
from client.editor.workbench import Workbench
from maps import file, modes
from maps.checks import Problem
from shared.base.text import capitalised
from shared.wire.local import LocalPlan, local_room

_MOST_PLAYTESTERS = 8


class Editor:
    def __init__(self, bench: Workbench, on_exit: Callable[[], None], play: Callable[[LocalPlan], None]) -> None:
        self.bench = bench
        self.filing = Filing(bench)
        self.tool: Tool = tools.BRUSH
        self.painting_tool: Tool = tools.BRUSH
        """The painting tool that was used last. Choosing a tile switches back to it."""
        self._on_exit, self._play = on_exit, play
        self._problems_visited = 0

    def choose(self, tool: Tool) -> None:
        if tool is not self.tool:
            self.bench.marquee.drop()
            self.tool.deselect(self.bench)
        self.tool, self.bench.preview = tool, None
        if tool.paints:
            self.painting_tool = tool

    def show_problem(self, problem: Problem) -> None:
        self.bench.say(capitalised(problem.message), bad=True)
        if problem.spot is not None:
            self.bench.viewport.go_to(problem.spot.x + 0.5, problem.spot.y + 0.5)
        elif problem.missing is not None:
            self.choose(tools.FOR_PLACING[problem.missing])

    def show_next_problem(self, skipping: int = 0) -> None:
        """Goes round the list of checks. `skipping` passes over that many at its top."""
        if found := self.bench.findings:
            index = max(self._problems_visited % len(found), skipping)
            self._problems_visited = index + 1
            self.show_problem(found[index])
        else:
            self.bench.say("No problems: it can be played")

    def leave(self) -> None:
        self.filing.close(self._on_exit)

    def playtest(self) -> None:
        after_reloading(self.bench, self._start_playtest)

    def _start_playtest(self) -> None:
        arena = self.bench.arena
        if self.bench.problems:
            problem = self.bench.problems[0]
            self.show_problem(problem)
            self.bench.say(f"It cannot be played yet: {problem.message}", bad=True)
            return
        with self.bench.showing_errors():
            self.bench.document.autosave()
        mode, wizards = modes.offered(arena)[0], min(len(arena.spawns), _MOST_PLAYTESTERS)
        self._play(LocalPlan(maps=[file.dump(arena).decode()], room=local_room(mode, wizards), quick_start=True))
