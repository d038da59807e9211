"""Which modes a map offers, and why it cannot hold the others."""

import pytest

from maps import catalog, file
from maps.checks import problems, warnings
from maps.features import Goal, Spawn
from maps.model import Heart
from maps.modes import MODE_NAMES, offered, why_not, with_game
from maps.shrinking import heart_point

FIRST_THREE = ("rounds", "teams", "deathmatch")


@pytest.fixture
def field(drawn):
    """A map with a goal in its first column and one in its last."""

    def make(picture="S.......S ......... .........", **fields):
        arena = drawn(picture)
        goals = [Goal(0, 0, 1, arena.height, "amber"), Goal(arena.width - 1, 0, 1, arena.height, "azure")]
        return arena.changed(**{"goals": goals} | fields)

    return make


def test_a_map_offers_all_that_it_can_hold_and_starts_in_ball_if_it_has_goals(field):
    assert offered(field(goals=[])) == (*FIRST_THREE, "crown", "gauntlet")
    assert offered(field()) == ("ball", *FIRST_THREE, "crown", "gauntlet")
    assert offered(field(modes=["teams", "ball", "rounds", "teams"])) == ("ball", "teams", "rounds")


def test_a_scripted_map_keeps_to_the_first_three_modes_unless_it_lists_others(field):
    assert offered(field(script="x = 1")) == FIRST_THREE
    assert offered(field(script="x = 1", modes=["crown"])) == ("crown",)


def test_a_list_of_just_the_first_three_modes_still_means_those_after_a_save():
    arena = file.parse(b'format = 1\nmodes = ["rounds", "teams", "deathmatch"]\ngrid = "..."')
    assert offered(file.parse(file.dump(arena))) == FIRST_THREE


@pytest.mark.parametrize(
    ("picture", "reached"),
    [
        pytest.param("S.....#.S ......... ......#..", False, id="a gap of one"),
        pytest.param("S.....#.S ......... .........", True, id="a gap of two"),
        pytest.param("S.....#....S ............ .........#..", True, id="a gap of two, askew"),
        pytest.param("S......#..S ........... ........#..", False, id="a gap of one, askew"),
        pytest.param("S.....+.S ......+.. ......+..", True, id="brittle walls"),
        pytest.param("S.....~.S ......~.. ......~..", True, id="lava"),
        pytest.param("S....._.S ......_.. ......_..", False, id="the void"),
        pytest.param("S....._.S ......... ......_..", True, id="a narrow bridge"),
    ],
)
def test_the_ball_must_fit_through_to_each_goal(field, picture, reached):
    arena = field(picture)
    reason = why_not(arena.changed(heart=Heart(3, 1)), "ball")
    assert reason == (None if reached else "ball needs a way two tiles wide from the heart to azure's goal")


@pytest.mark.parametrize(
    ("fields", "mode", "reason"),
    [
        ({"goals": []}, "ball", "ball needs a goal for amber and one for azure"),
        ({"goals": [Goal(0, 0, 1, 1, "amber"), Goal(8, 0, 1, 1, "jade")]}, "ball", "ball needs a goal for azure"),
        ({"heart": Heart(0, 1)}, "ball", "ball needs the heart to be outside the goals"),
        ({"heart": Heart(4, 1)}, "ball", "ball needs floor or ice at the heart"),
        ({}, "ball", "ball needs a heart, since the map's middle has no ground"),
        ({"heart": Heart(4.5, 1)}, "crown", "crown needs floor or ice at the heart"),
        ({"heart": Heart(40, 1)}, "crown", "crown needs floor or ice at the heart"),
    ],
)
def test_a_listed_mode_that_does_not_fit_is_a_problem_and_is_not_offered(field, fields, mode, reason):
    arena = field("S.......S ....~.... .........", modes=["rounds", mode], **fields)
    assert reason in [problem.message for problem in problems(arena)]
    assert offered(arena) == ("rounds",)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"goals": [Goal(0, 0, 1, 1, "amber")]}, "ball needs a goal for azure"),
        ({"goals": [Goal(30, 0, 1, 1, "amber")]}, "the goal at 30,0 is outside the grid"),
        ({"goals": [Goal(0, 0, 2, 2, "amber"), Goal(1, 1, 1, 1, "azure")]}, "the goal at 1,1 overlaps another team's"),
        ({"script": "x = 1"}, "the goals are unused until the map's modes list ball"),
        ({"modes": ["teams"]}, "the goals are unused until the map's modes list ball"),
        ({"spawns": [Spawn(0, 0, "jade"), Spawn(1, 0)]}, "only jade has spawns of its own"),
    ],
)
def test_half_made_teams_and_goals_are_warned_of(field, fields, message):
    assert (problems(field(**fields)), warnings(field(**fields))[0].message) == ([], message)


@pytest.mark.parametrize(
    ("picture", "point"), [("... ... ...", (1.5, 1.5)), (".... ....", (2, 1)), ("... .#. ...", (1.5, 0.5))]
)
def test_the_heart_is_a_point_on_the_ground(drawn, picture, point):
    assert heart_point(drawn(picture)) == point


@pytest.mark.parametrize("name", catalog.bundled_names())
def test_a_bundled_map_with_goals_starts_in_ball(name):
    arena = catalog.playable(name)
    assert (offered(arena)[0] == "ball") == bool(arena.goals)


def test_a_map_with_a_game_offers_only_that_unless_it_lists_more(field):
    tag = with_game(field(script="x = 1"), "Tag", "Run!", 2)
    assert (offered(tag), offered(tag.changed(modes=["rounds", "custom"]))) == (("custom",), ("custom", "rounds"))
    assert (file.dump(tag).startswith(b"format = 2"), file.parse(file.dump(tag))) == (True, tag)
    listing = with_game(field(script="x = 1", modes=["rounds"]), "Tag", "Run!", 2)
    assert (listing.modes, with_game(listing, " ", "Run!", 2)) == (
        ("custom", "rounds"),
        field(script="x = 1", modes=["rounds"]),
    )


def test_a_map_that_lists_any_mode_can_be_opened_again(field):
    """A mode's `since_format` may not be past `file.FORMAT`."""
    arena = field(modes=MODE_NAMES)
    assert file.parse(file.dump(arena)).modes == MODE_NAMES
