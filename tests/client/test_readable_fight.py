"""The fight on screen: emotes from the keys and a pad, your own panel, the hats in the record, and the HUD's memory."""

from datetime import date
from functools import partial
from unittest import mock

import pytest
from arcade import key
from PIL import ImageChops

from client.characters import hats
from client.keys import ACTION_WORDS
from client.launch import greeting
from client.match.hud.vitals import flight_factor
from client.palette import COLOUR_BLIND_COLOURS
from client.record.record import Record
from client.render.camera import Projection
from client.render.colours import INK, WHITE, WIZARD_COLOURS
from client.render.gpu import clear
from client.render.shapes import stamp_of
from client.screens.record import draw_record
from client.screens.wardrobe import own_outfit
from client.settings import Settings, load_settings
from client.ui.screen import Screen
from shared.sim import harm
from shared.sim.events import EmoteKind
from shared.sim.stats import Stats
from shared.wire.costume import HATS, STARTING_HATS
from shared.wire.messages import Emote
from tests.duels import BOOK, arena
from tests.seeded_network import Network
from tests.staged import Staged


@pytest.fixture
def staged(window, user):
    staged = Staged(Network([arena()]), window)
    staged.play(3, frame_s=0.1)
    return staged


def test_each_emote_has_a_key_and_a_button(staged, user, plug_in):
    pad = plug_in()
    presses = [lambda symbol=symbol: user.press(symbol) for symbol in (key.KEY_1, key.KEY_2, key.KEY_3, key.KEY_4)]
    presses += [lambda button=button: pad.tap(button) for button in ("dpleft", "dpright", "dpdown", "rightstick")]
    shown = []
    for press in presses:
        press()
        staged.play(0.3, frame_s=0.1)
        staged.screen.on_draw()
        shown.append(staged.screen.scene.wizards.puppets[staged.game.me].emote)
        staged.play(2, frame_s=0.2)
    assert shown == [*EmoteKind] * 2


def test_a_muted_players_emotes_are_not_shown(staged):
    bob = staged.network.join(name="Bob")
    staged.screen.hud.chat.muted.add("Bob")
    staged.play(0.5, frame_s=0.1)
    bob.link.send(Emote(emote="laugh"))
    staged.play(0.5, frame_s=0.1)
    assert staged.screen.scene.wizards.puppets[bob.game.me].emote is None


def test_keys_that_were_chosen_before_the_emotes_keep_their_spells():
    bindings = Settings(keys={"strike": "1", "guard": "2", "heavy": "5"}).bindings
    assert (bindings["strike"], bindings["guard"], bindings["sulk"]) == ("1", "2", "3")
    assert len(set(bindings.values())) == len(ACTION_WORDS)


def test_the_flight_that_is_shown_is_the_flight_that_a_blow_gives(staged):
    world, flights = staged.network.room.match.world, []
    for health, stats in ((100, Stats()), (30, Stats()), (60, Stats(push_taken=0.6))):
        wizard = staged.wizard
        wizard.health = health
        wizard.change_stats("the test", stats)
        wizard.place(10, 15)
        staged.play(0.4, frame_s=0.1)
        shown = flight_factor(staged.game, staged.screen.frame.wizards[wizard.id])
        harm.hit(world, wizard, 9, BOOK.spell("firebolt"), 1, 0)
        staged.play(3, frame_s=0.2)
        flights.append((wizard.x - 10) / shown)
    assert flights == pytest.approx([flights[0]] * 3, rel=0.04)


def test_the_own_panel_follows_the_health(staged, window):
    def green_in_the_panel():
        pixels = window.capture().crop((400, 640, 580, 680)).getcolors(1 << 16)
        return sum(count for count, (red, green, blue) in pixels if green > 190 and red < 170 and blue < 170)

    full = green_in_the_panel()
    staged.wizard.health = 60
    staged.play(0.2, frame_s=0.1)
    assert green_in_the_panel() / full == pytest.approx(0.6, abs=0.08)


def test_a_change_of_palette_dyes_the_wizards_at_once(staged, window):
    def wears(colour):
        staged.play(0.1, frame_s=0.1)
        arena_alone = window.capture().crop((0, 60, 1280, 600))
        return any(shade == colour and count > 100 for count, shade in arena_alone.getcolors(1 << 20))

    assert wears(WIZARD_COLOURS[0])
    window.apply(window.settings.changed(colour_blind=True))
    assert wears(COLOUR_BLIND_COLOURS[0])


def test_eight_hats_are_there_from_the_start_and_each_of_the_rest_has_a_deed():
    assert hats.unlocked(Record()) == list(STARTING_HATS) == [hat for hat in HATS if hat not in hats.DEED_OF]
    for hat, deed in hats.DEED_OF.items():
        record = Record(deeds={deed.key: date(2026, 1, 1)})
        assert hats.unlocked(record) == [*STARTING_HATS, hat]
    assert len(hats.DEED_OF) == len(STARTING_HATS) == 8


def test_a_hat_chosen_in_the_record_is_kept_but_a_locked_one_cannot_be(window, user, monkeypatch, tmp_path):
    monkeypatch.setenv("SPELLBRINK_HOME", str(tmp_path))

    class Showing(Screen):
        def build(self, ui):
            draw_record(ui, window.record)

    window.show_view(Showing(window))
    user.click("Jester")
    user.click("Steeple")
    assert load_settings()[0].hat == "jester"


def test_a_stamp_draws_what_it_was_made_from(window, picture):
    def arrow(shapes, x=0, y=0, size=1, way=1):
        shapes.line(x, y, x + 40 * size * way, y, 6 * size, WHITE)
        shapes.ngon(x + 40 * size * way, y, 14 * size, 4, (255, 0, 0), outline=WHITE, outline_width=2 * size)

    def drawn(queue):
        def draw():
            window.ctx.active_framebuffer.clear()
            queue(window.ui_shapes)
            window.ui_shapes.draw(Projection(0, 0, 1, 1280, 720))

        return picture(draw)

    stamped = drawn(lambda it: it.stamp(stamp_of(arrow), 300, 200, 3.14159265, 2))
    assert stamped.any()
    assert abs(stamped - drawn(lambda it: arrow(it, 300, 200, 2, -1))).max() <= 2


@pytest.mark.parametrize("is_nested", [False, True])
def test_a_steady_piece_is_drawn_anew_only_when_it_changes_and_outlasts_the_lettering(window, user, is_nested):
    class Showing(Screen):
        words, runs = "One", 0

        def draw_world(self):
            window.ctx.active_framebuffer.clear()

        def build(self, ui):
            inner = partial(ui.steady, "words", self.draw_words, self.words)
            ui.steady("outer", inner, self.words) if is_nested else inner()

        def draw_words(self):
            self.runs += 1
            self.ui.label(self.ui.area, self.words, size=40)

    window.show_view(screen := Showing(window))
    first = window.capture()
    for number in range(30):  # Far more than the lettering holds.
        window.ui_shapes.text(f"Wj {number:04}", 0, -900, 500, WHITE)
        window.ui_shapes.draw(Projection(0, 0, 1, 1280, 720))
    assert (window.capture(), screen.runs) == (first, 1)
    screen.words = "Two"
    assert first.getbbox()
    assert window.capture() != first


def test_a_locked_hat_in_the_settings_file_is_not_worn_until_it_is_earned(window, user, monkeypatch):
    window.apply(Settings(hat="steeple"))
    monkeypatch.setattr(window, "record", mock.Mock(record=Record()))
    assert (greeting(window).hat, own_outfit(window).hat) == (None, HATS[0])
    window.record.record = Record(deeds={hats.DEED_OF["steeple"].key: date(2026, 1, 1)})
    assert (greeting(window).hat, own_outfit(window).hat) == ("steeple", "steeple")


def test_a_long_line_of_the_kill_feed_keeps_clear_of_the_rules(window, user):
    staged = Staged(Network([arena()]), window, name="W" * 16)
    killer, victim = (staged.network.join(name=letter * 16) for letter in "MN")
    staged.play(3, frame_s=0.1)
    ui = staged.screen.ui

    def rules():
        left, top = ui.area.centre[0] - 290, 50
        return window.capture().crop([round(it * ui.unit_px) for it in (left, top, left + 580, top + 30)])

    with mock.patch.object(staged.screen, "draw_world", partial(clear, INK)):
        before = rules()
        wizard, world = victim.wizard, staged.network.room.match.world
        wizard.health, wizard.last_foe, wizard.last_foe_tick = 0, killer.game.me, world.tick
        staged.play(0.5, frame_s=0.1)
        assert rules() == before
        everything = window.capture()
        staged.play(7, frame_s=0.5)
        assert ImageChops.difference(everything, window.capture()).getbbox()[2] > window.width - 20
