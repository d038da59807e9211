"""What the coach says."""

from client.match.controls import Controls
from client.practice.coach import LESSONS, Coach
from client.ui import theme
from client.ui.kit import Ui


def draw_coach(ui: Ui, coach: Coach, controls: Controls) -> bool:
    """Says whether the player wants to leave."""
    title, advice = {
        "move": ("Take a walk", controls.how_to_move()),
        "shoot": ("Hit the dummy", f"Aim at it and press {controls.label('bolt')}. Hold it to keep firing."),
        "push": ("Push it into the lava", "Hits do little damage but push a lot. Stand so that the lava is behind it."),
        "wade": ("Step into the lava", "Really. It burns, but slowly enough to get back."),
        "blink": ("Blink out!", f"Aim at the floor and press {controls.label('escape')}."),
        "done": ("You are ready", "In a match the island crumbles, and the last wizard standing wins the round."),
    }[coach.lesson]
    words, button = ui.panel(ui.area.inset(12).place(820, 104, down=0), padding=16).columns(None, 150, gap=16)
    heading, sentence, pips = words.rows(30, 26, None, gap=2)
    ui.label(heading, title, size=theme.HEADING_SIZE, colour=theme.ACCENT, bold=True)
    ui.label(sentence, advice, size=15)
    for index, pip in enumerate(pips.place(pips.width, 5, down=1).columns(*[None] * (len(LESSONS) - 1), gap=6)):
        ui.box(pip, theme.GOOD if index < LESSONS.index(coach.lesson) else theme.CONTROL, radius=3)
    is_done = coach.lesson == "done"
    label = f"{'Finish' if is_done else 'Skip'} ({controls.label('ready')})"
    return ui.button(button.place(150, theme.ROW_HEIGHT), label, name="Skip", primary=is_done)
