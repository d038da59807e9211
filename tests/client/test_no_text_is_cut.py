"""With the longest names, in a full room, at the smallest window and at the largest."""

from types import SimpleNamespace

import pytest

from client.editor.dialogs import settings as settings_dialogs
from client.record.deeds import DEEDS
from client.screens import record
from client.screens.menu import MenuScreen
from client.ui.layout import Rect
from maps import catalog
from maps.modes import MODE_NAMES
from shared.wire.messages import MAX_NAME_CHARS, MAX_SENTENCE_CHARS, RoomSettings, Said, SetReady
from tests.client.map_maker import Maker
from tests.duels import BOOK, arena
from tests.matches import kill
from tests.seeded_network import Network
from tests.staged import Staged

SIZES = (1024, 600), (1280, 720), (3840, 2160)


@pytest.fixture
def check(window, monkeypatch):
    def lay_out(sizes=SIZES):
        screen = window.current_view
        for size in sizes:
            with monkeypatch.context() as patch:
                patch.setattr(window, "get_framebuffer_size", lambda size=size: size)
                screen.ui.run(screen.build)
                assert screen.ui.cut == []
                area = screen.ui.area.inset(-1)
                for widget, rect in screen.ui.input.rects.items():
                    assert area.contains(rect.left, rect.top), widget
                    assert area.contains(rect.right, rect.bottom), widget
        screen.ui.fit_window()

    return lay_out


def test_the_check_sees_what_is_cut(window, user, check, monkeypatch):
    menu = MenuScreen(window)
    window.show_view(menu)
    monkeypatch.setattr(menu, "build", lambda ui: ui.label(Rect(0, 0, 40, 20), "W" * MAX_NAME_CHARS))
    with pytest.raises(AssertionError):
        check()


@pytest.mark.parametrize("dialog", ["", "Gauntlet", "Record", "Settings", "Host"])
def test_in_the_menus(window, user, check, dialog):
    window.show_view(MenuScreen(window))
    if dialog:
        user.click(dialog)
    check()


def test_in_a_question_with_long_answers(window, user, check, monkeypatch):
    menu = MenuScreen(window)
    window.show_view(menu)
    monkeypatch.setattr(
        menu, "build", lambda ui: ui.ask("Unsaved", "Why", ("Try again", "Save elsewhere", "Discard", "Cancel"))
    )
    check()


def test_in_a_hosted_room_on_each_bundled_map(window, user, check, monkeypatch):
    warning = "The relay cannot be reached just now, so the invite works only for friends on this network. " * 2
    host = SimpleNamespace(
        addresses=["192.168.100.100:28778"], knocks=(), invite_warning=warning, take_invite=lambda: None
    )
    monkeypatch.setattr(Staged, "hosted", host)
    network = Network([catalog.playable(name) for name in catalog.bundled_names()])
    network.join(name="W" * MAX_NAME_CHARS)
    network.run(0.3)
    staged = Staged(network, window)
    network.room.announce(("Whatever the host has to say. " * 20)[:MAX_SENTENCE_CHARS])
    staged.play(0.2, 0.1)
    staged.screen.hud.open("room")
    room = staged.game.room
    for name, modes in staged.game.choices.maps.items():
        for mode in modes if name == "Brink" else modes[:1]:
            staged.game.room = room.model_copy(update={"settings": RoomSettings(map=name, mode=mode)})
            check(SIZES[:1])


@pytest.mark.parametrize(("pads", "mode"), [(0, "rounds"), (3, "teams")])
def test_through_a_match(window, user, check, plug_in, pads, mode):
    arenas = [arena(30, 30, name=f"The Long Way Round the Lake of Fire, {number}") for number in range(4)]
    settings = {"bots": 16, "rounds": 2, "mode": mode, "twists": ("ice", "double_push", "quick_recharge")}
    staged = Staged(Network(arenas, settings=settings, room_size=16, most_bots=16), window)
    screen, hud, match = staged.screen, staged.screen.hud, staged.network.room.match
    staged.network.room.roster.inputs = dict  # Bots that stand still cost nothing.
    for _ in range(pads):
        user.press(ord("d"))
        plug_in().tap("a")
        staged.play(0.3, 0.1)
    assert len(hud.players) == 1 + pads

    def play_until(phase):
        while staged.game.room.phase != phase:
            for player in hud.players * (match.phase in ("warmup", "shop")):
                player.send(SetReady())
            if match.phase == "fight" and phase != "fight":
                kill(match, *list(match.world.wizards)[1:], by=0)
            staged.play(0.5, 0.5)

    for seat in match.seats.values():
        seat.name = "W" * (MAX_NAME_CHARS - 1) + "ABCDEFGHIJKLMNOP"[seat.id]
    staged.network.room.broadcast.to_all(Said(wizard=5, text="Wizards who waffle " * 8))
    staged.play(0.3, 0.1)
    for panel in (None, "pause", "room"):
        hud.open(panel)
        check()
    user.click(f"Wizard {match.seats[9].name}")
    check()
    play_until("fight")
    screen.controls.press("scores")
    check()
    screen.controls.release("scores")
    hud.open("room")
    check()
    play_until("aftermath")
    check()

    play_until("shop")
    for seat in match.seats.values():
        seat.charms = list(BOOK.charms[-9:])
    staged.play(0.3, 0.1)
    check()
    subjects = [*BOOK.by_key.values(), *BOOK.charms, 1]
    for subject in subjects:
        hud.shop.chosen = subject
        for player in hud.players:
            screen.ui.input.focuses[player.number] = next(
                (it for it in screen.ui.input.rects if it.name == getattr(subject, "name", "")), None
            )
        check(SIZES[:1])
    play_until("podium")
    check()


def test_in_the_details_of_a_map_with_room_for_more_modes(window, user, monkeypatch):
    monkeypatch.setattr(settings_dialogs, "MODE_NAMES", (*MODE_NAMES, *MODE_NAMES[:3]))
    maker = Maker(user)
    maker.start("brink")
    maker.keys("F2")
    window.current_view.ui.run(window.current_view.build)
    assert window.current_view.ui.rect_of("Apply").bottom < window.current_view.ui.area.bottom - 24


def test_in_the_record_with_one_deed_more(window, user, check, monkeypatch):
    monkeypatch.setattr(record, "DEEDS", (*DEEDS, DEEDS[0]))
    window.show_view(MenuScreen(window))
    user.click("Record")
    check()
