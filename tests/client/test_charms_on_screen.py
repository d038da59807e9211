"""The hand in the shop, the room's switches, and every charm's look."""

import pytest
from arcade import key

from client.match.looks import icon_of
from client.match.looks.emblems import icon_of_charm
from client.match.looks.look import Look
from client.render.icons import icon_image
from shared.sim.charms.charm import MOST_HELD
from shared.sim.spell import SLOTS
from shared.wire.messages import SetReady
from tests.duels import BOOK
from tests.seeded_network import Network
from tests.staged import Staged


@pytest.fixture
def shopper(window, user):
    """In the second round's shop."""
    network = Network(settings={"bots": 2})
    staged, match = Staged(network, window), network.room.match
    while match.phase != "fight":
        staged.send(SetReady())
        staged.play(0.5, frame_s=0.1)
    match.world.wizards[staged.game.me].health = 0
    staged.play_until(lambda: staged.seat.offer, frame_s=0.1)
    return staged


@pytest.mark.parametrize("way", ["mouse", "number", "keys", "pad"])
def test_a_charm_is_kept_by(way, shopper, user, plug_in):
    wanted = BOOK.charms[shopper.seat.offer[1]]
    if way == "mouse":
        user.click(f"Keep {wanted.name}")
    elif way == "number":
        user.press(key.KEY_2)
    elif way == "keys":
        for symbol in (key.TAB, key.RIGHT, key.ENTER):
            user.press(symbol)
    else:
        plug_in().tap("dpright", "dpright", "a")
    shopper.play(0.5, frame_s=0.1)
    assert (shopper.game.charms_of(shopper.game.me), shopper.seat.offer) == ([wanted], ())


def test_a_number_typed_in_the_chat_keeps_nothing(shopper, user):
    user.press(key.ENTER)
    user.type("1")
    shopper.play(0.5, frame_s=0.1)
    assert (shopper.seat.charms, shopper.screen.hud.chat.field.text) == ((), "1")


def test_the_rooms_switches_each_change_one_setting_and_keep_the_rest(window, user):
    network = Network()
    staged = Staged(network, window)
    user.press(key.M)
    staged.screen.on_draw()
    for label in ("Charms", "Ghosts", "Giants", "Fog", "All ice", "Giants", "Rounds"):
        user.click(label, across=0.9)
        staged.play(0.5, frame_s=0.1)
    settings = network.room.match.settings
    assert (settings.charms, settings.ghosts, settings.twists, settings.rounds) == (False, False, ("ice", "fog"), 9)


@pytest.mark.parametrize("spell", ["meteor", "boulder", "mine", "fissure"])
def test_an_echo_winds_up_on_its_caster_whatever_the_spells_look(spell, window, user, monkeypatch):
    network = Network()
    staged, match = Staged(network, window), network.room.match
    seat, wound_up = match.seats[staged.game.me], []
    seat.spells, seat.charms = [BOOK.spell(spell)], [BOOK.charm("echo")]
    match.referee.enter(seat)
    monkeypatch.setattr(Look, "draw_worn", lambda look, stage, sight, owner: wound_up.append(owner.id))
    staged.screen.controls.press("heavy")
    staged.play(0.3, frame_s=0.05)
    staged.screen.on_draw()
    assert wound_up == [seat.id]


def test_each_charm_and_each_spell_has_an_icon_of_its_own():
    names = [*map(icon_of_charm, BOOK.charms), *map(icon_of, BOOK.by_key.values())]
    assert not {"gem", "star"} & set(names)
    assert len({icon_image(name, 24).tobytes() for name in names}) == len(names)


def test_a_fight_with_every_charm_is_drawn_and_yours_show_beside_your_spells(window, user):
    network = Network(settings={"bots": 3})
    staged, match = Staged(network, window), network.room.match
    corner = 640, 604, 950, 636
    before = window.capture().crop(corner)
    for seat in match.seats.values():
        seat.charms = list(BOOK.charms[seat.id :: 3][:MOST_HELD])
        match.island.dress(seat)
    for action in (*SLOTS, "scores"):
        staged.screen.controls.press(action)
    for _ in range(8):
        staged.play(0.15, frame_s=0.05)
        staged.screen.on_draw()
    whites = [picture.convert("L").histogram()[255] for picture in (before, window.capture().crop(corner))]
    assert whites[1] > whites[0] + 50
