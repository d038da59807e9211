"""A keyboard and stand-in pads at the real screens, against real servers over real sockets."""

import pytest
from arcade import key

from client import launch
from client.screens.menu import MenuScreen
from maps.model import Cell
from maps.tiles import Tile
from shared.sim.events import SpellCast
from shared.wire.local import LocalPlan, local_room
from shared.wire.messages import Hello
from tests.client.pad_walker import PadWalker
from tests.client.test_joining import frames_until, in_match, lose_connection
from tests.client.test_match_screen import enter_match, run_until
from tests.duels import arena, region
from tests.hosting import serving

SPAWNS = tuple(Cell(4, y) for y in (2, 6, 10, 14))
SHORE = arena(10, 17, paint=region(7, 10, Tile.LAVA, height=17), spawns=SPAWNS, name="Shore")


def test_a_keyboard_and_three_pads_join_shop_together_and_fight_a_round(window, user, plug_in):
    launch.play_local(
        window, LocalPlan(maps=launch.map_texts([SHORE]), room=local_room(bots=0)), MenuScreen(window).back
    )
    screen, pads = enter_match(window), [plug_in() for _ in range(3)]
    game, casters = screen.game, set()

    def seats():
        return [game.seats[wizard_id] for wizard_id in game.mine.values()]

    def get_ready_for(phase):
        user.press(key.G)
        for pad in pads:
            pad.tap("y")
        run_until(window, lambda: game.room.phase == phase)

    def have_all_cast():
        casters.update(event.wizard for event in screen.frame.events if isinstance(event, SpellCast))
        return casters == set(game.mine.values())

    for pad in pads:
        pad.tap("a")
    run_until(window, lambda: len(game.mine) == 4)
    assert len({seat.color for seat in seats()}) == len({seat.hat for seat in seats()}) == 4
    get_ready_for("shop")

    # All four cursors are in place before anyone buys.
    wanted = ["Mirror", "Lightning", "Frost", "Nova"]
    for pad, spell in zip(pads, wanted[1:], strict=True):
        PadWalker(window, pad).go_to(spell)
    user.click(wanted[0])
    for pad in pads:
        pad.tap("a")
    run_until(window, lambda: all(seat.gold < game.book.gold.to_start for seat in seats()))
    assert [[spell.name for spell in game.spells_of(seat.id)[2:]] for seat in seats()] == [[it] for it in wanted]
    get_ready_for("fight")

    user.send("on_key_press", key.E, 0)
    for pad in pads:
        pad.set(rightx=100, righttrigger=100)
    run_until(window, have_all_cast)
    for pad in pads:
        pad.set(leftx=100, righttrigger=0)
    run_until(window, lambda: game.room.phase == "aftermath")
    assert (game.room.winners, [seat.deaths for seat in seats()]) == ((game.me,), [0, 1, 1, 1])


async def test_on_someone_elses_server_a_couch_that_is_cut_off_comes_back_whole(window, user, plug_in, tmp_path):
    async with serving(tmp_path) as (hub, address):
        pads = [plug_in() for _ in range(3)]
        pads[0].tap("x")  # The pad that was used in the menus plays the first seat.
        launch.join_server(window, address, Hello(), pytest.fail)
        await in_match(window)
        for pad in pads[1:]:
            pad.tap("a")
        first_screen = window.current_view
        await frames_until(window, lambda: len(first_screen.game.mine) == 3)
        (guest,) = hub.guests.values()
        wizards = [guest.room.match.world.wizards[seat.id] for seat in guest.seats]

        lose_connection(hub)
        await frames_until(window, lambda: window.current_view is not first_screen)
        pads[2].tap("x")
        await in_match(window)
        for pad, (x, y) in zip(pads, [(100, 0), (-100, 0), (0, 100)], strict=True):
            pad.set(leftx=x, lefty=y)
        await frames_until(window, lambda: [it.input[:2] for it in wizards] == [(127, 0), (-127, 0), (0, 127)])
        assert hub.players == 3
