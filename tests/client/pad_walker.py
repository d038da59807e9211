"""Works the current screen with a stand-in pad and nothing else, and finds the widgets that it cannot get to."""

_OPPOSITES = {"dpleft": "dpright", "dpright": "dpleft", "dpup": None, "dpdown": None}
_LONGEST_LIST = 12


class PadWalker:
    def __init__(self, window, pad):
        self.window, self.pad = window, pad

    @property
    def ui(self):
        """As it would next be drawn."""
        screen = self.window.current_view
        screen.ui.run(screen.build)
        return screen.ui

    @property
    def labels(self):
        return [widget.name for widget in self.ui.input.reachable]

    @property
    def place(self):
        return type(self.window.current_view).__name__, self.ui.input.open_dialog

    def go_to(self, label):
        assert label in self.labels
        for _ in range(len(self.labels) + 1):
            self.pad.tap("rightshoulder")
            if self.window.current_view.ui.focused == label:
                return
        raise AssertionError(f"the pad never came to {label}")

    def choose(self, label):
        """It takes a short cut, since `out_of_reach` says whether there is a way."""
        interaction = self.ui.input
        interaction.focus = next(widget for widget in interaction.reachable if widget.name == label)
        self.pad.tap("a")

    def out_of_reach(self):
        """The widgets that the four directions do not lead to from every other."""
        interaction = self.ui.input
        self.pad.tap("rightshoulder")
        widgets, began_on = interaction.reachable, interaction.focus
        assert widgets, "there is nothing here for a pad"
        steps = {widget: {self._step(interaction, widget, way) for way in _OPPOSITES} for widget in widgets}
        interaction.focus = began_on
        lost = set()
        for start in widgets:
            seen, edge = {start}, [start]
            while edge:
                found = steps.get(edge.pop(), set()) - seen
                seen |= found
                edge += found
            lost |= set(widgets) - seen
        return sorted(widget.name for widget in lost)

    def _step(self, interaction, widget, way):
        """A list takes several to get through. A slider takes the step itself, so it is given the opposite one too."""
        interaction.focus = widget
        is_a_list = any(
            interaction.rects[widget].contains(*rect.centre) and other not in interaction.reachable
            for other, rect in interaction.rects.items()
        )
        for _ in range(_LONGEST_LIST if is_a_list and not _OPPOSITES[way] else 1):
            self.pad.tap(way)
            if interaction.focus != widget:
                return interaction.focus
        if _OPPOSITES[way]:
            self.pad.tap(_OPPOSITES[way])
        return widget
