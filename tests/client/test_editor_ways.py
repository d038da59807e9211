"""Conveyors, teleporters and a map's own game, made with the mouse and the keys."""

import numpy as np

from maps.features import Conveyor, Teleporter
from tests.client.map_maker import FIELD, RIGHT, maker, slide

__all__ = ["maker"]


def test_a_conveyor_runs_the_way_that_it_is_dragged_and_its_twins_mirror_that(maker):
    maker.click("Mirror both ways")
    maker.keys("Shift+C")
    maker.stroke((6, 2), (2, 3))
    assert [(it.x, it.y, it.direction) for it in maker.arena.conveyors] == [
        *((2, 2, "left"), (13, 2, "right"), (2, 12, "left"), (13, 12, "right"))
    ]
    maker.click("Runs up")
    maker.dialog()
    slide(maker, "Speed", 1 - 1e-3)
    assert [it[4:] for it in maker.arena.conveyors] == [("up", 8), ("up", 8), ("down", 8), ("down", 8)]
    maker.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert maker.arena == FIELD


def test_a_conveyor_across_the_mirror_line_stays_one_and_turns_with_the_map(maker):
    maker.click("Mirror across")
    maker.keys("Shift+C")
    maker.stroke((4, 5), (15, 5))
    assert maker.arena.conveyors == (Conveyor(4, 5, 12, 1, "right"),)
    maker.keys("Z")
    assert maker.arena.conveyors == (Conveyor(10, 4, 1, 12, "down"),)


def test_a_teleporter_is_dragged_from_pad_to_pad_and_each_pad_moves_alone(maker):
    maker.click("Mirror across")
    maker.keys("Shift+T")
    maker.stroke((2, 2), (5, 9))
    assert maker.arena.teleporters == (Teleporter(2, 2, 5, 9), Teleporter(17, 2, 14, 9))
    maker.stroke((17, 2), (16, 4))
    assert maker.arena.teleporters == (Teleporter(3, 4, 5, 9), Teleporter(16, 4, 14, 9))
    maker.click("Both ways")
    maker.dialog()
    maker.click("Turn round")
    maker.dialog()
    assert maker.arena.teleporters == (Teleporter(5, 9, 3, 4, False), Teleporter(14, 9, 16, 4, False))
    maker.stroke((3, 4), button=RIGHT)
    assert maker.arena.teleporters == ()
    maker.keys("Ctrl+Z")
    assert len(maker.arena.teleporters) == 2


def test_a_click_makes_a_whole_pair_and_one_that_leads_to_its_mirror_image_stays_one(maker):
    maker.keys("Shift+T")
    maker.stroke((19, 2))
    maker.click("Mirror across")
    maker.stroke((3, 8), (16, 8))
    assert maker.arena.teleporters == (Teleporter(19, 2, 15, 2), Teleporter(3, 8, 16, 8))


def test_both_are_drawn(maker):
    def around(x, y):
        maker.screen.on_draw()
        picture, (left, bottom) = np.asarray(maker.user.window.capture(), int), maker.at(x, y)
        row, column = picture.shape[0] - round(bottom), round(left)
        return picture[row - 8 : row + 8, column - 8 : column + 8, :3].mean(axis=(0, 1))

    floor = around(4, 4)
    maker.bench.history.commit("Test", FIELD.changed(conveyors=[(2, 3, 5, 3)], teleporters=[(12, 4, 12, 10)]))
    assert around(4, 4)[2] < floor[2] - 20
    assert around(12, 10)[1] > floor[1] + 40


def test_a_map_is_given_a_game_and_checks_list_a_script_that_does_not_compile(maker):
    maker.keys("F6")
    maker.click("Title")
    maker.type("Tag")
    maker.click("Apply")
    assert (maker.arena.game, "needs a script" in maker.bench.problems[0].message) == ("Tag", True)
    maker.bench.history.commit("Test", maker.arena.changed(script="x = 1\nx = = 2"))
    maker.keys("F5")
    assert maker.user.window.current_view is maker.screen
    assert "script line 2: unexpected symbol near '='. The line is: x = = 2" in maker.bench.notice.text
