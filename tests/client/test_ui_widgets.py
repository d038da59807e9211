import numpy as np
import pytest
from arcade import key

from client.ui.editing import TextField
from client.ui.layout import Rect
from client.ui.screen import Screen
from client.ui.scroll_list import ListState


class Form(Screen):
    def __init__(self, window):
        super().__init__(window)
        self.log = []
        self.name = TextField(max_length=12)
        self.password = TextField(secret=True)
        self.sound, self.map, self.volume = False, "Brink", 0.5
        self.maps = ListState()
        self.asking = False

    def build(self, ui):
        rows = ui.panel(ui.area.place(500, 680)).rows(*[44] * 8, None)
        if ui.button(rows[0], "Play"):
            self.log.append("Play")
        if ui.button(rows[1], "Locked", enabled=False):
            self.log.append("Locked")
        if ui.button(rows[2], "Quit"):
            self.asking = True
        if ui.text_field(rows[3], "Name", self.name):
            self.log.append(f"named {self.name.text}")
        ui.text_field(rows[4], "Password", self.password)
        self.sound = ui.toggle(rows[5], "Sound", self.sound)
        self.map = ui.choice(rows[6], "Map", ["Brink", "Caldera", "Rink"], self.map)
        self.volume = ui.slider(rows[7], "Volume", self.volume)
        if ui.scroll_list(rows[8], "Maps", [f"Map {number}" for number in range(30)], self.maps):
            self.log.append(f"opened {self.maps.selected}")
        if self.asking and (answer := ui.ask("Quit?", "The match will end.", ["Leave", "Stay"])):
            self.asking = False
            self.log.append(answer)

    def on_key(self, symbol, modifiers):
        self.log.append(symbol)

    def on_click(self, x, y, button, modifiers):
        self.log.append("world")


@pytest.fixture
def form(window, user):
    form = Form(window)
    window.show_view(form)
    return form


@pytest.fixture
def clipboard(window, monkeypatch):
    """A headless window has none of its own."""
    texts = [""]
    monkeypatch.setattr(window, "get_clipboard_text", lambda: texts[-1])
    monkeypatch.setattr(window, "set_clipboard_text", texts.append)
    return texts


def test_events_within_one_frame_all_count_in_order(form, user):
    play, name, quit_ = (user.spot(label) for label in ("Play", "Name", "Quit"))
    for spot in (play, play, name):
        user.click_at(*spot)
    user.type("Ash")
    user.press(key.ENTER)
    user.click_at(*quit_)
    user.press(key.ENTER)
    user.click_at(*play)
    assert form.log == ["Play", "Play", "named Ash", "Leave", "Play"]


def test_a_disabled_button_and_a_press_that_slides_off_do_nothing(form, user):
    user.click("Locked")
    user.drag(user.spot("Play"), user.spot("Quit"))
    assert form.log == []
    assert not form.asking


def test_only_input_that_no_widget_takes_reaches_the_screen(form, user):
    x, y = user.spot("Play", across=0)
    user.click_at(x - 5, y)
    user.click_at(5, 5)
    user.press(key.W)
    user.click("Name")
    user.type("w")
    user.press(key.ESCAPE)
    assert form.log == ["world", key.W, key.ESCAPE]


def test_tab_and_arrows_walk_the_enabled_widgets(form, user):
    walked = []
    for symbol, modifiers in [(key.TAB, 0), (key.DOWN, 0), (key.TAB, 0), (key.UP, 0), (key.TAB, key.MOD_SHIFT)]:
        user.press(symbol, modifiers)
        walked.append(form.ui.focused)
    user.press(key.ENTER)
    assert walked == ["Play", "Quit", "Name", "Quit", "Play"]
    assert form.log == ["Play"]


def test_a_screen_can_keep_tab_and_the_arrows_for_itself(form, user):
    form.ui.navigable = False
    user.press(key.TAB)
    user.press(key.UP)
    assert form.log == [key.TAB, key.UP]


def test_a_dialog_blocks_what_is_under_it_and_escape_gives_its_last_answer(form, user):
    form.ui.focus("Quit")
    user.press(key.ENTER)
    user.click("Play")
    user.press(key.W)
    user.press(key.ESCAPE)
    form.on_draw()
    form.on_draw()
    assert form.log == ["Stay"]
    assert form.ui.focused == "Quit"


def test_typing_replaces_the_selection_and_stops_at_the_limit(form, user):
    user.click("Name")
    user.type("Mossy")
    user.press(key.BACKSPACE)
    user.press(key.LEFT, key.MOD_SHIFT)
    user.press(key.LEFT, key.MOD_SHIFT)
    user.type("Ωж<b>123456789")
    assert form.name.text == "MoΩж<b>12345"


def test_the_mouse_places_the_caret_and_selects(form, user):
    form.name.text = "ren"
    user.click("Name", across=0.01)
    user.type("W")
    assert form.name.text == "Wren"
    user.drag(user.spot("Name", 0.9), user.spot("Name", 0.01))
    user.press(key.ENTER)
    user.type("X")
    assert form.log == ["named Wren"]
    assert form.name.text == "X"


def test_pasted_text_becomes_one_printable_line(form, user, clipboard):
    clipboard.append("a\r\nb\x1b\u202ec\n")
    user.click("Name")
    user.press(key.V, key.MOD_ACCEL)
    assert form.name.text == "a bc"


def test_a_name_can_be_cut_but_a_password_cannot(form, user, clipboard):
    for label in ("Name", "Password"):
        user.click(label)
        user.type(label)
        user.press(key.A, key.MOD_ACCEL)
        user.press(key.X, key.MOD_ACCEL)
    assert (clipboard, form.name.text, form.password.text) == (["", "Name"], "", "Password")


def test_passwords_of_one_length_look_alike(form, window):
    def look(password):
        form.password.text = password
        return window.capture().tobytes()

    assert look("iiii") == look("WWWW") != look("WWWWW")


def test_long_text_and_its_caret_stay_inside_the_field(form, user, window):
    user.click("Password")
    empty = np.asarray(window.capture())
    user.type("x" * 150)
    _, columns = np.nonzero((np.asarray(window.capture()) != empty).any(axis=2))
    rect = form.ui.rect_of("Password")
    assert rect.left < columns.min() < rect.right - 40 < columns.max() < rect.right


def test_settings_follow_the_mouse(form, user):
    user.click("Sound")
    user.click("Map", across=0.48)
    user.click("Volume", across=0.1)
    assert (form.sound, form.map, form.volume) == (True, "Rink", 0.5)
    user.drag(user.spot("Volume", 0.6), (1279, 0))
    assert form.volume == 1


def test_settings_follow_the_keyboard(form, user):
    form.ui.focus("Sound")
    for symbol in (key.SPACE, key.DOWN, key.RIGHT, key.DOWN, key.LEFT, key.LEFT):
        user.press(symbol)
    assert (form.sound, form.map, form.volume) == (True, "Caldera", 0.4)


def test_a_list_scrolls_by_wheel_and_by_bar_and_a_second_click_chooses(form, user):
    user.send("on_mouse_scroll", *user.spot("Maps"), 0, -100)
    user.click("Map 29")
    assert form.log == []
    user.click("Map 29")
    user.drag(user.spot("Maps", 0.98, 0.9), (0, 719))
    user.click("Map 0")
    assert (form.log, form.maps.selected) == (["opened 29"], 0)


def test_a_list_keeps_the_keyboards_row_in_view(form, user):
    form.ui.focus("Maps")
    for _ in range(20):
        user.press(key.DOWN)
    user.press(key.ENTER)
    assert form.log == ["opened 19"]
    assert form.ui.rect_of("Maps").contains(*form.ui.rect_of("Map 19").centre)


@pytest.mark.parametrize(("size", "density"), [((1024, 600), 1), ((1440, 900), 2), ((3840, 2160), 1)])
def test_the_layout_scales_with_the_window_and_clicks_still_land(form, user, window, monkeypatch, size, density):
    monkeypatch.setattr(window, "get_size", lambda: size)
    monkeypatch.setattr(window, "get_framebuffer_size", lambda: (size[0] * density, size[1] * density))
    user.click("Play")
    assert form.log == ["Play"]
    assert user.spot("Play", 1)[0] - user.spot("Play", 0)[0] == pytest.approx(472 * size[0] / 1280)


def test_rows_without_a_height_share_what_is_left():
    rows = Rect(5, 10, 50, 200).rows(40, None, None, gap=10)
    assert rows == [Rect(5, 10, 50, 40), Rect(5, 60, 50, 70), Rect(5, 140, 50, 70)]
