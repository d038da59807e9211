"""Teams' spawns and goals, placed with the mouse."""

from client.editor import screen
from client.render.colours import WIZARD_COLOURS
from maps import catalog, file, picture
from maps.features import TEAM_NAMES, Goal, Spawn
from tests.client.map_maker import FIELD, RIGHT, maker

__all__ = ["maker"]


def draw_goals(maker):
    maker.click("Mirror both ways")
    maker.keys("Q")
    maker.stroke((0, 5), (1, 10))


def test_a_spawn_is_given_a_team_and_the_next_one_is_like_it(maker):
    maker.click("Mirror across")
    maker.keys("S")
    maker.stroke((0, 15))
    maker.click("Azure")
    assert maker.arena.spawns == (Spawn(0, 15, "azure"), Spawn(19, 15, "amber"))
    maker.stroke((3, 3))
    assert maker.arena.spawns[2:] == (Spawn(3, 3, "azure"), Spawn(16, 3, "amber"))
    maker.click("Anyone")
    assert maker.arena.spawns[2:] == (Spawn(3, 3), Spawn(16, 3))
    maker.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert maker.arena == FIELD


def test_a_goal_is_drawn_resized_moved_given_away_and_deleted_with_its_twin(maker):
    draw_goals(maker)
    assert maker.arena.goals == (Goal(0, 5, 2, 6, "amber"), Goal(18, 5, 2, 6, "azure"))
    maker.stroke((1.4, 10.4), (2, 9))
    assert maker.arena.goals == (Goal(0, 5, 3, 5, "amber"), Goal(17, 5, 3, 5, "azure"))
    maker.stroke((18, 7), (17, 8))
    maker.click("Amber")
    assert maker.arena.goals == (Goal(1, 6, 3, 5, "azure"), Goal(16, 6, 3, 5, "amber"))
    maker.stroke((2, 7), button=RIGHT)
    assert maker.arena == FIELD


def test_a_map_with_goals_is_playtested_in_ball_and_saved_whole(maker, monkeypatch):
    plans = []
    monkeypatch.setattr(screen, "play_local", lambda window, plan, *args, **options: plans.append(plan))
    draw_goals(maker)
    maker.keys("F5", "Ctrl+S")
    assert (plans[0].room.mode, file.load(catalog.own_path("field"))) == ("ball", maker.arena)


def test_details_leave_the_modes_alone_and_refuse_one_that_does_not_fit(maker):
    maker.keys("F2")
    maker.click("Suits ball")
    maker.click("Apply")
    assert maker.arena == FIELD


def test_a_listed_mode_that_no_longer_fits_leads_to_the_tool_and_can_be_switched_off(maker):
    maker.bench.history.commit("Details", FIELD.changed(modes=["teams", "ball"]))
    maker.keys("F5")
    assert (maker.screen.editor.tool.label, "needs a goal for amber" in maker.bench.notice.text) == ("Goal", True)
    maker.keys("F2")
    maker.click("Suits ball")
    maker.click("Apply")
    assert (maker.arena.modes, maker.bench.problems) == (("teams",), [])


def test_a_maps_picture_has_the_teams_colours_of_the_game():
    assert dict(zip(TEAM_NAMES, WIZARD_COLOURS, strict=False)) == picture.TEAM_COLOURS
