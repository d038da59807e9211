"""The shop, worked as a player would."""

import pytest
from arcade import key

from client.match.hud.shop.deals import Deal
from maps import catalog
from shared.sim import shop, spellbook
from shared.wire.messages import SetReady
from tests.duels import BOOK
from tests.seeded_network import Network
from tests.staged import Staged


def in_the_shop(window, **policy):
    staged = Staged(Network(settings={"bots": 2}, **policy), window)
    staged.send(SetReady())
    staged.play_until(lambda: staged.game.room.phase == "shop", 0.1)
    return staged


def point_at(staged, user, label, seconds):
    user.send("on_mouse_motion", *user.spot(label), 0, 0)
    for _ in range(2):
        staged.screen.ui.run(staged.screen.build)
    staged.play(seconds, 0.05)


def carried(staged, wizard=None):
    return {spell.key: spell.level for spell in staged.game.spells_of(staged.game.me if wizard is None else wizard)}


def test_one_click_buys_a_second_upgrades_and_a_third_is_too_dear(window, user):
    staged = in_the_shop(window)
    for level in (1, 2, 2):
        user.click("Meteor")
        staged.play(0.3, 0.1)
        assert carried(staged)["meteor"] == level


def test_the_pane_keeps_its_spell_while_the_pointer_crosses_others_to_its_button(window, user):
    staged = in_the_shop(window)
    point_at(staged, user, "Seeker", 0.2)
    for passed in ("Boomerang", "Ricochet", "Drain"):
        point_at(staged, user, passed, 0.05)
    user.click("Buy")
    staged.play(0.3, 0.1)
    assert "seeker" in carried(staged)


def test_a_rival_can_leave_while_their_build_is_shown(window, user):
    staged = in_the_shop(window)
    guest = staged.network.join(name="Ann")
    staged.play(0.3, 0.1)
    point_at(staged, user, "Build of Ann", 0.2)
    assert staged.screen.hud.shop.chosen == guest.game.me
    staged.network.room.match.remove_seat(staged.network.room.match.seats[guest.game.me])
    staged.network.room.people.popitem()
    staged.play(0.3, 0.1)
    staged.screen.ui.run(staged.screen.build)
    assert staged.screen.hud.shop.chosen in BOOK.spells


@pytest.mark.parametrize(
    ("held", "wanted", "gold", "words"),
    [
        (None, "swap", 10, "Buy for 10"),
        (("blink", 1), "swap", 10, "Replace Blink for 10"),
        (("blink", 1), "swap", 4, "Costs 10: you need 6 more"),
        (("ram", 2), "swap", 0, "Replace Ram, get 6 back"),
        (("swap", 1), "swap", 6, "Upgrade for 6"),
        (("swap", 3), "swap", 6, "At its best"),
    ],
)
def test_a_price_is_never_worded_like_the_spell_called_swap(held, wanted, gold, words):
    loadout = [BOOK.spell(*held)] if held else []
    is_held = bool(held) and held[0] == wanted
    spell = loadout[0] if is_held else BOOK.spell(wanted)
    assert Deal(spell, is_held, shop.offer(BOOK, loadout, wanted, free=False), gold).words == words


def test_a_hosts_seventh_spell_in_a_slot_is_on_the_next_page(window, user, tmp_path):
    table = 'summary = "Far."\nslot = "escape"\neffect = "teleport"\ncooldown_s = 9\nrange_tiles = 12\n'
    path = tmp_path / "spells.toml"
    path.write_text("".join(f'[spells.{name.lower()}]\nname = "{name}"\n{table}' for name in ("Hop", "Leap")))
    staged = in_the_shop(window, book=spellbook.with_overrides(path))
    with pytest.raises(KeyError):
        user.spot("Leap")
    user.click("More escape")
    point_at(staged, user, "Leap", 1.1)
    assert staged.screen.hud.shop.demo.run.world.wizards[0].x > 11
    user.click("Leap")
    staged.play(0.3, 0.1)
    assert "leap" in carried(staged)


def test_the_demo_leaves_the_arena_as_it_was(window, user):
    staged = Staged(Network([catalog.playable("crypt")]), window)
    window.capture()
    before = window.capture()
    user.press(key.B)
    for _ in range(2):
        staged.screen.hud.shop.update(staged.screen.hud.actor, 0.1)
        assert window.capture() != before
    user.press(key.B)
    assert window.capture() == before


def test_the_demo_moves_on_screen_and_for_reduced_motion_only_when_asked(window, user):
    def moves():
        user.spot("Demo")
        box = staged.screen.ui.rect_of("Demo").inset(40)
        before = window.capture().crop((box.left, box.top, box.right, box.bottom))
        staged.play(0.7, 0.1)
        return window.capture().crop((box.left, box.top, box.right, box.bottom)) != before

    staged = Staged(Network(), window)
    user.press(key.B)
    point_at(staged, user, "Firebolt", 0.2)
    assert moves()
    window.apply(window.settings.changed(reduced_motion=True))
    point_at(staged, user, "Seeker", 0.2)
    assert staged.screen.hud.shop.demo.run.world.entities
    assert not moves()
    user.click("Demo")
    assert moves()
    staged.play(3.2, 0.1)
    assert not staged.screen.hud.shop.demo.is_playing
