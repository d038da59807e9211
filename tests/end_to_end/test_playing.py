"""The game in a real window, worked by keyboard and mouse."""

import numpy as np

from tests.patience import PATIENCE_S

HEALTH = 118, 232, 118
READY_BUTTON, MENU_PLAY_BUTTON = (1085, 632), (510, 225)
D, F = 40, 41  # X11's codes for these places.
HEAVY_MEDALLION = 888, 643, 936, 690
ABOVE_THE_OWN_PANEL = 0, 0, 1280, 620

# A wide, bare floor: nothing is in the way, and nothing else is a health bar's green.
FLOOR = "\n".join(["." * 24] * 12)
YARD = f'format = 1\nname = "Yard"\ngrid = """\n{FLOOR}\n"""\nspawns = [{{ x = 3, y = 3 }}, {{ x = 3, y = 8 }}]\n'


def test_play_move_cast_and_leave_on_a_russian_layout(desktop):
    def wizard_x_px():
        arena = np.asarray(desktop.screenshot().crop(ABOVE_THE_OWN_PANEL))
        _, columns = (arena[..., :3] == HEALTH).all(axis=2).nonzero()
        return columns.mean() if columns.size else 0

    def heavy_brightness():
        return np.asarray(desktop.screenshot().crop(HEAVY_MEDALLION)).mean()

    (desktop.home / "yard.toml").write_text(YARD)
    desktop.use_layout("ru")
    game = desktop.start("play", "--map", "yard.toml", "--bots", 0)
    desktop.wait_for(lambda: desktop.shows_main_button(READY_BUTTON))
    assert desktop.wait_for(wizard_x_px) < 560

    desktop.xdo("keydown", D)
    desktop.wait_for(lambda: wizard_x_px() > 600)
    desktop.xdo("keyup", D)

    when_ready = heavy_brightness()
    desktop.xdo("key", F)
    desktop.wait_for(lambda: heavy_brightness() < 0.75 * when_ready)

    desktop.xdo("key", "Escape", *["Down"] * 5, "Return")
    desktop.wait_for(lambda: desktop.shows_main_button(MENU_PLAY_BUTTON))
    desktop.xdo("key", *["Down"] * 7, "Return")
    assert game.wait(PATIENCE_S) == 0
