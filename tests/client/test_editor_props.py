"""Movers, bumpers, crates, pickups, zones and fog, placed with the mouse."""

import numpy as np
import pytest
from arcade import key

from client.editor import screen
from maps.features import Bumper, Crate, Mover, Pickup, Zone
from maps.picture import MOVER_COLOUR
from tests.client.map_maker import FIELD, RIGHT, maker, slide

__all__ = ["maker"]


def lay(maker, *points):
    maker.keys("V")
    for point in points:
        maker.stroke(point)


def paths(maker):
    return [list(mover.path) for mover in maker.arena.movers]


def test_a_path_is_laid_point_by_point_with_its_twin_and_undone_the_same_way(maker):
    maker.click("Mirror across")
    lay(maker, (2, 2), (6, 2), (6, 8))
    assert paths(maker) == [[(2, 2), (6, 2), (6, 8)], [(17, 2), (13, 2), (13, 8)]]
    maker.keys("Ctrl+Z")
    maker.stroke((3, 9))
    assert paths(maker)[0] == [(2, 2), (6, 2), (3, 9)]
    maker.keys("Escape")
    maker.stroke((8, 12))
    assert paths(maker)[2:] == [[(8, 12)], [(11, 12)]]


def test_a_path_that_starts_on_the_axis_gets_its_twin_once_it_leaves_it(maker):
    maker.click("Mirror across")
    maker.keys("V")
    maker.stroke((9.5, 2), modifiers=key.MOD_SHIFT)
    maker.stroke((4, 4))
    assert paths(maker) == [[(9.5, 2), (4, 4)], [(9.5, 2), (15, 4)]]


def test_points_are_dragged_inserted_and_deleted(maker):
    lay(maker, (2, 2), (9, 2))
    maker.stroke((9, 2), (10, 2))
    maker.stroke((6, 2), (6, 6))
    assert paths(maker) == [[(2, 2), (6, 6), (10, 2)]]
    maker.stroke((2, 2), button=RIGHT)
    assert paths(maker) == [[(6, 6), (10, 2)]]
    maker.stroke((7, 5), button=RIGHT)
    assert maker.arena == FIELD


def test_a_click_on_the_first_point_closes_the_path_and_the_next_click_starts_another(maker):
    lay(maker, (2, 2), (8, 2), (8, 8), (2, 2), (14, 10))
    assert [(len(mover.path), mover.closed) for mover in maker.arena.movers] == [(3, True), (1, False)]


def test_a_dragged_path_or_point_stops_at_the_edge_of_the_map(maker):
    lay(maker, (3, 4), (11, 4))
    maker.stroke((5, 4), (-9, 6))
    assert paths(maker) == [[(0, 6), (8, 6)]]
    maker.stroke((8, 6), (30, -3))
    assert paths(maker) == [[(0, 6), (19, 0)]]


def test_a_65th_point_is_refused(maker):
    maker.bench.history.commit("Mover", FIELD.changed(movers=[Mover([(n % 16, n // 16) for n in range(64)])]))
    lay(maker, (5, 3), (5, 10))
    assert (len(paths(maker)[0]), maker.bench.notice.text) == (64, "A path holds at most 64 points")


def test_a_box_is_tuned_with_its_turned_twins_and_a_chain_spreads_evenly(maker):
    maker.click("Rotate by 4")
    lay(maker, (4, 2), (10, 2))
    maker.click("Box")
    slide(maker, "Width", 0.999)
    slide(maker, "Speed", 0.999)
    slide(maker, "Chain", 0.999)
    slide(maker, "Delay", 0.999)
    assert [(mover.width, mover.height) for mover in maker.arena.movers] == [(12, 1.6), (1.6, 12)] * 2
    assert {(mover.speed, mover.chain, mover.delay) for mover in maker.arena.movers} == {(10, 8, 0.15)}


def test_movers_run_in_the_editor(maker, window, stage):
    lay(maker, (4, 8), (16, 8))
    maker.keys("B")

    def mover_x():
        (left, top), (right, bottom) = (map(round, maker.at(*spot)) for spot in ((0, 7), (19, 7.7)))
        band = np.asarray(window.capture())[window.height - top : window.height - bottom, left:right, :3]
        _, columns = np.nonzero(np.abs(band - np.array(MOVER_COLOUR)).max(axis=2) < 12)
        return maker.bench.viewport.camera.to_world(left + columns.mean(), top)[0]

    assert mover_x() == pytest.approx(4.5, abs=0.4)
    stage.advance(2)
    assert mover_x() == pytest.approx(10.5, abs=0.4)


def test_bumpers_crates_and_pickups_are_placed_tuned_and_deleted_with_their_twins(maker):
    maker.click("Mirror across")
    maker.keys("N")
    maker.stroke((3, 3), (4, 3))
    slide(maker, "Push", 0.999)
    maker.keys("C")
    maker.stroke((2, 8))
    maker.stroke((5, 8))
    maker.stroke((17, 8), button=RIGHT)
    maker.keys("J")
    slide(maker, "Health", 0.999)
    maker.stroke((9.5, 6), modifiers=key.MOD_SHIFT)
    assert maker.arena.bumpers == (Bumper(4, 3, push=12), Bumper(15, 3, push=12))
    assert (maker.arena.crates, maker.arena.pickups) == ((Crate(5, 8), Crate(14, 8)), (Pickup(9.5, 6, 100),))


def test_a_zone_is_drawn_named_moved_resized_and_deleted(maker):
    maker.click("Mirror across")
    maker.keys("W")
    maker.stroke((5, 4), (2, 2))
    maker.type("Hot Spot!")
    maker.keys("Enter")
    assert maker.dialog() == "Name the zone"
    maker.keys("Backspace", "Enter")
    assert maker.arena.zones == (Zone(2, 2, 4, 3, "hot_spot"), Zone(14, 2, 4, 3, "hot_spot"))
    maker.stroke((3, 3), (-5, 5))
    maker.stroke((3.4, 6.4), (1, 9))
    assert maker.arena.zones == (Zone(0, 4, 2, 6, "hot_spot"), Zone(18, 4, 2, 6, "hot_spot"))
    maker.stroke((18, 6), button=RIGHT)
    assert maker.arena == FIELD


def test_a_selection_over_the_edge_says_what_it_cuts_and_gives_it_back(maker):
    lay(maker, (1, 2), (5, 2))
    maker.keys("M")
    maker.stroke((1, 1), (6, 3))
    maker.stroke((4, 2), (1, 2))
    assert (paths(maker), "1 mover" in maker.bench.notice.text) == ([[(0, 2), (2, 2)]], True)
    maker.stroke((1, 2), (4, 2))
    maker.keys("Ctrl+C", "Ctrl+V", "Z")
    maker.stroke((12.5, 8.5))
    assert paths(maker)[0] == [(1, 2), (5, 2)]
    (x, y), (end_x, end_y) = paths(maker)[1]
    assert (end_x - x, end_y - y) == (0, 4)


def test_a_warning_takes_you_to_the_spot_but_does_not_stop_the_playtest(maker, monkeypatch):
    plans = []
    monkeypatch.setattr(screen, "play_local", lambda window, plan, *args, **options: plans.append(plan))
    maker.keys("C")
    maker.stroke((19, 15))
    maker.click("the spawn at 19,15 is under a crate")
    assert maker.at(19, 15) == pytest.approx((564, 330), abs=2)
    maker.click("Fog")
    maker.keys("F5")
    assert "fog = true" in plans[0].maps[0]
